// The emulator's microphone hears 500 Hz. A recording ends after 51,200 samples, and plays at the rate that is set.
// options: --makecode ../../../build/node_modules/pxt-microbit --board microbit-v2
// input: 0 sound 120
function tenthsFor(action: () => void) {
    const start = control.millis()
    action()
    return Math.floor((control.millis() - start) / 100)
}

record.setSampleRate(20000)
input.soundLevel()
console.log(record.audioStatus(record.AudioStatus.BufferEmpty))  // prints: true
console.log(tenthsFor(() => record.startRecording(record.BlockingState.Blocking)))  // prints: 26
record.playAudio(record.BlockingState.Nonblocking)  // traces: speaker 500 Hz
basic.pause(200)
console.log(record.audioStatus(record.AudioStatus.Playing))  // prints: true
record.stopRecording()  // traces: speaker off
basic.pause(100)
record.setSampleRate(125000, record.AudioSampleRateScope.Playback)
console.log(tenthsFor(() => record.playAudio(record.BlockingState.Blocking)))  // traces: speaker 3125 Hz  // prints: 4
