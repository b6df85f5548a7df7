// options: --move-objects
// A Map finds an object that has moved since it became a key.
class Key { constructor(public id: number) { } }
const keys: any[] = [], names = new Map<any, string>()
for (let i = 0; i < 60; i++) {
    keys.push(i % 3 == 0 ? new Key(i) : i % 3 == 1 ? [i] : () => i)
    names.set(keys[i], "key " + i)
    if (i % 7 == 0) control.gc()
}
let wrong = 0
for (let i = 0; i < 60; i++) {
    control.gc()
    if (names.get(keys[i]) !== "key " + i || names.has(new Key(i))) wrong++
    if (i % 2 == 0 && !names.delete(keys[i])) wrong++
}
control.verifyHeap()
console.log(`${wrong} ${names.size} ${keys.filter(key => names.has(key)).length}`)  // prints: 0 30 30
