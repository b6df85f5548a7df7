// One run: build the board, load the image, run it, and gather the results.
#include "thumb/emulator/core/emulator.h"

#include <string.h>

#include "runtime/chips/header.h"
#include "runtime/chips/nrf5/registers.h"
#include "thumb/emulator/core/processor.h"
#include "thumb/emulator/core/script.h"
#include "thumb/emulator/parts/microbit/parts.h"
#include "thumb/emulator/wiring.h"
#include "tools/cli/play.h"

// RAM starts as neither zeros nor anything valid, so that no program comes to rely on it.
enum { ERASED_FLASH = 0xff, UNSET_RAM = 0xa5 };

// Long enough for the panic's first picture to be scanned out.
static const Nanoseconds PANIC_DISPLAY_TIME = 100ULL * MILLISECOND;

static bool load_image(Machine *machine, Log *log) {
    const EmulatorOptions *options = machine->options;
    const Board *board = options->board;
    for (const ImageSegment *segment = options->segments; segment < options->segments + options->segment_count;
         segment++) {
        if (machine->user_page && segment->address - NRF_UICR < USER_PAGE_SIZE &&
            segment->size <= NRF_UICR + USER_PAGE_SIZE - segment->address) {
            memcpy(machine->user_page + (segment->address - NRF_UICR), segment->bytes, segment->size);
            continue;
        }
        if (segment->address > board->flash_size || segment->size > board->flash_size - segment->address) {
            report_error(log, (Span){0}, "the image has bytes at 0x%08x, outside the %u KB of flash of %s",
                         MAX(segment->address, board->flash_size), board->flash_size / 1024, board->name);
            return false;
        }
        memcpy(machine->flash + segment->address, segment->bytes, segment->size);
    }
    ImageHeader header;
    memcpy(&header, machine->flash, sizeof header);
    machine->is_foreign = header.magic != IMAGE_MAGIC;
    if (header.reset < board->flash_size && header.reset % 2 && header.handler_stack_top <= RAM_START + board->ram_size)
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
    machine->flash = memset(arena_allocate(arena, board->flash_size), ERASED_FLASH, board->flash_size);
    machine->ram = memset(arena_allocate(arena, board->ram_size), UNSET_RAM, board->ram_size);
    wire_board(machine);
    return machine;
}

static void report_counts(Machine *machine) {
    EmulatorResult *result = &machine->result;
    result->instructions = machine->instructions;
    result->cycles = machine->cycles;
    result->microseconds = machine_time(machine) / MICROSECOND;
    ImageHeader header;
    memcpy(&header, machine->flash, sizeof header);
    HeapStatistics statistics = {0};
    const uint8_t *bytes = ram_bytes(machine, header.handler_stack_top, sizeof statistics);
    if (bytes && !machine->is_foreign) memcpy(&statistics, bytes, sizeof statistics);
    result->collections = statistics.collections;
    result->peak_heap_bytes = statistics.peak_bytes;
}

// After a panic the LEDs are given time to show it.
static void report_display(Machine *machine) {
    const EmulatorOptions *options = machine->options;
    if (machine->leds) machine->result.leds = describe_leds(machine->leds);
    if (machine->result.end == RUN_PANICKED && (options->wants_picture || options->play) && !options->has_shield) {
        machine->has_ended = false;
        run_processor(machine, machine_time(machine) + PANIC_DISPLAY_TIME);
        machine->result.end = RUN_PANICKED;
    }
    if (options->wants_picture) machine->result.picture = draw_display(machine, machine->arena);
}

static void hear_out_panic(Machine *machine) {
    if (!machine->is_panicking) return;
    run_processor(machine, machine_time(machine) + PANIC_DISPLAY_TIME);
    if (machine->result.end == RUN_PANICKED || machine->result.end == RUN_STOPPED) return;
    machine->has_ended = false;
    const char *reason = machine->result.reason;
    stop_machine(machine, "the image printed no panic line after %s", reason ? reason : "an svc");
}

static Machine *prepare(const EmulatorOptions *options, int number, Log *log) {
    Machine *machine = new_machine(options, number, log->arena);
    return load_image(machine, log) && (!options->input || schedule_script(machine, options->input, log)) ? machine
                                                                                                          : NULL;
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

static void finish(Machine *machine) {
    hear_out_panic(machine);
    end_run(machine, RUN_TIME_UP);
    if (machine->holds_return) fputc('\r', machine->options->console);
    report_counts(machine);
    report_processor(machine);
    report_display(machine);
    close_processor(machine);
}

EmulatorResult emulate(const EmulatorOptions *options, Log *log) {
    Machine *machine = prepare(options, 0, log), *peer = options->peer ? prepare(options->peer, 1, log) : NULL;
    if (!machine || (options->peer && !peer)) return (EmulatorResult){.end = RUN_REFUSED};
    open_processor(machine);
    if (peer) {
        open_processor(peer);
        if (machine->air && peer->air) share_air(machine->air, peer->air);
        machine->result.peer = &peer->result;
    }
    Player *player = options->play ? start_playing(machine) : NULL;
    run_boards(machine, peer);
    finish(machine);
    if (peer) finish(peer);
    if (player) stop_playing(player);
    return machine->result;
}
