// A Buffer gives its own text, also where its type comes from an assignment.
let held: Buffer | number = 0
function show() {
    held = Buffer.fromUTF8("hi")
    console.log(held.toString())  // prints: hi
}
show()
