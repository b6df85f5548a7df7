// What a program must print: node runs it, as the npm `typescript` package compiles it.
//
// Hooks are put into the program. They apply the rules for indexes and for null in docs/language.md, and give up on a
// program that meets another of the differences listed there, or that is too long or too large for the smallest board.
"use strict"
const ts = require("typescript")

const MOST_STEPS = 1500, LONGEST_ARRAY = 80, LONGEST_STRING = 400
const PANIC_UNDEFINED = 980, PANIC_NULL = 989, PANIC_UNCAUGHT = 999

/** @type {ts.CompilerOptions} */
const COMPILER_OPTIONS = { target: ts.ScriptTarget.ES2022, useDefineForClassFields: false, alwaysStrict: true }

/** In the order of their numbers, from 1. */
const FORMATS = "Int8LE UInt8LE Int16LE UInt16LE Int32LE Int8BE UInt8BE Int16BE UInt16BE Int32BE UInt32LE UInt32BE Float32LE Float64LE Float32BE Float64BE".split(" ")

/** What MakeCode adds to node's library, as far as the generator uses it. */
const ADDITIONS = `
interface Math { idiv(a: number, b: number): number; randomRange(least: number, most: number): number }
interface Array<T> { insertAt(index: number, item: T): void; removeAt(index: number): T }
declare enum NumberFormat { ${FORMATS.map((name, index) => `${name} = ${index + 1}`)} }
interface Buffer extends Uint8Array {
    getUint8(offset: number): number
    setUint8(offset: number, value: number): void
    getNumber(format: number, offset: number): number
    setNumber(format: number, offset: number, value: number): void
}
declare const Buffer: { create(size: number): Buffer; fromArray(bytes: number[]): Buffer }
declare function pause(milliseconds: number): void
declare const control: {
    runInParallel(body: () => void): void
    onEvent(source: number, value: number, handler: () => void): void
    raiseEvent(source: number, value: number): void
}
declare const console: { log(value: number | string): void }`

Object.assign(Math, { idiv: (/** @type {number} */ a, /** @type {number} */ b) => ((a | 0) / (b | 0)) | 0, randomRange: (/** @type {number} */ least) => least })
Object.defineProperties(Array.prototype, {
    insertAt: { value(/** @type {number} */ index, /** @type {unknown} */ item) { this.splice(index, 0, item) } },
    removeAt: { value(/** @type {number} */ index) { return index < 0 ? undefined : this.splice(index, 1)[0] } },
})

/** A number that is not wholly in the buffer reads as 0, and is not written.
 * @param {Uint8Array} bytes @param {number} format @param {number} offset @param {number[]} written */
function accessNumber(bytes, format, offset, ...written) {
    const [, kind, bits, order] = FORMATS[format - 1].replace("UInt", "Uint").match(/(\D+)(\d+)(..)/) ?? [], at = Math.trunc(offset) || 0
    if (at < 0 || at + Number(bits) / 8 > bytes.length) return 0
    const view = new DataView(bytes.buffer)
    return Reflect.get(view, (written.length ? "set" : "get") + kind + bits).call(view, at, ...written, order === "LE")
}

Object.defineProperties(Uint8Array.prototype, {
    getUint8: { value(/** @type {number} */ offset) { return accessNumber(this, 2, offset) } },
    setUint8: { value(/** @type {number} */ offset, /** @type {number} */ value) { accessNumber(this, 2, offset, value) } },
    getNumber: { value(/** @type {number} */ format, /** @type {number} */ offset) { return accessNumber(this, format, offset) } },
    setNumber: { value(/** @type {number} */ format, /** @type {number} */ offset, /** @type {number} */ value) { accessNumber(this, format, offset, value) } },
})
const NUMBER_FORMAT = Object.fromEntries(FORMATS.map((name, index) => [name, index + 1]))
const BUFFER = { create: (/** @type {number} */ size) => new Uint8Array(size), fromArray: (/** @type {number[]} */ bytes) => Uint8Array.from(bytes) }

/** @typedef {{printed: string, panic?: number, excuse?: string}} Outcome */

/** One run. Once it has ended every hook throws, so that no `catch` can carry on. */
class Hooks {
    steps = 0
    hasEnded = false
    /** @type {Outcome} */
    outcome = { printed: "" }

    /** @param {Partial<Outcome>} how @returns {never} */
    end(how) {
        if (!this.hasEnded) Object.assign(this.outcome, how)
        this.hasEnded = true
        throw this
    }

    step() {
        if (this.hasEnded || ++this.steps > MOST_STEPS) this.end({ excuse: "too long" })
    }

    /** @param {unknown} value */
    log(value) {
        const text = Object.is(value, -0) ? "-0" : `${value}`
        this.step()
        if (typeof value === "object" && value !== null) this.end({ excuse: "an object is logged" })
        this.outcome.printed += text + "\n"
    }

    /** @param {unknown} error */
    caught(error) {
        if (error instanceof Error && error.name !== "Error") this.end({ excuse: error.name })
    }

    /** @param {any} value */
    watch(value) {
        const isArray = Array.isArray(value)
        if (isArray ? value.length > LONGEST_ARRAY : typeof value === "string" && value.length > LONGEST_STRING) this.end({ excuse: "too large" })
        if (isArray && Object.keys(value).length !== value.length) this.end({ excuse: "an array has holes" })
        return value
    }

    /** Only a read fails at the same moment here as in node. @param {unknown} object @param {boolean} isRead */
    present(object, isRead) {
        if (object !== undefined && object !== null) return this.watch(object)
        return this.end(isRead ? { panic: object === null ? PANIC_NULL : PANIC_UNDEFINED } : { excuse: "null is written to or called" })
    }

    /** @param {any} object @param {boolean} isRead */
    indexed(object, isRead) {
        this.present(object, isRead)
        if (!Array.isArray(object) && typeof object !== "string" && !(object instanceof Uint8Array)) return object
        const outside = Array.isArray(object) ? undefined : typeof object === "string" ? "" : 0
        return new Proxy({}, {
            get: (_, key) => {
                const index = Math.trunc(Number(key))
                if (Number.isNaN(index) && key !== "length" && key !== "p" && key !== "absent") this.end({ excuse: "an index is no number" })
                return Number.isNaN(index) ? Reflect.get(Object(object), key) : index >= 0 && index < object.length ? object[index] : outside
            },
            set: (_, key, value) => this.store(object, key, value),
        })
    }

    /** @param {any} object @param {string | symbol} key @param {unknown} value */
    store(object, key, value) {
        const length = object.length, reach = Number(key === "length" ? value : key)
        if (!Number.isInteger(reach) || reach > LONGEST_ARRAY) this.end({ excuse: "an index is wild" })
        if (reach >= 0) object[key] = value
        if (Array.isArray(object)) object.fill(undefined, length, reach < 0 ? 0 : reach)
        return true
    }
}

/** @param {ts.Node} node */
function isWrittenOrCalled(node) {
    const { parent } = node
    if (ts.isBinaryExpression(parent)) return parent.left === node && isAssignment(parent)
    if (ts.isArrayLiteralExpression(parent)) return isWrittenOrCalled(parent)
    return (ts.isCallExpression(parent) && parent.expression === node) || ts.isDeleteExpression(parent)
}

/** @param {ts.BinaryExpression} node */
const isAssignment = ({ operatorToken: { kind } }) => kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment

/** @type {ts.TransformerFactory<ts.SourceFile>} */
const addHooks = context => file => {
    const { factory } = context
    /** @param {string} name @param {ts.Expression[]} values */
    const hook = (name, ...values) => factory.createCallExpression(factory.createIdentifier("hooks." + name), [], values)
    /** @param {ts.Expression} call @param {readonly ts.Statement[]} statements */
    const opening = (call, statements) => factory.createBlock([factory.createExpressionStatement(call), ...statements])

    /** @param {ts.Node} original @returns {ts.Node} */
    function visit(original) {
        const node = ts.visitEachChild(original, visit, context), { parent } = original
        if (ts.isIterationStatement(parent, false) && parent.statement === original) return opening(hook("step"), [/** @type {ts.Statement} */ (node)])
        if (ts.isBlock(node) && ts.isFunctionLike(parent)) return opening(hook("step"), node.statements)
        if (ts.isCatchClause(node)) {
            const variable = node.variableDeclaration ?? factory.createVariableDeclaration("unnamed")
            return factory.createCatchClause(variable, opening(hook("caught", /** @type {ts.Identifier} */ (variable.name)), node.block.statements))
        }
        const hooked = withHook(node, original)
        return ts.isArrowFunction(parent) && parent.body === original ? opening(hook("step"), [factory.createReturnStatement(/** @type {ts.Expression} */ (hooked))]) : hooked
    }

    /** @param {ts.Node} node @param {ts.Node} original */
    function withHook(node, original) {
        if (ts.isOptionalChain(node) || ("expression" in node && /** @type {ts.Node} */ (node.expression)?.kind === ts.SyntaxKind.SuperKeyword)) return node
        if (ts.isCallExpression(node) || (ts.isBinaryExpression(node) && isAssignment(node))) return hook("watch", node)
        if (!ts.isElementAccessExpression(node) && !ts.isPropertyAccessExpression(node)) return node
        const isRead = isWrittenOrCalled(original) ? factory.createFalse() : factory.createTrue()
        if (ts.isElementAccessExpression(node)) return factory.createElementAccessExpression(hook("indexed", node.expression, isRead), node.argumentExpression)
        return factory.createPropertyAccessExpression(hook(node.name.text === "length" ? "indexed" : "present", node.expression, isRead), node.name)
    }

    return ts.visitEachChild(file, visit, context)
}

/** Enough for programs in which only the main fiber waits, and does so after raising its one kind of event. */
function newScheduler() {
    /** @type {(() => void)[]} */
    const ready = []
    let handler = () => {}
    return {
        pause() { while (ready.length) ready.shift()?.() },
        runInParallel: (/** @type {() => void} */ body) => ready.push(body),
        onEvent: (/** @type {unknown[]} */ ...given) => (handler = /** @type {() => void} */ (given[2])),
        raiseEvent: () => ready.push(handler),
    }
}

/** An outcome with an excuse proves nothing. @param {string} source @returns {Outcome} */
function outcomeInNode(source) {
    const hooks = new Hooks()
    try {
        const code = ts.transpileModule(source, { compilerOptions: COMPILER_OPTIONS, transformers: { before: [addHooks] } }).outputText
        const control = newScheduler()
        new Function("hooks", "console", "Buffer", "NumberFormat", "control", "pause", code)(hooks, hooks, BUFFER, NUMBER_FORMAT, control, control.pause)
    } catch (error) {
        const isNative = error instanceof Error && error.name !== "Error"
        if (!hooks.hasEnded) Object.assign(hooks.outcome, isNative ? { excuse: `${error}` } : { panic: PANIC_UNCAUGHT })
    }
    return hooks.outcome
}

// Since 5.6 tsc refuses a test whose result it can see; earlier versions accept it.
const CONSTANT_TEST_ERRORS = [2845, 2869, 2871, 2872, 2873, 2881]

/** What tsc has against the programs. @param {string[]} sources */
function typeErrors(sources) {
    const options = { ...COMPILER_OPTIONS, lib: ["lib.es2022.d.ts"], types: [], noEmit: true, moduleDetection: ts.ModuleDetectionKind.Force }
    const files = new Map([["additions.d.ts", ADDITIONS], ...sources.map((source, index) => /** @type {[string, string]} */ ([`${index}.ts`, source]))])
    const host = ts.createCompilerHost(options), { readFile } = host
    host.readFile = name => files.get(name) ?? readFile(name)
    const program = ts.createProgram([...files.keys()], options, host)
    return [...files.keys()].map(name => program.getSourceFile(name))
        .flatMap(file => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
        .filter(({ code }) => !CONSTANT_TEST_ERRORS.includes(code))
        .map(error => `${ts.formatDiagnostic(error, host)}    ${error.file?.text.substr(error.start ?? 0, 100)}`)
}

module.exports = { FORMATS, outcomeInNode, typeErrors }
