// Array, object and function literals: the expressions that take something from what is expected of them.
#include "compiler/check/checker.h"

// An array literal's type lists its elements. After a spread of unknown length, one part stands for all the rest.
Type *check_array_literal(Checker *checker, Node *node, Type *expected) {
    TypeList parts = {0}, rest = {0};
    FOR_EACH (Node *, element, node->list) {
        bool is_spread = element->kind == NODE_SPREAD;
        bool is_simple = node_is(element, IS_ATOM);
        Type *wanted = is_spread   ? expected
                       : is_simple ? NULL
                                   : expected_element(checker, expected, rest.count ? -1 : parts.count);
        Type *type = check_expression(checker, element, wanted);
        if (is_spread && type->kind == TYPE_TUPLE && type->required_count == type->parts.count && !rest.count) {
            FOR_EACH (Type *, part, type->parts) PUSH(checker->arena, parts, part);
        } else if (is_spread || rest.count) {
            PUSH(checker->arena, rest, is_spread ? iterated_type(checker, type, element->operand) : type);
        } else {
            PUSH(checker->arena, parts, type);
        }
    }
    Type model = {.kind = TYPE_TUPLE, .is_fresh = true, .required_count = parts.count, .has_rest = rest.count > 0};
    if (rest.count) PUSH(checker->arena, parts, union_type(checker, rest));
    model.parts = parts;
    return intern_type(checker, model);
}

// A class's methods and accessors are not among an instance's own keys.
bool is_copied_by_spread(const Property *property) {
    if (property->flags & (SYMBOL_PRIVATE | SYMBOL_PROTECTED)) return false;
    bool in_class = property->symbol && property->symbol->declaration->parent->kind == NODE_CLASS;
    return !in_class || property->flags & SYMBOL_FIELD;
}

Property spread_property(Checker *checker, Property *original) {
    return (Property){.name = original->name,
                      .flags = SYMBOL_FIELD | (original->flags & (SYMBOL_OPTIONAL | SYMBOL_NUMBERED)),
                      .type = property_type(checker, original)};
}

static void add_indexed(Checker *checker, Shape *shape, Type *type) {
    shape->string_index = shape->string_index ? either_type(checker, shape->string_index, type) : type;
}

static void add_spread(Checker *checker, Shape *shape, Type *source) {
    PropertyList properties = properties_of(checker, source);
    FOR_EACH (Property *, property, properties) {
        if (!is_copied_by_spread(property)) continue;
        Property copy = spread_property(checker, property);
        const Property *earlier = table_get(&shape->by_name, property->name);
        if (earlier && copy.flags & SYMBOL_OPTIONAL) {
            copy.flags = earlier->flags;
            copy.type = either_type(checker, earlier->type, copy.type);
        }
        add_property(checker, shape, copy);
    }
    const Shape *other = shape_of(checker, source);
    if (other->string_index || other->number_index)
        add_indexed(checker, shape, other->string_index ? other->string_index : other->number_index);
}

// Gives false if the result's properties cannot be known.
static bool check_spread(Checker *checker, Shape *shape, Node *node, Type *expected) {
    Type *source = check_expression(checker, node, expected);
    TypeCategory category = type_category(checker, source);
    if (is_scalar_category(category))
        ERROR_AT(checker, node, "only an object can be spread here, not '%s'",
                 type_text(checker, widen(checker, source)));
    else if (type_is(source, IS_COMPOUND))
        add_spread(checker, shape, source);
    return source->kind != TYPE_ANY && source->kind != TYPE_UNION && !is_deferred(source) &&
           source->kind != TYPE_INTERSECTION;
}

static void check_property(Checker *checker, Shape *shape, Table *written, Node *node, Type *expected) {
    const Name *name = node->name;
    Node *value = node->property.value;
    unsigned flags = SYMBOL_FIELD | (node->flags & NODE_NUMBERED ? SYMBOL_NUMBERED : 0);
    if (name) {
        if (table_get(written, name)) ERROR_AT_NAME(checker, node, "property '%s' is given twice", name->text);
        table_put(checker->arena, written, name, node);
    } else {
        Type *key = check_expression(checker, node->property.computed_key, NULL);
        if (is_unit(key)) name = key_name(checker, key);
        if (type_category(checker, key) == CATEGORY_NUMBER) flags |= SYMBOL_NUMBERED;
    }

    node->type =
        check_expression(checker, value, node_is(value, IS_ATOM) ? NULL : expected_property(checker, expected, name));
    if (name)
        add_property(checker, shape, (Property){.name = name, .flags = flags, .type = node->type});
    else
        add_indexed(checker, shape, node->type);
}

Type *check_object_literal(Checker *checker, Node *node, Type *expected) {
    Shape *shape = NEW(checker->arena, Shape);
    Table written = {0};
    bool is_known = true;
    FOR_EACH (Node *, element, node->list) {
        if (element->kind == NODE_SPREAD)
            is_known &= check_spread(checker, shape, element, expected);
        else
            check_property(checker, shape, &written, element, expected);
    }
    return is_known ? record_type(checker, shape, true) : checker->any;
}

// Whether the expression holds a function whose parameters take their types from what is expected.
bool is_context_sensitive(const Node *node) {
    switch (node->kind) {
    case NODE_ARROW:
    case NODE_FUNCTION_VALUE:
        FOR_EACH (Node *, parameter, node->function.parameters)
            if (!parameter->variable.type) return true;
        return is_context_sensitive(node->function.body);
    case NODE_ARRAY:
    case NODE_OBJECT:
        FOR_EACH (Node *, element, node->list)
            if (is_context_sensitive(element)) return true;
        return false;
    case NODE_PROPERTY: return is_context_sensitive(node->property.value);
    case NODE_CONDITIONAL:
        return is_context_sensitive(node->branch.then) || is_context_sensitive(node->branch.otherwise);
    default: return false;
    }
}

static bool has_room(const Signature *signature, const Signature *own) {
    return signature->has_rest || signature->parameters.count >= own->required_count;
}

// Overloads that could each give the parameters their types say nothing about them.
static Signature *expected_signature(Checker *checker, Type *expected, const Signature *own) {
    Type *bound = expected ? upper_bound(checker, expected) : checker->never;
    Signature *found = NULL;
    FOR_EACH (Type *, part, union_parts(&bound)) {
        SignatureList calls = shape_of(checker, part)->calls;
        int fitting_count = 0;
        FOR_EACH (Signature *, signature, calls) {
            fitting_count += has_room(signature, own);
            if (!found || !has_room(found, own)) found = signature;
        }
        if (fitting_count > 1) return NULL;
    }
    return found ? erase_signature(checker, found) : NULL;
}

// The body waits, since it may use the variable that this expression initialises.
Type *check_function_expression(Checker *checker, Node *node, Type *expected) {
    Signature *own = signature_of(checker, node), *context = expected_signature(checker, expected, own);
    for (int i = 0; context && i < own->parameters.count; i++) {
        Node *parameter = own->parameters.items[i];
        if (parameter->variable.type) continue;
        parameter->type = parameter->flags & NODE_REST ? parameters_as_tuple(checker, context, i)
                                                       : argument_type(checker, context, i);
        if (parameter->flags & NODE_REST && parameter->type->kind == TYPE_TUPLE && !parameter->type->parts.count)
            parameter->type = NULL;
    }
    if (context && context->declaration && context->declaration->function.this_type) node->flags |= NODE_OWN_THIS;
    if (context) own->expected_result = result_type(checker, context);
    PUSH(checker->arena, checker->postponed, node);
    return type_of_declaration(checker, TYPE_OBJECT, node, NULL);
}
