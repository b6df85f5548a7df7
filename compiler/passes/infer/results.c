// The ranges of natives' results.
//
// These natives feed arithmetic in loops, where "any number" would make everything after them tagged.
#include "compiler/passes/infer/results.h"

#include <math.h>

#include "compiler/ir/operation.h"
#include "compiler/passes/infer/lattice.h"
#include "compiler/passes/infer/ranges.h"
#include "compiler/passes/infer/texts.h"
#include "compiler/support/utf8.h"
#include "runtime/number/formats.h"

// As an N_INDEX parameter takes it.
static Fact as_index(Fact fact) {
    Fact whole = merge_zeros(arithmetic_fact(OP_TRUNC, as_number(fact), fact));
    if (may_be(whole, KIND_NAN)) whole = join_facts(NULL, fact_without(whole, KIND_NAN), fact_of_number(0));
    return is_small_integer(whole) ? whole : fact_of_integers(SMALL_INTEGER_MIN, SMALL_INTEGER_MAX);
}

static Fact number_in_format(Fact format) {
    if (!is_integer_in(format, 0, COUNT(number_formats))) return fact_of_kinds(KINDS_NUMBER);
    Fact fact = {0};
    for (int each = (int)format.low; each <= format.high; each++) {
        uint32_t traits = format_traits(each);
        if (traits & FORMAT_FLOAT) return fact_of_kinds(KINDS_NUMBER);
        double count = ldexp(1, 8 * (int)(traits & FORMAT_SIZE_MASK));
        double low = traits & FORMAT_SIGNED ? -count / 2 : 0;
        fact = join_facts(NULL, fact, fact_of_integers(low, low + count - 1));
    }
    return fact;
}

static Fact square_root(Fact square) {
    Kinds specials = (square.kinds & (KIND_NAN | KIND_MINUS_ZERO)) | (square.low < 0 ? KIND_NAN : 0);
    Fact root = fact_of_range(KINDS_RANGED, sqrt(fmax(square.low, 0)), sqrt(fmax(square.high, 0)));
    root.kinds |= specials;
    return root;
}

static Fact sine(Fact angle) {
    Fact fact = fact_of_range(KINDS_RANGED, -1, 1);
    fact.kinds |= KIND_MINUS_ZERO | (may_be(angle, KIND_NAN) || isinf(angle.low) || isinf(angle.high) ? KIND_NAN : 0);
    return fact;
}

// Whether the native's text is made of its arguments' text and of ASCII.
static bool gives_ascii(const Instruction *call) {
    if (call->native->id == NATIVE_buffer_to_hex) return true;
    if (call->native->id == NATIVE_string_from_code_unit) return is_integer_in(operand(call, 0)->fact, 0, LAST_ASCII);
    FOR_EACH (Instruction *, argument, call->operands)
        if (!text_made_of(argument->fact).is_ascii) return false;
    return !(call->native->effects & DEVICE);
}

Fact native_fact(const Instruction *call) {
    Fact general = fact_without(general_fact(call), KINDS_TRACKED);
    Fact first = call->operands.count ? operand(call, 0)->fact : general;
    Fact last = call->operands.count ? LAST(call->operands)->fact : general;
    general.is_ascii = call->native->result == N_STRING && gives_ascii(call);
    switch (call->native->id) {
    case NATIVE_number_is_minus_zero: return may_be(first, KIND_MINUS_ZERO) ? general : fact_of_kinds(KIND_FALSE);
    case NATIVE_index_itself: return as_index(first);
    case NATIVE_index_relative:
    case NATIVE_index_clamped:
        if (is_integer_in(as_index(first), 0, 0)) return fact_of_number(0);
        return is_integer_in(last, 0, LENGTH_LIMIT) ? fact_of_integers(0, last.high) : general;
    case NATIVE_random_fraction: return fact_of_range(KINDS_RANGED, 0, nextafter(1, 0));
    case NATIVE_random_between: return is_int32(first) && is_int32(last) ? join_facts(NULL, first, last) : general;
    case NATIVE_uint32_remainder:
    case NATIVE_uint32_multiply_remainder:
        return is_uint32(last) ? fact_of_integers(0, fmax(last.high - 1, 0)) : general;
    case NATIVE_image_clone: return may_be(first, KIND_PACKED_IMAGE) ? general : fact_of_kinds(KIND_IMAGE);
    case NATIVE_image_width:
    case NATIVE_image_height: return fact_of_integers(0, UINT16_MAX);
    case NATIVE_image_depth: return fact_of_integers(1, 8);
    case NATIVE_image_get_pixel:
    case NATIVE_buffer_get: return fact_of_integers(0, UINT8_MAX);
    case NATIVE_buffer_get_number: return number_in_format(operand(call, 1)->fact);
    case NATIVE_buffer_new:
    case NATIVE_buffer_slice:
    case NATIVE_image_buffer_for_writing: return fact_of_kinds(KIND_BUFFER);
    case NATIVE_double_square_root: return square_root(as_number(first));
    case NATIVE_math_sin:
    case NATIVE_math_cos: return sine(as_number(first));
    default: return general;
    }
}
