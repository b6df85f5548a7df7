// Inference of type arguments: matches the types of values against types that mention the parameters.
#include "compiler/check/checker.h"

enum { MAX_INFERENCE_DEPTH = 12 };

// Where a candidate was found, most telling first.
typedef enum Evidence {
    FROM_VALUE,     // something that flows into the parameter
    FROM_CONSUMER,  // the parameter of a callback
    FROM_EXPECTED,  // what is expected of the call's result
    EVIDENCE_COUNT
} Evidence;

typedef struct Candidates {
    TypeList by_evidence[EVIDENCE_COUNT];
} Candidates;

static void infer(Checker *checker, Inference *inference, Type *source, Type *target, Evidence evidence);

Inference *new_inference(Checker *checker, TypeList parameters) {
    Inference *inference = NEW(checker->arena, Inference);
    inference->parameters = parameters;
    inference->candidates = NEW_ARRAY(checker->arena, Candidates, parameters.count);
    return inference;
}

static Candidates *candidates_for(const Inference *inference, const Type *type) {
    FOR_EACH (Type *, parameter, inference->parameters) {
        if (parameter == type) return &inference->candidates[parameter_index];
    }
    return NULL;
}

static bool is_like(Checker *checker, Type *source, Type *target) {
    if (!target->is_generic || is_deferred(target)) return is_assignable(checker, source, target);
    if (is_array(checker, target) || target->kind == TYPE_TUPLE)
        return type_category(checker, source) == CATEGORY_ARRAY;
    if (shape_of(checker, target)->calls.count) return shape_of(checker, source)->calls.count;
    if (!type_is(source, IS_COMPOUND) && type_category(checker, source) != CATEGORY_STRING) return false;
    PropertyList properties = properties_of(checker, target);
    FOR_EACH (Property *, property, properties) {
        if (!(property->flags & SYMBOL_OPTIONAL) && !find_property(checker, source, property->name)) return false;
    }
    return true;
}

// In `T | T[]`, the bare T takes only what no other part is like.
static void infer_to_union(Checker *checker, Inference *inference, Type *source, Type *target, Evidence evidence) {
    TypeList unmatched = {0};
    FOR_EACH (Type *, piece, union_parts(&source)) {
        bool matched = false;
        FOR_EACH (Type *, part, target->parts) {
            if (candidates_for(inference, part) || !is_like(checker, piece, part)) continue;
            matched = true;
            infer(checker, inference, piece, part, evidence);
        }
        if (!matched) PUSH(checker->arena, unmatched, piece);
    }
    FOR_EACH (Type *, part, target->parts) {
        if (unmatched.count && candidates_for(inference, part))
            infer(checker, inference, union_type(checker, unmatched), part, evidence);
    }
}

static void infer_from_signatures(Checker *checker, Inference *inference, SignatureList sources, SignatureList targets,
                                  Evidence evidence) {
    if (!sources.count || !targets.count) return;
    Signature *source = erase_signature(checker, LAST(sources)), *target = erase_signature(checker, LAST(targets));
    Evidence reversed = evidence == FROM_EXPECTED ? evidence : evidence == FROM_VALUE ? FROM_CONSUMER : FROM_VALUE;
    for (int i = 0; i < target->parameters.count; i++) {
        Type *wanted = parameter_type(checker, target, i), *taken = argument_type(checker, source, i);
        if (target->has_rest && i == target->parameters.count - 1)
            infer(checker, inference, parameters_as_tuple(checker, source, i), wanted, reversed);
        else if (taken && taken->kind != TYPE_ANY)
            infer(checker, inference, taken, wanted, reversed);
    }
    Type *promised = predicate_type(checker, target), *proved = promised ? predicate_type(checker, source) : NULL;
    if (proved) infer(checker, inference, proved, promised, evidence);
    Type *result = result_type(checker, target);
    if (result->is_generic) infer(checker, inference, result_type(checker, source), result, evidence);
}

static Type *property_values(Checker *checker, Type *source) {
    const Shape *shape = shape_of(checker, source);
    if (shape->string_index) return shape->string_index;
    if (!has_implicit_index(source) || source->kind == TYPE_TUPLE) return shape->number_index;
    TypeList values = {0};
    if (shape->number_index) PUSH(checker->arena, values, shape->number_index);
    PropertyList properties = properties_of(checker, source);
    FOR_EACH (Property *, property, properties) PUSH(checker->arena, values, property_type(checker, property));
    return values.count ? union_type(checker, values) : NULL;
}

static void infer_to_mapped(Checker *checker, Inference *inference, Type *source, Type *target, Evidence evidence) {
    Type *keys = mapped_keys(checker, target);
    Node *written = target->node->mapped.type;
    if (keys->kind == TYPE_KEYOF) {  // Partial<T> and its like say less about T than a plain T does
        if (written && written->kind == NODE_INDEXED_TYPE)
            infer(checker, inference, source, keys->parts.items[0], MAX(evidence, FROM_CONSUMER));
        return;
    }
    infer(checker, inference, keyof_type(checker, source), keys, evidence);
    Type *values = property_values(checker, source);
    if (values && written)
        infer(checker, inference, values,
              instantiate(checker, type_from_node(checker, written), origin_mapper(checker, target)), evidence);
}

static void infer_from_members(Checker *checker, Inference *inference, Type *source, Type *target, Evidence evidence) {
    PropertyList properties = properties_of(checker, target);
    FOR_EACH (Property *, wanted, properties) {
        Property *found = find_property(checker, source, wanted->name);
        if (found) infer(checker, inference, property_type(checker, found), property_type(checker, wanted), evidence);
    }
    const Shape *from = shape_of(checker, source), *to = shape_of(checker, target);
    infer_from_signatures(checker, inference, from->calls, to->calls, evidence);
    infer_from_signatures(checker, inference, from->constructs, to->constructs, evidence);
    Type *index = to->string_index ? to->string_index : to->number_index;
    Type *values = index ? property_values(checker, source) : NULL;
    if (values) infer(checker, inference, values, index, evidence);
}

static void infer_to_object(Checker *checker, Inference *inference, Type *source, Type *target, Evidence evidence) {
    if (source->kind == TYPE_TUPLE && is_array(checker, target)) {
        if (source->parts.count)
            infer(checker, inference, union_type(checker, source->parts), target->parts.items[0], evidence);
        return;
    }
    if (target->kind == TYPE_TUPLE) {
        FOR_EACH (Type *, part, target->parts) {
            Type *element = expected_element(checker, source, part_index);
            if (element) infer(checker, inference, element, part, evidence);
        }
        return;
    }
    Type *same = target->kind == TYPE_INSTANCE ? as_ancestor(checker, apparent_type(checker, source), target->symbol)
                 : target->origin && source->origin == target->origin ? source
                                                                      : NULL;
    if (same) {
        FOR_EACH (Type *, part, target->parts) infer(checker, inference, same->parts.items[part_index], part, evidence);
    } else if (target->kind == TYPE_MAPPED) {
        infer_to_mapped(checker, inference, source, target, evidence);
    } else if (!is_array(checker, target) && !is_deferred(target)) {
        infer_from_members(checker, inference, unwidened_array(checker, source), target, evidence);
    }
}

static void infer(Checker *checker, Inference *inference, Type *source, Type *target, Evidence evidence) {
    if (!target->is_generic || (source->kind == TYPE_ANY && evidence == FROM_EXPECTED)) return;
    Candidates *candidates = candidates_for(inference, target);
    if (candidates) {
        PUSH(checker->arena, candidates->by_evidence[evidence], source);
        return;
    }
    uint64_t key = pair_key(source->id * EVIDENCE_COUNT + evidence, target->id);
    if (inference->depth == MAX_INFERENCE_DEPTH || table_find(&inference->visited, key)) return;
    table_insert(checker->arena, &inference->visited, key, target);
    inference->depth++;
    if (source->kind == TYPE_ANY || target->kind == TYPE_INTERSECTION) {
        bool is_structure = target->kind != TYPE_OBJECT;
        FOR_EACH (Type *, part, target->parts) {
            if (is_structure) infer(checker, inference, source, part, evidence);
        }
    } else if (target->kind == TYPE_UNION) {
        infer_to_union(checker, inference, source, target, evidence);
    } else if (source->kind == TYPE_UNION && (evidence == FROM_EXPECTED || !is_array(checker, target))) {
        FOR_EACH (Type *, part, source->parts) infer(checker, inference, part, target, evidence);
    } else if (!is_nullish(source)) {
        infer_to_object(checker, inference, source, target, evidence);
    }
    inference->depth--;
}

void infer_from(Checker *checker, Inference *inference, Type *source, Type *target) {
    infer(checker, inference, source, target, FROM_VALUE);
}

void infer_from_expected(Checker *checker, Inference *inference, Type *expected, Type *result) {
    infer(checker, inference, expected, result, FROM_EXPECTED);
}

// Classes are nominal at run time, so one never stands for another that merely looks the same.
static bool covers(Checker *checker, Type *wide, Type *narrow) {
    if (is_class_instance(wide) && is_class_instance(narrow) && !as_ancestor(checker, narrow, wide->symbol))
        return false;
    return is_assignable(checker, narrow, wide);
}

// The candidate that covers the others. If none does, primitives of different kinds are a mistake, which checking
// the arguments against the first will show; objects make a union.
static Type *common_supertype(Checker *checker, TypeList candidates) {
    Type *best = candidates.items[0];
    FOR_EACH (Type *, candidate, candidates) {
        if (candidate->kind == TYPE_ANY) return candidate;
        if (covers(checker, best, candidate)) continue;
        bool are_objects = type_is(best, IS_COMPOUND) && type_is(candidate, IS_COMPOUND);
        if (covers(checker, candidate, best))
            best = candidate;
        else if (are_objects || type_category(checker, best) == type_category(checker, candidate))
            best = either_type(checker, best, candidate);
    }
    return best;
}

static bool says_nothing(const Type *type) {
    return is_nullish(type) || type->kind == TYPE_NEVER || is_empty_literal(type);
}

static Type *from_values(Checker *checker, TypeList values, Type *constraint, Type *wanted) {
    TypeCategory category = type_category(checker, constraint);
    bool keeps_literals = constraint->kind == TYPE_KEYOF || category == CATEGORY_STRING || category == CATEGORY_NUMBER;
    FOR_EACH (Type *, part, union_parts(&constraint)) keeps_literals |= part->kind == TYPE_STRING;
    Type *guide = constraint->kind == TYPE_UNKNOWN ? wanted : constraint;
    TypeList widened = {0};
    FOR_EACH (Type *, value, values) {
        if (says_nothing(value)) continue;
        PUSH(checker->arena, widened,
             keeps_literals ? widen_containers(checker, value) : widen_toward(checker, value, guide));
    }
    return widened.count ? common_supertype(checker, widened) : NULL;
}

// NULL if nothing is known.
static Type *choose_argument(Checker *checker, const Candidates *candidates, Type *constraint) {
    TypeList values = candidates->by_evidence[FROM_VALUE], consumers = candidates->by_evidence[FROM_CONSUMER],
             expected = candidates->by_evidence[FROM_EXPECTED];
    Type *wanted = consumers.count  ? widen(checker, consumers.items[0])
                   : expected.count ? union_type(checker, expected)
                                    : NULL;
    Type *chosen = from_values(checker, values, constraint, wanted);
    if (chosen || wanted) return chosen ? chosen : wanted;
    FOR_EACH (Type *, value, values) {
        if (value->kind == TYPE_TUPLE) return widen(checker, value);
    }
    return NULL;
}

// From the evidence so far. A parameter with none gets its default, or else `any`.
TypeList inferred_arguments(Checker *checker, Inference *inference) {
    TypeList arguments = {0};
    for (int i = 0; i < inference->parameters.count; i++) PUSH(checker->arena, arguments, checker->any);
    const Mapper *mapper = new_mapper(checker, inference->parameters, arguments, NULL);
    FOR_EACH (Type *, parameter, inference->parameters) {
        Type *written = constraint_of(checker, parameter);
        Type *chosen = choose_argument(checker, &inference->candidates[parameter_index], written);
        if (!chosen) chosen = default_type_argument(checker, parameter, mapper);
        arguments.items[parameter_index] = chosen;
    }
    FOR_EACH (Type *, parameter, inference->parameters) {
        Type *constraint = instantiate(checker, constraint_of(checker, parameter), mapper);
        if (!is_assignable(checker, arguments.items[parameter_index], constraint))
            arguments.items[parameter_index] = constraint;
    }
    return arguments;
}
