// Runs a test case one way, and compares what happens with what it expects.
#include "tools/test/judge.h"

#include <stdlib.h>
#include <string.h>

#include "thumb/library/fit.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/peer.h"
#include "tools/cli/recordings.h"
#include "tools/cli/running.h"

// Most programs for MakeCode never end, so a test of one stops here unless it has --for.
enum { MAKECODE_MILLISECONDS = 60000 };

static const char *const thorough_variants[] = {
    "--board microbit-v2",
    "--board microbit-v2 -O0",
    "--board microbit-v2 --stress-gc --move-objects",
    "--board microbit-v1",
    "--board microbit-v1 -O0",
    "--board microbit-v1 --stress-gc",
    "--board microbit-v2 --assert-facts",
    "--board microbit-v1 --assert-facts",
};

// A program that must not compile is refused before any variant could matter.
int variant_count(const Invocation *invocation, const TestCase *test) {
    return invocation->is_thorough && !test->expected[EXPECT_ERROR].count ? COUNT(thorough_variants) : 1;
}

const char *variant_options(const Invocation *invocation, int variant) {
    return invocation->is_thorough ? thorough_variants[variant] : "";
}

static void add_options(Log *log, const TestCase *test, const char *words, Invocation *invocation) {
    Arguments arguments = {split_text(log->arena, words, " \t"), FOR_COMPILING | FOR_RUNNING | FOR_PEER, "a test",
                           path_folder(log->arena, test->source->path)};
    read_arguments(log, arguments, invocation);
}

static bool names_variant(Arena *arena, const char *list, const char *variant) {
    Strings words = split_text(arena, list, " \t,");
    FOR_EACH (const char *, word, words)
        if (strstr(variant, word)) return true;
    return false;
}

static bool is_skipped(Arena *arena, const Invocation *invocation, const TestCase *test, const char *variant) {
    FOR_EACH (Expectation, skip, test->expected[EXPECT_SKIP])
        if (names_variant(arena, skip.text, variant)) return true;
    return invocation->skipped && names_variant(arena, invocation->skipped, variant);
}

// Returns whether the variant applies. A case that names its board runs the default board's variants on that one.
static bool choose_options(Log *log, const TestCase *test, int variant, Invocation *invocation) {
    const char *added = variant_options(invocation, variant);
    invocation->inputs = (Strings){0};
    invocation->compile.verify |= invocation->is_thorough;
    FOR_EACH (Expectation, line, test->expected[EXPECT_OPTIONS]) add_options(log, test, line.text, invocation);
    PUSH(log->arena, invocation->inputs, test->path);
    const Board *named = invocation->board;
    add_options(log, test, added, invocation);
    bool applies = !named || !*added || invocation->board == DEFAULT_BOARD;
    if (named) invocation->board = named;
    return applies && !is_skipped(log->arena, invocation, test, added);
}

static bool is_about(Diagnostic diagnostic, const TestCase *test, Expectation expected) {
    const Source *source = diagnostic.span.source;
    bool is_placed = !expected.follows_code || (source && strcmp(source->path, test->source->path) == 0 &&
                                                span_line(diagnostic.span) == expected.line);
    return is_placed &&
           (strstr(diagnostic.message, expected.text) || (diagnostic.help && strstr(diagnostic.help, expected.text)));
}

static void find_missing(Text *why, const Log *log, const TestCase *test, Severity severity) {
    FOR_EACH (Expectation, expected, test->expected[severity == SEVERITY_ERROR ? EXPECT_ERROR : EXPECT_WARNING]) {
        bool is_met = false;
        FOR_EACH (Diagnostic, diagnostic, log->diagnostics)
            is_met |= diagnostic.severity == severity && is_about(diagnostic, test, expected);
        if (!is_met) text_print(why, "line %d expects the message \"%s\"\n", expected.line, expected.text);
    }
}

// Every error must be expected. Warnings need not be.
static void judge_diagnostics(Text *why, const Log *log, const TestCase *test) {
    FOR_EACH (Diagnostic, diagnostic, log->diagnostics) {
        bool is_expected = diagnostic.severity != SEVERITY_ERROR;
        FOR_EACH (Expectation, expected, test->expected[EXPECT_ERROR])
            is_expected |= is_about(diagnostic, test, expected);
        if (!is_expected && !why->length) text_print(why, "unexpected error: %s\n", diagnostic.message);
    }
    find_missing(why, log, test, SEVERITY_ERROR);
    find_missing(why, log, test, SEVERITY_WARNING);
    if (!why->length) return;
    Capture shown;
    begin_capture(&shown);
    print_log(shown.stream, log);
    Text diagnostics = end_capture(why->arena, &shown);
    text_print(why, "%s", text_string(&diagnostics));
}

static int line_count(const Source *source) {
    return source->line_starts.count - (LAST(source->line_starts) == source->length);
}

// A NUL is spelt \0, so that what follows it is compared too.
static const char *line_text(Arena *arena, const Source *source, int number) {
    Span line = source_line(source, number);
    Text text = {.arena = arena};
    for (const char *at = source->text + line.start; at < source->text + line.end; at++)
        text_append(&text, *at ? at : "\\0", *at ? 1 : 2);
    return text_string(&text);
}

// Editors drop the spaces at the end of a line, so a comment cannot insist on them.
static bool is_same_line(const char *printed, const char *expected, bool is_comment) {
    if (!has_prefix(printed, expected)) return false;
    const char *rest = printed + strlen(expected);
    return !rest[is_comment ? strspn(rest, " \t") : 0];
}

static void judge_output(Text *why, const TestCase *test, const Text *console) {
    Arena *arena = why->arena;
    const Source *printed = new_source(arena, "", text_string(console), console->length);
    const Source *stated_in = test->output ? test->output : test->source;
    Expectations lines = test->output ? (Expectations){0} : test->expected[EXPECT_PRINTS];
    for (int number = 1; test->output && number <= line_count(test->output); number++)
        PUSH(arena, lines, (Expectation){line_text(arena, test->output, number), .line = number});
    FOR_EACH (Expectation, expected, lines) {
        const char *line = expected_index < line_count(printed) ? line_text(arena, printed, expected_index + 1) : NULL;
        if (line && is_same_line(line, expected.text, !test->output)) continue;
        text_print(why, "%s:%d expects \"%s\", but ", path_name(stated_in->path), expected.line, expected.text);
        text_print(why, "%s\n", line ? format_text(arena, "it printed \"%s\"", line) : "the output ended");
        return;
    }
    if (line_count(printed) > lines.count)
        text_print(why, "it also printed \"%s\"\n", line_text(arena, printed, lines.count + 1));
}

// An expectation is the first words of an event, after an optional range of times such as `500..520`.
static bool is_same_event(const char *traced, const char *expected) {
    char *event = NULL, *rest = NULL;
    long time = strtol(traced, &event, 10), earliest = strtol(expected, &rest, 10);
    if (has_prefix(rest, "..")) {
        if (time < earliest || time > strtol(rest + strlen(".."), &rest, 10)) return false;
        expected = rest + strspn(rest, " ");
    }
    return has_prefix(event + 1, expected) && strchr(" ,", event[1 + strlen(expected)]);
}

// The events must come in order. Others may come between them.
static void judge_trace(Text *why, const TestCase *test, const Text *trace) {
    enum { EVENTS_SHOWN = 8 };
    Strings events = split_text(why->arena, text_string(trace), "\n");
    int next = 0;
    FOR_EACH (Expectation, expected, test->expected[EXPECT_TRACES]) {
        int first = next;
        while (next < events.count && !is_same_event(events.items[next], expected.text)) next++;
        if (next++ < events.count) continue;
        text_print(why, "line %d expects the event \"%s\", but %s\n", expected.line, expected.text,
                   first < events.count ? "the trace goes on without it:" : "the trace ended");
        for (int i = first; i < MIN(events.count, first + EVENTS_SHOWN); i++) text_print(why, "%s\n", events.items[i]);
        return;
    }
}

// The case's own text with all but its inputs blanked out, so that a mistake in one is shown in its place.
static const Source *input_script(Arena *arena, const TestCase *test) {
    const Source *source = test->source;
    char *text = arena_copy(arena, source->text, source->length);
    for (int i = 0; i < source->length; i++)
        if (text[i] != '\n') text[i] = ' ';
    FOR_EACH (Expectation, input, test->expected[EXPECT_INPUT])
        memcpy(text + input.start, source->text + input.start, strlen(input.text));
    return new_source(arena, source->path, text, source->length);
}

// The excerpt of the source does not count, since it may show the expectation itself.
static bool report_holds(Arena *arena, const char *report, const char *words) {
    Strings lines = split_text(arena, report, "\n");
    FOR_EACH (const char *, line, lines)
        if (line[strspn(line, " 0123456789")] != '|' && strstr(line, words)) return true;
    return false;
}

// `ending` is empty if the run succeeded.
static void judge_ending(Text *why, const TestCase *test, const EmulatorResult *result, const char *ending) {
    FOR_EACH (Expectation, expected, test->expected[EXPECT_PANICS]) {
        char *words = NULL;
        long code = strtol(expected.text, &words, 10);
        if (result->end != RUN_PANICKED || result->panic.code != code ||
            !report_holds(why->arena, ending, words + strspn(words, " ")))
            text_print(why, "line %d expects the panic %s\n", expected.line, expected.text);
    }
    if (why->length || !test->expected[EXPECT_PANICS].count) text_print(why, "%s", ending);
}

static void judge_run(Text *why, Log *log, const Invocation *invocation, const Build *build, const Image *image,
                      const TestCase *test) {
    Capture console, trace;
    begin_capture(&trace);
    begin_capture(&console);
    EmulatorOptions emulation = emulator_options(log, invocation, image, console.stream);
    if (test->expected[EXPECT_TRACES].count) emulation.trace = trace.stream;
    if (test->expected[EXPECT_INPUT].count && emulation.input)
        report_error(log, (Span){0}, "a test cannot have both `// input:` and --input");
    if (test->expected[EXPECT_INPUT].count) emulation.input = input_script(log->arena, test);
    Peer *peer = start_peer(log, invocation, &emulation);
    EmulatorResult result = log->error_count ? (EmulatorResult){.end = RUN_REFUSED} : emulate(&emulation, log);
    Text peer_ending = {.arena = why->arena};
    ExitStatus peer_status = finish_peer(&peer_ending, peer, &result);
    Text printed = end_capture(why->arena, &console), events = end_capture(why->arena, &trace);
    write_script_screenshots(log, &result, path_folder(log->arena, test->source->path));
    judge_diagnostics(why, log, test);
    if (log->error_count) return;
    Text ending = {.arena = why->arena};
    describe_run_end(&ending, build, image, &result);
    judge_output(why, test, &printed);
    judge_trace(why, test, &events);
    judge_ending(why, test, &result, text_string(&ending));
    if (peer_status != STATUS_SUCCESS) text_print(why, "its peer failed\n%s", text_string(&peer_ending));
}

bool judge_case(Text *why, const Invocation *invocation, const TestCase *test, int variant) {
    Log log = {.arena = why->arena};
    Invocation own = *invocation;
    if (!choose_options(&log, test, variant, &own)) return true;
    Build *build = NULL;
    const Image *image = obtain_image(&log, &own, &build);
    const Target *target = build->compilation->project ? build->compilation->project->target : NULL;
    if (variant > 0 && target && !project_runs_on(why->arena, build->compilation->project, chosen_board(&own)))
        return true;
    if (target && !own.for_milliseconds) own.for_milliseconds = MAKECODE_MILLISECONDS;
    if (image)
        judge_run(why, &log, &own, build, image, test);
    else
        judge_diagnostics(why, &log, test);
    return !why->length;
}
