// Reads and replaces the first bytes of an image.
#include "thumb/image/header.h"

#include <string.h>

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
