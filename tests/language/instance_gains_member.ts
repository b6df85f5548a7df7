// An instance cannot gain a member.
class Ship { hull = 1; shield: number }
const ship: any = new Ship()
console.log(Object.keys(ship).join())  // prints: hull,shield
// in node: hull
console.log(ship.cargo)                // prints: undefined
ship.cargo = 3                         // panics: 912
