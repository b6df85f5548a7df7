// A real instruction is known by its encoding, and a pseudo-instruction by the operands that it uses.
#include "thumb/shrink/likeness.h"

#include "thumb/asm/encode.h"
#include "thumb/asm/flow.h"

enum { LITERAL_SIZE = 4 };

static int constant_size(Cpu cpu, const ThumbInstruction *load) {
    ThumbInstruction move = {THUMB_MOV, .rd = load->rd, IMMEDIATE(load->immediate), .flags = load->flags,
                             .condition = load->condition};
    if (load->symbol) return 4;  // a `movw`, or a load and a share of a literal
    int size = thumb_size(cpu, &move);
    return size ? size : 2 + LITERAL_SIZE;
}

Likeness likeness_of(Cpu cpu, const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    Likeness likeness = {instruction->condition | (uint32_t)instruction->never_returns << 4, .size = 2};
    MachineCode code;
    if (encode_thumb(cpu, instruction, &code)) return (Likeness){likeness.shape, code.bits, .size = code.size};
    likeness.shape |= (uint32_t)mnemonic << 8;
    if (instruction->symbol) likeness.symbol = (uint32_t)survivor_of(instruction->symbol)->id + 1;
    if (mnemonic == THUMB_LOAD_CONSTANT || mnemonic == THUMB_LOAD_LABEL)
        likeness.shape |= (uint32_t)instruction->rd << 16;
    if (mnemonic != THUMB_TAIL_JUMP) likeness.shape |= registers_read(instruction) << 16;
    if (mnemonic == THUMB_BRANCH_IF_ZERO || mnemonic == THUMB_BRANCH_IF_NOT_ZERO)
        likeness.size = cpu == CPU_CORTEX_M0 ? 4 : 2;
    switch (mnemonic) {
    case THUMB_LOAD_CONSTANT:
        likeness.shape |= (instruction->flags == FLAGS_KEEP) << 5;
        likeness.value = (uint32_t)instruction->immediate;
        likeness.size = constant_size(cpu, instruction);
        break;
    case THUMB_CALL:
    case THUMB_TAIL_JUMP: likeness.size = 4; break;
    case THUMB_JUMP_TABLE: likeness.value = (uint32_t)instruction->targets->count; break;
    default:
        likeness.value = (uint32_t)instruction->label;
        if (mnemonic == THUMB_LABEL) likeness.size = 0;
    }
    return likeness;
}

Likeness *list_likenesses(Arena *arena, Cpu cpu, const ThumbRoutine *routine) {
    Likeness *likenesses = NEW_ARRAY(arena, Likeness, routine->instructions.count);
    for (int i = 0; i < routine->instructions.count; i++)
        likenesses[i] = likeness_of(cpu, &routine->instructions.items[i]);
    return likenesses;
}

// One encoding cannot both set and keep the flags, so where the two differ one of them did not care.
void absorb_instruction(ThumbInstruction *kept, const ThumbInstruction *other) {
    if (kept->flags == FLAGS_ANY) kept->flags = other->flags;
    if (kept->mnemonic == THUMB_TAIL_JUMP) kept->registers &= other->registers;
    if (is_thumb_call(kept))
        kept->registers = kept->registers && other->registers ? kept->registers | other->registers : 0;
    kept->note.in_loop |= other->note.in_loop;
}
