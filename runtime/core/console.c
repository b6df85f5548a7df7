// The console: text goes to the board's serial port as UTF-8.
#include "runtime/chips/board.h"
#include "runtime/core/string.h"

void console_write(Value string) {
    for (int32_t index = 0; index < string_length(string);) {
        if (class_of(string) == CLASS_STRING && as_string(string)->bytes[index] <= INT8_MAX) {
            board_write_byte(as_string(string)->bytes[index++]);
            continue;
        }
        uint8_t bytes[UTF8_LONGEST];
        int32_t count = string_next_utf8(string, &index, bytes);
        for (int32_t place = 0; place < count; place++) board_write_byte(bytes[place]);
    }
}

void console_write_line(Value string) {
    console_write(string);
    board_write_byte('\n');
}

void console_write_ascii_line(Value string) {
    for (int32_t index = 0; index < string_length(string); index++) board_write_byte(string_text(string)->bytes[index]);
    board_write_byte('\n');
}

void console_log(int32_t priority, Value string) {
    (void)priority;  // MakeCode's console has already left out what is below its threshold
    console_write(string);
}
