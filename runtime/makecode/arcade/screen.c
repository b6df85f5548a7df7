// The shield's ST7735 panel, on SPIM3.
//
// Pixels go out in 12-bit colour with the palette index in all three channels, and the panel's own lookup table turns
// that into the palette's colour. An update copies the picture, and an interrupt handler sends the part that changed
// while the program draws the next frame.
#include "runtime/chips/board.h"
#include "runtime/chips/nrf5/registers.h"
#include "runtime/makecode/arcade/buttons.h"
#include "runtime/makecode/arcade/config.h"
#include "runtime/makecode/arcade/shield.h"
#include "runtime/makecode/image/image.h"

enum { PALETTE_COLOURS = 16 };
enum { PANEL_BANDS = PANEL_HEIGHT / PIXELS_PER_WORD, SCREEN_BANDS = SCREEN_HEIGHT / PIXELS_PER_WORD };
enum { BYTES_PER_BAND = PIXELS_PER_WORD * 3 / 2, COLUMNS_PER_TRANSFER = 8 };

// DISPLAY_CFG0 has the low bits of MADCTL, then a byte each for the picture's offset in x and in y, then these.
enum { OPTION_MADCTL_MASK = 0x3f, OPTION_INVERT = 1 << 24, OPTION_SHIELD_OPTIONAL = 1 << 25 };

// Columns from `left` up to `right`, and a bit for each band of 8 rows.
typedef struct Region {
    uint32_t left, right, bands;
} Region;

static const Region whole_panel = {0, SCREEN_WIDTH, (1 << PANEL_BANDS) - 1};

static struct {
    bool is_started;
    volatile bool is_sending;
    uint8_t command_pin, x_offset, y_offset;
    Region stale;  // where the panel differs from `shown`
    uint32_t next_column, end_column, first_band, band_count;
} screen;

static uint32_t shown[SCREEN_WIDTH][PANEL_BANDS];
static uint32_t widened[256];  // two pixels as the three bytes that the panel takes

// DMA reaches only RAM. The last pair's store spills one byte.
static uint8_t outgoing[COLUMNS_PER_TRANSFER * PANEL_BANDS * BYTES_PER_BAND + 1];

static void wait_millis(uint32_t millis) {
    for (uint32_t end = board_millis() + millis + 1; (int32_t)(end - board_millis()) > 0;) board_sleep_until(end);
}

static void start_transfer(uint32_t size) {
    __asm__ volatile("" ::: "memory");
    REGISTER(NRF_SPIM3, SPIM_END) = 0;
    REGISTER(NRF_SPIM3, SPIM_TXD_MAXCNT) = size;
    REGISTER(NRF_SPIM3, SPIM_START) = 1;
}

static void transfer(uint32_t size) {
    if (size == 0) return;
    start_transfer(size);
    while (!REGISTER(NRF_SPIM3, SPIM_END)) continue;
}

// Sends the last `size` bytes of `parameters` after the command, the highest first.
static void send_command(PanelCommand command, uint32_t parameters, uint32_t size) {
    write_pin(screen.command_pin, false);
    outgoing[0] = command;
    transfer(1);
    write_pin(screen.command_pin, true);
    for (uint32_t index = size; index-- > 0; parameters >>= 8) outgoing[index] = parameters;
    transfer(size);
}

typedef struct __attribute__((packed)) UnalignedWord {
    uint32_t word;
} UnalignedWord;

static void send_next_columns(void) {
    uint8_t *to = outgoing;
    for (int count = 0; count < COLUMNS_PER_TRANSFER && screen.next_column < screen.end_column; count++) {
        const uint8_t *pair = (const uint8_t *)&shown[screen.next_column++][screen.first_band];
        const uint8_t *end = pair + screen.band_count * 4;
        do {
#pragma GCC unroll 4
            for (int index = 0; index < 4; index++) ((UnalignedWord *)(to + 3 * index))->word = widened[pair[index]];
            to += BYTES_PER_BAND;
        } while ((pair += 4) != end);
    }
    if (to != outgoing) {
        start_transfer(to - outgoing);
        return;
    }
    REGISTER(NRF_SPIM3, NRF_INTENCLR) = NRF_EVENT_BIT(SPIM_END);
    screen.is_sending = false;
}

static uint32_t address_range(uint32_t first, uint32_t count) { return first << 16 | (first + count - 1); }

static void send_stale_region(void) {
    Region region = screen.stale;
    if (region.bands == 0) return;
    screen.stale = (Region){SCREEN_WIDTH, 0, 0};
    screen.next_column = region.left;
    screen.end_column = region.right;
    screen.first_band = __builtin_ctz(region.bands);
    screen.band_count = 32 - __builtin_clz(region.bands) - screen.first_band;
    uint32_t top = screen.y_offset + screen.first_band * PIXELS_PER_WORD;
    send_command(ST7735_CASET, address_range(top, screen.band_count * PIXELS_PER_WORD), 4);
    send_command(ST7735_RASET, address_range(screen.x_offset + region.left, region.right - region.left), 4);
    send_command(ST7735_RAMWR, 0, 0);
    screen.is_sending = true;
    __asm__ volatile("" ::: "memory");
    REGISTER(NRF_SPIM3, NRF_INTENSET) = NRF_EVENT_BIT(SPIM_END);  // the command's END is still set, so this interrupts
}

static void say(const char *text) {
    while (*text) board_write_byte(*text++);
}

static void refuse_panel(const char *name) {
    say("unsupported display: ");
    say(name);
    say("\r\n");
    panic_with_code(PANIC_CODE_SCREEN);
}

// Resets the shield until one answers, and gives its shift register.
static uint32_t find_shield(uint32_t options) {
    for (bool is_first = true;; is_first = false) {
        uint32_t reset_pin = config_output(CONFIG_DISPLAY_RESET_PIN, false);
        wait_millis(1);
        write_pin(reset_pin, true);
        wait_millis(ST7735_SETTLE_MILLIS);
        uint32_t bits = read_shift_register(SHIELD_BITS);
        if (bits != 0) return bits;
        if (options & OPTION_SHIELD_OPTIONAL) return PANEL_ST7735 << SHIELD_PANEL_SHIFT;
        if (is_first) say("waiting for a display shield\r\n");
    }
}

// The panel has no chip select, so the clock must be at rest before it leaves reset.
static void start_spi(void) {
    int32_t megahertz = config_value(CONFIG_DISPLAY_MEGAHERTZ, 32);
    uint32_t slower = megahertz < 16 ? SPI_8_MHZ : SPIM_16_MHZ;
    screen.command_pin = config_output(CONFIG_DISPLAY_COMMAND_PIN, true);
    REGISTER(NRF_SPIM3, SPI_PSELSCK) = config_output(CONFIG_DISPLAY_CLOCK_PIN, false);
    REGISTER(NRF_SPIM3, SPI_PSELMOSI) = config_output(CONFIG_DISPLAY_DATA_PIN, false);
    REGISTER(NRF_SPIM3, SPI_FREQUENCY) = megahertz < 32 ? slower : SPIM_32_MHZ;
    REGISTER(NRF_SPIM3, SPIM_TXD_PTR) = (uint32_t)outgoing;
    REGISTER(NRF_SPIM3, NRF_ENABLE) = SPIM_ENABLED;
    board_attach_interrupt(NRF_INTERRUPT(NRF_SPIM3), send_next_columns);
}

// The curves that Arcade's own driver sets, so that games have the shades that their authors saw.
static void send_gamma_curves(void) {
    static const uint8_t curves[2][16] = {
        {0x02, 0x1c, 0x07, 0x12, 0x37, 0x32, 0x29, 0x2d, 0x29, 0x25, 0x2b, 0x39, 0x00, 0x01, 0x03, 0x10},
        {0x03, 0x1d, 0x07, 0x06, 0x2e, 0x2c, 0x29, 0x2d, 0x2e, 0x2e, 0x37, 0x3f, 0x00, 0x00, 0x02, 0x10},
    };
    for (int which = 0; which < 2; which++) {
        send_command(ST7735_GMCTRP1 + which, 0, 0);
        for (uint32_t index = 0; index < sizeof curves[0]; index++) outgoing[index] = curves[which][index];
        transfer(sizeof curves[0]);
    }
}

static void start_panel(void) {
    enum { ST7735_TIMING = 0x000603, ILI9163C_TIMING = 0x0e14 };  // the line period and porches of shields' panels
    uint32_t options = config_value(CONFIG_DISPLAY_OPTIONS, 0);
    screen.is_started = true;
    screen.x_offset = options >> 8;
    screen.y_offset = options >> 16;
    for (uint32_t pair = 0; pair < 256; pair++) widened[pair] = (pair & 15) * 0x001011 + (pair >> 4) * 0x110100;
    start_spi();
    uint32_t shield = find_shield(options), kind = shield >> SHIELD_PANEL_SHIFT & SHIELD_PANEL_MASK;
    if (shield == SHIELD_JACDAC) refuse_panel("Jacdac");
    if (kind < PANEL_ST7735 || kind > PANEL_INVERTED_ST7735) refuse_panel((char[]){'#', '0' + kind, 0});
    send_command(ST7735_SLPOUT, 0, 0);
    wait_millis(ST7735_SETTLE_MILLIS);
    send_command(ST7735_COLMOD, COLMOD_12_BITS, 1);
    send_gamma_curves();
    if (kind == PANEL_ILI9163C) options |= MADCTL_BGR;
    send_command(ST7735_MADCTL,
                 (options & OPTION_MADCTL_MASK) | (shield & SHIELD_ROWS_REVERSED ? MADCTL_MY : MADCTL_MX), 1);
    if (kind == PANEL_ILI9163C)
        send_command(ST7735_FRMCTR1, ILI9163C_TIMING, 2);
    else
        send_command(ST7735_FRMCTR1, ST7735_TIMING, 3);
    send_command(kind == PANEL_INVERTED_ST7735 || options & OPTION_INVERT ? ST7735_INVON : ST7735_INVOFF, 0, 0);
    send_command(ST7735_DISPON, 0, 0);
    if (screen_has_backlight()) config_output(CONFIG_BACKLIGHT_PIN, true);
}

// After this the bus, `outgoing` and `shown` are the thread's.
static void claim_panel(void) {
    if (!screen.is_started) start_panel();
    while (screen.is_sending) wait_millis(0);
}

void screen_set_palette(Value buffer) {
    if (as_buffer(buffer)->length != 3 * PALETTE_COLOURS) panic_with_code(PANIC_CODE_SCREEN);
    claim_panel();
    send_command(ST7735_RGBSET, 0, 0);
    const uint8_t *channel = as_buffer(buffer)->bytes;
    for (int colour = 0; colour < PALETTE_COLOURS; colour++) {
        outgoing[RGBSET_RED + colour] = *channel++ >> 2;
        outgoing[RGBSET_GREEN + colour] = *channel++ >> 2;
        outgoing[RGBSET_BLUE + colour] = *channel++ >> 2;
    }
    transfer(RGBSET_SIZE);
    screen.stale = whole_panel;  // the table applies as pixels arrive
}

static void take_picture(const Image *image, uint32_t first_band, uint32_t band_count) {
    if (image->depth != COLOUR_DEPTH || image->width != SCREEN_WIDTH || image->height != band_count * PIXELS_PER_WORD)
        panic_with_code(PANIC_CODE_SCREEN);
    claim_panel();
    const uint32_t *from = (const uint32_t *)image_pixels(image);
    for (uint32_t x = 0; x < SCREEN_WIDTH; x++) {
        uint32_t *to = &shown[x][first_band], bands = 0, band = 1 << first_band, end = band << band_count;
        do {
            uint32_t word = *from++;
            if (word != *to++) {
                to[-1] = word;
                bands |= band;
            }
        } while ((band <<= 1) != end);
        if (bands == 0) continue;
        screen.stale.bands |= bands;
        if (x < screen.stale.left) screen.stale.left = x;
        if (x >= screen.stale.right) screen.stale.right = x + 1;
    }
}

void screen_update(Value image) {
    take_picture(as_image(image), 0, SCREEN_BANDS);
    send_stale_region();
}

void screen_update_status_bar(Value image) { take_picture(as_image(image), SCREEN_BANDS, PANEL_BANDS - SCREEN_BANDS); }

int32_t screen_has_backlight(void) { return config_value(CONFIG_BACKLIGHT_PIN, CONFIG_MISSING) != CONFIG_MISSING; }

// The level is a percentage of perceived brightness, so the duty is its square. PWM3 holds its last value for ever.
void screen_set_brightness(int32_t level) {
    static uint16_t duty;
    if (!screen_has_backlight()) return;
    level = clamp(level, 0, 100);
    duty = PWM_STARTS_HIGH | level * level;
    __asm__ volatile("" ::: "memory");
    REGISTER(NRF_PWM3, PWM_PSEL) = config_pin(CONFIG_BACKLIGHT_PIN);
    REGISTER(NRF_PWM3, NRF_ENABLE) = 1;
    REGISTER(NRF_PWM3, PWM_COUNTERTOP) = 100 * 100;
    REGISTER(NRF_PWM3, PWM_SEQ_PTR) = (uint32_t)&duty;
    REGISTER(NRF_PWM3, PWM_SEQ_CNT) = 1;
    REGISTER(NRF_PWM3, PWM_SEQSTART) = 1;
}

// Only the reset button ends this.
void screen_sleep(void) {
    claim_panel();
    screen_set_brightness(0);
    send_command(ST7735_SLPIN, 0, 0);
    REGISTER(NRF_TIMER3, TIMER_STOP) = 1;
    board_exit();
}
