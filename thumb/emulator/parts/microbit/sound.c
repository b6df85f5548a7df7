// The v2's speaker and its microphone.
#include <math.h>

#include "thumb/emulator/parts/microbit/parts.h"
#include "thumb/emulator/parts/speaker.h"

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
    double level;
    Nanoseconds powered;  // when the microphone was; NEVER while it is off
} Sound;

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
    if (wiring->speaker == NOT_WIRED) {
        attach_recorder(machine, (SoundSource){.pin = wiring->edge[0]});  // where a v1's headphones go
        return;
    }
    Sound *sound = NEW(machine->arena, Sound);
    *sound = (Sound){.machine = machine, .wiring = wiring, .powered = NEVER};
    watch_pins(machine, 1ULL << wiring->microphone_power, follow_microphone_power, sound);
    set_analog_source(chip, wiring->microphone, (AnalogSource){microphone_voltage, sound});
    add_input_commands(machine, commands, COUNT(commands), sound);
    attach_speaker(machine, (SoundSource){.pin = wiring->speaker});
}
