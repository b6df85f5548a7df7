// Stepping through UTF-8 that is known to be well formed. A lone surrogate counts as a character like any other.
#pragma once

#include "compiler/support/base.h"

enum { UTF8_LONGEST = 4, LAST_ASCII = 0x7f };

typedef struct Character {
    int code, size;
} Character;

static inline bool is_ascii(char byte) { return (uint8_t)byte <= LAST_ASCII; }
static inline bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

// The nearest offset at or before, and at or after, this one that does not lie inside a character. The text must have
// a byte at the offset, if only its final NUL.
static inline int character_start(const char *text, int offset) {
    while (offset > 0 && !starts_character(text[offset])) offset--;
    return offset;
}

static inline int character_end(const char *text, int offset) {
    while (!starts_character(text[offset])) offset++;
    return offset;
}

// Reads nothing past a NUL, so a character that is cut short does no harm.
static inline Character decode_character(const char *text) {
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0xc0) return (Character){lead, 1};
    int size = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    Character character = {lead & 0x7f >> size, 1};
    while (character.size < size && !starts_character(text[character.size]))
        character.code = character.code << 6 | (text[character.size++] & 0x3f);
    return character;
}

// Returns how many bytes it wrote.
static inline int encode_character(char *out, uint32_t code) {
    static const uint8_t lead_bits[UTF8_LONGEST] = {0, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out[0] = (char)(lead_bits[following] | code >> 6 * following);
    for (int i = 1; i <= following; i++) out[i] = (char)(0x80 | (code >> 6 * (following - i) & 0x3f));
    return following + 1;
}
