// Gathers the chunks of an image file into segments; and the plain binary format, which is one chunk.
#include "thumb/image/loader.h"

// The stack pointer and the reset handler.
enum { SMALLEST_VECTOR_TABLE = 8 };

bool refuse_image(const ImageLoader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = format_text_list(loader->log->arena, format, arguments);
    va_end(arguments);
    report_error(loader->log, (Span){0}, "%s: %s", loader->file->path, reason);
    return false;
}

bool load_chunk(ImageLoader *loader, uint32_t address, const uint8_t *bytes, size_t size) {
    const Board *board = loader->file->board;
    if (!size) return true;
    if (!range_holds(board_flash(board), address, size) && !range_holds(board->user_page, address, size))
        return refuse_image(loader, "the %zu bytes at 0x%08x do not fit in the %u KB of flash that %s has", size,
                            address, board->flash_size / 1024, board->name);
    PUSH(loader->log->arena, loader->chunks, (ImageSegment){address, (uint32_t)size, bytes});
    return true;
}

static int compare_chunks(const void *first, const void *second) {
    const ImageSegment *a = first, *b = second;
    return (a->address > b->address) - (a->address < b->address);
}

Image *finish_image(ImageLoader *loader) {
    Arena *arena = loader->log->arena;
    Image *image = NEW(arena, Image);
    image->board = loader->file->board;
    SORT(loader->chunks, compare_chunks);
    Text bytes = {0};
    uint32_t end = 0;
    FOR_EACH (ImageSegment, chunk, loader->chunks) {
        if (chunk.address < end) {
            refuse_image(loader, "address 0x%08x is given twice", chunk.address);
            return NULL;
        }
        if (chunk.address > end || !image->segments.count) {
            PUSH(arena, image->segments, (ImageSegment){.address = chunk.address});
            bytes = (Text){.arena = arena};
        }
        text_append(&bytes, chunk.bytes, chunk.size);
        LAST(image->segments).bytes = (const uint8_t *)bytes.bytes;
        LAST(image->segments).size += chunk.size;
        image->sizes.image_bytes += chunk.size;
        end = chunk.address + chunk.size;
    }
    if (image_bytes_at(image, image->board->image_start, SMALLEST_VECTOR_TABLE)) return image;
    refuse_image(loader, "there is no vector table at address %#x", image->board->image_start);
    return NULL;
}

void write_bin(Text *out, const Image *image) {
    text_append(out, image->segments.items[0].bytes, image->segments.items[0].size);
}

Image *read_bin(const ImageFile *file, Log *log) {
    ImageLoader loader = {.file = file, .log = log};
    return load_chunk(&loader, file->board->image_start, file->bytes, file->size) ? finish_image(&loader) : NULL;
}
