// `in` finds a method or an accessor whose name is only in a string, though nothing else uses a computed key.
class Lamp {
    dim() {}
    get level() { return 1 }
}
for (const key of ["dim", "level", "absent"]) console.log(key + " " + (key in new Lamp()))
// prints: dim true
// prints: level true
// prints: absent false
