#include "compiler/project/natives.h"

#include <string.h>

#include "compiler/project/cpp.h"
#include "compiler/project/pxt_assembly.h"

static const struct {
    const char *suffix;
    NativeLanguage language;
} suffixes[] = {
    {".cpp", LANGUAGE_CPP},        {".cc", LANGUAGE_CPP},         {".c", LANGUAGE_C},
    {".h", LANGUAGE_HEADER},       {".hpp", LANGUAGE_HEADER},     {".inc", LANGUAGE_HEADER},
    {".s", LANGUAGE_GNU_ASSEMBLY}, {".S", LANGUAGE_GNU_ASSEMBLY}, {".asm", LANGUAGE_PXT_ASSEMBLY},
};

const char *shim_namespace(Arena *arena, const char *shim) {
    return format_text(arena, "%.*s", (int)strcspn(shim, ":"), shim);
}

const char *way_to_do_without(Arena *arena, const char *shim) {
    return format_text(arena, "if the program can do without it, pass '--without-natives %s'",
                       shim_namespace(arena, shim));
}

const char *wrapper_symbol(Arena *arena, const char *shim) {
    char *symbol = format_text(arena, "native_%s", shim);
    for (char *colon = symbol; (colon = strchr(colon, ':'));) *colon = '_';
    return symbol;
}

static PackageNativeList find_natives(Arena *arena, const NativeFile *file) {
    if (file->language == LANGUAGE_PXT_ASSEMBLY) return find_assembly_labels(arena, file->source);
    bool is_cpp = file->language == LANGUAGE_CPP || file->language == LANGUAGE_HEADER;
    return is_cpp ? find_marked_functions(arena, file->source) : (PackageNativeList){0};
}

// Many packages hold a copy of one driver for these LEDs, which counts a v1's cycles and reads private fields of mbed.
// pxt puts its own in its place too.
static bool is_ws2812_driver(const NativeFile *file) {
    return file->natives.count == 1 && lists_shim("sendBufferAsm setBufferMode", file->natives.items[0]->name);
}

static void add_natives(Arena *arena, PackageNatives *all, NativeFile *file) {
    FOR_EACH (PackageNative *, native, file->natives) {
        native->file = file;
        native->native.id = NATIVE_OF_PACKAGE;
        native->native.symbol = wrapper_symbol(arena, native->name);
        native->native.shims = native->name;
        native->native.effects = RUNS_CODE;
        native->native.flow = FOREIGN | CONVERTS;
        const Name *key = intern_text(all->names, native->name);
        if (!table_get(&all->by_name, key)) table_put(arena, &all->by_name, key, native);
    }
}

void add_native_file(PackageNatives *all, Files *files, const Package *package, const char *name, Span named_at) {
    Arena *arena = files->log->arena;
    int found = 0;
    while (found < COUNT(suffixes) && !has_suffix(name, suffixes[found].suffix)) found++;
    if (found == COUNT(suffixes)) return;
    NativeFile *file = NEW(arena, NativeFile);
    *file = (NativeFile){package, name, named_at, suffixes[found].language, .source = NULL};
    const char *path = join_path(arena, package->folder, name);
    const Source *bytes = is_confined_path(name) && has_file(files, path) ? load_bytes(files, named_at, path) : NULL;
    if (bytes) {
        Source *source = new_source(arena, path, bytes->text, (size_t)bytes->length);
        source->package = package->name;
        file->source = source;
        file->natives = find_natives(arena, file);
    }
    if (is_ws2812_driver(file)) return;
    PUSH(arena, all->files, file);
    add_natives(arena, all, file);
}

PackageNative *find_package_native(const PackageNatives *all, const char *name) {
    return all->files.count ? table_get(&all->by_name, intern_text(all->names, name)) : NULL;
}

void note_called(Arena *arena, PackageNatives *all, PackageNative *native, Span reached_from) {
    if (native->is_called) return;
    native->is_called = true;
    native->reached_from = reached_from;
    PUSH(arena, all->called, native);
}
