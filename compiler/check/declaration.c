// Declarations other than variables and classes: functions, enums, aliases and imports, and the types written in them.
#include "compiler/check/checker.h"

static void check_predicate(Checker *checker, const Node *node) {
    if (name_is(node->name, "this") || !is_function_node(node->parent)) return;
    FOR_EACH (Node *, parameter, node->parent->function.parameters)
        if (parameter->name == node->name) return;
    ERROR_AT_NAME(checker, node, "there is no parameter '%s'", node->name->text);
}

static void visit_annotation(void *context, Node *node) { check_annotation(context, node); }

// Resolves everything in a type or a type parameter, which on demand might never be.
void check_annotation(Checker *checker, Node *node) {
    if (is_type_node(node)) type_from_node(checker, node);
    if (node->kind == NODE_TYPE_PARAMETER) constraint_of(checker, declared_type(checker, node->symbol));
    if (node->kind == NODE_PREDICATE_TYPE) check_predicate(checker, node);
    if (node->kind == NODE_NAMED_TYPE && node->reference.type_arguments.count && node->reference.target->symbol)
        check_type_arguments(checker, type_parameters_of(checker, node->reference.target->symbol),
                             node->reference.type_arguments);
    if (node->kind != NODE_KEYWORD_TYPE) visit_children(node, visit_annotation, checker);
}

void check_annotations(Checker *checker, NodeList nodes) {
    FOR_EACH (Node *, node, nodes) check_annotation(checker, node);
}

static void check_parameters(Checker *checker, const Node *function) {
    bool follows_optional = false;
    FOR_EACH (Node *, parameter, function->function.parameters) {
        check_variable(checker, parameter);
        bool is_optional = parameter->flags & NODE_OPTIONAL, is_rest = parameter->flags & NODE_REST;
        Type *type = variable_type(checker, parameter);
        if (is_optional && parameter->variable.initializer)
            ERROR_AT_NAME(checker, parameter, "a parameter cannot have both '?' and a default value");
        else if (follows_optional && !is_optional && !is_rest && !parameter->variable.initializer)
            ERROR_AT_NAME(checker, parameter, "a required parameter cannot follow an optional one");
        else if (is_rest && upper_bound(checker, type)->kind != TYPE_ANY &&
                 type_category(checker, type) != CATEGORY_ARRAY)
            ERROR_AT_NAME(checker, parameter, "a rest parameter must have an array type");
        follows_optional |= is_optional;
    }
}

static bool implements_overload(Checker *checker, Signature *implementation, Signature *overload) {
    implementation = erase_signature(checker, implementation);
    overload = erase_signature(checker, overload);
    if (!overload->has_rest && implementation->required_count > overload->parameters.count) return false;
    for (int i = 0; i < overload->parameters.count; i++) {
        Type *taken = argument_type(checker, implementation, i);
        if (taken && !is_comparable(checker, taken, argument_type(checker, overload, i))) return false;
    }
    Type *promised = result_type(checker, overload);
    return promised->kind == TYPE_VOID || is_comparable(checker, result_type(checker, implementation), promised);
}

// A function, method or constructor without a body must be an overload of one that has.
static void check_overload(Checker *checker, Node *node) {
    bool needs_body = node->kind == NODE_FUNCTION || node->parent->kind == NODE_CLASS;
    if (!needs_body || node->kind == NODE_INDEX_SIGNATURE || in_library(node)) return;
    if (node->flags & (NODE_AMBIENT | NODE_ABSTRACT | NODE_OPTIONAL)) return;
    NodeList siblings = node->symbol ? node->symbol->declarations : node->parent->symbol->facts->signatures;
    FOR_EACH (Node *, other, siblings) {
        if (other->kind != node->kind || !other->function.body) continue;
        if (!implements_overload(checker, signature_of(checker, other), signature_of(checker, node)))
            ERROR_AT_NAME(checker, node, "this overload does not fit its implementation");
        return;
    }
    ERROR_AT_NAME(checker, node, "'%s' has no body", node->name ? node->name->text : "constructor");
}

static void require_return(Checker *checker, Node *node) {
    if (node->scope->returns.count || !node->scope->end_is_reached) return;
    Node *annotation = node->function.result;
    Type *result = annotation ? type_from_node(checker, annotation) : checker->any;
    if (node->kind == NODE_GETTER)
        ERROR_AT_NAME(checker, node, "a getter must return a value");
    else if (annotation && !type_is(result, IS_TOP | IS_VALUELESS) &&
             !is_assignable(checker, basic_type(checker, TYPE_VOID), result))
        ERROR_AT(checker, annotation, "a function with the result type '%s' must return a value",
                 type_text(checker, result));
}

void check_function(Checker *checker, Node *node) {
    if (!begin_checking(node)) return;
    check_annotations(checker, node->function.type_parameters);
    if (node->function.this_type) check_annotation(checker, node->function.this_type);
    check_parameters(checker, node);
    if (node->function.result) check_annotation(checker, node->function.result);
    Node *body = node->function.body;
    if (!body) {
        check_overload(checker, node);
    } else if (body->kind == NODE_BLOCK) {
        check_statement(checker, body);
        require_return(checker, node);
    } else {
        check_returned(checker, node, body);
    }
}

static void check_enum(Checker *checker, const Node *node) {
    FOR_EACH (Node *, member, node->list) {
        Node *initializer = member->variable.initializer;
        FoldedKind kind = symbol_constant(checker, member->symbol).kind;
        if (!initializer) {
            if (!kind)
                ERROR_AT_NAME(checker, member,
                              "enum member '%s' needs a value, as the one before it is not a constant number",
                              member->name->text);
        } else if (!kind && node->flags & NODE_CONST) {
            ERROR_AT(checker, initializer, "the value of a 'const enum' member must be a constant");
        } else {
            check_value(checker, initializer, kind == FOLDED_STRING ? checker->string : checker->number);
        }
    }
}

void check_declaration(Checker *checker, Node *node) {
    switch (node->kind) {
    case NODE_CLASS: check_class(checker, node); break;
    case NODE_INTERFACE: check_interface(checker, node); break;
    case NODE_ENUM: check_enum(checker, node); break;
    case NODE_TYPE_ALIAS:
        declared_type(checker, node->symbol);
        visit_children(node, visit_annotation, checker);
        break;
    case NODE_IMPORT_ALIAS: follow_import(checker, node->symbol); break;
    case NODE_IMPORT:
    case NODE_EXPORT:
        FOR_EACH (Node *, specifier, node->module.specifiers)
            if (specifier->symbol) follow_import(checker, specifier->symbol);
        break;
    case NODE_EXPORT_DEFAULT:
        if (node->symbol)
            check_expression(checker, node->operand, NULL);
        else if (node->name)
            follow_import(checker, symbol_table_get(&node->scope->container->exports, node->name));
        break;
    default: break;
    }
}
