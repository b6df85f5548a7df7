// `thumbc build`: a program to an image file, or one of thumbc's own images to another format.
#include <string.h>

#include "compiler/project/reference.h"
#include "thumb/image/formats.h"
#include "thumb/image/listing.h"
#include "thumb/library/open.h"
#include "thumb/library/output.h"
#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/images.h"
#include "tools/cli/statistics.h"

static bool is_same_file(Arena *arena, const char *first, const char *second) {
    const char *left = real_path(arena, first), *right = real_path(arena, second);
    return left && right && strcmp(left, right) == 0;
}

// The name comes from the disk and not from pxt.json, where it may be any text.
static const char *default_output(Arena *arena, const Invocation *invocation) {
    const char *input = LAST(invocation->inputs);
    Reference reference;
    if (!real_path(arena, input) && parse_reference(arena, input, &reference))
        return format_text(arena, "%s.hex", reference_name(reference));
    if (strcmp(path_name(input), "pxt.json") == 0) input = path_folder(arena, input);
    bool names_folder = !*input || is_folder(input);
    const char *name = path_name(names_folder ? real_path(arena, input) : input);
    bool has_extension =
        has_suffix(name, ".ts") || (!names_folder && (is_image_path(input) || is_saved_file_name(input)));
    int length = (int)(has_extension ? strrchr(name, '.') - name : (int)strlen(name));
    const char *output = format_text(arena, "%.*s.hex", length, name);
    bool would_overwrite = !takes_image(invocation) && is_same_file(arena, input, output);
    return would_overwrite ? format_text(arena, "%.*s-thumbc.hex", length, name) : output;
}

static Text carried_source(Log *log, const Invocation *invocation, const Image *image) {
    return invocation->omits_source ? (Text){0} : read_carried_source(log, LAST(invocation->inputs), image->board);
}

static void build_universal(Log *log, Invocation invocation, Text *contents) {
    Build *first = NULL, *second = NULL;
    invocation.board = &boards[BOARD_MICROBIT_V1];
    const Image *version_1 = obtain_image(log, &invocation, &first);
    invocation.board = &boards[BOARD_MICROBIT_V2];
    const Image *version_2 = version_1 ? obtain_image(log, &invocation, &second) : NULL;
    if (!version_2) return;
    const char *bytes = NULL;
    size_t size = 0;
    if (first && second)
        collect_diagnostics(second, thumbc_write_universal(first->handle, second->handle, &bytes, &size));
    else
        write_universal_hex(contents, version_1, version_2, carried_source(log, &invocation, version_2));
    text_append(contents, bytes, size);
    write_statistics(log, invocation.stats, second, version_2, NULL);
}

static void build_single(Log *log, const Invocation *invocation, const char *output, Text *contents) {
    Build *build = NULL;
    const Image *image = obtain_image(log, invocation, &build);
    if (!image) return;
    const char *bytes = NULL;
    size_t size = 0;
    ThumbcFormat format;
    if (!output_format(output, &format))
        write_listing(contents, image);
    else if (build)
        collect_diagnostics(build, thumbc_write(build->handle, format, &bytes, &size));
    else
        write_image_as(contents, image, format, carried_source(log, invocation, image));
    text_append(contents, bytes, size);
    write_statistics(log, invocation->stats, build, image, NULL);
}

ExitStatus build_command(Log *log, const Invocation *given) {
    Invocation invocation = *given;
    const char *input = LAST(invocation.inputs);
    invocation.recompiles |= !is_own_image(input, NULL);
    const char *output = invocation.output ? invocation.output : default_output(log->arena, &invocation);
    check_output_path(log, output, chosen_board(&invocation));
    if (!takes_image(&invocation) && is_same_file(log->arena, input, output))
        report_error(log, (Span){0}, "-o would overwrite the input '%s'", input);
    if (invocation.is_universal && !log->error_count && (invocation.board || !has_suffix(output, ".hex")))
        report_error(log, (Span){0}, "--universal writes a .hex file for both micro:bits, and takes no --board");
    if (log->error_count) return STATUS_BAD_USAGE;
    Text contents = {.arena = log->arena};
    if (invocation.is_universal)
        build_universal(log, invocation, &contents);
    else
        build_single(log, &invocation, output, &contents);
    if (!log->error_count) write_file(log, output, &contents);
    return STATUS_SUCCESS;
}
