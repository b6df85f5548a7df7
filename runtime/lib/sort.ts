// Array.sort: a stable sort by binary insertion, in place. Each call site has a copy of this, so it leaves all moving to
// the runtime.
//
// Inserting one element at a time would move a long array too often. So a batch is sorted first, and then travels down
// through the elements before it as one block, leaving its last element behind at each stop. Every element is in the
// array during a comparison, in case that throws.

namespace helpers {
    const BATCH = 64

    //% shim=Array_::rotate
    declare function rotate<T>(array: T[], start: number, middle: number, end: number): void

    //% shim=Array_::gatherDefined
    declare function gatherDefined<T>(array: T[]): number

    export function arraySort<T>(array: T[], compare?: (a: T, b: T) => number): T[] {
        const order = compare === undefined ? compareAsText : compare
        const count = gatherDefined(array)
        for (let start = 0; start < count; start += BATCH) {
            const end = Math.min(start + BATCH, count)
            // The elements from `first` up to `middle` are sorted, and those from there to `last` are to join them.
            let first = start
            let middle = start + 1
            let last = middle
            for (let isMerging = false; ;) {
                if (!isMerging && middle >= end) {
                    isMerging = true
                    first = 0
                    middle = start
                    last = end - 1
                }
                if (middle <= first || last < middle) break
                const place = placeOf(array[last], array, first, middle, order)
                rotate(array, place, middle, (last + 1) | 0)
                last = (isMerging ? last - 1 - (middle - place) : last + 1) | 0
                middle = isMerging ? place : last
            }
        }
        return array
    }

    function compareAsText<T>(a: T, b: T): number {
        return `${a}`.compare(`${b}`)
    }

    /** After the last element in the range that it does not belong before. Arrays are often nearly in order already. */
    function placeOf<T>(item: T, array: T[], low: number, high: number, order: (a: T, b: T) => number): number {
        for (let probe = (high - 1) | 0; low < high; probe = (low + high) >> 1) {
            // pxt only ever asks for a positive result, so MakeCode programs have comparisons that are never negative.
            if (inMakeCode() ? order(array[probe], item) > 0 : order(item, array[probe]) < 0) high = probe
            else low = (probe + 1) | 0
        }
        return low
    }
}
