// Phis go on the iterated dominance frontiers of the locals that live across blocks (Cytron's method, semi-pruned).
//
// A throw has no edge. So a local that a `try` assigns also lives in the frame while that `try` runs: it is stored on
// the way in and at each assignment, and the handler loads it.
#include "compiler/ir/ssa.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/tries.h"

typedef struct Variable {
    Local *local;
    BlockList stored_in;
    BlockList handlers;  // of the tries that assign it
    bool crosses_blocks;
    Instruction *value;  // while renaming; NULL for undefined
} Variable;
typedef LIST(Variable *) Variables;

typedef struct Shadowed {
    Variable *variable;
    Instruction *value;
    const Block *by;
} Shadowed;

typedef struct Promotion {
    Arena *scratch;
    Function *function;
    Variable *variables;  // by Local.index
    TryRegion **regions;  // by block
    Variables *framed;    // by the block of the handler that loads them
    Table assignments;    // by local and handler
    int first_new_id;
    Variables phi_variables;  // by id, from first_new_id
    LIST(Shadowed) shadowed;
} Promotion;

// NULL also for a local that an earlier promotion left in the frame.
static Variable *variable_of(const Promotion *promotion, const Instruction *instruction) {
    if (payload_of(instruction->operation) != PAYLOAD_LOCAL) return NULL;
    Variable *variable = &promotion->variables[instruction->local->index];
    return variable->local ? variable : NULL;
}

static void note_assignment(Promotion *promotion, Variable *variable, const TryRegion *region) {
    for (; region; region = region->outer) {
        uint64_t key = pair_key((uint32_t)variable->local->index, (uint32_t)region->handler->id);
        if (table_find(&promotion->assignments, key)) return;
        table_insert(promotion->scratch, &promotion->assignments, key, variable);
        PUSH(promotion->scratch, variable->handlers, region->handler);
    }
}

static void survey_block(Promotion *promotion, Block *block) {
    const TryRegion *region = promotion->regions[block->id];
    FOR_EACH_INSTRUCTION (instruction, block) {
        if (instruction->operation == OP_END_TRY) region = region->outer;
        Variable *variable = variable_of(promotion, instruction);
        if (!variable) continue;
        bool stored_here = variable->stored_in.count && LAST(variable->stored_in) == block;
        if (instruction->operation == OP_LOAD_LOCAL) {
            variable->crosses_blocks |= !stored_here;
        } else {
            if (!variable->local->is_value) note_assignment(promotion, variable, region);
            if (!stored_here) PUSH(promotion->scratch, variable->stored_in, block);
        }
    }
}

static BlockList *find_frontiers(Arena *scratch, const Function *function) {
    BlockList *frontiers = NEW_ARRAY(scratch, BlockList, function->blocks.count);
    FOR_EACH (Block *, join, function->blocks)
        FOR_EACH (Block *, runner, join->predecessors)
            for (; runner != join->dominator; runner = runner->dominator) {
                BlockList *frontier = &frontiers[runner->id];
                if (frontier->count && LAST(*frontier) == join) break;
                PUSH(scratch, *frontier, join);
            }
    return frontiers;
}

static void place_phis(Promotion *promotion) {
    Function *function = promotion->function;
    BlockList *frontiers = find_frontiers(promotion->scratch, function);
    Variable **has_phi_for = NEW_ARRAY(promotion->scratch, Variable *, function->blocks.count);
    promotion->first_new_id = function->value_count;
    for (Variable *variable = promotion->variables; variable < promotion->variables + function->locals.count;
         variable++) {
        if (!variable->crosses_blocks) continue;
        FOR_EACH (Block *, handler, variable->handlers) {
            variable->local->in_frame = true;
            PUSH(promotion->scratch, promotion->framed[handler->id], variable);
            PUSH(promotion->scratch, variable->stored_in, handler);
        }
        FOR_EACH (Block *, block, variable->stored_in)
            FOR_EACH (Block *, join, frontiers[block->id]) {
                if (has_phi_for[join->id] == variable) continue;
                has_phi_for[join->id] = variable;
                Instruction *phi = add_phi(join);
                for (int i = 0; i < join->predecessors.count; i++) add_operand(phi, NULL);
                PUSH(promotion->scratch, promotion->phi_variables, variable);
                PUSH(promotion->scratch, variable->stored_in, join);
            }
    }
}

static Variable *phi_variable(const Promotion *promotion, const Instruction *instruction) {
    int index = instruction->id - promotion->first_new_id;
    return instruction->operation == OP_PHI && index >= 0 ? promotion->phi_variables.items[index] : NULL;
}

static void define(Promotion *promotion, const Block *block, Variable *variable, Instruction *value) {
    PUSH(promotion->scratch, promotion->shadowed, (Shadowed){variable, variable->value, block});
    variable->value = value;
}

static Instruction *value_of(const Promotion *promotion, const Variable *variable) {
    return variable->value ? variable->value : constant_undefined(promotion->function->program);
}

static void rename_block(Promotion *promotion, Block *block) {
    const TryRegion *region = promotion->regions[block->id];
    FOR_EACH_INSTRUCTION (instruction, block) {
        Variable *variable = variable_of(promotion, instruction);
        if (instruction->operation == OP_END_TRY) region = region->outer;
        if (phi_variable(promotion, instruction)) {
            define(promotion, block, phi_variable(promotion, instruction), instruction);
        } else if (variable && instruction->operation == OP_LOAD_LOCAL) {
            replace_instruction(instruction, value_of(promotion, variable));
        } else if (variable) {
            define(promotion, block, variable, operand(instruction, 0));
            if (!variable->local->in_frame || !region) remove_instruction(instruction);
        } else if (instruction->operation == OP_TRY) {
            Builder builder = builder_before(instruction);
            FOR_EACH (Variable *, framed, promotion->framed[block->successors.items[1]->id])
                build_store_local(&builder, framed->local, value_of(promotion, framed));
        } else if (instruction->operation == OP_CATCH) {
            Builder builder = builder_before(instruction->next);
            FOR_EACH (Variable *, framed, promotion->framed[block->id])
                define(promotion, block, framed, build_load_local(&builder, framed->local));
        }
    }
    FOR_EACH (Block *, successor, block->successors) {
        if (!phi_variable(promotion, successor->first)) continue;
        int index = predecessor_index(successor, block);
        for (Instruction *phi = successor->first; phi_variable(promotion, phi); phi = phi->next)
            phi->operands.items[index] = value_of(promotion, phi_variable(promotion, phi));
    }
}

void promote_locals(Function *function) {
    Arena scratch = {0};
    Promotion promotion = {.scratch = &scratch,
                           .function = function,
                           .variables = NEW_ARRAY(&scratch, Variable, function->locals.count),
                           .regions = find_try_regions(&scratch, function),
                           .framed = NEW_ARRAY(&scratch, Variables, function->blocks.count)};
    FOR_EACH (Local *, local, function->locals)
        promotion.variables[local->index].local = local->in_frame ? NULL : local;
    FOR_EACH (Block *, block, function->blocks) survey_block(&promotion, block);
    place_phis(&promotion);
    Block **order = dominator_order(&scratch, function);
    for (int i = 0; i < function->blocks.count; i++) {
        while (promotion.shadowed.count && !dominates(LAST(promotion.shadowed).by, order[i])) {
            Shadowed shadowed = POP(promotion.shadowed);
            shadowed.variable->value = shadowed.value;
        }
        rename_block(&promotion, order[i]);
    }
    arena_release(&scratch);
    apply_replacements(function);
    remove_dead_code(function);
}

static Instruction *only_choice(Instruction *phi) {
    Instruction *only = NULL;
    FOR_EACH (Instruction *, choice, phi->operands) {
        choice = current_value(choice);
        if (choice == phi || choice == only) continue;
        if (only) return NULL;
        only = choice;
    }
    return only;
}

static void remove_trivial_phis(Function *function) {
    bool any = false;
    for (bool changed = true; changed; any |= changed) {
        changed = false;
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (phi, block) {
                if (phi->operation != OP_PHI) break;
                Instruction *only = only_choice(phi);
                if (only) replace_instruction(phi, only);
                changed |= only != NULL;
            }
    }
    if (any) apply_replacements(function);
}

typedef struct Liveness {
    Arena *scratch;
    bool *is_live;
    InstructionList live;
} Liveness;

static void mark_live(Liveness *liveness, Instruction *value) {
    if (is_constant(value) || liveness->is_live[value->id]) return;
    liveness->is_live[value->id] = true;
    PUSH(liveness->scratch, liveness->live, value);
}

void remove_dead_code(Function *function) {
    remove_trivial_phis(function);
    Arena scratch = {0};
    Liveness liveness = {.scratch = &scratch, .is_live = NEW_ARRAY(&scratch, bool, function->value_count)};
    InstructionList *stores = NEW_ARRAY(&scratch, InstructionList, function->locals.count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (instruction->operation == OP_STORE_LOCAL)
                PUSH(&scratch, stores[instruction->local->index], instruction);
            else if (instruction->operation == OP_PARAMETER || is_observable(instruction))
                mark_live(&liveness, instruction);
        }
    FOR_EACH (Instruction *, instruction, liveness.live) {
        FOR_EACH (Instruction *, value, instruction->operands) mark_live(&liveness, value);
        if (instruction->operation == OP_LOAD_LOCAL)
            while (stores[instruction->local->index].count)
                mark_live(&liveness, POP(stores[instruction->local->index]));
    }
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (liveness.is_live[instruction->id]) continue;
            if (instruction->operation == OP_RECEIVER) function->uses_receiver = false;
            remove_instruction(instruction);
        }
    arena_release(&scratch);
}
