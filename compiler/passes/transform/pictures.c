// Finds the images that are made of constant buffers, packs each buffer once, and takes those that save most first.
#include "compiler/passes/transform/pictures.h"

#include <string.h>

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/support/text.h"
#include "runtime/makecode/image/format.h"

// In bytes. Smaller pictures are the tiles and frames that are drawn many times over.
enum { LEAST_SAVING = 160 };

typedef struct Picture {
    int index;
    Text packed;
    int saving;
    bool is_programs;  // it is not only in MakeCode's own code
    InstructionList makers;
} Picture;

typedef LIST(Picture *) Pictures;

static int pixel_at(const uint8_t *column, int y) { return column[y / 2] >> y % 2 * COLOUR_DEPTH & RUN_COLOUR_MASK; }

static void pack_column(Text *out, const uint8_t *column, int height) {
    for (int y = 0, length; y < height; y += length) {
        int colour = pixel_at(column, y);
        for (length = 1; y + length < height && length < LONGEST_RUN && pixel_at(column, y + length) == colour;)
            length++;
        uint8_t run[] = {(uint8_t)(colour | (length < LONG_RUN ? length : 0) << COLOUR_DEPTH),
                         (uint8_t)(length - LONG_RUN)};
        text_append(out, run, length < LONG_RUN ? 1 : 2);
    }
}

// No bytes unless the buffer is a colour image that the format can hold.
static Text pack(Arena *arena, const Name *buffer) {
    ImagePrefix prefix = {0};
    memcpy(&prefix, buffer->text, MIN(sizeof prefix, (size_t)buffer->length));
    size_t column_size = ALIGN_UP(prefix.height, PIXELS_PER_WORD) / 2;
    if (prefix.magic != IMAGE_PREFIX_MAGIC || prefix.depth != COLOUR_DEPTH || column_size > PACKED_STRIP_SIZE ||
        sizeof prefix + prefix.width * column_size != (size_t)buffer->length)
        return (Text){0};
    Text starts = {.arena = arena}, runs = {.arena = arena};
    Names columns = {.arena = arena};
    Table start_of_column = {0};
    text_append(&starts, &prefix, sizeof prefix);
    for (size_t x = 0; x < prefix.width; x++) {
        const Name *column = intern(&columns, buffer->text + sizeof prefix + x * column_size, column_size);
        uint16_t *start = table_get(&start_of_column, column);
        if (!start) {
            size_t offset = prefix.width * sizeof *start + runs.length;
            if (offset > UINT16_MAX) return (Text){0};
            table_put(arena, &start_of_column, column, start = NEW(arena, uint16_t));
            *start = (uint16_t)offset;
            pack_column(&runs, (const uint8_t *)column->text, (int)column_size * 2);
        }
        text_append(&starts, start, sizeof *start);
    }
    text_append(&starts, text_string(&runs), runs.length);
    return starts;
}

// Lowering passes the bytes of a .jres file to `ofBuffer`.
static const Instruction *literal_of(const Instruction *call) {
    if (call->operation != OP_CALL_NATIVE) return NULL;
    if (call->native->id != NATIVE_image_of_literal && call->native->id != NATIVE_image_of_buffer) return NULL;
    const Instruction *buffer = underlying(operand(call, 0));
    return is_constant(buffer) && buffer->constant.kind == CONSTANT_BUFFER ? buffer : NULL;
}

static void note_maker(Arena *scratch, Pictures *pictures, Table *by_literal, Instruction *call) {
    const Instruction *literal = literal_of(call);
    if (!literal) return;
    Picture *picture = table_get(by_literal, literal);
    if (!picture) {
        table_put(scratch, by_literal, literal, picture = NEW(scratch, Picture));
        *picture = (Picture){pictures->count, .packed = pack(scratch, literal->constant.text)};
        if (picture->packed.length) picture->saving = literal->constant.text->length - (int)picture->packed.length;
        if (picture->saving >= LEAST_SAVING) PUSH(scratch, *pictures, picture);
    }
    picture->is_programs |= call->native->id == NATIVE_image_of_buffer || !is_bundled_code(call);
    PUSH(scratch, picture->makers, call);
}

static int compare_pictures(const void *first_picture, const void *second_picture) {
    const Picture *first = *(const Picture *const *)first_picture, *second = *(const Picture *const *)second_picture;
    return first->saving != second->saving ? second->saving - first->saving : first->index - second->index;
}

void pack_pictures(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    Pictures pictures = {0};
    Table by_literal = {0};
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) note_maker(&scratch, &pictures, &by_literal, instruction);
    SORT(pictures, compare_pictures);
    int64_t wanted = options->flash_to_save;
    FOR_EACH (const Picture *, picture, pictures) {
        if (picture->is_programs && wanted <= 0) {
            program->has_picture_to_pack = true;
            continue;
        }
        if (picture->is_programs) wanted -= picture->saving;
        Instruction *packed = constant_buffer(program, (const uint8_t *)picture->packed.bytes, picture->packed.length);
        FOR_EACH (Instruction *, call, picture->makers) {
            call->native = &natives[NATIVE_image_of_packed];
            call->operands.items[0] = packed;
            call->fact = general_fact(call);
        }
    }
    arena_release(&scratch);
}
