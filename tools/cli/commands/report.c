// `thumbc report`: builds and runs a program, and writes the page. A run that fails is reported too, and so is an image
// that is too large to run.
#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/images.h"
#include "tools/cli/progress.h"
#include "tools/cli/running.h"
#include "tools/reports/page.h"

// A game never ends by itself.
enum { DEFAULT_MILLISECONDS = 5000 };

static const char *list_errors(const Log *log) {
    Text errors = {.arena = log->arena};
    FOR_EACH (Diagnostic, diagnostic, log->diagnostics)
        if (diagnostic.severity == SEVERITY_ERROR) text_print(&errors, "error: %s\n", diagnostic.message);
    return text_string(&errors);
}

// Gives STATUS_BAD_INPUT if no run took place.
static ExitStatus add_run(Log *log, const Invocation *invocation, const Build *build, Report *report) {
    EmulatorOptions emulation = emulator_options(log, invocation, report->image, NULL);
    if (log->error_count) return STATUS_BAD_INPUT;
    if (!emulation.for_milliseconds) emulation.for_milliseconds = DEFAULT_MILLISECONDS;
    Profile *profile = start_profile(log->arena, report->image, &emulation);
    flush_log(log, invocation);

    EmulatorResult result = emulate_with_progress(emulation, log);
    if (result.end == RUN_REFUSED) return STATUS_BAD_INPUT;
    finish_profile(profile, &result);
    Text ending = {.arena = log->arena};
    ExitStatus status = describe_run_end(&ending, build, report->image, &result);
    fputs(text_string(&ending), stderr);
    report->failure = text_string(&ending);
    report->run = arena_copy(log->arena, &result, sizeof result);
    report->profile = profile;
    return status;
}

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
    ExitStatus status = obtain_image(log, &from_source, &build) ? STATUS_SUCCESS : STATUS_BAD_INPUT;
    if (!build->compilation->image) return status;
    Report report = {LAST(invocation->inputs), build->compilation->image, .failure = list_errors(log)};
    if (status == STATUS_SUCCESS && !invocation->skips_run) {
        status = add_run(log, invocation, build, &report);
        if (!report.run) return status;
    }
    Text page = {.arena = log->arena};
    write_report(&page, &report);
    write_file(log, output, &page);
    return status;
}
