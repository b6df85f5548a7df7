// The sound level, and the events at its thresholds.
// options: --makecode ../../build/node_modules/pxt-microbit --board microbit-v2 --for 3000
input.setSoundThreshold(SoundThreshold.Loud, 150)
input.onSound(DetectedSound.Loud, () => console.log("loud " + input.soundLevel()))
input.onSound(DetectedSound.Quiet, () => console.log("quiet " + input.soundLevel()))
// As in MakeCode, a quiet room is an event at the start.  // prints: quiet 0
// input: 200 sound 140
// input: 600 sound 200  // prints: loud 200
// input: 1000 sound 100
// input: 1400 sound 32  // prints: quiet 32
