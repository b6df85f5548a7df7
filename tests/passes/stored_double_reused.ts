// A load that is replaced by the double just stored is a number, though its place may hold anything.
// options: --disable infer
class Body { constructor(public x: number) { } }
function step(body: Body) {
    body.x *= 2.25
    body.x *= 2
}
const bodies = [new Body(0), new Body(1), new Body(2)]
for (const body of bodies) step(body)
console.log(bodies[1].x)  // prints: 4.5
