// libFuzzer's target for input scripts. As its length decides, each is played to a short run of script_listener.ts on
// a v1 or a v2, or to the start of an Arcade game.
#include "tools/cli/diagnostics.h"
#include "tools/cli/running.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { RUN_MILLISECONDS = 10, INSTRUCTION_LIMIT = 30000 };

static EmulatorOptions prepare_board(BoardId id, const char *program, const char *package) {
    static Arena arena;
    static Log log = {.arena = &arena};
    Invocation *invocation = NEW(&arena, Invocation);
    *invocation = (Invocation){.inputs = {(const char **)arena_copy(&arena, (void *)&program, sizeof program), 1, 1},
                               .board = &boards[id],
                               .makecode = format_text(&arena, "build/node_modules/%s", package),
                               .for_milliseconds = RUN_MILLISECONDS,
                               .instruction_limit = INSTRUCTION_LIMIT};
    Build *build;
    const Image *image = obtain_image(&log, invocation, &build);
    print_log(stderr, &log);
    REQUIRE(image);
    return emulator_options(&log, invocation, image, NULL);
}

static void play_script(EmulatorOptions options, const uint8_t *data, size_t size) {
    Arena arena = {0};
    Log log = {.arena = &arena};
    Capture output;
    begin_capture(&output);
    options.console = options.trace = output.stream;
    options.input = new_source(&arena, "script", (const char *)data, size);
    EmulatorResult result = emulate(&options, &log);
    REQUIRE((result.end == RUN_REFUSED) == (log.error_count > 0));
    if (result.end == RUN_STOPPED) BUG("the run stopped: %s", result.reason);
    print_log(output.stream, &log);
    end_capture(&arena, &output);
    arena_release(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static EmulatorOptions setups[3];
    if (!setups[0].board) {
        setups[0] = prepare_board(BOARD_MICROBIT_V1, "tests/emulator/script_listener.ts", "pxt-microbit");
        setups[1] = prepare_board(BOARD_MICROBIT_V2, "tests/emulator/script_listener.ts", "pxt-microbit");
        setups[2] = prepare_board(BOARD_MICROBIT_V2, "examples/platformer", "pxt-arcade");
    }
    if (utf8_prefix_length((const char *)data, size) != size) return 0;  // read_source() refuses it
    play_script(setups[size % COUNT(setups)], data, size);
    return 0;
}
