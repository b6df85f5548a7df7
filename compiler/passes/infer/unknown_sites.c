// Operations on values whose sites are unknown, because there were too many to list.
//
// Such an operation concerns every site of its kind. If each one visited them all, and did so again whenever any of
// them changed, the work would grow with the cube of the program. So they only write to and read from a few summaries,
// and spread_unknown_flows() connects the summaries with the sites, once for each time that the solver comes to rest.
#include "compiler/passes/infer/heap.h"

static Fact join(Solver *solver, Fact first, Fact second) { return join_facts(&solver->sets, first, second); }

UnknownSites *new_unknown_sites(Solver *solver) {
    UnknownSites *unknown = NEW(solver->scratch, UnknownSites);
    FlowPlace **places[] = {&unknown->arguments, &unknown->receiver,        &unknown->result,     &unknown->array_items,
                            &unknown->map_items, &unknown->stored_elements, &unknown->new_lengths};
    for (int i = 0; i < COUNT(places); i++) *places[i] = new_places(solver, 1);
    return unknown;
}

// The arguments lose their positions: any of them, or undefined, may arrive in any parameter.
Fact call_unknown_function(Solver *solver, Fact receiver, ArgumentFacts arguments) {
    Fact passed = join(solver, arguments.others, fact_of_kinds(KIND_UNDEFINED));
    for (int i = 0; i < arguments.count; i++) passed = join(solver, passed, arguments.values[i]->fact);
    flow_into(solver, solver->unknown->arguments, passed);
    flow_into(solver, solver->unknown->receiver, receiver);
    return read_place(solver, solver->unknown->result);
}

static void spread_to_site(Solver *solver, SiteState *state) {
    UnknownSites *unknown = solver->unknown;
    if (state->fact.kinds == KIND_FUNCTION && unknown->arguments->fact.kinds) {
        ArgumentFacts arguments = {.others = unknown->arguments->fact};
        flow_into(solver, unknown->result, call_values(solver, state->fact, unknown->receiver->fact, arguments));
    } else if (state->fact.kinds == KIND_ARRAY) {
        flow_into(solver, state->items, unknown->stored_elements->fact);
        flow_into(solver, state->length, unknown->new_lengths->fact);
        if (unknown->is_read) flow_into(solver, unknown->array_items, state->items->fact);
    } else if (state->fact.kinds == KIND_MAP && unknown->is_read) {
        flow_into(solver, unknown->map_items, state->items->fact);
    }
}

void spread_unknown_flows(Solver *solver) {
    FOR_EACH (SiteState *, state, solver->sites) spread_to_site(solver, state);
}
