// MakeCode's `//%` annotations.
//% shim=TD_ID
function picked(n: number): number { return -1 }
//% shim=TD_NOOP
function skipped(): void { console.log("the body ran") }
//% shim=ENUM_GET
function member(n: number): number { return -1 }
//% shim=String_::fromCharCode
declare function letter(code?: number): string
//% shim=String_::fromCharCode
function defaulted(code = 66): string { return "" }
//% fixedInstance shim=String_::fromCharCode(67)
declare const fixed: string
skipped()
console.log(picked(3) + member(4) + letter(65) + defaulted() + fixed + [68].map(letter))  // prints: 7ABCD
// in node: the body ran

//% block="move $steps" steps.defl=12px label.defl=text kept.defl=9
function move(steps?: number, label?: any, kept = 1, plain?: number) { return [steps, label, kept, plain].join() }
console.log(move() + " " + move(1, "a"))  // prints: 12,NaN,1, 1,a,1,

interface Array<T> {
    //% helper=arraySecond
    second(): T
}
namespace helpers { export function arraySecond<T>(array: T[]) { return array[1] } }
console.log([5, 6].second())  // prints: 6

function noisy(label: string) { console.log(label); return label }
//% whenUsed
const neverRead = noisy("never read")
//% whenUsed
const read = noisy("read")  // prints: read
console.log(read.length)    // prints: 4

//% shim=nowhere::missing
declare function missing(): void
function unreached() { missing() }
