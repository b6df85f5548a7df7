// What MakeCode's declarations and TypeScript 2.6 accept.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
class Rest { constructor(public length: number) {} }
const steps: (number | Rest)[] = [1, new Rest(4)]
console.log("" + Buffer.create(steps.reduce((sum, step) => 2 + sum, 0)).length)  // prints: 4
const mixed: (string | number)[] = ["a", 1]
console.log(mixed.reduce((text, item) => text + item, "").toUpperCase())  // prints: A1
console.log("" + [1, 2, 3].reduce((a, b) => a + b))  // prints: 6

interface Stats { attack?: number }
interface Thing { name: string, stats?: Stats }
const sword: Thing & { hands: number } = { name: "sword", hands: 1, stats: { attack: 3, rust: 1 } }
const either: Thing | string = { name: "bow", stats: { attack: 2, strings: 1 } }
console.log(sword.name + " " + (either as Thing).name)  // prints: sword bow
