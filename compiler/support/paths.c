// Takes paths apart and puts them together.
#include "compiler/support/paths.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// Windows writes C:/folder and //server/share.
bool is_absolute_path(const char *path) {
    return *path == '/' || (isalpha((uint8_t)*path) && has_prefix(path + 1, ":/"));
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
    if (!*folder || strcmp(folder, ".") == 0 || is_absolute_path(path)) return path;
    return format_text(arena, "%s%s%s", folder, has_suffix(folder, "/") ? "" : "/", path);
}

const char *simplify_path(Arena *arena, const char *path) {
    Strings parts = split_text(arena, path, "/"), kept = {0};
    FOR_EACH (const char *, part, parts) {
        if (strcmp(part, "..") == 0 && kept.count && strcmp(LAST(kept), "..") != 0)
            kept.count--;
        else if (strcmp(part, ".") != 0)
            PUSH(arena, kept, part);
    }
    return format_text(arena, "%.*s%s", (int)MIN(strspn(path, "/"), 2), path, join_text(arena, kept, "/"));
}

bool is_confined_path(const char *path) {
    for (const char *at = path; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\\' || *at == ':') return false;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length == 0 || (length == 2 && has_prefix(part, ".."))) return false;
        if (length == strlen(".git") && strncasecmp(part, ".git", length) == 0) return false;
        part += length;
        if (!*part) return true;
    }
}
