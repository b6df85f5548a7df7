// Finds MakeCode's npm packages and indexes their built/target.json.
#include "compiler/project/target.h"

#include <string.h>
#include <strings.h>

const TargetKind target_kinds[TARGET_KIND_COUNT] = {
    {"arcade", "4.1.2", "device", "Image", "sprites scene controller info tiles img screen", "game", true,
     "Zf9BWd4LtR/GGrsnVw7MhLjio6Wo+c85aWkPzK0Hu+XKOfe12Xl/Ru73Ue4m9LPNTLm9YDNmKJcQJzkXW7v5yQ=="},
    {"microbit", "9.1.1", "core", "Bitmap", "basic input led", "radio music pins serial images", false,
     "+TsQTicpVMyR+jGC5V9BvnwpPpqDz9ZYOedOrKA9JZufXtc6E8TVITLMgqMNEJt8gS/jO5Sf9JhV6CxOFdD00g=="},
};

const TargetKind *find_target_kind(const char *id) {
    for (int i = 0; id && i < TARGET_KIND_COUNT; i++)
        if (strcmp(target_kinds[i].id, id) == 0) return &target_kinds[i];
    return NULL;
}

const char *target_install_command(Arena *arena, const TargetKind *kind) {
    return format_text(arena, "npm install --ignore-scripts pxt-%s@%s", kind->id, kind->version);
}

unsigned wanted_targets(Arena *arena, JsonEntries config, const char *known) {
    if (find_target_kind(known)) return 1U << (find_target_kind(known) - target_kinds);
    JsonEntries versions = json_entries(arena, json_lookup(config, "targetVersions"));
    JsonEntries supported = json_entries(arena, json_lookup(config, "supportedTargets"));
    const TargetKind *last_edited_in = find_target_kind(json_text(arena, json_lookup(versions, "targetId")));
    unsigned wanted = last_edited_in ? 1U << (last_edited_in - target_kinds) : 0;
    FOR_EACH (JsonEntry, entry, supported) {
        const TargetKind *kind = find_target_kind(json_text(arena, entry.value));
        if (kind) wanted |= 1U << (kind - target_kinds);
    }
    return wanted;
}

// Among several, or none, the project's dependency on a target's main package decides. The oldest projects
// call that package by the target's own name.
unsigned likely_targets(Arena *arena, JsonEntries config, const char *known) {
    unsigned wanted = wanted_targets(arena, config, known);
    if (!wanted) wanted = (1U << TARGET_KIND_COUNT) - 1;
    JsonEntries dependencies = json_entries(arena, json_lookup(config, "dependencies"));
    for (int i = 0; i < TARGET_KIND_COUNT; i++)
        if (wanted >> i & 1 && (json_lookup(dependencies, target_kinds[i].main_package).source ||
                                json_lookup(dependencies, target_kinds[i].id).source))
            return 1U << i;
    return wanted;
}

static const char index_file[] = "built/target.json";

const char *find_target_folder(const Files *files, const TargetKind *kind, const char *folder) {
    Arena *arena = files->log->arena;
    const char *start = is_mounted(files, folder) ? path_folder(arena, folder) : folder;
    const char *at = identify_path(files, start);
    if (!at) at = simplify_path(arena, start);
    for (const char *inner = NULL; !inner || strcmp(inner, at) != 0; inner = at, at = path_folder(arena, at)) {
        const char *package = join_path(arena, at, format_text(arena, "node_modules/pxt-%s", kind->id));
        if (has_folder(files, package) || has_file(files, join_path(arena, package, index_file))) return package;
    }
    return NULL;
}

JsonEntries approved_extensions(Files *files, const Target *target) {
    Arena *arena = files->log->arena;
    const char *path = target ? join_path(arena, target->folder, "targetconfig.json") : NULL;
    const Source *source = path && has_file(files, path) ? load_bytes(files, (Span){0}, path) : NULL;
    if (!source) return (JsonEntries){0};
    JsonEntries packages = json_entries(arena, json_lookup(json_entries(arena, skim_json_object(source)), "packages"));
    return json_entries(arena, json_lookup(packages, "approvedRepoLib"));
}

JsonEntries extension_rules(Files *files, const Target *target, const char *repository) {
    Arena *arena = files->log->arena;
    JsonEntries approved = approved_extensions(files, target);
    FOR_EACH (JsonEntry, entry, approved)
        if (entry.key && strcasecmp(entry.key, repository) == 0)
            return json_entries(arena, json_lookup(json_entries(arena, entry.value), "upgrades"));
    return (JsonEntries){0};
}

const Target *load_target(Files *files, const char *folder) {
    Log *log = files->log;
    Arena *arena = log->arena;
    const char *path = join_path(arena, folder, index_file);
    if (!has_file(files, path)) {
        report_error(log, (Span){0}, "'%s' is not a MakeCode target: it has no built/target.json", folder);
        for (int i = 0; i < TARGET_KIND_COUNT; i++)
            if (strstr(folder, target_kinds[i].id))
                report_help(log, "install it with `%s`", target_install_command(arena, &target_kinds[i]));
        return NULL;
    }
    const Source *source = load_bytes(files, (Span){0}, path);
    if (!source) return NULL;
    JsonEntries root = json_entries(arena, skim_json_object(source));
    const char *id = json_text(arena, json_lookup(root, "id"));
    Target *target = NEW(arena, Target);
    target->kind = find_target_kind(id);
    target->folder = folder;
    target->version = json_text(arena, json_lookup(json_entries(arena, json_lookup(root, "versions")), "target"));
    if (!target->version) target->version = "";
    target->packages = json_entries(arena, json_lookup(root, "bundledpkgs"));
    target->patches = json_entries(arena, json_lookup(json_entries(arena, json_lookup(root, "compile")), "patches"));
    target->new_project = json_lookup(json_entries(arena, json_lookup(root, "tsprj")), "config");
    bool is_whole = id && strchr(source->text + LAST(root).value.end, '}');
    if (!is_whole || !target->packages.count || json_kind(target->new_project) != '{') {
        report_error(log, (Span){0}, "'%s' is damaged: it is cut short, or lacks the target's name or packages", path);
        report_help(log, "install the npm package again");
        return NULL;
    }
    if (target->kind) return target;
    report_error(log, (Span){0}, "'%s' is MakeCode's target '%s'; only pxt-arcade and pxt-microbit are supported",
                 folder, id);
    return NULL;
}
