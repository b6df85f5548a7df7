// `thumbc report`: builds and runs a program, and writes the page. A run that fails is reported too.
#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/images.h"
#include "tools/cli/progress.h"
#include "tools/cli/running.h"
#include "tools/reports/page.h"

// A game never ends by itself.
enum { DEFAULT_MILLISECONDS = 5000 };

ExitStatus report_command(Log *log, const Invocation *invocation) {
    const char *output = invocation->output ? invocation->output : "report.html";
    if (!has_suffix(output, ".html") && !has_suffix(output, ".htm"))
        report_error(log, (Span){0}, "a report is a .html file, and '%s' is not", output);
    Invocation from_source = *invocation;
    from_source.recompiles = true;
    if (takes_image(&from_source))
        report_error(log, (Span){0}, "a report needs the program's source, which an image does not hold");
    if (log->error_count) return STATUS_BAD_USAGE;

    Build *build = NULL;
    const Image *image = obtain_image(log, &from_source, &build);
    if (!image) return STATUS_BAD_INPUT;
    EmulatorOptions emulation = emulator_options(log, invocation, image, NULL);
    if (log->error_count) return STATUS_BAD_INPUT;
    if (!emulation.for_milliseconds) emulation.for_milliseconds = DEFAULT_MILLISECONDS;
    emulation.wants_costs = true;
    flush_log(log, invocation);

    EmulatorResult result = emulate_with_progress(emulation, log);
    if (result.end == RUN_REFUSED) return STATUS_BAD_INPUT;
    Text ending = {.arena = log->arena}, page = {.arena = log->arena};
    ExitStatus status = describe_run_end(&ending, build, image, &result);
    fputs(text_string(&ending), stderr);
    write_report(&page, LAST(invocation->inputs), image, &result);
    write_file(log, output, &page);
    return status;
}
