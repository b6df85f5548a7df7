// Puts the disk's failures into words.
#include "tools/host/files.h"

#include <string.h>

static bool read_named(Log *log, Span named_at, const char *path, const char *name, Text *contents) {
    const char *failure = try_to_read(log->arena, path, contents);
    bool is_too_large = contents->length > (size_t)MAX_FILE_MEGABYTES << 20;
    if (failure) report_error(log, named_at, "cannot read '%s': %s", name, failure);
    if (is_too_large) report_error(log, named_at, "'%s' is larger than the limit of %d MB", name, MAX_FILE_MEGABYTES);
    return !failure && !is_too_large;
}

bool read_file(Log *log, Span named_at, const char *path, Text *contents) {
    return read_named(log, named_at, path, path, contents);
}

bool read_standard_input(Log *log, Text *contents) {
    return read_named(log, (Span){0}, NULL, "standard input", contents);
}

Source *read_source(Log *log, Span named_at, const char *path) {
    Text contents;
    if (!read_file(log, named_at, path, &contents)) return NULL;
    return decode_source(log, named_at, path, text_string(&contents), contents.length);
}

void begin_capture(Capture *capture) {
    capture->stream = open_memstream(&capture->bytes, &capture->length);
    REQUIRE(capture->stream);
}

Text end_capture(Arena *arena, Capture *capture) {
    Text text = {.arena = arena};
    fclose(capture->stream);
    text_append(&text, capture->bytes, capture->length);
    free(capture->bytes);
    return text;
}

static bool report_writing(Log *log, const char *path, const char *failure) {
    if (failure) report_error(log, (Span){0}, "cannot write '%s': %s", path, failure);
    return !failure;
}

bool write_file(Log *log, const char *path, const Text *contents) {
    return report_writing(log, path, try_to_write(log->arena, path, contents, WRITE_REPLACING));
}

const char *try_to_write_in_folder(Arena *arena, const char *path, const Text *contents, WriteMode mode) {
    const char *failure = make_folder(arena, path_folder(arena, path));
    return failure ? failure : try_to_write(arena, path, contents, mode);
}

bool write_text_in_folder(Log *log, const char *path, const char *text, WriteMode mode) {
    Text contents = {.bytes = (char *)text, .length = strlen(text)};
    return report_writing(log, path, try_to_write_in_folder(log->arena, path, &contents, mode));
}
