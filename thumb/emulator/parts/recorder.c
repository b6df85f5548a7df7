// Turns what a pin does into samples of sound. Each is the pin's mean level over its time, less the slow part of the
// signal, which no speaker passes on.
#include <math.h>

#include "thumb/emulator/core/machine.h"
#include "thumb/emulator/parts/speaker.h"

enum { SAMPLE_TIME = SECOND / SOUND_RATE };

// For each sample, which puts the cut-off near 25 Hz.
static const double SETTLING = 0.005;

typedef struct Recorder {
    Machine *machine;
    SoundSource source;
    Wave wave;  // what the pin has done since `time`
    double steady_level;
    Nanoseconds time;  // up to which it has recorded
    double area, resting_level;
} Recorder;

static void hold_level(Recorder *recorder, double level, Nanoseconds until) {
    Machine *machine = recorder->machine;
    if (!is_switched_on(recorder->source)) level = recorder->resting_level;
    while (recorder->time < until) {
        Nanoseconds next = MIN(until, (recorder->time / SAMPLE_TIME + 1) * SAMPLE_TIME);
        recorder->area += level * (double)(next - recorder->time);
        recorder->time = next;
        if (next % SAMPLE_TIME) break;
        double swing = recorder->area / SAMPLE_TIME - recorder->resting_level;
        recorder->resting_level += swing * SETTLING;
        recorder->area = 0;
        PUSH(machine->arena, machine->result.sound, (int16_t)lround(swing * INT16_MAX));
    }
}

static void record_until(Recorder *recorder, Nanoseconds until) {
    Wave wave = recorder->wave;
    bool is_tone = !wave.varies && wave.period >= 2ULL * SAMPLE_TIME;
    while (is_tone && recorder->time < until) {
        Nanoseconds start = recorder->time - recorder->time % wave.period;
        hold_level(recorder, 1, MIN(until, start + wave.high));
        hold_level(recorder, 0, MIN(until, start + wave.period));
    }
    hold_level(recorder, recorder->steady_level, until);
}

static void follow_pin(void *context) {
    Recorder *recorder = context;
    record_until(recorder, machine_time(recorder->machine));
    Wave wave = recorder->wave = pin_wave(recorder->machine, recorder->source.pin);
    if (wave.varies) return;
    recorder->steady_level = wave.period ? (double)wave.high / (double)wave.period
                                         : pin_output(recorder->machine, recorder->source.pin) == DRIVE_HIGH;
}

// Some chips tell of a stretch as it begins, and some as it ends. Either way it follows on from the last.
static void record_pulses(void *context, Pulses pulses) {
    Recorder *recorder = context;
    if (pulses.pin != recorder->source.pin) return;
    Nanoseconds now = machine_time(recorder->machine), slack = pulses.step * pulses.count + MILLISECOND;
    if (now > slack) record_until(recorder, now - slack);
    for (int i = 0; i < pulses.count; i++) {
        recorder->steady_level = fmin(1, (double)pulses.highs[i] / (double)pulses.period);
        hold_level(recorder, recorder->steady_level, recorder->time + pulses.step);
    }
}

void attach_recorder(Machine *machine, SoundSource source) {
    if (!machine->options->wants_sound) return;
    Recorder *recorder = NEW(machine->arena, Recorder);
    *recorder = (Recorder){.machine = machine, .source = source};
    watch_pins(machine, 1ULL << source.pin, follow_pin, recorder);
    watch_pulses(machine, record_pulses, recorder);
    at_end_of_run(machine, follow_pin, recorder);
}
