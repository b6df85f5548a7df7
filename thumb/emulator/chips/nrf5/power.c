// CLOCK and POWER, which share a page: the oscillators, why the chip was reset, and switching it off.
#include <string.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

static bool start_clock(Peripheral *clock, uint32_t task) {
    if (task != CLOCK_HFCLKSTART && task != CLOCK_LFCLKSTART) return false;
    raise_event(clock, task == CLOCK_HFCLKSTART ? CLOCK_HFCLKSTARTED : CLOCK_LFCLKSTARTED);
    return true;
}

void wake_chip(Chip *chip) {
    if (!chip->is_off) return;
    chip->next_reset_reason = RESET_FROM_OFF;
    request_reset(chip->machine);
}

// The pins keep their levels.
static void switch_off(Chip *chip) {
    if (chip->is_off) return;
    trace_event(chip->machine, "off");
    chip->is_off = true;
    halt_processor(chip->machine);
    if (is_pin_detected(chip)) wake_chip(chip);
}

void hold_in_reset(Chip *chip, bool is_held) {
    chip->next_reset_reason = RESET_BY_PIN;
    if (is_held) {
        reset_registers(chip->machine);
        halt_processor(chip->machine);
    } else {
        request_reset(chip->machine);
    }
}

void cut_power(Chip *chip) {
    chip->reset_reasons = chip->next_reset_reason = 0;
    memset(chip->retained, 0, sizeof chip->retained);
    request_reset(chip->machine);
}

static void after_write(Peripheral *power, uint32_t offset) {
    Chip *chip = power->chip;
    if (offset == POWER_RESETREAS) WORD(power, offset) = chip->reset_reasons &= ~WORD(power, offset);
    if (offset == POWER_SYSTEMOFF && WORD(power, offset)) switch_off(chip);
    memcpy(chip->retained, &WORD(power, POWER_GPREGRET), sizeof chip->retained);
}

static void after_reset(Peripheral *power) {
    Chip *chip = power->chip;
    WORD(power, POWER_RESETREAS) = chip->reset_reasons |= chip->next_reset_reason;
    memcpy(&WORD(power, POWER_GPREGRET), chip->retained, sizeof chip->retained);
    chip->next_reset_reason = RESET_BY_REQUEST;
    chip->is_off = false;
}

static const RegisterRun registers[] = {{CLOCK_HFCLKSTARTED, 2, 0}, {POWER_RESETREAS, 1, 0}, {POWER_SYSTEMOFF, 1, 0},
                                        {CLOCK_LFCLKSRC, 1, 0},     {POWER_GPREGRET, 2, 0},  {POWER_RAMON, 1, 3}};

const PeripheralKind power_kind = {sizeof(Peripheral), REGISTERS(registers), .task = start_clock,
                                   .after_write = after_write, .after_reset = after_reset};
