// Calls are bound to a static method, so replacing it must not pass in silence.
class Log { static write(text: string) { console.log(text) } }
function mute(log: typeof Log) { log.write = () => { } }
Log.write("loud")  // prints: loud
mute(Log)  // panics: 912
Log.write("quiet")
