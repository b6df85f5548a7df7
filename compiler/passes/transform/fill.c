// Filling of long literals. Every operand dominates the allocation, so they lie on one path, in the order of their ids.
#include "compiler/passes/transform/fill.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/ir/representation.h"

// Fewer elements than this fit in the registers, or nearly.
enum { FEWEST_COMPUTED = 6 };

// What computes an element that is made for this literal, before any change of representation; or else NULL. A new
// instance has other uses, in its constructor.
static Instruction *own_source(const Instruction *allocation, Instruction *element, const int *uses) {
    if (is_static(element) || (uses[element->id] != 1 && element->operation != OP_NEW)) return NULL;
    Instruction *source = family_of(element->operation) == FAMILY_CONVERSION ? operand(element, 0) : element;
    bool is_near = !is_constant(source) && source->block->loop == allocation->block->loop;
    return is_near && source->operation != OP_PARAMETER && source->operation != OP_RECEIVER ? source : NULL;
}

static void move_before(Instruction *instruction, Instruction *next) {
    if (instruction == next) return;
    remove_instruction(instruction);
    insert_instruction(next->block, next, instruction);
}

// Takes an operand from the allocation, and gives the instruction that stores it.
static Instruction *detach_element(Function *function, Instruction *allocation, int index) {
    Program *program = function->program;
    Instruction *element = operand(allocation, index), *store;
    if (allocation->operation == OP_NEW) {
        store = new_instruction(function, OP_STORE_FIELD, OPERANDS(allocation, element));
        store->field = allocation->class->fields.items[index];
    } else if (allocation->operation == OP_NEW_MAP) {
        store = new_instruction(function, OP_SET_ENTRY, OPERANDS(allocation, operand(allocation, index - 1), element));
    } else {
        store =
            new_instruction(function, OP_SET_ELEMENT, OPERANDS(allocation, constant_number(program, index), element));
        store->in_bounds = true;
        store->domain = AS_I32;
    }
    store->fact = fact_of_kinds(KIND_UNDEFINED);
    store->origin = allocation->origin;
    bool is_tagged = operand_representation(allocation, index) == AS_TAGGED;
    allocation->operands.items[index] = is_tagged ? constant_undefined(program) : constant_number(program, 0);
    return store;
}

// An element with no source of its own is live anyway, and is stored where the allocation was.
static void fill_literal(Function *function, Instruction *allocation, const int *uses) {
    Instruction *first = NULL, *old_place = allocation->next;
    int computed = 0;
    FOR_EACH (Instruction *, element, allocation->operands) {
        if (allocation->operation == OP_NEW && allocation->class->fields.items[element_index]->is_dropped)
            element = allocation->operands.items[element_index] = constant_undefined(function->program);
        Instruction *source = own_source(allocation, element, uses);
        computed += source != NULL;
        if (source && (!first || source->id < first->id)) first = source;
    }
    if (computed < FEWEST_COMPUTED) return;
    move_before(allocation, first_after(first));
    FOR_EACH (Instruction *, element, allocation->operands) {
        if (is_static(element)) continue;
        Instruction *source = own_source(allocation, element, uses), *next = source ? first_after(source) : old_place;
        if (next == allocation) next = allocation->next;
        if (source && source != element) {
            move_before(element, next);
            next = element->next;
        }
        insert_instruction(next->block, next, detach_element(function, allocation, element_index));
    }
}

void fill_literals(Program *program, const CompileOptions *options) {
    (void)options;
    FOR_EACH (Function *, function, program->functions) {
        Arena scratch = {0};
        InstructionList literals = {0};
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (allocation, block)
                if (family_of(allocation->operation) == FAMILY_ALLOCATION && allocation->operation != OP_NEW_CLOSURE &&
                    allocation->operands.count >= FEWEST_COMPUTED)
                    PUSH(&scratch, literals, allocation);
        if (literals.count) {
            number_values(function);
            const int *uses = count_uses(&scratch, function);
            // An outer literal comes first, while the ids of its rows still show their order.
            while (literals.count) fill_literal(function, POP(literals), uses);
            number_values(function);
        }
        arena_release(&scratch);
    }
}
