function boxAll<T extends unknown[]>(items: T): { [K in keyof T]: T[K][] } {
    const out = new Array(items.length) as { [K in keyof T]: T[K][] }
    for (let i = 0; i < items.length; i++) out[i] = [items[i]]
    return out
}
console.log(boxAll([1, 2]).length)
type Boxed<T> = { [K in keyof T]: { value: T[K] } }
function count<T extends number[]>(boxes: Boxed<T>) {
    const all: { value: number }[] = boxes
    let total = 0
    for (const box of boxes) total += box.value
    return total + all.length + boxes.map(box => box.value).length
}
console.log(count<[1, 2]>([{ value: 1 }, { value: 2 }]))
