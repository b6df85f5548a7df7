// The v2's speaker, whose pitch goes into the trace, and its microphone.
#include <math.h>

#include "runtime/makecode/microbit/sensors.h"
#include "thumb/emulator/parts/microbit/parts.h"

// The pitch of sampled sound is measured over this long.
enum { WINDOW = 50 * MILLISECOND, SECOND = 1000 * MILLISECOND };

// The microphone's resting voltage, and a step of the converter at the gain that it needs, as fractions of the supply.
static const double BIAS = 1 / 32.0, FAINT_STEP = 1 / 65536.0;

typedef struct Sound {
    Machine *machine;
    const MicrobitWiring *wiring;
    long traced_hertz;
    Nanoseconds heard, first_rise, last_rise;  // within the window
    int rises;
    bool is_above_middle;
    uint32_t lowest, highest, middle;
    double level;
    bool swings_up;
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

// Readings are alternately the top and the bottom of the swing.
static double microphone_voltage(void *context, int pin) {
    (void)pin;
    Sound *sound = context;
    if (pin_output(sound->machine, sound->wiring->microphone_power) != DRIVE_HIGH) return 0;
    double swing = round(SOUND_QUIET_SWING * exp2(sound->level / SOUND_LEVELS_PER_DOUBLING)) * FAINT_STEP;
    sound->swings_up = !sound->swings_up;
    return BIAS + (sound->swings_up ? swing : -swing) / 2;
}

static void set_level(void *context, const InputArgument *arguments) {
    ((Sound *)context)->level = arguments[0].number;
}

static const InputCommand commands[] = {{"sound", set_level, {{INPUT_NUMBER, .most = UINT8_MAX}}}};

void attach_sound(Machine *machine, Chip *chip) {
    const MicrobitWiring *wiring = chip_wiring(chip);
    if (wiring->speaker == NOT_WIRED) return;
    Sound *sound = NEW(machine->arena, Sound);
    *sound = (Sound){.machine = machine, .wiring = wiring};
    start_window(sound);
    set_analog_source(chip, wiring->microphone, (AnalogSource){microphone_voltage, sound});
    add_input_commands(machine, commands, COUNT(commands), sound);
    if (!is_traced(machine)) return;
    watch_pins(machine, 1ULL << wiring->speaker, follow_speaker, sound);
    watch_pulses(machine, hear_pulses, sound);
}
