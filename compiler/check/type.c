// Makes and interns types.
#include <stdlib.h>
#include <string.h>

#include "compiler/check/checker.h"

// Distributing an intersection over unions multiplies their sizes.
enum { MAX_DISTRIBUTED_PARTS = 10000 };

Type *new_type(Checker *checker, TypeKind kind) {
    Type *type = NEW(checker->arena, Type);
    type->kind = kind;
    type->id = ++checker->type_count;
    type->regular = type;
    return type;
}

Type *basic_type(const Checker *checker, TypeKind kind) { return checker->basic[kind]; }

static uint64_t hash_type(const Type *type) {
    uint64_t bits = 0;
    memcpy(&bits, &type->value.number, sizeof bits);
    uint64_t hash = hash_word(hash_word(type->kind, bits), type->symbol ? (uint64_t)type->symbol->id : 0);
    hash = hash_word(hash, type->origin ? (uint64_t)type->origin->id : 0);
    hash = hash_word(hash, type->value.string ? (uint64_t)type->value.string->id : 0);
    FOR_EACH (Type *, part, type->parts) hash = hash_word(hash, (uint64_t)part->id);
    if (type->kind == TYPE_RECORD) {
        FOR_EACH (Property *, property, type->shape->properties)
            hash = hash_word(hash, pair_key(property->name->id, property->type->id));
    }
    return hash;
}

static bool same_shape(const Shape *first, const Shape *second) {
    if (first->properties.count != second->properties.count || first->string_index != second->string_index ||
        first->number_index != second->number_index)
        return false;
    for (int i = 0; i < first->properties.count; i++) {
        const Property *a = first->properties.items[i], *b = second->properties.items[i];
        if (a->name != b->name || a->type != b->type || a->flags != b->flags) return false;
    }
    return true;
}

static bool same_type(const Type *a, const Type *b) {
    if (a->kind != b->kind || a->symbol != b->symbol || a->origin != b->origin || a->is_fresh != b->is_fresh ||
        a->is_readonly != b->is_readonly || a->has_rest != b->has_rest || a->required_count != b->required_count ||
        a->parts.count != b->parts.count || a->value.kind != b->value.kind || a->value.number != b->value.number ||
        a->value.string != b->value.string)
        return false;
    for (int i = 0; i < a->parts.count; i++)
        if (a->parts.items[i] != b->parts.items[i]) return false;
    return a->kind != TYPE_RECORD || same_shape(a->shape, b->shape);
}

static Type *copy_type(Checker *checker, const Type *model) {
    Type *type = new_type(checker, model->kind);
    int id = type->id;
    *type = *model;
    type->id = id;
    if (!type->regular) type->regular = type;
    FOR_EACH (Type *, part, type->parts) type->is_generic |= part->is_generic;
    return type;
}

// Keeps the model's list of parts.
Type *intern_type(Checker *checker, Type model) {
    uint64_t hash = hash_type(&model);
    Type *first = table_find(&checker->types, hash);
    for (Type *type = first; type; type = type->same_hash)
        if (same_type(type, &model)) return type;
    model.same_hash = first;
    Type *type = copy_type(checker, &model);
    table_insert(checker->arena, &checker->types, hash, type);
    return type;
}

Type *literal_type(Checker *checker, Folded value) {
    if (value.number == 0) value.number = 0;  // -0 and 0 are one type
    return intern_type(checker, (Type){.kind = TYPE_LITERAL, .value = value});
}

// The widening twin of a literal or an enum member.
Type *fresh_type(Checker *checker, Type *type) {
    if (!is_unit(type) || type->is_fresh) return type;
    Type model = {.kind = type->kind, .is_fresh = true, .symbol = type->symbol, .value = type->value, .regular = type};
    return intern_type(checker, model);
}

Type *instance_type(Checker *checker, Symbol *symbol, TypeList arguments) {
    return intern_type(checker, (Type){.kind = TYPE_INSTANCE, .symbol = symbol, .parts = arguments});
}

Type *array_type(Checker *checker, Type *element) {
    return instance_type(checker, checker->builtins[BUILTIN_ARRAY], one_type(checker, element));
}

bool is_array(const Checker *checker, const Type *type) {
    return type->kind == TYPE_INSTANCE && type->symbol == checker->builtins[BUILTIN_ARRAY];
}

Type *tuple_type(Checker *checker, TypeList parts, int required_count, bool has_rest) {
    if (has_rest && parts.count == 1) return array_type(checker, parts.items[0]);
    return intern_type(
        checker, (Type){.kind = TYPE_TUPLE, .parts = parts, .required_count = required_count, .has_rest = has_rest});
}

Type *readonly_type(Checker *checker, Type *type) {
    if (type->kind != TYPE_TUPLE && !is_array(checker, type)) return type;
    Type model = *type;
    model.is_readonly = true;
    model.regular = NULL;
    return intern_type(checker, model);
}

// A later property takes the place of an earlier one of the same name.
void add_property(Checker *checker, Shape *shape, Property property) {
    Property *slot = table_get(&shape->by_name, property.name);
    if (!slot) {
        slot = NEW(checker->arena, Property);
        table_put(checker->arena, &shape->by_name, property.name, slot);
        PUSH(checker->arena, shape->properties, slot);
    }
    *slot = property;
}

// The properties' types must be filled in.
Type *record_type(Checker *checker, Shape *shape, bool is_fresh) {
    Type model = {.kind = TYPE_RECORD, .shape = shape, .is_fresh = is_fresh};
    shape->has_properties = true;
    model.is_generic = shape->string_index && shape->string_index->is_generic;
    FOR_EACH (Property *, property, shape->properties) model.is_generic |= property->type->is_generic;
    return is_fresh ? copy_type(checker, &model) : intern_type(checker, model);
}

TypeList one_type(Checker *checker, Type *type) {
    return (TypeList){(Type **)arena_copy(checker->arena, (void *)&type, sizeof(Type *)), 1, 1};
}

TypeList type_pair(Checker *checker, Type *first, Type *second) {
    Type *items[] = {first, second};
    return (TypeList){(Type **)arena_copy(checker->arena, (void *)items, sizeof items), 2, 2};
}

// A view of any type as a union. It points into `*type`, so that variable must outlive it.
TypeList union_parts(Type *const *type) {
    if ((*type)->kind == TYPE_UNION) return (*type)->parts;
    return (TypeList){(Type **)type, (*type)->kind != TYPE_NEVER, 1};
}

// The number, string, boolean or enum type of which `type` is one value; any other type itself.
Type *primitive_of(Checker *checker, Type *type) {
    if (type->kind == TYPE_ENUM_MEMBER) return declared_type(checker, type->symbol->container);
    if (type->kind != TYPE_LITERAL) return type;
    if (type->value.kind == FOLDED_NUMBER) return checker->number;
    return type->value.kind == FOLDED_STRING ? checker->string : checker->boolean;
}

static int compare_ids(const void *first, const void *second) {
    return (*(Type *const *)first)->id - (*(Type *const *)second)->id;
}

static bool sorted_has(TypeList sorted, const Type *type) {
    return bsearch((const void *)&type, (void *)sorted.items, sorted.count, sizeof(Type *), compare_ids);
}

bool union_has(const Type *type, const Type *part) { return sorted_has(type->parts, part); }

// Drops repeats, and literals that another part covers.
static TypeList distinct_parts(Checker *checker, TypeList all) {
    SORT(all, compare_ids);
    TypeList kept = {0};
    FOR_EACH (Type *, part, all) {
        if (kept.count && LAST(kept) == part) continue;
        if (is_unit(part) && sorted_has(all, primitive_of(checker, part))) continue;
        if (part->regular != part && sorted_has(all, part->regular)) continue;
        PUSH(checker->arena, kept, part);
    }
    return kept;
}

Type *union_type(Checker *checker, TypeList parts) {
    TypeList all = {0};
    Type *nothing = checker->never;
    bool has_truth[2] = {false, false}, is_unknown = false;
    FOR_EACH (Type *, whole, parts) {
        if (whole->kind == TYPE_ANY) return whole;
        is_unknown |= whole->kind == TYPE_UNKNOWN;
        if (is_nullish(whole)) {
            nothing = whole;
            continue;
        }
        FOR_EACH (Type *, part, union_parts(&whole)) {
            if (part->value.kind == FOLDED_BOOLEAN) has_truth[part->value.number != 0] = true;
            if (!all.count || LAST(all) != part) PUSH(checker->arena, all, part);
        }
    }
    if (is_unknown) return basic_type(checker, TYPE_UNKNOWN);
    if (has_truth[0] && has_truth[1]) PUSH(checker->arena, all, checker->boolean);
    if (all.count > 1) all = distinct_parts(checker, all);
    if (all.count <= 1) return all.count ? all.items[0] : nothing;
    Type model = {.kind = TYPE_UNION, .parts = all};
    FOR_EACH (Type *, part, all) model.is_fresh |= part->is_fresh;
    return intern_type(checker, model);
}

Type *either_type(Checker *checker, Type *first, Type *second) {
    return first == second ? first : union_type(checker, type_pair(checker, first, second));
}

static Type *distribute_intersection(Checker *checker, TypeList parts, int union_index) {
    double size = 1;
    FOR_EACH (Type *, part, parts) size *= union_parts(&part).count;
    if (size > MAX_DISTRIBUTED_PARTS) return checker->any;
    TypeList choices = {0};
    FOR_EACH (Type *, choice, parts.items[union_index]->parts) {
        TypeList chosen = parts;
        chosen.items = (Type **)arena_copy(checker->arena, (void *)parts.items, parts.count * sizeof(Type *));
        chosen.items[union_index] = choice;
        PUSH(checker->arena, choices, intersection_type(checker, chosen));
    }
    return union_type(checker, choices);
}

Type *intersection_type(Checker *checker, TypeList parts) {
    TypeList kept = {0};
    Type *primitive = NULL;
    FOR_EACH (Type *, whole, parts) {
        if (whole->kind == TYPE_ANY || whole->kind == TYPE_NEVER) return whole;
        if (whole->kind == TYPE_UNION) return distribute_intersection(checker, parts, whole_index);
        TypeList pieces = whole->kind == TYPE_INTERSECTION ? whole->parts : union_parts(&whole);
        FOR_EACH (Type *, part, pieces) {
            bool is_new = part->kind != TYPE_UNKNOWN;
            FOR_EACH (Type *, other, kept) is_new &= other != part;
            if (!type_is(part, IS_PRIMITIVE)) {
                if (is_new) PUSH(checker->arena, kept, part);
            } else if (!primitive || is_assignable(checker, part, primitive)) {
                primitive = part;
            } else if (!is_assignable(checker, primitive, part)) {
                return checker->never;
            }
        }
    }
    if (primitive) PUSH(checker->arena, kept, primitive);
    if (kept.count <= 1) return kept.count ? kept.items[0] : basic_type(checker, TYPE_UNKNOWN);
    return intern_type(checker, (Type){.kind = TYPE_INTERSECTION, .parts = kept});
}

// The union of an enum's members.
Type *enum_as_union(Checker *checker, Type *type) {
    TypeList members = {0};
    FOR_EACH (Symbol *, member, type->symbol->exports.list) {
        if (member->flags & SYMBOL_ENUM_MEMBER) PUSH(checker->arena, members, declared_type(checker, member));
    }
    return union_type(checker, members);
}
