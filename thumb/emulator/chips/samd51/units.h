// What the models of the SAMD's peripherals share, and ask of each other.
#pragma once

#include "runtime/chips/samd51/registers.h"
#include "thumb/emulator/chips/unit.h"

// A UnitPlace's clocks: its bus (A is 0) and its bit in that bus's mask, and its channel of GCLK, or 0 for none.
#define SAMD_CLOCKS(bus, bit, channel) ((channel) << 8 | 1 << 7 | (bus) << 5 | (bit))

static inline Unit *samd_unit(const Unit *other, uint32_t address) { return find_unit(other->bus, address); }

extern const UnitKind samd_bus_clocks_kind, samd_generators_kind, samd_oscillators_kind, samd_flash_kind,
    samd_cache_kind;
extern const UnitKind samd_port_kind, samd_timer_kind, samd_sercom_kind, samd_dma_kind, samd_dac_kind, samd_adc_kind;

// Clocks.

bool samd_has_bus_clock(const Unit *unit);

// Of the clock that the unit works by, or 0 if it has none.
uint32_t samd_kilohertz(const Unit *unit);

// After the flash's wait states have changed.
void samd_check_speed(Unit *any);

// A unit that works by its own clock. A write to some of its registers takes a few cycles of that, during which a bit
// of SYNCBUSY is set. Its model's struct starts with this.
typedef struct SyncedUnit {
    Unit unit;
    Nanoseconds busy_until[12];  // for each bit
} SyncedUnit;

// Starts that. False, having objected, if the write is lost: the bit was still set, or there is no clock.
bool samd_synchronize(Unit *unit, uint32_t bit);
uint32_t samd_busy_bits(const Unit *unit);

// Handles a write to CTRLA: a reset, a change of ENABLE, or of bits that can change only while the unit is disabled.
void samd_write_control(Unit *unit, uint32_t old);

// For another such register. False, having objected and undone the write, if the unit is enabled.
bool samd_check_disabled(Unit *unit, uint32_t offset, uint32_t old);

static inline bool samd_is_enabled(const Unit *unit) { return unit_get(unit, SAMD_CTRLA) & SAMD_ENABLE; }

// Pins.

// The pin that is set to be a SERCOM's pad, or -1.
int samd_pad_pin(const Unit *sercom, int pad);
bool samd_is_analog(const Unit *any, int pin);

// After a timer's outputs, or the DAC's, have changed.
void samd_refresh_pins(Unit *any);

Drive samd_timer_output(const Unit *unit, int channel, Wave *wave);
Wave samd_dac_output(const Unit *dac);
void samd_time_timer(Unit *unit);

// DMA.

// After a trigger has begun or ceased to come.
void samd_serve_triggers(Unit *any);

// How long that many of the unit's triggers take, or NEVER if it gives none.
Nanoseconds samd_sercom_demand(const Unit *unit, uint32_t count);
Nanoseconds samd_timer_demand(const Unit *unit, uint32_t count);

// The items, when that time is over.
void samd_feed_sercom(Unit *unit, Nanoseconds start, const uint8_t *bytes, uint32_t count);
void samd_feed_dac(Unit *unit, const uint8_t *items, uint32_t count);

// The time between the items that a running channel writes to the address, or 0 if none does.
Nanoseconds samd_feeding_period(const Unit *any, uint32_t address);
