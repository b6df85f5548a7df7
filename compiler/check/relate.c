// Assignability, by TypeScript's structural rules without strict null checks or strict function types.
// Where the answer is out of reach (a deferred target, an endless expansion), it is yes.
#include "compiler/check/checker.h"

// A generic type met this often within one comparison is taken to expand for ever.
enum { MAX_EXPANSIONS = 4 };

typedef struct Relation {
    Checker *checker;
    bool is_loose;       // may the types share a value? A union then needs only one part to fit
    bool wants_reason;   //
    const char *reason;  // for the outermost difference that has words
} Relation;

static bool related(Relation *relation, Type *source, Type *target);

#define REFUSE(relation, ...) \
    ((relation)->reason = (relation)->wants_reason ? format_text((relation)->checker->arena, __VA_ARGS__) : NULL, false)

static const char *text_of(const Relation *relation, Type *type) { return type_text(relation->checker, type); }

// Of an enum or one of its members. A package's copy of one of the library's enums is the same enum.
static const Name *enum_name(const Type *type) {
    return type->kind == TYPE_ENUM ? type->symbol->name : type->symbol->container->name;
}

static bool related_to_enum(Checker *checker, Type *source, Type *target) {
    if (source->kind != TYPE_ENUM && source->kind != TYPE_ENUM_MEMBER)
        return primitive_of(checker, source) == checker->number && type_category(checker, target) != CATEGORY_STRING;
    if (enum_name(source) != enum_name(target)) return false;
    if (source->kind == TYPE_ENUM) return target->kind == TYPE_ENUM || source->symbol->exports.list.count == 1;
    return target->kind == TYPE_ENUM || source->symbol->name == target->symbol->name;
}

static bool related_to_primitive(Checker *checker, Type *source, Type *target) {
    TypeCategory category = !type_is(source, IS_COMPOUND) ? type_category(checker, source) : CATEGORY_STRUCTURAL;
    switch (target->kind) {
    case TYPE_NUMBER: return category == CATEGORY_NUMBER;
    case TYPE_STRING: return category == CATEGORY_STRING;
    case TYPE_BOOLEAN: return category == CATEGORY_BOOLEAN;
    case TYPE_NON_PRIMITIVE: return type_is(source, IS_COMPOUND);
    case TYPE_ENUM:
    case TYPE_ENUM_MEMBER: return related_to_enum(checker, source, target);
    case TYPE_LITERAL:
        return source->kind == TYPE_ENUM_MEMBER && key_name(checker, source) == key_name(checker, target) &&
               category == type_category(checker, target);
    default: return false;
    }
}

static bool signature_related(Relation *relation, Signature *source, Signature *target) {
    Checker *checker = relation->checker;
    if (!target->has_rest && source->required_count > target->parameters.count)
        return REFUSE(relation, "it needs %d argument%s, but would be given %d", source->required_count,
                      source->required_count == 1 ? "" : "s", target->parameters.count);
    source = erase_signature(checker, source);
    target = erase_signature(checker, target);
    for (int i = 0; i < MAX(source->parameters.count, target->parameters.count); i++) {
        Type *taken = argument_type(checker, source, i), *given = argument_type(checker, target, i);
        if (taken && given && !related(relation, given, taken) && !related(relation, taken, given))
            return REFUSE(relation, "parameter %d has type '%s', but would be given '%s'", i + 1,
                          text_of(relation, taken), text_of(relation, given));
    }
    Type *wanted = result_type(checker, target);
    if (wanted->kind == TYPE_VOID || wanted->kind == TYPE_ANY) return true;
    Node *promised = predicate_of(target);
    if (promised && promised->operand && !predicate_of(source)) return REFUSE(relation, "it is not a type predicate");
    Type *result = result_type(checker, source);
    return related(relation, result, wanted) ||
           REFUSE(relation, "it returns '%s', not '%s'", text_of(relation, widen_toward(checker, result, wanted)),
                  text_of(relation, wanted));
}

static bool signatures_related(Relation *relation, SignatureList sources, SignatureList targets) {
    FOR_EACH (Signature *, target, targets) {
        bool found = false;
        FOR_EACH (Signature *, source, sources) found = found || signature_related(relation, source, target);
        if (!found) return false;
    }
    return true;
}

static bool property_related(Relation *relation, Type *source, Property *wanted) {
    Checker *checker = relation->checker;
    const char *name = wanted->name->text;
    Property *found = find_property(checker, source, wanted->name);
    if (!found) return wanted->flags & SYMBOL_OPTIONAL || REFUSE(relation, "property '%s' is missing", name);
    if (found->symbol != wanted->symbol && (found->flags | wanted->flags) & SYMBOL_PRIVATE)
        return REFUSE(relation, "property '%s' is private", name);
    if (found->flags & ~wanted->flags & SYMBOL_PROTECTED) return REFUSE(relation, "property '%s' is protected", name);
    if (found->flags & ~wanted->flags & SYMBOL_OPTIONAL && !relation->is_loose)
        return REFUSE(relation, "property '%s' is optional, but is required there", name);
    Type *type = property_type(checker, found), *expected = property_type(checker, wanted);
    return related(relation, type, expected) ||
           REFUSE(relation, "property '%s' has type '%s', not '%s'", name,
                  text_of(relation, widen_toward(checker, type, expected)), text_of(relation, expected));
}

static bool index_related(Relation *relation, Type *source, Type *wanted, bool by_number) {
    Checker *checker = relation->checker;
    if (!wanted || (wanted->kind == TYPE_ANY && type_is(source, IS_COMPOUND))) return true;
    const Shape *shape = shape_of(checker, source);
    Type *own = by_number && shape->number_index ? shape->number_index : shape->string_index;
    if (own && !related(relation, own, wanted)) return false;
    if (!has_implicit_index(source)) return own || REFUSE(relation, "it has no index signature");
    PropertyList properties = properties_of(checker, source);
    FOR_EACH (Property *, property, properties) {
        char first = property->name->text[0];
        if (by_number && (first < '0' || first > '9')) continue;
        if (!related(relation, property_type(checker, property), wanted))
            return REFUSE(relation, "property '%s' is not of type '%s'", property->name->text,
                          text_of(relation, wanted));
    }
    return true;
}

// A target whose properties are all optional would otherwise accept anything.
static bool shares_nothing(Checker *checker, Type *source, Type *target) {
    PropertyList wanted = properties_of(checker, target);
    const Shape *shape = shape_of(checker, target);
    if (!wanted.count || shape->calls.count || shape->string_index || shape->number_index) return false;
    FOR_EACH (Property *, property, wanted) {
        if (!(property->flags & SYMBOL_OPTIONAL) || find_property(checker, source, property->name)) return false;
    }
    return properties_of(checker, source).count > 0;
}

static bool structure_related(Relation *relation, Type *source, Type *target) {
    Checker *checker = relation->checker;
    const Shape *from = shape_of(checker, source), *to = shape_of(checker, target);
    if (target->symbol == checker->builtins[BUILTIN_FUNCTION]) return from->calls.count || from->constructs.count;
    PropertyList properties = properties_of(checker, target);
    FOR_EACH (Property *, property, properties) {
        if (!property_related(relation, source, property)) return false;
    }
    return signatures_related(relation, from->calls, to->calls) &&
           signatures_related(relation, from->constructs, to->constructs) &&
           index_related(relation, source, to->string_index, false) &&
           index_related(relation, source, to->number_index, true);
}

static bool all_related(Relation *relation, TypeList sources, Type *target) {
    FOR_EACH (Type *, source, sources) {
        if (!related(relation, source, target)) return false;
    }
    return true;
}

static bool any_related(Relation *relation, TypeList sources, Type *target) {
    FOR_EACH (Type *, source, sources) {
        if (related(relation, source, target)) return true;
    }
    return false;
}

static bool related_to_tuple(Relation *relation, Type *source, Type *target) {
    if (source->kind != TYPE_TUPLE)
        return is_array(relation->checker, source) && (relation->is_loose || !target->required_count);
    if (source->required_count < target->required_count)
        return REFUSE(relation, "it has too few elements: %d, not %d", source->required_count, target->required_count);
    // TypeScript 2.6 lets a tuple go on with further elements of any of its types.
    FOR_EACH (Type *, part, source->parts) {
        Type *wanted = tuple_element(target, part_index);
        if (!related(relation, part, wanted ? wanted : union_type(relation->checker, target->parts))) return false;
    }
    return true;
}

static bool related_to_instance(Relation *relation, Type *source, Type *target) {
    Checker *checker = relation->checker;
    if (target->symbol == checker->builtins[BUILTIN_OBJECT]) return true;
    if (source->kind == TYPE_TUPLE && is_array(checker, target))
        return all_related(relation, source->parts, target->parts.items[0]);
    Type *ancestor = as_ancestor(checker, apparent_type(checker, source), target->symbol);
    bool fits = ancestor != NULL;
    for (int i = 0; fits && i < target->parts.count; i++)
        fits = related(relation, ancestor->parts.items[i], target->parts.items[i]);
    if (fits || is_array(checker, target)) return fits;
    // An array literal may be taken as an array of exactly its items, or of their wider types.
    Type *exact = unwidened_array(checker, source);
    if (exact != source && structure_related(relation, exact, target)) return true;
    return structure_related(relation, source, target);
}

static bool is_expanding(const Checker *checker, const Type *source, const Type *target) {
    if (!source->parts.count || !target->parts.count || (!target->symbol && !target->node)) return false;
    int count = 0;
    for (int i = 0; i < checker->relation_depth; i++) {
        const Type *outer = checker->comparing[i];
        count += outer->symbol == target->symbol && outer->node == target->node && outer->id <= target->id;
    }
    return count >= MAX_EXPANSIONS;
}

// A pair that is being compared already is assumed to be related: that is how recursive types compare.
static bool objects_related(Relation *relation, Type *source, Type *target) {
    Checker *checker = relation->checker;
    uint64_t key = pair_key(source->id * 2 + relation->is_loose, target->id);
    Type *known = table_find(&checker->relations, key);
    if (known && (known != checker->never || !relation->wants_reason)) return known != checker->never;
    if (checker->relation_depth == MAX_RELATION_DEPTH || is_expanding(checker, source, target)) return true;

    table_insert(checker->arena, &checker->relations, key, checker->any);
    checker->comparing[checker->relation_depth++] = target;
    bool wanted_reason = relation->wants_reason;
    relation->wants_reason = wanted_reason && checker->relation_depth == 1;
    bool result = target->kind == TYPE_TUPLE      ? related_to_tuple(relation, source, target)
                  : target->kind == TYPE_INSTANCE ? related_to_instance(relation, source, target)
                                                  : structure_related(relation, source, target);
    relation->wants_reason = wanted_reason;
    checker->relation_depth--;
    if (!result) table_insert(checker->arena, &checker->relations, key, checker->never);
    return result;
}

// `{kind: "a" | "b"}` fits `{kind: "a"} | {kind: "b"}`, though it fits neither part.
static bool fits_by_cases(Relation *relation, Type *source, Type *target) {
    Checker *checker = relation->checker;
    if (source->kind != TYPE_RECORD) return false;
    FOR_EACH (Property *, property, source->shape->properties) {
        Type *type = property->type;
        if (type->kind != TYPE_ENUM && type->kind != TYPE_BOOLEAN &&
            !(type->kind == TYPE_UNION && is_unit(type->parts.items[0])))
            continue;
        Property *wanted = find_property(checker, target, property->name);
        Relation loose = {.checker = checker, .is_loose = true};
        if (wanted && related(relation, type, property_type(checker, wanted)) && related(&loose, source, target))
            return true;
    }
    return false;
}

static bool related_to_union(Relation *relation, Type *source, Type *target) {
    if (union_has(target, source->regular)) return true;
    FOR_EACH (Type *, part, target->parts) {
        if (related(relation, source, part)) return true;
    }
    if (source->kind == TYPE_ENUM) return related(relation, enum_as_union(relation->checker, source), target);
    bool fits = !relation->is_loose && fits_by_cases(relation, source, target);
    relation->reason = NULL;
    return fits;
}

static bool deferred_related(Relation *relation, Type *source, Type *target) {
    Checker *checker = relation->checker;
    if (source->kind == TYPE_KEYOF && related(relation, checker->number, target)) return true;
    Type *bound = source->kind == TYPE_PARAMETER ? constraint_of(checker, source) : upper_bound(checker, source);
    if (bound->kind == TYPE_UNKNOWN) {
        if (relation->is_loose) return true;
        bound = declared_type(checker, checker->builtins[BUILTIN_OBJECT]);
    }
    if (checker->relation_depth == MAX_RELATION_DEPTH) return true;
    checker->comparing[checker->relation_depth++] = source;
    bool result = related(relation, bound, target);
    checker->relation_depth--;
    return result;
}

static bool has_keys_of(Relation *relation, Type *mapped, Type *parameter) {
    Type *keys = mapped_keys(relation->checker, mapped);
    FOR_EACH (Type *, part, union_parts(&keys))
        if (part->kind == TYPE_KEYOF && related(relation, part->parts.items[0], parameter)) return true;
    return false;
}

static bool related(Relation *relation, Type *source, Type *target) {
    Checker *checker = relation->checker;
    if (source->regular == target->regular || type_is(target, IS_TOP)) return true;
    if (source->kind == TYPE_ANY || source->kind == TYPE_NEVER) return true;
    if (is_nullish(source)) return target->kind != TYPE_NEVER;
    if (source->kind == TYPE_UNION)
        return relation->is_loose ? any_related(relation, source->parts, target)
                                  : all_related(relation, source->parts, target);
    if (relation->is_loose && is_unit(target) && related(&(Relation){.checker = checker}, target, source)) return true;
    if (target->kind == TYPE_UNION && related_to_union(relation, source, target)) return true;
    if (target->kind == TYPE_INTERSECTION) {
        FOR_EACH (Type *, part, target->parts) {
            if (!related(relation, source, part)) return false;
        }
        return true;
    }
    if (source->kind == TYPE_INTERSECTION && any_related(relation, source->parts, target)) return true;
    if (is_deferred(target) && target->kind != TYPE_PARAMETER) return true;
    if (target->kind == TYPE_MAPPED && target->is_generic && (is_deferred(source) || relation->is_loose)) return true;
    if (source->kind == TYPE_MAPPED && upper_bound(checker, source) != source && target->kind != TYPE_MAPPED &&
        target->kind != TYPE_PARAMETER)
        return related(relation, upper_bound(checker, source), target);
    // `Readonly<T>` is a `T`, since it has all its keys. `Record<K, T>` is not.
    if (source->kind == TYPE_MAPPED && source->is_generic && target->kind == TYPE_PARAMETER)
        return relation->is_loose || has_keys_of(relation, source, target);
    if (is_deferred(source)) return deferred_related(relation, source, target);
    if (target->kind == TYPE_PARAMETER && relation->is_loose)
        return related(relation, source, upper_bound(checker, target));
    if (target->kind == TYPE_UNION || target->kind == TYPE_PARAMETER) return false;
    if (!type_is(target, IS_COMPOUND)) return related_to_primitive(checker, source, target);
    if (source->kind == TYPE_VOID) return false;
    if (source->kind == TYPE_UNKNOWN) source = basic_type(checker, TYPE_NON_PRIMITIVE);
    return objects_related(relation, source, target);
}

bool is_assignable(Checker *checker, Type *source, Type *target) {
    return source == target || related(&(Relation){.checker = checker}, source, target);
}

// Whether the types may have a value in common, as a cast or `==` requires.
bool is_comparable(Checker *checker, Type *first, Type *second) {
    Relation relation = {.checker = checker, .is_loose = true};
    return related(&relation, first, second) || related(&relation, second, first);
}

// Assignability, and TypeScript's further rule against values that have nothing to do with their target.
bool is_acceptable(Checker *checker, Type *source, Type *target) {
    if (source == target) return true;
    bool may_be_weak = target->kind == TYPE_INSTANCE || target->kind == TYPE_OBJECT || target->kind == TYPE_MAPPED;
    if (!is_assignable(checker, source, target)) return false;
    if (!may_be_weak || is_class_instance(target) || is_array(checker, target) || is_deferred(source)) return true;
    return !shares_nothing(checker, source, target);
}

// Why `source` is not acceptable as `target`, or NULL if their names say it all.
const char *explain_mismatch(Checker *checker, Type *source, Type *target) {
    Relation relation = {.checker = checker, .wants_reason = true};
    if (related(&relation, source, target)) return "they have no property in common";
    return type_is(source, IS_COMPOUND) && !is_deferred(source) ? relation.reason : NULL;
}
