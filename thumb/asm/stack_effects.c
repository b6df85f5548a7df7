// The bit patterns are those of the ARMv7-M Architecture Reference Manual, chapter A7.
#include "thumb/asm/stack_effects.h"

static ThumbInstruction transfer(ThumbMnemonic mnemonic, unsigned registers) {
    return (ThumbInstruction){.mnemonic = mnemonic, .registers = registers};
}

static ThumbInstruction step(ThumbMnemonic mnemonic, unsigned bytes) {
    return (ThumbInstruction){mnemonic, THUMB_SP, THUMB_SP, IMMEDIATE((int)bytes)};
}

static ThumbInstruction from_register(ThumbMnemonic mnemonic, unsigned number) {
    return (ThumbInstruction){mnemonic, THUMB_SP, mnemonic == THUMB_MOV ? 0 : THUMB_SP, .rm = (int)number};
}

static ThumbInstruction decode_narrow(unsigned bits) {
    unsigned low_registers = bits & 0xff, has_high_register = bits >> 8 & 1;
    if ((bits & 0xfe00) == 0xb400) return transfer(THUMB_PUSH, low_registers | has_high_register << THUMB_LR);
    if ((bits & 0xfe00) == 0xbc00) return transfer(THUMB_POP, low_registers | has_high_register << THUMB_PC);
    if ((bits & 0xff00) == 0xb000) return step(bits & 0x80 ? THUMB_SUB : THUMB_ADD, 4 * (bits & 0x7f));
    if ((bits & 0xfd87) == 0x4485) return from_register(bits & 0x200 ? THUMB_MOV : THUMB_ADD, bits >> 3 & 0xf);
    bool jumps = (bits & 0xf800) == 0xe000 || (bits & 0xff87) == 0x4700;  // b, bx
    return (ThumbInstruction){.mnemonic = jumps ? THUMB_BRANCH : THUMB_NOTHING};
}

// add.w and sub.w hold a byte, or a byte that is rotated. Their other constants are no frame's size.
static ThumbInstruction decode_wide_sum(unsigned first, unsigned second) {
    unsigned immediate = (first >> 10 & 1) << 11 | (second >> 12 & 7) << 8 | (second & 0xff);
    ThumbMnemonic mnemonic = first & 0x80 ? THUMB_SUB : THUMB_ADD;
    if (first == 0xebad || first == 0xeb0d) return from_register(mnemonic, second & 0xf);
    if ((first & 0xfbff) == 0xf2ad || (first & 0xfbff) == 0xf20d) return step(mnemonic, immediate);  // subw, addw
    if ((first & 0xfbef) != 0xf1ad && (first & 0xfbef) != 0xf10d) return (ThumbInstruction){.mnemonic = THUMB_NOTHING};
    if (immediate < 0x100) return step(mnemonic, immediate);
    if (immediate < 0xa00) return from_register(mnemonic, THUMB_IP);
    return step(mnemonic, (0x80 | (immediate & 0x7f)) << (32 - (immediate >> 7)));
}

ThumbInstruction decode_stack_effect(unsigned first, unsigned second) {
    if (!is_first_of_two(first)) return decode_narrow(first);
    unsigned offset = second & 0xff, one_register = 1U << (second >> 12);
    if (first == 0xe92d) return transfer(THUMB_PUSH, second);
    if (first == 0xe8bd) return transfer(THUMB_POP, second);
    if (first == 0xe96d) return step(THUMB_SUB, 4 * offset);  // strd [sp, #-n]!
    if (first == 0xe8fd) return step(THUMB_ADD, 4 * offset);  // ldrd [sp], #n
    if (first == 0xf84d && (second & 0xf00) == 0xd00)         // str [sp, #-n]!
        return offset == 4 ? transfer(THUMB_PUSH, one_register) : step(THUMB_SUB, offset);
    if (first == 0xf85d && (second & 0xf00) == 0xb00)  // ldr [sp], #n
        return offset == 4 ? transfer(THUMB_POP, one_register) : step(THUMB_ADD, offset);
    if ((second & 0x8f00) == 0x0d00) return decode_wide_sum(first, second);
    bool jumps = (first & 0xf800) == 0xf000 && (second & 0xd000) == 0x9000;  // b.w
    return (ThumbInstruction){.mnemonic = jumps ? THUMB_BRANCH : THUMB_NOTHING};
}
