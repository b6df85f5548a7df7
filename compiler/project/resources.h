// A project's assets: the entries of its .jres files, and its palette. Each is decoded when first asked for.
#pragma once

#include "compiler/project/package.h"
#include "compiler/support/name.h"

// The bytes of an entry, or of the palette ("__palette").
typedef struct Resource {
    const char *mime_type;
    const uint8_t *bytes;
    size_t size;
} Resource;

typedef struct Asset {
    Resource resource;
    const char *id, *encoding;
    JsonEntries settings;  // the members of its entry
    Span data;             // nowhere once decoded, and for an entry that is only an icon for the editor
} Asset;

typedef LIST(Asset *) Assets;

typedef struct Resources {
    Log *log;
    Names *names;
    Table by_id;  // from a Name to an Asset
} Resources;

// The entries of a .jres file.
Assets read_assets(Log *log, const Source *source, bool is_bundled);

// Appends the bytes of text in "base64" or "hex". Returns whether it was that.
bool decode_text(Text *out, const char *text, const char *encoding);
const Resource *decode_asset(Resources *resources, Asset *asset);

// An entry replaces any earlier one with its id.
void add_asset(Resources *resources, const char *id, Asset *asset);
void add_resource_file(Resources *resources, const Source *source, bool is_bundled);

// `colors` is an array of "#rrggbb".
void set_palette(Resources *resources, JsonEntries colors);

// NULL if there is none.
const Resource *find_project_resource(Resources *resources, const char *id);
