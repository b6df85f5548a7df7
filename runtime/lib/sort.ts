// Array.sort: a stable merge sort over short runs sorted by insertion.

namespace helpers {
    const INSERTION_RUN = 8

    export function arraySort<T>(array: T[], compare?: (a: T, b: T) => number): T[] {
        const order = compare === undefined ? compareAsText : compare
        const count = moveUndefinedToEnd(array)
        for (let start = 0; start < count; start += INSERTION_RUN) {
            insertionSort(array, start, Math.min(start + INSERTION_RUN, count), order)
        }
        const scratch = count > INSERTION_RUN ? array.slice(0, count >> 1) : undefined
        for (let width = INSERTION_RUN; width < count; width <<= 1) {
            for (let start = 0; start + width < count; start += width << 1) {
                merge(array, scratch, start, start + width, Math.min(start + (width << 1), count), order)
            }
        }
        return array
    }

    function compareAsText<T>(a: T, b: T): number {
        return `${a}`.compare(`${b}`)
    }

    /** Returns how many elements are left to sort: a comparison never sees undefined. */
    function moveUndefinedToEnd<T>(array: T[]): number {
        let count = 0
        for (let i = 0; i < array.length; i++) {
            const item = array[i]
            if (item === undefined) continue
            array[i] = array[count]
            array[count++] = item
        }
        return count
    }

    /** pxt only ever asks for a positive result, so MakeCode programs have comparisons that are never negative. */
    function belongsBefore<T>(later: T, earlier: T, order: (a: T, b: T) => number): boolean {
        return inMakeCode() ? order(earlier, later) > 0 : order(later, earlier) < 0
    }

    // Both steps ask only whether a later element belongs before an earlier one, which keeps equal ones in order.
    // Both have every element in the array during a comparison, in case it throws.

    function insertionSort<T>(array: T[], start: number, end: number, order: (a: T, b: T) => number): void {
        for (let next = start + 1; next < end; next++) {
            const item = array[next]
            for (let i = next; i > start; i--) {
                const before = array[i - 1]
                if (!belongsBefore(item, before, order)) break
                array[i] = before
                array[i - 1] = item
            }
        }
    }

    /** Merges as much as the scratch holds, moves the rest of the first run up to make room for it, and goes on. */
    function merge<T>(
        array: T[], scratch: T[], start: number, middle: number, end: number, order: (a: T, b: T) => number): void {
        while (start < middle && middle < end) {
            let low = start
            let high = middle
            let count = 0
            for (; low < middle && count < scratch.length; count++) {
                const takeHigh = high < end && belongsBefore(array[high], array[low], order)
                scratch[count] = array[takeHigh ? high++ : low++]
            }
            for (let i = middle - 1; i >= low; i--) array[i + high - middle] = array[i]
            for (let i = 0; i < count; i++) array[start++] = scratch[i]
            middle = high
        }
    }
}
