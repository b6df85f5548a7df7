// What a chip supplies to run Arcade's games: pins, SPI with DMA, audio and a ticker. With flash.h and identity.h, this
// is all that the screen, the mixer, the buttons and the settings know of it.
//
// Pins are numbered as in MakeCode's configuration, and are below CHIP_PIN_COUNT. Callbacks run in interrupt handlers.
#pragma once

#include <stdbool.h>

#include "runtime/chips/traits.h"

// Pins.

typedef enum Pull { PULL_NONE, PULL_DOWN, PULL_UP } Pull;

void chip_make_output(uint32_t pin, bool is_high);
void chip_make_input(uint32_t pin, Pull pull);
void chip_write_pin(uint32_t pin, bool is_high);
bool chip_read_pin(uint32_t pin);

// Pulses one pin, the backlight's, at about a kilohertz. It is high for `duty` out of FULL_DUTY.
enum { FULL_DUTY = 10000 };
bool chip_can_dim(uint32_t pin);
void chip_dim(uint32_t pin, uint32_t duty);

// SPI, for one display: mode 0, sending only, from RAM only.

// At that rate or the next below. False, and nothing has changed, if no SPI unit has both pins.
bool chip_open_spi(uint32_t clock_pin, uint32_t data_pin, uint32_t megahertz, void (*on_sent)(void));

// Returns at once. `on_sent` is called when the last bit has left.
void chip_start_sending(const uint8_t *bytes, uint32_t size);

// Returns when the last bit has left. It needs no interrupt.
void chip_send(const uint8_t *bytes, uint32_t size);

// Audio.

enum { SAMPLES_PER_MILLI = 32, BLOCK_MILLIS = 8, BLOCK_SAMPLES = BLOCK_MILLIS * SAMPLES_PER_MILLI };
typedef AudioSample AudioBlock[BLOCK_SAMPLES];

// False if sound cannot come from that pin.
bool chip_open_audio(uint32_t pin);

// Plays two blocks in turn. `on_played` must fill each anew while the other plays.
void chip_start_audio(AudioBlock *blocks, void (*on_played)(AudioSample *block));
void chip_stop_audio(void);

// The ticker, and power.

void chip_start_ticker(uint32_t micros, void (*on_tick)(void));

// Draws as little as the chip can, until the user starts the device again.
_Noreturn void chip_power_off(void);

// Only where IS_HANDHELD.

// Opens an 8-bit bus in place of SPI, whose write line is low for that many cycles. False if the chip has none there.
bool chip_open_parallel(uint32_t write_pin, uint32_t strobe_cycles, void (*on_sent)(void));

// Waits until what chip_start_sending() began has left. It needs no interrupt.
void chip_finish_sending(void);

// False if the pin has no converter. A reading is from 0 to ANALOG_MAX, as a share of the supply.
enum { ANALOG_MAX = 1023 };
bool chip_make_analog(uint32_t pin);
uint32_t chip_read_analog(uint32_t pin);

// The boot loader's configuration: pairs of a key and a value, up to a key of 0. NULL if it has none.
const uint32_t *chip_configuration(void);
