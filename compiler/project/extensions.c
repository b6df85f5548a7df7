// Picks one version of each repository, and mounts the packages that are not on disk.
//
// pxt moves a dependency up to a later tag of its repository if it has already met one, and gives up on the package
// if it meets the later tag second. Taking the latest tag that anything asks for agrees wherever pxt succeeds.
#include "compiler/project/extensions.h"

#include <string.h>
#include <strings.h>

#include "compiler/project/reference.h"
#include "compiler/project/version.h"

// The target's own list says that a repository has moved ("move:owner/name") or is too old below a tag ("min:v1.2.3").
static Reference follow_target_rules(Loader *loader, Reference reference) {
    Arena *arena = loader->arena;
    JsonEntries rules = extension_rules(loader->files, loader->project->target, reference.repository);
    FOR_EACH (JsonEntry, entry, rules) {
        const char *rule = json_text(arena, entry.value);
        if (!rule) continue;
        const char *argument = rule + strcspn(rule, ":") + (strchr(rule, ':') != NULL);
        Reference moved;
        if (has_prefix(rule, "move:") && parse_reference(arena, format_text(arena, "github:%s", argument), &moved)) {
            reference.repository = moved.repository;
            reference.tag = moved.tag;
        } else if (has_prefix(rule, "min:") && is_version(reference.tag) && is_version(argument) &&
                   compare_versions(reference.tag, argument) < 0) {
            reference.tag = argument;
        }
    }
    return reference;
}

static bool read_dependency(Loader *loader, Dependency dependency, Reference *reference) {
    if (!parse_reference(loader->arena, dependency.version, reference)) return false;
    if (!reference->share) *reference = follow_target_rules(loader, *reference);
    return true;
}

static VersionChoice *choice_for(Loader *loader, const char *repository) {
    FOR_EACH (VersionChoice *, known, loader->choices)
        if (strcmp(known->repository, repository) == 0) return known;
    VersionChoice *choice = arena_copy(loader->arena, &(VersionChoice){repository, .tag = ""}, sizeof *choice);
    PUSH(loader->arena, loader->choices, choice);
    return choice;
}

// A dependency with no tag takes whichever is chosen. If there is none yet it gets the latest, which then stays.
void note_wanted_version(Loader *loader, Dependency dependency) {
    Reference reference;
    if (!read_dependency(loader, dependency, &reference) || reference.share || !*reference.tag) return;
    VersionChoice *choice = choice_for(loader, reference.repository);
    if (*choice->tag ? compare_versions(reference.tag, choice->tag) <= 0 : choice->is_in_use) return;
    choice->tag = reference.tag;
    loader->is_outdated |= choice->is_in_use;
}

const char *chosen_reference(Loader *loader, Dependency dependency) {
    Reference reference;
    if (!read_dependency(loader, dependency, &reference)) return NULL;
    if (!reference.share) {
        VersionChoice *choice = choice_for(loader, reference.repository);
        choice->is_in_use = true;
        reference.tag = choice->tag;
    }
    return reference_text(loader->arena, reference);
}

bool is_stale_copy(Loader *loader, const char *folder, const char *reference) {
    const char *path = join_path(loader->arena, folder, INSTALLED_MARKER);
    const Source *marker = has_file(loader->files, path) ? load_source(loader->files, (Span){0}, path) : NULL;
    if (!marker) return false;
    Span line = source_line(marker, 1);
    return strcmp(format_text(loader->arena, "%.*s", line.end, marker->text), reference) != 0;
}

static bool mount_json(Loader *loader, const char *folder, Span object, const char *what, Span named_at) {
    JsonEntries contents = json_entries(loader->arena, object);
    if (json_kind(json_lookup(contents, "pxt.json")) != '"') {
        report_error(loader->log, named_at, "'%s' is not a MakeCode package: it has no pxt.json", what);
        return false;
    }
    mount_folder(loader->files, folder, contents);
    return true;
}

// The micro:bit's editor saves a copy of each extension with the project.
static Span find_saved_copy(Loader *loader, const char *reference) {
    const char *path = join_path(loader->arena, loader->root->folder, "_packaged-extensions.json");
    const Source *source = has_file(loader->files, path) ? load_bytes(loader->files, (Span){0}, path) : NULL;
    JsonEntries copies = source ? json_entries(loader->arena, skim_json_object(source)) : (JsonEntries){0};
    FOR_EACH (JsonEntry, copy, copies)
        if (copy.key && strcasecmp(copy.key, reference) == 0) return copy.value;
    return (Span){0};
}

bool mount_published(Loader *loader, const char *folder, const char *reference, Span named_at) {
    Span copy = loader->root->folder ? find_saved_copy(loader, reference) : (Span){0};
    if (copy.source) return mount_json(loader, folder, copy, reference, named_at);
    const Source *json = NULL;
    const char *failure = fetch_package(loader->files, reference, &json);
    if (!failure) return mount_json(loader, folder, skim_json_object(json), reference, named_at);
    report_error(loader->log, named_at, "cannot get the extension %s: %s", reference, failure);
    if (!is_mounted(loader->files, folder)) report_help(loader->log, "a copy of it in '%s' would do too", folder);
    return false;
}

bool mount_packed(Loader *loader, const char *folder, Dependency dependency) {
    const char *name = dependency.version + strlen("pkg:");
    const Source *json = read_package_file(loader->files, loader->root, name, dependency.span);
    return json && mount_json(loader, folder, skim_json_object(json), json->path, dependency.span);
}
