// The console of a handheld, which has no serial port to spare.
//
// Text goes to the processor's trace port, if a debugger has turned that on. The last rows are also kept, for a panic
// to show on the screen.
#include "runtime/chips/board.h"
#include "runtime/chips/handheld/handheld.h"
#include "runtime/chips/system.h"

static struct {
    uint8_t oldest, length;  // the row being written is the one before the oldest
    char rows[CONSOLE_ROWS][CONSOLE_COLUMNS];
} console;

static char *row_at(uint32_t row) { return console.rows[(console.oldest + row) % CONSOLE_ROWS]; }
const char *console_row(uint32_t row) { return row_at(row); }

// Moves the last `carried` characters to a new row.
static void start_row(uint32_t carried) {
    char *from = row_at(CONSOLE_ROWS - 1) + console.length - carried, *to = row_at(0);
    for (uint32_t index = 0; index < CONSOLE_COLUMNS; index++) to[index] = index < carried ? from[index] : 0;
    if (carried) *from = 0;
    console.oldest = (console.oldest + 1) % CONSOLE_ROWS;
    console.length = carried;
}

// Rows break between words, so that a panic's line can be typed in again.
static void keep(char character) {
    if (character == '\n') start_row(0);
    if (character == '\n' || character == '\r') return;
    if (console.length == CONSOLE_COLUMNS) {
        const char *end = row_at(CONSOLE_ROWS - 1) + CONSOLE_COLUMNS;
        int word = 0;
        while (character != ' ' && word < CONSOLE_COLUMNS && end[-1 - word] != ' ') word++;
        start_row(word % CONSOLE_COLUMNS);
        if (character == ' ') return;
    }
    row_at(CONSOLE_ROWS - 1)[console.length++] = character;
}

void board_write_byte(uint8_t byte) {
    keep(byte);
    if (!(REGISTER(TRACE_PORT, ITM_TCR) & REGISTER(TRACE_PORT, ITM_TER) & 1)) return;
    while (!REGISTER(TRACE_PORT, ITM_STIMULUS)) continue;
    REGISTER_8(TRACE_PORT, ITM_STIMULUS) = byte;
}
