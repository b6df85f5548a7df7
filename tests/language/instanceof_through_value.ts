// A class that is reached through a value must be the one that the type names.
class Forest { }
namespace Forest { export class Foe { } }
class Cave { }
namespace Cave { export class Foe { } }
function isFoe(level: typeof Forest, thing: any) { return thing instanceof level.Foe }
console.log(isFoe(Forest, new Forest.Foe()), isFoe(Forest, new Cave.Foe()))  // prints: true false
console.log(isFoe(Cave, new Cave.Foe()))
// prints: Fatal failure:
// prints: 'instanceof' needs the class that the type names
// panics: 108
