// The checker's entry points: runs its stages, and answers the questions of later ones.
#include <string.h>

#include "compiler/check/checker.h"

static Checker *new_checker(Arena *arena, Names *names, Log *log) {
    Checker *checker = NEW(arena, Checker);
    *checker = (Checker){.arena = arena, .names = names, .log = log, .globals = NEW(arena, Scope)};
    checker->globals->function = checker->globals;
    for (TypeKind kind = 0; kind < TYPE_KIND_COUNT; kind++)
        if (type_traits(kind) & IS_BASIC) checker->basic[kind] = new_type(checker, kind);
    checker->any = basic_type(checker, TYPE_ANY);
    checker->never = basic_type(checker, TYPE_NEVER);
    checker->number = basic_type(checker, TYPE_NUMBER);
    checker->string = basic_type(checker, TYPE_STRING);
    checker->boolean = basic_type(checker, TYPE_BOOLEAN);
    return checker;
}

static bool is_before(const Diagnostic *first, const Diagnostic *second) {
    return first->span.source == second->span.source && first->span.start < second->span.start;
}

// Checking on demand finds mistakes out of order. They are few, and nearly sorted.
static void sort_diagnostics(Log *log, int first) {
    enum { MAX_SORTED = 1000 };
    Diagnostic *items = log->diagnostics.items;
    for (int i = first + 1; i < MIN(log->diagnostics.count, first + MAX_SORTED); i++) {
        Diagnostic moved = items[i];
        int place = i;
        for (; place > first && is_before(&moved, &items[place - 1]); place--) items[place] = items[place - 1];
        items[place] = moved;
    }
}

Checker *check_program(Arena *arena, Names *names, Log *log, const Dialect *dialect, Node *const *files,
                       int file_count) {
    Checker *checker = new_checker(arena, names, log);
    checker->dialect = dialect;
    int first_diagnostic = log->diagnostics.count;
    for (int i = 0; i < file_count; i++)
        if (files[i]->flags & NODE_EXPORTED) declare_module(checker, files[i]);
    for (int i = 0; i < file_count; i++)
        if (in_library(files[i])) bind_file(checker, files[i]);
    find_builtins(checker);
    for (int i = 0; i < file_count; i++)
        if (!in_library(files[i])) bind_file(checker, files[i]);
    for (int i = 0; i < file_count; i++) build_flow(checker, files[i]);
    for (int i = 0; i < file_count; i++)
        if (!in_library(files[i])) check_on_demand(checker, files[i]);
    if (!log->error_count) warn_of_differences(checker, files, file_count);
    sort_diagnostics(log, first_diagnostic);
    return checker;
}

const Dialect *dialect_of(const Checker *checker) { return checker->dialect; }

bool program_gives_this(const Checker *checker) { return checker->gives_this; }

void check_on_demand(Checker *checker, Node *declaration) {
    if (declaration->kind == NODE_VARIABLE) {
        check_variable(checker, declaration);
    } else if (node_is(declaration, IS_MEMBER)) {
        check_member_declaration(checker, declaration);
    } else if (node_is(declaration, IS_STATEMENT | IS_DECLARATION) || declaration->kind == NODE_FILE) {
        check_statement(checker, declaration);
    }
    check_postponed(checker);
}

static Symbol *find_path(Checker *checker, const char *path, unsigned meaning, const Source *from) {
    Symbol *symbol = NULL;
    for (;;) {
        size_t length = strcspn(path, ".");
        const Name *name = intern(checker->names, path, length);
        unsigned wanted = path[length] ? MEANING_NAMESPACE | SYMBOL_CLASS : meaning;
        symbol = symbol ? find_export(checker, symbol, name, wanted, from)
                        : find_in_scope(checker, checker->globals, name, wanted, from);
        if (!symbol || !path[length]) return symbol;
        path += length + 1;
    }
}

Symbol *find_global(Checker *checker, const char *path, const Source *from) {
    return find_path(checker, path, MEANING_VALUE, from);
}

Symbol *find_interface(Checker *checker, const char *name, const Source *from) {
    return find_path(checker, name, SYMBOL_INTERFACE, from);
}

Symbol *find_member(Checker *checker, Type *type, const Name *name, const Source *from) {
    Property *property = property_seen_from(checker, find_property(checker, type, name), from);
    return property ? property->symbol : NULL;
}

Type *declared_result(Checker *checker, Node *declaration) {
    if (!is_function_node(declaration)) return symbol_type(checker, declaration->symbol);
    return result_type(checker, signature_of(checker, declaration));
}

Type *element_type(Checker *checker, Type *type) { return shape_of(checker, type)->number_index; }

static TypeCategory folded_category(FoldedKind kind) {
    if (kind == FOLDED_STRING) return CATEGORY_STRING;
    return kind == FOLDED_BOOLEAN ? CATEGORY_BOOLEAN : CATEGORY_NUMBER;
}

static TypeCategory enum_category(Checker *checker, Symbol *symbol) {
    SymbolFacts *facts = symbol->facts;
    if (facts->category_progress == FINISHED) return facts->category;
    bool has_string = false, has_number = false;
    FOR_EACH (Symbol *, member, symbol->exports.list) {
        if (!(member->flags & SYMBOL_ENUM_MEMBER)) continue;
        bool is_string =
            member->declaration->variable.initializer && symbol_constant(checker, member).kind == FOLDED_STRING;
        has_string |= is_string;
        has_number |= !is_string;
    }
    facts->category_progress = FINISHED;
    return facts->category = !has_string ? CATEGORY_NUMBER : has_number ? CATEGORY_DYNAMIC : CATEGORY_STRING;
}

// The nearest class that all the parts, which are instances, extend. May be NULL.
static Symbol *common_class(Checker *checker, TypeList parts) {
    Symbol *common = type_symbol(checker, parts.items[0]);
    FOR_EACH (Type *, part, parts) {
        Type *instance = declared_type(checker, type_symbol(checker, part));
        while (common && !as_ancestor(checker, instance, common)) common = base_class(checker, common);
    }
    return common;
}

static TypeCategory union_category(Checker *checker, Type *type) {
    TypeCategory shared = type_category(checker, type->parts.items[0]);
    FOR_EACH (Type *, part, type->parts) {
        if (type_category(checker, part) != shared) return CATEGORY_DYNAMIC;
    }
    if (shared == CATEGORY_STATICS) return CATEGORY_DYNAMIC;
    return shared == CATEGORY_INSTANCE && !common_class(checker, type->parts) ? CATEGORY_STRUCTURAL : shared;
}

// The part that says most about the value: the last, as narrowing adds it, that is more than a structure.
static Type *telling_part(Checker *checker, Type *intersection) {
    Type *telling = NULL;
    FOR_EACH (Type *, part, intersection->parts) {
        TypeCategory category = type_category(checker, part);
        if (category != CATEGORY_DYNAMIC && category != CATEGORY_STRUCTURAL) telling = part;
    }
    return telling;
}

static TypeCategory instance_category(const Checker *checker, const Symbol *symbol) {
    static const TypeCategory categories[BUILTIN_COUNT] = {
        [BUILTIN_ARRAY] = CATEGORY_ARRAY,       [BUILTIN_STRING] = CATEGORY_STRING, [BUILTIN_NUMBER] = CATEGORY_NUMBER,
        [BUILTIN_BOOLEAN] = CATEGORY_BOOLEAN,   [BUILTIN_BUFFER] = CATEGORY_BUFFER, [BUILTIN_OBJECT] = CATEGORY_DYNAMIC,
        [BUILTIN_FUNCTION] = CATEGORY_FUNCTION,
    };
    if (symbol->flags & SYMBOL_CLASS) return CATEGORY_INSTANCE;
    for (int i = 0; i < BUILTIN_COUNT; i++)
        if (symbol == checker->builtins[i]) return categories[i];
    return CATEGORY_STRUCTURAL;
}

TypeCategory type_category(Checker *checker, Type *type) {
    type = upper_bound(checker, type);
    switch (type->kind) {
    case TYPE_NEVER:
    case TYPE_VOID:
    case TYPE_UNDEFINED:
    case TYPE_NULL: return CATEGORY_NOTHING;
    case TYPE_NUMBER: return CATEGORY_NUMBER;
    case TYPE_STRING: return CATEGORY_STRING;
    case TYPE_BOOLEAN: return CATEGORY_BOOLEAN;
    case TYPE_LITERAL: return folded_category(type->value.kind);
    case TYPE_ENUM: return enum_category(checker, type->symbol);
    case TYPE_ENUM_MEMBER: return folded_category(symbol_constant(checker, type->symbol).kind);
    case TYPE_INSTANCE: return instance_category(checker, type->symbol);
    case TYPE_TUPLE: return CATEGORY_ARRAY;
    case TYPE_OBJECT: return type->node->kind == NODE_OBJECT_TYPE ? CATEGORY_STRUCTURAL : CATEGORY_FUNCTION;
    case TYPE_RECORD:
    case TYPE_MAPPED: return CATEGORY_STRUCTURAL;
    case TYPE_STATICS: return CATEGORY_STATICS;
    case TYPE_UNION: return union_category(checker, type);
    case TYPE_INTERSECTION: {
        Type *part = telling_part(checker, type);
        return part ? type_category(checker, part) : CATEGORY_STRUCTURAL;
    }
    case TYPE_ANY:
    case TYPE_UNKNOWN:
    case TYPE_NON_PRIMITIVE:
    case TYPE_PARAMETER:
    case TYPE_KEYOF:
    case TYPE_INDEXED:
    case TYPE_CONDITIONAL:
    case TYPE_KIND_COUNT: break;
    }
    return CATEGORY_DYNAMIC;
}

Symbol *type_symbol(Checker *checker, Type *type) {
    type = apparent_type(checker, type);
    if (type->kind == TYPE_INSTANCE || type->kind == TYPE_STATICS) return type->symbol;
    if (type->kind == TYPE_INTERSECTION) {
        Type *part = telling_part(checker, type);
        return part ? type_symbol(checker, part) : NULL;
    }
    if (type->kind != TYPE_UNION) return NULL;
    TypeCategory category = union_category(checker, type);
    if (category == CATEGORY_INSTANCE) return common_class(checker, type->parts);
    bool is_built_in = is_scalar_category(category) || category == CATEGORY_ARRAY || category == CATEGORY_BUFFER;
    return is_built_in ? type_symbol(checker, type->parts.items[0]) : NULL;
}

IntegerFormat declared_integer_format(Checker *checker, const Symbol *symbol) {
    static const struct {
        const char *name;
        IntegerFormat format;
    } formats[] = {{"int8", {8, true}},   {"int16", {16, true}},   {"int32", {32, true}},
                   {"uint8", {8, false}}, {"uint16", {16, false}}, {"uint32", {32, false}}};
    Node *node = symbol->declaration;
    Node *written = node->kind == NODE_VARIABLE || node->kind == NODE_FIELD ? node->variable.type : NULL;
    while (written && written->kind == NODE_NAMED_TYPE && type_from_node(checker, written) == checker->number) {
        const Symbol *alias = written->reference.target->symbol;
        for (int i = 0; i < COUNT(formats); i++)
            if (name_is(alias->name, formats[i].name)) return formats[i].format;
        written = alias->declaration->kind == NODE_TYPE_ALIAS ? alias->declaration->alias.type : NULL;
    }
    return (IntegerFormat){0};
}
