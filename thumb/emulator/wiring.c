// Which models make up each board.
#include "thumb/emulator/wiring.h"

#include "thumb/emulator/chips/mps2.h"
#include "thumb/emulator/core/interrupts.h"
#include "thumb/emulator/parts/shield.h"

static Wiring wire_microbit(Machine *machine) {
    Chip *chip = attach_nrf5(machine);
    Wiring wiring = {.leds = attach_leds(machine, chip)};
    attach_sound(machine, chip);
    wiring.air = attach_air(machine, chip);
    const EmulatorOptions *options = machine->options;
    if (options->has_shield) attach_shield(machine, options->is_shield_add_on);
    if (!options->has_shield || options->is_shield_add_on) {
        attach_controls(machine, chip);
        attach_edge(machine, chip, wiring.leds, options->has_shield ? shield_pins : 0);
    }
    attach_motion_sensors(machine, chip, attach_interface(machine, chip));
    return wiring;
}

Wiring wire_board(Machine *machine) {
    attach_interrupts(machine);
    switch (machine_board(machine)->family) {
    case FAMILY_NRF5: return wire_microbit(machine);
    case FAMILY_MPS2: attach_mps2(machine); break;
    case FAMILY_STM32F4: case FAMILY_SAMD51: break;
    }
    return (Wiring){0};
}
