// The display's bus on the STM32: the SPI unit that has its pins, or the STM32F412's parallel bus. DMA feeds either.
#include <stddef.h>

#include "runtime/chips/peripherals.h"
#include "runtime/chips/stm32f4/stm32f4.h"

#define PIN_SET(first, second) (1ULL << (first) | 1ULL << (second))

typedef struct SpiUnit {
    uint64_t clock_pins, data_pins;
    uint32_t base;
    DmaStream stream;
    uint8_t function;
} SpiUnit;

static const SpiUnit units[] = {
    {PIN_SET(STM_PA + 5, STM_PB + 3), PIN_SET(STM_PA + 7, STM_PB + 5), STM_SPI1, {2, 3, 3, 59}, 5},
    {PIN_SET(STM_PB + 10, STM_PB + 13), PIN_SET(STM_PB + 15, STM_PC + 3), STM_SPI2, {1, 4, 0, 15}, 5},
    {PIN_SET(STM_PB + 3, STM_PC + 10), PIN_SET(STM_PB + 5, STM_PC + 12), STM_SPI3, {1, 5, 0, 16}, 6},
};

// Only DMA2 copies within memory, which is where the parallel bus appears.
static const DmaStream parallel_stream = {2, 0, 0, 56};

static struct {
    uint32_t spi;  // 0 for the parallel bus
    const DmaStream *stream;
    void (*on_sent)(void);
} bus;

// When the stream ends, SPI has up to two bytes left to shift out.
void chip_finish_sending(void) {
    while (STREAM_REGISTER(bus.stream, DMA_S0CR) & DMA_EN) continue;
    if (!bus.spi) return;
    while (!(REGISTER(bus.spi, SPI_SR) & SPI_TXE)) continue;
    while (REGISTER(bus.spi, SPI_SR) & SPI_BSY) continue;
}

static void on_stream_end(void) {
    if (!(take_dma_flags(bus.stream) & DMA_TCIF0)) return;
    chip_finish_sending();
    bus.on_sent();
}

static void open_stream(const DmaStream *stream, void (*on_sent)(void)) {
    bus.stream = stream;
    bus.on_sent = on_sent;
    board_attach_interrupt(stream->interrupt, on_stream_end);
}

static void open_unit(const SpiUnit *unit, uint32_t megahertz) {
    uint32_t fastest = unit->base < STM_APB2 ? MEGAHERTZ / 4 : MEGAHERTZ / 2, halvings = 0;
    while (halvings < 7 && fastest > megahertz << halvings) halvings++;
    bus.spi = unit->base;
    enable_clock(bus.spi);
    REGISTER(bus.spi, SPI_CR2) = SPI_TXDMAEN;
    REGISTER(bus.spi, SPI_CR1) = SPI_MSTR | SPI_SSM | SPI_SSI | halvings << SPI_BR_SHIFT;
    REGISTER(bus.spi, SPI_CR1) |= SPI_SPE;
}

bool chip_open_spi(uint32_t clock_pin, uint32_t data_pin, uint32_t megahertz, void (*on_sent)(void)) {
    for (const SpiUnit *unit = units; unit < units + sizeof units / sizeof *units; unit++) {
        if (!(unit->clock_pins >> clock_pin & unit->data_pins >> data_pin & 1)) continue;
        open_unit(unit, megahertz);
        connect_pin(clock_pin, unit->function);
        connect_pin(data_pin, unit->function);
        open_stream(&unit->stream, on_sent);
        return true;
    }
    return false;
}

// The pins are those of the 64-pin package. A chip with no FSMC has no bit for its clock either.
bool chip_open_parallel(uint32_t write_pin, uint32_t strobe_cycles, void (*on_sent)(void)) {
    static const uint8_t data_pins[] = {STM_PB + 14, STM_PC + 6, STM_PC + 11, STM_PC + 12,
                                        STM_PA + 2,  STM_PA + 3, STM_PA + 4,  STM_PA + 5};
    if (write_pin != STM_PC + 2 && write_pin != STM_PD + 2) return false;
    REGISTER(STM_RCC, RCC_AHB3ENR) |= RCC_FSMCEN;
    if (!(REGISTER(STM_RCC, RCC_AHB3ENR) & RCC_FSMCEN)) return false;
    REGISTER(STM_FSMC, FSMC_BCR1) = FSMC_RESERVED | FSMC_WREN | FSMC_EXTMOD | FSMC_WFDIS;
    REGISTER(STM_FSMC, FSMC_BWTR1) = FSMC_BWTR_RESERVED | 1 << FSMC_ADDHLD_SHIFT | strobe_cycles << FSMC_DATAST_SHIFT;
    REGISTER(STM_FSMC, FSMC_BCR1) |= FSMC_MBKEN;
    for (int bit = 0; bit < 8; bit++) connect_pin(data_pins[bit], bit < 4 ? 10 : 12);
    connect_pin(write_pin, write_pin == STM_PD + 2 ? 10 : 12);
    STREAM_REGISTER(&parallel_stream, DMA_S0FCR) = DMA_DMDIS;
    open_stream(&parallel_stream, on_sent);
    return true;
}

// In a copy within memory, the "peripheral" is the source.
static void start_transfer(const uint8_t *bytes, uint32_t size, uint32_t control) {
    if (bus.spi)
        start_dma(bus.stream, control | DMA_FROM_MEMORY | DMA_MINC, bus.spi + SPI_DR, (uint32_t)bytes, size);
    else
        start_dma(bus.stream, control | DMA_WITHIN_MEMORY | DMA_PINC, (uint32_t)bytes, STM_PARALLEL_BUS, size);
}

void chip_start_sending(const uint8_t *bytes, uint32_t size) { start_transfer(bytes, size, DMA_TCIE); }

void chip_send(const uint8_t *bytes, uint32_t size) {
    start_transfer(bytes, size, 0);
    chip_finish_sending();
}
