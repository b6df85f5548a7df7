// The syntax tree. The parser builds it, the checker fills in `type`, `symbol` and `resolved`, and lowering reads it.
// nodes.h lists the kinds of node, and the members of the union that each uses.
#pragma once

#include "compiler/support/name.h"
#include "compiler/support/source.h"
#include "compiler/syntax/nodes.h"
#include "compiler/syntax/token.h"

typedef struct Node Node;
typedef LIST(Node *) NodeList;

typedef enum NodeFlag {
    NODE_EXPORTED = 1 << 0,
    NODE_DEFAULT = 1 << 1,
    NODE_AMBIENT = 1 << 2,  // under `declare`, directly or not, or in a .d.ts file
    NODE_CONST = 1 << 3,    // a variable, its bindings, or an enum
    NODE_VAR = 1 << 4,
    NODE_ABSTRACT = 1 << 5,
    NODE_STATIC = 1 << 6,
    NODE_PUBLIC = 1 << 7,
    NODE_PROTECTED = 1 << 8,
    NODE_PRIVATE = 1 << 9,  // also a `#name`, whose name keeps the `#`
    NODE_READONLY = 1 << 10,
    NODE_OVERRIDE = 1 << 11,
    NODE_OPTIONAL = 1 << 12,  // `name?`, or a member access, index or call written with `?.`
    NODE_REST = 1 << 13,
    NODE_PARENTHESIZED = 1 << 14,
    NODE_POSTFIX = 1 << 15,
    NODE_SHORTHAND = 1 << 16,  // `{a}`; the value is the identifier (or, in an assignment's target, `a = default`)
    NODE_ASSERTS = 1 << 17,
    NODE_REQUIRED = 1 << 18,   // `-?` in a mapped type
    NODE_MUTABLE = 1 << 19,    // `-readonly` in a mapped type
    NODE_OWN_THIS = 1 << 20,   // a function expression that is a method of a literal, or whose context types its `this`
    NODE_NUMBERED = 1 << 21,   // a property or member whose name is written as a number
    NODE_TYPE_ONLY = 1 << 22,  // an export, or a specifier, that is written with `type`
    NODE_ONLY_IMPORTED = 1 << 23,  // a file that is no input itself
    NODE_NARROWED = 1 << 24,       // a reference whose type a test or an assignment has made narrower than declared

    // Any of these makes a constructor's parameter a field as well.
    NODE_PARAMETER_PROPERTY = NODE_PUBLIC | NODE_PROTECTED | NODE_PRIVATE | NODE_READONLY | NODE_OVERRIDE,
} NodeFlag;

struct Node {
    NodeKind kind;
    unsigned flags;
    Span span;
    Node *parent;
    const Name *name;
    int name_start;        // where the name is written: see name_span
    int annotation_start;  // where the comments before a declaration begin: see annotation.h

    struct Type *type;      // of an expression, or what a type node means
    struct Symbol *symbol;  // what a declaration declares, or an identifier or a member access refers to
    // The checker's own notes.
    struct Signature *signature;
    struct Scope *scope;
    struct FlowNode *flow;
    uint8_t check_state;

    union {
        double number;
        const Name *text;
        const Name *original;
        TokenKind keyword;
        Node *operand;
        NodeList list;
        struct {
            Node *computed_key;  // when there is no name
            Node *value;
        } property;
        struct {
            Node *object, *index;
        } access;
        struct {
            Node *callee;
            NodeList type_arguments, arguments;
            Node *resolved;  // the declaration of the signature that the checker chose, if there is one
        } call;
        struct {
            TokenKind op;
            Node *operand;
        } unary;
        struct {
            TokenKind op;
            Node *left, *right;
        } binary;
        struct {
            Node *operand, *type;
        } cast;
        struct {
            Node *condition, *then, *otherwise;  // an `if` may lack `otherwise`
        } branch;
        struct {
            Node *start;                    // variables or an expression statement
            Node *condition, *step, *body;  // only the body is always there
        } loop;
        struct {
            Node *target;  // NODE_VARIABLES with one variable, or what an assignment could have on its left
            Node *subject, *body;
        } each;
        struct {
            Node *value;
            NodeList body;
        } selection;
        struct {
            Node *body;
            Node *variable, *handler, *finalizer;  // each may be NULL
        } attempt;
        struct {
            Node *pattern, *type, *initializer;  // each may be NULL
        } variable;
        struct {
            NodeList type_parameters, parameters;
            Node *this_type, *result, *body;  // each may be NULL
        } function;
        struct {
            NodeList type_parameters, members;
            NodeList interfaces;  // named types: what a class implements or an interface extends
            Node *base;           // a named type: what a class extends, or NULL
        } shape;
        struct {
            NodeList type_parameters;
            Node *type;
        } alias;
        struct {
            Node *constraint, *fallback;  // each may be NULL
        } type_parameter;
        struct {
            NodeList specifiers;  // a default import has the original "default"
            Node *path;           // a string
            Node *file;           // what the path names, once the driver has loaded it
        } module;
        struct {
            Node *target;
            NodeList type_arguments;
        } reference;
        struct {
            Node *parameter;  // its constraint is the keys
            Node *type;
        } mapped;
        struct {
            Node *subject, *pattern, *then, *otherwise;
        } conditional_type;
    };
};

// The node's name if it has one, or else all of it.
Span name_span(const Node *node);

// Whether it has any of the traits.
bool node_is(const Node *node, NodeTrait traits);

static inline bool is_type_node(const Node *node) { return node_is(node, IS_TYPE); }
static inline bool is_function_node(const Node *node) { return node_is(node, IS_FUNCTION); }

// Looks through what leaves no trace at run time: casts, `satisfies` and `!`.
Node *skip_casts(Node *node);

// Whether the expression is stored to: by an assignment, `++`, `--` or a loop, directly or as part of a pattern.
bool is_assignment_target(const Node *node);

// Calls `visit` on each child, types included, in the order in which they are written.
typedef void NodeVisitor(void *context, Node *node);
void visit_children(Node *node, NodeVisitor *visit, void *context);
