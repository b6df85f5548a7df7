// Writes a program that calls everything an extension exports, twice, and prints the results. An extension's own tests
// seldom reach more than a few of its blocks.
"use strict"

/** @typedef {import("./microbit_pxt").Declaration} Declaration */

const START_MILLISECONDS = 4000, CALL_MILLISECONDS = 60, ALL_CALLS_MILLISECONDS = 15000
const PREPARES = /^(init|begin|create|setup|connect|start)/i
const ROUNDS = [0, 1]

/** An argument of each type that needs no declaration, for each round. @type {Record<string, string[]>} */
const SAMPLES = {
    "string": ['"Hi"', '"12.5,ab C"'],
    "boolean": ["true", "false"],
    "any": ["7", '"seven"'],
    "number[]": ["[1, 2, 3, 4, 5, 6, 7, 8]", "[255, 0, 17, 90, 3, 200, 64, 128]"],
    "string[]": ['["a", "bc"]', '["C4:2", "E", "12"]'],
    "Buffer": ["hex`0102030405060708`.slice()", "control.createBuffer(16)"],
    "Image": ["images.iconImage(IconNames.Heart)", "images.iconImage(IconNames.Duck)"],
}

/** The variable that holds the latest object of a class. @param {string} type */
const holder = type => "latest_" + type.replace(/\W/g, "_")

/** @param {Declaration["parameters"][number]} parameter @param {number} place @param {number} round */
function chooseNumber({ usual, least, most }, place, round) {
    if (round === 0 && usual && isFinite(Number(usual))) return String(Number(usual))
    const [low, high] = [Number(least), Number(most)]
    if (isFinite(low) && isFinite(high)) return String(Math.ceil(low + (high - low) * (round ? 0.7 : 0.2)))
    return String(round ? 3 + place : 2)
}

/** @param {Declaration[]} declarations @returns {{source: string, milliseconds: number} | undefined} */
function writeCaller(declarations) {
    const own = declarations.filter(({ isOwn }) => isOwn)
    if (!own.some(({ hasBlock }) => hasBlock)) return undefined
    const callable = own.filter(({ kind, name }) => (kind === "Function" || kind === "Method") && !/\._|@/.test(name))
    const instances = own.filter(({ kind, owner }) => kind === "Variable" && owner)
    const classes = own.filter(({ kind, name }) => kind === "Class" && [...callable, ...instances].some(({ type }) => type === name))
        .map(({ name }) => name)

    /** @param {Declaration["parameters"][number]} parameter @param {number} place @param {number} round */
    function chooseArgument(parameter, place, round) {
        const { type, isHandler } = parameter
        if (isHandler) return type.endsWith("=> void") ? '() => { console.log("handler") }' : undefined
        if (/^(number|u?int\d+)$/.test(type)) return chooseNumber(parameter, place, round)
        if (classes.includes(type)) return holder(type)
        const members = declarations.filter(({ kind, owner }) => kind === "EnumMember" && owner === type)
        return members.length ? members[(round + place) % members.length].name : SAMPLES[type]?.[round]
    }

    /** @param {Declaration} declaration @param {number} round @returns {string[]} a statement, unless an argument cannot be made */
    function writeCall({ kind, name, owner, type, isStatic, parameters }, round) {
        const values = parameters.map((parameter, place) => chooseArgument(parameter, place, round))
        const hasReceiver = kind === "Method" && !isStatic
        if (values.includes(undefined) || (hasReceiver && !classes.includes(owner))) return []
        const objects = [...(hasReceiver ? [owner] : []), ...parameters.map(({ type }) => type).filter(type => classes.includes(type))]
        const call = `${hasReceiver ? holder(owner) + name.slice(owner.length) : name}(${values.join(", ")})`
        const isPrinted = /^(number|string|boolean|u?int\d+)$/.test(type)
        const use = classes.includes(type) ? `${holder(type)} = ${call} || ${holder(type)}` : isPrinted ? `console.log("gives " + ${call})` : call
        return [`call("${name}", () => { ${objects.map(type => `if (${holder(type)}) `).join("")}${use} })`]
    }

    const urgency = (/** @type {Declaration} */ { kind, name, owner }) => (kind === "Method" ? 2 : PREPARES.test(name.slice(owner.length + 1)) ? 0 : 1)
    callable.sort((one, other) => urgency(one) - urgency(other))
    const calls = ROUNDS.flatMap(round => callable.flatMap(declaration => writeCall(declaration, round)))
    const gap = Math.min(CALL_MILLISECONDS, Math.floor(ALL_CALLS_MILLISECONDS / calls.length))
    const source = `namespace surveyCaller {
${classes.map(type => `    let ${holder(type)}: ${type}\n`).join("")}
    // Each call has a fiber, since some wait for ever.
    function call(name: string, body: () => void) {
        console.log("calls " + name)
        control.inBackground(() => {
            try { body() } catch (error) { console.log("throws") }
        })
        basic.pause(${gap})
    }

    control.inBackground(() => {
        basic.pause(${START_MILLISECONDS})
${instances.filter(({ type }) => classes.includes(type)).map(({ name, type }) => `        ${holder(type)} = ${name}\n`).join("")}
${calls.map(call => `        ${call}\n`).join("")}    })
}
`
    return calls.length ? { source, milliseconds: START_MILLISECONDS + calls.length * gap } : undefined
}

module.exports = { writeCaller }
