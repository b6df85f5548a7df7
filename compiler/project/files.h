// The files that a build can see: those of its caller's provider, and folders that exist only in memory.
#pragma once

#include "compiler/project/json.h"
#include "compiler/support/guard.h"
#include "compiler/support/paths.h"

// As ThumbcProvider in thumb/library/thumbc.h, which says what each does.
typedef struct Provider {
    void *context;
    bool (*is_file)(void *context, const char *path);
    bool (*is_folder)(void *context, const char *path);
    const char *(*real_path)(void *context, const char *path);
    const char *(*read)(void *context, const char *path, const char **bytes, size_t *size);
    const char *(*fetch_package)(void *context, const char *reference, const char **bytes, size_t *size);
    const char *(*fetch_target)(void *context, const char *id, const char *version, const char **folder);
} Provider;

// The provider is the caller's code, and so runs outside the guard.
#define ASK_PROVIDER(provider, function, ...)                                        \
    ({                                                                               \
        Guard *guard = swap_guard(NULL);                                             \
        __auto_type answer = (provider)->function((provider)->context, __VA_ARGS__); \
        swap_guard(guard);                                                           \
        answer;                                                                      \
    })

// A saved project or a downloaded package: a JSON object from the names of files to their text.
typedef struct Mount {
    const char *folder;
    JsonEntries files;
} Mount;

typedef struct Files {
    Log *log;
    Provider provider;
    LIST(Mount) mounts;
    Strings missing;  // the references of what could not be fetched
} Files;

// Hides whatever the provider has in that folder.
void mount_folder(Files *files, const char *folder, JsonEntries contents);
bool is_mounted(const Files *files, const char *path);
const Mount *find_mount(const Files *files, const char *path);  // the nearest that holds it, or NULL

bool has_file(const Files *files, const char *path);
bool has_folder(const Files *files, const char *path);

// The one spelling of a path, or NULL if nothing is there.
const char *identify_path(const Files *files, const char *path);

// Failures go to the log, at `named_at`: the place that asked for the file, or nowhere. These give NULL after one.
const Source *load_bytes(Files *files, Span named_at, const char *path);  // as they are, and not split into lines
Source *load_source(Files *files, Span named_at, const char *path);

// Each gives NULL, or else the reason why it cannot be had.
const char *fetch_package(Files *files, const char *reference, const Source **json);
const char *fetch_target(Files *files, const char *id, const char *version, const char **folder);
