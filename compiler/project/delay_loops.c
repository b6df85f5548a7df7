// Recognises a delay loop, and estimates its speed under pxt.
//
// A delay loop tests variables against a bound, and changes nothing but those variables. Its body may hold other
// delay loops. pxt compiles each operator by itself, so one pass costs the sum of its parts. The prices below were
// measured by running pxt's own hex in the emulator, with every value a small integer.
#include "compiler/project/delay_loops.h"

#include <math.h>

#include "compiler/check/check.h"

static const LoopCycles jump_price = {6, 5}, comparison_price = {17, 16}, truth_test_price = {79, 43},
                        step_price = {21, 20}, global_price = {2, 2}, field_price = {11, 11};

static const LoopCycles operator_prices[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS] = {25, 25},       [TOKEN_MINUS] = {25, 25},       [TOKEN_STAR] = {71, 39},
    [TOKEN_SLASH] = {1060, 284},   [TOKEN_AMPERSAND] = {25, 25},   [TOKEN_BAR] = {25, 25},
    [TOKEN_SHIFT_LEFT] = {34, 33}, [TOKEN_SHIFT_RIGHT] = {34, 33}, [TOKEN_SHIFT_RIGHT_UNSIGNED] = {34, 33},
};

typedef struct Estimate {
    Checker *checker;
    const Node *loop;
    LoopCycles total;
    int step_count;
} Estimate;

static void charge(Estimate *estimate, LoopCycles price) {
    estimate->total.on_m0 += price.on_m0;
    estimate->total.on_m4 += price.on_m4;
}

typedef struct Search {
    const Symbol *symbol;
    bool is_found;
} Search;

static void search_symbol(void *context, Node *node) {
    Search *search = context;
    search->is_found |= node->symbol == search->symbol;
    visit_children(node, search_symbol, search);
}

static bool is_tested(const Estimate *estimate, const Symbol *symbol) {
    Search search = {symbol, false};
    search_symbol(&search, estimate->loop->loop.condition);
    return search.is_found;
}

// Each of the functions that follow gives whether the code is of its form, and adds what that costs.

static bool price_variable(Estimate *estimate, Node *node) {
    node = skip_casts(node);
    const Symbol *symbol = node->symbol;
    if (node->kind != NODE_IDENTIFIER && node->kind != NODE_MEMBER) return false;
    if (!symbol || !(symbol->flags & (SYMBOL_VARIABLE | SYMBOL_FIELD))) return false;
    if (symbol->flags & (SYMBOL_GLOBAL | SYMBOL_STATIC)) {
        charge(estimate, global_price);
        return true;
    }
    if (node->kind == NODE_IDENTIFIER) return true;
    charge(estimate, field_price);
    return node->access.object->kind == NODE_THIS || price_variable(estimate, node->access.object);
}

static bool price_counter(Estimate *estimate, Node *node) {
    if (!price_variable(estimate, node) || !is_tested(estimate, skip_casts(node)->symbol)) return false;
    price_variable(estimate, node);  // it is stored too
    charge(estimate, step_price);
    estimate->step_count++;
    return true;
}

static bool price_operand(Estimate *estimate, Node *node) {
    node = skip_casts(node);
    if (expression_constant(estimate->checker, node).kind == FOLDED_NUMBER) return true;
    if (node->kind == NODE_UPDATE) return price_counter(estimate, node->unary.operand);
    if (node->kind != NODE_BINARY) return price_variable(estimate, node);
    LoopCycles price = operator_prices[node->binary.op];
    charge(estimate, price);
    return price.on_m0 && price_operand(estimate, node->binary.left) && price_operand(estimate, node->binary.right);
}

static bool price_condition(Estimate *estimate, Node *node) {
    node = skip_casts(node);
    if (node->kind != NODE_BINARY || !token_is(node->binary.op, IS_COMPARISON)) {
        charge(estimate, truth_test_price);
        return price_operand(estimate, node);
    }
    charge(estimate, comparison_price);
    return price_operand(estimate, node->binary.left) && price_operand(estimate, node->binary.right);
}

// The `amount` of `i += amount`, `i = i - amount` and the like, or NULL.
static Node *step_amount(const Node *assignment) {
    const Node *sum = assignment->binary.op == TOKEN_ASSIGN ? skip_casts(assignment->binary.right) : assignment;
    if (sum != assignment && (sum->kind != NODE_BINARY || sum->binary.left->symbol != assignment->binary.left->symbol))
        return NULL;
    return sum->binary.op == TOKEN_PLUS || sum->binary.op == TOKEN_MINUS ? sum->binary.right : NULL;
}

// In a body only a step of one counts, since `while (angle > 360) angle -= 360` is arithmetic.
static bool price_step(Estimate *estimate, Node *node, bool is_in_body) {
    if (node->kind == NODE_UPDATE) return price_counter(estimate, node->unary.operand);
    Node *amount = node->kind == NODE_ASSIGN ? step_amount(node) : NULL;
    if (!amount || (is_in_body && fabs(expression_constant(estimate->checker, amount).number) != 1)) return false;
    return price_counter(estimate, node->binary.left) && price_operand(estimate, amount);
}

static bool price_body(Estimate *estimate, Node *node) {
    switch (node->kind) {
    case NODE_EMPTY: return true;
    case NODE_EXPRESSION: return price_step(estimate, node->operand, true);
    case NODE_BLOCK:
        FOR_EACH (Node *, statement, node->list)
            if (!price_body(estimate, statement)) return false;
        return true;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        charge(estimate, comparison_price);  // the test that ends it
        return delay_loop_cycles(estimate->checker, node).on_m0;
    default: return false;
    }
}

LoopCycles delay_loop_cycles(Checker *checker, const Node *loop) {
    Estimate estimate = {checker, loop, jump_price, 0};
    bool only_counts = loop->loop.condition && price_condition(&estimate, loop->loop.condition) &&
                       (!loop->loop.step || price_step(&estimate, loop->loop.step, false)) &&
                       price_body(&estimate, loop->loop.body);
    return only_counts && estimate.step_count ? estimate.total : (LoopCycles){0};
}
