// The low bit of the first pixel's three colours says how many low bits of every later colour hold data, least first.
// The data is a header of nine words and then the bytes. If the picture was too small for them, rows were added at the
// bottom, and all eight bits of those are used.
#include "compiler/project/picture.h"

#include <string.h>

enum { LARGEST_SIDE = 8192, MOST_PIXELS = 8 << 20, COLORS = 3, HEADER_WORDS = 9, HEADER_MAGIC = 0x59347a7d };

// stb_image is only a header, so the library needs no libpng. Its allocator takes no context.
static _Thread_local Arena *decoding_arena;

// It grows only the buffer that it inflates into, which a small file could otherwise make as large as it likes.
__attribute__((unused)) static void *grow(void *memory, size_t old_size, size_t size) {
    if (size > (size_t)MOST_PIXELS * 8) return NULL;
    void *grown = arena_allocate(decoding_arena, size);
    return memory ? memcpy(grown, memory, MIN(old_size, size)) : grown;
}

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MALLOC(size) arena_allocate(decoding_arena, size)
#define STBI_REALLOC_SIZED(memory, old_size, size) grow(memory, old_size, size)
#define STBI_FREE(memory) ((void)(memory))
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION  // its code is not ours to lint
#endif
#include <stb/stb_image.h>

typedef struct BitReader {
    const uint8_t *next, *end;  // colours
    int depth;                  // the bits that each gives
    unsigned bits;
    int bit_count;
} BitReader;

// Stops early at the reader's end.
static void read_bytes(BitReader *reader, Text *out, size_t wanted_length) {
    while (out->length < wanted_length && reader->next < reader->end) {
        reader->bits |= (*reader->next++ & ((1U << reader->depth) - 1)) << reader->bit_count;
        reader->bit_count += reader->depth;
        if (reader->bit_count < 8) continue;
        text_append(out, &(uint8_t){(uint8_t)reader->bits}, 1);
        reader->bits >>= 8;
        reader->bit_count -= 8;
    }
}

static const char *read_pixels(Text *out, const uint8_t *colors, size_t width, size_t height) {
    const uint8_t *end = colors + width * height * COLORS;
    BitReader reader = {colors + COLORS, end, .depth = (colors[0] & 1) | (colors[1] & 1) << 1 | (colors[2] & 1) << 2};
    uint32_t header[HEADER_WORDS] = {0};
    Text header_bytes = {.arena = out->arena};
    read_bytes(&reader, &header_bytes, sizeof header);
    memcpy(header, text_string(&header_bytes), header_bytes.length);
    size_t length = header[1], added_rows = header[2];
    if (header[0] != HEADER_MAGIC || added_rows >= height) return "it is only a picture";
    reader.end = end - added_rows * width * COLORS;
    read_bytes(&reader, out, length);
    read_bytes(&(BitReader){reader.end, end, .depth = 8}, out, length);
    return out->length == length ? NULL : "the picture has been cropped";
}

const char *find_hidden_bytes(Text *out, const char *png, size_t size) {
    static const char unreadable[] = "it is not a PNG, or it is damaged";
    Arena scratch = {0};
    decoding_arena = &scratch;
    int width, height;
    const char *failure = NULL;
    if (!stbi_info_from_memory((const uint8_t *)png, (int)size, &width, &height, NULL)) failure = unreadable;
    if (!failure && (MAX(width, height) > LARGEST_SIDE || width * height > MOST_PIXELS))
        failure = "it is far larger than a picture that MakeCode saves";
    const uint8_t *colors =
        failure ? NULL : stbi_load_from_memory((const uint8_t *)png, (int)size, &width, &height, NULL, COLORS);
    if (!failure) failure = colors ? read_pixels(out, colors, (size_t)width, (size_t)height) : unreadable;
    decoding_arena = NULL;
    arena_release(&scratch);
    return failure;
}
