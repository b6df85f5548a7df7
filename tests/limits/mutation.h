// How libFuzzer changes source text. A target includes this once.
#pragma once

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/source.h"
#include "compiler/support/text.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

// Changed bytes rarely get past the parser, so most mutations move whole words, operators, operands and lines.

typedef bool Joins(int previous, int next);

static bool is_word_character(int character) { return isalnum(character) || character == '_'; }
static bool joins_word(int previous, int next) { return is_word_character(previous) && is_word_character(next); }
static bool joins_unspaced(int previous, int next) { return !isspace(previous) && !isspace(next); }

static bool joins_line(int previous, int next) {
    (void)next;
    return previous != '\n';
}

static Span random_piece(const uint8_t *data, size_t size, Joins *joins, unsigned *seed) {
    Span piece = {.start = rand_r(seed) % (int)size};
    while (piece.start + 1 < (int)size && !isalnum(data[piece.start])) piece.start++;
    piece.end = piece.start + 1;
    while (piece.start > 0 && joins(data[piece.start - 1], data[piece.start])) piece.start--;
    while (piece.end < (int)size && joins(data[piece.end - 1], data[piece.end])) piece.end++;
    return piece;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static Joins *const kinds[] = {joins_word, joins_word, joins_unspaced, joins_line, NULL};
    Joins *joins = kinds[rand_r(&seed) % COUNT(kinds)];
    if (!joins || size == 0) return LLVMFuzzerMutate(data, size, capacity);
    Span from = random_piece(data, size, joins, &seed);
    Span to = random_piece(data, size, joins, &seed);
    if (joins == joins_line && rand_r(&seed) % 2) to.end = to.start;
    Arena arena = {0};
    Text text = {.arena = &arena};
    text_append(&text, data, to.start);
    text_append(&text, data + from.start, from.end - from.start);
    text_append(&text, data + to.end, size - to.end);
    size = MIN(text.length, capacity);
    memcpy(data, text.bytes, size);
    arena_release(&arena);
    return size;
}
