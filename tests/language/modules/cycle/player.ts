import type { Game } from "./game"
import { Shop } from "./shop"
console.log("player")
export const START = { health: 5 }
export class Player { visit(game: Game, shop: Shop) { } }
