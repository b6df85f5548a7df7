// Checks a value against what the compiler inferred about it (--assert-facts).
#include "runtime/core/kinds.h"
#include "runtime/core/panic.h"
#include "runtime/core/string.h"

static Kinds kind_of_number(Value value) {
    double number = number_to_double(value);
    if (!double_equal(number, number)) return KIND_NAN;
    if (number_is_minus_zero(value)) return KIND_MINUS_ZERO;
    return double_equal(double_floor(number), number) ? KIND_INTEGER : KIND_FRACTION;
}

static Kinds kind_of(Value value) {
    if (is_small_integer(value)) return KIND_INTEGER;
    if (is_nullish(value)) return value == VALUE_NULL ? KIND_NULL : KIND_UNDEFINED;
    if (!is_pointer(value)) return value == VALUE_TRUE ? KIND_TRUE : KIND_FALSE;
    if (is_string(value)) return KIND_STRING;
    if (is_function(value)) return KIND_FUNCTION;
    switch (class_of(value)) {
    case CLASS_NUMBER: return kind_of_number(value);
    case CLASS_ARRAY: return KIND_ARRAY;
    case CLASS_BUFFER: return is_in_flash(value) ? KIND_FLASH_BUFFER : KIND_BUFFER;
    case CLASS_IMAGE: return KIND_IMAGE;
    case CLASS_MAP: return KIND_MAP;
    default: return KIND_INSTANCE;
    }
}

static bool is_described(Value value, const FactDescription *fact) {
    Kinds kind = kind_of(value);
    if (!(kind & fact->kinds)) return false;
    if (kind & KINDS_RANGED) return number_less_equal(fact->low, value) && number_less_equal(value, fact->high);
    for (int32_t index = 0; kind == KIND_STRING && fact->is_ascii && index < string_length(value); index++)
        if (string_code_unit(value, index) > 0x7f) return false;
    if (kind == KIND_STRING && fact->text == VALUE_TRUE) return is_in_flash(value);
    if (kind == KIND_STRING) return fact->text == VALUE_UNDEFINED || string_equal(fact->text, value);
    if (kind != KIND_INSTANCE || class_of(value) == CLASS_STORE || !fact->classes[0]) return true;
    const uint16_t *class_number = fact->classes;
    while (*class_number && *class_number != class_of(value)) class_number++;
    return *class_number != 0;
}

void assert_fact(Value value, uint32_t description) {
    if (!is_described(value, (const FactDescription *)description)) panic(PANIC_BROKEN_FACT, value);
}
