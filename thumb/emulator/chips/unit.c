// Finds the register that an access is to, and applies its action.
#include "thumb/emulator/chips/unit.h"

#include <string.h>

#include "thumb/emulator/core/processor.h"

static uint32_t stride_of(const UnitRegister *row) { return row->stride ? row->stride : row->size; }

static const UnitRegister *register_at(const Unit *unit, uint32_t offset) {
    return offset < UNIT_BYTES && unit->owners[offset] ? &unit->place->kind->registers[unit->owners[offset] - 1] : NULL;
}

uint32_t unit_get(const Unit *unit, uint32_t offset) {
    uint32_t value = 0;
    memcpy(&value, unit->bytes + offset, register_at(unit, offset)->size);
    return value;
}

void unit_set(Unit *unit, uint32_t offset, uint32_t value) {
    memcpy(unit->bytes + offset, &value, register_at(unit, offset)->size);
}

void unit_set_bits(Unit *unit, uint32_t offset, uint32_t bits, bool are_set) {
    unit_set(unit, offset, (unit_get(unit, offset) & ~bits) | (are_set ? bits : 0));
}

bool runs_foreign_code(const Machine *machine) {
    return machine->is_foreign || running_address(machine) < machine_board(machine)->image_start;
}

void object_to(const Unit *unit, const char *format, ...) {
    Machine *machine = unit->machine;
    bool is_foreign = runs_foreign_code(machine);
    if (is_foreign && !is_traced(machine)) return;
    va_list arguments;
    va_start(arguments, format);
    const char *words = format_text_list(machine->arena, format, arguments);
    va_end(arguments);
    if (is_foreign)
        trace_event(machine, "misuse: %s %s", unit->place->name, words);
    else
        stop_machine(machine, "%s %s", unit->place->name, words);
}

bool may_change_flash(Machine *machine, uint32_t address) {
    const Board *board = machine_board(machine);
    if (address >= board->boot_loader_end) return true;
    stop_machine(machine, "the program would change the boot loader, at 0x%08x", address);
    return false;
}

Unit *find_unit(const UnitBus *bus, uint32_t address) { return table_find(&bus->by_address, address / UNIT_BYTES); }

void reset_unit(Unit *unit) {
    const UnitKind *kind = unit->place->kind;
    if (kind->keeps_contents && !unit->machine->is_power_on) return;
    for (const UnitRegister *row = kind->registers; row < kind->registers + kind->register_count; row++)
        for (int index = 0; index < MAX(row->count, 1); index++)
            unit_set(unit, row->offset + index * stride_of(row), row->initial);
    if (unit->alarm) cancel_alarm(unit->alarm);
    if (kind->reset) kind->reset(unit);
}

// `lanes` has ones for the bits that were written.
static void write_whole(Unit *unit, uint32_t offset, uint32_t lanes, uint32_t value) {
    RegisterAction action = register_at(unit, offset)->action;
    uint32_t old = unit_get(unit, offset);
    switch (action) {
    case IS_READ_ONLY: return;
    case STORES:
    case IS_COMMAND: unit_set(unit, offset, (old & ~lanes) | (value & lanes)); break;
    case ONE_CLEARS: unit_set(unit, offset, old & ~(value & lanes)); break;
    case ZERO_CLEARS: unit_set(unit, offset, old & (value | ~lanes)); break;
    }
    if (unit->place->kind->after_write) unit->place->kind->after_write(unit, offset, old);
    if (action == IS_COMMAND) unit_set(unit, offset, 0);
}

// An access may be to part of a register, or to several.
static void access_registers(Unit *unit, uint32_t first, int size, bool is_write, uint32_t *value) {
    const UnitKind *kind = unit->place->kind;
    for (uint32_t at = first, next; at < first + size; at = next) {
        const UnitRegister *row = register_at(unit, at);
        next = at + 1;
        if (!row) continue;
        uint32_t skipped = (at - row->offset) % stride_of(row), offset = at - skipped;
        next = MIN(offset + row->size, first + size);
        uint32_t lanes = UINT32_MAX >> (32 - 8 * (next - at));
        if (kind->before_access) kind->before_access(unit, offset);
        if (is_write) {
            write_whole(unit, offset, lanes << 8 * skipped, *value >> 8 * (at - first) << 8 * skipped);
        } else {
            *value |= (unit_get(unit, offset) >> 8 * skipped & lanes) << 8 * (at - first);
            if (kind->after_read) kind->after_read(unit, offset);
        }
    }
}

// Without its clock a unit reads as zeros and ignores writes.
static bool access_unit(void *context, uint32_t address, int size, bool is_write, uint32_t *value) {
    const UnitBus *bus = context;
    Unit *unit = find_unit(bus, address);
    uint32_t offset = address % UNIT_BYTES;
    if (!is_write) *value = 0;
    if (!unit) return false;
    if (!register_at(unit, offset)) {
        stop_machine(bus->machine, "the program %s register 0x%03x of %s (0x%08x), which the emulator does not model",
                     is_write ? "wrote" : "read", offset, unit->place->name, address);
        return false;
    }
    if (bus->has_clock(unit))
        access_registers(unit, offset, size, is_write, value);
    else
        object_to(unit, "was used without its bus clock");
    return true;
}

static void reset_units(void *context) {
    const UnitBus *bus = context;
    FOR_EACH (Unit *, unit, bus->units) reset_unit(unit);
}

static void ring(void *context) {
    Unit *unit = context;
    unit->place->kind->on_alarm(unit);
}

static void add_unit(UnitBus *bus, const UnitPlace *place) {
    Machine *machine = bus->machine;
    const UnitKind *kind = place->kind;
    size_t size = MAX(kind->size, sizeof(Unit));
    Unit *unit = memset(arena_allocate(machine->arena, size), 0, size);
    *unit = (Unit){bus, machine, place, .alarm = kind->on_alarm ? new_alarm(machine, ring, unit) : NULL};
    for (const UnitRegister *row = kind->registers; row < kind->registers + kind->register_count; row++)
        for (size_t index = 0; index < MAX(row->count, 1U); index++)
            memset(unit->owners + row->offset + index * stride_of(row), (int)(row - kind->registers) + 1, row->size);
    RegisterPage page = {place->name, place->base / REGISTER_PAGE_SIZE * REGISTER_PAGE_SIZE, bus,
                         .reset = bus->units.count ? NULL : reset_units, .access = access_unit};
    if (!table_find(&machine->pages_by_number, place->base / REGISTER_PAGE_SIZE)) add_register_page(machine, page);
    table_insert(machine->arena, &bus->by_address, place->base / UNIT_BYTES, unit);
    PUSH(machine->arena, bus->units, unit);
}

void add_units(UnitBus *bus, const UnitPlace *places, int count) {
    for (int i = 0; i < count; i++) add_unit(bus, &places[i]);
}
