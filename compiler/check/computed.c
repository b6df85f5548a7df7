// Types computed from other types: keyof, indexed access, mapped and conditional types. Each stays deferred while it
// depends on a type parameter.
#include <math.h>
#include <stdlib.h>

#include "compiler/check/checker.h"

static bool has_deferred_part(const Type *type) {
    if (type->kind != TYPE_UNION && type->kind != TYPE_INTERSECTION) return is_deferred(type);
    FOR_EACH (Type *, part, type->parts) {
        if (has_deferred_part(part)) return true;
    }
    return false;
}

static bool keys_are_unknown(Checker *checker, Type *type) {
    return has_deferred_part(type->kind == TYPE_MAPPED ? mapped_keys(checker, type) : type);
}

// A key that was written as a number stays one.
static Type *key_type(Checker *checker, const Property *property) {
    if (property->flags & SYMBOL_NUMBERED)
        return literal_type(checker, (Folded){.kind = FOLDED_NUMBER, .number = strtod(property->name->text, NULL)});
    return literal_type(checker, (Folded){.kind = FOLDED_STRING, .string = property->name});
}

// The property name that a string or integer literal type stands for, or NULL.
const Name *key_name(Checker *checker, Type *key) {
    Folded value = key->kind == TYPE_ENUM_MEMBER ? symbol_constant(checker, key->symbol) : key->value;
    if (value.kind != FOLDED_NUMBER) return value.string;
    if (value.number != floor(value.number) || fabs(value.number) > 1e15) return NULL;
    return intern_text(checker->names, format_text(checker->arena, "%lld", (long long)value.number));
}

Type *keyof_type(Checker *checker, Type *type) {
    if (type->kind == TYPE_MAPPED) return mapped_keys(checker, type);
    if (has_deferred_part(type))
        return intern_type(checker, (Type){.kind = TYPE_KEYOF, .parts = one_type(checker, type)});
    Shape *shape = shape_of(checker, type);
    if (type->kind == TYPE_ANY || shape->string_index) return either_type(checker, checker->string, checker->number);
    TypeList keys = {0};
    if (shape->number_index && type->kind != TYPE_STATICS) PUSH(checker->arena, keys, checker->number);
    PropertyList properties = properties_of(checker, type);
    FOR_EACH (Property *, property, properties) {
        if (!(property->flags & (SYMBOL_PRIVATE | SYMBOL_PROTECTED)))
            PUSH(checker->arena, keys, key_type(checker, property));
    }
    return union_type(checker, keys);
}

static Type *index_by_one(Checker *checker, Type *object, Type *index) {
    bool is_number = type_category(checker, index) == CATEGORY_NUMBER;
    const Name *name = is_unit(index) && !is_array(checker, object) ? key_name(checker, index) : index->value.string;
    if (object->kind == TYPE_TUPLE && is_number && name && index->kind == TYPE_LITERAL)
        return tuple_element(object, (int)fmax(fmin(index->value.number, INT32_MAX), -1));
    Property *property = name ? find_property(checker, object, name) : NULL;
    if (property) return property_type(checker, property);
    Shape *shape = shape_of(checker, object);
    if (shape->number_index && (is_number || index->kind == TYPE_ANY)) return shape->number_index;
    if (shape->string_index || index->kind != TYPE_ENUM) return shape->string_index;
    Symbol *first = index->symbol->exports.list.count ? index->symbol->exports.list.items[0] : NULL;
    bool is_keyed = object->kind == TYPE_MAPPED && first && first->flags & SYMBOL_ENUM_MEMBER;
    return is_keyed ? index_by_one(checker, object, declared_type(checker, first)) : NULL;
}

// `object[index]`, or NULL if the object has no such thing.
Type *indexed_type(Checker *checker, Type *object, Type *index) {
    if (object->kind == TYPE_ANY || object->kind == TYPE_NEVER) return object;
    if (has_deferred_part(index) || keys_are_unknown(checker, object))
        return intern_type(checker, (Type){.kind = TYPE_INDEXED, .parts = type_pair(checker, object, index)});
    if (object->kind != TYPE_UNION && index->kind != TYPE_UNION && index->kind != TYPE_NEVER)
        return index_by_one(checker, object, index);
    TypeList results = {0};
    FOR_EACH (Type *, part, union_parts(&object)) {
        FOR_EACH (Type *, key, union_parts(&index)) {
            Type *result = index_by_one(checker, part, key);
            if (!result) return NULL;
            PUSH(checker->arena, results, result);
        }
    }
    return union_type(checker, results);
}

static Type *seen_in(Checker *checker, const Type *type, Node *node) {
    return instantiate(checker, type_from_node(checker, node), origin_mapper(checker, type));
}

static Node *keys_node(const Type *mapped) { return mapped->node->mapped.parameter->type_parameter.constraint; }

Type *mapped_keys(Checker *checker, Type *type) {
    if (!type->constraint) {
        type->constraint = checker->never;
        type->constraint = seen_in(checker, type, keys_node(type));
    }
    return type->constraint;
}

// The `T` of `{[K in keyof T]: ...}`, or of Pick's `K extends keyof T`, whose modifiers carry over. May be NULL.
static Type *mapped_model(Checker *checker, const Type *type) {
    if (keys_node(type)->kind == NODE_KEYOF_TYPE) return seen_in(checker, type, keys_node(type)->operand);
    Type *keys = type_from_node(checker, keys_node(type));
    if (keys->kind == TYPE_PARAMETER) keys = constraint_of(checker, keys);
    return keys->kind == TYPE_KEYOF ? instantiate(checker, keys->parts.items[0], origin_mapper(checker, type)) : NULL;
}

static const Mapper *with_binding(Checker *checker, Type *parameter, Type *value, const Mapper *next) {
    return new_mapper(checker, one_type(checker, parameter), one_type(checker, value), next);
}

static Property mapped_property(Checker *checker, const Type *type, Type *key) {
    Node *node = type->node;
    Type *parameter = declared_type(checker, node->mapped.parameter->symbol);
    return (Property){.flags = SYMBOL_FIELD,
                      .pattern = node->mapped.type ? type_from_node(checker, node->mapped.type) : checker->any,
                      .mapper = with_binding(checker, parameter, key, origin_mapper(checker, type))};
}

static Type *mapped_value(Checker *checker, const Type *type, Type *key) {
    Property property = mapped_property(checker, type, key);
    return property_type(checker, &property);
}

// Applies the type to each part of a union that stands for `parameter`, one of those in scope.
static Type *distribute(Checker *checker, const Type *type, Type *parameter, Type *whole) {
    TypeList results = {0};
    FOR_EACH (Type *, part, union_parts(&whole)) {
        const Mapper *mapper = with_binding(checker, parameter, part, origin_mapper(checker, type));
        PUSH(checker->arena, results, instantiate(checker, type->origin, mapper));
    }
    return union_type(checker, results);
}

// Mapping over the keys of a type parameter leaves a primitive as it is, and maps an array's elements.
Type *evaluate_mapped(Checker *checker, Type *type) {
    if (keys_node(type)->kind != NODE_KEYOF_TYPE) return type;
    Type *parameter = type_from_node(checker, keys_node(type)->operand);
    if (parameter->kind != TYPE_PARAMETER) return type;
    Type *model = mapped_model(checker, type);
    if (model->kind == TYPE_UNION) return distribute(checker, type, parameter, model);
    if (!type_is(model, IS_COMPOUND)) return model;
    if (is_array(checker, model)) return array_type(checker, mapped_value(checker, type, checker->number));
    if (model->kind != TYPE_TUPLE) return type;
    TypeList parts = {0};
    for (int i = 0; i < model->parts.count; i++)
        PUSH(checker->arena, parts,
             mapped_value(checker, type, literal_type(checker, (Folded){FOLDED_NUMBER, i, NULL})));
    return tuple_type(checker, parts, type->node->flags & NODE_OPTIONAL ? 0 : model->required_count, model->has_rest);
}

// A mapping over a type parameter that is sure to be an array gives an array. Any other is its own bound.
Type *mapped_bound(Checker *checker, Type *type) {
    Type *model = keys_node(type)->kind == NODE_KEYOF_TYPE ? mapped_model(checker, type) : NULL;
    if (!model || model->kind != TYPE_PARAMETER || type_category(checker, model) != CATEGORY_ARRAY) return type;
    return array_type(checker, mapped_value(checker, type, checker->number));
}

static void add_mapped_key(Checker *checker, Type *type, Shape *shape, Type *model, Type *key) {
    const Name *name = is_unit(key) ? key_name(checker, key) : NULL;
    if (key->kind == TYPE_ENUM) {
        FOR_EACH (Symbol *, member, key->symbol->exports.list) {
            if (member->flags & SYMBOL_ENUM_MEMBER)
                add_mapped_key(checker, type, shape, model, declared_type(checker, member));
        }
    } else if (name) {
        Property property = mapped_property(checker, type, key);
        Property *original = model ? find_property(checker, model, name) : NULL;
        unsigned written = type->node->flags;
        property.name = name;
        if (type_category(checker, key) == CATEGORY_NUMBER) property.flags |= SYMBOL_NUMBERED;
        if (original) property.flags |= original->flags & (SYMBOL_OPTIONAL | SYMBOL_READONLY);
        if (written & NODE_OPTIONAL) property.flags |= SYMBOL_OPTIONAL;
        if (written & NODE_READONLY) property.flags |= SYMBOL_READONLY;
        if (written & NODE_REQUIRED) property.flags &= ~SYMBOL_OPTIONAL;
        if (written & NODE_MUTABLE) property.flags &= ~SYMBOL_READONLY;
        add_property(checker, shape, property);
    } else if (type_category(checker, key) == CATEGORY_NUMBER) {
        shape->number_index = mapped_value(checker, type, key);
    } else {
        shape->string_index = mapped_value(checker, type, key);
    }
}

void fill_mapped_shape(Checker *checker, Type *type, Shape *shape) {
    Type *keys = mapped_keys(checker, type), *model = mapped_model(checker, type);
    if (keys->kind == TYPE_KEYOF) keys = keyof_type(checker, upper_bound(checker, keys->parts.items[0]));
    keys = upper_bound(checker, keys);
    FOR_EACH (Type *, key, union_parts(&keys)) add_mapped_key(checker, type, shape, model, key);
    shape->has_properties = true;
}

static Type *choose_branch(Checker *checker, Type *type, Type *subject) {
    Node *node = type->node;
    const Mapper *mapper = origin_mapper(checker, type);
    TypeList inferred = {0};
    FOR_EACH (Symbol *, symbol, node->scope->locals.list)
        PUSH(checker->arena, inferred, declared_type(checker, symbol));
    Type *pattern = seen_in(checker, type, node->conditional_type.pattern);
    if (inferred.count) {
        Inference *inference = new_inference(checker, inferred);
        infer_from(checker, inference, subject, pattern);
        mapper = new_mapper(checker, inferred, inferred_arguments(checker, inference), mapper);
        pattern = instantiate(checker, type_from_node(checker, node->conditional_type.pattern), mapper);
    }
    if (has_deferred_part(pattern)) return type;
    Node *branch =
        is_assignable(checker, subject, pattern) ? node->conditional_type.then : node->conditional_type.otherwise;
    return instantiate(checker, type_from_node(checker, branch), mapper);
}

Type *evaluate_conditional(Checker *checker, Type *type) {
    Type *written = type_from_node(checker, type->node->conditional_type.subject);
    Type *subject = instantiate(checker, written, origin_mapper(checker, type));
    if (subject->kind == TYPE_ANY) return subject;
    bool is_container = subject->kind == TYPE_TUPLE || is_array(checker, subject);
    if (has_deferred_part(subject) || (is_container && subject->is_generic)) return type;
    if (written->kind == TYPE_PARAMETER && (subject->kind == TYPE_UNION || subject->kind == TYPE_NEVER))
        return distribute(checker, type, written, subject);
    if (written->kind != TYPE_PARAMETER || subject->kind != TYPE_ENUM) return choose_branch(checker, type, subject);
    return distribute(checker, type, written, enum_as_union(checker, subject));
}
