// Messages for names that mean nothing, with a guess at what was meant.
#include <ctype.h>
#include <string.h>

#include "compiler/check/checker.h"

// A guess looks at every name in sight, so only the first errors get one.
enum { MAX_GUESSES = 100, MAX_GUESSED_LENGTH = 64 };

// Parts of JavaScript's environment that programs ask for, and that are not there.
static const struct {
    const char *name, *help;
} absent[] = {
    {"Promise", "promises are not supported; use control.runInParallel and pause"},
    {"RegExp", "regular expressions are not supported"},
    {"Symbol", "symbols are not supported"},
    {"BigInt", "BigInt is not supported"},
    {"Proxy", "proxies are not supported"},
    {"Reflect", "Reflect is not supported"},
    {"Date", "the boards have no calendar; control.millis() gives the time since the start"},
    {"eval", "eval is not supported"},
    {"arguments", "'arguments' is not supported; use a rest parameter, as in (...values)"},
    {"require", "use an import declaration"},
    {"Uint8Array", "typed arrays are not supported; use a Buffer"},
};

typedef struct Guess {
    const Name *written, *best;
    int cost;
} Guess;

// Edit distance in tenths, where a change of case is nearly free and swapping two neighbours is one edit.
static int edit_cost(const Name *from, const Name *to) {
    int costs[MAX_GUESSED_LENGTH + 1][MAX_GUESSED_LENGTH + 1];
    for (int i = 0; i <= from->length; i++) costs[i][0] = 10 * i;
    for (int j = 0; j <= to->length; j++) costs[0][j] = 10 * j;
    for (int i = 1; i <= from->length; i++) {
        for (int j = 1; j <= to->length; j++) {
            unsigned char a = from->text[i - 1], b = to->text[j - 1];
            int change = a == b ? 0 : tolower(a) == tolower(b) ? 1 : 10;
            int cost = MIN(costs[i - 1][j - 1] + change, MIN(costs[i - 1][j], costs[i][j - 1]) + 10);
            if (i > 1 && j > 1 && from->text[i - 1] == to->text[j - 2] && from->text[i - 2] == to->text[j - 1])
                cost = MIN(cost, costs[i - 2][j - 2] + 10);
            costs[i][j] = cost;
        }
    }
    return costs[from->length][to->length];
}

static Guess new_guess(const Name *written) { return (Guess){written, NULL, MIN(written->length / 3, 3) * 10 + 9}; }

static void consider(Guess *guess, const Name *name) {
    if (name == guess->written || MAX(name->length, guess->written->length) > MAX_GUESSED_LENGTH) return;
    int cost = edit_cost(guess->written, name);
    if (cost < guess->cost) *guess = (Guess){guess->written, name, cost};
}

static void consider_symbols(Guess *guess, SymbolList symbols, unsigned meaning) {
    FOR_EACH (Symbol *, symbol, symbols) {
        if (symbol->flags & (meaning | SYMBOL_IMPORT)) consider(guess, symbol->name);
    }
}

static void offer(Checker *checker, const Guess *guess) {
    if (guess->best) report_help(checker->log, "did you mean '%s'?", guess->best->text);
}

static bool explain_absence(Checker *checker, const Name *name) {
    for (int i = 0; i < COUNT(absent); i++) {
        if (!name_is(name, absent[i].name)) continue;
        report_help(checker->log, "%s", absent[i].help);
        return true;
    }
    const Dialect *dialect = dialect_of(checker);
    const char *help = dialect->help_without_name ? dialect->help_without_name(checker->arena, name) : NULL;
    if (help) report_help(checker->log, "%s", help);
    return help;
}

static bool suggest_own_member(Checker *checker, Node *identifier) {
    Node *member = enclosing_member(identifier);
    if (!member || member->parent->kind != NODE_CLASS) return false;
    Symbol *owner = member->parent->symbol;
    const char *prefix = NULL;
    if (symbol_table_get(&owner->exports, identifier->name))
        prefix = owner->name->text;
    else if (find_property(checker, declared_type(checker, owner), identifier->name))
        prefix = "this";
    if (prefix) report_help(checker->log, "did you mean '%s.%s'?", prefix, identifier->name->text);
    return prefix;
}

void report_unknown_name(Checker *checker, Node *identifier, unsigned meaning) {
    const Name *name = identifier->name;
    Symbol *other = find_in_scope(checker, identifier->scope, name, MEANING_ANY, identifier->span.source);
    if (other) {
        const char *found = other->flags & MEANING_TYPE       ? "type"
                            : other->flags & SYMBOL_NAMESPACE ? "namespace"
                                                              : "value";
        const char *wanted = meaning == MEANING_VALUE ? "value" : meaning == MEANING_TYPE ? "type" : "namespace";
        ERROR_AT(checker, identifier, "'%s' is a %s, but is used as a %s here", name->text, found, wanted);
        return;
    }
    ERROR_AT(checker, identifier, "cannot find name '%s'", name->text);
    LAST(checker->log->diagnostics).is_unknown_name = true;
    if (checker->log->error_count > MAX_GUESSES) return;
    if (meaning == MEANING_VALUE && suggest_own_member(checker, identifier)) return;
    Guess guess = new_guess(name);
    for (Scope *scope = identifier->scope; scope; scope = scope->parent) {
        consider_symbols(&guess, scope->locals.list, meaning);
        if (scope->container) consider_symbols(&guess, scope->container->exports.list, meaning);
    }
    for (TypeKind kind = 0; meaning == MEANING_TYPE && kind < COUNT(checker->basic); kind++)
        if (checker->basic[kind])
            consider(&guess, intern_text(checker->names, type_text(checker, checker->basic[kind])));
    bool is_own =
        guess.best && guess.cost <= 10 && !find_in_scope(checker, checker->globals, guess.best, meaning, NULL);
    if (is_own || !explain_absence(checker, name)) offer(checker, &guess);
}

void report_unknown_export(Checker *checker, Span span, Symbol *container, const Name *name) {
    const char *kind = container->declaration->kind == NODE_FILE ? "module"
                       : container->flags & SYMBOL_ENUM          ? "enum"
                                                                 : "namespace";
    report_error(checker->log, span, "%s '%s' has no %s '%s'", kind, qualified_name(checker->arena, container),
                 container->flags & SYMBOL_ENUM ? "member" : "exported member", name->text);
    LAST(checker->log->diagnostics).is_unknown_name = is_library_symbol(container);
    if (checker->log->error_count > MAX_GUESSES) return;
    FOR_EACH (Node *, body, container->declarations) {
        bool has_locals = body->kind == NODE_NAMESPACE || body->kind == NODE_FILE;
        if (!has_locals || in_library(body) || !symbol_table_get(&body->scope->locals, name)) continue;
        report_help(checker->log, "'%s' is declared there without 'export'", name->text);
        return;
    }
    Guess guess = new_guess(name);
    consider_symbols(&guess, exports_of(checker, container), MEANING_ANY);
    if (guess.best || !is_library_symbol(container) || !explain_absence(checker, container->name))
        offer(checker, &guess);
}

// Adds to the error just reported.
void suggest_property(Checker *checker, Type *type, const Name *name) {
    if (checker->log->error_count > MAX_GUESSES) return;
    Type *apparent = apparent_type(checker, type);
    if (name_is(name, "prototype") || name_is(name, "__proto__") || name_is(name, "constructor")) {
        report_help(checker->log, "prototypes are not supported; use a class");
    } else if (is_class_instance(apparent) && symbol_table_get(&apparent->symbol->exports, name)) {
        report_help(checker->log, "did you mean the static member '%s.%s'?", apparent->symbol->name->text, name->text);
    } else {
        Guess guess = new_guess(name);
        FOR_EACH (Type *, part, union_parts(&apparent)) {
            PropertyList properties = properties_of(checker, part);
            FOR_EACH (Property *, property, properties) consider(&guess, property->name);
        }
        offer(checker, &guess);
    }
}
