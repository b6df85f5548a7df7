// Escape analysis and scalar replacement.
//
// Each part of a replaced object becomes a Local. One that was only kept in another is replaced in the next round.
#include "compiler/passes/transform/scalars.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/ssa.h"

enum { PART_LIMIT = 24, ELEMENT_LIMIT = 8, ROUND_LIMIT = 6, NO_PART = -1 };

typedef struct Candidate {
    bool is_replaced;
    int part_count;
    FieldList fields;  // unless it is an array
    int first_local;
} Candidate;

static int field_count(const Class *class) {
    int count = 0;
    for (; class && count <= PART_LIMIT; class = class->parent) count += class->fields.count;
    return count;
}

static Candidate candidate_for(Arena *scratch, const Instruction *value) {
    if (value->operation == OP_NEW_ARRAY)
        return (Candidate){value->operands.count <= ELEMENT_LIMIT, .part_count = value->operands.count};
    if (value->operation == OP_NEW_CLOSURE)
        return (Candidate){true, value->operands.count, .fields = value->function->captures};
    if (value->operation != OP_NEW || field_count(value->class) > PART_LIMIT) return (Candidate){0};
    FieldList fields = all_fields(scratch, value->class);
    return (Candidate){true, fields.count, .fields = fields};
}

// The part that a load or a store reaches.
static int part_of(const Candidate *candidate, const Instruction *object, const Instruction *access) {
    if (payload_of(access->operation) == PAYLOAD_FIELD) {
        FOR_EACH (Field *, field, candidate->fields)
            if (field == access->field) return field_index;
    } else if (object->operation == OP_NEW_ARRAY &&
               (access->operation == OP_GET_ELEMENT || access->operation == OP_SET_ELEMENT)) {
        const Instruction *index = underlying(operand(access, 1));
        if (is_constant(index) && is_integer_in(index->fact, 0, candidate->part_count - 1)) return (int)index->fact.low;
    }
    return NO_PART;
}

static bool is_of_class(const Instruction *object, const Class *class) {
    if (object->operation == OP_NEW) return is_subclass(object->class, class);
    return may_be(general_fact(object), kinds_of_class(class));
}

// What a use gives that looks at no part of the object, or NULL for another use.
static Instruction *outcome_of(Program *program, Instruction *object, const Instruction *use) {
    switch (use->operation) {
    case OP_REFINE:
    case OP_CHECK_PRESENT: return object;
    case OP_CHECK_CLASS: return is_of_class(object, use->access.class) ? object : NULL;
    case OP_IS_INSTANCE: return constant_boolean(program, is_of_class(object, use->class));
    case OP_NOT:
    case OP_IS_NULLISH: return constant_boolean(program, false);
    case OP_STRICT_EQUAL: return is_constant(operand(use, 1)) ? constant_boolean(program, false) : NULL;
    case OP_LENGTH: return object->operation == OP_NEW_ARRAY ? constant_number(program, object->operands.count) : NULL;
    default: return NULL;
    }
}

static void find_escapes(Function *function, Candidate *candidates) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (use, block)
            FOR_EACH (Instruction *, value, use->operands) {
                Instruction *object = underlying(value);
                if (is_constant(object) || !candidates[object->id].is_replaced) continue;
                Candidate *candidate = &candidates[object->id];
                candidate->is_replaced = value_index == 0 && (part_of(candidate, object, use) != NO_PART ||
                                                              outcome_of(function->program, object, use));
            }
}

static void replace_allocation(Instruction *object, Candidate *candidate) {
    Builder builder = builder_before(object);
    candidate->first_local = builder.function->locals.count;
    for (int i = 0; i < candidate->part_count; i++)
        build_store_local(&builder, new_local(builder.function),
                          i < object->operands.count ? operand(object, i) : constant_undefined(builder.program));
    remove_instruction(object);
}

static void replace_use(Instruction *use, Instruction *object, const Candidate *candidate) {
    Builder builder = builder_before(use);
    int part = part_of(candidate, object, use);
    if (part == NO_PART) {
        replace_instruction(use, outcome_of(builder.program, object, use));
        return;
    }
    Local *local = builder.function->locals.items[candidate->first_local + part];
    if (has_result(use)) {
        replace_instruction(use, build_load_local(&builder, local));
    } else {
        build_store_local(&builder, local, LAST(use->operands));
        remove_instruction(use);
    }
}

// Returns whether it replaced anything.
static bool replace_objects(Arena *scratch, Function *function) {
    Candidate *candidates = NEW_ARRAY(scratch, Candidate, function->value_count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) candidates[instruction->id] = candidate_for(scratch, instruction);
    find_escapes(function, candidates);
    bool has_changed = false;
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            Instruction *object = instruction->operands.count ? underlying(operand(instruction, 0)) : NULL;
            if (candidates[instruction->id].is_replaced) {
                replace_allocation(instruction, &candidates[instruction->id]);
                has_changed = true;
            } else if (object && !is_constant(object) && candidates[object->id].is_replaced) {
                replace_use(instruction, object, &candidates[object->id]);
            }
        }
    if (!has_changed) return false;
    apply_replacements(function);
    promote_locals(function);
    return true;
}

void replace_by_scalars(Program *program, const CompileOptions *options) {
    (void)options;
    FOR_EACH (Function *, function, program->functions) {
        Arena scratch = {0};
        for (int round = 0; function->blocks.count && round < ROUND_LIMIT; round++)
            if (!replace_objects(&scratch, function)) break;
        arena_release(&scratch);
    }
}
