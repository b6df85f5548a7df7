// Statements and variable declarations.
#include "compiler/check/checker.h"

// False if the node has been checked already.
bool begin_checking(Node *node) {
    bool is_new = !(node->check_state & IS_CHECKED);
    node->check_state |= IS_CHECKED;
    return is_new;
}

// A second `var` of the same name is the same variable.
static void check_redeclaration(Checker *checker, Node *node, Type *type) {
    if (!node->symbol || node->symbol->declaration == node || !(node->symbol->flags & SYMBOL_VAR)) return;
    Type *first = symbol_type(checker, node->symbol);
    if (!is_assignable(checker, type, first))
        ERROR_AT_NAME(checker, node, "'%s' was declared with type '%s', but here has type '%s'", node->name->text,
                      type_text(checker, first), type_text(checker, type));
}

// Also a parameter, a binding or a field.
void check_variable(Checker *checker, Node *node) {
    if (!begin_checking(node)) return;
    if (node->variable.type) check_annotation(checker, node->variable.type);
    Type *type = variable_type(checker, node);
    Node *initializer = node->variable.initializer;
    if (initializer &&
        (node->variable.type || (node->kind == NODE_BINDING && !node->variable.pattern) || !initializer->type))
        check_value(checker, initializer, type);
    check_redeclaration(checker, node, type);
    if (node->symbol && node->flags & NODE_CONST)
        symbol_constant(checker, node->symbol);  // in order, so chains stay short
    if (!node->variable.pattern) return;
    FOR_EACH (Node *, element, node->variable.pattern->list)
        if (element->kind != NODE_HOLE)
            check_variable(checker, element->kind == NODE_PROPERTY ? element->property.value : element);
}

static void check_variables(Checker *checker, Node *node) {
    const Node *parent = node->parent;
    bool is_loop_target = (parent->kind == NODE_FOR_OF || parent->kind == NODE_FOR_IN) && parent->each.target == node;
    FOR_EACH (Node *, variable, node->list) {
        bool needs_value = variable->flags & NODE_CONST || variable->variable.pattern;
        if (needs_value && !variable->variable.initializer && !is_loop_target && !(variable->flags & NODE_AMBIENT))
            ERROR_AT_NAME(checker, variable, "%s needs an initial value", variable->name ? "a constant" : "a pattern");
        check_variable(checker, variable);
    }
}

static void check_each(Checker *checker, Node *node) {
    Node *target = node->each.target;
    Type *subject = check_expression(checker, node->each.subject, NULL);
    TypeCategory category = type_category(checker, subject);
    if (node->kind == NODE_FOR_IN && is_scalar_category(category))
        ERROR_AT(checker, node->each.subject, "'for...in' needs an object, but got '%s'",
                 type_text(checker, widen(checker, subject)));
    Node *annotation = target->kind == NODE_VARIABLES ? target->list.items[0]->variable.type : NULL;
    if (annotation) ERROR_AT(checker, annotation, "the variable of this loop cannot have a type annotation");
    if (target->kind == NODE_VARIABLES)
        check_statement(checker, target);
    else
        check_store(checker, target,
                    node->kind == NODE_FOR_IN ? checker->string : iterated_type(checker, subject, node->each.subject));
    check_statement(checker, node->each.body);
}

static void check_statements(Checker *checker, NodeList statements) {
    FOR_EACH (Node *, statement, statements) check_statement(checker, statement);
}

static void check_switch(Checker *checker, Node *node) {
    Type *subject = check_expression(checker, node->selection.value, NULL);
    FOR_EACH (Node *, clause, node->selection.body) {
        Node *value = clause->selection.value;
        if (value) require_overlap(checker, value, subject, check_expression(checker, value, NULL));
        check_statements(checker, clause->selection.body);
    }
}

// In MakeCode's own library `push` and its like give nothing, so its programs return them from void functions.
static bool is_void_in_makecode(Checker *checker, Node *value) {
    if (value->kind != NODE_CALL || value->call.callee->kind != NODE_MEMBER) return false;
    check_expression(checker, value, NULL);
    const Symbol *method = value->call.callee->symbol;
    return method && method->container == checker->builtins[BUILTIN_ARRAY] && changes_array(method->name);
}

// The value of a `return`, or the body of an arrow function.
void check_returned(Checker *checker, Node *function, Node *value) {
    Node *annotation = result_annotation(function);
    if (annotation && type_from_node(checker, annotation)->kind == TYPE_VOID && is_void_in_makecode(checker, value))
        return;
    if (annotation)
        check_value(checker, value, type_from_node(checker, annotation));
    else
        check_expression(checker, value, signature_of(checker, function)->expected_result);
}

static void check_return(Checker *checker, Node *node) {
    Node *function = node->scope->function->owner;
    if (!is_function_node(function)) {
        ERROR_AT(checker, node, "'return' must be inside a function");
    } else if (node->operand) {
        if (function->kind == NODE_SETTER) ERROR_AT(checker, node, "a setter cannot return a value");
        check_returned(checker, function, node->operand);
    }
}

static void check_label(Checker *checker, Node *node) {
    for (const Node *outer = node->parent; outer && !is_function_node(outer); outer = outer->parent)
        if (outer->kind == NODE_LABELED && outer->name == node->name)
            ERROR_AT_NAME(checker, node, "the label '%s' is already in use", node->name->text);
    check_statement(checker, node->operand);
}

static void check_child(void *context, Node *node) {
    if (node_is(node, IS_EXPRESSION))
        check_expression(context, node, NULL);
    else if (node->kind == NODE_VARIABLE)
        check_variable(context, node);
    else
        check_statement(context, node);
}

void check_statement(Checker *checker, Node *node) {
    if (node->kind == NODE_FUNCTION) {
        check_function(checker, node);
        return;
    }
    if (!begin_checking(node)) return;
    checker->statement = node;
    if (!checker->limit_reported) checker->instantiation_count = 0;
    switch (node->kind) {
    case NODE_VARIABLES: check_variables(checker, node); break;
    case NODE_FOR_OF:
    case NODE_FOR_IN: check_each(checker, node); break;
    case NODE_SWITCH: check_switch(checker, node); break;
    case NODE_RETURN: check_return(checker, node); break;
    case NODE_LABELED: check_label(checker, node); break;
    case NODE_NAMESPACE:
    case NODE_FILE: check_statements(checker, node->list); break;
    default:
        if (node_is(node, IS_DECLARATION))
            check_declaration(checker, node);
        else
            visit_children(node, check_child, checker);
    }
}

void check_postponed(Checker *checker) {
    FOR_EACH (Node *, function, checker->postponed) check_function(checker, function);
    checker->postponed.count = 0;
}
