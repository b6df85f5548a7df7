// Decodes a function in order, and follows the instructions that move sp.
#include "thumb/debug/frame.h"

#include <string.h>

#include "thumb/asm/flow.h"
#include "thumb/asm/stack_effects.h"

// Reads the instruction at the address. Gives its size, or 0 if no whole one lies there before `end`.
static uint32_t read_instruction(const Image *image, uint32_t address, uint32_t end, uint16_t halves[2]) {
    if (!image_holds_code(image, address, &end)) return 0;
    uint32_t room = MIN(end - address, 4);
    const uint8_t *bytes = image_bytes_at(image, address, room);
    if (!bytes) return 0;
    memcpy(halves, bytes, room);
    uint32_t size = is_first_of_two(halves[0]) ? 4 : 2;
    return size <= room ? size : 0;
}

// Compilers open a frame once and may close it in several places, so the code after an exit has the frame that was
// there before that epilogue.
FrameChanges guess_frames(Arena *arena, const Image *image, const ImageSymbol *function) {
    int conditional_count = 0;  // of the instructions that an IT block still covers
    Frame frame = entry_frame, opened = entry_frame;
    FrameChanges changes = {0};
    PUSH(arena, changes, (FrameChange){function->address, frame});
    for (uint32_t next = function->address, last = next + function->size; next < last;) {
        uint16_t halves[2] = {0};
        uint32_t size = read_instruction(image, next, last, halves);
        next += MAX(size, 2);
        if (!size) continue;
        ThumbInstruction effect = decode_stack_effect(halves[0], halves[1]);
        if (conditional_count) effect.condition = CONDITION_EQ;
        conditional_count = conditional_count ? conditional_count - 1 : it_block_length(halves[0]);
        frame = ends_flow(&effect) ? opened : frame_after(frame, &effect, NULL);
        if (effect.mnemonic == THUMB_PUSH || effect.mnemonic == THUMB_SUB) opened = frame;
        if (memcmp(&frame, &LAST(changes).frame, sizeof frame) != 0) PUSH(arena, changes, (FrameChange){next, frame});
    }
    return changes;
}

Frame guess_frame(Arena *arena, const Image *image, uint32_t address) {
    const ImageSymbol *function = image_symbol_at(image, address);
    if (!function) return (Frame){UNKNOWN_DEPTH, .return_register = THUMB_PC};
    FrameChanges changes = guess_frames(arena, image, function);
    while (LAST(changes).address > address) changes.count--;
    return LAST(changes).frame;
}
