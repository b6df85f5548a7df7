// Images: rectangles of 4-bit or 1-bit pixels, kept in a buffer as format.h says.
#pragma once

#include <stddef.h>

#include "runtime/core/buffer.h"
#include "runtime/linking.h"
#include "runtime/makecode/image/format.h"

// The sizes are copies: a program can rewrite the prefix of a buffer that it shares with an image.
typedef struct Image {
    Header header;
    Buffer *buffer;  // a literal stays in flash until the first change
    uint16_t width, height;
    uint8_t depth;      // bits in a pixel
    bool is_packed;     // the buffer holds runs, and no pixels; the first change unpacks it
    uint16_t revision;  // counts changes, so that the engine can keep hit boxes
} Image;
_Static_assert(offsetof(Image, buffer) == IMAGE_BUFFER_OFFSET && offsetof(Image, width) == IMAGE_WIDTH_OFFSET &&
                   offsetof(Image, height) == IMAGE_HEIGHT_OFFSET && offsetof(Image, depth) == IMAGE_DEPTH_OFFSET &&
                   offsetof(Image, revision) == IMAGE_REVISION_OFFSET,
               "layout.h");

INLINE Image *as_image(Value value) { return (Image *)value; }
INLINE uint8_t *image_pixels(const Image *image) { return image->buffer->bytes + IMAGE_PREFIX_SIZE; }
INLINE int32_t image_column_size(const Image *image) { return (image->height + 7) / 8 * image->depth; }
INLINE bool image_contains(const Image *image, int32_t x, int32_t y) {
    return (uint32_t)x < image->width && (uint32_t)y < image->height;
}

// A band of a colour image is the words that hold the same 8 rows of each column.
enum { EVERY_PIXEL = 0x11111111 };
INLINE int32_t band_count(const Image *image) { return (image->height + PIXELS_PER_WORD - 1) / PIXELS_PER_WORD; }
INLINE uint32_t *word_at(const Image *image, int32_t x, int32_t band) {
    return (uint32_t *)image_pixels(image) + x * band_count(image) + band;
}

// All four bits of each pixel that is not transparent.
INLINE uint32_t solid_pixels(uint32_t word) {
    word |= word >> 2;
    return ((word | word >> 1) & EVERY_PIXEL) * 15;
}

// The engine packs two coordinates into one argument.
INLINE int32_t low_half(int32_t pair) { return (int16_t)pair; }
INLINE int32_t high_half(int32_t pair) { return pair >> 16; }

// A blank image. Panics unless each side is from 0 to 2000.
Image *image_allocate(int32_t width, int32_t height, int32_t depth);

// Fills in a view of a buffer. False if the buffer holds no image.
bool image_view(Image *view, Buffer *buffer);

// Every change to pixels comes after this.
Image *image_for_writing(Value value);

// Draws the solid pixels of `source` at (x, y), or only tells whether one of them would cover a solid pixel.
bool combine_plain(Image *to, Value source, int32_t x, int32_t y, bool only_test);

// For a packed image, and linked only if the program makes one. The place and the columns are inside it.
bool combine_packed(Image *to, Value source, int32_t x, int32_t y, bool only_test);
int32_t packed_pixel(const Image *image, int32_t x, int32_t y);
void unpack_columns(const Image *image, int32_t x, int32_t count, uint32_t *to);
DECLARE_IF_LINKED(combine_packed);
DECLARE_IF_LINKED(packed_pixel);
DECLARE_IF_LINKED(unpack_columns);

// These clip, and take an image that is ready for writing.
void image_put(Image *image, int32_t x, int32_t y, int32_t colour);
void image_fill_area(Image *image, int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour);

// The engine passes long lists of arguments in an array.
void read_integer_arguments(Value array, int32_t *arguments, int32_t count);
