// A warning stands where a documented difference from JavaScript will change the result, and nowhere else.
class Game {
    score = 1
    onLeft() { return "left" }
    upNamed() { return "named" }
    handle(event: string) { return (this as any)["on" + event] }  // warning: cannot reach the method 'Game.onLeft'
    template(event: string) {
        const key = `${event}Left`
        return (this as any)[key]  // warning: cannot reach the method 'Game.onLeft'
    }
    named(event: string) { return (this as any)["up" + event]() }
    field(ending: string) { return (this as any)["sco" + ending] }
}
const game = new Game()
console.log(game.handle("Left"), game.template("on"), game.field("re"))  // prints: undefined undefined 1
// in node: [Function: onLeft] [Function: onLeft] 1
console.log(game.named("Named"), "upNamed")  // prints: named upNamed

const text = "ab", list = [1]
console.log(text[5] === undefined, list[5] === undefined)  // warning: a string gives ""
// prints: false true
// in node: true true
console.log(Buffer.create(1)[5] ?? 9)  // warning: a Buffer gives 0
// prints: 0

const seen: Record<number, number> = {}
for (const n of [5, 2]) seen[n] = n
console.log(Object.keys(seen).join())  // warning: in the order in which they were added
// prints: 5,2
for (const key in seen) console.log(key)  // warning: in the order in which they were added
// prints: 5
// prints: 2
console.log(Object.keys(seen).sort().join(), Object.values(seen).length)  // prints: 2,5 2

class Base { static count = 0 }
class Derived extends Base {}
Derived.count++  // warning: this changes 'Base.count'
Base.count += Derived.count
console.log(Base.count)  // prints: 2

function next() {
    class Local { static calls = 0 }  // warning: a class exists once
    return ++Local.calls
}
console.log(next(), parseInt("12", 0))  // warning: parseInt gives NaN
// prints: 1 NaN

class Animal {
    static kind = "animal"
    static describe() { return this.kind }
    static plain() { return "plain" }
}
class Cat extends Animal { static kind = "cat" }
console.log(Animal.describe.call(Cat))  // warning: 'this' stays the class that the method was taken from
// prints: animal
console.log(Cat.describe.bind(Cat)(), Animal.plain.call(Cat))  // prints: cat plain
