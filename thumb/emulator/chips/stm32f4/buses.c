// The STM32's ways to a display: SPI as a master, and the STM32F412's parallel bus (FSMC).
#include "thumb/emulator/chips/spi_line.h"
#include "thumb/emulator/chips/stm32f4/units.h"

enum { SPI_CPHA = 1, SPI_CPOL = 2, SPI_LSBFIRST = 1 << 7, SPI_DFF = 1 << 11, SPI_I2SCFGR = 0x1c };

typedef struct Spi {
    Unit unit;
    SpiLine line;
} Spi;

static bool is_sending(const Unit *unit) {
    return (unit_get(unit, SPI_CR1) & (SPI_SPE | SPI_MSTR)) == (SPI_SPE | SPI_MSTR);
}

Nanoseconds stm_spi_demand(const Unit *unit, int request, uint32_t count) {
    const SpiLine *line = &((const Spi *)unit)->line;
    uint32_t requests = is_sending(unit) ? unit_get(unit, SPI_CR2) : 0;
    if (!(requests & SPI_TXDMAEN)) return NEVER;
    if (request == REQUEST_SEND) return spi_feeding_time(line, count);
    return requests & SPI_RXDMAEN ? spi_duration(line, count) + 1 : NEVER;
}

void stm_feed_spi(Unit *unit, Nanoseconds start, const uint8_t *bytes, uint32_t count) {
    SpiLine *line = &((Spi *)unit)->line;
    queue_spi(line, start, bytes, count);
    set_alarm(unit->alarm, line->end);
}

// A display takes bits as the clock rises, the highest first.
static void finish_sending(Unit *unit) {
    uint32_t control = unit_get(unit, SPI_CR1);
    int clock_pin = stm_signal_pin(unit, SIGNAL_CLOCK), data_pin = stm_signal_pin(unit, SIGNAL_DATA);
    if (clock_pin < 0 || data_pin < 0) object_to(unit, "sent with no pin for its clock or its data");
    if (control & (SPI_LSBFIRST | SPI_DFF) || !(control & SPI_CPHA) != !(control & SPI_CPOL))
        object_to(unit, "sent in a format that no part takes");
    deliver_spi(unit->machine, &((Spi *)unit)->line, clock_pin, data_pin);
    unit_set_bits(unit, SPI_SR, SPI_RXNE, true);
}

static void show_status(Unit *unit, uint32_t offset) {
    (void)offset;
    const SpiLine *line = &((Spi *)unit)->line;
    unit_set_bits(unit, SPI_SR, SPI_TXE, spi_has_room(line, machine_time(unit->machine)));
    unit_set_bits(unit, SPI_SR, SPI_BSY, line->bytes.length);
}

static void read_spi(Unit *unit, uint32_t offset) {
    if (offset == SPI_DR) unit_set_bits(unit, SPI_SR, SPI_RXNE, false);
}

static void write_spi(Unit *unit, uint32_t offset, uint32_t old) {
    (void)old;
    uint32_t control = unit_get(unit, SPI_CR1), divisor = 2U << (control >> SPI_BR_SHIFT & 7);
    ((Spi *)unit)->line.byte_picoseconds = 8000ULL * MILLISECOND * divisor / stm_of(unit)->bus_kilohertz[stm_apb(unit)];
    if (offset == SPI_CR1 && is_sending(unit) && control & SPI_SSM && !(control & SPI_SSI))
        object_to(unit, "is a master that is also selected as a slave");
    if (offset != SPI_DR)
        stm_serve_requests(unit);
    else if (!is_sending(unit) || !(unit_get(unit, SPI_SR) & SPI_TXE))
        object_to(unit, "was given a byte that it cannot take");
    else
        stm_feed_spi(unit, machine_time(unit->machine), &(uint8_t){(uint8_t)unit_get(unit, SPI_DR)}, 1);
}

static void reset_spi(Unit *unit) {
    SpiLine *line = &((Spi *)unit)->line;
    line->bytes.arena = unit->machine->arena;
    line->bytes.length = line->end = 0;
}

static const UnitRegister spi_registers[] = {
    {SPI_CR1, 4, .count = 2},
    {SPI_SR, 4, .action = IS_READ_ONLY},
    {SPI_DR, 4, .action = IS_COMMAND},
    {SPI_I2SCFGR, .size = 4},
};

const UnitKind stm_spi_kind = {sizeof(Spi),
                               UNIT_REGISTERS(spi_registers),
                               .reset = reset_spi,
                               .before_access = show_status,
                               .after_read = read_spi,
                               .after_write = write_spi,
                               .on_alarm = finish_sending};

// A write takes its set-up, its strobe and two more cycles.
Nanoseconds stm_parallel_demand(const Unit *unit, uint32_t count) {
    enum { FSMC_BTR1 = 0x004 };
    uint32_t timing = unit_get(unit, unit_get(unit, FSMC_BCR1) & FSMC_EXTMOD ? FSMC_BWTR1 : FSMC_BTR1);
    uint64_t cycles = (timing & 15) + (timing >> FSMC_DATAST_SHIFT & 255) + 2;
    return count * cycles * MILLISECOND / stm_of(unit)->core_kilohertz;
}

void stm_feed_parallel(Unit *unit, const uint8_t *bytes, uint32_t count) {
    enum { KIND_OF_MEMORY = 0x3e, READY = FSMC_MBKEN | FSMC_WREN };
    int write_pin = stm_signal_pin(unit, SIGNAL_WRITE);
    for (int bit = 0; bit < 8; bit++)
        if (stm_signal_pin(unit, SIGNAL_BIT + bit) < 0) write_pin = -1;
    if (!stm_has_clock(unit) || (unit_get(unit, FSMC_BCR1) & (READY | KIND_OF_MEMORY)) != READY)
        object_to(unit, "was given bytes, but is not set to write to an 8-bit memory");
    else if (write_pin < 0)
        object_to(unit, "wrote without all of its pins");
    else
        transfer_spi(unit->machine, PARALLEL_BUS, write_pin, bytes, NULL, count);
}

static const UnitRegister parallel_registers[] = {
    {FSMC_BCR1, 4, .initial = 0x30db},
    {FSMC_BCR1 + 4, 4, .initial = 0x0fffffff},
    {FSMC_BWTR1, 4, .initial = 0x0fffffff},
};

const UnitKind stm_parallel_kind = {UNIT_REGISTERS(parallel_registers)};

static void store_byte(Unit *unit, uint32_t offset, uint32_t old) {
    (void)old;
    stm_feed_parallel(stm_unit(unit, STM_FSMC), unit->bytes + offset, 1);
}

static const UnitRegister port_registers[] = {{0, 1, .action = IS_COMMAND}};

const UnitKind stm_parallel_port_kind = {UNIT_REGISTERS(port_registers), .after_write = store_byte};
