// Making images, and single pixels.
#include "runtime/makecode/image/image.h"

#include <string.h>

#include "runtime/core/heap.h"
#include "runtime/core/memory.h"

enum { SIDE_LIMIT = 2000 };

// The format of older programs has a 4-byte prefix: this mark plus the depth, the width, the height and a zero.
enum { OLD_PREFIX_MARK = 0xe0, OLD_PREFIX_SIZE = 4 };

static uint32_t pixel_bytes(const Image *image) { return image->width * (uint32_t)image_column_size(image); }
static bool is_depth(uint32_t depth) { return depth == MONO_DEPTH || depth == COLOUR_DEPTH; }

static void describe(Image *image, Buffer *buffer) {
    const ImagePrefix *prefix = (const ImagePrefix *)buffer->bytes;
    image->buffer = buffer;
    image->width = prefix->width;
    image->height = prefix->height;
    image->depth = prefix->depth;
    image->is_packed = false;
}

static Image *new_image(void) { return (Image *)heap_allocate(HEADER_WORD(CLASS_IMAGE, WORDS_OF(Image))); }

Value image_of_literal(Value buffer) {
    Image *image = new_image();
    describe(image, as_buffer(buffer));
    return (Value)image;
}

Image *image_allocate(int32_t width, int32_t height, int32_t depth) {
    if ((uint32_t)width > SIDE_LIMIT || (uint32_t)height > SIDE_LIMIT) panic_with_code(PANIC_CODE_INVALID_IMAGE);
    Value buffer =
        buffer_new(IMAGE_PREFIX_SIZE + pixel_bytes(&(Image){.width = width, .height = height, .depth = depth}));
    *(ImagePrefix *)as_buffer(buffer)->bytes = (ImagePrefix){IMAGE_PREFIX_MAGIC, depth, width, height, 0};
    return as_image(image_of_literal(buffer));
}

Value image_create(int32_t width, int32_t height) { return (Value)image_allocate(width, height, COLOUR_DEPTH); }

bool image_view(Image *view, Buffer *buffer) {
    if (buffer->length <= IMAGE_PREFIX_SIZE || buffer->bytes[0] != IMAGE_PREFIX_MAGIC) return false;
    describe(view, buffer);
    return is_depth(view->depth) && IMAGE_PREFIX_SIZE + pixel_bytes(view) == (uint32_t)buffer->length;
}

static Value image_of_old_buffer(const Buffer *buffer) {
    if (buffer->length <= OLD_PREFIX_SIZE) return VALUE_NULL;
    Image shape = {.depth = buffer->bytes[0] ^ OLD_PREFIX_MARK, .width = buffer->bytes[1], .height = buffer->bytes[2]};
    uint32_t size = pixel_bytes(&shape);
    if (!is_depth(shape.depth) || OLD_PREFIX_SIZE + size != (uint32_t)buffer->length) return VALUE_NULL;
    Image *image = image_allocate(shape.width, shape.height, shape.depth);
    copy_bytes(image_pixels(image), buffer->bytes + OLD_PREFIX_SIZE, size);
    return (Value)image;
}

Value image_of_buffer(Value buffer) {
    Image view;
    return image_view(&view, as_buffer(buffer)) ? image_of_literal(buffer) : image_of_old_buffer(as_buffer(buffer));
}

static void copy_pixels(uint8_t *to, const Image *from) {
    if (from->is_packed)
        unpack_columns_if_linked(from, 0, from->width, (uint32_t *)to);
    else
        copy_bytes(to, image_pixels(from), pixel_bytes(from));
}

static void own_pixels(Image *image) {
    Buffer *own = as_buffer(buffer_new(IMAGE_PREFIX_SIZE + pixel_bytes(image)));
    *(ImagePrefix *)own->bytes = *(const ImagePrefix *)image->buffer->bytes;
    copy_pixels(own->bytes + IMAGE_PREFIX_SIZE, image);
    image->buffer = own;
    image->is_packed = false;
}

Image *image_for_writing(Value value) {
    Image *image = as_image(value);
    image->revision++;
    if (is_in_flash((Value)image->buffer)) own_pixels(image);
    return image;
}

Value image_clone(Value original) {
    Image *image = new_image();
    *image = *as_image(original);
    image->revision = 0;
    if (!is_in_flash((Value)image->buffer)) own_pixels(image);
    return (Value)image;
}

static bool same_shape(const Image *first, const Image *second) {
    return first->width == second->width && first->height == second->height && first->depth == second->depth;
}

void image_copy_from(Value to, Value from) {
    if (!same_shape(as_image(to), as_image(from))) return;
    uint8_t *pixels = image_pixels(image_for_writing(to));
    copy_pixels(pixels, as_image(from));
}

bool image_equals(Value value, Value other) {
    const Image *image = as_image(value);
    if (!has_class(other, CLASS_IMAGE) || !same_shape(image, as_image(other))) return false;
    if (image->buffer == as_image(other)->buffer) return true;
    if (!image->is_packed && !as_image(other)->is_packed)
        return memcmp(image_pixels(image), image_pixels(as_image(other)), pixel_bytes(image)) == 0;
    for (int32_t x = 0; x < image->width; x++)
        for (int32_t y = 0; y < image->height; y++)
            if (image_get_pixel(value, x, y) != image_get_pixel(other, x, y)) return false;
    return true;
}

Value image_buffer_for_writing(Value image) { return (Value)image_for_writing(image)->buffer; }
bool image_is_mono(Value image) { return as_image(image)->depth == MONO_DEPTH; }
bool image_is_static(Value image) { return is_in_flash((Value)as_image(image)->buffer); }

int32_t image_get_pixel(Value value, int32_t x, int32_t y) {
    const Image *image = as_image(value);
    if (!image_contains(image, x, y)) return 0;
    if (image->is_packed) return packed_pixel_if_linked(image, x, y);
    uint32_t bit = y * image->depth;
    return image_pixels(image)[x * image_column_size(image) + bit / 8] >> bit % 8 & ((1 << image->depth) - 1);
}

HOT void image_put(Image *image, int32_t x, int32_t y, int32_t colour) {
    if (!image_contains(image, x, y)) return;
    uint32_t bit = y * image->depth, mask = 15;
    if (image->depth == MONO_DEPTH) {
        mask = 1;
        colour = colour != 0;
    }
    uint8_t *byte = image_pixels(image) + x * image_column_size(image) + bit / 8;
    *byte ^= ((*byte >> bit % 8 ^ colour) & mask) << bit % 8;
}

OUT_OF_LINE static void set_pixel_of_literal(Value image, int32_t x, int32_t y, int32_t colour) {
    image_put(image_for_writing(image), x, y, colour);
}

// Both ways end in a jump, so that no register is saved here.
HOT void image_set_pixel(Value image, int32_t x, int32_t y, int32_t colour) {
    if (image_is_static(image)) return set_pixel_of_literal(image, x, y, colour);
    as_image(image)->revision++;
    image_put(as_image(image), x, y, colour);
}

void read_integer_arguments(Value array, int32_t *arguments, int32_t count) {
    for (int32_t index = 0; index < count; index++) {
        Value item = array_get(array, index);
        arguments[index] = is_number(item) ? number_to_int32(item) : 0;
    }
}
