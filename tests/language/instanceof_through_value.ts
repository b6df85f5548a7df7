// A class that is reached through a value must be the one that the type names.
class Forest { }
namespace Forest { export class Foe { } }
class Cave { }
namespace Cave { export class Foe { } }
function isFoe(level: typeof Forest, thing: any) { return thing instanceof level.Foe }
console.log(isFoe(Forest, new Forest.Foe()), isFoe(Forest, new Cave.Foe()))  // prints: true false
console.log(isFoe(Cave, new Cave.Foe()))
console.log("the end")
// prints: Fatal failure:
// in node: true
// prints: 'instanceof' needs the class that the type names
// in node: the end
// panics: 108
