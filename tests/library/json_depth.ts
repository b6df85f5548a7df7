// JSON that is nested too deeply is refused in both directions.
// options: --board microbit-v2
const deepest = "[".repeat(64) + "]".repeat(64)
console.log(JSON.stringify(JSON.parse(deepest)) === deepest)  // prints: true
for (const attempt of [() => JSON.parse("[".repeat(5000)), () => JSON.stringify([JSON.parse(deepest)])]) {
    try {
        attempt()
        console.log("accepted")
    } catch (error) {
        console.log(error instanceof RangeError ? "" + error : error.name)
    }
}
// prints: RangeError: JSON is nested more than 64 deep
// in node: SyntaxError
// prints: RangeError: JSON is nested more than 64 deep
// in node: accepted
