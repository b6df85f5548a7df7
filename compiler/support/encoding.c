// Checks and converts text with iconv.
#include "compiler/support/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "compiler/support/guard.h"

static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) out_of_memory();
    return converter;
}

size_t utf8_prefix_length(const char *text, size_t length) {
    iconv_t decoder = open_converter("WCHAR_T", "UTF-8");
    char *next = (char *)text;
    do {
        wchar_t characters[4096];
        char *out = (char *)characters;
        size_t room = sizeof characters;
        errno = 0;
        iconv(decoder, &next, &length, &out, &room);
    } while (errno == E2BIG);
    iconv_close(decoder);
    return (size_t)(next - text);
}

// Gives NULL if the bytes are not well-formed.
static Source *decode_utf16(Arena *arena, const char *path, const char *bytes, size_t size) {
    size_t room = size / 2 * 3;
    char *text = arena_allocate(arena, room), *out = text, *next = (char *)bytes;
    iconv_t decoder = open_converter("UTF-8", "UTF-16");
    iconv(decoder, &next, &size, &out, &room);
    iconv_close(decoder);
    return size ? NULL : new_source(arena, path, text, (size_t)(out - text));
}

Source *decode_source(Log *log, Span named_at, const char *path, const char *bytes, size_t size) {
    bool is_utf16 = size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    Source *source = is_utf16 ? decode_utf16(log->arena, path, bytes, size) : NULL;
    if (source) return source;
    source = new_source(log->arena, path, bytes, size);
    int valid = (int)utf8_prefix_length(source->text, (size_t)source->length);
    if (valid == source->length) return source;
    report_error(log, named_at, "'%s' is not UTF-8: line %d holds the byte 0x%02x", path,
                 span_line((Span){source, valid, valid}), (uint8_t)source->text[valid]);
    report_help(log, "save the file with the UTF-8 encoding");
    return NULL;
}
