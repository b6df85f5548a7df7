// Each file is compiled in a folder of its own, which holds runtime/extension/include as `include`, and the native
// files of the packages as `packages/NAME`. What is compiled is a copy of the file, beside it, with the wrappers of its
// natives at the end. That copy has a fixed name, and every other argument starts with a fixed option, so that nothing
// which a package chose can pass for an option or for a file of options.
#include "thumb/library/toolchain.h"

#include <ctype.h>
#include <string.h>

#include "compiler/project/cpp.h"
#include "compiler/project/pxt_assembly.h"
#include "thumb/library/embedded.h"
#include "thumb/library/toolchain_messages.h"

static const char *const cpu_flags[] = {[CPU_CORTEX_M0] = "-mcpu=cortex-m0", [CPU_CORTEX_M4] = "-mcpu=cortex-m4"};
static const char target_flags[] = "-mthumb -mfloat-abi=soft";

// Extensions were written for gcc 5 and later, at the optimisation and with the leniency that MakeCode builds them
// with.
static const char common_flags[] =
    "-c -Os -w -fwrapv -fno-strict-aliasing -fno-delete-null-pointer-checks "
    "-fno-common -ffunction-sections -fdata-sections -ffixed-r9 "
    "-fno-diagnostics-show-caret -fdiagnostics-color=never -Iinclude -Ipackages";
static const char cpp_flags[] =
    "-x c++ -std=gnu++11 -fpermissive -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit";
static const char *const language_flags[] = {
    [LANGUAGE_CPP] = cpp_flags,
    [LANGUAGE_HEADER] = cpp_flags,
    [LANGUAGE_C] = "-x c -std=gnu11",
    [LANGUAGE_GNU_ASSEMBLY] = "-x assembler-with-cpp",
    [LANGUAGE_PXT_ASSEMBLY] = "-x assembler",
};

// Any of them may be absent.
static const char *const library_names[] = {"libstdc++_nano.a", "libm.a", "libc_nano.a", "libgcc.a", "libnosys.a"};

static const char *const aliases_of_microbit_header[] = {
#define ALIAS(name) name,
#include "runtime/extension/aliases.def"
#undef ALIAS
};

typedef struct Workshop {
    Compilation *compilation;
    Arena *arena;
    PackageNatives *natives;
    Strings target;          // the flags that choose the processor, and so the libraries
    Strings flags;           // the others that every file is compiled with
    LIST(ThumbcFile) files;  // that every folder holds
    Table causes;            // Package -> the PackageNative that it is compiled for
    StagedFiles staged;
} Workshop;

static void add_flags(Arena *arena, Strings *flags, const char *text) {
    Strings words = split_text(arena, text, " ");
    FOR_EACH (const char *, word, words) PUSH(arena, *flags, word);
}

static char *as_identifier(Arena *arena, const char *text) {
    char *identifier = format_text(arena, "%s", text);
    for (char *at = identifier; *at; at++)
        if (!isalnum((uint8_t)*at)) *at = '_';
    return identifier;
}

// Settings

// yotta makes a macro of each leaf of its configuration, and CODAL has each without the prefix too.
static void define_settings(Workshop *workshop, const char *prefix, Span object, int depth) {
    enum { DEEPEST = 8 };
    Arena *arena = workshop->arena;
    JsonEntries entries = json_kind(object) == '{' && depth < DEEPEST ? json_entries(arena, object) : (JsonEntries){0};
    FOR_EACH (JsonEntry, entry, entries) {
        char *name = as_identifier(arena, format_text(arena, "%s%s", prefix, entry.key));
        for (char *at = name; *at; at++) *at = (char)toupper((uint8_t)*at);
        char kind = json_kind(entry.value);
        define_settings(workshop, format_text(arena, "%s_", name), entry.value, depth + 1);
        if (strchr("{[n", kind)) continue;
        const char *value = kind == '"'   ? json_text(arena, entry.value)
                            : kind == 't' ? "1"
                            : kind == 'f' ? "0"
                                          : format_text(arena, "%.*s", entry.value.end - entry.value.start,
                                                        entry.value.source->text + entry.value.start);
        PUSH(arena, workshop->flags, format_text(arena, "-DYOTTA_CFG_%s=%s", name, value));
        if (workshop->compilation->board->id != BOARD_MICROBIT_V1 && isalpha((uint8_t)*name))
            PUSH(arena, workshop->flags, format_text(arena, "-D%s=%s", name, value));
    }
}

// A later definition replaces an earlier one.
static void choose_flags(Workshop *workshop) {
    static const char *const configurations[] = {"optionalConfig", "config"};
    Arena *arena = workshop->arena;
    const Board *board = workshop->compilation->board;
    const Project *project = workshop->compilation->project;
    add_flags(arena, &workshop->target, target_flags);
    PUSH(arena, workshop->target, cpu_flags[board->cpu]);
    add_flags(arena, &workshop->flags, common_flags);
    for (int i = 0; i < COUNT(configurations); i++)
        FOR_EACH (const Package *, package, project->packages)
            define_settings(workshop, "", json_lookup(package_setting(arena, package, "yotta"), configurations[i]), 0);
    bool is_game = project->target && project->target->kind->has_shield;
    if (board->is_microbit && !is_game)
        add_flags(arena, &workshop->flags,
                  board->id == BOARD_MICROBIT_V1
                      ? "-DBOARD_MICROBIT_V1 -DMICROBIT_CODAL=0 -DNRF51"
                      : "-DBOARD_MICROBIT_V2 -DMICROBIT_CODAL=1 -DNRF52833_XXAA -DNRF52_SERIES");
    PUSH(arena, workshop->flags, is_game ? "-DPXT_UTF8=1" : "-DPXT_UTF8=0");
}

// Files

static void add_headers(Workshop *workshop) {
    static const char folder[] = "runtime/extension/";
    Arena *arena = workshop->arena;
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count; file++)
        if (has_prefix(file->path, folder))
            PUSH(arena, workshop->files, (ThumbcFile){file->path + strlen(folder), file->bytes});
    for (int i = 0; i < COUNT(aliases_of_microbit_header); i++)
        PUSH(arena, workshop->files,
             (ThumbcFile){join_path(arena, "include", aliases_of_microbit_header[i]), "#include <MicroBit.h>\n"});
}

static const char *staged_path(const Workshop *workshop, const NativeFile *file) {
    char *folder = format_text(workshop->arena, "%s", file->package->name ? file->package->id : "project");
    for (char *at = folder; *at; at++)
        if (!isalnum((uint8_t)*at) && *at != '-') *at = '_';
    return simplify_path(workshop->arena, format_text(workshop->arena, "packages/%s/%s", folder, file->name));
}

// As in CODAL's build, a header is found by its name alone.
static void stage_files(Workshop *workshop) {
    Arena *arena = workshop->arena;
    Table searched = {0};
    FOR_EACH (const NativeFile *, file, workshop->natives->files) {
        if (!file->source || file->package->needs_jacdac) continue;
        const char *path = staged_path(workshop, file);
        PUSH(arena, workshop->files, (ThumbcFile){path, file->source->text});
        PUSH(arena, workshop->staged, (StagedFile){path, file});
        const Name *folder = intern_text(workshop->natives->names, path_folder(arena, path));
        if (file->language != LANGUAGE_HEADER || table_get(&searched, folder)) continue;
        table_put(arena, &searched, folder, workshop);
        PUSH(arena, workshop->flags, format_text(arena, "-idirafter%s", folder->text));
    }
}

// Compiling

static bool has_called_native(const NativeFile *file) {
    FOR_EACH (const PackageNative *, native, file->natives)
        if (native->is_called) return true;
    return false;
}

static const char *unit_text(Workshop *workshop, const NativeFile *file, Span reached_from) {
    Text text = {.arena = workshop->arena};
    bool is_assembly = file->language == LANGUAGE_PXT_ASSEMBLY;
    if (is_assembly)
        translate_assembly(&text, workshop->natives, file, reached_from);
    else
        text_print(&text, "%s\n\n", file->source->text);
    FOR_EACH (const PackageNative *, native, file->natives)
        if (native->is_called) (is_assembly ? write_assembly_wrapper : write_cpp_wrapper)(&text, native);
    return text_string(&text);
}

static const char *run_compiler(Workshop *workshop, const NativeFile *file, const char *unit, Span reached_from,
                                ThumbcNativeResult *result) {
    Arena *arena = workshop->arena;
    Strings arguments = {0};
    FOR_EACH (const char *, flag, workshop->target) PUSH(arena, arguments, flag);
    FOR_EACH (const char *, flag, workshop->flags) PUSH(arena, arguments, flag);
    add_flags(arena, &arguments, language_flags[file->language]);
    PUSH(arena, arguments, unit);
    PUSH(arena, workshop->files, (ThumbcFile){unit, unit_text(workshop, file, reached_from)});
    ThumbcNativeJob job = {arguments.items, arguments.count, workshop->files.items, workshop->files.count--};
    return ASK_PROVIDER(&workshop->compilation->provider, compile_native, &job, result);
}

// Gives NULL after an error.
static const LinkObject *compile_file(Workshop *workshop, Log *log, const NativeFile *file,
                                      const PackageNative *cause) {
    Arena *arena = workshop->arena;
    if (!file->source) {
        report_error(log, file->named_at,
                     is_confined_path(file->name) ? "there is no file '%s'" : "'%s' is outside its package's folder",
                     file->name);
        return NULL;
    }
    const char *unit = join_path(arena, path_folder(arena, staged_path(workshop, file)), "thumbc-unit");
    ThumbcNativeResult result = {0};
    const char *failure = run_compiler(workshop, file, unit, cause->reached_from, &result);
    if (failure) report_no_toolchain(log, cause, failure);
    if (!failure && !result.object)
        report_compiler_errors(log, workshop->staged, (StagedFile){unit, file}, cause, result.messages);
    if (failure || !result.object) return NULL;
    LinkObject object = {describe_native_file(arena, file), cause->reached_from, result.object, result.size};
    return arena_copy(arena, &object, sizeof object);
}

// A package's C++ may call that of the packages that it depends on.
static void need_dependencies(Workshop *workshop, const Package *package, PackageNative *cause) {
    FOR_EACH (Dependency, dependency, package->dependencies)
        FOR_EACH (const Package *, other, workshop->compilation->project->packages) {
            if (!other->name || strcmp(other->name, dependency.name) != 0) continue;
            if (table_get(&workshop->causes, other) || other->needs_jacdac) continue;
            table_put(workshop->arena, &workshop->causes, other, cause);
            need_dependencies(workshop, other, cause);
        }
}

// Of a package that is only depended on, a file that does not compile is left out. If it is missed, the linker says so.
static void compile_files(Workshop *workshop, LinkOptions *linking, bool wants_assembly) {
    Log *log = workshop->compilation->log;
    FOR_EACH (PackageNative *, native, workshop->natives->called)
        if (!table_get(&workshop->causes, native->file->package))
            table_put(workshop->arena, &workshop->causes, native->file->package, native);
    FOR_EACH (PackageNative *, native, workshop->natives->called)
        need_dependencies(workshop, native->file->package, native);
    FOR_EACH (const NativeFile *, file, workshop->natives->files) {
        const PackageNative *cause = table_get(&workshop->causes, file->package);
        if (!cause || log->error_count || (file->language == LANGUAGE_PXT_ASSEMBLY) != wants_assembly) continue;
        if (file->language == LANGUAGE_HEADER && !has_called_native(file)) continue;
        Log ignored = {.arena = workshop->arena};
        const LinkObject *object =
            compile_file(workshop, cause->file->package == file->package ? log : &ignored, file, cause);
        if (object) PUSH(workshop->arena, linking->objects, object);
    }
}

static void add_libraries(Workshop *workshop, LinkOptions *linking) {
    const ThumbcProvider *provider = &workshop->compilation->provider;
    for (int i = 0; provider->read_native_library && i < COUNT(library_names); i++) {
        const char *bytes = NULL;
        Archive library = {.name = library_names[i]};
        if (ASK_PROVIDER(provider, read_native_library, workshop->target.items, workshop->target.count, library.name,
                         &bytes, &library.size))
            continue;
        library.bytes = (const uint8_t *)bytes;
        if (is_sound_archive(&library))
            PUSH(workshop->arena, linking->libraries, library);
        else
            report_error(workshop->compilation->log, (Span){0}, "the toolchain's %s is damaged", library.name);
    }
}

void compile_packages(Compilation *compilation, LinkOptions *linking) {
    Workshop workshop = {compilation, compilation->log->arena, .natives = &compilation->project->natives};
    if (!workshop.natives->called.count) return;
    if (!compilation->provider.compile_native) {
        report_no_native_compiler(compilation->log, workshop.natives->called.items[0]);
        return;
    }
    choose_flags(&workshop);
    add_headers(&workshop);
    stage_files(&workshop);
    // Assembly comes first, since the functions of C++ that it calls need wrappers.
    compile_files(&workshop, linking, true);
    compile_files(&workshop, linking, false);
    if (!compilation->log->error_count) add_libraries(&workshop, linking);
}
