// The constants by which the chips differ, for code that is otherwise the same on all of them.
#pragma once

#include <stdint.h>

// INTERRUPT_COUNT      reaches the last interrupt that a driver uses
// CHIP_PIN_COUNT       pins are numbered from 0 up to it
// IS_HANDHELD          the chip is in devices of many makers, whose boot loader says how each is wired
// FLASH_GRAIN_WORDS    how many words are written at once
// SETTINGS_BANK_BYTES  whole pages of flash; changing it would lose what users have stored
// AUDIO_PIN            the only pin that sound can come from, or -1 if the configuration chooses
// AUDIO_RANGE          a sample is from 0 to it, times AUDIO_STEP
#if defined(BOARD_MICROBIT_V1)
enum { INTERRUPT_COUNT = 11, CHIP_PIN_COUNT = 32, IS_HANDHELD = 0, FLASH_GRAIN_WORDS = 1, SETTINGS_BANK_BYTES = 2048 };
#elif defined(BOARD_MICROBIT_V2)
enum { INTERRUPT_COUNT = 48, CHIP_PIN_COUNT = 42, IS_HANDHELD = 0, FLASH_GRAIN_WORDS = 1, SETTINGS_BANK_BYTES = 16384 };
enum { AUDIO_PIN = -1, AUDIO_RANGE = 500, AUDIO_STEP = 1 };
typedef int16_t AudioSample;
#elif defined(BOARD_STM32F401)
enum { INTERRUPT_COUNT = 69, CHIP_PIN_COUNT = 64, IS_HANDHELD = 1, FLASH_GRAIN_WORDS = 1, SETTINGS_BANK_BYTES = 16384 };
enum { AUDIO_PIN = -1, AUDIO_RANGE = 500, AUDIO_STEP = 5 };
typedef int32_t AudioSample;
#elif defined(BOARD_SAMD51)
enum {
    INTERRUPT_COUNT = 108,
    CHIP_PIN_COUNT = 64,
    IS_HANDHELD = 1,
    FLASH_GRAIN_WORDS = 4,
    SETTINGS_BANK_BYTES = 16384
};
enum { AUDIO_PIN = 2, AUDIO_RANGE = 500, AUDIO_STEP = 2 };  // a quarter of the DAC's range, as in MakeCode
typedef int16_t AudioSample;
#elif defined(BOARD_MPS2_AN386)
enum { INTERRUPT_COUNT = 11, IS_HANDHELD = 0 };
#endif
