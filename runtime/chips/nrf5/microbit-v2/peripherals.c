// Arcade's peripherals on the nRF52833: SPIM3 for the display, PWM0 for sound, PWM3 for the backlight and TIMER3.
#include "runtime/chips/peripherals.h"

#include "runtime/chips/board.h"
#include "runtime/chips/nrf5/gpio.h"
#include "runtime/linking.h"

// DMA must find in RAM what the program has stored.
static inline void finish_stores(void) { __asm__ volatile("" ::: "memory"); }

// Pins.

void chip_write_pin(uint32_t pin, bool is_high) { gpio_write(pin, is_high); }
bool chip_read_pin(uint32_t pin) { return gpio_read(pin); }

void chip_make_output(uint32_t pin, bool is_high) {
    LINK_ALSO(chip_free_nfc_pins);  // a shield uses both
    chip_write_pin(pin, is_high);
    gpio_configure(pin, PIN_OUTPUT | PIN_HIGH_DRIVE);
}

void chip_make_input(uint32_t pin, Pull pull) {
    gpio_configure(pin, PIN_INPUT | (pull == PULL_UP ? PIN_PULL_UP : pull * PIN_PULL_DOWN));
}

bool chip_can_dim(uint32_t pin) { return pin < CHIP_PIN_COUNT; }

// PWM3 holds its last value for ever.
void chip_dim(uint32_t pin, uint32_t duty) {
    static uint16_t sequence;
    sequence = PWM_STARTS_HIGH | duty;
    finish_stores();
    REGISTER(NRF_PWM3, PWM_PSEL) = pin;
    REGISTER(NRF_PWM3, NRF_ENABLE) = 1;
    REGISTER(NRF_PWM3, PWM_COUNTERTOP) = FULL_DUTY;
    REGISTER(NRF_PWM3, PWM_SEQ_PTR) = (uint32_t)&sequence;
    REGISTER(NRF_PWM3, PWM_SEQ_CNT) = 1;
    REGISTER(NRF_PWM3, PWM_SEQSTART) = 1;
}

// SPI.

static void (*sent_handler)(void);

static void on_spi_end(void) {
    REGISTER(NRF_SPIM3, NRF_INTENCLR) = NRF_EVENT_BIT(SPIM_END);
    sent_handler();
}

bool chip_open_spi(uint32_t clock_pin, uint32_t data_pin, uint32_t megahertz, void (*on_sent)(void)) {
    uint32_t slower = megahertz < 16 ? SPI_8_MHZ : SPIM_16_MHZ;
    sent_handler = on_sent;
    chip_make_output(clock_pin, false);
    chip_make_output(data_pin, false);
    REGISTER(NRF_SPIM3, SPI_PSELSCK) = clock_pin;
    REGISTER(NRF_SPIM3, SPI_PSELMOSI) = data_pin;
    REGISTER(NRF_SPIM3, SPI_FREQUENCY) = megahertz < 32 ? slower : SPIM_32_MHZ;
    REGISTER(NRF_SPIM3, NRF_ENABLE) = SPIM_ENABLED;
    board_attach_interrupt(NRF_INTERRUPT(NRF_SPIM3), on_spi_end);
    return true;
}

static void start_transfer(const uint8_t *bytes, uint32_t size) {
    finish_stores();
    REGISTER(NRF_SPIM3, SPIM_END) = 0;
    REGISTER(NRF_SPIM3, SPIM_TXD_PTR) = (uint32_t)bytes;
    REGISTER(NRF_SPIM3, SPIM_TXD_MAXCNT) = size;
    REGISTER(NRF_SPIM3, SPIM_START) = 1;
}

void chip_start_sending(const uint8_t *bytes, uint32_t size) {
    start_transfer(bytes, size);
    REGISTER(NRF_SPIM3, NRF_INTENSET) = NRF_EVENT_BIT(SPIM_END);
}

void chip_send(const uint8_t *bytes, uint32_t size) {
    start_transfer(bytes, size);
    while (!REGISTER(NRF_SPIM3, SPIM_END)) continue;
}

// Audio: a sample for each period of PWM0, which counts at 16 MHz.

_Static_assert(AUDIO_RANGE *SAMPLES_PER_MILLI == 16000, "a period must last as long as a sample");

static void (*played_handler)(AudioSample *block);

static void on_sequence_end(void) {
    for (int which = 0; which < 2; which++) {
        if (!REGISTER(NRF_PWM0, PWM_SEQEND + 4 * which)) continue;
        REGISTER(NRF_PWM0, PWM_SEQEND + 4 * which) = 0;
        played_handler((AudioSample *)REGISTER(NRF_PWM0, PWM_SEQ_PTR + which * PWM_SEQ_STRIDE));
    }
}

bool chip_open_audio(uint32_t pin) {
    chip_make_output(pin, false);
    REGISTER(NRF_PWM0, PWM_PSEL) = pin;
    return true;
}

void chip_start_audio(AudioBlock *blocks, void (*on_played)(AudioSample *block)) {
    played_handler = on_played;
    REGISTER(NRF_PWM0, NRF_ENABLE) = 1;
    REGISTER(NRF_PWM0, PWM_COUNTERTOP) = AUDIO_RANGE;
    for (int which = 0; which < 2; which++) {
        REGISTER(NRF_PWM0, PWM_SEQ_PTR + which * PWM_SEQ_STRIDE) = (uint32_t)blocks[which];
        REGISTER(NRF_PWM0, PWM_SEQ_CNT + which * PWM_SEQ_STRIDE) = BLOCK_SAMPLES;
        REGISTER(NRF_PWM0, PWM_SEQ_REFRESH + which * PWM_SEQ_STRIDE) = 0;
    }
    REGISTER(NRF_PWM0, PWM_LOOP) = 1;
    REGISTER(NRF_PWM0, NRF_SHORTS) = PWM_RESTART_ON_LOOPSDONE;
    REGISTER(NRF_PWM0, NRF_INTENSET) = NRF_EVENT_BIT(PWM_SEQEND) | NRF_EVENT_BIT(PWM_SEQEND + 4);
    board_attach_interrupt(NRF_INTERRUPT(NRF_PWM0), on_sequence_end);
    REGISTER(NRF_PWM0, PWM_SEQSTART) = 1;
}

void chip_stop_audio(void) {
    REGISTER(NRF_PWM0, NRF_SHORTS) = 0;
    REGISTER(NRF_PWM0, PWM_STOP) = 1;
}

// The ticker.

static void (*ticker_handler)(void);

static void on_ticker_compare(void) {
    REGISTER(NRF_TIMER3, TIMER_COMPARE) = 0;
    ticker_handler();
}

void chip_start_ticker(uint32_t micros, void (*on_tick)(void)) {
    ticker_handler = on_tick;
    REGISTER(NRF_TIMER3, TIMER_CC) = micros;  // it counts at 1 MHz from reset
    REGISTER(NRF_TIMER3, NRF_SHORTS) = TIMER_CLEAR_ON_COMPARE;
    REGISTER(NRF_TIMER3, NRF_INTENSET) = NRF_EVENT_BIT(TIMER_COMPARE);
    REGISTER(NRF_TIMER3, TIMER_START) = 1;
    board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER3), on_ticker_compare);
}

// Only the reset button ends this.
void chip_power_off(void) {
    REGISTER(NRF_TIMER3, TIMER_STOP) = 1;
    board_exit();
}
