// Builds the graph that narrowing walks: each reference is left with the point in its function where it stands.
#include <limits.h>

#include "compiler/check/checker.h"

// A statement that `break` or `continue` can lead to.
typedef struct JumpTarget {
    Node *node;
    FlowNode *breaks, *continues;
    struct JumpTarget *outer;
} JumpTarget;

typedef struct FlowBuilder {
    Checker *checker;
    FlowNode *current;
    JumpTarget *targets;
    int finalizer_count;
} FlowBuilder;

// Where a condition leads.
typedef struct Branches {
    FlowNode *if_true, *if_false;
} Branches;

static void walk(void *context, Node *node);

// Looks through what neither changes a value nor names a type for it.
Node *skip_non_null(Node *node) {
    while (node->kind == NODE_NON_NULL || node->kind == NODE_CHAIN) node = node->operand;
    return node;
}

// A quick stand-in for a reference that narrowing can follow: equal references have equal labels. Otherwise NULL.
const void *reference_label(Node *node) {
    node = skip_non_null(node);
    if (node->kind == NODE_IDENTIFIER || node->kind == NODE_MEMBER) return node->name;
    if (node->kind == NODE_THIS) return token_text(TOKEN_THIS);
    return node->kind == NODE_INDEX ? token_text(TOKEN_OPEN_BRACKET) : NULL;
}

static FlowNode *new_flow(FlowBuilder *builder, FlowKind kind, Node *node, FlowNode *before) {
    FlowNode *flow = NEW(builder->checker->arena, FlowNode);
    *flow = (FlowNode){.kind = kind, .id = ++builder->checker->flow_count, .node = node, .before = before};
    return flow;
}

static FlowNode *follow(FlowBuilder *builder, FlowKind kind, Node *node, FlowNode *before) {
    return before ? new_flow(builder, kind, node, before) : NULL;
}

static FlowNode *join(FlowBuilder *builder, FlowNode *first, FlowNode *second) {
    if (!first || !second || first == second) return first ? first : second;
    FlowNode *flow = new_flow(builder, FLOW_JOIN, NULL, first);
    flow->other = second;
    return flow;
}

static FlowNode *region(FlowBuilder *builder, FlowNode *before, int first_assignment) {
    FlowNode *flow = follow(builder, FLOW_REGION, NULL, before);
    if (flow) flow->first_assignment = first_assignment;
    if (flow) flow->end_assignment = builder->checker->assignments.count;
    return flow;
}

static bool mark_tested(Checker *checker, Node *node) {
    node = skip_non_null(node);
    if (node->kind == NODE_UNARY && node->unary.op == TOKEN_TYPEOF) node = node->unary.operand;
    if (node->kind == NODE_ASSIGN) node = node->binary.left;
    const void *label = reference_label(node);
    if (label) table_put(checker->arena, &checker->tested_names, label, node);
    return label;
}

// Whether the condition may say something about a reference.
static bool mark_condition(Checker *checker, Node *node) {
    node = skip_non_null(node);
    if (node->kind == NODE_CALL) {
        Node *callee = skip_non_null(node->call.callee);
        bool is_telling = callee->kind == NODE_MEMBER && mark_tested(checker, callee->access.object);
        FOR_EACH (Node *, argument, node->call.arguments) {
            is_telling |= mark_condition(checker, argument);
            is_telling |= mark_tested(checker, argument);
        }
        return is_telling;
    }
    if (node->kind == NODE_UNARY && node->unary.op == TOKEN_NOT) return mark_condition(checker, node->unary.operand);
    if (node->kind != NODE_BINARY) return reference_label(node);
    TokenKind op = node->binary.op;
    if (op == TOKEN_AND || op == TOKEN_OR) {
        bool left = mark_condition(checker, node->binary.left);
        return mark_condition(checker, node->binary.right) || left;
    }
    if (op != TOKEN_INSTANCEOF && op != TOKEN_IN && !token_is(op, IS_EQUALITY)) return false;
    bool left = mark_tested(checker, node->binary.left);
    return mark_tested(checker, node->binary.right) || left;
}

static Branches walk_condition(FlowBuilder *builder, Node *node) {
    if (node->kind == NODE_UNARY && node->unary.op == TOKEN_NOT) {
        Branches operand = walk_condition(builder, node->unary.operand);
        return (Branches){operand.if_false, operand.if_true};
    }
    if (node->kind == NODE_BINARY && (node->binary.op == TOKEN_AND || node->binary.op == TOKEN_OR)) {
        bool is_and = node->binary.op == TOKEN_AND;
        Branches left = walk_condition(builder, node->binary.left);
        builder->current = is_and ? left.if_true : left.if_false;
        Branches right = walk_condition(builder, node->binary.right);
        if (is_and) return (Branches){right.if_true, join(builder, left.if_false, right.if_false)};
        return (Branches){join(builder, left.if_true, right.if_true), right.if_false};
    }
    walk(builder, node);
    FlowNode *flow = builder->current;
    if (!mark_condition(builder->checker, node))
        return (Branches){node->kind == NODE_FALSE ? NULL : flow, node->kind == NODE_TRUE ? NULL : flow};
    return (Branches){follow(builder, FLOW_TRUE, node, flow), follow(builder, FLOW_FALSE, node, flow)};
}

static FlowNode *walk_from(FlowBuilder *builder, FlowNode *start, Node *node) {
    builder->current = start;
    if (node) walk(builder, node);
    return builder->current;
}

// A variable assigned by an inner function or in a loop may change at any time.
static void note_variable_change(Checker *checker, Node *identifier) {
    Symbol *symbol = identifier_symbol(checker, identifier);
    if (!symbol) return;
    const Scope *home = symbol->declaration->scope;
    int end = identifier->parent->span.end;
    for (const Node *node = identifier; node && node != home->owner; node = node->parent)
        if (node_is(node, IS_FUNCTION | IS_LOOP)) end = INT_MAX;
    symbol->facts->last_assignment = MAX(symbol->facts->last_assignment, end);
}

// Takes a target, a pattern of targets, or a declaration.
static void note_assignment(FlowBuilder *builder, Node *node) {
    node = skip_casts(node);
    switch (node->kind) {
    case NODE_ARRAY:
    case NODE_OBJECT:
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN:
        FOR_EACH (Node *, part, node->list) note_assignment(builder, part);
        return;
    case NODE_PROPERTY: note_assignment(builder, node->property.value); return;
    case NODE_SPREAD: note_assignment(builder, node->operand); return;
    case NODE_ASSIGN: note_assignment(builder, node->binary.left); return;
    case NODE_HOLE: return;
    case NODE_IDENTIFIER: note_variable_change(builder->checker, node); break;
    case NODE_VARIABLE:
    case NODE_BINDING:
        if (!node->variable.pattern) break;
        note_assignment(builder, node->variable.pattern);
        return;
    default: break;
    }
    PUSH(builder->checker->arena, builder->checker->assignments, node);
    builder->current = follow(builder, FLOW_ASSIGNMENT, node, builder->current);
}

static void walk_loop(FlowBuilder *builder, Node *node, JumpTarget *target) {
    bool is_each = node->kind == NODE_FOR_OF || node->kind == NODE_FOR_IN;
    walk_from(builder, builder->current, is_each ? node->each.subject : node->loop.start);
    FlowNode *head = builder->current = region(builder, builder->current, builder->checker->assignments.count);
    Branches test = {head, is_each ? head : NULL};
    if (is_each) {
        walk(builder, node->each.target);
        if (node->each.target->kind != NODE_VARIABLES) note_assignment(builder, node->each.target);
        walk(builder, node->each.body);
    } else if (node->kind == NODE_DO) {
        walk(builder, node->loop.body);
        builder->current = join(builder, builder->current, target->continues);
        test = walk_condition(builder, node->loop.condition);
    } else {
        if (node->loop.condition) test = walk_condition(builder, node->loop.condition);
        FlowNode *end = walk_from(builder, test.if_true, node->loop.body);
        walk_from(builder, join(builder, end, target->continues), node->loop.step);
    }
    if (head) head->end_assignment = builder->checker->assignments.count;
    builder->current = test.if_false;
}

static void walk_switch(FlowBuilder *builder, Node *node) {
    walk(builder, node->selection.value);
    mark_tested(builder->checker, node->selection.value);
    bool has_default = false;
    FOR_EACH (Node *, clause, node->selection.body) {
        Node *value = clause->selection.value;
        has_default |= !value;
        walk_from(builder, builder->current, value);
        if (value && node->selection.value->kind == NODE_TRUE) mark_condition(builder->checker, value);
    }
    FlowNode *start = builder->current;
    builder->current = NULL;
    FOR_EACH (Node *, clause, node->selection.body) {
        FlowNode *chosen = follow(builder, FLOW_CASE, clause->selection.value ? clause : node, start);
        builder->current = join(builder, builder->current, chosen);
        FOR_EACH (Node *, statement, clause->selection.body) walk(builder, statement);
    }
    if (!has_default) builder->current = join(builder, builder->current, follow(builder, FLOW_CASE, node, start));
}

static void walk_breakable(FlowBuilder *builder, Node *node) {
    JumpTarget target = {.node = node, .outer = builder->targets};
    int first_assignment = builder->checker->assignments.count, finalizer_count = builder->finalizer_count;
    builder->targets = &target;
    if (node->kind == NODE_SWITCH)
        walk_switch(builder, node);
    else if (node->kind == NODE_LABELED)
        walk(builder, node->operand);
    else
        walk_loop(builder, node, &target);
    builder->targets = target.outer;
    // A jump may have run a `finally` on its way.
    if (builder->finalizer_count != finalizer_count) target.breaks = region(builder, target.breaks, first_assignment);
    builder->current = join(builder, builder->current, target.breaks);
}

static bool has_label(const Node *node, const Name *label) {
    for (; node->kind == NODE_LABELED; node = node->parent)
        if (node->name == label) return true;
    return false;
}

static bool leads_to(const Node *jump, const Node *target) {
    if (jump->kind == NODE_BREAK) return jump->name == target->name;
    bool is_loop = target->kind != NODE_SWITCH && target->kind != NODE_LABELED;
    return is_loop && (!jump->name || has_label(target->parent, jump->name));
}

static void walk_jump(FlowBuilder *builder, Node *node) {
    JumpTarget *target = builder->targets;
    while (target && !leads_to(node, target->node)) target = target->outer;
    bool is_break = node->kind == NODE_BREAK;
    if (target) {
        FlowNode **arrivals = is_break ? &target->breaks : &target->continues;
        *arrivals = join(builder, *arrivals, builder->current);
    } else if (node->name) {
        ERROR_AT_NAME(builder->checker, node, "no enclosing %s has the label '%s'", is_break ? "statement" : "loop",
                      node->name->text);
    } else {
        ERROR_AT(builder->checker, node, "%s",
                 is_break ? "'break' must be inside a loop or a switch" : "'continue' must be inside a loop");
    }
    builder->current = NULL;
}

static void walk_try(FlowBuilder *builder, Node *node) {
    FlowNode *start = builder->current;
    int first_assignment = builder->checker->assignments.count;
    FlowNode *end = walk_from(builder, start, node->attempt.body);
    if (node->attempt.handler) {
        FlowNode *caught = walk_from(builder, region(builder, start, first_assignment), node->attempt.variable);
        end = join(builder, end, walk_from(builder, caught, node->attempt.handler));
    }
    if (node->attempt.finalizer) {
        builder->finalizer_count++;
        int first_final = builder->checker->assignments.count;
        bool completes = walk_from(builder, region(builder, start, first_assignment), node->attempt.finalizer);
        end = completes ? region(builder, end, first_final) : NULL;
    }
    builder->current = end;
}

static void walk_function(FlowBuilder *outer, Node *node) {
    bool is_expression = node->kind == NODE_ARROW || node->kind == NODE_FUNCTION_VALUE;
    FlowBuilder builder = {.checker = outer->checker};
    builder.current = new_flow(outer, FLOW_START, node, is_expression ? outer->current : NULL);
    visit_children(node, walk, &builder);
    node->scope->end_is_reached = builder.current;
}

static void walk_assignment(FlowBuilder *builder, Node *node) {
    walk(builder, node->binary.left);
    FlowNode *skipped = token_is(node->binary.op, IS_LOGICAL) ? builder->current : NULL;
    walk(builder, node->binary.right);
    note_assignment(builder, node->binary.left);
    builder->current = join(builder, builder->current, skipped);
}

static void walk_binary(FlowBuilder *builder, Node *node) {
    if (node->binary.op == TOKEN_AND || node->binary.op == TOKEN_OR) {
        Branches branches = walk_condition(builder, node);
        builder->current = join(builder, branches.if_true, branches.if_false);
        return;
    }
    walk(builder, node->binary.left);
    FlowNode *skipped = node->binary.op == TOKEN_COALESCE ? builder->current : NULL;
    walk(builder, node->binary.right);
    builder->current = join(builder, builder->current, skipped);
}

// What follows the node's children.
static void finish(FlowBuilder *builder, Node *node) {
    Checker *checker = builder->checker;
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_THIS:
    case NODE_MEMBER:
    case NODE_INDEX: node->flow = builder->current; break;
    case NODE_UPDATE: note_assignment(builder, node->unary.operand); break;
    case NODE_VARIABLE:
        if (node->flags & NODE_CONST && node->variable.initializer && node->variable.initializer->kind == NODE_BINARY)
            mark_condition(checker, node->variable.initializer);
        note_assignment(builder, node);
        break;
    case NODE_RETURN:
    case NODE_THROW: builder->current = NULL; break;
    case NODE_EXPRESSION: {
        Node *call = node->operand;
        const void *label = call->kind == NODE_CALL ? reference_label(call->call.callee) : NULL;
        if (!label || !table_get(&checker->ending_names, label)) break;
        mark_condition(checker, call);
        builder->current = follow(builder, FLOW_CALL, call, builder->current);
        break;
    }
    default: break;
    }
}

static void walk(void *context, Node *node) {
    FlowBuilder *builder = context;
    switch (node->kind) {
    case NODE_IF:
    case NODE_CONDITIONAL: {
        Branches test = walk_condition(builder, node->branch.condition);
        FlowNode *then = walk_from(builder, test.if_true, node->branch.then);
        builder->current = join(builder, then, walk_from(builder, test.if_false, node->branch.otherwise));
        break;
    }
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
    case NODE_FOR_OF:
    case NODE_FOR_IN:
    case NODE_SWITCH:
    case NODE_LABELED: walk_breakable(builder, node); break;
    case NODE_BREAK:
    case NODE_CONTINUE: walk_jump(builder, node); break;
    case NODE_TRY: walk_try(builder, node); break;
    case NODE_ASSIGN: walk_assignment(builder, node); break;
    case NODE_BINARY: walk_binary(builder, node); break;
    case NODE_FIELD:
    case NODE_STATIC_BLOCK: walk_function(builder, node); break;
    default:
        if (is_type_node(node)) break;
        if (is_function_node(node)) {
            walk_function(builder, node);
        } else {
            visit_children(node, walk, builder);
            finish(builder, node);
        }
    }
}

void build_flow(Checker *checker, Node *file) { walk_function(&(FlowBuilder){.checker = checker}, file); }
