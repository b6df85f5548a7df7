// Indexes .jres files and decodes their entries.
#include "compiler/project/resources.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// An entry's own setting, or else the one that the file's "*" entry gives to all.
static const char *setting(Arena *arena, JsonEntries own, JsonEntries shared, const char *key, const char *otherwise) {
    const char *text = json_text(arena, json_lookup(own, key));
    if (!text || !*text) text = json_text(arena, json_lookup(shared, key));
    return text && *text ? text : otherwise;
}

static Asset *read_asset(Arena *arena, JsonEntry entry, JsonEntries shared) {
    JsonEntries own = json_entries(arena, entry.value);
    Asset *asset = NEW(arena, Asset);
    asset->resource.mime_type = setting(arena, own, shared, "mimeType", "");
    asset->resource.bytes = (const uint8_t *)"";
    asset->encoding = setting(arena, own, shared, "dataEncoding", "base64");
    asset->data = json_kind(entry.value) == '"' ? entry.value : json_lookup(own, "data");

    const char *space = setting(arena, own, shared, "namespace", "");
    const char *usual_id = format_text(arena, "%s%s%s", space, !*space || has_suffix(space, ".") ? "" : ".", entry.key);
    asset->id = setting(arena, own, (JsonEntries){0}, "id", usual_id);
    asset->settings = own;
    return asset;
}

Assets read_assets(Log *log, const Source *source, bool is_bundled) {
    Arena *arena = log->arena;
    JsonEntries entries = json_entries(arena, is_bundled ? skim_json_object(source) : read_json_object(log, source));
    JsonEntries shared = json_entries(arena, json_lookup(entries, "*"));
    Assets assets = {0};
    FOR_EACH (JsonEntry, entry, entries)
        if (entry.key && strcmp(entry.key, "*") != 0) PUSH(arena, assets, read_asset(arena, entry, shared));
    return assets;
}

void add_asset(Resources *resources, const char *id, Asset *asset) {
    table_put(resources->log->arena, &resources->by_id, intern_text(resources->names, id), asset);
}

void add_resource_file(Resources *resources, const Source *source, bool is_bundled) {
    Assets assets = read_assets(resources->log, source, is_bundled);
    FOR_EACH (Asset *, asset, assets) add_asset(resources, asset->id, asset);
}

// Base 64 and base 16 are both a string of digits that each give some bits. Returns whether all were digits.
static bool decode_digits(Text *out, const char *text, const char *digits, int digit_bits) {
    unsigned bits = 0;
    int bit_count = 0;
    for (; *text && *text != '='; text++) {
        if (isspace((unsigned char)*text)) continue;
        const char *digit = strchr(digits, digit_bits == 4 ? tolower((unsigned char)*text) : *text);
        if (!digit) return false;
        bits = bits << digit_bits | (unsigned)(digit - digits);
        bit_count += digit_bits;
        if (bit_count < 8) continue;
        bit_count -= 8;
        uint8_t byte = (uint8_t)(bits >> bit_count);
        text_append(out, &byte, 1);
    }
    return true;
}

bool decode_text(Text *out, const char *text, const char *encoding) {
    if (strcmp(encoding, "hex") == 0) return decode_digits(out, text, "0123456789abcdef", 4);
    return strcmp(encoding, "base64") == 0 &&
           decode_digits(out, text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 6);
}

static void set_bytes(Asset *asset, const Text *bytes) {
    asset->resource.bytes = (const uint8_t *)text_string(bytes);
    asset->resource.size = bytes->length;
    asset->data = (Span){0};
}

void set_palette(Resources *resources, JsonEntries colors) {
    Arena *arena = resources->log->arena;
    Text bytes = {.arena = arena};
    FOR_EACH (JsonEntry, color, colors) {
        const char *text = json_text(arena, color.value);
        size_t expected = bytes.length + 3;
        if (!text || !decode_text(&bytes, text + (*text == '#'), "hex") || bytes.length != expected)
            report_error(resources->log, color.value, "a colour of the palette must look like \"#ff8135\"");
    }
    Asset *asset = NEW(arena, Asset);
    asset->resource.mime_type = "application/x-palette";
    set_bytes(asset, &bytes);
    add_asset(resources, "__palette", asset);
}

const Resource *decode_asset(Resources *resources, Asset *asset) {
    if (asset->data.source) {
        Text bytes = {.arena = resources->log->arena};
        const char *text = json_text(bytes.arena, asset->data);
        if (!text || !decode_text(&bytes, text, asset->encoding)) {
            report_error(resources->log, asset->data, "the data of '%s' cannot be read as %s", asset->id,
                         asset->encoding);
            report_help(resources->log, "data is a string in base64, or in hex with \"dataEncoding\": \"hex\"");
        }
        set_bytes(asset, &bytes);
    }
    return &asset->resource;
}

const Resource *find_project_resource(Resources *resources, const char *id) {
    Asset *asset = table_get(&resources->by_id, intern_text(resources->names, id));
    return asset ? decode_asset(resources, asset) : NULL;
}
