// Writes types and symbols as messages show them.
#include <string.h>

#include "compiler/check/checker.h"

// Past either limit, the rest of a type is left out.
enum { MAX_DESCRIBED_DEPTH = 5, MAX_DESCRIBED_LENGTH = 160 };

typedef struct Writer {
    Checker *checker;
    Text text;
    int depth;
} Writer;

static void write_type(Writer *writer, Type *type);

#define WRITE(writer, ...) text_print(&(writer)->text, __VA_ARGS__)

const char *qualified_name(Arena *arena, const Symbol *symbol) {
    const Symbol *container = symbol->container;
    const char *name = symbol->name ? symbol->name->text : "(anonymous)";
    if (!container || !container->name || container->declaration->kind == NODE_FILE) return name;
    return format_text(arena, "%s.%s", qualified_name(arena, container), name);
}

// Where several types share a name, each is written with its namespace, or failing that with its place.
static void write_name(Writer *writer, const Symbol *symbol) {
    Arena *arena = writer->checker->arena;
    const char *qualified = qualified_name(arena, symbol);
    bool is_shared = false, needs_place = false;
    for (const Symbol *other = table_get(&writer->checker->types_by_name, symbol->name); other;
         other = other->facts->namesake) {
        // A type that hides one of the library's is the one that its name usually means.
        if (other == symbol || is_library_symbol(other) || !(symbol->flags & MEANING_TYPE)) continue;
        is_shared = true;
        needs_place |= strcmp(qualified_name(arena, other), qualified) == 0;
    }
    WRITE(writer, "%s", is_shared ? qualified : symbol->name->text);
    Span place = name_span(symbol->declaration);
    if (needs_place && !is_library_symbol(symbol))
        WRITE(writer, " (%s:%d)", place.source->path, span_line(place));
    else if (needs_place && !(symbol->flags & SYMBOL_ENUM))
        WRITE(writer, " (built in)");
}

static bool is_full(Writer *writer) {
    if (writer->text.length < MAX_DESCRIBED_LENGTH) return false;
    WRITE(writer, "...");
    return true;
}

static void write_types(Writer *writer, TypeList types, const char *separator) {
    FOR_EACH (Type *, type, types) {
        if (type_index) WRITE(writer, "%s", separator);
        if (is_full(writer)) return;
        write_type(writer, type);
    }
}

static void write_operand(Writer *writer, Type *type) {
    bool is_loose = type->kind == TYPE_UNION || type->kind == TYPE_INTERSECTION ||
                    (type->kind == TYPE_OBJECT && type->node->kind != NODE_OBJECT_TYPE);
    if (is_loose && !type->alias) WRITE(writer, "(");
    write_type(writer, type);
    if (is_loose && !type->alias) WRITE(writer, ")");
}

static void write_signature(Writer *writer, Signature *signature) {
    WRITE(writer, "(");
    FOR_EACH (Node *, parameter, signature->parameters) {
        if (parameter_index) WRITE(writer, ", ");
        if (is_full(writer)) break;
        bool is_rest = parameter->flags & NODE_REST;
        WRITE(writer, "%s%s%s: ", is_rest ? "..." : "", parameter->name ? parameter->name->text : "_",
              parameter_index >= signature->required_count && !is_rest ? "?" : "");
        write_type(writer, parameter_type(writer->checker, signature, parameter_index));
    }
    WRITE(writer, ") => ");
    write_type(writer, result_type(writer->checker, signature));
}

static void write_structure(Writer *writer, Type *type) {
    const Shape *shape = shape_of(writer->checker, type);
    PropertyList properties = properties_of(writer->checker, type);
    if (!properties.count && (shape->calls.count || shape->constructs.count)) {
        if (!shape->calls.count) WRITE(writer, "new ");
        write_signature(writer, (shape->calls.count ? shape->calls : shape->constructs).items[0]);
        return;
    }
    Type *index = shape->string_index ? shape->string_index : shape->number_index;
    WRITE(writer, "{");
    if (index) {
        WRITE(writer, " [key: %s]: ", shape->string_index ? "string" : "number");
        write_type(writer, index);
    }
    FOR_EACH (Property *, property, properties) {
        WRITE(writer, index || property_index ? "; " : " ");
        if (is_full(writer)) break;
        WRITE(writer, "%s%s: ", property->name->text, property->flags & SYMBOL_OPTIONAL ? "?" : "");
        write_type(writer, property_type(writer->checker, property));
    }
    WRITE(writer, index || properties.count ? " }" : "}");
}

static void write_literal(Writer *writer, Folded value) {
    if (value.kind == FOLDED_STRING) WRITE(writer, "\"%.40s\"", value.string->text);
    if (value.kind == FOLDED_NUMBER) WRITE(writer, "%.15g", value.number);
    if (value.kind == FOLDED_BOOLEAN) WRITE(writer, value.number != 0 ? "true" : "false");
}

static void write_instance(Writer *writer, Type *type) {
    if (type->is_readonly) WRITE(writer, "readonly ");
    if (is_array(writer->checker, type)) {
        write_operand(writer, type->parts.items[0]);
        WRITE(writer, "[]");
        return;
    }
    write_name(writer, type->symbol);
    if (type->parts.count) WRITE(writer, "<");
    write_types(writer, type->parts, ", ");
    if (type->parts.count) WRITE(writer, ">");
}

static void write_unnamed(Writer *writer, Type *type) {
    switch (type->kind) {
    case TYPE_ANY: WRITE(writer, "any"); break;
    case TYPE_UNKNOWN: WRITE(writer, "unknown"); break;
    case TYPE_NEVER: WRITE(writer, "never"); break;
    case TYPE_VOID: WRITE(writer, "void"); break;
    case TYPE_UNDEFINED: WRITE(writer, "undefined"); break;
    case TYPE_NULL: WRITE(writer, "null"); break;
    case TYPE_NUMBER: WRITE(writer, "number"); break;
    case TYPE_STRING: WRITE(writer, "string"); break;
    case TYPE_BOOLEAN: WRITE(writer, "boolean"); break;
    case TYPE_NON_PRIMITIVE: WRITE(writer, "object"); break;
    case TYPE_LITERAL: write_literal(writer, type->value); break;
    case TYPE_ENUM: write_name(writer, type->symbol); break;
    case TYPE_ENUM_MEMBER:
        write_name(writer, type->symbol->container);
        WRITE(writer, ".%s", type->symbol->name->text);
        break;
    case TYPE_INSTANCE: write_instance(writer, type); break;
    case TYPE_TUPLE:
        WRITE(writer, "[");
        write_types(writer, type->parts, ", ");
        WRITE(writer, type->has_rest ? ", ...]" : "]");
        break;
    case TYPE_OBJECT:
    case TYPE_RECORD:
    case TYPE_MAPPED: write_structure(writer, type); break;
    case TYPE_STATICS:
        WRITE(writer, "typeof ");
        write_name(writer, type->symbol);
        break;
    case TYPE_UNION: write_types(writer, type->parts, " | "); break;
    case TYPE_INTERSECTION: write_types(writer, type->parts, " & "); break;
    case TYPE_PARAMETER: WRITE(writer, "%s", type->symbol->name->text); break;
    case TYPE_KEYOF:
        WRITE(writer, "keyof ");
        write_operand(writer, type->parts.items[0]);
        break;
    case TYPE_INDEXED:
        write_operand(writer, type->parts.items[0]);
        WRITE(writer, "[");
        write_type(writer, type->parts.items[1]);
        WRITE(writer, "]");
        break;
    case TYPE_CONDITIONAL: {
        Span span = type->node->span;
        WRITE(writer, "%.*s", MIN(span.end - span.start, MAX_DESCRIBED_LENGTH), span.source->text + span.start);
        break;
    }
    case TYPE_KIND_COUNT: break;
    }
}

static void write_type(Writer *writer, Type *type) {
    if (type->alias) {
        write_name(writer, type->alias);
    } else if (writer->depth == MAX_DESCRIBED_DEPTH) {
        WRITE(writer, "...");
    } else {
        writer->depth++;
        write_unnamed(writer, type);
        writer->depth--;
    }
}

const char *type_text(Checker *checker, Type *type) {
    Writer writer = {.checker = checker, .text = {.arena = checker->arena}};
    write_type(&writer, type);
    return text_string(&writer.text);
}
