// Sites, and the contents of arrays and maps. A map keeps one place for each constant key, so that a record's members
// do not mix.
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/passes/infer/heap.h"
#include "compiler/passes/infer/ranges.h"
#include "compiler/passes/infer/texts.h"

static Fact join(Solver *solver, Fact first, Fact second) { return join_facts(&solver->sets, first, second); }

static SiteState *find_site(Solver *solver, const void *identity, Site pattern) {
    SiteState *state = table_get(&solver->sites_by_identity, identity);
    if (state) return state;
    state = NEW(solver->scratch, SiteState);
    pattern.id = solver->sites.count;
    state->site = arena_copy(solver->program->arena, &pattern, sizeof pattern);
    state->fact = fact_of_site(&solver->sets, state->site);
    if (pattern.allocation) {
        state->items = new_places(solver, 1);
        state->length = new_places(solver, 1);
        state->unknown_entries = new_places(solver, 1);
    }
    PUSH(solver->scratch, solver->sites, state);
    table_put(solver->scratch, &solver->sites_by_identity, identity, state);
    wake_readers(solver, solver->new_sites);
    return state;
}

SiteState *instance_site(Solver *solver, Class *class) { return find_site(solver, class, (Site){.class = class}); }

SiteState *closure_site(Solver *solver, Function *function) {
    Class *class = builtin_class(solver->program, CLASS_FUNCTION);
    return find_site(solver, function, (Site){.class = class, .function = function});
}

SiteState *container_site(Solver *solver, Instruction *allocation, ClassNumber class) {
    return find_site(solver, allocation,
                     (Site){.class = builtin_class(solver->program, class), .allocation = allocation});
}

SiteState *dispatched_site(Solver *solver, const Instruction *call, const Class *class) {
    Fact receiver = operand(call, 0)->fact;
    if (!may_be(receiver, KIND_INSTANCE)) return NULL;
    if (!receiver.sites) read_place(solver, solver->new_sites);
    SiteState *state = table_get(&solver->sites_by_identity, class);
    return state && (!receiver.sites || has_site(receiver.sites, state->site)) ? state : NULL;
}

SiteState *next_site(Solver *solver, Fact fact, Kinds kinds, int *position) {
    kinds &= fact.kinds & KINDS_TRACKED;
    if (kinds && !fact.sites && !*position) read_place(solver, solver->new_sites);
    while (kinds && *position < (fact.sites ? fact.sites->count : solver->sites.count)) {
        SiteState *state = solver->sites.items[fact.sites ? fact.sites->sites[*position]->id : *position];
        ++*position;
        if (state->fact.kinds & kinds) return state;
    }
    return NULL;
}

static Fact load_unknown_items(Solver *solver, Fact containers) {
    UnknownSites *unknown = solver->unknown;
    if (!unknown->is_read) solver->growths++;
    unknown->is_read = true;
    Fact elements = may_be(containers, KIND_ARRAY) ? read_place(solver, unknown->array_items) : (Fact){0};
    return may_be(containers, KIND_MAP) ? join(solver, elements, read_place(solver, unknown->map_items)) : elements;
}

static bool may_be_any_array(Fact fact) { return may_be(fact, KIND_ARRAY) && !fact.sites; }

Fact load_items(Solver *solver, Fact containers) {
    if (may_be(containers, KIND_ARRAY | KIND_MAP) && !containers.sites) return load_unknown_items(solver, containers);
    Fact items = {0};
    FOR_EACH_SITE (state, solver, containers, KIND_ARRAY | KIND_MAP)
        items = join(solver, items, read_place(solver, state->items));
    return items;
}

void store_items(Solver *solver, Fact containers, Fact items) {
    if (may_be_any_array(containers)) {
        flow_into(solver, solver->unknown->stored_elements, items);
    } else {
        FOR_EACH_SITE (array, solver, containers, KIND_ARRAY) flow_into(solver, array->items, items);
    }
    FOR_EACH_SITE (map, solver, containers, KIND_MAP) store_entry(solver, map, NULL, items);
}

void resize_arrays(Solver *solver, Fact arrays, bool may_shrink) {
    Fact lengths = fact_of_integers(may_shrink ? 0 : LENGTH_LIMIT, LENGTH_LIMIT);
    if (may_be_any_array(arrays)) {
        flow_into(solver, solver->unknown->new_lengths, lengths);
        return;
    }
    FOR_EACH_SITE (array, solver, arrays, KIND_ARRAY) flow_into(solver, array->length, lengths);
}

// A key that the literal did not define may be missing.
static FlowPlace *entry_place(Solver *solver, SiteState *map, const Name *key, bool is_defined) {
    FlowPlace *place = table_get(&map->entries, key);
    if (place) return place;
    table_put(solver->scratch, &map->entries, key, place = new_places(solver, 1));
    if (!is_defined) place->fact = fact_of_kinds(KIND_UNDEFINED);
    return place;
}

void define_entry(Solver *solver, SiteState *map, const Name *key, Fact value) {
    entry_place(solver, map, key, true);
    store_entry(solver, map, key, value);
}

Fact load_entry(Solver *solver, SiteState *map, const Name *key) {
    if (!key) return join(solver, read_place(solver, map->items), fact_of_kinds(KIND_UNDEFINED));
    return join(solver, read_place(solver, entry_place(solver, map, key, false)),
                read_place(solver, map->unknown_entries));
}

void store_entry(Solver *solver, SiteState *map, const Name *key, Fact value) {
    flow_into(solver, key ? entry_place(solver, map, key, false) : map->unknown_entries, value);
    flow_into(solver, map->items, value);
}

Fact length_of(Solver *solver, Fact sequences) {
    if (may_be(sequences, KINDS_BUFFER) || may_be_any_array(sequences)) return fact_of_native_type(N_SIZE);
    Fact length = may_be(sequences, KIND_STRING) ? string_length_fact(sequences) : (Fact){0};
    FOR_EACH_SITE (array, solver, sequences, KIND_ARRAY)
        length = join(solver, length, read_place(solver, array->length));
    return length;
}

bool is_within_arrays(Solver *solver, Fact arrays, Fact index) {
    index = merge_zeros(index);
    return is_integer_in(index, 0, LENGTH_LIMIT) && index.high < length_of(solver, fact_within(arrays, KIND_ARRAY)).low;
}

Fact load_element(Solver *solver, Fact arrays, Fact index, bool in_bounds) {
    Fact items = load_items(solver, fact_within(arrays, KIND_ARRAY));
    if (!in_bounds && !is_within_arrays(solver, arrays, index)) items.kinds |= KIND_UNDEFINED;
    return items;
}

// A write further out than just past the end leaves a gap.
void store_element(Solver *solver, Fact arrays, Fact index, Fact value, bool in_bounds) {
    arrays = fact_within(arrays, KIND_ARRAY);
    if (!in_bounds && !is_within_arrays(solver, arrays, index)) {
        resize_arrays(solver, arrays, false);
        value.kinds |= KIND_UNDEFINED;
    }
    store_items(solver, arrays, value);
}
