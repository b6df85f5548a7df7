// `thumbc flash`: builds for the board that is plugged in, copies the file to its drive, and waits for the outcome.
//
// A drive keeps no file. Half a second after the last byte it goes away. A UF2 boot loader's stays away, as the program
// starts. A micro:bit's comes back 2.5 seconds later, with a FAIL.TXT if the file was refused.
#include <string.h>

#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/drives.h"
#include "tools/cli/image_files.h"
#include "tools/cli/images.h"
#include "tools/host/system.h"

enum { POLL_MILLISECONDS = 50, LEAVING_MILLISECONDS = 3000, RETURNING_MILLISECONDS = 15000 };

static const char failure_file[] = "FAIL.TXT";

// FAIL.TXT gives DAPLink's message after "error: " and its kinds after "type: ". The first row that either holds
// applies.
static const struct {
    const char *words, *advice;
} advice[] = {
    {"incompatible", "the file is for the other version of the micro:bit; leave out --board"},
    {"MAINTENANCE", "unplug the board, and plug it in again without holding its reset button"},
    {"timed out", "the copy was cut short or too slow; try again, perhaps with another cable or port"},
    {"transient", "the file was damaged on its way; try again, perhaps with another cable or port"},
    {"target", "the board's main chip did not answer; unplug the board and all that is wired to it, and try again"},
    {"", "unplug the board and try again; if that does not help, update its firmware"},
};

static void report_refusal(Log *log, Drive drive) {
    Arena *arena = log->arena;
    const char *reason = drive_fact(arena, drive.folder, failure_file, "error: ");
    const char *kinds = drive_fact(arena, drive.folder, failure_file, "type: ");
    if (!reason) reason = drive_fact(arena, drive.folder, failure_file, "");  // older firmware has only the message
    if (!reason) reason = "its FAIL.TXT gives no reason";
    report_error(log, (Span){0}, "the board refused the program: %s", reason);
    int row = 0;
    while (!strstr(reason, advice[row].words) && !(kinds && strstr(kinds, advice[row].words))) row++;
    report_help(log, "%s", advice[row].advice);
}

static bool is_microbit_drive(Drive drive) { return strcmp(drive.board->format, "hex") == 0; }

// A FAIL.TXT from an earlier try stays until the drive has been away.
static void await_outcome(Log *log, Drive drive, const char *copy, bool had_failed) {
    Arena *arena = log->arena;
    for (int waited = 0; is_file(copy) && waited < LEAVING_MILLISECONDS; waited += POLL_MILLISECONDS) {
        if (!had_failed && drive_file(arena, drive.folder, failure_file)) break;
        wait_milliseconds(POLL_MILLISECONDS);
    }
    bool has_left = !is_file(copy), is_back = !is_microbit_drive(drive);
    for (int waited = 0; has_left && !is_back && waited < RETURNING_MILLISECONDS; waited += POLL_MILLISECONDS) {
        is_back = drive_file(arena, drive.folder, drive.board->drive.file);
        wait_milliseconds(POLL_MILLISECONDS);
    }
    if (drive_file(arena, drive.folder, failure_file))
        report_refusal(log, drive);
    else if (!has_left)
        report_warning(log, (Span){0}, "the file was copied, but the board has not restarted yet");
    else if (!is_back)
        report_warning(log, (Span){0}, "the drive was not mounted again, so a FAIL.TXT on it could not be read");
    else
        printf("the board took it\n");
}

static void check_drive(Log *log, Drive drive) {
    const char *mode =
        is_microbit_drive(drive) ? drive_fact(log->arena, drive.folder, "DETAILS.TXT", "Daplink Mode: ") : NULL;
    if (!drive.board->drive.file)
        report_error(log, (Span){0}, "%s has no drive to copy a program to", drive.board->name);
    if (!mode || strcmp(mode, "Bootloader") != 0) return;
    report_error(log, (Span){0}, "the micro:bit is in maintenance mode, in which it takes only its own firmware");
    report_help(log, "unplug it, and plug it in again without holding its reset button");
}

// An image that thumbc built for another board is built again, if it carries its source.
static bool needs_compiling(Log *log, const char *input, const Board *board) {
    if (is_own_image(input, board)) return false;
    return !is_own_image(input, NULL) || read_carried_source(log, input, board).length;
}

ExitStatus flash_command(Log *log, const Invocation *given) {
    Arena *arena = log->arena;
    Invocation invocation = *given;
    Drive drive;
    if (find_drive(log, given, &drive)) check_drive(log, drive);
    if (log->error_count) return STATUS_BAD_INPUT;
    invocation.board = drive.board;
    invocation.recompiles |= needs_compiling(log, LAST(invocation.inputs), drive.board);
    const char *copy = join_path(arena, drive.folder, format_text(arena, "program.%s", drive.board->format));
    Text contents = {.arena = arena};
    build_file(log, &invocation, copy, &contents);
    if (log->error_count) return STATUS_BAD_INPUT;
    printf("copying to the %s at '%s'\n", drive.board->name, drive.folder);
    flush_log(log, given);
    bool had_failed = drive_file(arena, drive.folder, failure_file);
    const char *failure = try_to_write(arena, copy, &contents, WRITE_TO_DEVICE);
    // A boot loader may restart before the system has finished with the drive.
    bool has_restarted = !is_microbit_drive(drive) && !drive_file(arena, drive.folder, drive.board->drive.file);
    if (failure && has_restarted)
        report_warning(log, (Span){0}, "the drive went away as the copy ended (%s); see whether the program runs",
                       failure);
    else if (failure)
        report_error(log, (Span){0}, "cannot write '%s': %s", copy, failure);
    else
        await_outcome(log, drive, copy, had_failed);
    return STATUS_SUCCESS;
}
