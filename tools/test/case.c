// Finds test cases and reads their expectations.
#include "tools/test/case.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *keyword;
    bool is_outcome;  // it can fail, so a file that has one is a case
} comments[EXPECTATION_KIND_COUNT] = {
    [EXPECT_PRINTS] = {"print", true}, [EXPECT_PANICS] = {"panic", true},    [EXPECT_TRACES] = {"trace", true},
    [EXPECT_ERROR] = {"error", true},  [EXPECT_WARNING] = {"warning", true}, [EXPECT_OPTIONS] = {"option", false},
    [EXPECT_INPUT] = {"input", false}, [EXPECT_SKIP] = {"skip", false},
};

typedef struct Marker {
    int start, end;
    ExpectationKind kind;
} Marker;

// The first in the span, or else one that starts at its end. An expectation that went unread would let a test pass, so
// the spaces and the final s of `// prints:` are optional.
static Marker find_marker(Span span) {
    const char *text = span.source->text;
    for (int at = span.start; at < span.end; at++) {
        if (!has_prefix(text + at, "//")) continue;
        const char *word = text + at + strlen("//") + strspn(text + at + strlen("//"), " \t");
        for (ExpectationKind kind = 0; kind < EXPECTATION_KIND_COUNT; kind++) {
            if (!has_prefix(word, comments[kind].keyword)) continue;
            const char *rest = word + strlen(comments[kind].keyword);
            rest += *rest == 's';
            if (*rest == ':') return (Marker){at, (int)(rest + 1 - text), kind};
        }
    }
    return (Marker){.start = span.end};
}

// A line may hold several expectations. One space after the colon is dropped, and all that trail.
static void read_line(Arena *arena, TestCase *test, int number) {
    Span line = source_line(test->source, number);
    const char *text = test->source->text;
    Marker next = find_marker(line);
    bool follows_code = next.start > line.start + (int)strspn(text + line.start, " \t");
    while (next.start < line.end) {
        ExpectationKind kind = next.kind;
        line.start = next.end + (text[next.end] == ' ');
        next = find_marker(line);
        int end = next.start;
        while (end > line.start && (text[end - 1] == ' ' || text[end - 1] == '\t')) end--;
        PUSH(arena, test->expected[kind],
             (Expectation){format_text(arena, "%.*s", end - line.start, text + line.start), number, line.start,
                           follows_code});
    }
}

// `file` states the expectations of the case at `path`.
static void add_case(Log *log, TestCases *found, const char *path, const char *file) {
    TestCase *test = NEW(log->arena, TestCase);
    *test = (TestCase){.path = path, .source = read_source(log, (Span){0}, file)};
    if (!test->source) return;
    const char *output = format_text(log->arena, "%.*s.out", (int)(strlen(file) - strlen(".ts")), file);
    if (is_file(output)) test->output = read_source(log, (Span){0}, output);
    for (int line = 1; line <= test->source->line_starts.count; line++) read_line(log->arena, test, line);
    bool expects = test->output != NULL;
    for (ExpectationKind kind = 0; kind < EXPECTATION_KIND_COUNT; kind++)
        expects |= comments[kind].is_outcome && test->expected[kind].count > 0;
    if (expects)
        PUSH(log->arena, found->cases, test);
    else
        PUSH(log->arena, found->files_without_expectations, file);
}

static int may_hold_tests(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' && strcmp(name, "node_modules") != 0 && strcmp(name, "pxt_modules") != 0;
}

// Links to folders are not followed, since they can form a loop.
static bool is_linked_folder(const char *path) {
    struct stat status;
    return is_folder(path) && lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static void search(Log *log, TestCases *found, const char *path) {
    Arena *arena = log->arena;
    if (!is_folder(path)) {
        if (has_suffix(path, ".ts") && !has_suffix(path, ".d.ts")) add_case(log, found, path, path);
        return;
    }
    if (is_file(join_path(arena, path, "pxt.json"))) {
        const char *main_file = join_path(arena, path, "main.ts");
        if (is_file(main_file)) add_case(log, found, path, main_file);
        return;
    }
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, may_hold_tests, alphasort);
    if (count < 0) report_error(log, (Span){0}, "cannot read '%s': %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *inner = join_path(arena, path, format_text(arena, "%s", entries[i]->d_name));
        if (!is_linked_folder(inner)) search(log, found, inner);
        free(entries[i]);
    }
    free((void *)entries);
}

TestCases find_test_cases(Log *log, Strings paths) {
    TestCases found = {0};
    FOR_EACH (const char *, path, paths) {
        int known = found.cases.count + log->error_count;
        if (real_path(log->arena, path))
            search(log, &found, path);
        else
            report_error(log, (Span){0}, "cannot read '%s': %s", path, strerror(errno));
        if (found.cases.count + log->error_count > known) continue;
        report_error(log, (Span){0}, "'%s' holds no test", path);
        report_help(log, "a test says what must happen, as in `console.log(6 * 7)  // prints: 42`");
    }
    return found;
}
