// Calls, `new` and tagged templates.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/lower/lowering.h"
#include "compiler/syntax/annotation.h"

// Arguments

CallArguments with_first(Body *body, Instruction *first, CallArguments arguments) {
    CallArguments longer = {.rest = arguments.rest};
    PUSH(body->arena, longer.values, first);
    FOR_EACH (Instruction *, value, arguments.values) PUSH(body->arena, longer.values, value);
    return longer;
}

// Exactly that many, taken from the spread or padded with undefined.
InstructionList first_arguments(Body *body, CallArguments arguments, int count) {
    InstructionList values = {0};
    for (int i = 0; i < count; i++) {
        int beyond = i - arguments.values.count;
        if (beyond < 0)
            PUSH(body->arena, values, arguments.values.items[i]);
        else
            PUSH(body->arena, values,
                 arguments.rest ? OPERATE(body, OP_GET_KEYED, arguments.rest, number_value(body, beyond))
                                : undefined_value(body));
    }
    return values;
}

// A new array of the arguments from `first` on, for a call that has a spread.
static Instruction *remaining_arguments(Body *body, CallArguments arguments, int first) {
    int leading = arguments.values.count - first;
    if (leading == 0) return arguments.rest;
    if (leading < 0) return call_helper(body, "arraySlice", ARGUMENTS(arguments.rest, number_value(body, -leading)));
    Instruction *array =
        build_operation(&body->builder, OP_NEW_ARRAY, (InstructionList){arguments.values.items + first, leading, 0});
    call_helper(body, "arrayAppend", ARGUMENTS(array, arguments.rest));
    return array;
}

// What JavaScript's parseInt makes of an annotation's text.
static double parse_default(const char *text) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (*digits < '0' || *digits > '9' || strchr(text, ' ')) return NAN;
    return (double)strtoll(text, NULL, digits[0] == '0' && (digits[1] | 0x20) == 'x' ? 16 : 10);
}

// The call site supplies `//% NAME.defl`, and the initialisers of a shim, which has no body to apply them.
static Instruction *call_site_default(Body *body, Node *declaration, const Node *parameter) {
    if (parameter->variable.initializer) {
        const Shim *shim = shim_of(body->lowering, declaration);
        return shim ? shim_default(body, shim, parameter) : NULL;
    }
    if (!parameter->name || parameter->flags & NODE_REST || declaration->annotation_start == declaration->span.start)
        return NULL;
    const char *text =
        find_annotation(body->arena, declaration, format_text(body->arena, "%s.defl", parameter->name->text));
    return text && *text ? number_value(body, parse_default(text)) : NULL;
}

static void add_call_site_defaults(Body *body, Node *declaration, InstructionList *values) {
    NodeList parameters = declaration->function.parameters;
    for (int i = values->count; i < parameters.count; i++) {
        Instruction *value = call_site_default(body, declaration, parameters.items[i]);
        if (!value) continue;
        while (values->count < i) PUSH(body->arena, *values, undefined_value(body));
        PUSH(body->arena, *values, value);
    }
}

static CallArguments lower_template_arguments(Body *body, NodeList parts) {
    InstructionList strings = {0};
    for (int i = 0; i < parts.count; i += 2) PUSH(body->arena, strings, string_value(body, parts.items[i]->text));
    CallArguments arguments = {0};
    PUSH(body->arena, arguments.values, build_operation(&body->builder, OP_NEW_ARRAY, strings));
    for (int i = 1; i < parts.count; i += 2)
        PUSH(body->arena, arguments.values, lower_expression(body, parts.items[i]));
    return arguments;
}

static CallArguments lower_arguments(Body *body, const Node *call) {
    NodeList nodes = call->call.arguments;
    if (call->kind == NODE_TAGGED_TEMPLATE) return lower_template_arguments(body, nodes);
    Node *declaration = call->call.resolved;
    const Shim *shim = declaration ? shim_of(body->lowering, declaration) : NULL;
    CallArguments arguments = {0};
    FOR_EACH (Node *, node, nodes) {
        if (node->kind == NODE_SPREAD || node_index == CALL_ARGUMENT_LIMIT - 1) {
            arguments.rest = lower_array(body, nodes.items + node_index, nodes.count - node_index);
            return arguments;
        }
        bool is_picture = node_index == 0 && shim && shim->takes_led_literal;
        PUSH(body->arena, arguments.values,
             is_picture ? platform_of(body)->picture_literal(body, node) : lower_expression(body, node));
    }
    if (declaration && is_function_node(declaration)) add_call_site_defaults(body, declaration, &arguments.values);
    return arguments;
}

// Callees

Instruction *call_value(Body *body, Instruction *callee, Instruction *receiver, CallArguments arguments) {
    if (!receiver) receiver = undefined_value(body);
    if (arguments.rest) return build_apply(&body->builder, callee, receiver, remaining_arguments(body, arguments, 0));
    return build_call_value(&body->builder, callee, receiver, arguments.values);
}

Instruction *call_function(Body *body, Function *function, CallArguments arguments) {
    if (function->kind == FUNCTION_CLOSURE)
        return call_value(body, constant_function(body->program, function), NULL, arguments);
    if (!arguments.rest) return build_call(&body->builder, function, arguments.values);
    int fixed_count = function->parameters.count - function->has_rest;
    InstructionList fixed = first_arguments(body, arguments, fixed_count);
    Instruction *rest =
        function->has_rest ? checked_builtin(body, remaining_arguments(body, arguments, fixed_count), CLASS_ARRAY, NULL)
                           : NULL;
    Instruction *call = build_call(&body->builder, function, fixed);
    if (rest) LAST(call->operands) = rest;
    return call;
}

// The shim of the overload that the checker chose, or else of the function as a whole.
static const Shim *chosen_shim(Lowering *lowering, const Symbol *symbol, Node *resolved, CallArguments arguments) {
    const Shim *shim = resolved && resolved->symbol == symbol && !arguments.rest ? shim_of(lowering, resolved) : NULL;
    return shim && is_implemented(shim) ? shim : general_shim(lowering, symbol);
}

// NULL, after an error, for a function that is only declared.
static Function *implementation_of(Body *body, const Symbol *symbol, Symbol *holder) {
    Node *declaration = declaration_with_body(symbol, symbol->flags & SYMBOL_FUNCTION ? NODE_FUNCTION : NODE_METHOD);
    Span span = body->builder.origin.span;
    if (declaration) return function_of(body->lowering, declaration, holder);
    if (is_first_report(body->lowering, symbol))
        refuse_value(body, span, "'%s' is declared, but has neither a body nor a shim",
                     qualified_name(body->arena, symbol));
    return NULL;
}

Instruction *function_value(Body *body, Symbol *symbol, Symbol *holder) {
    Shim *shim = general_shim(body->lowering, symbol);
    Function *function =
        shim ? adapter_of(body->lowering, shim, body->builder.origin.span) : implementation_of(body, symbol, holder);
    if (!function) return undefined_value(body);
    bool is_closure = function->kind == FUNCTION_CLOSURE;
    return note_static_owner(body->lowering, symbol,
                             is_closure ? constant_function(body->program, function) : function_as_value(function));
}

static Instruction *call_static(Body *body, const Reference *callee, Node *resolved, CallArguments arguments) {
    const Shim *shim = chosen_shim(body->lowering, callee->symbol, resolved, arguments);
    if (shim) return call_shim(body, shim, arguments);
    Function *function = implementation_of(body, callee->symbol, callee->holder);
    return function ? call_function(body, function, arguments) : undefined_value(body);
}

Instruction *call_symbol(Body *body, Symbol *symbol, CallArguments arguments) {
    return call_static(body, &(Reference){.symbol = symbol}, NULL, arguments);
}

Instruction *call_body(Body *body, Symbol *symbol, CallArguments arguments) {
    Function *function = implementation_of(body, symbol, NULL);
    return function ? call_function(body, function, arguments) : undefined_value(body);
}

Symbol *find_helper(Body *body, const char *name) {
    Symbol *symbol = find_visible(body->lowering, format_text(body->arena, "helpers.%s", name), NULL);
    if (!symbol) BUG("the library has no helpers.%s", name);
    return symbol;
}

Instruction *call_helper(Body *body, const char *name, CallArguments arguments) {
    return call_symbol(body, find_helper(body, name), arguments);
}

// Whether the callee has to be loaded as a value, which then happens before the arguments are evaluated.
static bool calls_value(const Body *body, const Reference *callee, bool has_spread) {
    const Symbol *symbol = callee->symbol;
    bool is_code = symbol && symbol->flags & (SYMBOL_FUNCTION | SYMBOL_METHOD);
    switch (callee->kind) {
    case REFERENCE_SYMBOL: {
        const Variable *variable = local_variable(body, symbol);
        return variable ? variable->home != HOME_NONE : !is_code;
    }
    case REFERENCE_MEMBER: return has_spread || (callee->access.class && !is_code);
    case REFERENCE_SHIM:
    case REFERENCE_SUPER: return !is_code;
    default: return true;
    }
}

Instruction *call_reference(Body *body, const Reference *callee, Node *resolved, CallArguments arguments) {
    if (calls_value(body, callee, arguments.rest))
        return call_value(body, load_reference(body, callee), callee->object, arguments);
    if (callee->kind == REFERENCE_MEMBER) return lower_member_call(body, callee, arguments);
    if (callee->kind == REFERENCE_SYMBOL) return call_static(body, callee, resolved, arguments);
    const Shim *shim = chosen_shim(body->lowering, callee->symbol, resolved, arguments);
    if (!shim) return call_static(body, callee, resolved, with_first(body, callee->object, arguments));
    if (callee->kind == REFERENCE_SUPER && callee->access.member == fixed_slot_member(body->program, SLOT_TO_STRING))
        return string_value(body, intern_text(body->program->names, "[object Object]"));
    return call_member_shim(body, shim, callee->object, arguments);
}

// Expressions

static Instruction *lower_super(Body *body, const Node *node) {
    const Node *constructor = body->frame->node;
    if (!constructor || constructor->kind != NODE_CONSTRUCTOR)
        return refuse_value(body, node->span, "'super(...)' must be called by the constructor itself");
    lower_super_call(body, constructor->parent, lower_arguments(body, node));
    return load_this(body);
}

// A tag with a shim or a helper takes the literal's text, and not JavaScript's array of strings.
static Instruction *lower_literal_tag(Body *body, Node *node, const Shim *shim) {
    if (node->call.arguments.count > 1)
        return refuse_value(body, node->call.arguments.items[1]->span, "this literal cannot have a substitution");
    if (shim->name) return platform_of(body)->tagged_literal(body, node, shim);
    return call_shim(body, shim, ARGUMENTS(string_value(body, node->call.arguments.items[0]->text)));
}

static bool has_spread(const Node *call) {
    FOR_EACH (const Node *, argument, call->call.arguments)
        if (argument->kind == NODE_SPREAD) return true;
    return false;
}

static void find_effect(void *found, Node *node) {
    NodeKind kind = node->kind;
    *(bool *)found |= kind == NODE_CALL || kind == NODE_NEW || kind == NODE_TAGGED_TEMPLATE || kind == NODE_ASSIGN;
    if (!*(bool *)found && !is_function_node(node)) visit_children(node, find_effect, found);
}

// A call by name looks its member up after the arguments, which is too late for a property that they could change.
static bool may_be_replaced(const Reference *callee, const Node *call) {
    bool has_effect = false;
    if (callee->kind != REFERENCE_MEMBER || !callee->symbol || callee->symbol->flags & SYMBOL_METHOD) return false;
    FOR_EACH (Node *, argument, call->call.arguments) find_effect(&has_effect, argument);
    return has_effect;
}

static bool only_reads_getter(Body *body, const Node *call, const Reference *callee) {
    Symbol *symbol = callee->symbol;
    if (!body->lowering->dialect->ignores_call_of_getter || !symbol || !(symbol->flags & SYMBOL_GETTER)) return false;
    bool is_plain = call->kind == NODE_CALL && !(call->flags & NODE_OPTIONAL) && !call->call.arguments.count;
    return is_plain && call->call.callee->kind == NODE_MEMBER &&
           category_of(body, call->call.callee->type) == CATEGORY_DYNAMIC;
}

Instruction *lower_call(Body *body, Node *node) {
    if (node->call.callee->kind == NODE_SUPER) return lower_super(body, node);
    Reference callee = lower_reference(body, node->call.callee);
    if (node->kind == NODE_TAGGED_TEMPLATE && callee.kind == REFERENCE_SYMBOL) {
        const Shim *shim = tag_shim(body->lowering, callee.symbol);
        if (shim) return lower_literal_tag(body, node, shim);
    }
    if (only_reads_getter(body, node, &callee)) return load_reference(body, &callee);
    bool may_be_missing = node->flags & NODE_OPTIONAL && callee.kind == REFERENCE_MEMBER;
    bool is_loaded = may_be_missing || may_be_replaced(&callee, node) || calls_value(body, &callee, has_spread(node));
    Instruction *value = is_loaded ? load_reference(body, &callee) : NULL;
    if (value && node->flags & NODE_OPTIONAL) skip_if_nullish(body, value);
    CallArguments arguments = lower_arguments(body, node);
    body->builder.origin.span = (Span){node->span.source, callee.span.start, node->span.end};
    note_use_at(body->lowering, node->span);
    if (!value) return call_reference(body, &callee, node->call.resolved, arguments);
    return call_value(body, value, callee.kind == REFERENCE_VALUE ? NULL : callee.object, arguments);
}

Instruction *lower_new(Body *body, Node *node) {
    Symbol *symbol = static_symbol(body, node->call.callee);
    if (symbol && symbol->flags & SYMBOL_CLASS) {
        CallArguments arguments = lower_arguments(body, node);
        note_use_at(body->lowering, node->span);
        return construct(body, symbol, arguments);
    }
    const Symbol *named = skip_casts(node->call.callee)->symbol;
    if (named && named->flags & SYMBOL_FUNCTION && builtin_class_named(body->lowering, named) != CLASS_ARRAY)
        return refuse_value(body, node->span,
                            "'new' needs a class: constructor functions and prototypes are not supported");
    return lower_call(body, node);
}
