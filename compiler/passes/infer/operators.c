// The facts of operators and tests, and what a test's outcome shows about its operands.
//
// A test's fact is the set of its outcomes: true, false or both.
#include "compiler/passes/infer/operators.h"

#include <math.h>

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/passes/infer/ranges.h"
#include "compiler/passes/infer/texts.h"

static Fact outcomes(bool may_be_true, bool may_be_false) {
    return fact_of_kinds((may_be_true ? KIND_TRUE : 0) | (may_be_false ? KIND_FALSE : 0));
}

static bool is_single_primitive(Fact fact) {
    double number;
    return fact.kinds == KIND_UNDEFINED || fact.kinds == KIND_NULL || fact.kinds == KIND_FALSE ||
           fact.kinds == KIND_TRUE || (fact.kinds == KIND_STRING && fact.text) || is_single_number(fact, &number);
}

Instruction *constant_of_fact(Program *program, Fact fact) {
    double number;
    if (!is_single_primitive(fact)) return NULL;
    if (is_single_number(fact, &number)) return constant_number(program, number);
    if (fact.kinds == KIND_STRING) return constant_string(program, fact.text);
    if (may_be(fact, KINDS_BOOLEAN)) return constant_boolean(program, fact.kinds == KIND_TRUE);
    return fact.kinds == KIND_NULL ? constant_null(program) : constant_undefined(program);
}

static bool share_site(const SiteSet *first, const SiteSet *second) {
    if (!first || !second) return true;
    for (int i = 0, j = 0; i < first->count && j < second->count;) {
        if (first->sites[i] == second->sites[j]) return true;
        if (first->sites[i]->id < second->sites[j]->id)
            i++;
        else
            j++;
    }
    return false;
}

// The values of `fact` that may be === to one of `other`.
static Fact equal_part(Fact fact, Fact other) {
    Fact numbers = merge_zeros(fact_within(other, KINDS_NUMBER));
    Kinds kinds = other.kinds & ~KINDS_NUMBER;
    if (may_be_zero(numbers)) kinds |= KIND_MINUS_ZERO;
    if (fact.text && other.text && fact.text != other.text) kinds &= ~KIND_STRING;
    if (!share_site(fact.sites, other.sites)) kinds &= ~KINDS_TRACKED;
    Fact part = fact_within(fact, kinds);
    if (may_be(part, KIND_STRING) && other.text) part.text = other.text;
    Fact range = fact_of_range(fact.kinds & numbers.kinds & KINDS_RANGED, fmax(fact.low, numbers.low),
                               fmin(fact.high, numbers.high));
    return join_facts(NULL, part, range);
}

// The values of `fact` that may be !== to one of `other`.
static Fact unequal_part(Fact fact, Fact other) {
    if (!is_single_primitive(other) || other.kinds == KIND_NAN) return fact;
    if (other.kinds == KIND_STRING) return fact.text == other.text ? fact_without(fact, KIND_STRING) : fact;
    if (!may_be(other, KINDS_NUMBER)) return fact_without(fact, other.kinds);
    double number = other.low;
    Fact rest = fact_without(fact, KINDS_RANGED | (number == 0 ? KIND_MINUS_ZERO : 0));
    if (!may_be(fact, KINDS_RANGED) || (fact.low == number && fact.high == number)) return rest;
    double step = may_be(fact, KIND_FRACTION) ? 0 : 1;
    return join_facts(NULL, rest,
                      fact_of_range(fact.kinds & KINDS_RANGED, fact.low + (fact.low == number ? step : 0),
                                    fact.high - (fact.high == number ? step : 0)));
}

bool compares_strictly(Fact left, Fact right) {
    static const Kinds types[] = {KINDS_BOOLEAN, KINDS_NUMBER, KIND_STRING, KINDS_OBJECT};
    for (int i = 0; i < COUNT(types); i++)
        if (may_be(left, types[i]) && !is_only(right, types[i] | KINDS_NULLISH)) return false;
    return !(may_be(left, KIND_NULL) && may_be(right, KIND_UNDEFINED)) &&
           !(may_be(left, KIND_UNDEFINED) && may_be(right, KIND_NULL));
}

// The values of `fact` for which `fact TEST other` may give the outcome. Only numbers and undefined are ever ruled
// out, and those compare as numbers whatever the other is.
static Fact ordered_part(Fact fact, Operation test, bool outcome, Fact other) {
    other = merge_zeros(as_number(other));
    if (!outcome && may_be(other, KIND_NAN)) return fact;
    if (!may_be(other, KINDS_RANGED)) return (Fact){0};
    bool is_below = (test == OP_LESS || test == OP_LESS_EQUAL) == outcome;
    bool is_strict = (test == OP_LESS || test == OP_GREATER) == outcome;
    double limit = is_below ? other.high : other.low;
    if (is_strict) limit = nextafter(limit, is_below ? -INFINITY : INFINITY);
    Kinds excluded = KINDS_RANGED | (outcome ? KIND_UNDEFINED | KIND_NAN : 0);
    if (is_below ? limit < 0 : limit > 0) excluded |= KIND_MINUS_ZERO;
    Fact range = fact_of_range(fact.kinds & KINDS_RANGED, is_below ? fact.low : fmax(fact.low, limit),
                               is_below ? fmin(fact.high, limit) : fact.high);
    return join_facts(NULL, fact_without(fact, excluded), range);
}

static Fact compared_part(Fact fact, Operation test, bool outcome, Fact other) {
    if (has_trait(test, ORDERS)) return ordered_part(fact, test, outcome, other);
    if (test == OP_LOOSE_EQUAL && !compares_strictly(fact, other)) return fact;
    return outcome ? equal_part(fact, other) : unequal_part(fact, other);
}

static Fact truthy_part(Fact fact, bool outcome) {
    Kinds falsy = KINDS_NULLISH | KIND_FALSE | KIND_MINUS_ZERO | KIND_NAN;
    Fact text = fact_within(fact, KIND_STRING);
    if (!(outcome ? may_be_truthy(text) : may_be_falsy(text))) fact = fact_without(fact, KIND_STRING);
    if (outcome) return unequal_part(fact_without(fact, falsy), fact_of_number(0));
    return join_facts(NULL, fact_within(fact, falsy | KIND_STRING), may_be_zero(fact) ? fact_of_number(0) : (Fact){0});
}

static Fact integers_between(Fact fact, double low, double high) {
    return may_be(fact, KIND_INTEGER) ? fact_of_range(KIND_INTEGER, fmax(fact.low, low), fmin(fact.high, high))
                                      : (Fact){0};
}

static Fact whole_between(Fact fact, double low, double high) {
    return join_facts(NULL, integers_between(fact, low, high),
                      fact_within(fact, low <= 0 && 0 <= high ? KIND_MINUS_ZERO : 0));
}

Fact guarded_part(Operation guard, Fact fact, Fact other) {
    switch ((GuardOperation)guard) {
    case OP_IS_DEFINED: return fact_without(fact, KIND_UNDEFINED);
    case OP_IS_SMALL: return integers_between(fact, SMALL_INTEGER_MIN, SMALL_INTEGER_MAX);
    case OP_IS_INT32: return integers_between(fact, INT32_MIN, INT32_MAX);
    case OP_IS_NARROW: return whole_between(fact, -ldexp(0.5, (int)other.low), ldexp(0.5, (int)other.low) - 1);
    case OP_IS_INDEX: return whole_between(fact, 0, other.high - 1);
    case OP_PRODUCT_FITS: return whole_between(fact, INT32_MIN, INT32_MAX);
    }
    NOT_IN_FAMILY(guard);
}

Fact guard_fact(Operation guard, Fact fact, Fact other) {
    Fact part = guarded_part(guard, fact, other);
    bool is_sure = are_same_facts(part, fact);
    if (guard == OP_IS_INDEX) is_sure = is_sure && is_int32(other) && fact.high < other.low;
    if (guard == OP_PRODUCT_FITS)
        is_sure =
            is_sure && is_int32(merge_zeros(other)) && is_int32(merge_zeros(arithmetic_fact(OP_MULTIPLY, fact, other)));
    return outcomes(part.kinds, !is_sure);
}

Fact refined_fact(SiteSets *sets, const Instruction *refinement) {
    Fact fact = operand(refinement, 0)->fact;
    Relation relation = refinement->relation;
    if (is_guard(relation.test)) return guarded_part(relation.test, fact, LAST(refinement->operands)->fact);
    if (relation.test == OP_IS_INSTANCE) return restrict_to_class(sets, fact, relation.class, relation.outcome);
    if (relation.test == OP_IS_NULLISH) return fact_within(fact, relation.outcome ? KINDS_NULLISH : ~KINDS_NULLISH);
    if (relation.test == OP_BRANCH) return truthy_part(fact, relation.outcome);
    Fact part = compared_part(fact, relation.test, relation.outcome, operand(refinement, 1)->fact);
    return restrict_to_kinds(sets, part, part.kinds);
}

Fact instance_test_fact(Fact fact, const Class *class) {
    Kinds kinds = kinds_of_class(class);
    bool may_pass = may_be(fact, kinds);
    bool may_fail = !is_only(fact, kinds);
    if (kinds != KIND_INSTANCE || !may_pass) return outcomes(may_pass, may_fail);
    if (!fact.sites) return outcomes(true, true);
    may_pass = false;
    for (int i = 0; i < fact.sites->count; i++) {
        const Class *found = fact.sites->sites[i]->class;
        if (kinds_of_class(found) != KIND_INSTANCE) continue;
        if (is_subclass(found, class))
            may_pass = true;
        else
            may_fail = true;
    }
    return outcomes(may_pass, may_fail);
}

// Two strings may stand in any order, as may the numbers that they are taken for here.
static Fact comparison_fact(Operation test, Fact left, Fact right) {
    if (has_trait(test, ORDERS)) left = as_number(left);
    return outcomes(compared_part(left, test, true, right).kinds, compared_part(left, test, false, right).kinds);
}

// A number comes only from two operands that are not strings, though an object may turn out to be either.
static Fact sum_fact(Names *names, Fact left, Fact right) {
    Kinds either = left.kinds | right.kinds;
    Fact text = either & (KIND_STRING | KINDS_OBJECT) ? concatenation_fact(names, left, right) : (Fact){0};
    if (left.kinds == KIND_STRING || right.kinds == KIND_STRING) return text;
    return join_facts(NULL, text,
                      arithmetic_fact(OP_ADD, as_number(fact_without(left, KIND_STRING)),
                                      as_number(fact_without(right, KIND_STRING))));
}

static Fact predicate_fact(const Instruction *test, Fact value) {
    switch ((PredicateOperation)test->operation) {
    case OP_NOT: return outcomes(may_be_falsy(value), may_be_truthy(value));
    case OP_IS_NULLISH: return outcomes(may_be(value, KINDS_NULLISH), !is_only(value, KINDS_NULLISH));
    case OP_IS_INSTANCE: return instance_test_fact(value, test->class);
    }
    NOT_IN_FAMILY(test->operation);
}

static Fact text_fact(Names *names, Operation operation, Fact value) {
    switch ((TextOperation)operation) {
    case OP_TYPEOF: return type_name_fact(names, value);
    case OP_TO_STRING: return string_fact(names, value);
    }
    NOT_IN_FAMILY(operation);
}

Fact operator_fact(const Instruction *instruction) {
    Operation operation = instruction->operation;
    Names *names = instruction->block->function->program->names;
    Fact left = operand(instruction, 0)->fact;
    Fact right = LAST(instruction->operands)->fact;
    if (!left.kinds || !right.kinds) return (Fact){0};
    if (is_comparison(operation)) return comparison_fact(operation, left, right);
    if (family_of(operation) == FAMILY_PREDICATE) return predicate_fact(instruction, left);
    if (is_guard(operation)) return guard_fact(operation, left, right);
    if (family_of(operation) == FAMILY_TEXT) return text_fact(names, operation, left);
    if (operation == OP_CHAR_CODE_AT) return code_unit_fact(left, right, instruction->in_bounds);
    if (operation == OP_ADD) return sum_fact(names, left, right);
    return arithmetic_fact(operation, as_number(left), as_number(right));
}
