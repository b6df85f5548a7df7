// The display's bus on the SAMD: the SERCOM that has its pins, as an SPI master that DMA feeds.
#include <stddef.h>

#include "runtime/chips/peripherals.h"
#include "runtime/chips/samd51/samd51.h"

// A SERCOM has four pads. As SPI its clock is on pad 1, and it sends on pad 0 or pad 3.
enum { CLOCK_PAD = 1 };

// The pins that can be those three pads, in each of the two functions.
typedef struct PadPins {
    uint8_t unit, function, pins[4];
} PadPins;

enum { A = SAMD_PA, B = SAMD_PB, FIRST = FUNCTION_SERCOM, OTHER = FUNCTION_OTHER_SERCOM, NO = 0xff };

static const PadPins pad_pins[] = {
    {0, FIRST, {A + 8, A + 9, NO, A + 11}},   {0, OTHER, {A + 4, A + 5, NO, A + 7}},
    {1, FIRST, {A + 16, A + 17, NO, A + 19}}, {1, FIRST, {NO, NO, NO, B + 23}},
    {1, OTHER, {A + 0, A + 1, NO, A + 31}},   {2, FIRST, {A + 12, A + 13, NO, A + 15}},
    {2, OTHER, {A + 9, A + 8, NO, A + 11}},   {3, FIRST, {A + 22, A + 23, NO, A + 25}},
    {3, OTHER, {A + 17, A + 16, NO, A + 19}}, {3, OTHER, {NO, NO, NO, A + 21}},
    {4, FIRST, {B + 12, B + 13, NO, B + 15}}, {4, OTHER, {A + 13, A + 12, NO, A + 15}},
    {4, OTHER, {B + 8, B + 9, NO, B + 11}},   {5, FIRST, {B + 16, B + 17, NO, A + 21}},
    {5, OTHER, {A + 23, A + 22, NO, A + 25}}, {5, OTHER, {B + 2, B + 3, NO, B + 1}},
    {5, OTHER, {B + 31, B + 30, NO, B + 23}},
};

static const uint32_t bases[] = {SAMD_SERCOM0, SAMD_SERCOM1, SAMD_SERCOM2, SAMD_SERCOM3, SAMD_SERCOM4, SAMD_SERCOM5};
static const uint8_t clock_ids[] = {7, 8, 23, 24, 34, 35};

static struct {
    uint32_t base;
    void (*on_sent)(void);
} bus;

static const PadPins *find_pad(uint32_t unit, uint32_t pad, uint32_t pin) {
    for (const PadPins *row = pad_pins; row < pad_pins + sizeof pad_pins / sizeof *pad_pins; row++)
        if (row->unit == unit && row->pins[pad] == pin) return row;
    return NULL;
}

// When the channel ends, the SERCOM has up to two bytes left to shift out.
void chip_finish_sending(void) {
    while (REGISTER(dma_base(DMA_DISPLAY), DMAC_CHCTRLA) & SAMD_ENABLE) continue;
    while (!(REGISTER_8(bus.base, SERCOM_INTFLAG) & SERCOM_TXC)) continue;
}

static void on_block_sent(void) {
    if (!take_dma_flag(DMA_DISPLAY)) return;
    chip_finish_sending();
    bus.on_sent();
}

// Its receiver stays off, and is pointed at the one pad that is never used.
static void open_unit(uint32_t unit, uint32_t data_pad, uint32_t megahertz) {
    enum { FASTEST = SAMD_DFLL_MEGAHERTZ / 2, UNUSED_PAD = 2, SEND_ON_PAD_3 = 2 };
    bus.base = bases[unit];
    enable_bus_clock(bus.base);
    connect_clock(clock_ids[unit], CLOCK_48_MHZ);
    REGISTER(bus.base, SAMD_CTRLA) = SERCOM_SPI_MASTER << SERCOM_MODE_SHIFT | UNUSED_PAD << SERCOM_DIPO_SHIFT |
                                     (data_pad ? SEND_ON_PAD_3 : 0) << SERCOM_DOPO_SHIFT;
    REGISTER_8(bus.base, SERCOM_BAUD) = (FASTEST - 1) / megahertz;
    REGISTER(bus.base, SAMD_CTRLA) |= SAMD_ENABLE;
    synchronize(bus.base, SERCOM_SYNCBUSY);
    open_dma(DMA_DISPLAY, DMAC_TRIGGER_SERCOM0_TX + 2 * unit, on_block_sent);
}

bool chip_open_spi(uint32_t clock_pin, uint32_t data_pin, uint32_t megahertz, void (*on_sent)(void)) {
    for (uint32_t unit = 0; unit < sizeof clock_ids; unit++) {
        uint32_t data_pad = find_pad(unit, 0, data_pin) ? 0 : 3;
        const PadPins *clock = find_pad(unit, CLOCK_PAD, clock_pin), *data = find_pad(unit, data_pad, data_pin);
        if (!clock || !data) continue;
        bus.on_sent = on_sent;
        open_unit(unit, data_pad, megahertz);
        connect_pin(clock_pin, clock->function);
        connect_pin(data_pin, data->function);
        return true;
    }
    return false;
}

bool chip_open_parallel(uint32_t write_pin, uint32_t strobe_cycles, void (*on_sent)(void)) {
    (void)write_pin, (void)strobe_cycles, (void)on_sent;
    return false;
}

static void start_transfer(const uint8_t *bytes, uint32_t size, bool interrupts) {
    dma_descriptors[DMA_DISPLAY] = (DmaDescriptor){DESCRIPTOR_VALID | DESCRIPTOR_INTERRUPT | DESCRIPTOR_SRCINC, size,
                                                   (uint32_t)bytes + size, bus.base + SERCOM_DATA, 0};
    start_dma(DMA_DISPLAY, interrupts);
}

void chip_start_sending(const uint8_t *bytes, uint32_t size) { start_transfer(bytes, size, true); }

void chip_send(const uint8_t *bytes, uint32_t size) {
    start_transfer(bytes, size, false);
    chip_finish_sending();
}
