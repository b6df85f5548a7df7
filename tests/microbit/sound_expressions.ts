// Synthesised sound: a steady tone has its pitch and its length, and a built-in sound plays in the background.
// options: --makecode ../../build/node_modules/pxt-microbit --board microbit-v2 --for 4000
const steady = music.createSoundExpression(
    WaveShape.Sine, 625, 625, 255, 255, 400, SoundExpressionEffect.None, InterpolationCurve.Linear)
music.play(steady, music.PlaybackMode.UntilDone)
// traces: 0..120 speaker 625 Hz
// traces: 395..430 speaker off
basic.pause(50)
soundExpression.giggle.play()
basic.pause(100)
console.log(music.isSoundPlaying())  // prints: true
music.stopAllSounds()
basic.pause(100)
console.log(music.isSoundPlaying())  // prints: false
