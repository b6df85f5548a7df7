// A tagged number has a flaw in its fact that no raw form can hold. The search follows the flaw backwards, through
// values that have it too, to the nearest one that got it from nowhere else.
#include "tools/explain/numbers.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/support/text.h"

// A flaw is a set of kinds, in which KIND_INTEGER stands for the integers beyond 32 bits.
enum { KINDS_NOT_NUMBER = KINDS_ALL & ~KINDS_NUMBER, KIND_TOO_WIDE = KIND_INTEGER };

// The most telling come first: undefined also brings NaN with it, and a fraction a wide range.
static const struct {
    unsigned kinds;
    const char *words;
} flaws[] = {
    {KIND_UNDEFINED, "undefined"},     {KIND_NULL, "null"},
    {KIND_STRING, "a string"},         {KINDS_OBJECT, "an object"},
    {KINDS_BOOLEAN, "a boolean"},      {KIND_FRACTION, "a fraction"},
    {KIND_TOO_WIDE, "beyond 32 bits"}, {KIND_NAN, "NaN"},
    {KIND_MINUS_ZERO, "-0"},
};

static unsigned flaws_of(Fact fact) {
    Fact integers = fact_within(fact, KIND_INTEGER);
    return !integers.kinds || is_int32(integers) || is_uint32(integers) ? fact.kinds & ~KIND_TOO_WIDE : fact.kinds;
}

static int first_flaw(unsigned kinds) {
    int index = 0;
    while (!(flaws[index].kinds & kinds)) index++;
    return index;
}

// A value that has a flaw, and the step that was reached before it.
typedef struct Clue {
    Inflow inflow;
    unsigned flaw;
    int previous;
} Clue;

typedef LIST(Clue) Clues;

// Arithmetic makes NaN of what is no number, and any number of a string.
static unsigned flaws_that_cause(const Instruction *value, unsigned flaw) {
    if (!is_arithmetic(value->operation)) return flaw;
    if (flaw & KIND_NAN) flaw |= KIND_UNDEFINED;
    if (flaw & KIND_TOO_WIDE) flaw |= KIND_FRACTION;
    return flaw | KIND_STRING | KINDS_OBJECT;
}

static bool has_passed(const Clues *steps, int index, const Instruction *value) {
    for (; index >= 0; index = steps->items[index].previous)
        if (steps->items[index].inflow.value == value) return true;
    return false;
}

// The operator on the way back from a step to where the path last met `value`, if there is one.
static const Clue *operator_in_cycle(const Clues *steps, int index, const Instruction *value) {
    for (const Clue *step = &steps->items[index];; step = &steps->items[step->previous]) {
        if (is_arithmetic(step->inflow.value->operation)) return step;
        if (step->inflow.value == value) return NULL;
    }
}

// A sum that feeds itself has no first value with a wide range, so a cycle through an operator is a cause too.
static Clue find_cause(Arena *scratch, const Flows *flows, Clue start) {
    Clues steps = {0};
    Table seen = {0};
    PUSH(scratch, steps, start);
    Clue in_cycle = {0};
    FOR_EACH (Clue, step, steps) {
        const Instruction *value = step.inflow.value;
        Inflows inflows = inflows_of(scratch, flows, value);
        bool is_inherited = false;
        FOR_EACH (Inflow, inflow, inflows) {
            unsigned flaw = flaws_of(inflow.value->fact) & flaws_that_cause(value, step.flaw);
            if (!flaw) continue;
            is_inherited = true;
            if (!table_get(&seen, inflow.value)) {
                table_put(scratch, &seen, inflow.value, (void *)inflow.value);
                PUSH(scratch, steps, (Clue){inflow, flaws[first_flaw(flaw)].kinds, step_index});
            } else if (!in_cycle.flaw && has_passed(&steps, step_index, inflow.value)) {
                const Clue *found = operator_in_cycle(&steps, step_index, inflow.value);
                if (found) in_cycle = *found;
            }
        }
        if (!is_inherited) return step;
    }
    return in_cycle.flaw ? in_cycle : LAST(steps);
}

static const char *name_operator(Operation operation) {
    static const char *const names[OPERATION_COUNT] = {
        [OP_ADD] = "+",
        [OP_SUBTRACT] = "-",
        [OP_MULTIPLY] = "*",
        [OP_DIVIDE] = "/",
        [OP_REMAINDER] = "%",
        [OP_POWER] = "**",
        [OP_NEGATE] = "-",
        [OP_FLOOR_DIVIDE] = "/",
        [OP_TRUNC_DIVIDE] = "/",
        [OP_LESS] = "<",
        [OP_LESS_EQUAL] = "<=",
        [OP_GREATER] = ">",
        [OP_GREATER_EQUAL] = ">=",
    };
    return names[operation] ? names[operation] : operation_name(operation);
}

static const char *name_storage(Arena *arena, const Instruction *load) {
    if (load->operation == OP_LOAD_GLOBAL) return format_text(arena, "the global '%s'", load->global->name);
    if (load->operation == OP_LOAD_LOCAL) return "a variable that is assigned in a `try`";
    const Field *field = load->field;
    if (field->function || is_builtin(field->class))
        return format_text(arena, "the captured variable '%s'", field->member->name->text);
    return format_text(arena, "the field %s.%s", field->class->name, field->member->name->text);
}

static const char *describe_constant(const Clue *cause) {
    if (cause->flaw != KIND_UNDEFINED) return "a constant is";
    switch (cause->inflow.carrier->operation) {
    case OP_CALL:
    case OP_CALL_VIRTUAL:
    case OP_CALL_MEMBER:
    case OP_CALL_VALUE: return "an argument of a call is left out, or is";
    case OP_RETURN: return "a function may end without a result, giving";
    case OP_NEW: return "a field starts as";
    default: return "a variable may be left without a value, and so be";
    }
}

static const char *describe_operator(Arena *arena, const Clue *cause, const char *flaw) {
    const char *name = name_operator(cause->inflow.value->operation);
    if (cause->flaw == KIND_TOO_WIDE) return format_text(arena, "nothing bounds the result of a `%s`", name);
    return format_text(arena, "a `%s` may give %s", name, flaw);
}

static const char *describe_cause(Arena *arena, const Clue *cause) {
    const Instruction *value = cause->inflow.value;
    const char *flaw = flaws[first_flaw(cause->flaw)].words;
    bool is_missing = cause->flaw == KIND_UNDEFINED;
    Operation operation = value->operation;
    if (is_constant(value)) return format_text(arena, "%s %s", describe_constant(cause), flaw);
    if (is_arithmetic(operation)) return describe_operator(arena, cause, flaw);
    if (storage_of(value))
        return format_text(arena, is_missing ? "%s may be read before it is set, as %s" : "%s may hold %s",
                           name_storage(arena, value), flaw);
    if (operation == OP_PARAMETER)
        return format_text(arena, "%s is called by the runtime or with spread arguments, so a parameter may be %s",
                           value->block->function->name, flaw);
    if (operation == OP_GET_ELEMENT && is_missing)
        return "an index is not proved to be in bounds, or the array may have holes: the element may be undefined";
    if (operation == OP_CHAR_CODE_AT) return "an index is not proved to be within the string: the code may be NaN";
    if (operation == OP_GET_ENTRY || operation == OP_GET_KEYED || operation == OP_GET_MEMBER)
        return format_text(arena, is_missing ? "a property may be missing, and so be %s" : "a property may be %s",
                           flaw);
    if (operation == OP_CATCH) return format_text(arena, "what is caught may be %s", flaw);
    if (operation == OP_CALL_NATIVE)
        return format_text(arena, "the runtime's %s may give %s", value->native->symbol, flaw);
    return format_text(arena, "%s may be %s", operation == OP_GET_ELEMENT ? "an element" : "a value", flaw);
}

// The flaw of an operand is put first, since the result inherits it. Its flaw is 0 if there is none.
static Clue worst_flaw(const Instruction *instruction) {
    Clue worst = {.previous = -1};
    FOR_EACH (Instruction *, value, instruction->operands) {
        unsigned flaw = flaws_of(value->fact);
        if (flaw && (!worst.flaw || first_flaw(flaw) < first_flaw(worst.flaw)))
            worst = (Clue){{value, instruction}, flaws[first_flaw(flaw)].kinds, -1};
    }
    unsigned own = is_arithmetic(instruction->operation) ? flaws_of(instruction->fact) : 0;
    if (!worst.flaw && own) worst = (Clue){{instruction, instruction}, flaws[first_flaw(own)].kinds, -1};
    return worst;
}

static bool is_tagged_operator(const Instruction *instruction) {
    Operation operation = instruction->operation;
    if (!is_arithmetic(operation) && !has_trait(operation, ORDERS)) return false;
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!may_be(value->fact, KINDS_NUMBER)) return false;
    return instruction->domain == AS_TAGGED && operation != OP_TO_NUMBER;
}

static Finding explain_operator(const Flows *flows, Finding finding, Clue start) {
    const Instruction *instruction = start.inflow.carrier;
    Arena scratch = {0};
    Clue cause = find_cause(&scratch, flows, start);
    arena_release(&scratch);
    const char *flaw = flaws[first_flaw(start.flaw)].words;
    if (cause.inflow.value == instruction) {
        finding.reason = format_text(flows->arena, "its result may be %s", flaws[first_flaw(cause.flaw)].words);
        return finding;
    }
    finding.reason =
        format_text(flows->arena, "an operand may be %s, because %s", flaw, describe_cause(flows->arena, &cause));
    finding.cause = visible_place(is_constant(cause.inflow.value) ? cause.inflow.carrier : cause.inflow.value);
    return finding;
}

Findings explain_numbers(const Flows *flows, const CompileOptions *options,
                         bool (*is_wanted)(const void *context, const Finding *finding), const void *context) {
    Findings findings = {0};
    FOR_EACH (Function *, function, counted_reach(flows->counted)->live)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) {
                if (!(block->loop || is_hot(block)) || !is_tagged_operator(instruction)) continue;
                Finding finding = {visible_place(instruction), written_in(instruction), FORM_TAGGED,
                                   name_operator(instruction->operation), .reason = "`infer` is off"};
                // Small integers are added and compared as they are, so without a flaw a tag costs nothing.
                Clue start = worst_flaw(instruction);
                if (!start.flaw || !is_wanted(context, &finding)) continue;
                if (is_enabled(options, OPTIMIZE_INFER)) finding = explain_operator(flows, finding, start);
                PUSH(flows->arena, findings, finding);
            }
    return findings;
}
