// The console and the clock of both micro:bits. The clock is TIMER0, the nRF51's only 32-bit timer.
#include "runtime/chips/chip.h"

#include "runtime/chips/flash.h"
#include "runtime/chips/identity.h"
#include "runtime/chips/nrf5/gpio.h"
#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/chips/nrf5/wiring.h"
#include "runtime/linking.h"

static void (*tick_handler)(void);

#ifdef BOARD_MICROBIT_V2
// P0.09 and P0.10 leave the factory as an NFC antenna, and the chip reads the choice only at reset. A driver that may
// use them keeps this in the image, and start-up then calls it.
void chip_free_nfc_pins(void) {
    enum { NFC_PROTECT = 1 };
    uint32_t choice = REGISTER(NRF_UICR, UICR_NFCPINS);
    if (!(choice & NFC_PROTECT)) return;
    choice &= ~NFC_PROTECT;
    flash_write((const uint32_t *)(NRF_UICR + UICR_NFCPINS), &choice);
    chip_restart();
}

DECLARE_IF_LINKED(chip_free_nfc_pins);
DECLARE_IF_LINKED(obey_power_button);
#endif

void chip_start(void) {
    REGISTER(NRF_CLOCK, CLOCK_HFCLKSTART) = 1;  // the crystal, for exact baud rates and for the radio
#ifdef BOARD_MICROBIT_V2
    if (chip_free_nfc_pins_if_linked) chip_free_nfc_pins_if_linked();
    REGISTER(NRF_NVMC, NVMC_ICACHECNF) = 1;
#endif
    REGISTER(NRF_TIMER0, TIMER_BITMODE) = TIMER_32_BITS;
    REGISTER(NRF_TIMER0, TIMER_PRESCALER) = TIMER_1_MHZ;
    REGISTER(NRF_TIMER0, TIMER_START) = 1;
#ifdef BOARD_MICROBIT_V2
    if (obey_power_button_if_linked) obey_power_button_if_linked();
#endif
    gpio_write(WIRING.usb_transmit, true);
    gpio_configure(WIRING.usb_transmit, PIN_OUTPUT);
    REGISTER(NRF_UART, UART_PSELTXD) = WIRING.usb_transmit;
    REGISTER(NRF_UART, NRF_ENABLE) = UART_ENABLED;
    REGISTER(NRF_UART, UART_BAUDRATE) = UART_115200_BAUD;
    REGISTER(NRF_UART, UART_STARTTX) = 1;
}

void board_write_byte(uint8_t byte) {
    REGISTER(NRF_UART, UART_TXDRDY) = 0;
    REGISTER(NRF_UART, UART_TXD) = byte;
    while (!REGISTER(NRF_UART, UART_TXDRDY)) {
    }
}

uint32_t chip_micros_now(void) {
    REGISTER(NRF_TIMER0, TIMER_CAPTURE + CLOCK_CHANNEL_NOW) = 1;
    return REGISTER(NRF_TIMER0, TIMER_CC + CLOCK_CHANNEL_NOW);
}

void chip_serve_clock(void) {
    REGISTER(NRF_TIMER0, TIMER_COMPARE + CLOCK_CHANNEL_ALARM) = 0;
    REGISTER(NRF_TIMER0, TIMER_COMPARE + CLOCK_CHANNEL_WRAP) = 0;
    REGISTER(NRF_TIMER0, TIMER_CC + CLOCK_CHANNEL_WRAP) = chip_micros_now() + WRAP_WATCH_MICROS;
    tick_handler();
}

uint32_t chip_micros(void (*on_tick)(void)) {
    if (!tick_handler) {
        tick_handler = on_tick;
        REGISTER(NRF_TIMER0, TIMER_CC + CLOCK_CHANNEL_WRAP) = chip_micros_now() + WRAP_WATCH_MICROS;
        REGISTER(NRF_TIMER0, NRF_INTENSET) =
            NRF_EVENT_BIT(TIMER_COMPARE + CLOCK_CHANNEL_ALARM) | NRF_EVENT_BIT(TIMER_COMPARE + CLOCK_CHANNEL_WRAP);
        board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER0), chip_serve_clock);
    }
    return chip_micros_now();
}

bool chip_set_alarm(uint32_t micros) {
    REGISTER(NRF_TIMER0, TIMER_CC + CLOCK_CHANNEL_ALARM) = micros;
    return (int32_t)(micros - chip_micros_now()) > 0;
}

uint32_t board_random_seed(void) {
    uint32_t seed = 0;
    REGISTER(NRF_RNG, RNG_START) = 1;
    for (int i = 0; i < 4; i++) {
        REGISTER(NRF_RNG, RNG_VALRDY) = 0;
        while (!REGISTER(NRF_RNG, RNG_VALRDY)) {
        }
        seed = seed << 8 | REGISTER(NRF_RNG, RNG_VALUE);
    }
    REGISTER(NRF_RNG, RNG_STOP) = 1;
    return seed;
}
