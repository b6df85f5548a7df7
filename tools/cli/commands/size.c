// `thumbc size`: where a program's flash and RAM go.
#include "compiler/project/json.h"
#include "tools/cli/building.h"
#include "tools/cli/commands/commands.h"
#include "tools/reports/sizes.h"
#include "tools/reports/stack.h"

// A program that is too large has an image all the same, and that is when this command is wanted most. So the error
// stands, but loses its list, which the tables repeat.
static const Image *build_even_if_too_large(Log *log, const Invocation *invocation) {
    Log own = {.arena = log->arena};
    const Image *image = build_program(&own, invocation, THUMBC_STAGE_LINK)->compilation->image;
    FOR_EACH (Diagnostic, diagnostic, own.diagnostics) {
        if (image && diagnostic.severity == SEVERITY_ERROR) diagnostic.help = NULL;
        PUSH(log->arena, log->diagnostics, diagnostic);
    }
    log->error_count += own.error_count;
    return image;
}

static const SizeNode *earlier_sizes(Log *log, const Invocation *invocation) {
    if (has_suffix(invocation->against, ".json")) return read_size_json(log, invocation->against);
    Invocation earlier = *invocation;
    earlier.inputs = (Strings){&earlier.against, 1, 1};
    const Image *image = build_even_if_too_large(log, &earlier);
    return image ? break_down_sizes(log->arena, image) : NULL;
}

static json_t *chain_as_json(Arena *arena, PartChain chain) {
    json_t *links = json_array();
    FOR_EACH (const ImagePart *, part, chain)
        json_array_append_new(links,
                              json_pack("{so ss sI}", "name", json_from_text(arena, part->name), "kind",
                                        part_kind_name(part->kind), "flash_bytes", (json_int_t)part->flash_bytes));
    return links;
}

static void append_chain(Text *out, Log *log, const Image *image, const Invocation *invocation) {
    PartChain chain = find_keeping_chain(out->arena, image, invocation->why);
    if (!chain.count) {
        report_error(log, (Span){0}, "the image holds nothing called '%s'", invocation->why);
        report_help(log, "names are spelt as `thumbc size` lists them; what a program never uses is left out");
    } else if (invocation->wants_json) {
        append_json(out, chain_as_json(out->arena, chain), JSON_INDENT(1));
    } else {
        text_print(out, "%9s  each of these is needed by the one above it, down to %s\n", "flash", invocation->why);
        FOR_EACH (const ImagePart *, part, chain)
            text_print(out, "%9u  %s  %s\n", part->flash_bytes, part->name,
                       part->span.source ? file_and_line(out->arena, part->span)
                                         : format_text(out->arena, "(%s)", part_kind_name(part->kind)));
    }
}

ExitStatus size_command(Log *log, const Invocation *invocation) {
    if (invocation->why && invocation->against) {
        report_error(log, (Span){0}, "--why and --against cannot be combined");
        return STATUS_BAD_USAGE;
    }
    const Image *image = build_even_if_too_large(log, invocation);
    const SizeNode *before = image && invocation->against ? earlier_sizes(log, invocation) : NULL;
    if (!image || (invocation->against && !before)) return STATUS_BAD_INPUT;
    Text out = {.arena = log->arena};
    if (invocation->why)
        append_chain(&out, log, image, invocation);
    else if (before)
        append_size_changes(&out, before, break_down_sizes(log->arena, image), rows_shown(invocation),
                            invocation->wants_json);
    else if (invocation->wants_json)
        append_size_json(&out, image);
    else
        append_size_tables(&out, image, rows_shown(invocation));
    fputs(text_string(&out), stdout);
    return STATUS_SUCCESS;
}
