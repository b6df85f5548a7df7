// The board's sensors.
#pragma once

#include <math.h>

#include "thumbc/constants.h"
#include "thumbc/drivers.h"

struct MicroBitAccelerometer {
    int getX() { return thumbc::motion_acceleration(0); }
    int getY() { return thumbc::motion_acceleration(1); }
    int getZ() { return thumbc::motion_acceleration(2); }
    int getPitch() { return thumbc::motion_rotation(false); }
    int getRoll() { return thumbc::motion_rotation(true); }

    int setRange(int range) {
        thumbc::motion_set_range(range);
        return MICROBIT_OK;
    }
};

struct MicroBitCompass {
    int heading() { return thumbc::compass_heading(); }

    int calibrate() {
        thumbc::compass_calibrate();
        return MICROBIT_OK;
    }
};

struct MicroBitThermometer {
    int getTemperature() { return thumbc::die_temperature(); }
};

#if MICROBIT_CODAL

enum { LEVEL_DETECTOR_SPL_DB = 1, LEVEL_DETECTOR_SPL_8BIT = 2 };

// The microphone, as what a detector is connected to. There is only the one stream.
struct StreamSplitter {
    StreamSplitter *operator->() { return this; }
    StreamSplitter *createChannel() { return this; }
};

// The sound pressure level, on CODAL's scales. It raises no events.
class LevelDetectorSPL {
   public:
    constexpr LevelDetectorSPL() : gain(16), least(35) {}
    constexpr LevelDetectorSPL(const StreamSplitter &, float, float, float gain, float least = 52, uint16_t = 0)
        : gain(gain), least(least) {}

    LevelDetectorSPL *operator->() { return this; }

    float getValue(int unit = LEVEL_DETECTOR_SPL_DB) {
        const float QUIETEST_PASCALS = 20e-6f, DECIBELS_AT_0 = 35, DECIBELS_AT_255 = 100;
        float pascals = thumbc::microphone_swing() / 2 * gain / INT16_MAX;
        float decibels = fmaxf(20 * log10f(pascals / QUIETEST_PASCALS), least);
        if (unit == LEVEL_DETECTOR_SPL_DB) return decibels;
        return fminf(fmaxf((decibels - DECIBELS_AT_0) * 255 / (DECIBELS_AT_255 - DECIBELS_AT_0), 0), 255);
    }

   private:
    float gain, least;
};

// CODAL has pointers here, hence their `->`.
struct MicroBitAudio {
    StreamSplitter rawSplitter;
    LevelDetectorSPL levelSPL;
};

#endif
