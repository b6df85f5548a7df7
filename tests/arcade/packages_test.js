// Every bundled package that a micro:bit v2 can use type-checks beside the engine.
const assert = require("assert")
const { bundledPackages, project, test, thumbc } = require("./harness.js")

// A variant is chosen by the hardware's package, `template` is a project rather than a library, and `azureiot` uses a
// namespace `crypto` that no bundled package declares.
const isLibrary = name => !name.includes("---") && !["template", "azureiot", "esp32"].includes(name)

for (const name of Object.keys(bundledPackages).filter(isLibrary))
    test(name, () => thumbc("check", project("", { packages: [name] })))

test("esp32 type-checks, and is refused for the SPI bus that it needs", () => {
    const { errors } = thumbc("check", project("", { packages: ["esp32"] }), [], 1)
    for (const [error] of errors.matchAll(/error: .*/g)) assert.match(error, /no native '\S*SPI\S*', .*called by esp32/)
})

test("a project for the light engine builds, without the gallery of tile maps that it could not use", () => {
    const folder = project("console.log(screen.width)", { dependencies: { "game---light": "*", device: "*" } })
    assert.deepStrictEqual(thumbc("run", folder, ["--for", 1000]).lines, ["160"])
})
