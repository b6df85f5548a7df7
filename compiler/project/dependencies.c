// Finds a project's packages: in the target, in folders that pxt.json names, in pxt_modules, and where they are
// published.
#include "compiler/project/dependencies.h"

#include <string.h>

#include "compiler/project/extensions.h"
#include "compiler/project/pattern.h"

enum { MAX_DEPENDENCY_DEPTH = 200 };

Package *find_package(const Loader *loader, const char *name) {
    return table_get(&loader->by_name, intern_text(loader->names, name));
}

static const char *nearest_target_folder(Loader *loader, Span needed_at) {
    unsigned likely = likely_targets(loader->arena, loader->root->config, loader->options->target);
    for (int i = 0; i < TARGET_KIND_COUNT; i++) {
        if (!(likely >> i & 1)) continue;
        const char *start = loader->root->folder ? loader->root->folder : LAST(loader->options->inputs);
        const char *folder = find_target_folder(loader->files, &target_kinds[i], start);
        if (!folder) folder = find_target_folder(loader->files, &target_kinds[i], ".");
        if (folder) return folder;
    }
    const TargetKind *kind = &target_kinds[__builtin_ctz(likely)];
    const char *folder = NULL;
    const char *failure = fetch_target(loader->files, kind->id, kind->version, &folder);
    if (!failure) return folder;
    report_error(loader->log, needed_at, "cannot get MakeCode's pxt-%s@%s: %s", kind->id, kind->version, failure);
    report_help(loader->log, "run `%s`, or give its folder with --makecode",
                target_install_command(loader->arena, kind));
    return NULL;
}

const Target *need_target(Loader *loader, Span needed_at) {
    if (loader->has_sought_target) return loader->project->target;
    loader->has_sought_target = true;
    const char *makecode = loader->options->makecode;
    const char *folder = makecode ? makecode : nearest_target_folder(loader, needed_at);
    const Target *target = folder ? load_target(loader->files, folder) : NULL;
    unsigned wanted = wanted_targets(loader->arena, loader->root->config, loader->options->target);
    if (target && wanted && !(wanted >> (target->kind - target_kinds) & 1)) {
        const TargetKind *kind = &target_kinds[__builtin_ctz(wanted)];
        report_error(loader->log, needed_at, "the project is for pxt-%s, but '%s' is pxt-%s", kind->id, folder,
                     target->kind->id);
        return NULL;
    }
    JsonEntries versions = package_setting(loader->arena, loader->root, "targetVersions");
    const char *version = json_text(loader->arena, json_lookup(versions, "target"));
    if (!version) version = loader->options->saved_version;
    loader->project->saved_version = version;
    if (target) loader->upgrades = find_upgrades(loader->arena, target, version);
    return loader->project->target = target;
}

static bool is_bundled(const Loader *loader, const char *id) {
    return loader->project->target && json_lookup(loader->project->target->packages, id).source;
}

static Package *new_package(Loader *loader, const char *id) {
    Package *package = NEW(loader->arena, Package);
    const char *variant = strstr(id, "---");
    package->id = id;
    package->name = variant ? format_text(loader->arena, "%.*s", (int)(variant - id), id) : id;
    return package;
}

static Package *bundled_package(Loader *loader, const char *id) {
    const char *hardware = loader->options->hardware;
    const char *variant = hardware && strcmp(id, "hw") == 0 ? hardware : id;
    Package *package = new_package(loader, is_bundled(loader, variant) ? variant : id);
    package->bundled = json_entries(loader->arena, json_lookup(loader->project->target->packages, package->id));
    return package;
}

static Package *package_in_folder(Loader *loader, const char *id, const char *folder) {
    if (!has_file(loader->files, join_path(loader->arena, folder, "pxt.json"))) return NULL;
    const char *path = identify_path(loader->files, folder);
    const char *root_path = loader->root->folder ? identify_path(loader->files, loader->root->folder) : NULL;
    if (path && root_path && strcmp(path, root_path) == 0) return loader->root;
    Package *package = new_package(loader, id);
    package->folder = folder;
    return package;
}

static const char *installed_folder(Loader *loader, const char *id) {
    const char *root = loader->root->folder ? loader->root->folder : "";
    return join_path(loader->arena, root, format_text(loader->arena, "pxt_modules/%s", id));
}

// As in pxt, a package that the target lacks is left out, and the program fails only if it uses it.
static Package *locate_bundled(Loader *loader, Dependency dependency) {
    const Target *target = need_target(loader, dependency.span);
    if (!target) return NULL;
    const char *id = upgrade_package_name(&loader->upgrades, dependency.name);
    if (!*id)
        report_note(loader->log, dependency.span, "upgraded: the package '%s' is no longer needed", dependency.name);
    if (!*id) return NULL;
    if (strcmp(id, dependency.name) != 0)
        report_note(loader->log, dependency.span, "upgraded: the package '%s' is now '%s'", dependency.name, id);
    if (find_package(loader, id)) return find_package(loader, id);
    if (is_bundled(loader, id)) return bundled_package(loader, id);
    Package *installed = package_in_folder(loader, id, installed_folder(loader, id));
    if (!installed && !dependency.is_for_tests)
        report_warning(loader->log, dependency.span, "pxt-%s has no package '%s', so it is left out", target->kind->id,
                       id);
    return installed;
}

// As in pxt, the target's own package of that name beats a published one.
static Package *locate_published(Loader *loader, Dependency dependency, const char *reference) {
    const char *folder = installed_folder(loader, dependency.name);
    Package *package =
        is_stale_copy(loader, folder, reference) ? NULL : package_in_folder(loader, dependency.name, folder);
    if (!package && is_bundled(loader, dependency.name)) return bundled_package(loader, dependency.name);
    if (!package && mount_published(loader, folder, reference, dependency.span))
        package = package_in_folder(loader, dependency.name, folder);
    if (package && package != loader->root) package->reference = reference;
    return package;
}

static Package *locate_packed(Loader *loader, Dependency dependency) {
    const char *folder = installed_folder(loader, dependency.name);
    Package *package =
        mount_packed(loader, folder, dependency) ? package_in_folder(loader, dependency.name, folder) : NULL;
    if (package) package->is_packed = true;
    return package;
}

static Package *locate(Loader *loader, const Package *parent, Dependency dependency) {
    const char *reference = chosen_reference(loader, dependency);
    if (reference) return locate_published(loader, dependency, reference);
    if (has_prefix(dependency.version, "pkg:") && loader->root->folder) return locate_packed(loader, dependency);
    bool is_relative = has_prefix(dependency.version, "file:");
    if (strcmp(dependency.version, "*") == 0 || (is_relative && !parent->folder))
        return locate_bundled(loader, dependency);
    const char *folder = is_relative ? join_path(loader->arena, parent->folder, dependency.version + strlen("file:"))
                                     : installed_folder(loader, dependency.name);
    Package *package = package_in_folder(loader, dependency.name, folder);
    if (package) return package;
    // Extensions that were written inside a target's own tree still say "file:../core".
    if (is_bundled(loader, dependency.name)) return bundled_package(loader, dependency.name);
    report_error(loader->log, dependency.span, "cannot find the package '%s': '%s' has no pxt.json", dependency.name,
                 folder);
    if (!is_relative)
        report_help(loader->log, "%s is not an address that thumbc can fetch: put a copy in that folder",
                    dependency.version);
    return NULL;
}

static void enter_package(Loader *loader, const char *name, Package *package) {
    table_put(loader->arena, &loader->by_name, intern_text(loader->names, name), package);
}

// Gives the package if it is new and sound.
static Package *load_dependency(Loader *loader, Package *parent, Dependency dependency) {
    Package *package = find_package(loader, dependency.name) ? NULL : locate(loader, parent, dependency);
    if (!package) return NULL;
    enter_package(loader, dependency.name, package);
    if (package == loader->root || package->parent) return NULL;
    package->parent = parent;
    enter_package(loader, package->id, package);
    enter_package(loader, package->name, package);
    if (!read_package_config(loader->files, package, dependency.span)) return NULL;
    JsonEntries packs = package_setting(loader->arena, parent, "assetPacks");
    package->is_asset_pack = json_kind(json_lookup(package->config, "assetPack")) == 't' ||
                             json_kind(json_lookup(packs, dependency.name)) == 't';
    if (package->is_asset_pack) package->dependencies.count = 0;
    PUSH(loader->arena, loader->found, package);
    return package;
}

// A package's own choice of where a dependency lies beats that of the packages under it. The target's packages go
// first, so that the target is known when the others are sought.
static void load_dependencies(Loader *loader, Package *parent, int first, int depth) {
    if (depth == MAX_DEPENDENCY_DEPTH && parent->dependencies.count) {
        report_error(loader->log, parent->dependencies.items[0].span, "packages depend on each other more than %d deep",
                     depth);
        return;
    }
    int count = parent->dependencies.count;
    Package **loaded = NEW_ARRAY(loader->arena, Package *, count);
    Dependency *dependencies = parent->dependencies.items;
    for (int i = first; i < count; i++)
        if (strcmp(dependencies[i].version, "*") == 0) loaded[i] = load_dependency(loader, parent, dependencies[i]);
    for (int i = first; i < count; i++) note_wanted_version(loader, dependencies[i]);
    for (int i = first; i < count; i++) {
        if (strcmp(dependencies[i].version, "*") != 0) loaded[i] = load_dependency(loader, parent, dependencies[i]);
        dependencies[i].package = find_package(loader, dependencies[i].name);
    }
    for (int i = first; i < count; i++)
        if (loaded[i]) load_dependencies(loader, loaded[i], 0, depth + 1);
}

// Whether two trees of settings give different values to one leaf.
static bool settings_differ(Arena *arena, Span left, Span right) {
    if (!left.source || !right.source) return false;
    if (json_kind(left) != '{' || json_kind(right) != '{')
        return left.end - left.start != right.end - right.start ||
               memcmp(left.source->text + left.start, right.source->text + right.start, left.end - left.start) != 0;
    JsonEntries members = json_entries(arena, left), others = json_entries(arena, right);
    FOR_EACH (JsonEntry, member, members)
        if (settings_differ(arena, member.value, json_lookup(others, member.key))) return true;
    return false;
}

static Span firmware_settings(Arena *arena, const Package *package) {
    JsonEntries yotta = package_setting(arena, package, "yotta");
    return json_kind(json_lookup(yotta, "configIsJustDefaults")) == 't' ? (Span){0} : json_lookup(yotta, "config");
}

// Radio and Bluetooth, for instance, cannot be in one program.
static bool would_conflict(Loader *loader, const char *id) {
    Package *wanted = bundled_package(loader, id);
    if (!read_package_config(loader->files, wanted, (Span){0})) return true;
    Span settings = firmware_settings(loader->arena, wanted);
    FOR_EACH (const Package *, package, loader->found)
        if (settings_differ(loader->arena, settings, firmware_settings(loader->arena, package))) return true;
    return false;
}

// What an old project uses may since have moved to a package of its own.
static void add_missing_packages(Loader *loader) {
    Package *root = loader->root;
    const char *path = join_path(loader->arena, root->folder, "main.ts");
    if (!loader->upgrades.rules[UPGRADE_MISSING_PACKAGE].count || !loader->found.count ||
        !has_file(loader->files, path))
        return;
    const Source *main_source = load_source(loader->files, (Span){0}, path);
    if (!main_source) return;
    FOR_EACH (Upgrade, rule, loader->upgrades.rules[UPGRADE_MISSING_PACKAGE]) {
        if (find_package(loader, rule.to) || !is_bundled(loader, rule.to)) continue;
        int start = find_pattern(rule.from, main_source->text);
        if (start < 0 || would_conflict(loader, rule.to)) continue;
        Span place = {main_source, start, start};
        bool is_for_every_project = find_pattern(rule.from, "") == 0;
        if (!is_for_every_project)
            report_note(loader->log, place, "upgraded: added the package '%s' for this", rule.to);
        PUSH(loader->arena, root->dependencies, (Dependency){.name = rule.to, .version = "*", .span = place});
        load_dependencies(loader, root, root->dependencies.count - 1, 0);
    }
}

void resolve_dependencies(Loader *loader) {
    load_dependencies(loader, loader->root, 0, 0);
    if (loader->root->folder && !loader->log->error_count) add_missing_packages(loader);
}
