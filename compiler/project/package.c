// Reads a package's pxt.json and files.
#include "compiler/project/package.h"

#include <string.h>

#include "compiler/project/replaced.h"

// The members of pxt.json that hold strings and that thumbc reads.
static const struct {
    const char *key;
    char kind;
} settings[] = {
    {"files", '['},   {"dependencies", '{'},     {"fileDependencies", '{'},
    {"palette", '['}, {"supportedTargets", '['}, {"cppDependencies", '{'},
};

JsonEntries package_setting(Arena *arena, const Package *package, const char *key) {
    return json_entries(arena, json_lookup(package->config, key));
}

static void check_setting(Log *log, const Package *package, const char *key, char kind) {
    Span value = json_lookup(package->config, key);
    if (value.source && json_kind(value) != kind) {
        report_error(log, value, "\"%s\" must be %s of strings", key, kind == '[' ? "an array" : "an object");
        return;
    }
    JsonEntries entries = json_entries(log->arena, value);
    // The editor sometimes leaves a null among the files, which pxt passes over.
    const char *allowed = strcmp(key, "files") == 0 ? "\"n" : "\"";
    FOR_EACH (JsonEntry, entry, entries)
        if (!strchr(allowed, json_kind(entry.value)))
            report_error(log, entry.value, "\"%s\" may hold only strings", key);
}

static void add_dependencies(Arena *arena, Package *package, const char *key, bool is_for_tests) {
    JsonEntries dependencies = package_setting(arena, package, key);
    FOR_EACH (JsonEntry, entry, dependencies) {
        const char *version = json_text(arena, entry.value);
        if (!entry.key) continue;
        PUSH(arena, package->dependencies,
             (Dependency){entry.key, version && *version ? version : "*", entry.key_span, is_for_tests, NULL});
    }
}

void add_test_dependencies(Arena *arena, Package *package) {
    add_dependencies(arena, package, "testDependencies", true);
}

static bool needs_jacdac(Arena *arena, const Package *package) {
    const char *name = json_text(arena, json_lookup(package->config, "name"));
    JsonEntries libraries = json_entries(arena, json_lookup(package_setting(arena, package, "codal"), "libraries"));
    FOR_EACH (JsonEntry, library, libraries)
        if (json_kind(library.value) == '"' && strstr(json_text(arena, library.value), "jacdac")) return true;
    return name && strcmp(name, "jacdac") == 0;
}

bool set_package_config(Log *log, Package *package, Span config) {
    int errors_before = log->error_count;
    package->config = json_entries(log->arena, config);
    for (int i = 0; i < COUNT(settings); i++) check_setting(log, package, settings[i].key, settings[i].kind);
    if (!json_lookup(package->config, "files").source)
        report_error(log, (Span){config.source, config.start, config.start + 1}, "pxt.json has no \"files\"");
    if (log->error_count > errors_before) return false;

    add_dependencies(log->arena, package, "dependencies", false);
    package->needs_jacdac = needs_jacdac(log->arena, package);
    package->replacement = find_replacement(log->arena, package);
    return true;
}

bool read_package_config(Files *files, Package *package, Span named_at) {
    Log *log = files->log;
    const Source *source = read_package_file(files, package, "pxt.json", named_at);
    Span config = source ? read_json_object(log, source) : (Span){0};
    return config.source && set_package_config(log, package, config);
}

static Source *read_bundled_file(Log *log, const Package *package, const char *name, Span named_at) {
    const char *text = json_text(log->arena, json_lookup(package->bundled, name));
    if (text) return new_source(log->arena, format_text(log->arena, "%s/%s", package->id, name), text, strlen(text));
    report_error(log, named_at, "the bundled package '%s' has no file '%s'", package->id, name);
    return NULL;
}

// A project may bring its own copy of the package that declares MakeCode's arrays, strings and numbers.
static bool is_copy_of_core(const Package *package) {
    return strcmp(package->name, "core") == 0 || strcmp(package->name, "base") == 0;
}

Source *read_package_file(Files *files, const Package *package, const char *name, Span named_at) {
    Log *log = files->log;
    Source *source = package->folder ? load_source(files, named_at, join_path(log->arena, package->folder, name))
                                     : read_bundled_file(log, package, name, named_at);
    if (!source) return NULL;
    source->package = package->name;
    source->is_bundled = package->name && (!package->folder || is_copy_of_core(package));
    return source;
}
