// Letter case and alphabetical order, for the common Latin, Greek and Cyrillic letters.

namespace helpers {
    const SHARP_S = 0xdf
    const DOTTED_CAPITAL_I = 0x130
    const CAPITAL_SIGMA = 0x3a3
    const FINAL_SIGMA = 0x3c2

    // Rows of three code units: the first and last capital of a range, and the small letter of the first. Where that
    // directly follows its capital, the two cases alternate through the range.
    const CASE_RANGES = "AZa" + "\u00c0\u00d6\u00e0" + "\u00d8\u00de\u00f8" + "\u0100\u012e\u0101" +
        "\u0132\u0136\u0133" + "\u0139\u0147\u013a" + "\u014a\u0176\u014b" + "\u0178\u0178\u00ff" +
        "\u0179\u017d\u017a" + "\u01a0\u01a4\u01a1" + "\u01af\u01af\u01b0" + "\u0218\u021e\u0219" +
        "\u0386\u0386\u03ac" + "\u0388\u038a\u03ad" + "\u038c\u038c\u03cc" + "\u038e\u038f\u03cd" +
        "\u0391\u03a1\u03b1" + "\u03a3\u03ab\u03c3" + "\u0400\u040f\u0450" + "\u0410\u042f\u0430" +
        "\u0460\u0480\u0461" + "\u048a\u04be\u048b" + "\u04d0\u052e\u04d1" + "\u1e00\u1e94\u1e01" +
        "\u1ea0\u1efe\u1ea1" + "\u0186\u0186\u0254" + "\u018f\u018f\u0259" + "\u0190\u0190\u025b" +
        "\u01cd\u01db\u01ce" + "\u04c1\u04cd\u04c2"

    // Small letters whose capital belongs to another one, each followed by that capital.
    const SHARED_CAPITALS = "\u00b5\u039c" + "\u0131I" + "\u017fS" + "\u03c2\u03a3"

    function changeCase(unit: number, toUpper: boolean): number {
        const rowsEnd = unit < 0x80 ? 3 : CASE_RANGES.length
        for (let row = 0; row < rowsEnd; row += 3) {
            const first = CASE_RANGES.charCodeAt(row) | 0
            const distance = (CASE_RANGES.charCodeAt(row + 2) | 0) - first
            const capital = toUpper ? unit - distance : unit
            if (capital < first || capital > (CASE_RANGES.charCodeAt(row + 1) | 0)) continue
            if (distance !== 1 || ((capital - first) & 1) === 0) return toUpper ? capital : unit + distance
        }
        return unit
    }

    //% shim=String_::flipAsciiCase
    declare function flipAsciiCase(text: string, firstLetter: number): string

    export function stringToUpperCase(text: string): string {
        const ascii = flipAsciiCase(text, 0x61)
        if (ascii) return ascii
        const units: number[] = []
        arrayReserve(units, text.length)
        for (let i = 0; i < text.length; i++) {
            const unit = text.charCodeAt(i) | 0
            const shared = unit < 0x80 ? -1 : SHARED_CAPITALS.indexOf(text.charAt(i))
            if (unit === SHARP_S) {
                units.push(0x53)
                units.push(0x53)
            } else {
                units.push((shared & 1) === 0 ? SHARED_CAPITALS.charCodeAt(shared + 1) | 0 : changeCase(unit, true))
            }
        }
        return fromCodeUnits(units)
    }

    export function stringToLowerCase(text: string): string {
        const ascii = flipAsciiCase(text, 0x41)
        if (ascii) return ascii
        const units: number[] = []
        arrayReserve(units, text.length)
        for (let i = 0; i < text.length; i++) {
            const unit = text.charCodeAt(i) | 0
            if (unit === DOTTED_CAPITAL_I) {
                units.push(0x69)
                units.push(0x307)
            } else {
                const endsWord = unit === CAPITAL_SIGMA && hasCase(text, i - 1) && !hasCase(text, i + 1)
                units.push(endsWord ? FINAL_SIGMA : changeCase(unit, false))
            }
        }
        return fromCodeUnits(units)
    }

    function hasCase(text: string, index: number): boolean {
        const unit = text.charCodeAt(index) | 0
        return changeCase(unit, true) !== changeCase(unit, false)
    }

    // Unicode's default order of the ASCII characters that are not letters; all come before the letters.
    const SYMBOL_ORDER = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789"

    function alphabeticalRank(text: string, index: number): number {
        const rank = SYMBOL_ORDER.indexOf(text.charAt(index))
        return rank >= 0 ? rank - SYMBOL_ORDER.length : changeCase(text.charCodeAt(index) | 0, false)
    }

    /** Case decides only between texts that are otherwise equal, and then the small letter comes first. */
    export function stringLocaleCompare(text: string, other: string): number {
        other = `${other}`
        for (let i = 0; i < text.length && i < other.length; i++) {
            const difference = alphabeticalRank(text, i) - alphabeticalRank(other, i)
            if (difference !== 0) return Math.sign(difference)
        }
        return Math.sign(text.length - other.length) || other.compare(text)
    }
}
