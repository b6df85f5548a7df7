// Guard planning, by abstract interpretation of one region.
//
// One walk in order keeps for each value a *hope*: the fact that it would have if the guards chosen so far held. Where
// an operator would still need tagged numbers, a guard is added for its operands, and their hopes narrow. A value is
// guarded where it is made, so that one test serves all its users.
//
// Only what is likely to hold is asked. A number that may have a fraction probably has one, and a number that fills
// 32 bits, as a hash does, is probably not small.
#include "compiler/passes/analysis/guards.h"

#include <math.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/ir/representation.h"
#include "compiler/passes/infer/lattice.h"
#include "compiler/passes/infer/operators.h"
#include "compiler/passes/infer/ranges.h"

// In instructions. A tagged operator tests its operands' tags and its overflow; one on large integers uses doubles.
enum { TAG_TEST = 2, OVERFLOW_TEST = 2, GUARD = 2, RETAGGING = 3, PRODUCT_TEST = 6, THROUGH_DOUBLES = 100 };

enum { SMALL_BITS = 31, WORD_BITS = 32, SAFE_FACTOR_BITS = 27, SHORT_BITS = 16, PHI_DEPTH_LIMIT = 4 };

typedef struct Hope {
    Fact fact;
    int narrow_guard;   // one more than its index, or 0
    bool is_raw;        // it would not be without the guards
    bool is_in_bounds;  // an access whose index is guarded
} Hope;

typedef struct Planner {
    Arena *arena;
    const Regions *regions;
    const Region *region;
    const Demand *demands;
    Table hopes;  // by value
    InstructionList carried;
    GuardPlan plan;
} Planner;

static Hope *hope_of(Planner *planner, const Instruction *value) {
    Hope *hope = table_get(&planner->hopes, value);
    if (hope) return hope;
    hope = NEW(planner->arena, Hope);
    hope->fact = value->fact;
    table_put(planner->arena, &planner->hopes, value, hope);
    return hope;
}

static Fact hoped(Planner *planner, const Instruction *value) { return hope_of(planner, value)->fact; }

static bool is_inside(const Planner *planner, const Instruction *value) {
    if (planner->regions->of_block[value->block->id] != planner->region || value->block->is_cold) return false;
    if (value->operation == OP_PHI && value->block == planner->region->head) return planner->region->is_loop;
    return value->operation != OP_PARAMETER && value->operation != OP_RECEIVER && value->operation != OP_CATCH;
}

static bool is_whole(Fact fact) { return is_only(fact, KIND_INTEGER | KIND_MINUS_ZERO); }
static bool is_word(Fact fact) { return is_whole(fact) && is_int32(as_integers(fact)); }

static bool fills_word(Fact fact) {
    Fact integers = fact_within(fact, KIND_INTEGER);
    return !is_small_integer(integers) && is_integer_in(integers, INT32_MIN, UINT32_MAX);
}

// With its sign.
static int width_of(Fact fact) {
    int width = 1;
    while (width < 64 && (fact.low < -ldexp(0.5, width) || fact.high >= ldexp(0.5, width))) width++;
    return width;
}

static void add_guard(Planner *planner, Guard guard) {
    PUSH(planner->arena, planner->plan.guards, guard);
    if (guard.before || !planner->region->is_loop) planner->plan.gain -= GUARD;
}

static Instruction *place_after(const Planner *planner, const Instruction *value) {
    return is_inside(planner, value) ? first_after(value) : NULL;
}

static void guard_value(Planner *planner, Operation test, Instruction *value, Instruction *other) {
    add_guard(planner, (Guard){test, value, other, .before = place_after(planner, value)});
    Hope *hope = hope_of(planner, value);
    hope->fact = guarded_part(test, hope->fact, other ? other->fact : hope->fact);
}

static bool make_word(Planner *planner, Instruction *value, int depth);

// The common values of two facts for numbers, of which the second is a word's.
static Fact meet(Fact fact, Fact word) {
    Fact range =
        fact_of_range(fact.kinds & word.kinds & KIND_INTEGER, fmax(fact.low, word.low), fmin(fact.high, word.high));
    return join_facts(NULL, range, fact_within(fact, word.kinds & KIND_MINUS_ZERO));
}

// What the site's arrays hold, without the undefined of an index that misses.
static Fact items_of(Fact arrays, Fact element) {
    for (int i = 0; arrays.sites && i < arrays.sites->count; i++)
        if (arrays.sites->sites[i]->items && may_be(*arrays.sites->sites[i]->items, KIND_UNDEFINED)) return element;
    return arrays.sites ? fact_without(element, KIND_UNDEFINED) : element;
}

static void guard_bounds(Planner *planner, Instruction *access) {
    Hope *hope = hope_of(planner, access);
    if (access->in_bounds || hope->is_in_bounds || !make_word(planner, operand(access, 1), 0)) return;
    hope->is_in_bounds = true;
    PUSH(planner->arena, planner->plan.guards,
         (Guard){OP_IS_INDEX, operand(access, 1), NULL, access, GUARD_FOR_BOUNDS});
    if (access->operation == OP_GET_ELEMENT) hope->fact = items_of(operand(access, 0)->fact, hope->fact);
    if (access->operation == OP_CHAR_CODE_AT) hope->fact = fact_without(hope->fact, KIND_NAN);
}

static void join_choices(Planner *planner, const Instruction *phi) {
    Fact joined = {0};
    FOR_EACH (Instruction *, choice, phi->operands)
        if (!phi->block->predecessors.items[choice_index]->is_cold)
            joined = join_facts(NULL, joined, hoped(planner, choice));
    Hope *hope = hope_of(planner, phi);
    if (!joined.kinds || !is_whole(joined)) return;
    hope->is_raw = !fits_word(phi->fact) && is_word(joined);
    hope->fact = meet(hope->fact, joined);
}

// A phi of the header is a word if it starts as one and every turn gives it one.
static void carry_word(Planner *planner, Instruction *phi) {
    Hope *hope = hope_of(planner, phi);
    Operation test = fills_word(phi->fact) ? OP_IS_INT32 : OP_IS_SMALL;
    add_guard(planner, (Guard){test, .value = phi});
    hope->fact = guarded_part(OP_IS_INT32, hope->fact, hope->fact);
    hope->is_raw = true;
    PUSH(planner->arena, planner->carried, phi);
}

// Looks for the guard further back, where it may serve more users or save tagging.
static void sharpen_sources(Planner *planner, Instruction *value, int depth) {
    if (!is_inside(planner, value) || depth > PHI_DEPTH_LIMIT) return;
    if (value->operation == OP_GET_ELEMENT || value->operation == OP_CHAR_CODE_AT) {
        guard_bounds(planner, value);
    } else if (value->operation == OP_REFINE) {
        Instruction *source = operand(value, 0);
        bool is_tested = hoped(planner, source).kinds & ~value->fact.kinds & KINDS_NULLISH;
        if (!is_tested && make_word(planner, source, depth))
            hope_of(planner, value)->fact = meet(hoped(planner, value), hoped(planner, source));
    } else if (value->operation == OP_PHI && value->block != planner->region->head) {
        FOR_EACH (Instruction *, choice, value->operands)
            if (!value->block->predecessors.items[choice_index]->is_cold) make_word(planner, choice, depth + 1);
        join_choices(planner, value);
    }
}

static bool make_word(Planner *planner, Instruction *value, int depth) {
    if (is_word(hoped(planner, value))) return true;
    if (is_constant(value) || !is_likely_integer(hoped(planner, value))) return false;
    sharpen_sources(planner, value, depth);
    Fact fact = hoped(planner, value);
    if (is_word(fact)) return true;
    if (value->operation == OP_PHI && value->block == planner->region->head && planner->region->is_loop) {
        if (fills_word(fact) && fact.low >= 0 && fact.high > INT32_MAX) return false;
        carry_word(planner, value);
    } else if (is_word(fact_without(fact, KIND_UNDEFINED)) && fills_word(fact)) {
        guard_value(planner, OP_IS_DEFINED, value, NULL);
    } else if (fills_word(fact) ||
               (is_arithmetic(value->operation) && is_safe_integer(fact) && is_inside(planner, value))) {
        return false;
    } else {
        guard_value(planner, OP_IS_SMALL, value, NULL);
    }
    return is_word(hoped(planner, value));
}

// For a user that wants only the low bits.
static bool make_safe(Planner *planner, Instruction *value) {
    enum { ROOMY_BITS = 48 };
    Fact fact = hoped(planner, value);
    if (is_whole(fact) && width_of(fact) <= ROOMY_BITS) return true;
    if (make_word(planner, value, 0)) return true;
    fact = hoped(planner, value);
    if (is_constant(value) || !fills_word(fact) || !is_whole(fact_without(fact, KIND_UNDEFINED))) return false;
    if (may_be(fact, KIND_UNDEFINED)) guard_value(planner, OP_IS_DEFINED, value, NULL);
    return true;
}

// Of a word.
static void make_narrow(Planner *planner, Instruction *value, int bits) {
    Hope *hope = hope_of(planner, value);
    if (is_constant(value) || width_of(hope->fact) <= bits) return;
    Instruction *limit = constant_number(value->block->function->program, bits);
    if (hope->narrow_guard) {
        planner->plan.guards.items[hope->narrow_guard - 1].other = limit;
        hope->fact = guarded_part(OP_IS_NARROW, hope->fact, limit->fact);
        return;
    }
    guard_value(planner, OP_IS_NARROW, value, limit);
    hope->narrow_guard = planner->plan.guards.count;
}

static Fact hoped_result(Planner *planner, const Instruction *instruction) {
    return arithmetic_fact(instruction->operation, as_number(hoped(planner, operand(instruction, 0))),
                           as_number(hoped(planner, LAST(instruction->operands))));
}

static bool are_likely_integers(Planner *planner, const Instruction *instruction) {
    FOR_EACH (Instruction *, value, instruction->operands) {
        Fact fact = hoped(planner, value);
        if (!is_whole(fact) && !is_likely_integer(fact)) return false;
    }
    return true;
}

static bool make_words(Planner *planner, const Instruction *instruction) {
    bool are_words = true;
    FOR_EACH (Instruction *, value, instruction->operands) are_words &= make_word(planner, value, 0);
    return are_words;
}

static int tag_tests_of(const Instruction *instruction) {
    int cost = 0;
    FOR_EACH (Instruction *, value, instruction->operands) cost += is_small_integer(value->fact) ? 0 : TAG_TEST;
    return cost;
}

static void plan_wrapping(Planner *planner, Instruction *instruction) {
    if (can_wrap(instruction)) return;
    bool is_large = false;
    FOR_EACH (Instruction *, value, instruction->operands) {
        if (!make_safe(planner, value)) return;
        is_large |= fills_word(value->fact);
    }
    Instruction *left = operand(instruction, 0), *right = LAST(instruction->operands);
    if (!is_safe_integer(hoped_result(planner, instruction)) && !is_large && !is_constant(left) &&
        !is_constant(right)) {
        make_narrow(planner, left, SAFE_FACTOR_BITS);
        make_narrow(planner, right, SAFE_FACTOR_BITS);
    }
    if (is_safe_integer(hoped_result(planner, instruction)))
        planner->plan.gain += is_large ? THROUGH_DOUBLES : tag_tests_of(instruction) + OVERFLOW_TEST;
}

// Returns whether the product becomes `imul`. A large constant factor is a hash's or a random generator's.
static bool plan_product(Planner *planner, Instruction *product) {
    int widths[] = {width_of(hoped(planner, operand(product, 0))), width_of(hoped(planner, operand(product, 1)))};
    int wider = widths[1] > widths[0];
    Instruction *other = operand(product, !wider);
    if (is_constant(operand(product, wider)) || (is_constant(other) && widths[!wider] > SHORT_BITS - 2)) return false;
    if (widths[!wider] < SHORT_BITS - 1) {
        make_narrow(planner, operand(product, wider), SMALL_BITS - widths[!wider]);
        return false;
    }
    if (may_be(hoped_result(planner, product), KIND_MINUS_ZERO) && planner->demands[product->id] == DEMAND_EXACT)
        return false;
    PUSH(planner->arena, planner->plan.guards,
         (Guard){OP_PRODUCT_FITS, operand(product, 0), operand(product, 1), product, GUARD_FOR_PRODUCT});
    planner->plan.gain -= PRODUCT_TEST;
    return true;
}

static void make_positive(Planner *planner, Instruction *divisor) {
    Hope *hope = hope_of(planner, divisor);
    if (is_constant(divisor) || hope->fact.low > 0 || hope->fact.high <= 0) return;
    Instruction *zero = constant_number(divisor->block->function->program, 0);
    add_guard(planner, (Guard){OP_IS_INDEX, zero, divisor, .before = place_after(planner, divisor)});
    hope->fact = fact_of_integers(1, hope->fact.high);
}

static Fact plan_power(Planner *planner, Instruction *power) {
    Instruction *exponent = operand(power, 1);
    if (!is_integer_in(operand(power, 0)->fact, 2, 2) || is_constant(exponent) || !make_word(planner, exponent, 0))
        return power->fact;
    guard_value(planner, OP_IS_INDEX, exponent, constant_number(power->block->function->program, SMALL_BITS));
    planner->plan.gain += THROUGH_DOUBLES;
    return hoped_result(planner, power);
}

// Gives the hope for its result.
static Fact plan_exact(Planner *planner, Instruction *instruction) {
    Operation operation = instruction->operation;
    bool was_raw = fits_word(as_integers(instruction->fact)) && is_whole(instruction->fact);
    if (operation == OP_POWER && !was_raw) return plan_power(planner, instruction);
    if (was_raw || operation == OP_DIVIDE || !make_words(planner, instruction))
        return hoped_result(planner, instruction);
    bool is_imul = false;
    if (operation == OP_REMAINDER || operation == OP_FLOOR_DIVIDE) {
        make_positive(planner, operand(instruction, 1));
    } else if (!is_word(hoped_result(planner, instruction))) {
        if (operation == OP_MULTIPLY)
            is_imul = plan_product(planner, instruction);
        else
            FOR_EACH (Instruction *, value, instruction->operands) make_narrow(planner, value, SMALL_BITS);
    }
    Fact result = hoped_result(planner, instruction);
    if (is_imul) result = fact_of_native_type(N_INT);
    if (!is_word(result)) return result;
    planner->plan.gain += tag_tests_of(instruction) + OVERFLOW_TEST;
    if (operation == OP_MULTIPLY) planner->plan.gain += PRODUCT_TEST + RETAGGING;
    hope_of(planner, instruction)->is_raw = true;
    return result;
}

static void plan_arithmetic(Planner *planner, Instruction *instruction) {
    if (!are_likely_integers(planner, instruction)) return;
    bool wraps = planner->demands[instruction->id] == DEMAND_LOW_BITS && has_trait(instruction->operation, WRAPS);
    if (wraps) plan_wrapping(planner, instruction);
    hope_of(planner, instruction)->fact = wraps ? hoped_result(planner, instruction) : plan_exact(planner, instruction);
}

static bool is_stored_later(const Instruction *load) {
    Operation store = load->operation == OP_GET_BYTE ? OP_SET_BYTE : OP_SET_ELEMENT;
    enum { DISTANCE_LIMIT = 24 };
    const Instruction *later = load->next;
    for (int distance = 0; later && distance < DISTANCE_LIMIT; later = later->next, distance++)
        if (later->operation == store && !later->in_bounds &&
            underlying(operand(later, 0)) == underlying(operand(load, 0)) &&
            underlying(operand(later, 1)) == underlying(operand(load, 1)))
            return true;
    return false;
}

// A store is never guarded for its own sake, since it may be there to make the array longer.
static void plan_access(Planner *planner, Instruction *access) {
    enum { BOUNDS_TEST = 3 };
    if (!is_word(operand(access, 1)->fact) && make_word(planner, operand(access, 1), 0)) planner->plan.gain += TAG_TEST;
    if (!has_result(access) || access->in_bounds || !is_stored_later(access)) return;
    guard_bounds(planner, access);
    planner->plan.gain += BOUNDS_TEST;
}

// Any other user takes its operands tagged.
static void plan_escape(Planner *planner, const Instruction *user, int first) {
    for (int i = first; i < user->operands.count; i++) {
        Hope *hope = hope_of(planner, underlying(operand(user, i)));
        if (hope->is_raw) planner->plan.gain -= RETAGGING;
    }
}

static void plan_instruction(Planner *planner, Instruction *instruction) {
    Operation operation = instruction->operation;
    if (is_arithmetic(operation)) {
        plan_arithmetic(planner, instruction);
    } else if (has_trait(operation, ORDERS)) {
        bool was_raw = is_word(operand(instruction, 0)->fact) && is_word(operand(instruction, 1)->fact);
        if (!was_raw && are_likely_integers(planner, instruction) && make_words(planner, instruction))
            planner->plan.gain += tag_tests_of(instruction);
    } else if (is_bitwise(operation) || is_equality(operation) || is_guard(operation)) {
        if (operation == OP_IS_SMALL) make_word(planner, operand(instruction, 0), 0);
        FOR_EACH (Instruction *, value, instruction->operands)
            if (!is_word(value->fact) && is_word(hoped(planner, value))) planner->plan.gain += TAG_TEST;
    } else if (payload_of(operation) == PAYLOAD_BOUNDS) {
        plan_access(planner, instruction);
        plan_escape(planner, instruction, 2);
    } else if (operation == OP_REFINE) {
        Fact source = hoped(planner, operand(instruction, 0));
        if (is_whole(source)) hope_of(planner, instruction)->fact = meet(instruction->fact, source);
    } else if (operation == OP_PHI) {
        if (instruction->block == planner->region->head) return;
        join_choices(planner, instruction);
        if (hope_of(planner, instruction)->is_raw) planner->plan.gain += RETAGGING;
    } else {
        plan_escape(planner, instruction, 0);
    }
}

static void plan_back_edges(Planner *planner, Instruction *phi) {
    FOR_EACH (Block *, latch, phi->block->predecessors) {
        if (planner->regions->of_block[latch->id] != planner->region || latch->is_cold) continue;
        Instruction *next = operand(phi, latch_index);
        if (make_word(planner, next, 0) && is_int32(hoped(planner, next))) continue;
        Operation test = fills_word(phi->fact) ? OP_IS_INT32 : OP_IS_SMALL;
        add_guard(planner, (Guard){test, next, .before = latch->last});
    }
}

// A phi that is not a word would box one that its loop gives it, though no operator there asks.
static void carry_full_words(Planner *planner) {
    for (Instruction *phi = planner->region->head->first; phi->operation == OP_PHI; phi = phi->next) {
        if (!fills_word(phi->fact) || fits_word(phi->fact) || planner->demands[phi->id] != DEMAND_EXACT) continue;
        if (make_word(planner, phi, 0)) planner->plan.gain += THROUGH_DOUBLES;
    }
}

// What a region leaves to a phi outside it meets the general version's value, and so is tagged again.
static void plan_exits(Planner *planner, const Block *block) {
    FOR_EACH (Block *, next, block->successors) {
        if (next != planner->region->head && planner->regions->of_block[next->id] == planner->region) continue;
        for (const Instruction *phi = next->first; phi->operation == OP_PHI; phi = phi->next)
            if (hope_of(planner, underlying(operand(phi, predecessor_index(next, block))))->is_raw)
                planner->plan.gain -= RETAGGING;
    }
}

GuardPlan plan_guards(Arena *arena, const Regions *regions, const Region *region, const Demand *demands) {
    Planner planner = {arena, regions, region, .demands = demands};
    if (region->is_loop) carry_full_words(&planner);
    FOR_EACH (Block *, block, region->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) plan_instruction(&planner, instruction);
    FOR_EACH (Instruction *, phi, planner.carried) plan_back_edges(&planner, phi);
    FOR_EACH (Block *, block, region->blocks)
        if (!region->is_loop) plan_exits(&planner, block);
    return planner.plan;
}

static bool may_come_to_wrap(const Instruction *instruction) {
    if (!has_trait(instruction->operation, WRAPS)) return false;
    FOR_EACH (Instruction *, value, instruction->operands)
        if (may_be(value->fact, KIND_FRACTION) || !is_only(value->fact, KINDS_NUMERIC)) return false;
    return true;
}

Demand *find_hopeful_demands(Arena *arena, const Function *function) {
    return find_demands(arena, function, may_come_to_wrap);
}
