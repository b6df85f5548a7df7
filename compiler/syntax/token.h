// The kinds of token. The tree names its operators by them too.
#pragma once

#include <stdbool.h>

// clang-format off
#define ORDERINGS(X) X(LESS, "<") X(GREATER, ">") X(LESS_EQUAL, "<=") X(GREATER_EQUAL, ">=")
#define EQUALITIES(X) X(EQUAL, "==") X(NOT_EQUAL, "!=") X(STRICT_EQUAL, "===") X(STRICT_NOT_EQUAL, "!==")
#define LOGICAL_OPERATORS(X) X(AND, "&&") X(OR, "||") X(COALESCE, "?\?")
#define ARITHMETIC_OPERATORS(X) \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(POWER, "**") \
    X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(SHIFT_RIGHT_UNSIGNED, ">>>") \
    X(AMPERSAND, "&") X(BAR, "|") X(CARET, "^")
#define OTHER_PUNCTUATION(X) \
    X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") \
    X(CLOSE_BRACKET, "]") X(DOT, ".") X(ELLIPSIS, "...") X(SEMICOLON, ";") X(COMMA, ",") X(COLON, ":") \
    X(QUESTION, "?") X(QUESTION_DOT, "?.") X(ARROW, "=>") X(AT, "@") X(TILDE, "~") X(NOT, "!") \
    X(INCREMENT, "++") X(DECREMENT, "--") X(ASSIGN, "=")
#define PUNCTUATION(X) OTHER_PUNCTUATION(X) ORDERINGS(X) EQUALITIES(X) ARITHMETIC_OPERATORS(X) LOGICAL_OPERATORS(X)

// Words that can name a member, but never a variable.
#define RESERVED_WORDS(X) \
    X(BREAK, "break") X(CASE, "case") X(CATCH, "catch") X(CLASS, "class") X(CONST, "const") X(CONTINUE, "continue") \
    X(DEBUGGER, "debugger") X(DEFAULT, "default") X(DELETE, "delete") X(DO, "do") X(ELSE, "else") X(ENUM, "enum") \
    X(EXPORT, "export") X(EXTENDS, "extends") X(FALSE, "false") X(FINALLY, "finally") X(FOR, "for") \
    X(FUNCTION, "function") X(IF, "if") X(IMPORT, "import") X(IN, "in") X(INSTANCEOF, "instanceof") X(NEW, "new") \
    X(NULL, "null") X(RETURN, "return") X(SUPER, "super") X(SWITCH, "switch") X(THIS, "this") X(THROW, "throw") \
    X(TRUE, "true") X(TRY, "try") X(TYPEOF, "typeof") X(VAR, "var") X(VOID, "void") X(WHILE, "while") X(WITH, "with")

// Words that mean something in some places and are ordinary names elsewhere.
#define CONTEXTUAL_WORDS(X) \
    X(ABSTRACT, "abstract") X(ANY, "any") X(AS, "as") X(ASSERTS, "asserts") X(ASYNC, "async") X(AWAIT, "await") \
    X(BOOLEAN, "boolean") X(CONSTRUCTOR, "constructor") X(DECLARE, "declare") X(FROM, "from") X(GET, "get") \
    X(GLOBAL, "global") X(IMPLEMENTS, "implements") X(INFER, "infer") X(INTERFACE, "interface") X(IS, "is") \
    X(KEYOF, "keyof") X(LET, "let") X(MODULE, "module") X(NAMESPACE, "namespace") X(NEVER, "never") \
    X(NUMBER, "number") X(OBJECT, "object") X(OF, "of") X(OVERRIDE, "override") X(PRIVATE, "private") \
    X(PROTECTED, "protected") X(PUBLIC, "public") X(READONLY, "readonly") X(SATISFIES, "satisfies") X(SET, "set") \
    X(STATIC, "static") X(STRING, "string") X(TYPE, "type") X(UNDEFINED, "undefined") X(UNKNOWN, "unknown") \
    X(YIELD, "yield")
// clang-format on

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER_LITERAL,
    TOKEN_STRING_LITERAL,
    TOKEN_TEMPLATE_PART,    // text that ends at `${`
    TOKEN_TEMPLATE_END,     // text that ends at the closing backquote
    TOKEN_COMPOUND_ASSIGN,  // `+=`, `&&=` and the like
#define DECLARE_TOKEN(name, text) TOKEN_##name,
    PUNCTUATION(DECLARE_TOKEN) RESERVED_WORDS(DECLARE_TOKEN) TOKEN_IDENTIFIER,
    CONTEXTUAL_WORDS(DECLARE_TOKEN) TOKEN_KIND_COUNT
#undef DECLARE_TOKEN
} TokenKind;

typedef enum TokenTrait {
    IS_PUNCTUATION = 1 << 0,
    IS_ORDERING = 1 << 1,
    IS_EQUALITY = 1 << 2,
    IS_ARITHMETIC = 1 << 3,  // a binary operator on numbers, or `+`
    IS_LOGICAL = 1 << 4,     // a binary operator that may skip its right side
    IS_QUOTED = 1 << 5,      // a string, or a piece of a template
    IS_RESERVED = 1 << 6,
    IS_NAME = 1 << 7,  // it can name a variable

    IS_COMPARISON = IS_ORDERING | IS_EQUALITY,
    IS_WORD = IS_RESERVED | IS_NAME,
} TokenTrait;

// Whether it has any of the traits.
bool token_is(TokenKind kind, TokenTrait traits);

// How punctuation or a keyword is written; NULL for other kinds.
const char *token_text(TokenKind kind);
