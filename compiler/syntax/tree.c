// Questions about the syntax tree, and the walk over it.
#include "compiler/syntax/tree.h"

// Where a node keeps a child that may be NULL, or a list of children.
typedef struct Slot {
    uint8_t offset;  // 0 ends the row
    bool is_list;
} Slot;

// clang-format off
#define ONE(member) {offsetof(Node, member), false}
#define MANY(member) {offsetof(Node, member), true}
#define NO_CHILDREN {0}
#define CALL_PARTS ONE(call.callee), MANY(call.type_arguments), MANY(call.arguments)
#define BINARY_PARTS ONE(binary.left), ONE(binary.right)
#define VARIABLE_PARTS ONE(variable.pattern), ONE(variable.type), ONE(variable.initializer)
#define BRANCH_PARTS ONE(branch.condition), ONE(branch.then), ONE(branch.otherwise)
#define LOOP_PARTS ONE(loop.start), ONE(loop.condition), ONE(loop.step), ONE(loop.body)
#define SHAPE_PARTS MANY(shape.type_parameters), ONE(shape.base), MANY(shape.interfaces), MANY(shape.members)
#define FUNCTION_PARTS \
    MANY(function.type_parameters), ONE(function.this_type), MANY(function.parameters), ONE(function.result), \
    ONE(function.body)

#define EXPRESSION_ROW(kind, traits, ...) [kind] = {IS_EXPRESSION | (traits), {__VA_ARGS__}},
#define STATEMENT_ROW(kind, traits, ...) [kind] = {IS_STATEMENT | (traits), {__VA_ARGS__}},
#define DECLARATION_ROW(kind, traits, ...) [kind] = {IS_DECLARATION | (traits), {__VA_ARGS__}},
#define MEMBER_ROW(kind, traits, ...) [kind] = {IS_MEMBER | (traits), {__VA_ARGS__}},
#define TYPE_ROW(kind, traits, ...) [kind] = {IS_TYPE | (traits), {__VA_ARGS__}},
#define PART_ROW(kind, traits, ...) [kind] = {traits, {__VA_ARGS__}},

static const struct {
    unsigned traits;
    Slot children[6];
} kinds[] = {
    EXPRESSION_NODES(EXPRESSION_ROW)
    STATEMENT_NODES(STATEMENT_ROW)
    DECLARATION_NODES(DECLARATION_ROW)
    MEMBER_NODES(MEMBER_ROW)
    TYPE_NODES(TYPE_ROW)
    PART_NODES(PART_ROW)
};
// clang-format on

bool node_is(const Node *node, NodeTrait traits) { return kinds[node->kind].traits & traits; }

Span name_span(const Node *node) {
    if (!node->name) return node->span;
    return (Span){node->span.source, node->name_start, MIN(node->name_start + node->name->length, node->span.end)};
}

Node *skip_casts(Node *node) {
    while (node_is(node, IS_ERASED)) node = node->kind == NODE_NON_NULL ? node->operand : node->cast.operand;
    return node;
}

bool is_assignment_target(const Node *node) {
    for (const Node *parent = node->parent; parent; node = parent, parent = node->parent) {
        switch (parent->kind) {
        case NODE_ASSIGN: return parent->binary.left == node;
        case NODE_UPDATE: return true;
        case NODE_FOR_OF:
        case NODE_FOR_IN: return parent->each.target == node;
        case NODE_PROPERTY:
            if (parent->property.value != node) return false;
            break;
        case NODE_ARRAY:
        case NODE_OBJECT:
        case NODE_SPREAD: break;
        default:
            if (!node_is(parent, IS_ERASED)) return false;
        }
    }
    return false;
}

void visit_children(Node *node, NodeVisitor *visit, void *context) {
    for (const Slot *slot = kinds[node->kind].children; slot->offset; slot++) {
        const void *member = (const char *)node + slot->offset;
        if (slot->is_list) {
            FOR_EACH (Node *, child, *(const NodeList *)member) visit(context, child);
        } else if (*(Node *const *)member) {
            visit(context, *(Node *const *)member);
        }
    }
}
