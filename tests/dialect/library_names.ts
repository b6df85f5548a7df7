// Inside a namespace that the library has too, a name that only the library gives it hides none of the program's.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
function log10(x: number) { return "own log10" }
function abs(x: number) { return "own abs" }
namespace Math {
    export function describe(x: number) { return log10(x) + ", " + abs(x) }
}
console.log(Math.describe(-100))  // prints: own log10, 100
