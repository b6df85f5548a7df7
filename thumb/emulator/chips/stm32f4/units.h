// What the models of the STM32's peripherals ask of each other.
#pragma once

#include "runtime/chips/stm32f4/registers.h"
#include "thumb/emulator/chips/stm32f4/stm32f4.h"
#include "thumb/emulator/chips/unit.h"

struct Stm {
    UnitBus bus;
    const Handheld *device;
    uint32_t core_kilohertz, bus_kilohertz[2], timer_kilohertz[2];  // for APB1 and APB2
};

static inline Stm *stm_of(const Unit *unit) { return (Stm *)unit->bus; }
static inline Unit *stm_unit(const Unit *other, uint32_t address) { return find_unit(other->bus, address); }
static inline int stm_apb(const Unit *unit) { return unit->place->base >= STM_APB2; }

// A UnitPlace's clock: a register of the RCC, and a bit of that. 0 for a unit that needs none.
#define STM_CLOCK(offset, bit) ((offset) << 5 | (bit))

extern const UnitKind stm_clocks_kind, stm_flash_kind, stm_port_kind, stm_timer_kind, stm_dma_kind;
extern const UnitKind stm_spi_kind, stm_parallel_kind, stm_parallel_port_kind, stm_converter_kind;

bool stm_has_clock(const Unit *unit);

// After the flash's wait states have changed.
void stm_check_clocks(Unit *any);

// Pins.

// What a pin can be for a peripheral. A timer's channels are SIGNAL_CHANNEL and the three after it.
typedef enum StmSignal {
    SIGNAL_CLOCK,
    SIGNAL_DATA,
    SIGNAL_WRITE,
    SIGNAL_BIT,
    SIGNAL_CHANNEL = SIGNAL_BIT + 8
} StmSignal;

// The pin that is set to carry it, or -1.
int stm_signal_pin(const Unit *unit, int signal);
StmPinMode stm_pin_mode(const Unit *any, int pin);

// After a timer's outputs have changed.
void stm_refresh_pins(Unit *any);

// Timers.

// What a channel puts on its pin.
Drive stm_timer_output(const Unit *unit, int channel, Wave *wave);
void stm_time_timer(Unit *unit);

// DMA. A request is what a peripheral asks it for: SPI has the first two, and a timer the rest.
typedef enum StmRequest { REQUEST_SEND, REQUEST_RECEIVE, REQUEST_UPDATE, REQUEST_CHANNEL } StmRequest;

// After a peripheral has begun or ceased to ask.
void stm_serve_requests(Unit *any);

// How long DMA takes to give it that many items, or NEVER if it is not asking.
Nanoseconds stm_spi_demand(const Unit *unit, int request, uint32_t count);
Nanoseconds stm_timer_demand(const Unit *unit, int request, uint32_t count);
Nanoseconds stm_parallel_demand(const Unit *unit, uint32_t count);

// The items, when that time is over.
void stm_feed_spi(Unit *unit, Nanoseconds start, const uint8_t *bytes, uint32_t count);
void stm_feed_timer(Unit *unit, uint32_t offset, const uint8_t *items, uint32_t item_size, uint32_t count);
void stm_feed_parallel(Unit *unit, const uint8_t *bytes, uint32_t count);

// Whether a running stream writes to that register.
bool stm_is_fed(const Unit *unit, uint32_t offset);
