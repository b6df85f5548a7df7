// The library, through its public header alone, on a project in memory. It is linked with libthumbc.a and no more.
#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "thumb/library/thumbc.h"

// The sanitizers are slow, and find a leak themselves.
#ifdef SANITIZED
enum { BUILD_COUNT = 20 };
#else
enum { BUILD_COUNT = 1000 };
#endif

static const ThumbcFile files[] = {
    {"game/pxt.json", "{\"name\": \"game\", \"dependencies\": {\"kit\": \"file:../kit\"}, \"files\": [\"main.ts\"]}"},
    {"game/main.ts", "console.log([3, 1, 2].map(kit.twice).join())"},
    {"kit/pxt.json", "{\"name\": \"kit\", \"files\": [\"kit.ts\"]}"},
    {"kit/kit.ts", "namespace kit { export function twice(value: number) { return value * 2 } }"},
    {"wrong.ts", "let count = 1\ncount = \"two\"\n"},
    {NULL, NULL},
};

static const char *find_text(const char *path) {
    const ThumbcFile *file = files;
    while (file->name && strcmp(file->name, path) != 0) file++;
    return file->text;
}

static bool is_file(void *context, const char *path) {
    (void)context;
    return find_text(path) != NULL;
}

static const char *read_file(void *context, const char *path, const char **bytes, size_t *size) {
    (void)context;
    *bytes = find_text(path);
    if (!*bytes) return "there is no such file";
    *size = strlen(*bytes);
    return NULL;
}

static const ThumbcProvider provider = {.is_file = is_file, .read = read_file};
static const char *const game = "game";

static size_t bytes_allocated(void) {
    struct mallinfo2 usage = mallinfo2();
    return usage.uordblks + usage.hblkhd;
}

static void expect(bool holds, const char *name) { printf("%s %s\n", holds ? "ok" : "FAIL", name); }

typedef struct Outcome {
    ThumbcStatus status;
    uint32_t checksum;
    bool has_diagnostic;
} Outcome;

static Outcome build_game(size_t memory_limit) {
    ThumbcOptions options = {.inputs = &game, .input_count = 1, .memory_limit = memory_limit};
    ThumbcBuild *build = thumbc_new(&options, &provider);
    const char *bytes = NULL;
    size_t size = 0;
    Outcome outcome = {.status = thumbc_write(build, THUMBC_HEX, &bytes, &size)};
    for (size_t i = 0; outcome.status == THUMBC_OK && i < size; i++)
        outcome.checksum = outcome.checksum * 31 + (uint8_t)bytes[i];
    outcome.has_diagnostic = thumbc_diagnostic(build, 0, &(ThumbcDiagnostic){0});
    thumbc_free(build);
    return outcome;
}

// The C library keeps a few freed blocks of each size aside, and counts them as in use.
enum { CACHED_BYTES = 4096 };

static void repeat_builds(void) {
    Outcome first = build_game(0);
    expect(first.status == THUMBC_OK && !first.has_diagnostic, "a project in memory builds");
    for (int i = 0; i < 10; i++) build_game(0);
    size_t before = bytes_allocated();
    bool is_same = true;
    for (int i = 0; i < BUILD_COUNT; i++) is_same = build_game(0).checksum == first.checksum && is_same;
    expect(is_same, "every build gives the same file");
    expect(bytes_allocated() < before + CACHED_BYTES, "builds leave no memory behind");
}

static void run_out_of_memory(void) {
    size_t before = bytes_allocated(), limit = 1;
    Outcome outcome;
    int refusals = 0;
    while ((outcome = build_game(limit)).status == THUMBC_OUT_OF_MEMORY && outcome.has_diagnostic) {
        refusals++;
        limit += 100000 + limit / 20;
    }
    expect(refusals > 5 && outcome.status == THUMBC_OK, "running out of memory returns to the caller, at any stage");
    expect(bytes_allocated() < before + CACHED_BYTES, "and leaves no memory behind");
}

static void refuse_a_mistake(void) {
    const char *input = "wrong.ts";
    ThumbcBuild *build = thumbc_new(&(ThumbcOptions){.inputs = &input, .input_count = 1}, &provider);
    ThumbcDiagnostic diagnostic;
    expect(thumbc_run(build, THUMBC_STAGE_LINK) == THUMBC_REFUSED && thumbc_diagnostic(build, 0, &diagnostic) &&
               strcmp(diagnostic.file, input) == 0 && diagnostic.line == 2 && !thumbc_sizes(build, &(ThumbcSizes){0}),
           "a mistake is a diagnostic with its place");
    thumbc_free(build);
}

int main(void) {
    repeat_builds();
    run_out_of_memory();
    refuse_a_mistake();
    return 0;
}
