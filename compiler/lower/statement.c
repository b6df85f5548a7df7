// Statements.
#include "compiler/lower/lowering.h"

typedef enum ExitKind { EXIT_BREAK, EXIT_CONTINUE, EXIT_RETURN, EXIT_THROW, EXIT_FALL } ExitKind;

typedef struct Exit {
    ExitKind kind;
    const Control *target;  // of a break or a continue
} Exit;

// A `finally` block is lowered once. Whatever leaves the protected code records its exit's number, and the block ends
// by taking that exit.
typedef struct Finalizer {
    Block *entry;
    Local *exit_number, *value;
    LIST(Exit) exits;
} Finalizer;

struct Control {
    Control *outer;
    const Node *node;  // a loop, a switch, a label or a `try`
    Block *break_block, *continue_block;
    Finalizer *finalizer;
};

// Exits

static void enter_finalizer(Body *body, Finalizer *finalizer, Exit exit, Instruction *value) {
    if (!is_reachable(body)) return;
    int number = 0;
    while (number < finalizer->exits.count &&
           (finalizer->exits.items[number].kind != exit.kind || finalizer->exits.items[number].target != exit.target))
        number++;
    if (number == finalizer->exits.count) PUSH(body->arena, finalizer->exits, exit);
    build_store_local(&body->builder, finalizer->exit_number, number_value(body, number));
    if (value) build_store_local(&body->builder, finalizer->value, value);
    jump_to(body, finalizer->entry);
}

// A break, a continue or a return.
static void take_exit(Body *body, Exit exit, Instruction *value) {
    for (const Control *control = body->control; control != exit.target; control = control->outer) {
        if (control->node->kind == NODE_TRY) build_operation(&body->builder, OP_END_TRY, NO_OPERANDS);
        if (control->finalizer) {
            enter_finalizer(body, control->finalizer, exit, value);
            return;
        }
    }
    if (exit.kind == EXIT_RETURN)
        build_return(&body->builder, value);
    else
        jump_to(body, exit.kind == EXIT_BREAK ? exit.target->break_block : exit.target->continue_block);
}

static bool has_label(const Node *statement, const Name *label) {
    for (const Node *outer = statement->parent; outer->kind == NODE_LABELED; outer = outer->parent)
        if (outer->name == label) return true;
    return false;
}

static bool is_target(const Control *control, const Node *jump) {
    bool is_label = control->node->kind == NODE_LABELED;
    if (jump->kind == NODE_CONTINUE)
        return control->continue_block && (!jump->name || has_label(control->node, jump->name));
    return jump->name ? is_label && control->node->name == jump->name : !is_label && control->break_block;
}

static void lower_jump(Body *body, const Node *node) {
    const Control *target = body->control;
    while (target && !is_target(target, node)) target = target->outer;
    REQUIRE(target);
    take_exit(body, (Exit){node->kind == NODE_BREAK ? EXIT_BREAK : EXIT_CONTINUE, target}, NULL);
}

static void lower_return(Body *body, const Node *node) {
    if (body->frame->node && body->frame->node->kind == NODE_CONSTRUCTOR && node->operand &&
        skip_casts(node->operand)->kind != NODE_THIS && category_of(body, node->operand->type) != CATEGORY_NOTHING)
        refuse_value(body, node->span, "returning another object from a constructor is not supported");
    take_exit(body, (Exit){EXIT_RETURN, NULL},
              node->operand ? lower_expression(body, node->operand) : undefined_value(body));
}

static void lower_under(Body *body, Control *control, void (*lower)(Body *body, Node *node), Node *node) {
    control->outer = body->control;
    body->control = control;
    lower(body, node);
    body->control = control->outer;
}

// Exceptions

// Runs `lower` with a handler in place. Goes on after it, and gives the handler's block.
static Block *lower_protected(Body *body, Node *node, Finalizer *finalizer, void (*lower)(Body *body, Node *node),
                              Node *code) {
    Block *inside = fresh_block(body);
    Block *handler = fresh_block(body);
    build_try(&body->builder, inside, handler);
    body->builder.block = inside;
    lower_under(body, &(Control){.node = node, .finalizer = finalizer}, lower, code);
    if (is_reachable(body)) build_operation(&body->builder, OP_END_TRY, NO_OPERANDS);
    return handler;
}

static Instruction *begin_handler(Body *body, Block *handler) {
    body->builder.block = handler;
    return build_operation(&body->builder, OP_CATCH, NO_OPERANDS);
}

static void lower_try_catch(Body *body, Node *node) {
    if (!node->attempt.handler) {
        lower_block(body, node->attempt.body);
        return;
    }
    Block *end = fresh_block(body);
    Block *handler = lower_protected(body, node, NULL, lower_block, node->attempt.body);
    jump_to(body, end);
    Instruction *thrown = begin_handler(body, handler);
    enter_local_scope(body, node);
    if (node->attempt.variable) store_declared(body, node->attempt.variable, thrown, NULL);
    lower_block(body, node->attempt.handler);
    go_on_in(body, end);
}

static void leave_finalizer(Body *body, const Finalizer *finalizer) {
    Block *end = fresh_block(body);
    for (int i = 0; i < finalizer->exits.count && is_reachable(body); i++) {
        Exit exit = finalizer->exits.items[i];
        Block *other = fresh_block(body);
        if (i + 1 < finalizer->exits.count)
            go_on_if(
                body,
                strictly_equal(body, build_load_local(&body->builder, finalizer->exit_number), number_value(body, i)),
                other);
        Instruction *value = build_load_local(&body->builder, finalizer->value);
        if (exit.kind == EXIT_FALL)
            jump_to(body, end);
        else if (exit.kind == EXIT_THROW)
            build_throw(&body->builder, value);
        else
            take_exit(body, exit, exit.kind == EXIT_RETURN ? value : NULL);
        body->builder.block = other;
    }
    body->builder.block = end;
}

static void lower_try(Body *body, Node *node) {
    if (!node->attempt.finalizer) {
        lower_try_catch(body, node);
        return;
    }
    Function *function = body->builder.function;
    Finalizer finalizer = {fresh_block(body), new_local(function), new_local(function), {0}};
    Block *handler = lower_protected(body, node, &finalizer, lower_try_catch, node);
    enter_finalizer(body, &finalizer, (Exit){EXIT_FALL, NULL}, NULL);
    Instruction *thrown = begin_handler(body, handler);
    enter_finalizer(body, &finalizer, (Exit){EXIT_THROW, NULL}, thrown);
    body->builder.block = finalizer.entry;
    lower_block(body, node->attempt.finalizer);
    leave_finalizer(body, &finalizer);
}

// Loops

static Control loop_control(Body *body, const Node *node) {
    return (Control){.node = node, .break_block = fresh_block(body), .continue_block = fresh_block(body)};
}

// The dialect may want a loop to be no faster than its programs expect.
static void slow_down(Body *body, const Node *loop) {
    const Lowering *lowering = body->lowering;
    if (!lowering->dialect->loop_cycles || loop->span.source->is_library || !is_reachable(body)) return;
    LoopCycles cycles = lowering->dialect->loop_cycles(lowering->checker, loop);
    if (!cycles.on_m0) return;
    build_call_native(&body->builder, &natives[NATIVE_delay_pass],
                      OPERANDS(number_value(body, cycles.on_m0), number_value(body, cycles.on_m4)));
}

static void lower_loop(Body *body, Node *node) {
    Control control = loop_control(body, node);
    Block *top = fresh_block(body);
    enter_local_scope(body, node);
    if (node->loop.start) lower_statement(body, node->loop.start);
    if (node->loop.start) renew_loop_variables(body, node);
    go_on_in(body, top);
    if (node->kind != NODE_DO && node->loop.condition) {
        Block *inside = fresh_block(body);
        lower_condition(body, node->loop.condition, inside, control.break_block);
        body->builder.block = inside;
    }
    slow_down(body, node);
    lower_under(body, &control, lower_statement, node->loop.body);
    go_on_in(body, control.continue_block);
    renew_loop_variables(body, node);
    if (node->loop.step) lower_effect(body, node->loop.step);
    if (node->kind == NODE_DO)
        lower_condition(body, node->loop.condition, top, control.break_block);
    else
        jump_to(body, top);
    body->builder.block = control.break_block;
}

// A walk over the items of something. `position` starts at 0.
typedef struct Iteration {
    Instruction *subject;
    Type *type;
    Local *position;
    Block *end;
} Iteration;

// Leaves for the end, or gives the next item and moves the position on.
typedef Instruction *Stepper(Body *body, const Iteration *iteration);

static Instruction *next_index(Body *body, const Iteration *iteration) {
    Instruction *index = build_load_local(&body->builder, iteration->position);
    go_on_if(body, OPERATE(body, OP_LESS, index, OPERATE(body, OP_LENGTH, iteration->subject)), iteration->end);
    return index;
}

static void advance(Body *body, const Iteration *iteration, Instruction *index, int distance) {
    build_store_local(&body->builder, iteration->position, OPERATE(body, OP_ADD, index, number_value(body, distance)));
}

static Instruction *next_element(Body *body, const Iteration *iteration) {
    Instruction *index = next_index(body, iteration);
    Instruction *element = OPERATE(body, OP_GET_KEYED, iteration->subject, index);
    advance(body, iteration, index, 1);
    return element;
}

static Instruction *next_character(Body *body, const Iteration *iteration) {
    Instruction *index = next_index(body, iteration);
    Instruction *character = call_helper(body, "stringCharacterAt", ARGUMENTS(iteration->subject, index));
    Instruction *length = OPERATE(body, OP_LENGTH, checked_builtin(body, character, CLASS_STRING, NULL));
    build_store_local(&body->builder, iteration->position, OPERATE(body, OP_ADD, index, length));
    return character;
}

static Instruction *call_cursor_method(Body *body, const Iteration *iteration, const char *name, Instruction *cursor) {
    Reference method = member_reference(body, iteration->subject, iteration->type,
                                        intern_text(body->program->names, name), body->builder.origin.span);
    return call_reference(body, &method, NULL, ARGUMENTS(cursor));
}

// Maps and sets give cursors, which stay good when the loop changes the collection.
static Instruction *next_by_cursor(Body *body, const Iteration *iteration) {
    Instruction *cursor =
        call_cursor_method(body, iteration, "__next", build_load_local(&body->builder, iteration->position));
    build_store_local(&body->builder, iteration->position, cursor);
    go_on_if(body, cursor, iteration->end);
    return call_cursor_method(body, iteration, "__item", cursor);
}

static Stepper *prepare_for_of(Body *body, Iteration *iteration) {
    TypeCategory category = category_of(body, iteration->type);
    if (category == CATEGORY_STRING || category == CATEGORY_BUFFER) {
        iteration->subject =
            checked_builtin(body, iteration->subject, category == CATEGORY_STRING ? CLASS_STRING : CLASS_BUFFER, NULL);
        return category == CATEGORY_STRING ? next_character : next_element;
    }
    if (has_cursors(body, iteration->type)) return next_by_cursor;
    iteration->subject = items_of(body, iteration->subject, iteration->type);
    return next_element;
}

static void lower_for_each(Body *body, Node *node) {
    Control control = loop_control(body, node);
    Node *target = node->each.target;
    enter_local_scope(body, node);
    Instruction *subject = lower_expression(body, node->each.subject);
    Iteration iteration = {subject, trusted_type(body, node->each.subject), local_holding(body, number_value(body, 0)),
                           control.break_block};
    body->builder.origin.span = node->each.subject->span;
    Stepper *step = next_element;
    if (node->kind == NODE_FOR_OF) {
        step = prepare_for_of(body, &iteration);
    } else {
        go_on_unless(body, OPERATE(body, OP_IS_NULLISH, subject), control.break_block);
        iteration.subject = OPERATE(body, OP_KEYS, subject);
    }
    go_on_in(body, control.continue_block);
    Instruction *item = step(body, &iteration);
    TypeCategory category = category_of(body, iteration.type);
    if (node->kind == NODE_FOR_IN && category != CATEGORY_STRING && category != CATEGORY_INSTANCE)
        go_on_if(body, OPERATE(body, OP_HAS_KEY, subject, item), control.continue_block);  // it may have been deleted
    enter_local_scope(body, node);
    Type *item_type = node->kind == NODE_FOR_OF && category == CATEGORY_ARRAY
                          ? element_type(body->lowering->checker, iteration.type)
                          : NULL;
    if (target->kind == NODE_VARIABLES)
        store_declared(body, target->list.items[0], item, item_type);
    else
        assign_to(body, target, item, item_type);
    lower_under(body, &control, lower_statement, node->each.body);
    jump_to(body, control.continue_block);
    body->builder.block = control.break_block;
}

// Choices

static void lower_if(Body *body, const Node *node) {
    Block *then = fresh_block(body);
    Block *end = fresh_block(body);
    Block *otherwise = node->branch.otherwise ? fresh_block(body) : end;
    lower_condition(body, node->branch.condition, then, otherwise);
    body->builder.block = then;
    lower_statement(body, node->branch.then);
    if (node->branch.otherwise) {
        jump_to(body, end);
        body->builder.block = otherwise;
        lower_statement(body, node->branch.otherwise);
    }
    go_on_in(body, end);
}

static void lower_cases(Body *body, Node *node) {
    Instruction *subject = lower_expression(body, node->selection.value);
    int made = 0;
    enter_local_scope(body, node);
    make_inner_functions(body, node, node, &made);
    BlockList blocks = {0};
    Block *fallback = body->control->break_block;
    FOR_EACH (const Node *, clause, node->selection.body) {
        PUSH(body->arena, blocks, fresh_block(body));
        body->builder.origin.span = clause->span;
        if (clause->selection.value)
            go_on_unless(body, strictly_equal(body, subject, lower_expression(body, clause->selection.value)),
                         LAST(blocks));
        else
            fallback = LAST(blocks);
    }
    jump_to(body, fallback);
    FOR_EACH (const Node *, clause, node->selection.body) {
        go_on_in(body, blocks.items[clause_index]);
        FOR_EACH (Node *, statement, clause->selection.body) lower_statement(body, statement);
    }
}

static void lower_breakable(Body *body, const Node *node, void (*lower)(Body *body, Node *node), Node *code) {
    Control control = {.node = node, .break_block = fresh_block(body)};
    lower_under(body, &control, lower, code);
    go_on_in(body, control.break_block);
}

void lower_block(Body *body, Node *node) {
    if (!is_reachable(body)) return;
    int made = 0;
    enter_local_scope(body, node);
    FOR_EACH (Node *, statement, node->list) {
        make_inner_functions(body, node, statement, &made);
        lower_statement(body, statement);
    }
}

void lower_statement(Body *body, Node *node) {
    if (!is_reachable(body) || node->flags & NODE_AMBIENT) return;
    Span outer_span = body->builder.origin.span;
    body->builder.origin.span = node->span;
    switch (node->kind) {
    case NODE_BLOCK: lower_block(body, node); break;
    case NODE_EXPRESSION: lower_effect(body, node->operand); break;
    case NODE_VARIABLES:
        FOR_EACH (Node *, variable, node->list) lower_declaration(body, variable);
        break;
    case NODE_IF: lower_if(body, node); break;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR: lower_loop(body, node); break;
    case NODE_FOR_OF:
    case NODE_FOR_IN: lower_for_each(body, node); break;
    case NODE_SWITCH: lower_breakable(body, node, lower_cases, node); break;
    case NODE_LABELED: lower_breakable(body, node, lower_statement, node->operand); break;
    case NODE_BREAK:
    case NODE_CONTINUE: lower_jump(body, node); break;
    case NODE_RETURN: lower_return(body, node); break;
    case NODE_THROW: build_throw(&body->builder, lower_expression(body, node->operand)); break;
    case NODE_TRY: lower_try(body, node); break;
    case NODE_CLASS: lower_statics(body, node, false); break;
    case NODE_ENUM: lower_enum(body, node); break;
    case NODE_EXPORT_DEFAULT:
        if (node->symbol) store_static(body, node->symbol, lower_expression(body, node->operand));
        break;
    case NODE_NAMESPACE: refuse_value(body, name_span(node), "a namespace cannot be declared inside a block"); break;
    case NODE_EMPTY:
    case NODE_FUNCTION:
    case NODE_INTERFACE:
    case NODE_TYPE_ALIAS:
    case NODE_IMPORT_ALIAS:
    case NODE_IMPORT:
    case NODE_EXPORT: break; CASES_BUT_STATEMENTS BUG("node kind %d is not a statement", node->kind);
    }
    body->builder.origin.span = outer_span;
}
