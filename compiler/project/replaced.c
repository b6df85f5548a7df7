// The table of replaced extensions.
#include "compiler/project/replaced.h"

#include <string.h>

#include "compiler/support/paths.h"

static const Replacement replacements[] = {
    {"display-shield", "screen.cpp", .has_shield = true},
    {"arcadeshield", "screen.cpp", .has_shield = true},  // its name before 1.0
    {"power", "power.cpp", .has_shield = false},
};

static bool lists_file(Arena *arena, const Package *package, const char *name) {
    JsonEntries files = package_setting(arena, package, "files");
    FOR_EACH (JsonEntry, file, files)
        if (json_kind(file.value) == '"' && strcmp(path_name(json_text(arena, file.value)), name) == 0) return true;
    return false;
}

const Replacement *find_replacement(Arena *arena, const Package *package) {
    const char *name = json_text(arena, json_lookup(package->config, "name"));
    for (const Replacement *row = replacements; name && row < replacements + COUNT(replacements); row++)
        if (strcmp(row->name, name) == 0 && lists_file(arena, package, row->file)) return row;
    return NULL;
}
