// The `flashlog` package: rows of named values become lines of CSV, and a new name a new line of headings.
//
// A row is put together without waiting, so that two fibers' rows never mix. Fibers then take turns at the flash.
#include <string.h>

#include "runtime/core/array.h"
#include "runtime/core/buffer.h"
#include "runtime/core/heap.h"
#include "runtime/core/string.h"
#include "runtime/makecode/microbit/microbit-v2/log_file.h"
#include "runtime/makecode/microbit/microbit.h"

enum { ID_LOG = 44, EVENT_FULL = 1, EVENT_NEXT_TURN = 2, CHUNK_BYTES = 64 };
enum { ERROR_INVALID_PARAMETER = -1001, ERROR_FULL = -1005, ERROR_NO_ROW = -1015 };

// Each is how many milliseconds the timestamp's last digit stands for.
enum { STAMP_NONE = 0, STAMP_MILLISECONDS = 1, STAMP_SECONDS = 10, STAMP_MINUTES = 600, STAMP_HOURS = 36000 };

// The start of a line, kept because programs read the log in order.
typedef struct Place {
    uint32_t line, offset;
} Place;

CONSTANT_STRING(comma, ",");
CONSTANT_STRING(line_end, "\n");

static Root names, values;  // arrays of strings, a column each; undefined until the log is open
static bool is_in_row, has_new_names, has_text, mirrors;
static uint32_t stamp_unit;
static uint16_t next_turn, current_turn;
static Place last_read, last_counted;

static void take_turn(void) {
    for (uint16_t turn = next_turn++; turn != current_turn;) event_wait(ID_LOG, EVENT_NEXT_TURN);
}

static void end_turn(void) {
    if (++current_turn != next_turn) event_raise(ID_LOG, EVENT_NEXT_TURN);
}

// Reading.

// Goes on from `place` to the start of that line, or else of the last.
static Place seek(Place place, uint32_t line) {
    uint8_t chunk[CHUNK_BYTES];
    for (uint32_t offset = place.offset, size; place.line < line && offset < log_file_size(); offset += size) {
        size = log_file_size() - offset < CHUNK_BYTES ? log_file_size() - offset : CHUNK_BYTES;
        log_file_read(offset, chunk, size);
        for (uint32_t i = 0; i < size && place.line < line; i++)
            if (chunk[i] == '\n') place = (Place){place.line + 1, offset + i + 1};
    }
    return place;
}

static Value read_text(uint32_t start, uint32_t end) {
    Value buffer = buffer_new((int32_t)(end - start));
    log_file_read(start, as_buffer(buffer)->bytes, end - start);
    return buffer_to_string(buffer);
}

// Columns.

static void add_column(int32_t index, Value name) {
    array_insert_at(names.value, index, name);
    array_insert_at(values.value, index, (Value)&empty_string);
}

static void forget_columns(void) {
    root_set(&names, array_new(0));
    root_set(&values, array_new(0));
    is_in_row = has_new_names = has_text = false;
}

static void read_columns(void) {
    int32_t offset = log_file_heading();
    Value line = offset < 0 ? (Value)&empty_string : read_text(offset, seek((Place){0, offset}, 1).offset);
    forget_columns();
    has_text = log_file_size() > 0;
    for (int32_t start = 0, at = 0; at < string_length(line); at++) {
        if (string_code_unit(line, at) != ',' && string_code_unit(line, at) != '\n') continue;
        add_column(as_array(names.value)->length, string_slice(line, start, at));
        start = at + 1;
    }
}

static void open_log(void) {
    if (names.value) return;
    take_turn();
    if (!names.value) {
        log_file_open();
        read_columns();
    }
    end_turn();
}

// As in CODAL, underscores replace tabs, separators in a cell, and what would end the page's comment. They also replace
// what the page would take for the end of the text.
static Value cleaned(Value string, bool is_cell) {
    static const char *const unwanted[] = {"-->", "--!>", "\xef\xbf\xbd"};
    Buffer *text = as_buffer(buffer_from_string(string));
    for (uint8_t *at = text->bytes, *end = at + text->length; at < end; at++) {
        if (*at == 0 || *at == '\t' || (is_cell && (*at == ',' || *at == '\n'))) *at = '_';
        for (uint32_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++) {
            int32_t size = (int32_t)strlen(unwanted[i]);
            if (end - at >= size && memcmp(at, unwanted[i], size) == 0) memset(at, '_', size);
        }
    }
    return buffer_to_string((Value)text);
}

static void set_cell(Value name, Value value, bool goes_first) {
    int32_t count = as_array(names.value)->length, index = 0;
    while (index < count && !string_equal(as_array(names.value)->elements[index], name)) index++;
    if (index == count) {
        index = goes_first ? 0 : count;
        add_column(index, name);
        has_new_names = true;
    }
    as_array(values.value)->elements[index] = value;
}

static Value stamp_name(void) {
    const char *name = stamp_unit == STAMP_MILLISECONDS ? "Time (milliseconds)"
                       : stamp_unit == STAMP_SECONDS    ? "Time (seconds)"
                       : stamp_unit == STAMP_MINUTES    ? "Time (minutes)"
                       : stamp_unit == STAMP_HOURS      ? "Time (hours)"
                                                        : "Time (days)";
    return string_from_latin1(name, (int32_t)strlen(name));
}

// Any unit but milliseconds has two decimals.
static Value stamp(void) {
    char digits[12], *end = digits + sizeof digits, *first = end;
    bool has_decimals = stamp_unit != STAMP_MILLISECONDS;
    for (uint32_t rest = board_millis() / stamp_unit; rest || end - first < (has_decimals ? 4 : 1); rest /= 10) {
        if (has_decimals && end - first == 2) *--first = '.';
        *--first = (char)('0' + rest % 10);
    }
    return string_from_latin1(first, end - first);
}

// Writing.

static bool write_text(Value string, bool is_heading) {
    const Buffer *text = as_buffer(buffer_from_string(string));
    if (!log_file_append(text->bytes, text->length, is_heading)) {
        event_raise(ID_LOG, EVENT_FULL);
        return false;
    }
    for (int32_t i = 0; mirrors && i < text->length; i++) {
        if (text->bytes[i] == '\n') board_write_byte('\r');
        board_write_byte(text->bytes[i]);
    }
    return true;
}

// Either may be undefined. A row is left out if its headings did not fit.
static int32_t write_lines(Value headings, Value row) {
    has_text |= headings || row;
    take_turn();
    bool fits = (!headings || write_text(headings, true)) && (!row || write_text(row, false));
    has_new_names |= headings && !fits;
    end_turn();
    return fits ? 0 : ERROR_FULL;
}

static Value line_of(Value cells) { return string_concat(string_join(cells, (Value)&comma), (Value)&line_end); }

// The natives.

int32_t flashlog_end_row(void) {
    if (!is_in_row) return ERROR_NO_ROW;
    const Array *cells = as_array(values.value);
    bool has_values = false;
    for (int32_t i = 0; i < cells->length; i++) has_values |= string_length(cells->elements[i]) > 0;
    if (stamp_unit != STAMP_NONE) set_cell(stamp_name(), stamp(), !has_text);
    Value headings = has_new_names ? line_of(names.value) : VALUE_UNDEFINED;
    Value row = has_values ? line_of(values.value) : VALUE_UNDEFINED;
    for (int32_t i = 0; i < cells->length; i++) cells->elements[i] = (Value)&empty_string;
    is_in_row = has_new_names = false;
    return write_lines(headings, row);
}

int32_t flashlog_begin_row(void) {
    open_log();
    while (is_in_row) flashlog_end_row();
    is_in_row = true;
    return 0;
}

int32_t flashlog_add_value(Value name, Value value) {
    if (!is_string(name) || !is_string(value)) return ERROR_INVALID_PARAMETER;
    if (!is_in_row) flashlog_begin_row();
    set_cell(cleaned(name, true), cleaned(value, true), false);
    return 0;
}

// A `>` at the start could finish what the last text began.
int32_t flashlog_add_text(Value text) {
    CONSTANT_STRING(dashes, "--");
    if (!is_string(text)) return ERROR_INVALID_PARAMETER;
    open_log();
    Value joined = cleaned(string_concat((Value)&dashes, text), false);
    return write_lines(VALUE_UNDEFINED, string_slice(joined, dashes.length, string_length(joined)));
}

void flashlog_clear(bool erases_all) {
    open_log();
    forget_columns();
    take_turn();
    log_file_clear(erases_all);
    last_read = last_counted = (Place){0};
    end_turn();
}

void flashlog_set_stamp(int32_t unit) {
    open_log();
    stamp_unit = unit > 0 ? unit : STAMP_NONE;
}

void flashlog_set_mirroring(bool is_on) { mirrors = is_on; }

// Headings count as rows.
int32_t flashlog_count_rows(uint32_t first) {
    open_log();
    take_turn();
    last_counted = seek(last_counted, UINT32_MAX);
    end_turn();
    return first < last_counted.line ? (int32_t)(last_counted.line - first) : 0;
}

// As in CODAL, the last line keeps its end only if there were fewer than `count`.
Value flashlog_rows(uint32_t first, int32_t count) {
    open_log();
    take_turn();
    Place start = seek(last_read.line <= first ? last_read : (Place){0}, first);
    Value text = (Value)&empty_string;
    if (start.line == first && count > 0) {
        Place end = seek(start, first + count);
        text = read_text(start.offset, end.line == first + count ? end.offset - 1 : log_file_size());
    }
    last_read = start;
    end_turn();
    return text;
}
