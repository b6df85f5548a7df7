// libFuzzer's target for source text: the whole compiler, with the IR verified after every pass.
#include <unistd.h>

#include "tests/limits/mutation.h"
#include "tools/cli/building.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Log log = {.arena = &arena};
    const char *path = format_text(&arena, "fuzzed-%d.ts", getpid());
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    Invocation invocation = {
        .inputs = {&path, 1, 1},
        .board = &boards[size % 2],
        .compile = {.disabled = size % 5 ? 0 : UINT64_MAX, .verify = true},
    };
    build_program(&log, &invocation, THUMBC_STAGE_LINK);
    unlink(path);
    arena_release(&arena);
    return 0;
}
