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

// Boot loaders take only whole payloads, so the last is filled out as erased flash.
void write_uf2(Text *out, const Image *image) {
    uint32_t total = 0, number = 0;
    FOR_EACH (ImageSegment, segment, image->segments) total += ALIGN_UP(segment.size, PAYLOAD_SIZE) / PAYLOAD_SIZE;
    FOR_EACH (ImageSegment, segment, image->segments) {
        for (uint32_t offset = 0; offset < segment.size; offset += PAYLOAD_SIZE) {
            uint8_t block[BLOCK_SIZE] = {0};
            for (int i = 0; i < COUNT(magic); i++) set_word(block, magic[i].word, magic[i].value);
            set_word(block, FLAGS, image->board->uf2_family ? HAS_FAMILY : 0);
            set_word(block, ADDRESS, segment.address + offset);
            set_word(block, SIZE, PAYLOAD_SIZE);
            set_word(block, NUMBER, number++);
            set_word(block, TOTAL, total);
            set_word(block, FAMILY, image->board->uf2_family);
            memset(block + HEADER_SIZE, 0xff, PAYLOAD_SIZE);
            memcpy(block + HEADER_SIZE, segment.bytes + offset, MIN(segment.size - offset, PAYLOAD_SIZE));
            text_append(out, block, sizeof block);
        }
    }
}

static bool read_block(ImageLoader *loader, const uint8_t *block, size_t index) {
    const Board *board = loader->file->board;
    size_t count = loader->file->size / BLOCK_SIZE;
    for (int i = 0; i < COUNT(magic); i++)
        if (get_word(block, magic[i].word) != magic[i].value)
            return refuse_image(loader, "block %zu is not a UF2 block", index);
    if (get_word(block, FLAGS) & NOT_MAIN_FLASH) return true;
    if (get_word(block, FLAGS) & HAS_FAMILY && get_word(block, FAMILY) != board->uf2_family)
        return refuse_image(loader, "it is for the family of chips 0x%08x, not for %s", get_word(block, FAMILY),
                            board->name);
    if (get_word(block, SIZE) > LARGEST_PAYLOAD)
        return refuse_image(loader, "block %zu claims more than a block holds", index);
    if (get_word(block, TOTAL) > count)
        return refuse_image(loader, "the file is cut short: it has %zu of %u blocks", count, get_word(block, TOTAL));
    return load_chunk(loader, get_word(block, ADDRESS), block + HEADER_SIZE, get_word(block, SIZE));
}

Image *read_uf2(const ImageFile *file, Log *log) {
    ImageLoader loader = {.file = file, .log = log};
    if (file->size % BLOCK_SIZE) {
        refuse_image(&loader, "a UF2 file is made of 512-byte blocks, and this one has %zu bytes", file->size);
        return NULL;
    }
    for (size_t index = 0; index < file->size / BLOCK_SIZE; index++)
        if (!read_block(&loader, file->bytes + index * BLOCK_SIZE, index)) return NULL;
    return finish_image(&loader);
}
