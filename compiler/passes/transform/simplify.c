// Runs folding, dead code elimination and the tidying of the graph in turn.
//
// Folding a value can decide a branch, and dropping an edge can leave a phi with one value, so the two alternate.
#include "compiler/passes/transform/simplify.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/transform/fold.h"
#include "compiler/passes/transform/tidy.h"

enum { ROUND_LIMIT = 4 };

void simplify_function(Function *function, const CompileOptions *options) {
    for (int round = 1;; round++) {
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) {
                update_operands(instruction);
                fold_instruction(instruction, options);
            }
        apply_replacements(function);
        remove_dead_code(function);
        if (round == ROUND_LIMIT || !tidy_graph(function)) return;
    }
}

void simplify(Program *program, const CompileOptions *options) {
    FOR_EACH (Function *, function, program->functions)
        if (function->blocks.count) simplify_function(function, options);
}
