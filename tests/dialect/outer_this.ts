// A `function` inside a method sees the method's `this`. So it is under pxt.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
class Holder {
    name = "holder"
    handler: () => string
    constructor() {}
    run() { return this.handler() }
}

class Counter {
    name = "counter"
    presses: number
    constructor() {
        this.presses = 41
        control.inBackground(function () {
            this.presses += 1
            console.log("presses " + this.presses)
        })
    }
    nested() {
        function inner(depth: number): string { return depth ? inner(depth - 1) : this.name }
        const outer = function () { return () => function () { return this.name + " " + inner(2) } }
        return outer()()()
    }
    lend(holder: Holder) { holder.handler = function () { return this.name } }
    get literal() { return { name: "literal", tell: function (): string { return this.name } } }
    total(list: number[]) {
        let sum = 0
        list.forEach(function (item) { sum += item + this.presses })
        return sum
    }
}

const counter = new Counter()
console.log(counter.nested())  // prints: counter counter
const holder = new Holder()
counter.lend(holder)
console.log(holder.run())  // prints: counter
console.log(counter.literal.tell())  // prints: counter
console.log("" + counter.total([1, 2]))  // prints: 85
// prints: presses 42
