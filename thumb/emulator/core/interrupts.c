// The interrupt controller, the system control block and the system's timer.
#include "thumb/emulator/core/interrupts.h"

#include <string.h>

#include "runtime/chips/system.h"

// The system's timer is kept as one more interrupt, which is always enabled.
enum { INTERRUPT_LIMIT = 32 * NVIC_WORDS, SYSTEM_TICK = INTERRUPT_LIMIT, SET_WORDS = NVIC_WORDS + 1 };
enum { THREAD_PRIORITY = 256, NESTING_LIMIT = 64, NVIC_SET_BYTES = 32, CCR_ALIGNS_STACK = 1 << 9 };

// A bit for each interrupt.
typedef uint32_t InterruptSet[SET_WORDS];

// It counts cycles down, for extensions that time a pin with it, and interrupts once a period, for boot loaders.
// Its flag is not modelled.
typedef struct SysTick {
    uint32_t control, reload, value;
    uint64_t cycles;  // the machine's, when the value was last brought up to date
} SysTick;

struct Interrupts {
    Machine *machine;
    Alarm *tick_alarm;
    SysTick systick;
    InterruptSet lines, enabled, pending, active;
    uint8_t priorities[INTERRUPT_LIMIT + 1];
    int nesting[NESTING_LIMIT], depth;
    uint32_t vector_table, sleep_control, coprocessor_access, priority_grouping;
    Nanoseconds waiting_since;
    bool is_reset_requested, is_halted;
};

static void put(InterruptSet set, int number, bool is_in) {
    set[number / 32] = (set[number / 32] & ~(1U << number % 32)) | (uint32_t)is_in << number % 32;
}

// -1 for a fault or an svc.
static int interrupt_of(int exception) {
    return exception == EXCEPTION_SYSTEM_TICK ? SYSTEM_TICK : MAX(exception - EXCEPTION_FIRST_INTERRUPT, -1);
}

static void pend_high_lines(Interrupts *interrupts) {
    for (int word = 0; word < SET_WORDS; word++) {
        interrupts->pending[word] |= interrupts->lines[word] & ~interrupts->active[word];
        if (interrupts->pending[word] & interrupts->enabled[word]) alert_processor(interrupts->machine);
    }
}

void set_interrupt_line(Machine *machine, int number, bool is_high) {
    put(machine->interrupts->lines, number, is_high);
    if (is_high) pend_high_lines(machine->interrupts);
}

bool pend_interrupt(Interrupts *interrupts, int number) {
    bool is_enabled = interrupts->enabled[number / 32] >> number % 32 & 1;
    if (is_enabled) put(interrupts->pending, number, true);
    return is_enabled;
}

int active_exception(const Interrupts *interrupts) {
    return interrupts->depth ? interrupts->nesting[interrupts->depth - 1] : 0;
}

int due_exception(const Interrupts *interrupts) {
    int active = active_exception(interrupts), due = 0;
    if (interrupts->is_halted || (active && interrupt_of(active) < 0)) return 0;
    int to_beat = active ? interrupts->priorities[interrupt_of(active)] : THREAD_PRIORITY;
    for (int word = 0; word < SET_WORDS; word++) {
        for (uint32_t ready = interrupts->pending[word] & interrupts->enabled[word]; ready; ready &= ready - 1) {
            int number = 32 * word + __builtin_ctz(ready);
            if (interrupts->priorities[number] >= to_beat) continue;
            to_beat = interrupts->priorities[number];
            due = number == SYSTEM_TICK ? EXCEPTION_SYSTEM_TICK : EXCEPTION_FIRST_INTERRUPT + number;
        }
    }
    return due;
}

uint32_t activate_exception(Interrupts *interrupts, int exception) {
    if (interrupts->depth == COUNT(interrupts->nesting))
        stop_machine(interrupts->machine, "the processor locked up: an svc within its own handler");
    else
        interrupts->nesting[interrupts->depth++] = exception;
    int number = interrupt_of(exception);
    if (number >= 0) put(interrupts->pending, number, false);
    if (number >= 0) put(interrupts->active, number, true);
    uint32_t handler;
    memcpy(&handler, memory_bytes(interrupts->machine, interrupts->vector_table + 4 * exception, 4), sizeof handler);
    return handler;
}

void finish_exception(Interrupts *interrupts) {
    int number = interrupt_of(interrupts->nesting[--interrupts->depth]);
    if (number >= 0) put(interrupts->active, number, false);
    pend_high_lines(interrupts);
}

Nanoseconds waiting_for_input_since(const Interrupts *interrupts) { return interrupts->waiting_since; }
bool is_reset_requested(const Interrupts *interrupts) { return interrupts->is_reset_requested; }
bool is_halted(const Interrupts *interrupts) { return interrupts->is_halted; }
bool sleeps_deeply(const Interrupts *interrupts) { return interrupts->sleep_control & SCR_SLEEP_DEEP; }

void halt_processor(Machine *machine) {
    machine->interrupts->is_halted = true;
    machine->interrupts->waiting_since = machine_time(machine);
    alert_processor(machine);
}

void resume_with_vectors(Interrupts *interrupts, uint32_t vector_table) {
    interrupts->is_halted = false;
    interrupts->waiting_since = NEVER;
    interrupts->vector_table = vector_table;
}

void request_reset(Machine *machine) {
    machine->interrupts->is_reset_requested = true;
    alert_processor(machine);
}

// The system's timer.

static SysTick *current_systick(Interrupts *interrupts) {
    SysTick *systick = &interrupts->systick;
    uint64_t now = interrupts->machine->cycles, passed = systick->control & SYSTICK_ENABLE ? now - systick->cycles : 0;
    systick->cycles = now;
    systick->value =
        (uint32_t)(passed <= systick->value ? systick->value - passed
                                            : systick->reload - (passed - systick->value - 1) % (systick->reload + 1));
    return systick;
}

static void plan_tick(Interrupts *interrupts) {
    const SysTick *systick = &interrupts->systick;
    Nanoseconds period = (systick->reload + 1ULL) * MILLISECOND / interrupts->machine->kilohertz;
    bool ticks = systick->control & SYSTICK_ENABLE && systick->control & SYSTICK_INTERRUPT && systick->reload;
    set_alarm(interrupts->tick_alarm, ticks ? machine_time(interrupts->machine) + period : NEVER);
}

static void ring_tick(void *context) {
    pend_interrupt(context, SYSTEM_TICK);
    plan_tick(context);
}

// Registers.

// The set that an enable, disable, pend or unpend register shows, or NULL for another register.
static uint32_t *interrupt_set(Interrupts *interrupts, uint32_t offset) {
    switch (offset & ~(NVIC_SET_BYTES - 1U)) {
    case NVIC_ENABLE:
    case NVIC_DISABLE: return interrupts->enabled;
    case NVIC_PEND:
    case NVIC_UNPEND: return interrupts->pending;
    default: return NULL;
    }
}

static bool read_control_register(Interrupts *interrupts, uint32_t offset, uint32_t *value) {
    switch (offset) {
    case SYSTICK_CONTROL: *value = interrupts->systick.control; return true;
    case SYSTICK_RELOAD: *value = interrupts->systick.reload; return true;
    case SYSTICK_VALUE: *value = current_systick(interrupts)->value; return true;
    case SCB_ICSR: *value = active_exception(interrupts); return true;
    case SCB_VTOR: *value = interrupts->vector_table; return true;
    case SCB_AIRCR: *value = interrupts->priority_grouping; return true;
    case SCB_SCR: *value = interrupts->sleep_control; return true;
    case SCB_CCR: *value = CCR_ALIGNS_STACK; return true;
    case SCB_SHPR3: *value = (uint32_t)interrupts->priorities[SYSTEM_TICK] << 24; return true;
    case SCB_CPACR: *value = interrupts->coprocessor_access; return true;
    default: return false;
    }
}

static bool read_system_register(void *context, uint32_t offset, uint32_t *value) {
    Interrupts *interrupts = context;
    REQUIRE(interrupts);
    const uint32_t *set = interrupt_set(interrupts, offset);
    uint32_t word = offset % NVIC_SET_BYTES / 4;
    if (set)
        *value = word < NVIC_WORDS ? set[word] : 0;
    else if (offset - NVIC_PRIORITY < INTERRUPT_LIMIT)
        memcpy(value, &interrupts->priorities[offset - NVIC_PRIORITY], sizeof *value);
    else
        return read_control_register(interrupts, offset, value);
    return true;
}

// See SCR_NO_DEADLINE in the runtime.
static void set_sleep_control(Interrupts *interrupts, uint32_t value) {
    Machine *machine = interrupts->machine;
    bool has_no_deadline = value & (machine->is_foreign ? SCR_SLEEP_DEEP : SCR_SLEEP_DEEP | SCR_EVENT_ON_PEND);
    interrupts->sleep_control = value;
    interrupts->waiting_since = has_no_deadline ? machine_time(machine) : NEVER;
}

static bool write_control_register(Interrupts *interrupts, uint32_t offset, uint32_t value) {
    enum { RESET_BITS = 0xffff0004U, PRIORITY_GROUPING = 7 << 8 };
    Machine *machine = interrupts->machine;
    switch (offset) {
    case SYSTICK_CONTROL:
        current_systick(interrupts)->control = value;
        plan_tick(interrupts);
        return true;
    case SYSTICK_RELOAD:
        current_systick(interrupts)->reload = value & SYSTICK_MASK;
        plan_tick(interrupts);
        return true;
    case SYSTICK_VALUE: current_systick(interrupts)->value = 0; return true;
    case SCB_VTOR:
        if (!memory_bytes(machine, value, 4 * (EXCEPTION_FIRST_INTERRUPT + INTERRUPT_LIMIT))) return false;
        interrupts->vector_table = value;
        return true;
    case SCB_SCR: set_sleep_control(interrupts, value); return true;
    case SCB_CCR: return value == CCR_ALIGNS_STACK;
    case SCB_SHPR3: interrupts->priorities[SYSTEM_TICK] = value >> 24; return true;
    case SCB_CPACR: interrupts->coprocessor_access = value; return true;
    case SCB_AIRCR:
        interrupts->priority_grouping = value & PRIORITY_GROUPING;
        if ((value & RESET_BITS) == AIRCR_RESET_REQUEST) request_reset(machine);
        return true;
    default: return false;
    }
}

static bool write_system_register(void *context, uint32_t offset, uint32_t value) {
    Interrupts *interrupts = context;
    REQUIRE(interrupts);
    uint32_t *set = interrupt_set(interrupts, offset), word = offset % NVIC_SET_BYTES / 4, first = offset - 4 * word;
    if (offset == NVIC_PEND && value == 0) {
        count_frame(interrupts->machine);  // see mark_frame() in the runtime
    } else if (set) {
        bool adds = first == NVIC_ENABLE || first == NVIC_PEND;
        if (word < NVIC_WORDS) set[word] = adds ? set[word] | value : set[word] & ~value;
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
    *interrupts = (Interrupts){interrupts->machine, interrupts->tick_alarm, .waiting_since = NEVER};
    put(interrupts->enabled, SYSTEM_TICK, true);
    cancel_alarm(interrupts->tick_alarm);
}

void attach_interrupts(Machine *machine) {
    Interrupts *interrupts = machine->interrupts = NEW(machine->arena, Interrupts);
    *interrupts = (Interrupts){machine, .tick_alarm = new_alarm(machine, ring_tick, interrupts)};
    add_register_page(machine, (RegisterPage){"the system control space", SYSTEM_CONTROL, interrupts,
                                              read_system_register, write_system_register, .reset = reset_interrupts});
}
