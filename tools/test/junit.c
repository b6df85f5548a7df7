// Writes verdicts as JUnit XML.
#include "tools/test/junit.h"

#include <string.h>

// XML cannot hold control characters, U+FFFE, U+FFFF or bytes that are not UTF-8, even escaped.
static const char *escape(Arena *arena, const char *text, size_t length) {
    Text escaped = {.arena = arena};
    for (const char *end = text + length; text < end; text++) {
        for (const char *valid = text + utf8_prefix_length(text, (size_t)(end - text)); text < valid; text++) {
            if (strchr("<>&\"", *text))
                text_print(&escaped, "&#%d;", *text);
            else if ((uint8_t)*text < ' ' && *text != '\n' && *text != '\t')
                text_print(&escaped, "?");
            else if (has_prefix(text, "\xef\xbf\xbe") || has_prefix(text, "\xef\xbf\xbf"))
                text_print(&escaped, "?"), text += 2;
            else
                text_append(&escaped, text, 1);
        }
        if (text < end) text_print(&escaped, "?");
    }
    return text_string(&escaped);
}

static void append_case(Text *xml, const Verdict *verdict) {
    Arena *arena = xml->arena;
    const char *path = verdict->test->path;
    const char *folder = path_folder(arena, path);
    const char *failure = verdict->failure;
    text_print(xml, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">", escape(arena, folder, strlen(folder)),
               escape(arena, path, strlen(path)), verdict->seconds);
    if (failure)
        text_print(xml, "<failure message=\"%s\">%s</failure>", escape(arena, failure, strcspn(failure, "\n")),
                   escape(arena, failure, strlen(failure)));
    text_print(xml, "</testcase>\n");
}

void write_junit(Log *log, const char *path, const Verdict *verdicts, int count) {
    int failures = 0;
    double seconds = 0;
    for (int i = 0; i < count; i++) {
        failures += verdicts[i].failure != NULL;
        seconds += verdicts[i].seconds;
    }
    Text xml = {.arena = log->arena};
    text_print(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    text_print(&xml, "  <testsuite name=\"thumbc\" tests=\"%d\" failures=\"%d\" time=\"%.3f\">\n", count, failures,
               seconds);
    for (int i = 0; i < count; i++) append_case(&xml, &verdicts[i]);
    text_print(&xml, "  </testsuite>\n</testsuites>\n");
    write_file(log, path, &xml);
}
