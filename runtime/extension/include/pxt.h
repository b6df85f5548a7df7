// What the C++ of a MakeCode package includes: the values of TypeScript, and on a micro:bit `uBit` too.
#pragma once

#ifdef MICROBIT_CODAL
#include "MicroBit.h"
#endif

#include "thumbc/typescript.h"

namespace pxt {

enum { QUEUE_IF_BUSY = 16 };

#ifdef MICROBIT_CODAL

#define MSTR(string) ManagedString((string)->getUTF8Data(), (string)->getUTF8Size())

typedef MicroBitPin DevicePin;
typedef BoxedString StringData;  // its name in the first releases of pxt

using ::uBit;

inline String PSTR(ManagedString text) { return mkString(text.toCharArray(), text.length()); }

// Null for a number that is no pin's.
static inline MicroBitPin *getPin(int id) { return microbit_pin(id); }

inline uint64_t current_time_us() { return system_timer_current_time_us(); }
inline void sleep_us(uint64_t micros) { target_wait_us(micros); }
inline void target_reset() { microbit_reset(); }

#else

inline uint64_t current_time_us() { return thumbc::board_micros(); }
inline void sleep_us(uint64_t micros) { thumbc::clock_wait_micros(micros); }

#endif

// In line, so that a constant source links no driver but its own.
__attribute__((always_inline)) inline void registerWithDal(int source, int value, Action handler,
                                                           int flags = QUEUE_IF_BUSY) {
#ifdef MICROBIT_CODAL
    if (source <= MICROBIT_ID_BUTTON_AB) thumbc::buttons_start(source);
    if (source == MICROBIT_ID_GESTURE) thumbc::gestures_start();
#endif
    thumbc::event_listen(source, value, thumbc::extension_function(thumbc::word(handler)), flags);
}

}  // namespace pxt

using namespace pxt;
