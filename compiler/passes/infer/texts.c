// Constant folding of strings.
//
// Only short ASCII text is joined, so a length in bytes is one in code units and no surrogates meet.
#include "compiler/passes/infer/texts.h"

#include <stdio.h>

#include "compiler/ir/operation.h"

// Longer text is cheaper in flash as the pieces that it shares with other strings.
enum { JOINED_LENGTH_LIMIT = 48 };

static const struct {
    Kinds kinds;
    const char *name;
} type_names[] = {
    {KIND_UNDEFINED, "undefined"}, {KINDS_BOOLEAN, "boolean"},  {KINDS_NUMBER, "number"},
    {KIND_STRING, "string"},       {KIND_FUNCTION, "function"}, {(KINDS_OBJECT & ~KIND_FUNCTION) | KIND_NULL, "object"},
};

static Fact fact_of_text(Names *names, const char *text) {
    return (Fact){.kinds = KIND_STRING, .text = intern_text(names, text)};
}

static bool is_ascii(const Name *text) {
    for (int i = 0; i < text->length; i++)
        if ((uint8_t)text->text[i] > 0x7f || !text->text[i]) return false;
    return true;
}

Fact string_fact(Names *names, Fact value) {
    if (value.kinds == KIND_STRING) return value;
    if (!is_int32(value) || value.low != value.high) return fact_of_kinds(KIND_STRING);
    char digits[sizeof "-2147483648"];
    snprintf(digits, sizeof digits, "%d", (int)value.low);
    return fact_of_text(names, digits);
}

Fact concatenation_fact(Names *names, Fact left, Fact right) {
    const Name *first = string_fact(names, left).text;
    const Name *second = string_fact(names, right).text;
    if (!first || !second || first->length + second->length > JOINED_LENGTH_LIMIT || !is_ascii(first) ||
        !is_ascii(second))
        return fact_of_kinds(KIND_STRING);
    char joined[JOINED_LENGTH_LIMIT + 1];
    snprintf(joined, sizeof joined, "%s%s", first->text, second->text);
    return fact_of_text(names, joined);
}

Fact type_name_fact(Names *names, Fact value) {
    for (int i = 0; i < COUNT(type_names); i++)
        if (is_only(value, type_names[i].kinds)) return fact_of_text(names, type_names[i].name);
    return fact_of_kinds(KIND_STRING);
}

Kinds kinds_of_type_name(const Name *name) {
    for (int i = 0; i < COUNT(type_names); i++)
        if (name_is(name, type_names[i].name)) return type_names[i].kinds;
    return 0;
}

Fact string_length_fact(Fact text) {
    return text.text && is_ascii(text.text) ? fact_of_number(text.text->length) : fact_of_native_type(N_SIZE);
}

Fact code_unit_fact(Fact text, Fact index, bool in_bounds) {
    bool is_known = text.kinds == KIND_STRING && text.text && is_ascii(text.text);
    if (is_known && is_integer_in(index, 0, text.text->length - 1)) {
        if (index.low == index.high) return fact_of_number(text.text->text[(int)index.low]);
        in_bounds = true;
    }
    Fact unit = fact_of_integers(0, is_known ? 0x7f : UINT16_MAX);
    if (!in_bounds) unit.kinds |= KIND_NAN;
    return unit;
}
