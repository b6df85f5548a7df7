// Constant folding, for enum members and `const` variables. It needs names but no types, so it can run at any time.
// It folds only where the host's result is certain to be JavaScript's.
#include <math.h>
#include <stdlib.h>

#include "compiler/check/checker.h"
#include "compiler/syntax/annotation.h"

// Longer strings are joined at run time, so that a few doublings cannot fill the compiler's memory.
enum { MAX_FOLDED_LENGTH = 4096 };

static const Folded unknown = {FOLDED_NONE, 0, NULL};

static Folded number_of(double number) { return (Folded){FOLDED_NUMBER, number, NULL}; }
static Folded truth_of(bool truth) { return (Folded){FOLDED_BOOLEAN, truth, NULL}; }

static bool is_truthy(Folded value) {
    return value.kind == FOLDED_STRING ? value.string->length > 0 : value.number != 0 && !isnan(value.number);
}

static uint32_t to_uint32(double number) {
    return isfinite(number) ? (uint32_t)(int64_t)fmod(trunc(number), 0x1p32) : 0;
}

// What an identifier, or a path through namespaces and enums, names. NULL for anything else; reports nothing.
Symbol *entity_symbol(Checker *checker, Node *node) {
    if (node->kind == NODE_IDENTIFIER) return identifier_symbol(checker, node);
    bool is_quoted = node->kind == NODE_INDEX && node->access.index->kind == NODE_STRING;
    if (node->kind != NODE_MEMBER && !is_quoted) return NULL;
    Symbol *container = entity_symbol(checker, node->access.object);
    if (!container || !(container->flags & MEANING_NAMESPACE)) return NULL;
    const Name *name = is_quoted ? node->access.index->text : node->name;
    return find_export(checker, container, name, MEANING_VALUE, node->span.source);
}

// NULL for a number whose digits only the runtime knows.
static const Name *text_of(Checker *checker, Folded value) {
    if (value.kind == FOLDED_BOOLEAN) return intern_text(checker->names, value.number != 0 ? "true" : "false");
    return value.kind == FOLDED_NONE ? NULL : key_name(checker, literal_type(checker, value));
}

static Folded join(Checker *checker, Folded left, Folded right) {
    const Name *first = text_of(checker, left), *second = text_of(checker, right);
    if (!first || !second || first->length + second->length > MAX_FOLDED_LENGTH) return unknown;
    CodeUnits units = name_code_units(checker->arena, first), more = name_code_units(checker->arena, second);
    FOR_EACH (uint16_t, unit, more) PUSH(checker->arena, units, unit);
    return (Folded){FOLDED_STRING, 0, intern_code_units(checker->names, units)};
}

static Folded exact_power(double base, double exponent) {
    if (base != trunc(base) || exponent != trunc(exponent) || exponent < 0 || exponent > 64) return unknown;
    double power = 1;
    for (int i = 0; i < (int)exponent; i++) power *= base;
    return fabs(power) <= 0x1p53 ? number_of(power) : unknown;
}

static Folded fold_numbers(TokenKind op, double a, double b) {
    switch (op) {
    case TOKEN_PLUS: return number_of(a + b);
    case TOKEN_MINUS: return number_of(a - b);
    case TOKEN_STAR: return number_of(a * b);
    case TOKEN_SLASH: return number_of(a / b);
    case TOKEN_PERCENT: return number_of(fmod(a, b));
    case TOKEN_POWER: return exact_power(a, b);
    case TOKEN_AMPERSAND: return number_of((int32_t)(to_uint32(a) & to_uint32(b)));
    case TOKEN_BAR: return number_of((int32_t)(to_uint32(a) | to_uint32(b)));
    case TOKEN_CARET: return number_of((int32_t)(to_uint32(a) ^ to_uint32(b)));
    case TOKEN_SHIFT_LEFT: return number_of((int32_t)(to_uint32(a) << to_uint32(b) % 32));
    case TOKEN_SHIFT_RIGHT: return number_of((int32_t)to_uint32(a) >> to_uint32(b) % 32);
    case TOKEN_SHIFT_RIGHT_UNSIGNED: return number_of(to_uint32(a) >> to_uint32(b) % 32);
    case TOKEN_LESS: return truth_of(a < b);
    case TOKEN_GREATER: return truth_of(a > b);
    case TOKEN_LESS_EQUAL: return truth_of(a <= b);
    case TOKEN_GREATER_EQUAL: return truth_of(a >= b);
    case TOKEN_EQUAL:
    case TOKEN_STRICT_EQUAL: return truth_of(a == b);
    case TOKEN_NOT_EQUAL:
    case TOKEN_STRICT_NOT_EQUAL: return truth_of(a != b);
    default: return unknown;
    }
}

// The right operand goes first: chains lean left, so most that do not fold are given up at once.
static Folded fold_binary(Checker *checker, Node *node) {
    TokenKind op = node->binary.op;
    Folded right = expression_constant(checker, node->binary.right);
    Folded left = right.kind ? expression_constant(checker, node->binary.left) : unknown;
    if (!left.kind) return unknown;
    if (op == TOKEN_AND || op == TOKEN_OR) return is_truthy(left) == (op == TOKEN_AND) ? right : left;
    if (left.kind == FOLDED_NUMBER && right.kind == FOLDED_NUMBER) return fold_numbers(op, left.number, right.number);
    bool has_string = left.kind == FOLDED_STRING || right.kind == FOLDED_STRING;
    return op == TOKEN_PLUS && has_string ? join(checker, left, right) : unknown;
}

static Folded fold_unary(Checker *checker, Node *node) {
    Folded operand = expression_constant(checker, node->unary.operand);
    if (operand.kind && node->unary.op == TOKEN_NOT) return truth_of(!is_truthy(operand));
    if (operand.kind != FOLDED_NUMBER) return unknown;
    switch (node->unary.op) {
    case TOKEN_PLUS: return operand;
    case TOKEN_MINUS: return number_of(-operand.number);
    case TOKEN_TILDE: return number_of((int32_t)~to_uint32(operand.number));
    default: return unknown;
    }
}

static Folded fold_template(Checker *checker, const Node *node) {
    Folded text = expression_constant(checker, node->list.items[0]);
    for (int i = 1; text.kind && i < node->list.count; i++)
        text = join(checker, text, expression_constant(checker, node->list.items[i]));
    return text;
}

static Folded fold(Checker *checker, Node *node) {
    switch (node->kind) {
    case NODE_NUMBER: return number_of(node->number);
    case NODE_STRING: return (Folded){FOLDED_STRING, 0, node->text};
    case NODE_TRUE:
    case NODE_FALSE: return truth_of(node->kind == NODE_TRUE);
    case NODE_TEMPLATE: return fold_template(checker, node);
    case NODE_UNARY: return fold_unary(checker, node);
    case NODE_BINARY: return fold_binary(checker, node);
    default: {
        Symbol *symbol = entity_symbol(checker, node);
        return symbol ? symbol_constant(checker, symbol) : unknown;
    }
    }
}

Folded expression_constant(Checker *checker, Node *expression) {
    checker->demand_depth++;
    Folded value = fold(checker, skip_casts(expression));
    checker->demand_depth--;
    return value;
}

// MakeCode's `enumval` takes the place of the value, but does not affect the members that follow.
static Folded annotated_value(Checker *checker, const Node *member, Folded value) {
    const char *text = find_annotation(checker->arena, member, "enumval");
    char *end = NULL;
    double number = text ? strtod(text, &end) : 0;
    return text && end != text && !*end ? number_of(number) : value;
}

// The members are folded together and in order, as each may count on from the one before.
static void fold_enum(Checker *checker, const Node *declaration) {
    FOR_EACH (Node *, member, declaration->list) member->symbol->facts->constant_progress = IN_PROGRESS;
    Folded value = number_of(-1);
    FOR_EACH (Node *, member, declaration->list) {
        if (member->variable.initializer)
            value = expression_constant(checker, member->variable.initializer);
        else
            value = value.kind == FOLDED_NUMBER ? number_of(value.number + 1) : unknown;
        member->symbol->facts->constant = annotated_value(checker, member, value);
    }
}

Folded symbol_constant(Checker *checker, Symbol *symbol) {
    SymbolFacts *facts = symbol->facts;
    if (facts->constant_progress != NOT_STARTED || checker->demand_depth > MAX_DEMAND_DEPTH) return facts->constant;
    facts->constant_progress = IN_PROGRESS;
    Node *node = symbol->declaration;
    if (node->kind == NODE_ENUM_MEMBER) {
        fold_enum(checker, node->parent);
    } else if (node->kind == NODE_VARIABLE && node->flags & NODE_CONST && node->variable.initializer) {
        Folded value = expression_constant(checker, node->variable.initializer);
        bool may_wrap = value.kind && symbol->flags & SYMBOL_GLOBAL && declared_integer_format(checker, symbol).bits;
        if (!may_wrap) facts->constant = value;
    }
    return facts->constant;
}
