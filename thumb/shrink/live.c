// Backward dataflow over a routine's instructions.
//
// Only functions are known to keep to the calling convention, so any other routine is taken to read everything, and to
// return everything. Callers rely on a function to preserve each register that it never writes.
#include "thumb/shrink/live.h"

#include "thumb/asm/flow.h"

enum {
    ALL_REGISTERS = 0xffff,
    ARGUMENTS = 0xf | 1 << THUMB_IP | 1 << 9 | 1 << THUMB_SP,
    SCRATCH_AT_RETURN = 1 << 2 | 1 << 3 | 1 << THUMB_IP,
};

bool may_change_flags(const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    bool computes = mnemonic_has(mnemonic, MAY_SET_FLAGS) || mnemonic == THUMB_LOAD_CONSTANT;
    return (computes && instruction->flags != FLAGS_KEEP) || mnemonic_has(mnemonic, IS_COMPARING) ||
           mnemonic == THUMB_BRANCH_IF_ZERO || mnemonic == THUMB_BRANCH_IF_NOT_ZERO || is_thumb_call(instruction);
}

static unsigned flags_tested(ThumbCondition condition) {
    if (!condition) return 0;
    bool is_simple = condition == CONDITION_EQ || condition == CONDITION_NE || condition == CONDITION_MI ||
                     condition == CONDITION_PL;
    return is_simple ? LIVE_SIGN_AND_ZERO : LIVE_FLAGS;
}

static unsigned read_by(const ThumbInstruction *instruction, unsigned at_exit) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    unsigned read = registers_read(instruction) | flags_tested(instruction->condition);
    if (mnemonic == THUMB_ADC || mnemonic == THUMB_SBC) return read | LIVE_CARRY_AND_OVERFLOW;
    if (mnemonic == THUMB_SVC) return read | ALL_REGISTERS;
    if (is_thumb_call(instruction) || mnemonic == THUMB_TAIL_JUMP ||
        (mnemonic == THUMB_BX && instruction->rm != THUMB_LR)) {
        const ThumbRoutine *callee = instruction->symbol ? instruction->symbol->routine : NULL;
        read |= callee && callee->kind != ROUTINE_FUNCTION ? ALL_REGISTERS : ARGUMENTS;
    }
    bool exits = may_leave(instruction) && !is_label_branch(instruction) && mnemonic != THUMB_JUMP_TABLE;
    return exits ? read | (at_exit & ~registers_written(instruction)) : read;
}

// A logical operation that sets the flags leaves some as they were.
static unsigned replaced_by(const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    if (instruction->condition) return 0;
    if (!may_change_flags(instruction)) return registers_written(instruction);
    bool is_arithmetic = mnemonic_has(mnemonic, CARRIES);
    return registers_written(instruction) |
           (is_arithmetic || !defines_flags(instruction) ? LIVE_FLAGS : LIVE_SIGN_AND_ZERO);
}

static unsigned live_at_exit(const ThumbRoutine *routine) {
    if (routine->kind != ROUTINE_FUNCTION) return ALL_REGISTERS | LIVE_FLAGS;
    unsigned written = 0;
    for (int i = 0; i < routine->instructions.count; i++)
        if (routine->instructions.items[i].mnemonic != THUMB_POP)
            written |= registers_written(&routine->instructions.items[i]);
    return ALL_REGISTERS & ~(written & SCRATCH_AT_RETURN);
}

typedef struct Effect {
    unsigned read, replaced;
    bool falls_through;
} Effect;

unsigned *find_live_after(Arena *arena, const ThumbRoutine *routine) {
    int count = routine->instructions.count;
    unsigned *after = NEW_ARRAY(arena, unsigned, count),
             *at_label = NEW_ARRAY(arena, unsigned, routine->label_count + 1);
    unsigned at_exit = live_at_exit(routine);
    Effect *effects = NEW_ARRAY(arena, Effect, count);
    for (int i = 0; i < count; i++) {
        const ThumbInstruction *instruction = &routine->instructions.items[i];
        effects[i] = (Effect){read_by(instruction, at_exit), replaced_by(instruction), !ends_flow(instruction)};
    }
    for (bool grew = true; grew;) {
        unsigned live = 0;
        grew = false;
        for (int i = count - 1; i >= 0; i--) {
            const ThumbInstruction *instruction = &routine->instructions.items[i];
            if (!effects[i].falls_through) live = 0;
            if (is_label_branch(instruction)) live |= at_label[instruction->label];
            if (instruction->mnemonic == THUMB_JUMP_TABLE)
                FOR_EACH (int, label, *instruction->targets) live |= at_label[label];
            after[i] = live;
            live = (live & ~effects[i].replaced) | effects[i].read;
            if (instruction->mnemonic != THUMB_LABEL) continue;
            grew |= at_label[instruction->label] != live;
            at_label[instruction->label] = live;
        }
    }
    return after;
}
