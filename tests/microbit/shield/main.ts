// Red all over, green in the first pixel and blue in the last. The shield's buttons and the board's own both work.
const KEY_DOWN = 2051
const palette = Buffer.create(48)
palette.write(3, hex`ff0000 00ff00 0000ff`)
shield.setPalette(palette)
const picture = bitmaps.create(shield.width(), shield.height())
picture.fill(1)
picture.setPixel(0, 0, 2)
shield.show(picture)
picture.setPixel(picture.width - 1, picture.height - 1, 3)
shield.show(picture)
console.log(shield.isPresent() ? "present" : "absent")

shield.addButton(1, DAL.CFG_PIN_BTN_LEFT)
shield.addButton(5, DAL.CFG_PIN_BTN_A)
control.onEvent(KEY_DOWN, 0, () => console.log("shield " + control.eventValue()))
input.onButtonPressed(Button.A, () => {
    led.plot(0, 0)
    pins.digitalWritePin(DigitalPin.P1, 1)
})
