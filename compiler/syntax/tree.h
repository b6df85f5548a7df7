// The syntax tree. The parser builds it, the checker fills in `type`, `symbol` and `resolved`, and lowering reads it.
//
// Beside each kind stands the member of Node's union that it uses. A child marked `?` may be NULL.
#pragma once

#include "compiler/support/name.h"
#include "compiler/support/source.h"
#include "compiler/syntax/token.h"

typedef struct Node Node;
typedef LIST(Node *) NodeList;

typedef enum NodeKind {
    // Expressions. Parentheses leave only the flag NODE_PARENTHESIZED.
    NODE_NUMBER,           // number
    NODE_STRING,           // text; also a template without substitutions
    NODE_TRUE,             //
    NODE_FALSE,            //
    NODE_NULL,             //
    NODE_UNDEFINED,        //
    NODE_THIS,             //
    NODE_SUPER,            // only as a callee or as the object of a member access
    NODE_IDENTIFIER,       // name
    NODE_TEMPLATE,         // list: strings and substitutions alternate, with a string at each end
    NODE_TAGGED_TEMPLATE,  // call: the arguments are such a list
    NODE_ARRAY,            // list: expressions, spreads, holes
    NODE_OBJECT,           // list: properties and spreads
    NODE_PROPERTY,         // name?, property; a method's value is a function expression
    NODE_SPREAD,           // operand; also the rest element of an assignment's target
    NODE_HOLE,             // an element left out of an array or an array pattern
    NODE_FUNCTION_VALUE,   // name?, function: a function expression
    NODE_ARROW,            // function; its body is a block or an expression
    NODE_MEMBER,           // name, access: `object.name`
    NODE_INDEX,            // access: `object[index]`
    NODE_CALL,             // call
    NODE_NEW,              // call
    NODE_CHAIN,            // operand: the whole of a chain that holds a `?.`; a link that short-circuits ends it
    NODE_UNARY,            // unary: + - ! ~ typeof void delete
    NODE_UPDATE,           // unary: ++ --
    NODE_BINARY,           // binary: also && || ?? in instanceof and the comma
    NODE_ASSIGN,           // binary: `=`, or the operator of `+=`. An array or object on the left destructures
    NODE_CONDITIONAL,      // branch
    NODE_CAST,             // cast: `<T>x`, `x as T`; `as const` has no type
    NODE_SATISFIES,        // cast
    NODE_NON_NULL,         // operand: `x!`
    NODE_INVALID,          // stands for an expression or a type after a syntax error

    // Patterns in declarations.
    NODE_ARRAY_PATTERN,   // list: bindings, holes
    NODE_OBJECT_PATTERN,  // list: properties whose value is a binding, then perhaps a binding with NODE_REST

    // Statements.
    NODE_EMPTY,       // also `debugger`
    NODE_BLOCK,       // list
    NODE_EXPRESSION,  // operand
    NODE_VARIABLES,   // list of variables; both it and they have NODE_VAR or NODE_CONST, or neither for `let`
    NODE_IF,          // branch
    NODE_WHILE,       // loop
    NODE_DO,          // loop
    NODE_FOR,         // loop
    NODE_FOR_OF,      // each
    NODE_FOR_IN,      // each
    NODE_SWITCH,      // selection: the subject and its cases
    NODE_CASE,        // selection: the value (NULL for `default`) and its statements
    NODE_BREAK,       // name?
    NODE_CONTINUE,    // name?
    NODE_RETURN,      // operand?
    NODE_THROW,       // operand
    NODE_TRY,         // attempt
    NODE_LABELED,     // name, operand

    // Declarations.
    NODE_VARIABLE,        // name or variable.pattern
    NODE_PARAMETER,       // likewise. A `this` parameter is not among them: see function.this_type
    NODE_BINDING,         // likewise, inside a pattern; the initializer is its default
    NODE_FUNCTION,        // name, function; an overload signature or an ambient one has no body
    NODE_CLASS,           // name, shape
    NODE_INTERFACE,       // name, shape
    NODE_ENUM,            // name, list
    NODE_ENUM_MEMBER,     // name, variable
    NODE_NAMESPACE,       // name, list; `a.b` is `a` around an exported `b`
    NODE_TYPE_ALIAS,      // name, alias
    NODE_TYPE_PARAMETER,  // name, type_parameter
    NODE_IMPORT_ALIAS,    // name, operand: `import name = a.b`, an identifier or a member access
    NODE_IMPORT,          // module: specifiers
    NODE_EXPORT,          // module: specifiers; no path unless it re-exports
    NODE_SPECIFIER,       // name?, original?: `original as name`. `*` has no original, and `export *` no name either
    NODE_EXPORT_DEFAULT,  // operand; `export default` on a declaration is the flag NODE_DEFAULT instead

    // Members of classes, interfaces and object types.
    NODE_FIELD,                // name, variable
    NODE_METHOD,               // name, function
    NODE_GETTER,               // name, function
    NODE_SETTER,               // name, function
    NODE_CONSTRUCTOR,          // function
    NODE_CALL_SIGNATURE,       // function
    NODE_CONSTRUCT_SIGNATURE,  // function
    NODE_INDEX_SIGNATURE,      // function: one parameter and a result
    NODE_STATIC_BLOCK,         // list

    // Types.
    NODE_KEYWORD_TYPE,       // keyword: any unknown never void undefined null number string boolean object this
    NODE_NAMED_TYPE,         // reference: an identifier or a member access, with type arguments
    NODE_LITERAL_TYPE,       // operand: a number (perhaps negative), a string, true or false
    NODE_ARRAY_TYPE,         // operand; `readonly T[]` has NODE_READONLY
    NODE_TUPLE_TYPE,         // list; an element may have NODE_OPTIONAL or NODE_REST, the tuple NODE_READONLY
    NODE_UNION_TYPE,         // list
    NODE_INTERSECTION_TYPE,  // list
    NODE_FUNCTION_TYPE,      // function
    NODE_CONSTRUCTOR_TYPE,   // function
    NODE_OBJECT_TYPE,        // list of members
    NODE_MAPPED_TYPE,        // mapped
    NODE_TYPEOF_TYPE,        // operand: an identifier or a member access
    NODE_KEYOF_TYPE,         // operand
    NODE_INDEXED_TYPE,       // access: `T[K]`
    NODE_CONDITIONAL_TYPE,   // conditional_type
    NODE_INFER_TYPE,         // operand: a type parameter
    NODE_PREDICATE_TYPE,     // name, operand?: `name is T` (the name may be "this"); NODE_ASSERTS

    NODE_FILE,  // list; NODE_EXPORTED if it imports or exports, and so is a module
} NodeKind;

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
    NODE_REQUIRED = 1 << 18,  // `-?` in a mapped type
    NODE_MUTABLE = 1 << 19,   // `-readonly` in a mapped type
    NODE_OWN_THIS = 1 << 20,  // a function expression that is a method of a literal, or whose context types its `this`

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

static inline bool is_type_node(const Node *node) { return node->kind >= NODE_KEYWORD_TYPE && node->kind < NODE_FILE; }

// Whether the node uses `function`.
bool is_function_node(const Node *node);

// Looks through what leaves no trace at run time: casts, `satisfies` and `!`.
Node *skip_casts(Node *node);

// Whether the expression is stored to: by an assignment, `++`, `--` or a loop, directly or as part of a pattern.
bool is_assignment_target(const Node *node);

// Calls `visit` on each child, types included, in the order in which they are written.
typedef void NodeVisitor(void *context, Node *node);
void visit_children(Node *node, NodeVisitor *visit, void *context);
