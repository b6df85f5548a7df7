// Which models make up each board.
#include "thumb/emulator/wiring.h"

#include "thumb/emulator/chips/mps2.h"
#include "thumb/emulator/chips/samd51/samd51.h"
#include "thumb/emulator/core/interrupts.h"
#include "thumb/emulator/core/trace_port.h"
#include "thumb/emulator/parts/handheld/parts.h"
#include "thumb/emulator/parts/shield.h"
#include "thumb/emulator/parts/speaker.h"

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

static void wire_handheld(Machine *machine, Stm *stm, int speaker_pin) {
    int amplifier_pin = wired_pin(machine, CONFIG_AMPLIFIER_PIN);
    attach_trace_port(machine);
    attach_handheld_buttons(machine);
    attach_boot_loader(machine, stm);
    attach_handheld_display(machine);
    attach_speaker(machine, (SoundSource){speaker_pin, amplifier_pin == UNWIRED ? NULL : machine, amplifier_pin});
}

Wiring wire_board(Machine *machine) {
    attach_interrupts(machine);
    switch (machine_board(machine)->family) {
    case FAMILY_NRF5: return wire_microbit(machine);
    case FAMILY_MPS2: attach_mps2(machine); break;
    case FAMILY_STM32F4: wire_handheld(machine, attach_stm32f4(machine), wired_pin(machine, CONFIG_SPEAKER_PIN)); break;
    case FAMILY_SAMD51:
        attach_samd51(machine);
        wire_handheld(machine, NULL, SAMD_DAC_PIN);
        break;
    }
    return (Wiring){0};
}
