// The SAMD's pins.
#include "runtime/chips/peripherals.h"
#include "runtime/chips/samd51/samd51.h"

static uint32_t port_of(uint32_t pin) { return SAMD_PORT + pin / PORT_PINS * PORT_STRIDE; }
static uint32_t bit_of(uint32_t pin) { return 1U << pin % PORT_PINS; }
static void configure(uint32_t pin, uint32_t bits) { REGISTER_8(port_of(pin), PORT_PINCFG + pin % PORT_PINS) = bits; }

// Two pins share a byte.
void connect_pin(uint32_t pin, SamdFunction function) {
    volatile uint8_t *functions = &REGISTER_8(port_of(pin), PORT_PMUX + pin % PORT_PINS / 2);
    *functions = pin % 2 ? (*functions & 0x0f) | function << 4 : (*functions & 0xf0) | function;
    configure(pin, PORT_PMUXEN | PORT_DRVSTR);
}

void chip_write_pin(uint32_t pin, bool is_high) {
    REGISTER(port_of(pin), is_high ? PORT_OUTSET : PORT_OUTCLR) = bit_of(pin);
}

bool chip_read_pin(uint32_t pin) { return REGISTER(port_of(pin), PORT_IN) & bit_of(pin); }

void chip_make_output(uint32_t pin, bool is_high) {
    chip_write_pin(pin, is_high);
    REGISTER(port_of(pin), PORT_DIRSET) = bit_of(pin);
    configure(pin, PORT_DRVSTR);
}

// The resistor pulls towards the level of the output.
void chip_make_input(uint32_t pin, Pull pull) {
    REGISTER(port_of(pin), PORT_DIRCLR) = bit_of(pin);
    chip_write_pin(pin, pull == PULL_UP);
    configure(pin, PORT_INEN | (pull == PULL_NONE ? 0 : PORT_PULLEN));
}
