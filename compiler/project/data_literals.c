// Literals that become bytes in flash: `hex`, `img`, LED pictures, and the resources of .jres files.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/project/makecode.h"
#include "compiler/support/utf8.h"
#include "compiler/syntax/annotation.h"
#include "runtime/makecode/image/format.h"

enum { LED_ON = 255, LED_SIDE = 5 };

static Instruction *buffer_value(Body *body, const Text *bytes) {
    return constant_buffer(body->program, (const uint8_t *)text_string(bytes), bytes->length);
}

static void append_byte(Text *bytes, int byte) { text_append(bytes, &(uint8_t){byte}, 1); }

static void append_half_word(Text *bytes, int value) {
    append_byte(bytes, value & 0xff);
    append_byte(bytes, value >> 8);
}

static void refuse_character(Body *body, const Node *literal, const char *at, const char *kind) {
    int size = decode_character(at).size;
    Span span = literal->span;  // the first bad character is the first of its kind, unless it was escaped
    const char *text = span.source->text,
               *found = strstr(text + span.start + 1, format_text(body->arena, "%.*s", size, at));
    if (found && found < text + span.end) span = (Span){span.source, (int)(found - text), (int)(found - text) + size};
    refuse_value(body, span, "'%.*s' cannot appear in %s", size, at, kind);
}

// Resources

static const Resource *find_resource(const Lowering *lowering, const char *id) {
    return find_project_resource(&makecode_of(lowering)->project->resources, id);
}

// What an empty `hex` literal stands for, in a global that is marked `jres`.
static const Resource *asset_of(Body *body) {
    Node *variable = body->global;
    const char *id = variable && variable->name ? find_annotation(body->arena, variable, "jres") : NULL;
    if (!id) return NULL;
    if (strcmp(id, "true") == 0) id = qualified_name(body->arena, variable->symbol);
    const Resource *resource = find_resource(body->lowering, id);
    if (!resource) refuse_value(body, name_span(variable), "no .jres file has the resource '%s'", id);
    return resource;
}

// A font's bytes are not known yet, so its value passes through a store that finish_fonts() completes.
static Instruction *resource_value(Body *body, const Resource *resource) {
    static const char font_type[] = "font/x-mkcd-b";
    const char *type = resource->mime_type ? resource->mime_type : "";
    long glyph_size = strncmp(type, font_type, strlen(font_type)) == 0 ? strtol(type + strlen(font_type), NULL, 10) : 0;
    if (glyph_size < 2 || !body->global) return constant_buffer(body->program, resource->bytes, resource->size);
    Local *local = local_holding(body, undefined_value(body));
    PUSH(body->arena, makecode_of(body->lowering)->fonts,
         (PendingFont){resource, (size_t)glyph_size, body->builder.block->last});
    return build_load_local(&body->builder, local);
}

void note_characters(Lowering *lowering, const Name *text) {
    for (int i = 0; i < text->length; i++) {
        if (is_ascii(text->text[i])) continue;
        CodeUnits units = name_code_units(lowering->arena, text);
        FOR_EACH (uint16_t, unit, units) bits_add(makecode_of(lowering)->used_characters, unit);
        return;
    }
}

// A glyph starts with its character's code.
void finish_fonts(Lowering *lowering) {
    FOR_EACH (PendingFont, font, makecode_of(lowering)->fonts) {
        Text kept = {.arena = lowering->arena};
        for (size_t at = 0; font.glyph_size <= font.resource->size - at; at += font.glyph_size) {
            const uint8_t *glyph = font.resource->bytes + at;
            int code = glyph[0] | glyph[1] << 8;
            if (code <= LAST_ASCII || bits_has(makecode_of(lowering)->used_characters, code))
                text_append(&kept, glyph, font.glyph_size);
        }
        font.store->operands.items[0] = buffer_value(lowering->top_level, &kept);
    }
}

// hex

// As in MakeCode, dots and spaces are ignored, and so is a digit that stands alone.
static Instruction *lower_hex(Body *body, const Node *literal) {
    const char *text = literal->text->text;
    const Resource *resource = strncmp(text, "__", 2) == 0 ? find_resource(body->lowering, text) : NULL;
    if (literal->text->length == 0) resource = asset_of(body);
    if (resource) return resource_value(body, resource);
    Text bytes = {.arena = body->arena};
    for (const char *at = text; at < text + literal->text->length; at++) {
        if (isxdigit((uint8_t)at[0]) && isxdigit((uint8_t)at[1])) {
            append_byte(&bytes, (int)strtol((char[]){at[0], at[1], '\0'}, NULL, 16));
            at++;
        } else if (!isxdigit((uint8_t)*at) && !isspace((uint8_t)*at) && *at != '.') {
            refuse_character(body, literal, at, "a hex literal");
            break;
        }
    }
    return buffer_value(body, &bytes);
}

// Pictures

// What each character stands for; -1 if it may not appear.
typedef struct Legend {
    int values[UINT8_MAX + 1];
    int count;
} Legend;

typedef struct Picture {
    LIST(IntList) rows;
    int width;
    bool is_ragged;
} Picture;

// Reads `["0.","1#"]`: the characters of the nth string stand for n.
static Legend read_legend(const char *groups) {
    Legend legend = {0};
    memset(legend.values, -1, sizeof legend.values);
    bool in_string = false;
    for (const char *at = groups; *at; at++) {
        if (*at == '"') {
            legend.count += in_string;
            in_string = !in_string;
        } else if (in_string) {
            legend.values[(uint8_t)*at] = legend.count;
        }
    }
    return legend;
}

static Picture read_picture(Body *body, const Node *literal, const Legend *legend) {
    Picture picture = {0};
    IntList row = {0};
    for (int i = 0; i <= literal->text->length; i++) {
        const char *at = literal->text->text + i;
        if (i == literal->text->length || *at == '\n') {
            if (!row.count) continue;
            picture.is_ragged |= picture.rows.count && row.count != picture.width;
            picture.width = MAX(picture.width, row.count);
            PUSH(body->arena, picture.rows, row);
            row = (IntList){0};
        } else if (legend->values[(uint8_t)*at] >= 0) {
            PUSH(body->arena, row, legend->values[(uint8_t)*at]);
        } else if (!isspace((uint8_t)*at)) {
            refuse_character(body, literal, at, "this picture");
            return (Picture){0};
        }
    }
    enum { MOST_PIXELS = 1 << 20 };
    if (MAX(picture.width, picture.rows.count) <= INT16_MAX && picture.width * picture.rows.count <= MOST_PIXELS)
        return picture;
    refuse_value(body, literal->span, "this picture is too large: the limits are %d pixels a side and %d in all",
                 INT16_MAX, MOST_PIXELS);
    return (Picture){0};
}

// Columns run from the top, low bits first. Each is padded to a byte in monochrome, and otherwise to a word.
static Text encode_image(Body *body, Picture picture, int depth) {
    Text bytes = {.arena = body->arena};
    append_byte(&bytes, IMAGE_PREFIX_MAGIC);
    append_byte(&bytes, depth);
    append_half_word(&bytes, picture.width);
    append_half_word(&bytes, picture.rows.count);
    append_half_word(&bytes, 0);
    int column_size = ALIGN_UP(picture.rows.count * depth, depth == 1 ? 8 : 32) / 8;
    uint8_t *pixels = NEW_ARRAY(body->arena, uint8_t, column_size * picture.width);
    FOR_EACH (IntList, row, picture.rows) {
        int bit = row_index * depth;
        FOR_EACH (int, color, row) pixels[color_index * column_size + bit / 8] |= color << bit % 8;
    }
    text_append(&bytes, pixels, (size_t)column_size * picture.width);
    return bytes;
}

static Instruction *lower_image(Body *body, const Node *literal, const Shim *shim) {
    const char *groups = find_annotation(body->arena, shim->declaration, "groups");
    if (!groups) return refuse_value(body, name_span(shim->declaration), "shim=@f4 needs a 'groups' annotation");
    Legend legend = read_legend(groups);
    for (int i = '!'; i <= '~' && legend.count == 2; i++)
        if (legend.values[i] < 0) legend.values[i] = 1;
    int depth = legend.count <= 2 ? 1 : legend.count <= 16 ? 4 : 8;
    Text bytes = encode_image(body, read_picture(body, literal, &legend), depth);
    return buffer_value(body, &bytes);
}

// The literal's helper is a native that takes its bytes. For a well-formed image that cannot fail.
Instruction *lower_data_literal(Body *body, Node *node, const Shim *shim) {
    const Node *literal = node->call.arguments.items[0];
    bool is_image = strcmp(shim->name, "@f4") == 0;
    if (!is_image && strcmp(shim->name, "@hex") != 0)
        return refuse_value(body, node->span, "shim '%s' cannot tag a literal", shim->name);
    Instruction *buffer = is_image ? lower_image(body, literal, shim) : lower_hex(body, literal);
    if (!shim->helper) return buffer;
    if (is_image) return build_call_native(&body->builder, &natives[NATIVE_image_of_literal], OPERANDS(buffer));
    return call_shim(body, named_shim(body->lowering, shim->declaration, shim->helper), ARGUMENTS(buffer));
}

// A Bitmap (runtime/makecode/microbit/picture.h): a half word for the width, then a byte for each LED, row by row.
Instruction *lower_led_literal(Body *body, Node *node) {
    node = skip_casts(node);
    if (node->kind != NODE_STRING)
        return refuse_value(body, node->span, "the picture must be written here, as a string literal");
    Legend legend = read_legend("[\"._0\",\"#*1\"]");
    Picture picture = read_picture(body, node, &legend);
    if (picture.is_ragged) return refuse_value(body, node->span, "the rows of this picture differ in length");
    bool is_blank = node->text->length == 0;
    Text bytes = {.arena = body->arena};
    append_half_word(&bytes, is_blank ? LED_SIDE : picture.width);
    for (int i = 0; is_blank && i < LED_SIDE * LED_SIDE; i++) append_byte(&bytes, 0);
    FOR_EACH (IntList, row, picture.rows) {
        FOR_EACH (int, is_on, row) append_byte(&bytes, is_on ? LED_ON : 0);
    }
    return buffer_value(body, &bytes);
}
