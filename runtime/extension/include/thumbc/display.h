// The LEDs and their font.
#pragma once

#include "thumbc/drivers.h"
#include "thumbc/managed.h"

struct MicroBitFont {
    const unsigned char *characters = thumbc::microbit_font[0];
    int asciiEnd = MICROBIT_FONT_ASCII_END;

    static MicroBitFont getSystemFont() { return MicroBitFont(); }

    const uint8_t *get(char letter) const {
        if (letter < MICROBIT_FONT_ASCII_START || letter > asciiEnd) return nullptr;
        return characters + (letter - MICROBIT_FONT_ASCII_START) * MICROBIT_FONT_HEIGHT;
    }
};

enum DisplayMode { DISPLAY_MODE_BLACK_AND_WHITE, DISPLAY_MODE_GREYSCALE };

// clang-format off
enum DisplayRotation {
    MICROBIT_DISPLAY_ROTATION_0, MICROBIT_DISPLAY_ROTATION_90, MICROBIT_DISPLAY_ROTATION_180, MICROBIT_DISPLAY_ROTATION_270,
    MATRIX_DISPLAY_ROTATION_0 = 0, MATRIX_DISPLAY_ROTATION_90, MATRIX_DISPLAY_ROTATION_180, MATRIX_DISPLAY_ROTATION_270,
};
// clang-format on

class MicroBitDisplay {
   public:
    // What the LEDs show.
    struct Pixels {
        static constexpr unsigned SIDE = 5;

        int getWidth() const { return SIDE; }
        int getHeight() const { return SIDE; }
        uint8_t *getBitmap() { return thumbc::leds_pixels(); }
        void clear() { memset(getBitmap(), 0, SIDE * SIDE); }
        int getPixelValue(unsigned x, unsigned y) {
            return x < SIDE && y < SIDE ? getBitmap()[y * SIDE + x] : MICROBIT_INVALID_PARAMETER;
        }

        int setPixelValue(unsigned x, unsigned y, uint8_t brightness) {
            if (x >= SIDE || y >= SIDE) return MICROBIT_INVALID_PARAMETER;
            getBitmap()[y * SIDE + x] = brightness;
            return MICROBIT_OK;
        }
    } image;

    int scroll(const ManagedString &text, int millis = MICROBIT_DEFAULT_SCROLL_SPEED) {
        return show(text, millis, true, true);
    }
    int scrollAsync(const ManagedString &text, int millis = MICROBIT_DEFAULT_SCROLL_SPEED) {
        return show(text, millis, true, false);
    }
    int print(const ManagedString &text) { return print(text, text.length() > 1 ? MICROBIT_DEFAULT_PRINT_SPEED : 0); }
    int print(const ManagedString &text, int millis) { return show(text, millis, false, true); }
    int printAsync(const ManagedString &text, int millis = MICROBIT_DEFAULT_PRINT_SPEED) {
        return show(text, millis, false, false);
    }
    int printChar(char letter, int millis = 0) { return print(letter, millis); }
    void stopAnimation() { thumbc::show_stop(); }
    void clear() { image.clear(); }

    void enable() { thumbc::leds_enable(true); }
    void disable() { thumbc::leds_enable(false); }
    void rotateTo(DisplayRotation rotation) { thumbc::leds_turn(-rotation); }
    void setDisplayMode(DisplayMode mode) { thumbc::leds_set_mode(mode); }
    int getDisplayMode() { return thumbc::leds_mode(); }
    int getBrightness() { return thumbc::leds_brightness(); }
    int readLightLevel() { return thumbc::light_level(); }

    int setBrightness(int brightness) {
        if ((unsigned)brightness > UINT8_MAX) return MICROBIT_INVALID_PARAMETER;
        thumbc::leds_set_brightness(brightness);
        return MICROBIT_OK;
    }

   private:
    static int show(const ManagedString &text, int millis, bool scrolls, bool waits) {
        if (millis < 0) return MICROBIT_INVALID_PARAMETER;
        thumbc::extension_show_text(text.toCharArray(), text.length(), millis, scrolls, waits);
        return MICROBIT_OK;
    }
};
