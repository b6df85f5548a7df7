// Writes a project as the editor's JSON object of files, and compresses it.
//
// The editor cannot follow a dependency to a folder. So each such package is packed into a file of the project, and
// the dependency becomes "pkg:FILE", which the editor does know.
#include "compiler/project/packing.h"

#include <string.h>

#include "compiler/project/compression.h"
#include "compiler/project/saved.h"
#include "compiler/support/encoding.h"

typedef struct Packer {
    Files *files;
    Arena *arena;
    const Project *project;
} Packer;

// So that the file does not depend on the system that the project was saved on.
static const char *with_plain_line_ends(Arena *arena, Span span) {
    Text plain = {.arena = arena};
    text_reserve(&plain, (size_t)(span.end - span.start));
    for (const char *at = span.source->text + span.start; at < span.source->text + span.end; at++)
        if (*at != '\r' || at[1] != '\n') text_append(&plain, *at == '\r' ? "\n" : at, 1);
    return text_string(&plain);
}

static void add_source(JsonObject *map, const char *name, const Source *source) {
    add_json_text(map, name, with_plain_line_ends(map->text.arena, (Span){source, 0, source->length}));
}

static bool is_local(const Package *package) { return package->parent && package->folder && !package->reference; }

static const char *packed_name(const Packer *packer, const Package *package) {
    return format_text(packer->arena, "%s.package.json", path_name(package->id));
}

// These include what upgrades added, since the file will name today's version of the editor.
static const char *dependencies_json(const Packer *packer, const Package *package) {
    JsonObject object = {.text.arena = packer->arena};
    FOR_EACH (Dependency, dependency, package->dependencies) {
        const Package *needed = dependency.package;
        if (dependency.is_for_tests || !needed) continue;
        if (is_local(needed))
            add_json_text(&object, dependency.name, format_text(packer->arena, "pkg:%s", packed_name(packer, needed)));
        else if (needed->folder)
            add_json_text(&object, dependency.name, dependency.version);
        else
            add_json_text(&object, strcmp(dependency.name, "hw") == 0 ? "hw" : needed->id, "*");
    }
    return end_json_object(&object);
}

// Code that had to be upgraded is stored as it was written, so the editor must be told to upgrade it too.
static const char *versions_json(const Packer *packer) {
    const Project *project = packer->project;
    JsonObject object = {.text.arena = packer->arena};
    if (!project->target) return end_json_object(&object);
    add_json_text(&object, "target", project->is_upgraded ? project->saved_version : project->target->version);
    add_json_text(&object, "targetId", project->target->kind->id);
    return end_json_object(&object);
}

static const char *config_json(const Packer *packer, const Package *package, Strings names) {
    static const char own_members[] = " name dependencies files testFiles additionalFilePath targetVersions ";
    Arena *arena = packer->arena;
    JsonObject object = {.text.arena = arena};
    add_json_text(&object, "name", package->parent ? package->id : packer->project->name);
    add_json_member(&object, "dependencies", dependencies_json(packer, package));
    Strings lists[2] = {0};
    JsonEntries tests = package->parent ? (JsonEntries){0} : package_setting(arena, package, "testFiles");
    FOR_EACH (const char *, name, names)
        PUSH(arena, lists[json_holds_text(arena, tests, name)], json_quote(arena, name));
    add_json_member(&object, "files", format_text(arena, "[%s]", join_text(arena, lists[0], ", ")));
    if (lists[1].count)
        add_json_member(&object, "testFiles", format_text(arena, "[%s]", join_text(arena, lists[1], ", ")));
    if (!package->parent) add_json_member(&object, "targetVersions", versions_json(packer));
    FOR_EACH (JsonEntry, entry, package->config)
        if (!strstr(own_members, format_text(arena, " %s ", entry.key)))
            add_json_member(&object, entry.key, with_plain_line_ends(arena, entry.value));
    return end_json_object(&object);
}

// A file that is missing, is not text or lies outside the package is left out, without a word: it is not compiled, or
// else the compiler has already spoken.
static void add_listed_files(const Packer *packer, const Package *package, const char *key, JsonObject *map,
                             Strings *names) {
    JsonEntries entries = package_setting(packer->arena, package, key);
    Log unread = {.arena = packer->arena};
    Files quiet = *packer->files;
    quiet.log = &unread;
    FOR_EACH (JsonEntry, entry, entries) {
        const char *name = json_text(packer->arena, entry.value);
        if (!name || !is_confined_path(name) || strcmp(name, "pxt.json") == 0) continue;
        const Source *source = read_package_file(&quiet, package, name, (Span){0});
        if (!source || strlen(source->text) < (size_t)source->length) continue;
        add_source(map, name, source);
        PUSH(packer->arena, *names, name);
    }
}

static const char *package_json(const Packer *packer, const Package *package) {
    JsonObject map = {.text.arena = packer->arena};
    Strings names = {0};
    add_listed_files(packer, package, "files", &map, &names);
    add_json_text(&map, "pxt.json", config_json(packer, package, names));
    return end_json_object(&map);
}

// The last runs last, as main.ts does.
static void add_loose_files(const Packer *packer, JsonObject *map, Strings *names) {
    FOR_EACH (const Source *, source, packer->project->sources) {
        if (source->package) continue;
        bool is_last = source == LAST(packer->project->sources);
        const char *name = is_last ? "main.ts" : format_text(packer->arena, "part%d.ts", names->count + 1);
        add_source(map, name, source);
        PUSH(packer->arena, *names, name);
    }
}

static const char *project_json(const Packer *packer, const Package *root) {
    JsonObject map = {.text.arena = packer->arena};
    Strings names = {0};
    if (root->folder) {
        add_listed_files(packer, root, "files", &map, &names);
        add_listed_files(packer, root, "testFiles", &map, &names);
    } else {
        add_loose_files(packer, &map, &names);
    }
    FOR_EACH (const Package *, package, packer->project->packages) {
        if (!is_local(package) || package->is_packed) continue;
        add_json_text(&map, packed_name(packer, package), package_json(packer, package));
        PUSH(packer->arena, names, packed_name(packer, package));
    }
    add_json_text(&map, "pxt.json", config_json(packer, root, names));
    return end_json_object(&map);
}

static const char *header_json(const Packer *packer, const Package *root) {
    const Target *target = packer->project->target;
    const char *editor = root->folder ? json_text(packer->arena, json_lookup(root->config, "preferredEditor")) : NULL;
    JsonObject header = {.text.arena = packer->arena};
    add_json_text(&header, "name", packer->project->name);
    if (target) add_json_text(&header, "cloudId", format_text(packer->arena, "pxt/%s", target->kind->id));
    add_json_text(&header, "editor", editor ? editor : "tsprj");
    add_json_member(&header, "targetVersions", versions_json(packer));
    return end_json_object(&header);
}

// All of the JSON is ASCII, which the editor's reader needs, and which makes sizes in characters sizes in bytes.
Text pack_project(Files *files, const Project *project) {
    Arena *arena = files->log->arena;
    Packer packer = {files, arena, project};
    Text packet = {.arena = arena}, body = {.arena = arena};
    const Package *root = project->root;
    if ((!root->folder && !project->target) || json_kind(json_lookup(root->config, "binaryonly")) == 't') return packet;
    const char *header = header_json(&packer, root), *source = project_json(&packer, root);
    const char *whole = format_text(arena, "%s%s", header, source);
    if (strlen(whole) > (size_t)MAX_FILE_MEGABYTES << 19) return packet;
    compress_lzma(&body, whole, strlen(whole));
    const char *note = format_text(arena, "{\"compression\":\"LZMA\",\"headerSize\":%zu,\"textSize\":%zu}",
                                   strlen(header), strlen(source));
    uint8_t start[PACKET_HEADER_SIZE] = PACKET_MAGIC;
    start[PACKET_NOTE_SIZE_AT] = (uint8_t)strlen(note);
    for (int i = 0; i < 4; i++) start[PACKET_BODY_SIZE_AT + i] = (uint8_t)(body.length >> 8 * i);
    text_append(&packet, start, sizeof start);
    text_print(&packet, "%s", note);
    text_append(&packet, body.bytes, body.length);
    return packet;
}
