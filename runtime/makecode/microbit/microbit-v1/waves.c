// Waves on the nRF51, which has no PWM peripheral. TIMER2's compares toggle the pins through the PPI and GPIOTE:
// each channel's own when its pulse ends, and the last compare for all of them when the period does.
#include "runtime/makecode/microbit/waves.h"

enum { PERIOD = 4 * WAVE_CHANNELS, LARGEST_COUNT = 0xffff };

static const Waves *wanted;
static bool is_running;

static void connect(int route, uint32_t compare, int channel) {
    REGISTER(NRF_PPI, PPI_EEP + route * PPI_STRIDE) = NRF_TIMER2 + TIMER_COMPARE + compare;
    REGISTER(NRF_PPI, PPI_TEP + route * PPI_STRIDE) = NRF_GPIOTE + GPIOTE_OUT + 4 * channel;
    REGISTER(NRF_PPI, PPI_CHENSET) = 1 << route;
}

static uint32_t toggling(uint32_t pin) {
    return GPIOTE_TASK_MODE | pin << GPIOTE_PIN_SHIFT | GPIOTE_TOGGLE | GPIOTE_START_HIGH;
}

// A toggled pin loses its phase if a compare is missed, so settings change only between periods, with the timer
// stopped.
static void restart(void) {
    REGISTER(NRF_TIMER2, NRF_INTENCLR) = NRF_EVENT_BIT(TIMER_COMPARE + PERIOD);
    REGISTER(NRF_TIMER2, TIMER_STOP) = 1;
    REGISTER(NRF_TIMER2, TIMER_CLEAR) = 1;
    uint32_t prescaler = 0;
    while (wanted->period >> prescaler > LARGEST_COUNT) prescaler++;
    int32_t period = (int32_t)(wanted->period >> prescaler);
    REGISTER(NRF_TIMER2, TIMER_PRESCALER) = prescaler;
    REGISTER(NRF_TIMER2, TIMER_CC + PERIOD) = period;
    REGISTER(NRF_TIMER2, NRF_SHORTS) = TIMER_CLEAR_ON_COMPARE << WAVE_CHANNELS;
    is_running = false;
    for (int channel = 0; channel < WAVE_CHANNELS; channel++) {
        if (wanted->pins[channel] == NOT_WIRED) continue;
        REGISTER(NRF_TIMER2, TIMER_CC + 4 * channel) =
            clamp(prescaled(wanted->highs[channel], prescaler), 1, period - 1);
        connect(2 * channel, 4 * channel, channel);
        connect(2 * channel + 1, PERIOD, channel);
        REGISTER(NRF_GPIOTE, GPIOTE_CONFIG + 4 * channel) = toggling(wanted->pins[channel]);
        is_running = true;
    }
    REGISTER(NRF_TIMER2, TIMER_ANOMALY_73) = is_running;
    if (is_running) REGISTER(NRF_TIMER2, TIMER_START) = 1;
}

void waves_apply(const Waves *waves) {
    wanted = waves;
    bool keeps_a_pin = false;
    for (int channel = 0; channel < WAVE_CHANNELS; channel++) {
        bool is_kept = REGISTER(NRF_GPIOTE, GPIOTE_CONFIG + 4 * channel) == toggling(waves->pins[channel]);
        if (!is_kept) REGISTER(NRF_GPIOTE, GPIOTE_CONFIG + 4 * channel) = 0;
        keeps_a_pin |= is_kept;
    }
    if (!is_running || !keeps_a_pin) {
        restart();
    } else if (!REGISTER(NRF_TIMER2, NRF_INTENSET)) {
        REGISTER(NRF_TIMER2, TIMER_COMPARE + PERIOD) = 0;
        REGISTER(NRF_TIMER2, NRF_SHORTS) = (TIMER_CLEAR_ON_COMPARE | TIMER_STOP_ON_COMPARE) << WAVE_CHANNELS;
        REGISTER(NRF_TIMER2, NRF_INTENSET) = NRF_EVENT_BIT(TIMER_COMPARE + PERIOD);
        board_attach_interrupt(NRF_INTERRUPT(NRF_TIMER2), restart);
    }
}
