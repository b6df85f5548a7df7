// Tells the kinds of input apart, and unpacks those that are not files of source.
#include "thumb/library/open.h"

#include <string.h>
#include <strings.h>

#include "compiler/project/reference.h"
#include "thumb/image/formats.h"

typedef bool Unpack(Compilation *compilation, const Source *file);

static bool unpack_image(Compilation *compilation, const Source *file, PayloadReader *read_payload) {
    Log *log = compilation->log;
    ImagePayload payload = {.flash.arena = log->arena, .extra.arena = log->arena};
    ImageFile image = {file->path, (const uint8_t *)file->text, (size_t)file->length, compilation->board};
    if (!read_payload(&image, log, &payload)) return false;
    compilation->saved_image_bytes = payload.image_bytes;
    Text packet = find_packet(payload.extra);
    if (!packet.length) packet = find_packet(payload.flash);
    if (packet.length) return read_packet(log, file->path, packet, &compilation->saved);
    report_error(log, (Span){0}, "'%s' holds no source, so there is nothing to compile", file->path);
    report_help(log,
                "only a file that MakeCode saved does, or one that thumbc built from a project without --no-source");
    return false;
}

static bool unpack_hex(Compilation *compilation, const Source *file) {
    return unpack_image(compilation, file, read_hex_payload);
}

static bool unpack_uf2(Compilation *compilation, const Source *file) {
    return unpack_image(compilation, file, read_uf2_payload);
}

static bool unpack_png(Compilation *compilation, const Source *file) {
    return read_png(compilation->log, file->path, file->text, (size_t)file->length, &compilation->saved);
}

static bool unpack_mkcd(Compilation *compilation, const Source *file) {
    return read_mkcd(compilation->log, file->path, file->text, (size_t)file->length, &compilation->saved);
}

static Unpack *find_unpacker(const char *path) {
    static const struct {
        const char *extension;
        Unpack *unpack;
    } kinds[] = {{".hex", unpack_hex}, {".uf2", unpack_uf2}, {".png", unpack_png}, {".mkcd", unpack_mkcd}};
    const char *extension = strrchr(path_name(path), '.');
    for (int i = 0; extension && i < COUNT(kinds); i++)
        if (strcasecmp(extension, kinds[i].extension) == 0) return kinds[i].unpack;
    return NULL;
}

bool is_saved_file_name(const char *path) { return find_unpacker(path) != NULL; }

// These give the folder to show the project in, or NULL after an error.

static const char *open_saved(Compilation *compilation, const char *path) {
    const Source *file = load_bytes(&compilation->files, (Span){0}, path);
    return file && find_unpacker(path)(compilation, file) ? path : NULL;
}

static const char *open_published(Compilation *compilation, Reference reference) {
    const char *text = reference_text(compilation->log->arena, reference);
    const Source *json = NULL;
    const char *failure = fetch_package(&compilation->files, text, &json);
    if (failure) report_error(compilation->log, (Span){0}, "cannot get the project %s: %s", text, failure);
    return !failure && read_file_map(compilation->log, json, &compilation->saved) ? reference_name(reference) : NULL;
}

void open_input(Compilation *compilation) {
    ProjectOptions *loading = &compilation->loading;
    const char *input = loading->inputs.items[0];
    if (loading->inputs.count > 1 || has_folder(&compilation->files, input)) return;
    Reference reference;
    const char *folder = NULL;
    if (!has_file(&compilation->files, input) && parse_reference(compilation->log->arena, input, &reference))
        folder = open_published(compilation, reference);
    else if (is_saved_file_name(input))
        folder = open_saved(compilation, input);
    if (!folder) return;
    const char *target = compilation->saved.target;
    if (target && !find_target_kind(target) && !loading->makecode) {
        report_error(compilation->log, (Span){0},
                     "'%s' was saved by MakeCode for %s; only projects for the micro:bit and Arcade are supported",
                     input, json_quote(compilation->log->arena, target));
        return;
    }
    mount_folder(&compilation->files, folder, compilation->saved.files);
    loading->inputs.items[0] = folder;
    loading->target = compilation->saved.target;
    loading->saved_version = compilation->saved.version;
}
