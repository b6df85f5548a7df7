// A loop that only counts is a delay. The times, in microseconds on a v1 and a v2, are those of pxt's own hex.
// options: --makecode ../../build/node_modules/pxt-microbit --for 1000
// skip: -O0 --assert-facts
let g = 0
let limit = 1000
let half = 500
class Driver {
    n = 1000
    wait() { for (let i = 0; i < this.n; i++) { } }
}

function time(loop: (n: number) => void) {
    const start = control.micros()
    loop(1000)
    return control.micros() - start
}

function expect(onV1: number, onV2: number, loop: (n: number) => void) {
    const wanted = control.hardwareVersion().charAt(0) === "1" ? onV1 : onV2
    const took = time(loop)
    if (Math.abs(took - wanted) > wanted / 5) console.log(`took ${took}, not ${wanted}`)
}

expect(2829, 661, n => { for (let i = 0; i < 1000; i++) { } })
expect(2767, 637, n => { for (let i = 0; i < n; i++); })
expect(2767, 637, n => { for (let i = 1; i <= n; ++i); })
expect(2767, 637, n => { for (let i = 0; i != n; i++); })
expect(2767, 637, n => { for (let i = 0; i !== n; i++); })
expect(2892, 668, n => { for (let i = 0; i < limit; i++); })
expect(3142, 723, n => { for (g = 0; g < n; g++); })
expect(2704, 636, n => { for (let i = n; i > 0; i--); })
expect(6626, 1059, n => { for (let i = n; i; i--); })
expect(2767, 646, n => { for (let i = 0; i < n; i += 1); })
expect(2767, 646, n => { for (let i = 0; i < n; i = i + 1); })
expect(6751, 1099, n => { while (n--); })
expect(6745, 1098, n => { while (--n) { } })
expect(2837, 661, n => { while (n-- > 0) { } })
expect(2767, 637, n => { let i = 0; while (i < n) { i++ } })
expect(2703, 636, n => { do { n-- } while (n > 0) })
expect(7439, 1309, n => { for (let i = 0; i < half * 2; i++); })
expect(4331, 1028, n => { for (let i = 0; i <= n - 1; i++); })
expect(69068, 5069, n => { n *= 2; for (let i = 0; i < n / 2; i++); })
expect(5019, 1184, n => { for (let i = 0; i < half << 1; i++); })
expect(3095, 719, n => { for (let i = 0; i < 250; i++) for (let j = 0; j < 3; j++) { } })
expect(3477, 813, n => { new Driver().wait() })

// A loop that computes something keeps its speed.
const quick = time(n => { while (n < 361000) n += 360 })
console.log("" + (quick < time(n => { while (n < 2000) n += 1 }) / 2))  // prints: true
