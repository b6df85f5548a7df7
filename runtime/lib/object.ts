// What all objects share, and the ways to copy them.

interface Object {
    //% helper=objectHasOwn
    hasOwnProperty(key: PropertyKey): boolean
    //% shim=op::to_string
    toString(): string
}

namespace Object {
    //% shim=op::keys
    declare function ownKeys(object: any): string[]

    /** Under pxt nothing has no keys, and programs give this what `JSON.parse` made of bad text. */
    export function keys(object: any): string[] {
        return ownKeys(helpers.inMakeCode() ? object ?? "" : object)
    }

    export function values<T>(object: { [key: string]: T } | T[]): T[]
    export function values(object: any): any[]
    export function values(object: any): any[] {
        return keys(object).map(key => object[key])
    }

    export function entries<T>(object: { [key: string]: T } | T[]): [string, T][]
    export function entries(object: any): [string, any][]
    export function entries(object: any): [string, any][] {
        return keys(object).map((key): [string, any] => [key, object[key]])
    }

    export function fromEntries<T>(entries: [PropertyKey, T][] | Iterable<[PropertyKey, T]>): { [key: string]: T }
    export function fromEntries(entries: any[][]): any
    export function fromEntries(entries: any): any {
        const result: { [key: string]: any } = {}
        for (const entry of helpers.itemsOf<any[]>(entries)) result[entry[0]] = entry[1]
        return result
    }

    //% helper=objectAssign plainCopy
    export function assign<T, U>(target: T, source: U): T & U
    //% plainCopy
    export function assign<T, U, V>(target: T, first: U, second: V): T & U & V
    export function assign(target: any, ...sources: any[]): any
    export function assign(target: any, ...sources: any[]): any {
        for (const source of sources) helpers.objectAssign(target, source)
        return target
    }

    export function hasOwn(object: any, key: PropertyKey): boolean {
        return helpers.objectHasOwn(object, key)
    }

    export function is(a: any, b: any): boolean {
        return a === b ? helpers.isMinusZero(a) === helpers.isMinusZero(b) : a !== a && b !== b
    }

    /** Only the type checker holds the program to it. */
    export function freeze<T>(object: T): Readonly<T> {
        return object
    }
}

/** A deep copy, in which cycles and shared children stay so. An instance becomes a plain object of its fields. */
//% plainCopy
function structuredClone<T>(value: T): T {
    return helpers.cloneFlat(value) || helpers.clone(value, undefined)
}

namespace helpers {
    export function objectHasOwn(object: any, key: PropertyKey): boolean {
        if (isObjectLiteral(object)) return key in object
        if (`${key}` === "length" && (Array.isArray(object) || typeof object === "string")) return true
        return Object.keys(object).indexOf(`${key}`) >= 0
    }

    export function objectToString(object: any): string {
        return `${object}`
    }

    export function objectValueOf(object: any): any {
        return object
    }

    // The same three, as methods that are read from an object.
    export function thisHasOwn(this: any, key: PropertyKey): boolean { return objectHasOwn(this, key) }
    export function thisToString(this: any): string { return objectToString(this) }
    export function thisValueOf(this: any): any { return this }

    export function requireClass(found: any, declared: any): void {
        if (found !== declared) control.fail("'instanceof' needs the class that the type names")
    }

    /** If both are literals and the first has no member, gives it room for exactly those of the second. */
    //% shim=pxtrt::reserveLike
    declare function reserveLike(target: any, source: any): void

    /** Says whether it has copied all of a literal's members into one that had none. */
    //% bulk=pxtrt::fillEmptyMap
    function fillEmptyMap(target: any, source: any): boolean {
        reserveLike(target, source)
        return false
    }

    export function objectAssign(target: any, source: any): any {
        if (source === undefined || source === null || fillEmptyMap(target, source)) return target
        for (const key of Object.keys(source)) target[key] = source[key]
        return target
    }

    export function objectCopy(source: any): any {
        return isObjectLiteral(source) ? copyLiteral(source) : objectAssign({}, source)
    }

    //% bulk=pxtrt::copyMap
    function copyLiteral(source: any): any {
        return objectAssign({}, source)
    }

    /** A copy of an array, a literal or a buffer that holds only primitives; undefined for any other value. */
    //% bulk=pxtrt::cloneFlat
    export function cloneFlat<T>(value: T): T {
        return undefined
    }

    /** `copies` maps each object met so far to its copy. It is undefined at the root, which is known not to be flat. */
    export function clone(value: any, copies: Map<any, any>): any {
        if (typeof value === "function") {
            const error = new Error("a function could not be cloned.")
            error.name = "DataCloneError"
            throw error
        }
        if (typeof value !== "object" || value === null) return value
        if (copies) {
            const known = copies.get(value)
            if (known) return known
            const flat = cloneFlat(value)
            if (flat) return remember(copies, value, flat)
        }
        return cloneByParts(value, copies || new Map<any, any>())
    }

    function remember<T>(copies: Map<any, any>, original: any, copy: T): T {
        copies.set(original, copy)
        return copy
    }

    function cloneByParts(value: any, copies: Map<any, any>): any {
        if (Array.isArray(value)) {
            const array = remember(copies, value, value.slice())
            for (let i = 0; i < array.length; i++) array[i] = clone(array[i], copies)
            return array
        }
        if (isBuffer(value)) return remember(copies, value, value.slice())
        if (value instanceof Map) {
            const map = remember(copies, value, new Map<any, any>())
            value.forEach((item, key) => map.set(clone(key, copies), clone(item, copies)))
            return map
        }
        if (value instanceof Set) {
            const set = remember(copies, value, new Set<any>())
            value.forEach(item => set.add(clone(item, copies)))
            return set
        }
        if (value instanceof Error) {
            const error = remember(copies, value, errorOfKind(value.name, value.message))
            error.cause = clone(value.cause, copies)
            return error
        }
        const record = remember(copies, value, {} as { [key: string]: any })
        reserveLike(record, value)
        for (const key of Object.keys(value)) record[key] = clone(value[key], copies)
        return record
    }

    function errorOfKind(name: string, message: string): Error {
        switch (name) {
            case "RangeError": return new RangeError(message)
            case "ReferenceError": return new ReferenceError(message)
            case "SyntaxError": return new SyntaxError(message)
            case "TypeError": return new TypeError(message)
            default: return new Error(message)
        }
    }

    /** The keys that JavaScript would list: it does not see the fields that this library's classes are made of. */
    export function visibleKeys(object: any): string[] {
        const keys = Object.keys(object)
        if (object instanceof KeyTable) return keys.filter(key => !key.startsWith("__"))
        if (!(object instanceof Error)) return keys
        const isRenamed = errorOfKind(object.name, "").name !== object.name
        return keys.filter(key => key === "name" ? isRenamed : key !== "message" && key !== "cause" && key !== "stack")
    }
}
