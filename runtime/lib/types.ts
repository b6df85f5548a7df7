// The types that every program may name. Nothing here becomes code.

type int8 = number
type int16 = number
type int32 = number
type uint8 = number
type uint16 = number
type uint32 = number

// No value has these types.
type symbol = never
type bigint = never

type Action = () => void
type PropertyKey = string | number
type TemplateStringsArray = string[]
type ReadonlyArray<T> = readonly T[]
type ReadonlyMap<K, V> = Map<K, V>
type ReadonlySet<T> = Set<T>
type IterableIterator<T> = Iterable<T> & Partial<Iterator<T>>

type Record<K extends PropertyKey, T> = { [P in K]: T }
type Partial<T> = { [P in keyof T]?: T[P] }
type Required<T> = { [P in keyof T]-?: T[P] }
type Readonly<T> = { readonly [P in keyof T]: T[P] }
type Pick<T, K extends keyof T> = { [P in K]: T[P] }
type Exclude<T, U> = T extends U ? never : T
type Extract<T, U> = T extends U ? T : never
type Omit<T, K extends PropertyKey> = Pick<T, Exclude<keyof T, K>>
type NonNullable<T> = T extends null | undefined ? never : T
type Parameters<T> = T extends (...parameters: infer P) => any ? P : never
type ReturnType<T> = T extends (...parameters: any[]) => infer R ? R : any
type ConstructorParameters<T> = T extends new (...parameters: infer P) => any ? P : never
type InstanceType<T> = T extends new (...parameters: any[]) => infer R ? R : any
type FlatArray<T, Depth extends number> =
    T extends (infer Item)[] ? Depth extends -1 ? T : FlatArray<Item, [-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9][Depth]> : T
type ConcatArray<T> = readonly T[]
type NoInfer<T> = T
type ThisType<T> = {}

interface Iterator<T> {
    next(): { value: T, done: boolean }
}

interface ArrayLike<T> {
    readonly length: number
    readonly [index: number]: T
}

/** What for-of and spread accept: an array, a string, a Map, a Set or a view of one. */
interface Iterable<T> {
    /** The items as they are now. The array may be the container itself, so it is only to be read. */
    __items(): T[]
}
