// liblzma, with its memory in a scratch arena.
#include "compiler/project/compression.h"

#include <lzma.h>

#include "compiler/support/encoding.h"

// The editor's dictionary is 8 MB. Ours is small because its reader allocates the whole of one.
enum { DECODER_MEMORY_LIMIT = 80 << 20, DICTIONARY_SIZE = 1 << 17, PRESET = 6 };

static void *allocate(void *arena, size_t count, size_t size) { return arena_allocate(arena, count * size); }
static void keep(void *arena, void *memory) { (void)arena, (void)memory; }

static lzma_ret run_stream(lzma_stream *stream, Text *out, const char *bytes, size_t size) {
    stream->next_in = (const uint8_t *)bytes;
    stream->avail_in = size;
    lzma_ret status = LZMA_OK;
    while (status == LZMA_OK && stream->total_out <= (uint64_t)MAX_FILE_MEGABYTES << 20) {
        uint8_t block[1 << 14];
        stream->next_out = block;
        stream->avail_out = sizeof block;
        status = lzma_code(stream, LZMA_FINISH);
        text_append(out, block, sizeof block - stream->avail_out);
    }
    return status;
}

const char *expand_lzma(Text *out, const char *bytes, size_t size) {
    Arena scratch = {0};
    lzma_stream stream = {.allocator = &(lzma_allocator){allocate, keep, &scratch}};
    REQUIRE(lzma_alone_decoder(&stream, DECODER_MEMORY_LIMIT) == LZMA_OK);
    lzma_ret status = run_stream(&stream, out, bytes, size);
    arena_release(&scratch);
    if (status == LZMA_STREAM_END) return NULL;
    if (status == LZMA_OK)
        return format_text(out->arena, "it expands to more than the limit of %d MB", MAX_FILE_MEGABYTES);
    return status == LZMA_BUF_ERROR ? "it is cut short" : "its compressed data is corrupt";
}

void compress_lzma(Text *out, const char *bytes, size_t size) {
    Arena scratch = {0};
    lzma_stream stream = {.allocator = &(lzma_allocator){allocate, keep, &scratch}};
    lzma_options_lzma options;
    lzma_lzma_preset(&options, PRESET);
    options.dict_size = DICTIONARY_SIZE;
    REQUIRE(lzma_alone_encoder(&stream, &options) == LZMA_OK);
    REQUIRE(run_stream(&stream, out, bytes, size) == LZMA_STREAM_END);
    arena_release(&scratch);
}
