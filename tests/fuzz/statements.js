// Random statements and blocks.
"use strict"
const { findField, functionCall, methodCall, ofSomeArray, ofSomeRecord } = require("./expressions")
const { kernel } = require("./kernels")
const { ANY, BOOLEAN, LETTERS, NUMBER } = require("./plan")
const { essential, optional } = require("./scope")

/**
 * @typedef {import("./plan").Type} Type
 * @typedef {import("./scope").Scope} Scope
 * @typedef {import("./scope").Writer} Writer
 */

/** Prints a value. No object goes to the console whole, since the optimiser could then prove nothing about it.
 * @param {string} value Free of effects. @param {Type} type @returns {string} */
function observe(value, type, depth = 0) {
    const item = `item${depth}`
    if (type === BOOLEAN) return `console.log("" + ${value});`
    if (type === ANY) return `console.log(typeof ${value} + " " + ${value});`
    if (type.kind === "primitive") return `console.log(${value});`
    if (type === LETTERS.f) return `console.log(${value}(3, 4));`
    if (type === LETTERS.t) return `console.log(${value}[0] + ${value}[1]);`
    if (type === LETTERS.d) return `for (const ${item} in ${value}) console.log(${item} + ${value}[${item}]);`
    if (type === LETTERS.m) return `${value}.forEach((${item}, key) => console.log(key + ":" + ${item}));`
    if (type === LETTERS.u) return `console.log(${value}[0] + " " + ${value}[1] + " " + ${value}[3]);`
    if (type.element) return `for (const ${item} of ${value}) ${observeIfPresent(item, type.element, depth + 1)}`
    const fields = type.fields.slice(0, depth > 0 ? 1 : undefined)
    return fields.map(field => observeIfPresent(`${value}.${field.name}`, field.type, depth + 1)).join("\n")
}

/** @param {string} value @param {Type} type @param {number} depth */
function observeIfPresent(value, type, depth) {
    return (type.kind === "primitive" ? "" : `if (${value}) `) + observe(value, type, depth)
}

/** @param {Scope} scope @param {boolean} [isMutable] */
function declaration(scope, isMutable = scope.random.chance(0.6)) {
    const type = scope.findType(() => true) ?? NUMBER, name = scope.plan.freshName("v")
    const text = `${isMutable ? "let" : "const"} ${name}: ${type.name} = ${scope.expression(type)};`
    return { text, variable: { name, type, isMutable } }
}

/** Statements, then what `ending` writes. Most of what they declare is printed.
 * @param {Scope} outer @param {number} count @param {(scope: Scope) => string} [ending] */
function block(outer, count, ending) {
    const { random } = outer
    let scope = outer.with({ nesting: outer.nesting - 1 })
    const lines = Array.from({ length: count }, () => {
        scope = scope.with({ depth: random.pick([1, 1, 2, 2, 3]) - (scope.nesting < -1 ? 2 : 0) })
        if (!random.chance(0.25)) return statement(scope)
        const { text, variable } = declaration(scope)
        scope = scope.declaring(variable)
        return text
    })
    const declared = scope.variables.slice(outer.variables.length).filter(() => random.chance(0.6))
    return [...lines, ...declared.map(({ name, type }) => observe(name, type)), ...(ending ? [ending(scope)] : [])].join("\n")
}

/** @param {Scope} scope @param {Type} result @param {number} count */
function functionBody(scope, result, count) {
    return block(scope.with({ result, jumps: [] }), count, end => `return ${end.expression(result)};`)
}

/** @param {string} template @returns {Writer} */
const ifThrowing = template => (scope, type) => (scope.plan.throws ? scope.expand(template, type) : undefined)

/** @param {(scope: Scope) => string | undefined} write @returns {Writer} */
const asStatement = write => scope => write(scope)?.concat(";")

/** @type {Writer} */
function printVariable(scope) {
    const variable = scope.findVariable(() => true)
    return variable && observe(variable.name, variable.type)
}

/** @type {Writer} */
function jump(scope) {
    const jumps = scope.result ? [...scope.jumps, `return ${scope.expression(scope.result)}`] : scope.jumps
    return jumps.length > 0 ? `if (${scope.expression(BOOLEAN)}) ${scope.random.pick(jumps)};` : undefined
}

/** @type {Writer} */
function clearField(scope) {
    const found = findField(scope, field => field.isOptional)
    return found && `${found.text} = ${scope.random.pick(["undefined", "null"])};`
}

/** @type {Writer} */
function deleteField(scope) {
    const record = scope.findType(type => type.kind === "record" && type.fields.some(field => field.isOptional))
    return record && `delete ${scope.expression(record)}.${scope.random.pick(record.fields.filter(field => field.isOptional)).name};`
}

/** @type {Writer} */
function downcast(scope) {
    const type = scope.findType(each => each.kind === "class")
    return type && scope.expand(`const $x:y = %o;\nif ($x instanceof #type) {\nconst $e:e = $x;\n#block\n}`, type)
}

/** @type {Writer} */
function labelled(scope, type) {
    const label = scope.plan.freshName("outer")
    const loop = scope.with({ jumps: [...scope.jumps, `break ${label}`, `continue ${label}`] })
    return loop.expand(`${label}: for (let $i = 0; $i < 3; $i++) {\n#loop\nfor (let $i2 = $i; $i2 < 3; $i2++) {\n#loop\n}\nconsole.log($i);\n}`, type)
}

/** The counter crosses, or just reaches, the end of a representation. @type {Writer} */
function loopAtEdge(scope, type) {
    const { random } = scope
    const edge = random.pick([2 ** 30, 2 ** 30, 2 ** 31, 2 ** 31, 2 ** 32, 2 ** 15, 0]) * random.pick([1, -1]) + random.between(-2, 1)
    const step = random.pick([1, 1, 1, 2, 3, 2 ** 29]), span = step * random.between(1, 3), orEqual = random.pick(["", "="])
    const limit = random.chance(0.3) ? `${edge} + (%n & 1)` : edge
    const head = random.chance(0.5) ? `${edge - span}; $n <${orEqual} $x; $n += ${step}` : `${edge + span}; $n >${orEqual} $x; $n -= ${step}`
    return scope.expand(`const $x:n = ${limit};\nfor (let $n = ${head}) {\nconsole.log($n #operator #number);\n#loop\n}`, type)
}

const SIMPLE = [
    ...essential(8, "&e = %e;", "&n = %n;", "&n #operator= %n;"),
    ...essential(5, "console.log(%n);", printVariable),
    ...essential(5, asStatement(functionCall), asStatement(methodCall)),
    ...essential(2, jump),
    ...essential(2, ifThrowing("if (%b) throw %n;"), ifThrowing("if (%b) throw %y;"), ifThrowing("if (%b) throw new Error(`${%n}`);")),
    ...optional(4, "&n++;", "&n--;", "&n /= #divisor;", "&n ||= %n;", "&n ??= %n;", "&s += %s;", "&y += %y;", "[&n, &n] = [%n, %n];",
        "[&n, &s] = %t;", "console.log(%s);", "console.log(`${%b}`);", "console.log(%f(%n));"),
    ...optional(5, ...["%l.push(%e);", "@l.push(%e);", "@l.pop();", "@l.shift();", "@l.unshift(%e);", "@l.splice(%i, 1);", "@l[@l.length] = %e;",
        "@l.length = Math.min(@l.length, %n & 3);", "@l.insertAt(0, %e);", "@l.removeAt(%i);"].map(ofSomeArray), "@a.length = %n & 7;"),
    ...optional(2, clearField, deleteField, "delete %d[#key];", "%m.set(%n, %n);", ofSomeRecord("Object.assign(%e, %e);")),
    // A store or a call comes between two loads that it may or may not affect.
    ...optional(4, "const $n:n = @o.p;\n%o.p = %n;\nconsole.log($n + @o.p);", "const $n:n = @a[@i];\n%a[%i] = %n;\nconsole.log($n - @a[@i]);",
        "const $n:n = @n;\n#simple\nconsole.log($n - @n);", "@o.p = %n;\n#simple\nconsole.log(@o.p);", "@a[@i] = %n;\n#simple\nconsole.log(@a[@i]);",
        "const $i:i = @a.length;\n#simple\nconsole.log(@a[$i - 1] + @a.length);", "@d.q = %n;\n#simple\nconsole.log(@d.q);"),
]

const COMPOUND = [
    ...SIMPLE,
    ...essential(5, "if (%b) {\n#block\n}", "if (%b) {\n#block\n} else {\n#block\n}"),
    ...essential(3, "for (let $i = 0; $i < #count; $i++) {\n#loop\n}"),
    ...essential(2, scope => kernel(scope.random)),
    ...optional(5, loopAtEdge, loopAtEdge, labelled, "for (let $i = #count; $i >= 0; $i--) {\n#loop\n}",
        "for (let $i = %i; $i <= #count; $i += 2) {\n#loop\n}", "let $i:i = %n & 3;\nwhile ($i-- > 0) {\n#loop\n}",
        "let $i:i = 0;\ndo {\n#loop\n} while (++$i < #count && %b);", "for (let $n = 1; $n < 5e9; $n *= 200) {\n#loop\n}",
        "for (let $i = 0, $n = %n; $i < #count; $i++, $n #operator= %n) {\nconsole.log($n);\n#loop\n}",
        "let $n:n = %n, $n2:n = %n;\nfor (let $i = 0; $i < #count; $i++) {\nconst $x:n = $n;\n$n = $n2;\n$n2 = $x #operator %n;\n}\nconsole.log($n);",
        "let $n:n = #number;\nfor (let $i = 0; $i < 40; $i++) $n = $n * #number + $i;\nconsole.log($n);"),
    ...optional(6, "for (let $i = 0; $i < @a.length; $i++) {\n#simple\nconsole.log(@a[$i]);\n#loop\n}",
        "for (let $i = 0; $i <= @a.length; $i++) {\n&n += @a[$i];\n#loop\n}", "for (let $i = @a.length - 1; $i >= 0; $i--) {\n#loop\n@a[$i] = %n;\n}",
        "for (let $i = 0, $i2 = @a.length; $i < $i2; $i++) {\n#loop\nconsole.log(@a[$i]);\n}",
        "for (let $i = 1; $i < @a.length; $i++) {\n@a[$i - 1] = @a[$i] + @a[$i + 1];\nif (%b) $i++;\n#loop\n}",
        "const $i:i = %i;\nif ($i >= 0 && $i < @a.length) {\n#block\nconsole.log(@a[$i]);\n}", "const $i:i = %i;\nif ($i < @a.length) console.log(@a[$i]);",
        "for (let $i = 0; $i < @u.length; $i++) {\n@u[$i] += %n;\n#loop\n}", "for (let $i = 0; $i < @s.length && $i < 4; $i++) {\n#loop\nconsole.log(@s.charCodeAt($i));\n}"),
    ...optional(4, ofSomeArray("for (const $x of %l) {\nconst $e:e = $x ?? %e;\n#loop\n}"), "for (const $n of %a) {\n#loop\n}",
        ofSomeArray("%l.forEach(($e:e, $i:i) => {\n#action\n});"), "for (const $s of %s.slice(0, 3)) {\n#loop\n}",
        "for (const $s of Object.keys(%d)) {\n#loop\n}"),
    ...optional(2, "switch (%i as number) {\ncase 0:\n{\n#case\n}\ncase 1:\ncase 2:\n{\n#case\n}\nbreak;\ncase 4:\n{\n#case\n}\nbreak;\ndefault:\n{\n#case\n}\n}",
        "switch (%n as number) {\ncase %n:\n{\n#case\n}\nbreak;\ndefault:\n{\n#case\n}\ncase 3:\n{\n#case\n}\n}",
        `switch (%s as string) {\ncase "a":\n{\n#case\n}\ncase "":\n{\n#case\n}\n}`),
    ...essential(3, ifThrowing("try {\n#block\n} catch ($y) {\nconsole.log(`caught ${$y}`);\n#simple\n}"),
        ifThrowing("try {\n#block\n} catch {\n#block\n} finally {\n#block\n}")),
    ...optional(2, "try {\n#block\n} finally {\n#block\n}", "for (let $i = 0; $i < #count; $i++) {\ntry {\n#loop\n} finally {\n#loop\n}\n}"),
    ...optional(3, downcast, `const $x:y = %y;\nif (typeof $x === "number") {\nconst $n:n = $x;\n#block\n}`,
        `const $x = (%b ? %n : %s) as number | string;\nif (typeof $x === "string") console.log($x.length);\nelse console.log($x + 1);`,
        "const { p: $n = %n } = %o;\n#print", "const [$n, $n2 = %n, ...$a] = %a;\n#print", "const [$n, $s] = %t;\n#print"),
    // Objects and closures that may stay in their function.
    ...optional(4, "const $x = { p: %n, q: %n };\nfor (let $i = 0; $i < #count; $i++) {\nif (%b) $x.p += $x.q;\nelse $x.q = %n;\n}\nconsole.log($x.p - $x.q);",
        "let $x:e = %e;\nconst $z = ($e:e):e => {\nconst $e2:e = $x;\n$x = $e;\n#action\nreturn $e2;\n};\n$z(%E);\nconst $e3:e = $z(%E);\n#print",
        "const $x: Formula[] = [];\nfor (let $i = 0; $i < 3; $i++) {\n#loop\n$x.push(($n:n) => %n + $i);\n}\nfor (const $z of $x) console.log($z(%I));",
        "let $x = { p: %n };\nfor (let $i = 0; $i < #count; $i++) {\nconst $z = $x;\nif (%b) $x = { p: %n };\n$z.p++;\n}\nconsole.log($x.p);",
        "const $z = ($i:i, $e:e):e => {\nif ($i <= 0) return %e;\n#action\nreturn $z($i - 1, %e);\n};\nconst $e2:e = $z(#count, %E);\n#print"),
]

/** @param {Scope} scope @returns {string} */
function statement(scope, rules = scope.nesting >= 0 ? COMPOUND : SIMPLE) {
    return scope.choose(rules, scope.findType(() => true) ?? NUMBER) ?? statement(scope, rules)
}

/** @param {Scope} scope @param {string[]} jumps */
const shortBlock = (scope, ...jumps) => block(scope.with({ jumps: [...scope.jumps, ...jumps] }), scope.random.between(1, 3))

/** @type {Writer} */
function shortBody(scope, type) {
    return functionBody(scope.with({ nesting: scope.nesting - 1 }), type, scope.nesting < -1 ? 0 : scope.random.between(1, 2))
}

/** @type {Record<string, Writer>} */
const STATEMENT_PARTS = {
    count: scope => `${scope.random.between(0, 5)}`,
    simple: scope => statement(scope.with({ depth: 1 }), SIMPLE),
    block: scope => shortBlock(scope),
    loop: scope => shortBlock(scope, "break", "continue"),
    case: scope => block(scope.with({ jumps: [...scope.jumps, "break"] }), 1),
    action: scope => shortBlock(scope.with({ result: undefined, jumps: [], nesting: scope.nesting - 1 })),
    body: shortBody,
    formula: scope => shortBody(scope, NUMBER),
    print: ({ variables }) => variables.slice(-1).map(({ name, type }) => observe(name, type)).join(),
}

module.exports = { STATEMENT_PARTS, block, declaration, functionBody, observe }
