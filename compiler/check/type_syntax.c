// From the syntax of types, and from the declarations that name types, to the types themselves.
#include "compiler/check/checker.h"

static TypeList declared_types(Checker *checker, SymbolList symbols) {
    TypeList types = {0};
    FOR_EACH (Symbol *, symbol, symbols) PUSH(checker->arena, types, declared_type(checker, symbol));
    return types;
}

TypeList type_parameters_of(Checker *checker, Symbol *symbol) {
    return declared_types(checker, symbol->facts->type_parameters);
}

static Type *new_parameter(Checker *checker, Symbol *symbol) {
    Type *type = new_type(checker, TYPE_PARAMETER);
    type->symbol = symbol;
    type->is_generic = true;
    return type;
}

Type *this_type_of(Checker *checker, Symbol *symbol) {
    if (!symbol->facts->this_type) {
        Type *type = symbol->facts->this_type = new_parameter(checker, symbol);
        type->is_this = true;
        type->constraint = declared_type(checker, symbol);
    }
    return symbol->facts->this_type;
}

// A type that stands for `node` itself, over all the type parameters that it could mention.
Type *type_of_declaration(Checker *checker, TypeKind kind, Node *node, Symbol *symbol) {
    Type *type = new_type(checker, kind);
    type->node = node;
    type->symbol = symbol;
    type->origin = type;
    for (Scope *scope = node->scope; scope->owner; scope = scope->parent) {
        Node *owner = scope->owner;
        bool is_shape = owner->kind == NODE_CLASS || owner->kind == NODE_INTERFACE;
        bool may_declare = is_shape || is_type_node(owner) || owner->kind == NODE_TYPE_ALIAS ||
                           (is_function_node(owner) && owner->function.type_parameters.count);
        if (owner == node || !may_declare) continue;
        FOR_EACH (Symbol *, local, scope->locals.list)
            if (local->flags & SYMBOL_TYPE_PARAMETER) PUSH(checker->arena, type->parts, declared_type(checker, local));
        if (is_shape) PUSH(checker->arena, type->parts, this_type_of(checker, owner->symbol));
    }
    type->is_generic = type->parts.count > 0;
    return type;
}

static Node *declaration_of_kind(const Symbol *symbol, NodeKind kind) {
    FOR_EACH (Node *, node, symbol->declarations)
        if (node->kind == kind) return node;
    return NULL;
}

// An alias may mention itself inside an array, a tuple or a type argument. There it is taken as `any`.
static Type *alias_type(Checker *checker, Symbol *symbol) {
    SymbolFacts *facts = symbol->facts;
    Node *node = declaration_of_kind(symbol, NODE_TYPE_ALIAS);
    if (facts->declared_progress == IN_PROGRESS) {
        if (facts->container_depth == checker->container_depth)
            ERROR_AT_NAME(checker, node, "type '%s' is defined as itself", symbol->name->text);
        return checker->any;
    }
    if (checker->demand_depth > MAX_DEMAND_DEPTH) return checker->any;
    facts->declared_progress = IN_PROGRESS;
    facts->container_depth = checker->container_depth;
    Type *type = type_from_node(checker, node->alias.type);
    facts->declared_progress = FINISHED;
    bool is_nameless = type->kind == TYPE_OBJECT || type->kind == TYPE_UNION || type->kind == TYPE_INTERSECTION;
    if (is_nameless && !type->alias && !type->is_generic && !in_library(node)) type->alias = symbol;
    return facts->declared = type;
}

// What the symbol means as a type. A generic one has its own parameters as arguments.
Type *declared_type(Checker *checker, Symbol *symbol) {
    SymbolFacts *facts = symbol->facts;
    if (facts->declared) return facts->declared;
    if (symbol->flags & SYMBOL_TYPE_ALIAS) return alias_type(checker, symbol);
    if (symbol->flags & SYMBOL_TYPE_PARAMETER) return facts->declared = new_parameter(checker, symbol);
    if (symbol->flags & (SYMBOL_CLASS | SYMBOL_INTERFACE))
        return facts->declared = instance_type(checker, symbol, type_parameters_of(checker, symbol));
    TypeKind kind = symbol->flags & SYMBOL_ENUM ? TYPE_ENUM : TYPE_ENUM_MEMBER;
    return facts->declared = intern_type(checker, (Type){.kind = kind, .symbol = symbol});
}

// Base types

static bool may_extend(Checker *checker, const Symbol *symbol, const Node *node, Type *base) {
    const char *name = symbol->name->text;
    bool is_class = node->parent->kind == NODE_CLASS;
    if (base->kind == TYPE_ANY) return false;
    if (is_class ? !is_class_instance(base)
                 : !type_is(base, IS_COMPOUND) || base->kind == TYPE_UNION || is_deferred(base)) {
        ERROR_AT(checker, node, "'%s' cannot extend '%s', which is not %s", name, type_text(checker, base),
                 is_class ? "a class" : "an object type");
        if (is_class && base->kind == TYPE_INSTANCE && !is_library_symbol(base->symbol))
            report_help(checker->log, "did you mean 'implements'?");
        return false;
    }
    if (base->kind != TYPE_INSTANCE) return true;
    const SymbolFacts *inherited = base->symbol->facts;
    if (inherited->bases_progress == IN_PROGRESS) {
        ERROR_AT(checker, node, "'%s' extends itself", name);
        return false;
    }
    bool is_too_deep = ++checker->demand_depth > MAX_DEMAND_DEPTH;
    if (!is_too_deep) base_types(checker, base->symbol);
    checker->demand_depth--;
    if (is_too_deep || inherited->inheritance_depth == MAX_INHERITANCE_DEPTH) {
        ERROR_AT(checker, node, "'%s' has more than %d ancestors", name, MAX_INHERITANCE_DEPTH);
        return false;
    }
    symbol->facts->inheritance_depth = MAX(symbol->facts->inheritance_depth, inherited->inheritance_depth + 1);
    return true;
}

static void add_base(Checker *checker, Symbol *symbol, Node *node) {
    Type *base = type_from_node(checker, node);
    if (base->kind == TYPE_TUPLE) base = apparent_type(checker, base);
    if (may_extend(checker, symbol, node, base)) PUSH(checker->arena, symbol->facts->bases, base);
}

// The base class comes first.
TypeList base_types(Checker *checker, Symbol *symbol) {
    SymbolFacts *facts = symbol->facts;
    if (facts->bases_progress != NOT_STARTED) return facts->bases;
    facts->bases_progress = IN_PROGRESS;
    Node *class_node = declaration_of_kind(symbol, NODE_CLASS);
    if (class_node && class_node->shape.base) add_base(checker, symbol, class_node->shape.base);
    FOR_EACH (Node *, node, symbol->declarations) {
        if (node->kind != NODE_INTERFACE) continue;
        FOR_EACH (Node *, base, node->shape.interfaces) add_base(checker, symbol, base);
    }
    facts->bases_progress = FINISHED;
    return facts->bases;
}

Symbol *base_class(Checker *checker, Symbol *class_symbol) {
    const Node *node = class_symbol->declaration;
    if (node->kind != NODE_CLASS || !node->shape.base) return NULL;
    TypeList bases = base_types(checker, class_symbol);
    return bases.count && is_class_instance(bases.items[0]) ? bases.items[0]->symbol : NULL;
}

// Type arguments

static Node *fallback_of(const Type *parameter) {
    FOR_EACH (Node *, node, parameter->symbol->declarations)
        if (node->kind == NODE_TYPE_PARAMETER && node->type_parameter.fallback) return node->type_parameter.fallback;
    return NULL;
}

int required_type_arguments(TypeList parameters) {
    int count = parameters.count;
    while (count && fallback_of(parameters.items[count - 1])) count--;
    return count;
}

Type *default_type_argument(Checker *checker, Type *parameter, const Mapper *mapper) {
    Node *fallback = fallback_of(parameter);
    if (!fallback) return checker->any;
    return instantiate(checker, instantiate(checker, type_from_node(checker, fallback), parameter->mapper), mapper);
}

static Type *contained_type(Checker *checker, Node *node) {
    checker->container_depth++;
    Type *type = type_from_node(checker, node);
    checker->container_depth--;
    return type;
}

// One argument for each parameter, whatever number was written.
TypeList complete_type_arguments(Checker *checker, TypeList parameters, NodeList written) {
    TypeList arguments = {NEW_ARRAY(checker->arena, Type *, parameters.count), parameters.count, parameters.count};
    for (int i = 0; i < parameters.count; i++)
        arguments.items[i] = i < written.count ? contained_type(checker, written.items[i]) : checker->any;
    for (int i = written.count; i < parameters.count; i++)
        arguments.items[i] =
            default_type_argument(checker, parameters.items[i], new_mapper(checker, parameters, arguments, NULL));
    return arguments;
}

// An argument that is itself generic may be bounded by a conditional type around it, so it is left alone.
void check_type_arguments(Checker *checker, TypeList parameters, NodeList written) {
    TypeList arguments = complete_type_arguments(checker, parameters, written);
    const Mapper *mapper = new_mapper(checker, parameters, arguments, NULL);
    for (int i = 0; i < MIN(written.count, parameters.count); i++) {
        Type *constraint = instantiate(checker, constraint_of(checker, parameters.items[i]), mapper);
        if (!arguments.items[i]->is_generic && !is_assignable(checker, arguments.items[i], constraint))
            report_mismatch(checker, written.items[i]->span, "type '%s' does not satisfy the constraint '%s'",
                            arguments.items[i], constraint);
    }
}

// Type nodes

static Type *named_type(Checker *checker, Node *node) {
    Symbol *symbol = resolve_entity(checker, node->reference.target, MEANING_TYPE);
    if (!symbol) return checker->any;
    NodeList written = node->reference.type_arguments;
    TypeList parameters = type_parameters_of(checker, symbol);
    int required = required_type_arguments(parameters);
    if (written.count && !parameters.count)
        ERROR_AT(checker, node, "type '%s' is not generic", symbol->name->text);
    else if (written.count < required || written.count > parameters.count)
        ERROR_AT(checker, node, "type '%s' needs %d type argument%s, but got %d", symbol->name->text,
                 written.count < required ? required : parameters.count, parameters.count == 1 ? "" : "s",
                 written.count);
    Type *declared = declared_type(checker, symbol);
    return instantiate(checker, declared,
                       new_mapper(checker, parameters, complete_type_arguments(checker, parameters, written), NULL));
}

static Type *written_this_type(Checker *checker, Node *node) {
    for (Node *member = node; member->parent; member = member->parent) {
        if (member->parent->kind != NODE_CLASS && member->parent->kind != NODE_INTERFACE) continue;
        if (member->flags & NODE_STATIC) break;
        return this_type_of(checker, member->parent->symbol);
    }
    ERROR_AT(checker, node, "the type 'this' is available only in an instance member of a class or an interface");
    return checker->any;
}

static Type *keyword_type(Checker *checker, Node *node) {
    static const TypeKind kinds[TOKEN_KIND_COUNT] = {
        [TOKEN_ANY] = TYPE_ANY,
        [TOKEN_UNKNOWN] = TYPE_UNKNOWN,
        [TOKEN_NEVER] = TYPE_NEVER,
        [TOKEN_VOID] = TYPE_VOID,
        [TOKEN_UNDEFINED] = TYPE_UNDEFINED,
        [TOKEN_NULL] = TYPE_NULL,
        [TOKEN_NUMBER] = TYPE_NUMBER,
        [TOKEN_STRING] = TYPE_STRING,
        [TOKEN_BOOLEAN] = TYPE_BOOLEAN,
        [TOKEN_OBJECT] = TYPE_NON_PRIMITIVE,
    };
    return node->keyword == TOKEN_THIS ? written_this_type(checker, node) : basic_type(checker, kinds[node->keyword]);
}

static Type *written_tuple(Checker *checker, const Node *node) {
    TypeList parts = {0};
    int required_count = 0;
    bool has_rest = false;
    FOR_EACH (Node *, element, node->list) {
        Type *type = contained_type(checker, element);
        if (element->flags & NODE_REST) type = expected_element(checker, type, -1);
        if (!type) type = checker->any;
        if (has_rest)
            LAST(parts) = either_type(checker, LAST(parts), type);
        else
            PUSH(checker->arena, parts, type);
        has_rest |= (element->flags & NODE_REST) != 0;
        if (!has_rest && !(element->flags & NODE_OPTIONAL)) required_count = parts.count;
    }
    return tuple_type(checker, parts, required_count, has_rest);
}

static TypeList written_types(Checker *checker, NodeList nodes) {
    TypeList types = {0};
    FOR_EACH (Node *, node, nodes) PUSH(checker->arena, types, type_from_node(checker, node));
    return types;
}

static Type *written_indexed(Checker *checker, const Node *node) {
    Type *object = type_from_node(checker, node->access.object), *index = type_from_node(checker, node->access.index);
    Type *type = indexed_type(checker, object, index);
    if (!type)
        ERROR_AT(checker, node->access.index, "type '%s' has no property %s", type_text(checker, object),
                 type_text(checker, index));
    return type ? type : checker->any;
}

static Type *resolve_type(Checker *checker, Node *node) {
    switch (node->kind) {
    case NODE_KEYWORD_TYPE: return keyword_type(checker, node);
    case NODE_NAMED_TYPE: return named_type(checker, node);
    case NODE_LITERAL_TYPE: return check_expression(checker, node->operand, NULL)->regular;
    case NODE_ARRAY_TYPE: return array_type(checker, contained_type(checker, node->operand));
    case NODE_TUPLE_TYPE: return written_tuple(checker, node);
    case NODE_UNION_TYPE: return union_type(checker, written_types(checker, node->list));
    case NODE_INTERSECTION_TYPE: return intersection_type(checker, written_types(checker, node->list));
    case NODE_FUNCTION_TYPE:
    case NODE_CONSTRUCTOR_TYPE:
    case NODE_OBJECT_TYPE: return type_of_declaration(checker, TYPE_OBJECT, node, node->symbol);
    case NODE_MAPPED_TYPE: return type_of_declaration(checker, TYPE_MAPPED, node, NULL);
    case NODE_CONDITIONAL_TYPE:
        return evaluate_conditional(checker, type_of_declaration(checker, TYPE_CONDITIONAL, node, NULL));
    case NODE_TYPEOF_TYPE: return freeze(checker, check_expression(checker, node->operand, NULL));
    case NODE_KEYOF_TYPE: return keyof_type(checker, type_from_node(checker, node->operand));
    case NODE_INDEXED_TYPE: return written_indexed(checker, node);
    case NODE_INFER_TYPE: return declared_type(checker, node->operand->symbol);
    case NODE_PREDICATE_TYPE:
        return node->flags & NODE_ASSERTS ? basic_type(checker, TYPE_VOID) : checker->boolean;
        CASES_BUT_TYPES break;
    }
    return checker->any;  // after a syntax error
}

Type *type_from_node(Checker *checker, Node *node) {
    if (node->type) return node->type;
    if (node->check_state & IS_BEING_TYPED) return checker->any;
    node->check_state |= IS_BEING_TYPED;
    checker->demand_depth++;
    node->type = resolve_type(checker, node);
    if (node->flags & NODE_READONLY) node->type = readonly_type(checker, node->type);
    checker->demand_depth--;
    return node->type;
}
