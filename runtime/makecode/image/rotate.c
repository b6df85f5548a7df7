// Drawing an image scaled and turned, and testing such images for overlap.
//
// A turn of up to a quarter either way is three shears, each rounded towards zero as in MakeCode's simulator; a larger
// one starts from the image upside down. Doubles are used once per call, and fixed point for each pixel.
#include <math.h>

#include "runtime/makecode/image/image.h"

// Lengths have 16 bits of fraction, slopes 30, and positions in the source 32.
enum { LENGTH_BITS = 16, ONE = 1 << LENGTH_BITS, SLOPE_BITS = 30, SOURCE_BITS = 32 };

// Beyond this many pixels a side the fixed point would overflow. Nothing is drawn.
enum { SIDE_LIMIT = 8000 };

// Outweighs the rounding of `step`, so that a position that is whole does not fall just short.
enum { SOURCE_NUDGE = 1 << 13 };

typedef struct Place {
    int32_t x, y;
} Place;

typedef struct Scaling {
    int32_t size;         // a length
    int64_t start, step;  // where pixel 0 lies in the source, and how far the next is
} Scaling;

typedef struct Turned {
    Value image;
    Scaling across, down;
    int32_t x_slope, y_slope;
    Place least, most;  // the box around the turned corners, in pixels
} Turned;

// The length `along + beside * slope`, cut to whole pixels.
static int32_t shear(int32_t along, int32_t beside, int32_t slope) {
    int64_t exact = along * (1LL << SLOPE_BITS) + (int64_t)beside * slope;
    return (int32_t)(exact / (1LL << (SLOPE_BITS + LENGTH_BITS))) * ONE;
}

// From lengths to pixels. A direction of -1 turns back.
static Place turn(const Turned *turned, int32_t x, int32_t y, int32_t direction) {
    x = shear(x, y, direction * turned->x_slope);
    y = shear(y, x, direction * turned->y_slope);
    return (Place){shear(x, y, direction * turned->x_slope) >> LENGTH_BITS, y >> LENGTH_BITS};
}

static int32_t source_index(const Scaling *scaling, int32_t pixel) {
    int64_t position = scaling->start + pixel * scaling->step;
    return (position + (position < 0 ? -SOURCE_NUDGE : SOURCE_NUDGE)) / (1LL << SOURCE_BITS);
}

static int32_t turned_pixel(const Turned *turned, int32_t x, int32_t y) {
    return image_get_pixel(turned->image, source_index(&turned->across, x), source_index(&turned->down, y));
}

static double number_argument(Value array, int32_t index) {
    Value item = array_get(array, index);
    return is_number(item) ? number_to_double(item) : NAN;
}

static bool plan_scaling(Scaling *scaling, int32_t side, double scale, bool is_reversed) {
    if (!(scale > 1.0 / SIDE_LIMIT && side * scale < SIDE_LIMIT)) return false;
    scaling->size = side * scale * ONE;
    scaling->step = (1LL << SOURCE_BITS) / scale;
    scaling->start = 0;
    if (is_reversed) {
        scaling->step = -scaling->step;
        scaling->start = side * (1LL << SOURCE_BITS) + scaling->step;
    }
    return true;
}

static int32_t to_slope(double ratio) { return double_round(ratio * (1 << SLOPE_BITS)); }

// The array holds the two scales and the angle from `first` on. False if there is nothing to draw.
static bool plan_turn(Turned *turned, Value image, Value array, int32_t first) {
    double angle = double_remainder(number_argument(array, first + 2), 2 * M_PI);
    if (angle < 0) angle += 2 * M_PI;
    bool is_reversed = angle > M_PI / 2 && angle <= 3 * M_PI / 2;
    if (is_reversed) angle -= M_PI;
    if (!(angle < 4 * M_PI) ||
        !plan_scaling(&turned->across, as_image(image)->width, number_argument(array, first), is_reversed) ||
        !plan_scaling(&turned->down, as_image(image)->height, number_argument(array, first + 1), is_reversed))
        return false;
    double sine = sin(angle);
    turned->image = image;
    turned->x_slope = to_slope(-sine / (1 + cos(angle)));  // the tangent of half the angle
    turned->y_slope = to_slope(sine);
    Place least = {0, 0}, most = {0, 0};
    for (int32_t corner = 1; corner < 4; corner++) {
        Place place =
            turn(turned, corner & 1 ? turned->across.size - ONE : 0, corner & 2 ? turned->down.size - ONE : 0, 1);
        least = (Place){clamp(place.x, INT32_MIN, least.x), clamp(place.y, INT32_MIN, least.y)};
        most = (Place){clamp(place.x, most.x, INT32_MAX), clamp(place.y, most.y, INT32_MAX)};
    }
    turned->least = least;
    turned->most = most;
    return true;
}

// Meets a solid pixel at (x, y) of the target. True ends the walk.
typedef bool Visit(void *target, int32_t x, int32_t y, int32_t colour);

// The array starts with the place of the box's corner in a target of that size.
static bool visit_pixels(const Turned *turned, Value array, Place size, Visit *visit, void *target) {
    int32_t corner[2];
    read_integer_arguments(array, corner, 2);
    if (corner[0] >= size.x || corner[0] < turned->least.x - turned->most.x || corner[1] >= size.y ||
        corner[1] < turned->least.y - turned->most.y)
        return false;
    for (int32_t y = 0; y * ONE < turned->down.size; y++) {
        for (int32_t x = 0; x * ONE < turned->across.size; x++) {
            int32_t colour = turned_pixel(turned, x, y);
            if (colour == 0) continue;
            Place place = turn(turned, x * ONE, y * ONE, 1);
            if (visit(target, corner[0] + place.x - turned->least.x, corner[1] + place.y - turned->least.y, colour))
                return true;
        }
    }
    return false;
}

static bool visit_image(Value target, Value source, Value array, Visit *visit) {
    Turned turned;
    Place size = {as_image(target)->width, as_image(target)->height};
    return plan_turn(&turned, source, array, 2) && visit_pixels(&turned, array, size, visit, as_image(target));
}

static bool draw_pixel(void *target, int32_t x, int32_t y, int32_t colour) {
    image_put(target, x, y, colour);
    return false;
}

static bool meets_image(void *target, int32_t x, int32_t y, int32_t colour) {
    return colour && image_get_pixel((Value)target, x, y);
}

static Place box_size(const Turned *turned) {
    return (Place){turned->most.x - turned->least.x, turned->most.y - turned->least.y};
}

static bool meets_turned(void *target, int32_t x, int32_t y, int32_t colour) {
    const Turned *turned = target;
    Place size = box_size(turned);
    if (x < 0 || y < 0 || x >= size.x || y >= size.y) return false;
    Place place = turn(turned, (x + turned->least.x) * ONE, (y + turned->least.y) * ONE, -1);
    return colour && turned_pixel(turned, place.x, place.y);
}

void image_draw_turned(Value target, Value source, Value array) {
    visit_image((Value)image_for_writing(target), source, array, draw_pixel);
}

bool image_overlaps_turned(Value target, Value source, Value array) {
    return visit_image(target, source, array, meets_image);
}

bool image_turned_pair_overlaps(Value target, Value source, Value array) {
    Turned lower, upper;
    return plan_turn(&lower, target, array, 2) && plan_turn(&upper, source, array, 5) &&
           visit_pixels(&upper, array, box_size(&lower), meets_turned, &lower);
}
