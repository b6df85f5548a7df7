// A loop over callbacks runs once before the globals that they read are set, so no load of those may leave it.
const callbacks: (() => number)[] = [], movers: Mover[] = []
class Mover { step() { return speed * 2 } }
function total() {
    let sum = 0
    for (const callback of callbacks) sum += callback()
    for (const mover of movers) sum += mover.step()
    return sum
}
console.log(total())  // prints: 0
const grid = [1, 2]
let speed = 0.5
for (let i = 0; i < 3; i++) {
    callbacks.push(() => grid[1])
    movers.push(new Mover())
    grid[1] = i
    speed += 0.25
    console.log(total())
}
// prints: 1.5
// prints: 6
// prints: 13.5
