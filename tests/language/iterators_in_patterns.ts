// A pattern takes from an iterator only what it names.
const items = new Set([1, 2, 3, 4, 5, 6]).values()
const [first] = items, [] = items, [, third] = items
console.log(first, third, items.next().value)
const [fifth, ...rest] = items
console.log(fifth, rest.join(), items.next().done)
const prices = new Map([["fig", 1], ["pear", 2]])
const [[name, price], , missing = ["none", 0]] = prices
console.log(name, price, missing.join())

// Spreading does not go through the methods that a subclass may replace.
class Odd extends Map<number, number> { entries() { return new Map([[9, 9]]).entries() } }
class Even extends Set<number> { keys() { return new Set([8]).keys() } }
console.log([...new Odd([[1, 2]])].join(), [...new Even([3])].join(), [...new Even([4]).values()].join())

// A pattern that has passed the end does not see what a default or a store adds.
const growing = [1]
function grow() { growing.push(7, 8, 9); return 5 }
const [one, two = grow(), three, ...others] = growing
console.log(one, two, three, others.length)
const [, , , , fifthOfFour = grow(), sixth = -1] = growing, [early = grow(), later] = growing
console.log(fifthOfFour, sixth, early, later, growing.length)
const short: number[] = []
let after = 0;
[short[1], after] = short
console.log(short.length, after)
