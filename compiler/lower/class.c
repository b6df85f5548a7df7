// Classes: their layout, their construction, and which of their methods are needed.
//
// A method is lowered once its class or a subclass has an instance, and some reached code uses its name.
#include <string.h>

#include "compiler/lower/lowering.h"

typedef struct ClassPlan {
    Class *class;
    bool is_live;
    Function *maker;  // the class as a value
} ClassPlan;

typedef struct MemberPlan {
    bool is_used, is_used_on_any_value;
    NodeList waiting;  // methods and accessors of live classes
} MemberPlan;

// The interfaces that declare the members of built-in values.
static const struct {
    ClassNumber class;
    const char *name;
} builtin_interfaces[] = {
    {CLASS_BOOLEAN, "Boolean"}, {CLASS_NUMBER, "Number"}, {CLASS_STRING, "String"},     {CLASS_ARRAY, "Array"},
    {CLASS_BUFFER, "Buffer"},   {CLASS_MAP, "Object"},    {CLASS_FUNCTION, "Function"},
};

ClassNumber builtin_class_named(const Lowering *lowering, const Symbol *symbol) {
    if (!symbol || symbol->container) return CLASS_STORE;
    for (int i = 0; i < COUNT(builtin_interfaces); i++)
        if (name_is(symbol->name, builtin_interfaces[i].name)) return builtin_interfaces[i].class;
    const char *image = lowering->options->platform->image_interface;
    return image && name_is(symbol->name, image) ? CLASS_IMAGE : CLASS_STORE;
}

Node *declaration_with_body(const Symbol *symbol, NodeKind kind) {
    FOR_EACH (Node *, declaration, symbol->declarations)
        if (declaration->kind == kind && declaration->function.body) return declaration;
    return NULL;
}

// Layout

static bool inherits_accessor(Lowering *lowering, Symbol *symbol, const Name *name) {
    while ((symbol = base_class(lowering->checker, symbol))) {
        const Symbol *member = symbol_table_get(&symbol->members, name);
        if (member) return declaration_with_body(member, NODE_GETTER) || declaration_with_body(member, NODE_SETTER);
    }
    return false;
}

static void declare_field(Lowering *lowering, Symbol *symbol, Class *class, const Name *name) {
    if (!inherits_accessor(lowering, symbol, name))
        add_field(lowering->program, class, intern_member(lowering->program, name));
}

// Parameter properties come first, as they are assigned first.
static void lay_out(Lowering *lowering, Symbol *symbol, Class *parent) {
    ClassPlan *plan = NEW(lowering->arena, ClassPlan);
    plan->class = new_class(lowering->program, qualified_name(lowering->arena, symbol), parent);
    table_put(lowering->arena, &lowering->classes, symbol, plan);
    const Node *constructor = declared_constructor(symbol->declaration);
    if (constructor) {
        FOR_EACH (const Node *, parameter, constructor->function.parameters)
            if (parameter->flags & NODE_PARAMETER_PROPERTY)
                declare_field(lowering, symbol, plan->class, parameter->name);
    }
    FOR_EACH (const Node *, member, symbol->declaration->shape.members)
        if (is_instance_field(member)) declare_field(lowering, symbol, plan->class, member->name);
}

static ClassPlan *plan_of(Lowering *lowering, Symbol *symbol) {
    SymbolList missing = {0};
    const ClassPlan *parent = NULL;
    for (Symbol *class = symbol; class && !(parent = table_get(&lowering->classes, class));
         class = base_class(lowering->checker, class))
        PUSH(lowering->arena, missing, class);
    while (missing.count) {
        Symbol *class = POP(missing);
        lay_out(lowering, class, parent ? parent->class : NULL);
        parent = table_get(&lowering->classes, class);
    }
    return table_get(&lowering->classes, symbol);
}

Class *class_of(Lowering *lowering, Symbol *symbol) { return plan_of(lowering, symbol)->class; }

// Methods

static MemberPlan *member_plan(Lowering *lowering, const Member *member) {
    MemberPlan *plan = table_get(&lowering->members, member);
    if (!plan) table_put(lowering->arena, &lowering->members, member, plan = NEW(lowering->arena, MemberPlan));
    return plan;
}

static void keep_method(Lowering *lowering, Node *method) {
    MethodKind kind = method->kind == NODE_GETTER   ? METHOD_GETTER
                      : method->kind == NODE_SETTER ? METHOD_SETTER
                                                    : METHOD_PLAIN;
    Shim *shim = shim_of(lowering, method);
    if (shim && !is_implemented(shim)) return;
    Function *function = shim ? adapter_of(lowering, shim, name_span(method)) : function_of(lowering, method, NULL);
    Class *owner = class_of(lowering, method->parent->symbol);
    add_method(lowering->program, owner, intern_member(lowering->program, method->name), kind, function);
}

static void run_setter(Lowering *lowering, const Job *job) {
    Body *body = begin_body(lowering, job->function, NULL);
    Instruction **parameters = job->function->parameters.items;
    call_member_shim(body, setter_shim(lowering, job->shim), parameters[0], ARGUMENTS(parameters[1]));
    build_return(&body->builder, undefined_value(body));
    finish_function(&body->builder);
}

// An array's length is the one built-in property that can be written.
static void add_length_setter(Lowering *lowering, Member *member, const Shim *getter) {
    Function *setter = new_function(lowering->program, "Array.length", FUNCTION_METHOD, getter->declaration->span);
    declare_parameters(setter, 2, false);
    add_job(lowering, (Job){run_setter, setter, .shim = getter});
    add_method(lowering->program, builtin_class(lowering->program, CLASS_ARRAY), member, METHOD_SETTER, setter);
}

// The runtime converts objects by their fixed slots, and the library's toString is that very conversion.
static void keep_builtin_member(Lowering *lowering, Member *member, ClassNumber class, const Symbol *interface) {
    if (!interface || (class > CLASS_LAST_STRING && is_in_fixed_slot(lowering->program, member))) return;
    const Symbol *symbol = symbol_table_get(&interface->members, member->name);
    Shim *shim = symbol ? general_shim(lowering, symbol) : NULL;
    if (!shim || !is_implemented(shim)) return;
    Function *adapter = adapter_of(lowering, shim, name_span(shim->declaration));
    if (class == CLASS_FUNCTION) {
        note_static_name(lowering, member, adapter);
        return;
    }
    add_method(lowering->program, builtin_class(lowering->program, class), member,
               shim->declaration->kind == NODE_METHOD ? METHOD_PLAIN : METHOD_GETTER, adapter);
    if (class == CLASS_ARRAY && shim->declaration->kind == NODE_FIELD) add_length_setter(lowering, member, shim);
}

static void keep_builtin_members(Lowering *lowering, Member *member) {
    Checker *checker = lowering->checker;
    for (int i = 0; i < COUNT(builtin_interfaces); i++)
        keep_builtin_member(lowering, member, builtin_interfaces[i].class,
                            find_interface(checker, builtin_interfaces[i].name, NULL));
    const char *image = lowering->options->platform->image_interface;
    if (image)
        keep_builtin_member(lowering, member, CLASS_IMAGE, find_interface(checker, image, lowering->last_source));
}

// `on_any_value`: the object need not be an instance of one of the program's classes.
void use_member(Lowering *lowering, Member *member, bool on_any_value) {
    MemberPlan *plan = member_plan(lowering, member);
    plan->is_used = true;
    FOR_EACH (Node *, method, plan->waiting) keep_method(lowering, method);
    plan->waiting.count = 0;
    if (!on_any_value || plan->is_used_on_any_value) return;
    plan->is_used_on_any_value = true;
    if (!is_in_fixed_slot(lowering->program, member)) note_static_name(lowering, member, NULL);
    keep_builtin_members(lowering, member);
}

void mention_member(Lowering *lowering, const Name *name) {
    if (!lowering->has_computed_key) {
        PUSH(lowering->arena, lowering->mentions, name);
        return;
    }
    Member *member = intern_member(lowering->program, name);
    member->is_named = true;
    if (!is_in_fixed_slot(lowering->program, member)) note_static_name(lowering, member, NULL);
    use_member(lowering, member, false);
}

void note_computed_key(Lowering *lowering) {
    lowering->has_computed_key = true;
    FOR_EACH (const Name *, name, lowering->mentions) mention_member(lowering, name);
    lowering->mentions.count = 0;
}

static void make_live(Lowering *lowering, Symbol *symbol) {
    for (; symbol && !plan_of(lowering, symbol)->is_live; symbol = base_class(lowering->checker, symbol)) {
        plan_of(lowering, symbol)->is_live = true;
        FOR_EACH (Node *, method, symbol->declaration->shape.members) {
            if (!method->name || !is_function_node(method) || !method->function.body || method->flags & NODE_STATIC)
                continue;
            MemberPlan *plan = member_plan(lowering, intern_member(lowering->program, method->name));
            if (plan->is_used)
                keep_method(lowering, method);
            else
                PUSH(lowering->arena, plan->waiting, method);
        }
    }
}

// Construction

static bool has_own_construction(const Node *class_node) {
    FOR_EACH (const Node *, member, class_node->shape.members)
        if (is_instance_field(member) && member->variable.initializer) return true;
    return declared_constructor(class_node);
}

Function *constructor_of(Lowering *lowering, Symbol *symbol) {
    while (symbol && !has_own_construction(symbol->declaration)) symbol = base_class(lowering->checker, symbol);
    return symbol ? function_of(lowering, symbol->declaration, NULL) : NULL;
}

static void initialize_field(Body *body, const Node *class_node, const Node *field, Instruction *value) {
    Access access = {intern_member(body->program, field->name), class_of(body->lowering, class_node->symbol), false};
    body->builder.origin.span = name_span(field);
    access_member(body, OP_SET_MEMBER, access, OPERANDS(body->builder.function->parameters.items[0], value));
}

void initialize_fields(Body *body, Node *class_node) {
    Span span = body->builder.origin.span;
    const Node *constructor = body->frame->node;
    if (constructor->kind == NODE_CONSTRUCTOR) {
        FOR_EACH (const Node *, parameter, constructor->function.parameters)
            if (parameter->flags & NODE_PARAMETER_PROPERTY)
                initialize_field(body, class_node, parameter,
                                 load_variable(body, local_variable(body, parameter->symbol)));
    }
    FOR_EACH (const Node *, member, class_node->shape.members)
        if (is_instance_field(member) && member->variable.initializer)
            initialize_field(body, class_node, member, lower_expression(body, member->variable.initializer));
    body->builder.origin.span = span;
}

void lower_super_call(Body *body, Node *class_node, CallArguments arguments) {
    Function *inherited = constructor_of(body->lowering, base_class(body->lowering->checker, class_node->symbol));
    if (inherited)
        call_function(body, inherited, with_first(body, body->builder.function->parameters.items[0], arguments));
    initialize_fields(body, class_node);
}

Instruction *construct(Body *body, Symbol *symbol, CallArguments arguments) {
    if (symbol->declaration->flags & NODE_AMBIENT)
        return refuse_value(body, body->builder.origin.span, "class '%s' is only declared, so it cannot be constructed",
                            symbol->name->text);
    make_live(body->lowering, symbol);
    Instruction *object = build_new(&body->builder, class_of(body->lowering, symbol), NO_OPERANDS);
    Function *constructor = constructor_of(body->lowering, symbol);
    if (constructor) call_function(body, constructor, with_first(body, object, arguments));
    return object;
}

static void run_maker(Lowering *lowering, const Job *job) {
    Body *body = begin_body(lowering, job->function, NULL);
    build_return(&body->builder, construct(body, job->symbol, forwarded_arguments(job->function, 1)));
    finish_function(&body->builder);
}

// A class as a value is a function that makes an instance.
Instruction *class_as_value(Lowering *lowering, Symbol *symbol) {
    ClassPlan *plan = plan_of(lowering, symbol);
    if (!plan->maker) {
        const Function *constructor = constructor_of(lowering, symbol);
        plan->maker = new_function(lowering->program, plan->class->name, FUNCTION_CLOSURE, symbol->declaration->span);
        declare_parameters(plan->maker, constructor ? constructor->parameters.count : 1,
                           constructor && constructor->has_rest);
        add_job(lowering, (Job){run_maker, plan->maker, .symbol = symbol});
    }
    return note_static_owner(lowering, symbol, constant_function(lowering->program, plan->maker));
}
