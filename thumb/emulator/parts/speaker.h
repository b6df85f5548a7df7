// What listens to a pin: a speaker, whose pitch goes into the trace, and a recorder.
#pragma once

#include "thumb/emulator/core/device.h"

typedef struct SoundSource {
    int pin;
    const Machine *switched_by;  // NULL if there is no amplifier to switch
    int switch_pin;              // the sound is heard only while this is high
} SoundSource;

static inline bool is_switched_on(SoundSource source) {
    return !source.switched_by || pin_output(source.switched_by, source.switch_pin) == DRIVE_HIGH;
}

// It has a recorder too.
void attach_speaker(Machine *machine, SoundSource source);

// Fills the result's `sound`, if that is wanted.
void attach_recorder(Machine *machine, SoundSource source);
