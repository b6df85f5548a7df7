// What TypeScript 2.6 accepts, as its own conformance tests show.
interface Overloaded { (n: number): void; (text: string): void }
const either: Overloaded = value => console.log(value)
either("both")  // prints: both

const pair: { 0: string, 1: number } = ["a", 1]
const { 0: head } = [5, 6]
console.log(pair[0], head)  // prints: a 5

let word: "left" | "right" = "left"
const other = (word as "left" | "right") as "up"
function isUp<T extends "left" | "right">(direction: T) { return direction === "up" }
console.log(other, isUp("left"))  // prints: left false

const both: { x: number }[] & { y: number }[] = [{ x: 1, y: 2 }] as any
for (const item of both) console.log(item.x + item.y)  // prints: 3

interface Linked { self(): this }
const tagged: Linked & { tag: string } = { tag: "tag", self() { return this } }
console.log(tagged.self().tag)  // prints: tag

const sizes = [{ size: 1 }]
for (const { size = "none" } of sizes) console.log(size)  // prints: 1
const nothing: typeof undefined = undefined
const spread: { size: number } = { ...sizes[0], extra: nothing }
console.log(spread.size)  // prints: 1

function settle<R>(handlers: { done: (value: number) => R }) { handlers.done(3) }
function finish<R>(done?: (value: number) => R) { settle({ done: done || (value => { console.log("unheard", value) }) }) }
finish()  // prints: unheard 3
