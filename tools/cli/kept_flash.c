// The file's first line is "thumbc-flash 1 BOARD IMAGE", where IMAGE is a checksum of the image that ran. Each memory
// follows as a line "NAME SIZE PACKED" and then that many bytes of zlib data.
#include "tools/cli/kept_flash.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "tools/host/files.h"

static const char heading[] = "thumbc-flash 1 ";

static const char *image_checksum(Arena *arena, const EmulatorOptions *emulation) {
    uLong sum = 0;
    for (int i = 0; i < emulation->segment_count; i++)
        sum = crc32(sum, emulation->segments[i].bytes, emulation->segments[i].size);
    return format_text(arena, "%08lx", sum);
}

// The words of the line at `*at`, which moves past it.
static Strings take_line(Arena *arena, const Text *file, size_t *at) {
    const char *line = text_string(file) + *at;
    size_t length = strcspn(line, "\n");
    *at = MIN(*at + length + 1, file->length);
    return split_text(arena, format_text(arena, "%.*s", (int)length, line), " ");
}

static bool take_memory(Arena *arena, const Text *file, size_t *at, KeptMemories *kept) {
    Strings words = take_line(arena, file, at);
    if (words.count != 3) return false;
    uLongf size = strtoul(words.items[1], NULL, 10), packed = strtoul(words.items[2], NULL, 10);
    if (size > (uLongf)MAX_FILE_MEGABYTES << 20 || packed > file->length - *at) return false;
    uint8_t *bytes = arena_allocate(arena, size);
    if (uncompress(bytes, &size, (const uint8_t *)file->bytes + *at, packed) != Z_OK) return false;
    PUSH(arena, *kept, (KeptMemory){words.items[0], bytes, size});
    *at += packed;
    return true;
}

void read_kept_flash(Log *log, const char *path, EmulatorOptions *emulation) {
    enum { MEMORY_LIMIT = 8 };
    Arena *arena = log->arena;
    Text file;
    if (!real_path(arena, path) || !read_file(log, (Span){0}, path, &file) || !file.length) return;
    if (!has_prefix(text_string(&file), heading)) {
        report_error(log, (Span){0}, "'%s' was not written by --flash, so it is left as it is", path);
        return;
    }
    size_t at = strlen(heading);
    Strings words = take_line(arena, &file, &at);
    bool is_sound = words.count == 2 && at < file.length;
    while (is_sound && at < file.length)
        is_sound = emulation->kept.count < MEMORY_LIMIT && take_memory(arena, &file, &at, &emulation->kept);
    const Board *board = base_board(emulation->board);
    if (is_sound && strcmp(words.items[0], board->name) != 0)
        report_error(log, (Span){0}, "'%s' holds the flash of a %s, not of a %s", path, words.items[0], board->name);
    else if (!is_sound || emulation->kept.items[0].size != board->flash_size)
        report_error(log, (Span){0}, "'%s' is damaged; remove it to start with a new board", path);
    else
        emulation->is_image_kept = strcmp(words.items[1], image_checksum(arena, emulation)) == 0;
}

void write_kept_flash(Log *log, const char *path, const EmulatorOptions *emulation, const EmulatorResult *result) {
    Text file = {.arena = log->arena};
    text_print(&file, "%s%s %s\n", heading, base_board(emulation->board)->name, image_checksum(log->arena, emulation));
    FOR_EACH (KeptMemory, memory, result->kept) {
        uLongf size = compressBound(memory.size);
        uint8_t *packed = arena_allocate(log->arena, size);
        REQUIRE(compress(packed, &size, memory.bytes, memory.size) == Z_OK);
        text_print(&file, "%s %zu %lu\n", memory.name, memory.size, size);
        text_append(&file, packed, size);
    }
    write_file(log, path, &file);
}
