// Decodes a function in order, and follows the instructions that move sp.
#include "thumb/debug/frame.h"

#include <string.h>

#include "thumb/asm/flow.h"
#include "thumb/image/disassemble.h"

static int register_number(int name) {
    return name == ARM_REG_SP   ? THUMB_SP
           : name == ARM_REG_LR ? THUMB_LR
           : name == ARM_REG_PC ? THUMB_PC
                                : name - ARM_REG_R0;
}

// As much of a decoded instruction as bears on the frame.
static ThumbInstruction stack_effect(const cs_insn *decoded) {
    const cs_arm *arm = &decoded->detail->arm;
    const cs_arm_op *last = &arm->operands[MAX(arm->op_count, 1) - 1];
    ThumbInstruction effect = {.mnemonic = THUMB_NOTHING};
    unsigned id = decoded->id;
    if (id == ARM_INS_PUSH || id == ARM_INS_POP) {
        effect.mnemonic = id == ARM_INS_PUSH ? THUMB_PUSH : THUMB_POP;
        for (int i = 0; i < arm->op_count; i++) effect.registers |= 1 << register_number(arm->operands[i].reg);
    } else if ((id == ARM_INS_ADD || id == ARM_INS_SUB) && arm->operands[0].reg == ARM_REG_SP &&
               last->type == ARM_OP_IMM) {
        effect =
            (ThumbInstruction){id == ARM_INS_ADD ? THUMB_ADD : THUMB_SUB, THUMB_SP, THUMB_SP, IMMEDIATE(last->imm)};
    } else if (id == ARM_INS_MOV && arm->operands[0].reg == ARM_REG_SP) {
        effect = (ThumbInstruction){THUMB_MOV, THUMB_SP, .rm = register_number(last->reg)};
    } else if (id == ARM_INS_B || id == ARM_INS_BX) {
        effect.mnemonic = THUMB_BRANCH;
    }
    if (arm->cc != ARM_CC_AL) effect.condition = CONDITION_EQ;
    return effect;
}

// Compilers open a frame once and may close it in several places, so the code after an exit has the frame that was
// there before that epilogue.
FrameChanges guess_frames(Arena *arena, const Image *image, const ImageSymbol *function) {
    Disassembler disassembler = open_disassembler(image);
    Frame frame = entry_frame, opened = entry_frame;
    FrameChanges changes = {0};
    PUSH(arena, changes, (FrameChange){function->address, frame});
    for (uint32_t next = function->address, last = next + function->size; next < last;) {
        uint32_t end = last;
        if (!image_holds_code(image, next, &end) || !disassemble_at(&disassembler, next, end)) {
            next += 2;
            continue;
        }
        next += disassembler.instruction->size;
        ThumbInstruction effect = stack_effect(disassembler.instruction);
        frame = ends_flow(&effect) ? opened : frame_after(frame, &effect, NULL);
        if (effect.mnemonic == THUMB_PUSH || effect.mnemonic == THUMB_SUB) opened = frame;
        if (memcmp(&frame, &LAST(changes).frame, sizeof frame) != 0) PUSH(arena, changes, (FrameChange){next, frame});
    }
    close_disassembler(&disassembler);
    return changes;
}

Frame guess_frame(Arena *arena, const Image *image, uint32_t address) {
    const ImageSymbol *function = image_symbol_at(image, address);
    if (!function) return (Frame){UNKNOWN_DEPTH, .return_register = THUMB_PC};
    FrameChanges changes = guess_frames(arena, image, function);
    while (LAST(changes).address > address) changes.count--;
    return LAST(changes).frame;
}
