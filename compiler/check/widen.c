// Widening: from the exact type of a literal as written to the type that a variable holding it gets.
#include "compiler/check/checker.h"

// What `expected` wants of an array's element at `index`, or of every element if that is negative. May be NULL.
Type *expected_element(Checker *checker, Type *expected, int index) {
    if (!expected) return NULL;
    TypeList found = {0};
    Type *bound = upper_bound(checker, expected);
    FOR_EACH (Type *, part, union_parts(&bound)) {
        Type *element = NULL;
        if (part->kind == TYPE_TUPLE && index >= 0)
            element = tuple_element(part, index);
        else if (type_is(part, IS_COMPOUND))
            element = element_type(checker, part);
        if (element) PUSH(checker->arena, found, element);
    }
    return found.count ? union_type(checker, found) : NULL;
}

// Likewise of an object's property, or of any property if `name` is NULL.
Type *expected_property(Checker *checker, Type *expected, const Name *name) {
    if (!expected) return NULL;
    TypeList found = {0};
    Type *bound = upper_bound(checker, expected);
    FOR_EACH (Type *, part, union_parts(&bound)) {
        if (!type_is(part, IS_COMPOUND)) continue;
        Property *property = name ? find_property(checker, part, name) : NULL;
        Type *type = property ? property_type(checker, property) : shape_of(checker, part)->string_index;
        if (!type && !is_array(checker, part)) type = shape_of(checker, part)->number_index;
        if (type) PUSH(checker->arena, found, type);
    }
    return found.count ? union_type(checker, found) : NULL;
}

static bool expects_literal(Checker *checker, Type *expected, Type *literal) {
    if (!expected) return false;
    Type *bound = upper_bound(checker, expected), *primitive = primitive_of(checker, literal);
    if (bound->kind == TYPE_UNION && union_has(bound, literal->regular)) return true;
    FOR_EACH (Type *, part, union_parts(&bound)) {
        if (is_unit(part) && !part->is_fresh && primitive_of(checker, part) == primitive) return true;
    }
    return false;
}

static bool expects_tuple(Checker *checker, Type *expected) {
    Type *bound = expected ? upper_bound(checker, expected) : checker->never;
    FOR_EACH (Type *, part, union_parts(&bound)) {
        if (part->kind == TYPE_TUPLE && !part->is_fresh) return true;
    }
    return false;
}

// The type of a value that is any one of `parts`. Null and `[]` say nothing about it if others do.
static Type *widen_choices(Checker *checker, TypeList parts, Type *expected) {
    bool has_array = false;
    FOR_EACH (Type *, part, parts)
        has_array |= is_array(checker, part) || (part->kind == TYPE_TUPLE && part->is_fresh && part->parts.count);
    TypeList widened = {0};
    FOR_EACH (Type *, part, parts) {
        if (is_nullish(part) || (has_array && is_empty_literal(part))) continue;
        Type *type = widen_toward(checker, part, expected);
        if (!widened.count || LAST(widened) != type) PUSH(checker->arena, widened, type);
    }
    return widened.count ? union_type(checker, widened) : checker->any;
}

static Type *widen_tuple(Checker *checker, Type *type, Type *expected) {
    if (!expects_tuple(checker, expected))
        return array_type(checker, widen_choices(checker, type->parts, expected_element(checker, expected, -1)));
    TypeList parts = {0};
    FOR_EACH (Type *, part, type->parts)
        PUSH(checker->arena, parts, widen_toward(checker, part, expected_element(checker, expected, part_index)));
    return tuple_type(checker, parts, type->required_count, type->has_rest);
}

static Type *widen_record(Checker *checker, Type *type, Type *expected) {
    Shape *shape = NEW(checker->arena, Shape);
    FOR_EACH (Property *, property, type->shape->properties) {
        Property widened = *property;
        widened.type = widen_toward(checker, property->type, expected_property(checker, expected, property->name));
        add_property(checker, shape, widened);
    }
    if (type->shape->string_index)
        shape->string_index =
            widen_toward(checker, type->shape->string_index, expected_property(checker, expected, NULL));
    return record_type(checker, shape, false);
}

// Keeps the literals and tuples that `expected`, which may be NULL, asks for.
Type *widen_toward(Checker *checker, Type *type, Type *expected) {
    if (is_nullish(type)) return checker->any;
    if (!type->is_fresh) return type;
    switch (type->kind) {
    case TYPE_TUPLE: return widen_tuple(checker, type, expected);
    case TYPE_RECORD: return widen_record(checker, type, expected);
    case TYPE_UNION: return widen_choices(checker, type->parts, expected);
    default: return expects_literal(checker, expected, type) ? type->regular : primitive_of(checker, type);
    }
}

Type *widen(Checker *checker, Type *type) { return widen_toward(checker, type, NULL); }

// For a constant: it stays the number or string that it is, but the inside of an array or object can change.
Type *widen_containers(Checker *checker, Type *type) {
    FOR_EACH (Type *, part, union_parts(&type)) {
        if (!is_unit(part) && (part->is_fresh || is_nullish(part))) return widen(checker, type);
    }
    return type;
}

// The `false` of a union that is "a value, or else false", or NULL. It is kept, so that a test leaves the value.
Type *false_among(const Type *type) {
    Type *found = NULL;
    FOR_EACH (Type *, part, type->parts) {
        if (!is_unit(part) || part->value.kind != FOLDED_BOOLEAN) continue;
        if (part->value.number) return NULL;
        found = part;
    }
    return type->kind == TYPE_UNION ? found : NULL;
}

// `as const`
Type *freeze(Checker *checker, Type *type) {
    if (!type->is_fresh || is_unit(type)) return type->regular;
    if (type->kind == TYPE_RECORD) {
        Shape *shape = NEW(checker->arena, Shape);
        FOR_EACH (Property *, property, type->shape->properties) {
            Property frozen = *property;
            frozen.flags |= SYMBOL_READONLY;
            frozen.type = freeze(checker, property->type);
            add_property(checker, shape, frozen);
        }
        if (type->shape->string_index) shape->string_index = freeze(checker, type->shape->string_index);
        return record_type(checker, shape, false);
    }
    TypeList parts = {0};
    FOR_EACH (Type *, part, type->parts) PUSH(checker->arena, parts, freeze(checker, part));
    if (type->kind == TYPE_UNION) return union_type(checker, parts);
    return readonly_type(checker, tuple_type(checker, parts, type->required_count, type->has_rest));
}
