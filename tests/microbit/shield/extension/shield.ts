// The natives of the display-shield extension, and the bits of the shift register that its buttons have.
namespace config {
    export const PIN_BTN_LEFT = 1050
    export const PIN_BTN_A = 1054
}

declare namespace shield {
    //% shim=pxt::displayPresent
    function isPresent(): boolean
    //% shim=pxt::displayWidth
    function width(): number
    //% shim=pxt::displayHeight
    function height(): number
    //% shim=pxt::setPalette
    function setPalette(channels: Buffer): void
    //% shim=pxt::updateScreen
    function show(picture: Bitmap): void
    //% shim=pxt::setupButton
    function addButton(id: number, key: number): void
}
