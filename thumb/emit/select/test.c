// Tests: comparisons, truthiness and class tests, each as branches to one of two labels.
#include "compiler/ir/program.h"
#include "compiler/passes/analysis/demand.h"
#include "thumb/emit/select/context.h"

typedef struct Targets {
    int if_true, if_false;
} Targets;

typedef struct ComparisonCode {
    ThumbCondition is_signed, is_unsigned;
    bool swaps;  // the natives on numbers have only `less` and `less_equal`
    NativeId on_values, on_numbers, on_doubles;
} ComparisonCode;

static ComparisonCode code_of(const Instruction *comparison) {
    switch ((ComparisonOperation)comparison->operation) {
    case OP_LESS:
        return (ComparisonCode){CONDITION_LT,      CONDITION_LO,       false,
                                NATIVE_value_less, NATIVE_number_less, NATIVE_double_less};
    case OP_LESS_EQUAL:
        return (ComparisonCode){CONDITION_LE,
                                CONDITION_LS,
                                false,
                                NATIVE_value_less_equal,
                                NATIVE_number_less_equal,
                                NATIVE_double_less_equal};
    case OP_GREATER:
        return (ComparisonCode){CONDITION_GT,         CONDITION_HI,       true,
                                NATIVE_value_greater, NATIVE_number_less, NATIVE_double_less};
    case OP_GREATER_EQUAL:
        return (ComparisonCode){CONDITION_GE,
                                CONDITION_HS,
                                true,
                                NATIVE_value_greater_equal,
                                NATIVE_number_less_equal,
                                NATIVE_double_less_equal};
    case OP_LOOSE_EQUAL:
        return (ComparisonCode){
            CONDITION_EQ,       CONDITION_EQ, false, NATIVE_value_loose_equal, NATIVE_value_strict_equal,
            NATIVE_double_equal};
    case OP_STRICT_EQUAL:
        return (ComparisonCode){
            CONDITION_EQ,       CONDITION_EQ, false, NATIVE_value_strict_equal, NATIVE_value_strict_equal,
            NATIVE_double_equal};
    }
    NOT_IN_FAMILY(comparison->operation);
}

static void decide(MachineCode *machine, ThumbCondition condition, Targets targets) {
    branch(machine, condition, targets.if_true);
    branch(machine, CONDITION_ALWAYS, targets.if_false);
}

static void decide_on_word(MachineCode *machine, Virtual *value, Targets targets) {
    branch_on_zero(machine, value, false, targets.if_true);
    branch(machine, CONDITION_ALWAYS, targets.if_false);
}

static Targets swapped(Targets targets) { return (Targets){targets.if_false, targets.if_true}; }

static ThumbCondition mirrored(ThumbCondition condition) {
    static const ThumbCondition mirror[] = {
        [CONDITION_EQ] = CONDITION_EQ, [CONDITION_LT] = CONDITION_GT, [CONDITION_LE] = CONDITION_GE,
        [CONDITION_GT] = CONDITION_LT, [CONDITION_GE] = CONDITION_LE, [CONDITION_LO] = CONDITION_HI,
        [CONDITION_LS] = CONDITION_HS, [CONDITION_HI] = CONDITION_LO, [CONDITION_HS] = CONDITION_LS};
    return mirror[condition];
}

// Gives the condition to branch on, since a constant must come second.
static ThumbCondition compare_either_way(MachineCode *machine, Virtual *left, Virtual *right,
                                         ThumbCondition condition) {
    bool swaps = is_word(left);
    compare(machine, swaps ? right : left, swaps ? left : right);
    return swaps ? mirrored(condition) : condition;
}

static bool both_are_only(const Instruction *comparison, Kinds kinds) {
    return is_only(operand(comparison, 0)->fact, kinds) && is_only(operand(comparison, 1)->fact, kinds);
}

static bool compares_words(const Instruction *comparison) {
    Fact left = operand(comparison, 0)->fact;
    Fact right = operand(comparison, 1)->fact;
    if (comparison->domain != AS_TAGGED) return comparison->domain == AS_I32;
    return (is_small_integer(left) && is_small_integer(right)) || both_are_only(comparison, KINDS_BOOLEAN) ||
           (comparison->operation == OP_STRICT_EQUAL && are_equal_by_identity(left, right));
}

static void branch_on_words(Selection *selection, const Instruction *comparison, Targets targets) {
    MachineCode *machine = selection->machine;
    Virtual *left = input(selection, comparison, 0);
    Virtual *right = input(selection, comparison, 1);
    bool is_signed = comparison->domain == AS_TAGGED || (is_int32(as_integers(operand(comparison, 0)->fact)) &&
                                                         is_int32(as_integers(operand(comparison, 1)->fact)));
    ThumbCondition condition = is_signed ? code_of(comparison).is_signed : code_of(comparison).is_unsigned;
    if (condition == CONDITION_EQ && is_word(right) && !right->place.number)
        decide_on_word(machine, left, swapped(targets));
    else
        decide(machine, compare_either_way(machine, left, right, condition), targets);
}

// At least one side is a string, and the other is one or is missing.
static bool equates_strings(const Instruction *comparison) {
    return is_equality(comparison->operation) && both_are_only(comparison, KIND_STRING | KINDS_NULLISH) &&
           (operand(comparison, 0)->fact.kinds == KIND_STRING || operand(comparison, 1)->fact.kinds == KIND_STRING);
}

static NativeId comparison_native(const Instruction *comparison, bool *swaps) {
    bool equates = is_equality(comparison->operation);
    bool is_on_numbers = both_are_only(comparison, equates ? KINDS_NUMBER : KINDS_NUMERIC);
    *swaps = code_of(comparison).swaps && is_on_numbers;
    if (comparison->domain == AS_F64) return code_of(comparison).on_doubles;
    if (equates && both_are_only(comparison, KIND_STRING)) return NATIVE_string_equal;
    if (equates && equates_strings(comparison)) return NATIVE_value_strict_equal;
    return is_on_numbers ? code_of(comparison).on_numbers : code_of(comparison).on_values;
}

// Undefined is NaN beside a string, so it is in no order with one.
static bool orders_strings(const Instruction *comparison) {
    return has_trait(comparison->operation, ORDERS) && both_are_only(comparison, KIND_STRING | KIND_UNDEFINED);
}

static bool is_plain_call(const Selection *selection, const Instruction *test) {
    if (!is_comparison(test->operation) || compares_words(test) || orders_strings(test)) return false;
    if (equates_strings(test)) return !selection->is_fast;
    return test->domain == AS_F64 || !has_fast_path(selection, test);
}

static Virtual *call_comparison(Selection *selection, const Instruction *comparison, Virtual *result) {
    bool swaps;
    NativeId native = comparison_native(comparison, &swaps);
    call_native(selection, native, result,
                WORDS(input(selection, comparison, swaps), input(selection, comparison, !swaps)));
    return result;
}

// The slow path leaves its answer in the flags, so both ways end in the same branch.
static void branch_on_small_integers(Selection *selection, const Instruction *comparison, Targets targets) {
    MachineCode *machine = selection->machine;
    int slow = open_stub(machine);
    bool is_raw = raw_input(selection, comparison, 0) || raw_input(selection, comparison, 1);
    Virtual *words[2];
    for (int i = 0; i < 2; i++) {
        if (!is_raw) leave_unless_small(selection, comparison, i, slow);
        words[i] = is_raw ? untag_or_leave(selection, comparison, i, slow) : input(selection, comparison, i);
    }
    ThumbCondition condition = code_of(comparison).is_signed;
    SlowPath path = {.answer = compare_either_way(machine, words[0], words[1], condition)};
    bool swaps;
    NativeId native = comparison_native(comparison, &swaps);
    Instruction reordered = *comparison;
    reordered.operands.items = (Instruction *[]){operand(comparison, swaps), operand(comparison, !swaps)};
    close_with_native(selection, slow, native, &reordered, path);
    decide(machine, path.answer, targets);
}

static void branch_unless_pointer(MachineCode *machine, Virtual *value, Fact fact, int otherwise) {
    if (may_be_small_integer(fact)) {
        compute_flags(machine, NULL, THUMB_LSL, value, word(machine, 30));
        branch(machine, CONDITION_NE, otherwise);
    } else if (may_be(fact, KIND_NULL | KINDS_BOOLEAN)) {
        compare(machine, value, word(machine, VALUE_TRUE));
        branch(machine, CONDITION_LS, otherwise);
        return;
    }
    if (may_be(fact, KIND_UNDEFINED)) branch_on_zero(machine, value, true, otherwise);
}

// The first code unit settles most comparisons with one character. An empty string has none, but reading it is
// harmless.
static void branch_on_character(MachineCode *machine, Virtual *string, uint8_t unit, Targets targets) {
    compare(machine, load(machine, NULL, THUMB_LDRB, string, BYTES_OFFSET), word(machine, unit));
    branch(machine, CONDITION_NE, targets.if_false);
    compare(machine, load(machine, NULL, THUMB_LDR, string, LENGTH_OFFSET), word(machine, 1));
    branch(machine, CONDITION_NE, targets.if_false);
    compare(machine, load(machine, NULL, THUMB_LDRH, string, HEADER_CLASS_OFFSET), word(machine, CLASS_STRING));
    decide(machine, CONDITION_EQ, targets);
}

// Only different objects of the same length need a call.
static void branch_on_equal_strings(Selection *selection, const Instruction *comparison, Targets targets) {
    MachineCode *machine = selection->machine;
    int known = operand(comparison, 1)->fact.kinds == KIND_STRING && operand(comparison, 1)->fact.text;
    Fact fact = operand(comparison, known)->fact;
    const Name *text = fact.kinds == KIND_STRING ? fact.text : NULL;
    CodeUnits units = text ? name_code_units(machine->arena, text) : (CodeUnits){0};
    Virtual *string = input(selection, comparison, !known);
    if (text && units.count == 0) {
        branch_on_zero(machine, load(machine, NULL, THUMB_LDR, string, LENGTH_OFFSET), true, targets.if_true);
        branch(machine, CONDITION_ALWAYS, targets.if_false);
    } else if (units.count == 1 && units.items[0] <= UINT8_MAX) {
        branch_on_character(machine, string, (uint8_t)units.items[0], targets);
    } else {
        Virtual *other = input(selection, comparison, known);
        int slow = open_stub(machine), decided = new_label(machine->routine);
        compare(machine, string, other);
        branch(machine, CONDITION_EQ, decided);
        Virtual *length = load(machine, NULL, THUMB_LDR, string, LENGTH_OFFSET);
        compare(machine, length,
                text ? word(machine, units.count) : load(machine, NULL, THUMB_LDR, other, LENGTH_OFFSET));
        branch(machine, CONDITION_EQ, slow);
        place_label(machine, decided);
        close_with_native(selection, slow, NATIVE_string_equal, comparison, (SlowPath){.answer = CONDITION_EQ});
        decide(machine, CONDITION_EQ, targets);
    }
}

static void branch_on_strings(Selection *selection, const Instruction *comparison, Targets targets) {
    MachineCode *machine = selection->machine;
    for (int i = 0; i < 2; i++)
        branch_unless_pointer(machine, input(selection, comparison, i), operand(comparison, i)->fact, targets.if_false);
    if (equates_strings(comparison)) {
        branch_on_equal_strings(selection, comparison, targets);
        return;
    }
    Virtual *order = new_virtual(machine);
    call_native(selection, NATIVE_string_compare, order, input_words(selection, comparison, 0));
    compare(machine, order, word(machine, 0));
    decide(machine, code_of(comparison).is_signed, targets);
}

static void branch_on_comparison(Selection *selection, const Instruction *comparison, Targets targets) {
    MachineCode *machine = selection->machine;
    if (compares_words(comparison)) {
        branch_on_words(selection, comparison, targets);
    } else if (is_plain_call(selection, comparison)) {
        decide_on_word(machine, call_comparison(selection, comparison, new_virtual(machine)), targets);
    } else if (orders_strings(comparison) || equates_strings(comparison)) {
        branch_on_strings(selection, comparison, targets);
    } else {
        branch_on_small_integers(selection, comparison, targets);
    }
}

void branch_unless_instance(Selection *selection, Virtual *value, Fact fact, const Class *class, int otherwise) {
    MachineCode *machine = selection->machine;
    int passed = new_label(machine->routine);
    Fact pointers = fact_without(fact, KINDS_NULLISH | KINDS_BOOLEAN | (may_be_boxed_number(fact) ? 0 : KINDS_NUMBER));
    const ClassLayout *layout = class_layout(selection->emitter->counted, class);
    if (class->builtin == CLASS_BOOLEAN) {
        compare(machine, value, word(machine, VALUE_FALSE));
        branch(machine, CONDITION_EQ, passed);
        compare(machine, value, word(machine, VALUE_TRUE));
        branch(machine, CONDITION_NE, otherwise);
        place_label(machine, passed);
        return;
    }
    if (class->builtin == CLASS_NUMBER) {
        compute_flags(machine, NULL, THUMB_LSR, value, word(machine, 1));
        branch(machine, CONDITION_HS, passed);
        fact = fact_without(fact, KINDS_RANGED);
    }
    branch_unless_pointer(machine, value, fact, otherwise);
    if (!is_builtin(class) || !is_only(pointers, kinds_of_class(class))) {
        Virtual *number = load(machine, NULL, THUMB_LDRH, value, HEADER_CLASS_OFFSET);
        bool is_single = layout->end - layout->first == 1;
        if (!is_single) number = compute(machine, NULL, THUMB_SUB, number, word(machine, layout->first));
        compare(machine, number, word(machine, is_single ? layout->first : layout->end - layout->first));
        branch(machine, is_single ? CONDITION_NE : CONDITION_HS, otherwise);
    }
    if (class->builtin == CLASS_NUMBER) place_label(machine, passed);
}

static void branch_on_nullish(MachineCode *machine, Virtual *value, Fact fact, Targets targets) {
    if (!may_be(fact, KIND_NULL)) {
        decide_on_word(machine, value, swapped(targets));
        return;
    }
    if (may_be_zero(fact)) {  // which is tagged 1
        branch_on_zero(machine, value, true, targets.if_true);
        compare(machine, value, word(machine, VALUE_NULL));
        decide(machine, CONDITION_EQ, targets);
        return;
    }
    compare(machine, value, word(machine, VALUE_NULL));
    decide(machine, CONDITION_LS, targets);
}

// The falsy words are 0, 1, 2 and 6; the others below 6 are integers.
static void branch_on_tagged(Selection *selection, const Instruction *user, Targets targets) {
    MachineCode *machine = selection->machine;
    Fact fact = operand(user, 0)->fact;
    Virtual *value = input(selection, user, 0);
    bool is_text = is_only(fact, KIND_STRING | KINDS_NULLISH);
    if (may_be(fact, KIND_NAN | KIND_MINUS_ZERO | KIND_STRING) && !is_text) {
        if (!has_fast_path(selection, user)) {
            Virtual *truth = new_virtual(machine);
            call_native(selection, NATIVE_value_truthy, truth, WORDS(value));
            decide_on_word(machine, truth, targets);
            return;
        }
        int slow = open_stub(machine);
        compare(machine, untag_or_leave(selection, user, 0, slow), word(machine, 0));
        close_with_native(selection, slow, NATIVE_value_truthy, user, (SlowPath){.answer = CONDITION_NE});
        decide(machine, CONDITION_NE, targets);
        return;
    }
    if (may_be(fact, KIND_FALSE) && may_be(fact, KINDS_RANGED)) {
        compare(machine, value, word(machine, VALUE_FALSE));
        branch(machine, CONDITION_EQ, targets.if_false);
        fact = fact_without(fact, KIND_FALSE);
    }
    if (may_be(fact, KIND_FALSE | KIND_NULL) || may_be_zero(fact)) {
        compare(machine, value, word(machine, may_be(fact, KIND_FALSE) ? VALUE_FALSE : VALUE_NULL));
        branch(machine, CONDITION_LS, targets.if_false);
    } else if (may_be(fact, KIND_UNDEFINED)) {
        branch_on_zero(machine, value, true, targets.if_false);
    }
    if (may_be(fact, KIND_STRING))
        branch_on_zero(machine, load(machine, NULL, THUMB_LDR, value, LENGTH_OFFSET), true, targets.if_false);
    branch(machine, CONDITION_ALWAYS, targets.if_true);
}

static void branch_on_predicate(Selection *selection, const Instruction *test, Targets targets) {
    MachineCode *machine = selection->machine;
    switch ((PredicateOperation)test->operation) {
    case OP_NOT: branch_on_input(selection, test, targets.if_false, targets.if_true); break;
    case OP_IS_NULLISH: branch_on_nullish(machine, input(selection, test, 0), operand(test, 0)->fact, targets); break;
    case OP_IS_INSTANCE:
        branch_unless_instance(selection, input(selection, test, 0), operand(test, 0)->fact, test->class,
                               targets.if_false);
        branch(machine, CONDITION_ALWAYS, targets.if_true);
        break;
    }
}

static void branch_on_test(Selection *selection, const Instruction *test, Targets targets) {
    MachineCode *machine = selection->machine;
    const Origin *outer = machine->note.origin;
    machine->note.origin = &test->origin;
    if (is_comparison(test->operation)) {
        branch_on_comparison(selection, test, targets);
    } else if (is_guard(test->operation)) {
        branch_unless_guard(selection, test, targets.if_false);
        branch(machine, CONDITION_ALWAYS, targets.if_true);
    } else {
        branch_on_predicate(selection, test, targets);
    }
    machine->note.origin = outer;
}

static bool is_folded(const Selection *selection, const Instruction *value) {
    return !is_constant(value) && selection->is_folded[value->id] && is_test(value->operation);
}

void branch_on_input(Selection *selection, const Instruction *user, int if_true, int if_false) {
    MachineCode *machine = selection->machine;
    Targets targets = {if_true, if_false};
    if (is_folded(selection, operand(user, 0))) {
        branch_on_test(selection, operand(user, 0), targets);
    } else if (user->domain == AS_TAGGED) {
        branch_on_tagged(selection, user, targets);
    } else if (user->domain == AS_I32) {
        decide_on_word(machine, input(selection, user, 0), targets);
    } else {
        Virtual *zero = displaced_virtual(machine, (MachinePlace){.kind = PLACE_CONSTANT});
        zero->high = word(machine, 0);
        Virtual *magnitude = double_magnitude(selection, new_pair(machine), input(selection, user, 0));
        Virtual *truth = new_virtual(machine);
        call_native(selection, NATIVE_double_less, truth, WORDS(zero, magnitude));
        decide_on_word(machine, truth, targets);
    }
}

void select_test_value(Selection *selection, const Instruction *test, Virtual *result, Representation representation) {
    MachineCode *machine = selection->machine;
    if (representation == AS_I32 && is_plain_call(selection, test)) {
        call_comparison(selection, test, result);
        return;
    }
    const Instruction *subject = operand(test, 0);
    if (representation == AS_I32 && test->operation == OP_NOT && test->domain == AS_I32 &&
        is_only(subject->fact, KINDS_BOOLEAN) && !is_folded(selection, subject)) {
        compute(machine, result, THUMB_EOR, input(selection, test, 0), word(machine, 1));
        return;
    }
    Targets targets = {new_label(machine->routine), new_label(machine->routine)};
    copy(machine, result, word(machine, representation == AS_I32 ? 1 : VALUE_TRUE));
    branch_on_test(selection, test, targets);
    place_label(machine, targets.if_false);
    copy(machine, result, word(machine, representation == AS_I32 ? 0 : VALUE_FALSE));
    place_label(machine, targets.if_true);
}
