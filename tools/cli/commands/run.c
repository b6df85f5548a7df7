// `thumbc run`: an image in the emulator, and what is said of the run.
#include <inttypes.h>
#include <unistd.h>

#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/images.h"
#include "tools/cli/kept_flash.h"
#include "tools/cli/peer.h"
#include "tools/cli/play.h"
#include "tools/cli/progress.h"
#include "tools/cli/recordings.h"
#include "tools/cli/statistics.h"
#include "tools/reports/profile.h"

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
    if (invocation->saved_input && !invocation->plays) report_error(log, (Span){0}, "--save-input needs --play");
    if (invocation->peer_input && !invocation->peer) report_error(log, (Span){0}, "--peer-input needs --peer");
    if (wants_profile(invocation) && takes_image(invocation)) {
        report_error(log, (Span){0}, "a profile needs the program's source, and cannot be made from an image");
        report_help(log, "--recompile uses the source that a .hex or .uf2 carries");
    }
}

static void describe_frames(Text *out, FrameTimes frames) {
    if (!frames.microseconds) return;
    text_print(out, "thumbc: %" PRIu64 " frames, %.1f a second; the worst took %.0f ms\n", frames.count,
               (double)(frames.count - 1) * 1e6 / (double)frames.microseconds, (double)frames.worst_microseconds / 1e3);
}

static EmulatorOptions watched_emulation(Log *log, const Invocation *invocation, const Image *image, Text *keys) {
    EmulatorOptions emulation = emulator_options(log, invocation, image, stdout);
    emulation.play = invocation->plays ? terminal_player(log->arena, stderr, keys) : NULL;
    emulation.wants_picture = invocation->screenshot != NULL;
    emulation.wants_film = invocation->film != NULL;
    emulation.wants_sound = invocation->sound != NULL;
    if (invocation->kept_flash) read_kept_flash(log, invocation->kept_flash, &emulation);
    return emulation;
}

ExitStatus run_command(Log *log, const Invocation *invocation) {
    check_usage(log, invocation);
    if (log->error_count) return STATUS_BAD_USAGE;
    Build *build = NULL;
    const Image *image = obtain_image(log, invocation, &build);
    if (!image) return STATUS_BAD_INPUT;
    Text keys = {.arena = log->arena}, report = {.arena = log->arena}, peer_report = {.arena = log->arena};
    EmulatorOptions emulation = watched_emulation(log, invocation, image, &keys);
    Profile *profile = wants_profile(invocation) ? start_profile(log->arena, image, &emulation) : NULL;
    Capture trace;
    begin_capture(&trace);
    emulation.trace = invocation->trace ? trace.stream : NULL;
    Peer *peer = start_peer(log, invocation, &emulation);

    EmulatorResult result = {.end = RUN_REFUSED};
    if (!log->error_count) {
        flush_log(log, invocation);
        setvbuf(stdout, NULL, _IOLBF, 0);  // a program may never end, so each line goes out as it is printed
        result = emulate_with_progress(emulation, log);
        fflush(stdout);
    }
    ExitStatus peer_status = finish_peer(&peer_report, peer, &result);
    Text events = end_capture(log->arena, &trace);
    if (result.end == RUN_REFUSED) return STATUS_BAD_INPUT;

    if (invocation->trace) write_file(log, invocation->trace, &events);
    if (result.leds && !invocation->plays && result.end != RUN_PANICKED) text_print(&report, "%s", result.leds);
    ExitStatus status = describe_run_end(&report, build, image, &result);
    if (status == STATUS_SUCCESS) describe_frames(&report, result.frames);
    fprintf(stderr, "%s%s", text_string(&report), text_string(&peer_report));
    if (profile) show_profile(log, invocation, profile, image, &result);
    write_recordings(log, invocation, image->board, &result);
    if (invocation->saved_input) write_file(log, invocation->saved_input, &keys);
    if (invocation->kept_flash) write_kept_flash(log, invocation->kept_flash, &emulation, &result);
    write_statistics(log, invocation->stats, build, image, &result);
    return status ? status : peer_status;
}
