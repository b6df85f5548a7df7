// Values as the runtime's C sees them: tests, small integers, headers and boxed numbers.
#pragma once

#include <stddef.h>

#include "runtime/core/layout.h"
#include "runtime/core/panic_codes.h"
#include "runtime/prototypes.h"

// At -Os gcc would otherwise call functions that are two instructions long.
#define INLINE static inline __attribute__((always_inline))
// Optimised for speed, with its loops left as they are written.
#define HOT __attribute__((optimize("O2", "no-ivopts", "no-tree-loop-distribute-patterns")))
// Keeps a slow path, and the registers that it needs, out of its caller.
#define OUT_OF_LINE __attribute__((noinline))

typedef union Header {
    uint32_t word;
    struct {
        uint16_t class_number;
        uint16_t words;
    };
} Header;

typedef struct __attribute__((packed, aligned(4))) BoxedNumber {
    Header header;
    union __attribute__((packed, aligned(4))) {
        double number;
        struct {
            uint32_t low, high;
        };
    };
} BoxedNumber;
_Static_assert(offsetof(BoxedNumber, number) == NUMBER_OFFSET && sizeof(BoxedNumber) == NUMBER_SIZE, "layout.h");

typedef struct Statics {
    uint32_t *next, *limit;
    Value receiver;
    Value globals[];
} Statics;
_Static_assert(offsetof(Statics, limit) == STATICS_LIMIT_OFFSET, "layout.h");
_Static_assert(offsetof(Statics, receiver) == STATICS_RECEIVER_OFFSET, "layout.h");
_Static_assert(offsetof(Statics, globals) == STATICS_GLOBALS_OFFSET, "layout.h");
extern Statics statics;

enum { RAM_ADDRESS = 0x20000000 };  // where Arm's memory map starts it

#define HEADER_WORD(class_number, words) ((uint32_t)(words) << HEADER_SIZE_SHIFT | (class_number))
#define WORDS_OF(type) (sizeof(type) / sizeof(uint32_t))

INLINE bool is_small_integer(Value value) { return value & 1; }
INLINE bool is_pointer(Value value) { return (value & 3) == 0 && value != VALUE_UNDEFINED; }
INLINE bool is_nullish(Value value) { return value == VALUE_UNDEFINED || value == VALUE_NULL; }

INLINE bool fits_small_integer(int32_t number) { return (number ^ (int32_t)((uint32_t)number << 1)) >= 0; }
INLINE Value tag_integer(int32_t number) { return ((uint32_t)number << 1) + 1; }
INLINE int32_t untag_integer(Value value) { return (int32_t)value >> 1; }

// These three take a pointer.
INLINE Header *header_of(Value object) { return (Header *)object; }
INLINE uint32_t class_of(Value object) { return header_of(object)->class_number; }
INLINE bool is_in_flash(Value object) { return object < RAM_ADDRESS; }

INLINE bool is_string_class(uint32_t class_number) {
    return class_number - CLASS_FIRST_STRING <= CLASS_LAST_STRING - CLASS_FIRST_STRING;
}
INLINE bool is_function_class(uint32_t class_number) {
    return class_number == CLASS_FUNCTION || class_number == CLASS_RECEIVER_FUNCTION;
}

// These take any value.
INLINE bool has_class(Value value, ClassNumber class_number) {
    return is_pointer(value) && class_of(value) == class_number;
}
INLINE bool is_number(Value value) { return is_small_integer(value) || has_class(value, CLASS_NUMBER); }
INLINE bool is_string(Value value) { return is_pointer(value) && is_string_class(class_of(value)); }
INLINE bool is_function(Value value) { return is_pointer(value) && is_function_class(class_of(value)); }
INLINE bool is_primitive(Value value) { return !is_pointer(value) || class_of(value) <= CLASS_LAST_STRING; }

// Whether only the same word is strictly equal to this value. A boxed zero is -0, which equals the integer.
INLINE bool is_compared_by_word(Value value) {
    return is_pointer(value) ? class_of(value) > CLASS_LAST_STRING : value != tag_integer(0);
}

INLINE BoxedNumber *as_boxed_number(Value value) { return (BoxedNumber *)value; }

INLINE int32_t clamp(int32_t number, int32_t lowest, int32_t highest) {
    if (number < lowest) return lowest;
    return number > highest ? highest : number;
}

// A number, or undefined, as the index of an element.
INLINE int32_t element_index(Value index) {
    return __builtin_expect(is_small_integer(index), 1) ? untag_integer(index) : number_to_element(index);
}

// A position given to `slice`, as an index from 0 to `length`.
INLINE int32_t slice_position(int32_t position, int32_t length) {
    if ((uint32_t)position <= (uint32_t)length) return position;
    if (position > 0) return length;
    return position + length < 0 ? 0 : position + length;
}

// Spreads the bits of a word, so that the low ones can index a hash table.
INLINE uint32_t hash_mix(uint32_t word) {
    word *= 0x9e3779b1;  // 2^32 over the golden ratio
    return word ^ word >> 16;
}
