// Stands between the emulator and its observer to learn the time, and its console to clear the line before output.
#define _GNU_SOURCE
#include "tools/cli/progress.h"

#include <time.h>
#include <unistd.h>

#include "tools/cli/style.h"

enum { SAMPLE_CYCLES = 1000000, QUIET_CLOCKS = CLOCKS_PER_SEC, CLOCKS_BETWEEN_UPDATES = CLOCKS_PER_SEC / 10 };

typedef struct Progress {
    EmulatorOptions wanted;
    uint64_t unseen_cycles;
    clock_t next_update;
    bool is_shown;
} Progress;

static void hide(Progress *progress) {
    if (progress->is_shown) fputs(ERASE_LINE, stderr);
    progress->is_shown = false;
}

static ssize_t write_console(void *context, const char *bytes, size_t size) {
    Progress *progress = context;
    hide(progress);
    return (ssize_t)fwrite(bytes, 1, size, progress->wanted.console);
}

static void take_sample(void *context, const CpuState *state, uint64_t cycles) {
    Progress *progress = context;
    const Observer *observer = &progress->wanted.observer;
    if (observer->on_sample) observer->on_sample(observer->context, state, cycles);
    if ((progress->unseen_cycles += cycles) < SAMPLE_CYCLES) return;
    progress->unseen_cycles = 0;
    if (clock() < progress->next_update) return;
    progress->next_update = clock() + CLOCKS_BETWEEN_UPDATES;
    progress->is_shown = true;
    fprintf(stderr, ERASE_LINE "emulated %.1f s", (double)state->microseconds / 1e6);
    if (progress->wanted.for_milliseconds) fprintf(stderr, " of %.1f", (double)progress->wanted.for_milliseconds / 1e3);
}

static void pass_store(void *context, const CpuState *state, uint32_t value) {
    const Observer *observer = &((Progress *)context)->wanted.observer;
    observer->on_watched_store(observer->context, state, value);
}

EmulatorResult emulate_with_progress(EmulatorOptions options, Log *log) {
    if (options.play || !isatty(STDERR_FILENO)) return emulate(&options, log);
    Progress progress = {options, .next_update = clock() + QUIET_CLOCKS};
    uint32_t sample_cycles = options.observer.sample_cycles ? options.observer.sample_cycles : SAMPLE_CYCLES;
    options.observer = (Observer){&progress, sample_cycles, take_sample, options.observer.watched_word, pass_store};
    if (options.console) {
        options.console = fopencookie(&progress, "w", (cookie_io_functions_t){.write = write_console});
        REQUIRE(options.console && setvbuf(options.console, NULL, _IOLBF, 0) == 0);
    }
    EmulatorResult result = emulate(&options, log);
    if (options.console) fclose(options.console);
    hide(&progress);
    return result;
}
