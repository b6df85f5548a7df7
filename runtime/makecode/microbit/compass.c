// The compass: the Earth's field, less the board's own, made level by the accelerometer.
#include "runtime/core/string.h"
#include "runtime/makecode/microbit/leds.h"
#include "runtime/makecode/microbit/motion.h"
#include "runtime/makecode/microbit/whole_math.h"

// The Earth's field lies within these limits everywhere, in nanotesla.
enum { WEAKEST_FIELD = 20000, STRONGEST_FIELD = 70000 };
enum { TILT_PER_LED = 400, POLL_MILLIS = 20, SCROLL_MILLIS = 100 };

// A reading of the field that is kept for calibration.
typedef int16_t Reading[AXIS_COUNT];
enum { NANOTESLA_PER_STEP = 200, FITTING_ROUNDS = 100 };

static Vector own_field;
static bool is_trusted;

static Vector earth_field(void) {
    Vector field = motion_read_field();
    for (int axis = 0; axis < AXIS_COUNT; axis++) field.axes[axis] -= own_field.axes[axis];
    return field;
}

static int32_t led_under(int32_t pull) {
    return clamp((pull + LED_SIDE * TILT_PER_LED / 2) / TILT_PER_LED, 0, LED_SIDE - 1);
}

// The middle of the sphere that fits best, by least squares. Tilting covers only a part of that sphere, so the middle
// of the readings themselves will not do.
static Vector sphere_middle(const Reading readings[LED_COUNT]) {
    int32_t mean[AXIS_COUNT] = {0}, moments[AXIS_COUNT][AXIS_COUNT] = {0};
    int64_t skews[AXIS_COUNT] = {0};
    for (int i = 0; i < AXIS_COUNT; i++) {
        for (int led = 0; led < LED_COUNT; led++) mean[i] += readings[led][i];
        mean[i] /= LED_COUNT;
    }
    for (int led = 0; led < LED_COUNT; led++) {
        for (int i = 0; i < AXIS_COUNT; i++) {
            for (int j = 0; j < AXIS_COUNT; j++) {
                int32_t along_i = readings[led][i] - mean[i], along_j = readings[led][j] - mean[j];
                moments[i][j] += along_i * along_j;
                skews[i] += (int64_t)along_i * along_j * along_j * NANOTESLA_PER_STEP / 2;
            }
        }
    }
    // Solves moments * middle = skews, an axis at a time.
    Vector middle = {0};
    for (int round = 0; round < FITTING_ROUNDS * AXIS_COUNT; round++) {
        int i = round % AXIS_COUNT;
        int64_t error = skews[i];
        for (int j = 0; j < AXIS_COUNT; j++) error -= (int64_t)moments[i][j] * middle.axes[j];
        if (moments[i][i]) middle.axes[i] += (int32_t)(error / moments[i][i]);
    }
    for (int i = 0; i < AXIS_COUNT; i++) middle.axes[i] += mean[i] * NANOTESLA_PER_STEP;
    return middle;
}

// The user rolls a dot over every LED. The readings lie on a sphere whose middle is the board's own field.
void compass_calibrate(void) {
    CONSTANT_STRING(prompt, "TILT TO FILL SCREEN");
    show_string((Value)&prompt, SCROLL_MILLIS);
    Reading readings[LED_COUNT];
    for (uint32_t visited = 0; visited != (1U << LED_COUNT) - 1; fiber_sleep(POLL_MILLIS)) {
        Vector pull = motion_read_acceleration(), field = motion_read_field();
        int32_t dot = led_under(pull.axes[AXIS_Y]) * LED_SIDE + led_under(pull.axes[AXIS_X]);
        visited |= 1U << dot;
        for (int led = 0; led < LED_COUNT; led++) leds_pixels()[led] = visited >> led & 1 ? FULL_BRIGHTNESS : 0;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            readings[dot][axis] = (int16_t)(field.axes[axis] / NANOTESLA_PER_STEP);
    }
    own_field = sphere_middle(readings);
    is_trusted = true;
    leds_clear();
}

double compass_force(int32_t dimension) { return vector_dimension(earth_field(), dimension) / 1000.0; }

static Vector cross_product(Vector a, Vector b) {
    Vector product;
    for (int i = 0, j = 1, k = 2; i < AXIS_COUNT; i++, j = k, k = i - 1)
        product.axes[i] = a.axes[j] * b.axes[k] - a.axes[k] * b.axes[j];
    return product;
}

static Vector scaled_to_512(Vector vector) {
    int32_t length = vector_dimension(vector, AXIS_COUNT);
    for (int axis = 0; axis < AXIS_COUNT && length; axis++) vector.axes[axis] = vector.axes[axis] * 512 / length;
    return vector;
}

// Where the logo's edge points, clockwise from north. The first call calibrates if the field cannot be the Earth's.
int32_t compass_heading(void) {
    int32_t strength = vector_dimension(earth_field(), AXIS_COUNT);
    if (!is_trusted && (strength < WEAKEST_FIELD || strength > STRONGEST_FIELD)) compass_calibrate();
    is_trusted = true;
    Vector down = scaled_to_512(motion_read_acceleration());
    Vector west =
        cross_product(scaled_to_512(earth_field()), down);  // the axes are left-handed, and the field reversed
    Vector north = cross_product(west, down);
    return (whole_angle(west.axes[AXIS_Y] * 512, -north.axes[AXIS_Y]) + 360) % 360;
}
