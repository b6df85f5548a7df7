// Requests to the interface chip, and switching the board off when that chip says that the user has asked.
#include "runtime/makecode/microbit/microbit-v2/interface.h"

#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/makecode/microbit/i2c.h"
#include "runtime/makecode/microbit/sensors.h"

// The chip lets this one start, and tells of a long press some 20 ms later.
enum { EVENT_PATIENCE_MICROS = 60000, REPLY_PATIENCE_MICROS = 20000 };

bool interface_is_busy;

// A v2.00's chip loses the message that wakes it.
static void wake_interface(void) { i2c_write(I2C_SENSORS, INTERFACE_ADDRESS, &(uint8_t){INTERFACE_NOP}, 1, false); }

bool interface_send(uint32_t address, const uint8_t *request, int32_t size) {
    wake_interface();
    return i2c_write(I2C_SENSORS, address, request, size, false);
}

// A sensor may be what holds the line low. The chip then says that it is busy, or its first firmware gives zeros.
bool interface_receive(uint32_t address, uint8_t *reply, int32_t size) {
    gpio_configure(WIRING.sensors_ready[0], PIN_PULL_UP);
    if (gpio_read(WIRING.sensors_ready[0]) || !i2c_read(I2C_SENSORS, address, reply, size)) return false;
    return reply[0] && !(reply[0] == INTERFACE_ERROR && reply[1] == INTERFACE_BUSY);
}

// A reply's first four bytes, little-endian, or 0 if none comes.
static uint32_t await_reply(uint32_t patience_micros) {
    uint32_t reply;
    for (uint32_t start = chip_micros_now(); chip_micros_now() - start < patience_micros;)
        if (interface_receive(INTERFACE_ADDRESS, (uint8_t *)&reply, sizeof reply)) return reply;
    return 0;
}

void interface_set(uint8_t property, uint8_t value) {
    interface_send(INTERFACE_ADDRESS, (uint8_t[]){INTERFACE_WRITE, property, 1, value}, 4);
    await_reply(REPLY_PATIENCE_MICROS);
}

// A reset leaves the sensors running. Plugging in the USB cable pulls the line, and so starts the board again.
static _Noreturn void switch_off(void) {
    static const uint8_t stops[][3] = {{LSM303_A_ADDRESS, LSM303_CTRL_REG1_A, 0},
                                       {LSM303_A_ADDRESS, LSM303_CTRL_REG3_A, 0},
                                       {LSM303_M_ADDRESS, LSM303_CFG_REG_A_M, LSM303_M_IDLE},
                                       {LSM303_M_ADDRESS, LSM303_CFG_REG_C_M, 0}};
    for (uint32_t i = 0; i < sizeof stops / sizeof *stops; i++)
        i2c_write(I2C_SENSORS, stops[i][0], &stops[i][1], 2, false);
    interface_set(PROPERTY_LED_WHILE_ASLEEP, false);
    interface_set(PROPERTY_POWER_MODE, POWER_MODE_DOWN);
    await_reply(REPLY_PATIENCE_MICROS);  // none comes, but the line has time to rise
    gpio_configure(WIRING.sensors_ready[0], PIN_PULL_UP | PIN_SENSE_LOW);
    for (;;) REGISTER(NRF_CLOCK, POWER_SYSTEMOFF) = 1;
}

void obey_power_button(void) {
    enum { LONG_PRESS = INTERFACE_READ_REPLY | PROPERTY_USER_EVENT << 8 | 1 << 16 | USER_EVENT_LONG_PRESS << 24 };
    bool was_pressed = REGISTER(NRF_CLOCK, POWER_RESETREAS) && REGISTER(NRF_CLOCK, POWER_GPREGRET) != OWN_RESET_MARK;
    REGISTER(NRF_CLOCK, POWER_GPREGRET) = 0;
    if (was_pressed && await_reply(EVENT_PATIENCE_MICROS) == LONG_PRESS) switch_off();
}
