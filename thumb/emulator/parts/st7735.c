// The ST7735's commands and its frame memory. A command that is not modelled, or that comes too early, stops the run.
#include "thumb/emulator/parts/st7735.h"

#include <string.h>

enum { ROWS = SCREEN_WIDTH, COLUMNS = PANEL_HEIGHT, CHANNEL_MAX = 63 };

typedef struct Range {
    int first, last;
} Range;

struct St7735 {
    Machine *machine;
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
    uint8_t memory[ROWS][COLUMNS][3], finished[ROWS][COLUMNS][3];
};

St7735 *new_st7735(Machine *machine) {
    St7735 *chip = NEW(machine_arena(machine), St7735);
    chip->machine = machine;
    reset_st7735(chip);
    return chip;
}

void reset_st7735(St7735 *chip) {
    chip->reset_time = machine_time(chip->machine);
    chip->is_awake = chip->is_on = chip->is_inverted = false;
    chip->access_order = 0;
    chip->pixel_format = COLMOD_18_BITS;
    chip->columns = (Range){0, COLUMNS - 1};
    chip->rows = (Range){0, ROWS - 1};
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
    default: stop_machine(chip->machine, "the ST7735's command 0x%02x is not modelled", command);
    }
}

static void store_pixel(St7735 *chip, uint8_t red, uint8_t green, uint8_t blue) {
    bool is_exchanged = chip->access_order & MADCTL_MV, is_bgr = chip->access_order & MADCTL_BGR;
    int row = is_exchanged ? chip->column : chip->row, column = is_exchanged ? chip->row : chip->column;
    if (row < ROWS && column < COLUMNS) {
        uint8_t *pixel = chip->memory[chip->access_order & MADCTL_MY ? ROWS - 1 - row : row]
                                     [chip->access_order & MADCTL_MX ? COLUMNS - 1 - column : column];
        pixel[0] = is_bgr ? blue : red;
        pixel[1] = green;
        pixel[2] = is_bgr ? red : blue;
    }
    if (chip->column++ < chip->columns.last) return;
    chip->column = chip->columns.first;
    if (chip->row++ < chip->rows.last) return;
    chip->row = chip->rows.first;
    memcpy(chip->finished, chip->memory, sizeof chip->memory);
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

bool st7735_is_showing(const St7735 *chip) { return chip->is_awake && chip->is_on; }

void st7735_pixel(const St7735 *chip, int row, int column, uint8_t channels[3]) {
    for (int channel = 0; channel < 3; channel++)
        channels[channel] = chip->finished[row][column][channel] ^ (chip->is_inverted ? CHANNEL_MAX : 0);
}
