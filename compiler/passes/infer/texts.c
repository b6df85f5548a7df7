// Constant folding of strings.
//
// Only short ASCII text is joined, so a length in bytes is one in code units and no surrogates meet.
#include "compiler/passes/infer/texts.h"

#include <stdio.h>
#include <string.h>

#include "compiler/ir/operation.h"
#include "compiler/support/utf8.h"

// Longer text is cheaper in flash as the pieces that it shares with other strings.
enum { JOINED_LENGTH_LIMIT = 48 };

static const struct {
    Kinds kinds;
    const char *name;
} type_names[] = {
    {KIND_UNDEFINED, "undefined"}, {KINDS_BOOLEAN, "boolean"},  {KINDS_NUMBER, "number"},
    {KIND_STRING, "string"},       {KIND_FUNCTION, "function"}, {(KINDS_OBJECT & ~KIND_FUNCTION) | KIND_NULL, "object"},
};

static Fact spelled(Names *names, const char *text) { return fact_of_text(intern_text(names, text)); }

static Fact some_text(bool is_ascii) { return (Fact){.kinds = KIND_STRING, .is_ascii = is_ascii}; }

// Whether it is one known string, which C's functions on text can take.
static bool is_plain(Fact text) { return text.text && text.is_ascii && !memchr(text.text->text, 0, text.text->length); }

Fact text_made_of(Fact values) {
    return some_text(is_only(values, KINDS_PRIMITIVE) && (values.is_ascii || !may_be(values, KIND_STRING)));
}

Fact string_fact(Names *names, Fact value) {
    if (value.kinds == KIND_STRING) return value;
    if (!is_int32(value) || value.low != value.high) return text_made_of(value);
    char digits[sizeof "-2147483648"];
    snprintf(digits, sizeof digits, "%d", (int)value.low);
    return spelled(names, digits);
}

Fact concatenation_fact(Names *names, Fact left, Fact right) {
    Fact first = string_fact(names, left), second = string_fact(names, right);
    if (!is_plain(first) || !is_plain(second) || first.text->length + second.text->length > JOINED_LENGTH_LIMIT)
        return some_text(first.is_ascii && second.is_ascii);
    char joined[JOINED_LENGTH_LIMIT + 1];
    snprintf(joined, sizeof joined, "%s%s", first.text->text, second.text->text);
    return spelled(names, joined);
}

Fact type_name_fact(Names *names, Fact value) {
    for (int i = 0; i < COUNT(type_names); i++)
        if (is_only(value, type_names[i].kinds)) return spelled(names, type_names[i].name);
    return some_text(true);
}

Kinds kinds_of_type_name(const Name *name) {
    for (int i = 0; i < COUNT(type_names); i++)
        if (name_is(name, type_names[i].name)) return type_names[i].kinds;
    return 0;
}

Fact string_length_fact(Fact text) {
    return is_plain(text) ? fact_of_number(text.text->length) : fact_of_native_type(N_SIZE);
}

Fact code_unit_fact(Fact text, Fact index, bool in_bounds) {
    bool is_known = text.kinds == KIND_STRING && is_plain(text);
    if (is_known && is_integer_in(index, 0, text.text->length - 1)) {
        if (index.low == index.high) return fact_of_number(text.text->text[(int)index.low]);
        in_bounds = true;
    }
    Fact unit = fact_of_integers(0, text.kinds == KIND_STRING && text.is_ascii ? LAST_ASCII : UINT16_MAX);
    if (!in_bounds) unit.kinds |= KIND_NAN;
    return unit;
}
