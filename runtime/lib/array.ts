// Arrays. Whatever takes a callback is a plain loop here, so that the optimiser can see through it.

interface Array<T> {
    [index: number]: T
    //% property shim=op::length
    length: number

    //% shim=Array_::push
    push(item: T): number
    //% helper=arrayPushAll
    push(...items: T[]): number
    //% shim=Array_::pop
    pop(): T
    //% helper=arrayShift
    shift(): T
    //% helper=arrayUnshift
    unshift(item: T): number
    //% helper=arrayUnshiftAll
    unshift(...items: T[]): number
    //% helper=arraySpliceToEnd
    splice(start: number): T[]
    //% helper=arraySplice
    splice(start: number, deleteCount: number): T[]
    //% helper=arraySpliceAll general=arraySpliceAny
    splice(start: number, deleteCount?: number, ...items: T[]): T[]
    //% helper=arrayReverse
    reverse(): T[]
    //% helper=arrayFill
    fill(value: T, start?: number, end?: number): T[]
    //% helper=arrayCopyWithin
    copyWithin(target: number, start: number, end?: number): T[]
    //% helper=arraySort
    sort(compare?: (a: T, b: T) => number): T[]

    //% helper=arraySlice
    slice(start?: number, end?: number): T[]
    //% helper=arrayConcat
    concat(items: T[]): T[]
    //% helper=arrayConcatAll
    concat(...items: (T | T[])[]): T[]
    //% helper=arrayFlat
    flat(): (T extends (infer U)[] ? U : T)[]
    //% helper=arrayFlat
    flat(depth?: number): any[]
    //% helper=arrayToReversed
    toReversed(): T[]
    //% helper=arrayToSorted
    toSorted(compare?: (a: T, b: T) => number): T[]
    //% helper=arrayJoin
    join(separator?: string): string
    //% shim=op::to_string
    toString(): string

    //% helper=arrayAt
    at(index: number): T
    //% helper=arrayIndexOf
    indexOf(item: T, fromIndex?: number): number
    //% helper=arrayLastIndexOf
    lastIndexOf(item: T): number
    //% helper=arrayLastIndexFrom general=arrayLastIndexAny
    lastIndexOf(item: T, fromIndex: number): number
    //% helper=arrayIncludes
    includes(item: T, fromIndex?: number): boolean
    //% helper=arrayKeys
    keys(): number[]
    //% helper=arrayValues
    values(): T[]
    //% helper=arrayEntries
    entries(): [number, T][]

    //% helper=arrayForEach
    forEach(visit: (value: T, index: number, array: T[]) => void): void
    //% helper=arrayMap
    map<U>(convert: (value: T, index: number, array: T[]) => U): U[]
    //% helper=arrayFlatMap
    flatMap<U>(convert: (value: T, index: number, array: T[]) => U | U[]): U[]
    //% helper=arrayFilter
    filter<S extends T>(test: (value: T, index: number, array: T[]) => value is S): S[]
    //% helper=arrayFilter
    filter(test: (value: T, index: number, array: T[]) => unknown): T[]
    //% helper=arraySome
    some(test: (value: T, index: number, array: T[]) => unknown): boolean
    //% helper=arrayEvery
    every(test: (value: T, index: number, array: T[]) => unknown): boolean
    //% helper=arrayFind
    find<S extends T>(test: (value: T, index: number, array: T[]) => value is S): S
    //% helper=arrayFind
    find(test: (value: T, index: number, array: T[]) => unknown): T
    //% helper=arrayFindIndex
    findIndex(test: (value: T, index: number, array: T[]) => unknown): number
    //% helper=arrayFindLast
    findLast(test: (value: T, index: number, array: T[]) => unknown): T
    //% helper=arrayFindLastIndex
    findLastIndex(test: (value: T, index: number, array: T[]) => unknown): number
    //% helper=arrayReduceFromFirst
    reduce(combine: (total: T, value: T, index: number, array: T[]) => T): T
    //% helper=arrayReduce
    reduce(combine: (total: T, value: T, index: number, array: T[]) => T, initial: T): T
    //% helper=arrayReduce general=arrayReduceAny
    reduce<U>(combine: (total: U, value: T, index: number, array: T[]) => U, initial: U): U
    //% helper=arrayReduceFromLast
    reduceRight(combine: (total: T, value: T, index: number, array: T[]) => T): T
    //% helper=arrayReduceRight
    reduceRight(combine: (total: T, value: T, index: number, array: T[]) => T, initial: T): T
    //% helper=arrayReduceRight general=arrayReduceRightAny
    reduceRight<U>(combine: (total: U, value: T, index: number, array: T[]) => U, initial: U): U

    // MakeCode's own. Its block editor writes the ones that start with an underscore.
    //% helper=arrayGet
    get(index: number): T
    //% helper=arraySet
    set(index: number, value: T): void
    //% shim=Array_::insertAt
    insertAt(index: number, value: T): void
    //% shim=Array_::removeAt
    removeAt(index: number): T
    //% helper=arrayRemoveElement
    removeElement(item: T): boolean
    //% helper=arrayPickRandom
    _pickRandom(): T
    //% shim=Array_::pop
    _popStatement(): void
    //% helper=arrayShift
    _shiftStatement(): void
    //% helper=arrayUnshift
    _unshiftStatement(item: T): void
    //% shim=Array_::removeAt
    _removeAtStatement(index: number): void

    //% helper=arrayItems
    __items(): T[]
}

/** An array of that many undefined elements, or of the items given. It may also be called with `new`. */
//% helper=arrayOfLength
function Array<T = any>(length: number): T[]
function Array<T = any>(...items: T[]): T[]
function Array(...items: any[]): any[] {
    return items.length === 1 && typeof items[0] === "number" ? helpers.arrayOfLength(items[0]) : items
}

namespace Array {
    //% shim=op::is_array
    export declare function isArray(value: any): value is any[]

    export function of<T>(...items: T[]): T[] {
        return items
    }

    export function from<T>(source: T[] | Iterable<T>): T[]
    export function from<T, U>(source: T[] | Iterable<T>, convert: (value: T, index: number) => U): U[]
    export function from<U = any>(source: { length: number }, convert?: (value: any, index: number) => U): U[]
    export function from(source: any, convert?: (value: any, index: number) => any): any[] {
        const items = helpers.isArrayLike(source) ? source : helpers.itemsOf(source)
        if (!convert && Array.isArray(items)) return items.slice()
        const result: any[] = []
        helpers.arrayReserve(result, items.length)
        for (let i = 0; i < Math.floor(items.length); i++) result.push(convert ? convert(items[i], i) : items[i])
        return result
    }
}

namespace helpers {
    /** A constant. Where pxt's library has a habit that programs rely on, a MakeCode project gets it too. */
    //% shim=pxt::inMakeCode
    export declare function inMakeCode(): boolean

    /** A position from 0 to `length`; a negative one counts from the end. */
    //% shim=pxt::relativeIndex
    export declare function relativeIndex(index: number, length: number): number

    /** A position from 0 to `length`; a negative one is 0. */
    //% shim=pxt::clampedIndex
    export declare function clampedIndex(index: number, length: number): number

    /** Truncated and clamped to 31 bits, with NaN as 0. */
    //% shim=pxt::toIndex
    export declare function toIndex(index: number): number

    //% shim=Array_::reserve
    export declare function arrayReserve<T>(array: T[], capacity: number): void

    //% shim=Array_::setLength
    declare function setLength<T>(array: T[], length: number): void

    //% shim=Array_::removeRange
    declare function removeRange<T>(array: T[], start: number, count: number): void

    //% shim=Array_::indexOf
    declare function search<T>(array: T[], item: T, start: number): number

    //% shim=Array_::joinStrings
    export declare function joinStrings(pieces: string[], separator: string): string

    //% shim=op::is_map
    export declare function isObjectLiteral(value: any): boolean

    //% shim=op::is_buffer
    export declare function isBuffer(value: any): value is Buffer

    export function isAnyObject(value: any): boolean {
        return typeof value === "function" || (typeof value === "object" && value !== null)
    }

    /** Anything that cannot be iterated: its `length`, if it has one, counts its items. */
    export function isArrayLike(value: any): boolean {
        return !(Array.isArray(value) || typeof value === "string" || value instanceof KeyTable || value instanceof TableView)
    }

    export function itemsOf<T>(source: T[] | Iterable<T>): T[] {
        if (Array.isArray(source)) return source
        if (typeof source === "string") return stringCodePoints(source) as any
        return source.__items()
    }

    export function arrayReaching<T>(array: T[], index: number): T[] {
        return index < array.length ? array : []
    }

    export function arrayItems<T>(array: T[]): T[] {
        return array
    }

    function validLength(length: number): number {
        if (length >>> 0 !== length) throw new RangeError("Invalid array length")
        return length
    }

    export function arrayOfLength<T>(length: number): T[] {
        const result: T[] = []
        arrayReserve(result, validLength(length))
        setLength(result, length)
        return result
    }

    export function arraySetLength<T>(array: T[], length: number): void {
        setLength(array, validLength(+length))
    }

    // Copying. `bulk` names the native that does the same with one allocation and one block move.

    export function arraySlice<T>(array: T[], start: number = 0, end: number = array.length): T[] {
        return copyRange(array, start, end)
    }

    //% bulk=Array_::slice
    function copyRange<T>(array: T[], start: number, end: number): T[] {
        const first = relativeIndex(start, array.length)
        const limit = relativeIndex(end, array.length)
        const result: T[] = []
        arrayReserve(result, limit - first)
        for (let i = first; i < limit; i++) result.push(array[i])
        return result
    }

    export function arrayConcat<T>(first: T[], second: T | T[]): T[] {
        return concatenated(first, Array.isArray(second) ? second : [second])
    }

    //% bulk=Array_::concat
    function concatenated<T>(first: T[], second: T[]): T[] {
        const result: T[] = []
        arrayReserve(result, first.length + second.length)
        arrayAppend(result, first)
        arrayAppend(result, second)
        return result
    }

    //% bulk=Array_::append
    export function arrayAppend<T>(target: T[], source: T[]): void {
        for (let i = 0, count = source.length; i < count; i++) target.push(source[i])
    }

    export function arrayConcatAll<T>(array: T[], ...items: (T | T[])[]): T[] {
        let length = array.length
        for (const item of items) length += Array.isArray(item) ? item.length : 1
        const result: T[] = []
        arrayReserve(result, length)
        arrayAppend(result, array)
        for (const item of items) appendFlattened(result, item)
        return result
    }

    function appendFlattened<T>(target: T[], item: T | T[]): void {
        if (Array.isArray(item)) arrayAppend(target, item)
        else target.push(item)
    }

    export function arrayFlat(array: any[], depth: number = 1): any[] {
        const result: any[] = []
        depth = +depth
        for (const item of array) {
            if (depth >= 1 && Array.isArray(item)) arrayAppend(result, depth >= 2 ? arrayFlat(item, depth - 1) : item)
            else result.push(item)
        }
        return result
    }

    export function arrayToReversed<T>(array: T[]): T[] {
        return array.slice().reverse()
    }

    export function arrayToSorted<T>(array: T[], compare?: (a: T, b: T) => number): T[] {
        return array.slice().sort(compare)
    }

    // Changing.

    export function arrayPushAll<T>(array: T[], ...items: T[]): number {
        arrayAppend(array, items)
        return array.length
    }

    export function arrayShift<T>(array: T[]): T {
        return array.removeAt(0)
    }

    export function arrayUnshift<T>(array: T[], item: T): number {
        array.insertAt(0, item)
        return array.length
    }

    export function arrayUnshiftAll<T>(array: T[], ...items: T[]): number {
        insertAll(array, 0, items)
        return array.length
    }

    function insertAll<T>(array: T[], start: number, items: T[]): void {
        const tail = arraySpliceToEnd(array, start)
        arrayAppend(array, items)
        arrayAppend(array, tail)
    }

    export function arraySpliceToEnd<T>(array: T[], start: number): T[] {
        return takeOut(array, relativeIndex(start, array.length), array.length)
    }

    /** Under pxt, `list.splice(list.indexOf(item), 1)` leaves the list alone if the item is not in it. */
    export function arraySplice<T>(array: T[], start: number, deleteCount: number): T[] {
        return takeOut(array, relativeIndex(start, array.length), inMakeCode() && start < 0 ? 0 : deleteCount)
    }

    function takeOut<T>(array: T[], first: number, deleteCount: number): T[] {
        const count = clampedIndex(deleteCount, array.length - first)
        const removed = copyRange(array, first, first + count)
        removeRange(array, first, count)
        return removed
    }

    export function arraySpliceAll<T>(array: T[], start: number, deleteCount?: number, ...items: T[]): T[] {
        const first = relativeIndex(start, array.length)
        const removed = takeOut(array, first, deleteCount)
        insertAll(array, first, items)
        return removed
    }

    export function arraySpliceAny(array: any[], ...values: any[]): any[] {
        const deleteCount = values.length === 1 ? array.length : values[1]
        return arraySpliceAll(array, values[0], deleteCount, ...values.slice(2))
    }

    export function arrayRemoveElement<T>(array: T[], item: T): boolean {
        const index = search(array, item, 0)
        if (index < 0) return false
        array.removeAt(index)
        return true
    }

    export function arraySet<T>(array: T[], index: number, value: T): void {
        array[index] = value
    }

    export function arrayReverse<T>(array: T[]): T[] {
        for (let low = 0, high = array.length - 1; low < high; low++, high--) {
            const item = array[low]
            array[low] = array[high]
            array[high] = item
        }
        return array
    }

    export function arrayFill<T>(array: T[], value: T, start: number = 0, end: number = array.length): T[] {
        const limit = relativeIndex(end, array.length)
        for (let i = relativeIndex(start, array.length); i < limit && i < array.length; i++) array[i] = value
        return array
    }

    export function arrayCopyWithin<T>(array: T[], target: number, start: number, end?: number): T[] {
        const first = relativeIndex(target, array.length)
        const items = arraySlice(array, start, end)
        for (let i = 0; i < items.length && first + i < array.length; i++) array[first + i] = items[i]
        return array
    }

    // Looking.

    export function arrayGet<T>(array: T[], index: number): T {
        return array[index]
    }

    export function arrayAt<T>(array: T[], index: number): T {
        const position = toIndex(index)
        return array[position < 0 ? position + array.length : position]
    }

    export function arrayPickRandom<T>(array: T[]): T {
        return array[Math.randomRange(0, array.length - 1)]
    }

    export function arrayIndexOf<T>(array: T[], item: T, fromIndex?: number): number {
        return search(array, item, fromIndex === undefined ? 0 : relativeIndex(fromIndex, array.length))
    }

    export function arrayLastIndexOf<T>(array: T[], item: T): number {
        return arrayLastIndexFrom(array, item, -1)
    }

    export function arrayLastIndexAny(array: any[], ...values: any[]): number {
        return arrayLastIndexFrom(array, values[0], values.length > 1 ? values[1] : -1)
    }

    export function arrayLastIndexFrom<T>(array: T[], item: T, fromIndex: number): number {
        const position = toIndex(fromIndex)
        let i = position < 0 ? position + array.length : Math.min(position, array.length - 1)
        while (i >= 0 && array[i] !== item) i--
        return Math.max(i, -1)
    }

    export function arrayIncludes<T>(array: T[], item: T, fromIndex?: number): boolean {
        if (item === item) return arrayIndexOf(array, item, fromIndex) >= 0
        for (let i = relativeIndex(fromIndex, array.length); i < array.length; i++) {
            if (array[i] !== array[i]) return true
        }
        return false
    }

    export function arrayValues<T>(array: T[]): T[] {
        return arraySlice(array)
    }

    export function arrayKeys<T>(array: T[]): number[] {
        return arrayMap(array, (_, index) => index)
    }

    export function arrayEntries<T>(array: T[]): [number, T][] {
        return arrayMap(array, (value, index): [number, T] => [index, value])
    }

    export function arrayJoin<T>(array: T[], separator: string = ","): string {
        const pieces: string[] = []
        arrayReserve(pieces, array.length)
        for (const item of array) pieces.push(item === undefined || item === null ? "" : `${item}`)
        return joinStrings(pieces, separator)
    }

    // Callbacks. As in JavaScript, a loop does not visit what its callback appends, nor what it has removed.

    export function arrayForEach<T>(array: T[], visit: (value: T, index: number, array: T[]) => void): void {
        for (let i = 0, count = array.length; i < count && i < array.length; i++) visit(array[i], i, array)
    }

    export function arrayMap<T, U>(array: T[], convert: (value: T, index: number, array: T[]) => U): U[] {
        const result: U[] = []
        arrayReserve(result, array.length)
        for (let i = 0, count = array.length; i < count && i < array.length; i++) {
            result.push(convert(array[i], i, array))
        }
        return result
    }

    export function arrayFlatMap<T, U>(array: T[], convert: (value: T, index: number, array: T[]) => U | U[]): U[] {
        const result: U[] = []
        for (let i = 0, count = array.length; i < count && i < array.length; i++) {
            appendFlattened(result, convert(array[i], i, array))
        }
        return result
    }

    export function arrayFilter<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): T[] {
        const result: T[] = []
        for (let i = 0, count = array.length; i < count && i < array.length; i++) {
            const item = array[i]
            if (test(item, i, array)) result.push(item)
        }
        return result
    }

    export function arraySome<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): boolean {
        for (let i = 0, count = array.length; i < count && i < array.length; i++) {
            if (test(array[i], i, array)) return true
        }
        return false
    }

    export function arrayEvery<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): boolean {
        for (let i = 0, count = array.length; i < count && i < array.length; i++) {
            if (!test(array[i], i, array)) return false
        }
        return true
    }

    export function arrayReduce<T, U>(
        array: T[], combine: (total: U, value: T, index: number, array: T[]) => U, total: U): U {
        for (let i = 0, count = array.length; i < count && i < array.length; i++) {
            total = combine(total, array[i], i, array)
        }
        return total
    }

    export function arrayReduceFromFirst<T>(
        array: T[], combine: (total: T, value: T, index: number, array: T[]) => T): T {
        if (array.length === 0) throwEmptyReduce()
        let total = array[0]
        for (let i = 1, count = array.length; i < count && i < array.length; i++) {
            total = combine(total, array[i], i, array)
        }
        return total
    }

    export function arrayReduceAny(array: any[], ...values: any[]): any {
        return values.length > 1 ? arrayReduce(array, values[0], values[1]) : arrayReduceFromFirst(array, values[0])
    }

    export function arrayReduceRight<T, U>(
        array: T[], combine: (total: U, value: T, index: number, array: T[]) => U, total: U): U {
        return reduceDownFrom(array, combine, total, array.length - 1)
    }

    export function arrayReduceRightAny(array: any[], ...values: any[]): any {
        return values.length > 1 ? arrayReduceRight(array, values[0], values[1]) : arrayReduceFromLast(array, values[0])
    }

    function reduceDownFrom<T, U>(
        array: T[], combine: (total: U, value: T, index: number, array: T[]) => U, total: U, last: number): U {
        for (let i = last; i >= 0; i--) {
            if (i < array.length) total = combine(total, array[i], i, array)
        }
        return total
    }

    export function arrayReduceFromLast<T>(
        array: T[], combine: (total: T, value: T, index: number, array: T[]) => T): T {
        if (array.length === 0) throwEmptyReduce()
        return reduceDownFrom(array, combine, array[array.length - 1], array.length - 2)
    }

    function throwEmptyReduce(): never {
        throw new TypeError("Reduce of empty array with no initial value")
    }

    // The `find` family does visit removed elements, as undefined.

    export function arrayFind<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): T {
        for (let i = 0, count = array.length; i < count; i++) {
            const item = array[i]
            if (test(item, i, array)) return item
        }
        return undefined
    }

    export function arrayFindIndex<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): number {
        for (let i = 0, count = array.length; i < count; i++) {
            if (test(array[i], i, array)) return i
        }
        return -1
    }

    export function arrayFindLast<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): T {
        for (let i = array.length - 1; i >= 0; i--) {
            const item = array[i]
            if (test(item, i, array)) return item
        }
        return undefined
    }

    export function arrayFindLastIndex<T>(array: T[], test: (value: T, index: number, array: T[]) => unknown): number {
        for (let i = array.length - 1; i >= 0; i--) {
            if (test(array[i], i, array)) return i
        }
        return -1
    }
}
