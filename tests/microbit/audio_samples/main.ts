// A sample's pitch follows its rate. A quiet voice adds to a loud one, and goes on after it.
// options: --makecode ../../../build/node_modules/pxt-microbit --board microbit-v2
function squareWave(period: number, count: number, height: number) {
    const bytes = Buffer.create(period * count)
    for (let i = 0; i < bytes.length; i++) bytes[i] = i % period < period / 2 ? 128 + height : 128 - height
    return bytes
}

samples.enable()
samples.setSampleRate(0, 12500)
samples.setSampleRate(3, 6250)
samples.playAsync(0, squareWave(20, 125, 100))  // traces: speaker 625 Hz
samples.playAsync(3, squareWave(50, 60, 20))  // traces: speaker 125 Hz
for (const millis of [100, 300, 200]) {
    basic.pause(millis)
    console.log(music.isSoundPlaying())
}
// prints: true
// prints: true
// prints: false
