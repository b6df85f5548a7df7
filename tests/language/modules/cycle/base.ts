console.log("base")
export class Base { }
