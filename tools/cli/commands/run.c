// `thumbc run`: an image in the emulator, and the files that record the run.
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "runtime/makecode/microbit/log_format.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/images.h"
#include "tools/cli/play.h"
#include "tools/cli/progress.h"
#include "tools/cli/running.h"
#include "tools/cli/statistics.h"
#include "tools/reports/profile.h"

static void write_screenshot(Log *log, const char *path, const Image *image, Picture picture) {
    if (!picture.width) {
        report_error(log, (Span){0}, "%s has no display for --screenshot", image->board->name);
        return;
    }
    Text png = {.arena = log->arena};
    encode_png(&png, picture);
    write_file(log, path, &png);
}

static void write_data_log(Log *log, const char *path, const EmulatorResult *result) {
    const uint8_t *file = result->drive_file;
    if (result->drive_file_size != STORAGE_BYTES || memcmp(file + LOG_FIELDS, LOG_VERSION, strlen(LOG_VERSION)) != 0) {
        report_error(log, (Span){0}, "the board's drive shows no data log for --data-log");
        report_help(log, "a micro:bit v2 has one from half a second after its program first uses `datalogger`");
        return;
    }
    const char *extension = strrchr(path, '.');
    const uint8_t *end = memchr(file + LOG_DATA, LOG_ERASED, LOG_END - LOG_DATA);
    Text text = {.arena = log->arena};
    if (extension && (strcasecmp(extension, ".htm") == 0 || strcasecmp(extension, ".html") == 0))
        text_append(&text, file, STORAGE_BYTES);
    else
        text_append(&text, file + LOG_DATA, (end ? end : file + LOG_END) - (file + LOG_DATA));
    write_file(log, path, &text);
}

// The second board. Its console and its ending are shown after the run, on standard error.
typedef struct Peer {
    Build *build;
    const Image *image;
    EmulatorOptions emulation;
    Text console;
} Peer;

static Peer *prepare_peer(Log *log, const Invocation *invocation) {
    Invocation *own = arena_copy(log->arena, invocation, sizeof *invocation);
    own->inputs = (Strings){0};
    PUSH(log->arena, own->inputs, invocation->peer);
    own->input_script = invocation->peer_input;
    if (takes_image(own)) own->board = NULL;
    Peer *peer = NEW(log->arena, Peer);
    peer->image = obtain_image(log, own, &peer->build);
    if (peer->image) peer->emulation = emulator_options(log, own, peer->image, NULL);
    return peer;
}

static ExitStatus describe_peer(Text *out, Peer *peer, const EmulatorResult *result) {
    if (result->leds && result->end != RUN_PANICKED) text_print(&peer->console, "%s", result->leds);
    ExitStatus status = describe_run_end(&peer->console, peer->build, peer->image, result);
    Strings lines = split_text(out->arena, text_string(&peer->console), "\n");
    FOR_EACH (const char *, line, lines) text_print(out, "peer: %s\n", line);
    return status;
}

static EmulatorResult emulate_with_trace(Log *log, EmulatorOptions emulation, Peer *peer, const char *path) {
    Capture trace, peer_console;
    begin_capture(&trace);
    emulation.trace = path ? trace.stream : NULL;
    if (peer) {
        begin_capture(&peer_console);
        peer->emulation.console = peer_console.stream;
        peer->emulation.trace = emulation.trace;
        emulation.peer = &peer->emulation;
    }
    EmulatorResult result = emulate_with_progress(emulation, log);
    if (peer) peer->console = end_capture(log->arena, &peer_console);
    Text lines = end_capture(log->arena, &trace);
    fflush(stdout);
    if (path && result.end != RUN_REFUSED) write_file(log, path, &lines);
    return result;
}

static void show_profile(Log *log, const Invocation *invocation, Profile *profile, const Image *image,
                         const EmulatorResult *result) {
    Text tables = {.arena = log->arena}, file = {.arena = log->arena};
    finish_profile(profile, result);
    if (invocation->profiles) append_profile_tables(&tables, profile, image->board, result, rows_shown(invocation));
    fputs(text_string(&tables), stderr);
    if (!invocation->speedscope) return;
    append_speedscope(&file, profile, LAST(invocation->inputs));
    write_file(log, invocation->speedscope, &file);
}

static bool wants_profile(const Invocation *invocation) { return invocation->profiles || invocation->speedscope; }

static void check_usage(Log *log, const Invocation *invocation) {
    if (invocation->plays && !(isatty(STDIN_FILENO) && isatty(STDERR_FILENO))) {
        report_error(log, (Span){0}, "--play needs a terminal");
        report_help(log, "to play from a script, use --input with --for and --screenshot");
    }
    if (invocation->peer_input && !invocation->peer) report_error(log, (Span){0}, "--peer-input needs --peer");
    if (wants_profile(invocation) && takes_image(invocation)) {
        report_error(log, (Span){0}, "a profile needs the program's source, and cannot be made from an image");
        report_help(log, "--recompile uses the source that a .hex or .uf2 carries");
    }
}

ExitStatus run_command(Log *log, const Invocation *invocation) {
    check_usage(log, invocation);
    if (log->error_count) return STATUS_BAD_USAGE;
    Build *build = NULL;
    const Image *image = obtain_image(log, invocation, &build);
    if (!image) return STATUS_BAD_INPUT;
    EmulatorOptions emulation = emulator_options(log, invocation, image, stdout);
    Peer *peer = invocation->peer && !log->error_count ? prepare_peer(log, invocation) : NULL;
    if (log->error_count) return STATUS_BAD_INPUT;
    emulation.play = invocation->plays ? terminal_player(log->arena, stderr) : NULL;
    emulation.wants_picture = invocation->screenshot != NULL;
    Profile *profile = wants_profile(invocation) ? start_profile(log->arena, image, &emulation) : NULL;
    flush_log(log, invocation);
    // A program may never end, so each line goes out as it is printed.
    setvbuf(stdout, NULL, _IOLBF, 0);

    EmulatorResult result = emulate_with_trace(log, emulation, peer, invocation->trace);
    if (result.end == RUN_REFUSED) return STATUS_BAD_INPUT;
    fflush(stdout);
    Text report = {.arena = log->arena};
    if (result.leds && !invocation->plays && result.end != RUN_PANICKED) text_print(&report, "%s", result.leds);
    ExitStatus status = describe_run_end(&report, build, image, &result);
    ExitStatus peer_status = peer ? describe_peer(&report, peer, result.peer) : STATUS_SUCCESS;
    fputs(text_string(&report), stderr);
    if (profile) show_profile(log, invocation, profile, image, &result);
    if (invocation->screenshot) write_screenshot(log, invocation->screenshot, image, result.picture);
    if (invocation->data_log) write_data_log(log, invocation->data_log, &result);
    write_statistics(log, invocation->stats, build, image, &result);
    return status ? status : peer_status;
}
