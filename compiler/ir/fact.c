// Makes facts and answers questions about them. passes/infer/lattice.c combines them.
#include "compiler/ir/fact.h"

#include <math.h>

#include "compiler/support/utf8.h"
#include "runtime/core/layout.h"

Fact fact_of_kinds(Kinds kinds) {
    return kinds & KINDS_RANGED ? (Fact){.kinds = kinds, .low = -INFINITY, .high = INFINITY} : (Fact){.kinds = kinds};
}

Fact fact_of_integers(double low, double high) {
    return low <= high ? (Fact){.kinds = KIND_INTEGER, .low = low, .high = high} : (Fact){0};
}

Fact fact_of_number(double number) {
    if (isnan(number)) return fact_of_kinds(KIND_NAN);
    if (number == 0 && signbit(number)) return fact_of_kinds(KIND_MINUS_ZERO);
    return (Fact){.kinds = number == floor(number) ? KIND_INTEGER : KINDS_RANGED, .low = number, .high = number};
}

Fact fact_of_text(const Name *text) {
    Fact fact = {.kinds = KIND_STRING, .is_ascii = true, .text = text};
    for (int i = 0; i < text->length; i++) fact.is_ascii &= is_ascii(text->text[i]);
    return fact;
}

Fact fact_within(Fact fact, Kinds kinds) {
    fact.kinds &= kinds;
    if (!may_be(fact, KINDS_RANGED)) fact.low = fact.high = 0;
    if (!may_be(fact, KIND_STRING)) fact.text = NULL;
    fact.is_literal &= may_be(fact, KIND_STRING);
    fact.is_ascii &= may_be(fact, KIND_STRING);
    if (!may_be(fact, KINDS_TRACKED)) fact.sites = NULL;
    return fact;
}

bool is_integer_in(Fact fact, double low, double high) {
    return !fact.kinds || (fact.kinds == KIND_INTEGER && low <= fact.low && fact.high <= high);
}

bool is_small_integer(Fact fact) { return is_integer_in(fact, SMALL_INTEGER_MIN, SMALL_INTEGER_MAX); }
bool is_int32(Fact fact) { return is_integer_in(fact, INT32_MIN, INT32_MAX); }
bool is_uint32(Fact fact) { return is_integer_in(fact, 0, UINT32_MAX); }

bool may_be_small_integer(Fact fact) {
    return may_be(fact, KIND_INTEGER) && fact.low <= SMALL_INTEGER_MAX && fact.high >= SMALL_INTEGER_MIN &&
           ceil(fact.low) <= fact.high;
}

bool may_be_boxed_number(Fact fact) { return !is_small_integer(fact_within(fact, KINDS_NUMBER)); }

bool may_be_zero(Fact fact) { return may_be(fact, KINDS_RANGED) && fact.low <= 0 && 0 <= fact.high; }

bool may_be_truthy(Fact fact) {
    return may_be(fact, KIND_TRUE | KINDS_OBJECT) || (may_be(fact, KINDS_RANGED) && (fact.low < 0 || fact.high > 0)) ||
           (may_be(fact, KIND_STRING) && (!fact.text || fact.text->length > 0));
}

bool may_be_falsy(Fact fact) {
    return may_be(fact, KINDS_NULLISH | KIND_FALSE | KIND_MINUS_ZERO | KIND_NAN) || may_be_zero(fact) ||
           (may_be(fact, KIND_STRING) && (!fact.text || fact.text->length == 0));
}

int32_t wrap_to_int32(double number) {
    return isfinite(number) ? (int32_t)(uint32_t)(int64_t)fmod(trunc(number), 0x1p32) : 0;
}

bool are_equal_by_identity(Fact first, Fact second) {
    return (!(first.kinds & second.kinds & KIND_STRING) || (first.is_literal && second.is_literal)) &&
           !(may_be_boxed_number(first) && may_be_boxed_number(second)) &&
           !(may_be(first, KIND_MINUS_ZERO) && may_be_zero(second)) &&
           !(may_be_zero(first) && may_be(second, KIND_MINUS_ZERO));
}
