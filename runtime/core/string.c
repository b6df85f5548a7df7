// Making strings. Text is wide only if it must be, so a wide string never equals a narrow one.
#include "runtime/core/string.h"

#include "runtime/core/array.h"
#include "runtime/core/assembly.h"
#include "runtime/core/heap.h"
#include "runtime/core/memory.h"
#include "runtime/linking.h"

DECLARE_IF_LINKED(string_char_at);

enum {
    ASCII_COUNT = 128,
    LATIN1_MAX = 0xff,
    // Below this length, copying the left side again costs less than a prefix does.
    APPEND_IN_PLACE_LENGTH = 64,
    LENGTH_LIMIT = 1 << 24,
};

const String empty_string = {.header = {HEADER_WORD(CLASS_STRING, 2)}};

typedef struct Character {
    uint32_t header, length, unit;
} Character;

#define ONE(unit) \
    { HEADER_WORD(CLASS_STRING, WORDS_OF(Character)), 1, (unit) }
#define FOUR(unit) ONE(unit), ONE((unit) + 1), ONE((unit) + 2), ONE((unit) + 3)
#define SIXTEEN(unit) FOUR(unit), FOUR((unit) + 4), FOUR((unit) + 8), FOUR((unit) + 12)
#define SIXTY_FOUR(unit) SIXTEEN(unit), SIXTEEN((unit) + 16), SIXTEEN((unit) + 32), SIXTEEN((unit) + 48)
static const Character ascii_characters[ASCII_COUNT] = {SIXTY_FOUR(0), SIXTY_FOUR(64)};

INLINE ClassNumber flat_class(bool wide) { return wide ? CLASS_WIDE_STRING : CLASS_STRING; }
INLINE uint32_t flat_words(uint32_t length, bool wide) { return (BYTES_OFFSET + (length << wide) + 3) / 4; }

String *string_allocate(uint32_t length, bool wide) {
    String *string = heap_take(flat_class(wide), flat_words(length, wide));
    string->length = length;
    return string;
}

Value string_from_latin1(const char *bytes, int32_t length) {
    return heap_copy_bytes((const uint8_t *)bytes, length, CLASS_STRING);
}

OUT_OF_LINE static Value allocate_character(uint32_t unit) {
    String *string = string_allocate(1, unit > LATIN1_MAX);
    string->units[0] = unit;
    return (Value)string;
}

Value string_from_code_unit(int32_t code) {
    uint16_t unit = code;
    return unit < ASCII_COUNT ? (Value)&ascii_characters[unit] : allocate_character(unit);
}

int32_t string_code_unit(Value string, int32_t index) { return text_unit(string_text(string), index); }

Value string_char_code_at(Value string, int32_t index) {
    static const BoxedNumber not_a_number = {{HEADER_WORD(CLASS_NUMBER, WORDS_OF(BoxedNumber))}, {__builtin_nan("")}};
    if ((uint32_t)index >= (uint32_t)string_length(string)) return (Value)&not_a_number;
    return tag_integer(text_unit(string_text(string), index));
}

OUT_OF_LINE static Value any_char_at(Value string, int32_t index) {
    return string_from_code_unit(string_code_unit(string, index));
}

HOT Value string_char_at(Value string, int32_t index) {
    if (__builtin_expect((uint32_t)index >= (uint32_t)string_length(string), 0)) return (Value)&empty_string;
    if (__builtin_expect(class_of(string) == CLASS_STRING, 1)) {
        uint32_t unit = as_string(string)->bytes[index];
        if (__builtin_expect(unit < ASCII_COUNT, 1)) return (Value)&ascii_characters[unit];
    }
    return any_char_at(string, index);
}

Value string_char_at_once(Value string, int32_t index) {
    if ((uint32_t)index >= (uint32_t)string_length(string)) return (Value)&empty_string;
    return allocate_character(string_code_unit(string, index));
}

Value string_get_tagged(Value string, Value index) { return string_char_at(string, element_index(index)); }

Value string_from_code_units(Value value) {
    const Array *codes = as_array(value);
    uint32_t all = 0;
    for (int32_t index = 0; index < codes->length; index++) all |= (uint16_t)untag_integer(codes->elements[index]);
    String *string = string_allocate(codes->length, all > LATIN1_MAX);
    for (int32_t index = 0; index < codes->length; index++)
        text_set_unit(string, index, untag_integer(codes->elements[index]));
    return (Value)string;
}

// Copies all of `piece` into a flat string that is at least as wide, and returns the position after it.
static int32_t write_piece(String *text, int32_t position, Value piece) {
    const String *from = string_text(piece);
    int32_t length = string_length(piece);
    bool wide = text_is_wide(text);
    if (wide == text_is_wide(from))
        copy_bytes(text->bytes + (position << wide), from->bytes, length << wide);
    else
        for (int32_t index = 0; index < length; index++) text->units[position + index] = from->bytes[index];
    return position + length;
}

INLINE bool string_is_wide(Value string) { return text_is_wide(string_text(string)); }

static Value whole_as_prefix(String *whole) {
    String *prefix = heap_take(CLASS_PREFIX_STRING, WORDS_OF(String));
    prefix->length = whole->length;
    prefix->whole = whole;
    return (Value)prefix;
}

// A long string that gains a shorter one is taken to be growing, and gets room for more. The next append writes into
// that room, provided that no other string has claimed it, and only makes a new prefix.
OUT_OF_LINE static Value concat_any(Value left, Value right) {
    int32_t left_length = string_length(left), length = left_length + string_length(right);
    bool wide = string_is_wide(left) || string_is_wide(right), growing = class_of(left) == CLASS_PREFIX_STRING;
    String *whole = growing ? as_string(left)->whole : NULL;
    if (growing && whole->length == left_length && text_is_wide(whole) == wide &&
        flat_words(length, wide) <= whole->header.words) {
        whole->length = write_piece(whole, left_length, right);
        return whole_as_prefix(whole);
    }
    String *roomy = NULL;
    if (length >= APPEND_IN_PLACE_LENGTH && left_length >= string_length(right))
        roomy = heap_try_allocate(flat_class(wide), flat_words(length + (length >> (growing ? 1 : 3)), wide));
    String *text = roomy != NULL ? roomy : string_allocate(length, wide);
    text->length = write_piece(text, write_piece(text, 0, left), right);
    return roomy != NULL ? whole_as_prefix(roomy) : (Value)text;
}

// The usual case, two short narrow strings with memory at hand. gcc's code for it is half as long again.
ASSEMBLY_ROUTINE Value string_concat(IN_REGISTER Value left, IN_REGISTER Value right) {
    ASSEMBLY(
        "   ldr r2, [r0, #%c[length]]\n"
        "   cmp r2, #0\n"
        "   beq 4f\n"
        "   push {r3-r7, lr}\n"
        "   ldr r3, [r1, #%c[length]]\n"
        "   cmp r3, #0\n"
        "   beq 3f\n"
        "   ldrh r4, [r0]\n"
        "   ldrh r5, [r1]\n"
        "   adds r4, r5\n"  // no kind of string has a lower number than the narrow one
        "   cmp r4, #2 * %c[narrow]\n"
        "   bne 5f\n"
        "   adds r7, r2, r3\n"
        "   cmp r7, #%c[limit]\n"
        "   bhs 5f\n"
        "   mov r6, r9\n"
        "   ldm r6, {r4, r6}\n"  // next and limit
        "   adds r5, r7, #3\n"
        "   lsrs r5, #2\n"
        "   adds r5, #%c[bytes] / 4\n"
        "   lsls r5, #2\n"
        "   subs r6, r4\n"
        "   cmp r5, r6\n"
        "   bhi 5f\n"
        "   lsls r6, r5, #%c[size_shift] - 2\n"
        "   adds r6, #%c[narrow]\n"
        "   adds r5, r4\n"
        "   mov ip, r4\n"
        "   stm r4!, {r6, r7}\n"
        "   mov r6, r9\n"
        "   str r5, [r6]\n"
        "   adds r6, r4, r2\n"
        "   adds r0, #%c[bytes]\n"
        "1: ldm r0!, {r5}\n"  // the left side is aligned
        "   stm r4!, {r5}\n"
        "   cmp r4, r6\n"
        "   blo 1b\n"
        "   adds r1, #%c[bytes]\n"
        "2: subs r3, #1\n"
        "   ldrb r5, [r1, r3]\n"
        "   strb r5, [r6, r3]\n"
        "   bne 2b\n"
        "   mov r0, ip\n"
        "3: pop {r3-r7, pc}\n"
        "4: movs r0, r1\n"
        "   bx lr\n"
        "5: bl %c[any]\n"
        "   pop {r3-r7, pc}\n",
        CONSTANT(length, LENGTH_OFFSET), CONSTANT(bytes, BYTES_OFFSET), CONSTANT(narrow, CLASS_STRING),
        CONSTANT(limit, APPEND_IN_PLACE_LENGTH), CONSTANT(size_shift, HEADER_SIZE_SHIFT), CONSTANT(any, concat_any));
}

// A string that has been appended to before is likely to be again, and gets half as much room again.
OUT_OF_LINE static Value append_any(Value left, Value right) {
    if (string_length(right) == 0) return left;
    String *text = as_string(left);
    int32_t length = text->length + string_length(right), position = text->length;
    bool wide = string_is_wide(left) || string_is_wide(right);
    uint32_t roomy = flat_words(length + (is_in_flash(left) ? 0 : length / 2), wide);
    if (is_in_flash(left) || class_of(left) != flat_class(wide) ||
        (flat_words(length, wide) > text->header.words && !heap_extend(&text->header, roomy - text->header.words))) {
        text = heap_try_allocate(flat_class(wide), roomy);
        if (text == NULL) text = string_allocate(length, wide);
        write_piece(text, 0, left);
    }
    text->length = write_piece(text, position, right);
    return (Value)text;
}

HOT Value string_append(Value left, Value right) {
    String *text = as_string(left);
    int32_t count = string_length(right), length = text->length + count;
    if (__builtin_expect(class_of(left) + class_of(right) != 2 * CLASS_STRING || is_in_flash(left) ||
                             BYTES_OFFSET + length > 4 * text->header.words,
                         0))
        return append_any(left, right);
    text->length = length;
    while (--count >= 0) text->bytes[--length] = as_string(right)->bytes[count];
    return left;
}

Value string_join(Value array, Value separator) {
    const Array *pieces = as_array(array);
    if (pieces->length <= 1) return pieces->length == 1 ? pieces->elements[0] : (Value)&empty_string;
    int32_t length = -string_length(separator);
    bool wide = string_is_wide(separator);
    for (int32_t index = 0; index < pieces->length && length < LENGTH_LIMIT; index++) {
        length += string_length(separator) + string_length(pieces->elements[index]);
        wide |= string_is_wide(pieces->elements[index]);
    }
    String *text = string_allocate(length, wide);
    int32_t position = 0;
    for (int32_t index = 0; index < pieces->length; index++) {
        if (index > 0 && string_length(separator) > 0) position = write_piece(text, position, separator);
        position = write_piece(text, position, pieces->elements[index]);
    }
    return (Value)text;
}

OUT_OF_LINE static Value string_from_units(const uint16_t *units, int32_t length) {
    uint32_t all = 0;
    for (int32_t index = 0; index < length; index++) all |= units[index];
    String *string = string_allocate(length, all > LATIN1_MAX);
    for (int32_t index = 0; index < length; index++) text_set_unit(string, index, units[index]);
    return (Value)string;
}

Value string_slice(Value string, int32_t start, int32_t end) {
    start = slice_position(start, string_length(string));
    int32_t length = slice_position(end, string_length(string)) - start;
    if (length <= 0) return (Value)&empty_string;
    if (length == string_length(string)) return string;
    if (length == 1 && string_char_at_if_linked) return string_char_at_if_linked(string, start);
    const String *text = string_text(string);
    if (text_is_wide(text)) return string_from_units(text->units + start, length);
    return heap_copy_bytes(text->bytes + start, length, CLASS_STRING);
}

HOT Value string_flip_ascii_case(Value string, int32_t first) {
    enum { LETTER_COUNT = 26, CASE_BIT = 'a' - 'A' };
    const String *text = string_text(string);
    if (text_is_wide(text)) return (Value)&empty_string;
    String *flipped = string_allocate(string_length(string), false);
    for (int32_t index = flipped->length; index-- > 0;) {
        uint32_t unit = text->bytes[index];
        if (unit >= ASCII_COUNT) return (Value)&empty_string;
        flipped->bytes[index] = unit - first < LETTER_COUNT ? unit ^ CASE_BIT : unit;
    }
    return (Value)flipped;
}
