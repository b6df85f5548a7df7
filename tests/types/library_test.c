// The library is checked only as far as a program reaches it. This checks all of it.
#include "compiler/check/check.h"
#include "compiler/syntax/parser.h"
#include "thumb/library/embedded.h"
#include "tools/cli/diagnostics.h"
#include "tools/host/files.h"

int main(void) {
    Arena arena = {0};
    Names names = {.arena = &arena};
    Log log = {.arena = &arena};
    NodeList files = {0};
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count; file++) {
        if (!has_suffix(file->path, ".ts")) continue;
        Source *source = new_source(&arena, file->path, file->bytes, file->size);
        source->is_library = true;
        PUSH(&arena, files, parse_source(&arena, &names, &log, source));
    }
    Checker *checker = check_program(&arena, &names, &log, &(Dialect){0}, files.items, files.count);
    FOR_EACH (Node *, file, files) {
        int error_count = log.error_count;
        check_on_demand(checker, file);
        printf(log.error_count == error_count ? "ok %s\n" : "FAIL %s: it has errors\n", file->span.source->path);
    }
    print_log(stdout, &log);
    arena_release(&arena);
    return log.error_count > 0;
}
