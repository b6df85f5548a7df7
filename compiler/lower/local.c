// Local variables, in the homes that capture analysis chose for them.
#include "compiler/lower/lowering.h"

static Local *local_of(Body *body, const Variable *variable) {
    Local *local = table_get(&body->locals, variable);
    if (!local) table_put(body->arena, &body->locals, variable, local = new_local(body->builder.function));
    return local;
}

static Field *cell_of(Body *body, Variable *variable) {
    if (!variable->cell) variable->cell = new_cell(body->program, variable->name);
    return variable->cell;
}

static Global *global_of(Body *body, Variable *variable) {
    if (!variable->global) variable->global = new_global(body->program, variable->name->text);
    return variable->global;
}

Instruction *carried_value(Body *body, Variable *variable) {
    if (variable->owner == body->frame) return build_load_local(&body->builder, local_of(body, variable));
    Variable *const *place = table_get(&body->frame->capture_places, variable);
    if (!place) return undefined_value(body);  // a class has used it, which is already reported
    const Function *function = body->builder.function;
    Field *capture = function->captures.items[place - body->frame->captures.items];
    return build_load_field(&body->builder, function->parameters.items[0], capture);
}

Instruction *load_variable(Body *body, Variable *variable) {
    if (variable->home == HOME_NONE)
        return function_as_value(function_of(body->lowering, variable->function->node, NULL));
    if (variable->function == body->frame) return body->builder.function->parameters.items[0];
    if (variable->home == HOME_GLOBAL) return build_load_global(&body->builder, global_of(body, variable));
    Instruction *carried = carried_value(body, variable);
    return variable->home == HOME_CELL ? build_load_field(&body->builder, carried, cell_of(body, variable)) : carried;
}

void store_variable(Body *body, Variable *variable, Instruction *value) {
    if (variable->home == HOME_GLOBAL)
        build_store_global(&body->builder, global_of(body, variable), value);
    else if (variable->home == HOME_CELL)
        build_store_field(&body->builder, carried_value(body, variable), cell_of(body, variable), value);
    else
        build_store_local(&body->builder, local_of(body, variable), value);
}

static void make_cell(Body *body, Variable *variable, Instruction *value) {
    Instruction *cell = build_new(&body->builder, cell_of(body, variable)->class, OPERANDS(value));
    build_store_local(&body->builder, local_of(body, variable), cell);
}

void initialize_variable(Body *body, Variable *variable, Instruction *value) {
    if (variable->home == HOME_CELL && !variable->is_early)
        make_cell(body, variable, value);
    else
        store_variable(body, variable, value);
}

// A constant that folds has no variable.
void initialize_symbol(Body *body, Symbol *symbol, Instruction *value) {
    Variable *variable = local_variable(body, symbol);
    if (variable)
        initialize_variable(body, variable, value);
    else if (is_static_symbol(symbol))
        store_static(body, symbol, value);
}

Instruction *load_this(Body *body) {
    const Frame *frame = this_owner(body->frame);
    return frame->this_variable ? load_variable(body, frame->this_variable) : undefined_value(body);
}

static const LocalScope *scope_of(const Body *body, const Node *node) {
    return table_get(&body->lowering->captures.scopes, node);
}

void enter_local_scope(Body *body, const Node *node) {
    FOR_EACH (Variable *, variable, scope_of(body, node)->variables)
        if (variable->home == HOME_CELL && variable->is_early) make_cell(body, variable, undefined_value(body));
}

// `made` counts the scope's functions that earlier statements have made.
void make_inner_functions(Body *body, const Node *scope_node, const Node *statement, int *made) {
    VariableList functions = scope_of(body, scope_node)->functions;
    int first = *made;
    while (*made < functions.count && functions.items[*made]->made_before == statement) ++*made;
    for (int i = *made - 1; i >= first && is_reachable(body); i--) {
        Variable *variable = functions.items[i];
        if (variable->home != HOME_NONE) initialize_variable(body, variable, lower_closure(body, variable->function));
    }
}

// Closures made so far keep the old cells, and the next iteration starts from their values.
void renew_loop_variables(Body *body, const Node *loop) {
    FOR_EACH (Variable *, variable, scope_of(body, loop)->variables)
        if (variable->home == HOME_CELL) make_cell(body, variable, load_variable(body, variable));
}
