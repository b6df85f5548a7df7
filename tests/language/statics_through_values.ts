// A value whose type is that of a namespace, a class or an enum may be anything with the same members.
namespace Real {
    export let count = 1
    export function name() { return "real" }
    export namespace inner { export const depth = 1 }
    export class Part { size = 1 }
}
class Large extends Real.Part { size = 9 }
function use(api: typeof Real) {
    api.count += 5
    const { depth } = api.inner
    return [api.name(), api.count, api.inner.depth, depth, new api.Part().size, api["name"](), api?.count].join()
}
console.log(use({ count: 2, name: () => "fake", inner: { depth: 7 as any }, Part: Large }), Real.count)

function floorBy(maths: typeof Math) { return maths.floor(7.5) }
console.log(floorBy({ floor: (value: number) => value * 2 } as any))

function first() { return 1 }
namespace first { export let label = "first" }
function second() { return 2 }
namespace second { export let label = "second" }
for (const each of [first, second]) console.log(each(), each.label += "!")
console.log(first.label, second.label)

class Base { static id = 1 }
namespace Base {
    export function extra() { return "base" }
    export class Inner { }
    export namespace deep { export let level = 3 }
}
class Derived extends Base { }
namespace Derived { export function extra() { return "derived" } }
const classes: (typeof Base)[] = [Base, Derived]
for (const each of classes) console.log(each.extra(), each.id, each.deep.level, new each.Inner() instanceof each.Inner)

enum Small { X = 1, Y = 2 }
namespace Small { export function parse(text: string) { return text == "x" ? Small.X : Small.Y } }
enum Big { X = 10, Y = 20 }
function pick(isSmall: boolean) { const chosen = isSmall ? Small : Big; return chosen.Y }
const standIn: typeof Big = { X: 5, Y: 6 } as any, same = Small
console.log(pick(true), pick(false), standIn.X, standIn.X + 1, same.parse("x"))
