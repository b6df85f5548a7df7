// options: --board microbit-v1
// skip: --stress-gc
// The array of the last turn must be gone before the next one is made.
function work(k: number) { const a: number[] = []; for (let i = 0; i < 1800; i++) a.push(i * k); return a[k] }
for (let i = 0; i < 5; i++) console.log(work(i))
