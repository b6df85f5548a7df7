// Interned text: identifiers and string constants. Equal text is the same pointer.
#pragma once

#include "compiler/support/list.h"
#include "compiler/support/table.h"

// The text is UTF-8, except that a lone surrogate is encoded like any other code point (WTF-8).
// It may hold NUL bytes, and one more follows it.
typedef struct Name {
    struct Name *same_hash;
    int id;  // dense, in order of first appearance
    int length;
    char text[];
} Name;

typedef struct Names {
    Arena *arena;
    Table by_hash;
    int count;
} Names;

const Name *intern(Names *names, const char *text, size_t length);

// The identifier #name reads like the string "#name", and yet is another name: it ends in a NUL.
static inline const Name *private_name(Names *names, const Name *name) {
    return intern(names, name->text, (size_t)name->length + 1);
}
static inline bool is_private_name(const Name *name) { return name->text[0] == '#' && !name->text[name->length - 1]; }
const Name *intern_text(Names *names, const char *text);
bool name_is(const Name *name, const char *text);
bool name_is_among(const Name *name, const char *words);  // which spaces separate

// Whether a number could be a key of this name.
bool is_numeric_name(const Name *name);

// JavaScript's view of a string.
typedef LIST(uint16_t) CodeUnits;
CodeUnits name_code_units(Arena *arena, const Name *name);
const Name *intern_code_units(Names *names, CodeUnits units);
