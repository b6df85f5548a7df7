// The scanner. The whole file is scanned before parsing and its brackets are paired, so that the parser can look past
// any bracketed text in one step.
#include "compiler/syntax/scanner.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/support/text.h"
#include "compiler/support/utf8.h"

typedef struct Scanner {
    Arena *arena;
    Names *names;
    Log *log;
    const Source *source;
    const unsigned char *text;
    int at;
    int error_count;
    bool at_line_start;
    TokenList tokens;
    IntList open;  // the tokens that wait for a closing bracket; a template part waits for `}`
    Table words;   // Name -> its entry in `keywords`
} Scanner;

typedef struct Spelling {
    TokenKind kind;
    const char *text;
} Spelling;

#define SPELL(name, text) {TOKEN_##name, text},
static const Spelling punctuation[] = {PUNCTUATION(SPELL)};
static const Spelling keywords[] = {RESERVED_WORDS(SPELL) CONTEXTUAL_WORDS(SPELL)};
#undef SPELL

static void complain(Scanner *scanner, int start, int end, const char *message) {
    if (scanner->error_count++ < MAX_SYNTAX_ERRORS)
        report_error(scanner->log, (Span){scanner->source, start, MIN(end, scanner->source->length)}, "%s", message);
}

static bool at_end(const Scanner *scanner) { return scanner->at >= scanner->source->length; }

static bool skip_byte(Scanner *scanner, int byte) {
    if (scanner->text[scanner->at] != byte) return false;
    scanner->at++;
    return true;
}

// Characters

static bool is_line_end(int code) { return code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029; }
static bool is_digit(int code) { return code >= '0' && code <= '9'; }

static bool is_space(int code) {
    if (code < 0x80) return code == ' ' || code == '\t' || code == '\v' || code == '\f';
    return code == 0x85 || code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
           code == 0x205f || code == 0x3000 || code == 0xfeff;
}

// Beyond ASCII, everything outside the blocks of punctuation and symbols counts as a letter.
static bool is_wide_letter(int code) {
    static const int symbols[][2] = {{0x80, 0xa9},     {0xab, 0xb4},     {0xb6, 0xb6},      {0xb8, 0xb9},
                                     {0xbb, 0xbf},     {0xd7, 0xd7},     {0xf7, 0xf7},      {0x200e, 0x206f},
                                     {0x20a0, 0x20cf}, {0x2190, 0x2bff}, {0x3001, 0x3004},  {0x3008, 0x3020},
                                     {0xff01, 0xff0f}, {0xff1a, 0xff20}, {0x1f000, 0x1faff}};
    for (int i = 0; i < COUNT(symbols); i++)
        if (code >= symbols[i][0] && code <= symbols[i][1]) return false;
    return !is_space(code);
}

static inline bool is_letter(int code) {
    if (code >= 0x80) return is_wide_letter(code);
    return ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || code == '_' || code == '$';
}

static int digit_value(int code) {
    if (is_digit(code)) return code - '0';
    return (code | 0x20) >= 'a' && (code | 0x20) <= 'f' ? (code | 0x20) - 'a' + 10 : 16;
}

static inline Character peek_character(const Scanner *scanner) {
    return decode_character((const char *)scanner->text + scanner->at);
}

// Space and comments

static void skip_block_comment(Scanner *scanner) {
    int start = scanner->at;
    for (scanner->at += 2; !at_end(scanner); scanner->at++) {
        const unsigned char *here = scanner->text + scanner->at;
        if (here[0] == '\n' || here[0] == '\r') scanner->at_line_start = true;
        if (here[0] == '*' && here[1] == '/') {
            scanner->at += 2;
            return;
        }
    }
    complain(scanner, start, start + 2, "this comment is never closed");
}

static void skip_line(Scanner *scanner) {
    while (!at_end(scanner)) {
        Character next = peek_character(scanner);
        if (is_line_end(next.code)) return;
        scanner->at += next.size;
    }
}

static void skip_space(Scanner *scanner) {
    for (;;) {
        while (skip_byte(scanner, ' ')) continue;
        Character next = peek_character(scanner);
        if (is_space(next.code) || is_line_end(next.code)) {
            scanner->at_line_start |= is_line_end(next.code);
            scanner->at += next.size;
        } else if (next.code == '/' && scanner->text[scanner->at + 1] == '/') {
            skip_line(scanner);
        } else if (next.code == '/' && scanner->text[scanner->at + 1] == '*') {
            skip_block_comment(scanner);
        } else {
            return;
        }
    }
}

// Numbers

static void skip_word(Scanner *scanner) {
    for (Character next; next = peek_character(scanner), is_letter(next.code) || is_digit(next.code);)
        scanner->at += next.size;
}

// Appends them without their `_` separators, and returns whether there were any.
static bool scan_digits(Scanner *scanner, int radix, Text *digits) {
    int start = scanner->at;
    while (digit_value(scanner->text[scanner->at]) < radix) {
        text_append(digits, scanner->text + scanner->at++, 1);
        if (scanner->text[scanner->at] == '_' && digit_value(scanner->text[scanner->at + 1]) < radix) scanner->at++;
    }
    return scanner->at > start;
}

static bool scan_decimal(Scanner *scanner, Token *token) {
    Text digits = {.arena = scanner->arena};
    bool complete = true;
    scan_digits(scanner, 10, &digits);
    if (digits.length > 1 && digits.bytes[0] == '0' && !strpbrk(digits.bytes, "89") && strtod(digits.bytes, NULL) > 7)
        complain(scanner, token->start, scanner->at, "a number cannot start with 0; for octal, write 0o");
    if (skip_byte(scanner, '.')) {
        text_append(&digits, ".", 1);
        scan_digits(scanner, 10, &digits);
    }
    if (skip_byte(scanner, 'e') || skip_byte(scanner, 'E')) {
        bool negative = !skip_byte(scanner, '+') && skip_byte(scanner, '-');
        text_print(&digits, "e%c", negative ? '-' : '+');
        complete = scan_digits(scanner, 10, &digits);
    }
    token->number = strtod(text_string(&digits), NULL);
    return complete;
}

// Digits past the first 60 bits can only break a tie, so they are folded into the lowest bit.
static bool scan_integer(Scanner *scanner, Token *token, int radix) {
    Text digits = {.arena = scanner->arena};
    scanner->at += 2;
    bool complete = scan_digits(scanner, radix, &digits);
    uint64_t bits = 0;
    double scale = 1;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = digit_value(digits.bytes[i]);
        if (bits >> 60) {
            bits |= digit != 0;
            scale *= radix;
        } else {
            bits = bits * radix + digit;
        }
    }
    token->number = (double)bits * scale;
    return complete;
}

static void scan_number(Scanner *scanner, Token *token) {
    int prefix = scanner->text[scanner->at] == '0' ? scanner->text[scanner->at + 1] | 0x20 : 0;
    bool complete;
    switch (prefix) {
    case 'x': complete = scan_integer(scanner, token, 16); break;
    case 'o': complete = scan_integer(scanner, token, 8); break;
    case 'b': complete = scan_integer(scanner, token, 2); break;
    default: complete = scan_decimal(scanner, token);
    }
    token->kind = TOKEN_NUMBER_LITERAL;
    int end = scanner->at;
    skip_word(scanner);
    if (scanner->at == end + 1 && scanner->text[end] == 'n')
        complain(scanner, token->start, scanner->at, "BigInt is not supported");
    else if (scanner->at > end || !complete)
        complain(scanner, token->start, scanner->at, "this is not a valid number");
}

// Strings and templates

static void push_code_point(Scanner *scanner, CodeUnits *units, int code) {
    if (code > 0xffff) {
        PUSH(scanner->arena, *units, 0xd800 + ((code - 0x10000) >> 10));
        code = 0xdc00 + (code & 0x3ff);
    }
    PUSH(scanner->arena, *units, code);
}

// Gives -1 unless there are at least `fewest` digits and they make a code point.
static int scan_hex_code(Scanner *scanner, int fewest, int most) {
    int code = 0;
    int count = 0;
    for (; count < most && code <= 0x10ffff && digit_value(scanner->text[scanner->at]) < 16; count++)
        code = code * 16 + digit_value(scanner->text[scanner->at++]);
    return count >= fewest && code <= 0x10ffff ? code : -1;
}

static int scan_unicode_escape(Scanner *scanner) {
    if (!skip_byte(scanner, '{')) return scan_hex_code(scanner, 4, 4);
    int code = scan_hex_code(scanner, 1, INT32_MAX);
    return skip_byte(scanner, '}') ? code : -1;
}

static void scan_escape(Scanner *scanner, CodeUnits *units) {
    int start = scanner->at - 1;
    if (at_end(scanner)) return;
    Character next = peek_character(scanner);
    scanner->at += next.size;
    if (next.code == '\r') skip_byte(scanner, '\n');
    if (is_line_end(next.code)) return;
    int code = next.code;
    switch (next.code) {
    case 'b': code = '\b'; break;
    case 'f': code = '\f'; break;
    case 'n': code = '\n'; break;
    case 'r': code = '\r'; break;
    case 't': code = '\t'; break;
    case 'v': code = '\v'; break;
    case 'x': code = scan_hex_code(scanner, 2, 2); break;
    case 'u': code = scan_unicode_escape(scanner); break;
    case '0': code = digit_value(scanner->text[scanner->at]) < 8 ? -1 : 0; break;
    default: code = digit_value(code) < 8 ? -1 : code;
    }
    if (code < 0)
        complain(scanner, start, scanner->at, "this is not a valid escape sequence");
    else
        push_code_point(scanner, units, code);
}

// Most text stands for itself, and needs no decoding.
static bool scan_plain_text(Scanner *scanner, Token *token, int quote) {
    const char *text = scanner->source->text + scanner->at;
    size_t length = strcspn(text, (char[]){(char)quote, quote == '`' ? '$' : '\n', '\\', '\r', '\0'});
    if (text[length] != quote) return false;
    token->name = intern(scanner->names, text, length);
    scanner->at += (int)length + 1;
    return true;
}

// Scans from just after the opening quote, or the `}` of a substitution.
static void scan_text(Scanner *scanner, Token *token, int quote) {
    bool is_template = quote == '`';
    CodeUnits units = {0};
    token->kind = is_template ? TOKEN_TEMPLATE_END : TOKEN_STRING_LITERAL;
    if (scan_plain_text(scanner, token, quote)) return;
    for (;;) {
        Character next = peek_character(scanner);
        if (at_end(scanner) || (!is_template && (next.code == '\n' || next.code == '\r'))) {
            complain(scanner, token->start, token->start + 1, "this string is never closed");
            break;
        }
        scanner->at += next.size;
        if (next.code == quote) break;
        if (is_template && next.code == '$' && skip_byte(scanner, '{')) {
            token->kind = TOKEN_TEMPLATE_PART;
            PUSH(scanner->arena, scanner->open, scanner->tokens.count);
            break;
        }
        if (next.code == '\r') skip_byte(scanner, '\n');
        if (next.code == '\\')
            scan_escape(scanner, &units);
        else
            push_code_point(scanner, &units, next.code == '\r' ? '\n' : next.code);
    }
    token->name = intern_code_units(scanner->names, units);
}

// Words

static bool at_escape(const Scanner *scanner) { return strncmp(scanner->source->text + scanner->at, "\\u", 2) == 0; }

// Scans a word again from its start, now that it is known to hold a `\u` escape.
static const Name *scan_escaped_word(Scanner *scanner, int start) {
    CodeUnits units = {0};
    for (scanner->at = start;;) {
        int from = scanner->at;
        Character next = peek_character(scanner);
        if (at_escape(scanner)) {
            scanner->at += 2;
            next.code = scan_unicode_escape(scanner);
            if (next.code < 0 || !(is_letter(next.code) || (from > start && is_digit(next.code))))
                complain(scanner, from, scanner->at, "this escape sequence is no letter of a name");
        } else if (is_letter(next.code) || is_digit(next.code) || from == start) {
            scanner->at += next.size;
        } else {
            return intern_code_units(scanner->names, units);
        }
        push_code_point(scanner, &units, next.code > 0 ? next.code : '_');
    }
}

static void scan_word(Scanner *scanner, Token *token) {
    bool is_private = skip_byte(scanner, '#');
    skip_word(scanner);
    token->name = at_escape(scanner)
                      ? scan_escaped_word(scanner, token->start)
                      : intern(scanner->names, scanner->source->text + token->start, scanner->at - token->start);
    if (is_private) token->name = private_name(scanner->names, token->name);
    const Spelling *keyword = table_get(&scanner->words, token->name);
    token->kind = keyword ? keyword->kind : TOKEN_IDENTIFIER;
}

// Punctuation

// Whether a `/` here can only start a regular expression. Where it might divide, the parser has the last word.
static bool expects_operand(const Scanner *scanner) {
    int last = scanner->tokens.count - 1;
    while (last >= 0 && scanner->tokens.items[last].kind == TOKEN_NOT) last--;
    if (last < 0) return true;
    switch (scanner->tokens.items[last].kind) {
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_BRACE:
    case TOKEN_COMMA:
    case TOKEN_COLON:
    case TOKEN_SEMICOLON:
    case TOKEN_QUESTION:
    case TOKEN_ASSIGN:
    case TOKEN_ARROW:
    case TOKEN_AND:
    case TOKEN_OR: return true;
    case TOKEN_RETURN: return last == 0 || scanner->tokens.items[last - 1].kind != TOKEN_DOT;
    default: return false;
    }
}

// An empty string takes its place, so that parsing goes on undisturbed.
static void refuse_regular_expression(Scanner *scanner, Token *token) {
    bool in_class = false;
    for (scanner->at++; !at_end(scanner) && scanner->text[scanner->at] != '\n';) {
        int byte = scanner->text[scanner->at++];
        if (byte == '\\' && !at_end(scanner)) scanner->at += peek_character(scanner).size;
        if (byte == '[' || byte == ']') in_class = byte == '[';
        if (byte == '/' && !in_class) break;
    }
    skip_word(scanner);
    complain(scanner, token->start, scanner->at, "regular expressions are not supported");
    token->kind = TOKEN_STRING_LITERAL;
    token->name = intern_text(scanner->names, "");
}

static bool scan_punctuation(Scanner *scanner, Token *token) {
    const char *here = scanner->source->text + scanner->at;
    size_t longest = 0;
    for (const Spelling *spelling = punctuation; spelling < punctuation + COUNT(punctuation); spelling++) {
        if (spelling->text[0] != here[0]) continue;
        TokenKind kind = spelling->kind;
        size_t length = strlen(spelling->text);
        if (length <= longest || strncmp(here, spelling->text, length) != 0) continue;
        if ((here[0] == '>' && length > 1) || (kind == TOKEN_QUESTION_DOT && is_digit(here[2]))) continue;
        longest = length;
        token->kind = kind;
    }
    scanner->at += (int)longest;
    if (token_is(token->kind, IS_ARITHMETIC | IS_LOGICAL) && skip_byte(scanner, '=')) {
        token->op = token->kind;
        token->kind = TOKEN_COMPOUND_ASSIGN;
    }
    return longest > 0;
}

static TokenKind innermost_open(const Scanner *scanner) {
    return scanner->open.count ? scanner->tokens.items[LAST(scanner->open)].kind : TOKEN_END;
}

static void close_bracket(Scanner *scanner, TokenKind opener) {
    if (innermost_open(scanner) != opener) return;
    int index = POP(scanner->open);
    scanner->tokens.items[index].to_close = scanner->tokens.count - index;
}

// A `}` also gives up on any `(` or `[` left open before it, so that one slip does not unpair the rest of the file.
static void pair_brackets(Scanner *scanner, Token *token) {
    switch (token->kind) {
    case TOKEN_OPEN_BRACE:
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET: PUSH(scanner->arena, scanner->open, scanner->tokens.count); break;
    case TOKEN_CLOSE_PAREN: close_bracket(scanner, TOKEN_OPEN_PAREN); break;
    case TOKEN_CLOSE_BRACKET: close_bracket(scanner, TOKEN_OPEN_BRACKET); break;
    case TOKEN_CLOSE_BRACE:
        while (innermost_open(scanner) == TOKEN_OPEN_PAREN || innermost_open(scanner) == TOKEN_OPEN_BRACKET)
            scanner->open.count--;
        if (innermost_open(scanner) == TOKEN_TEMPLATE_PART) {
            scanner->open.count--;
            scan_text(scanner, token, '`');
        } else {
            close_bracket(scanner, TOKEN_OPEN_BRACE);
        }
        break;
    default: break;
    }
}

static void scan_token(Scanner *scanner) {
    Token token = {.start = scanner->at, .starts_line = scanner->at_line_start};
    Character first = peek_character(scanner);
    int second = decode_character((const char *)scanner->text + scanner->at + first.size).code;
    if (is_letter(first.code) || (first.code == '#' && (is_letter(second) || second == '\\')) || at_escape(scanner)) {
        scan_word(scanner, &token);
    } else if (is_digit(first.code) || (first.code == '.' && is_digit(second))) {
        scan_number(scanner, &token);
    } else if (first.code == '"' || first.code == '\'' || first.code == '`') {
        scanner->at++;
        scan_text(scanner, &token, first.code);
    } else if (first.code == '/' && expects_operand(scanner)) {
        refuse_regular_expression(scanner, &token);
    } else if (scan_punctuation(scanner, &token)) {
        pair_brackets(scanner, &token);
    } else {
        scanner->at += first.size;
        complain(scanner, token.start, scanner->at,
                 format_text(scanner->arena, "unexpected character U+%04X", (unsigned)first.code));
        return;
    }
    token.end = scanner->at;
    scanner->at_line_start = false;
    PUSH(scanner->arena, scanner->tokens, token);
}

TokenList scan_source(Arena *arena, Names *names, Log *log, const Source *source) {
    Scanner scanner = {.arena = arena, .names = names, .log = log, .source = source, .at_line_start = true};
    scanner.text = (const unsigned char *)source->text;
    for (const Spelling *keyword = keywords; keyword < keywords + COUNT(keywords); keyword++)
        table_put(arena, &scanner.words, intern_text(names, keyword->text), (void *)keyword);
    if (strncmp(source->text, "#!", 2) == 0) skip_line(&scanner);
    for (skip_space(&scanner); !at_end(&scanner); skip_space(&scanner)) scan_token(&scanner);
    if (scanner.error_count >= MAX_SYNTAX_ERRORS) scanner.tokens.count = 0;
    int end = scanner.tokens.count ? LAST(scanner.tokens).end : 0;
    PUSH(arena, scanner.tokens, (Token){.kind = TOKEN_END, .start = end, .end = end, .starts_line = true});
    return scanner.tokens;
}
