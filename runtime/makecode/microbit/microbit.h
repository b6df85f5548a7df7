// MakeCode's numbers for the parts of a micro:bit, which are also the sources of their events.
#pragma once

#include "runtime/chips/board.h"
#include "runtime/chips/nrf5/gpio.h"
#include "runtime/chips/nrf5/wiring.h"
#include "runtime/core/event.h"
#include "runtime/core/panic.h"
#include "runtime/linking.h"

enum {
    ID_BUTTON_A = 1,
    ID_BUTTON_B = 2,
    ID_BUTTON_AB = 3,
    ID_DISPLAY = 7,
    ID_RADIO = 9,
    ID_SERIAL = 12,
    ID_GESTURE = 13,
    ID_SOUND_LEVEL = 21,
    ID_P0 = 100,
    ID_LOGO = 121,
};

#ifdef BOARD_MICROBIT_V2
enum { IS_V2 = true };
#else
enum { IS_V2 = false };
#endif

// As MakeCode does, a v1 accepts a program that uses the v2's parts, and panics when it gets there.
INLINE void require_v2(void) {
    if (!IS_V2) panic_with_code(PANIC_CODE_NEEDS_V2);
}

// For the drivers that make a gadget of the board, which may then run on batteries.
INLINE void allow_power_off(void) {
    if (IS_V2) LINK_ALSO(obey_power_button);
}

INLINE void listen_for(int32_t source, int32_t value, Value handler) {
    event_listen(source, value, handler, EVENT_QUEUE_IF_BUSY);
}

// Waits, awake, for a peripheral's event, and clears it.
INLINE void await_event(uint32_t base, uint32_t event) {
    while (!REGISTER(base, event)) {
    }
    REGISTER(base, event) = 0;
}
