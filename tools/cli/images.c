// The table of image formats, and access to an image's header.
#include "tools/cli/images.h"

#include <string.h>
#include <strings.h>

#include "compiler/support/files.h"
#include "thumb/debug/dwarf.h"
#include "thumb/image/formats.h"
#include "thumb/image/listing.h"

typedef struct ImageFormat {
    const char *extension;
    void (*write)(Text *out, const Image *image);
    Image *(*read)(const ImageFile *file, Log *log);
} ImageFormat;

static const ImageFormat formats[] = {
    {".hex", write_hex, read_hex}, {".uf2", write_uf2, read_uf2}, {".elf", write_elf_with_dwarf, read_elf},
    {".bin", write_bin, read_bin}, {".s", write_listing, NULL},
};

// A path with no extension, such as /dev/stdout, gets the first format.
static const ImageFormat *find_format(const char *path) {
    const char *extension = strrchr(path_name(path), '.');
    for (int i = 0; i < COUNT(formats); i++)
        if (!extension || strcasecmp(extension, formats[i].extension) == 0) return &formats[i];
    return NULL;
}

bool is_image_path(const char *path) {
    const ImageFormat *format = find_format(path);
    return strchr(path_name(path), '.') && format && format->read && !is_folder(path);
}

Image *read_image(Log *log, const char *path, const Board *board) {
    Text contents;
    if (!read_file(log, (Span){0}, path, &contents)) return NULL;
    ImageFile file = {path, (const uint8_t *)text_string(&contents), contents.length, board ? board : DEFAULT_BOARD};
    Image *image = find_format(path)->read(&file, log);
    if (!image) return NULL;
    ImageHeader header = image_header(image);
    if (header.magic != IMAGE_MAGIC || header.board >= BOARD_COUNT) return image;
    image->board = &boards[header.board];
    if (!board || board == image->board) return image;
    report_error(log, (Span){0}, "'%s' was built for %s, not %s", path, image->board->name, board->name);
    return NULL;
}

void check_output_path(Log *log, const char *path, const Board *board) {
    const ImageFormat *format = find_format(path);
    if (format && format->write == write_uf2 && !board->uf2_family)
        report_warning(log, (Span){0}, "UF2 defines no family for the %s, so the file names none", board->chip);
    if (format) return;
    Text known = {.arena = log->arena};
    for (int i = 0; i < COUNT(formats); i++) text_print(&known, "%s%s", i ? ", " : "", formats[i].extension);
    report_error(log, (Span){0}, "the extension of '%s' is not that of an image", path);
    report_help(log, "the choices are %s", text_string(&known));
}

void write_image(Log *log, const char *path, const Image *image) {
    Text contents = {.arena = log->arena};
    find_format(path)->write(&contents, image);
    write_file(log, path, &contents);
}

ImageHeader image_header(const Image *image) {
    ImageHeader header = {0};
    const uint8_t *bytes = image_bytes_at(image, image->board->image_start, sizeof header);
    if (bytes) memcpy(&header, bytes, sizeof header);
    return header;
}

void set_image_header(Arena *arena, Image *image, ImageHeader header) {
    ImageSegment *first = &image->segments.items[0];
    REQUIRE(first->address == image->board->image_start && first->size >= sizeof header);
    first->bytes = memcpy(arena_copy(arena, first->bytes, first->size), &header, sizeof header);
}
