// Numbers in a buffer's bytes, in each of MakeCode's NumberFormats.
#include "runtime/number/formats.h"

#include "runtime/core/buffer.h"

typedef union Bytes {
    uint8_t bytes[8];
    float single;
    double number;
} Bytes;

INLINE bool lies_within(const Buffer *buffer, int32_t offset, int32_t size) {
    return offset >= 0 && offset <= buffer->length - size;
}

// Copies nothing unless the whole number lies within the buffer.
static void transfer(Buffer *buffer, int32_t offset, uint32_t traits, Bytes *number, bool is_store) {
    int32_t size = traits & FORMAT_SIZE_MASK, flip = traits & FORMAT_BIG_ENDIAN ? size - 1 : 0;
    if (!lies_within(buffer, offset, size)) return;
    for (int32_t i = 0; i < size; i++) {
        if (is_store)
            buffer->bytes[offset + i] = number->bytes[i ^ flip];
        else
            number->bytes[i ^ flip] = buffer->bytes[offset + i];
    }
}

int32_t number_format_size(int32_t format) { return format_traits(format) & FORMAT_SIZE_MASK; }

OUT_OF_LINE static Value get_float(Value buffer, uint32_t traits, int32_t offset) {
    Bytes number = {.number = 0};
    transfer(as_buffer(buffer), offset, traits, &number, false);
    return number_from_double((traits & FORMAT_SIZE_MASK) == 4 ? number.single : number.number);
}

OUT_OF_LINE static void set_float(Value buffer, uint32_t traits, int32_t offset, Value value) {
    Bytes number = {.number = number_to_double(value)};
    if ((traits & FORMAT_SIZE_MASK) == 4) number.single = number.number;
    transfer(as_writable_buffer(buffer), offset, traits, &number, true);
}

// An integer passes through the top of a word, so that one shift extends its sign.
Value buffer_get_number(Value buffer, int32_t format, int32_t offset) {
    uint32_t traits = format_traits(format), size = traits & FORMAT_SIZE_MASK, word = 0;
    if (traits & FORMAT_FLOAT) return get_float(buffer, traits, offset);
    if (size == 0 || !lies_within(as_buffer(buffer), offset, size)) return tag_integer(0);
    for (const uint8_t *byte = as_buffer(buffer)->bytes + offset, *end = byte + size; byte != end; byte++)
        word = word >> 8 | (uint32_t)*byte << 24;
    uint32_t spare_bits = 32 - 8 * size;
    if (traits & FORMAT_BIG_ENDIAN) word = __builtin_bswap32(word) << spare_bits;
    return traits & FORMAT_SIGNED ? number_from_int32((int32_t)word >> spare_bits)
                                  : number_from_uint32(word >> spare_bits);
}

void buffer_set_number(Value buffer, int32_t format, int32_t offset, Value value) {
    uint32_t traits = format_traits(format), size = traits & FORMAT_SIZE_MASK;
    if (traits & FORMAT_FLOAT) return set_float(buffer, traits, offset, value);
    uint32_t word = is_small_integer(value) ? untag_integer(value) : number_to_int32(value);
    if (size == 0 || !lies_within(as_buffer(buffer), offset, size)) return;
    if (traits & FORMAT_BIG_ENDIAN) word = __builtin_bswap32(word) >> (32 - 8 * size);
    for (uint8_t *byte = as_writable_buffer(buffer)->bytes + offset, *end = byte + size; byte != end;
         byte++, word >>= 8)
        *byte = word;
}
