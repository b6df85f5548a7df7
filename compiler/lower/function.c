// Functions, methods and closures: making their IR functions when they are first needed, and lowering their bodies.
#include "compiler/lower/lowering.h"

Body *begin_body(Lowering *lowering, Function *function, Frame *frame) {
    Body *body = NEW(lowering->arena, Body);
    *body = (Body){lowering, lowering->program, lowering->arena, begin_function(function), .frame = frame};
    return body;
}

// `leading_count` is 1 for a receiver or a closure.
void declare_parameters_like(Function *function, const Node *declaration, int leading_count) {
    NodeList parameters = is_function_node(declaration) ? declaration->function.parameters : (NodeList){0};
    declare_parameters(function, leading_count + parameters.count,
                       parameters.count && LAST(parameters)->flags & NODE_REST);
}

CallArguments forwarded_arguments(const Function *function, int first) {
    int count = function->parameters.count - first - function->has_rest;
    InstructionList values = {count ? function->parameters.items + first : NULL, count, count};
    return (CallArguments){values, function->has_rest ? LAST(function->parameters) : NULL};
}

Instruction *value_or_default(Body *body, Instruction *value, Node *fallback) {
    if (!fallback) return value;
    Local *result = local_holding(body, value);
    Block *end = fresh_block(body);
    go_on_if(body, strictly_equal(body, value, undefined_value(body)), end);
    build_store_local(&body->builder, result, lower_expression(body, fallback));
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

// A receiver alone does not tell `f.call(object)` from `object.f()`, so `call` leaves a mark, which is taken here.
static Instruction *given_or_outer_this(Body *body) {
    Local *result = local_holding(body, build_receiver(&body->builder));
    Global *applied = body->lowering->applied;
    Instruction *marked = build_load_global(&body->builder, applied);
    build_store_global(&body->builder, applied, undefined_value(body));
    Block *end = fresh_block(body);
    go_on_unless(body, strictly_equal(body, marked, body->builder.function->parameters.items[0]), end);
    build_store_local(&body->builder, result, load_variable(body, this_owner(body->frame->parent)->this_variable));
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

static Instruction *incoming_this(Body *body) {
    const Function *function = body->builder.function;
    if (function->kind == FUNCTION_METHOD) return function->parameters.items[0];
    return body->frame->this_rule == THIS_IS_GIVEN_OR_OUTER ? given_or_outer_this(body)
                                                            : build_receiver(&body->builder);
}

static void bind_parameters(Body *body, Node *node) {
    const Function *function = body->builder.function;
    Variable *this_variable = body->frame->this_variable;
    if (this_variable) initialize_variable(body, this_variable, incoming_this(body));
    if (node->kind == NODE_CLASS) return;
    enter_local_scope(body, node);
    if (node->kind == NODE_FUNCTION_VALUE && node->name)
        initialize_symbol(body, node->symbol, function->parameters.items[0]);
    int next = function->kind != FUNCTION_PLAIN;
    FOR_EACH (Node *, parameter, node->function.parameters) {
        Instruction *value =
            value_or_default(body, function->parameters.items[next++], parameter->variable.initializer);
        store_declared(body, parameter, value, parameter->variable.type ? parameter->variable.type->type : NULL);
    }
}

static void run_function(Lowering *lowering, const Job *job) {
    Node *node = job->frame->node;
    Body *body = begin_body(lowering, job->function, job->frame);
    body->static_this = job->symbol;
    bind_parameters(body, node);
    if (node->kind == NODE_CLASS) {
        lower_super_call(body, node, forwarded_arguments(job->function, 1));
    } else if (node->function.body->kind == NODE_BLOCK) {
        if (node->kind == NODE_CONSTRUCTOR && !node->parent->shape.base) initialize_fields(body, node->parent);
        lower_block(body, node->function.body);
    } else {
        body->builder.origin.span = node->function.body->span;
        build_return(&body->builder, lower_expression(body, node->function.body));
    }
    body->builder.origin.span = (Span){node->span.source, node->span.end - 1, node->span.end};
    finish_function(&body->builder);
}

static const char *declared_name(Arena *arena, const Node *node) {
    if (node->kind == NODE_CONSTRUCTOR) node = node->parent;
    const char *name = qualified_name(arena, node->symbol);
    return node->kind == NODE_CLASS ? format_text(arena, "%s.constructor", name) : name;
}

static FunctionKind declared_kind(const Frame *frame) {
    if (frame->node->kind == NODE_FUNCTION) return frame->this_variable ? FUNCTION_CLOSURE : FUNCTION_PLAIN;
    return frame->node->flags & NODE_STATIC ? FUNCTION_PLAIN : FUNCTION_METHOD;
}

static void declare_frame_parameters(Lowering *lowering, Function *function, const Node *node) {
    if (node->kind == NODE_CLASS) {
        Symbol *base = base_class(lowering->checker, node->symbol);
        const Function *inherited = base ? constructor_of(lowering, base) : NULL;
        declare_parameters(function, inherited ? inherited->parameters.count : 1, inherited && inherited->has_rest);
        return;
    }
    if (node->function.parameters.count > CALL_ARGUMENT_LIMIT)
        report_error(lowering->log, name_span(node), "a function can have at most %d parameters", CALL_ARGUMENT_LIMIT);
    declare_parameters_like(function, node, function->kind != FUNCTION_PLAIN);
}

// A static method that says `this` is lowered once for each class that it is called on.
Function *function_of(Lowering *lowering, Node *declaration, Symbol *static_this) {
    Frame *frame = frame_of(&lowering->captures, declaration);
    if (!frame->uses_static_this) static_this = NULL;
    Function *function = table_find(&frame->functions, static_this ? static_this->id + 1 : 0);
    if (function) return function;
    Node *node = frame->node;
    function = new_function(lowering->program, declared_name(lowering->arena, node), declared_kind(frame), node->span);
    table_insert(lowering->arena, &frame->functions, static_this ? static_this->id + 1 : 0, function);
    declare_frame_parameters(lowering, function, node);
    add_job(lowering, (Job){run_function, function, frame, .symbol = static_this});
    return function;
}

// A closure is called after the function around it and whatever it is first stored in.
static const char *closure_name(const Body *body, const Node *node) {
    const Node *holder = node->parent;
    bool names_it = holder->kind == NODE_VARIABLE || holder->kind == NODE_PROPERTY || holder->kind == NODE_FIELD;
    const Name *name = node->name ? node->name : names_it ? holder->name : NULL;
    const char *own = name ? name->text : format_text(body->arena, "(function at line %d)", span_line(node->span));
    const Frame *outermost = body->frame;
    while (outermost->parent && outermost->parent->node) outermost = outermost->parent;
    if (!outermost->node || outermost->node->kind == NODE_ARROW || outermost->node->kind == NODE_FUNCTION_VALUE)
        return own;
    return format_text(body->arena, "%s.%s", declared_name(body->arena, outermost->node), own);
}

Instruction *lower_closure(Body *body, Frame *frame) {
    const Node *node = frame->node;
    Function *function = new_function(body->program, closure_name(body, node), FUNCTION_CLOSURE, node->span);
    declare_frame_parameters(body->lowering, function, node);
    add_job(body->lowering, (Job){run_function, function, frame, .symbol = body->static_this});
    if (frame->is_shareable && !frame->captures.count) return constant_function(body->program, function);
    InstructionList carried = {0};
    FOR_EACH (Variable *, variable, frame->captures) {
        add_capture(function, variable->name);
        PUSH(body->arena, carried, carried_value(body, variable));
    }
    return build_new_closure(&body->builder, function, carried);
}
