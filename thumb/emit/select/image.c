// The natives that only reach into an image's own words.
#include "thumb/emit/select/context.h"

static void select_buffer_for_writing(Selection *selection, const Instruction *call) {
    MachineCode *machine = selection->machine;
    Virtual *image = input(selection, call, 0), *buffer = result_of(selection, call);
    int slow = open_stub(machine);
    load(machine, buffer, THUMB_LDR, image, IMAGE_BUFFER_OFFSET);
    Virtual *revision = load(machine, NULL, THUMB_LDRH, image, IMAGE_REVISION_OFFSET);
    branch_if_in_flash(machine, buffer, slow);
    compute(machine, revision, THUMB_ADD, revision, word(machine, 1));
    compute(machine, revision, THUMB_STRH, image, word(machine, IMAGE_REVISION_OFFSET));
    close_with_native(selection, slow, NATIVE_image_buffer_for_writing, call, (SlowPath){.result = buffer});
}

static bool select_load(Selection *selection, const Instruction *call, ThumbMnemonic mnemonic, int offset) {
    load(selection->machine, result_of(selection, call), mnemonic, input(selection, call, 0), offset);
    return true;
}

bool select_image_native(Selection *selection, const Instruction *call) {
    switch (call->native->id) {
    case NATIVE_image_width: return select_load(selection, call, THUMB_LDRH, IMAGE_WIDTH_OFFSET);
    case NATIVE_image_height: return select_load(selection, call, THUMB_LDRH, IMAGE_HEIGHT_OFFSET);
    case NATIVE_image_depth: return select_load(selection, call, THUMB_LDRB, IMAGE_DEPTH_OFFSET);
    case NATIVE_image_revision: return select_load(selection, call, THUMB_LDRH, IMAGE_REVISION_OFFSET);
    case NATIVE_image_buffer: return select_load(selection, call, THUMB_LDR, IMAGE_BUFFER_OFFSET);
    case NATIVE_image_buffer_for_writing: select_buffer_for_writing(selection, call); return true;
    default: return false;
    }
}
