// The interrupt controller and the system control block.
#include "thumb/emulator/core/interrupts.h"

#include <string.h>

#include "runtime/chips/system.h"

enum { INTERRUPT_LIMIT = 64, THREAD_PRIORITY = 256 };

// It counts cycles down, for extensions that time a pin with it. Its interrupt and its flag are not modelled.
typedef struct SysTick {
    uint32_t control, reload, value;
    uint64_t cycles;  // the machine's, when the value was last brought up to date
} SysTick;

struct Interrupts {
    SysTick systick;
    Machine *machine;
    uint64_t lines, enabled, pending, active;
    uint8_t priorities[INTERRUPT_LIMIT];
    int nesting[INTERRUPT_LIMIT + EXCEPTION_FIRST_INTERRUPT], depth;
    uint32_t vector_table, sleep_control, coprocessor_access;
    Nanoseconds waiting_since;
    bool is_reset_requested, is_halted;
};

static void pend_high_lines(Interrupts *interrupts) {
    interrupts->pending |= interrupts->lines & ~interrupts->active;
    if (interrupts->pending & interrupts->enabled) alert_processor(interrupts->machine);
}

void set_interrupt_line(Machine *machine, int number, bool is_high) {
    Interrupts *interrupts = machine->interrupts;
    interrupts->lines = (interrupts->lines & ~(1ULL << number)) | (uint64_t)is_high << number;
    if (is_high) pend_high_lines(interrupts);
}

bool pend_interrupt(Interrupts *interrupts, int number) {
    uint64_t bit = interrupts->enabled & 1ULL << number;
    interrupts->pending |= bit;
    return bit != 0;
}

int active_exception(const Interrupts *interrupts) {
    return interrupts->depth ? interrupts->nesting[interrupts->depth - 1] : 0;
}

int due_exception(const Interrupts *interrupts) {
    int active = active_exception(interrupts), due = 0;
    if (interrupts->is_halted || (active && active < EXCEPTION_FIRST_INTERRUPT)) return 0;
    int to_beat = active ? interrupts->priorities[active - EXCEPTION_FIRST_INTERRUPT] : THREAD_PRIORITY;
    for (uint64_t ready = interrupts->pending & interrupts->enabled; ready; ready &= ready - 1) {
        int number = __builtin_ctzll(ready);
        if (interrupts->priorities[number] >= to_beat) continue;
        to_beat = interrupts->priorities[number];
        due = EXCEPTION_FIRST_INTERRUPT + number;
    }
    return due;
}

static uint64_t interrupt_bit(int exception) {
    return exception < EXCEPTION_FIRST_INTERRUPT ? 0 : 1ULL << (exception - EXCEPTION_FIRST_INTERRUPT);
}

uint32_t activate_exception(Interrupts *interrupts, int exception) {
    if (interrupts->depth == COUNT(interrupts->nesting))
        stop_machine(interrupts->machine, "the processor locked up: an svc within its own handler");
    else
        interrupts->nesting[interrupts->depth++] = exception;
    interrupts->pending &= ~interrupt_bit(exception);
    interrupts->active |= interrupt_bit(exception);
    uint32_t handler;
    memcpy(&handler, memory_bytes(interrupts->machine, interrupts->vector_table + 4 * exception, 4), sizeof handler);
    return handler;
}

void finish_exception(Interrupts *interrupts) {
    interrupts->active &= ~interrupt_bit(interrupts->nesting[--interrupts->depth]);
    pend_high_lines(interrupts);
}

Nanoseconds waiting_for_input_since(const Interrupts *interrupts) { return interrupts->waiting_since; }
bool is_reset_requested(const Interrupts *interrupts) { return interrupts->is_reset_requested; }

bool is_halted(const Interrupts *interrupts) { return interrupts->is_halted; }

void halt_processor(Machine *machine) {
    machine->interrupts->is_halted = true;
    machine->interrupts->waiting_since = machine_time(machine);
    alert_processor(machine);
}

void request_reset(Machine *machine) {
    machine->interrupts->is_reset_requested = true;
    alert_processor(machine);
}

// The set that an enable, disable, pend or unpend register shows, or NULL for another register.
static uint64_t *interrupt_set(Interrupts *interrupts, uint32_t offset) {
    switch (offset & ~4U) {
    case NVIC_ENABLE:
    case NVIC_DISABLE: return &interrupts->enabled;
    case NVIC_PEND:
    case NVIC_UNPEND: return &interrupts->pending;
    default: return NULL;
    }
}

static SysTick *current_systick(Interrupts *interrupts) {
    SysTick *systick = &interrupts->systick;
    uint64_t now = interrupts->machine->cycles, passed = systick->control & SYSTICK_ENABLE ? now - systick->cycles : 0;
    systick->cycles = now;
    systick->value =
        (uint32_t)(passed <= systick->value ? systick->value - passed
                                            : systick->reload - (passed - systick->value - 1) % (systick->reload + 1));
    return systick;
}

static bool read_system_register(void *context, uint32_t offset, uint32_t *value) {
    Interrupts *interrupts = context;
    REQUIRE(interrupts);
    const uint64_t *set = interrupt_set(interrupts, offset);
    if (set)
        *value = (uint32_t)(*set >> (offset & 4) * 8);
    else if (offset - NVIC_PRIORITY < INTERRUPT_LIMIT)
        memcpy(value, &interrupts->priorities[offset - NVIC_PRIORITY], sizeof *value);
    else if (offset == SYSTICK_CONTROL)
        *value = interrupts->systick.control;
    else if (offset == SYSTICK_RELOAD)
        *value = interrupts->systick.reload;
    else if (offset == SYSTICK_VALUE)
        *value = current_systick(interrupts)->value;
    else if (offset == SCB_ICSR)
        *value = active_exception(interrupts);
    else if (offset == SCB_VTOR)
        *value = interrupts->vector_table;
    else if (offset == SCB_SCR)
        *value = interrupts->sleep_control;
    else if (offset == SCB_CPACR)
        *value = interrupts->coprocessor_access;
    else if (offset == SCB_AIRCR)
        *value = 0;
    else
        return false;
    return true;
}

static bool write_control_register(Interrupts *interrupts, uint32_t offset, uint32_t value) {
    Machine *machine = interrupts->machine;
    switch (offset) {
    case SYSTICK_CONTROL: current_systick(interrupts)->control = value; return !(value & SYSTICK_INTERRUPT);
    case SYSTICK_RELOAD: current_systick(interrupts)->reload = value & SYSTICK_MASK; return true;
    case SYSTICK_VALUE: current_systick(interrupts)->value = 0; return true;
    case SCB_VTOR:
        if (!memory_bytes(machine, value, sizeof interrupts->nesting)) return false;
        interrupts->vector_table = value;
        return true;
    case SCB_SCR:
        interrupts->sleep_control = value;
        interrupts->waiting_since = value & SCR_SLEEP_DEEP ? machine_time(machine) : NEVER;
        return true;
    case SCB_CPACR: interrupts->coprocessor_access = value; return true;
    case SCB_AIRCR:
        if (value == AIRCR_RESET_REQUEST) request_reset(machine);
        return true;
    default: return false;
    }
}

static bool write_system_register(void *context, uint32_t offset, uint32_t value) {
    Interrupts *interrupts = context;
    REQUIRE(interrupts);
    uint64_t *set = interrupt_set(interrupts, offset), bits = (uint64_t)value << (offset & 4) * 8;
    if (set) {
        bool adds = (offset & ~4U) == NVIC_ENABLE || (offset & ~4U) == NVIC_PEND;
        *set = adds ? *set | bits : *set & ~bits;
        pend_high_lines(interrupts);
    } else if (offset - NVIC_PRIORITY < INTERRUPT_LIMIT) {
        memcpy(&interrupts->priorities[offset - NVIC_PRIORITY], &value, sizeof value);
    } else {
        return write_control_register(interrupts, offset, value);
    }
    return true;
}

static void reset_interrupts(void *context) {
    Interrupts *interrupts = context;
    *interrupts = (Interrupts){.machine = interrupts->machine,
                               .vector_table = machine_board(interrupts->machine)->flash_start,
                               .waiting_since = NEVER};
}

void attach_interrupts(Machine *machine) {
    machine->interrupts = NEW(machine->arena, Interrupts);
    machine->interrupts->machine = machine;
    add_register_page(machine, (RegisterPage){"the system control space", SYSTEM_CONTROL, machine->interrupts,
                                              read_system_register, write_system_register, reset_interrupts});
}
