// Light on a v2: with the columns high, the first row is let go, and the clock captures the moment when it has risen.
// That takes longer than a frame, so it is done after every one: otherwise the display would flicker.
#include "runtime/chips/nrf5/nrf5.h"
#include "runtime/makecode/microbit/light.h"
#include "runtime/makecode/microbit/ticker.h"

// The level falls in a straight line to 0 at this time.
enum { DARK_MICROS = 11111, RISE_TICKS = DARK_MICROS / TICK_MICROS + 1 };

// The last channel of GPIOTE and of the clock's timer, as offsets from the first; and the PPI's.
enum { SENSE_CHANNEL = 4 * 7, CAPTURE_CHANNEL = 4 * 3, ROUTE = 15 };

static uint8_t ticks;
static uint32_t start;

static void let_row_rise(void) {
    leds_drive_pins();
    REGISTER(NRF_PPI, PPI_EEP + ROUTE * PPI_STRIDE) = NRF_GPIOTE + GPIOTE_IN + SENSE_CHANNEL;
    REGISTER(NRF_PPI, PPI_TEP + ROUTE * PPI_STRIDE) = NRF_TIMER0 + TIMER_CAPTURE + CAPTURE_CHANNEL;
    REGISTER(NRF_PPI, PPI_CHENSET) = 1 << ROUTE;
    start = chip_micros_now();
    REGISTER(NRF_TIMER0, TIMER_CC + CAPTURE_CHANNEL) = start + DARK_MICROS;
    REGISTER(NRF_GPIOTE, GPIOTE_CONFIG + SENSE_CHANNEL) =
        GPIOTE_EVENT_MODE | LEDS.rows[0] << GPIOTE_PIN_SHIFT | GPIOTE_RISE;
}

bool light_sense(volatile int16_t *level) {
    if (ticks == 0) let_row_rise();
    if (ticks++ < RISE_TICKS) return true;
    REGISTER(NRF_GPIOTE, GPIOTE_CONFIG + SENSE_CHANNEL) = 0;
    int32_t micros = clamp(REGISTER(NRF_TIMER0, TIMER_CC + CAPTURE_CHANNEL) - start, 0, DARK_MICROS);
    *level = (int16_t)(FULL_BRIGHTNESS - FULL_BRIGHTNESS * micros / DARK_MICROS);
    ticks = 0;
    return false;
}
