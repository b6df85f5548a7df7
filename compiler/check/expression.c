// Gives each expression its type, once.
#include "compiler/check/checker.h"

// The class member or the function whose `this` the node sees, or NULL.
Node *enclosing_member(const Node *node) {
    for (Node *outer = node->parent; outer; outer = outer->parent) {
        if (outer->kind == NODE_FIELD || outer->kind == NODE_STATIC_BLOCK) return outer;
        if (is_function_node(outer) && outer->kind != NODE_ARROW && !is_type_node(outer)) return outer;
    }
    return NULL;
}

static Type *only_result(Checker *checker, Type *type) {
    SignatureList calls = type_is(type, IS_COMPOUND) ? shape_of(checker, type)->calls : (SignatureList){0};
    return calls.count == 1 ? result_type(checker, calls.items[0]) : NULL;
}

// As in `handler || (() => {})`.
static bool discards_result(Checker *checker, Type *wide, Type *narrow) {
    const Type *discarded = only_result(checker, narrow), *result = discarded ? only_result(checker, wide) : NULL;
    return result && result->kind == TYPE_VOID && discarded->kind != TYPE_VOID && discarded->kind != TYPE_ANY &&
           is_assignable(checker, narrow, wide);
}

static bool absorbs(Checker *checker, Type *wide, Type *narrow) {
    if (discards_result(checker, wide, narrow)) return true;
    if (is_class_instance(wide) && is_class_instance(narrow)) return as_ancestor(checker, narrow, wide->symbol) == wide;
    bool is_literal = narrow->is_fresh && (narrow->kind == TYPE_TUPLE || narrow->kind == TYPE_RECORD);
    if (!is_literal || !type_is(wide, IS_COMPOUND) || is_class_instance(wide)) return false;
    return wide->is_fresh ? is_empty_literal(narrow) && wide->kind == TYPE_TUPLE && wide->parts.count == 0
                          : is_assignable(checker, narrow, wide);
}

// The type of a value that is one or the other: their union, unless one adds nothing.
Type *choice_type(Checker *checker, Type *first, Type *second) {
    if (absorbs(checker, first, second)) return first;
    return absorbs(checker, second, first) ? second : either_type(checker, first, second);
}

static bool is_super_call(const Node *node) { return node->kind == NODE_CALL && node->call.callee->kind == NODE_SUPER; }

// Where the statement that calls `super(...)` ends, or 0 if the constructor's body has none at its top level.
static int end_of_super_call(const Node *constructor) {
    FOR_EACH (Node *, statement, constructor->function.body->list)
        if (statement->kind == NODE_EXPRESSION && is_super_call(statement->operand))
            return statement->operand->span.end;
    return 0;
}

static void require_constructed(Checker *checker, const Node *node, const Node *member) {
    if (member->kind != NODE_CONSTRUCTOR || node->scope->function != member->scope || !member->function.body) return;
    if (member->parent->shape.base && node->span.start < end_of_super_call(member))
        ERROR_AT(checker, node, "'super(...)' must be called before '%s' is used",
                 node->kind == NODE_THIS ? "this" : "super");
}

static Type *check_this(Checker *checker, Node *node) {
    Node *member = enclosing_member(node);
    if (!member) {
        ERROR_AT(checker, node, "'this' can only be used inside a class or a function");
        return checker->any;
    }
    if (is_function_node(member) && member->function.this_type)
        return narrowed_type(checker, node, type_from_node(checker, member->function.this_type));
    if (member->parent->kind != NODE_CLASS) return checker->any;
    if (member->flags & NODE_STATIC) return symbol_type(checker, member->parent->symbol);
    require_constructed(checker, node, member);
    return narrowed_type(checker, node, this_type_of(checker, member->parent->symbol));
}

// As a callee, or in a static member, `super` is the base class; otherwise it is an instance of that.
static Type *check_super(Checker *checker, Node *node) {
    Node *member = enclosing_member(node);
    if (!member || member->parent->kind != NODE_CLASS || !member->parent->shape.base) {
        ERROR_AT(checker, node, "'super' can only be used in a class that extends another");
        return checker->any;
    }
    bool is_call = is_super_call(node->parent);
    if (is_call && node->scope->function->owner->kind != NODE_CONSTRUCTOR) {
        ERROR_AT(checker, node, "'super(...)' can only be called by a constructor");
        return checker->any;
    }
    Symbol *base = base_class(checker, member->parent->symbol);
    if (!base) return checker->any;
    if (is_call || member->flags & NODE_STATIC) return symbol_type(checker, base);
    require_constructed(checker, node, member);
    return base_types(checker, member->parent->symbol).items[0];
}

static Type *check_cast(Checker *checker, Node *node) {
    if (!node->cast.type) return freeze(checker, check_expression(checker, node->cast.operand, NULL));
    check_annotation(checker, node->cast.type);
    Type *target = type_from_node(checker, node->cast.type);
    Type *source = check_expression(checker, node->cast.operand, target);
    if (node->kind == NODE_SATISFIES) {
        require_type(checker, node->cast.operand, source, target);
        return source->is_fresh ? widen_toward(checker, source, target) : source;
    }
    bool are_strings =
        type_category(checker, source) == CATEGORY_STRING && type_category(checker, target) == CATEGORY_STRING;
    if (!are_strings && !is_comparable(checker, source, target) &&
        !is_comparable(checker, widen(checker, source), target)) {
        ERROR_AT(checker, node, "type '%s' cannot be converted to '%s'", type_text(checker, widen(checker, source)),
                 type_text(checker, target));
        report_help(checker->log, "if this is meant, cast to 'any' first");
    }
    return target;
}

static Type *find_type(Checker *checker, Node *node, Type *expected) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_STRING:
    case NODE_TRUE:
    case NODE_FALSE: return fresh_type(checker, literal_type(checker, expression_constant(checker, node)));
    case NODE_NULL: return basic_type(checker, TYPE_NULL);
    case NODE_UNDEFINED:
    case NODE_HOLE: return basic_type(checker, TYPE_UNDEFINED);
    case NODE_THIS: return check_this(checker, node);
    case NODE_SUPER: return check_super(checker, node);
    case NODE_IDENTIFIER: return check_identifier(checker, node);
    case NODE_TEMPLATE:
        FOR_EACH (Node *, part, node->list) check_expression(checker, part, NULL);
        return checker->string;
    case NODE_ARRAY: return check_array_literal(checker, node, expected);
    case NODE_OBJECT: return check_object_literal(checker, node, expected);
    case NODE_FUNCTION_VALUE:
    case NODE_ARROW: return check_function_expression(checker, node, expected);
    case NODE_MEMBER: return check_member(checker, node);
    case NODE_INDEX: return check_index(checker, node);
    case NODE_TAGGED_TEMPLATE:
    case NODE_CALL:
    case NODE_NEW: return check_call(checker, node, expected);
    case NODE_SPREAD:
    case NODE_CHAIN:
    case NODE_NON_NULL: return check_expression(checker, node->operand, expected);
    case NODE_UNARY: return check_unary(checker, node);
    case NODE_UPDATE: return check_update(checker, node);
    case NODE_BINARY: return check_binary(checker, node, expected);
    case NODE_ASSIGN: return check_assignment(checker, node);
    case NODE_CONDITIONAL: {
        check_expression(checker, node->branch.condition, NULL);
        Type *then = check_expression(checker, node->branch.then, expected);
        return choice_type(checker, then, check_expression(checker, node->branch.otherwise, expected));
    }
    case NODE_CAST:
    case NODE_SATISFIES: return check_cast(checker, node);
    case NODE_INVALID: return checker->any; CASES_BUT_EXPRESSIONS break;
    }
    BUG("node kind %d is not an expression", node->kind);
}

// An expression that is needed to find its own type is `any` for that purpose.
Type *check_expression(Checker *checker, Node *node, Type *expected) {
    if (node->type) return node->type;
    if (node->check_state & IS_BEING_TYPED) return checker->any;
    node->check_state |= IS_BEING_TYPED;
    checker->demand_depth++;
    node->type = find_type(checker, node, expected);
    checker->demand_depth--;
    return node->type;
}

void check_value(Checker *checker, Node *node, Type *expected) {
    require_type(checker, node, check_expression(checker, node, expected), expected);
}
