// The state of one emulated board. Private to the emulator's core and its models of chips; parts use device.h.
#pragma once

#include "compiler/support/table.h"
#include "thumb/emulator/core/device.h"

#define NEVER UINT64_MAX

typedef struct Processor Processor;
typedef struct Interrupts Interrupts;

// The chip's side of a pin, and the outside's.
typedef struct Pin {
    Drive output, outside, pull, board_pull;  // the strongest first
    Wave wave;
    double voltage;  // from the outside, as a share of the supply
} Pin;

typedef struct PinWatch {
    uint64_t mask;
    void (*changed)(void *context);
    void *context;
} PinWatch;

typedef struct PulseWatch {
    void (*begun)(void *context, Pulses pulses);
    void *context;
} PulseWatch;

typedef struct Finisher {
    void (*finish)(void *context);
    void *context;
} Finisher;

typedef struct BoundCommand {
    const InputCommand *command;
    void *context;
} BoundCommand;

struct Machine {
    Arena *arena;
    const EmulatorOptions *options;
    uint8_t *flash, *ram;
    uint8_t *user_page;  // the bytes of the board's user_page
    Processor *processor;
    Interrupts *interrupts;
    int number;           // tells apart the boards that share the air
    int clock_interrupt;  // of the timer that thumbc's runtime keeps time with

    // Set by a chip that has a boot loader's model, or sleeps in more than one way.
    void (*on_reset)(void *context, bool is_power_on);
    void *on_reset_context;
    void (*on_sleep)(void *context, bool is_deep);
    void *on_sleep_context;
    bool is_power_on;  // until the first reset after it is done
    bool is_foreign;   // another compiler made the image, so its svc is no panic, and it cannot report a fault

    uint32_t kilohertz;  // of the processor
    uint64_t instructions, cycles;
    uint64_t timed_cycles;  // those that ran before it last changed
    Nanoseconds slept;      // and the time that those took
    uint64_t next_check;    // the cycle at which the processor must stop and look up; 0 for at once
    LIST(Alarm *) alarms;

    Table pages_by_number;
    LIST(RegisterPage *) pages;
    LIST(uint32_t) inert_registers;  // these read as 0 and ignore writes
    // How a store to flash is done, or NULL if it is a fault. It returns false for one that the chip refuses.
    bool (*write_flash)(void *context, uint32_t address, uint32_t value);
    void *write_flash_context;

    Pin pins[PIN_COUNT];
    LIST(PinWatch) output_watches, level_watches;
    LIST(PulseWatch) pulse_watches;
    LIST(SpiPart) spi_parts;
    LIST(I2cPart) i2c_parts;

    LIST(ButtonModel) buttons;
    LIST(BoundCommand) commands;
    DisplayModel display;
    Nanoseconds last_input;  // the time of the script's last line, or of a later packet from the peer

    bool holds_return;  // a carriage return, until the next byte shows whether it ends a line
    bool is_panicking;
    Text panic_line, hex;
    Nanoseconds last_frame;
    LIST(Finisher) finishers;
    bool has_ended;
    EmulatorResult result;
};

// The first call decides how the run ended.
void end_run(Machine *machine, RunEnd end);

// Makes the processor look at alarms and interrupts before its next basic block.
static inline void alert_processor(Machine *machine) { machine->next_check = 0; }

// The program has sent a frame to the display.
void count_frame(Machine *machine);

void set_processor_clock(Machine *machine, uint32_t kilohertz);

Nanoseconds next_alarm_time(const Machine *machine);
void ring_due_alarms(Machine *machine);

// Each returns false, having stopped the run, if the register is not modelled.
bool read_register(Machine *machine, uint32_t address, int size, uint32_t *value);
bool write_register(Machine *machine, uint32_t address, int size, uint32_t value);
void reset_registers(Machine *machine);

// RAM starts as neither zeros nor anything valid, so that no program comes to rely on it.
enum { ERASED_FLASH = 0xff, UNSET_RAM = 0xa5 };

// The bytes of RAM in a range, or NULL unless it holds them all.
uint8_t *ram_bytes(const Machine *machine, uint32_t address, uint32_t size);

// The same for flash.
uint8_t *flash_bytes(const Machine *machine, uint32_t address, uint32_t size);

// The same for RAM or flash.
const uint8_t *memory_bytes(const Machine *machine, uint32_t address, uint32_t size);

// A byte from the chip's UART to the computer.
void send_to_console(Machine *machine, uint8_t byte);

// Sets the chip's side of a pin. Gives whether that has changed it.
bool set_chip_pin(Machine *machine, int pin, Drive output, Drive pull, Wave wave);

// After the chip has changed `pins` for those in the mask.
void announce_pins(Machine *machine, uint64_t mask);

void announce_pulses(Machine *machine, Pulses pulses);

// What the parts on that clock answer. `received` starts as zeros, or is NULL if the master does not listen.
void transfer_spi(Machine *machine, int clock_pin, int data_pin, const uint8_t *sent, uint8_t *received, uint32_t size);

// NULL if none answers.
const I2cPart *find_i2c_part(const Machine *machine, int clock_pin, int address);

// Like watch_pins(), but also for what the outside drives.
void watch_levels(Machine *machine, void (*changed)(void *context), void *context);

// Its width is 0 if the board has no display.
Picture draw_display(const Machine *machine, Arena *arena);
