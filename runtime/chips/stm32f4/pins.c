// The STM32's pins.
#include "runtime/chips/peripherals.h"
#include "runtime/chips/stm32f4/stm32f4.h"

static uint32_t port_of(uint32_t pin) { return STM_GPIO + pin / GPIO_PINS * GPIO_STRIDE; }

// In registers that have `width` bits for each pin, from `offset` on.
static void set_field(uint32_t pin, uint32_t offset, uint32_t width, uint32_t value) {
    uint32_t place = pin % GPIO_PINS * width, shift = place % 32;
    volatile uint32_t *word = &REGISTER(port_of(pin), offset + place / 32 * 4);
    *word = (*word & ~(((1U << width) - 1) << shift)) | value << shift;
}

void set_pin_mode(uint32_t pin, StmPinMode mode) {
    if (mode != MODE_INPUT) set_field(pin, GPIO_PUPDR, 2, 0);
    set_field(pin, GPIO_OTYPER, 1, 0);
    set_field(pin, GPIO_MODER, 2, mode);
}

void connect_pin(uint32_t pin, uint32_t function) {
    set_field(pin, GPIO_OSPEEDR, 2, GPIO_FAST);
    set_field(pin, GPIO_AFRL, 4, function);
    set_pin_mode(pin, MODE_ALTERNATE);
}

void chip_write_pin(uint32_t pin, bool is_high) {
    REGISTER(port_of(pin), GPIO_BSRR) = (is_high ? 1U : 1U << GPIO_PINS) << pin % GPIO_PINS;
}

bool chip_read_pin(uint32_t pin) { return REGISTER(port_of(pin), GPIO_IDR) >> pin % GPIO_PINS & 1; }

// At the speed that a pin has after reset, its edge would take longer than the display's first bit.
void chip_make_output(uint32_t pin, bool is_high) {
    chip_write_pin(pin, is_high);
    set_field(pin, GPIO_OSPEEDR, 2, GPIO_FAST);
    set_pin_mode(pin, MODE_OUTPUT);
}

void chip_make_input(uint32_t pin, Pull pull) {
    set_field(pin, GPIO_PUPDR, 2, pull == PULL_UP ? GPIO_PULL_UP : pull == PULL_DOWN ? GPIO_PULL_DOWN : 0);
    set_pin_mode(pin, MODE_INPUT);
}
