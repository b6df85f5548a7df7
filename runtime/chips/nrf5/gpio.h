// The chip's pins, by number. Port 1 follows port 0: P1.02 is pin 34.
#pragma once

#include <stdbool.h>

#include "runtime/chips/nrf5/registers.h"

#ifdef BOARD_MICROBIT_V1
static inline uint32_t gpio_port(uint32_t pin) { return (void)pin, NRF_GPIO; }
static inline uint32_t gpio_index(uint32_t pin) { return pin; }
#else
static inline uint32_t gpio_port(uint32_t pin) { return NRF_GPIO + pin / 32 * GPIO_PORT_STRIDE; }
static inline uint32_t gpio_index(uint32_t pin) { return pin % 32; }
#endif

// `configuration` is made of PIN_OUTPUT and its like.
static inline void gpio_configure(uint32_t pin, uint32_t configuration) {
    REGISTER(gpio_port(pin), GPIO_PIN_CNF + 4 * gpio_index(pin)) = configuration;
}

static inline void gpio_write(uint32_t pin, bool is_high) {
    REGISTER(gpio_port(pin), is_high ? GPIO_OUTSET : GPIO_OUTCLR) = 1U << gpio_index(pin);
}

static inline bool gpio_read(uint32_t pin) { return REGISTER(gpio_port(pin), GPIO_IN) >> gpio_index(pin) & 1; }

static inline uint32_t gpio_configuration(uint32_t pin) {
    return REGISTER(gpio_port(pin), GPIO_PIN_CNF + 4 * gpio_index(pin));
}
