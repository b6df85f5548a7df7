// MakeCode's dialect, and the declarations of its packages that the built-in library replaces.
#include "compiler/project/dialect.h"

#include <ctype.h>
#include <string.h>

#include "compiler/project/delay_loops.h"

const char bluetooth_help[] = "thumbc does not support Bluetooth; micro:bits can talk to each other with `radio`";

// A declaration normally hides the library's. In MakeCode's own packages these give way to it instead, as the library's
// versions copy in bulk and give JavaScript's results. An owner's list covers its instances and its namespace.
static const struct {
    const char *owner;  // "" for a global
    const char *names;
} replaced[] = {
    {"", "NaN Infinity isNaN parseInt parseFloat randint"},
    {"Array",
     "length push concat pop reverse shift unshift slice splice join some every sort map forEach filter fill find "
     "reduce removeElement removeAt insertAt indexOf get set _pickRandom _unshiftStatement _popStatement "
     "_shiftStatement _removeAtStatement isArray"},
    {"String",
     "length concat charAt charCodeAt compare substr __substr replace replaceAll slice isEmpty indexOf includes split "
     "trim toUpperCase toLowerCase fromCharCode"},
    {"helpers", "stringSubstr"},
    {"Number", "toString isNaN EPSILON"},
    {"Boolean", "toString"},
    {"Object", "keys"},
    {"Buffer",
     "length getUint8 setUint8 getNumber setNumber isReadOnly fill slice shift rotate write toString toHex hash "
     "concat equals indexOf unpack packAt chunked toArray toBase64 create fromHex fromBase64 fromUTF8 "
     "chunkedFromUTF8 fromArray pack packedSize sizeOfNumberFormat"},
    {"Math",
     "pow random randomRange log exp sin cos tan asin acos atan atan2 sqrt ceil floor trunc round imul idiv clamp abs "
     "sign max min roundWithPrecision"},
};

static bool gives_way_to_library(const Symbol *container, const Node *declaration) {
    if (!declaration->span.source->is_bundled || (container && container->container)) return false;
    for (int i = 0; i < COUNT(replaced); i++)
        if (strcmp(replaced[i].owner, container ? container->name->text : "") == 0)
            return name_is_among(declaration->name, replaced[i].names);
    return false;
}

// MakeCode's `reduce` gives its total the type of the first value, and never tries the type of the items first.
static bool hides_overload(const Node *declaration) {
    return declaration->kind == NODE_METHOD && name_is(declaration->name, "reduce") &&
           declaration->function.parameters.count == 2 && !declaration->function.type_parameters.count;
}

static const char *help_without_name(Arena *arena, const Name *name) {
    if (name_is(name, "bluetooth")) return bluetooth_help;
    if (name_is(name, "neopixel")) return "it is an extension: in a project, `thumbc add neopixel` adds it";
    for (const TargetKind *kind = target_kinds; kind < target_kinds + TARGET_KIND_COUNT; kind++)
        if (name_is_among(name, kind->famous_names) || name_is_among(name, kind->shared_names))
            return format_text(arena, "it is part of MakeCode's pxt-%s", kind->id);
    return NULL;
}

// The namespace that the name is or is a member of. Any other use does not count, so that a slip in a plain program is
// not taken for one of MakeCode's names.
static const Name *namespace_at(Names *names, Span span) {
    const char *text = span.source->text;
    if (span.start > 0 && text[span.start - 1] == '.') {
        span.end = --span.start;
        while (span.start > 0 && isalpha((uint8_t)text[span.start - 1])) span.start--;
    }
    char after = text[span.end + strspn(text + span.end, " \t\r\n")];
    return after == '.' || after == '`' ? intern(names, text + span.start, (size_t)(span.end - span.start)) : NULL;
}

const TargetKind *target_with_missing_names(Names *names, const Log *log) {
    const TargetKind *likely = NULL;
    FOR_EACH (Diagnostic, diagnostic, log->diagnostics) {
        const Name *name = diagnostic.is_unknown_name ? namespace_at(names, diagnostic.span) : NULL;
        if (!name) continue;
        for (const TargetKind *kind = target_kinds; kind < target_kinds + TARGET_KIND_COUNT; kind++) {
            if (name_is_among(name, kind->famous_names)) return kind;
            if (name_is_among(name, kind->shared_names) && (!likely || kind < likely)) likely = kind;
        }
    }
    return likely;
}

const Dialect *project_dialect(const Project *project) {
    static const Dialect typescript = {.help_without_name = help_without_name};
    static const Dialect makecode = {
        .functions_see_outer_this = true,
        .ignores_call_of_getter = true,
        .helpers_only_tag = true,
        .checks_declaring_class = true,
        .takes_any_length = true,
        .expects_static_objects = true,
        .gives_way_to_library = gives_way_to_library,
        .hides_overload = hides_overload,
        .help_without_name = help_without_name,
        .loop_cycles = delay_loop_cycles,
    };
    return project->target ? &makecode : &typescript;
}
