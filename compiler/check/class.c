// Classes and interfaces: their members, and the promises that `extends` and `implements` make.
#include "compiler/check/checker.h"

static void find_super_call(void *context, Node *node) {
    if (node->kind == NODE_CALL && node->call.callee->kind == NODE_SUPER) *(bool *)context = true;
    if (!*(bool *)context) visit_children(node, find_super_call, context);
}

static void check_constructor(Checker *checker, Node *node) {
    if (!node->function.body) return;
    FOR_EACH (Node *, other, node->parent->symbol->facts->signatures) {
        if (other == node) break;
        if (other->kind == NODE_CONSTRUCTOR && other->function.body)
            ERROR_AT(checker, node, "a class can have only one constructor with a body");
    }
    bool calls_super = !node->parent->shape.base;
    find_super_call(&calls_super, node->function.body);
    if (!calls_super) ERROR_AT(checker, node, "the constructor of a derived class must call 'super(...)'");
}

void check_member_declaration(Checker *checker, Node *node) {
    if (node->check_state & IS_CHECKED) return;
    if (node->kind == NODE_FIELD) {
        check_variable(checker, node);
    } else if (node->kind == NODE_STATIC_BLOCK) {
        FOR_EACH (Node *, statement, node->list) check_statement(checker, statement);
    } else {
        if (node->kind == NODE_CONSTRUCTOR) check_constructor(checker, node);
        check_function(checker, node);
    }
}

static void check_modifiers(Checker *checker, const Node *member) {
    if (member->name && is_numeric_name(member->name))
        ERROR_AT_NAME(checker, member, "a class's member cannot have a number for its name");
    if (!(member->flags & NODE_ABSTRACT)) return;
    if (!(member->parent->flags & NODE_ABSTRACT))
        ERROR_AT_NAME(checker, member, "only an abstract class can have abstract members");
    else if (is_function_node(member) && member->function.body)
        ERROR_AT_NAME(checker, member, "an abstract member cannot have a body");
}

static const char *member_kind(unsigned flags) {
    return flags & SYMBOL_METHOD ? "a method" : flags & SYMBOL_ACCESSOR ? "an accessor" : "a field";
}

static const char *visibility(unsigned flags) {
    return flags & SYMBOL_PRIVATE ? "private" : flags & SYMBOL_PROTECTED ? "protected" : "public";
}

// `own` is declared by a class or interface whose instances must be usable as `base`.
static void check_override(Checker *checker, Symbol *own, Type *base) {
    Node *node = own->declaration;
    Type *derived = declared_type(checker, own->container);
    Property *inherited = find_property(checker, base, own->name);
    const char *name = own->name->text;
    if (!inherited || (inherited->symbol && inherited->symbol->container == checker->builtins[BUILTIN_OBJECT])) {
        if (node->flags & NODE_OVERRIDE && !inherited) {
            ERROR_AT_NAME(checker, node, "'%s' is marked 'override', but '%s' has no such member", name,
                          type_text(checker, base));
            suggest_property(checker, base, own->name);
        }
        return;
    }
    bool are_classes = is_class_instance(base) && node->parent->kind != NODE_INTERFACE && inherited->symbol &&
                       inherited->symbol->declaration->parent->kind != NODE_INTERFACE;
    bool changes_kind = (own->flags ^ inherited->flags) & SYMBOL_METHOD && !(own->flags & SYMBOL_FIELD);
    Type *type = property_type(checker, find_property(checker, derived, own->name)),
         *wanted = property_type(checker, inherited);
    if (inherited->flags & SYMBOL_PRIVATE) {
        ERROR_AT_NAME(checker, node, "'%s' is private in '%s', so it cannot be declared again", name,
                      type_text(checker, base));
    } else if (own->flags & ~inherited->flags & (SYMBOL_PRIVATE | SYMBOL_PROTECTED)) {
        ERROR_AT_NAME(checker, node, "'%s' is %s in '%s', so it cannot be %s here", name, visibility(inherited->flags),
                      type_text(checker, base), visibility(own->flags));
    } else if (are_classes && changes_kind) {
        ERROR_AT_NAME(checker, node, "'%s' is %s in '%s', so it cannot be %s here", name, member_kind(inherited->flags),
                      type_text(checker, base), member_kind(own->flags));
    } else if (!is_assignable(checker, type, wanted)) {
        report_mismatch(checker, name_span(node), "type '%s' does not fit the inherited member's type '%s'", type,
                        wanted);
    }
}

static void check_overrides(Checker *checker, const Node *node, Type *base) {
    FOR_EACH (Symbol *, member, node->symbol->members.list) {
        const Node *owner = member->declaration->parent;
        if ((owner->kind == NODE_CONSTRUCTOR ? owner->parent : owner) == node) check_override(checker, member, base);
    }
}

static void require_concrete(Checker *checker, const Node *node) {
    Type *instance = declared_type(checker, node->symbol);
    for (Symbol *base = base_class(checker, node->symbol); base && base->flags & SYMBOL_ABSTRACT;
         base = base_class(checker, base)) {
        FOR_EACH (Symbol *, member, base->members.list)
            if (member->flags & SYMBOL_ABSTRACT && find_property(checker, instance, member->name)->symbol == member)
                ERROR_AT_NAME(checker, node, "class '%s' does not implement the abstract member '%s' of '%s'",
                              node->name->text, member->name->text, base->name->text);
    }
}

void check_class(Checker *checker, Node *node) {
    check_annotations(checker, node->shape.type_parameters);
    check_annotations(checker, node->shape.interfaces);
    if (node->shape.base) check_annotation(checker, node->shape.base);
    FOR_EACH (Node *, member, node->shape.members) {
        check_modifiers(checker, member);
        if (member->flags & NODE_OVERRIDE && !node->shape.base)
            ERROR_AT_NAME(checker, member, "this member is marked 'override', but the class extends nothing");
        check_member_declaration(checker, member);
    }
    if (base_class(checker, node->symbol)) check_overrides(checker, node, base_types(checker, node->symbol).items[0]);
    if (!(node->flags & (NODE_ABSTRACT | NODE_AMBIENT))) require_concrete(checker, node);
    Type *instance = declared_type(checker, node->symbol);
    FOR_EACH (Node *, written, node->shape.interfaces) {
        Type *promised = type_from_node(checker, written);
        if (!is_assignable(checker, instance, promised))
            report_mismatch(checker, written->span, "class '%s' does not implement '%s'", instance, promised);
    }
}

// It must agree with an earlier declaration of the interface, and with its index signature.
static void check_interface_field(Checker *checker, Node *field) {
    Node *first = field->symbol->declarations.items[0];
    Type *type = variable_type(checker, field);
    Type *indexed = shape_of(checker, declared_type(checker, field->parent->symbol))->string_index;
    if (first->kind == NODE_FIELD && !is_comparable(checker, type, variable_type(checker, first)))
        report_mismatch(checker, name_span(field), "type '%s' differs from this member's earlier type '%s'", type,
                        variable_type(checker, first));
    else if (indexed && !is_assignable(checker, type, indexed))
        report_mismatch(checker, name_span(field), "type '%s' does not fit the index signature's type '%s'", type,
                        indexed);
}

void check_interface(Checker *checker, Node *node) {
    check_annotations(checker, node->shape.type_parameters);
    check_annotations(checker, node->shape.interfaces);
    FOR_EACH (Node *, member, node->shape.members) {
        check_member_declaration(checker, member);
        if (member->kind == NODE_FIELD && !node->span.source->is_bundled && !in_library(node))
            check_interface_field(checker, member);
    }
    TypeList bases = base_types(checker, node->symbol);
    FOR_EACH (Type *, base, bases) check_overrides(checker, node, base);
}
