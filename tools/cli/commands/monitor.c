// `thumbc monitor`: a board's serial console, with its panics explained.
#include <string.h>

#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/drives.h"
#include "tools/host/serial.h"
#include "tools/reports/panic.h"

// A panic line is far shorter.
enum { LONGEST_LINE = 4096 };

static const char *choose_port(Log *log, const Invocation *invocation) {
    if (invocation->port) return invocation->port;
    Strings ports = serial_ports(log->arena);
    if (ports.count == 1) return ports.items[0];
    if (ports.count)
        report_error(log, (Span){0}, "several boards are plugged in: %s", join_text(log->arena, ports, ", "));
    else
        report_error(log, (Span){0}, "no board's serial port was found");
    report_help(log, "%s", ports.count ? "pick one with --port" : "plug a micro:bit in, or name its port with --port");
    return NULL;
}

// The same image as `thumbc flash` made: for the board whose drive is there, unless --board says.
static const Image *build_flashed_image(Log *log, Invocation invocation) {
    Drive drive;
    if (!invocation.board && find_drive(invocation.drive ? log : &(Log){.arena = log->arena}, &invocation, &drive))
        invocation.board = drive.board;
    return log->error_count ? NULL : build_program(log, &invocation, THUMBC_STAGE_LINK)->compilation->image;
}

static void explain_line(const Invocation *invocation, const Image *image, const char *line) {
    const char *panic = strstr(line, "panic ");
    if (!panic || !strstr(panic, " pc=")) return;
    Arena arena = {0};
    Log log = {.arena = &arena};
    Text trace = {.arena = &arena};
    if (image)
        describe_panic_line(&trace, &log, image, line);
    else
        report_note(&log, (Span){0}, "for a stack trace, give the program too: `thumbc monitor INPUT`");
    fputs(text_string(&trace), stdout);
    flush_log(&log, invocation);
    arena_release(&arena);
}

// Returns and zero bytes are dropped. Any other control character is shown as '?', so that noise cannot upset a
// terminal.
static void show_console(const Invocation *invocation, const Image *image, SerialPort *port, Arena *arena) {
    Text received = {.arena = arena}, line = {.arena = arena};
    for (; read_serial(port, &received) && !ferror(stdout); received.length = 0) {
        for (const char *byte = received.bytes; byte < received.bytes + received.length; byte++) {
            if (*byte == '\r' || !*byte) continue;
            putchar((uint8_t)*byte < ' ' && *byte != '\n' && *byte != '\t' ? '?' : *byte);
            if (line.length < LONGEST_LINE) text_append(&line, byte, 1);
            if (*byte != '\n') continue;
            explain_line(invocation, image, text_string(&line));
            line.length = 0;
        }
        fflush(stdout);
    }
}

ExitStatus monitor_command(Log *log, const Invocation *invocation) {
    const char *name = choose_port(log, invocation);
    const Image *image = name && invocation->inputs.count ? build_flashed_image(log, *invocation) : NULL;
    if (log->error_count) return STATUS_BAD_INPUT;
    SerialPort *port = NULL;
    const char *failure = open_serial(log->arena, name, &port);
    if (failure) {
        report_error(log, (Span){0}, "cannot open '%s': %s", name, failure);
        if (strstr(failure, "ermission"))
            report_help(log, "on Debian, users in the group dialout may use serial ports");
        return STATUS_BAD_INPUT;
    }
    report_note(log, (Span){0}, "listening to '%s' (Ctrl-C ends this)", name);
    flush_log(log, invocation);
    show_console(invocation, image, port, log->arena);
    report_note(log, (Span){0}, "the board was unplugged");
    return STATUS_SUCCESS;
}
