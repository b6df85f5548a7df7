// Random expressions, by type. Only a number, a boolean or an `any` is ever undefined or null.
"use strict"
const { ANY, BOOLEAN, CONSTRUCTOR_RANK, INDEX, LETTERS, NUMBER, STRING, fits } = require("./plan")
const { essential, optional } = require("./scope")

/**
 * @typedef {import("./plan").Type} Type
 * @typedef {import("./scope").Scope} Scope
 * @typedef {import("./scope").Rule} Rule
 * @typedef {import("./scope").Writer} Writer
 */

/** @param {string} text */
const operand = text => (text.startsWith("-") ? `(${text})` : text)

/** @param {string} words @returns {Writer} */
const oneOf = words => scope => scope.random.pick(words.split(" "))

/** @type {Writer} */
function numberLiteral({ random, plan }) {
    return operand(plan.numbers.length > 0 && random.chance(0.4) ? random.pick(plan.numbers) : `${random.between(-3, 12)}`)
}

/** @type {Writer} */
const variable = (scope, wanted) => scope.findVariable(({ type }) => fits(type, wanted))?.name

/** A field of some object. @param {Scope} scope @param {(field: import("./plan").Field) => boolean} test */
function findField(scope, test) {
    const holder = scope.findType(type => type.fields.some(test))
    if (!holder) return undefined
    const field = scope.random.pick(holder.fields.filter(test))
    const object = scope.expression(holder)
    return { field, object, text: `${scope.random.chance(0.04) ? `(${object} as any)` : object}.${field.name}` }
}

/** @type {Writer} */
function fieldRead(scope, wanted) {
    const found = findField(scope, field => fits(field.type, wanted))
    if (!found) return undefined
    const text = found.field.isOptional && wanted !== NUMBER ? `(${found.text} ?? ${scope.expression(wanted)})` : found.text
    return found.text.includes(" as any).") ? `(${text} as ${wanted.name})` : text
}

/** The number in an object that may be missing. Without `?.`, that is a panic. @type {Writer} */
function readThroughOptional(scope) {
    const found = findField(scope, field => field.isOptional && field.type.fields.length > 0)
    return found && `${found.text}${scope.random.chance(0.9) ? "?." : "."}p`
}

/** @param {Scope} scope @param {import("./plan").Signature} signature */
function argumentList(scope, { parameters, required }) {
    const given = parameters.slice(0, scope.random.between(required, parameters.length))
    return `(${given.map(type => scope.expression(type)).join(", ")})`
}

/** @param {Scope} scope @param {Type | undefined} wanted @returns {(signature: import("./plan").Signature) => boolean} */
const isCallable = (scope, wanted) => ({ rank, result, parameters }) =>
    rank < scope.rank && (!wanted || fits(result, wanted)) && parameters.every(type => scope.canMake(type))

/** @param {Scope} scope @param {Type} [wanted] */
function functionCall(scope, wanted) {
    const callee = scope.random.pick(scope.functions.filter(isCallable(scope, wanted)))
    return callee && callee.name + argumentList(scope, callee)
}

/** @param {Scope} scope @param {Type} [wanted] */
function methodCall(scope, wanted) {
    const holder = scope.findType(type => type.methods.some(isCallable(scope, wanted)))
    if (!holder) return undefined
    const method = scope.random.pick(holder.methods.filter(isCallable(scope, wanted)))
    const object = scope.expression(holder), call = `.${method.name}${argumentList(scope, method)}`
    return scope.random.chance(0.08) ? `((${object} as any)${call} as ${method.result.name})` : object + call
}

/** @type {Writer} */
function subtype(scope, wanted) {
    const type = scope.findType(each => each !== wanted && (wanted === ANY ? isConvertible(each) : fits(each, wanted)))
    return type && `(${scope.expression(type)} as ${wanted.name})`
}

/** Whether it gives the same text here as in node; a function does not. @param {Type} type @returns {boolean} */
function isConvertible(type) {
    return type.element ? type.element !== ANY && isConvertible(type.element) : type.kind !== "container"
}

/** @type {Writer} */
function recordLiteral(scope, wanted) {
    const { random } = scope
    const fields = wanted.fields.filter(field => !field.isOptional || random.chance(0.5))
    const entries = (random.chance(0.2) ? random.shuffled(fields) : fields).map(({ name, type }) => `${name}: ${scope.expression(type)}`)
    return `({ ${entries.join(", ")} } as ${wanted.name})`
}

/** Its methods have their own `this`. @type {Writer} */
function actorLiteral(scope, wanted) {
    const variables = scope.variables.filter(({ name }) => name !== "this")
    const inside = scope.with({ variables, rank: Math.min(scope.rank, 1) }).declaring({ name: "this.p", type: NUMBER, isMutable: true })
    const method = inside.expand(scope.random.pick([
        "act($n:n, $n2:n = %n):n {\n#body\n}", "act($n:n):n { return %n }", "act():n { return %n }, toString() { return `<${%n}>` }",
    ]), NUMBER)
    const member = scope.random.chance(0.3) ? scope.expand("act: %f", NUMBER) ?? method : method
    return `({ p: ${scope.expression(NUMBER)}, ${member} } as ${wanted.name})`
}

/** @type {Writer} */
function instance(scope, wanted) {
    if (scope.rank <= CONSTRUCTOR_RANK) return variable(scope, wanted)
    const { name } = scope.random.pick(scope.plan.classes.filter(type => fits(type, wanted)))
    return `(new ${name}(${scope.random.several(scope.random.chance(0.2) ? 0 : 1, 1, () => scope.expression(NUMBER))}) as ${wanted.name})`
}

/** @type {Writer} */
function arrayLiteral(scope, wanted) {
    const element = /** @type {Type} */ (wanted.element), inside = scope.with({ depth: scope.depth - 1 })
    const most = element.kind === "primitive" ? 6 : scope.canMake(element) ? 3 : 0
    return `([${scope.random.several(Math.min(most, scope.random.between(0, 3)), most, () => inside.expression(element)).join(", ")}] as ${wanted.name})`
}

/** Rules for arrays are written with e as the element's type. @param {string} template @returns {Writer} */
const ofElements = template => (scope, wanted) => scope.expand(template, /** @type {Type} */ (wanted.element))

/** For templates in which e is the element of any array. @param {string} template @returns {Writer} */
const ofSomeArray = template => scope => {
    const array = scope.findType(type => type.element)
    return array && ofElements(template)(scope, array)
}

/** @type {Writer} */
const classTest = scope => scope.plan.classes.length > 0 ? scope.expand(`((%o as any) instanceof ${scope.random.pick(scope.plan.classes).name})`, ANY) : undefined

/** @param {string} template @returns {Writer} */
const ofSomeRecord = template => scope => {
    const record = scope.findType(type => type.kind === "record")
    return record && scope.expand(template, record)
}

const FOR_EVERY_TYPE = [
    ...essential(10, variable),
    ...essential(5, fieldRead),
    ...essential(4, functionCall, methodCall),
    ...optional(2, "(%b ? %e : %e)"),
    ...optional(1, "(&e = %e)", "(&n++, %e)", "same<#type>(%e)", "(():e => {\n#body\n})()", subtype),
    ...optional(3, "(%l[%i] ?? %e)", "(%l[%i] ?? %e)", "(%l.pop() ?? %e)", "(%l.find(($e:e) => %b) ?? %E)"),
]

/** A type's simplest forms, which end the nesting, and all others. @type {Map<Type | string, Rule[][]>} */
const FORMS = new Map()

FORMS.set(NUMBER, [essential(1, numberLiteral), [
    ...essential(6, "(%n + %n)", "(%n - %n)", "%i"),
    ...optional(5, "(%n * %n)", "(%n * #number)", "(%n + #number)", "(-%n)", "(%n / %n)", "(%n / #divisor)", "(%i ** 2)"),
    ...optional(4, "(%n % %n)", "(%n % #divisor)", "((%n | 0) % #divisor)", "Math.floor(%n / %n)", "Math.floor(%n / #divisor)",
        "((%n / %n) | 0)", "((%n / #divisor) | 0)", "Math.idiv(%n, %n)", "Math.idiv(%n, #divisor)", "Math.trunc(%n / #divisor)"),
    ...optional(5, "(%n & %n)", "(%n | %n)", "(%n ^ %n)", "(~%n)", "(%n << %n)", "(%n >> %n)", "(%n >>> %n)", "(%n >>> 0)",
        "(%n #shift #distance)", "(%n & #mask)", "((%n + %n) | 0)", "((%n * %n) | 0)", "((%n * %n + %n) & #mask)", "Math.imul(%n, %n)"),
    ...optional(3, "Math.min(%n, %n)", "Math.max(%n, %n)", "Math.abs(%n)", "Math.floor(%n)", "Math.ceil(%n)", "Math.round(%n)",
        "Math.trunc(%n)", "Math.sqrt(%n)", "Math.sign(+%n)", "Math.max(#number, Math.min(#number, %n))", "(1 / %n)"),
    ...optional(2, "(&n++)", "(--&n)", "(&n #operator= %n)", "(%n || %n)", "(%n && %n)", "(%n ?? %n)", "(+%b)",
        "(@n #compare %n ? @n #operator %n : %n)", "(@n #compare #number && @n #compare #number ? @n #operator #number : 0)"),
    ...optional(0.3, "(undefined as number)", "(null as number)", "(%b as any as number)", "(%s as any as number)"),
    ...optional(5, "%a[%i]", "@a[%i]", "@a[@i]", "@a[@a.length - 1]", "%a[%i / 2]", "%a.pop()", "%a.shift()", "Math.max(0, ...%a)",
        "%a.reduce(($n:n, $n2:n):n => %n, %N)", ofSomeArray("%l.reduce(($n:n, $e:e, $i:i):n => %n, %N)")),
    ...optional(4, "%f(%n, %n)", "%f(%n)", "%f()", "%f(%n, %n)", "(%f as any)(%n, %n, %n)", "%f(...([%n, %n] as [number, number]))"),
    ...optional(3, "%d[#key]", "%d.q", "(%d[#key] || 0)", "%m.get(%n)", "%m.get(%y)", "%t[0]", "%u[%i]", "%u[%i]"),
    ...optional(2, "%s.charCodeAt(%i)", "(+%s)", "parseInt(%s)", "(+%y)", "(%y - %y)", "(%y * %n)", "(%y | 0)", "(+(%o as any))"),
    ...optional(1, readThroughOptional, `(+(%o as any)[%b ? "p" : "absent"])`, "(+%y?.p)", "(+%y?.length)"),
]])

FORMS.set(INDEX, [essential(1, oneOf("0 0 1 1 2 3 4 5")), [
    ...essential(4, "(@i + 1)", "(@i - 1)", "(%n & 3)", "(%n & 7)"),
    ...optional(5, "(%i + %i)", "(%i - %i)", "(%i * 2)", "(%i >> 1)", "((%n | 0) % 5)", "(-1)", "(&i++)", "Math.min(%i, %i)", "Math.abs(%i)"),
    ...optional(4, ofSomeArray("%l.length"), ofSomeArray("(%l.length - 1)"), ofSomeArray("%l.indexOf(%e)"), ofSomeArray("%l.push(%e)"),
        ofSomeArray("%l.findIndex(($e:e) => %b)"), "%s.length", "%s.indexOf(%s)", "%m.size", "%u.length", "Object.keys(%d).length"),
]])

FORMS.set(BOOLEAN, [essential(1, "(@n #compare #number)", "(@i #compare %i)", "(@n #compare @n)", "(!!#number)"), [
    ...essential(14, "(%n #compare %n)", "(@n #compare %n)", "(%i #compare %i)", "((%n as number) #equal %n)", "((%n & 1) == 0)"),
    ...optional(6, "(!%b)", "(%b && %b)", "(%b || %b)", "(!%n)", "((%b as boolean) #equal (%b as boolean))", "isNaN(%n)",
        "((%n as number) #equal undefined)", "Object.is(%n, -0)", "((%n % #divisor) === 0)"),
    ...optional(4, "(%s #compare %s)", "((%s as string) #equal %s)", "(!%s)", "%s.includes(%s)", "(%y #equal %y)", "(%y #compare %y)",
        "(!%y)", "(%y == null)", `((typeof %y as string) === "#typename")`, "Array.isArray(%y as any)"),
    ...optional(4, classTest, classTest, "((%o as any) === %o)", "(#key in %d)", "(delete %d[#key])", "%m.has(%n)", "%m.delete(%n)",
        ofSomeRecord(`("#field" in (%e as any))`), ofSomeArray("%l.some(($e:e, $i:i) => %b)"), ofSomeArray("%l.every(($e:e) => %b)"),
        ofSomeArray("(%l === %l)"), "%a.includes(%n)"),
]])

FORMS.set(STRING, [essential(1, oneOf(`"" "a" "b" "ab" "q" "12" "-3" "0.5" "hello" "é€"`)), [
    ...optional(10, "(%s + %s)", "(%s + %n)", "(%n + %s)", "`${%n}:${%b}`", `("" + %y)`, "`${%y}`", "`${%o}`", `(%o + "")`, "(typeof %y as string)"),
    ...optional(6, "%s.slice(%i)", "%s.slice(%i, %i)", "%s.substr(%i, 2)", "%s.charAt(%i)", "%s[%i]", "%s.toUpperCase()",
        "String.fromCharCode(65 + (%n & 15))", "(%n | 0).toString()", "(%s || %s)", "%t[1]"),
    ...optional(3, `%a.join("")`, `("" + %a)`, "Object.keys(%d).join()", ofSomeRecord("Object.keys(%e).join()")),
    ...optional(0.1, "JSON.stringify(%d)"),
]])

FORMS.set(ANY, [essential(1, "(#number as any)", "(%s as any)", "(%b as any)", "(null as any)", "(undefined as any)"), [
    ...essential(12, subtype),
    ...optional(5, "((%y + %y) as any)", "((%y + %n) as any)", "(%y || %y)", "(%y && %y)", "(%y ?? %y)", "%y?.p", "%y?.length"),
]])

FORMS.set(LETTERS.f, [essential(1, "((($n:n, $n2:n):n => %n) as Formula)", "((($n:n):n => %n) as Formula)", "((():n => %n) as Formula)"),
    optional(14, "((($n:n, $n2:n):n => {\n#formula\n}) as Formula)", "((($n:n = %n):n => %n) as Formula)", "((($n:n):n => &n += $n) as Formula)",
        "(((...$a:a):n => %n) as Formula)", "(Math.abs as Formula)", "(($f:f):f => ($n:n) => $f(%n, $n))(%F)",
        "(($x:n):f => ($n:n) => $x #operator= %n)(%N)"),
])

FORMS.set(LETTERS.d, [essential(1, "({} as Dictionary)", "({ q: %n } as Dictionary)", "({ q: %n, r: %n } as Dictionary)", "({ r: %n, k1: %n, q: %n } as Dictionary)"),
    optional(4, "({ ...%d, r: %n } as Dictionary)", "({ [#key]: %n, ...%d } as Dictionary)", "(Object.assign({}, %d) as Dictionary)"),
])

FORMS.set(LETTERS.m, [essential(1, "new Map<any, number>()", "new Map<any, number>([[%n, %n], [%i, %n]])"), optional(3, "%m.set(%n, %n)", "%m.set(%y, %n)")])
FORMS.set(LETTERS.t, [essential(1, "([%n, `${%n}`] as Pair)", "([%n, %s] as Pair)"), []])
FORMS.set(LETTERS.u, [essential(1, "Buffer.create(4)", "Buffer.fromArray([#mask, 2, 200, 7, 0, 128])"), optional(1, "%u.slice()")])

FORMS.set("array", [essential(1, arrayLiteral), [
    ...optional(8, ...["%l.slice()", "%l.slice(%i, %i)", "%l.concat(%l)", "([...%l, %e] as #type[])", "%l.reverse()", "%l.splice(%i, %i)",
        "%l.filter(($e:e, $i:i) => %b)", "%l.map(($e:e, $i:i):e => %e)", "%a.map(($n:n):e => %e)", "%l.map(($e:e):e => {\n#body\n})",
        "%l.fill(%e, %i)"].map(ofElements)),
    ...optional(0.5, (scope, wanted) => wanted === LETTERS.a ? scope.expand("%a.map($x => $x & 63).sort(($x, $z) => $z % 7 - $x % 7)", wanted) : undefined),
]])

FORMS.set("record", [essential(1, recordLiteral), optional(2, "({ ...%e } as #type)", "({ ...%e, p: %n } as #type)")])
FORMS.set("class", [essential(1, instance), []])
FORMS.set("interface", [essential(1, subtype, subtype, (scope, wanted) => (wanted.methods.length ? actorLiteral : recordLiteral)(scope, wanted)), []])

const ALL_FORMS = new Map([...FORMS].map(([key, [simple, others]]) => [key, [...FOR_EVERY_TYPE, ...simple, ...simple, ...simple, ...others]]))

/** @param {Scope} scope @param {Type} wanted @returns {string} */
function expression(scope, wanted) {
    const key = FORMS.has(wanted) ? wanted : wanted.kind, inside = scope.with({ depth: scope.depth - 1 })
    const isObject = wanted.kind !== "primitive"
    const goesOn = scope.depth > 0 && scope.random.chance(isObject ? 0.5 : 0.85)
    return (goesOn ? inside.choose(ALL_FORMS.get(key) ?? [], wanted) : undefined) ??
        (scope.random.chance(isObject ? 0.9 : wanted === BOOLEAN ? 0.3 : 0.65) ? variable(scope, wanted) : undefined) ??
        inside.choose(FORMS.get(key)?.[0] ?? [], wanted) ?? expression(scope, wanted)
}

const PLACES = [
    ...essential(5, (scope, wanted) => scope.findVariable(({ type, isMutable }) => type === wanted && !!isMutable)?.name),
    ...essential(4, (scope, wanted) => findField(scope, field => field.type === wanted)?.text),
    ...essential(2, "@l[%i]", "@l[@i]"),
    ...optional(2, ...["%d[#key]", "%d.q", "%t[0]", "%u[%i]"].map(
        /** @returns {Writer} */ template => (scope, wanted) => (wanted === NUMBER ? scope.expand(template, wanted) : undefined))),
]

/** @type {Writer} */
const place = (scope, wanted) => scope.with({ depth: Math.min(scope.depth - 1, 1) }).choose(PLACES, wanted)

/** @type {Record<string, Writer>} */
const EXPRESSION_PARTS = {
    type: (_, wanted) => wanted.name,
    number: numberLiteral,
    divisor: oneOf("1 2 2 3 4 5 7 8 10 16 60 100 255 256 1000 65536 1000003 1073741824 (-1) (-2) (-3) (-8) 0"),
    mask: oneOf("1 3 15 255 0xffff 0x3fffffff 0x7fffffff 0xff00 (-4)"),
    distance: oneOf("0 1 1 2 3 8 16 24 30 31 32 33"),
    shift: oneOf("<< >> >>>"),
    operator: oneOf("+ + + + - - * * & | ^ % >> << >>>"),
    compare: oneOf("< < <= > >="),
    equal: oneOf("=== !== == !="),
    typename: oneOf("number string object boolean undefined"),
    field: oneOf("p q r v w"),
    key: scope => scope.expand(scope.random.pick([`"q"`, `"r"`, `"k1"`, `("k" + %i)`, `("k" + %i)`]), STRING),
}

module.exports = { EXPRESSION_PARTS, argumentList, expression, findField, functionCall, methodCall, ofSomeArray, ofSomeRecord, place }
