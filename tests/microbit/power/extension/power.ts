// The natives of the power extension.
declare namespace power {
    //% shim=power::_lowPowerRequest
    function request(waits: number): void
    //% shim=power::_lowPowerPause
    function sleepFor(millis: number): void
    //% shim=power::_lowPowerEnable
    function allow(isAllowed: number): void
    //% shim=power::_fullPowerEvery
    function wakeEvery(millis: number, handler: () => void): void
    //% shim=power::_fullPowerOn
    function wakeOn(source: number): void
}
