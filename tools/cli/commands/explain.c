// `thumbc explain`: the form that each dispatch and each number in a loop was given, and why.
#include <string.h>

#include "compiler/project/json.h"
#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/explain/dispatch.h"
#include "tools/explain/numbers.h"
#include "tools/reports/stack.h"

static const char *const form_names[FORM_COUNT] = {
    [FORM_REMOVED] = "removed", [FORM_DIRECT] = "direct",   [FORM_EXACT] = "exact",
    [FORM_THUNK] = "thunk",     [FORM_GENERIC] = "generic", [FORM_TAGGED] = "tagged",
};

typedef struct Section {
    const char *key, *heading;
    Findings findings;
} Section;

// Most of a package is never reached, so what was removed from one is not news.
static bool is_wanted(const void *context, const Finding *finding) {
    const Invocation *invocation = context;
    const Source *source = finding->place.source;
    if (!source) return false;
    if (invocation->function) return strcmp(finding->function, invocation->function) == 0;
    return (!source->package && !source->is_library) || (invocation->wants_all && finding->form != FORM_REMOVED);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    if (a->form != b->form) return (int)b->form - (int)a->form;
    int order = strcmp(a->place.source->path, b->place.source->path);
    if (!order) order = a->place.start - b->place.start;
    if (!order) order = strcmp(a->subject, b->subject);
    return order ? order : strcmp(a->reason, b->reason);
}

// The dearest first, and each once.
static Findings select_findings(Arena *arena, const Invocation *invocation, Findings all) {
    Findings wanted = {0}, distinct = {0};
    FOR_EACH (Finding, finding, all)
        if (is_wanted(invocation, &finding)) PUSH(arena, wanted, finding);
    SORT(wanted, compare_findings);
    FOR_EACH (Finding, finding, wanted)
        if (!distinct.count || compare_findings(&finding, &LAST(distinct))) PUSH(arena, distinct, finding);
    return distinct;
}

static void append_section(Text *out, const Section *section) {
    int counts[FORM_COUNT] = {0};
    FOR_EACH (Finding, finding, section->findings) counts[finding.form]++;
    text_print(out, "%s%s", out->length ? "\n" : "", section->heading);
    const char *separator = ":";
    for (int form = FORM_COUNT - 1; form >= 0; form--) {
        if (!counts[form]) continue;
        text_print(out, "%s %d %s", separator, counts[form], form_names[form]);
        separator = ",";
    }
    text_print(out, section->findings.count ? "\n" : ": none\n");
    FOR_EACH (Finding, finding, section->findings) {
        text_print(out, "  %-8s %s:%d  %s  %s\n", form_names[finding.form], file_and_line(out->arena, finding.place),
                   span_position(finding.place).column, finding.subject, finding.reason);
        if (finding.cause.source) text_print(out, "%11scause: %s\n", "", quote_line(out->arena, finding.cause));
    }
}

static json_t *section_as_json(Arena *arena, const Section *section) {
    json_t *array = json_array();
    FOR_EACH (Finding, finding, section->findings) {
        json_t *object = json_pack(
            "{ss so so so}", "form", form_names[finding.form], "subject", json_from_text(arena, finding.subject),
            "function", json_from_text(arena, finding.function), "reason", json_from_text(arena, finding.reason));
        json_object_update_new(object, json_from_span(arena, finding.place));
        if (finding.cause.source) json_object_set_new(object, "cause", json_from_span(arena, finding.cause));
        json_array_append_new(array, object);
    }
    return array;
}

static bool has_function(const Program *program, const char *name) {
    FOR_EACH (Function *, function, program->functions)
        if (strcmp(function->name, name) == 0) return true;
    return false;
}

ExitStatus explain_command(Log *log, const Invocation *invocation) {
    Arena *arena = log->arena;
    Invocation recording = *invocation;
    recording.compile.records_flows = true;
    Build *build = build_program(log, &recording, THUMBC_STAGE_LOWER);
    const Compilation *compilation = build->compilation;
    if (log->error_count) return STATUS_BAD_INPUT;
    if (invocation->function && !has_function(compilation->program, invocation->function)) {
        report_error(log, (Span){0}, "the program uses no function '%s'", invocation->function);
        report_help(log, "names are spelt as `thumbc size` lists them, such as Ship.move");
        return STATUS_BAD_INPUT;
    }
    DispatchSites *sites = note_dispatch_sites(arena, compilation->program);
    continue_building(build, THUMBC_STAGE_EMIT);
    if (log->error_count) return STATUS_BAD_INPUT;

    const Flows *flows = find_flows(arena, compilation->counted);
    Section sections[] = {
        {"sites", "Dispatch sites", explain_sites(sites, flows, compilation->assembly, &invocation->compile)},
        {"entries", "Functions called by name or as values", explain_entries(flows)},
        {"numbers", "Arithmetic that is not raw, in loops and other hot code",
         explain_numbers(flows, &invocation->compile, is_wanted, invocation)},
    };
    Text out = {.arena = arena};
    json_t *document = invocation->wants_json ? json_object() : NULL;
    for (Section *section = sections; section < sections + COUNT(sections); section++) {
        section->findings = select_findings(arena, invocation, section->findings);
        if (document)
            json_object_set_new(document, section->key, section_as_json(arena, section));
        else
            append_section(&out, section);
    }
    if (document) append_json(&out, document, JSON_INDENT(1));
    fputs(text_string(&out), stdout);
    return STATUS_SUCCESS;
}
