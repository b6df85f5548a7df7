// A project's assets: the entries of its .jres files, and its palette. Each is decoded when first asked for.
#pragma once

#include "compiler/lower/resource.h"
#include "compiler/project/package.h"
#include "compiler/support/name.h"

typedef struct Resources {
    Log *log;
    Names *names;
    Table by_id;  // from a Name to an Asset
} Resources;

// An entry replaces any earlier one with its id.
void add_resource_file(Resources *resources, const Source *source, bool is_bundled);

// `colors` is an array of "#rrggbb".
void set_palette(Resources *resources, JsonEntries colors);

// NULL if there is none. The context is a Resources.
const Resource *find_project_resource(void *context, const char *id);
