// What the models of Nordic's peripherals share: tasks, events, their interrupts, and plain registers.
#pragma once

#include "runtime/chips/nrf5/registers.h"
#include "thumb/emulator/chips/nrf5/chip.h"

enum { PAGE_WORDS = 1024 };

typedef struct Peripheral Peripheral;

// `count` registers, a word apart. A count of 0 means one.
typedef struct RegisterRun {
    uint16_t offset, count;
    uint32_t initial;
} RegisterRun;

typedef struct PeripheralKind {
    size_t size;                   // of the model, a struct that starts with its Peripheral
    const RegisterRun *registers;  // every event and plain register that is modelled; any other stops the run
    int register_count;
    // Each of these may be NULL.
    bool (*task)(Peripheral *peripheral, uint32_t offset);  // returns false for one that is not modelled
    void (*before_write)(Peripheral *peripheral);
    void (*after_write)(Peripheral *peripheral, uint32_t offset);
    void (*on_read)(Peripheral *peripheral, uint32_t offset);  // after the value is taken
    void (*on_alarm)(Peripheral *peripheral);
    void (*after_reset)(Peripheral *peripheral);  // the model's own fields are zero again
} PeripheralKind;

#define REGISTERS(runs) .registers = (runs), .register_count = COUNT(runs)

struct Peripheral {
    Chip *chip;
    Machine *machine;
    const PeripheralKind *kind;
    const char *name;
    uint32_t base;
    Alarm *alarm;
    uint32_t events;  // the ones that are set, as in INTEN
    bool is_modelled[PAGE_WORDS];
    uint32_t words[PAGE_WORDS];
};

#define WORD(peripheral, offset) ((peripheral)->words[(offset) / 4])

// What another peripheral puts on a pin in place of the GPIO port.
typedef struct PinOverride {
    Drive drive;
    Wave wave;
} PinOverride;

struct Chip {
    Machine *machine;
    bool is_nrf52;
    const MicrobitWiring *wiring;
    Peripheral *ppi, *uart, *nvmc, *radio;
    Antenna antenna;
    uint32_t uicr[PAGE_WORDS];
    uint32_t pin_configurations[PIN_COUNT];
    uint64_t pin_outputs, sensed_pins;
    uint64_t latched_pins;  // have had the level that they sense
    uint64_t event_pins;    // GPIOTE has made these inputs
    bool detects_latches[2];
    uint64_t nfc_pins;  // not yet freed for GPIO
    PinOverride pin_overrides[PIN_COUNT];
    AnalogSource analog_sources[PIN_COUNT];
    Text serial_input;
    size_t serial_taken;
    Alarm *serial_sent;  // for the UART's DMA
    double celsius;
    bool is_off;
    uint32_t reset_reasons, next_reset_reason, retained[2];  // these outlast a reset
    Nanoseconds event_time;  // exactly when the latest compare was; the machine may be a few cycles past it
    uint64_t random_state;
};

Peripheral *add_peripheral(Chip *chip, const PeripheralKind *kind, const char *name, uint32_t base);

// Sets the event, and triggers the tasks that the PPI connects it to. Shortcuts are the model's own business.
void raise_event(Peripheral *peripheral, uint32_t event);

static inline bool has_shortcut(const Peripheral *peripheral, uint32_t bits) {
    return WORD(peripheral, NRF_SHORTS) & bits;
}

// Rings the peripheral's alarm after this long.
void wait_for(Peripheral *peripheral, Nanoseconds time);

// How long this many ticks of the 16 MHz clock take, rounded up.
static inline Nanoseconds tick_time(uint64_t ticks) { return (ticks * 125 + 1) / 2; }

// How long this many bits take at the rate in a BAUDRATE or FREQUENCY register, a fraction of 16 MHz times 2^32.
static inline Nanoseconds bit_time(uint32_t rate, uint64_t bits) { return tick_time((bits << 32) / MAX(rate, 1)); }

typedef struct DmaBuffer {
    uint8_t *bytes;
    uint32_t size;
} DmaBuffer;

// The size of the buffer that NRF_RXD_PTR or NRF_TXD_PTR names.
static inline uint32_t buffer_size(const Peripheral *peripheral, uint32_t pointer) {
    return WORD(peripheral, pointer + 4) & UINT16_MAX;
}

// Counts it as wholly moved. One outside RAM stops the run, and is empty.
DmaBuffer take_buffer(Peripheral *peripheral, uint32_t pointer);

// Stops the run for breaking a rule of Nordic's. Other compilers' images break some, and are let off.
void break_rule(Peripheral *peripheral, const char *rule);

// The pin that a PSEL register names, or -1.
int selected_pin(const Peripheral *peripheral, uint32_t offset);

// A zeroed override gives the pin back to the port.
void override_pin(Chip *chip, int pin, PinOverride override);

// The models, a file each.
void attach_gpio(Chip *chip);
void attach_flash(Chip *chip);

// What the factory found for the thermometer's coefficient.
static inline uint32_t factory_coefficient(uint32_t index) { return 0x100 + index; }

// A pin has the level that it senses, which starts a chip that is off.
void wake_chip(Chip *chip);
bool is_pin_detected(const Chip *chip);

extern const PeripheralKind power_kind, ppi_kind, timer_kind, uart_kind;
extern const PeripheralKind serial_kind, pwm_kind, adc_kind, saadc_kind, radio_kind;
