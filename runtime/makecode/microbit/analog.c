// Analog output and servos: the pins' shares of the board's waves.
#include "runtime/makecode/microbit/pins.h"
#include "runtime/makecode/microbit/waves.h"

enum { WHOLE_DUTY = 1 << 16, LARGEST_VALUE = 1023 };
enum { SERVO_PERIOD_MICROS = 20000, SERVO_LEAST_MICROS = 500, SERVO_RANGE_MICROS = 2000, SERVO_DEGREES = 180 };

static Waves waves = {.period = SERVO_PERIOD_MICROS * TICKS_PER_MICROSECOND};
static uint8_t ids[WAVE_CHANNELS];  // 0 for a free channel
static uint16_t duties[WAVE_CHANNELS];

static void apply(void) {
    uint32_t was_masked = board_mask_interrupts();
    for (int channel = 0; channel < WAVE_CHANNELS; channel++) {
        waves.pins[channel] = chip_pin(ids[channel]);
        waves.highs[channel] = (uint32_t)(((uint64_t)waves.period * duties[channel] + WHOLE_DUTY / 2) / WHOLE_DUTY);
    }
    waves_apply(&waves);
    board_restore_interrupts(was_masked);
}

// WAVE_CHANNELS if it has none.
static int channel_of(int32_t id) {
    int channel = 0;
    while (channel < WAVE_CHANNELS && ids[channel] != id) channel++;
    return channel;
}

static void end_wave(int32_t id) {
    int channel = channel_of(id);
    if (channel == WAVE_CHANNELS) return;
    ids[channel] = 0;
    apply();
}

// When all are in use, they are taken over in turn.
static int find_channel(int32_t id) {
    static uint8_t victim;
    if (channel_of(id) < WAVE_CHANNELS) return channel_of(id);
    if (channel_of(0) < WAVE_CHANNELS) return channel_of(0);
    victim = victim + 1 < WAVE_CHANNELS ? victim + 1 : 0;
    return victim;
}

void pin_set_wave(int32_t id, uint32_t duty) {
    if (chip_pin(id) == NOT_WIRED) return;
    pin_claim(id, end_wave);
    gpio_write(chip_pin(id), duty >= WHOLE_DUTY);
    if (duty == 0 || duty >= WHOLE_DUTY) {
        end_wave(id);
        gpio_configure(chip_pin(id), PIN_OUTPUT);
        return;
    }
    int channel = find_channel(id);
    if (ids[channel] == id && duties[channel] == duty) return;
    ids[channel] = id;
    duties[channel] = duty;
    gpio_configure(chip_pin(id), PIN_OUTPUT);
    apply();
}

void waves_set_period(uint32_t ticks) {
    ticks = clamp(ticks, 2 * TICKS_PER_MICROSECOND, LONGEST_PERIOD_TICKS);
    if (ticks == waves.period) return;
    waves.period = ticks;
    apply();
}

bool pin_has_wave(int32_t id) { return chip_pin(id) != NOT_WIRED && pin_is_held_by(id, end_wave); }
int32_t pin_period(void) { return (int32_t)waves.period / TICKS_PER_MICROSECOND; }

// As in MakeCode, it is ignored unless the pin is an analog output and the chip can count that long.
void pin_set_period(int32_t id, int32_t micros) {
    if (!pin_has_wave(id)) return;
    if (micros > 0 && micros <= LONGEST_PERIOD_TICKS / TICKS_PER_MICROSECOND)
        waves_set_period(micros * TICKS_PER_MICROSECOND);
}

void pin_write_analog(int32_t id, int32_t value) {
    if ((uint32_t)value <= LARGEST_VALUE) pin_set_wave(id, value * WHOLE_DUTY / LARGEST_VALUE);
}

void pin_set_servo_pulse(int32_t id, int32_t micros) {
    if (micros < 0 || chip_pin(id) == NOT_WIRED) return;
    waves_set_period(SERVO_PERIOD_MICROS * TICKS_PER_MICROSECOND);
    pin_set_wave(id,
                 (clamp(micros, 0, SERVO_PERIOD_MICROS) * WHOLE_DUTY + SERVO_PERIOD_MICROS / 2) / SERVO_PERIOD_MICROS);
}

void pin_write_servo(int32_t id, int32_t degrees) {
    if (degrees < 0) return;
    pin_set_servo_pulse(id, SERVO_LEAST_MICROS + clamp(degrees, 0, SERVO_DEGREES) * SERVO_RANGE_MICROS / SERVO_DEGREES);
}
