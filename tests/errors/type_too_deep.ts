// tsc refuses line 2: it expands the declaration, and thumbc only its use.
type Endless<T> = T extends any ? Endless<T[]> : never
let value: Endless<number>  // error: a type here is too deep or too large
