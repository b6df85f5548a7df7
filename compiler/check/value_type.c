// The types of values that declarations introduce: from an annotation, an initialiser, a loop or a pattern.
#include "compiler/check/checker.h"

static Type *items_of(Checker *checker, Type *type);

static Type *common_items(Checker *checker, const Type *intersection) {
    TypeList items = {0};
    FOR_EACH (Type *, part, intersection->parts) {
        Type *item = items_of(checker, upper_bound(checker, part));
        if (item) PUSH(checker->arena, items, item);
    }
    return items.count ? intersection_type(checker, items) : NULL;
}

static Type *items_of(Checker *checker, Type *type) {
    if (type->kind == TYPE_ANY || is_nullish(type)) return checker->any;
    if (type->kind == TYPE_TUPLE && type->parts.count) return union_type(checker, type->parts);
    if (type->kind == TYPE_INTERSECTION) return common_items(checker, type);
    if (type_category(checker, type) == CATEGORY_ARRAY) return element_type(checker, type);
    Property *items = find_property(checker, type, intern_text(checker->names, "__items"));
    SignatureList calls = items ? shape_of(checker, property_type(checker, items))->calls : (SignatureList){0};
    return calls.count ? element_type(checker, result_type(checker, calls.items[0])) : NULL;
}

// What for-of, a spread or an array pattern takes from a value of the type.
Type *iterated_type(Checker *checker, Type *type, Node *subject) {
    Type *bound = upper_bound(checker, type);
    TypeList items = {0};
    FOR_EACH (Type *, part, union_parts(&bound)) {
        Type *item = items_of(checker, part);
        if (!item) {
            ERROR_AT(checker, subject, "type '%s' is not an array, a string, a Map or a Set",
                     type_text(checker, widen(checker, type)));
            return checker->any;
        }
        PUSH(checker->arena, items, item);
    }
    return union_type(checker, items);
}

static bool has_default(const Node *value) {
    return value->kind == NODE_ASSIGN || (value->kind == NODE_BINDING && value->variable.initializer);
}

Type *destructured_element(Checker *checker, Type *whole, int index, bool is_rest, Node *place) {
    Type *tuple = upper_bound(checker, whole);
    if (tuple->kind == TYPE_UNION && !is_rest) {
        TypeList elements = {0};
        FOR_EACH (Type *, part, tuple->parts)
            PUSH(checker->arena, elements, destructured_element(checker, part, index, false, place));
        return union_type(checker, elements);
    }
    if (tuple->kind != TYPE_TUPLE) {
        Type *item = iterated_type(checker, whole, place);
        return is_rest ? array_type(checker, item) : item;
    }
    if (!is_rest && tuple_element(tuple, index)) return tuple_element(tuple, index);
    if (!is_rest) {
        if (!tuple->is_fresh && !has_default(place))
            ERROR_AT(checker, place, "tuple type '%s' has no element at index %d", type_text(checker, tuple), index);
        return basic_type(checker, TYPE_UNDEFINED);
    }
    int first = MIN(index, tuple->parts.count - tuple->has_rest), count = tuple->parts.count - first;
    if (!count) return array_type(checker, checker->any);
    Type model = {.kind = TYPE_TUPLE,
                  .is_fresh = tuple->is_fresh,
                  .has_rest = tuple->has_rest,
                  .required_count = MAX(tuple->required_count - first, 0),
                  .parts = {tuple->parts.items + first, count, count}};
    return intern_type(checker, model);
}

Type *destructured_property(Checker *checker, Type *whole, Node *property) {
    if (!property->name) {
        Type *type = indexed_type(checker, whole, check_expression(checker, property->property.computed_key, NULL));
        return type ? type : checker->any;
    }
    if (whole->kind == TYPE_RECORD && has_default(property->property.value) &&
        !find_property(checker, whole, property->name))
        return basic_type(checker, TYPE_UNDEFINED);
    return property_type(checker, require_property(checker, whole, property, property->name));
}

// What the rest element of an object pattern takes.
static Type *remaining_properties(Checker *checker, Type *whole, const Node *pattern) {
    if (!type_is(whole, IS_COMPOUND) || whole->kind == TYPE_UNION || is_deferred(whole)) return checker->any;
    Shape *shape = NEW(checker->arena, Shape);
    PropertyList properties = properties_of(checker, whole);
    FOR_EACH (Property *, property, properties) {
        bool is_taken = !is_copied_by_spread(property);
        FOR_EACH (Node *, element, pattern->list)
            is_taken |= element->kind == NODE_PROPERTY && element->name == property->name;
        if (!is_taken) add_property(checker, shape, spread_property(checker, property));
    }
    shape->string_index = shape_of(checker, whole)->string_index;
    return record_type(checker, shape, whole->is_fresh);
}

static Type *binding_source(Checker *checker, Node *binding) {
    Node *parent = binding->parent, *pattern = parent->kind == NODE_PROPERTY ? parent->parent : parent;
    Type *whole = variable_type(checker, pattern->parent);
    if (parent->kind == NODE_PROPERTY) return destructured_property(checker, whole, parent);
    if (pattern->kind == NODE_OBJECT_PATTERN) return remaining_properties(checker, whole, pattern);
    int index = 0;
    while (pattern->list.items[index] != binding) index++;
    return destructured_element(checker, whole, index, binding->flags & NODE_REST, binding);
}

static Type *binding_type(Checker *checker, Node *binding) {
    Type *type = binding_source(checker, binding);
    if (!binding->variable.initializer) return type;
    Type *fallback = check_expression(checker, binding->variable.initializer, type);
    const Node *root = binding;
    while (root->kind != NODE_VARIABLE && root->kind != NODE_PARAMETER) root = root->parent;
    bool is_inferred = root->kind == NODE_VARIABLE && !root->variable.type && !is_assignable(checker, fallback, type);
    return type->is_fresh || is_nullish(type) || is_inferred ? choice_type(checker, type, fallback) : type;
}

// The accessor of the other kind that shares the node's name, or NULL.
Node *paired_accessor(const Node *node) {
    FOR_EACH (Node *, other, node->symbol->declarations)
        if (other->kind == (node->kind == NODE_GETTER ? NODE_SETTER : NODE_GETTER)) return other;
    return NULL;
}

// Before widening.
static Type *initial_type(Checker *checker, Node *node) {
    if (node->kind == NODE_BINDING) return binding_type(checker, node);
    if (node->variable.initializer) return check_expression(checker, node->variable.initializer, NULL);
    Node *owner = node->parent->kind == NODE_VARIABLES ? node->parent->parent : node->parent;
    if (owner->kind == NODE_FOR_IN && owner->each.target == node->parent) return checker->string;
    if (owner->kind == NODE_FOR_OF && owner->each.target == node->parent)
        return widen(checker,
                     iterated_type(checker, check_expression(checker, owner->each.subject, NULL), owner->each.subject));
    Node *getter = owner->kind == NODE_SETTER ? paired_accessor(owner) : NULL;
    if (getter) return result_type(checker, signature_of(checker, getter));
    return node->flags & NODE_REST ? array_type(checker, checker->any) : checker->any;
}

// Of a variable, parameter, binding or field. One that is needed to find its own type is `any` for that purpose.
Type *variable_type(Checker *checker, Node *declaration) {
    if (declaration->type) return declaration->type;
    if (declaration->variable.type) return declaration->type = type_from_node(checker, declaration->variable.type);
    if (declaration->check_state & IS_BEING_TYPED || checker->demand_depth > MAX_DEMAND_DEPTH) return checker->any;
    declaration->check_state |= IS_BEING_TYPED;
    checker->demand_depth++;
    Type *type = initial_type(checker, declaration);
    checker->demand_depth--;
    if (declaration->variable.pattern && declaration->kind != NODE_PARAMETER) return declaration->type = type;
    bool is_constant = declaration->flags & (NODE_CONST | NODE_READONLY) && declaration->kind != NODE_PARAMETER;
    return declaration->type = is_constant ? widen_containers(checker, type) : widen(checker, type);
}

// NULL while it is being inferred.
static Type *find_symbol_type(Checker *checker, Symbol *symbol) {
    Node *node = symbol->declaration;
    if (symbol->flags & (SYMBOL_CLASS | SYMBOL_ENUM | SYMBOL_VALUE_NAMESPACE))
        return intern_type(checker, (Type){.kind = TYPE_STATICS, .symbol = symbol});
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_PARAMETER:
    case NODE_BINDING:
    case NODE_FIELD: variable_type(checker, node); return node->type;
    case NODE_FUNCTION:
    case NODE_METHOD: return type_of_declaration(checker, TYPE_OBJECT, node, symbol);
    case NODE_FUNCTION_VALUE: return node->type;
    case NODE_ENUM_MEMBER: return fresh_type(checker, declared_type(checker, symbol));
    case NODE_EXPORT_DEFAULT: return widen_containers(checker, check_expression(checker, node->operand, NULL));
    case NODE_SETTER:
        if (!paired_accessor(node)) return argument_type(checker, signature_of(checker, node), 0);
        node = paired_accessor(node);
        // fall through
    case NODE_GETTER: result_type(checker, signature_of(checker, node)); return node->signature->result;
    default: return checker->any;
    }
}

Type *symbol_type(Checker *checker, Symbol *symbol) {
    if (!symbol->facts->type) symbol->facts->type = find_symbol_type(checker, symbol);
    return symbol->facts->type ? symbol->facts->type : checker->any;
}
