// Promotion of globals to constants and SSA values.
//
// One walk finds how each global is used, and a second rewrites the uses.
#include "compiler/passes/transform/localize.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/ssa.h"

typedef struct Usage {
    bool is_shared;  // a function other than the top-level code uses it
    bool varies;
    Instruction *constant;  // unless it varies
    Local *local;
} Usage;

static void note_value(Usage *usage, Instruction *value) {
    usage->varies |= !is_constant(value) || (usage->constant && usage->constant != value);
    usage->constant = value;
}

static Usage *find_usages(Arena *scratch, Program *program) {
    Usage *usages = NEW_ARRAY(scratch, Usage, program->globals.count);
    FOR_EACH (Global *, global, program->globals)
        if (!global->storage.is_initialized) note_value(&usages[global->index], constant_undefined(program));
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (access, block) {
                if (payload_of(access->operation) != PAYLOAD_GLOBAL) continue;
                Usage *usage = &usages[access->global->index];
                usage->is_shared |= function != program->main;
                if (access->operation == OP_STORE_GLOBAL) note_value(usage, underlying(operand(access, 0)));
            }
    return usages;
}

static void rewrite_access(Instruction *access, Usage *usage) {
    if (!usage->varies && usage->constant) {
        replace_instruction(access, usage->constant);
    } else if (!usage->is_shared) {
        if (!usage->local) usage->local = new_local(access->block->function);
        access->operation = access->operation == OP_LOAD_GLOBAL ? OP_LOAD_LOCAL : OP_STORE_LOCAL;
        access->local = usage->local;
    }
}

void localize_globals(Program *program, const CompileOptions *options) {
    (void)options;
    Arena scratch = {0};
    Usage *usages = find_usages(&scratch, program);
    FOR_EACH (Function *, function, program->functions) {
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (access, block)
                if (payload_of(access->operation) == PAYLOAD_GLOBAL)
                    rewrite_access(access, &usages[access->global->index]);
        apply_replacements(function);
    }
    promote_locals(program->main);
    arena_release(&scratch);
}
