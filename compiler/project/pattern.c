// Regular expressions through PCRE2, with its memory in a scratch arena.
#include "compiler/project/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

typedef struct Matcher {
    pcre2_code *code;  // NULL if the pattern cannot be read
    pcre2_match_data *match;
    pcre2_match_context *context;
} Matcher;

static void *allocate(size_t size, void *arena) { return arena_allocate(arena, size); }
static void keep(void *memory, void *arena) { (void)memory, (void)arena; }

static Matcher new_matcher(Arena *scratch, const char *pattern) {
    pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, scratch);
    pcre2_compile_context *syntax = pcre2_compile_context_create(memory);
    pcre2_set_newline(syntax, PCRE2_NEWLINE_ANYCRLF);
    int error;
    PCRE2_SIZE error_offset;
    Matcher matcher = {.context = pcre2_match_context_create(memory)};
    matcher.code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_ALT_BSUX | PCRE2_MATCH_UNSET_BACKREF,
                                 &error, &error_offset, syntax);
    if (matcher.code) matcher.match = pcre2_match_data_create_from_pattern(matcher.code, memory);
    return matcher;
}

int find_pattern(const char *pattern, const char *text) {
    Arena scratch = {0};
    Matcher matcher = new_matcher(&scratch, pattern);
    bool is_found = matcher.code &&
                    pcre2_match(matcher.code, (PCRE2_SPTR)text, strlen(text), 0, 0, matcher.match, matcher.context) > 0;
    int start = is_found ? (int)pcre2_get_ovector_pointer(matcher.match)[0] : -1;
    arena_release(&scratch);
    return start;
}

// Given too little room, this says in `size` how much it needs.
static int substitute(Matcher matcher, const char *text, const char *replacement, char *out, PCRE2_SIZE *size) {
    const uint32_t options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_UNSET_EMPTY | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH;
    return pcre2_substitute(matcher.code, (PCRE2_SPTR)text, strlen(text), 0, options, matcher.match, matcher.context,
                            (PCRE2_SPTR)replacement, strlen(replacement), (PCRE2_UCHAR *)out, size);
}

const char *replace_pattern(Arena *arena, const char *pattern, const char *text, const char *replacement) {
    Arena scratch = {0};
    Matcher matcher = new_matcher(&scratch, pattern);
    PCRE2_SIZE size = 0;
    if (matcher.code && substitute(matcher, text, replacement, &(char){0}, &size) == PCRE2_ERROR_NOMEMORY) {
        char *replaced = arena_allocate(arena, size);
        if (substitute(matcher, text, replacement, replaced, &size) > 0) text = replaced;
    }
    arena_release(&scratch);
    return text;
}
