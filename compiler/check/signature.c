// Signatures: the parameters and results of functions, written or inferred.
#include "compiler/check/checker.h"

Signature *signature_of(Checker *checker, Node *function) {
    if (function->signature) return function->signature;
    Signature *signature = function->signature = NEW(checker->arena, Signature);
    signature->declaration = function;
    signature->parameters = function->function.parameters;
    FOR_EACH (Node *, parameter, signature->parameters) {
        signature->has_rest = parameter->flags & NODE_REST;
        if (!(parameter->flags & (NODE_OPTIONAL | NODE_REST)) && !parameter->variable.initializer)
            signature->required_count = parameter_index + 1;
    }
    FOR_EACH (Node *, parameter, function->function.type_parameters)
        PUSH(checker->arena, signature->type_parameters, declared_type(checker, parameter->symbol));
    if (function->kind == NODE_CONSTRUCTOR) {
        signature->result = declared_type(checker, function->parent->symbol);
        signature->type_parameters = signature->result->parts;
    }
    return signature;
}

// The signatures that callers see: an implementation that follows its overloads is not one.
SignatureList overloads_of(Checker *checker, NodeList declarations, NodeKind kind) {
    SignatureList overloads = {0};
    const Node *previous = NULL;
    FOR_EACH (Node *, node, declarations) {
        if (node->kind != kind) continue;
        bool is_hidden = node->function.body && previous && previous->parent == node->parent;
        is_hidden |= in_library(node) && checker->dialect->hides_overload && checker->dialect->hides_overload(node);
        if (!is_hidden) PUSH(checker->arena, overloads, signature_of(checker, node));
        previous = node;
    }
    return overloads;
}

SignatureList constructors_of(Checker *checker, Symbol *class_symbol) {
    SignatureList constructors = overloads_of(checker, class_symbol->facts->signatures, NODE_CONSTRUCTOR);
    if (constructors.count) return constructors;
    Type *instance = declared_type(checker, class_symbol);
    Signature model = {.type_parameters = instance->parts, .result = instance};
    Symbol *base = base_class(checker, class_symbol);
    if (!base) PUSH(checker->arena, constructors, arena_copy(checker->arena, &model, sizeof model));
    SignatureList inherited = base ? shape_of(checker, symbol_type(checker, base))->constructs : (SignatureList){0};
    FOR_EACH (Signature *, signature, inherited) {
        model.declaration = signature->declaration;
        model.parameters = signature->parameters;
        model.required_count = signature->required_count;
        model.has_rest = signature->has_rest;
        model.origin = apply_type_arguments(checker, signature, base_types(checker, class_symbol).items[0]->parts);
        PUSH(checker->arena, constructors, arena_copy(checker->arena, &model, sizeof model));
    }
    return constructors;
}

Type *parameter_type(Checker *checker, Signature *signature, int index) {
    if (!signature->origin) return variable_type(checker, signature->parameters.items[index]);
    if (!signature->parameter_types)
        signature->parameter_types = NEW_ARRAY(checker->arena, Type *, signature->parameters.count);
    Type **type = &signature->parameter_types[index];
    if (!*type) *type = instantiate(checker, parameter_type(checker, signature->origin, index), signature->mapper);
    return *type;
}

// What the argument at that position must be, or NULL if there is no room for it.
Type *argument_type(Checker *checker, Signature *signature, int position) {
    int fixed_count = signature->parameters.count - signature->has_rest;
    if (position < fixed_count) return parameter_type(checker, signature, position);
    if (!signature->has_rest) return NULL;
    Type *element = expected_element(checker, parameter_type(checker, signature, fixed_count), position - fixed_count);
    return element ? element : checker->any;
}

Type *parameters_as_tuple(Checker *checker, Signature *signature, int first) {
    int fixed_count = signature->parameters.count - signature->has_rest;
    if (signature->has_rest && first >= fixed_count) return parameter_type(checker, signature, fixed_count);
    TypeList parts = {0};
    for (int i = first; i < signature->parameters.count; i++)
        PUSH(checker->arena, parts, argument_type(checker, signature, i));
    return tuple_type(checker, parts, MAX(signature->required_count - first, 0), signature->has_rest);
}

// The annotation that the function's returns must obey, or NULL. A getter may borrow its setter's.
Node *result_annotation(const Node *function) {
    if (function->function.result || function->kind != NODE_GETTER) return function->function.result;
    const Node *setter = paired_accessor(function);
    return setter && setter->function.parameters.count ? setter->function.parameters.items[0]->variable.type : NULL;
}

// A choice among several strings stays a choice, so that it can be passed on as one.
static bool is_string_choice(const Type *type) {
    FOR_EACH (Type *, part, type->parts)
        if (part->value.kind != FOLDED_STRING) return false;
    return type->kind == TYPE_UNION;
}

static Type *infer_result(Checker *checker, Node *function) {
    Node *body = function->function.body;
    if (!body) return checker->any;
    Type *expected = function->signature->expected_result, *type = NULL;
    if (body->kind != NODE_BLOCK) type = check_expression(checker, body, expected);
    TypeList units = {0};  // there may be thousands, so they are joined in one step
    FOR_EACH (Node *, statement, function->scope->returns) {
        if (!statement->operand) continue;
        Type *returned = check_expression(checker, statement->operand, expected);
        if (is_unit(returned))
            PUSH(checker->arena, units, returned);
        else
            type = type ? choice_type(checker, type, returned) : returned;
    }
    if (units.count) type = type ? choice_type(checker, type, union_type(checker, units)) : union_type(checker, units);
    bool is_free = !expected || expected->kind == TYPE_ANY;
    if (type && is_free && false_among(type)) return widen_containers(checker, type);
    if (type) return is_string_choice(type) && is_free ? type : widen_toward(checker, type, expected);
    bool is_expression = function->kind == NODE_ARROW || function->kind == NODE_FUNCTION_VALUE;
    bool never_returns = is_expression && !function->scope->returns.count && !function->scope->end_is_reached;
    return never_returns ? checker->never : basic_type(checker, TYPE_VOID);
}

// A result that is needed to infer itself is `any` for that purpose.
Type *result_type(Checker *checker, Signature *signature) {
    if (signature->result) return signature->result;
    if (signature->origin) {
        Type *result = instantiate(checker, result_type(checker, signature->origin), signature->mapper);
        if (signature->origin->result) signature->result = result;
        return result;
    }
    Node *written = result_annotation(signature->declaration);
    if (written) return signature->result = type_from_node(checker, written);
    if (signature->is_inferring || checker->demand_depth > MAX_DEMAND_DEPTH) return checker->any;
    signature->is_inferring = true;
    return signature->result = infer_result(checker, signature->declaration);
}

// The `x is T` or `asserts x` that the signature ends in, or NULL.
Node *predicate_of(const Signature *signature) {
    Node *result = signature->declaration ? signature->declaration->function.result : NULL;
    return result && result->kind == NODE_PREDICATE_TYPE ? result : NULL;
}

// The T of such a predicate, or NULL.
Type *predicate_type(Checker *checker, Signature *signature) {
    Node *predicate = predicate_of(signature);
    if (!predicate || !predicate->operand) return NULL;
    if (!signature->origin) return type_from_node(checker, predicate->operand);
    return instantiate(checker, predicate_type(checker, signature->origin), signature->mapper);
}

// With `any` for each of its own type parameters.
Signature *erase_signature(Checker *checker, Signature *signature) {
    TypeList arguments = {0};
    for (int i = 0; i < signature->type_parameters.count; i++) PUSH(checker->arena, arguments, checker->any);
    return apply_type_arguments(checker, signature, arguments);
}
