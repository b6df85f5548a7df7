// Nordic's calls for pins. They take the chip's numbers, in which P1.02 is 34, and go straight to the port.
#pragma once

#include "nrf.h"

typedef enum { NRF_GPIO_PIN_DIR_INPUT, NRF_GPIO_PIN_DIR_OUTPUT } nrf_gpio_pin_dir_t;
typedef enum { NRF_GPIO_PIN_INPUT_CONNECT, NRF_GPIO_PIN_INPUT_DISCONNECT } nrf_gpio_pin_input_t;
typedef enum { NRF_GPIO_PIN_NOPULL, NRF_GPIO_PIN_PULLDOWN, NRF_GPIO_PIN_PULLUP = 3 } nrf_gpio_pin_pull_t;
typedef enum { NRF_GPIO_PIN_NOSENSE, NRF_GPIO_PIN_SENSE_HIGH = 2, NRF_GPIO_PIN_SENSE_LOW } nrf_gpio_pin_sense_t;

typedef enum {
    NRF_GPIO_PIN_S0S1,
    NRF_GPIO_PIN_H0S1,
    NRF_GPIO_PIN_S0H1,
    NRF_GPIO_PIN_H0H1,
    NRF_GPIO_PIN_D0S1,
    NRF_GPIO_PIN_D0H1,
    NRF_GPIO_PIN_S0D1,
    NRF_GPIO_PIN_H0D1
} nrf_gpio_pin_drive_t;

#define NRF_GPIO_PIN_MAP(port, pin) ((port)*32 + (pin))

// On a v1 a pin of port 1 is taken for the same pin of port 0.
static inline volatile uint32_t *thumbc_pin_configuration(uint32_t pin) {
    return &thumbc_gpio_port(pin / 32)->PIN_CNF[pin % 32];
}

static inline void nrf_gpio_cfg(uint32_t pin, nrf_gpio_pin_dir_t direction, nrf_gpio_pin_input_t input,
                                nrf_gpio_pin_pull_t pull, nrf_gpio_pin_drive_t drive, nrf_gpio_pin_sense_t sense) {
    *thumbc_pin_configuration(pin) = direction | input << GPIO_PIN_CNF_INPUT_Pos | pull << GPIO_PIN_CNF_PULL_Pos |
                                     drive << GPIO_PIN_CNF_DRIVE_Pos | sense << GPIO_PIN_CNF_SENSE_Pos;
}

static inline void nrf_gpio_cfg_default(uint32_t pin) { *thumbc_pin_configuration(pin) = GPIO_PIN_CNF_INPUT_Msk; }

static inline void nrf_gpio_cfg_output(uint32_t pin) {
    *thumbc_pin_configuration(pin) = GPIO_PIN_CNF_DIR_Msk | GPIO_PIN_CNF_INPUT_Msk;
}

static inline void nrf_gpio_cfg_input(uint32_t pin, nrf_gpio_pin_pull_t pull) {
    *thumbc_pin_configuration(pin) = pull << GPIO_PIN_CNF_PULL_Pos;
}

static inline void nrf_gpio_pin_set(uint32_t pin) { thumbc_gpio_port(pin / 32)->OUTSET = 1UL << pin % 32; }
static inline void nrf_gpio_pin_clear(uint32_t pin) { thumbc_gpio_port(pin / 32)->OUTCLR = 1UL << pin % 32; }
static inline uint32_t nrf_gpio_pin_read(uint32_t pin) { return thumbc_gpio_port(pin / 32)->IN >> pin % 32 & 1; }
static inline uint32_t nrf_gpio_pin_out_read(uint32_t pin) { return thumbc_gpio_port(pin / 32)->OUT >> pin % 32 & 1; }

static inline void nrf_gpio_pin_write(uint32_t pin, uint32_t level) {
    if (level)
        nrf_gpio_pin_set(pin);
    else
        nrf_gpio_pin_clear(pin);
}

static inline void nrf_gpio_pin_toggle(uint32_t pin) { nrf_gpio_pin_write(pin, !nrf_gpio_pin_out_read(pin)); }
