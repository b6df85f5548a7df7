// Numbers and booleans: their methods, their tests, and their conversions from text.

const NaN = 0 / 0
const Infinity = 1 / 0

interface Number {
    //% shim=op::to_string
    toString(): string
    //% helper=numberToString
    toString(radix?: number): string
    //% helper=numberToFixed
    toFixed(decimals?: number): string
    //% helper=numberToExponential
    toExponential(decimals?: number): string
    //% helper=numberToPrecision
    toPrecision(digits?: number): string
    //% shim=op::to_number
    valueOf(): number
}

interface Boolean {
    //% shim=op::to_string
    toString(): string
    //% helper=booleanValueOf
    valueOf(): boolean
}

//% shim=op::to_number
declare function Number(value: any): number

function Boolean(value?: any): boolean {
    return !!value
}

//% shim=String_::toNumber
declare function parseFloat(text: string): number

function parseInt(text: string, radix?: number): number {
    return radix === undefined ? helpers.parseInteger(text, 0) : helpers.parseInteger(text, radix === 0 ? -1 : radix | 0)
}

function isNaN(value: number): boolean {
    const number = +value
    return number !== number
}

function isFinite(value: number): boolean {
    return Math.abs(value) < Infinity
}

namespace Number {
    export const EPSILON = 2.220446049250313e-16
    export const MAX_SAFE_INTEGER = 9007199254740991
    export const MIN_SAFE_INTEGER = -9007199254740991
    export const MAX_VALUE = 1.7976931348623157e308
    export const MIN_VALUE = 5e-324
    export const POSITIVE_INFINITY = 1 / 0
    export const NEGATIVE_INFINITY = -1 / 0
    export const NaN = 0 / 0

    //% shim=String_::toNumber
    export declare function parseFloat(text: string): number

    export function parseInt(text: string, radix?: number): number {
        return helpers.globalParseInt(text, radix)
    }

    export function isNaN(value: unknown): boolean {
        return value !== value
    }

    export function isFinite(value: unknown): boolean {
        return typeof value === "number" && Math.abs(value) < Infinity
    }

    export function isInteger(value: unknown): boolean {
        return isFinite(value) && Math.trunc(value as number) === value
    }

    export function isSafeInteger(value: unknown): boolean {
        return isInteger(value) && Math.abs(value as number) <= MAX_SAFE_INTEGER
    }
}

namespace helpers {
    /** A radix of 0 means 10, or 16 after "0x". */
    //% shim=String_::toInteger
    export declare function parseInteger(text: string, radix: number): number

    //% shim=numops::isMinusZero
    export declare function isMinusZero(value: unknown): boolean

    //% shim=numops::integerToRadix
    declare function integerToRadix(value: number, radix: number): string

    /** The distance from a finite number that is not negative to the next one. */
    //% shim=numops::spacing
    declare function spacing(value: number): number

    //% shim=numops::toFixed
    declare function formatFixed(value: number, decimals: number): string

    /** With -1 decimals: as many as tell the number from every other. */
    //% shim=numops::toExponential
    declare function formatExponential(value: number, decimals: number): string

    //% shim=numops::toPrecision
    declare function formatPrecision(value: number, digits: number): string

    /** From 0 to 35 for a digit or a letter, and more for any other code unit. */
    //% shim=pxt::digitValue
    export declare function digitValue(unit: number): number

    const MOST_DIGITS = 100
    const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

    export function globalParseInt(text: string, radix?: number): number {
        return parseInt(text, radix)
    }

    export function hexDigits(value: number, count: number): string {
        return integerToRadix(value, 16).padStart(count, "0")
    }

    export function booleanValueOf(value: boolean): boolean {
        return value
    }

    export function numberToFixed(value: number, decimals: number = 0): string {
        if (decimals <= -1 || decimals >= MOST_DIGITS + 1) {
            throw new RangeError("toFixed() digits argument must be between 0 and 100")
        }
        return formatFixed(value, decimals)
    }

    export function numberToExponential(value: number, decimals?: number): string {
        if (decimals === undefined || !isFinite(value)) return formatExponential(value, -1)
        if (decimals <= -1 || decimals >= MOST_DIGITS + 1) {
            throw new RangeError("toExponential() argument must be between 0 and 100")
        }
        return formatExponential(value, decimals)
    }

    export function numberToPrecision(value: number, digits?: number): string {
        if (digits === undefined || !isFinite(value)) return `${value}`
        if (!(digits >= 1 && digits < MOST_DIGITS + 1)) {
            throw new RangeError("toPrecision() argument must be between 1 and 100")
        }
        return formatPrecision(value, digits)
    }

    export function numberToString(value: number, radix: number = 10): string {
        if (!(radix >= 2 && radix < 37)) throw new RangeError("toString() radix argument must be between 2 and 36")
        const base = radix | 0
        if (base === 10) return `${value}`
        if ((value | 0) === value) return integerToRadix(value, base)
        if (!isFinite(value)) return value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN"
        return value < 0 ? "-" + positiveToRadix(-value, base) : positiveToRadix(value, base)
    }

    // The language leaves these digits to the implementation. They are worked out in doubles, as node's are.
    function positiveToRadix(value: number, radix: number): string {
        const fraction = fractionDigits(value, radix)
        let text = fraction.length > 1 ? "." : ""
        for (let i = 1; i < fraction.length; i++) text += DIGITS.charAt(fraction[i])
        let whole = Math.floor(value) + fraction[0]
        for (; whole / radix > Number.MAX_SAFE_INTEGER; whole /= radix) text = "0" + text
        do {
            const digit = whole % radix
            text = DIGITS.charAt(digit) + text
            whole = (whole - digit) / radix
        } while (whole > 0)
        return text
    }

    /** The digits after the point that tell the value from its neighbours, preceded by the carry from rounding. */
    function fractionDigits(value: number, radix: number): number[] {
        const digits = [0]
        let rest = value - Math.floor(value)
        let margin = Math.max(spacing(value) / 2, Number.MIN_VALUE)
        while (rest >= margin) {
            rest *= radix
            margin *= radix
            const digit = rest | 0
            rest -= digit
            digits.push(digit)
            if ((rest > 0.5 || rest === 0.5 && (digit & 1) === 1) && rest + margin > 1) {
                while (digits[digits.length - 1] === radix - 1) digits.pop()
                digits[digits.length - 1]++
                break
            }
        }
        return digits
    }
}
