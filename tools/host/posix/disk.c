// Files through the C library and POSIX.
#include "tools/host/disk.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler/support/encoding.h"
#include "compiler/support/paths.h"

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

uint64_t change_stamp(const char *path) {
    enum { PRIME = 1000000007 };
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_mtim.tv_sec,
                              (uint64_t)status.st_mtim.tv_nsec};
    uint64_t stamp = 1;
    for (int i = 0; i < COUNT(facts); i++) stamp = stamp * PRIME + facts[i];
    return stamp;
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
    return read_stream(arena, path ? fopen(path, "rb") : stdin, contents);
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

static int write_to_device(const char *path, const Text *contents) {
    FILE *file = fopen(path, "wb");
    if (!file) return errno;
    int error = write_to_stream(file, contents);
    if (!error && fsync(fileno(file)) != 0) error = errno;
    return fclose(file) == 0 || error ? error : errno;
}

static const char *reason(int error) { return error ? strerror(error) : NULL; }

const char *try_to_write(Arena *arena, const char *path, const Text *contents, WriteMode mode) {
    switch (mode) {
    case WRITE_REPLACING: return reason(write_anywhere(arena, path, contents));
    case WRITE_NEW: return reason(write_in_place(path, "wbx", contents));
    case WRITE_TO_DEVICE: return reason(write_to_device(path, contents));
    }
    BUG("there is no mode %d", mode);
}

const char *make_folder(Arena *arena, const char *path) {
    if (!*path || is_folder(path)) return NULL;
    const char *failure = make_folder(arena, path_folder(arena, path));
    if (failure || mkdir(path, 0777) == 0) return failure;
    int error = errno;
    return is_folder(path) ? NULL : reason(error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

const char *remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ? NULL : reason(errno);
}
