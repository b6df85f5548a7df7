namespace remote {
    class Commands { jump() { return "jumped" } }

    export function go() {
        const commands: any = new Commands()
        const keys = ["jump"]
        return commands[keys[0]]()
    }

    export function fresh() { return () => 1 }
}

namespace Math {
    export function clamp(low: number, high: number, value: number) { return -1 }
}

function randint(low: number, high: number) { return 99 }
