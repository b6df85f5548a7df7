// Math, with MakeCode's additions.

namespace Math {
    export const E = 2.718281828459045
    export const LN2 = 0.6931471805599453
    export const LN10 = 2.302585092994046
    export const LOG2E = 1.4426950408889634
    export const LOG10E = 0.4342944819032518
    export const PI = 3.141592653589793
    export const SQRT1_2 = 0.7071067811865476
    export const SQRT2 = 1.4142135623730951

    //% shim=op::abs
    export declare function abs(x: number): number
    //% shim=op::floor
    export declare function floor(x: number): number
    //% shim=op::ceil
    export declare function ceil(x: number): number
    //% shim=op::trunc
    export declare function trunc(x: number): number
    //% shim=op::round
    export declare function round(x: number): number
    //% shim=op::imul
    export declare function imul(x: number, y: number): number
    /** The quotient of two 32-bit integers, truncated; 0 if `y` is. */
    //% shim=op::idiv
    export declare function idiv(x: number, y: number): number
    //% shim=op::power
    export declare function pow(x: number, y: number): number

    //% shim=Math_::sqrt
    export declare function sqrt(x: number): number
    //% shim=Math_::cbrt
    export declare function cbrt(x: number): number
    //% shim=Math_::exp
    export declare function exp(x: number): number
    //% shim=Math_::expm1
    export declare function expm1(x: number): number
    //% shim=Math_::log
    export declare function log(x: number): number
    //% shim=Math_::log1p
    export declare function log1p(x: number): number
    //% shim=Math_::log2
    export declare function log2(x: number): number
    //% shim=Math_::log10
    export declare function log10(x: number): number
    //% shim=Math_::sin
    export declare function sin(x: number): number
    //% shim=Math_::cos
    export declare function cos(x: number): number
    //% shim=Math_::tan
    export declare function tan(x: number): number
    //% shim=Math_::asin
    export declare function asin(x: number): number
    //% shim=Math_::acos
    export declare function acos(x: number): number
    //% shim=Math_::atan
    export declare function atan(x: number): number
    //% shim=Math_::sinh
    export declare function sinh(x: number): number
    //% shim=Math_::cosh
    export declare function cosh(x: number): number
    //% shim=Math_::tanh
    export declare function tanh(x: number): number
    //% shim=Math_::asinh
    export declare function asinh(x: number): number
    //% shim=Math_::acosh
    export declare function acosh(x: number): number
    //% shim=Math_::atanh
    export declare function atanh(x: number): number
    //% shim=Math_::fround
    export declare function fround(x: number): number
    //% shim=Math_::clz32
    export declare function clz32(x: number): number
    //% shim=Math_::atan2
    export declare function atan2(y: number, x: number): number

    //% shim=op::min
    export function min(a: number, b: number): number
    export function min(...values: number[]): number
    export function min(...values: number[]): number {
        let least = values.length > 0 ? +values[0] : Infinity
        for (let i = 1; i < values.length; i++) least = min(least, values[i])
        return least
    }

    //% shim=op::max
    export function max(a: number, b: number): number
    export function max(...values: number[]): number
    export function max(...values: number[]): number {
        let most = values.length > 0 ? +values[0] : -Infinity
        for (let i = 1; i < values.length; i++) most = max(most, values[i])
        return most
    }

    export function sign(x: number): number {
        x = +x
        return x > 0 ? 1 : x < 0 ? -1 : x
    }

    /** Scaled by the largest value, so that no square overflows, and summed with Kahan's compensation. */
    export function hypot(...values: number[]): number {
        for (let i = 0; i < values.length; i++) values[i] = +values[i]
        let largest = 0
        for (const value of values) {
            if (abs(value) === Infinity) return Infinity
            largest = max(largest, abs(value))
        }
        if (largest === 0) return 0
        let sum = 0
        let excess = 0
        for (const value of values) {
            const scaled = value / largest
            const term = scaled * scaled - excess
            excess = sum + term - sum - term
            sum += term
        }
        return sqrt(sum) * largest
    }

    //% shim=Math_::random
    export declare function random(): number

    /** From `min` to `max`, both included: an integer if both are. */
    //% shim=Math_::randomRange
    export declare function randomRange(min: number, max: number): number

    export function randomBoolean(): boolean {
        return randomRange(0, 1) === 1
    }

    export function clamp(low: number, high: number, value: number): number {
        return min(high, max(low, value))
    }

    export function constrain(value: number, low: number, high: number): number {
        return value < low ? low : value > high ? high : value
    }

    /** Carries a value from one scale to another, without limiting it. */
    export function map(value: number, fromLow: number, fromHigh: number, toLow: number, toHigh: number): number {
        return (value - fromLow) * (toHigh - toLow) / (fromHigh - fromLow) + toLow
    }

    /** Rounds to that many decimals, or to as many more, up to 20, as keep the result from being zero. */
    export function roundWithPrecision(x: number, digits: number): number {
        let decimals = digits | 0
        if (decimals <= 0) return round(x)
        if (x === 0) return 0
        let scale = 1
        for (let i = 0; i < decimals && scale < Infinity; i++) scale *= 10
        for (; decimals < 20 && round(x * scale) === 0; decimals++) scale *= 10
        return round(x * scale) / scale
    }

    /** A quick sine, by Bhaskara's formula: a turn is 256, and the result runs from 1 to 255 around 128. */
    export function isin(theta: number): number {
        const arch = (theta & 127) * (128 - (theta & 127))
        const height = idiv(2 * 127 * 4 * arch, 5 * 64 * 64 - arch) + 1 >> 1
        return theta & 128 ? 128 - height : 128 + height
    }

    export function icos(theta: number): number {
        return isin(theta + 64)
    }

    /** MakeCode's block editor writes this around a constant. */
    export function _constant(value: number): number {
        return value
    }
}

//% shim=Math_::randomRange
declare function randint(min: number, max: number): number
