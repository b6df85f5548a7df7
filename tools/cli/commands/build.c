// `thumbc build`: a program to an image file.
#include <string.h>

#include "thumb/image/formats.h"
#include "thumb/library/compile.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/images.h"
#include "tools/cli/statistics.h"

// The name comes from the disk and not from pxt.json, where it may be any text.
static const char *default_output(Arena *arena, const char *input) {
    if (strcmp(path_name(input), "pxt.json") == 0) input = path_folder(arena, input);
    const char *name = path_name(!*input || is_folder(input) ? real_path(arena, input) : input);
    int length = (int)(has_suffix(name, ".ts") || is_image_path(input) ? strrchr(name, '.') - name : (int)strlen(name));
    return format_text(arena, "%.*s.hex", length, name);
}

static Image *build_for(Log *log, Invocation invocation, BoardId board) {
    Compilation *compilation = NULL;
    invocation.board = &boards[board];
    return obtain_image(log, &invocation, &compilation);
}

static ExitStatus build_universal(Log *log, const Invocation *invocation, const char *output) {
    if (invocation->board || !has_suffix(output, ".hex")) {
        report_error(log, (Span){0}, "--universal writes a .hex file for both micro:bits, and takes no --board");
        return STATUS_BAD_USAGE;
    }
    const Image *version_1 = build_for(log, *invocation, BOARD_MICROBIT_V1);
    const Image *version_2 = version_1 ? build_for(log, *invocation, BOARD_MICROBIT_V2) : NULL;
    if (!version_2) return STATUS_BAD_INPUT;
    Text contents = {.arena = log->arena};
    write_universal_hex(&contents, version_1, version_2);
    write_statistics(log, invocation->stats, version_2, NULL);
    if (!log->error_count) write_file(log, output, &contents);
    return STATUS_SUCCESS;
}

ExitStatus build_command(Log *log, const Invocation *invocation) {
    const char *output = invocation->output ? invocation->output : default_output(log->arena, LAST(invocation->inputs));
    check_output_path(log, output, chosen_board(invocation));
    if (log->error_count) return STATUS_BAD_USAGE;
    if (invocation->is_universal) return build_universal(log, invocation, output);
    Compilation *compilation = NULL;
    const Image *image = obtain_image(log, invocation, &compilation);
    if (!image) return STATUS_BAD_INPUT;
    write_statistics(log, invocation->stats, image, NULL);
    if (!log->error_count) write_image(log, output, image);
    return STATUS_SUCCESS;
}
