// Routines in pxt's assembly.
// options: --makecode ../../../build/node_modules/pxt-microbit
//% shim=addSmall
declare function addSmall(one: number, other: number): number
//% shim=tripled
declare function tripled(value: number): number
//% shim=choose
declare function choose(isFirst: boolean, first: any, second: string): any

console.log(choose(true, 2.5, "no") + " " + choose(false, 1, "yes"))  // prints: 2.5 yes
console.log(addSmall(40, 2) + " " + tripled(-7))  // prints: 42 -21
