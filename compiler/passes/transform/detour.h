// Computes one instruction's value a quicker way, which guards may leave for a cold block that does it the old way.
#pragma once

#include "compiler/ir/build.h"

// Zeroed, it is a trial: nothing is built, but facts are worked out and guards counted.
typedef struct Detour {
    Instruction *original;
    Builder builder;
    Block *cold;
    int guard_count;
    bool overflows;  // some result may not fit a word
} Detour;

// A value of the new code. In a trial only the constants and the old values exist.
typedef struct Term {
    Instruction *value;
    Fact fact;
} Term;

static inline Term term_of(Instruction *value) { return (Term){value, value->fact}; }
static inline bool is_fixed(Term term) { return is_only(term.fact, KIND_INTEGER) && term.fact.low == term.fact.high; }
static inline Term fixed_term(double number) { return (Term){NULL, fact_of_number(number)}; }

Detour begin_detour(Instruction *original);

// An operator on whole numbers, where the sign of a zero does not matter. One with a single operand ignores the second.
Term combine_terms(Detour *detour, Operation operation, Term left, Term right);
Term call_on_terms(Detour *detour, NativeId native, const Term *terms, int count, Fact result);

// Each gives the term as it is once the guard has held. No guard is built that is sure to hold.
Term guard_term(Detour *detour, Operation guard, Term term, Term other);
Term positive_term(Detour *detour, Term term);

// Gives the value that stands for `old`: the original, or an operand of it. The cold block computes that again, with
// the operators in `tree`, which it is made of.
Instruction *end_detour(Detour *detour, Term result, Instruction *old, InstructionList tree);
