// Writes a random well-typed program: its types, globals, classes and functions, and the code that uses them.
"use strict"
const { EXPRESSION_PARTS, argumentList, expression, place } = require("./expressions")
const { ANY, BOOLEAN, CONSTRUCTOR_RANK, FUNCTION_RANK, NUMBER, Plan, needsConstructor } = require("./plan")
const { Scope } = require("./scope")
const { STATEMENT_PARTS, block, declaration, functionBody, observe } = require("./statements")
const { THEMES } = require("./themes")

/**
 * @typedef {import("./plan").Type} Type
 * @typedef {import("./plan").Signature} Signature
 */

const PRELUDE = `type Dictionary = { [key: string]: number };
type Formula = (a?: number, b?: number) => number;
type Pair = [number, string];
interface Thing { p: number }
interface Actor extends Thing { act(a?: number, b?: number): number }
function same<T>(value: T): T { return value }`

/** @param {Type} type */
const mayBeUndefined = type => type === NUMBER || type === BOOLEAN || type === ANY

/** @param {import("./plan").Field} field */
const fieldHead = ({ name, type, isOptional }) => `${name}${isOptional ? "?" : ""}: ${type.name}`

/** All of a function or method from its name on. @param {Scope} outer @param {Signature} signature */
function definition(outer, { name, parameters, required, result, rank }, opening = "") {
    let scope = outer.with({ rank, depth: 1, nesting: outer.random.between(0, 2) })
    const heads = parameters.map((type, index) => {
        const parameter = scope.plan.freshName("x")
        const head = index < required ? `${parameter}: ${type.name}`
            : mayBeUndefined(type) && scope.random.chance(0.6) ? `${parameter}?: ${type.name}`
            : `${parameter}: ${type.name} = ${scope.expression(type)}`
        scope = scope.declaring({ name: parameter, type, isMutable: scope.random.chance(0.3) })
        return head
    })
    return `${name}(${heads.join(", ")}): ${result.name} {\n${opening}${functionBody(scope, result, scope.random.between(0, 3))}\n}`
}

/** Ways in which `this` is seen before the constructor has finished. @param {Scope} scope @param {Type} type */
function escape(scope, type) {
    const holder = scope.findVariable(each => !!each.isMutable && (each.type === ANY || type.supertypes.includes(each.type)))
    const field = scope.random.pick(type.fields.filter(each => each.type === NUMBER)).name
    return scope.random.pick([`console.log(this.act());`, `console.log(this.${field});`, holder ? `${holder.name} = this;` : ""])
}

/** @param {Scope} outer @param {Type} type @param {import("./plan").Field[]} assigned */
function constructorOf(outer, type, assigned) {
    const { random } = outer
    const head = random.chance(0.3) ? `seed: number = ${outer.expression(NUMBER)}` : "seed?: number"
    const before = outer.declaring({ name: "seed", type: NUMBER }), scope = before.declaring({ name: "this", type }).with({ nesting: 1 })
    const stores = assigned.map(field => {
        const guard = random.chance(0.15) ? `if (${scope.expression(BOOLEAN)}) ` : ""
        return `${guard}this.${field.name} = ${(random.chance(0.7) ? before : scope).expression(field.type)};`
    })
    const others = random.several(0, random.chance(0.5) ? 0 : 2, () => (random.chance(0.6) ? escape(scope, type) : block(scope, 1)))
    const call = type.base ? [`super(${before.expression(NUMBER)});`] : []
    return [`constructor(${head}) {`, ...call, ...random.shuffled([...stores, ...others]), "}"].join("\n")
}

/** @param {Scope} outer @param {Type} type */
function classDeclaration(outer, type) {
    const { random } = outer
    const early = outer.with({ rank: CONSTRUCTOR_RANK, depth: 1 }), inside = outer.declaring({ name: "this", type })
    const hasAccessor = !type.base && random.chance(0.2), hasConstructor = !type.base || random.chance(0.7)
    const own = type.fields.slice(type.base?.fields.length ?? 0).map(field => (hasAccessor && field.name === "p" ? { ...field, name: "held" } : field))
    const late = own.filter(field => mayBeUndefined(field.type) && random.chance(0.6))
    const members = own.map(field => fieldHead(field) + (field.isOptional || late.includes(field) ? ";" : ` = ${early.expression(field.type)};`))
    if (hasConstructor) members.push(constructorOf(early, type, late))

    const lowest = outer.with({ rank: 0, depth: 1, nesting: -1 })
    if (hasAccessor) members.push(`${lowest.expand("get p():n {\n#simple\nreturn this.held;\n}\nset p($n:n) {\nthis.held = %n;\n}", NUMBER)}`)
    if (random.chance(0.3)) members.push(`${lowest.expand("toString(): string {\n#simple\nreturn `<${this.p}>`;\n}", NUMBER)}`)
    if (random.chance(0.2)) members.push(`${lowest.expand("valueOf():n {\n#simple\nreturn this.p;\n}", NUMBER)}`)
    for (const method of type.methods) {
        const isInherited = type.base?.methods.includes(method)
        if (isInherited && random.chance(0.4)) continue
        const callsBase = isInherited && random.chance(0.3)
        members.push(definition(inside, method, callsBase ? `super.${method.name}${argumentList(inside.with({ rank: method.rank }), method)};\n` : ""))
    }
    return `class ${type.name}${type.base ? ` extends ${type.base.name}` : ""} {\n${members.join("\n")}\n}`
}

/** @param {Scope} scope @param {Type} type @param {string} value */
function printed(scope, type, value) {
    const name = scope.plan.freshName("result")
    return `const ${name}: ${type.name} = ${value};\n${observe(name, type)}`
}

/** Uses every function and class, among other statements. @param {Scope} scope */
function mainCode(scope) {
    const { plan, random } = scope
    const calls = scope.functions.flatMap(each => random.several(1, 2, () => printed(scope, each.result, each.name + argumentList(scope, each))))
    const uses = plan.classes.map(type => {
        const method = random.pick(type.methods)
        return printed(scope, method.result, `${scope.expression(type)}.${method.name}${argumentList(scope, method)}`)
    })
    const steps = random.shuffled([...calls, ...uses, ...random.several(1, 3, () => block(scope.with({ nesting: 2 }), random.between(1, 4)))])
    const guarded = steps.map(step => (plan.throws && random.chance(0.95) ? `try {\n${step}\n} catch (error) {\nconsole.log(\`threw \${error}\`);\n}` : step))
    const code = [...guarded, ...scope.variables.filter(() => random.chance(0.85)).map(({ name, type }) => observe(name, type))].join("\n")
    return random.chance(0.5) ? code : `function main() {\n${code}\n}\nmain();`
}

/** @param {string} text */
function indented(text) {
    let level = 0
    return text.split("\n").map(line => line.trim()).filter(Boolean).map(line => {
        if (line.startsWith("}")) level--
        const margin = "    ".repeat(Math.max(level, 0))
        if (line.endsWith("{")) level++
        return margin + line + "\n"
    }).join("")
}

/** Every other one has a theme. @param {number} seed */
function randomProgram(seed) {
    const plan = new Plan(seed), { random } = plan
    if (seed % 2) return indented(random.pickByWeight(THEMES, ([, weight]) => weight)[0](random))
    const parts = [PRELUDE, ...plan.records.map(type => `interface ${type.name} { ${type.fields.map(fieldHead).join("; ")} }`)]
    let scope = new Scope(plan, { expression, place, parts: { ...EXPRESSION_PARTS, ...STATEMENT_PARTS } })

    /** @param {number} rank */
    const addGlobal = rank => {
        const { text, variable } = declaration(scope.with({ rank, depth: random.between(0, 1) }))
        parts.push(text)
        scope = scope.declaring(variable)
    }
    /** @param {number} rank @param {Type[]} types */
    const addFunction = (rank, types) => {
        const signature = plan.newSignature(plan.freshName("run"), rank, types)
        parts.push("function " + definition(scope, signature))
        scope = scope.with({ functions: [...scope.functions, signature] })
    }

    random.several(2, 5, () => addGlobal(0))
    random.several(0, 1, () => addFunction(-1, plan.types.filter(type => !needsConstructor(type))))
    for (const type of plan.classes) parts.push(classDeclaration(scope, type))
    random.several(0, 3, () => addGlobal(FUNCTION_RANK))
    random.several(1, 3, index => addFunction(FUNCTION_RANK + index, plan.types))
    return indented([...parts, mainCode(scope.with({ rank: Infinity, depth: 1 }))].join("\n"))
}

module.exports = { indented, randomProgram }
