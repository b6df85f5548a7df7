// Routines in pxt's assembly.
// options: --makecode ../../../build/node_modules/pxt-microbit
//% shim=addSmall
declare function addSmall(one: number, other: number): number
//% shim=tripled
declare function tripled(value: number): number

console.log(addSmall(40, 2) + " " + tripled(-7))  // prints: 42 -21
