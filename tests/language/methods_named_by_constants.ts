// A string that folds names a method for a computed key, as a literal does.
enum Command { Go = "go", Stop = "stop" }
const FLY = "fly", SIZE = "si" + "ze"
namespace names { export const SWIM = `swim` }
enum Trick { Hop = "hop" }
class Robot {
    go() { return 1 }
    stop() { return 2 }
    fly() { return 3 }
    swim() { return 4 }
    hop() { return 5 }
    get size() { return 6 }
}
const robot = new Robot()
function run(name: string) { return (robot as any)[name]() }
function read(name: string) { return (robot as any)[name] }
console.log(run(Command.Go), run(Command.Stop), run(FLY), run(names.SWIM), read(SIZE))
for (const name of Object.values(Trick)) console.log(name in robot, run(name))

enum State { idle, walking }
class Machine {
    idle() { return "resting" }
    walking() { return "on its way" }
    step(state: State) { return (this as any)[State[state]]() }
}
console.log(new Machine().step(State.idle), new Machine().step(State.walking))
const commands: Command[] = Object.values(Command)
for (const [, command] of Object.entries(Command)) console.log(commands.indexOf(command))
