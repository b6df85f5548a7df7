// The library's provider, over the host's disk.
#include "tools/cli/provider.h"

typedef struct Host {
    Arena *arena;
    const Invocation *invocation;
} Host;

static bool provide_is_file(void *context, const char *path) {
    (void)context;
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
    const char *failure = try_to_read(((Host *)context)->arena, path, &contents);
    *bytes = text_string(&contents);
    *size = contents.length;
    return failure;
}

ThumbcProvider host_provider(Arena *arena, const Invocation *invocation) {
    return (ThumbcProvider){
        .context = arena_copy(arena, &(Host){arena, invocation}, sizeof(Host)),
        .is_file = provide_is_file,
        .read = provide_file,
        .is_folder = provide_is_folder,
        .real_path = provide_real_path,
    };
}
