// Operators, assignment among them.
#include "compiler/check/checker.h"

static const char *text_of(Checker *checker, Type *type) {
    return type_text(checker, is_nullish(type) ? type : widen(checker, type));
}

static bool is_number(Checker *checker, Type *type) { return is_assignable(checker, type, checker->number); }

static bool is_primitive_value(Checker *checker, Type *type) {
    TypeCategory category = type_category(checker, type);
    return type->kind != TYPE_INSTANCE && is_scalar_category(category);
}

static void require_number(Checker *checker, Node *operand, TokenKind op) {
    Type *type = check_expression(checker, operand, NULL);
    if (is_number(checker, type)) return;
    ERROR_AT(checker, operand, "operator '%s' needs a number, but got '%s'", token_text(op), text_of(checker, type));
    if (type_category(checker, type) == CATEGORY_BOOLEAN && (op == TOKEN_AMPERSAND || op == TOKEN_BAR))
        report_help(checker->log, "did you mean '%s'?", token_text(op == TOKEN_BAR ? TOKEN_OR : TOKEN_AND));
}

static Type *typeof_result(Checker *checker) {
    static const char *const names[] = {"string", "number",   "boolean", "undefined",
                                        "object", "function", "bigint",  "symbol"};
    if (checker->type_names) return checker->type_names;
    TypeList types = {0};
    for (int i = 0; i < COUNT(names); i++) {
        Folded name = {FOLDED_STRING, 0, intern_text(checker->names, names[i])};
        PUSH(checker->arena, types, fresh_type(checker, literal_type(checker, name)));
    }
    return checker->type_names = union_type(checker, types);
}

static void check_delete(Checker *checker, Node *operand) {
    Node *reference = skip_non_null(operand);
    if (reference->kind != NODE_MEMBER && reference->kind != NODE_INDEX) {
        ERROR_AT(checker, operand, "only a property or an element can be deleted");
        return;
    }
    Type *object = check_expression(checker, reference->access.object, NULL);
    if (type_category(checker, object) == CATEGORY_INSTANCE) {
        ERROR_AT(checker, operand, "cannot delete a field of class '%s'", type_symbol(checker, object)->name->text);
        report_help(checker->log, "instances have a fixed layout; assign undefined instead");
    } else if (reference->symbol && reference->symbol->flags & SYMBOL_READONLY) {
        ERROR_AT(checker, operand, "cannot delete '%s' because it is read-only", reference->symbol->name->text);
    }
}

Type *check_unary(Checker *checker, Node *node) {
    Node *operand = node->unary.operand;
    check_expression(checker, operand, NULL);
    switch (node->unary.op) {
    case TOKEN_NOT: return checker->boolean;
    case TOKEN_TYPEOF: return typeof_result(checker);
    case TOKEN_VOID: return basic_type(checker, TYPE_UNDEFINED);
    case TOKEN_DELETE: check_delete(checker, operand); return checker->boolean;
    default:
        if (operand->kind != NODE_NUMBER || node->unary.op == TOKEN_TILDE) return checker->number;
        return fresh_type(checker, literal_type(checker, expression_constant(checker, node)));
    }
}

Type *check_update(Checker *checker, Node *node) {
    require_number(checker, node->unary.operand, node->unary.op);
    require_writable(checker, node->unary.operand);
    return checker->number;
}

static void report_operands(Checker *checker, const Node *node, Type *left, Type *right) {
    ERROR_AT(checker, node, "operator '%s' cannot be applied to types '%s' and '%s'", token_text(node->binary.op),
             text_of(checker, left), text_of(checker, right));
}

static Type *check_addition(Checker *checker, const Node *node, Type *left, Type *right) {
    TypeCategory first = type_category(checker, left), second = type_category(checker, right);
    if (first == CATEGORY_STRING || second == CATEGORY_STRING) return checker->string;
    if (upper_bound(checker, left)->kind == TYPE_ANY || upper_bound(checker, right)->kind == TYPE_ANY)
        return checker->any;
    if (is_number(checker, left) && is_number(checker, right)) return checker->number;
    report_operands(checker, node, left, right);
    return checker->any;
}

// A constant is often a setting that its author changes, so its present value does not make a comparison wrong.
static Type *as_compared(Checker *checker, Type *type, const Type *other) {
    return type->is_fresh && other->is_fresh && type_category(checker, type) != CATEGORY_STRING ? widen(checker, type)
                                                                                                : type;
}

void require_overlap(Checker *checker, Node *place, Type *left, Type *right) {
    // TypeScript 2.6 compares a type parameter as the whole primitive type that bounds it.
    TypeCategory category = type_category(checker, left);
    if ((is_deferred(left) || is_deferred(right)) && is_scalar_category(category) &&
        category == type_category(checker, right))
        return;
    if (left == right || is_comparable(checker, as_compared(checker, left, right), as_compared(checker, right, left)))
        return;
    bool is_same_kind = category == type_category(checker, right);
    ERROR_AT(checker, place, "types '%s' and '%s' have no value in common, so they are never equal",
             is_same_kind ? type_text(checker, left) : text_of(checker, left),
             is_same_kind ? type_text(checker, right) : text_of(checker, right));
}

static void check_instanceof(Checker *checker, const Node *node, Type *left, Type *right) {
    if (is_primitive_value(checker, left))
        ERROR_AT(checker, node->binary.left, "'instanceof' needs an object on its left, but got '%s'",
                 text_of(checker, left));
    bool is_class = right->kind == TYPE_STATICS && right->symbol->flags & (SYMBOL_CLASS | SYMBOL_INTERFACE);
    if (!is_class && right->kind != TYPE_ANY && !shape_of(checker, right)->constructs.count)
        ERROR_AT(checker, node->binary.right, "'instanceof' needs a class on its right, but got '%s'",
                 text_of(checker, right));
}

// Also the operator of a compound assignment.
Type *check_binary(Checker *checker, Node *node, Type *expected) {
    TokenKind op = node->binary.op;
    bool is_choice = op == TOKEN_OR || op == TOKEN_COALESCE;
    Type *left = check_expression(checker, node->binary.left, is_choice ? expected : NULL);
    if (!is_choice && op != TOKEN_AND && op != TOKEN_COMMA) expected = NULL;
    Type *right = check_expression(checker, node->binary.right, is_choice && !expected ? left : expected);
    switch (op) {
    case TOKEN_AND:
    case TOKEN_COMMA: return right;
    case TOKEN_OR:
    case TOKEN_COALESCE: return choice_type(checker, left, right);
    case TOKEN_PLUS: return check_addition(checker, node, left, right);
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
    case TOKEN_STRICT_EQUAL:
    case TOKEN_STRICT_NOT_EQUAL: require_overlap(checker, node, left, right); return checker->boolean;
    case TOKEN_LESS:
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL: {
        TypeCategory category = type_category(checker, left);
        bool is_same_kind = category == type_category(checker, right) && is_primitive_value(checker, left);
        if (!is_same_kind && !is_comparable(checker, widen(checker, left), widen(checker, right)))
            report_operands(checker, node, left, right);
        return checker->boolean;
    }
    case TOKEN_INSTANCEOF: check_instanceof(checker, node, left, right); return checker->boolean;
    case TOKEN_IN:
        if (is_primitive_value(checker, right))
            ERROR_AT(checker, node->binary.right, "'in' needs an object on its right, but got '%s'",
                     text_of(checker, right));
        return checker->boolean;
    default:
        require_number(checker, node->binary.left, op);
        require_number(checker, node->binary.right, op);
        return checker->number;
    }
}

static bool is_pattern(const Node *target) { return target->kind == NODE_ARRAY || target->kind == NODE_OBJECT; }

static void store_parts(Checker *checker, Node *pattern, Type *value) {
    FOR_EACH (Node *, element, pattern->list) {
        bool is_rest = element->kind == NODE_SPREAD;
        element->type = element->kind == NODE_HOLE || is_rest ? checker->any : NULL;
        if (element->kind == NODE_PROPERTY)
            check_store(checker, element->property.value, destructured_property(checker, value, element));
        else if (pattern->kind == NODE_OBJECT)
            check_store(checker, element->operand, checker->any);
        else if (element->kind != NODE_HOLE)
            check_store(checker, is_rest ? element->operand : element,
                        destructured_element(checker, value, element_index, is_rest, element));
    }
}

// Stores a value that has no expression of its own: a loop's item, or a part of something destructured.
void check_store(Checker *checker, Node *target, Type *value) {
    if (target->kind == NODE_ASSIGN) {  // a default
        Node *inner = target->binary.left;
        check_store(checker, inner, value);
        if (is_pattern(inner))
            check_expression(checker, target->binary.right, NULL);
        else
            check_value(checker, target->binary.right, check_target(checker, inner));
        target->type = inner->type;
    } else if (is_pattern(target)) {
        target->type = value;
        store_parts(checker, target, value);
    } else {
        Type *wanted = check_target(checker, target);
        if (!is_acceptable(checker, value, wanted)) report_mismatch(checker, target->span, NULL, value, wanted);
    }
}

// What a variable or member that is read and then written can hold.
static Type *stored_type(Checker *checker, Node *target) {
    if (target->kind == NODE_IDENTIFIER && target->symbol) return symbol_type(checker, target->symbol);
    Property *property = target->kind == NODE_MEMBER && target->access.object->type
                             ? find_property(checker, target->access.object->type, target->name)
                             : NULL;
    if (property) return property_type(checker, property);
    return target->type && !is_unit(target->type) ? target->type : checker->any;
}

static Type *check_compound_assignment(Checker *checker, Node *node) {
    Node *target = node->binary.left;
    check_expression(checker, target, NULL);
    int error_count = checker->log->error_count;
    require_writable(checker, target);
    Type *wanted = checker->log->error_count == error_count ? stored_type(checker, target) : checker->any;
    Type *result = check_binary(checker, node, wanted);
    if (token_is(node->binary.op, IS_LOGICAL))
        check_value(checker, node->binary.right, wanted);
    else if (checker->log->error_count == error_count && !is_assignable(checker, result, wanted))
        report_mismatch(checker, node->span, NULL, result, wanted);
    return result;
}

Type *check_assignment(Checker *checker, Node *node) {
    Node *target = node->binary.left, *value = node->binary.right;
    if (node->binary.op != TOKEN_ASSIGN) return check_compound_assignment(checker, node);
    if (is_pattern(target))
        check_store(checker, target, check_expression(checker, value, NULL));
    else
        check_value(checker, value, check_target(checker, target));
    return check_expression(checker, value, NULL);
}
