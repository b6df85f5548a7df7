// gcc and as print a line for each error, "FILE:LINE:COLUMN: error: TEXT", after one that names the function if that
// has changed. An error in a header that is not the package's is shown at the last place named that is.
#include "thumb/library/toolchain_messages.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ERRORS = 5 };

static const char packages_help[] =
    "install Arm's GNU toolchain; on Debian and Ubuntu, 'apt install gcc-arm-none-eabi libnewlib-arm-none-eabi "
    "libstdc++-arm-none-eabi-dev'";

const char *describe_native_file(Arena *arena, const NativeFile *file) {
    if (!file->package->name) return file->name;
    return format_text(arena, "%s of the extension '%s'", file->name, file->package->name);
}

void report_no_native_compiler(Log *log, const PackageNative *cause) {
    report_error(log, cause->reached_from, "'%s' is in %s, and this build of thumbc compiles no C++ or assembly",
                 cause->name, describe_native_file(log->arena, cause->file));
    report_help(log, "install the native thumbc, which runs on Debian (on Windows, under WSL). Or, %s",
                way_to_do_without(log->arena, cause->name));
}

void report_no_toolchain(Log *log, const PackageNative *cause, const char *reason) {
    report_error(log, cause->reached_from, "'%s' is in %s, which needs arm-none-eabi-gcc: %s", cause->name,
                 describe_native_file(log->arena, cause->file), reason);
    report_help(log, "%s. Or, %s", packages_help, way_to_do_without(log->arena, cause->name));
}

// A line past the file's end is a wrapper's, and stands for the function that it calls.
static Span place_in(const NativeFile *file, long line, long column) {
    if (line > file->source->line_starts.count) {
        FOR_EACH (const PackageNative *, native, file->natives)
            if (native->is_called && line-- <= file->source->line_starts.count + 2) return native->span;
        return (Span){0};
    }
    Span text = source_line(file->source, (int)MAX(line, 1));
    int indent = (int)strspn(text.source->text + text.start, " \t");
    int start = text.start + (int)MIN(column > 0 ? column - 1 : indent, text.end - text.start);
    return (Span){text.source, start, MIN(start + 1, text.end)};
}

// Nowhere unless the text starts with a place in that file.
static Span parse_place(StagedFile staged, const char *text) {
    size_t length = strlen(staged.path);
    if (!has_prefix(text, staged.path) || text[length] != ':') return (Span){0};
    char *end;
    long line = strtol(text + length + 1, &end, 10);
    return line > 0 ? place_in(staged.file, line, *end == ':' ? strtol(end + 1, NULL, 10) : 0) : (Span){0};
}

static Span find_place(StagedFiles staged, StagedFile unit, const char *line) {
    const char *start = strstr(line, "packages/");
    Span place = start ? parse_place(unit, start) : (Span){0};
    FOR_EACH (StagedFile, file, staged)
        if (start && !place.source) place = parse_place(file, start);
    return place;
}

// What follows the first of the marks that the line has, or NULL.
static const char *after_mark(const char *line, const char *const *marks) {
    for (; *marks; marks++)
        if (strstr(line, *marks)) return strstr(line, *marks) + strlen(*marks);
    return NULL;
}

static bool mentions(const char *text, const char *const *words) { return after_mark(text, words); }

static const char *likely_cause(const char *error) {
    if (mentions(error, (const char *[]){"ble.h", "ble_", "BLE", "'ble'", "'bleManager'", NULL}))
        return "thumbc does not support Bluetooth";
    if (mentions(error,
                 (const char *[]){"new: No such", "stdint.h: No such", "string.h: No such", "math.h: No such", NULL}))
        return packages_help;
    if (mentions(error, (const char *[]){"No such file", "not declared", "not been declared", "has no member",
                                         "not a member", "not name a type", NULL}))
        return "thumbc has only part of what pxt, the DAL and CODAL give to C++: see docs/extensions.md";
    return NULL;
}

static void point_at_caller(Log *log, const PackageNative *cause) {
    report_note(log, cause->reached_from, "the program needs it for '%s'", cause->name);
    report_help(log, "%s", way_to_do_without(log->arena, cause->name));
}

void report_compiler_errors(Log *log, StagedFiles staged, StagedFile unit, const PackageNative *cause,
                            const char *messages) {
    const char *title = describe_native_file(log->arena, unit.file), *context = "";
    Strings lines = split_text(log->arena, messages ? messages : "", "\r\n");
    Span place = {0};
    int count = 0;
    FOR_EACH (const char *, line, lines) {
        Span named = find_place(staged, unit, line);
        if (named.source) place = named;
        const char *function = after_mark(line, (const char *[]){": In ", NULL});
        if (function) context = format_text(log->arena, "in %s ", function);
        if (strstr(line, ": At global scope") || strstr(line, ": At top level")) context = "";
        const char *error = after_mark(line, (const char *[]){"error: ", "Error: ", NULL});
        if (!error || count++ >= MOST_ERRORS) continue;
        report_error(log, place, "%s does not compile: %s%s", title, context, error);
        if (count == 1 && likely_cause(error)) report_help(log, "%s", likely_cause(error));
    }
    if (!count)
        report_error(log, (Span){0}, "%s does not compile: %s", title, lines.count ? lines.items[0] : "gcc failed");
    point_at_caller(log, cause);
}
