// An import that gives only types runs nothing, so it makes no cycle.
import * as all from "./modules/cycle"
import level, { advance } from "./modules/cycle/game"
const { START, game, Hero } = all
console.log(START.health, game.health, new Hero().health(), advance(), level)
