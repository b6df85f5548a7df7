// The v2's speaker, whose pitch goes into the trace, and its microphone.
#include <math.h>

#include "thumb/emulator/parts/microbit/parts.h"

// The pitch of sampled sound is measured over this long.
enum { WINDOW = 50 * MILLISECOND, SECOND = 1000 * MILLISECOND };

// The microphone hears a square wave. Once it has power, its output takes a while to climb to the resting voltage.
enum { HEARD_PERIOD = 2 * MILLISECOND, SETTLING_TIME = 15 * MILLISECOND };

// As fractions of the supply: that voltage, and one step of the converter at the gain that drivers use.
static const double BIAS = 1 / 32.0, STEP = 1.0 / (1 << 18);

// In such steps, the swing that MakeCode calls level 0, which is 52 dB.
static const double QUIETEST_SWING = 32.6;
static const double DECIBELS_PER_LEVEL = 48 / 255.0;

typedef struct Sound {
    Machine *machine;
    const MicrobitWiring *wiring;
    long traced_hertz;
    Nanoseconds heard, first_rise, last_rise;  // within the window
    int rises;
    bool is_above_middle;
    uint32_t lowest, highest, middle;
    double level;
    Nanoseconds powered;  // when the microphone was; NEVER while it is off
} Sound;

static void trace_pitch(Sound *sound, long hertz) {
    if (hertz == sound->traced_hertz) return;
    sound->traced_hertz = hertz;
    if (hertz)
        trace_event(sound->machine, "speaker %ld Hz", hertz);
    else
        trace_event(sound->machine, "speaker off");
}

static void start_window(Sound *sound) {
    sound->heard = 0;
    sound->rises = 0;
    sound->lowest = UINT32_MAX;
    sound->highest = 0;
}

static void follow_speaker(void *context) {
    Sound *sound = context;
    Wave wave = pin_wave(sound->machine, sound->wiring->speaker);
    if (wave.varies) return;
    start_window(sound);
    trace_pitch(sound, wave.period ? lround((double)SECOND / (double)wave.period) : 0);
}

// Counts the times that the signal rises through the middle of its range.
static void hear_sample(Sound *sound, uint32_t high, Nanoseconds duration) {
    sound->lowest = MIN(sound->lowest, high);
    sound->highest = MAX(sound->highest, high);
    bool is_above = high > (sound->middle ? sound->middle : (sound->lowest + sound->highest) / 2);
    if (is_above && !sound->is_above_middle) {
        if (sound->rises++ == 0) sound->first_rise = sound->heard;
        sound->last_rise = sound->heard;
    }
    sound->is_above_middle = is_above;
    sound->heard += duration;
    if (sound->heard < WINDOW) return;
    double span = (double)(sound->last_rise - sound->first_rise);
    trace_pitch(sound, sound->rises > 1 ? lround((sound->rises - 1.0) * SECOND / span) : 0);
    sound->middle = sound->rises ? (sound->lowest + sound->highest) / 2 : 0;
    start_window(sound);
}

static void hear_pulses(void *context, Pulses pulses) {
    Sound *sound = context;
    if (pulses.pin != sound->wiring->speaker) return;
    for (int i = 0; i < pulses.count; i++) hear_sample(sound, pulses.highs[i], pulses.step);
}

static void follow_microphone_power(void *context) {
    Sound *sound = context;
    bool has_power = pin_output(sound->machine, sound->wiring->microphone_power) == DRIVE_HIGH;
    sound->powered = has_power ? machine_time(sound->machine) : NEVER;
}

static double microphone_voltage(void *context, int pin, Nanoseconds time) {
    (void)pin;
    const Sound *sound = context;
    if (time < sound->powered) return 0;
    double level = sound->level ? sound->level + 0.5 : 0;  // the middle of those that round down to it
    double amplitude = round(QUIETEST_SWING * pow(10, level * DECIBELS_PER_LEVEL / 20)) * STEP / 2;
    double bias = (BIAS + STEP / 4) * fmin(1, (double)(time - sound->powered) / SETTLING_TIME);
    return bias + (time % HEARD_PERIOD < HEARD_PERIOD / 2 ? amplitude : -amplitude);
}

static void set_level(void *context, const InputArgument *arguments) {
    ((Sound *)context)->level = arguments[0].number;
}

static const InputCommand commands[] = {{"sound", set_level, {{INPUT_NUMBER, .most = UINT8_MAX}}}};

void attach_sound(Machine *machine, Chip *chip) {
    const MicrobitWiring *wiring = chip_wiring(chip);
    if (wiring->speaker == NOT_WIRED) return;
    Sound *sound = NEW(machine->arena, Sound);
    *sound = (Sound){.machine = machine, .wiring = wiring, .powered = NEVER};
    watch_pins(machine, 1ULL << wiring->microphone_power, follow_microphone_power, sound);
    start_window(sound);
    set_analog_source(chip, wiring->microphone, (AnalogSource){microphone_voltage, sound});
    add_input_commands(machine, commands, COUNT(commands), sound);
    if (!is_traced(machine)) return;
    watch_pins(machine, 1ULL << wiring->speaker, follow_speaker, sound);
    watch_pulses(machine, hear_pulses, sound);
}
