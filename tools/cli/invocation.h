// What the user asked for: a command, its inputs and its options.
#pragma once

#include "compiler/passes/options.h"
#include "thumb/boards/boards.h"
#include "tools/cli/watch.h"
#include "tools/host/files.h"

typedef enum ExitStatus {
    STATUS_SUCCESS,
    STATUS_BAD_INPUT,
    STATUS_BAD_USAGE,
    STATUS_PANICKED,
    STATUS_LIMIT_HIT,
} ExitStatus;

// Each option is in one group, and each command takes some groups.
typedef enum OptionGroup {
    FOR_CODE = 1 << 0,
    FOR_RUNNING = 1 << 1,
    FOR_WATCHING = 1 << 2,
    FOR_STATISTICS = 1 << 3,
    FOR_OUTPUT = 1 << 4,
    FOR_BUILD = 1 << 5,
    FOR_FUNCTION = 1 << 6,
    FOR_IR = 1 << 7,
    FOR_SIZE = 1 << 8,
    FOR_TEST = 1 << 9,
    FOR_PANIC = 1 << 10,
    FOR_TABLES = 1 << 11,
    FOR_EXPLAIN = 1 << 12,
    FOR_ALL = 1 << 13,
    FOR_IMAGES = 1 << 14,
    FOR_FETCHING = 1 << 15,
    FOR_TARGET = 1 << 16,
    FOR_REPEATING = 1 << 17,
    FOR_SOURCE = 1 << 18,
    FOR_DRIVE = 1 << 19,
    FOR_PORT = 1 << 20,
    FOR_REPORT = 1 << 21,
    FOR_PEER = 1 << 22,
    FOR_COMPILING = FOR_CODE | FOR_TARGET | FOR_FETCHING,
} OptionGroup;

// Zero and NULL stand for an option that was not given.
typedef struct Invocation {
    Strings inputs;
    const Board *board;
    CompileOptions compile;
    const char *makecode, *without_natives;
    uint64_t heap_bytes;
    bool stresses_collector, moves_objects, stresses_interrupts, wants_json, wants_help, recompiles;

    uint64_t for_milliseconds, instruction_limit, seed;
    const char *input_script, *peer, *peer_input, *screenshot, *data_log, *trace, *stats, *speedscope;
    const char *film, *sound, *saved_input, *kept_flash;
    bool plays, profiles;

    const char *output, *function, *why, *against, *panic_line;
    uint64_t top;
    bool is_universal, omits_source, wants_all, skips_run;

    bool is_offline, repeats;
    Watch *watch;  // while it repeats
    const char *drive, *port;

    uint64_t jobs;
    const char *junit, *skipped;
    bool is_thorough, is_verbose;
} Invocation;

typedef struct Option Option;

struct Option {
    const char *name;      // with its dashes
    const char *argument;  // as the help shows it, or NULL if it takes none
    OptionGroup group;
    void (*take)(Log *log, const Option *option, const char *argument, Invocation *invocation);
    size_t offset;  // of the member of Invocation that it sets
    const char *purpose;
};

extern const Option options[];
extern const int option_count;

typedef struct Arguments {
    Strings words;
    unsigned groups;     // the options allowed
    const char *reader;  // what takes them, for messages: "thumbc run"
    const char *folder;  // that paths start from
} Arguments;

// Adds to what the invocation already holds. Mistakes go to the log.
void read_arguments(Log *log, Arguments arguments, Invocation *invocation);

static inline const Board *chosen_board(const Invocation *invocation) {
    return invocation->board ? invocation->board : DEFAULT_BOARD;
}

static inline int rows_shown(const Invocation *invocation) {
    return invocation->top ? (int)MIN(invocation->top, INT32_MAX) : 15;
}
