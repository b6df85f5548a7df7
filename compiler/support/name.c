// The table of interned text, and its conversion to and from UTF-16.
#include "compiler/support/name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"

const Name *intern(Names *names, const char *text, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash_word(hash, (uint8_t)text[i]);
    Name *first = table_find(&names->by_hash, hash);
    for (Name *name = first; name; name = name->same_hash)
        if ((size_t)name->length == length && (!length || memcmp(name->text, text, length) == 0)) return name;

    Name *name = arena_allocate(names->arena, sizeof(Name) + length + 1);
    *name = (Name){first, names->count++, (int)length};
    if (length) memcpy(name->text, text, length);
    table_insert(names->arena, &names->by_hash, hash, name);
    return name;
}

const Name *intern_text(Names *names, const char *text) { return intern(names, text, strlen(text)); }

bool name_is(const Name *name, const char *text) {
    return (size_t)name->length == strlen(text) && strcmp(name->text, text) == 0;
}

bool is_numeric_name(const Name *name) {
    if (!isdigit((uint8_t)name->text[name->text[0] == '-']))
        return name_is(name, "Infinity") || name_is(name, "-Infinity");
    char *end;
    strtod(name->text, &end);
    return !*end;
}

// Library converters refuse lone surrogates, which JavaScript strings may hold.
CodeUnits name_code_units(Arena *arena, const Name *name) {
    CodeUnits units = {0};
    for (int i = 0; i < name->length;) {
        Character character = decode_character(name->text + i);
        uint32_t point = (uint32_t)character.code;
        i += character.size;
        if (point > 0xffff) {
            PUSH(arena, units, (uint16_t)(0xd7c0 + (point >> 10)));
            point = 0xdc00 | (point & 0x3ff);
        }
        PUSH(arena, units, (uint16_t)point);
    }
    return units;
}

const Name *intern_code_units(Names *names, CodeUnits units) {
    Arena scratch = {0};
    char *text = NEW_ARRAY(&scratch, char, units.count * 3);
    size_t length = 0;
    for (int i = 0; i < units.count; i++) {
        uint32_t point = units.items[i];
        if (point >> 10 == 0x36 && i + 1 < units.count && units.items[i + 1] >> 10 == 0x37)
            point = (point - 0xd7c0) << 10 | (units.items[++i] & 0x3ff);
        length += (size_t)encode_character(text + length, point);
    }
    const Name *name = intern(names, text, length);
    arena_release(&scratch);
    return name;
}

bool name_is_among(const Name *name, const char *words) {
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (length == (size_t)name->length && memcmp(word, name->text, length) == 0) return true;
        word += length;
    }
    return false;
}
