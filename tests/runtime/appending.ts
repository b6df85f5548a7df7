// Strings that grow in place: from flash, into wide text, past other objects, and beside names for their old text.
function grow(pieces: string[], count: number) {
    let text = "<"
    for (let i = 0; i < count; i++) text += pieces[i % pieces.length]
    return text
}
console.log(grow(["a"], 0) + grow(["a"], 2) + grow(["", "bc"], 5))  // prints: <<aa<bcbc
console.log(grow(["a", "é", "€", "b"], 6))  // prints: <aé€baé
console.log(grow(["0123456789", "x"], 120).slice(-13))  // prints: 9x0123456789x

function interleave(count: number) {
    let odd = "", even = ""
    for (let i = 0; i < count; i++) {
        odd += 2 * i + 1
        even += "-" + 2 * i
    }
    return odd + even
}
console.log(interleave(7))  // prints: 135791113-0-2-4-6-8-10-12

const stages: string[] = []
let word = ""
for (const letter of "abc") {
    word += letter
    stages.push(word)
}
console.log(stages.join())  // prints: a,ab,abc
