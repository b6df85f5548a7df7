// Whole-program dead code elimination.
//
// Marks outwards from what is observable, then sweeps. Each place, parameter and result is a gate: the values that flow
// into it wait there until something needs what comes out.
#include "compiler/passes/transform/dead_members.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/passes/analysis/reach.h"

typedef struct Gate {
    bool is_open;
    InstructionList waiting;
} Gate;

// An instruction may have to run although nothing needs its result.
typedef enum Mark { UNMARKED, RUNS, IS_NEEDED } Mark;

typedef struct FunctionMarks {
    Mark *marks;  // by value
    Gate *gates;  // by parameter
    Gate result;
    bool *is_removed;  // by parameter, as first declared
} FunctionMarks;

typedef struct Marker {
    Arena *scratch;
    Program *program;
    Reach reach;
    FunctionMarks *functions;
    Gate *places;  // by storage
    InstructionList work;
    bool shows_any_class;
} Marker;

static FunctionMarks *marks_of(const Marker *marker, const Function *function) {
    return &marker->functions[function->index];
}

static Mark *mark_of(const Marker *marker, const Instruction *instruction) {
    return &marks_of(marker, instruction->block->function)->marks[instruction->id];
}

static void mark(Marker *marker, Instruction *instruction, Mark level) {
    if (is_constant(instruction) || *mark_of(marker, instruction) >= level) return;
    *mark_of(marker, instruction) = level;
    PUSH(marker->scratch, marker->work, instruction);
}

static void open_gate(Marker *marker, Gate *gate) {
    gate->is_open = true;
    while (gate->waiting.count) mark(marker, POP(gate->waiting), IS_NEEDED);
}

static void wait_at(Marker *marker, Gate *gate, Instruction *value) {
    if (gate->is_open)
        mark(marker, value, IS_NEEDED);
    else if (!is_constant(value) && *mark_of(marker, value) != IS_NEEDED)
        PUSH(marker->scratch, gate->waiting, value);
}

static Gate *field_gate(const Marker *marker, const Field *field) { return &marker->places[field->storage.id]; }

static bool has_listed_targets(const Instruction *call) {
    return call->operation == OP_CALL || call->operation == OP_CALL_VIRTUAL ||
           ((call->operation == OP_CALL_VALUE || call->operation == OP_APPLY) && operand(call, 0)->fact.sites);
}

static int target_count(const Instruction *call) {
    if (call->operation == OP_CALL) return 1;
    return call->operation == OP_CALL_VIRTUAL ? call->dispatch->cases.count : operand(call, 0)->fact.sites->count;
}

// NULL for a site that is no function, or one that is never reached.
static Function *target_at(const Instruction *call, int index) {
    Function *target = call->operation == OP_CALL           ? call->function
                       : call->operation == OP_CALL_VIRTUAL ? call->dispatch->cases.items[index].function
                                                            : operand(call, 0)->fact.sites->sites[index]->function;
    return target && target->blocks.count ? target : NULL;
}

// Where the operands of a call start to be the target's parameters: a value's receiver stands in the closure's place.
static int first_passed(const Instruction *call) { return call->operation == OP_CALL_VALUE; }

static void pass_arguments(Marker *marker, const Instruction *call, const Function *target) {
    int last = target->parameters.count - 1;
    for (int i = first_passed(call); i <= last || target->has_rest; i++) {
        if (i + first_passed(call) >= call->operands.count) break;
        wait_at(marker, &marks_of(marker, target)->gates[MIN(i, last)], operand(call, i + first_passed(call)));
    }
}

static void visit_call(Marker *marker, Instruction *call) {
    if (call->operation != OP_CALL) mark(marker, operand(call, 0), IS_NEEDED);
    if (call->operation == OP_APPLY) mark(marker, operand(call, 2), IS_NEEDED);
    for (int i = 0; i < target_count(call); i++) {
        Function *target = target_at(call, i);
        if (!target) continue;
        if (call->operation != OP_APPLY) pass_arguments(marker, call, target);
        if ((call->operation == OP_CALL_VALUE || call->operation == OP_APPLY) && target->uses_receiver)
            mark(marker, operand(call, 1), IS_NEEDED);
        if (*mark_of(marker, call) == IS_NEEDED) open_gate(marker, &marks_of(marker, target)->result);
    }
}

// The report of an uncaught exception shows the fields of what was thrown.
static void show_thrown(Marker *marker, Fact thrown) {
    if (!may_be(thrown, KIND_INSTANCE) || marker->shows_any_class) return;
    marker->shows_any_class = !thrown.sites;
    ClassList classes = possible_classes(marker->scratch, marker->program, thrown);
    FOR_EACH (Class *, class, classes)
        for (const Class *owner = class; owner; owner = thrown.sites ? owner->parent : NULL)
            FOR_EACH (Field *, field, owner->fields) open_gate(marker, field_gate(marker, field));
}

static FieldList filled_fields(const Instruction *allocation) {
    return allocation->operation == OP_NEW ? allocation->class->fields : allocation->function->captures;
}

static int position_of(const Instruction *parameter) {
    int index = 0;
    while (parameter->block->function->parameters.items[index] != parameter) index++;
    return index;
}

static void visit(Marker *marker, Instruction *instruction) {
    FunctionMarks *own = marks_of(marker, instruction->block->function);
    Operation operation = instruction->operation;
    if (has_listed_targets(instruction)) {
        visit_call(marker, instruction);
    } else if (operation == OP_PARAMETER) {
        open_gate(marker, &own->gates[position_of(instruction)]);
    } else if (operation == OP_RETURN) {
        wait_at(marker, &own->result, operand(instruction, 0));
    } else if (operation == OP_NEW || operation == OP_NEW_CLOSURE) {
        FOR_EACH (Instruction *, value, instruction->operands)
            wait_at(marker, field_gate(marker, filled_fields(instruction).items[value_index]), value);
    } else {
        FOR_EACH (Instruction *, value, instruction->operands) mark(marker, value, IS_NEEDED);
        if (storage_of(instruction)) open_gate(marker, &marker->places[storage_of(instruction)->id]);
        if (operation == OP_THROW) show_thrown(marker, operand(instruction, 0)->fact);
    }
}

static void mark_program(Marker *marker) {
    FOR_EACH (Function *, function, marker->reach.live)
        *marks_of(marker, function) =
            (FunctionMarks){NEW_ARRAY(marker->scratch, Mark, function->value_count),
                            NEW_ARRAY(marker->scratch, Gate, function->parameters.count),
                            {.is_open = marker->reach.functions[function->index].has_hidden_caller},
                            NEW_ARRAY(marker->scratch, bool, function->parameters.count)};
    FOR_EACH (Field *, field, marker->program->fields)
        field_gate(marker, field)->is_open = marker->reach.is_field_named[field->index];
    FOR_EACH (Function *, function, marker->reach.live)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block)
                if (storage_of(instruction) && !has_result(instruction))
                    wait_at(marker, &marker->places[storage_of(instruction)->id], instruction);
                else if (is_observable(instruction))
                    mark(marker, instruction, RUNS);
    while (marker->work.count) visit(marker, POP(marker->work));
}

// The sweep.

static void choose_signature(Marker *marker, Function *function) {
    FunctionMarks *own = marks_of(marker, function);
    bool is_fixed = has_fixed_signature(&marker->reach, function);
    for (int i = function->parameters.count - 1; i >= is_fixed; i--) {
        own->is_removed[i] = !own->gates[i].is_open;
        if (is_fixed && !own->is_removed[i]) break;
    }
    function->has_rest = function->has_rest && !own->is_removed[function->parameters.count - 1];
    function->returns_nothing = !own->result.is_open;
    if (function->returns_nothing && function->result.kinds) function->result = fact_of_kinds(KIND_UNDEFINED);
}

static void remove_listed(InstructionList *list, const bool *is_removed) {
    int kept = 0;
    FOR_EACH (Instruction *, item, *list)
        if (!is_removed[item_index]) list->items[kept++] = item;
    list->count = kept;
}

static void drop_excess_arguments(Instruction *call) {
    int longest = 1;
    for (int i = 0; i < target_count(call); i++) {
        const Function *target = target_at(call, i);
        if (target) longest = MAX(longest, target->has_rest ? call->operands.count : target->parameters.count);
    }
    call->operands.count = MIN(call->operands.count, longest + first_passed(call));
}

static void sweep_operands(Marker *marker, Instruction *instruction) {
    Operation operation = instruction->operation;
    Instruction *undefined = constant_undefined(marker->program);
    if (operation == OP_CALL)
        remove_listed(&instruction->operands, marks_of(marker, instruction->function)->is_removed);
    else if (operation != OP_APPLY && has_listed_targets(instruction))
        drop_excess_arguments(instruction);
    FOR_EACH (Instruction *, value, instruction->operands) {
        bool is_unread = operation == OP_RETURN ? instruction->block->function->returns_nothing
                         : operation == OP_NEW || operation == OP_NEW_CLOSURE
                             ? filled_fields(instruction).items[value_index]->is_dropped
                             : false;
        if (is_unread || (!is_constant(value) && (!value->block || *mark_of(marker, value) != IS_NEEDED)))
            instruction->operands.items[value_index] = undefined;
    }
}

static void sweep_parameters(Marker *marker, Function *function) {
    const FunctionMarks *own = marks_of(marker, function);
    FOR_EACH (Instruction *, parameter, function->parameters)
        if (own->is_removed[parameter_index])
            remove_instruction(parameter);
        else if (!own->gates[parameter_index].is_open)
            parameter->fact = fact_of_kinds(KINDS_ALL);
    remove_listed(&function->parameters, own->is_removed);
}

static void sweep_body(Marker *marker, Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (*mark_of(marker, instruction) != UNMARKED) {
                sweep_operands(marker, instruction);
            } else if (instruction->operation != OP_PARAMETER) {
                function->uses_receiver &= instruction->operation != OP_RECEIVER;
                remove_instruction(instruction);
            }
        }
}

void remove_dead_members(Program *program, const CompileOptions *options) {
    (void)options;
    Arena scratch = {0};
    Marker marker = {.scratch = &scratch,
                     .program = program,
                     .reach = find_reach(&scratch, program),
                     .functions = NEW_ARRAY(&scratch, FunctionMarks, program->functions.count),
                     .places = NEW_ARRAY(&scratch, Gate, program->storage_count)};
    drop_unreached(program, &marker.reach);
    mark_program(&marker);
    FOR_EACH (Field *, field, program->fields) field->is_dropped |= !field_gate(&marker, field)->is_open;
    FOR_EACH (Function *, function, marker.reach.live) {
        choose_signature(&marker, function);
        sweep_parameters(&marker, function);
    }
    FOR_EACH (Function *, function, marker.reach.live) sweep_body(&marker, function);
    arena_release(&scratch);
    remove_unreached(program);
}
