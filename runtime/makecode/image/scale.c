// Drawing an image at another size, and shading one image by another.
#include "runtime/makecode/image/image.h"

enum { FRACTION_BITS = 16 };

// One direction of a scaled copy: target pixels from `to` up to `end` show the source from `from` on, in fixed point.
typedef struct Axis {
    int32_t to, end;
    int32_t from, step;
} Axis;

// `place` holds the target's start and size and then the source's, with the other direction's between them.
static Axis plan_axis(const int32_t *place, int32_t to_limit, int32_t from_limit) {
    int32_t to = clamp(place[0], INT16_MIN, INT16_MAX), to_size = clamp(place[2], 0, INT16_MAX);
    int32_t from = clamp(place[4], INT16_MIN, INT16_MAX), from_size = clamp(place[6], 0, INT16_MAX);
    int32_t hidden = to < 0 ? -to : 0;
    if (!to_size || hidden >= to_size) return (Axis){0};
    Axis axis = {to + hidden, clamp(to + to_size, 0, to_limit), 0, (from_size << FRACTION_BITS) / to_size};
    int64_t start = (int64_t)from * (1 << FRACTION_BITS) + hidden * axis.step;
    int32_t stop = clamp(from + from_size, 0, clamp(from_limit, 0, INT16_MAX)) << FRACTION_BITS;
    if (start < 0) start = 0;
    if (start >= stop) return (Axis){0};
    axis.from = start;
    if (axis.step > 0)
        axis.end = clamp(axis.end, 0, axis.to + clamp((stop - axis.from - 1) / axis.step, 0, to_limit) + 1);
    return axis;
}

typedef enum CopyMode { COPY_ALL, COPY_SOLID, ONLY_TEST } CopyMode;

// For monochrome and packed images, and for an image drawn on itself, where the order shows.
static bool copy_pixels(Image *to, Value from, Axis across, Axis down, CopyMode mode) {
    for (uint32_t from_y = down.from; down.to < down.end; down.to++, from_y += down.step) {
        for (uint32_t x = across.to, from_x = across.from; (int32_t)x < across.end; x++, from_x += across.step) {
            int32_t colour = image_get_pixel(from, from_x >> FRACTION_BITS, from_y >> FRACTION_BITS);
            if (colour == 0 && mode != COPY_ALL) continue;
            if (mode != ONLY_TEST)
                image_put(to, x, down.to, colour);
            else if (image_get_pixel((Value)to, x, down.to))
                return true;
        }
    }
    return false;
}

// `count` pixels of a column, which enter a word from the top.
HOT INLINE uint32_t sample_column(const uint32_t *column, uint32_t position, uint32_t step, int32_t count) {
    uint32_t word = 0;
    do {
        uint32_t y = position >> FRACTION_BITS;
        word = word >> COLOUR_DEPTH | column[y / PIXELS_PER_WORD] >> y % PIXELS_PER_WORD * COLOUR_DEPTH << 28;
        position += step;
    } while (--count);
    return word;
}

// A band at a time. Where the image is widened, neighbouring columns get the same word.
HOT static bool copy_bands(Image *to, const Image *from, const Axis *across, const Axis *down, CopyMode mode) {
    int32_t to_step = band_count(to);
    for (int32_t y = down->to, count; y < down->end; y += count) {
        int32_t end = (y | (PIXELS_PER_WORD - 1)) + 1, spare = end > down->end ? end - down->end : 0;
        count = end - spare - y;
        uint32_t from_y = down->from + (y - down->to) * down->step, from_x = across->from;
        uint32_t sampled = ~0U, word = 0,
                 mask = ~0U << (PIXELS_PER_WORD - count) * COLOUR_DEPTH >> spare * COLOUR_DEPTH;
        uint32_t *target = word_at(to, across->to, y >> 3);
        for (int32_t left = across->end - across->to; left > 0; left--, from_x += across->step, target += to_step) {
            if (from_x >> FRACTION_BITS != sampled) {
                sampled = from_x >> FRACTION_BITS;
                word = sample_column(word_at(from, sampled, 0), from_y, down->step, count) >> spare * COLOUR_DEPTH;
                if (mode != COPY_ALL) mask = solid_pixels(word);
            }
            if (mode != ONLY_TEST)
                *target = (*target & ~mask) | word;
            else if (*target & mask)
                return true;
        }
    }
    return false;
}

static bool can_copy_bands(const Image *to, const Image *from) {
    return to->depth == COLOUR_DEPTH && from->depth == COLOUR_DEPTH && to != from && !to->is_packed && !from->is_packed;
}

bool image_blit(Value target, Value source, Value array) {
    enum { TRANSPARENT = 8, CHECK, ARGUMENT_COUNT };
    int32_t arguments[ARGUMENT_COUNT];
    read_integer_arguments(array, arguments, ARGUMENT_COUNT);
    CopyMode mode = arguments[TRANSPARENT] ? COPY_SOLID : COPY_ALL;
    if (arguments[CHECK]) mode = ONLY_TEST;
    Image *to = mode == ONLY_TEST ? as_image(target) : image_for_writing(target), *from = as_image(source);
    Axis across = plan_axis(arguments, to->width, from->width);
    Axis down = plan_axis(arguments + 1, to->height, from->height);
    if (can_copy_bands(to, from)) return copy_bands(to, from, &across, &down, mode);
    return copy_pixels(to, source, across, down, mode);
}

// `down` lies within both columns.
HOT static void stretch_column(uint32_t *to, const uint32_t *from, Axis down) {
    for (int32_t y = down.to, count; y < down.end; y += count, down.from += count * down.step) {
        int32_t end = (y | (PIXELS_PER_WORD - 1)) + 1, spare = end > down.end ? end - down.end : 0;
        count = end - spare - y;
        uint32_t mask = ~0U << (PIXELS_PER_WORD - count) * COLOUR_DEPTH >> spare * COLOUR_DEPTH;
        to[y >> 3] = (to[y >> 3] & ~mask) | sample_column(from, down.from, down.step, count) >> spare * COLOUR_DEPTH;
    }
}

// Stretches one column to a given height, for the walls of a ray caster. The source is taken to be square.
void image_blit_column(Value target, int32_t corner, Value source, int32_t column_and_height) {
    Image *to = image_for_writing(target);
    int32_t x = low_half(corner), top = high_half(corner);
    int32_t from_x = low_half(column_and_height), height = high_half(column_and_height);
    if (!image_contains(to, x, 0) || !image_contains(to, from_x, 0) || height <= 0) return;
    const Image *from = as_image(source);
    Axis down = {top < 0 ? 0 : top, clamp(top + height, 0, to->height), 0, 0};
    down.step = ((uint32_t)from->width << FRACTION_BITS) / height;
    down.from = (down.to - top) * (uint32_t)down.step;
    if (can_copy_bands(to, from) && image_contains(from, from_x, from->width - 1))
        stretch_column(word_at(to, x, 0), word_at(from, from_x, 0), down);
    else
        copy_pixels(to, source, (Axis){x, x + 1, from_x << FRACTION_BITS, 0}, down, COPY_ALL);
}

// Each pixel under `levels` becomes the entry for its colour in that level's 16 bytes of the map, or with no map
// the lower of the two.
static void shade(Value target, Value levels, int32_t corner, const Buffer *map) {
    Image *to = image_for_writing(target);
    int32_t left = low_half(corner), top = high_half(corner);
    int32_t right = clamp(left + as_image(levels)->width, 0, to->width);
    int32_t bottom = clamp(top + as_image(levels)->height, 0, to->height);
    for (int32_t x = left < 0 ? 0 : left; x < right; x++) {
        for (int32_t y = top < 0 ? 0 : top; y < bottom; y++) {
            int32_t colour = image_get_pixel(target, x, y), level = image_get_pixel(levels, x - left, y - top);
            image_put(to, x, y, map ? buffer_get((Value)map, level * 16 + colour) : clamp(colour, 0, level));
        }
    }
}

void image_shade(Value target, Value levels, int32_t corner, Value map) {
    shade(target, levels, corner, as_buffer(map));
}
void image_merge(Value target, Value levels, int32_t corner) { shade(target, levels, corner, NULL); }
