// The SAMD's two ports, and which peripheral each function of a pin connects it to.
#include "thumb/emulator/chips/samd51/units.h"

enum { DAC_PIN = SAMD_PA + 2, A = SAMD_PA, B = SAMD_PB };

// A unit's number, and its pad or its output.
#define P(unit, pad) (0x80 | (unit) << 2 | (pad))

// For each pin, its two SERCOMs and its timer, from the data sheet's table. TC4 and TC5 are not in every package.
// clang-format off
static const uint8_t functions[PIN_COUNT][3] = {
    [A + 0] = {0, P(1, 0), P(2, 0)},         [A + 1] = {0, P(1, 1), P(2, 1)},
    [A + 4] = {0, P(0, 0), P(0, 0)},         [A + 5] = {0, P(0, 1), P(0, 1)},
    [A + 6] = {0, P(0, 2), P(1, 0)},         [A + 7] = {0, P(0, 3), P(1, 1)},
    [A + 8] = {P(0, 0), P(2, 1), P(0, 0)},   [A + 9] = {P(0, 1), P(2, 0), P(0, 1)},
    [A + 10] = {P(0, 2), P(2, 2), P(1, 0)},  [A + 11] = {P(0, 3), P(2, 3), P(1, 1)},
    [A + 12] = {P(2, 0), P(4, 1), P(2, 0)},  [A + 13] = {P(2, 1), P(4, 0), P(2, 1)},
    [A + 14] = {P(2, 2), P(4, 2), P(3, 0)},  [A + 15] = {P(2, 3), P(4, 3), P(3, 1)},
    [A + 16] = {P(1, 0), P(3, 1), P(2, 0)},  [A + 17] = {P(1, 1), P(3, 0), P(2, 1)},
    [A + 18] = {P(1, 2), P(3, 2), P(3, 0)},  [A + 19] = {P(1, 3), P(3, 3), P(3, 1)},
    [A + 20] = {P(5, 2), P(3, 2), 0},        [A + 21] = {P(5, 3), P(3, 3), 0},
    [A + 22] = {P(3, 0), P(5, 1), 0},        [A + 23] = {P(3, 1), P(5, 0), 0},
    [A + 24] = {P(3, 2), P(5, 2), 0},        [A + 25] = {P(3, 3), P(5, 3), 0},
    [A + 30] = {0, P(1, 2), 0},              [A + 31] = {0, P(1, 3), 0},
    [B + 0] = {0, P(5, 2), 0},               [B + 1] = {0, P(5, 3), 0},
    [B + 2] = {0, P(5, 0), 0},               [B + 3] = {0, P(5, 1), 0},
    [B + 8] = {0, P(4, 0), 0},               [B + 9] = {0, P(4, 1), 0},
    [B + 10] = {0, P(4, 2), 0},              [B + 11] = {0, P(4, 3), 0},
    [B + 12] = {P(4, 0), 0, 0},              [B + 13] = {P(4, 1), 0, 0},
    [B + 14] = {P(4, 2), 0, 0},              [B + 15] = {P(4, 3), 0, 0},
    [B + 16] = {P(5, 0), 0, 0},              [B + 17] = {P(5, 1), 0, 0},
    [B + 22] = {P(1, 2), P(5, 2), 0},        [B + 23] = {P(1, 3), P(5, 3), 0},
    [B + 30] = {0, P(5, 1), P(0, 0)},        [B + 31] = {0, P(5, 0), P(0, 1)},
};
// clang-format on

static uint32_t group_of(int pin) { return pin / PORT_PINS * PORT_STRIDE; }
static bool has_bit(const Unit *port, uint32_t offset, int pin) {
    return unit_get(port, group_of(pin) + offset) >> pin % PORT_PINS & 1;
}
static uint32_t configuration(const Unit *port, int pin) {
    return unit_get(port, group_of(pin) + PORT_PINCFG + pin % PORT_PINS);
}

// -1 while the port itself has the pin.
static int function_of(const Unit *port, int pin) {
    uint32_t pair = unit_get(port, group_of(pin) + PORT_PMUX + pin % PORT_PINS / 2);
    return configuration(port, pin) & PORT_PMUXEN ? (int)(pair >> pin % 2 * 4 & 15) : -1;
}

// 0 unless it is one of the table's.
static uint32_t connection(int pin, int function) {
    return function >= FUNCTION_SERCOM && function <= FUNCTION_TC ? functions[pin][function - FUNCTION_SERCOM] : 0;
}

int samd_pad_pin(const Unit *sercom, int pad) {
    const Unit *port = samd_unit(sercom, SAMD_PORT);
    uint32_t wanted = P(sercom->place->number, pad);
    for (int pin = 0; pin < PIN_COUNT; pin++)
        for (int function = FUNCTION_SERCOM; function <= FUNCTION_OTHER_SERCOM; function++)
            if (connection(pin, function) == wanted && function_of(port, pin) == function) return pin;
    return -1;
}

bool samd_is_analog(const Unit *any, int pin) { return function_of(samd_unit(any, SAMD_PORT), pin) == FUNCTION_ANALOG; }

static Drive output_of(const Unit *port, int pin, Wave *wave) {
    static const uint32_t timers[] = {SAMD_TC0, SAMD_TC1, SAMD_TC2, SAMD_TC3};
    int function = function_of(port, pin);
    uint32_t connected = connection(pin, function);
    if (function < 0)
        return !has_bit(port, PORT_DIR, pin) ? DRIVE_NONE : has_bit(port, PORT_OUT, pin) ? DRIVE_HIGH : DRIVE_LOW;
    if (function == FUNCTION_ANALOG && pin == DAC_PIN) *wave = samd_dac_output(samd_unit(port, SAMD_DAC));
    if (function == FUNCTION_ANALOG) return DRIVE_NONE;
    if (!connected && !runs_foreign_code(port->machine))
        object_to(port, "has no function %c for P%c%02d", 'A' + function, 'A' + pin / PORT_PINS, pin % PORT_PINS);
    if (!connected || function != FUNCTION_TC) return connected ? DRIVE_LOW : DRIVE_NONE;
    return samd_timer_output(samd_unit(port, timers[connected >> 2 & 3]), (int)connected & 1, wave);
}

static void refresh(const Unit *port, uint64_t which) {
    uint64_t changed = 0;
    for (; which; which &= which - 1) {
        int pin = __builtin_ctzll(which);
        Wave wave = {0};
        Drive output = output_of(port, pin, &wave), pull = has_bit(port, PORT_OUT, pin) ? DRIVE_HIGH : DRIVE_LOW;
        changed |= (uint64_t)set_chip_pin(port->machine, pin, output,
                                          configuration(port, pin) & PORT_PULLEN ? pull : DRIVE_NONE, wave)
                   << pin;
    }
    if (changed) announce_pins(port->machine, changed);
}

void samd_refresh_pins(Unit *any) { refresh(samd_unit(any, SAMD_PORT), UINT64_MAX); }

// DIR and OUT are each followed by a register that clears their bits, one that sets them and one that toggles them.
static void write_port(Unit *port, uint32_t offset, uint32_t old) {
    (void)old;
    uint32_t within = offset % PORT_STRIDE, target = offset & ~15U, bits = unit_get(port, offset);
    if (within >= PORT_IN || offset == target) {
        samd_refresh_pins(port);
        return;
    }
    uint32_t value = unit_get(port, target);
    unit_set(port, target,
             within % 16 == PORT_DIRCLR   ? value & ~bits
             : within % 16 == PORT_DIRSET ? value | bits
                                          : value ^ bits);
    refresh(port, (uint64_t)bits << offset / PORT_STRIDE * PORT_PINS);
}

// A pin whose input is not enabled reads as low.
static void sample_port(Unit *port, uint32_t offset) {
    if (offset % PORT_STRIDE != PORT_IN) return;
    uint32_t levels = 0;
    for (int index = 0, pin = (int)(offset / PORT_STRIDE * PORT_PINS); index < PORT_PINS; index++, pin++)
        levels |= (uint32_t)(configuration(port, pin) & PORT_INEN && pin_level(port->machine, pin)) << index;
    unit_set(port, offset, levels);
}

#define GROUP(first)                                                                         \
    {(first) + PORT_DIR, .size = 4}, {(first) + PORT_DIRCLR, 4, IS_COMMAND, .count = 3},     \
        {(first) + PORT_OUT, .size = 4}, {(first) + PORT_OUTCLR, 4, IS_COMMAND, .count = 3}, \
        {(first) + PORT_IN, 4, .action = IS_READ_ONLY}, {                                    \
        (first) + PORT_PMUX, 1, .count = PORT_PINS / 2 + PORT_PINS                           \
    }

static const UnitRegister registers[] = {GROUP(0), GROUP(PORT_STRIDE)};

const UnitKind samd_port_kind = {UNIT_REGISTERS(registers), .reset = samd_refresh_pins, .before_access = sample_port,
                                 .after_write = write_port};
