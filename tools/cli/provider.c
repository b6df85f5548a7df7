// The library's provider, over the host's disk and the cache of downloads.
#include "tools/cli/provider.h"

#include <string.h>

#include "tools/fetch/request.h"
#include "tools/host/toolchain.h"

typedef struct Host {
    Arena *arena;
    Watch *watch;
    Fetcher fetcher;
} Host;

static bool provide_is_file(void *context, const char *path) {
    watch_file(((Host *)context)->watch, path);
    return is_file(path);
}

static bool provide_is_folder(void *context, const char *path) {
    (void)context;
    return is_folder(path);
}

static const char *provide_real_path(void *context, const char *path) {
    return real_path(((Host *)context)->arena, path);
}

static const char *provide_file(void *context, const char *path, const char **bytes, size_t *size) {
    Text contents;
    watch_file(((Host *)context)->watch, path);
    const char *failure = try_to_read(((Host *)context)->arena, path, &contents);
    *bytes = text_string(&contents);
    *size = contents.length;
    return failure;
}

static const char *provide_package(void *context, const char *text, const char **json, size_t *size) {
    const Host *host = context;
    Reference reference;
    REQUIRE(parse_reference(host->arena, text, &reference));
    Text contents = {0};
    const char *failure = fetch_published(&host->fetcher, reference, &contents);
    *json = text_string(&contents);
    *size = contents.length;
    return failure;
}

static const char *provide_target(void *context, const char *id, const char *version, const char **folder) {
    (void)version;
    return fetch_target_package(&((Host *)context)->fetcher, find_target_kind(id), folder);
}

static const char *provide_object(void *context, const ThumbcNativeJob *job, ThumbcNativeResult *result) {
    Arena *arena = ((Host *)context)->arena;
    return compile_with_toolchain(arena, cache_path(arena, "objects"), job, result);
}

static const char *provide_library(void *context, const char *const *arguments, int argument_count, const char *name,
                                   const char **bytes, size_t *size) {
    return read_toolchain_library(((Host *)context)->arena, arguments, argument_count, name, bytes, size);
}

Fetcher host_fetcher(Arena *arena, const Invocation *invocation) {
    const char *offline = getenv("THUMBC_OFFLINE");
    return (Fetcher){arena, invocation->is_offline || (offline && *offline && strcmp(offline, "0") != 0),
                     invocation->wants_json};
}

ThumbcProvider host_provider(Arena *arena, const Invocation *invocation) {
    return (ThumbcProvider){
        .context = arena_copy(arena, &(Host){arena, invocation->watch, host_fetcher(arena, invocation)}, sizeof(Host)),
        .is_file = provide_is_file,
        .read = provide_file,
        .is_folder = provide_is_folder,
        .real_path = provide_real_path,
        .fetch_package = provide_package,
        .fetch_target = provide_target,
        .compile_native = can_run_toolchain() ? provide_object : NULL,
        .read_native_library = provide_library,
    };
}
