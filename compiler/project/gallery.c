// Writes the TypeScript that declares an asset pack's contents, under the names that pxt gives them.
#include "compiler/project/gallery.h"

#include <ctype.h>
#include <string.h>

typedef struct Gallery {
    Resources *resources;
    Arena *arena;
    const char *space;
    Table taken;      // the names of the constants
    Table new_names;  // from an entry's id to its constant's name
    Text code;
} Gallery;

// pxt puts an underscore before these.
static const char reserved_words[] =
    " Math abstract any as async await break case catch class const constructor continue debugger declare default"
    " delete do else enum export extends false finally for from function get global if implements import in instanceof"
    " interface is let module namespace new null of package private protected public require return set static super"
    " switch symbol this throw true try type typeof var void while with yield ";

// A run of spaces becomes an underscore, and punctuation is dropped.
static const char *as_identifier(Arena *arena, const char *name) {
    Text text = {.arena = arena};
    for (const char *at = name; *at; at++) {
        if (isspace((uint8_t)at[0]) && !isspace((uint8_t)at[1])) text_print(&text, "_");
        if (isalnum((uint8_t)*at) || *at == '_' || *at == '$' || *at & 0x80) text_append(&text, at, 1);
    }
    const char *word = text_string(&text);
    bool is_usable = *word && !isdigit((uint8_t)*word) && !strstr(reserved_words, format_text(arena, " %s ", word));
    return is_usable ? word : format_text(arena, "_%s", word);
}

static const char *name_constant(Gallery *gallery, const Asset *asset) {
    Arena *arena = gallery->arena;
    Names *names = gallery->resources->names;
    const char *dot = strrchr(asset->id, '.');
    const char *shown = json_text(arena, json_lookup(asset->settings, "displayName"));
    const char *id_end = dot ? dot + 1 : asset->id;
    const char *base = as_identifier(arena, shown && *shown ? shown : id_end);
    const Name *name = intern_text(names, base);
    for (int number = 2; table_get(&gallery->taken, name); number++)
        name = intern_text(names, format_text(arena, "%s%d", base, number));
    table_put(arena, &gallery->taken, name, gallery);
    table_put(arena, &gallery->new_names, intern_text(names, asset->id), (void *)name->text);
    return name->text;
}

// What the editor packs: bytes, written as hex digits and then as base 64. Past their end they read as zero.
static Text unpack(Gallery *gallery, Asset *asset) {
    Text bytes = {.arena = gallery->arena};
    decode_text(&bytes, (const char *)decode_asset(gallery->resources, asset)->bytes, "hex");
    return bytes;
}

static int byte_at(const Text *bytes, size_t offset) {
    return offset < bytes->length ? (uint8_t)bytes->bytes[offset] : 0;
}

static size_t half_word_at(const Text *bytes, size_t offset) {
    return (size_t)(byte_at(bytes, offset) | byte_at(bytes, offset + 1) << 8);
}

// Four bits a pixel, row by row.
static void print_picture(Text *code, const Text *bytes, size_t start, size_t width, size_t height) {
    text_print(code, "img`");
    for (size_t i = 0; i < width * height && i / 2 < bytes->length; i++)
        text_print(code, "%s%x", i % width ? "" : "\n", byte_at(bytes, start + i / 2) >> i % 2 * 4 & 0xf);
    text_print(code, "`");
}

// Half words for the interval, width, height and count of frames, and then the frames.
static void print_animation(Gallery *gallery, Asset *asset) {
    Text bytes = unpack(gallery, asset);
    size_t width = half_word_at(&bytes, 2), height = half_word_at(&bytes, 4), count = half_word_at(&bytes, 6);
    text_print(&gallery->code, "[");
    for (size_t i = 0, start = 8; i < count && start < bytes.length; i++, start += (width * height + 1) / 2) {
        print_picture(&gallery->code, &bytes, start, width, height);
        text_print(&gallery->code, ", ");
    }
    text_print(&gallery->code, "]");
}

// A byte for the size of a tile, half words for the width and height, a byte for each cell, and a picture of the walls.
static void print_tile_map(Gallery *gallery, Asset *asset) {
    Text *code = &gallery->code;
    Text bytes = unpack(gallery, asset);
    size_t width = half_word_at(&bytes, 1), height = half_word_at(&bytes, 3), walls = 5 + width * height;
    text_print(code, "tiles.createTilemap(hex`");
    for (size_t i = 1; i < MIN(walls, bytes.length); i++) text_print(code, "%02x", byte_at(&bytes, i));
    text_print(code, "`, ");
    print_picture(code, &bytes, walls, width, height);
    text_print(code, ", [");
    JsonEntries tiles = json_entries(gallery->arena, json_lookup(asset->settings, "tileset"));
    FOR_EACH (JsonEntry, tile, tiles) {
        const char *id = json_text(gallery->arena, tile.value);
        const char *name = id ? table_get(&gallery->new_names, intern_text(gallery->resources->names, id)) : "null";
        text_print(code, "%s, ", name ? name : id);
    }
    text_print(code, "], %d)", __builtin_ctz(byte_at(&bytes, 0) ? byte_at(&bytes, 0) : 16));
}

static void declare_asset(Gallery *gallery, Asset *asset, const char *name) {
    Text *code = &gallery->code;
    const char *type = asset->resource.mime_type, *data = json_text(gallery->arena, asset->data);
    add_asset(gallery->resources, format_text(gallery->arena, "%s.%s", gallery->space, name), asset);
    bool is_picture = strcmp(type, "image/x-mkcd-f4") == 0;
    text_print(code, "    //%% fixedInstance whenUsed%s\n    export const %s = ", is_picture ? " jres" : "", name);
    if (is_picture)
        text_print(code, "image.ofBuffer(hex``)");
    else if (strcmp(type, "application/mkcd-animation") == 0)
        print_animation(gallery, asset);
    else if (strcmp(type, "application/mkcd-tilemap") == 0)
        print_tile_map(gallery, asset);
    else if (data && strcmp(type, "application/mkcd-song") == 0)
        text_print(code, "hex`%s`", data);
    else
        text_print(code, "%s", data && strcmp(type, "application/json") == 0 ? data : "undefined");
    text_print(code, ";\n");
}

Source *declare_gallery(Resources *resources, const char *path, Strings names, Sources files) {
    Arena *arena = resources->log->arena;
    Text space = {.arena = arena};
    FOR_EACH (const char *, name, names) text_print(&space, "%s%s", name_index ? "." : "", as_identifier(arena, name));
    Gallery gallery = {resources, arena, text_string(&space), .code = {.arena = arena}};
    text_print(&gallery.code, "namespace %s {\n", gallery.space);
    FOR_EACH (const Source *, file, files) {
        Assets assets = read_assets(resources->log, file, false);
        Strings constants = {0};
        FOR_EACH (Asset *, asset, assets) PUSH(arena, constants, name_constant(&gallery, asset));
        // A tile map names its tiles, so they are declared first.
        for (int has_tiles = 0; has_tiles <= 1; has_tiles++)
            FOR_EACH (Asset *, asset, assets)
                if ((json_lookup(asset->settings, "tileset").source != NULL) == has_tiles)
                    declare_asset(&gallery, asset, constants.items[asset_index]);
    }
    text_print(&gallery.code, "}\n");
    return new_source(arena, path, gallery.code.bytes, gallery.code.length);
}
