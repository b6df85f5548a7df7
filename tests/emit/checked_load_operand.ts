// A field that a shared routine has loaded, with its class check, goes into an operator that can take in a shift.
// options: --disable inline
class Tile { flags = control.millis() > 100000 ? 5 : 3 }
class Other { name = "x"; flags = 1 }
const things: any[] = [new Tile(), new Other(), null]
const first = control.millis() > 100000 ? 1 : 0
function mix0(tile: Tile, mask: number) { return tile.flags | mask }
console.log(mix0(things[first], 8 + first))  // prints: 11
function mix1(tile: Tile, mask: number) { return tile.flags & mask }
console.log(mix1(things[first], 8 + first))  // prints: 0
function mix2(tile: Tile, mask: number) { return tile.flags ^ mask }
console.log(mix2(things[first], 8 + first))  // prints: 11
function mix3(tile: Tile, mask: number) { return tile.flags | mask }
console.log(mix3(things[first], 8 + first))  // prints: 11
function mix4(tile: Tile, mask: number) { return tile.flags & mask }
console.log(mix4(things[first], 8 + first))  // prints: 0
function mix5(tile: Tile, mask: number) { return tile.flags ^ mask }
console.log(mix5(things[first], 8 + first))  // prints: 11
function mix6(tile: Tile, mask: number) { return tile.flags | mask }
console.log(mix6(things[first], 8 + first))  // prints: 11
function mix7(tile: Tile, mask: number) { return tile.flags ^ mask }
console.log(mix7(things[first], 8 + first))  // prints: 11
