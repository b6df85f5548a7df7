// Files through the C library and POSIX.
#include "tools/host/files.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *real_path(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(*path ? path : ".", resolved) ? format_text(arena, "%s", resolved) : NULL;
}

// Takes what fopen() gave, NULL included.
static const char *read_stream(Arena *arena, FILE *file, Text *contents) {
    const size_t limit = (size_t)MAX_FILE_MEGABYTES << 20;
    *contents = (Text){.arena = arena};
    if (!file) return strerror(errno);
    struct stat status;
    if (fstat(fileno(file), &status) == 0) text_reserve(contents, MIN((size_t)status.st_size, limit));
    int error = 0;
    while (!error && !feof(file) && contents->length <= limit) {
        char block[1 << 16];
        size_t length = fread(block, 1, sizeof block, file);
        if (ferror(file)) error = errno;
        text_append(contents, block, length);
    }
    fclose(file);
    return error ? strerror(error) : NULL;
}

const char *try_to_read(Arena *arena, const char *path, Text *contents) {
    return read_stream(arena, fopen(path, "rb"), contents);
}

static bool read_opened(Log *log, Span named_at, const char *path, FILE *file, Text *contents) {
    const char *failure = read_stream(log->arena, file, contents);
    bool is_too_large = contents->length > (size_t)MAX_FILE_MEGABYTES << 20;
    if (failure) report_error(log, named_at, "cannot read '%s': %s", path, failure);
    if (is_too_large) report_error(log, named_at, "'%s' is larger than the limit of %d MB", path, MAX_FILE_MEGABYTES);
    return !failure && !is_too_large;
}

bool read_file(Log *log, Span named_at, const char *path, Text *contents) {
    return read_opened(log, named_at, path, fopen(path, "rb"), contents);
}

bool read_standard_input(Log *log, Text *contents) {
    return read_opened(log, (Span){0}, "standard input", stdin, contents);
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
