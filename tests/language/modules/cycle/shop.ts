console.log("never run")
export class Shop { price = 1 }
