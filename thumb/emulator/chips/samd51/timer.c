// The SAMD's timers TC0 to TC3, counting up in 16 bits, or in 32 as a pair.
#include "thumb/emulator/chips/counter.h"
#include "thumb/emulator/chips/samd51/units.h"

enum { CHANNEL_COUNT = 2, CTRLB_BUSY = 1 << 2, CC0_BUSY = 1 << 6, TC_COUNT8 = 1 };

typedef struct Timer {
    SyncedUnit synced;
    Counter counter;
    uint32_t interrupts;  // those that are enabled
} Timer;

static uint32_t mode_of(const Unit *unit) { return unit_get(unit, SAMD_CTRLA) >> TC_MODE_SHIFT & 3; }

static uint32_t compare_value(const Unit *unit, int channel) {
    return mode_of(unit) == TC_COUNT32 ? unit_get(unit, TC_CC + 4 * channel)
                                       : unit_get(unit, TC_CC) >> 16 * channel & UINT16_MAX;
}

// The flags, and the count at which each is set: a match shows one count late.
static const uint32_t flags[] = {TC_OVF, TC_MC0, TC_MC0 << 1};

static uint64_t event_count(const Unit *unit, int event) {
    return event ? (compare_value(unit, event - 1) + 1ULL) % ((const Timer *)unit)->counter.period : 0;
}

static void catch_up(Unit *unit, uint32_t offset) {
    (void)offset;
    Timer *timer = (Timer *)unit;
    advance_counter(&timer->counter, machine_time(unit->machine));
    for (int event = 0; event < COUNT(flags) && timer->counter.ticks != timer->counter.previous; event++)
        if (counter_passed(&timer->counter, event_count(unit, event)))
            unit_set_bits(unit, TC_INTFLAG, flags[event], true);
    unit_set(unit, TC_SYNCBUSY, samd_busy_bits(unit));
    if (!(unit_get(unit, TC_SYNCBUSY) & CTRLB_BUSY)) unit_set(unit, TC_CTRLBSET, 0);
}

static void plan_interrupt(Unit *unit) {
    const Timer *timer = (Timer *)unit;
    Nanoseconds next = NEVER;
    for (int event = 0; event < COUNT(flags); event++)
        if (timer->interrupts & flags[event])
            next = MIN(next, counter_reaches(&timer->counter, event_count(unit, event)));
    set_alarm(unit->alarm, next);
    set_interrupt_line(unit->machine, unit->place->interrupt, timer->interrupts & unit_get(unit, TC_INTFLAG));
}

static void ring(Unit *unit) {
    catch_up(unit, 0);
    plan_interrupt(unit);
}

void samd_time_timer(Unit *unit) {
    static const uint16_t divisors[] = {1, 2, 4, 8, 16, 64, 256, 1024};
    uint64_t period = mode_of(unit) == TC_COUNT32 ? 1ULL << 32 : 1 << 16;
    if (unit_get(unit, TC_WAVE) == TC_MFRQ) period = compare_value(unit, 0) + 1ULL;
    catch_up(unit, 0);
    set_counter_rate(&((Timer *)unit)->counter, machine_time(unit->machine),
                     samd_is_enabled(unit) ? samd_kilohertz(unit) : 0,
                     divisors[unit_get(unit, SAMD_CTRLA) >> TC_PRESCALER_SHIFT & 7], period);
    plan_interrupt(unit);
}

Drive samd_timer_output(const Unit *unit, int channel, Wave *wave) {
    const Counter *counter = &((const Timer *)unit)->counter;
    if (counter->kilohertz && unit_get(unit, TC_WAVE) == TC_NPWM)
        *wave = (Wave){counter_duration(counter, counter->period),
                       .high = counter_duration(counter, compare_value(unit, channel))};
    return DRIVE_LOW;
}

Nanoseconds samd_timer_demand(const Unit *unit, uint32_t count) {
    const Counter *counter = &((const Timer *)unit)->counter;
    return counter->kilohertz ? counter_duration(counter, count * counter->period) : NEVER;
}

static void check_mode(Unit *unit) {
    const Unit *partner = samd_unit(unit, unit->place->number ? SAMD_TC3 : SAMD_TC1);
    if (!samd_is_enabled(unit)) return;
    if (mode_of(unit) == TC_COUNT8)
        stop_machine(unit->machine, "the 8-bit mode of %s is not modelled", unit->place->name);
    if (mode_of(unit) == TC_COUNT32 && (unit->place->number % 2 || !samd_has_bus_clock(partner)))
        object_to(unit, "cannot count in 32 bits without the timer after it");
}

// COUNT holds what the last command to read it found.
static void run_command(Unit *unit) {
    if (unit_get(unit, TC_CTRLBSET) != TC_READSYNC << TC_CMD_SHIFT)
        stop_machine(unit->machine, "command 0x%02x of %s is not modelled", unit_get(unit, TC_CTRLBSET),
                     unit->place->name);
    else if (samd_synchronize(unit, CTRLB_BUSY))
        unit_set(unit, TC_COUNT, counter_count(&((Timer *)unit)->counter));
}

static void read_timer(Unit *unit, uint32_t offset) {
    if (offset == TC_COUNT && samd_busy_bits(unit) & CTRLB_BUSY) object_to(unit, "was read during synchronisation");
}

static void write_timer(Unit *unit, uint32_t offset, uint32_t old) {
    Timer *timer = (Timer *)unit;
    switch (offset) {
    case TC_CTRLBSET: run_command(unit); return;
    case TC_INTENCLR: timer->interrupts &= ~unit_get(unit, offset); break;
    case TC_INTENSET: timer->interrupts |= unit_get(unit, offset); break;
    case TC_WAVE: samd_check_disabled(unit, offset, old); break;
    case SAMD_CTRLA:
        samd_write_control(unit, old);
        check_mode(unit);
        break;
    case TC_CC:
    case TC_CC + 4:
        if (!samd_synchronize(unit, offset == TC_CC ? CC0_BUSY : CC0_BUSY << 1)) unit_set(unit, offset, old);
        break;
    default: break;
    }
    samd_time_timer(unit);
    if (mode_of(unit) == TC_COUNT32) return;
    samd_serve_triggers(unit);
    samd_refresh_pins(unit);
}

static void reset_timer(Unit *unit) {
    Timer *timer = (Timer *)unit;
    timer->interrupts = 0;
    timer->counter = (Counter){.period = 1};
    plan_interrupt(unit);
}

static const UnitRegister registers[] = {
    {SAMD_CTRLA, .size = 4},
    {TC_CTRLBSET, .size = 1},
    {TC_INTENCLR, 1, IS_COMMAND, .count = 2},
    {TC_INTFLAG, 1, .action = ONE_CLEARS},
    {TC_WAVE, .size = 1},
    {TC_SYNCBUSY, 4, .action = IS_READ_ONLY},
    {TC_COUNT, 4, .action = IS_READ_ONLY},
    {TC_CC, 4, .count = CHANNEL_COUNT},
};

const UnitKind samd_timer_kind = {sizeof(Timer),
                                  UNIT_REGISTERS(registers),
                                  .reset = reset_timer,
                                  .before_access = catch_up,
                                  .after_read = read_timer,
                                  .after_write = write_timer,
                                  .on_alarm = ring};
