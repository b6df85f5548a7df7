// sin, cos and tan give node's bits for angles of every size, and above all beside the multiples of pi/2.
const assert = require("assert")
const fs = require("fs")
const { Random } = require("../fuzz/random")
const { scratchPath, test } = require("../harness")
const { THUMBC, succeed } = require("../processes")

const random = new Random(1), draw = () => random.fraction() + random.fraction() / 2 ** 32
const beside = multiple => [0, 1, -1, 2 ** 20, -(2 ** 31), 2 ** 34].map(steps => multiple * Math.PI / 2 * (1 + steps * 2 ** -52))
const groups = {
    "beside small multiples": [...Array(40).keys()].flatMap(n => beside(n + 1)),
    "beside large multiples": random.several(40, 40, () => beside(random.between(2, 2 ** random.between(6, 30)))).flat(),
    "of everyday size": random.several(400, 400, () => (draw() - 0.5) * 2 ** random.between(1, 24)),
    // The first is the double that comes closest to a multiple.
    "of any size": [6381956970095103 * 2 ** 797, Number.MAX_VALUE, 1e22, ...random.several(400, 400, () => (draw() - 0.5) * 2 ** random.between(20, 1023))],
}

for (const [name, angles] of Object.entries(groups)) {
    test(`angles ${name}`, () => {
        const file = scratchPath(".ts")
        fs.writeFileSync(file, `for (const x of [${angles}]) console.log(x + " " + Math.sin(x) + " " + Math.cos(x) + " " + Math.tan(x))`)
        const expected = angles.map(x => `${x} ${Math.sin(x)} ${Math.cos(x)} ${Math.tan(x)}`)
        assert.deepStrictEqual(succeed(THUMBC, ["run", file, "--board", "microbit-v1"]).trimEnd().split("\n"), expected)
    })
}
