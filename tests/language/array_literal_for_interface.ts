interface Foldable { reduce(f: (a: number, b: number) => number): number }
const scores: Foldable = [3, 4, 5]
console.log(typeof scores)
interface Sink { push(item: string): number }
interface Source { pop(): "a" | "b" }
const sink: Sink = ["a"], source: Source = ["a", "b"]
console.log(sink.push("c"), source.pop())
