// Picks the upgrade rules for a project's version, and rewrites its code by them.
#include "compiler/project/upgrades.h"

#include <string.h>

#include "compiler/project/pattern.h"
#include "compiler/project/version.h"

static const char *const kind_names[UPGRADE_KIND_COUNT] = {
    [UPGRADE_PACKAGE] = "package",
    [UPGRADE_MISSING_PACKAGE] = "missingPackage",
    [UPGRADE_API] = "api",
    [UPGRADE_ENUM] = "userenum",
};

// A range is "LOW - HIGH", without HIGH itself.
static bool is_in_range(Arena *arena, const char *version, const char *range) {
    const char *dash = range ? strstr(range, " - ") : NULL;
    if (!dash) return false;
    const char *low = format_text(arena, "%.*s", (int)(dash - range), range);
    return compare_versions(low, version) <= 0 && compare_versions(version, dash + strlen(" - ")) < 0;
}

static void add_rules(Arena *arena, Upgrades *upgrades, JsonEntries patch) {
    const char *type = json_text(arena, json_lookup(patch, "type"));
    JsonEntries map = json_entries(arena, json_lookup(patch, "map"));
    for (int kind = 0; type && kind < UPGRADE_KIND_COUNT; kind++) {
        bool changes_code = kind == UPGRADE_API || kind == UPGRADE_ENUM;
        if (strcmp(type, kind_names[kind]) != 0 || (changes_code && !upgrades->version)) continue;
        FOR_EACH (JsonEntry, entry, map) {
            Upgrade rule = {entry.key, json_text(arena, entry.value)};
            if (rule.from && rule.to) PUSH(arena, upgrades->rules[kind], rule);
        }
    }
}

Upgrades find_upgrades(Arena *arena, const Target *target, const char *version) {
    Upgrades upgrades = {.version = version && is_version(version) ? version : NULL};
    FOR_EACH (JsonEntry, range, target->patches) {
        if (!is_in_range(arena, upgrades.version ? version : "0.0.0", range.key)) continue;
        JsonEntries patches = json_entries(arena, range.value);
        FOR_EACH (JsonEntry, patch, patches) add_rules(arena, &upgrades, json_entries(arena, patch.value));
    }
    return upgrades;
}

const char *upgrade_package_name(const Upgrades *upgrades, const char *name) {
    FOR_EACH (Upgrade, rule, upgrades->rules[UPGRADE_PACKAGE])
        if (strcmp(rule.from, name) == 0) name = rule.to;
    return name;
}

// The note points at the first place that the rule changes.
static const Source *apply_rule(Log *log, const Upgrades *upgrades, const Source *source, Upgrade rule) {
    int start = find_pattern(rule.from, source->text);
    if (start < 0) return source;
    const char *text = replace_pattern(log->arena, rule.from, source->text, rule.to);
    const Source *changed = new_source(log->arena, source->path, text, strlen(text));
    Span place = {source, start, start};
    Span line = source_line(changed, MIN(span_line(place), changed->line_starts.count));
    line.start += (int)strspn(changed->text + line.start, " \t");
    report_note(log, place, "upgraded from MakeCode %s to `%.*s`, here and wherever else it occurs", upgrades->version,
                MIN(line.end - line.start, 100), changed->text + line.start);
    return changed;
}

const Source *upgrade_source(Log *log, const Upgrades *upgrades, const Source *source) {
    Arena *arena = log->arena;
    FOR_EACH (Upgrade, rule, upgrades->rules[UPGRADE_API]) source = apply_rule(log, upgrades, source, rule);
    FOR_EACH (Upgrade, rule, upgrades->rules[UPGRADE_ENUM]) {
        const char *declared = format_text(arena, "(?<=enum )\\s*%s(?=\\s*\\{)", rule.from);
        const char *used = format_text(arena, "(?<!\\w)%s(?=\\s*\\.)", rule.from);
        source = apply_rule(log, upgrades, source, (Upgrade){format_text(arena, "%s|%s", declared, used), rule.to});
    }
    return source;
}
