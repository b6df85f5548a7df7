// The ST7735's commands and its frame memory. A command that is not modelled, or that comes too early, stops the run.
#include "thumb/emulator/parts/st7735.h"

#include <math.h>
#include <string.h>

enum { CHANNEL_MAX = 63 };

typedef uint8_t Pixel[3];

typedef struct Range {
    int first, last;
} Range;

struct St7735 {
    Machine *machine;
    bool is_ili9341;
    int row_count, column_count;
    Nanoseconds reset_time;
    bool is_awake, is_on, is_inverted;
    uint8_t access_order, pixel_format;  // MADCTL and COLMOD
    Range columns, rows;
    int column, row;  // of the next pixel
    uint8_t command;
    int parameter_count;
    uint8_t parameters[16];
    uint32_t bits;  // of a pixel that has partly arrived
    int bit_count;
    uint8_t table[RGBSET_SIZE];
    Pixel *memory, *finished;  // row by row
};

St7735 *new_st7735(Machine *machine, bool is_ili9341) {
    St7735 *chip = NEW(machine_arena(machine), St7735);
    *chip = (St7735){machine, is_ili9341, .row_count = is_ili9341 ? 2 * SCREEN_WIDTH : SCREEN_WIDTH,
                     .column_count = is_ili9341 ? 2 * SCREEN_HEIGHT : PANEL_HEIGHT};
    chip->memory = NEW_ARRAY(machine_arena(machine), Pixel, chip->row_count * chip->column_count);
    chip->finished = NEW_ARRAY(machine_arena(machine), Pixel, chip->row_count * chip->column_count);
    reset_st7735(chip);
    return chip;
}

void reset_st7735(St7735 *chip) {
    chip->reset_time = machine_time(chip->machine);
    chip->is_awake = chip->is_on = chip->is_inverted = false;
    chip->access_order = 0;
    chip->pixel_format = COLMOD_18_BITS;
    chip->columns = (Range){0, chip->column_count - 1};
    chip->rows = (Range){0, chip->row_count - 1};
    chip->command = ST7735_NOP;
}

// A screenshot does not show timing and gamma, so they go to the trace.
static void finish_command(St7735 *chip) {
    const char *name = chip->command == ST7735_FRMCTR1   ? "timing"
                       : chip->command == ST7735_GMCTRP1 ? "gamma+"
                       : chip->command == ST7735_GMCTRN1 ? "gamma-"
                                                         : NULL;
    int count = MIN(chip->parameter_count, COUNT(chip->parameters));
    if (name) trace_event(chip->machine, "panel %s %s", name, hex_text(chip->machine, chip->parameters, count));
}

// Commands that change nothing in the picture. Those given as numbers come only from other drivers.
static const uint8_t ili9341_tuning[] = {ILI9341_DISPLAY_FUNCTION,
                                         ILI9341_POWER_1,
                                         ILI9341_POWER_2,
                                         ILI9341_COMMON_VOLTAGE_1,
                                         ILI9341_COMMON_VOLTAGE_2,
                                         ILI9341_POWER_A,
                                         ILI9341_POWER_B,
                                         ILI9341_DRIVER_TIMING_A,
                                         ILI9341_DRIVER_TIMING_B,
                                         ILI9341_POWER_SEQUENCE,
                                         ILI9341_THREE_GAMMAS,
                                         ILI9341_PUMP_RATIO,
                                         0x26,
                                         0x37,
                                         0xef};

static void start_command(St7735 *chip, uint8_t command) {
    finish_command(chip);
    chip->command = command;
    chip->parameter_count = chip->bit_count = 0;
    switch (command) {
    case ST7735_SWRESET: reset_st7735(chip); break;
    case ST7735_SLPOUT:
        if (machine_time(chip->machine) - chip->reset_time < (Nanoseconds)ST7735_SETTLE_MILLIS * MILLISECOND)
            stop_machine(chip->machine, "the ST7735 was woken less than %d ms after its reset", ST7735_SETTLE_MILLIS);
        chip->is_awake = true;
        break;
    case ST7735_SLPIN: chip->is_awake = false; break;
    case ST7735_INVOFF:
    case ST7735_INVON: chip->is_inverted = command == ST7735_INVON; break;
    case ST7735_DISPOFF:
    case ST7735_DISPON: chip->is_on = command == ST7735_DISPON; break;
    case ST7735_RAMWR:
        chip->column = chip->columns.first;
        chip->row = chip->rows.first;
        break;
    case ST7735_CASET:
    case ST7735_RASET:
    case ST7735_RGBSET:
    case ST7735_MADCTL:
    case ST7735_COLMOD:
    case ST7735_NOP:
    case ST7735_NORON:
    case ST7735_FRMCTR1:
    case ST7735_GMCTRP1:
    case ST7735_GMCTRN1: break;
    default:
        if (!chip->is_ili9341 || !memchr(ili9341_tuning, command, sizeof ili9341_tuning))
            stop_machine(chip->machine, "the display's command 0x%02x is not modelled", command);
    }
}

static int place_of(const St7735 *chip, int row, int column, bool reverses_rows, bool reverses_columns) {
    return (reverses_rows ? chip->row_count - 1 - row : row) * chip->column_count +
           (reverses_columns ? chip->column_count - 1 - column : column);
}

static void store_pixel(St7735 *chip, uint8_t red, uint8_t green, uint8_t blue) {
    bool is_exchanged = chip->access_order & MADCTL_MV, is_bgr = chip->access_order & MADCTL_BGR;
    int row = is_exchanged ? chip->column : chip->row, column = is_exchanged ? chip->row : chip->column;
    if (row < chip->row_count && column < chip->column_count) {
        uint8_t *pixel =
            chip->memory[place_of(chip, row, column, chip->access_order & MADCTL_MY, chip->access_order & MADCTL_MX)];
        pixel[0] = is_bgr ? blue : red;
        pixel[1] = green;
        pixel[2] = is_bgr ? red : blue;
    }
    if (chip->column++ < chip->columns.last) return;
    chip->column = chip->columns.first;
    if (chip->row++ < chip->rows.last) return;
    chip->row = chip->rows.first;
    memcpy(chip->finished, chip->memory, sizeof(Pixel) * chip->row_count * chip->column_count);
}

static void take_pixel_byte(St7735 *chip, uint8_t byte) {
    int size = chip->pixel_format == COLMOD_12_BITS ? 12 : chip->pixel_format == COLMOD_16_BITS ? 16 : 24;
    chip->bits = chip->bits << 8 | byte;
    chip->bit_count += 8;
    if (chip->bit_count < size) return;
    chip->bit_count -= size;
    uint32_t pixel = chip->bits >> chip->bit_count;
    const uint8_t *red = chip->table + RGBSET_RED, *green = chip->table + RGBSET_GREEN,
                  *blue = chip->table + RGBSET_BLUE;
    if (size == 12)
        store_pixel(chip, red[pixel >> 8 & 15], green[pixel >> 4 & 15], blue[pixel & 15]);
    else if (size == 16)
        store_pixel(chip, red[pixel >> 11 & 31], green[pixel >> 5 & 63], blue[pixel & 31]);
    else
        store_pixel(chip, pixel >> 18 & CHANNEL_MAX, pixel >> 10 & CHANNEL_MAX, pixel >> 2 & CHANNEL_MAX);
}

static void take_parameter(St7735 *chip, uint8_t byte) {
    int index = chip->parameter_count;
    if (index == RGBSET_SIZE) return;
    chip->parameter_count++;
    uint8_t *parameters = chip->parameters;
    if (index < COUNT(chip->parameters)) parameters[index] = byte;
    Range range = {parameters[0] << 8 | parameters[1], parameters[2] << 8 | parameters[3]};
    if (chip->command == ST7735_RGBSET) chip->table[index] = byte & CHANNEL_MAX;
    if (chip->command == ST7735_MADCTL && index == 0) chip->access_order = byte;
    if (chip->command == ST7735_COLMOD && index == 0) chip->pixel_format = byte & 7;
    if (chip->command == ST7735_CASET && index == 3) chip->columns = range;
    if (chip->command == ST7735_RASET && index == 3) chip->rows = range;
}

void write_st7735(St7735 *chip, bool is_data, const uint8_t *bytes, uint32_t size) {
    for (const uint8_t *byte = bytes; byte < bytes + size; byte++) {
        if (!is_data)
            start_command(chip, *byte);
        else if (chip->command == ST7735_RAMWR)
            take_pixel_byte(chip, *byte);
        else
            take_parameter(chip, *byte);
    }
}

double backlight_level(const Machine *machine, int pin) {
    Wave wave = pin_wave(machine, pin);
    if (wave.period != 0) return sqrt((double)wave.high / (double)wave.period);
    return pin_output(machine, pin) == DRIVE_HIGH;
}

void draw_st7735(const St7735 *chip, Glass glass, Picture picture) {
    int scale = chip->row_count / SCREEN_WIDTH, inversion = chip->is_inverted != glass.inverts ? CHANNEL_MAX : 0;
    double light = chip->is_awake && chip->is_on ? glass.light : 0;
    uint8_t *to = picture.rgb;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const uint8_t *pixel = chip->finished[place_of(chip, x * scale, y * scale, glass.rows_are_reversed,
                                                           glass.columns_are_reversed)];
            for (int channel = 0; channel < 3; channel++) {
                int level = pixel[glass.swaps_red_and_blue ? 2 - channel : channel] ^ inversion;
                *to++ = (uint8_t)(light * (level << 2 | level >> 4));
            }
        }
    }
}
