// A value that has passed the check for one class is still checked for another.
class Ship { speed = 2 }
class Rock { size = 3 }
function measure(thing: any) {
    console.log((thing as Ship).speed)  // prints: 2
    return (thing as Rock).size  // panics: 984
}
for (const thing of [new Ship(), new Rock(), null]) if (measure(thing)) break
