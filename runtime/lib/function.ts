// Calling a function with a `this` of one's choice.

interface Function {
    //% helper=functionApply
    apply(receiver: any, values?: any[]): any
    //% helper=functionCall
    call(receiver: any, ...values: any[]): any
    //% helper=functionBind
    bind(receiver: any, ...leading: any[]): any
}

// `instanceof` needs the name to be a value, and a namespace is one only if it has a member.
namespace Function {
    export const length = 1
}

namespace helpers {
    //% shim=pxt::applyFunction
    declare function applyFunction(target: Function, receiver: any, values: any[]): any

    export function functionApply(target: Function, receiver: any, values?: any[]): any {
        return applyFunction(target, receiver, values || [])
    }

    export function functionCall(target: Function, receiver: any, ...values: any[]): any {
        return applyFunction(target, receiver, values)
    }

    export function functionBind(target: Function, receiver: any, ...leading: any[]): any {
        return (...values: any[]) => applyFunction(target, receiver, leading.concat(values))
    }
}
