// Puts a project's files in the order that MakeCode runs them.
#include "compiler/project/project.h"

#include <string.h>

#include "compiler/project/dependencies.h"
#include "compiler/project/gallery.h"
#include "compiler/project/replaced.h"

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

typedef struct ListedFile {
    const char *name;
    Span named_at;
} ListedFile;

typedef LIST(ListedFile) ListedFiles;

// Arcade's `device` has gained a gallery of tile maps, but no condition to leave it out of the older projects that
// chose the engine without them.
static bool lacks_engine_for(Loader *loader, const Package *package, const char *file) {
    const Package *engine = !package->folder && has_prefix(file, "tilemaps/") ? find_package(loader, "game") : NULL;
    return engine && has_suffix(engine->id, "---light");
}

// Each once, and only if its condition holds. As in the editor, the project's own tests are part of it.
static ListedFiles list_files(Loader *loader, const Package *package) {
    Arena *arena = loader->arena;
    JsonEntries entries = package_setting(arena, package, "files");
    JsonEntries tests = package == loader->root ? package_setting(arena, package, "testFiles") : (JsonEntries){0};
    FOR_EACH (JsonEntry, test, tests) {
        const char *name = json_text(arena, test.value);
        if (name && has_file(loader->files, join_path(arena, package->folder, name))) PUSH(arena, entries, test);
    }
    JsonEntries conditions = package_setting(arena, package, "fileDependencies");
    ListedFiles files = {0};
    Table seen = {0};
    FOR_EACH (JsonEntry, entry, entries) {
        const char *name = json_text(arena, entry.value);
        if (!name || !condition_holds(loader, json_text(arena, json_lookup(conditions, name)))) continue;
        if (lacks_engine_for(loader, package, name)) continue;
        const Name *key = intern_text(loader->names, name);
        if (!table_get(&seen, key)) PUSH(arena, files, (ListedFile){name, entry.value});
        table_put(arena, &seen, key, loader);
    }
    return files;
}

static Sources read_files(Loader *loader, const Package *package, ListedFiles files, const char *extension) {
    Sources sources = {0};
    FOR_EACH (ListedFile, file, files) {
        if (!has_suffix(file.name, extension)) continue;
        const Source *source = read_package_file(loader->files, package, file.name, file.named_at);
        if (source) PUSH(loader->arena, sources, source);
    }
    return sources;
}

static bool is_blank(const Source *source) { return !source->text[strspn(source->text, " \t\r\n")]; }

// A new project has an empty "on start" and an empty "forever", and no block with anything in it.
static bool has_blocks(const Source *source) { return strstr(source->text, "<statement"); }

// As an extension has, beside a main.ts that only tries it out. The editor itself writes the files of pictures and
// maps.
static bool has_own_typescript(Loader *loader, ListedFiles files) {
    FOR_EACH (ListedFile, file, files) {
        bool is_generated = has_suffix(file.name, ".g.ts") || strcmp(file.name, "tilemap.ts") == 0;
        if (!has_suffix(file.name, ".ts") || is_generated) continue;
        if (!has_file(loader->files, join_path(loader->arena, loader->root->folder, file.name))) continue;
        const Source *source = read_package_file(loader->files, loader->root, file.name, file.named_at);
        if (source && !is_blank(source) && strcmp(file.name, "test.ts") != 0) return true;
    }
    return false;
}

// The editor writes main.ts from Python or blocks whenever it builds. Without that, the program would be empty.
static void require_typescript(Loader *loader, ListedFiles files) {
    const Package *root = loader->root;
    const char *main_path = join_path(loader->arena, root->folder, "main.ts");
    FOR_EACH (ListedFile, file, files) {
        if (strcmp(file.name, "main.ts") != 0 || !has_file(loader->files, main_path)) continue;
        const Source *source = read_package_file(loader->files, root, file.name, file.named_at);
        if (!source || !is_blank(source)) return;
    }
    FOR_EACH (ListedFile, file, files) {
        bool is_python = strcmp(file.name, "main.py") == 0;
        if (!is_python && strcmp(file.name, "main.blocks") != 0) continue;
        if (!has_file(loader->files, join_path(loader->arena, root->folder, file.name))) continue;
        const Source *source = read_package_file(loader->files, root, file.name, file.named_at);
        if (!source || (is_python ? is_blank(source) : !has_blocks(source))) continue;
        (has_own_typescript(loader, files) ? report_warning : report_error)(
            loader->log, file.named_at, "the program is only in %s, and %s not compiled", file.name,
            is_python ? "Python is" : "blocks are");
        report_help(loader->log,
                    "open the project in MakeCode, switch to JavaScript, and save it: that writes main.ts");
        return;
    }
}

// The project's main.ts runs last, but for a tutorial's _onCodeStop.ts.
static int running_order(const Loader *loader, const Source *source) {
    static const char *const last_files[] = {"main.ts", "_onCodeStop.ts"};
    for (int i = 0; i < COUNT(last_files); i++)
        if (strcmp(source->path, join_path(loader->arena, loader->root->folder, last_files[i])) == 0) return i + 1;
    return 0;
}

static void add_root_sources(Loader *loader, Sources sources) {
    for (int order = 0; order <= 2; order++) {
        FOR_EACH (const Source *, source, sources) {
            if (running_order(loader, source) != order) continue;
            const Source *upgraded =
                loader->options->keeps_old_code ? source : upgrade_source(loader->log, &loader->upgrades, source);
            loader->project->is_upgraded |= upgraded != source;
            PUSH(loader->arena, loader->project->sources, upgraded);
        }
    }
}

static void add_path_to(Loader *loader, const Package *package, Strings *names) {
    if (package == loader->root) return;
    add_path_to(loader, package->parent, names);
    PUSH(loader->arena, *names, package->id);
}

static void add_gallery(Loader *loader, const Package *package, Sources files) {
    Strings names = {0};
    add_path_to(loader, package, &names);
    const char *path = join_path(loader->arena, package->folder ? package->folder : package->id, "gallery.ts");
    Source *gallery = declare_gallery(&loader->project->resources, path, names, files);
    gallery->package = package->name;
    PUSH(loader->arena, loader->project->sources, gallery);
}

static void add_native_files(Loader *loader, Package *package, ListedFiles files) {
    Project *project = loader->project;
    if (!package->folder || package->replacement) return;
    package->copies_bundled =
        package->name && project->target && json_lookup(project->target->packages, package->name).source;
    FOR_EACH (ListedFile, file, files)
        add_native_file(&project->natives, loader->files, package, file.name, file.named_at);
}

static void add_files(Loader *loader, Package *package) {
    Project *project = loader->project;
    ListedFiles files = list_files(loader, package);
    Sources assets = read_files(loader, package, files, ".jres");
    JsonEntries palette = package_setting(loader->arena, package, "palette");
    if (palette.count) set_palette(&project->resources, palette);
    if (package->is_asset_pack) {
        add_gallery(loader, package, assets);
        return;
    }
    FOR_EACH (const Source *, file, assets) add_resource_file(&project->resources, file, !package->folder);
    add_native_files(loader, package, files);
    int errors_before = loader->log->error_count;
    if (package == loader->root) require_typescript(loader, files);
    if (loader->log->error_count > errors_before) return;
    Sources sources = read_files(loader, package, files, ".ts");
    if (package == loader->root)
        add_root_sources(loader, sources);
    else
        FOR_EACH (const Source *, source, sources) PUSH(loader->arena, project->sources, source);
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

static void report_cycle(Loader *loader, const Packages *path, Sibling sibling) {
    Text chain = {.arena = loader->arena};
    FOR_EACH (Package *, package, *path)
        if (package == sibling.package || chain.length) text_print(&chain, "%s -> ", package->id);
    report_error(loader->log, sibling.named_at, "packages depend on each other in a cycle: %s%s", text_string(&chain),
                 sibling.package->id);
}

// Dependencies come first, depth-first. `path` leads from the root to the package.
static void visit(Loader *loader, Packages *path, Package *package) {
    Arena *arena = loader->arena;
    package->state = PACKAGE_VISITING;
    PUSH(arena, *path, package);
    Sibling *siblings = NEW_ARRAY(arena, Sibling, package->dependencies.count);
    int count = 0;
    FOR_EACH (Dependency, dependency, package->dependencies) {
        Package *needed = find_package(loader, dependency.name);
        bool is_own_base = needed == package && package->name && strcmp(package->id, dependency.name) != 0;
        if (needed && !is_own_base)
            siblings[count++] =
                (Sibling){needed, package_setting(arena, needed, "cppDependencies").count, dependency.span};
    }
    stable_sort(siblings, (size_t)count, sizeof *siblings, compare_siblings);
    for (int i = 0; i < count; i++) {
        if (siblings[i].package->state == PACKAGE_VISITING) report_cycle(loader, path, siblings[i]);
        if (siblings[i].package->state == PACKAGE_UNVISITED) visit(loader, path, siblings[i].package);
    }
    if (package != loader->root || package->folder) add_files(loader, package);
    PUSH(arena, loader->project->packages, package);
    loader->project->adds_shield |= package->replacement && package->replacement->has_shield;
    path->count--;
    package->state = PACKAGE_VISITED;
}

static void load_packages(Loader *loader) {
    resolve_dependencies(loader);
    if (!loader->log->error_count && !loader->is_outdated) visit(loader, &(Packages){0}, loader->root);
}

static void load_folder(Loader *loader, const char *folder) {
    loader->root->folder = folder;
    if (!has_file(loader->files, join_path(loader->arena, folder, "pxt.json"))) {
        report_error(loader->log, (Span){0}, "the folder '%s' has no pxt.json", folder);
        report_help(loader->log, "to compile loose files, name each .ts file");
        return;
    }
    if (!read_package_config(loader->files, loader->root, (Span){0})) return;
    const char *name = json_text(loader->arena, json_lookup(loader->root->config, "name"));
    if (name) loader->root->id = loader->project->name = name;
    add_test_dependencies(loader->arena, loader->root);
    if (!loader->options->makecode || need_target(loader, json_lookup(loader->root->config, "supportedTargets")))
        load_packages(loader);
}

static void load_loose_files(Loader *loader, Strings paths) {
    const Target *target = loader->options->makecode || loader->options->target ? need_target(loader, (Span){0}) : NULL;
    if (target && set_package_config(loader->log, loader->root, target->new_project)) load_packages(loader);
    FOR_EACH (const char *, path, paths) {
        if (!has_suffix(path, ".ts") && identify_path(loader->files, path)) {
            report_error(loader->log, (Span){0}, "'%s' is not a .ts file", path);
            report_help(loader->log,
                        "the input is .ts files, one folder with a pxt.json, or one file that MakeCode saved");
            continue;
        }
        const Source *source = load_source(loader->files, (Span){0}, path);
        if (!source) continue;
        PUSH(loader->arena, loader->project->sources, source);
        const char *name = path_name(path);
        loader->project->name = format_text(loader->arena, "%.*s", (int)(strlen(name) - strlen(".ts")), name);
    }
}

static const char *enclosing_project(Loader *loader, Strings paths) {
    FOR_EACH (const char *, path, paths) {
        const char *folder = path_folder(loader->arena, path);
        if (has_file(loader->files, join_path(loader->arena, folder, "pxt.json"))) return *folder ? folder : ".";
    }
    return NULL;
}

static void load_inputs(Loader *loader) {
    Strings inputs = loader->options->inputs;
    loader->root = NEW(loader->arena, Package);
    loader->project = NEW(loader->arena, Project);
    loader->project->root = loader->root;
    loader->root->id = loader->project->name = "project";
    loader->project->natives.names = loader->names;
    loader->project->has_boot_configuration = loader->options->has_boot_configuration;
    loader->project->without_natives = loader->options->without_natives;
    loader->project->resources = (Resources){.log = loader->log, .names = loader->names};
    const char *first = inputs.items[0];
    if (inputs.count == 1 && has_folder(loader->files, first)) {
        load_folder(loader, first);
    } else if (inputs.count == 1 && strcmp(path_name(first), "pxt.json") == 0) {
        load_folder(loader, path_folder(loader->arena, first));
    } else {
        load_loose_files(loader, inputs);
        loader->project->enclosing_folder = enclosing_project(loader, inputs);
    }
}

// When an extension turns out to need a later version of one that is already in use, all starts again with that.
Project *load_project(Files *files, Names *names, const ProjectOptions *options) {
    Log *log = files->log;
    const Log log_before = *log;
    const Files files_before = *files;
    for (VersionChoices choices = {0};;) {
        Loader loader = {log, log->arena, files, names, options, .choices = choices};
        load_inputs(&loader);
        if (!loader.is_outdated) return loader.project;
        *log = log_before;
        *files = files_before;
        choices = loader.choices;
        FOR_EACH (VersionChoice *, choice, choices) choice->is_in_use = false;
    }
}
