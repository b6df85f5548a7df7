// Where TypeScript only guesses a type, a value of another class is no panic.
class Scene { name() { return "scene" } }
class Title extends Scene { name() { return "title" } }
let scene: Scene = new Title()
function start() { scene = new Scene() }
if (scene instanceof Title) {
    console.log(scene.name())
    start()
    console.log(scene.name())
}

class Idle { run(game: Game) { game.state = new Walk(); return "idle" } }
class Walk { run(game: Game) { return "walk" } }
class Game { state: Idle | Walk = new Idle() }
const game = new Game()
if (game.state instanceof Idle) console.log(game.state.run(game), game.state.run(game))

function measure() {
    let value: string | number[] = "abc"
    const change = () => { value = [1, 2] }
    change()
    const copy = value, [first] = value
    for (const item of value) console.log(item)
    console.log(value.length, copy.length, value[1], first, [...value].join(), value.indexOf("a"))
}
measure()

function count(text: string) {
    const parts = text && text.split(",")
    for (const part of parts) console.log(part)
    return parts.length
}
function nameIf(amount: number) { return (amount && new Title())?.name?.() }
console.log(count(""), count("a,b"), nameIf(0), nameIf(1))

class Player { health = 3; items = [1] }
const player = new Player(), copied = Object.assign({}, player), mixed = Object.assign({}, player, { mana: 1 })
copied.health++
console.log(copied.health, mixed.health + mixed.mana, structuredClone(player).items.length, player.health)
console.log([start, player, Title].map(each => each instanceof Function).join())

let todo: Set<number> | number[] = []
function work() {
    todo = new Set([1, 2, 3])
    for (const item of todo) {
        console.log(item)
        todo.delete(2)
    }
}
work()
