// Follows sp and the return address through a routine.
#include "thumb/asm/frames.h"

#include <string.h>

#include "thumb/asm/flow.h"

enum { FIRST_SAVED_REGISTER = 4 };

const Frame entry_frame = {.return_register = THUMB_LR};

static void push_registers(Frame *frame, unsigned registers) {
    for (int number = THUMB_LR; number >= 0; number--) {
        if (!(registers >> number & 1)) continue;
        frame->depth += 4;
        int role = number == frame->return_register ? THUMB_LR : number;
        bool is_callers = number == frame->return_register || (number >= FIRST_SAVED_REGISTER && number < THUMB_IP);
        if (is_callers && !frame->saved_at[role]) frame->saved_at[role] = frame->depth;
    }
}

static void shrink(Frame *frame, int bytes) {
    frame->depth -= bytes;
    for (int number = 0; number < COUNT(frame->saved_at); number++)
        if (frame->saved_at[number] > frame->depth) frame->saved_at[number] = 0;
}

static void pop_registers(Frame *frame, unsigned registers) {
    for (; registers; registers &= registers - 1) {
        if (frame->saved_at[THUMB_LR] == frame->depth) frame->return_register = __builtin_ctz(registers);
        shrink(frame, 4);
    }
}

// A step too large for an immediate is a constant that the instruction before has loaded.
static bool find_stack_step(const ThumbInstruction *instruction, const ThumbInstruction *before, int *step) {
    bool is_sum = instruction->mnemonic == THUMB_ADD || instruction->mnemonic == THUMB_SUB;
    bool is_loaded = before && before->has_immediate && before->rd == instruction->rm && !before->symbol &&
                     (before->mnemonic == THUMB_LOAD_CONSTANT || before->mnemonic == THUMB_MOV);
    if (instruction->rn != THUMB_SP) return false;
    if (!instruction->has_immediate && !(is_sum && is_loaded)) return false;
    *step = instruction->has_immediate ? instruction->immediate : before->immediate;
    if (instruction->mnemonic == THUMB_SUB) *step = -*step;
    return true;
}

Frame frame_after(Frame frame, const ThumbInstruction *instruction, const ThumbInstruction *before) {
    unsigned written = registers_written(instruction);
    int step;
    if (frame.depth == UNKNOWN_DEPTH || may_leave(instruction)) return frame;
    if (written >> frame.return_register & 1) frame.return_register = THUMB_PC;
    if (instruction->mnemonic == THUMB_PUSH) {
        push_registers(&frame, instruction->registers);
    } else if (instruction->mnemonic == THUMB_POP) {
        pop_registers(&frame, instruction->registers);
    } else if (written >> THUMB_SP & 1) {
        if (!find_stack_step(instruction, before, &step)) return (Frame){UNKNOWN_DEPTH, .return_register = THUMB_PC};
        shrink(&frame, step);
    } else if (is_register_copy(instruction) && instruction->rm == frame.return_register &&
               instruction->rm != THUMB_PC) {
        frame.return_register = instruction->rd;
    }
    return frame;
}

static const Frame *share_or_copy(Arena *arena, const Frame *old, Frame frame) {
    return memcmp(old, &frame, sizeof frame) == 0 ? old : arena_copy(arena, &frame, sizeof frame);
}

const Frame **find_frames(Arena *arena, const ThumbRoutine *routine) {
    const int *labels = find_labels(arena, routine);
    const Frame **frames = NEW_ARRAY(arena, const Frame *, routine->instructions.count);
    if (!routine->instructions.count) return frames;
    IntList work = {0}, next = {0};
    frames[0] = &entry_frame;
    PUSH(arena, work, 0);
    while (work.count) {
        int index = POP(work);
        const ThumbInstruction *instruction = &routine->instructions.items[index];
        const Frame *after = share_or_copy(arena, frames[index],
                                           frame_after(*frames[index], instruction, index ? instruction - 1 : NULL));
        next.count = 0;
        list_successors(arena, routine, labels, index, &next);
        if (instruction->mnemonic == THUMB_LOAD_LABEL) PUSH(arena, next, labels[instruction->label]);
        FOR_EACH (int, successor, next) {
            if (frames[successor]) continue;
            frames[successor] = after;
            PUSH(arena, work, successor);
        }
    }
    return frames;
}
