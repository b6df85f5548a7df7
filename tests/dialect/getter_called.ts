// Empty brackets after a getter of type `any` only read it, as under pxt. One that is typed as a function is called.
// options: --makecode ../../build/node_modules/pxt-microbit --for 500
class Bag {
    private contents: any = { coins: 7 }
    reads = 0
    get data(): any {
        this.reads++
        return this.contents
    }
    static get shared(): any { return "shared" }
    get action() { return () => "acted" }
    get loose(): any { return (n: number) => n * 2 }
}
class Sack extends Bag {
    coins() { return this.data()["coins"] }
}
const sack = new Sack()
sack.data()["coins"] += 1
console.log(sack.coins() + " " + sack.reads + " " + Bag.shared())  // prints: 8 2 shared
console.log(sack.action() + " " + sack.loose(4))  // prints: acted 8
