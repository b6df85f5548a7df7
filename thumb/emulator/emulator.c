// One run: build the board, load the image, run it, and gather the results.
#include "thumb/emulator/emulator.h"

#include <string.h>

#include "runtime/chips/header.h"
#include "thumb/emulator/camera.h"
#include "thumb/emulator/core/processor.h"
#include "thumb/emulator/core/script.h"
#include "thumb/emulator/wiring.h"

// Long enough for a panic's line to be sent.
static const Nanoseconds PANIC_LINE_TIME = 100ULL * MILLISECOND;

// One of the boards in a run.
typedef struct EmulatedBoard {
    Machine *machine;  // NULL if there is no such board
    Wiring wiring;
} EmulatedBoard;

static ImageHeader loaded_header(const Machine *machine) {
    ImageHeader header;
    memcpy(&header, flash_bytes(machine, machine_board(machine)->image_start, sizeof header), sizeof header);
    return header;
}

static bool load_segment(Machine *machine, const ImageSegment *segment, Log *log) {
    const Board *board = machine_board(machine);
    uint8_t *bytes = range_holds(board->user_page, segment->address, segment->size)
                         ? machine->user_page + (segment->address - board->user_page.start)
                         : flash_bytes(machine, segment->address, segment->size);
    if (bytes) {
        if (!machine->options->is_image_kept || !flash_bytes(machine, segment->address, 1))
            memcpy(bytes, segment->bytes, segment->size);
        return true;
    }
    uint32_t outside =
        flash_bytes(machine, segment->address, 1) ? board->flash_start + board->flash_size : segment->address;
    report_error(log, (Span){0}, "the image has bytes at 0x%08x, outside the %u KB of flash of %s", outside,
                 board->flash_size / 1024, board->name);
    return false;
}

// Flashing erases each page that it writes to, and leaves the rest.
static void erase_pages(Machine *machine, const ImageSegment *segment) {
    uint32_t page_size = machine_board(machine)->flash_page_size;
    for (uint64_t at = segment->address - segment->address % page_size; at < (uint64_t)segment->address + segment->size;
         at += page_size) {
        uint8_t *page = flash_bytes(machine, (uint32_t)at, page_size);
        if (page) memset(page, ERASED_FLASH, page_size);
    }
}

static bool load_image(Machine *machine, Log *log) {
    const EmulatorOptions *options = machine->options;
    const Board *board = options->board;
    for (int i = 0; i < options->segment_count && !options->is_image_kept; i++)
        erase_pages(machine, &options->segments[i]);
    for (int i = 0; i < options->segment_count; i++)
        if (!load_segment(machine, &options->segments[i], log)) return false;
    ImageHeader header = loaded_header(machine);
    machine->is_foreign = header.magic != IMAGE_MAGIC;
    if (flash_bytes(machine, header.reset, 1) && header.reset % 2 &&
        header.handler_stack_top <= RAM_START + board->ram_size)
        return true;
    report_error(log, (Span){0}, "the image does not start with a vector table for %s", board->name);
    report_help(log, "if it was built for another board, name that one with --board");
    return false;
}

static Machine *new_machine(const EmulatorOptions *options, int number, Arena *arena) {
    const Board *board = options->board;
    Machine *machine = NEW(arena, Machine);
    *machine =
        (Machine){.arena = arena, .options = options, .number = number, .panic_line.arena = arena, .hex.arena = arena};
    machine->kilohertz = board->megahertz * 1000;
    machine->is_power_on = true;
    machine->flash = memset(arena_allocate(arena, board->flash_size), ERASED_FLASH, board->flash_size);
    machine->ram = memset(arena_allocate(arena, board->ram_size), UNSET_RAM, board->ram_size);
    keep_memory(machine, "flash", machine->flash, board->flash_size);
    return machine;
}

static void report_counts(Machine *machine) {
    EmulatorResult *result = &machine->result;
    result->instructions = machine->instructions;
    result->cycles = machine->cycles;
    result->microseconds = machine_time(machine) / MICROSECOND;
    HeapStatistics statistics = {0};
    const uint8_t *bytes = ram_bytes(machine, loaded_header(machine).handler_stack_top, sizeof statistics);
    if (bytes && !machine->is_foreign) memcpy(&statistics, bytes, sizeof statistics);
    result->collections = statistics.collections;
    result->peak_heap_bytes = statistics.peak_bytes;
}

// After a panic the display is given time to show it.
static void report_display(Machine *machine) {
    const EmulatorOptions *options = machine->options;
    if (machine->result.end == RUN_PANICKED && (options->wants_picture || options->wants_film || options->play) &&
        machine->display.panic_time) {
        machine->has_ended = false;
        run_processor(machine, machine_time(machine) + machine->display.panic_time);
        machine->result.end = RUN_PANICKED;
    }
    if (options->wants_picture) machine->result.picture = draw_display(machine, machine->arena);
}

static void hear_out_panic(Machine *machine) {
    if (!machine->is_panicking) return;
    run_processor(machine, machine_time(machine) + PANIC_LINE_TIME);
    if (machine->result.end == RUN_PANICKED || machine->result.end == RUN_STOPPED) return;
    machine->has_ended = false;
    const char *reason = machine->result.reason;
    stop_machine(machine, "the image printed no panic line after %s", reason ? reason : "an svc");
}

static EmulatedBoard prepare(const EmulatorOptions *options, int number, Log *log) {
    Machine *machine = new_machine(options, number, log->arena);
    Wiring wiring = wire_board(machine);
    attach_camera(machine);
    bool is_ready = load_image(machine, log) && (!options->input || schedule_script(machine, options->input, log));
    return (EmulatedBoard){is_ready ? machine : NULL, wiring};
}

// Two boards take short turns.
static void run_boards(Machine *machine, Machine *peer) {
    uint64_t milliseconds = MIN(machine->options->for_milliseconds, NEVER / MILLISECOND);
    Nanoseconds end = milliseconds ? milliseconds * MILLISECOND : NEVER;
    for (Nanoseconds time = AIR_DELAY; peer && time < end && !machine->has_ended; time += AIR_DELAY) {
        run_processor(machine, time);
        run_processor(peer, time);
    }
    run_processor(machine, end);
}

static void finish(EmulatedBoard board) {
    Machine *machine = board.machine;
    hear_out_panic(machine);
    end_run(machine, RUN_TIME_UP);
    if (machine->holds_return) fputc('\r', machine->options->console);
    report_counts(machine);
    report_processor(machine);
    if (board.wiring.leds) machine->result.leds = describe_leds(board.wiring.leds);
    report_display(machine);
    FOR_EACH (Finisher, finisher, machine->finishers) finisher.finish(finisher.context);
    close_processor(machine);
}

EmulatorResult emulate(const EmulatorOptions *options, Log *log) {
    EmulatedBoard first = prepare(options, 0, log), peer = {0};
    if (options->peer) peer = prepare(options->peer, 1, log);
    if (!first.machine || (options->peer && !peer.machine)) return (EmulatorResult){.end = RUN_REFUSED};
    open_processor(first.machine);
    if (peer.machine) {
        open_processor(peer.machine);
        if (first.wiring.air && peer.wiring.air) share_air(first.wiring.air, peer.wiring.air);
        first.machine->result.peer = &peer.machine->result;
    }
    const LivePlayer *player = options->play;
    if (player) player->start(player->context, first.machine);
    run_boards(first.machine, peer.machine);
    finish(first);
    if (peer.machine) finish(peer);
    if (player) player->stop(player->context);
    return first.machine->result;
}
