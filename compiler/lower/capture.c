// Capture analysis. One walk in the order of execution notes when each variable is stored to and captured.
#include "compiler/lower/capture.h"

#include <limits.h>

#include "compiler/ir/program.h"

// A loop being walked.
struct Repetition {
    const Repetition *outer;
    int start;
};

typedef struct Walk {
    Captures *captures;
    Arena *arena;
    Frame *frame;
    const Repetition *repetition;
    LIST(Frame *) frames;
    VariableList variables;
} Walk;

static void walk_node(void *context, Node *node);

static int tick(Walk *walk) { return ++walk->captures->clock; }

static void walk_if_present(Walk *walk, Node *node) {
    if (node) walk_node(walk, node);
}

static bool holds_var(const Node *node) { return is_function_node(node) || node->kind == NODE_STATIC_BLOCK; }

bool is_static_symbol(const Symbol *symbol) {
    if (symbol->flags & (SYMBOL_GLOBAL | SYMBOL_STATIC)) return true;
    if (symbol->flags & SYMBOL_MEMBER) return false;
    if (!(symbol->flags & (SYMBOL_VARIABLE | SYMBOL_FUNCTION)) || symbol->declaration->flags & NODE_AMBIENT)
        return true;
    if (!(symbol->flags & SYMBOL_VAR)) return false;
    const Node *holder = symbol->declaration;
    while (holder && !holds_var(holder)) holder = holder->parent;
    return !holder;
}

Node *enclosing_static_member(const Node *node) {
    Node *holder = node->parent;
    while (holder && holder->kind != NODE_FIELD && (!holds_var(holder) || holder->kind == NODE_ARROW))
        holder = holder->parent;
    return holder && holder->flags & NODE_STATIC ? holder : NULL;
}

Node *declared_constructor(const Node *class_node) {
    FOR_EACH (Node *, member, class_node->shape.members)
        if (member->kind == NODE_CONSTRUCTOR && member->function.body) return member;
    return NULL;
}

// Scopes, frames and variables

static LocalScope *open_scope(Walk *walk, const Node *node) {
    LocalScope *scope = NEW(walk->arena, LocalScope);
    *scope = (LocalScope){.frame = walk->frame, .repetition = walk->repetition};
    table_put(walk->arena, &walk->captures->scopes, node, scope);
    return scope;
}

// MakeCode gives a function that captures nothing a single closure, and its own packages were written for that.
static bool may_share_closures(const Walk *walk, const Frame *frame) {
    const Source *source = frame->node->span.source;
    return source->is_library || source->is_bundled ||
           (frame->parent == &walk->captures->top_level && !frame->repetition);
}

static bool has_own_this(const Node *function) {
    return function->flags & NODE_OWN_THIS || function->function.this_type;
}

// Whether the nearest code around the function that has a `this` of its own is that of a class's instances.
static bool is_inside_method(const Node *function) {
    for (const Node *outer = function->parent; outer; outer = outer->parent) {
        bool is_member = outer->parent && outer->parent->kind == NODE_CLASS;
        if (is_member) return is_function_node(outer) && !(outer->flags & NODE_STATIC);
        if (is_function_node(outer) && has_own_this(outer)) return false;
    }
    return false;
}

static ThisRule this_rule_of(const Checker *checker, const Node *node) {
    if (node->kind == NODE_ARROW) return THIS_IS_OUTER;
    bool is_function = node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_VALUE;
    if (!is_function || !dialect_of(checker)->functions_see_outer_this || has_own_this(node) || !is_inside_method(node))
        return THIS_IS_RECEIVER;
    return program_gives_this(checker) ? THIS_IS_GIVEN_OR_OUTER : THIS_IS_OUTER;
}

static Frame *new_frame(Walk *walk, Node *node, Frame *parent, const Repetition *repetition, int made_at) {
    Frame *frame = NEW(walk->arena, Frame);
    *frame = (Frame){.node = node, .parent = parent, .repetition = repetition, .made_at = made_at};
    frame->this_rule = this_rule_of(walk->captures->checker, node);
    frame->is_shareable = may_share_closures(walk, frame);
    table_put(walk->arena, &walk->captures->frames, node, frame);
    PUSH(walk->arena, walk->frames, frame);
    return frame;
}

static Variable *new_variable(Walk *walk, const Name *name, Frame *owner) {
    Variable *variable = NEW(walk->arena, Variable);
    *variable = (Variable){.name = name, .owner = owner, .first_capture = INT_MAX};
    PUSH(walk->arena, walk->variables, variable);
    return variable;
}

static void place_function(Walk *walk, LocalScope *scope, Variable *variable, Node *declaration) {
    variable->made_before = scope->statement;
    variable->declared_at = variable->last_store = scope->statement_time - 1;
    variable->batch_index = scope->functions.count;
    variable->function = new_frame(walk, declaration, scope->frame, scope->repetition, scope->statement_time);
    variable->function->declared = variable;
    PUSH(walk->arena, scope->functions, variable);
}

static Variable *variable_of(Walk *walk, Symbol *symbol) {
    Variable *variable = table_get(&walk->captures->variables, symbol);
    if (variable) return variable;
    Node *declaration = symbol->declaration;
    bool is_var = symbol->flags & SYMBOL_VAR;
    const Node *holder = declaration->kind == NODE_FUNCTION_VALUE ? declaration : declaration->parent;
    while (is_var ? !holds_var(holder) : !table_get(&walk->captures->scopes, holder)) holder = holder->parent;
    LocalScope *scope = table_get(&walk->captures->scopes, holder);
    variable = new_variable(walk, symbol->name, scope->frame);
    variable->repetition = scope->repetition;
    variable->is_early = is_var || holder->kind == NODE_SWITCH;
    table_put(walk->arena, &walk->captures->variables, symbol, variable);
    PUSH(walk->arena, scope->variables, variable);
    if (declaration->kind == NODE_FUNCTION) place_function(walk, scope, variable, declaration);
    return variable;
}

static bool is_class_code(const Frame *frame) {
    return frame->node->kind == NODE_CLASS || frame->node->parent->kind == NODE_CLASS;
}

// Whether the function `user`, as it is made, would capture an inner function that is yet to be made.
static bool is_made_too_late(const Variable *variable, const Frame *user) {
    return variable->function && user->declared && user->declared->made_before == variable->made_before &&
           user->declared->batch_index >= variable->batch_index;
}

static void note_capture(Walk *walk, Frame *frame, Variable *variable, const Node *use) {
    for (;; frame = frame->parent) {
        if (is_class_code(frame)) {
            variable->use_in_class = use;
        } else if (!table_get(&frame->capture_places, variable)) {
            table_put(walk->arena, &frame->capture_places, variable, variable);
            PUSH(walk->arena, frame->captures, variable);
        }
        if (frame->parent == variable->owner) break;
    }
    // In a loop that the variable outlives, a store that comes earlier in the text also comes later in time.
    int time = is_made_too_late(variable, frame) ? 0 : frame->made_at;
    for (const Repetition *loop = frame->repetition; loop && loop != variable->repetition; loop = loop->outer)
        time = MIN(time, loop->start);
    variable->first_capture = MIN(variable->first_capture, time);
}

static bool needs_variable(Walk *walk, Symbol *symbol) {
    return symbol && !is_static_symbol(symbol) && symbol_constant(walk->captures->checker, symbol).kind == FOLDED_NONE;
}

static void note_declaration(Walk *walk, Symbol *symbol) {
    if (!needs_variable(walk, symbol)) return;
    Variable *variable = variable_of(walk, symbol);
    variable->last_store = tick(walk);
    if (!variable->declared_at) variable->declared_at = variable->last_store;
}

static void walk_identifier(Walk *walk, const Node *node) {
    if (!needs_variable(walk, node->symbol)) return;
    Variable *variable = variable_of(walk, node->symbol);
    bool is_store = is_assignment_target(node);
    variable->is_used_as_value |= node->parent->kind != NODE_CALL || node->parent->call.callee != node;
    variable->is_early |= !variable->declared_at;
    if (variable->owner == walk->frame) {
        if (is_store) variable->last_store = tick(walk);
    } else if (variable->function != walk->frame) {
        variable->is_stored_by_closure |= is_store;
        note_capture(walk, walk->frame, variable, node);
    }
}

// Code in `user` needs the `this` of `owner`.
static void note_this(Walk *walk, Frame *user, Frame *owner, const Node *use) {
    if (!owner->node) return;
    if (!owner->this_variable) {
        owner->this_variable = new_variable(walk, intern_text(walk->captures->program->names, "this"), owner);
        if (owner->this_rule == THIS_IS_GIVEN_OR_OUTER) note_this(walk, owner, this_owner(owner->parent), use);
    }
    if (owner != user) note_capture(walk, user, owner->this_variable, use);
}

static void walk_this(Walk *walk, const Node *node) {
    if (enclosing_static_member(node))
        this_owner(walk->frame)->uses_static_this = true;
    else
        note_this(walk, walk->frame, this_owner(walk->frame), node);
}

// Functions and classes

static void walk_field_initializers(Walk *walk, const Node *class_node) {
    FOR_EACH (Node *, member, class_node->shape.members) {
        if (!is_instance_field(member) || !member->variable.initializer) continue;
        check_on_demand(walk->captures->checker, member);
        walk_node(walk, member->variable.initializer);
    }
}

static void walk_frame(Walk *walk, Frame *frame) {
    Frame *outer_frame = walk->frame;
    const Repetition *outer_repetition = walk->repetition;
    walk->frame = frame;
    walk->repetition = NULL;
    Node *node = frame->node;
    if (node->kind == NODE_CLASS) {
        walk_field_initializers(walk, node);
    } else {
        open_scope(walk, node);
        if (node->kind == NODE_FUNCTION_VALUE && node->name) note_declaration(walk, node->symbol);
        FOR_EACH (Node *, parameter, node->function.parameters) walk_node(walk, parameter);
        if (node->kind == NODE_CONSTRUCTOR) walk_field_initializers(walk, node->parent);
        walk_if_present(walk, node->function.body);
    }
    walk->frame = outer_frame;
    walk->repetition = outer_repetition;
}

static void walk_function(Walk *walk, Node *node) {
    walk_frame(walk, new_frame(walk, node, walk->frame, walk->repetition, tick(walk)));
}

static void walk_class(Walk *walk, Node *node) {
    if (!declared_constructor(node)) walk_function(walk, node);
    FOR_EACH (Node *, member, node->shape.members) {
        if (is_function_node(member) && member->function.body)
            walk_function(walk, member);
        else if (member->flags & NODE_STATIC && !is_function_node(member))
            walk_node(walk, member);
    }
}

// Statements

static void begin_statement(Walk *walk, LocalScope *scope, const Node *statement) {
    tick(walk);
    scope->statement = statement;
    scope->statement_time = tick(walk);
}

// Walks the inner functions that the statement was the first to need, and those that they need.
static void end_statement(Walk *walk, const LocalScope *scope, int *walked) {
    while (*walked < scope->functions.count) walk_frame(walk, scope->functions.items[(*walked)++]->function);
}

static void walk_block(Walk *walk, const Node *node) {
    LocalScope *scope = open_scope(walk, node);
    int walked = 0;
    FOR_EACH (Node *, statement, node->list) {
        begin_statement(walk, scope, statement);
        walk_node(walk, statement);
        end_statement(walk, scope, &walked);
    }
}

// Any case can be the first to run, so inner functions are made before them all. So are all the tests.
static void walk_switch(Walk *walk, const Node *node) {
    walk_node(walk, node->selection.value);
    LocalScope *scope = open_scope(walk, node);
    int walked = 0;
    begin_statement(walk, scope, node);
    FOR_EACH (Node *, clause, node->selection.body) walk_if_present(walk, clause->selection.value);
    FOR_EACH (Node *, clause, node->selection.body) {
        FOR_EACH (Node *, statement, clause->selection.body) walk_node(walk, statement);
    }
    end_statement(walk, scope, &walked);
}

// A loop's own variables are fresh in each iteration, and the step belongs to the iteration that follows it.
static void walk_loop(Walk *walk, const Node *node) {
    bool is_each = node->kind == NODE_FOR_OF || node->kind == NODE_FOR_IN;
    Repetition *repetition = NEW(walk->arena, Repetition);
    *repetition = (Repetition){walk->repetition, tick(walk)};
    walk->repetition = repetition;
    open_scope(walk, node);
    if (is_each) {
        walk_node(walk, node->each.subject);
        walk_node(walk, node->each.target);
        walk_node(walk, node->each.body);
    } else {
        walk_if_present(walk, node->loop.start);
        walk_if_present(walk, node->loop.step);
        walk_if_present(walk, node->loop.condition);
        walk_node(walk, node->loop.body);
    }
    walk->repetition = repetition->outer;
}

// A target's own operands run before the value, and its stores after; walking it last only errs towards a cell.
static void walk_assignment(Walk *walk, const Node *node) {
    int start = tick(walk);
    walk_node(walk, node->binary.right);
    if (skip_casts(node->binary.left)->kind == NODE_IDENTIFIER) {
        walk_node(walk, node->binary.left);
        return;
    }
    Repetition *unordered = NEW(walk->arena, Repetition);
    *unordered = (Repetition){walk->repetition, start};
    walk->repetition = unordered;
    walk_node(walk, node->binary.left);
    walk->repetition = unordered->outer;
}

static void walk_node(void *context, Node *node) {
    Walk *walk = context;
    switch (node->kind) {
    case NODE_IDENTIFIER: walk_identifier(walk, node); break;
    case NODE_THIS:
    case NODE_SUPER: walk_this(walk, node); break;
    case NODE_FUNCTION_VALUE:
    case NODE_ARROW: walk_function(walk, node); break;
    case NODE_CLASS: walk_class(walk, node); break;
    case NODE_ASSIGN: walk_assignment(walk, node); break;
    case NODE_STATIC_BLOCK:
    case NODE_BLOCK: walk_block(walk, node); break;
    case NODE_SWITCH: walk_switch(walk, node); break;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
    case NODE_FOR_OF:
    case NODE_FOR_IN: walk_loop(walk, node); break;
    case NODE_TRY:
        open_scope(walk, node);
        visit_children(node, walk_node, walk);
        break;
    case NODE_VARIABLE:
    case NODE_PARAMETER:
    case NODE_BINDING:
        walk_if_present(walk, node->variable.initializer);
        walk_if_present(walk, node->variable.pattern);
        if (node->name) note_declaration(walk, node->symbol);
        break;
    case NODE_FUNCTION:
    case NODE_INTERFACE:
    case NODE_TYPE_ALIAS:
    case NODE_IMPORT_ALIAS: break;
    default:
        if (!is_type_node(node)) visit_children(node, walk_node, walk);
    }
}

// Decisions

static bool is_carried(const Variable *variable) { return variable->home == HOME_LOCAL || variable->home == HOME_CELL; }

static Home storage_home(const Walk *walk, const Variable *variable) {
    bool is_shared = variable->is_stored_by_closure || variable->last_store > variable->first_capture;
    bool is_unique = variable->owner == &walk->captures->top_level && !variable->repetition;
    if (is_unique && (is_shared || variable->use_in_class)) return HOME_GLOBAL;
    return is_shared ? HOME_CELL : HOME_LOCAL;
}

static bool carries_any(const Frame *frame) {
    FOR_EACH (const Variable *, variable, frame->captures)
        if (is_carried(variable)) return true;
    return false;
}

// Inner functions are taken to need no closure until they are seen to capture something, which may be one another.
static void choose_homes(Walk *walk) {
    FOR_EACH (Variable *, variable, walk->variables) {
        const Frame *function = variable->function;
        bool is_plain = function && !function->this_variable && (function->is_shareable || !variable->is_used_as_value);
        variable->home = is_plain ? HOME_NONE : storage_home(walk, variable);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = walk->variables.count - 1; i >= 0; i--) {
            Variable *variable = walk->variables.items[i];
            if (variable->home != HOME_NONE || !carries_any(variable->function)) continue;
            variable->home = storage_home(walk, variable);
            changed = true;
        }
    }
}

static void settle_variable(Walk *walk, Variable *variable) {
    variable->is_early |= variable->first_capture < variable->declared_at;
    if (!variable->use_in_class || !is_carried(variable)) return;
    report_error(walk->captures->log, variable->use_in_class->span,
                 "a class cannot use '%s', which is local to the function or loop around it", variable->name->text);
    report_help(walk->captures->log, "pass it to the constructor and keep it in a field");
}

static void settle_captures(Walk *walk, Frame *frame) {
    int kept = 0;
    FOR_EACH (Variable *, variable, frame->captures) {
        if (!is_carried(variable)) continue;
        frame->captures.items[kept] = variable;
        table_put(walk->arena, &frame->capture_places, variable, &frame->captures.items[kept++]);
    }
    frame->captures.count = kept;
}

static void finish_walk(Walk *walk) {
    choose_homes(walk);
    FOR_EACH (Variable *, variable, walk->variables) settle_variable(walk, variable);
    FOR_EACH (Frame *, frame, walk->frames) settle_captures(walk, frame);
}

static Walk begin_walk(Captures *captures) {
    return (Walk){.captures = captures, .arena = captures->program->arena, .frame = &captures->top_level};
}

void analyze_top_level(Captures *captures, Node *code) {
    Walk walk = begin_walk(captures);
    walk_node(&walk, code);
    finish_walk(&walk);
}

Frame *frame_of(Captures *captures, Node *function) {
    Node *constructor = function->kind == NODE_CLASS ? declared_constructor(function) : NULL;
    if (constructor) function = constructor;
    if (!table_get(&captures->frames, function)) {
        if (function->kind != NODE_CLASS) check_on_demand(captures->checker, function);
        Walk walk = begin_walk(captures);
        walk_function(&walk, function);
        finish_walk(&walk);
    }
    return table_get(&captures->frames, function);
}
