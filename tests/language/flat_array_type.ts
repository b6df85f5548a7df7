function flatten<T>(rows: T[][]): FlatArray<T[][], 1>[] { return rows.flat() as any }
console.log(flatten([[1], [2]]).length)
const deep: FlatArray<number[][][], 2> = 4, shallow: FlatArray<string[][], 0> = ["a"]
console.log(deep * 2, shallow.length)
