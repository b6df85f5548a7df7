// I2C with the first TWI peripheral, which is moved between the buses as needed.
#include "runtime/makecode/microbit/i2c.h"

#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/core/buffer.h"

enum { TWI = NRF_SERIAL0, PATIENCE_MICROS = 100000, ERROR_I2C = -1010 };
enum { CLOCKS_IN_BYTE = 9, HALF_CLOCK_MICROS = 5 };

static void set_line(uint32_t pin, bool is_high) {
    gpio_write(pin, is_high);
    gpio_configure(pin, PIN_PULL_UP | PIN_OPEN_DRAIN | (is_high ? PIN_INPUT : PIN_OUTPUT));
    for (uint32_t start = chip_micros_now(); chip_micros_now() - start <= HALF_CLOCK_MICROS;) continue;
}

// A reset in the middle of a read leaves the part holding the data line, and only the rest of its clocks free it.
static void clear_bus(uint32_t clock, uint32_t data) {
    set_line(clock, true);
    set_line(data, true);
    if (gpio_read(data)) return;
    for (int i = 0; i < CLOCKS_IN_BYTE && !gpio_read(data); i++) {
        set_line(clock, false);
        set_line(clock, true);
    }
    set_line(data, false);
    set_line(data, true);
}

static void select_part(I2cBus bus, uint32_t address) {
    uint32_t clock = bus & 0xff, data = bus >> 8;
    if (REGISTER(TWI, NRF_ENABLE) != TWI_ENABLED || REGISTER(TWI, TWI_PSELSCL) != clock) {
        REGISTER(TWI, NRF_ENABLE) = 0;
        clear_bus(clock, data);
        REGISTER(TWI, TWI_PSELSCL) = clock;
        REGISTER(TWI, TWI_PSELSDA) = data;
        REGISTER(TWI, TWI_FREQUENCY) = IS_V2 && bus == I2C_SENSORS ? TWI_250_KHZ : TWI_100_KHZ;
        REGISTER(TWI, NRF_ENABLE) = TWI_ENABLED;
    }
    REGISTER(TWI, TWI_ADDRESS) = address;
    REGISTER(TWI, NRF_SHORTS) = 0;
}

// False after an error, or if a part holds the clock low for good.
static bool await(uint32_t event) {
    for (uint32_t start = chip_micros_now(); !REGISTER(TWI, event);)
        if ((event != TWI_STOPPED && REGISTER(TWI, TWI_ERROR)) || chip_micros_now() - start > PATIENCE_MICROS)
            return false;
    REGISTER(TWI, event) = 0;
    return true;
}

// After a failure the peripheral is switched off, so that the next transfer starts it afresh.
static bool finish(bool is_well) {
    is_well = await(TWI_STOPPED) && is_well && !REGISTER(TWI, TWI_ERROR);
    REGISTER(TWI, TWI_ERROR) = 0;
    REGISTER(TWI, TWI_ERRORSRC) = REGISTER(TWI, TWI_ERRORSRC);
    if (!is_well) REGISTER(TWI, NRF_ENABLE) = 0;
    return is_well;
}

bool i2c_write(I2cBus bus, uint32_t address, const uint8_t *bytes, int32_t size, bool holds_bus) {
    select_part(bus, address);
    REGISTER(TWI, TWI_STARTTX) = 1;
    bool is_well = true;
    for (int32_t i = 0; i < size && is_well; i++) {
        REGISTER(TWI, TWI_TXD) = bytes[i];
        is_well = await(TWI_TXDSENT);
    }
    if (is_well && holds_bus) return true;
    REGISTER(TWI, TWI_STOP) = 1;
    return finish(is_well);
}

// The peripheral pauses before each byte, so that the last can be followed by a stop.
bool i2c_read(I2cBus bus, uint32_t address, uint8_t *bytes, int32_t size) {
    select_part(bus, address);
    for (int32_t i = 0; i < size; i++) {
        REGISTER(TWI, NRF_SHORTS) = i + 1 < size ? TWI_SUSPEND_ON_BB : TWI_STOP_ON_BB;
        REGISTER(TWI, i ? TWI_RESUME : TWI_STARTRX) = 1;
        if (!await(TWI_RXDREADY)) {
            REGISTER(TWI, TWI_STOP) = 1;
            return finish(false);
        }
        bytes[i] = REGISTER(TWI, TWI_RXD);
    }
    return size == 0 || finish(true);
}

int32_t i2c_write_buffer(int32_t address, Value buffer, bool holds_bus) {
    return i2c_write(I2C_EDGE, address, as_buffer(buffer)->bytes, as_buffer(buffer)->length, holds_bus) ? 0 : ERROR_I2C;
}

// This peripheral ends every read with a stop, so it cannot hold the bus after one.
Value i2c_read_buffer(int32_t address, int32_t size, bool holds_bus) {
    (void)holds_bus;
    Value buffer = buffer_new(size);
    i2c_read(I2C_EDGE, address, as_buffer(buffer)->bytes, as_buffer(buffer)->length);
    return buffer;
}
