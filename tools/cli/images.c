// The table of image formats.
#include "tools/cli/images.h"

#include <string.h>
#include <strings.h>

#include "thumb/image/formats.h"

typedef struct ImageFormat {
    const char *extension;
    ThumbcFormat format;
    Image *(*read)(const ImageFile *file, Log *log);  // NULL for a listing
    PayloadReader *read_payload;                      // NULL if it cannot carry source
} ImageFormat;

static const ImageFormat formats[] = {
    {".hex", THUMBC_HEX, read_hex, read_hex_payload},
    {".uf2", THUMBC_UF2, read_uf2, read_uf2_payload},
    {".elf", THUMBC_ELF, read_elf, NULL},
    {".bin", THUMBC_BIN, read_bin, NULL},
    {.extension = ".s"},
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

// The first board that can hold the file, unless the image in it names its own. Only a UF2 says whose it is otherwise.
static const Board *guess_board(ImageFile file, const ImageFormat *format) {
    const Board *const candidates[] = {DEFAULT_BOARD, &boards[BOARD_STM32F401], &boards[BOARD_SAMD51]};
    const Board *found = NULL;
    for (int i = 0; i < COUNT(candidates) && !found; i++) {
        Arena scratch = {0};
        file.board = candidates[i];
        const Image *image = format->read(&file, &(Log){.arena = &scratch});
        ImageHeader header = image ? image_header(image) : (ImageHeader){0};
        if (image)
            found = header.magic == IMAGE_MAGIC && header.board < BOARD_ID_COUNT ? &boards[header.board] : file.board;
        arena_release(&scratch);
    }
    return found;
}

Image *read_image(Log *log, const char *path, const Board *board) {
    Text contents;
    if (!read_file(log, (Span){0}, path, &contents)) return NULL;
    ImageFile file = {path, (const uint8_t *)text_string(&contents), contents.length, board};
    if (!board) file.board = guess_board(file, find_format(path));
    if (!file.board) file.board = DEFAULT_BOARD;
    Image *image = find_format(path)->read(&file, log);
    if (!image) return NULL;
    ImageHeader header = image_header(image);
    if (header.magic != IMAGE_MAGIC || header.board >= BOARD_ID_COUNT || header.board == file.board->id) return image;
    report_error(log, (Span){0}, "'%s' was built for %s, not %s", path, boards[header.board].name, file.board->name);
    return NULL;
}

const Board *own_image_board(const char *path, const Board *board) {
    Arena scratch = {0};
    const Image *image = is_image_path(path) ? read_image(&(Log){.arena = &scratch}, path, board) : NULL;
    const Board *own = image && image_header(image).magic == IMAGE_MAGIC ? image->board : NULL;
    arena_release(&scratch);
    return own;
}

Text read_carried_source(Log *log, const char *path, const Board *board) {
    PayloadReader *read_payload = find_format(path)->read_payload;
    ImagePayload payload = {.flash.arena = log->arena, .extra.arena = log->arena};
    Text contents;
    if (read_payload && read_file(log, (Span){0}, path, &contents))
        read_payload(&(ImageFile){path, (const uint8_t *)text_string(&contents), contents.length, board}, log,
                     &payload);
    return payload.extra;
}

void check_output_path(Log *log, const char *path, const Board *board) {
    const ImageFormat *format = find_format(path);
    if (format && format->format == THUMBC_UF2 && !board->uf2_family)
        report_warning(log, (Span){0}, "UF2 defines no family for the %s, so the file names none", board->chip);
    if (format) return;
    Text known = {.arena = log->arena};
    for (int i = 0; i < COUNT(formats); i++) text_print(&known, "%s%s", i ? ", " : "", formats[i].extension);
    report_error(log, (Span){0}, "the extension of '%s' is not that of an image", path);
    report_help(log, "the choices are %s", text_string(&known));
}

bool output_format(const char *path, ThumbcFormat *format) {
    *format = find_format(path)->format;
    return find_format(path)->read != NULL;
}
