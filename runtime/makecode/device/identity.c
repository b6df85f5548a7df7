// What the `control` namespace tells of the chip, and its reset.
#include "runtime/chips/identity.h"

#include "runtime/core/buffer.h"
#include "runtime/core/string.h"
#include "runtime/linking.h"

enum { RAM_START = 0x20000000, NAME_LENGTH = 5 };

void device_reset(void) { chip_restart(); }

int32_t device_ram_size(void) { return (uint32_t)link_handler_stack_top - RAM_START; }

int32_t device_serial_number(void) { return chip_serial_number(1); }

// Arcade's is not negative, and is never boxed.
int32_t device_short_serial_number(void) { return device_serial_number() & SMALL_INTEGER_MAX; }

Value device_long_serial_number(void) {
    uint32_t words[] = {chip_serial_number(0), device_serial_number()};
    return buffer_from_bytes(words, sizeof words);
}

// The name that a micro:bit pairs under: the low digits of its serial number in base 5, as consonants and vowels.
Value device_name(void) {
    char name[NAME_LENGTH];
    uint32_t number = device_serial_number();
    for (int index = NAME_LENGTH - 1; index >= 0; index--, number /= 5)
        name[index] = (index % 2 ? "uoiea" : "zvgpt")[number % 5];
    return string_from_latin1(name, NAME_LENGTH);
}

Value device_hardware_version(void) {
#ifdef BOARD_MICROBIT_V1
    CONSTANT_STRING(version, "1");
#else
    CONSTANT_STRING(version, "2.X");  // only the USB chip knows the minor number
#endif
    return (Value)&version;
}
