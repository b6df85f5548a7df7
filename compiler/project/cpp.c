// A signature is only cut into words. A wrapper then casts between the types of runtime/natives.h and the very words
// that the author wrote, so that the C++ compiler is the one that has to understand them.
#include "compiler/project/cpp.h"

#include <ctype.h>
#include <string.h>

// A type that is not here is an enum, a narrow integer or a pointer, all of which TypeScript sees as integers.
static const struct {
    const char *names;  // with underscores for spaces
    NativeType parameter, result;
} known_types[] = {
    {"void", N_VOID, N_VOID},
    {"bool", N_BOOLEAN, N_BOOLEAN},
    {"unsigned unsigned_int unsigned_long uint32_t size_t uintptr_t", N_UINT, N_UINT},
    {"float double NUMBER int64_t uint64_t long_long unsigned_long_long", N_DOUBLE, N_DOUBLE},
    {"TValue Object_ ImageLiteral", N_VALUE, N_VALUE},
    {"TNumber", N_NUMBER, N_VALUE},
    {"String BoxedString_* StringData_*", N_STRING, N_VALUE},
    {"Buffer BoxedBuffer_*", N_BUFFER, N_VALUE},
    {"Image_ RefImage_*", N_IMAGE, N_VALUE},
    {"RefCollection_*", N_ARRAY, N_VALUE},
    {"Action", N_FUNCTION, N_VALUE},
};

static const char qualifiers[] = "const volatile static inline extern constexpr pxt std ::";
static const char type_words[] = "void bool char short int long signed unsigned float double";

// The longest head of a function that is looked for.
enum { MOST_WORDS = 200 };

// Words

typedef struct Reader {
    Arena *arena;
    const Source *source;
    const char *at, *word_start;
    bool is_marked;  // the last word follows a `//%` comment
} Reader;

static bool is_name_character(char character) { return isalnum((uint8_t)character) || character == '_'; }
static bool is(const char *word, const char *text) { return strcmp(word, text) == 0; }
static bool is_name(const char *word) { return is_name_character(*word); }

// A backslash continues a line.
static const char *line_end(const char *at) {
    for (; *at && *at != '\n'; at++)
        if (*at == '\\' && at[1]) at += at[1] == '\r' && at[2] ? 2 : 1;
    return at;
}

static void skip_blanks(Reader *reader) {
    reader->is_marked = false;
    for (const char *at = reader->at;; reader->at = at) {
        if (isspace((uint8_t)*at)) {
            at++;
        } else if (*at == '#' || has_prefix(at, "//")) {
            reader->is_marked |= has_prefix(at, "//%");
            at = line_end(at);
        } else if (has_prefix(at, "/*")) {
            const char *close = strstr(at + 2, "*/");
            at = close ? close + 2 : at + strlen(at);
        } else {
            return;
        }
    }
}

// Steps over a name, a literal, "::" or one other character. Gives how long it is, and 0 at the end.
static int skip_word(Reader *reader) {
    skip_blanks(reader);
    const char *start = reader->word_start = reader->at, *at = start;
    if (is_name_character(*at)) {
        while (is_name_character(*at)) at++;
    } else if (*at == '"' || *at == '\'') {
        for (at++; *at && *at != *start && *at != '\n'; at++) at += *at == '\\' && at[1];
        at += *at == *start;
    } else if (*at) {
        at += has_prefix(at, "::") ? 2 : 1;
    }
    reader->at = at;
    return (int)(at - start);
}

static const char *last_word(const Reader *reader) {
    return format_text(reader->arena, "%.*s", (int)(reader->at - reader->word_start), reader->word_start);
}

static const char *next_word(Reader *reader) {
    skip_word(reader);
    return last_word(reader);
}

// Signatures

static const char *joined(Arena *arena, Strings words, const char *separator, const char *left_out) {
    Text text = {.arena = arena};
    FOR_EACH (const char *, word, words)
        if (!lists_shim(left_out, word)) text_print(&text, "%s%s", text.length ? separator : "", word);
    return text_string(&text);
}

static NativeType native_type(Arena *arena, Strings words, bool is_result) {
    const char *name = joined(arena, words, "_", qualifiers);
    for (int i = 0; *name && i < COUNT(known_types); i++)
        if (lists_shim(known_types[i].names, name)) return is_result ? known_types[i].result : known_types[i].parameter;
    return N_INT;
}

static int nesting_change(const char *word) {
    return word[1] ? 0 : (strchr("({[<", *word) != NULL) - (strchr(")}]>", *word) != NULL);
}

// Its type: the words up to any default, less the last if that is its name.
static void add_parameter(Arena *arena, PackageNative *native, Strings words) {
    int type_names = 0;
    FOR_EACH (const char *, word, words) type_names += is_name(word) && !lists_shim(qualifiers, word);
    if (type_names > 1 && is_name(LAST(words)) && !lists_shim(type_words, LAST(words)) &&
        !is(words.items[words.count - 2], "::"))
        words.count--;
    NativeType type = words.count ? native_type(arena, words, false) : N_VOID;
    if (type == N_VOID) return;
    if (native->parameter_types.count < NATIVE_PARAMETER_LIMIT)
        native->native.parameters[native->parameter_types.count] = type;
    PUSH(arena, native->parameter_types, joined(arena, words, " ", ""));
}

static bool read_parameters(Reader *reader, PackageNative *native) {
    Strings words = {0};
    bool is_default = false;
    for (int depth = 0, count = 0; count < MOST_WORDS; count++) {
        const char *word = next_word(reader);
        if (!*word) break;
        if (!depth && (is(word, ",") || is(word, ")"))) {
            add_parameter(reader->arena, native, words);
            if (is(word, ")")) return true;
            words = (Strings){0};
            is_default = false;
            continue;
        }
        is_default |= is(word, "=");
        if (!is_default || !strchr("<>", *word)) depth += nesting_change(word);
        if (!is_default) PUSH(reader->arena, words, word);
    }
    return false;
}

static void skip_attribute(Reader *reader) {
    for (int depth = 0, count = 0; count < MOST_WORDS && skip_word(reader); count++) {
        depth += (*reader->word_start == '(') - (*reader->word_start == ')');
        if (!depth) return;
    }
}

// NULL if what starts with the last word read is no function. The reader is a copy.
static PackageNative *read_function(Reader reader, const char *namespace) {
    Arena *arena = reader.arena;
    PackageNative *native = NEW(arena, PackageNative);
    Strings head = {0};
    for (const char *word = last_word(&reader); !is(word, "("); word = next_word(&reader)) {
        if (!*word || strchr("{};=", *word) || head.count == MOST_WORDS) return NULL;
        if (is(word, "__attribute__")) {
            skip_attribute(&reader);
        } else if (*word != '"') {
            PUSH(arena, head, word);
            int start = (int)(reader.word_start - reader.source->text);
            native->span = (Span){reader.source, start, start + (int)strlen(word)};
        }
    }
    if (head.count < 2 || !is_name(LAST(head)) || !read_parameters(&reader, native)) return NULL;
    const char *name = POP(head);
    native->name = namespace ? format_text(arena, "%s::%s", namespace, name) : name;
    native->native.result = native_type(arena, head, true);
    return native;
}

PackageNativeList find_marked_functions(Arena *arena, const Source *source) {
    PackageNativeList found = {0};
    const char *namespace = NULL;
    Reader reader = {arena, source, .at = source->text};
    for (int length; (length = skip_word(&reader));) {
        if (length == strlen("namespace") && has_prefix(reader.word_start, "namespace")) {
            Reader ahead = reader;
            const char *name = next_word(&ahead);
            if (is_name(name) && is(next_word(&ahead), "{")) namespace = name;
        } else if (reader.is_marked) {
            PackageNative *native = read_function(reader, namespace);
            if (native) PUSH(arena, found, native);
        }
    }
    return found;
}

// Wrappers

// In words that need no header.
static const char *wrapper_type(NativeType type) {
    if (type == N_VOID) return "void";
    if (type == N_BOOLEAN) return "bool";
    if (type == N_DOUBLE) return "double";
    return type == N_INT ? "int" : "unsigned";
}

void write_cpp_wrapper(Text *out, const PackageNative *native) {
    const char *scope_end = strstr(native->name, "::");
    const char *result = wrapper_type(native->native.result);
    if (scope_end) text_print(out, "namespace %.*s { ", (int)(scope_end - native->name), native->name);
    text_print(out, "extern \"C\" %s %s(", result, native->native.symbol);
    for (int i = 0; i < native->parameter_types.count; i++) {
        NativeType type =
            i < NATIVE_PARAMETER_LIMIT ? native->native.parameters[i] : N_INT;  // only assembly passes more
        text_print(out, "%s%s thumbc_%d", i ? ", " : "", wrapper_type(type), i);
    }
    text_print(out, ") { return (%s)::%s(", result, native->name);
    FOR_EACH (const char *, type, native->parameter_types)
        text_print(out, "%s(%s)thumbc_%d", type_index ? ", " : "", type, type_index);
    text_print(out, "); }%s\n", scope_end ? " }" : "");
}
