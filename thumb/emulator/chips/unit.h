// Peripherals whose registers are described by a table: what the models of the STM32 and the SAMD are built on.
//
// The table says which registers exist and how a write acts on each. A model adds what follows from that.
#pragma once

#include "thumb/emulator/core/machine.h"

enum { UNIT_BYTES = 1024 };

typedef enum RegisterAction {
    STORES,
    IS_READ_ONLY,
    ONE_CLEARS,   // writing a one clears that bit
    ZERO_CLEARS,  // writing a zero does
    IS_COMMAND,   // the model sees what is written, and it reads as zero
} RegisterAction;

typedef struct UnitRegister {
    uint16_t offset;
    uint8_t size;
    RegisterAction action;
    uint32_t initial;
    uint8_t count, stride;  // of an array; 0 for one register, and for no gaps
} UnitRegister;

typedef struct Unit Unit;

// Each function may be NULL. An offset is that of a whole register.
typedef struct UnitKind {
    size_t size;  // of the model's struct, which starts with a Unit
    const UnitRegister *registers;
    int register_count;
    void (*reset)(Unit *unit);  // after the registers have been
    void (*before_access)(Unit *unit, uint32_t offset);
    void (*after_read)(Unit *unit, uint32_t offset);
    void (*after_write)(Unit *unit, uint32_t offset, uint32_t old);
    void (*on_alarm)(Unit *unit);
    bool keeps_contents;  // through any reset but power-on
} UnitKind;

#define UNIT_REGISTERS(table) .registers = (table), .register_count = COUNT(table)

// The units of one chip. Its model's struct starts with this.
typedef struct UnitBus {
    Machine *machine;
    bool (*has_clock)(const Unit *unit);  // whether the processor can reach the unit's registers now
    LIST(Unit *) units;
    Table by_address;
} UnitBus;

// One of a chip's peripherals.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order of the tables' columns
typedef struct UnitPlace {
    const char *name;
    uint32_t base;
    const UnitKind *kind;
    int number;     // among those of its kind
    int interrupt;  // its first, if it has any
    int clock;      // which clock it needs, in the chip's own terms
} UnitPlace;

struct Unit {
    UnitBus *bus;
    Machine *machine;
    const UnitPlace *place;
    Alarm *alarm;
    uint8_t owners[UNIT_BYTES];  // for each byte, 1 plus the index of its register in the table, or 0
    uint8_t bytes[UNIT_BYTES];
};

// Units are reset in the order in which they were added.
void add_units(UnitBus *bus, const UnitPlace *places, int count);

// The one whose registers may be at the address, or NULL.
Unit *find_unit(const UnitBus *bus, uint32_t address);

void reset_unit(Unit *unit);

// A whole register, with no effects.
uint32_t unit_get(const Unit *unit, uint32_t offset);
void unit_set(Unit *unit, uint32_t offset, uint32_t value);
void unit_set_bits(Unit *unit, uint32_t offset, uint32_t bits, bool are_set);

// For what the chip would not carry out as the program means it. The run stops, unless another compiler made the code,
// which may not mind; then it goes to the trace, and on as well as it can.
void object_to(const Unit *unit, const char *format, ...) PRINTF_LIKE(2);

// Whether the code that is running is not thumbc's: MakeCode's runtime, or a real boot loader.
bool runs_foreign_code(const Machine *machine);

// Stops the run, and gives false, if that part of flash is the boot loader's.
bool may_change_flash(Machine *machine, uint32_t address);
