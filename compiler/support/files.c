// Paths, and the reading and writing of whole files.
#include "compiler/support/files.h"

#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

bool has_prefix(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

Strings split_text(Arena *arena, const char *text, const char *separators) {
    Strings pieces = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        PUSH(arena, pieces, format_text(arena, "%.*s", (int)length, text));
        text += length;
    }
    return pieces;
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    int length = (int)(path_name(path) - path);
    return format_text(arena, "%.*s", length > 1 ? length - 1 : length, path);
}

const char *join_path(Arena *arena, const char *folder, const char *path) {
    while (has_prefix(path, "./")) path += 2;
    if (!*folder || strcmp(folder, ".") == 0 || *path == '/') return path;
    return format_text(arena, "%s%s%s", folder, has_suffix(folder, "/") ? "" : "/", path);
}

const char *real_path(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(*path ? path : ".", resolved) ? format_text(arena, "%s", resolved) : NULL;
}

// Takes what fopen() gave, NULL included.
static bool read_opened(Log *log, Span named_at, const char *path, FILE *file, Text *contents) {
    const size_t limit = (size_t)MAX_FILE_MEGABYTES << 20;
    *contents = (Text){.arena = log->arena};
    int error = file ? 0 : errno;
    struct stat status;
    if (file && fstat(fileno(file), &status) == 0) text_reserve(contents, MIN((size_t)status.st_size, limit));
    while (!error && !feof(file) && contents->length <= limit) {
        char block[1 << 16];
        size_t length = fread(block, 1, sizeof block, file);
        if (ferror(file)) error = errno;
        text_append(contents, block, length);
    }
    if (file) fclose(file);
    if (error) report_error(log, named_at, "cannot read '%s': %s", path, strerror(error));
    if (contents->length > limit)
        report_error(log, named_at, "'%s' is larger than the limit of %d MB", path, MAX_FILE_MEGABYTES);
    return !error && contents->length <= limit;
}

bool read_file(Log *log, Span named_at, const char *path, Text *contents) {
    return read_opened(log, named_at, path, fopen(path, "rb"), contents);
}

bool read_standard_input(Log *log, Text *contents) {
    return read_opened(log, (Span){0}, "standard input", stdin, contents);
}

size_t utf8_prefix_length(const char *text, size_t length) {
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    char *next = (char *)text;
    do {
        wchar_t characters[4096];
        char *out = (char *)characters;
        size_t room = sizeof characters;
        errno = 0;
        iconv(decoder, &next, &length, &out, &room);
    } while (errno == E2BIG);
    iconv_close(decoder);
    return (size_t)(next - text);
}

Source *read_source(Log *log, Span named_at, const char *path) {
    Text contents;
    if (!read_file(log, named_at, path, &contents)) return NULL;
    Source *source = new_source(log->arena, path, text_string(&contents), contents.length);
    int valid = (int)utf8_prefix_length(source->text, (size_t)source->length);
    if (valid == source->length) return source;
    report_error(log, named_at, "'%s' is not UTF-8: line %d holds the byte 0x%02x", path,
                 span_line((Span){source, valid, valid}), (uint8_t)source->text[valid]);
    report_help(log, "save the file with the UTF-8 encoding");
    return NULL;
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

// These give 0 or an error number.
static int write_to_stream(FILE *stream, const Text *contents) {
    bool is_whole = fwrite(text_string(contents), 1, contents->length, stream) == contents->length;
    return is_whole && fflush(stream) == 0 ? 0 : errno;
}

static int write_in_place(const char *path, const char *mode, const Text *contents) {
    FILE *file = fopen(path, mode);
    if (!file) return errno;
    int error = write_to_stream(file, contents);
    return fclose(file) == 0 || error ? error : errno;
}

// Signals wait until the temporary file has been renamed or removed.
static int write_and_rename(Arena *arena, const char *path, const Text *contents) {
    const char *temporary = join_path(arena, path_folder(arena, path), format_text(arena, ".thumbc-%d", getpid()));
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = write_in_place(temporary, "wbx", contents);
    if (!error && rename(temporary, path) != 0) error = errno;
    if (error) unlink(temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

// Output that is redirected to a file shares that file with whatever else is printed.
static FILE *standard_stream_at(const char *path) {
    if (strcmp(path, "-") == 0) return stdout;
    FILE *const streams[] = {stdout, stderr};
    struct stat named, open;
    for (int i = 0; i < COUNT(streams) && stat(path, &named) == 0; i++)
        if (fstat(fileno(streams[i]), &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
            return streams[i];
    return NULL;
}

// A rename would replace a device, a pipe or a symbolic link instead of writing to it.
static int write_anywhere(Arena *arena, const char *path, const Text *contents) {
    FILE *stream = standard_stream_at(path);
    if (stream) return write_to_stream(stream, contents);
    const char *existing = real_path(arena, path);
    const char *target = existing ? existing : path;
    struct stat status;
    bool is_special = lstat(target, &status) == 0 && !S_ISREG(status.st_mode);
    return is_special ? write_in_place(path, "wb", contents) : write_and_rename(arena, target, contents);
}

bool write_file(Log *log, const char *path, const Text *contents) {
    int error = write_anywhere(log->arena, path, contents);
    if (error) report_error(log, (Span){0}, "cannot write '%s': %s", path, strerror(error));
    return !error;
}
