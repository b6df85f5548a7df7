// Freezing of literals. One walk gathers the sites that are written and those whose identity shows. A second, in the
// order of the code, freezes the allocations, so a table's rows come before the table.
#include "compiler/passes/transform/freeze.h"

#include "compiler/ir/operation.h"

// Some sites, and the kinds of which it holds every site.
typedef struct Sites {
    Table seen_sets, members;
    Kinds whole_kinds;
} Sites;

typedef struct Survey {
    Arena *scratch;
    Sites written, compared;
    bool *is_field_stored;
} Survey;

static void add_sites(Arena *scratch, Sites *sites, Fact fact) {
    if (!may_be(fact, KINDS_TRACKED)) return;
    if (!fact.sites) sites->whole_kinds |= fact.kinds;
    if (!fact.sites || table_get(&sites->seen_sets, fact.sites)) return;
    table_put(scratch, &sites->seen_sets, fact.sites, sites);
    for (int i = 0; i < fact.sites->count; i++) table_put(scratch, &sites->members, fact.sites->sites[i], sites);
}

static bool may_hold(const Sites *sites, Fact made) {
    return may_be(made, sites->whole_kinds) || !made.sites || made.sites->count != 1 ||
           table_get(&sites->members, made.sites->sites[0]);
}

// A native compares what it takes as any value, unless it only stores that. It writes to containers alone.
static void survey_native(Survey *survey, const Instruction *call) {
    const Native *native = call->native;
    FOR_EACH (Instruction *, argument, call->operands) {
        bool is_stored = native->flow & STORES_ARGUMENT && argument_index == call->operands.count - 1;
        if (is_stored) continue;
        if (native->parameters[argument_index] == N_VALUE)
            add_sites(survey->scratch, &survey->compared, argument->fact);
        if (native->effects & (WRITES_ITEMS | WRITES_FIELDS | RESIZES))
            add_sites(survey->scratch, &survey->written, argument->fact);
    }
}

static void survey_instruction(Survey *survey, const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_STORE_FIELD: survey->is_field_stored[instruction->field->index] = true; break;
    case OP_SET_ELEMENT:
    case OP_SET_MEMBER:
    case OP_SET_KEYED:
    case OP_DELETE_KEY: add_sites(survey->scratch, &survey->written, operand(instruction, 0)->fact); break;
    case OP_STRICT_EQUAL:
    case OP_LOOSE_EQUAL:
        if (may_be(operand(instruction, 1)->fact, KINDS_TRACKED))
            add_sites(survey->scratch, &survey->compared, operand(instruction, 0)->fact);
        break;
    case OP_CALL_NATIVE: survey_native(survey, instruction); break;
    default: break;
    }
}

static bool has_stored_field(const Survey *survey, const Class *class) {
    for (; class; class = class->parent)
        FOR_EACH (Field *, field, class->fields)
            if (survey->is_field_stored[field->index]) return true;
    return false;
}

static bool can_freeze(const Survey *survey, const Instruction *allocation) {
    if (allocation->operation != OP_NEW_ARRAY && allocation->operation != OP_NEW) return false;
    FOR_EACH (Instruction *, value, allocation->operands)
        if (!is_static(value)) return false;
    const Function *function = allocation->block->function;
    bool runs_once = function == function->program->main && !allocation->block->loop;
    return allocation->operands.count && !may_hold(&survey->written, allocation->fact) &&
           (runs_once || !may_hold(&survey->compared, allocation->fact)) &&
           !(allocation->operation == OP_NEW && has_stored_field(survey, allocation->class));
}

void freeze_literals(Program *program, const CompileOptions *options) {
    (void)options;
    Arena scratch = {0};
    Survey survey = {&scratch, .is_field_stored = NEW_ARRAY(&scratch, bool, program->fields.count)};
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) survey_instruction(&survey, instruction);
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) instruction->is_frozen = can_freeze(&survey, instruction);
    arena_release(&scratch);
}
