// libFuzzer's target for the small things that a command reads. Each input is taken as a reference, a version, a
// pxt.json to be edited, an .npmrc, a file of --flash, a drive's details and a test case.
#include <string.h>

#include "compiler/project/json.h"
#include "compiler/project/reference.h"
#include "compiler/project/version.h"
#include "tools/cli/configuration.h"
#include "tools/cli/drives.h"
#include "tools/cli/kept_flash.h"
#include "tools/fetch/npm_settings.h"
#include "tools/host/files.h"
#include "tools/test/case.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_reference(Arena *arena, const char *text) {
    Reference reference, again;
    if (!parse_reference(arena, text, &reference)) return;
    const char *written = reference_text(arena, reference);
    REQUIRE(!strstr(written, "/../") && !strpbrk(written, " \\?%\"") && parse_reference(arena, written, &again));
}

static void check_versions(Arena *arena, const char *text) {
    Strings words = split_text(arena, text, " ");
    if (words.count == 2 && is_version(words.items[0]) && compare_versions(words.items[0], words.items[1]) < 0)
        REQUIRE(compare_versions(words.items[1], words.items[0]) > 0);
}

static void check_editing(Log *log, const Source *source) {
    Span object = read_json_object(log, source);
    if (!object.source) return;
    const char *edited = with_json_member(log->arena, object, "files", "[\n    1\n]");
    object = read_json_object(log, new_source(log->arena, "edited", edited, strlen(edited)));
    REQUIRE(object.source && json_kind(json_lookup(json_entries(log->arena, object), "files")) == '[');
}

static void read_as_files(Log *log, const uint8_t *data, size_t size) {
    FILE *file = fopen(".npmrc", "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    npm_setting(log->arena, "https-proxy");
    drive_fact(log->arena, ".", ".npmrc", "Board-ID: ");
    read_kept_flash(log, ".npmrc", &(EmulatorOptions){.board = DEFAULT_BOARD});
    const char *path = "case.ts";
    REQUIRE(rename(".npmrc", path) == 0);
    find_test_cases(log, (Strings){&path, 1, 1});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Log log = {.arena = &arena};
    const Source *source = new_source(&arena, "input", (const char *)data, size);
    check_reference(&arena, source->text);
    check_versions(&arena, source->text);
    check_editing(&log, source);
    read_as_files(&log, data, size);
    arena_release(&arena);
    return 0;
}
