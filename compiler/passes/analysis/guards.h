// Chooses the guards under which a region's arithmetic could be done on raw words, and says what that would save.
//
// It is all guesswork: a plan changes speed and size, but whatever it holds, the program does the same.
#pragma once

#include "compiler/passes/analysis/demand.h"
#include "compiler/passes/analysis/regions.h"

typedef enum GuardPurpose {
    GUARD_FOR_VALUE,
    GUARD_FOR_BOUNDS,   // the access that follows is then in bounds; the second operand is to be its object's length
    GUARD_FOR_PRODUCT,  // the product that follows can then be `imul`
} GuardPurpose;

typedef struct Guard {
    Operation test;
    Instruction *value, *other;  // its operands
    Instruction *before;         // NULL on the way in, where a phi of the head stands for what it starts as
    GuardPurpose purpose;
} Guard;

typedef struct GuardPlan {
    LIST(Guard) guards;  // those of one value in the order in which they must be tested
    int gain;            // instructions saved on each way through, roughly
} GuardPlan;

// By value id: a function's demands, as they would be if all that may be an integer were.
Demand *find_hopeful_demands(Arena *arena, const Function *function);

GuardPlan plan_guards(Arena *arena, const Regions *regions, const Region *region, const Demand *demands);
