// Sparse conditional propagation over the whole program. A worklist evaluates an instruction again whenever an
// operand's fact or a place that it reads has grown. Ranges are widened so that it ends, and narrowed afterwards.
//
// An instruction is reached when the one before it has a fact, so nothing after a call that never returns counts.
#include "compiler/passes/infer/solver.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/infer/heap.h"
#include "compiler/passes/infer/ranges.h"
#include "compiler/passes/infer/refine.h"

// How often a range may grow exactly before it is widened. A place often gets a few constants, one after another.
enum { EXACT_PLACE_GROWTHS = 3, EXACT_PHI_GROWTHS = 2 };

enum { NEW_CODE, OLD_CODE };

FlowPlace *new_places(Solver *solver, int count) {
    FlowPlace *places = NEW_ARRAY(solver->scratch, FlowPlace, count);
    for (int i = 0; i < count; i++) {
        places[i].id = solver->places.count;
        PUSH(solver->scratch, solver->places, &places[i]);
    }
    return places;
}

static Activation *activation_of(const Solver *solver, const Block *block) {
    return solver->activations[block->function->index];
}

static void schedule(Solver *solver, Activation *activation, int id, int queue) {
    bits_add(activation->pending, id);
    activation->first_pending = MIN(activation->first_pending, id);
    if (!activation->is_queued[queue]) PUSH(solver->scratch, solver->queues[queue].waiting, activation);
    activation->is_queued[queue] = true;
}

static void reach_instruction(Solver *solver, Activation *activation, const Instruction *instruction) {
    bits_add(activation->reached, instruction->id);
    schedule(solver, activation, instruction->id, NEW_CODE);
}

Fact read_place(Solver *solver, FlowPlace *place) {
    if (solver->record && solver->current) record_read(solver->record, solver->current, place->id);
    if (!solver->current || solver->is_narrowing) return place->fact;
    if (!solver->is_first_evaluation) {
        int reader = activation_of(solver, solver->current->block)->first_id + solver->current->id;
        uint64_t key = pair_key((uint32_t)place->id, (uint32_t)reader);
        if (table_find(&solver->readings, key)) return place->fact;
        table_insert(solver->scratch, &solver->readings, key, place);
    }
    PUSH(solver->scratch, place->readers, solver->current);
    return place->fact;
}

void wake_readers(Solver *solver, const FlowPlace *place) {
    FOR_EACH (Instruction *, reader, place->readers)
        schedule(solver, activation_of(solver, reader->block), reader->id, reader->fact.kinds ? OLD_CODE : NEW_CODE);
}

static bool has_range_grown(Fact old, Fact grown) {
    return may_be(old, KINDS_RANGED) && (grown.low < old.low || grown.high > old.high);
}

void flow_into(Solver *solver, FlowPlace *place, Fact fact) { pass_part_into(solver, place, NULL, fact); }
void pass_into(Solver *solver, FlowPlace *place, Instruction *value) {
    pass_part_into(solver, place, value, value->fact);
}

void pass_part_into(Solver *solver, FlowPlace *place, Instruction *value, Fact fact) {
    if (solver->record && solver->current) record_flow(solver->record, solver->current, place->id, value, fact);
    if (solver->is_narrowing) {
        place->narrowed = join_facts(NULL, place->narrowed, fact_within(fact, KINDS_NUMBER));
        return;
    }
    Fact grown = join_facts(&solver->sets, place->fact, fact);
    if (are_same_facts(grown, place->fact)) return;
    if (has_range_grown(place->fact, grown) && place->growths++ >= EXACT_PLACE_GROWTHS)
        grown = widen_fact(place->fact, grown);
    place->fact = grown;
    solver->growths++;
    wake_readers(solver, place);
}

static void index_values(Arena *scratch, Activation *activation) {
    const Function *function = activation->function;
    const int *uses = count_uses(scratch, function);
    activation->instructions = NEW_ARRAY(scratch, Instruction *, function->value_count);
    int *first = activation->first_user = NEW_ARRAY(scratch, int, function->value_count + 1);
    int total = 0;
    for (int id = 0; id < function->value_count; id++) first[id] = total += uses[id];
    first[function->value_count] = total;
    activation->users = NEW_ARRAY(scratch, int, total);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            activation->instructions[instruction->id] = instruction;
            instruction->fact = (Fact){0};
            FOR_EACH (Instruction *, value, instruction->operands)
                if (!is_constant(value)) activation->users[--first[value->id]] = instruction->id;
        }
}

Activation *activate(Solver *solver, Function *function) {
    if (solver->record && solver->current) record_call(solver->record, solver->current, function);
    if (solver->activations[function->index]) return solver->activations[function->index];
    insert_refinements(function);
    Arena *scratch = solver->scratch;
    Activation *activation = solver->activations[function->index] = NEW(scratch, Activation);
    *activation = (Activation){.function = function,
                               .parameters = new_places(solver, function->parameters.count),
                               .result = new_places(solver, 1),
                               .receiver = new_places(solver, 1),
                               .growths = NEW_ARRAY(scratch, uint8_t, function->value_count),
                               .reached = new_bits(scratch, function->value_count),
                               .evaluated = new_bits(scratch, function->value_count),
                               .pending = new_bits(scratch, function->value_count),
                               .first_id = solver->value_count};
    solver->value_count += function->value_count;
    index_values(scratch, activation);
    PUSH(scratch, solver->active, activation);
    reach_instruction(solver, activation, entry_block(function)->first);
    return activation;
}

bool is_edge_taken(const Solver *solver, const Block *from, const Block *to) {
    if (!bits_has(activation_of(solver, from)->reached, from->last->id)) return false;
    if (from->last->operation != OP_BRANCH) return true;
    Fact condition = operand(from->last, 0)->fact;
    return from->successors.items[0] == to ? may_be_truthy(condition) : may_be_falsy(condition);
}

static void take_edges(Solver *solver, Activation *activation, const Block *block) {
    FOR_EACH (Block *, successor, block->successors) {
        if (!is_edge_taken(solver, block, successor)) continue;
        if (!bits_has(activation->reached, successor->first->id)) {
            reach_instruction(solver, activation, successor->first);
            continue;
        }
        for (const Instruction *phi = successor->first; phi->operation == OP_PHI; phi = phi->next)
            if (bits_has(activation->reached, phi->id)) schedule(solver, activation, phi->id, OLD_CODE);
    }
}

static void update(Solver *solver, Activation *activation, Instruction *instruction) {
    int id = instruction->id;
    solver->current = instruction;
    solver->is_first_evaluation = !bits_has(activation->evaluated, id);
    bits_add(activation->evaluated, id);
    Fact old = instruction->fact;
    Fact grown = join_facts(&solver->sets, old, evaluate(solver, instruction));
    if (is_terminator(instruction->operation)) take_edges(solver, activation, instruction->block);
    if (are_same_facts(old, grown)) return;
    if (instruction->operation == OP_PHI && is_loop_header(instruction->block) && has_range_grown(old, grown)) {
        if (activation->growths[id] == EXACT_PHI_GROWTHS)
            grown = widen_fact(old, grown);
        else
            activation->growths[id]++;
    }
    instruction->fact = grown;
    if (!old.kinds && instruction->next) reach_instruction(solver, activation, instruction->next);
    for (int i = activation->first_user[id]; i < activation->first_user[id + 1]; i++)
        if (bits_has(activation->reached, activation->users[i]))
            schedule(solver, activation, activation->users[i], OLD_CODE);
}

// In the order of the code, so a loop settles before what follows it is looked at again.
static void settle(Solver *solver, Activation *activation) {
    int id;
    while ((id = bits_next(activation->pending, activation->first_pending)) >= 0) {
        bits_remove(activation->pending, activation->first_pending = id);
        update(solver, activation, activation->instructions[id]);
    }
    activation->first_pending = activation->function->value_count;
    solver->current = NULL;
}

// New code goes first: the more has flowed into a place, the fewer times its readers are evaluated.
bool reach_fixpoint(Solver *solver) {
    for (bool has_worked = false;; has_worked = true) {
        int index = solver->queues[NEW_CODE].next < solver->queues[NEW_CODE].waiting.count ? NEW_CODE : OLD_CODE;
        Queue *queue = &solver->queues[index];
        if (queue->next == queue->waiting.count) return has_worked;
        Activation *activation = queue->waiting.items[queue->next++];
        if (queue->next == queue->waiting.count) queue->next = queue->waiting.count = 0;
        settle(solver, activation);
        activation->is_queued[index] = false;
    }
}

// Both are sound, so their common numbers are. A fact is never emptied: what it reached has been counted.
static Fact narrowed_to(Fact fact, Fact numbers) {
    Fact range = fact_of_range(fact.kinds & numbers.kinds & KINDS_RANGED, MAX(fact.low, numbers.low),
                               MIN(fact.high, numbers.high));
    Fact narrowed = join_facts(NULL, fact_without(fact, KINDS_RANGED | (KINDS_NUMBER & ~numbers.kinds)), range);
    return narrowed.kinds ? narrowed : fact;
}

void narrow_ranges(Solver *solver) {
    solver->is_narrowing = true;
    FOR_EACH (Activation *, activation, solver->active)
        for (int id = 0; id < activation->function->value_count; id++) {
            if (!bits_has(activation->reached, id)) continue;
            Instruction *instruction = solver->current = activation->instructions[id];
            Fact fact = evaluate(solver, instruction);
            if (may_be(instruction->fact, KINDS_NUMBER)) instruction->fact = narrowed_to(instruction->fact, fact);
        }
    solver->current = NULL;
    convert_objects(solver);  // these two are the flows that no instruction makes
    spread_unknown_flows(solver);
    FOR_EACH (FlowPlace *, place, solver->places) {
        place->fact = narrowed_to(place->fact, place->narrowed);
        place->narrowed = (Fact){0};
    }
}
