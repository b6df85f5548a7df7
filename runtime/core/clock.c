// The time, as programs read it.
#include "runtime/chips/board.h"
#include "runtime/core/value.h"

uint32_t clock_millis(void) { return board_millis(); }

int32_t clock_micros(void) { return board_micros() & SMALL_INTEGER_MAX; }

void clock_wait_micros(int32_t micros) {
    uint32_t start = board_micros();
    while ((int32_t)((uint32_t)board_micros() - start) < micros) continue;
}
