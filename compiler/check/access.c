// References: names, members and elements, as they are read and written.
#include "compiler/check/checker.h"

// Code in a namespace's body runs in line with the code around it.
static const Scope *running_scope(const Node *node) {
    const Scope *scope = node->scope->function;
    while (scope->owner && scope->owner->kind == NODE_NAMESPACE) scope = scope->parent->function;
    return scope;
}

static bool is_used_too_early(const Node *use, const Symbol *symbol) {
    const Node *declaration = symbol->declaration;
    if (declaration->kind != NODE_VARIABLE && declaration->kind != NODE_BINDING && declaration->kind != NODE_PARAMETER)
        return false;
    if (declaration->kind == NODE_PARAMETER && use->parent->kind == NODE_PREDICATE_TYPE) return false;
    if (use->span.start >= declaration->span.end || use->span.source != declaration->span.source) return false;
    if (symbol->flags & SYMBOL_VAR || declaration->flags & NODE_AMBIENT) return false;
    const Node *outer = use->parent;
    while (outer->kind == NODE_MEMBER) outer = outer->parent;
    return outer->kind != NODE_TYPEOF_TYPE && running_scope(use) == running_scope(declaration);
}

static Type *declared_identifier(Checker *checker, Node *node) {
    Symbol *symbol = identifier_symbol(checker, node);
    if (!symbol) {
        report_unknown_name(checker, node, MEANING_VALUE);
        return checker->any;
    }
    if (is_used_too_early(node, symbol))
        ERROR_AT(checker, node, "'%s' is used before its declaration", node->name->text);
    return symbol_type(checker, symbol);
}

Type *check_identifier(Checker *checker, Node *node) {
    Type *type = declared_identifier(checker, node);
    return node->symbol && node->symbol->flags & SYMBOL_VARIABLE ? narrowed_type(checker, node, type) : type;
}

static bool is_inside_class(Checker *checker, const Node *node, const Symbol *class_symbol, bool or_subclass) {
    for (; node; node = node->parent) {
        if (node->kind != NODE_CLASS) continue;
        if (node->symbol == class_symbol) return true;
        if (or_subclass && as_ancestor(checker, declared_type(checker, node->symbol), class_symbol)) return true;
    }
    return false;
}

// For a member of `owner`, or its constructor, which has the given modifiers.
void require_access(Checker *checker, const Node *place, const char *what, const Symbol *owner, bool is_private) {
    if (is_inside_class(checker, place, owner, !is_private)) return;
    ERROR_AT_NAME(checker, place, "%s is %s, so only class '%s'%s can use it", what,
                  is_private ? "private" : "protected", owner->name->text, is_private ? "" : " and its subclasses");
}

static Property *stand_in(Checker *checker, const Name *name, Type *type) {
    Property property = {.name = name, .type = type};
    return arena_copy(checker->arena, &property, sizeof property);
}

static void report_missing_property(Checker *checker, Type *type, Node *place, const Name *name) {
    if (type->kind == TYPE_STATICS && !(type->symbol->flags & SYMBOL_CLASS)) {
        report_unknown_export(checker, name_span(place), type->symbol, name);
    } else if (type->kind == TYPE_UNKNOWN) {
        ERROR_AT_NAME(checker, place, "cannot use property '%s' of a value of type 'unknown'", name->text);
        report_help(checker->log, "test it with 'typeof' or 'instanceof' first, or cast it");
    } else {
        ERROR_AT_NAME(checker, place, "property '%s' does not exist on type '%s'", name->text,
                      type_text(checker, widen(checker, type)));
        suggest_property(checker, type, name);
    }
}

static Property *visible_property(Checker *checker, Type *type, const Node *place, const Name *name) {
    return property_seen_from(checker, find_property(checker, type, name), place->span.source);
}

// Reports a property that is missing or out of reach. Where none is declared, the result has no symbol.
Property *require_property(Checker *checker, Type *type, Node *place, const Name *name) {
    Type *bound = upper_bound(checker, type);
    if (bound->kind == TYPE_ANY || bound->kind == TYPE_NEVER || is_nullish(bound))
        return stand_in(checker, name, checker->any);
    Property *property = visible_property(checker, type, place, name);
    if (!property) {
        Type *indexed = shape_of(checker, type)->string_index;
        if (!indexed && is_numeric_name(name)) indexed = shape_of(checker, type)->number_index;
        if (!indexed) report_missing_property(checker, type, place, name);
        return stand_in(checker, name, indexed ? indexed : checker->any);
    }
    if (property->flags & (SYMBOL_PRIVATE | SYMBOL_PROTECTED) && property->symbol)
        require_access(checker, place, format_text(checker->arena, "'%s'", name->text), property->symbol->container,
                       property->flags & SYMBOL_PRIVATE);
    return property;
}

static void report_readonly(Checker *checker, const Node *place, Type *array) {
    ERROR_AT_NAME(checker, place, "an array of type '%s' cannot be changed", type_text(checker, array));
    report_help(checker->log, "change a copy, which 'slice()' gives");
}

// One field's initialiser reads another that comes after it, and that no base class has set.
static bool is_field_used_too_early(Checker *checker, const Node *use) {
    const Node *user = use->scope->function->owner, *field = use->symbol ? use->symbol->declaration : NULL;
    if (!field || !user || use->access.object->kind != NODE_THIS || user->kind != NODE_FIELD ||
        field->kind != NODE_FIELD)
        return false;
    if (field->parent != user->parent || !field->variable.initializer || field->span.end <= use->span.start)
        return false;
    return !base_class(checker, field->parent->symbol) ||
           !find_property(checker, base_types(checker, field->parent->symbol).items[0], use->name);
}

static bool may_give_this(const Checker *checker, const Node *member) {
    const Symbol *function = checker->builtins[BUILTIN_FUNCTION];
    if (member->symbol) return member->symbol->container == function && !in_library(member);
    return !in_library(member) && symbol_table_get(&function->members, member->name);
}

static Type *declared_member(Checker *checker, Node *node) {
    Node *object = node->access.object;
    Property *property = require_property(checker, check_expression(checker, object, NULL), node, node->name);
    node->symbol = property->symbol;
    checker->gives_this |= may_give_this(checker, node);
    if (object->type && object->type->is_readonly && changes_array(node->name))
        report_readonly(checker, node, object->type);
    if (is_field_used_too_early(checker, node))
        ERROR_AT_NAME(checker, node, "'%s' is used before it is initialised", node->name->text);
    if (object->kind == NODE_SUPER && property->flags & SYMBOL_ABSTRACT)
        ERROR_AT_NAME(checker, node, "'%s' is abstract, so it cannot be reached through 'super'", node->name->text);
    return property_type(checker, property);
}

Type *check_member(Checker *checker, Node *node) {
    Type *type = declared_member(checker, node);
    return node->symbol && node->symbol->flags & (SYMBOL_METHOD | SYMBOL_FUNCTION) ? type
                                                                                   : narrowed_type(checker, node, type);
}

static bool is_key(Checker *checker, Type *type) {
    return is_assignable(checker, type, checker->number) ||
           is_assignable(checker, type, either_type(checker, checker->number, checker->string));
}

// Without a declaration or an index signature that fits, an element is `any`.
static Type *declared_element(Checker *checker, Node *node) {
    Type *object = widen_containers(checker, check_expression(checker, node->access.object, NULL));
    Type *index = check_expression(checker, node->access.index, NULL);
    if (!is_key(checker, index)) {
        ERROR_AT(checker, node->access.index, "type '%s' cannot be used as an index",
                 type_text(checker, widen(checker, index)));
        return checker->any;
    }
    if (object->kind == TYPE_UNKNOWN) ERROR_AT(checker, node->access.object, "cannot index a value of type 'unknown'");
    if (node->access.index->kind == NODE_STRING) {
        Property *property = visible_property(checker, object, node, node->access.index->text);
        node->symbol = property ? property->symbol : NULL;
    }
    bool is_generic_key = is_deferred(index) && type_category(checker, index) != CATEGORY_NUMBER &&
                          !shape_of(checker, object)->string_index;
    Type *type = is_generic_key ? indexed_type(checker, object, index)
                                : indexed_type(checker, upper_bound(checker, object), upper_bound(checker, index));
    return type ? type : checker->any;
}

Type *check_index(Checker *checker, Node *node) {
    return narrowed_type(checker, node, declared_element(checker, node));
}

static bool initializes_field(const Node *node, const Symbol *field) {
    const Node *function = node->scope->function->owner;
    bool is_initializer = function->kind == NODE_CONSTRUCTOR || function->kind == NODE_STATIC_BLOCK;
    return field && field->flags & SYMBOL_FIELD && is_initializer && function->parent->symbol == field->container;
}

static const char *fixed_kind(unsigned flags) {
    if (flags & SYMBOL_FUNCTION) return "a function";
    if (flags & SYMBOL_CLASS) return "a class";
    if (flags & SYMBOL_ENUM) return "an enum";
    if (flags & SYMBOL_VALUE_NAMESPACE) return "a namespace";
    if (!(flags & SYMBOL_READONLY)) return NULL;
    return flags & SYMBOL_MEMBER ? "read-only" : "a constant";
}

// The node is a reference that has been checked.
void require_writable(Checker *checker, Node *node) {
    node = skip_casts(node);
    const Name *name = node->name;
    unsigned flags = node->symbol ? node->symbol->flags : 0;
    if (node->kind != NODE_IDENTIFIER) {
        Type *object = check_expression(checker, node->access.object, NULL);
        if (node->kind == NODE_INDEX && type_category(checker, object) == CATEGORY_STRING)
            ERROR_AT(checker, node, "the characters of a string cannot be assigned to");
        if (object->is_readonly) report_readonly(checker, node, object);
        if (node->kind == NODE_INDEX) name = node->symbol ? node->symbol->name : NULL;
        Property *property = name ? visible_property(checker, object, node, name) : NULL;
        flags = property && !initializes_field(node, property->symbol) ? property->flags : 0;
    }
    const char *kind = fixed_kind(flags);
    if (!kind) return;
    ERROR_AT_NAME(checker, node, "cannot assign to '%s' because it is %s", name->text, kind);
    if (flags & SYMBOL_VARIABLE && node->symbol && !is_library_symbol(node->symbol))
        report_help(checker->log, "declare it with 'let'");
}

// A reference that is only written has its declared type, whatever it held before.
Type *check_target(Checker *checker, Node *node) {
    if (node->type) return node->type;
    switch (node->kind) {
    case NODE_IDENTIFIER: node->type = declared_identifier(checker, node); break;
    case NODE_MEMBER: node->type = declared_member(checker, node); break;
    case NODE_INDEX: node->type = declared_element(checker, node); break;
    default: check_expression(checker, node, NULL);
    }
    int error_count = checker->log->error_count;
    require_writable(checker, node);
    return checker->log->error_count == error_count && node->type ? node->type : checker->any;
}
