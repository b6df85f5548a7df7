// UF2: blocks of 512 bytes that each say where their payload goes.
#include <string.h>

#include "thumb/asm/bytes.h"
#include "thumb/image/loader.h"

enum { BLOCK_SIZE = 512, PAYLOAD_SIZE = 256, HEADER_SIZE = 32, LARGEST_PAYLOAD = 476 };
enum { NOT_MAIN_FLASH = 1, HAS_FAMILY = 0x2000 };

// The index of each word in a block.
typedef enum BlockWord {
    FIRST_MAGIC,
    SECOND_MAGIC,
    FLAGS,
    ADDRESS,
    SIZE,
    NUMBER,
    TOTAL,
    FAMILY,
    LAST_MAGIC = BLOCK_SIZE / 4 - 1,
} BlockWord;

static const struct {
    BlockWord word;
    uint32_t value;
} magic[] = {{FIRST_MAGIC, 0x0a324655}, {SECOND_MAGIC, 0x9e5d5157}, {LAST_MAGIC, 0x0ab16f30}};

static uint32_t get_word(const uint8_t *block, size_t word) { return load_little_endian(block + 4 * word, 4); }
static void set_word(uint8_t *block, size_t word, uint32_t value) { store_little_endian(block + 4 * word, value, 4); }

typedef struct Block {
    uint32_t flags, address, number, total;
    const uint8_t *bytes;
    size_t size;
} Block;

// Boot loaders take only whole payloads, so the last is filled out as erased flash.
static void write_block(Text *out, const Board *board, Block contents) {
    uint8_t block[BLOCK_SIZE] = {0};
    for (int i = 0; i < COUNT(magic); i++) set_word(block, magic[i].word, magic[i].value);
    set_word(block, FLAGS, contents.flags | (board->uf2_family ? HAS_FAMILY : 0));
    set_word(block, ADDRESS, contents.address);
    set_word(block, SIZE, PAYLOAD_SIZE);
    set_word(block, NUMBER, contents.number);
    set_word(block, TOTAL, contents.total);
    set_word(block, FAMILY, board->uf2_family);
    memset(block + HEADER_SIZE, 0xff, PAYLOAD_SIZE);
    memcpy(block + HEADER_SIZE, contents.bytes, MIN(contents.size, PAYLOAD_SIZE));
    text_append(out, block, sizeof block);
}

// A boot loader restarts once it has seen the total of blocks. Some count those that are not for flash and some do not,
// so these stay out of the count, and claim a total of 0, which the first kind passes over. They come straight after
// the first block, so that the file is whole by the restart. MakeCode's editor reads them only if their addresses go on
// from the block before.
static void write_extra(Text *out, const Board *board, uint32_t address, Text extra) {
    for (size_t offset = 0; offset < extra.length; offset += PAYLOAD_SIZE)
        write_block(out, board,
                    (Block){NOT_MAIN_FLASH, address + (uint32_t)offset, .bytes = (const uint8_t *)extra.bytes + offset,
                            .size = extra.length - offset});
}

void write_uf2(Text *out, const Image *image, Text extra) {
    const Board *board = image->board;
    uint32_t total = 0, number = 0;
    FOR_EACH (ImageSegment, segment, image->segments) total += ALIGN_UP(segment.size, PAYLOAD_SIZE) / PAYLOAD_SIZE;
    FOR_EACH (ImageSegment, segment, image->segments) {
        for (uint32_t offset = 0; offset < segment.size; offset += PAYLOAD_SIZE) {
            uint32_t address = segment.address + offset;
            write_block(out, board,
                        (Block){0, address, number++, total, segment.bytes + offset, segment.size - offset});
            if (number == 1) write_extra(out, board, address + PAYLOAD_SIZE, extra);
        }
    }
}

static bool check_blocks(const ImageLoader *loader) {
    const ImageFile *file = loader->file;
    size_t count = file->size / BLOCK_SIZE;
    if (file->size % BLOCK_SIZE)
        return refuse_image(loader, "a UF2 file is made of 512-byte blocks, and this one has %zu bytes", file->size);
    uint32_t total = 0;
    size_t counted = 0;
    for (size_t index = 0; index < count; index++) {
        const uint8_t *block = file->bytes + index * BLOCK_SIZE;
        for (int i = 0; i < COUNT(magic); i++)
            if (get_word(block, magic[i].word) != magic[i].value)
                return refuse_image(loader, "block %zu is not a UF2 block", index);
        if (get_word(block, SIZE) > LARGEST_PAYLOAD)
            return refuse_image(loader, "block %zu claims more than a block holds", index);
        counted += get_word(block, TOTAL) != 0;
        if (!(get_word(block, FLAGS) & NOT_MAIN_FLASH)) total = MAX(total, get_word(block, TOTAL));
    }
    return counted >= total || refuse_image(loader, "the file is cut short: it has %zu of %u blocks", counted, total);
}

static uint32_t family_of(const uint8_t *block) {
    return get_word(block, FLAGS) & HAS_FAMILY ? get_word(block, FAMILY) : 0;
}

Image *read_uf2(const ImageFile *file, Log *log) {
    ImageLoader loader = {.file = file, .log = log};
    if (!check_blocks(&loader)) return NULL;
    for (const uint8_t *block = file->bytes; block < file->bytes + file->size; block += BLOCK_SIZE) {
        if (get_word(block, FLAGS) & NOT_MAIN_FLASH) continue;
        if (family_of(block) && family_of(block) != file->board->uf2_family) {
            refuse_image(&loader, "it is for the family of chips 0x%08x, not for %s", family_of(block),
                         file->board->name);
            return NULL;
        }
        if (!load_chunk(&loader, get_word(block, ADDRESS), block + HEADER_SIZE, get_word(block, SIZE))) return NULL;
    }
    return finish_image(&loader);
}

// A file may hold an image for each of several families. Without one for the board, the first is measured.
bool read_uf2_payload(const ImageFile *file, Log *log, ImagePayload *payload) {
    if (!check_blocks(&(ImageLoader){.file = file, .log = log})) return false;
    uint32_t own_bytes = 0, first_bytes = 0;
    for (size_t at = 0; at < file->size; at += BLOCK_SIZE) {
        const uint8_t *block = file->bytes + at;
        bool is_extra = get_word(block, FLAGS) & NOT_MAIN_FLASH;
        uint32_t size = get_word(block, SIZE);
        text_append(is_extra ? &payload->extra : &payload->flash, block + HEADER_SIZE, size);
        if (!is_extra && family_of(block) == file->board->uf2_family) own_bytes += size;
        if (!is_extra && family_of(block) == family_of(file->bytes)) first_bytes += size;
    }
    payload->image_bytes = own_bytes ? own_bytes : first_bytes;
    return true;
}
