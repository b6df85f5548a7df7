// Type guards: what one condition, case or assertion says about a reference.
#include "compiler/check/checker.h"

// A condition kept in a `const` counts where the constant is tested, through this many such names.
enum { MAX_CONDITION_ALIASES = 5 };

typedef struct Guard {
    Checker *checker;
    Node *reference;
    int alias_count;
} Guard;

static Type *narrow(Guard *guard, Type *type, Node *condition, bool holds);

static bool is_subject(const Guard *guard, Node *node) {
    return same_reference(guard->checker, guard->reference, node);
}

static bool is_open(const Type *type) { return type_is(type, IS_TOP) || type->kind == TYPE_NON_PRIMITIVE; }

// The alternatives that a guard chooses among.
static Type *alternatives(Checker *checker, Type *type) {
    Type *bound = upper_bound(checker, type);
    return bound->kind == TYPE_UNION ? bound : type;
}

// `kept` is drawn from the alternatives of `type`. A type parameter stays a part of the result.
static Type *restrict_to(Checker *checker, Type *type, TypeList kept) {
    Type *result = union_type(checker, kept);
    if (result == alternatives(checker, type)) return type;
    bool is_parameter = is_deferred(type) && !type->is_this;
    return is_parameter ? intersection_type(checker, type_pair(checker, type, result)) : result;
}

static bool is_subtype(Checker *checker, Type *type, Type *wider, bool is_nominal) {
    Type *bound = upper_bound(checker, type);
    if (is_open(bound)) return false;
    if (is_nominal || (is_class_instance(wider) && is_class_instance(bound))) {
        Symbol *symbol = type_symbol(checker, bound);
        return symbol && symbol->flags & MEANING_TYPE &&
               as_ancestor(checker, declared_type(checker, symbol), wider->symbol);
    }
    return is_assignable(checker, type, wider);
}

static Type *narrow_to(Checker *checker, Type *type, Type *candidate, bool holds, bool is_nominal) {
    if (is_open(type)) return holds ? candidate : type;
    Type *whole = alternatives(checker, type);
    TypeList kept = {0};
    FOR_EACH (Type *, part, union_parts(&whole)) {
        if (is_subtype(checker, part, candidate, is_nominal) == holds) {
            PUSH(checker->arena, kept, part);
        } else if (holds) {
            FOR_EACH (Type *, piece, union_parts(&candidate))
                if (is_assignable(checker, piece, upper_bound(checker, part))) PUSH(checker->arena, kept, piece);
        }
    }
    if (kept.count || !holds) return restrict_to(checker, type, kept);
    return whole->kind == TYPE_UNION ? candidate : intersection_type(checker, type_pair(checker, type, candidate));
}

// What `typeof` gives for the type's values, or NULL if that depends.
static const char *type_name(Checker *checker, Type *type) {
    switch (type_category(checker, type)) {
    case CATEGORY_DYNAMIC: return NULL;
    case CATEGORY_NOTHING: return "undefined";
    case CATEGORY_NUMBER: return "number";
    case CATEGORY_STRING: return "string";
    case CATEGORY_BOOLEAN: return "boolean";
    default: {
        const Shape *shape = shape_of(checker, type);
        bool is_function =
            shape->calls.count || shape->constructs.count || type_category(checker, type) == CATEGORY_FUNCTION;
        if (is_function) return "function";
        return properties_of(checker, type).count || shape->string_index ? "object" : NULL;
    }
    }
}

static Type *narrow_by_typeof(Checker *checker, Type *type, const Name *name, bool holds) {
    Type *primitive = name_is(name, "number")    ? checker->number
                      : name_is(name, "string")  ? checker->string
                      : name_is(name, "boolean") ? checker->boolean
                                                 : NULL;
    // Any type holds null and undefined.
    if (name_is(name, "undefined")) return type;
    if (holds && type->kind == TYPE_UNKNOWN && !primitive) return checker->any;
    Type *whole = alternatives(checker, type);
    TypeList kept = {0};
    FOR_EACH (Type *, part, union_parts(&whole)) {
        const char *own = type_name(checker, part);
        if (own ? name_is(name, own) == holds : !holds || !primitive)
            PUSH(checker->arena, kept, part);
        else if (!own)
            PUSH(checker->arena, kept, primitive);
    }
    if (!kept.count && holds) return primitive ? primitive : type;
    return restrict_to(checker, type, kept);
}

static Type *unit_alternatives(Checker *checker, Type *type) {
    return type->kind == TYPE_ENUM ? enum_as_union(checker, type) : alternatives(checker, type);
}

static bool same_unit(Checker *checker, Type *first, Type *second) {
    return is_unit(first) && is_unit(second) && is_assignable(checker, first, second) &&
           (first->kind == TYPE_ENUM_MEMBER || second->kind == TYPE_LITERAL);
}

static Type *narrow_by_value(Checker *checker, Type *type, Type *value, bool is_equal) {
    if (type->kind == TYPE_ANY || is_nullish(value) || value->kind == TYPE_ANY) return type;
    if (!is_equal && !is_unit(value)) return type;
    if (is_equal && type->kind == TYPE_UNKNOWN) return value->regular;
    if (type->kind == TYPE_ENUM && value->kind != TYPE_ENUM_MEMBER) return type;
    if (is_equal && type->kind == TYPE_ENUM) return value->regular;
    Type *whole = unit_alternatives(checker, type);
    TypeList kept = {0};
    FOR_EACH (Type *, part, union_parts(&whole)) {
        if (is_equal ? !is_comparable(checker, part, value) : same_unit(checker, part, value)) continue;
        bool is_exact = is_equal && part == checker->string && value->kind == TYPE_LITERAL;
        PUSH(checker->arena, kept, is_exact ? value : part);
    }
    return kept.count || !is_equal ? restrict_to(checker, type, kept) : type;
}

// A falsy value may be null, whatever its type, so only a truthy one says anything.
static Type *narrow_by_truth(Checker *checker, Type *type, bool is_truthy) {
    TypeList kept = {0};
    FOR_EACH (Type *, part, type->parts) {
        bool is_false = part->value.kind == FOLDED_BOOLEAN && part->value.number == 0;
        if (!is_truthy || (!is_false && part->kind != TYPE_VOID)) PUSH(checker->arena, kept, part);
    }
    return union_type(checker, kept);
}

// A member by its name, or else an element by its index.
typedef struct Tag {
    const Name *name;
    int index;
} Tag;

// Whether the node reads a member or an element of the reference. A pattern's are read by the names that it binds.
static bool find_tag(const Guard *guard, Node *node, Tag *tag) {
    node = skip_non_null(node);
    if (node->kind == NODE_IDENTIFIER) {
        const Symbol *symbol = identifier_symbol(guard->checker, node);
        if (!symbol || settled_pattern(symbol) != guard->reference) return false;
        *tag = (Tag){symbol->declaration->parent->name, 0};
        return true;
    }
    if ((node->kind != NODE_MEMBER && node->kind != NODE_INDEX) || !is_subject(guard, node->access.object))
        return false;
    const Node *key = node->kind == NODE_INDEX ? node->access.index : NULL;
    bool is_element = key && key->kind == NODE_NUMBER && key->number <= INT16_MAX;
    *tag = is_element ? (Tag){NULL, (int)key->number}
                      : (Tag){!key                       ? node->name
                              : key->kind == NODE_STRING ? key->text
                                                         : NULL,
                              0};
    return is_element || tag->name;
}

static Type *narrow_by_member(Checker *checker, Type *type, Tag tag, Type *value, bool is_equal) {
    Type *whole = alternatives(checker, type);
    if (is_nullish(value) || (!is_equal && !is_unit(value))) return type;
    TypeList kept = {0};
    FOR_EACH (Type *, part, union_parts(&whole)) {
        Property *property = tag.name ? find_property(checker, part, tag.name) : NULL;
        Type *held = property                                ? property_type(checker, property)
                     : !tag.name && part->kind == TYPE_TUPLE ? tuple_element(part, tag.index)
                                                             : NULL;
        bool is_optional = property ? property->flags & SYMBOL_OPTIONAL : tag.index >= part->required_count;
        bool is_excluded = held && (is_equal ? whole->kind == TYPE_UNION && !is_comparable(checker, held, value)
                                             : same_unit(checker, held, value) && !is_optional);
        if (!is_excluded) PUSH(checker->arena, kept, part);
    }
    return restrict_to(checker, type, kept);
}

// `subject` was compared with `other`.
static Type *narrow_by_comparison(Guard *guard, Type *type, Node *subject, Node *other, bool is_equal) {
    Checker *checker = guard->checker;
    if (subject->kind == NODE_UNARY && subject->unary.op == TOKEN_TYPEOF) {
        bool is_telling = other->kind == NODE_STRING && is_subject(guard, subject->unary.operand);
        return is_telling ? narrow_by_typeof(checker, type, other->text, is_equal) : type;
    }
    if (is_subject(guard, subject))
        return narrow_by_value(checker, type, check_expression(checker, other, NULL), is_equal);
    Tag tag;
    if (find_tag(guard, subject, &tag))
        return narrow_by_member(checker, type, tag, check_expression(checker, other, NULL), is_equal);
    if (other->kind != NODE_TRUE && other->kind != NODE_FALSE) return type;
    return narrow(guard, type, subject, is_equal == (other->kind == NODE_TRUE));
}

static Type *narrow_by_instanceof(Checker *checker, Type *type, Node *constructor, bool holds) {
    Type *statics = check_expression(checker, constructor, NULL);
    Symbol *symbol = statics->kind == TYPE_STATICS ? statics->symbol : NULL;
    if (!symbol || !(symbol->flags & (SYMBOL_CLASS | SYMBOL_INTERFACE)) || symbol == checker->builtins[BUILTIN_OBJECT])
        return type;
    TypeList arguments = {0};
    for (int i = 0; i < symbol->facts->type_parameters.count; i++) PUSH(checker->arena, arguments, checker->any);
    return narrow_to(checker, type, instance_type(checker, symbol, arguments), holds, true);
}

static Type *narrow_by_presence(Checker *checker, Type *type, const Name *name, bool holds) {
    Type *whole = alternatives(checker, type);
    TypeList kept = {0};
    FOR_EACH (Type *, part, union_parts(&whole)) {
        Property *property = find_property(checker, part, name);
        if (property ? holds || property->flags & SYMBOL_OPTIONAL : !holds || shape_of(checker, part)->string_index)
            PUSH(checker->arena, kept, part);
    }
    if (kept.count) return restrict_to(checker, type, kept);
    return holds ? checker->any : type;
}

// What a call's predicate is about: an argument or the receiver. May be NULL.
static Node *predicate_subject(const Node *call, const Node *predicate) {
    FOR_EACH (Node *, parameter, call->signature->parameters) {
        if (parameter->name != predicate->name) continue;
        return parameter_index < call->call.arguments.count ? call->call.arguments.items[parameter_index] : NULL;
    }
    Node *callee = skip_non_null(call->call.callee);
    return callee->kind == NODE_MEMBER ? callee->access.object : NULL;
}

static Type *narrow_by_predicate(Guard *guard, Type *type, Node *call, bool holds) {
    Checker *checker = guard->checker;
    check_expression(checker, call, NULL);
    Node *predicate = call->signature ? predicate_of(call->signature) : NULL;
    Node *subject = predicate ? predicate_subject(call, predicate) : NULL;
    if (!subject) return type;
    if (!predicate->operand) return narrow(guard, type, subject, true);
    if (!is_subject(guard, subject)) return type;
    return narrow_to(checker, type, predicate_type(checker, call->signature), holds, false);
}

static bool involves_subject(const Guard *guard, const Node *call) {
    FOR_EACH (Node *, argument, call->call.arguments)
        if (is_subject(guard, argument)) return true;
    Node *callee = skip_non_null(call->call.callee);
    return callee->kind == NODE_MEMBER && is_subject(guard, callee->access.object);
}

static Type *narrow_by_binary(Guard *guard, Type *type, Node *node, bool holds) {
    Checker *checker = guard->checker;
    Node *left = node->binary.left, *right = node->binary.right;
    TokenKind op = node->binary.op;
    switch (op) {
    case TOKEN_AND:
    case TOKEN_OR: {
        Type *went_on = narrow(guard, narrow(guard, type, left, op == TOKEN_AND), right, holds);
        return holds == (op == TOKEN_AND) ? went_on : either_type(checker, narrow(guard, type, left, holds), went_on);
    }
    case TOKEN_INSTANCEOF: return is_subject(guard, left) ? narrow_by_instanceof(checker, type, right, holds) : type;
    case TOKEN_IN:
        return left->kind == NODE_STRING && is_subject(guard, right)
                   ? narrow_by_presence(checker, type, left->text, holds)
                   : type;
    case TOKEN_EQUAL:
    case TOKEN_STRICT_EQUAL:
    case TOKEN_NOT_EQUAL:
    case TOKEN_STRICT_NOT_EQUAL: {
        bool is_equal = holds == (op == TOKEN_EQUAL || op == TOKEN_STRICT_EQUAL);
        return narrow_by_comparison(guard, narrow_by_comparison(guard, type, left, right, is_equal), right, left,
                                    is_equal);
    }
    default: return type;
    }
}

static Type *narrow_by_alias(Guard *guard, Type *type, Node *identifier, bool holds) {
    const Symbol *alias = identifier_symbol(guard->checker, identifier), *symbol = guard->reference->symbol;
    const Node *node = alias ? alias->declaration : NULL;
    if (!node || node->kind != NODE_VARIABLE || !(node->flags & NODE_CONST) || node->variable.type ||
        !node->variable.initializer || guard->alias_count == MAX_CONDITION_ALIASES)
        return type;
    if (guard->reference->kind != NODE_IDENTIFIER || symbol->facts->last_assignment) return type;
    guard->alias_count++;
    return narrow(guard, type, node->variable.initializer, holds);
}

static Type *narrow(Guard *guard, Type *type, Node *condition, bool holds) {
    Checker *checker = guard->checker;
    condition = skip_non_null(condition);
    if (type->kind == TYPE_UNION && is_subject(guard, condition)) return narrow_by_truth(checker, type, holds);
    Tag tag;
    if (type->kind == TYPE_UNION && find_tag(guard, condition, &tag))
        return narrow_by_member(checker, type, tag, literal_type(checker, (Folded){FOLDED_BOOLEAN, !holds, NULL}),
                                false);
    switch (condition->kind) {
    case NODE_IDENTIFIER: return narrow_by_alias(guard, type, condition, holds);
    case NODE_BINARY: return narrow_by_binary(guard, type, condition, holds);
    case NODE_UNARY:
        return condition->unary.op == TOKEN_NOT ? narrow(guard, type, condition->unary.operand, !holds) : type;
    case NODE_CALL:
        return involves_subject(guard, condition) ? narrow_by_predicate(guard, type, condition, holds) : type;
    default: return type;
    }
}

Type *narrow_by_condition(Checker *checker, Node *reference, Type *type, Node *condition, bool holds) {
    return narrow(&(Guard){checker, reference, 0}, type, condition, holds);
}

// `chosen` is a case, or the switch itself if none matched.
Type *narrow_by_case(Checker *checker, Node *reference, Type *type, Node *chosen) {
    enum { MAX_EXCLUDED_CASES = 200 };
    Guard guard = {checker, reference, 0};
    Node *selection = chosen->kind == NODE_CASE ? chosen->parent : chosen, *subject = selection->selection.value;
    bool is_chain = subject->kind == NODE_TRUE;
    if (chosen != selection && !is_chain)
        return narrow_by_comparison(&guard, type, subject, chosen->selection.value, true);
    if (selection->selection.body.count > MAX_EXCLUDED_CASES) return type;
    FOR_EACH (Node *, clause, selection->selection.body) {
        Node *value = clause->selection.value;
        if (clause == chosen) return narrow(&guard, type, value, true);
        if (value)
            type = is_chain ? narrow(&guard, type, value, false)
                            : narrow_by_comparison(&guard, type, subject, value, false);
    }
    return type;
}

// After a statement that calls an assertion, or a function that never returns.
Type *narrow_by_call(Checker *checker, Node *reference, Type *type, Node *call) {
    if (check_expression(checker, call, NULL) == checker->never) return checker->never;
    Node *predicate = call->signature ? predicate_of(call->signature) : NULL;
    if (!predicate || !(predicate->flags & NODE_ASSERTS)) return type;
    return narrow_by_predicate(&(Guard){checker, reference, 0}, type, call, true);
}
