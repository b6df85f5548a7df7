// `thumbc test`: runs test cases and reports them.
#include <unistd.h>

#include "tools/cli/commands/commands.h"
#include "tools/cli/style.h"
#include "tools/test/junit.h"

typedef struct Tally {
    Arena *arena;
    bool is_verbose;
    int passed, failed, total;
} Tally;

// A failure's details are indented, so that only a verdict starts a line.
static void print_verdict(void *context, const Verdict *verdict) {
    Tally *tally = context;
    bool shows_progress = isatty(STDOUT_FILENO);
    if (shows_progress) fputs(ERASE_LINE, stdout);
    if (verdict->failure) {
        printf("%sFAIL%s %s: ", style(stdout, STYLE_ERROR), style(stdout, STYLE_PLAIN), verdict->test->path);
        Strings lines = split_text(tally->arena, verdict->failure, "\n");
        FOR_EACH (const char *, line, lines) printf("%s%s\n", line_index ? "    " : "", line);
    } else if (tally->is_verbose) {
        printf("%sok%s %s\n", style(stdout, STYLE_GOOD), style(stdout, STYLE_PLAIN), verdict->test->path);
    }
    ++*(verdict->failure ? &tally->failed : &tally->passed);
    int done = tally->passed + tally->failed;
    if (shows_progress && done < tally->total) printf("%d of %d", done, tally->total);
    fflush(stdout);
}

ExitStatus test_command(Log *log, const Invocation *invocation) {
    TestCases found = find_test_cases(log, invocation->inputs);
    if (log->error_count) return STATUS_BAD_INPUT;
    Verdict *verdicts = NEW_ARRAY(log->arena, Verdict, found.cases.count);
    FOR_EACH (const TestCase *, test, found.cases) verdicts[test_index].test = test;
    Tally tally = {.arena = log->arena, .is_verbose = invocation->is_verbose, .total = found.cases.count};
    run_test_cases(log->arena, invocation, verdicts, tally.total, print_verdict, &tally);
    if (invocation->junit) write_junit(log, invocation->junit, verdicts, tally.total);
    FOR_EACH (const char *, file, found.files_without_expectations)
        printf("not run, as it states no expectation: %s\n", file);
    printf("%d passed, %d failed\n", tally.passed, tally.failed);
    return tally.failed ? STATUS_BAD_INPUT : STATUS_SUCCESS;
}
