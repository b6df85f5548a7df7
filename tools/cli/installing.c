// Writes each package that a build had only in memory, and the list of files that TypeScript should read.
#include "tools/cli/installing.h"

#include <string.h>

#include "compiler/project/extensions.h"

static const char file_list[] = "pxt_modules/tsconfig.json";

static const char own_settings[] =
    "{\n"
    "    \"extends\": \"./pxt_modules/tsconfig.json\",\n"
    "    \"include\": [\"**/*.ts\"],\n"
    "    \"exclude\": [\"pxt_modules\", \"node_modules\", \"built\"]\n"
    "}\n";

Compilation *load_project_folder(Log *log, const Invocation *invocation, const char *folder) {
    if (!is_file(join_path(log->arena, folder, "pxt.json"))) {
        report_error(log, (Span){0}, "'%s' is not a project's folder: it has no pxt.json", folder);
        report_help(log, "`thumbc init` starts a project, and `thumbc import` unpacks a saved one");
        return NULL;
    }
    Invocation loading = *invocation;
    loading.inputs = (Strings){&folder, 1, 1};
    return build_program(log, &loading, THUMBC_STAGE_LOAD)->compilation;
}

bool has_installed_packages(Arena *arena, const char *folder) { return is_file(join_path(arena, folder, file_list)); }

// A folder without a pxt.json is no package. So that file goes first and comes last, and an interruption leaves none
// that is half written. A package without the marker is the user's own, and stays.
static void install_package(Log *log, const char *folder, JsonEntries files, const char *origin) {
    Arena *arena = log->arena;
    const char *config = join_path(arena, folder, "pxt.json"), *marker = join_path(arena, folder, INSTALLED_MARKER);
    if (is_file(config) && !is_file(marker)) return;
    const char *failure = remove_tree(config);
    if (!failure && is_file(marker)) failure = remove_tree(folder);
    if (failure) report_error(log, (Span){0}, "cannot replace '%s': %s", folder, failure);
    if (failure || !write_text_in_folder(log, marker, format_text(arena, "%s\n", origin), WRITE_REPLACING)) return;
    FOR_EACH (JsonEntry, file, files) {
        const char *text = json_text(arena, file.value), *name = simplify_path(arena, file.key);
        if (!text || !is_confined_path(file.key) || strcmp(name, "pxt.json") == 0 ||
            strcmp(name, INSTALLED_MARKER) == 0)
            continue;
        if (!write_text_in_folder(log, join_path(arena, folder, name), text, WRITE_REPLACING)) return;
    }
    write_text_in_folder(log, config, json_text(arena, json_lookup(files, "pxt.json")), WRITE_REPLACING);
}

static bool is_folder_name(const char *name) {
    return is_confined_path(name) && !strchr(name, '/') && strcmp(name, ".") != 0;
}

// As seen from pxt_modules. A bundled file's path starts with its package.
static const char *listed_path(Arena *arena, const char *folder, const Source *source) {
    const char *inside = join_path(arena, folder, "");
    if (has_prefix(source->path, inside) && is_file(source->path)) {
        const char *path = source->path + strlen(inside);
        return has_prefix(path, "pxt_modules/") ? path + strlen("pxt_modules/") : join_path(arena, "..", path);
    }
    return source->path;
}

// Only the files that are compiled are listed, since a package's others declare the same names for other boards.
static void write_file_list(Log *log, const Project *project, const char *folder) {
    Arena *arena = log->arena;
    Strings names = {0};
    FOR_EACH (const Source *, source, project->sources) {
        const char *path = listed_path(arena, folder, source);
        if (source->package && is_file(join_path(arena, join_path(arena, folder, "pxt_modules"), path)))
            PUSH(arena, names, json_quote(arena, path));
    }
    JsonObject settings = {.text.arena = arena};
    add_json_member(&settings, "compilerOptions",
                    "{\"target\": \"ES5\", \"noLib\": true, \"types\": [], \"noImplicitAny\": true, \"noEmit\": true}");
    add_json_member(&settings, "files", format_text(arena, "[\n    %s\n]", join_text(arena, names, ",\n    ")));
    write_text_in_folder(log, join_path(arena, folder, file_list),
                         format_text(arena, "%s\n", end_json_object(&settings)), WRITE_REPLACING);
}

void install_packages(Log *log, Compilation *compilation, const char *folder) {
    Arena *arena = log->arena;
    const Project *project = compilation->project;
    FOR_EACH (const Package *, package, project->packages) {
        const Mount *mount = package->folder ? find_mount(&compilation->files, package->folder) : NULL;
        if (package->folder && !mount) continue;
        const char *place = join_path(arena, folder, format_text(arena, "pxt_modules/%s", package->id));
        if (!is_folder_name(package->id))
            report_error(log, (Span){0}, "the package %s has a name that no folder can have",
                         json_quote(arena, package->id));
        else if (!mount)
            install_package(log, place, package->bundled,
                            format_text(arena, "pxt-%s@%s", project->target->kind->id, project->target->version));
        else if (strcmp(mount->folder, place) == 0 && strcmp(package->folder, place) == 0)
            install_package(log, place, mount->files, package->reference ? package->reference : "the project");
        if (log->error_count) return;
    }
    write_file_list(log, project, folder);
    const char *settings = join_path(arena, folder, "tsconfig.json");
    if (!is_file(settings)) write_text_in_folder(log, settings, own_settings, WRITE_NEW);
}
