// Starts the display, and sends it pixels.
//
// A pixel goes out with its palette index in all three channels, and the controller's own lookup table turns that into
// the palette's colour. An interrupt handler widens a few columns at a time, for DMA to send.
#include "runtime/makecode/arcade/panel.h"

#include "runtime/chips/board.h"
#include "runtime/chips/peripherals.h"
#include "runtime/linking.h"
#include "runtime/makecode/arcade/buttons.h"
#include "runtime/makecode/arcade/config.h"
#include "runtime/makecode/arcade/shield.h"

// A pixel has 12 bits. A doubled one has 16, four times over.
enum { BYTES_PER_BAND = PIXELS_PER_WORD * 3 / 2, BYTES_PER_DOUBLED_BAND = PIXELS_PER_WORD * 8 };
enum { TRANSFER_LIMIT = 8 * PANEL_BANDS * BYTES_PER_BAND };

// The values of CONFIG_DISPLAY_OPTIONS and CONFIG_DISPLAY_TIMING, or what a shield has in their place.
typedef struct PanelSetup {
    uint32_t options, timing;
} PanelSetup;

static struct {
    bool is_started;
    volatile bool is_sending;
    bool is_doubled, has_select;
    uint8_t command_pin, select_pin, x_offset, y_offset;
    PanelArea unsent;
} panel;

static uint32_t widened[256];  // two pixels as the three bytes that the panel takes

// DMA reaches only RAM. The last pair's store spills one byte.
static _Alignas(4) uint8_t outgoing[TRANSFER_LIMIT + 1];

INLINE bool is_doubled(void) { return IS_HANDHELD && panel.is_doubled; }

static void wait_millis(uint32_t millis) {
    for (BoardTime end = {board_millis() + millis + 1, 0}; is_later(end, board_time());) board_sleep_until(end);
}

// Commands.

// Sends the last `size` bytes of `parameters` after the command, the highest first. Selecting the controller anew
// makes it count bits from here.
static void send_command(uint32_t command, uint32_t parameters, uint32_t size) {
    if (IS_HANDHELD && panel.has_select) chip_write_pin(panel.select_pin, true);
    chip_write_pin(panel.command_pin, false);
    if (IS_HANDHELD && panel.has_select) chip_write_pin(panel.select_pin, false);
    outgoing[0] = command;
    chip_send(outgoing, 1);
    chip_write_pin(panel.command_pin, true);
    for (uint32_t index = size; index-- > 0; parameters >>= 8) outgoing[index] = parameters;
    if (size) chip_send(outgoing, size);
}

// Each entry is a command, a count and that many bytes. ST7735_NOP ends the list.
static void send_commands(const uint8_t *next) {
    while (*next != ST7735_NOP) {
        send_command(*next++, 0, 0);
        uint32_t size = *next++;
        for (uint32_t index = 0; index < size; index++) outgoing[index] = *next++;
        chip_send(outgoing, size);
    }
}

// The voltages and gamma curves that Arcade's own drivers set, so that games have the shades that their authors saw.
// clang-format off
static const uint8_t st7735_settings[] = {
    ST7735_COLMOD, 1, COLMOD_12_BITS,
    ST7735_GMCTRP1, 16, 0x02, 0x1c, 0x07, 0x12, 0x37, 0x32, 0x29, 0x2d, 0x29, 0x25, 0x2b, 0x39, 0x00, 0x01, 0x03, 0x10,
    ST7735_GMCTRN1, 16, 0x03, 0x1d, 0x07, 0x06, 0x2e, 0x2c, 0x29, 0x2d, 0x2e, 0x2e, 0x37, 0x3f, 0x00, 0x00, 0x02, 0x10,
    ST7735_NOP,
};

static const uint8_t ili9341_settings[] = {
    ILI9341_POWER_A, 5, 0x39, 0x2c, 0x00, 0x34, 0x02,
    ILI9341_POWER_B, 3, 0x00, 0xc1, 0x30,
    ILI9341_POWER_SEQUENCE, 4, 0x64, 0x03, 0x12, 0x81,
    ILI9341_DRIVER_TIMING_A, 3, 0x85, 0x00, 0x78,
    ILI9341_DRIVER_TIMING_B, 2, 0x00, 0x00,
    ILI9341_PUMP_RATIO, 1, 0x20,
    ILI9341_POWER_1, 1, 0x23,
    ILI9341_POWER_2, 1, 0x10,
    ILI9341_COMMON_VOLTAGE_1, 2, 0x3e, 0x28,
    ILI9341_COMMON_VOLTAGE_2, 1, 0x86,
    ILI9341_DISPLAY_FUNCTION, 3, 0x08, 0x82, 0x27,
    ILI9341_THREE_GAMMAS, 1, 0x00,
    ST7735_MADCTL, 1, MADCTL_BGR,
    ST7735_COLMOD, 1, COLMOD_16_BITS << 4 | COLMOD_16_BITS,
    ST7735_FRMCTR1, 2, 0x00, 0x18,
    ST7735_GMCTRP1, 15, 0x0f, 0x31, 0x2b, 0x0c, 0x0e, 0x08, 0x4e, 0xf1, 0x37, 0x07, 0x10, 0x03, 0x0e, 0x09, 0x00,
    ST7735_GMCTRN1, 15, 0x00, 0x0e, 0x14, 0x03, 0x11, 0x07, 0x31, 0xc1, 0x48, 0x08, 0x0f, 0x0c, 0x31, 0x36, 0x0f,
    ST7735_NOP,
};
// clang-format on

// Pixels.

typedef struct __attribute__((packed)) UnalignedWord {
    uint32_t word;
} UnalignedWord;

INLINE uint8_t *widen_column(uint8_t *to, const uint32_t *column, uint32_t band_count) {
    const uint8_t *pair = (const uint8_t *)column, *end = pair + band_count * 4;
    do {
#pragma GCC unroll 4
        for (int index = 0; index < 4; index++) ((UnalignedWord *)(to + 3 * index))->word = widened[pair[index]];
        to += BYTES_PER_BAND;
    } while ((pair += 4) != end);
    return to;
}

// Here the table has one pixel, twice, for each index.
INLINE uint8_t *double_column(uint8_t *to, const uint32_t *column, uint32_t band_count) {
    uint32_t *left = (uint32_t *)to, *right = left + band_count * PIXELS_PER_WORD;
    for (const uint32_t *end = column + band_count; column < end; column++) {
        uint32_t pixels = *column;
#pragma GCC unroll 8
        for (int index = 0; index < PIXELS_PER_WORD; index++) *left++ = *right++ = widened[pixels >> 4 * index & 15];
    }
    return (uint8_t *)right;
}

static void fill_widening_table(void) {
    for (uint32_t pair = 0; pair < 256; pair++) widened[pair] = (pair & 15) * 0x001011 + (pair >> 4) * 0x110100;
    for (uint32_t index = 0; is_doubled() && index < PALETTE_COLOURS; index++)
        widened[index] = __builtin_bswap16(index << 11 | index << 5 | index) * 0x10001;
}

// Moves as many unsent columns to `outgoing` as it holds, and returns their size.
static uint32_t widen_next_columns(void) {
    PanelArea *area = &panel.unsent;
    uint32_t band_count = area->band_count, stride = area->stride;
    uint32_t size = band_count * (is_doubled() ? BYTES_PER_DOUBLED_BAND : BYTES_PER_BAND);
    uint32_t count = TRANSFER_LIMIT / size < area->column_count ? TRANSFER_LIMIT / size : area->column_count;
    const uint32_t *column = area->pixels;
    area->column_count -= count;
    area->pixels += count * stride;
    for (uint8_t *to = outgoing, *end = to + count * size; to < end; column += stride)
        to = is_doubled() ? double_column(to, column, band_count) : widen_column(to, column, band_count);
    return count * size;
}

static void send_next_columns(void) {
    panel.is_sending = panel.unsent.column_count > 0;
    if (panel.is_sending) chip_start_sending(outgoing, widen_next_columns());
}

static uint32_t address_range(uint32_t offset, uint32_t first, uint32_t count) {
    uint32_t start = offset + (first << is_doubled());
    return start << 16 | (start + (count << is_doubled()) - 1);
}

// A doubled picture leaves no room for the status bar.
static void open_window(const PanelArea *area) {
    PanelArea *unsent = &panel.unsent;
    *unsent = *area;
    if (is_doubled() && area->first_band + area->band_count > SCREEN_BANDS && --unsent->band_count == 0) {
        unsent->column_count = 0;
        return;
    }
    uint32_t top = area->first_band * PIXELS_PER_WORD, height = unsent->band_count * PIXELS_PER_WORD;
    send_command(ST7735_CASET, address_range(panel.y_offset, top, height), 4);
    send_command(ST7735_RASET, address_range(panel.x_offset, area->left, area->column_count), 4);
    send_command(ST7735_RAMWR, 0, 0);
}

void panel_start_sending(const PanelArea *area) {
    open_window(area);
    send_next_columns();
}

void panel_send(const PanelArea *area) {
    open_window(area);
    while (panel.unsent.column_count > 0) chip_send(outgoing, widen_next_columns());
}

void panel_set_palette(const uint8_t *channels) {
    send_command(ST7735_RGBSET, 0, 0);
    for (int colour = 0; colour < PALETTE_COLOURS; colour++) {
        outgoing[RGBSET_RED + colour] = *channels++ >> 2;
        outgoing[RGBSET_GREEN + colour] = *channels++ >> 2;
        outgoing[RGBSET_BLUE + colour] = *channels++ >> 2;
    }
    chip_send(outgoing, RGBSET_SIZE);
}

// Starting.

static void open_control_lines(void) {
    panel.command_pin = config_output(CONFIG_DISPLAY_COMMAND_PIN, true);
    if (IS_HANDHELD && config_has(CONFIG_DISPLAY_SELECT_PIN)) {
        panel.has_select = true;
        panel.select_pin = config_output(CONFIG_DISPLAY_SELECT_PIN, true);
    }
}

// A panel may have no chip select, so the clock must be at rest before it leaves reset.
static void open_spi(uint32_t megahertz) {
    uint32_t clock_pin = config_pin(CONFIG_DISPLAY_CLOCK_PIN), data_pin = config_pin(CONFIG_DISPLAY_DATA_PIN);
    if (!chip_open_spi(clock_pin, data_pin, megahertz, send_next_columns))
        config_refuse(CONFIG_DISPLAY_CLOCK_PIN, PANIC_CODE_NO_SUCH_PIN);
}

// Nothing is ever read from the panel.
static void open_parallel(uint32_t strobe_cycles) {
    if (config_has(CONFIG_DISPLAY_READ_PIN)) config_output(CONFIG_DISPLAY_READ_PIN, true);
    if (!chip_open_parallel(config_pin(CONFIG_DISPLAY_DATA_PIN), strobe_cycles, send_next_columns))
        config_refuse(CONFIG_DISPLAY_BUS, PANIC_CODE_SCREEN);
}

static void reset_controller(void) {
    if (IS_HANDHELD && !config_has(CONFIG_DISPLAY_RESET_PIN)) {
        send_command(ST7735_SWRESET, 0, 0);
    } else {
        uint32_t reset_pin = config_output(CONFIG_DISPLAY_RESET_PIN, false);
        wait_millis(1);
        chip_write_pin(reset_pin, true);
    }
    wait_millis(ST7735_SETTLE_MILLIS);
}

static void refuse_shield(const char *name) {
    say("unsupported display: ");
    say(name);
    say("\r\n");
    panic_with_code(PANIC_CODE_SCREEN);
}

// Resets the shield until one answers, and gives its shift register.
static uint32_t find_shield(uint32_t options) {
    for (bool is_first = true;; is_first = false) {
        reset_controller();
        uint32_t bits = read_shift_register(SHIELD_BITS);
        if (bits != 0) return bits;
        if (options & OPTION_SHIELD_OPTIONAL) return PANEL_ST7735 << SHIELD_PANEL_SHIFT;
        if (is_first) say("waiting for a display shield\r\n");
    }
}

// The line period and the porches, as FRMCTR1 takes them. A last byte of TIMING_END is not sent.
enum { ST7735_TIMING = 0x000603, ILI9163C_TIMING = 0x0e14ff, TIMING_END = 0xff, KEEP_TIMING = 0xffffff };
enum { KEEP_MADCTL = 0xff };

// A shield says for itself which panel it has, and how that is mounted.
static PanelSetup open_shield(void) {
    PanelSetup setup = {config_value(CONFIG_DISPLAY_OPTIONS, 0) & ~(MADCTL_MX | MADCTL_MY), ST7735_TIMING};
    open_spi(config_value(CONFIG_SHIELD_MEGAHERTZ, 32));
    uint32_t shield = find_shield(setup.options), kind = shield >> SHIELD_PANEL_SHIFT & SHIELD_PANEL_MASK;
    if (shield == SHIELD_JACDAC) refuse_shield("Jacdac");
    if (kind < PANEL_ST7735 || kind > PANEL_INVERTED_ST7735) refuse_shield((char[]){'#', '0' + kind, 0});
    setup.options |= shield & SHIELD_ROWS_REVERSED ? MADCTL_MY : MADCTL_MX;
    if (kind == PANEL_INVERTED_ST7735) setup.options |= OPTION_INVERT;
    if (kind == PANEL_ILI9163C) setup = (PanelSetup){setup.options | MADCTL_BGR, ILI9163C_TIMING};
    return setup;
}

static PanelSetup open_built_in_panel(void) {
    enum { USUAL_MEGAHERTZ = 15 };
    uint32_t bus = config_value(CONFIG_DISPLAY_BUS, 0), speed = (uint8_t)bus;
    switch (bus >> BUS_KIND_SHIFT) {
    case BUS_SPI: open_spi(speed ? speed : USUAL_MEGAHERTZ); break;
    case BUS_PARALLEL: open_parallel(speed); break;
    default: config_refuse(CONFIG_DISPLAY_BUS, PANIC_CODE_SCREEN);
    }
    reset_controller();
    return (PanelSetup){config_value(CONFIG_DISPLAY_OPTIONS, MADCTL_MX),
                        config_value(CONFIG_DISPLAY_TIMING, ST7735_TIMING)};
}

static void wake_controller(PanelSetup setup) {
    send_command(ST7735_SLPOUT, 0, 0);
    wait_millis(ST7735_SETTLE_MILLIS);
    send_commands(is_doubled() ? ili9341_settings : st7735_settings);
    if (!IS_HANDHELD || (uint8_t)setup.options != KEEP_MADCTL) send_command(ST7735_MADCTL, setup.options, 1);
    bool is_short = (uint8_t)setup.timing == TIMING_END;
    if (setup.timing != KEEP_TIMING) send_command(ST7735_FRMCTR1, setup.timing >> 8 * is_short, 3 - is_short);
    send_command(setup.options & OPTION_INVERT ? ST7735_INVON : ST7735_INVOFF, 0, 0);
    send_command(ST7735_DISPON, 0, 0);
}

static int32_t display_type(void) {
    return IS_HANDHELD ? config_value(CONFIG_DISPLAY_TYPE, DISPLAY_ST7735) : DISPLAY_SHIELD;
}

static void start_panel(void) {
    panel.is_doubled = display_type() == DISPLAY_ILI9341;
    fill_widening_table();
    open_control_lines();
    PanelSetup setup = display_type() == DISPLAY_SHIELD ? open_shield() : open_built_in_panel();
    panel.x_offset = setup.options >> 8;
    panel.y_offset = setup.options >> 16;
    wake_controller(setup);
    if (config_has(CONFIG_BACKLIGHT_PIN)) config_output(CONFIG_BACKLIGHT_PIN, true);
    panel.is_started = true;
    if (IS_HANDHELD) LINK_ALSO(panic_screen_draw);
}

// An unknown panel has been started as an ST7735 by now, since most take the same commands and may show the message.
static void check_panel_kind(void) {
    int32_t type = display_type(), height = is_doubled() ? 2 * SCREEN_HEIGHT : PANEL_HEIGHT;
    if (type != DISPLAY_ST7735 && type != DISPLAY_ILI9341 && type != DISPLAY_SHIELD)
        config_refuse(CONFIG_DISPLAY_TYPE, PANIC_CODE_SCREEN);
    if (config_value(CONFIG_DISPLAY_WIDTH, SCREEN_WIDTH) != SCREEN_WIDTH << is_doubled())
        config_refuse(CONFIG_DISPLAY_WIDTH, PANIC_CODE_SCREEN);
    if (config_value(CONFIG_DISPLAY_HEIGHT, PANEL_HEIGHT) != height)
        config_refuse(CONFIG_DISPLAY_HEIGHT, PANIC_CODE_SCREEN);
}

void panel_claim(void) {
    if (!panel.is_started) {
        start_panel();
        if (IS_HANDHELD) check_panel_kind();
    }
    while (panel.is_sending) wait_millis(0);
}

void panel_sleep(void) { send_command(ST7735_SLPIN, 0, 0); }

// Starting may itself panic, which within a handler would lock the processor up. So only a panel that runs is used.
bool panel_seize(void) {
    if (!IS_HANDHELD || !panel.is_started) return false;
    chip_finish_sending();
    return true;
}
