// Reads values out of the device's memory, by the rules of runtime/core/layout.h.
#include "tools/reports/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/ir/program.h"

enum { SHOWN_DEPTH = 2, SHOWN_ITEMS = 8, SHOWN_CHARACTERS = 200 };

static const struct {
    const char *one, *many;
} builtin_words[CLASS_FIRST_PROGRAM] = {
    [CLASS_STORE] = {"a block of values", "contents of arrays and objects"},
    [CLASS_FREE] = {"a freed object", "free, in gaps"},
    [CLASS_FIBER] = {"a fiber", "fibers and event handlers"},
    [CLASS_BOOLEAN] = {"the boolean", "stacks of waiting fibers"},
    [CLASS_NUMBER] = {"the number", "numbers"},
    [CLASS_STRING] = {"the string", "strings"},
    [CLASS_WIDE_STRING] = {"the string", "strings"},
    [CLASS_PREFIX_STRING] = {"the string", "strings"},
    [CLASS_FUNCTION] = {"a function", "closures"},
    [CLASS_RECEIVER_FUNCTION] = {"a function", "closures"},
    [CLASS_ARRAY] = {"an array", "arrays"},
    [CLASS_BUFFER] = {"a buffer", "buffers"},
    [CLASS_IMAGE] = {"an image", "images"},
    [CLASS_MAP] = {"an object literal", "object literals"},
};

static uint32_t read_bytes(const DeviceMemory *memory, uint32_t address, uint32_t size) {
    const CpuState *state = memory->state;
    const uint8_t *bytes = address - RAM_START <= state->ram_size - size ? state->ram + (address - RAM_START)
                                                                         : image_bytes_at(memory->image, address, size);
    uint32_t value = 0;
    if (bytes) memcpy(&value, bytes, size);
    return value;
}

uint32_t read_device_word(const DeviceMemory *memory, uint32_t address) { return read_bytes(memory, address, 4); }

static double read_double(const DeviceMemory *memory, uint32_t address) {
    uint32_t words[] = {read_device_word(memory, address), read_device_word(memory, address + 4)};
    double number = 0;
    memcpy(&number, words, sizeof number);
    return number;
}

static bool is_nullish(Value value) { return value == VALUE_UNDEFINED || value == VALUE_NULL; }

static int class_number_of(const DeviceMemory *memory, Value value) {
    if (value % 4) return value % 2 ? CLASS_NUMBER : CLASS_BOOLEAN;
    return (int)read_bytes(memory, value + HEADER_CLASS_OFFSET, 2);
}

static bool is_string_class(int number) { return number >= CLASS_FIRST_STRING && number <= CLASS_LAST_STRING; }

static const Class *program_class(const DeviceMemory *memory, int number) {
    ClassList classes = memory->counted ? numbered_classes(memory->counted) : (ClassList){0};
    int index = number - CLASS_FIRST_PROGRAM;
    return index >= 0 && index < classes.count ? classes.items[index] : NULL;
}

const char *class_heading(const DeviceMemory *memory, int class_number) {
    if (class_number < CLASS_FIRST_PROGRAM) return builtin_words[class_number].many;
    const Class *class = program_class(memory, class_number);
    return class ? class->name : format_text(memory->arena, "class %d", class_number);
}

static const char *show_number(Arena *arena, double number) {
    if (!isfinite(number)) return isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity";
    const char *rounded = format_text(arena, "%.15g", number);
    return strtod(rounded, NULL) == number ? rounded : format_text(arena, "%.17g", number);
}

// Control characters become spaces, so that the text stays on its line and cannot act on a terminal.
static const char *string_contents(const DeviceMemory *memory, Value string) {
    uint32_t length = read_device_word(memory, string + LENGTH_OFFSET);
    if (class_number_of(memory, string) == CLASS_PREFIX_STRING)
        string = read_device_word(memory, string + BYTES_OFFSET);
    uint32_t unit_size = class_number_of(memory, string) == CLASS_WIDE_STRING ? 2 : 1;
    CodeUnits units = {0};
    for (uint32_t i = 0; i < MIN(length, SHOWN_CHARACTERS); i++) {
        uint16_t unit = (uint16_t)read_bytes(memory, string + BYTES_OFFSET + i * unit_size, unit_size);
        PUSH(memory->arena, units, unit < ' ' ? ' ' : unit);
    }
    Names names = {.arena = memory->arena};
    return format_text(memory->arena, "%s%s", intern_code_units(&names, units)->text,
                       length > SHOWN_CHARACTERS ? "..." : "");
}

static const char *show_nested(const DeviceMemory *memory, Value value, int depth);

// The items of a container, as they are gathered.
typedef struct Items {
    Text text;
    int count;
} Items;

// Returns whether there is room for more.
static bool add_item(Items *items, const char *key, const char *value) {
    if (items->count) text_print(&items->text, ", ");
    if (items->count++ == SHOWN_ITEMS) {
        text_print(&items->text, "...");
        return false;
    }
    text_print(&items->text, "%s%s%s", key ? key : "", key ? ": " : "", value);
    return true;
}

// A map is an array of keys and values in turn.
static const char *show_elements(const DeviceMemory *memory, Value container, bool is_map, int depth) {
    Items items = {.text.arena = memory->arena};
    uint32_t length = MIN(read_device_word(memory, container + LENGTH_OFFSET), memory->state->ram_size);
    uint32_t elements = read_device_word(memory, container + ARRAY_ELEMENTS_OFFSET);
    for (uint32_t i = is_map; i < length; i += 1 + is_map) {
        Value key = is_map ? read_device_word(memory, elements + 4 * (i - 1)) : VALUE_UNDEFINED;
        if (is_map && key == VALUE_UNDEFINED) continue;
        const char *value = show_nested(memory, read_device_word(memory, elements + 4 * i), depth + 1);
        if (!add_item(&items, is_map ? string_contents(memory, key) : NULL, value)) break;
    }
    return format_text(memory->arena, is_map ? "{ %s }" : "[%s]", text_string(&items.text));
}

static const char *show_field(const DeviceMemory *memory, Value object, const Storage *storage, int depth) {
    uint32_t address = object + (uint32_t)storage->offset, word = read_device_word(memory, address);
    if (storage->representation == AS_TAGGED) return show_nested(memory, word, depth + 1);
    if (storage->representation == AS_F64) return show_number(memory->arena, read_double(memory, address));
    if (is_only(storage->fact, KINDS_BOOLEAN)) return word ? "true" : "false";
    return show_number(memory->arena, is_uint32(storage->fact) ? (double)word : (int32_t)word);
}

// Fields that the program never reads are not in the object. Those that are undefined are left out too.
static const char *show_instance(const DeviceMemory *memory, Value object, const Class *class, int depth) {
    Items items = {.text.arena = memory->arena};
    FieldList fields = visible_fields(memory->arena, class);
    FOR_EACH (const Field *, field, fields) {
        const char *value = field->is_dropped ? NULL : show_field(memory, object, &field->storage, depth);
        if (value && strcmp(value, "undefined") != 0 && !add_item(&items, field->member->name->text, value)) break;
    }
    if (class->is_shape) return format_text(memory->arena, "{ %s }", text_string(&items.text));
    return items.count ? format_text(memory->arena, "%s { %s }", class->name, text_string(&items.text))
                       : describe_value(memory, object);
}

static const char *show_nested(const DeviceMemory *memory, Value value, int depth) {
    if (is_nullish(value)) return value == VALUE_NULL ? "null" : "undefined";
    int number = class_number_of(memory, value);
    if (number == CLASS_BOOLEAN) return value == VALUE_TRUE ? "true" : "false";
    if (number == CLASS_NUMBER)
        return show_number(memory->arena, value % 2 ? (int32_t)value >> 1 : read_double(memory, value + NUMBER_OFFSET));
    if (is_string_class(number)) return format_text(memory->arena, "\"%s\"", string_contents(memory, value));
    if (depth == SHOWN_DEPTH) return describe_value(memory, value);
    if (number == CLASS_ARRAY || number == CLASS_MAP) return show_elements(memory, value, number == CLASS_MAP, depth);
    const Class *class = program_class(memory, number);
    return class ? show_instance(memory, value, class, depth) : describe_value(memory, value);
}

const char *show_value(const DeviceMemory *memory, Value value) { return show_nested(memory, value, 0); }

const char *describe_value(const DeviceMemory *memory, Value value) {
    if (is_nullish(value)) return show_value(memory, value);
    int number = class_number_of(memory, value);
    const Class *class = program_class(memory, number);
    if (class && class->is_shape) number = CLASS_MAP;
    if (number >= CLASS_FIRST_PROGRAM)
        return format_text(memory->arena, "an instance of %s", class_heading(memory, number));
    if (number < CLASS_BOOLEAN || number > CLASS_LAST_STRING) return builtin_words[number].one;
    return format_text(memory->arena, "%s %s", builtin_words[number].one, show_value(memory, value));
}
