// Takes a project out of a packet, a .mkcd file or a picture.
#include "compiler/project/saved.h"

#include <string.h>

#include "compiler/project/compression.h"
#include "compiler/project/picture.h"
#include "compiler/support/name.h"
#include "compiler/support/paths.h"

enum { MOST_FILES = 5000 };

static bool refuse_damaged(Log *log, const char *path, const char *reason) {
    report_error(log, (Span){0}, "the project in '%s' is damaged: %s", path, reason);
    report_help(log, "save or download it again from MakeCode");
    return false;
}

// The editor's compressor writes each half of a surrogate pair as a character of its own.
static const Source *as_utf8(Arena *arena, const char *path, const Text *text) {
    const char *bytes = text_string(text);
    if (!memchr(bytes, 0xed, text->length)) return unindexed_source(arena, path, bytes, text->length);
    Names names = {.arena = arena};
    const Name *joined = intern_code_units(&names, name_code_units(arena, intern(&names, bytes, text->length)));
    return unindexed_source(arena, path, joined->text, (size_t)joined->length);
}

static const Source *expand(Log *log, const char *path, const char *bytes, size_t size) {
    Text text = {.arena = log->arena};
    const char *failure = expand_lzma(&text, bytes, size);
    if (failure) refuse_damaged(log, path, failure);
    return failure ? NULL : as_utf8(log->arena, path, &text);
}

bool read_file_map(Log *log, const Source *json, SavedProject *saved) {
    if (!is_json_object(json)) return refuse_damaged(log, json->path, "its list of files is not JSON");
    JsonEntries entries = json_entries(log->arena, skim_json_object(json));
    if (entries.count > MOST_FILES)
        return refuse_damaged(log, json->path, format_text(log->arena, "it has more than %d files", MOST_FILES));
    FOR_EACH (JsonEntry, entry, entries) {
        if (!is_confined_path(entry.key)) {
            report_error(log, (Span){0}, "'%s' holds a file named %.*s, which would lie outside the project's folder",
                         json->path, MIN(entry.key_span.end - entry.key_span.start, 200),
                         json->text + entry.key_span.start);
            return false;
        }
        if (json_text(log->arena, entry.value)) PUSH(log->arena, saved->files, entry);
    }
    return json_lookup(saved->files, "pxt.json").source || refuse_damaged(log, json->path, "it has no pxt.json");
}

// "cloudId" is "pxt/microbit", or in the oldest files "ks/microbit".
static void read_header(Arena *arena, JsonEntries header, SavedProject *saved) {
    const char *cloud_id = json_text(arena, json_lookup(header, "cloudId"));
    if (cloud_id && strchr(cloud_id, '/')) saved->target = path_name(cloud_id);
    JsonEntries versions = json_entries(arena, json_lookup(header, "targetVersions"));
    saved->version = json_text(arena, json_lookup(versions, "target"));
}

Text find_packet(Text payload) {
    for (size_t at = 0; at + PACKET_HEADER_SIZE < payload.length; at++) {
        char *start = payload.bytes + at;
        if (start[PACKET_HEADER_SIZE] == '{' && memcmp(start, PACKET_MAGIC, strlen(PACKET_MAGIC)) == 0)
            return (Text){payload.arena, start, payload.length - at, payload.length - at};
    }
    return (Text){0};
}

// pxt writes only the low half of the body's size, so the compressed stream is left to say where it ends.
bool read_packet(Log *log, const char *path, Text packet, SavedProject *saved) {
    Arena *arena = log->arena;
    const uint8_t *size_bytes = (const uint8_t *)packet.bytes + PACKET_NOTE_SIZE_AT;
    size_t note_size = (size_t)(size_bytes[0] | size_bytes[1] << 8), body_start = PACKET_HEADER_SIZE + note_size;
    if (body_start > packet.length) return refuse_damaged(log, path, "it is cut short");
    JsonEntries note =
        json_entries(arena, skim_json_object(new_source(arena, path, packet.bytes + PACKET_HEADER_SIZE, note_size)));
    const char *compression = json_text(arena, json_lookup(note, "compression"));
    if (!compression || strcmp(compression, "LZMA") != 0)
        return refuse_damaged(log, path, "it is not in MakeCode's form");
    const Source *body = expand(log, path, packet.bytes + body_start, packet.length - body_start);
    if (!body) return false;
    Span header = first_json_value(body);
    if (!body->text[header.end]) header = (Span){0};
    read_header(arena, json_entries(arena, header), saved);
    return read_file_map(
        log, unindexed_source(arena, path, body->text + header.end, (size_t)(body->length - header.end)), saved);
}

bool read_mkcd(Log *log, const char *path, const char *bytes, size_t size, SavedProject *saved) {
    Arena *arena = log->arena;
    const Source *json =
        size && *bytes == '{' ? unindexed_source(arena, path, bytes, size) : expand(log, path, bytes, size);
    if (!json) return false;
    JsonEntries project = json_entries(arena, skim_json_object(json));
    const char *files = json_text(arena, json_lookup(project, "source"));
    if (!files) return refuse_damaged(log, path, "it has no source");
    read_header(arena, json_entries(arena, json_lookup(project, "meta")), saved);
    return read_file_map(log, unindexed_source(arena, path, files, strlen(files)), saved);
}

bool read_png(Log *log, const char *path, const char *bytes, size_t size, SavedProject *saved) {
    Text hidden = {.arena = log->arena};
    const char *failure = find_hidden_bytes(&hidden, bytes, size);
    if (!failure) return read_mkcd(log, path, text_string(&hidden), hidden.length, saved);
    report_error(log, (Span){0}, "'%s' holds no MakeCode project: %s", path, failure);
    report_help(log,
                "use the file just as the editor saved it; a picture that was resized or converted loses its project");
    return false;
}
