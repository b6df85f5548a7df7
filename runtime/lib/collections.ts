// Map and Set: hash tables that keep the order of insertion.

namespace helpers {
    /** Equal for equal strings and numbers, and for the same object. */
    //% shim=pxt::hashValue
    declare function hashValue(value: any): number

    /** An object's hash may change whenever this does. */
    //% shim=pxt::compactionCount
    declare function compactionCount(): number

    const END_OF_CHAIN = -1
    const DELETED = -2
    const FEWEST_BUCKETS = 4

    /**
     * Keys in slots, in the order of insertion, chained from buckets. A deleted key's slot stays until the table is
     * next rebuilt. A loop's cursor must outlive that, so it is the serial number of a key rather than its slot.
     */
    export class KeyTable<K> {
        protected __keys: K[] = []
        /** By slot: the next slot in its bucket, END_OF_CHAIN or DELETED. */
        private __links: number[] = []
        private __buckets: number[] = []
        private __deleted = 0
        /** The serial numbers of the first slots: those that were kept when deleted ones were last dropped. */
        private __keptSerials: number[] = []
        /** The serial number of any later slot, less the slot. */
        private __serialOffset = 1
        /** The count of compactions at which the objects among the keys were in the right buckets. */
        private __compactions = 0

        get size(): number {
            return this.__keys.length - this.__deleted
        }

        has(key: K): boolean {
            return this.__find(key) >= 0
        }

        delete(key: K): boolean {
            const slot = this.__find(key)
            if (slot < 0) return false
            const bucket = this.__bucketOf(key)
            let before = this.__buckets[bucket]
            if (before === slot) {
                this.__buckets[bucket] = this.__links[slot]
            } else {
                while (this.__links[before] !== slot) before = this.__links[before]
                this.__links[before] = this.__links[slot]
            }
            this.__keys[slot] = undefined
            this.__links[slot] = DELETED
            this.__deleted++
            this.__forget(slot)
            return true
        }

        clear(): void {
            this.__links.fill(DELETED)
            this.__deleted = this.__keys.length
            this.__rebuild()
        }

        keys(): TableView<K, K> {
            return new TableView(this, cursor => this.__keys[this.__slotAt(cursor)])
        }

        /** The cursor of the first key after that cursor's, or 0. A loop starts from 0. */
        __next(cursor: number): number {
            for (let slot = this.__slotAt(cursor + 1); slot < this.__links.length; slot++) {
                if (this.__links[slot] !== DELETED) return this.__serialOf(slot)
            }
            return 0
        }

        /** The first slot whose serial number is at least the cursor. */
        protected __slotAt(cursor: number): number {
            const serials = this.__keptSerials
            let low = 0
            let high = serials.length
            if (cursor - this.__serialOffset >= high) return cursor - this.__serialOffset
            while (low < high) {
                const middle = low + high >> 1
                if (serials[middle] < cursor) low = middle + 1
                else high = middle
            }
            return low
        }

        /** The key's slot, or -1. */
        protected __find(key: K): number {
            if (this.__buckets.length === 0) return END_OF_CHAIN
            if (isAnyObject(key) && this.__compactions !== compactionCount()) {
                this.__compactions = compactionCount()
                this.__link()
            }
            let slot = this.__buckets[this.__bucketOf(key)] | 0
            while (slot >= 0) {
                const other = this.__keys[slot]
                if (other === key || other !== other && key !== key) break
                slot = this.__links[slot] | 0
            }
            return slot
        }

        /** Gives a key that is not in the table the slot after the last. */
        protected __append(key: K): void {
            if (this.__keys.length >= this.__buckets.length * 2) this.__rebuild()
            const bucket = this.__bucketOf(key)
            this.__links.push(this.__buckets[bucket])
            this.__buckets[bucket] = this.__keys.length
            this.__keys.push(isMinusZero(key) ? 0 as any : key)
        }

        // For a subclass that keeps more by slot.
        protected __forget(slot: number): void { }
        protected __dropDeleted(links: number[]): void { }

        private __bucketOf(key: K): number {
            return hashValue(key) & this.__buckets.length - 1
        }

        private __serialOf(slot: number): number {
            return slot < this.__keptSerials.length ? this.__keptSerials[slot] : slot + this.__serialOffset
        }

        /** Leaves room for at least half as many keys again. */
        private __rebuild(): void {
            if (this.__deleted > 0) {
                this.__keptSerials = withoutDeleted(this.__links.map((_, slot) => this.__serialOf(slot)), this.__links)
                this.__serialOffset += this.__deleted
                this.__deleted = 0
                this.__dropDeleted(this.__links)
                this.__keys = withoutDeleted(this.__keys, this.__links)
                this.__links = withoutDeleted(this.__links, this.__links)
            }
            let bucketCount = FEWEST_BUCKETS
            while (bucketCount * 4 < this.__keys.length * 3) bucketCount <<= 1
            const buckets: number[] = []
            arrayReserve(buckets, bucketCount)
            while (buckets.length < bucketCount) buckets.push(END_OF_CHAIN)
            this.__buckets = buckets
            this.__link()
        }

        /** Puts every key in its bucket. It allocates nothing, so no key moves meanwhile. */
        private __link(): void {
            const buckets = this.__buckets
            for (let bucket = 0; bucket < buckets.length; bucket++) buckets[bucket] = END_OF_CHAIN
            for (let slot = 0; slot < this.__keys.length; slot++) {
                if (this.__links[slot] === DELETED) continue
                const bucket = this.__bucketOf(this.__keys[slot])
                this.__links[slot] = buckets[bucket]
                buckets[bucket] = slot
            }
        }
    }

    export function withoutDeleted<T>(bySlot: T[], links: number[]): T[] {
        return bySlot.filter((_, slot) => links[slot] !== DELETED)
    }

    export function firstItems<T>(source: { __next(cursor: number): number, __item(cursor: number): T }, count: number): T[] {
        const items: T[] = []
        let cursor = 0
        while (items.length < count && (cursor = source.__next(cursor)) > 0) items.push(source.__item(cursor))
        return items
    }

    /** The keys, values or entries of a table. Like an iterator it sees later changes, and is used up by `next`. */
    export class TableView<K, T> {
        private __cursor = 0

        constructor(private __table: KeyTable<K>, private __read: (cursor: number) => T) { }

        next(): { value: T, done: boolean } {
            const cursor = this.__next(0)
            return cursor > 0 ? { value: this.__read(cursor), done: false } : { value: undefined, done: true }
        }

        __next(_: number): number {
            const cursor = this.__cursor < 0 ? 0 : this.__table.__next(this.__cursor)
            this.__cursor = cursor || -1
            return cursor
        }

        __item(cursor: number): T {
            return this.__read(cursor)
        }

        __items(): T[] {
            const items: T[] = []
            arrayReserve(items, this.__table.size)
            for (let cursor = this.__next(0); cursor > 0; cursor = this.__next(cursor)) items.push(this.__read(cursor))
            return items
        }
    }
}

class Map<K = any, V = any> extends helpers.KeyTable<K> {
    private __values: V[] = []

    constructor(entries?: [K, V][] | Iterable<[K, V]>) {
        super()
        if (entries) for (const entry of helpers.itemsOf(entries)) this.set(entry[0], entry[1])
    }

    get(key: K): V {
        return this.__values[this.__find(key)]
    }

    set(key: K, value: V): this {
        const slot = this.__find(key)
        if (slot >= 0) {
            this.__values[slot] = value
        } else {
            this.__append(key)
            this.__values.push(value)
        }
        return this
    }

    forEach(visit: (value: V, key: K, map: Map<K, V>) => void): void {
        for (let cursor = this.__next(0); cursor > 0; cursor = this.__next(cursor)) {
            const slot = this.__slotAt(cursor)
            visit(this.__values[slot], this.__keys[slot], this)
        }
    }

    values(): helpers.TableView<K, V> {
        return new helpers.TableView<K, V>(this, cursor => this.__values[this.__slotAt(cursor)])
    }

    entries(): helpers.TableView<K, [K, V]> {
        return new helpers.TableView<K, [K, V]>(this, cursor => this.__item(cursor))
    }

    toString(): string {
        return "[object Map]"
    }

    __item(cursor: number): [K, V] {
        const slot = this.__slotAt(cursor)
        return [this.__keys[slot], this.__values[slot]]
    }

    __items(): [K, V][] {
        return new helpers.TableView<K, [K, V]>(this, cursor => this.__item(cursor)).__items()
    }

    protected __forget(slot: number): void {
        this.__values[slot] = undefined
    }

    protected __dropDeleted(links: number[]): void {
        this.__values = helpers.withoutDeleted(this.__values, links)
    }
}

class Set<T = any> extends helpers.KeyTable<T> {
    constructor(items?: T[] | Iterable<T>) {
        super()
        if (items) for (const item of helpers.itemsOf(items)) this.add(item)
    }

    add(item: T): this {
        if (this.__find(item) < 0) this.__append(item)
        return this
    }

    forEach(visit: (value: T, key: T, set: Set<T>) => void): void {
        for (let cursor = this.__next(0); cursor > 0; cursor = this.__next(cursor)) {
            const item = this.__item(cursor)
            visit(item, item, this)
        }
    }

    values(): helpers.TableView<T, T> {
        return super.keys()
    }

    entries(): helpers.TableView<T, [T, T]> {
        return new helpers.TableView<T, [T, T]>(this, cursor => [this.__item(cursor), this.__item(cursor)])
    }

    toString(): string {
        return "[object Set]"
    }

    __item(cursor: number): T {
        return this.__keys[this.__slotAt(cursor)]
    }

    __items(): T[] {
        return super.keys().__items()
    }
}
