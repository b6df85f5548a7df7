// Looks a path up among the mounts, and otherwise asks the provider.
#include "compiler/project/files.h"

#include <string.h>

#include "compiler/support/encoding.h"

#define ASK(files, ...) ASK_PROVIDER(&(files)->provider, __VA_ARGS__)

void mount_folder(Files *files, const char *folder, JsonEntries contents) {
    PUSH(files->log->arena, files->mounts, (Mount){folder, contents});
}

// A package is mounted after the project that it lies in, so the last that matches is the nearest.
const Mount *find_mount(const Files *files, const char *path) {
    for (int i = files->mounts.count - 1; i >= 0; i--) {
        const Mount *mount = &files->mounts.items[i];
        size_t length = strlen(mount->folder);
        if (has_prefix(path, mount->folder) && (!path[length] || path[length] == '/')) return mount;
    }
    return NULL;
}

static Span mounted_file(const Files *files, const Mount *mount, const char *path) {
    const char *name = simplify_path(files->log->arena, path + strlen(mount->folder));
    return json_lookup(mount->files, name + (*name == '/'));
}

bool is_mounted(const Files *files, const char *path) { return find_mount(files, path) != NULL; }

// Only where there are links can "a/../b" be another place than "b".
static const char *for_provider(const Files *files, const char *path) {
    return files->provider.real_path ? path : simplify_path(files->log->arena, path);
}

bool has_file(const Files *files, const char *path) {
    const Mount *mount = find_mount(files, path);
    return mount ? json_kind(mounted_file(files, mount, path)) == '"' : ASK(files, is_file, for_provider(files, path));
}

bool has_folder(const Files *files, const char *path) {
    if (files->provider.is_folder && !is_mounted(files, path)) return ASK(files, is_folder, for_provider(files, path));
    return has_file(files, join_path(files->log->arena, path, "pxt.json"));
}

const char *identify_path(const Files *files, const char *path) {
    if (files->provider.real_path && !is_mounted(files, path)) return ASK(files, real_path, path);
    return has_file(files, path) || has_folder(files, path) ? simplify_path(files->log->arena, path) : NULL;
}

const Source *load_bytes(Files *files, Span named_at, const char *path) {
    Arena *arena = files->log->arena;
    const Mount *mount = find_mount(files, path);
    const char *bytes = mount ? json_text(arena, mounted_file(files, mount, path)) : NULL;
    size_t size = bytes ? strlen(bytes) : 0;
    const char *mount_failure = bytes ? NULL : "the project does not hold that file";
    const char *failure = mount ? mount_failure : ASK(files, read, for_provider(files, path), &bytes, &size);
    if (failure)
        report_error(files->log, named_at, "cannot read '%s': %s", path, failure);
    else if (size > (size_t)MAX_FILE_MEGABYTES << 20)
        report_error(files->log, named_at, "'%s' is larger than the limit of %d MB", path, MAX_FILE_MEGABYTES);
    else
        return unindexed_source(arena, path, bytes, size);
    return NULL;
}

Source *load_source(Files *files, Span named_at, const char *path) {
    const Source *raw = load_bytes(files, named_at, path);
    return raw ? decode_source(files->log, named_at, path, raw->text, (size_t)raw->length) : NULL;
}

static const char *note_missing(Files *files, const char *reference, const char *failure) {
    if (!failure) return NULL;
    FOR_EACH (const char *, known, files->missing)
        if (strcmp(known, reference) == 0) return failure;
    PUSH(files->log->arena, files->missing, reference);
    return failure;
}

static const char cannot_fetch[] = "it was not provided";

const char *fetch_package(Files *files, const char *reference, const Source **json) {
    const char *bytes = NULL;
    size_t size = 0;
    const char *failure =
        files->provider.fetch_package ? ASK(files, fetch_package, reference, &bytes, &size) : cannot_fetch;
    if (!failure && size > (size_t)MAX_FILE_MEGABYTES << 20) failure = "it is too large";
    if (!failure) *json = unindexed_source(files->log->arena, reference, bytes, size);
    return note_missing(files, reference, failure);
}

const char *fetch_target(Files *files, const char *id, const char *version, const char **folder) {
    const char *failure = files->provider.fetch_target ? ASK(files, fetch_target, id, version, folder) : cannot_fetch;
    return note_missing(files, format_text(files->log->arena, "pxt-%s@%s", id, version), failure);
}
