// Finds the packages that a project depends on, and puts their files in the order that MakeCode runs them.
#include "compiler/project/project.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPENDENCY_DEPTH = 200 };

typedef LIST(Package *) Packages;

typedef struct Loader {
    Log *log;
    Arena *arena;
    Names *names;
    Project *project;
    Package *root;
    const char *makecode, *hardware;
    bool has_sought_target;
    Table by_name;  // a variant is here under its id and, replacing the plain package, under its name
    Packages path;  // from the root to the package being visited
} Loader;

static Package *find_package(Loader *loader, const char *name) {
    return table_get(&loader->by_name, intern_text(loader->names, name));
}

// The targets that the project may be for, as a bit for each kind.
static unsigned wanted_targets(Loader *loader) {
    Arena *arena = loader->arena;
    JsonEntries versions = package_setting(arena, loader->root, "targetVersions");
    JsonEntries supported = package_setting(arena, loader->root, "supportedTargets");
    const TargetKind *last_edited_in = find_target_kind(json_text(arena, json_lookup(versions, "targetId")));
    unsigned wanted = last_edited_in ? 1U << (last_edited_in - target_kinds) : 0;
    FOR_EACH (JsonEntry, entry, supported) {
        const TargetKind *kind = find_target_kind(json_text(arena, entry.value));
        if (kind) wanted |= 1U << (kind - target_kinds);
    }
    return wanted;
}

// Among several, or none, the project's dependency on a target's main package decides.
static unsigned likely_targets(Loader *loader) {
    unsigned wanted = wanted_targets(loader);
    if (!wanted) wanted = (1U << TARGET_KIND_COUNT) - 1;
    JsonEntries dependencies = package_setting(loader->arena, loader->root, "dependencies");
    for (int i = 0; i < TARGET_KIND_COUNT; i++)
        if (wanted >> i & 1 && json_lookup(dependencies, target_kinds[i].main_package).source) return 1U << i;
    return wanted;
}

static const char *nearest_target_folder(Loader *loader, Span needed_at) {
    unsigned likely = likely_targets(loader);
    for (int i = 0; i < TARGET_KIND_COUNT; i++) {
        if (!(likely >> i & 1)) continue;
        const char *folder = find_target_folder(loader->arena, &target_kinds[i], loader->root->folder);
        if (!folder) folder = find_target_folder(loader->arena, &target_kinds[i], ".");
        if (folder) return folder;
    }
    const TargetKind *kind = &target_kinds[__builtin_ctz(likely)];
    report_error(loader->log, needed_at, "this package is part of MakeCode's pxt-%s, which is not installed", kind->id);
    report_help(loader->log, "run `%s`, or give its folder with --makecode",
                target_install_command(loader->arena, kind));
    return NULL;
}

// Only a project that uses a bundled package needs a target.
static const Target *need_target(Loader *loader, Span needed_at) {
    if (loader->has_sought_target) return loader->project->target;
    loader->has_sought_target = true;
    const char *folder = loader->makecode ? loader->makecode : nearest_target_folder(loader, needed_at);
    const Target *target = folder ? load_target(loader->log, folder) : NULL;
    unsigned wanted = wanted_targets(loader);
    if (target && wanted && !(wanted >> (target->kind - target_kinds) & 1)) {
        const TargetKind *kind = &target_kinds[__builtin_ctz(wanted)];
        report_error(loader->log, needed_at, "the project is for pxt-%s, but '%s' is pxt-%s", kind->id, folder,
                     target->kind->id);
        return NULL;
    }
    return loader->project->target = target;
}

static bool locate_bundled(Loader *loader, Package *package, Dependency dependency) {
    const Target *target = need_target(loader, dependency.span);
    if (!target) return false;
    if (strcmp(package->id, "hw") == 0 && loader->hardware) package->id = loader->hardware;
    package->bundled = json_entries(loader->arena, json_lookup(target->packages, package->id));
    if (package->bundled.count) return true;
    report_error(loader->log, dependency.span, "pxt-%s has no package '%s'", target->kind->id, package->id);
    return false;
}

static bool is_bundled(const Loader *loader, const char *id) {
    return loader->project->target && json_lookup(loader->project->target->packages, id).source;
}

static bool locate(Loader *loader, Package *package, const Package *parent, Dependency dependency) {
    Arena *arena = loader->arena;
    bool is_relative = has_prefix(dependency.version, "file:");
    if (strcmp(dependency.version, "*") == 0 || (is_relative && !parent->folder))
        return locate_bundled(loader, package, dependency);
    const char *folder =
        is_relative ? join_path(arena, parent->folder, dependency.version + strlen("file:"))
                    : join_path(arena, loader->root->folder, format_text(arena, "pxt_modules/%s", package->id));
    if (is_file(join_path(arena, folder, "pxt.json"))) {
        package->folder = folder;
        return true;
    }
    // Extensions that were written inside a target's own tree still say "file:../core".
    if (is_bundled(loader, package->id)) return locate_bundled(loader, package, dependency);
    report_error(loader->log, dependency.span, "cannot find the package '%s': '%s' has no pxt.json", package->id,
                 folder);
    if (!is_relative)
        report_help(loader->log, "thumbc downloads nothing: put a copy of %s in that folder", dependency.version);
    return false;
}

static bool is_root_folder(const Loader *loader, const char *folder) {
    if (!folder || !loader->root->folder) return false;
    const char *path = real_path(loader->arena, folder);
    const char *root_path = real_path(loader->arena, loader->root->folder);
    return path && root_path && strcmp(path, root_path) == 0;
}

// A package's own choice of where a dependency lies beats that of the packages under it.
static void load_dependencies(Loader *loader, const Package *parent, int depth) {
    Arena *arena = loader->arena;
    Packages loaded = {0};
    FOR_EACH (Dependency, dependency, parent->dependencies) {
        if (find_package(loader, dependency.name)) continue;
        if (depth == MAX_DEPENDENCY_DEPTH) {
            report_error(loader->log, dependency.span, "packages depend on each other more than %d deep", depth);
            return;
        }
        Package *package = NEW(arena, Package);
        const char *variant = strstr(dependency.name, "---");
        package->id = dependency.name;
        package->name = variant ? format_text(arena, "%.*s", (int)(variant - package->id), package->id) : package->id;
        bool is_found = locate(loader, package, parent, dependency);
        if (is_root_folder(loader, package->folder)) package = loader->root;
        table_put(arena, &loader->by_name, intern_text(loader->names, dependency.name), package);
        if (!is_found || package == loader->root) continue;
        table_put(arena, &loader->by_name, intern_text(loader->names, package->id), package);
        table_put(arena, &loader->by_name, intern_text(loader->names, package->name), package);
        if (read_package_config(loader->log, package, dependency.span)) PUSH(arena, loaded, package);
    }
    FOR_EACH (const Package *, package, loaded) load_dependencies(loader, package, depth + 1);
}

// One word of a condition in "fileDependencies": a package, or "target:ID", perhaps after "!".
static bool term_holds(Loader *loader, const char *term, size_t length) {
    bool is_negated = false;
    for (; length && strchr(" !", *term); term++, length--) is_negated ^= *term == '!';
    while (length && term[length - 1] == ' ') length--;
    const char *word = format_text(loader->arena, "%.*s", (int)length, term);
    const Target *target = loader->project->target;
    if (has_prefix(word, "target:"))
        return (target && strcmp(word + strlen("target:"), target->kind->id) == 0) != is_negated;
    return (find_package(loader, word) != NULL) != is_negated;
}

// Terms are joined by "&&" and, more loosely, by "||".
static bool condition_holds(Loader *loader, const char *condition) {
    if (!condition || !condition[strspn(condition, " ")]) return true;
    for (bool all_hold = true;;) {
        size_t length = strcspn(condition, "&|");
        all_hold &= term_holds(loader, condition, length);
        condition += length;
        if (!*condition || (*condition == '|' && all_hold)) return all_hold;
        if (*condition == '|') all_hold = true;
        condition += strspn(condition, "&|");
    }
}

static void add_files(Loader *loader, const Package *package) {
    Arena *arena = loader->arena;
    Project *project = loader->project;
    JsonEntries files = package_setting(arena, package, "files");
    JsonEntries conditions = package_setting(arena, package, "fileDependencies");
    const Source *main_source = NULL, *after_main = NULL;
    bool has_python = false;
    Table seen = {0};
    FOR_EACH (JsonEntry, file, files) {
        const char *name = json_text(arena, file.value);
        has_python |= name && has_suffix(name, ".py");
        if (!name || !(has_suffix(name, ".ts") || has_suffix(name, ".jres"))) continue;
        const Name *key = intern_text(loader->names, name);
        if (table_get(&seen, key) || !condition_holds(loader, json_text(arena, json_lookup(conditions, name))))
            continue;
        table_put(arena, &seen, key, loader);
        const Source *source = read_package_file(loader->log, package, name, file.value);
        if (!source) continue;
        if (has_suffix(name, ".jres")) {
            add_resource_file(&project->resources, source, !package->folder);
        } else if (package == loader->root && strcmp(name, "main.ts") == 0) {
            main_source = source;
        } else if (package == loader->root && strcmp(name, "_onCodeStop.ts") == 0) {
            after_main = source;  // a tutorial's
        } else {
            PUSH(arena, project->sources, source);
        }
    }
    if (has_python && main_source && !main_source->text[strspn(main_source->text, " \t\r\n")])
        report_warning(loader->log, (Span){0},
                       "main.ts is empty, and Python is not compiled; in the editor, switch to JavaScript first");
    if (main_source) PUSH(arena, project->sources, main_source);
    if (after_main) PUSH(arena, project->sources, after_main);
    JsonEntries palette = package_setting(arena, package, "palette");
    if (palette.count) set_palette(&project->resources, palette);
}

typedef struct Sibling {
    Package *package;
    int native_dependency_count;
    Span named_at;
} Sibling;

static int compare_siblings(const void *left, const void *right) {
    const Sibling *a = left;
    const Sibling *b = right;
    int difference = b->native_dependency_count - a->native_dependency_count;
    return difference ? difference : strcmp(a->package->id, b->package->id);
}

static void report_cycle(Loader *loader, Sibling sibling) {
    Text chain = {.arena = loader->arena};
    FOR_EACH (Package *, package, loader->path)
        if (package == sibling.package || chain.length) text_print(&chain, "%s -> ", package->id);
    report_error(loader->log, sibling.named_at, "packages depend on each other in a cycle: %s%s", text_string(&chain),
                 sibling.package->id);
}

// Dependencies come first, depth-first.
static void visit(Loader *loader, Package *package) {
    Arena *arena = loader->arena;
    package->state = PACKAGE_VISITING;
    PUSH(arena, loader->path, package);
    Sibling *siblings = NEW_ARRAY(arena, Sibling, package->dependencies.count);
    int count = 0;
    FOR_EACH (Dependency, dependency, package->dependencies) {
        Package *needed = find_package(loader, dependency.name);
        bool is_own_base = needed == package && package->name && strcmp(package->id, dependency.name) != 0;
        if (!is_own_base)
            siblings[count++] =
                (Sibling){needed, package_setting(arena, needed, "cppDependencies").count, dependency.span};
    }
    qsort(siblings, (size_t)count, sizeof *siblings, compare_siblings);
    for (int i = 0; i < count; i++) {
        if (siblings[i].package->state == PACKAGE_VISITING) report_cycle(loader, siblings[i]);
        if (siblings[i].package->state == PACKAGE_UNVISITED) visit(loader, siblings[i].package);
    }
    if (package != loader->root || package->folder) add_files(loader, package);
    loader->path.count--;
    package->state = PACKAGE_VISITED;
}

static void load_packages(Loader *loader) {
    load_dependencies(loader, loader->root, 0);
    if (!loader->log->error_count) visit(loader, loader->root);
}

static void load_folder(Loader *loader, const char *folder) {
    loader->root->folder = folder;
    if (!is_file(join_path(loader->arena, folder, "pxt.json"))) {
        report_error(loader->log, (Span){0}, "the folder '%s' has no pxt.json", folder);
        report_help(loader->log, "to compile loose files, name each .ts file");
        return;
    }
    if (!read_package_config(loader->log, loader->root, (Span){0})) return;
    const char *name = json_text(loader->arena, json_lookup(loader->root->config, "name"));
    if (name) loader->root->id = loader->project->name = name;
    if (!loader->makecode || need_target(loader, json_lookup(loader->root->config, "supportedTargets")))
        load_packages(loader);
}

static void load_loose_files(Loader *loader, Strings paths) {
    const Target *target = loader->makecode ? need_target(loader, (Span){0}) : NULL;
    if (target && set_package_config(loader->log, loader->root, target->new_project)) load_packages(loader);
    FOR_EACH (const char *, path, paths) {
        if (!has_suffix(path, ".ts") && real_path(loader->arena, path)) {
            report_error(loader->log, (Span){0}, "'%s' is not a .ts file", path);
            report_help(loader->log, "the input is .ts files, or one folder with a pxt.json");
            continue;
        }
        const Source *source = read_source(loader->log, (Span){0}, path);
        if (!source) continue;
        PUSH(loader->arena, loader->project->sources, source);
        const char *name = path_name(path);
        loader->project->name = format_text(loader->arena, "%.*s", (int)(strlen(name) - strlen(".ts")), name);
    }
}

Project *load_project(Log *log, Names *names, Strings inputs, const char *makecode, const char *hardware) {
    Arena *arena = log->arena;
    Loader loader = {
        log, arena, names, NEW(arena, Project), NEW(arena, Package), .makecode = makecode, .hardware = hardware};
    loader.root->id = loader.project->name = "project";
    loader.project->resources = (Resources){.log = log, .names = names};
    const char *first = inputs.items[0];
    if (inputs.count == 1 && is_folder(first)) {
        load_folder(&loader, first);
    } else if (inputs.count == 1 && strcmp(path_name(first), "pxt.json") == 0) {
        load_folder(&loader, path_folder(arena, first));
    } else {
        load_loose_files(&loader, inputs);
    }
    return loader.project;
}
