// `thumbc add` and `thumbc install`: a project's dependencies.
#include <string.h>
#include <strings.h>

#include "tools/cli/commands/commands.h"
#include "tools/cli/configuration.h"
#include "tools/cli/installing.h"
#include "tools/cli/provider.h"

ExitStatus install_command(Log *log, const Invocation *invocation) {
    if (invocation->inputs.count > 1) {
        report_error(log, (Span){0}, "thumbc install takes one folder; `thumbc add` adds an extension");
        return STATUS_BAD_USAGE;
    }
    const char *folder = invocation->inputs.count ? LAST(invocation->inputs) : ".";
    Compilation *compilation = load_project_folder(log, invocation, folder);
    if (!log->error_count) install_packages(log, compilation, folder);
    if (!log->error_count) printf("installed %d packages\n", compilation->project->packages.count - 1);
    return STATUS_SUCCESS;
}

// The way from one folder to another. Both are real paths.
static const char *relative_path(Arena *arena, const char *from, const char *to) {
    Strings start = split_text(arena, from, "/"), end = split_text(arena, to, "/"), way = {0};
    int shared = 0;
    while (shared < MIN(start.count, end.count) && strcmp(start.items[shared], end.items[shared]) == 0) shared++;
    for (int i = shared; i < start.count; i++) PUSH(arena, way, "..");
    for (int i = shared; i < end.count; i++) PUSH(arena, way, end.items[i]);
    return join_text(arena, way, "/");
}

// A package goes by the name in its own pxt.json, so that all who depend on it mean the same one.
static const char *package_name(Arena *arena, const char *config, const char *otherwise) {
    const Source *source = new_source(arena, "", config ? config : "", config ? strlen(config) : 0);
    const char *name = json_text(arena, json_lookup(json_entries(arena, skim_json_object(source)), "name"));
    return name && is_confined_path(name) && !strchr(name, '/') ? name : otherwise;
}

static Dependency folder_dependency(Log *log, const char *project_folder, const char *folder) {
    Arena *arena = log->arena;
    const Source *config = read_source(log, (Span){0}, join_path(arena, folder, "pxt.json"));
    const char *path = real_path(arena, folder), *way = relative_path(arena, real_path(arena, project_folder), path);
    if (!*way) report_error(log, (Span){0}, "a project cannot depend on itself");
    return (Dependency){package_name(arena, config ? config->text : NULL, path_name(path)),
                        .version = format_text(arena, "file:%s", way)};
}

static Dependency published_dependency(Log *log, const Invocation *invocation, Reference reference) {
    Arena *arena = log->arena;
    Fetcher fetcher = host_fetcher(arena, invocation);
    const char *wanted = reference_text(arena, reference);
    const char *failure =
        reference.share || *reference.tag ? NULL : find_latest_tag(&fetcher, reference.repository, &reference.tag);
    Text json = {0};
    if (!failure) failure = fetch_published(&fetcher, reference, &json);
    if (failure) {
        report_error(log, (Span){0}, "cannot get the extension %s: %s", wanted, failure);
        return (Dependency){0};
    }
    JsonEntries files = json_entries(arena, skim_json_object(unindexed_source(arena, wanted, json.bytes, json.length)));
    return (Dependency){
        package_name(arena, json_text(arena, json_lookup(files, "pxt.json")), reference_name(reference)),
        .version = reference_text(arena, reference)};
}

// Repositories are called NAME, pxt-NAME or arcade-NAME. Gives "owner/name", or NULL after an error.
static const char *find_approved(Log *log, Compilation *compilation, const char *word) {
    static const char *const prefixes[] = {"", "pxt-", "arcade-"};
    Arena *arena = log->arena;
    JsonEntries approved = approved_extensions(&compilation->files, compilation->project->target);
    Strings found = {0};
    FOR_EACH (JsonEntry, entry, approved)
        for (int i = 0; entry.key && i < COUNT(prefixes); i++)
            if (strcasecmp(path_name(entry.key), format_text(arena, "%s%s", prefixes[i], word)) == 0)
                PUSH(arena, found, entry.key);
    if (found.count == 1) return found.items[0];
    report_error(log, (Span){0}, "%s called '%s'",
                 found.count ? "several extensions are" : "no package or approved extension is", word);
    report_help(log, "name %s",
                found.count ? format_text(arena, "one of %s", join_text(arena, found, ", "))
                            : "its repository, as OWNER/NAME or as a link");
    return NULL;
}

static Dependency choose_dependency(Log *log, const Invocation *invocation, Compilation *compilation,
                                    const char *folder) {
    Arena *arena = log->arena;
    const char *word = invocation->inputs.items[0];
    const Target *target = compilation->project->target;
    if (target && json_lookup(target->packages, word).source) return (Dependency){word, .version = "*"};
    if (is_file(join_path(arena, word, "pxt.json"))) return folder_dependency(log, folder, word);
    if (!strpbrk(word, "/:")) word = find_approved(log, compilation, word);
    if (!word) return (Dependency){0};
    Reference reference;
    if (parse_reference(arena, word, &reference) ||
        parse_reference(arena, format_text(arena, "github:%s", word), &reference))
        return published_dependency(log, invocation, reference);
    report_error(log, (Span){0}, "'%s' is not a repository, a share link or a folder with a pxt.json", word);
    return (Dependency){0};
}

static const char *with_dependency(Arena *arena, const Source *config, Dependency dependency) {
    Span listed = json_lookup(json_entries(arena, skim_json_object(config)), "dependencies");
    if (listed.source) return with_json_member(arena, listed, dependency.name, json_quote(arena, dependency.version));
    JsonObject alone = {.text.arena = arena};
    add_json_text(&alone, dependency.name, dependency.version);
    return with_json_member(arena, skim_json_object(config), "dependencies", end_json_object(&alone));
}

// What is wrong with the project beforehand may be just what this mends, so only the second loading counts. If that
// fails, pxt.json is put back.
ExitStatus add_command(Log *log, const Invocation *invocation) {
    Arena *arena = log->arena;
    if (invocation->inputs.count > 2) {
        report_error(log, (Span){0}, "thumbc add takes one extension, and then perhaps the project's folder");
        return STATUS_BAD_USAGE;
    }
    const char *folder = invocation->inputs.count > 1 ? LAST(invocation->inputs) : ".",
               *path = join_path(arena, folder, "pxt.json");
    Log *first = arena_copy(arena, &(Log){.arena = arena}, sizeof *first);
    Compilation *before = load_project_folder(first, invocation, folder);
    if (!before || (first->error_count && !before->project->target)) {
        *log = *first;
        return STATUS_BAD_INPUT;
    }
    Dependency dependency = choose_dependency(log, invocation, before, folder);
    Text original;
    if (log->error_count || !read_file(log, (Span){0}, path, &original)) return STATUS_BAD_INPUT;
    const Source *config = decode_source(log, (Span){0}, path, text_string(&original), original.length);
    if (!config || !write_text_in_folder(log, path, with_dependency(arena, config, dependency), WRITE_REPLACING))
        return STATUS_BAD_INPUT;
    Compilation *after = load_project_folder(log, invocation, folder);
    if (log->error_count) {
        if (write_file(log, path, &original)) report_note(log, (Span){0}, "'%s' is as it was", path);
        return STATUS_BAD_INPUT;
    }
    if (has_installed_packages(arena, folder)) install_packages(log, after, folder);
    printf("added %s: %s\n", json_quote(arena, dependency.name), json_quote(arena, dependency.version));
    return STATUS_SUCCESS;
}
