const caf\u00e9 = 1
console.log(caf\u00e9)
const \u{1d4b6}b\u0031 = { \u006eame: "named" }
class Box { #\u0061 = 3; read() { return this.#a } }
console.log(café, 𝒶b1.name, new Box().read())
