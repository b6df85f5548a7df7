// Parses a project's files, following `import` and `export ... from`.
#include "compiler/project/modules.h"

#include <string.h>

#include "compiler/syntax/parser.h"

typedef struct Modules {
    Log *log;
    Names *names;
    Files *files;
    FileTrees *parsed;
    Table sources, trees;  // both by identity()
} Modules;

// A bundled file is on no disk, so its path stands for it.
static const Name *identity(Modules *modules, const char *path) {
    const char *resolved = identify_path(modules->files, path);
    return intern_text(modules->names, resolved ? resolved : path);
}

// As in TypeScript, "./shapes" and "./shapes.js" both mean shapes.ts.
static const char *find_module_path(const Files *files, const char *folder, const char *written) {
    Arena *arena = files->log->arena;
    static const char *const endings[] = {".ts", ".d.ts", "/index.ts"};
    int length = (int)strlen(written) - (has_suffix(written, ".js") || has_suffix(written, ".ts") ? 3 : 0);
    for (int i = 0; i < COUNT(endings); i++) {
        const char *path = join_path(arena, folder, format_text(arena, "%.*s%s", length, written, endings[i]));
        if (has_file(files, path)) return path;
    }
    return NULL;
}

static const Source *find_imported_source(Modules *modules, const Node *path_node) {
    Log *log = modules->log;
    const Source *importer = path_node->span.source;
    const char *written = name_is_among(path_node->text, ". ..")
                              ? format_text(log->arena, "%s/index", path_node->text->text)
                              : path_node->text->text;
    if (!has_prefix(written, "./") && !has_prefix(written, "../")) {
        report_error(log, path_node->span, "cannot import '%s': only the program's own files can be imported", written);
        report_help(log, "a path starts with \"./\" or \"../\"; MakeCode's packages go in pxt.json and need no import");
        return NULL;
    }
    const char *path = find_module_path(modules->files, path_folder(log->arena, importer->path), written);
    if (!path) {
        report_error(log, path_node->span, "cannot find the module '%s'", written);
        return NULL;
    }
    const Name *key = identity(modules, path);
    Source *source = table_get(&modules->sources, key);
    if (source) return source;
    source = load_source(modules->files, path_node->span, path);
    if (!source) return NULL;
    source->package = importer->package;
    source->is_bundled = importer->is_bundled;
    table_put(log->arena, &modules->sources, key, source);
    return source;
}

static Node *parse_once(Modules *modules, const Source *source) {
    Arena *arena = modules->log->arena;
    const Name *key = identity(modules, source->path);
    Node *file = table_get(&modules->trees, key);
    if (file) return file;
    file = parse_source(arena, modules->names, modules->log, source);
    file->flags |= NODE_ONLY_IMPORTED;
    table_put(arena, &modules->trees, key, file);
    FOR_EACH (Node *, statement, file->list) {
        if (statement->kind != NODE_IMPORT && statement->kind != NODE_EXPORT) continue;
        const Node *path = statement->module.path;
        const Source *imported = path && path->kind == NODE_STRING ? find_imported_source(modules, path) : NULL;
        if (imported) statement->module.file = parse_once(modules, imported);
    }
    PUSH(arena, *modules->parsed, file);
    return file;
}

void parse_project(Files *files, Names *names, const Project *project, FileTrees *trees) {
    Log *log = files->log;
    Modules modules = {.log = log, .names = names, .files = files, .parsed = trees};
    FOR_EACH (const Source *, source, project->sources)
        table_put(log->arena, &modules.sources, identity(&modules, source->path), (void *)source);
    FOR_EACH (const Source *, source, project->sources)
        parse_once(&modules, source)->flags &= ~(unsigned)NODE_ONLY_IMPORTED;
}
