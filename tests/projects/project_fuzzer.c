// libFuzzer's target for projects. The input is the files below, in order, with a form feed between them.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/fuzzing.h"
#include "tools/cli/building.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const folders[] = {
    "", "a", "pxt_modules", "pxt_modules/b", "node_modules", "node_modules/pxt-arcade", "node_modules/pxt-arcade/built",
};

static const char *const files[] = {
    "pxt.json",
    "main.ts",
    "a.jres",
    "a/pxt.json",
    "a/a.ts",
    "pxt_modules/b/pxt.json",
    "node_modules/pxt-arcade/built/target.json",
};

static void write_project(Arena *arena, const char *root, const uint8_t *data, size_t size) {
    for (int i = 0; i < COUNT(folders); i++) mkdir(join_path(arena, root, folders[i]), 0700);
    for (int i = 0; i < COUNT(files); i++) {
        const uint8_t *feed = memchr(data, '\f', size);
        size_t length = feed ? (size_t)(feed - data) : size;
        FILE *file = fopen(join_path(arena, root, files[i]), "wb");
        REQUIRE(file && fwrite(data, 1, length, file) == length && fclose(file) == 0);
        data += length + (feed != NULL);
        size -= length + (feed != NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const asset_ids[] = {"a", "art.a", "art.b", "__palette"};
    Arena arena = {0};
    Log log = {.arena = &arena};
    const char *root = format_text(&arena, "fuzzed-%d", getpid());
    write_project(&arena, root, data, size);
    Invocation invocation = {.inputs = {&root, 1, 1}};
    Compilation *compilation = build_program(&log, &invocation, THUMBC_STAGE_LOAD)->compilation;
    if (!log.error_count) {
        for (int i = 0; i < COUNT(asset_ids); i++)
            find_project_resource(&compilation->project->resources, asset_ids[i]);
        parse_project(&compilation->files, &compilation->names, compilation->project, &compilation->trees);
    }
    print_log_nowhere(&log);
    arena_release(&arena);
    return 0;
}
