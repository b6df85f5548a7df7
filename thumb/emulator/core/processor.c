// Drives Unicorn. It runs basic blocks until the machine's next check; all else happens between its runs.
#include "thumb/emulator/core/processor.h"

#include <string.h>
#include <unicorn/unicorn.h>

#include "runtime/chips/system.h"
#include "thumb/emulator/core/blocks.h"
#include "thumb/emulator/core/interrupts.h"

// QEMU's numbers for what it hands to Unicorn's interrupt hook.
enum { TRAP_NONE = 0, TRAP_SVC = 2, TRAP_UNALIGNED = 4 };

enum { WFE_OPCODE = 0xbf20, XPSR_IT_STATE = 0x0600fc00, XPSR_EXCEPTION = 0x1ff };

// In a handler, a jump to here or above is a return.
static const uint32_t EXCEPTION_RETURN = 0xffffffe0, PLAIN_RETURN = 0xfffffff1;

// Unicorn wants an address to stop at. No instruction is ever at an odd one.
enum { NOWHERE = 1 };

// How long a program may wait for an input that no script will give before the run counts as finished.
static const Nanoseconds PATIENCE = 2000ULL * MILLISECOND;

typedef struct CpuModel {
    int unicorn_model;
    int exception_cycles;  // to enter a handler, and again to leave it
} CpuModel;

static const CpuModel cpu_models[] = {
    [CPU_CORTEX_M0] = {UC_CPU_ARM_CORTEX_M0, 16},
    [CPU_CORTEX_M4] = {UC_CPU_ARM_CORTEX_M4, 12},
};

// A range of addresses whose accesses go to the register pages.
typedef struct RegisterSpace {
    uint32_t base;
    Processor *processor;
} RegisterSpace;

// Where Arm's memory map puts peripherals, and the processor's own registers.
static const AddressRange peripheral_regions[] = {{0x40000000, 0x20000000}, {0xe0000000, 0x10001000}};

struct Processor {
    Machine *machine;
    uc_engine *engine;
    BasicBlocks blocks;
    BasicBlock *block;    // the last that ran
    bool has_branch_due;  // where it went on to has not been seen yet
    bool is_asleep;
    uint64_t last_sample;
    uint32_t *visits;  // when stressing interrupts, for each halfword of flash

    // Why Unicorn last returned.
    const BasicBlock *paused_block;  // if the pause came just before one
    bool was_paused, had_bad_access;
    uint32_t trap, bad_address;
};

static uint32_t get(const Processor *processor, int name) {
    uint32_t value = 0;
    uc_reg_read(processor->engine, name, &value);
    return value;
}

static void set(Processor *processor, int name, uint32_t value) { uc_reg_write(processor->engine, name, &value); }

static void jump(Processor *processor, uint32_t address) { set(processor, UC_ARM_REG_PC, address | 1); }

static CpuState read_state(const Processor *processor) {
    const Machine *machine = processor->machine;
    CpuState state = {.ram = machine->ram, .ram_size = machine_board(machine)->ram_size};
    for (int i = 0; i < CPU_SP; i++) state.registers[i] = get(processor, UC_ARM_REG_R0 + i);
    state.registers[CPU_SP] = get(processor, UC_ARM_REG_SP);
    state.registers[CPU_LR] = get(processor, UC_ARM_REG_LR);
    state.registers[CPU_PC] = get(processor, UC_ARM_REG_PC);
    return state;
}

// Hooks.

// A branch costs more when it is taken, which shows only in where the processor goes next.
static inline void settle_branch(Processor *processor, uint32_t next) {
    BasicBlock *block = processor->block;
    if (processor->has_branch_due && (next != block->address + block->size || !block->falls_through)) {
        processor->machine->cycles += block->branch_cycles;
        block->branches++;
    }
    processor->has_branch_due = false;
}

static void observe_store(Processor *processor, uint32_t address, uint32_t value) {
    const Observer *observer = &processor->machine->options->observer;
    BasicBlock *block = processor->block;
    CpuState state = read_state(processor);
    if (!block->watched_store) block->watched_store = find_access(&processor->blocks, block, &state, address);
    state.registers[CPU_PC] = block->watched_store;
    observer->on_watched_store(observer->context, &state, value);
}

// Unicorn cannot stop inside an IT block.
static bool try_to_pause(Processor *processor) {
    if (get(processor, UC_ARM_REG_XPSR) & XPSR_IT_STATE) return false;
    processor->was_paused = true;
    uc_emu_stop(processor->engine);
    return true;
}

static void on_block(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
    (void)engine;
    Processor *processor = context;
    Machine *machine = processor->machine;
    settle_branch(processor, (uint32_t)address);
    BasicBlock *block = *block_slot(&processor->blocks, (uint32_t)address);
    if (!block || block->address != address || block->size != size)
        block = decode_block(&processor->blocks, (uint32_t)address, size);
    if (machine->cycles >= machine->next_check && try_to_pause(processor)) {
        processor->paused_block = block;
        return;
    }
    processor->block = block;
    processor->has_branch_due = true;
    block->runs++;
    machine->instructions += block->instructions;
    machine->cycles += block->cycles;
}

// Interrupts usually wait for the end of a block. Under stress the clock's also comes just before each instruction that
// could be interrupted, the 1st, 2nd, 4th, 8th... time that it is reached.
static void on_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
    (void)engine, (void)size;
    Processor *processor = context;
    Machine *machine = processor->machine;
    if (!flash_bytes(machine, (uint32_t)address, 2) || active_exception(machine->interrupts)) return;
    if (get(processor, UC_ARM_REG_PRIMASK)) return;
    uint32_t visit = ++processor->visits[(address - machine_board(machine)->flash_start) / 2];
    if ((visit & (visit - 1)) == 0 && pend_interrupt(machine->interrupts, machine->clock_interrupt))
        try_to_pause(processor);
}

static void on_trap(uc_engine *engine, uint32_t trap, void *context) {
    ((Processor *)context)->trap = trap;
    uc_emu_stop(engine);
}

static bool note_bad_access(Processor *processor, uint32_t address) {
    if (!processor->had_bad_access) processor->bad_address = address;
    processor->had_bad_access = true;
    return false;
}

static bool on_bad_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size, int64_t value,
                          void *context) {
    (void)engine, (void)type, (void)size, (void)value;
    return note_bad_access(context, (uint32_t)address);
}

// RAM is mapped read-only and its stores are done here. That is four times faster than letting Unicorn do them, which
// searches for translated code to discard on every one.
static bool on_store(uc_engine *engine, uc_mem_type type, uint64_t address, int size, int64_t value, void *context) {
    (void)engine, (void)type;
    Processor *processor = context;
    Machine *machine = processor->machine;
    uint8_t *bytes = ram_bytes(machine, (uint32_t)address, size);
    if (bytes) {
        if (address == machine->options->observer.watched_word)
            observe_store(processor, (uint32_t)address, (uint32_t)value);
        memcpy(bytes, &value, size);
        return true;
    }
    bool is_flash_word =
        address % 4 == 0 && size == 4 && flash_bytes(machine, (uint32_t)address, 4) && machine->write_flash;
    return (is_flash_word && machine->write_flash(machine->write_flash_context, (uint32_t)address, (uint32_t)value)) ||
           note_bad_access(processor, (uint32_t)address);
}

static void refuse_register_access(Processor *processor, uint32_t address) {
    note_bad_access(processor, address);
    uc_emu_stop(processor->engine);
}

static uint64_t on_register_read(uc_engine *engine, uint64_t offset, unsigned size, void *context) {
    (void)engine;
    const RegisterSpace *space = context;
    uint32_t address = space->base + (uint32_t)offset, value = 0;
    if (!read_register(space->processor->machine, address, (int)size, &value))
        refuse_register_access(space->processor, address);
    return value;
}

static void on_register_write(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value, void *context) {
    (void)engine;
    const RegisterSpace *space = context;
    Machine *machine = space->processor->machine;
    uint32_t address = space->base + (uint32_t)offset;
    if (!write_register(machine, address, (int)size, (uint32_t)value))
        refuse_register_access(space->processor, address);
}

// Exceptions.

static void charge_exception(Processor *processor) {
    int cycles = cpu_models[machine_board(processor->machine)->cpu].exception_cycles;
    processor->machine->cycles += cycles;
    processor->block->exception_cycles += cycles;
}

static const int frame_registers[] = {UC_ARM_REG_R0,  UC_ARM_REG_R1, UC_ARM_REG_R2, UC_ARM_REG_R3,
                                      UC_ARM_REG_R12, UC_ARM_REG_LR, UC_ARM_REG_PC, UC_ARM_REG_XPSR};
enum { FRAME_PC = 6, FRAME_XPSR = 7, FRAME_WORDS = COUNT(frame_registers) };

// Returns whether the frame fitted. The stack pointer moves either way.
static bool push_frame(Processor *processor) {
    uint32_t frame[FRAME_WORDS], sp = get(processor, UC_ARM_REG_SP);
    for (int i = 0; i < FRAME_WORDS; i++) frame[i] = get(processor, frame_registers[i]);
    if (sp & 4) frame[FRAME_XPSR] |= XPSR_FRAME_PADDED;
    sp = (sp - sizeof frame) & ~7U;
    set(processor, UC_ARM_REG_SP, sp);
    uint8_t *bytes = ram_bytes(processor->machine, sp, sizeof frame);
    if (bytes) memcpy(bytes, frame, sizeof frame);
    return bytes != NULL;
}

static void start_handler(Processor *processor, int exception) {
    Interrupts *interrupts = processor->machine->interrupts;
    uint32_t control = get(processor, UC_ARM_REG_CONTROL), lr = PLAIN_RETURN;
    if (!active_exception(interrupts)) lr |= RETURN_TO_THREAD;
    if (control & CONTROL_PROCESS_STACK) lr |= RETURN_TO_PROCESS_STACK;
    set(processor, UC_ARM_REG_CONTROL, control & ~CONTROL_PROCESS_STACK);
    set(processor, UC_ARM_REG_XPSR, XPSR_THUMB | exception);
    set(processor, UC_ARM_REG_LR, lr);
    jump(processor, activate_exception(interrupts, exception));
    charge_exception(processor);
}

// Every svc and every fault is a panic. The state is kept here, and the image's handler prints the code.
static void start_panic(Processor *processor, int exception, uint32_t at, const char *reason) {
    Machine *machine = processor->machine;
    if (machine->is_panicking) {
        const char *first = machine->result.reason ? machine->result.reason : "a panic";
        stop_machine(machine, "the processor locked up: %s, and then %s", first, reason ? reason : "a panic");
        return;
    }
    machine->is_panicking = true;
    machine->result.reason = reason;
    machine->result.state = read_state(processor);
    machine->result.state.registers[CPU_PC] = at;
    push_frame(processor);
    start_handler(processor, exception);
}

static void raise_fault(Processor *processor, const char *reason) {
    if (processor->machine->is_foreign)
        stop_machine(processor->machine, "%s", reason);
    else
        start_panic(processor, EXCEPTION_HARD_FAULT, get(processor, UC_ARM_REG_PC), reason);
}

static const char STACK_FULL[] = "the stack is full";

static void take_interrupt(Processor *processor, int exception) {
    if (!ram_bytes(processor->machine, (get(processor, UC_ARM_REG_SP) - sizeof(ExceptionFrame)) & ~7U, 1)) {
        raise_fault(processor, STACK_FULL);
        return;
    }
    push_frame(processor);
    start_handler(processor, exception);
}

static void return_from_exception(Processor *processor, uint32_t lr) {
    bool to_process_stack = lr & RETURN_TO_PROCESS_STACK;
    uint32_t frame[FRAME_WORDS], sp = get(processor, to_process_stack ? UC_ARM_REG_PSP : UC_ARM_REG_SP);
    const uint8_t *bytes = ram_bytes(processor->machine, sp, sizeof frame);
    if (!bytes) {
        raise_fault(processor, "a handler returned to a stack outside RAM");
        return;
    }
    memcpy(frame, bytes, sizeof frame);
    finish_exception(processor->machine->interrupts);
    uint32_t xpsr = frame[FRAME_XPSR] & ~(XPSR_FRAME_PADDED | XPSR_EXCEPTION);
    set(processor, UC_ARM_REG_XPSR, xpsr | active_exception(processor->machine->interrupts));
    if (to_process_stack) set(processor, UC_ARM_REG_CONTROL, CONTROL_PROCESS_STACK);
    for (int i = 0; i < FRAME_PC; i++) set(processor, frame_registers[i], frame[i]);
    set(processor, UC_ARM_REG_SP, sp + sizeof frame + (frame[FRAME_XPSR] & XPSR_FRAME_PADDED ? 4 : 0));
    jump(processor, frame[FRAME_PC]);
    charge_exception(processor);
}

// Running.

static void handle_bad_access(Processor *processor) {
    Machine *machine = processor->machine;
    CpuState state = read_state(processor);
    uint32_t address = processor->bad_address;
    jump(processor, find_access(&processor->blocks, processor->block, &state, address));
    if (machine->has_ended) return;
    if (address < RAM_START && RAM_START - address <= machine_board(machine)->stack_size &&
        state.registers[CPU_SP] < RAM_START + sizeof state.registers)
        raise_fault(processor, STACK_FULL);
    else if (flash_bytes(machine, address, 1))
        raise_fault(processor, format_text(machine->arena, "a store to flash, at 0x%x", address));
    else
        raise_fault(processor, format_text(machine->arena, "an access to 0x%08x, where there is no memory", address));
}

static bool follows_wfe(const Machine *machine, uint32_t pc) {
    const uint8_t *code = memory_bytes(machine, pc - 2, 2);
    return code && (code[0] | code[1] << 8) == WFE_OPCODE;
}

static void fall_asleep(Processor *processor) {
    Machine *machine = processor->machine;
    processor->is_asleep = true;
    if (machine->on_sleep) machine->on_sleep(machine->on_sleep_context, sleeps_deeply(machine->interrupts));
}

static void run_blocks(Processor *processor) {
    Machine *machine = processor->machine;
    processor->was_paused = processor->had_bad_access = false;
    processor->paused_block = NULL;
    processor->trap = TRAP_NONE;
    uc_err error = uc_emu_start(processor->engine, get(processor, UC_ARM_REG_PC) | 1, NOWHERE, 0, 0);
    // With a hook on instructions, Unicorn leaves the pc at the last one that ran.
    if (processor->paused_block) jump(processor, processor->paused_block->address);
    uint32_t pc = get(processor, UC_ARM_REG_PC);
    if (processor->had_bad_access) {
        processor->has_branch_due = false;
        handle_bad_access(processor);
        return;
    }
    settle_branch(processor, pc);
    if (processor->was_paused) return;
    if (pc >= EXCEPTION_RETURN && active_exception(machine->interrupts))
        return_from_exception(processor, pc);
    else if (processor->trap == TRAP_SVC && machine->is_foreign)
        take_interrupt(processor, EXCEPTION_SVC);
    else if (processor->trap == TRAP_SVC)
        start_panic(processor, EXCEPTION_SVC, pc - 2, NULL);
    else if (processor->trap == TRAP_UNALIGNED)
        raise_fault(processor, "an unaligned access");
    else if (error == UC_ERR_FETCH_UNMAPPED || error == UC_ERR_FETCH_PROT || !memory_bytes(machine, pc, 2))
        raise_fault(processor, format_text(machine->arena, "a jump to 0x%08x, which is not in flash", pc));
    else if (!(get(processor, UC_ARM_REG_XPSR) & XPSR_THUMB))
        raise_fault(processor, format_text(machine->arena, "a jump to the even address 0x%x", pc));
    else if ((error == UC_ERR_OK && processor->trap == TRAP_NONE) || follows_wfe(machine, pc))
        fall_asleep(processor);
    else
        raise_fault(processor, "an undefined instruction");
}

void start_processor(Machine *machine, uint32_t vector_table) {
    Processor *processor = machine->processor;
    uint32_t vectors[2];
    memcpy(vectors, flash_bytes(machine, vector_table, sizeof vectors), sizeof vectors);
    resume_with_vectors(machine->interrupts, vector_table);
    processor->is_asleep = false;
    set(processor, UC_ARM_REG_XPSR, XPSR_THUMB);
    set(processor, UC_ARM_REG_CONTROL, 0);
    set(processor, UC_ARM_REG_PRIMASK, 0);
    set(processor, UC_ARM_REG_SP, vectors[0]);
    jump(processor, vectors[1]);
}

static void reset_processor(Processor *processor) {
    Machine *machine = processor->machine;
    reset_registers(machine);
    if (machine->on_reset) {
        halt_processor(machine);
        machine->on_reset(machine->on_reset_context, machine->is_power_on);
    } else {
        start_processor(machine, machine_board(machine)->flash_start);
    }
    machine->is_power_on = false;
}

static void sleep_until(Machine *machine, Nanoseconds until) {
    Nanoseconds wake = MIN(next_alarm_time(machine), until), since = waiting_for_input_since(machine->interrupts);
    bool is_open_ended = !machine->options->for_milliseconds && !machine->options->play && !machine->number;
    if (wake == NEVER || (is_open_ended && since != NEVER && wake > MAX(since, machine->last_input) + PATIENCE))
        end_run(machine, RUN_FINISHED);
    else
        machine->slept += wake - machine_time(machine);
}

static void take_sample(Processor *processor) {
    const Machine *machine = processor->machine;
    const Observer *observer = &machine->options->observer;
    if (!observer->sample_cycles || machine->cycles - processor->last_sample < observer->sample_cycles) return;
    CpuState state = read_state(processor);
    state.microseconds = machine_time(machine) / MICROSECOND;
    observer->on_sample(observer->context, &state, machine->cycles - processor->last_sample);
    processor->last_sample = machine->cycles;
}

// Every instruction takes a cycle at least, so a limit on instructions is also one on cycles.
static uint64_t cycles_to_next_check(const Processor *processor, Nanoseconds until) {
    const Machine *machine = processor->machine;
    const EmulatorOptions *options = machine->options;
    Nanoseconds span = MIN(MIN(next_alarm_time(machine), until) - machine_time(machine), PATIENCE);
    uint64_t cycles = span * machine->kilohertz / MILLISECOND + 1;
    if (options->instruction_limit && !machine->is_panicking)
        cycles = MIN(cycles, options->instruction_limit - machine->instructions);
    if (options->observer.sample_cycles)
        cycles = MIN(cycles, processor->last_sample + options->observer.sample_cycles - machine->cycles);
    return cycles;
}

static void step(Processor *processor, Nanoseconds until) {
    Machine *machine = processor->machine;
    int exception = due_exception(machine->interrupts);
    if (exception) processor->is_asleep = false;
    if (processor->is_asleep || is_halted(machine->interrupts)) {
        sleep_until(machine, until);
    } else if (exception && !get(processor, UC_ARM_REG_PRIMASK)) {
        take_interrupt(processor, exception);
    } else {
        take_sample(processor);
        // Unmasking interrupts ends a block, so one that waits for that is looked at after each.
        machine->next_check = machine->cycles + (exception ? 1 : cycles_to_next_check(processor, until));
        run_blocks(processor);
    }
}

void run_processor(Machine *machine, Nanoseconds until) {
    uint64_t limit = machine->options->instruction_limit;
    for (;;) {
        ring_due_alarms(machine);
        if (is_reset_requested(machine->interrupts)) {
            trace_event(machine, "reset");
            reset_processor(machine->processor);
        }
        if (limit && machine->instructions >= limit && !machine->is_panicking) end_run(machine, RUN_INSTRUCTION_LIMIT);
        if (machine->has_ended || machine_time(machine) >= until) return;
        step(machine->processor, until);
    }
}

// Set-up.

// uc_mem_map_ptr() does not make a region discard stores; only taking the permission away afterwards does.
static void map_read_only(Processor *processor, uint32_t address, uint32_t size, uint8_t *bytes, uint32_t permissions) {
    REQUIRE(uc_mem_map_ptr(processor->engine, address, size, permissions | UC_PROT_WRITE, bytes) == UC_ERR_OK);
    REQUIRE(uc_mem_protect(processor->engine, address, size, permissions) == UC_ERR_OK);
}

static void map_registers(Processor *processor, AddressRange range) {
    RegisterSpace *space = NEW(processor->machine->arena, RegisterSpace);
    *space = (RegisterSpace){range.start, processor};
    REQUIRE(uc_mmio_map(processor->engine, range.start, range.size, on_register_read, space, on_register_write,
                        space) == UC_ERR_OK);
}

static bool is_in_peripheral_region(uint32_t address) {
    for (int i = 0; i < COUNT(peripheral_regions); i++)
        if (range_holds(peripheral_regions[i], address, 1)) return true;
    return false;
}

static void add_hook(Processor *processor, int type, void *callback) {
    uc_hook hook;
    REQUIRE(uc_hook_add(processor->engine, &hook, type, callback, processor, 1, 0) == UC_ERR_OK);
}

// UC_MODE_MCLASS would force a Cortex-M33. uc_ctl_set_cpu_model() shifts a signed number too far, so it is spelt out.
static uc_engine *open_engine(Cpu cpu) {
    uc_engine *engine;
    REQUIRE(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &engine) == UC_ERR_OK);
    uc_control_type set_model = UC_CTL_CPU_MODEL | 1U << 26 | (unsigned)UC_CTL_IO_WRITE << 30;
    REQUIRE(uc_ctl(engine, set_model, cpu_models[cpu].unicorn_model) == UC_ERR_OK);
    return engine;
}

void open_processor(Machine *machine) {
    const Board *board = machine_board(machine);
    Processor *processor = machine->processor = NEW(machine->arena, Processor);
    *processor = (Processor){machine, open_engine(board->cpu), .block = NEW(machine->arena, BasicBlock)};
    open_blocks(&processor->blocks, machine);
    map_read_only(processor, board->flash_start, board->flash_size, machine->flash, UC_PROT_READ | UC_PROT_EXEC);
    map_read_only(processor, RAM_START, board->ram_size, machine->ram,
                  UC_PROT_READ | (machine->is_foreign ? UC_PROT_EXEC : 0));
    for (int i = 0; i < COUNT(peripheral_regions); i++) map_registers(processor, peripheral_regions[i]);
    FOR_EACH (RegisterPage *, page, machine->pages)
        if (!is_in_peripheral_region(page->base))
            map_registers(processor, (AddressRange){page->base, REGISTER_PAGE_SIZE});
    add_hook(processor, UC_HOOK_BLOCK, on_block);
    if (machine->options->stresses_interrupts) {
        processor->visits = NEW_ARRAY(machine->arena, uint32_t, board->flash_size / 2);
        add_hook(processor, UC_HOOK_CODE, on_instruction);
    }
    add_hook(processor, UC_HOOK_INTR, on_trap);
    add_hook(processor, UC_HOOK_MEM_WRITE_PROT, on_store);
    add_hook(processor, UC_HOOK_MEM_READ_UNMAPPED | UC_HOOK_MEM_WRITE_UNMAPPED, on_bad_access);
    reset_processor(processor);
}

uint32_t running_address(const Machine *machine) { return machine->processor->block->address; }

void report_processor(Machine *machine) {
    if (!machine->is_panicking) machine->result.state = read_state(machine->processor);
    if (machine->options->wants_costs) list_costs(&machine->processor->blocks, &machine->result);
}

void close_processor(Machine *machine) {
    close_blocks(&machine->processor->blocks);
    uc_close(machine->processor->engine);
}
