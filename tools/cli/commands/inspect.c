// `thumbc check`, `ir` and `asm`: compile as far as a stage, and show what it made.
#include "thumb/image/listing.h"
#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/statistics.h"

// Lowering is included because it finds errors too: a missing native, a malformed image literal.
ExitStatus check_command(Log *log, const Invocation *invocation) {
    build_program(log, invocation, THUMBC_STAGE_LOWER);
    return STATUS_SUCCESS;
}

ExitStatus ir_command(Log *log, const Invocation *invocation) {
    Invocation dumping = *invocation;
    dumping.compile.dump = stdout;
    build_program(log, &dumping, THUMBC_STAGE_OPTIMIZE);
    return STATUS_SUCCESS;
}

ExitStatus asm_command(Log *log, const Invocation *invocation) {
    Build *build = NULL;
    const Image *image = obtain_image(log, invocation, &build);
    if (!image) return STATUS_BAD_INPUT;
    Text listing = {.arena = log->arena};
    if (!print_assembly(&listing, image, invocation->function)) {
        report_error(log, (Span){0}, "the image has no function '%s'", invocation->function);
        report_help(log, build ? "it may be unused or inlined; `--disable inline` keeps functions apart"
                               : "of the image files, only an .elf holds names");
    }
    fputs(text_string(&listing), stdout);
    write_statistics(log, invocation->stats, build, image, NULL);
    return STATUS_SUCCESS;
}
