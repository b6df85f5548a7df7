// The first words of every image, shared by the device and the host.
//
// They are the vector table's, with settings in the slots that Arm reserves. So the host can set and read these
// without symbols, in an image that it did not just build.
#pragma once

#include <stdint.h>

// The last bytes of RAM.
typedef struct HeapStatistics {
    uint32_t collections;
    uint32_t peak_bytes;
} HeapStatistics;

typedef struct ImageHeader {
    uint32_t handler_stack_top;  // the HeapStatistics lie just above it
    uint32_t reset;
    uint32_t fault_handlers[5];
    uint32_t magic;           // IMAGE_MAGIC
    uint32_t heap_limit;      // in bytes, bookkeeping included; 0 for all the RAM that is free
    uint16_t collect_always;  // not 0: collect at every allocation
    uint16_t move_always;     // not 0: move every object that can be moved, at every collection
    uint16_t board;           // its BoardId; this and the rest tell the emulator what to model
    uint8_t has_shield;
    uint8_t is_shield_add_on;  // the program is a micro:bit's, which also has the board's own buttons and pins
} ImageHeader;

enum { IMAGE_MAGIC = 0x31636274 };  // "tbc1"
