// The wires between the chip and the parts around it.
#include "thumb/emulator/core/machine.h"

Drive pin_output(const Machine *machine, int pin) { return machine->pins[pin].output; }
Wave pin_wave(const Machine *machine, int pin) { return machine->pins[pin].wave; }

bool pin_level(const Machine *machine, int pin) {
    const Pin *wire = &machine->pins[pin];
    Drive driven = wire->output ? wire->output : wire->outside, pulled = wire->pull ? wire->pull : wire->board_pull;
    return (driven ? driven : pulled) == DRIVE_HIGH;
}

void set_pin_voltage(Machine *machine, int pin, double share) { machine->pins[pin].voltage = share; }

void pull_pin_up(Machine *machine, int pin) { machine->pins[pin].board_pull = DRIVE_HIGH; }

static void announce_levels(Machine *machine) {
    FOR_EACH (PinWatch, watch, machine->level_watches) watch.changed(watch.context);
}

void drive_pin(Machine *machine, int pin, Drive drive) {
    if (machine->pins[pin].outside == drive) return;
    machine->pins[pin].outside = drive;
    announce_levels(machine);
}

bool set_chip_pin(Machine *machine, int pin, Drive output, Drive pull, Wave wave) {
    Pin *wire = &machine->pins[pin];
    bool is_same = wire->output == output && wire->pull == pull && wire->wave.period == wave.period &&
                   wire->wave.high == wave.high && wire->wave.varies == wave.varies;
    wire->output = output;
    wire->pull = pull;
    wire->wave = wave;
    return !is_same;
}

void announce_pins(Machine *machine, uint64_t mask) {
    FOR_EACH (PinWatch, watch, machine->output_watches)
        if (watch.mask & mask) watch.changed(watch.context);
    announce_levels(machine);
}

void watch_pins(Machine *machine, uint64_t mask, void (*changed)(void *context), void *context) {
    PUSH(machine->arena, machine->output_watches, (PinWatch){mask, changed, context});
}

void watch_levels(Machine *machine, void (*changed)(void *context), void *context) {
    PUSH(machine->arena, machine->level_watches, (PinWatch){.changed = changed, .context = context});
}

void watch_pulses(Machine *machine, void (*begun)(void *context, Pulses pulses), void *context) {
    PUSH(machine->arena, machine->pulse_watches, (PulseWatch){begun, context});
}

void announce_pulses(Machine *machine, Pulses pulses) {
    FOR_EACH (PulseWatch, watch, machine->pulse_watches) watch.begun(watch.context, pulses);
}

void transfer_spi(Machine *machine, int clock_pin, int data_pin, const uint8_t *sent, uint8_t *received,
                  uint32_t size) {
    FOR_EACH (SpiPart, part, machine->spi_parts)
        if (part.clock_pin == ANY_PIN || (part.clock_pin == clock_pin && part.data_pin == data_pin))
            part.transfer(part.context, sent, received, size);
}

const I2cPart *find_i2c_part(const Machine *machine, int clock_pin, int address) {
    for (int i = machine->i2c_parts.count; i--;) {
        const I2cPart *part = &machine->i2c_parts.items[i];
        if (part->clock_pin == clock_pin && part->address == address) return part->write ? part : NULL;
    }
    return NULL;
}

void add_spi_part(Machine *machine, SpiPart part) { PUSH(machine->arena, machine->spi_parts, part); }
void add_i2c_part(Machine *machine, I2cPart part) { PUSH(machine->arena, machine->i2c_parts, part); }
