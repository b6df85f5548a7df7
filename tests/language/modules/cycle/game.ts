import { START } from "./player"
console.log("game")
export class Game { health = START.health }
export let game = new Game()
let level = 1
export default level
export function advance() { return ++level }
