// Names, members and elements: deciding what an expression refers to, and loading and storing through it.
#include "compiler/lower/lowering.h"
#include "compiler/syntax/annotation.h"

// Statics

Symbol *find_static(Lowering *lowering, Symbol *holder, const Name *name) {
    return find_export(lowering->checker, holder, name, MEANING_VALUE, lowering->last_source);
}

static Symbol *enclosing_class(const Node *node) {
    while (node->kind != NODE_CLASS) node = node->parent;
    return node->symbol;
}

// The class that a static `this` stands for.
static Symbol *static_this(const Body *body, const Node *node) {
    const Node *member = enclosing_static_member(node);
    if (!member) return NULL;
    return is_function_node(member) && body->static_this ? body->static_this : member->parent->symbol;
}

static bool is_only_namespace(const Symbol *symbol) {
    return symbol->flags & SYMBOL_NAMESPACE && !(symbol->flags & (SYMBOL_CLASS | SYMBOL_FUNCTION | SYMBOL_ENUM));
}

// A namespace is no value, but `(Math as any).floor` needs none.
static Symbol *member_of_cast_namespace(Body *body, Node *node) {
    Symbol *owner = static_symbol(body, node->access.object);
    return owner && is_only_namespace(owner) ? find_static(body->lowering, owner, node->name) : NULL;
}

// The namespace, class or enum that the expression names, or NULL. A mere value of its type may be any that is like it.
static Symbol *named_holder(Body *body, Node *node) {
    node = skip_casts(node);
    Symbol *symbol = node->kind == NODE_SUPER ? static_this(body, node) : static_symbol(body, node);
    return symbol && symbol->flags & (SYMBOL_NAMESPACE | SYMBOL_CLASS | SYMBOL_ENUM) ? symbol : NULL;
}

// As a value, a class or a function lacks the namespaces in it, and an enum has only its members.
static bool is_missing_from_value(const Symbol *symbol) {
    const Symbol *holder = symbol->container;
    if (!holder || is_only_namespace(holder)) return false;
    return is_only_namespace(symbol) || (holder->flags & SYMBOL_ENUM && !(symbol->flags & SYMBOL_ENUM_MEMBER));
}

Symbol *static_symbol(Body *body, Node *node) {
    node = skip_casts(node);
    if (node->kind == NODE_THIS) return static_this(body, node);
    if (node->kind != NODE_IDENTIFIER && node->kind != NODE_MEMBER && node->kind != NODE_INDEX) return NULL;
    if (node->kind == NODE_IDENTIFIER) return node->symbol && is_static_symbol(node->symbol) ? node->symbol : NULL;
    if (!node->symbol && node->kind == NODE_MEMBER) return member_of_cast_namespace(body, node);
    if (!node->symbol || !is_static_symbol(node->symbol)) return NULL;
    Symbol *holder = named_holder(body, node->access.object);
    if (!holder) return is_missing_from_value(node->symbol) ? node->symbol : NULL;
    bool is_this = skip_casts(node->access.object)->kind == NODE_THIS;
    return is_this ? find_static(body->lowering, holder, node->symbol->name) : node->symbol;
}

static Reference static_reference(Body *body, Node *node, Symbol *symbol) {
    Symbol *holder = named_holder(body, node->access.object);
    Instruction *value = holder ? NULL : lower_expression(body, node->access.object);
    if (value && node->flags & NODE_OPTIONAL) skip_if_nullish(body, value);
    return (Reference){REFERENCE_SYMBOL, name_span(node), symbol, .holder = holder};
}

// Members

static bool is_declared_by_class(const Symbol *symbol) {
    FOR_EACH (const Node *, declaration, symbol->declarations) {
        if (declaration->kind == NODE_PARAMETER) return true;
        if (declaration->parent->kind == NODE_CLASS && !(declaration->parent->flags & NODE_AMBIENT)) return true;
    }
    return false;
}

// Built-in values carry only the members that the library gives them, and not those that a package adds.
static bool can_be_found_by_name(Body *body, const Symbol *symbol) {
    return symbol->declaration->span.source->is_library || !general_shim(body->lowering, symbol);
}

// The class that the object must be an instance of, or NULL if the member is looked up by name.
static Class *class_to_check(Body *body, Type *type, const Symbol *symbol) {
    Lowering *lowering = body->lowering;
    if (!symbol || category_of(body, type) != CATEGORY_INSTANCE || !is_declared_by_class(symbol)) return NULL;
    if (lowering->dialect->checks_declaring_class) return class_of(lowering, symbol->container);
    return class_of(lowering, type_symbol(lowering->checker, type));
}

static Reference resolved_member(Body *body, Instruction *object, Type *type, const Name *name, Symbol *symbol,
                                 Span span) {
    if (symbol && is_static_symbol(symbol)) symbol = NULL;  // it is looked up by name: see statics.c
    Reference reference = {REFERENCE_MEMBER, span, symbol, .object = object};
    reference.access = (Access){intern_member(body->program, name), class_to_check(body, type, symbol), !symbol};
    if (symbol && general_shim(body->lowering, symbol)) reference.kind = REFERENCE_SHIM;
    if (!symbol && (name_is(name, "prototype") || name_is(name, "__proto__")))
        refuse_value(body, span, "prototypes are not supported");
    return reference;
}

Reference member_reference(Body *body, Instruction *object, Type *type, const Name *name, Span span) {
    Symbol *symbol =
        type ? find_member(body->lowering->checker, type, name, span.source->is_library ? NULL : span.source) : NULL;
    return resolved_member(body, object, type, name, symbol, span);
}

static Reference super_reference(Body *body, const Node *node) {
    Symbol *base = base_class(body->lowering->checker, enclosing_class(node));
    Reference reference = {REFERENCE_SUPER, name_span(node), node->symbol, base, .object = load_this(body)};
    reference.access = (Access){intern_member(body->program, node->name), class_of(body->lowering, base), false};
    if (!node->symbol || !(node->symbol->flags & (SYMBOL_METHOD | SYMBOL_ACCESSOR))) reference.kind = REFERENCE_MEMBER;
    return reference;
}

// Elements

static bool is_member_name(const Instruction *key) {
    return is_constant(key) && key->constant.kind == CONSTANT_STRING && key->constant.text->length &&
           !is_numeric_name(key->constant.text);
}

Reference keyed_reference(Body *body, Instruction *object, Type *type, Instruction *key, Span span) {
    if (is_member_name(key)) return member_reference(body, object, type, key->constant.text, span);
    Reference reference = {REFERENCE_KEYED, span, .object = object, .key = key};
    switch (category_of(body, type)) {
    case CATEGORY_ARRAY: reference.access.class = builtin_class(body->program, CLASS_ARRAY); break;
    case CATEGORY_BUFFER: reference.access.class = builtin_class(body->program, CLASS_BUFFER); break;
    case CATEGORY_STRING: reference.access.class = builtin_class(body->program, CLASS_STRING); break;
    case CATEGORY_STRUCTURAL: reference.holder = type_symbol(body->lowering->checker, type); break;
    default: break;
    }
    return reference;
}

// The shim that the indexed interface's `indexerGet` or `indexerSet` names, or NULL.
static const Shim *indexer_of(Body *body, const Reference *reference, const char *annotation) {
    if (!reference->holder) return NULL;
    FOR_EACH (Node *, declaration, reference->holder->declarations) {
        const char *name = find_annotation(body->arena, declaration, annotation);
        if (name) return named_shim(body->lowering, declaration, name);
    }
    return NULL;
}

static Instruction *indexed_object(Body *body, const Reference *reference) {
    if (reference->access.class)
        return build_check_class(&body->builder, reference->object, reference->access.class, NULL);
    if (may_be(reference->key->fact, KIND_STRING)) note_computed_key(body->lowering);
    return reference->object;
}

void skip_if_nullish(Body *body, Instruction *value) {
    go_on_unless(body, OPERATE(body, OP_IS_NULLISH, value), body->chain_end);
}

Reference lower_reference(Body *body, Node *node) {
    node = skip_casts(node);
    if (node->kind == NODE_IDENTIFIER) return (Reference){REFERENCE_SYMBOL, node->span, .symbol = node->symbol};
    if (node->kind != NODE_MEMBER && node->kind != NODE_INDEX)
        return (Reference){REFERENCE_VALUE, node->span, .object = lower_expression(body, node)};
    Symbol *symbol = static_symbol(body, node);
    if (symbol) return static_reference(body, node, symbol);
    if (node->access.object->kind == NODE_SUPER) return super_reference(body, node);
    Type *type = trusted_type(body, node->access.object);
    Instruction *object = lower_expression(body, node->access.object);
    if (node->flags & NODE_OPTIONAL) skip_if_nullish(body, object);
    if (node->kind == NODE_MEMBER) {
        bool is_by_name = !type && node->symbol && can_be_found_by_name(body, node->symbol);
        return resolved_member(body, object, type, node->name, is_by_name ? NULL : node->symbol, name_span(node));
    }
    return keyed_reference(body, object, type, lower_expression(body, node->access.index), node->span);
}

// Loading and storing

// Calls a static accessor, or one of `super`. A missing getter gives undefined, and a missing setter does nothing.
static Instruction *call_accessor(Body *body, const Reference *reference, NodeKind kind, CallArguments arguments) {
    Node *accessor = declaration_with_body(reference->symbol, kind);
    if (!accessor) return undefined_value(body);
    if (reference->object) arguments = with_first(body, reference->object, arguments);
    return call_function(body, function_of(body->lowering, accessor, reference->holder), arguments);
}

static Instruction *load_symbol(Body *body, const Reference *reference) {
    Symbol *symbol = reference->symbol;
    Variable *variable = local_variable(body, symbol);
    if (variable) return load_variable(body, variable);
    if (symbol->flags & SYMBOL_ACCESSOR) return call_accessor(body, reference, NODE_GETTER, (CallArguments){0});
    if (symbol->flags & (SYMBOL_FUNCTION | SYMBOL_METHOD)) return function_value(body, symbol, reference->holder);
    if (symbol->flags & SYMBOL_CLASS) return class_as_value(body->lowering, symbol);
    if (symbol->flags & (SYMBOL_VARIABLE | SYMBOL_FIELD | SYMBOL_ENUM | SYMBOL_ENUM_MEMBER))
        return load_static(body, symbol);
    return refuse_value(body, reference->span, "namespace '%s' cannot be used as a value; name one of its members",
                        symbol->name->text);
}

static Instruction *load_any_reference(Body *body, const Reference *reference) {
    switch (reference->kind) {
    case REFERENCE_SYMBOL:
    case REFERENCE_SUPER: return load_symbol(body, reference);
    case REFERENCE_MEMBER: return lower_member_read(body, reference);
    case REFERENCE_SHIM: {
        const Shim *shim = general_shim(body->lowering, reference->symbol);
        if (shim->declaration->kind == NODE_METHOD) return function_value(body, reference->symbol, NULL);
        return call_member_shim(body, shim, reference->object, (CallArguments){0});
    }
    case REFERENCE_KEYED: {
        const Shim *indexer = indexer_of(body, reference, "indexerGet");
        if (indexer) return call_shim(body, indexer, ARGUMENTS(reference->object, reference->key));
        return OPERATE(body, OP_GET_KEYED, indexed_object(body, reference), reference->key);
    }
    default: return reference->object;
    }
}

Instruction *load_reference(Body *body, const Reference *reference) {
    Span outer_span = body->builder.origin.span;
    body->builder.origin.span = reference->span;
    note_use_at(body->lowering, reference->span);
    Instruction *value = load_any_reference(body, reference);
    body->builder.origin.span = outer_span;
    return value;
}

static void store_symbol(Body *body, const Reference *reference, Instruction *value) {
    Symbol *symbol = reference->symbol;
    Variable *variable = local_variable(body, symbol);
    if (variable && !variable->function)
        store_variable(body, variable, value);
    else if (symbol->flags & SYMBOL_ACCESSOR)
        call_accessor(body, reference, NODE_SETTER, ARGUMENTS(value));
    else if (symbol->flags & (SYMBOL_VARIABLE | SYMBOL_FIELD) &&
             symbol_constant(body->lowering->checker, symbol).kind == FOLDED_NONE)
        store_static(body, symbol, value);
    else
        refuse_value(body, reference->span, "'%s' is fixed when the program is compiled, so it cannot be assigned to",
                     symbol->name->text);
}

static void store_shim(Body *body, const Reference *reference, Instruction *value) {
    Lowering *lowering = body->lowering;
    const Shim *getter = general_shim(lowering, reference->symbol);
    if (getter->declaration->kind == NODE_METHOD || !getter->name) {
        refuse_value(body, reference->span, "built-in member '%s' cannot be replaced", reference->symbol->name->text);
        return;
    }
    call_member_shim(body, setter_shim(lowering, getter), reference->object, ARGUMENTS(value));
}

static void store_keyed(Body *body, const Reference *reference, Instruction *value) {
    const Shim *indexer = indexer_of(body, reference, "indexerSet");
    if (indexer)
        call_shim(body, indexer, ARGUMENTS(reference->object, reference->key, value));
    else
        OPERATE(body, OP_SET_KEYED, indexed_object(body, reference), reference->key, value);
}

void store_reference(Body *body, const Reference *reference, Instruction *value) {
    Span outer_span = body->builder.origin.span;
    body->builder.origin.span = reference->span;
    note_use_at(body->lowering, reference->span);
    switch (reference->kind) {
    case REFERENCE_SYMBOL:
    case REFERENCE_SUPER: store_symbol(body, reference, value); break;
    case REFERENCE_MEMBER:
        access_member(body, OP_SET_MEMBER, reference->access, OPERANDS(reference->object, value));
        break;
    case REFERENCE_SHIM: store_shim(body, reference, value); break;
    case REFERENCE_KEYED: store_keyed(body, reference, value); break;
    default: BUG("a value is assigned to");
    }
    body->builder.origin.span = outer_span;
}
