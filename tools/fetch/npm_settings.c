// Looks where npm does, in its order: the environment, the current folder's .npmrc, and the user's.
#include "tools/fetch/npm_settings.h"

#include <ctype.h>
#include <string.h>

#include "compiler/project/pattern.h"
#include "tools/host/files.h"
#include "tools/host/system.h"

static const char *from_environment(Arena *arena, const char *key) {
    char *name = format_text(arena, "npm_config_%s", key);
    for (char *dash; (dash = strchr(name, '-'));) *dash = '_';
    const char *value = getenv(name);
    for (char *at = name; *at; at++) *at = (char)toupper(*at);
    if (!value || !*value) value = getenv(name);
    return value && *value ? value : NULL;
}

// "${NAME}" stands for a variable of the environment.
static const char *expand_variables(Arena *arena, const char *text) {
    const char *start = strstr(text, "${"), *end = start ? strchr(start, '}') : NULL;
    if (!end) return text;
    const char *value = getenv(format_text(arena, "%.*s", (int)(end - start) - 2, start + 2));
    return format_text(arena, "%.*s%s%s", (int)(start - text), text, value ? value : "",
                       expand_variables(arena, end + 1));
}

// A line is `key = value`, perhaps quoted, perhaps before a comment. The last for a key counts.
static const char *from_file(Arena *arena, const char *path, const char *key) {
    const Source *source = path && is_file(path) ? read_source(&(Log){.arena = arena}, (Span){0}, path) : NULL;
    Strings lines = split_text(arena, source ? source->text : "", "\r\n");
    const char *pattern = format_text(arena, "^\\s*%s\\s*=\\s*(?|\"(.*)\"|'(.*)'|([^;#]*?))\\s*(?:[;#].*)?$", key);
    const char *value = NULL;
    FOR_EACH (const char *, line, lines)
        if (find_pattern(pattern, line) == 0)
            value = expand_variables(arena, replace_pattern(arena, pattern, line, "$1"));
    return value;
}

const char *npm_setting(Arena *arena, const char *key) {
    const char *home = home_folder(arena), *users_file = from_environment(arena, "userconfig");
    if (!users_file && home) users_file = join_path(arena, home, ".npmrc");
    const char *value = from_environment(arena, key);
    if (!value) value = from_file(arena, ".npmrc", key);
    if (!value) value = from_file(arena, users_file, key);
    return value && *value && strcmp(value, "null") != 0 && strcmp(value, "false") != 0 ? value : NULL;
}
