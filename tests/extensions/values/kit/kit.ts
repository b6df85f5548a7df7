declare namespace kit {
    //% shim=kit::sum
    function sum(a: number, b: number, c: boolean, d: number, e: number, f: number): number
    //% shim=kit::half
    function half(value: number): number
    //% shim=kit::third
    function third(value: number): number
    //% shim=kit::largest
    function largest(): number
    //% shim=kit::constructed
    function constructed(): number
    //% shim=kit::teethSquared
    function teethSquared(): number
    //% shim=kit::shout
    function shout(text: string): string
    //% shim=kit::keep
    function keep(size: number): void
    //% shim=kit::recall
    function recall(): Buffer
    //% shim=kit::change
    function change(list: any[], each: (item: any) => any): void
    //% shim=kit::ticket
    function ticket(): number
    //% shim=kit::onRing
    function onRing(handler: () => void): void
    //% shim=kit::ringLater
    function ringLater(): void
}
