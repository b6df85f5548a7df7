// What the readers of image files share.
#pragma once

#include "thumb/image/formats.h"

// Start one as `ImageLoader loader = {.file = file, .log = log}`.
typedef struct ImageLoader {
    const ImageFile *file;
    Log *log;
    LIST(ImageSegment) chunks;
} ImageLoader;

// Reports a fault of the file, and returns false.
bool refuse_image(const ImageLoader *loader, const char *format, ...) PRINTF_LIKE(2);

// The bytes must last until finish_image. Refuses any that the board has no flash for.
bool load_chunk(ImageLoader *loader, uint32_t address, const uint8_t *bytes, size_t size);

// Joins the chunks into segments. Gives NULL, having said why, if they overlap or leave out the vector table.
Image *finish_image(ImageLoader *loader);
