// The LED matrix as an eye sees it: an LED's brightness is the share of its row's last turn for which it was lit.
// The LEDs are the light sensor too.
#include <math.h>
#include <string.h>

#include "runtime/makecode/microbit/sensors.h"
#include "thumb/emulator/parts/microbit/parts.h"

// A row that has had no turn for this long is dark, and one that has had it for this long is steady.
enum { PERSISTENCE = 50 * MILLISECOND };

// Switching pins one after another lights LEDs by accident, for less than this.
enum { GLITCH = 12 * MICROSECOND };

// On a v2, light that MakeCode calls level 0 takes this long to charge a row backwards, and level 255 no time.
enum { DARK_RISE_TIME = 11111 * MICROSECOND };

enum { BRIGHTEST = 9, CELL = 40, MARGIN = 8, ROOM_LIGHT = 128 };

typedef struct Row {
    bool is_on;
    Nanoseconds switched;           // when its turn began or ended
    Nanoseconds lit[COLUMN_LIMIT];  // in this turn, up to the last change
    double shares[COLUMN_LIMIT];    // of the last whole turn
} Row;

struct Leds {
    Machine *machine;
    const LedMatrix *matrix;
    const Chip *chip;
    Row rows[ROW_LIMIT];
    uint32_t low_columns;
    Nanoseconds last_change;
    Alarm *standstill;
    double frame[LED_COUNT];  // the last whole one
    char digits[LED_COUNT + LED_SIDE];
    bool was_ever_lit;
    double light;
    Alarm *row_charged;  // NULL on a v1
    bool is_charging;
};

// The first row will not do to tell, since it is let go to sense light.
bool are_leds_driven(const Leds *leds) { return pin_output(leds->machine, leds->matrix->rows[1]) != DRIVE_NONE; }

bool is_led_column(const Leds *leds, int pin) { return memchr(leds->matrix->columns, pin, leds->matrix->column_count); }

// A v2's LEDs need high drive at both ends. Half is a guess at what standard drive gives.
static double current(const Leds *leds, int led) {
    const LedMatrix *matrix = leds->matrix;
    int row = matrix->rows[matrix->places[led] >> 4], column = matrix->columns[matrix->places[led] & 15];
    return matrix != &microbit_v2_leds || (has_high_drive(leds->chip, row) && has_high_drive(leds->chip, column)) ? 1
                                                                                                                  : 0.5;
}

static double brightness(const Leds *leds, int led) {
    const Row *row = &leds->rows[leds->matrix->places[led] >> 4];
    int column = leds->matrix->places[led] & 15;
    bool is_scanned = machine_time(leds->machine) - row->switched < PERSISTENCE;
    return current(leds, led) * (is_scanned ? row->shares[column] : row->is_on && leds->low_columns >> column & 1);
}

static void show_frame(void *context) {
    Leds *leds = context;
    char digits[sizeof leds->digits];
    memset(digits, ':', sizeof digits);
    digits[sizeof digits - 1] = 0;
    for (int led = 0; led < LED_COUNT; led++) {
        double share = leds->frame[led] = brightness(leds, led);
        digits[led + led / LED_SIDE] = (char)('0' + (share > 0 ? MAX(1, lround(share * BRIGHTEST)) : 0));
    }
    if (strcmp(digits, leds->digits) == 0) return;
    memcpy(leds->digits, digits, sizeof digits);
    leds->was_ever_lit = true;
    trace_event(leds->machine, "leds %s", digits);
}

// Returns whether the row's turn has just ended.
static bool follow_row(Leds *leds, Row *row, bool is_on) {
    Nanoseconds now = machine_time(leds->machine);
    for (int column = 0; column < leds->matrix->column_count && row->is_on; column++) {
        if (leds->low_columns >> column & 1) row->lit[column] += now - leds->last_change;
        if (is_on) continue;
        row->shares[column] = row->lit[column] < GLITCH ? 0 : (double)row->lit[column] / (double)(now - row->switched);
        row->lit[column] = 0;
    }
    if (is_on == row->is_on) return false;
    row->is_on = is_on;
    row->switched = now;
    return !is_on;
}

static void raise_first_row(void *context) {
    const Leds *leds = context;
    drive_pin(leds->machine, leds->matrix->rows[0], DRIVE_HIGH);
}

// A row that is let go while the columns are high is charged by the current that light makes in its LEDs.
static void follow_charge(Leds *leds) {
    const LedMatrix *matrix = leds->matrix;
    bool is_charging = pin_output(leds->machine, matrix->rows[0]) == DRIVE_NONE;
    for (int column = 0; column < matrix->column_count; column++)
        is_charging &= pin_output(leds->machine, matrix->columns[column]) == DRIVE_HIGH;
    if (is_charging == leds->is_charging) return;
    leds->is_charging = is_charging;
    Nanoseconds rise_time = (Nanoseconds)((UINT8_MAX + 0.5 - leds->light) * DARK_RISE_TIME / UINT8_MAX);
    set_alarm(leds->row_charged, is_charging ? machine_time(leds->machine) + rise_time : NEVER);
    drive_pin(leds->machine, matrix->rows[0], DRIVE_NONE);
}

static void follow_pins(void *context) {
    Leds *leds = context;
    const LedMatrix *matrix = leds->matrix;
    bool ends_frame = false;
    for (int row = 0; row < matrix->row_count; row++)
        ends_frame = follow_row(leds, &leds->rows[row], pin_output(leds->machine, matrix->rows[row]) == DRIVE_HIGH);
    leds->low_columns = 0;
    for (int column = 0; column < matrix->column_count; column++)
        leds->low_columns |= (uint32_t)(pin_output(leds->machine, matrix->columns[column]) == DRIVE_LOW) << column;
    leds->last_change = machine_time(leds->machine);
    if (ends_frame) show_frame(leds);
    set_alarm(leds->standstill, leds->last_change + PERSISTENCE);
    if (leds->row_charged) follow_charge(leds);
}

const char *describe_leds(Leds *leds) {
    if (!leds->was_ever_lit) return NULL;
    Text text = {.arena = leds->machine->arena};
    for (int led = 0; led < LED_COUNT; led++) {
        char digit = leds->digits[led + led / LED_SIDE];
        text_print(&text, "%c%c",
                   digit == '0'               ? '.'
                   : digit == '0' + BRIGHTEST ? '#'
                                              : digit,
                   led % LED_SIDE == LED_SIDE - 1 ? '\n' : ' ');
    }
    return text_string(&text);
}

static bool is_in_led(int coordinate) { return coordinate % CELL >= MARGIN && coordinate % CELL < CELL - MARGIN; }

static void draw(void *context, Picture picture) {
    static const uint8_t dark[3] = {48, 48, 48}, bright[3] = {255, 32, 32};
    const Leds *leds = context;
    uint8_t *pixel = picture.rgb;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++, pixel += 3) {
            double seen = sqrt(leds->frame[y / CELL * LED_SIDE + x / CELL]);
            for (int i = 0; i < 3; i++)
                pixel[i] = is_in_led(x) && is_in_led(y) ? (uint8_t)lround(dark[i] + (bright[i] - dark[i]) * seen) : 0;
        }
    }
}

// On a v1: what is left of a column's charge when the program reads it.
static double column_voltage(void *context, int pin, Nanoseconds time) {
    (void)time;
    const Leds *leds = context;
    if (!are_leds_driven(leds)) return pin_level(leds->machine, pin);
    double lost = ceil(leds->light * (LIGHT_DARK_READING - LIGHT_BRIGHT_READING) / UINT8_MAX);
    return (LIGHT_DARK_READING - lost + 0.5) / 1024;
}

static void set_light(void *context, const InputArgument *arguments) { ((Leds *)context)->light = arguments[0].number; }

// Long enough for a panic's first picture to be scanned out.
enum { PANIC_SCAN_TIME = 100 * MILLISECOND };

static const InputCommand commands[] = {{"light", set_light, {{INPUT_NUMBER, .most = UINT8_MAX}}}};

Leds *attach_leds(Machine *machine, Chip *chip) {
    Leds *leds = NEW(machine->arena, Leds);
    const LedMatrix *matrix = machine_board(machine)->id == BOARD_MICROBIT_V2 ? &microbit_v2_leds : &microbit_v1_leds;
    *leds = (Leds){machine,
                   matrix,
                   chip,
                   .standstill = new_alarm(machine, show_frame, leds),
                   .digits = "00000:00000:00000:00000:00000",
                   .light = ROOM_LIGHT};
    if (matrix == &microbit_v2_leds) leds->row_charged = new_alarm(machine, raise_first_row, leds);
    uint64_t pins = 0;
    for (int row = 0; row < matrix->row_count; row++) pins |= 1ULL << matrix->rows[row];
    for (int column = 0; column < matrix->column_count; column++) {
        pins |= 1ULL << matrix->columns[column];
        if (!leds->row_charged) set_analog_source(chip, matrix->columns[column], (AnalogSource){column_voltage, leds});
    }
    watch_pins(machine, pins, follow_pins, leds);
    add_input_commands(machine, commands, COUNT(commands), leds);
    set_display(machine, (DisplayModel){LED_SIDE * CELL, LED_SIDE * CELL, leds, draw, PANIC_SCAN_TIME});
    return leds;
}
