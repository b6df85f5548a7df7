// The library's errors can be called like functions.
try { throw Error("plain") } catch (error) { console.log(error.message, error instanceof Error) }
const range = RangeError("far")
console.log(`${range}`, range instanceof RangeError, TypeError().message === "")
