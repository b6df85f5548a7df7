// Strings, which are sequences of UTF-16 code units.

interface String {
    readonly [index: number]: string
    //% property shim=op::length
    readonly length: number

    //% shim=String_::charAt
    charAt(index: number): string
    //% shim=op::char_code_at
    charCodeAt(index: number): number
    //% helper=stringCodePointAt
    codePointAt(index: number): number
    //% helper=stringAt
    at(index: number): string

    //% helper=stringIndexOf
    indexOf(search: string, start?: number): number
    //% helper=stringLastIndexOf
    lastIndexOf(search: string, start?: number): number
    //% helper=stringIncludes
    includes(search: string, start?: number): boolean
    //% helper=stringStartsWith
    startsWith(search: string, start?: number): boolean
    //% helper=stringEndsWith
    endsWith(search: string, end?: number): boolean
    //% helper=stringLocaleCompare
    localeCompare(other: string): number

    //% helper=stringSlice
    slice(start?: number, end?: number): string
    //% helper=stringSubstring
    substring(start: number, end?: number): string
    //% helper=stringSubstr
    substr(start: number, length?: number): string
    //% helper=stringSplit
    split(separator?: string, limit?: number): string[]
    //% helper=stringTrim
    trim(): string
    //% helper=stringTrimStart
    trimStart(): string
    //% helper=stringTrimEnd
    trimEnd(): string

    //% shim=String_::concat
    concat(other: string): string
    //% helper=stringConcatAll
    concat(...others: string[]): string
    //% helper=stringRepeat
    repeat(count: number): string
    //% helper=stringPadStart
    padStart(length: number, filler?: string): string
    //% helper=stringPadEnd
    padEnd(length: number, filler?: string): string
    //% helper=stringReplace
    replace(search: string, replacement: Replacement): string
    //% helper=stringReplaceAll
    replaceAll(search: string, replacement: Replacement): string
    //% helper=stringToUpperCase
    toUpperCase(): string
    //% helper=stringToLowerCase
    toLowerCase(): string
    //% shim=op::to_string
    toString(): string
    //% shim=op::to_string
    valueOf(): string

    // MakeCode's own.
    //% shim=String_::compare
    compare(other: string): number
    //% helper=stringEmpty takesNull
    isEmpty(): boolean
    //% helper=stringSubstr
    __substr(start: number, length?: number): string

    //% helper=stringCodePoints
    __items(): string[]
}

type Replacement = string | ((match: string, position: number, text: string) => string)

//% shim=op::to_string
declare function String(value: any): string

function convertToText(value: any): string {
    return "" + value
}

namespace String {
    //% shim=String_::fromCharCode
    export function fromCharCode(unit: number): string
    export function fromCharCode(...units: number[]): string
    export function fromCharCode(...units: number[]): string {
        return helpers.fromCodeUnits(units.map(unit => unit & 0xffff))
    }

    export function fromCodePoint(...points: number[]): string {
        const units: number[] = []
        for (const given of points) {
            const point = +given
            if (point >>> 0 !== point || point > 0x10ffff) throw new RangeError("Invalid code point " + given)
            if (point > 0xffff) units.push(0xd800 | (point - 0x10000) >> 10)
            units.push(point > 0xffff ? 0xdc00 | point & 0x3ff : point | 0)
        }
        return helpers.fromCodeUnits(units)
    }
}

namespace helpers {
    //% shim=String_::fromCodeUnits
    export declare function fromCodeUnits(units: number[]): string

    //% shim=String_::slice
    declare function cut(text: string, start: number, end: number): string

    //% shim=String_::indexOf
    declare function find(text: string, search: string, start: number): number

    //% shim=pxt::isWhitespace
    export declare function isWhitespace(unit: number): boolean

    export function stringEmpty(text: string): boolean {
        return !text
    }

    export function stringAt(text: string, index: number): string {
        const position = toIndex(index)
        return text.charAt(position < 0 ? position + text.length : position) || undefined
    }

    export function stringCodePointAt(text: string, index: number): number {
        const position = toIndex(index)
        if (position < 0 || position >= text.length) return undefined
        const unit = text.charCodeAt(position) | 0
        if (!startsPair(text, position)) return unit
        return 0x10000 + ((unit & 0x3ff) << 10 | text.charCodeAt(position + 1) & 0x3ff)
    }

    /** Whether a surrogate pair starts at that index. */
    export function startsPair(text: string, index: number): boolean {
        return (text.charCodeAt(index) & 0xfc00) === 0xd800 && (text.charCodeAt(index + 1) & 0xfc00) === 0xdc00
    }

    /** The code point that starts at that index, as a string. */
    export function stringCharacterAt(text: string, index: number): string {
        return startsPair(text, index) ? cut(text, index, index + 2) : text.charAt(index)
    }

    export function stringCodePoints(text: string): string[] {
        const points: string[] = []
        arrayReserve(points, text.length)
        for (const point of text) points.push(point)
        return points
    }

    // Searching.

    export function stringIndexOf(text: string, search: string, start: number = 0): number {
        return find(text, search, start)
    }

    export function stringIncludes(text: string, search: string, start: number = 0): boolean {
        return find(text, search, start) >= 0
    }

    function matchesAt(text: string, search: string, start: number): boolean {
        if (start < 0 || start + search.length > text.length) return false
        for (let i = 0; i < search.length; i++) {
            if (text.charCodeAt(start + i) !== search.charCodeAt(i)) return false
        }
        return true
    }

    export function stringLastIndexOf(text: string, search: string, start: number = text.length): number {
        const wanted = `${search}`
        let position = isNaN(start) ? text.length : clampedIndex(start, text.length)
        while (position >= 0 && !matchesAt(text, wanted, position)) position--
        return position
    }

    export function stringStartsWith(text: string, search: string, start: number = 0): boolean {
        return matchesAt(text, `${search}`, clampedIndex(start, text.length))
    }

    export function stringEndsWith(text: string, search: string, end: number = text.length): boolean {
        const wanted = `${search}`
        return matchesAt(text, wanted, clampedIndex(end, text.length) - wanted.length)
    }

    // Cutting.

    export function stringSlice(text: string, start: number = 0, end: number = text.length): string {
        return cut(text, start, end)
    }

    export function stringSubstring(text: string, start: number, end: number = text.length): string {
        const one = clampedIndex(start, text.length)
        const other = clampedIndex(end, text.length)
        return cut(text, Math.min(one, other), Math.max(one, other))
    }

    export function stringSubstr(text: string, start: number, length: number = text.length): string {
        const first = relativeIndex(start, text.length)
        return cut(text, first, first + clampedIndex(length, text.length))
    }

    export function stringSplit(text: string, separator?: string, limit?: number): string[] {
        const pieces: string[] = []
        const mark = `${separator}`
        if (separator === undefined) {
            pieces.push(text)
        } else if (mark === "") {
            arrayReserve(pieces, text.length)
            for (let i = 0; i < text.length; i++) pieces.push(text.charAt(i))
        } else {
            let start = 0
            for (let end = find(text, mark, 0); end >= 0; end = find(text, mark, start)) {
                pieces.push(cut(text, start, end))
                start = end + mark.length
            }
            pieces.push(cut(text, start, text.length))
        }
        return limit === undefined || (limit | 0) < 0 ? pieces : pieces.slice(0, limit | 0)
    }

    export function stringTrimStart(text: string): string {
        let start = 0
        while (start < text.length && isWhitespace(text.charCodeAt(start))) start++
        return cut(text, start, text.length)
    }

    export function stringTrimEnd(text: string): string {
        let end = text.length
        while (end > 0 && isWhitespace(text.charCodeAt(end - 1))) end--
        return cut(text, 0, end)
    }

    export function stringTrim(text: string): string {
        return stringTrimStart(stringTrimEnd(text))
    }

    // Building.

    /** Node's limit. A shorter string that is still too long for the heap is a panic. */
    const LONGEST_STRING = 0x1fffffe8

    export function stringConcatAll(text: string, ...others: string[]): string {
        for (const other of others) text += `${other}`
        return text
    }

    export function stringRepeat(text: string, count: number): string {
        const times = toIndex(count)
        if (times < 0 || +count === Infinity) throw new RangeError("Invalid count value: " + count)
        if (text.length > 0 && times > Math.idiv(LONGEST_STRING, text.length)) throwTooLong()
        return repeated(text, times)
    }

    function throwTooLong(): never {
        throw new RangeError("Invalid string length")
    }

    /** Unlike `repeat`, it links no exception. */
    export function repeated(text: string, count: number): string {
        if (count <= 0) return ""
        const half = repeated(text, count >> 1)
        return count & 1 ? half + half + text : half + half
    }

    function padding(text: string, length: number, filler: string): string {
        const missing = toIndex(length) - text.length
        if (missing <= 0 || filler === "") return ""
        return cut(repeated(filler, Math.idiv(missing - 1, filler.length) + 1), 0, missing)
    }

    export function stringPadStart(text: string, length: number, filler: string = " "): string {
        if (length > LONGEST_STRING && `${filler}` !== "") throwTooLong()
        return padding(text, length, `${filler}`) + text
    }

    export function stringPadEnd(text: string, length: number, filler: string = " "): string {
        if (length > LONGEST_STRING && `${filler}` !== "") throwTooLong()
        return text + padding(text, length, `${filler}`)
    }

    export function stringReplace(text: string, search: string, replacement: Replacement): string {
        search = `${search}`
        const position = find(text, search, 0)
        if (position < 0) return text
        const tail = cut(text, position + search.length, text.length)
        return cut(text, 0, position) + substitute(text, search, position, replacement) + tail
    }

    export function stringReplaceAll(text: string, search: string, replacement: Replacement): string {
        search = `${search}`
        let result = ""
        let done = 0
        let position = find(text, search, 0)
        while (position >= 0) {
            result += cut(text, done, position) + substitute(text, search, position, replacement)
            done = position + search.length
            position = position < text.length ? find(text, search, Math.max(done, position + 1)) : -1
        }
        return result + cut(text, done, text.length)
    }

    /** What replaces one match: a function's result, or a text with $$, $&, $` and $' filled in. */
    function substitute(text: string, match: string, position: number, replacement: Replacement): string {
        if (typeof replacement === "function") return `${replacement(match, position, text)}`
        const pattern = `${replacement}`
        let result = ""
        let done = 0
        for (let dollar = find(pattern, "$", 0); dollar >= 0; dollar = find(pattern, "$", done)) {
            result += cut(pattern, done, dollar)
            done = dollar + 2
            switch (pattern.charAt(dollar + 1)) {
                case "$": result += "$"; break
                case "&": result += match; break
                case "`": result += cut(text, 0, position); break
                case "'": result += cut(text, position + match.length, text.length); break
                default: result += cut(pattern, dollar, done)
            }
        }
        return result + cut(pattern, done, pattern.length)
    }
}
