// libFuzzer's target for the text that extensions bring: each input is read as C++, as pxt's assembly, as gcc's
// messages about either, and as a mangled name.
#include <string.h>

#include "compiler/project/cpp.h"
#include "compiler/project/pxt_assembly.h"
#include "tests/fuzzing.h"
#include "thumb/library/toolchain_messages.h"
#include "thumb/link/demangle.h"
#include "tools/host/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *give_source(void *source, const char *path, const char **bytes, size_t *size) {
    (void)path;
    *bytes = ((const Source *)source)->text;
    *size = (size_t)((const Source *)source)->length;
    return NULL;
}

static bool is_there(void *source, const char *path) { return source && path; }

static void read_as(Log *log, const char *name, Source *source) {
    Arena *arena = log->arena;
    Files files = {log, .provider = {source, .is_file = is_there, .read = give_source}};
    PackageNatives natives = {.names = &(Names){.arena = arena}};
    add_native_file(&natives, &files, &(Package){.name = "kit", .folder = "kit"}, name, (Span){0});
    FOR_EACH (const NativeFile *, file, natives.files) {
        Text unit = {.arena = arena};
        bool is_assembly = file->language == LANGUAGE_PXT_ASSEMBLY;
        if (is_assembly) translate_assembly(&unit, &natives, file, (Span){0});
        FOR_EACH (PackageNative *, native, file->natives) {
            note_called(arena, &natives, native, native->span);
            (is_assembly ? write_assembly_wrapper : write_cpp_wrapper)(&unit, native);
        }
        StagedFile staged = {"packages/kit/unit", file};
        if (file->natives.count)
            report_compiler_errors(log, (StagedFiles){&staged, 1, 1}, staged, file->natives.items[0], source->text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Log log = {.arena = &arena};
    Source *source = new_source(&arena, "input", (const char *)data, size);
    read_as(&log, "kit.cpp", source);
    read_as(&log, "kit.asm", source);
    readable_name(&arena, source->text);
    print_log_nowhere(&log);
    arena_release(&arena);
    return 0;
}
