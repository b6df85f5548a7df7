// Access by name and by computed key, as the runtime performs it (runtime/core/member.c), on each class in turn.
#include "compiler/ir/program.h"
#include "compiler/passes/infer/heap.h"
#include "compiler/passes/infer/texts.h"

static Fact join(Solver *solver, Fact first, Fact second) { return join_facts(&solver->sets, first, second); }

typedef enum Use { USE_READ, USE_WRITE, USE_CALL } Use;

typedef struct Request {
    Use use;
    const Member *member;
    ArgumentFacts arguments;  // a write's value is in `others`
} Request;

static Fact use_meaning(Solver *solver, Fact object, Meaning meaning, Request request) {
    FlowPlace *field = meaning.field ? &solver->storage[meaning.field->storage.id] : NULL;
    if (request.use == USE_WRITE) {
        if (field) flow_into(solver, field, request.arguments.others);
        if (meaning.setter) call_blindly(solver, meaning.setter, object, request.arguments);
        return (Fact){0};
    }
    if (meaning.method && request.use == USE_CALL)
        return call_blindly(solver, meaning.method, object, request.arguments);
    Fact value = field            ? read_place(solver, field)
                 : meaning.getter ? call_blindly(solver, meaning.getter, object, (ArgumentFacts){0})
                 : meaning.method && meaning.method->as_value ? closure_site(solver, meaning.method->as_value)->fact
                                                              : fact_of_kinds(KIND_UNDEFINED);
    return request.use == USE_CALL ? call_values(solver, value, object, request.arguments) : value;
}

// With no member, the key is computed and may name any field, or any method that the program names.
static Fact use_class(Solver *solver, Fact object, const Class *class, Request request) {
    if (request.member) return use_meaning(solver, object, find_meaning(class, request.member), request);
    Fact result = fact_of_kinds(KIND_UNDEFINED);
    for (const Class *owner = class; owner; owner = owner->parent) {
        FOR_EACH (Field *, field, owner->fields)
            result = join(solver, result, use_meaning(solver, object, find_meaning(class, field->member), request));
        FOR_EACH (Method *, method, owner->methods)
            if (method->member->is_named)
                result =
                    join(solver, result, use_meaning(solver, object, find_meaning(class, method->member), request));
    }
    return result;
}

static Fact use_map(Solver *solver, SiteState *map, Request request) {
    const Name *key = request.member->name;
    if (request.use == USE_WRITE) {
        store_entry(solver, map, key, request.arguments.others);
        return (Fact){0};
    }
    Fact own = load_entry(solver, map, key);
    Fact result = request.use == USE_CALL ? call_values(solver, own, map->fact, request.arguments) : own;
    return may_be(own, KIND_UNDEFINED) ? join(solver, result, use_class(solver, map->fact, map->site->class, request))
                                       : result;
}

static Fact use_objects(Solver *solver, Fact objects, Request request) {
    Fact result = {0};
    for (ClassNumber number = CLASS_BOOLEAN; number < CLASS_FIRST_PROGRAM; number++) {
        const Class *class = builtin_class(solver->program, number);
        if (number == CLASS_MAP || !may_be(objects, kinds_of_class(class))) continue;
        Fact object = restrict_to_kinds(&solver->sets, objects, kinds_of_class(class));
        result = join(solver, result, use_class(solver, object, class, request));
    }
    FOR_EACH_SITE (instance, solver, objects, KIND_INSTANCE)
        result = join(solver, result, use_class(solver, instance->fact, instance->site->class, request));
    FOR_EACH_SITE (map, solver, objects, KIND_MAP) result = join(solver, result, use_map(solver, map, request));
    return result;
}

Fact load_member(Solver *solver, Fact objects, const Member *member) {
    return use_objects(solver, objects, (Request){USE_READ, .member = member});
}

void store_member(Solver *solver, Fact objects, const Member *member, Fact value) {
    use_objects(solver, objects, (Request){USE_WRITE, member, {.others = value, .is_first_passed = true}});
}

Fact call_member(Solver *solver, Fact objects, const Member *member, ArgumentFacts arguments) {
    return use_objects(solver, objects, (Request){USE_CALL, member, arguments});
}

static const Name *constant_key(Fact key) { return key.kinds == KIND_STRING ? key.text : NULL; }

// A number names no member, and neither does text that the program never uses as one.
static Fact use_key(Solver *solver, Fact objects, Fact key, Request request) {
    objects = fact_without(objects, KIND_MAP);
    if (constant_key(key)) request.member = table_get(&solver->program->members_by_name, key.text);
    if (is_only(key, KINDS_RANGED | KIND_MINUS_ZERO) || (constant_key(key) && !request.member)) return (Fact){0};
    return use_objects(solver, objects, request);
}

Fact load_keyed(Solver *solver, Fact objects, Fact key) {
    Fact result = use_key(solver, objects, key, (Request){.use = USE_READ});
    FOR_EACH_SITE (map, solver, objects, KIND_MAP)
        result = join(solver, result, load_entry(solver, map, constant_key(key)));
    if (may_be(objects, KIND_ARRAY)) result = join(solver, result, load_element(solver, objects, key, false));
    if (may_be(objects, KIND_STRING)) result = join(solver, result, text_made_of(fact_within(objects, KIND_STRING)));
    if (may_be(objects, KINDS_BUFFER)) result = join(solver, result, fact_of_integers(0, UINT8_MAX));
    Kinds answered =
        KINDS_NULLISH | KIND_MAP | (is_only(key, KINDS_NUMBER) ? KIND_ARRAY | KIND_STRING | KINDS_BUFFER : 0);
    if (!is_only(objects, answered)) result.kinds |= KIND_UNDEFINED;
    return result;
}

void store_keyed(Solver *solver, Fact objects, Fact key, Fact value) {
    use_key(solver, objects, key, (Request){USE_WRITE, .arguments = {.others = value, .is_first_passed = true}});
    FOR_EACH_SITE (map, solver, objects, KIND_MAP) store_entry(solver, map, constant_key(key), value);
    store_element(solver, objects, key, value, false);
    if (may_be(objects, KINDS_BUFFER)) flow_into(solver, solver->converted, fact_within(value, KINDS_TRACKED));
}

// An array's text is made of its elements'.
void convert_objects(Solver *solver) {
    for (Fact objects = {0}; !are_same_facts(objects, solver->converted->fact);) {
        objects = solver->converted->fact;
        for (FixedSlot slot = 0; slot < FIXED_SLOT_COUNT; slot++)
            call_member(solver, objects, fixed_slot_member(solver->program, slot), (ArgumentFacts){0});
        flow_into(solver, solver->converted,
                  fact_within(load_items(solver, fact_within(objects, KIND_ARRAY)), KINDS_TRACKED));
    }
}
