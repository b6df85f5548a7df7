// Finds MakeCode's npm packages and indexes their built/target.json.
#include "compiler/project/target.h"

#include <string.h>

#include "compiler/support/files.h"

const TargetKind target_kinds[TARGET_KIND_COUNT] = {
    {"arcade", "4.1.2", "device", "Image", "game sprites scene controller info tiles img screen", true},
    {"microbit", "9.1.1", "core", "Bitmap", "basic input led radio music pins serial images", false},
};

const TargetKind *find_target_kind(const char *id) {
    for (int i = 0; id && i < TARGET_KIND_COUNT; i++)
        if (strcmp(target_kinds[i].id, id) == 0) return &target_kinds[i];
    return NULL;
}

const char *target_install_command(Arena *arena, const TargetKind *kind) {
    return format_text(arena, "npm install --ignore-scripts pxt-%s@%s", kind->id, kind->version);
}

const char *find_target_folder(Arena *arena, const TargetKind *kind, const char *folder) {
    const char *package = format_text(arena, "node_modules/pxt-%s", kind->id);
    for (const char *at = real_path(arena, folder); at; at = strcmp(at, "/") == 0 ? NULL : path_folder(arena, at))
        if (is_folder(join_path(arena, at, package))) return join_path(arena, at, package);
    return NULL;
}

// The file is megabytes on one line, so it is neither copied nor searched for line ends.
static const Source *read_target_file(Log *log, const char *path) {
    Text contents;
    if (!read_file(log, (Span){0}, path, &contents)) return NULL;
    Source *source = new_source(log->arena, path, "", 0);
    source->text = text_string(&contents);
    source->length = (int)contents.length;
    return source;
}

const Target *load_target(Log *log, const char *folder) {
    Arena *arena = log->arena;
    const char *path = join_path(arena, folder, "built/target.json");
    if (!is_file(path)) {
        report_error(log, (Span){0}, "'%s' is not a MakeCode target: it has no built/target.json", folder);
        for (int i = 0; i < TARGET_KIND_COUNT; i++)
            if (strstr(folder, target_kinds[i].id))
                report_help(log, "install it with `%s`", target_install_command(arena, &target_kinds[i]));
        return NULL;
    }
    const Source *source = read_target_file(log, path);
    if (!source) return NULL;
    JsonEntries root = json_entries(arena, skim_json_object(source));
    const char *id = json_text(arena, json_lookup(root, "id"));
    Target *target = NEW(arena, Target);
    target->kind = find_target_kind(id);
    target->folder = folder;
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
