// Expressions: constants, operators and conditions.
#include "compiler/lower/lowering.h"

// Constants

Instruction *string_value(Body *body, const Name *text) {
    platform_of(body)->note_text(body->lowering, text);
    return constant_string(body->program, text);
}

// A string in the program or an extension may be meant as a method's name, for a computed key.
Instruction *mentioned_string(Body *body, const Name *text) {
    const Source *source = body->builder.origin.span.source;
    if (source && !source->is_library && !source->is_bundled) mention_member(body->lowering, text);
    return string_value(body, text);
}

Instruction *folded_value(Body *body, Folded folded) {
    switch (folded.kind) {
    case FOLDED_NUMBER: return number_value(body, folded.number);
    case FOLDED_STRING: return mentioned_string(body, folded.string);
    case FOLDED_BOOLEAN: return constant_boolean(body->program, folded.number != 0);
    default: return NULL;
    }
}

static Instruction *lower_string(Body *body, const Node *node) {
    Instruction *string = mentioned_string(body, node->text);
    // Equal strings are one constant. Reports place it where the user first wrote it.
    if (is_users_source(node->span.source) && !string->origin.span.source) string->origin.span = node->span;
    return string;
}

static Instruction *lower_template(Body *body, const Node *node) {
    Instruction *text = NULL;
    FOR_EACH (Node *, part, node->list) {
        if (part->kind == NODE_STRING && part->text->length == 0) continue;
        Instruction *piece = lower_expression(body, part);
        if (!is_only(piece->fact, KIND_STRING)) piece = OPERATE(body, OP_TO_STRING, piece);
        text = text ? OPERATE(body, OP_ADD, text, piece) : piece;
    }
    return text ? text : lower_expression(body, node->list.items[0]);
}

// Operators

// Constants are compared here, so that code behind a test of a shim's fixed answer is never reached.
Instruction *strictly_equal(Body *body, Instruction *left, Instruction *right) {
    if (!is_constant(left) || !is_constant(right)) return OPERATE(body, OP_STRICT_EQUAL, left, right);
    bool are_numbers = left->constant.kind == CONSTANT_NUMBER && right->constant.kind == CONSTANT_NUMBER;
    return constant_boolean(body->program,
                            are_numbers ? left->constant.number == right->constant.number : left == right);
}

static bool is_nullish_constant(const Instruction *value) {
    return is_constant(value) && is_only(value->fact, KINDS_NULLISH);
}

static Instruction *loosely_equal(Body *body, Instruction *left, Instruction *right) {
    if (is_nullish_constant(right)) return OPERATE(body, OP_IS_NULLISH, left);
    if (is_nullish_constant(left)) return OPERATE(body, OP_IS_NULLISH, right);
    if (is_constant(left) && is_constant(right) && left->constant.kind == right->constant.kind)
        return strictly_equal(body, left, right);
    return OPERATE(body, OP_LOOSE_EQUAL, left, right);
}

static Instruction *negated(Body *body, Instruction *value) {
    return is_constant(value) ? constant_boolean(body->program, !may_be_truthy(value->fact))
                              : OPERATE(body, OP_NOT, value);
}

static Instruction *has_key(Body *body, Instruction *key, Instruction *object) {
    if (is_constant(key) && key->constant.kind == CONSTANT_STRING) {
        Member *member = intern_member(body->program, key->constant.text);
        member->is_named = true;
        use_member(body->lowering, member, true);
    } else {
        note_computed_key(body->lowering);
    }
    return OPERATE(body, OP_HAS_KEY, object, key);
}

static Instruction *apply_operator(Body *body, TokenKind op, Instruction *left, Instruction *right) {
    static const Operation operations[TOKEN_KIND_COUNT] = {
        [TOKEN_PLUS] = OP_ADD,
        [TOKEN_MINUS] = OP_SUBTRACT,
        [TOKEN_STAR] = OP_MULTIPLY,
        [TOKEN_SLASH] = OP_DIVIDE,
        [TOKEN_PERCENT] = OP_REMAINDER,
        [TOKEN_POWER] = OP_POWER,
        [TOKEN_AMPERSAND] = OP_BIT_AND,
        [TOKEN_BAR] = OP_BIT_OR,
        [TOKEN_CARET] = OP_BIT_XOR,
        [TOKEN_SHIFT_LEFT] = OP_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
        [TOKEN_SHIFT_RIGHT_UNSIGNED] = OP_SHIFT_UNSIGNED,
        [TOKEN_LESS] = OP_LESS,
        [TOKEN_LESS_EQUAL] = OP_LESS_EQUAL,
        [TOKEN_GREATER] = OP_GREATER,
        [TOKEN_GREATER_EQUAL] = OP_GREATER_EQUAL,
    };
    switch (op) {
    case TOKEN_STRICT_EQUAL: return strictly_equal(body, left, right);
    case TOKEN_STRICT_NOT_EQUAL: return negated(body, strictly_equal(body, left, right));
    case TOKEN_EQUAL: return loosely_equal(body, left, right);
    case TOKEN_NOT_EQUAL: return negated(body, loosely_equal(body, left, right));
    case TOKEN_IN: return has_key(body, left, right);
    default: return OPERATE(body, operations[op], left, right);
    }
}

// A class may be reached through a value, which must then hold the very one that its type names.
static Symbol *tested_symbol(Body *body, Node *node) {
    Symbol *named = static_symbol(body, node), *declared = skip_casts(node)->symbol;
    if (named || !declared || !(declared->flags & SYMBOL_CLASS)) return named;
    Instruction *found = lower_expression(body, node);
    call_helper(body, "requireClass", ARGUMENTS(found, class_as_value(body->lowering, declared)));
    return declared;
}

static Instruction *lower_instanceof(Body *body, const Node *node) {
    Instruction *value = lower_expression(body, node->binary.left);
    Symbol *symbol = tested_symbol(body, node->binary.right);
    if (symbol && symbol->flags & SYMBOL_CLASS)
        return build_is_instance(&body->builder, value, class_of(body->lowering, symbol));
    ClassNumber class = symbol ? builtin_class_named(body->lowering, symbol) : CLASS_STORE;
    if (class == CLASS_MAP) return call_helper(body, "isAnyObject", ARGUMENTS(value));
    if (class > CLASS_LAST_STRING) return build_is_instance(&body->builder, value, builtin_class(body->program, class));
    if (class != CLASS_STORE) return constant_boolean(body->program, false);  // primitives are never wrapped
    return refuse_value(body, node->binary.right->span, "'instanceof' needs the name of a class here");
}

static bool is_logical(TokenKind op) { return token_is(op, IS_LOGICAL); }

// Goes on only if `left op right` has to evaluate its right side.
static void short_circuit(Body *body, TokenKind op, Instruction *left, Block *end) {
    if (op == TOKEN_OR)
        go_on_unless(body, left, end);
    else
        go_on_if(body, op == TOKEN_AND ? left : OPERATE(body, OP_IS_NULLISH, left), end);
}

static Instruction *lower_logical(Body *body, const Node *node) {
    Instruction *left = lower_expression(body, node->binary.left);
    Local *result = local_holding(body, left);
    Block *end = fresh_block(body);
    short_circuit(body, node->binary.op, left, end);
    build_store_local(&body->builder, result, lower_expression(body, node->binary.right));
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

static Instruction *lower_binary(Body *body, const Node *node) {
    TokenKind op = node->binary.op;
    if (is_logical(op)) return lower_logical(body, node);
    if (op == TOKEN_INSTANCEOF) return lower_instanceof(body, node);
    if (op == TOKEN_COMMA) {
        lower_effect(body, node->binary.left);
        return lower_expression(body, node->binary.right);
    }
    Instruction *left = lower_expression(body, node->binary.left);
    return apply_operator(body, op, left, lower_expression(body, node->binary.right));
}

static Instruction *lower_delete(Body *body, Node *node) {
    node = skip_casts(node);
    if (node->kind != NODE_MEMBER && node->kind != NODE_INDEX)
        return refuse_value(body, node->span, "only a member or an element can be deleted");
    Instruction *object = lower_expression(body, node->access.object);
    if (node->flags & NODE_OPTIONAL) skip_if_nullish(body, object);
    Instruction *key =
        node->kind == NODE_MEMBER ? string_value(body, node->name) : lower_expression(body, node->access.index);
    return OPERATE(body, OP_DELETE_KEY, object, key);
}

static Instruction *lower_chain(Body *body, const Node *node, Instruction *(*lower)(Body *body, Node *node),
                                Instruction *if_cut_short) {
    Block *outer_end = body->chain_end;
    Local *result = local_holding(body, if_cut_short);
    body->chain_end = fresh_block(body);
    build_store_local(&body->builder, result, lower(body, node->operand));
    go_on_in(body, body->chain_end);
    body->chain_end = outer_end;
    return build_load_local(&body->builder, result);
}

static Instruction *lower_unary(Body *body, const Node *node) {
    Node *operand = node->unary.operand;
    if (node->unary.op == TOKEN_DELETE) {
        operand = skip_casts(operand);
        return operand->kind == NODE_CHAIN
                   ? lower_chain(body, operand, lower_delete, constant_boolean(body->program, true))
                   : lower_delete(body, operand);
    }
    Instruction *value = lower_expression(body, operand);
    switch (node->unary.op) {
    case TOKEN_PLUS: return OPERATE(body, OP_TO_NUMBER, value);
    case TOKEN_MINUS:
        if (is_constant(value) && value->constant.kind == CONSTANT_NUMBER)
            return number_value(body, -value->constant.number);
        return OPERATE(body, OP_NEGATE, value);
    case TOKEN_TILDE: return OPERATE(body, OP_BIT_XOR, value, number_value(body, -1));
    case TOKEN_NOT: return negated(body, value);
    case TOKEN_TYPEOF: return OPERATE(body, OP_TYPEOF, value);
    default: return undefined_value(body);
    }
}

// Only the top of a tree of operators is tried, since each try walks all that is below it.
static Instruction *lower_operator(Body *body, Node *node) {
    const Node *parent = node->parent;
    bool is_top = parent->kind != NODE_UNARY && (parent->kind != NODE_BINARY || is_logical(parent->binary.op));
    bool is_tried = is_top && (node->kind == NODE_UNARY || !is_logical(node->binary.op));
    Instruction *constant = is_tried ? folded_value(body, expression_constant(body->lowering->checker, node)) : NULL;
    if (constant) return constant;
    return node->kind == NODE_UNARY ? lower_unary(body, node) : lower_binary(body, node);
}

// Assignment

static Instruction *lower_update(Body *body, const Node *node) {
    Reference target = lower_reference(body, node->unary.operand);
    Instruction *before = OPERATE(body, OP_TO_NUMBER, load_reference(body, &target));
    Instruction *after =
        OPERATE(body, node->unary.op == TOKEN_INCREMENT ? OP_ADD : OP_SUBTRACT, before, number_value(body, 1));
    store_reference(body, &target, after);
    return node->flags & NODE_POSTFIX ? before : after;
}

static Instruction *lower_logical_assignment(Body *body, const Node *node, const Reference *target) {
    Instruction *before = load_reference(body, target);
    Local *result = local_holding(body, before);
    Block *end = fresh_block(body);
    short_circuit(body, node->binary.op, before, end);
    Instruction *value = lower_expression(body, node->binary.right);
    store_reference(body, target, value);
    build_store_local(&body->builder, result, value);
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

static Instruction *lower_assignment(Body *body, const Node *node) {
    Node *left = node->binary.left;
    TokenKind op = node->binary.op;
    if (left->kind == NODE_ARRAY || left->kind == NODE_OBJECT) {
        Instruction *source = lower_expression(body, node->binary.right);
        assign_to(body, left, source, trusted_type(body, node->binary.right));
        return source;
    }
    Reference target = lower_reference(body, left);
    if (is_logical(op)) return lower_logical_assignment(body, node, &target);
    Instruction *before = op == TOKEN_ASSIGN ? NULL : load_reference(body, &target);
    Instruction *value = lower_expression(body, node->binary.right);
    if (before) value = apply_operator(body, op, before, value);
    store_reference(body, &target, value);
    return value;
}

// Conditions

void lower_condition(Body *body, Node *node, Block *if_truthy, Block *if_falsy) {
    node = skip_casts(node);
    if (node->kind == NODE_UNARY && node->unary.op == TOKEN_NOT) {
        lower_condition(body, node->unary.operand, if_falsy, if_truthy);
    } else if (node->kind == NODE_BINARY && (node->binary.op == TOKEN_AND || node->binary.op == TOKEN_OR)) {
        Block *right = fresh_block(body);
        bool is_and = node->binary.op == TOKEN_AND;
        lower_condition(body, node->binary.left, is_and ? right : if_truthy, is_and ? if_falsy : right);
        body->builder.block = right;
        lower_condition(body, node->binary.right, if_truthy, if_falsy);
    } else {
        Span outer_span = body->builder.origin.span;
        body->builder.origin.span = node->span;
        branch_on(body, lower_expression(body, node), if_truthy, if_falsy);
        body->builder.origin.span = outer_span;
    }
}

static Instruction *lower_conditional(Body *body, const Node *node) {
    Local *result = new_local(body->builder.function);
    Block *then = fresh_block(body);
    Block *otherwise = fresh_block(body);
    Block *end = fresh_block(body);
    lower_condition(body, node->branch.condition, then, otherwise);
    body->builder.block = then;
    build_store_local(&body->builder, result, lower_expression(body, node->branch.then));
    jump_to(body, end);
    body->builder.block = otherwise;
    build_store_local(&body->builder, result, lower_expression(body, node->branch.otherwise));
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

static Instruction *lower_any_expression(Body *body, Node *node) {
    switch (node->kind) {
    case NODE_NUMBER: return number_value(body, node->number);
    case NODE_STRING: return lower_string(body, node);
    case NODE_TRUE:
    case NODE_FALSE: return constant_boolean(body->program, node->kind == NODE_TRUE);
    case NODE_NULL: return constant_null(body->program);
    case NODE_HOLE:
    case NODE_UNDEFINED: return undefined_value(body);
    case NODE_THIS: {
        Symbol *class = static_symbol(body, node);
        return class ? class_as_value(body->lowering, class) : load_this(body);
    }
    case NODE_IDENTIFIER:
    case NODE_MEMBER:
    case NODE_INDEX: {
        Reference reference = lower_reference(body, node);
        return load_reference(body, &reference);
    }
    case NODE_TEMPLATE: return lower_template(body, node);
    case NODE_ARRAY: return lower_array(body, node->list.items, node->list.count);
    case NODE_OBJECT: return lower_object(body, node);
    case NODE_FUNCTION_VALUE:
    case NODE_ARROW: return lower_closure(body, frame_of(&body->lowering->captures, node));
    case NODE_TAGGED_TEMPLATE:
    case NODE_CALL: return lower_call(body, node);
    case NODE_NEW: return lower_new(body, node);
    case NODE_CHAIN: return lower_chain(body, node, lower_expression, undefined_value(body));
    case NODE_UNARY:
    case NODE_BINARY: return lower_operator(body, node);
    case NODE_UPDATE: return lower_update(body, node);
    case NODE_ASSIGN: return lower_assignment(body, node);
    case NODE_CONDITIONAL: return lower_conditional(body, node);
    case NODE_CAST:
    case NODE_SATISFIES:
    case NODE_NON_NULL:
    case NODE_SUPER:
    case NODE_SPREAD:
    case NODE_INVALID: CASES_BUT_EXPRESSIONS break;
    }
    BUG("node kind %d has no value of its own", node->kind);
}

Instruction *lower_expression(Body *body, Node *node) {
    if (!is_reachable(body)) return undefined_value(body);
    node = skip_casts(node);
    Span outer_span = body->builder.origin.span;
    body->builder.origin.span = node->span;
    Instruction *value = lower_any_expression(body, node);
    body->builder.origin.span = outer_span;
    return value;
}

void lower_effect(Body *body, Node *node) {
    node = skip_casts(node);
    if (node->kind != NODE_ASSIGN || !lower_parallel_assignment(body, node->binary.left, node->binary.right))
        lower_expression(body, node);
}
