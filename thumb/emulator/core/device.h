// How a model plugs into an emulated board: as a chip's peripheral, or as a part wired to its pins.
//
// A model is a struct in machine_arena() with an attach function; wiring.c lists the models of each board.
#pragma once

#include "thumb/emulator/core/run.h"

Arena *machine_arena(Machine *machine);
const Board *machine_board(const Machine *machine);

// Ends the run as RUN_STOPPED, for something that the models cannot follow.
void stop_machine(Machine *machine, const char *format, ...) PRINTF_LIKE(2);

// Adds a line to the trace, after the time.
void trace_event(Machine *machine, const char *format, ...) PRINTF_LIKE(2);

// For the trace. The text lasts until the next call.
const char *hex_text(Machine *machine, const uint8_t *bytes, size_t size);
bool is_traced(const Machine *machine);

// For a model that has something to add to the result.
void at_end_of_run(Machine *machine, void (*finish)(void *context), void *context);

// For memory that outlasts the supply. It gets what an earlier run left under that name, if there was one.
void keep_memory(Machine *machine, const char *name, void *bytes, size_t size);

// The state that follows `state`, in a source of noise that depends only on the run's seed.
uint64_t next_noise(const Machine *machine, uint64_t state);

// Time.

typedef uint64_t Nanoseconds;
enum { MICROSECOND = 1000, MILLISECOND = 1000000, SECOND = 1000000000 };

Nanoseconds machine_time(const Machine *machine);

// Rings once each time it is set. A sleeping processor skips straight to the next alarm.
typedef struct Alarm Alarm;
Alarm *new_alarm(Machine *machine, void (*ring)(void *context), void *context);
void set_alarm(Alarm *alarm, Nanoseconds time);
void cancel_alarm(Alarm *alarm);

// Registers.

enum { REGISTER_PAGE_SIZE = 4096 };

// A page of 32-bit registers. Both functions return false for an offset that is not modelled, which stops the run.
typedef struct RegisterPage {
    const char *name;
    uint32_t base;
    void *context;
    bool (*read)(void *context, uint32_t offset, uint32_t *value);
    bool (*write)(void *context, uint32_t offset, uint32_t value);
    void (*reset)(void *context);  // at power-on and when the program resets the chip; may be NULL
    // In place of `read` and `write`, for registers that are not all words.
    bool (*access)(void *context, uint32_t address, int size, bool is_write, uint32_t *value);
} RegisterPage;

void add_register_page(Machine *machine, RegisterPage page);

// Interrupt lines are levels: one that is still high when its handler returns interrupts again.
void set_interrupt_line(Machine *machine, int number, bool is_high);

// The processor does nothing more until the chip is reset.
void halt_processor(Machine *machine);
void request_reset(Machine *machine);

// A reset that also loses what RAM and the backup registers held.
void cycle_power(Machine *machine);

// After each reset the processor then waits, and `on_reset` is called: for a model that stands in for a boot loader.
void set_boot_loader(Machine *machine, void (*on_reset)(void *context, bool is_power_on), void *context);

// Ends that wait, with the stack pointer and the reset handler of a vector table in flash.
void start_processor(Machine *machine, uint32_t vector_table);

// RAM as a DMA engine reaches it. Stops the run and gives NULL for a range outside RAM.
uint8_t *dma_bytes(Machine *machine, const char *user, uint32_t address, uint32_t size);

// Pins. Port 1 follows port 0: P1.02 is pin 34.

enum { PIN_COUNT = 64, ANY_PIN = -2 };

typedef enum Drive { DRIVE_NONE, DRIVE_LOW, DRIVE_HIGH } Drive;

// What the chip puts on the pin.
Drive pin_output(const Machine *machine, int pin);

// A pulse train from the chip. Its edges are not reported one by one.
typedef struct Wave {
    Nanoseconds period, high;  // the period is 0 if there is none
    bool varies;               // then `high` means nothing: see watch_pulses()
} Wave;

Wave pin_wave(const Machine *machine, int pin);

// The level on the wire: the chip's output, else the part's, else the chip's pull resistor, else the board's.
bool pin_level(const Machine *machine, int pin);

// What a part puts on the pin.
void drive_pin(Machine *machine, int pin, Drive drive);

// What a part puts on an analog input, as a share of the supply.
void set_pin_voltage(Machine *machine, int pin, double share);

// Fits a resistor to the supply, weaker than the chip's own.
void pull_pin_up(Machine *machine, int pin);

// `changed` is called after pin_output() or pin_wave() of any pin in the mask has changed.
void watch_pins(Machine *machine, uint64_t mask, void (*changed)(void *context), void *context);

// A stretch of a wave that varies.
typedef struct Pulses {
    int pin;
    Nanoseconds period, step;  // each width lasts for a step, which is a whole number of periods
    const uint32_t *highs;     // in nanoseconds
    int count;
} Pulses;

// `begun` is called as each stretch begins, on any pin.
void watch_pulses(Machine *machine, void (*begun)(void *context, Pulses pulses), void *context);

// Buses.

// Gets whatever any SPI master clocks out on `clock_pin`, which may be ANY_PIN.
// It may fill `received`, which starts as zeros. A handheld's chip, which has only a display, passes NULL.
typedef struct SpiPart {
    int clock_pin, data_pin;
    void *context;
    void (*transfer)(void *context, const uint8_t *sent, uint8_t *received, uint32_t size);
} SpiPart;

void add_spi_part(Machine *machine, SpiPart part);

// Bytes on an 8-bit bus reach the part that has this in place of a clock, and the bus's write line as its data pin.
enum { PARALLEL_BUS = -3 };

// Answers any I2C master whose clock is on `clock_pin`.
typedef struct I2cPart {
    int clock_pin, address;
    void *context;
    void (*write)(void *context, int index, uint8_t byte);  // the index counts from the start condition
    uint8_t (*read)(void *context, int index);
    void (*stop)(void *context);  // at a stop or a repeated start; may be NULL
} I2cPart;

// Hides an earlier part at the same address. One with no `write` does not answer.
void add_i2c_part(Machine *machine, I2cPart part);

// The user's side.

// INPUT_NUMBERS takes the rest of the line. INPUT_FILE is a path, in quotes or not, that ends in the first choice.
typedef enum InputKind {
    INPUT_END,
    INPUT_NUMBER,
    INPUT_NUMBERS,
    INPUT_CHOICE,
    INPUT_TEXT,
    INPUT_HEX,
    INPUT_FILE
} InputKind;

typedef struct InputParameter {
    InputKind kind;
    double least, most;          // of a number, or of how many bytes
    const char *const *choices;  // ends with NULL
} InputParameter;

typedef struct InputArgument {
    double number;  // of a choice, its index
    const uint8_t *bytes;
    int size;  // of the bytes, or of the numbers
    const double *numbers;
} InputArgument;

enum { INPUT_PARAMETER_LIMIT = 3 };

// What a line of an input script can say after its time. The name is one word or two.
typedef struct InputCommand {
    const char *name;
    void (*run)(void *context, const InputArgument *arguments);
    InputParameter parameters[INPUT_PARAMETER_LIMIT];
} InputCommand;

// The commands are kept, not copied.
void add_input_commands(Machine *machine, const InputCommand *commands, int count, void *context);

// `press NAME`, `release NAME` and `click NAME` in an input script, and any of `keys` under --play.
// The arrow keys are spelt with these characters.
#define KEY_UP "\x11"
#define KEY_DOWN "\x12"
#define KEY_RIGHT "\x13"
#define KEY_LEFT "\x14"

typedef struct ButtonModel {
    const char *name;
    const char *keys;
    void *context;
    void (*set)(void *context, bool is_pressed);
} ButtonModel;

// Hides an earlier button of the same name.
void add_button(Machine *machine, ButtonModel button);

// What --screenshot and --play show. `draw` fills a picture of this size. The display set last wins.
typedef struct DisplayModel {
    int width, height;
    void *context;
    void (*draw)(void *context, Picture picture);
    Nanoseconds panic_time;  // how long a panic takes to show on it, or 0 if none does
} DisplayModel;

void set_display(Machine *machine, DisplayModel display);
