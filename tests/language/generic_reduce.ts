// The first value of `reduce` chooses the overload, even where it or the items have a type that is still open.
function group<T, K extends string>(items: T[], keyOf: (item: T) => K) {
    return items.reduce((groups, item) => { (groups[keyOf(item)] ??= []).push(item); return groups }, {} as Record<K, T[]>)
}
console.log(group([1, 2, 3], item => item % 2 ? "odd" : "even"), group(["a"], () => "length").length.length)

function pick<T, K extends keyof T>(object: T, keys: K[]) {
    return keys.reduce((picked, key) => { picked[key] = object[key]; return picked }, {} as Pick<T, K>)
}
console.log(pick({ a: 1, b: 2 }, ["a"]))

function lengths<T>(keys: (keyof T)[]) {
    return keys.reduce((found, key) => { found[key] = String(key).length; return found }, {} as Record<keyof T, number>)
}
console.log(lengths<{ abc: string }>(["abc"]))

function texts<T, K extends keyof T>(values: T[K][]) {
    return values.reduce((all, value) => all.concat(`${value}`), [] as string[])
}
console.log(texts<{ size: number }, "size">([1, 2]))

function thaw<T>(value: Readonly<T>): T { return value }
console.log(thaw({ size: 1 }).size)

class Store<T> {
    get(key: keyof T): number
    get(key: string): string
    get(key: any): any { return 1 }
}
class Stats<T extends { health: number }> extends Store<T> { twice() { return this.get("health") * 2 } }
function named<T extends object>(rest: Omit<T, "name">): T { return { ...rest, name: "n" } as T }
console.log(new Stats<{ health: number }>().twice(), named<{ name: string, size: number }>({ size: 1 }))
