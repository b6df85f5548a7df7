// A computed key reaches fields, and the methods that the program names somewhere.
class Robot { speed = 1; walk() { return "walks" } talk() { return "talks" } sing() { return "sings" } }
const robot: any = new Robot()
function find(parts: string[]) { return robot[parts.join("")] }
const commands = ["talk"]
console.log(robot.walk() + " " + robot[commands[0]]())  // prints: walks talks
console.log(find(["spe", "ed"]) + " " + typeof find(["wa", "lk"]) + " " + typeof find(["si", "ng"]))  // prints: 1 function undefined
// in node: 1 function function
