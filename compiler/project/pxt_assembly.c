// pxt's assembler takes the same instructions as GNU as does in unified syntax. It differs in its comments, in a few
// directives, and in letting a branch name a function of C++.
#include "compiler/project/pxt_assembly.h"

#include <string.h>

static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
static const char blanks[] = " \t";

PackageNativeList find_assembly_labels(Arena *arena, const Source *source) {
    PackageNativeList found = {0};
    FOR_EACH (int, line_start, source->line_starts) {
        int start = line_start + (int)strspn(source->text + line_start, blanks);
        int end = start + (int)strspn(source->text + start, name_characters);
        if (end == start || source->text[end] != ':' || strchr("0123456789", source->text[start])) continue;
        PackageNative *native = NEW(arena, PackageNative);
        native->name = format_text(arena, "%.*s", end - start, source->text + start);
        native->span = (Span){source, start, end};
        PUSH(arena, found, native);
    }
    return found;
}

typedef struct Translation {
    Text *out;
    PackageNatives *all;
    Span reached_from;
} Translation;

static const char *callee_symbol(const Translation *translation, const char *name) {
    Arena *arena = translation->out->arena;
    PackageNative *own = find_package_native(translation->all, name);
    if (own) note_called(arena, translation->all, own, translation->reached_from);
    const Native *runtimes = own ? NULL : find_native(name);
    return runtimes ? runtimes->symbol : wrapper_symbol(arena, name);
}

static size_t qualified_name_length(const char *text) {
    size_t length = strspn(text, name_characters);
    while (length && has_prefix(text + length, "::")) length += 2 + strspn(text + length + 2, name_characters);
    return length;
}

static size_t string_length(const char *text) {
    size_t length = 1;
    for (; text[length] && text[length] != '"'; length++) length += text[length] == '\\' && text[length + 1];
    return length + (text[length] == '"');
}

static void translate_operands(const Translation *translation, const char *at) {
    while (*at && *at != ';' && !has_prefix(at, "//")) {
        size_t length = *at == '"' ? string_length(at) : MAX(qualified_name_length(at), 1);
        const char *word = format_text(translation->out->arena, "%.*s", (int)length, at);
        text_print(translation->out, "%s", *at != '"' && strstr(word, "::") ? callee_symbol(translation, word) : word);
        at += length;
    }
}

static void translate_hex(Text *out, const char *digits) {
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    for (size_t i = 0; i + 1 < count; i += 2) text_print(out, "%s0x%.2s", i ? ", " : ".byte ", digits + i);
    text_print(out, "; .balign 2");
}

static void translate_line(const Translation *translation, const char *line) {
    Text *out = translation->out;
    line += strspn(line, blanks);
    size_t length = strcspn(line, blanks);
    const char *first = format_text(out->arena, "%.*s", (int)length, line), *rest = line + length;
    rest += strspn(rest, blanks);
    if (lists_shim(".section .object .startaddr", length ? first : "?")) return;
    if (strcmp(first, ".hex") == 0) {
        translate_hex(out, rest);
    } else if (strcmp(first, "ldlit") == 0 && strchr(rest, ',')) {
        text_print(out, "ldr %.*s, =", (int)strcspn(rest, ","), rest);
        translate_operands(translation, strchr(rest, ',') + 1);
    } else {
        translate_operands(translation, line);
        if (strcmp(first, ".string") == 0) text_print(out, "; .balign 2");
    }
}

void translate_assembly(Text *out, PackageNatives *all, const NativeFile *file, Span reached_from) {
    Translation translation = {out, all, reached_from};
    text_print(out, ".syntax unified; .thumb; .section .text.%s,\"ax\"; .balign 4; ",
               file->natives.count ? file->natives.items[0]->name : "assembly");
    for (int number = 1; number <= file->source->line_starts.count; number++) {
        Span line = source_line(file->source, number);
        translate_line(&translation,
                       format_text(out->arena, "%.*s", line.end - line.start, line.source->text + line.start));
        text_print(out, "\n");
    }
    FOR_EACH (const PackageNative *, label, file->natives) text_print(out, ".global %s; ", label->name);
    text_print(out, ".balign 2; .ltorg\n");
}

// A routine sees null, false and true as pxt's words for them, and pxt lets it change r4 and r7.
void write_assembly_wrapper(Text *out, const PackageNative *native) {
    const char *symbol = native->native.symbol;
    int tagged = 0;
    for (int i = 0; i < native_parameter_count(&native->native); i++)
        tagged |= (native->native.parameters[i] == N_VALUE) << i;
    text_print(out, ".global %s; .thumb_func; %s: push {r4-r7, lr}; sub sp, #4; push {r0-r3}; mov r0, sp; ", symbol,
               symbol);
    text_print(out, "movs r1, #%d; bl extension_to_pxt; pop {r0-r3}; bl %s; ", tagged, native->name);
    text_print(out, "bl extension_from_pxt; add sp, #4; pop {r4-r7, pc}\n");
}
