// A block's annotations are often pasted onto other functions, `helper=` among them. pxt runs their bodies.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
interface Buffer {
    //% helper=bufferFirst
    first(): number
    //% helper=bufferLast
    last(): number
}
namespace helpers {
    //% helper=bufferFirst
    export function bufferFirst(bytes: Buffer) { return bytes[0] }
    //% helper=bufferFirst
    export function bufferLast(bytes: Buffer) { return bytes[bytes.length - 1] }
    export function shout(text: string) { return text + "!" }
}
//% helper=missing
function own() { return "own" }
//% helper=shout
function loud(literals: any, ...rest: any[]): string { return null }

const bytes = hex`0709`
console.log(bytes.first() + " " + bytes.last() + " " + helpers.bufferLast(bytes))  // prints: 7 9 9
console.log(own() + " " + loud`hey`)  // prints: own hey!
