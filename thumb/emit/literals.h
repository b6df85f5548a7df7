// Constants as words, and the objects in flash that they point to.
#pragma once

#include "thumb/emit/emitter.h"

// An address, with the number as an offset, or with no symbol the number alone.
typedef struct Literal {
    LinkSymbol *symbol;
    int32_t number;
} Literal;

static inline int32_t tag_integer(int32_t integer) { return (int32_t)((uint32_t)integer * 2 + 1); }
uint32_t header_word(int class_number, int size);

// Of a constant, or of a frozen allocation.
Literal tagged_literal(Emitter *emitter, const Instruction *constant);

// The words of a constant in any representation, the low one first. Gives how many there are.
int literal_words(Emitter *emitter, const Instruction *constant, Representation representation, Literal words[2]);

// The words of a new instance, its header included, or the items of a new container. Zero stands in for each operand
// that is not static.
LinkSymbol *template_of(Emitter *emitter, const Instruction *allocation);

ThumbData *new_literal_data(Emitter *emitter, const char *name);
void append_literal(Emitter *emitter, ThumbData *data, Literal literal);
