// The services that models share: time, register pages, the console and the trace.
#include "thumb/emulator/core/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_MASK = REGISTER_PAGE_SIZE - 1 };

struct Alarm {
    Machine *machine;
    Nanoseconds time;
    void (*ring)(void *context);
    void *context;
};

Arena *machine_arena(Machine *machine) { return machine->arena; }
const Board *machine_board(const Machine *machine) { return machine->options->board; }

void end_run(Machine *machine, RunEnd end) {
    if (!machine->has_ended) machine->result.end = end;
    machine->has_ended = true;
    alert_processor(machine);
}

void stop_machine(Machine *machine, const char *format, ...) {
    if (machine->has_ended) return;
    va_list arguments;
    va_start(arguments, format);
    machine->result.reason = format_text_list(machine->arena, format, arguments);
    va_end(arguments);
    end_run(machine, RUN_STOPPED);
}

void trace_event(Machine *machine, const char *format, ...) {
    FILE *trace = machine->options->trace;
    if (!trace) return;
    fprintf(trace, "%" PRIu64 " %s", machine_time(machine) / MILLISECOND, machine->number ? "peer " : "");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(trace, format, arguments);
    va_end(arguments);
    fputc('\n', trace);
}

bool is_traced(const Machine *machine) { return machine->options->trace; }

const char *hex_text(Machine *machine, const uint8_t *bytes, size_t size) {
    Text *text = &machine->hex;
    text->length = 0;
    for (size_t i = 0; i < size; i++) text_print(text, "%02x", bytes[i]);
    return size ? text_string(text) : "";
}

void at_end_of_run(Machine *machine, void (*finish)(void *context), void *context) {
    PUSH(machine->arena, machine->finishers, (Finisher){finish, context});
}

void keep_memory(Machine *machine, const char *name, void *bytes, size_t size) {
    FOR_EACH (KeptMemory, earlier, machine->options->kept)
        if (strcmp(earlier.name, name) == 0 && earlier.size == size) memcpy(bytes, earlier.bytes, size);
    PUSH(machine->arena, machine->result.kept, (KeptMemory){name, bytes, size});
}

uint64_t next_noise(const Machine *machine, uint64_t state) { return hash_word(state, 1 + machine->options->seed); }

void count_frame(Machine *machine) {
    FrameTimes *frames = &machine->result.frames;
    uint64_t microseconds = (machine_time(machine) - machine->last_frame) / MICROSECOND;
    machine->last_frame = machine_time(machine);
    if (frames->count++ == 0) return;
    frames->microseconds += microseconds;
    frames->worst_microseconds = MAX(frames->worst_microseconds, microseconds);
}

Nanoseconds machine_time(const Machine *machine) {
    return machine->slept + (machine->cycles - machine->timed_cycles) * MILLISECOND / machine->kilohertz;
}

void set_processor_clock(Machine *machine, uint32_t kilohertz) {
    if (kilohertz == machine->kilohertz) return;
    machine->slept = machine_time(machine);
    machine->timed_cycles = machine->cycles;
    machine->kilohertz = kilohertz;
    alert_processor(machine);
}

void cycle_power(Machine *machine) {
    memset(machine->ram, UNSET_RAM, machine_board(machine)->ram_size);
    machine->is_power_on = true;
    request_reset(machine);
}

void set_boot_loader(Machine *machine, void (*on_reset)(void *context, bool is_power_on), void *context) {
    machine->on_reset = on_reset;
    machine->on_reset_context = context;
}

Alarm *new_alarm(Machine *machine, void (*ring)(void *context), void *context) {
    Alarm *alarm = NEW(machine->arena, Alarm);
    *alarm = (Alarm){machine, NEVER, ring, context};
    PUSH(machine->arena, machine->alarms, alarm);
    return alarm;
}

void set_alarm(Alarm *alarm, Nanoseconds time) {
    if (time < alarm->time) alert_processor(alarm->machine);
    alarm->time = time;
}

void cancel_alarm(Alarm *alarm) { alarm->time = NEVER; }

static Alarm *next_alarm(const Machine *machine) {
    Alarm *next = NULL;
    FOR_EACH (Alarm *, alarm, machine->alarms)
        if (!next || alarm->time < next->time) next = alarm;
    return next;
}

Nanoseconds next_alarm_time(const Machine *machine) {
    const Alarm *next = next_alarm(machine);
    return next ? next->time : NEVER;
}

void ring_due_alarms(Machine *machine) {
    Nanoseconds now = machine_time(machine);
    for (Alarm *alarm; (alarm = next_alarm(machine)) && alarm->time <= now;) {
        cancel_alarm(alarm);
        alarm->ring(alarm->context);
    }
}

void add_register_page(Machine *machine, RegisterPage page) {
    RegisterPage *copy = arena_copy(machine->arena, &page, sizeof page);
    table_insert(machine->arena, &machine->pages_by_number, page.base / REGISTER_PAGE_SIZE, copy);
    PUSH(machine->arena, machine->pages, copy);
}

static bool refuse_register(Machine *machine, const char *verb, uint32_t address, const RegisterPage *page) {
    FOR_EACH (uint32_t, inert, machine->inert_registers)
        if (inert == address) return true;
    if (page)
        stop_machine(machine, "the program %s register 0x%03x of %s (0x%08x), which the emulator does not model", verb,
                     address & PAGE_MASK, page->name, address);
    else
        stop_machine(machine, "the program %s 0x%08x, in a peripheral that the emulator does not model", verb, address);
    return false;
}

bool read_register(Machine *machine, uint32_t address, int size, uint32_t *value) {
    const RegisterPage *page = table_find(&machine->pages_by_number, address / REGISTER_PAGE_SIZE);
    if (page && page->access)
        return page->access(page->context, address, size, false, value) ||
               refuse_register(machine, "read", address, NULL);
    uint32_t word = address & ~3U;
    bool is_read =
        (page && page->read(page->context, word & PAGE_MASK, value)) || refuse_register(machine, "read", word, page);
    *value >>= address % 4 * 8;
    return is_read;
}

// Part of a word is written by reading the word and writing it back.
bool write_register(Machine *machine, uint32_t address, int size, uint32_t value) {
    const RegisterPage *page = table_find(&machine->pages_by_number, address / REGISTER_PAGE_SIZE);
    if (page && page->access)
        return page->access(page->context, address, size, true, &value) ||
               refuse_register(machine, "wrote", address, NULL);
    uint32_t word = address & ~3U, whole = 0;
    if (size < 4) read_register(machine, word, 4, &whole);
    memcpy((uint8_t *)&whole + address % 4, &value, MIN((uint32_t)size, 4 - address % 4));
    return (page && page->write(page->context, word & PAGE_MASK, whole)) ||
           refuse_register(machine, "wrote", word, page);
}

void reset_registers(Machine *machine) {
    FOR_EACH (RegisterPage *, page, machine->pages)
        if (page->reset) page->reset(page->context);
}

uint8_t *ram_bytes(const Machine *machine, uint32_t address, uint32_t size) {
    AddressRange ram = {RAM_START, machine_board(machine)->ram_size};
    return range_holds(ram, address, size) ? machine->ram + (address - ram.start) : NULL;
}

uint8_t *flash_bytes(const Machine *machine, uint32_t address, uint32_t size) {
    AddressRange flash = board_flash(machine_board(machine));
    return range_holds(flash, address, size) ? machine->flash + (address - flash.start) : NULL;
}

const uint8_t *memory_bytes(const Machine *machine, uint32_t address, uint32_t size) {
    return address < RAM_START ? flash_bytes(machine, address, size) : ram_bytes(machine, address, size);
}

uint8_t *dma_bytes(Machine *machine, const char *user, uint32_t address, uint32_t size) {
    uint8_t *bytes = ram_bytes(machine, address, size);
    if (!bytes) stop_machine(machine, "%s was given %u bytes at 0x%08x, but DMA reaches only RAM", user, size, address);
    return bytes;
}

// The panic handler starts with a line end, in case the program had left a line open.
static void add_to_panic_line(Machine *machine, uint8_t byte) {
    Text *line = &machine->panic_line;
    if (byte != '\n') {
        text_append(line, &byte, 1);
    } else if (line->length) {
        machine->result.panic.line = text_string(line);
        machine->result.panic.code = (int)strtol(line->bytes + strcspn(line->bytes, " "), NULL, 10);
        end_run(machine, RUN_PANICKED);
    }
}

void send_to_console(Machine *machine, uint8_t byte) {
    FILE *console = machine->options->console;
    if (machine->is_panicking) {
        add_to_panic_line(machine, byte);
    } else if (console) {
        if (machine->holds_return && byte != '\n') fputc('\r', console);
        machine->holds_return = byte == '\r';
        if (!machine->holds_return) fputc(byte, console);
    }
}

void add_button(Machine *machine, ButtonModel button) {
    for (int i = 0; i < machine->buttons.count; i++) {
        if (strcmp(machine->buttons.items[i].name, button.name) != 0) continue;
        machine->buttons.items[i] = button;
        return;
    }
    PUSH(machine->arena, machine->buttons, button);
}

void add_input_commands(Machine *machine, const InputCommand *commands, int count, void *context) {
    for (int i = 0; i < count; i++) PUSH(machine->arena, machine->commands, (BoundCommand){&commands[i], context});
}

void set_display(Machine *machine, DisplayModel display) { machine->display = display; }

Picture draw_display(const Machine *machine, Arena *arena) {
    const DisplayModel *display = &machine->display;
    Picture picture = {display->width, display->height,
                       NEW_ARRAY(arena, uint8_t, 3 * display->width * display->height)};
    if (display->draw) display->draw(display->context, picture);
    return picture;
}
