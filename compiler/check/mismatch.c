// Requires a value to fit a type, and points at the part of it that does not.
#include "compiler/check/checker.h"

// `format` takes the two types' names. If it is NULL, the message is that of an assignment.
void report_mismatch(Checker *checker, Span span, const char *format, Type *source, Type *target) {
    Type *shown = is_nullish(source) || is_empty_literal(source) ? source : widen_toward(checker, source, target);
    report_error(checker->log, span, format ? format : "type '%s' is not assignable to type '%s'",
                 type_text(checker, shown), type_text(checker, target));
    const Shape *shape = shape_of(checker, source);
    bool lacks_call = source->kind == TYPE_OBJECT && shape->calls.count && !shape_of(checker, target)->calls.count &&
                      is_assignable(checker, result_type(checker, shape->calls.items[0]), target);
    const char *reason = lacks_call ? "did you mean to call it?" : explain_mismatch(checker, source, target);
    if (reason) report_help(checker->log, "%s", reason);
}

// Whether a literal for `target` may have the property. One for `{}` or `object` may have any.
static bool has_room_for(Checker *checker, Type *target, const Name *name) {
    if (target->kind == TYPE_UNION || target->kind == TYPE_INTERSECTION) {
        FOR_EACH (Type *, part, target->parts) {
            bool is_object = type_is(part, IS_COMPOUND) || part->kind == TYPE_NON_PRIMITIVE;
            if (is_object && has_room_for(checker, part, name)) return true;
        }
        return false;
    }
    if (!type_is(target, IS_COMPOUND) || is_deferred(target) || target->symbol == checker->builtins[BUILTIN_OBJECT])
        return true;
    if (target->kind == TYPE_MAPPED && target->is_generic) return true;
    const Shape *shape = shape_of(checker, target);
    return find_property(checker, target, name) || shape->string_index || shape->number_index ||
           !properties_of(checker, target).count;
}

static bool has_spread(const Node *literal) {
    FOR_EACH (Node *, element, literal->list)
        if (element->kind == NODE_SPREAD) return true;
    return false;
}

// TypeScript 2.6 leaves alone an object with a spread, and looks no deeper than the top of one that is meant for a
// union or an intersection.
static bool require_no_excess(Checker *checker, const Node *node, Type *target) {
    if (node->kind == NODE_OBJECT && has_spread(node)) return true;
    bool looks_inside = node->kind == NODE_ARRAY || (target->kind != TYPE_UNION && target->kind != TYPE_INTERSECTION);
    FOR_EACH (Node *, element, node->list) {
        if (element->name && node->kind == NODE_OBJECT && !has_room_for(checker, target, element->name)) {
            ERROR_AT_NAME(checker, element, "property '%s' does not exist in type '%s'", element->name->text,
                          type_text(checker, target));
            suggest_property(checker, target, element->name);
            return false;
        }
        Node *value = node->kind == NODE_OBJECT ? element->property.value : element;
        if (!looks_inside || (value->kind != NODE_OBJECT && value->kind != NODE_ARRAY)) continue;
        Type *wanted = node->kind == NODE_OBJECT ? expected_property(checker, target, element->name)
                                                 : expected_element(checker, target, -1);
        if (wanted && !require_no_excess(checker, value, wanted)) return false;
    }
    return true;
}

// Reports the elements or properties of a literal that do not fit. Gives false if there were any.
static bool require_parts(Checker *checker, const Node *node, Type *target) {
    bool fits = true;
    FOR_EACH (Node *, element, node->list) {
        if (element->kind == NODE_SPREAD) break;
        bool is_property = element->kind == NODE_PROPERTY;
        Node *value = is_property ? element->property.value : element;
        Type *wanted = is_property ? expected_property(checker, target, element->name)
                                   : expected_element(checker, target, element_index);
        if (wanted && value->type) fits &= require_type(checker, value, value->type, wanted);
    }
    return fits;
}

// Reports, and gives false, unless the value of `node`, which has the type `source`, can be stored as `target`.
bool require_type(Checker *checker, Node *node, Type *source, Type *target) {
    bool is_literal = node->kind == NODE_OBJECT || node->kind == NODE_ARRAY;
    if (is_literal && !require_no_excess(checker, node, target)) return false;
    if (is_acceptable(checker, source, target)) return true;
    if (is_literal && !require_parts(checker, node, target)) return false;
    bool is_argument =
        (node->parent->kind == NODE_CALL || node->parent->kind == NODE_NEW) && node->parent->call.callee != node;
    report_mismatch(checker, node->span,
                    is_argument ? "argument of type '%s' is not assignable to parameter of type '%s'" : NULL, source,
                    target);
    return false;
}
