// What pxt cannot compile keeps JavaScript's `this`, beside functions that see their method's.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
interface Named { name: string }
interface Teller extends Named { tell: (this: Named) => string }

function visit(target: Named, visitor: () => string) { return visitor.call(target) }

class Counter {
    name = "counter"
    field = function () { return this.name }
    static make() { return { name: "static", tell: function () { return this.name } } }
    run() {
        const other = { name: "other" }
        const tell = function () { return this.name }
        console.log(tell.call(other) + " " + tell() + " " + tell.apply(other))  // prints: other counter other
        console.log(tell.bind(other)() + " " + visit(other, tell))  // prints: other other
        console.log({ name: "literal", tell }.tell())  // prints: counter

        function both(again: boolean): string { return this.name + (again ? " " + both(false) : "") }
        console.log(both.call(other, true))  // prints: other counter
        const around = function () { return function () { return this.name }() }
        console.log(around.call(other) + " " + around())  // prints: other counter

        console.log({ name: "method", tell() { return this.name } }.tell())  // prints: method
        console.log({ name: "parameter", tell: function (this: Named) { return this.name } }.tell())  // prints: parameter
        const typed: Teller = { name: "context", tell: function () { return this.name } }
        console.log(typed.tell())  // prints: context
    }
}

new Counter().run()
console.log({ name: "borrowed", tell: new Counter().field }.tell() + " " + Counter.make().tell())  // prints: borrowed static
