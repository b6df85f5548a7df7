// The type names alone, with no such value.
type Key = string | number | symbol
function get<K extends Key>(table: Record<K, number>, key: K) { return table[key] }
console.log(get({ a: 1 }, "a"))
function show(value: number | bigint | symbol) { return typeof value === "number" ? value + 1 : 0 }
console.log(show(1))
