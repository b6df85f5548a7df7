// Writes pictures as PNG.
#include <png.h>

#include "thumb/emulator/emulator.h"

void encode_png(Text *out, Picture picture) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = picture.width, .height = picture.height, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = arena_allocate(out->arena, size);
    REQUIRE(png_image_write_to_memory(&image, bytes, &size, false, picture.rgb, 0, NULL));
    text_append(out, bytes, size);
}
