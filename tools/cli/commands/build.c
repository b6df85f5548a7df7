// `thumbc build`: a program to an image file, or one of thumbc's own images to another format.
#include <string.h>

#include "compiler/project/reference.h"
#include "thumb/library/open.h"
#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/image_files.h"
#include "tools/cli/images.h"

static bool is_same_file(Arena *arena, const char *first, const char *second) {
    const char *left = real_path(arena, first), *right = real_path(arena, second);
    return left && right && strcmp(left, right) == 0;
}

// The name comes from the disk and not from pxt.json, where it may be any text.
static const char *default_output(Arena *arena, const Invocation *invocation) {
    const char *input = LAST(invocation->inputs);
    const char *format = chosen_board(invocation)->format;
    Reference reference;
    if (!real_path(arena, input) && parse_reference(arena, input, &reference))
        return format_text(arena, "%s.%s", reference_name(reference), format);
    if (strcmp(path_name(input), "pxt.json") == 0) input = path_folder(arena, input);
    bool names_folder = !*input || is_folder(input);
    const char *name = path_name(names_folder ? real_path(arena, input) : input);
    bool has_extension =
        has_suffix(name, ".ts") || (!names_folder && (is_image_path(input) || is_saved_file_name(input)));
    int length = (int)(has_extension ? strrchr(name, '.') - name : (int)strlen(name));
    const char *output = format_text(arena, "%.*s.%s", length, name, format);
    bool would_overwrite = !takes_image(invocation) && is_same_file(arena, input, output);
    return would_overwrite ? format_text(arena, "%.*s-thumbc.%s", length, name, format) : output;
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
    if (takes_image(&invocation) && invocation.compile.disabled) {
        report_warning(log, (Span){0}, "'%s' is only converted, so its optimisations stay as they are", input);
        report_help(log, "--recompile compiles the source that it carries");
    }
    Text contents = {.arena = log->arena};
    if (invocation.is_universal)
        build_universal_file(log, invocation, &contents);
    else
        build_file(log, &invocation, output, &contents);
    if (!log->error_count) write_file(log, output, &contents);
    return STATUS_SUCCESS;
}
