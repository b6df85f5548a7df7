// The scanner: the text of one file to an array of tokens.
#pragma once

#include "compiler/support/log.h"
#include "compiler/support/name.h"
#include "compiler/syntax/token.h"

// A `>` is always a token by itself, since only the parser knows whether `>>` shifts or closes two type lists.
typedef struct Token {
    TokenKind kind;
    int start, end;
    bool starts_line;
    union {
        const Name *name;  // a word, or the text of a string or a template part
        double number;
        TokenKind op;  // of a compound assignment
        int to_close;  // from an opening bracket, how many tokens on its partner is; 0 if it has none
    };
} Token;

typedef LIST(Token) TokenList;

// The list ends with TOKEN_END. Text that is no token is reported, and then left out or replaced.
TokenList scan_source(Arena *arena, Names *names, Log *log, const Source *source);

static inline bool is_word_token(TokenKind kind) { return token_is(kind, IS_WORD); }
static inline bool is_name_token(TokenKind kind) { return token_is(kind, IS_NAME); }

// A file with more syntax errors than this is not worth reading on.
enum { MAX_SYNTAX_ERRORS = 25 };
