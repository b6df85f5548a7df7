// What is known about a value: its kinds, the range of its numbers, and the objects it can be.
//
// A fact comes from operations and dataflow alone, never from a type annotation.
#pragma once

#include "compiler/support/name.h"
#include "runtime/core/kinds.h"

// Stands for many objects: all instances of a class, all closures of a function, or all arrays or maps made at one
// place.
typedef struct Site {
    int id;
    struct Class *class;
    struct Function *function;       // of a closure
    struct Instruction *allocation;  // of an array or a map
    const struct Fact *items;        // of an array or a map: all that it may hold
} Site;

// Sorted by id and interned, so equal sets are one pointer.
typedef struct SiteSet {
    struct SiteSet *same_hash;
    int id;
    Kinds kinds;
    int count;
    const Site *sites[];
} SiteSet;

// A zeroed fact admits no value: code that has it is never reached.
typedef struct Fact {
    Kinds kinds;
    bool is_literal;       // with KIND_STRING: it is one of the program's constants, of which each has one address
    bool is_ascii;         // with KIND_STRING: none of its code units is above 127
    double low, high;      // with KINDS_RANGED. An integer bound may be infinite: the value then may be too
    const Name *text;      // with KIND_STRING: the only string it can be, or NULL
    const SiteSet *sites;  // with KINDS_TRACKED: NULL when any object of those kinds is possible
} Fact;

Fact fact_of_kinds(Kinds kinds);
Fact fact_of_integers(double low, double high);
Fact fact_of_number(double number);
Fact fact_of_text(const Name *text);

static inline bool may_be(Fact fact, Kinds kinds) { return (fact.kinds & kinds) != 0; }
static inline bool is_only(Fact fact, Kinds kinds) { return (fact.kinds & ~kinds) == 0; }

// The fact for those of its values that have one of the kinds. Its sites may go on listing others.
Fact fact_within(Fact fact, Kinds kinds);
static inline Fact fact_without(Fact fact, Kinds kinds) { return fact_within(fact, KINDS_ALL & ~kinds); }

// Whether every value is a whole number from low to high, and not -0.
bool is_integer_in(Fact fact, double low, double high);
bool is_small_integer(Fact fact);
bool is_int32(Fact fact);
bool is_uint32(Fact fact);

// JavaScript's ToInt32.
int32_t wrap_to_int32(double number);

// Whether === on two such values compares their words: no equal strings or boxed numbers can lie at two addresses.
bool are_equal_by_identity(Fact first, Fact second);

bool may_be_small_integer(Fact fact);
bool may_be_boxed_number(Fact fact);
bool may_be_zero(Fact fact);
bool may_be_truthy(Fact fact);
bool may_be_falsy(Fact fact);
