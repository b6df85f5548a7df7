// Measures the pitch of what a pin plays, for the trace.
#include "thumb/emulator/parts/speaker.h"

#include <math.h>

// The pitch of sampled sound is measured over this long.
enum { WINDOW = 50 * MILLISECOND };

typedef struct Speaker {
    Machine *machine;
    SoundSource source;
    long traced_hertz;
    Nanoseconds heard, first_rise, last_rise;  // within the window
    int rises;
    bool is_above_middle;
    uint32_t lowest, highest, middle;
} Speaker;

static void trace_pitch(Speaker *speaker, long hertz) {
    if (!is_switched_on(speaker->source)) hertz = 0;
    if (hertz == speaker->traced_hertz) return;
    speaker->traced_hertz = hertz;
    if (hertz)
        trace_event(speaker->machine, "speaker %ld Hz", hertz);
    else
        trace_event(speaker->machine, "speaker off");
}

static void start_window(Speaker *speaker) {
    speaker->heard = 0;
    speaker->rises = 0;
    speaker->lowest = UINT32_MAX;
    speaker->highest = 0;
}

static void follow_speaker(void *context) {
    Speaker *speaker = context;
    Wave wave = pin_wave(speaker->machine, speaker->source.pin);
    if (wave.varies) return;
    start_window(speaker);
    trace_pitch(speaker, wave.period ? lround((double)SECOND / (double)wave.period) : 0);
}

// Counts the times that the signal rises through the middle of its range.
static void hear_sample(Speaker *speaker, uint32_t high, Nanoseconds duration) {
    speaker->lowest = MIN(speaker->lowest, high);
    speaker->highest = MAX(speaker->highest, high);
    bool is_above = high > (speaker->middle ? speaker->middle : (speaker->lowest + speaker->highest) / 2);
    if (is_above && !speaker->is_above_middle) {
        if (speaker->rises++ == 0) speaker->first_rise = speaker->heard;
        speaker->last_rise = speaker->heard;
    }
    speaker->is_above_middle = is_above;
    speaker->heard += duration;
    if (speaker->heard < WINDOW) return;
    double span = (double)(speaker->last_rise - speaker->first_rise);
    trace_pitch(speaker, speaker->rises > 1 ? lround((speaker->rises - 1.0) * SECOND / span) : 0);
    speaker->middle = speaker->rises ? (speaker->lowest + speaker->highest) / 2 : 0;
    start_window(speaker);
}

static void hear_pulses(void *context, Pulses pulses) {
    Speaker *speaker = context;
    if (pulses.pin != speaker->source.pin) return;
    for (int i = 0; i < pulses.count; i++) hear_sample(speaker, pulses.highs[i], pulses.step);
}

void attach_speaker(Machine *machine, SoundSource source) {
    attach_recorder(machine, source);
    if (!is_traced(machine)) return;
    Speaker *speaker = NEW(machine_arena(machine), Speaker);
    *speaker = (Speaker){.machine = machine, .source = source};
    start_window(speaker);
    watch_pins(machine, 1ULL << source.pin, follow_speaker, speaker);
    watch_pulses(machine, hear_pulses, speaker);
}
