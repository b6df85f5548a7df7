// Statics that are reached by name, through a class or a function that has become a value.
//
// Such a value is a closure in flash, and all closures share one table of members. So each name that is used this way
// becomes a getter and a setter of the built-in class of functions, which compare their receiver with every such value
// that has a static of that name. Values and names are both discovered as lowering goes on: an accessor's body stays
// open, gains one comparison for each pair, and is closed by finish_statics_by_name().
#include "compiler/lower/lowering.h"

struct StaticOwner {
    Symbol *symbol;
    Instruction *value;
};

struct StaticName {
    Member *member;
    Body *getter, *setter;     // NULL until some owner needs it
    Function *builtin_method;  // what other functions have under this name, such as `call`; or NULL
};

static Body *open_accessor(Lowering *lowering, const Symbol *symbol, int parameter_count) {
    Function *function =
        new_function(lowering->program, symbol->name->text, FUNCTION_METHOD, symbol->declaration->span);
    declare_parameters(function, parameter_count, false);
    return begin_body(lowering, function, NULL);
}

static Instruction *parameter_of(const Body *body, int index) {
    return body->builder.function->parameters.items[index];
}

// Goes on where the receiver is that owner, and gives the block for any other.
static Block *test_receiver(Body *body, const StaticOwner *owner) {
    Block *other = fresh_block(body);
    go_on_if(body, strictly_equal(body, parameter_of(body, 0), owner->value), other);
    return other;
}

static bool is_value(const Symbol *symbol) {
    return symbol->flags & (SYMBOL_VARIABLE | SYMBOL_FIELD | SYMBOL_ACCESSOR | SYMBOL_FUNCTION | SYMBOL_METHOD |
                            SYMBOL_CLASS | SYMBOL_ENUM);
}

static bool is_writable(Lowering *lowering, Symbol *symbol) {
    if (symbol->flags & SYMBOL_ACCESSOR) return true;
    return symbol->flags & (SYMBOL_VARIABLE | SYMBOL_FIELD) &&
           symbol_constant(lowering->checker, symbol).kind == FOLDED_NONE;
}

static void run_pair(Lowering *lowering, const Job *job) {
    StaticName *name = job->static_name;
    Symbol *symbol = find_static(lowering, job->static_owner->symbol, name->member->name);
    if (!symbol || !is_value(symbol)) return;
    Reference reference = {REFERENCE_SYMBOL, name_span(symbol->declaration), symbol,
                           .holder = job->static_owner->symbol};

    if (!name->getter) name->getter = open_accessor(lowering, symbol, 1);
    Block *other = test_receiver(name->getter, job->static_owner);
    build_return(&name->getter->builder, load_reference(name->getter, &reference));
    name->getter->builder.block = other;

    if (!name->setter) name->setter = open_accessor(lowering, symbol, 2);
    if (!is_writable(lowering, symbol)) return;
    other = test_receiver(name->setter, job->static_owner);
    store_reference(name->setter, &reference, parameter_of(name->setter, 1));
    build_return(&name->setter->builder, undefined_value(name->setter));
    name->setter->builder.block = other;
}

static void add_pair(Lowering *lowering, StaticOwner *owner, StaticName *name) {
    if (find_static(lowering, owner->symbol, name->member->name))
        add_job(lowering, (Job){run_pair, .static_owner = owner, .static_name = name});
}

Instruction *note_static_owner(Lowering *lowering, Symbol *symbol, Instruction *value) {
    StaticsByName *statics = &lowering->statics;
    bool may_have_statics = symbol->flags & (SYMBOL_CLASS | SYMBOL_NAMESPACE);
    if (!may_have_statics || !is_constant(value) || table_get(&statics->known, symbol)) return value;
    StaticOwner *owner = NEW(lowering->arena, StaticOwner);
    *owner = (StaticOwner){symbol, value};
    table_put(lowering->arena, &statics->known, symbol, owner);
    PUSH(lowering->arena, statics->owners, owner);
    FOR_EACH (StaticName *, name, statics->names) add_pair(lowering, owner, name);
    return value;
}

void note_static_name(Lowering *lowering, Member *member, Function *builtin_method) {
    StaticsByName *statics = &lowering->statics;
    StaticName *name = table_get(&statics->known, member);
    if (!name) {
        name = NEW(lowering->arena, StaticName);
        name->member = member;
        table_put(lowering->arena, &statics->known, member, name);
        PUSH(lowering->arena, statics->names, name);
        FOR_EACH (StaticOwner *, owner, statics->owners) add_pair(lowering, owner, name);
    }
    if (builtin_method) name->builtin_method = builtin_method;
}

static void close_accessor(Body *body, Member *member, MethodKind kind, Instruction *result) {
    build_return(&body->builder, result);
    finish_function(&body->builder);
    add_method(body->program, builtin_class(body->program, CLASS_FUNCTION), member, kind, body->builder.function);
}

void finish_statics_by_name(Lowering *lowering) {
    Program *program = lowering->program;
    FOR_EACH (StaticName *, name, lowering->statics.names) {
        if (name->getter)
            close_accessor(
                name->getter, name->member, METHOD_GETTER,
                name->builtin_method ? function_as_value(name->builtin_method) : constant_undefined(program));
        else if (name->builtin_method)
            add_method(program, builtin_class(program, CLASS_FUNCTION), name->member, METHOD_PLAIN,
                       name->builtin_method);
        if (!name->setter) continue;
        // Any other function would gain a member, or lose one that calls are bound to.
        build_call_native(&name->setter->builder, &natives[NATIVE_member_missing],
                          OPERANDS(parameter_of(name->setter, 0)));
        close_accessor(name->setter, name->member, METHOD_SETTER, constant_undefined(program));
    }
}
