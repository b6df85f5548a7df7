// `thumbc import`: a saved or published project, as a folder.
#include <string.h>

#include "compiler/project/reference.h"
#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/configuration.h"

typedef LIST(ThumbcFile) ProjectFiles;

static const char *default_folder(Arena *arena, const char *input) {
    Reference reference;
    if (!is_file(input) && parse_reference(arena, input, &reference)) return reference_name(reference);
    const char *name = path_name(input);
    return format_text(arena, "%.*s", (int)(strrchr(name, '.') - name), name);
}

// A saved file says which editor wrote it even where its pxt.json does not. That decides the target and the upgrades,
// so it must not be lost.
static const char *with_versions(Arena *arena, const SavedProject *saved, const Source *config) {
    JsonEntries members = json_entries(arena, skim_json_object(config));
    const char *version =
        json_text(arena, json_lookup(json_entries(arena, json_lookup(members, "targetVersions")), "target"));
    bool is_complete = (version || !saved->version) &&
                       likely_targets(arena, members, NULL) == likely_targets(arena, members, saved->target);
    if (is_complete || !is_json_object(config)) return config->text;
    JsonObject versions = {.text.arena = arena};
    if (version || saved->version) add_json_text(&versions, "target", version ? version : saved->version);
    if (saved->target) add_json_text(&versions, "targetId", saved->target);
    return with_json_member(arena, skim_json_object(config), "targetVersions", end_json_object(&versions));
}

static void write_files(Log *log, const char *folder, ProjectFiles files) {
    FOR_EACH (ThumbcFile, file, files) {
        const char *path = join_path(log->arena, folder, file.name);
        if (!real_path(log->arena, path)) continue;
        report_error(log, (Span){0}, "'%s' is there already, so nothing was written", path);
        report_help(log, "name another folder with -o");
        return;
    }
    FOR_EACH (ThumbcFile, file, files)
        if (!write_text_in_folder(log, join_path(log->arena, folder, file.name), file.text, WRITE_NEW)) return;
}

static void print_summary(Arena *arena, const SavedProject *saved, const Source *config, ProjectFiles files) {
    JsonEntries members = json_entries(arena, skim_json_object(config));
    const char *name = json_text(arena, json_lookup(members, "name"));
    const TargetKind *kind = &target_kinds[__builtin_ctz(likely_targets(arena, members, saved->target))];
    json_t *names = json_array();
    FOR_EACH (ThumbcFile, file, files) json_array_append_new(names, json_string(file.name));
    Text out = {.arena = arena};
    append_json(&out, json_pack("{ss ss so}", "name", name ? name : "project", "target", kind->id, "files", names), 0);
    fputs(text_string(&out), stdout);
}

ExitStatus import_command(Log *log, const Invocation *invocation) {
    Arena *arena = log->arena;
    const char *input = invocation->inputs.items[0];
    Build *build = build_program(log, invocation, THUMBC_STAGE_OPEN);
    const SavedProject *saved = &build->compilation->saved;
    if (log->error_count) return STATUS_BAD_INPUT;
    if (!saved->files.count) {
        report_error(log, (Span){0},
                     "thumbc import takes one .hex, .uf2, .png or .mkcd file, share link or github:OWNER/NAME#TAG");
        return STATUS_BAD_USAGE;
    }
    const char *text = json_text(arena, json_lookup(saved->files, "pxt.json"));
    const Source *config = new_source(arena, "pxt.json", text, strlen(text));
    ProjectFiles files = {0};
    for (ThumbcFile file; thumbc_project_file(build->handle, files.count, &file);) {
        if (strcmp(file.name, "pxt.json") == 0) file.text = with_versions(arena, saved, config);
        PUSH(arena, files, file);
    }
    collect_diagnostics(build, thumbc_run(build->handle, THUMBC_STAGE_OPEN));
    const char *folder = invocation->output ? invocation->output : default_folder(arena, input);
    write_files(log, folder, files);
    if (log->error_count) return STATUS_BAD_INPUT;
    if (invocation->wants_json)
        print_summary(arena, saved, config, files);
    else
        printf("unpacked %d files into '%s'\n", files.count, folder);
    return STATUS_SUCCESS;
}
