// The rules that the SAMD's peripherals share, for registers on the far side of a change of clock.
#include "thumb/emulator/chips/samd51/units.h"

// The data sheet says five to six.
enum { SYNCHRONIZING_CYCLES = 6 };

bool samd_synchronize(Unit *unit, uint32_t bit) {
    Nanoseconds now = machine_time(unit->machine), *until = &((SyncedUnit *)unit)->busy_until[__builtin_ctz(bit)];
    uint32_t kilohertz = samd_kilohertz(unit);
    if (!kilohertz || now < *until) {
        object_to(unit,
                  kilohertz ? "was written during synchronisation" : "cannot synchronise without its generic clock");
        return false;
    }
    *until = now + (Nanoseconds)SYNCHRONIZING_CYCLES * MILLISECOND / kilohertz;
    return true;
}

uint32_t samd_busy_bits(const Unit *unit) {
    const SyncedUnit *synced = (const SyncedUnit *)unit;
    Nanoseconds now = machine_time(unit->machine);
    uint32_t bits = 0;
    for (int bit = 0; bit < COUNT(synced->busy_until); bit++) bits |= (uint32_t)(now < synced->busy_until[bit]) << bit;
    return bits;
}

bool samd_check_disabled(Unit *unit, uint32_t offset, uint32_t old) {
    if (!samd_is_enabled(unit) || unit_get(unit, offset) == old) return true;
    object_to(unit, "had register 0x%02x changed while it is enabled", offset);
    unit_set(unit, offset, old);
    return false;
}

void samd_write_control(Unit *unit, uint32_t old) {
    uint32_t control = unit_get(unit, SAMD_CTRLA), changed = control ^ old;
    if (control & SAMD_SWRST) {
        reset_unit(unit);
        samd_synchronize(unit, SAMD_SWRST);
    } else if (old & SAMD_ENABLE && changed & ~SAMD_ENABLE) {
        object_to(unit, "had its CTRLA changed while it is enabled");
        unit_set(unit, SAMD_CTRLA, old ^ (changed & SAMD_ENABLE));
    } else if (changed & SAMD_ENABLE && !samd_synchronize(unit, SAMD_ENABLE)) {
        unit_set(unit, SAMD_CTRLA, old);
    }
}
