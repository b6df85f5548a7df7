// Unicorn translates to the host's own instructions, so it has no WebAssembly build. All that would reach it ends here.
#include "tools/cli/commands/commands.h"
#include "tools/cli/progress.h"

static ExitStatus refuse(Log *log, const char *what) {
    report_error(log, (Span){0}, "%s needs the emulator, which this WebAssembly build of thumbc lacks", what);
    report_help(log, "install the native thumbc, with `make install` in its source on Debian (on Windows, under WSL)");
    return STATUS_BAD_INPUT;
}

ExitStatus run_command(Log *log, const Invocation *invocation) {
    (void)invocation;
    return refuse(log, "`thumbc run`");
}

ExitStatus test_command(Log *log, const Invocation *invocation) {
    (void)invocation;
    return refuse(log, "`thumbc test`");
}

EmulatorResult emulate_with_progress(EmulatorOptions options, Log *log) {
    (void)options;
    refuse(log, "a report without --no-run");
    return (EmulatorResult){.end = RUN_REFUSED};
}
