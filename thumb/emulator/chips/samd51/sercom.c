// The SAMD's SERCOMs, as SPI masters that send.
#include "thumb/emulator/chips/samd51/units.h"
#include "thumb/emulator/chips/spi_line.h"

enum { SERCOM_CPHA = 1 << 28, SERCOM_CPOL = 1 << 29, SERCOM_DORD = 1 << 30, CLOCK_PAD = 1, FASTEST_KILOHERTZ = 100000 };

typedef struct Sercom {
    SyncedUnit synced;
    SpiLine line;
} Sercom;

static bool is_sending(const Unit *unit) {
    return samd_is_enabled(unit) && (unit_get(unit, SAMD_CTRLA) >> SERCOM_MODE_SHIFT & 7) == SERCOM_SPI_MASTER;
}

Nanoseconds samd_sercom_demand(const Unit *unit, uint32_t count) {
    return is_sending(unit) ? spi_feeding_time(&((const Sercom *)unit)->line, count) : NEVER;
}

void samd_feed_sercom(Unit *unit, Nanoseconds start, const uint8_t *bytes, uint32_t count) {
    SpiLine *line = &((Sercom *)unit)->line;
    if (!is_sending(unit) || samd_busy_bits(unit)) {
        object_to(unit, "was given a byte that it cannot take");
        return;
    }
    queue_spi(line, start, bytes, count);
    unit_set_bits(unit, SERCOM_INTFLAG, SERCOM_TXC, false);
    set_alarm(unit->alarm, line->end);
}

// A display takes bits as the clock rises, the highest first.
static void finish_sending(Unit *unit) {
    uint32_t control = unit_get(unit, SAMD_CTRLA), pads = control >> SERCOM_DOPO_SHIFT & 3;
    int clock_pin = samd_pad_pin(unit, CLOCK_PAD), data_pin = pads % 2 ? -1 : samd_pad_pin(unit, pads ? 3 : 0);
    if (clock_pin < 0 || data_pin < 0) object_to(unit, "sent with no pin for its clock or its data");
    if (control & SERCOM_DORD || !(control & SERCOM_CPHA) != !(control & SERCOM_CPOL))
        object_to(unit, "sent in a format that no part takes");
    deliver_spi(unit->machine, &((Sercom *)unit)->line, clock_pin, data_pin);
    unit_set_bits(unit, SERCOM_INTFLAG, SERCOM_TXC, true);
}

static void show_status(Unit *unit, uint32_t offset) {
    (void)offset;
    bool has_room = spi_has_room(&((Sercom *)unit)->line, machine_time(unit->machine));
    unit_set_bits(unit, SERCOM_INTFLAG, SERCOM_DRE, is_sending(unit) && has_room);
    unit_set(unit, SERCOM_SYNCBUSY, samd_busy_bits(unit));
}

static void write_control(Unit *unit, uint32_t old) {
    samd_write_control(unit, old);
    uint32_t kilohertz = samd_kilohertz(unit), divisor = 2 * (unit_get(unit, SERCOM_BAUD) + 1);
    if (!samd_is_enabled(unit)) return;
    if (kilohertz > FASTEST_KILOHERTZ) object_to(unit, "has a clock of %u MHz, which is too fast", kilohertz / 1000);
    ((Sercom *)unit)->line.byte_picoseconds = 8000ULL * MILLISECOND * divisor / kilohertz;
    samd_serve_triggers(unit);
}

static void write_sercom(Unit *unit, uint32_t offset, uint32_t old) {
    switch (offset) {
    case SAMD_CTRLA: write_control(unit, old); break;
    case SERCOM_CTRLB:
    case SERCOM_BAUD: samd_check_disabled(unit, offset, old); break;
    case SERCOM_DATA: samd_feed_sercom(unit, machine_time(unit->machine), unit->bytes + offset, 1); break;
    default: break;
    }
}

static void reset_sercom(Unit *unit) {
    SpiLine *line = &((Sercom *)unit)->line;
    line->bytes.arena = unit->machine->arena;
    line->bytes.length = line->end = 0;
}

static const UnitRegister registers[] = {
    {SAMD_CTRLA, 4, .count = 2},
    {SERCOM_BAUD, .size = 1},
    {SERCOM_INTFLAG, 1, .action = ONE_CLEARS},
    {SERCOM_SYNCBUSY, 4, .action = IS_READ_ONLY},
    {SERCOM_DATA, 4, .action = IS_COMMAND},
};

const UnitKind samd_sercom_kind = {sizeof(Sercom),
                                   UNIT_REGISTERS(registers),
                                   .reset = reset_sercom,
                                   .before_access = show_status,
                                   .after_write = write_sercom,
                                   .on_alarm = finish_sending};
