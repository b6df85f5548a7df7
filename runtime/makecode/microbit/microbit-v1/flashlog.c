// The data log needs the v2's interface chip.
#include "runtime/makecode/microbit/microbit.h"

static int32_t refuse(void) {
    require_v2();
    return 0;
}

int32_t flashlog_begin_row(void) { return refuse(); }
int32_t flashlog_end_row(void) { return refuse(); }
int32_t flashlog_add_value(Value name, Value value) { return (void)name, (void)value, refuse(); }
int32_t flashlog_add_text(Value text) { return (void)text, refuse(); }
int32_t flashlog_count_rows(uint32_t first) { return (void)first, refuse(); }
Value flashlog_rows(uint32_t first, int32_t count) { return (void)first, (void)count, refuse(); }
void flashlog_clear(bool is_thorough) { (void)is_thorough, refuse(); }

// These only say how rows are to be written, and none will be.
void flashlog_set_stamp(int32_t format) { (void)format; }
void flashlog_set_mirroring(bool is_on) { (void)is_on; }
