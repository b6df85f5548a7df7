// Declarations that annotations implement: `shim` names a native or an operation, and `helper` another function.
#include <string.h>

#include "compiler/lower/lowering.h"
#include "compiler/syntax/annotation.h"

static const char operation_prefix[] = "op::";
static const char apply_shim[] = "pxt::applyFunction";

static Instruction *apply_function(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim;
    InstructionList values = first_arguments(body, arguments, 3);
    if (body->lowering->applied) build_store_global(&body->builder, body->lowering->applied, values.items[0]);
    return build_apply(&body->builder, values.items[0], values.items[1], values.items[2]);
}

// Reading annotations

// A name may end in constant arguments: `pxt::getPin(3)`.
Shim *named_shim(Lowering *lowering, Node *declaration, const char *name) {
    Shim *shim = NEW(lowering->arena, Shim);
    *shim = (Shim){.declaration = declaration, .name = name, .fixed_arguments = strchr(name, '(')};
    if (shim->fixed_arguments)
        shim->name = format_text(lowering->arena, "%.*s", (int)(shim->fixed_arguments - name), name);
    if (strncmp(name, operation_prefix, strlen(operation_prefix)) == 0)
        shim->operation = name + strlen(operation_prefix);
    else if (strcmp(name, apply_shim) == 0)
        shim->answer = apply_function;
    else
        lowering->options->platform->resolve_shim(lowering, shim);
    return shim;
}

static Shim *read_shim(Lowering *lowering, Node *declaration) {
    Arena *arena = lowering->arena;
    const char *name = find_annotation(arena, declaration, "shim");
    if (!name && lowering->options->bulk_copy) name = find_annotation(arena, declaration, "bulk");
    const char *helper = find_annotation(arena, declaration, "helper");
    Shim *shim = name ? named_shim(lowering, declaration, name) : NEW(arena, Shim);
    shim->declaration = declaration;
    shim->helper = helper;
    bool is_free =
        declaration->kind == NODE_FUNCTION || (declaration->kind == NODE_METHOD && declaration->flags & NODE_STATIC);
    shim->only_tags = lowering->dialect->helpers_only_tag && !name && is_free && declaration->function.body &&
                      !declaration->span.source->is_library;
    shim->takes_null = helper && find_annotation(arena, declaration, "takesNull");
    shim->takes_led_literal = name && find_annotation(arena, declaration, "imageLiteral");
    const char *general = find_annotation(arena, declaration, "general");
    if (general) {
        shim->general = NEW(arena, Shim);
        *shim->general = (Shim){.declaration = declaration, .helper = general, .takes_all = true};
    }
    return shim;
}

static Shim *annotations_of(Lowering *lowering, Node *declaration) {
    Shim *shim = table_get(&lowering->shims, declaration);
    if (!shim) table_put(lowering->arena, &lowering->shims, declaration, shim = read_shim(lowering, declaration));
    return shim;
}

Shim *shim_of(Lowering *lowering, Node *declaration) {
    Shim *shim = annotations_of(lowering, declaration);
    return shim->name || (shim->helper && !shim->only_tags) ? shim : NULL;
}

Shim *tag_shim(Lowering *lowering, const Symbol *symbol) {
    Shim *shim = annotations_of(lowering, symbol->declaration);
    return shim->only_tags && shim->helper ? shim : general_shim(lowering, symbol);
}

// An implementation decides for itself. Among overloads that have none, the last is the most general.
Shim *general_shim(Lowering *lowering, const Symbol *symbol) {
    Shim *last = NULL;
    FOR_EACH (Node *, declaration, symbol->declarations) {
        if (!is_function_node(declaration) && declaration->kind != NODE_FIELD) continue;
        Shim *shim = shim_of(lowering, declaration);
        if (declaration->kind != NODE_FIELD && declaration->function.body) return shim;
        if (shim && (!last || is_implemented(shim) || !is_implemented(last))) last = shim;
    }
    return last && last->general ? last->general : last;
}

// MakeCode names the setter of a property's shim by adding "_set".
Shim *setter_shim(Lowering *lowering, const Shim *getter) {
    bool is_length = builtin_class_named(lowering, getter->declaration->symbol->container) == CLASS_ARRAY;
    if (is_length && !lowering->dialect->takes_any_length) {
        Shim *checked = NEW(lowering->arena, Shim);
        *checked = (Shim){.declaration = getter->declaration, .helper = "arraySetLength"};
        return checked;
    }
    const char *name = is_length ? "Array_::setLength" : format_text(lowering->arena, "%s_set", getter->name);
    return named_shim(lowering, getter->declaration, name);
}

bool is_implemented(const Shim *shim) { return !shim->name || shim->operation || shim->answer || shim->native; }

// Calls

static Instruction *call_shim_helper(Body *body, const Shim *shim, CallArguments arguments) {
    const char *path = format_text(body->arena, "helpers.%s", shim->helper);
    Symbol *helper = find_visible(body->lowering, path, shim->declaration->span.source);
    if (!helper || !(helper->flags & SYMBOL_FUNCTION))
        return refuse_value(body, name_span(shim->declaration), "there is no function '%s', which the annotation names",
                            path);
    const Shim *next = general_shim(body->lowering, helper);
    bool names_helper_too = next && !next->name;  // which is not followed, as it may be itself
    return names_helper_too ? call_body(body, helper, arguments) : call_symbol(body, helper, arguments);
}

static Instruction *refuse_missing_native(Body *body, const Shim *shim) {
    Lowering *lowering = body->lowering;
    if (!is_first_report(lowering, intern_text(lowering->names, shim->name))) return undefined_value(body);
    const Symbol *symbol = shim->declaration->symbol;
    refuse_value(body, body->builder.origin.span, "the runtime has no native '%s', which '%s' needs (called by %s)",
                 shim->name, symbol ? qualified_name(body->arena, symbol) : shim->name, body->builder.function->name);
    Span place = lowering->users_place;
    const char *help = lowering->options->platform->help_without_shim(lowering, shim);
    if (help)
        report_help(lowering->log, "%s", help);
    else if (place.source && !is_users_source(body->builder.origin.span.source))
        report_help(lowering->log, "the program reaches it from %s:%d", place.source->path, span_line(place));
    return undefined_value(body);
}

Instruction *call_shim(Body *body, const Shim *shim, CallArguments arguments) {
    if (!is_reachable(body)) return undefined_value(body);
    if (!shim->name) return call_shim_helper(body, shim, arguments);
    if (shim->fixed_arguments) arguments = (CallArguments){platform_of(body)->fixed_arguments(body, shim), NULL};
    if (shim->answer) return shim->answer(body, shim, arguments);
    if (shim->native)
        return build_call_native(&body->builder, shim->native,
                                 first_arguments(body, arguments, native_parameter_count(shim->native)));
    enum { MOST_OPERANDS = 3 };
    Instruction *result = shim->operation ? build_intrinsic(&body->builder, shim->operation,
                                                            first_arguments(body, arguments, MOST_OPERANDS))
                                          : NULL;
    return result ? result : refuse_missing_native(body, shim);
}

// Numbers and booleans are never checked; a pin is a number, and its natives take it as it is.
Instruction *call_member_shim(Body *body, const Shim *shim, Instruction *receiver, CallArguments arguments) {
    const Symbol *symbol = shim->declaration->symbol;
    Member *member = intern_member(body->program, symbol->name);
    ClassNumber class = shim->takes_null ? CLASS_STORE : builtin_class_named(body->lowering, symbol->container);
    if (class >= CLASS_STRING && class != CLASS_MAP)
        receiver = checked_builtin(body, receiver, class, member);
    else if (class != CLASS_STORE)
        receiver = build_check_present(&body->builder, receiver, member);
    return call_shim(body, shim, with_first(body, receiver, arguments));
}

Instruction *shim_default(Body *body, const Shim *shim, const Node *parameter) {
    Node *initializer = parameter->variable.initializer;
    if (!shim->name || !initializer) return NULL;
    check_on_demand(body->lowering->checker, shim->declaration);
    if (initializer->kind == NODE_NULL) return constant_null(body->program);
    if (initializer->kind == NODE_UNDEFINED) return NULL;
    Instruction *value = folded_value(body, expression_constant(body->lowering->checker, initializer));
    return value ? value
                 : refuse_value(body, initializer->span, "the default of a shim's parameter must be a constant");
}

// Adapters: a shim as a function, for when it is used as a value or reached by name

static Instruction *argument_or_default(Body *body, Instruction *argument, Instruction *fallback) {
    if (!fallback) return argument;
    Local *result = local_holding(body, argument);
    Block *end = fresh_block(body);
    go_on_if(body, strictly_equal(body, argument, undefined_value(body)), end);
    build_store_local(&body->builder, result, fallback);
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

static void run_adapter(Lowering *lowering, const Job *job) {
    Function *function = job->function;
    Body *body = begin_body(lowering, function, NULL);
    body->builder.origin.span = job->reached_from;
    bool is_method = function->kind == FUNCTION_METHOD;
    CallArguments given = forwarded_arguments(function, is_method);
    CallArguments arguments = {.rest = given.rest};
    FOR_EACH (Instruction *, value, given.values) {
        const Node *parameter = job->shim->declaration->function.parameters.items[value_index];
        PUSH(body->arena, arguments.values, argument_or_default(body, value, shim_default(body, job->shim, parameter)));
    }
    build_return(&body->builder, is_method ? call_member_shim(body, job->shim, function->parameters.items[0], arguments)
                                           : call_shim(body, job->shim, arguments));
    finish_function(&body->builder);
}

Function *adapter_of(Lowering *lowering, Shim *shim, Span reached_from) {
    if (shim->adapter) return shim->adapter;
    const Node *declaration = shim->declaration;
    bool is_method = !is_static_symbol(declaration->symbol);
    shim->adapter = new_function(lowering->program, qualified_name(lowering->arena, declaration->symbol),
                                 is_method ? FUNCTION_METHOD : FUNCTION_PLAIN, declaration->span);
    if (shim->takes_all)
        declare_parameters(shim->adapter, is_method + 1, true);
    else
        declare_parameters_like(shim->adapter, declaration, is_method);
    add_job(lowering, (Job){run_adapter, shim->adapter, .shim = shim, .reached_from = reached_from});
    return shim->adapter;
}
