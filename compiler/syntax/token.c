// The table of tokens: how each is written, and what it is.
#include "compiler/syntax/token.h"

#define PLAIN(name, text) [TOKEN_##name] = {text, IS_PUNCTUATION},
#define ORDERING(name, text) [TOKEN_##name] = {text, IS_PUNCTUATION | IS_ORDERING},
#define EQUALITY(name, text) [TOKEN_##name] = {text, IS_PUNCTUATION | IS_EQUALITY},
#define ARITHMETIC(name, text) [TOKEN_##name] = {text, IS_PUNCTUATION | IS_ARITHMETIC},
#define LOGICAL(name, text) [TOKEN_##name] = {text, IS_PUNCTUATION | IS_LOGICAL},
#define RESERVED(name, text) [TOKEN_##name] = {text, IS_RESERVED},
#define CONTEXTUAL(name, text) [TOKEN_##name] = {text, IS_NAME},

// clang-format off
static const struct {
    const char *text;
    unsigned traits;
} tokens[TOKEN_KIND_COUNT] = {
    [TOKEN_STRING_LITERAL] = {.traits = IS_QUOTED},
    [TOKEN_TEMPLATE_PART] = {.traits = IS_QUOTED},
    [TOKEN_TEMPLATE_END] = {.traits = IS_QUOTED},
    [TOKEN_IDENTIFIER] = {.traits = IS_NAME},
    OTHER_PUNCTUATION(PLAIN)
    ORDERINGS(ORDERING)
    EQUALITIES(EQUALITY)
    ARITHMETIC_OPERATORS(ARITHMETIC)
    LOGICAL_OPERATORS(LOGICAL)
    RESERVED_WORDS(RESERVED)
    CONTEXTUAL_WORDS(CONTEXTUAL)
};
// clang-format on

bool token_is(TokenKind kind, TokenTrait traits) { return tokens[kind].traits & traits; }

const char *token_text(TokenKind kind) { return tokens[kind].text; }
