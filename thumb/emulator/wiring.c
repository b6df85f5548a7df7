// Which models make up each board.
#include "thumb/emulator/wiring.h"

#include "thumb/emulator/chips/mps2.h"
#include "thumb/emulator/core/interrupts.h"
#include "thumb/emulator/parts/microbit/parts.h"
#include "thumb/emulator/parts/shield.h"

void wire_board(Machine *machine) {
    attach_interrupts(machine);
    if (machine_board(machine)->id == BOARD_MPS2_AN386) {
        attach_mps2(machine);
        return;
    }
    Chip *chip = attach_nrf5(machine);
    attach_leds(machine, chip);
    attach_sound(machine, chip);
    attach_air(machine, chip);
    if (machine->options->has_shield) {
        attach_shield(machine);
    } else {
        attach_controls(machine, chip);
        attach_edge(machine, chip);
    }
    attach_motion_sensors(machine, chip);
}
