// Prints the log as text or as JSON lines.
#include "tools/cli/diagnostics.h"

#include "compiler/project/json.h"

static json_t *diagnostic_as_json(Arena *arena, Diagnostic diagnostic) {
    json_t *object = json_pack("{ss so}", "severity", severity_name(diagnostic.severity), "message",
                               json_from_text(arena, diagnostic.message));
    if (diagnostic.span.source) json_object_update_new(object, json_from_span(arena, diagnostic.span));
    if (diagnostic.help) json_object_set_new(object, "help", json_from_text(arena, diagnostic.help));
    return object;
}

void flush_log(Log *log, const Invocation *invocation) {
    fflush(stdout);
    if (invocation->wants_json) {
        Text lines = {.arena = log->arena};
        FOR_EACH (Diagnostic, diagnostic, log->diagnostics)
            append_json(&lines, diagnostic_as_json(log->arena, diagnostic), 0);
        fputs(text_string(&lines), stderr);
    } else {
        print_log(stderr, log);
    }
    fflush(stderr);
    log->diagnostics.count = 0;
}
