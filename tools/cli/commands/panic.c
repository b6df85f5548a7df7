// `thumbc panic`: the line that a board printed, turned into words and a stack trace.
#include "tools/reports/panic.h"

#include <string.h>
#include <unistd.h>

#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"

// A log of a serial port may hold any bytes.
static const char *read_serial_log(Log *log) {
    Text text;
    if (!read_standard_input(log, &text)) return NULL;
    for (size_t i = 0; i < text.length; i++)
        if (!text.bytes[i]) text.bytes[i] = '\n';
    return text_string(&text);
}

ExitStatus panic_command(Log *log, const Invocation *invocation) {
    if (!invocation->panic_line && isatty(STDIN_FILENO)) {
        report_error(log, (Span){0}, "thumbc panic needs the board's panic line, with --line or on standard input");
        return STATUS_BAD_USAGE;
    }
    const Image *image = build_program(log, invocation, THUMBC_STAGE_LINK)->compilation->image;
    if (log->error_count) return STATUS_BAD_INPUT;
    const char *text = invocation->panic_line ? invocation->panic_line : read_serial_log(log);
    Text out = {.arena = log->arena};
    if (text) describe_panic_line(&out, log, image, text);
    fputs(text_string(&out), stdout);
    return STATUS_SUCCESS;
}
