// Warnings where a documented difference from JavaScript is likely to change a program's result.
//
// It walks the user's own files once they are checked. Each rule looks for a form that makes sense only if the
// JavaScript meaning holds, so that a program written for the rules of docs/language.md draws no warning.
#include <string.h>

#include "compiler/check/checker.h"

typedef struct Walk {
    Checker *checker;
    Table mentioned;      // the names that stand after a dot, or as a whole string
    NodeList methods;     // of the instances of the user's classes
    NodeList built_keys;  // elements whose key is joined from pieces of text
} Walk;

// A computed key reaches only the methods that the program names

// What a constant was initialised with, or else the expression itself.
static Node *origin_of(Node *node) {
    node = skip_casts(node);
    const Symbol *symbol = node->kind == NODE_IDENTIFIER ? node->symbol : NULL;
    const Node *declaration = symbol && symbol->flags & SYMBOL_VARIABLE ? symbol->declaration : NULL;
    return declaration && declaration->kind == NODE_VARIABLE && declaration->variable.initializer
               ? skip_casts(declaration->variable.initializer)
               : node;
}

static bool is_joined(const Node *node) {
    return node->kind == NODE_TEMPLATE || (node->kind == NODE_BINARY && node->binary.op == TOKEN_PLUS);
}

// The text that a joined string is sure to start or end with.
static const char *edge_of(Node *node, bool is_start) {
    if (node->kind == NODE_STRING) return node->text->text;
    if (!is_joined(node)) return "";
    if (node->kind == NODE_TEMPLATE) return (is_start ? node->list.items[0] : LAST(node->list))->text->text;
    return edge_of(skip_casts(is_start ? node->binary.left : node->binary.right), is_start);
}

static bool may_spell(Node *key, const Name *name) {
    const char *start = edge_of(key, true), *end = edge_of(key, false);
    size_t length = (size_t)name->length;
    return strlen(start) + strlen(end) <= length && strncmp(name->text, start, strlen(start)) == 0 &&
           strcmp(name->text + length - strlen(end), end) == 0;
}

// Of an object whose class is not known, only a key with some fixed text says enough.
static bool may_own(Checker *checker, Type *object, Node *key, const Node *method) {
    TypeCategory category = type_category(checker, object);
    if (category != CATEGORY_INSTANCE)
        return category == CATEGORY_DYNAMIC && (*edge_of(key, true) || *edge_of(key, false));
    Symbol *known = type_symbol(checker, object), *owner = method->parent->symbol;
    return as_ancestor(checker, declared_type(checker, known), owner) ||
           as_ancestor(checker, declared_type(checker, owner), known);
}

static void check_built_key(const Walk *walk, const Node *element) {
    Checker *checker = walk->checker;
    Node *key = origin_of(element->access.index);
    Type *object = skip_casts(element->access.object)->type;
    FOR_EACH (const Node *, method, walk->methods) {
        if (table_get(&walk->mentioned, method->name) || !may_spell(key, method->name)) continue;
        if (!object || !may_own(checker, object, key, method)) continue;
        report_warning(checker->log, element->access.index->span,
                       "this key cannot reach the method '%s', because the program never names it",
                       qualified_name(checker->arena, method->symbol));
        report_help(checker->log, "write its name somewhere as a whole string, \"%s\", or after a dot",
                    method->name->text);
        return;
    }
}

// Beyond its end, a string gives "" and a Buffer 0

static bool is_nothing(Node *node) { return node->kind == NODE_UNDEFINED || node->kind == NODE_NULL; }

static bool is_tested_for_nothing(const Node *node) {
    const Node *parent = node->parent;
    if (parent->kind != NODE_BINARY) return false;
    if (parent->binary.op == TOKEN_COALESCE) return parent->binary.left == node;
    return token_is(parent->binary.op, IS_EQUALITY) &&
           (is_nothing(parent->binary.left) || is_nothing(parent->binary.right));
}

static void check_element(Walk *walk, Node *node) {
    Checker *checker = walk->checker;
    if (!node->access.object->type || !node->access.index->type) return;
    bool has_text_key = type_category(checker, node->access.index->type) == CATEGORY_STRING;
    if (has_text_key && is_joined(origin_of(node->access.index))) PUSH(checker->arena, walk->built_keys, node);
    TypeCategory category = type_category(checker, node->access.object->type);
    if (has_text_key || (category != CATEGORY_STRING && category != CATEGORY_BUFFER) || !is_tested_for_nothing(node))
        return;
    report_warning(checker->log, node->span, "this is never undefined: beyond its end %s",
                   category == CATEGORY_STRING ? "a string gives \"\"" : "a Buffer gives 0");
    report_help(checker->log, "compare the index with the length instead");
}

// Integer keys keep the order in which they were added

static bool has_integer_keys(Checker *checker, Type *type) {
    return type && type_category(checker, type) == CATEGORY_STRUCTURAL && shape_of(checker, type)->number_index;
}

static void check_key_order(Checker *checker, const Node *object) {
    if (checker->dialect->expects_static_objects || !has_integer_keys(checker, object->type)) return;
    report_warning(checker->log, object->span,
                   "the integer keys of this object come in the order in which they were added, and not rising");
    report_help(checker->log, "if the order matters, sort them; if not, cast the object to 'any'");
}

static bool is_sorted_at_once(const Node *call) {
    const Node *member = call->parent;
    if (member->kind != NODE_MEMBER) return false;
    if (name_is(member->name, "map") && member->parent->kind == NODE_CALL) return is_sorted_at_once(member->parent);
    return name_is_among(member->name, "sort toSorted length includes");
}

static void check_library_call(Checker *checker, const Node *call) {
    const Symbol *callee = call->call.callee->symbol;
    NodeList arguments = call->call.arguments;
    if (!callee || !is_library_symbol(callee) || !arguments.count) return;
    const Name *name = intern_text(checker->names, qualified_name(checker->arena, callee));
    if (name_is_among(name, "Object.keys Object.values Object.entries JSON.stringify") && !is_sorted_at_once(call))
        check_key_order(checker, arguments.items[0]);
    if (name_is_among(name, "parseInt Number.parseInt") && arguments.count == 2) {
        Folded radix = expression_constant(checker, arguments.items[1]);
        if (radix.kind != FOLDED_NUMBER || radix.number != 0) return;
        report_warning(checker->log, arguments.items[1]->span, "with a radix of 0, parseInt gives NaN");
        report_help(checker->log, "leave the radix out");
    }
}

// A class, with its statics, exists once

static void check_static_store(Checker *checker, const Node *member) {
    const Symbol *field = member->symbol, *named = member->access.object->symbol;
    if (checker->dialect->expects_static_objects || !field || !named || !is_assignment_target(member)) return;
    if (!(field->flags & SYMBOL_STATIC) || !(field->flags & SYMBOL_FIELD) || !(named->flags & SYMBOL_CLASS) ||
        named == field->container)
        return;
    report_warning(checker->log, name_span(member), "this changes '%s', which '%s' shares with its base class",
                   qualified_name(checker->arena, field), named->name->text);
    report_help(checker->log, "for a field of its own, declare 'static %s' in '%s' too", field->name->text,
                named->name->text);
}

static void check_local_static(Checker *checker, const Node *field) {
    const Node *around = field->parent->scope->function->owner;
    if (!(field->flags & NODE_STATIC) || field->flags & NODE_READONLY || !is_function_node(around)) return;
    report_warning(checker->log, name_span(field),
                   "a class exists once, so every call of the function around it shares this static field");
}

static void find_this(void *found, Node *node) {
    *(bool *)found |= node->kind == NODE_THIS;
    visit_children(node, find_this, found);
}

static void check_static_receiver(Checker *checker, const Node *call) {
    const Node *callee = call->call.callee;
    if (callee->kind != NODE_MEMBER || !name_is_among(callee->name, "call apply bind") || !call->call.arguments.count)
        return;
    const Node *method = skip_casts(callee->access.object), *receiver = skip_casts(call->call.arguments.items[0]);
    if (method->kind != NODE_MEMBER || !method->symbol || method->symbol->declaration->kind != NODE_METHOD ||
        !(method->symbol->flags & SYMBOL_STATIC) || receiver->symbol == method->access.object->symbol)
        return;
    bool says_this = false;
    find_this(&says_this, method->symbol->declaration);
    if (!says_this) return;
    report_warning(checker->log, receiver->span,
                   "in a static method, 'this' stays the class that the method was taken from");
    report_help(checker->log, "take '%s' from the class that it is meant for", method->name->text);
}

static void look_at(void *context, Node *node) {
    Walk *walk = context;
    Checker *checker = walk->checker;
    if (node->kind == NODE_MEMBER || node->kind == NODE_STRING)
        table_put(checker->arena, &walk->mentioned, node->kind == NODE_STRING ? node->text : node->name, node);
    if (is_type_node(node)) return;
    visit_children(node, look_at, walk);
    if (!is_users_source(node->span.source)) return;
    switch (node->kind) {
    case NODE_INDEX: check_element(walk, node); break;
    case NODE_MEMBER: check_static_store(checker, node); break;
    case NODE_CALL:
        check_library_call(checker, node);
        check_static_receiver(checker, node);
        break;
    case NODE_FOR_IN: check_key_order(checker, node->each.subject); break;
    case NODE_FIELD: check_local_static(checker, node); break;
    case NODE_METHOD:
    case NODE_GETTER:
        if (node->function.body && !(node->flags & NODE_STATIC)) PUSH(checker->arena, walk->methods, node);
        break;
    default: break;
    }
}

void warn_of_differences(Checker *checker, Node *const *files, int file_count) {
    Walk walk = {.checker = checker};
    for (int i = 0; i < file_count; i++)
        if (!in_library(files[i]) && !files[i]->span.source->is_bundled) look_at(&walk, files[i]);
    FOR_EACH (const Node *, element, walk.built_keys) check_built_key(&walk, element);
}
