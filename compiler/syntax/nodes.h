// The kinds of node. A row is X(kind, traits, children): the children are members of Node's union (tree.h), in the
// order in which they are written. ONE child may be NULL, and MANY are a list.
#pragma once

// clang-format off

// Parentheses leave only the flag NODE_PARENTHESIZED.
#define EXPRESSION_NODES(X) \
    X(NODE_NUMBER,          IS_ATOM,     NO_CHILDREN)    /* number */ \
    X(NODE_STRING,          IS_ATOM,     NO_CHILDREN)    /* text; also a template without substitutions */ \
    X(NODE_TRUE,            IS_ATOM,     NO_CHILDREN) \
    X(NODE_FALSE,           IS_ATOM,     NO_CHILDREN) \
    X(NODE_NULL,            IS_ATOM,     NO_CHILDREN) \
    X(NODE_UNDEFINED,       IS_ATOM,     NO_CHILDREN) \
    X(NODE_THIS,            IS_ATOM,     NO_CHILDREN) \
    X(NODE_SUPER,           IS_ATOM,     NO_CHILDREN)    /* only as a callee or the object of a member access */ \
    X(NODE_IDENTIFIER,      IS_ATOM,     NO_CHILDREN)    /* name */ \
    X(NODE_TEMPLATE,        0,           MANY(list))     /* strings and substitutions alternate, a string at each end */ \
    X(NODE_TAGGED_TEMPLATE, 0,           CALL_PARTS)     /* the arguments are such a list */ \
    X(NODE_ARRAY,           0,           MANY(list))     /* expressions, spreads and holes */ \
    X(NODE_OBJECT,          0,           MANY(list))     /* properties and spreads */ \
    X(NODE_HOLE,            0,           NO_CHILDREN)    /* an element left out of an array or an array pattern */ \
    X(NODE_FUNCTION_VALUE,  IS_FUNCTION, FUNCTION_PARTS) /* perhaps a name; also a method in an object literal */ \
    X(NODE_ARROW,           IS_FUNCTION, FUNCTION_PARTS) /* its body is a block or an expression */ \
    X(NODE_MEMBER,          0,           ONE(access.object)) /* name: `object.name` */ \
    X(NODE_INDEX,           0,           ONE(access.object), ONE(access.index)) \
    X(NODE_CALL,            0,           CALL_PARTS) \
    X(NODE_NEW,             0,           CALL_PARTS) \
    X(NODE_CHAIN,           0,           ONE(operand))   /* all of a chain with a `?.`, which a missing link ends */ \
    X(NODE_UNARY,           0,           ONE(unary.operand)) /* + - ! ~ typeof void delete */ \
    X(NODE_UPDATE,          0,           ONE(unary.operand)) /* ++ -- */ \
    X(NODE_BINARY,          0,           BINARY_PARTS)   /* also && || ?? in instanceof and the comma */ \
    X(NODE_ASSIGN,          0,           BINARY_PARTS)   /* `=`, or the operator of `+=`; the left may destructure */ \
    X(NODE_CONDITIONAL,     0,           BRANCH_PARTS) \
    X(NODE_CAST,            IS_ERASED,   ONE(cast.operand), ONE(cast.type)) /* `as const` has no type */ \
    X(NODE_SATISFIES,       IS_ERASED,   ONE(cast.operand), ONE(cast.type)) \
    X(NODE_NON_NULL,        IS_ERASED,   ONE(operand))   /* `x!` */ \
    X(NODE_SPREAD,          0,           ONE(operand))   /* also the rest element of an assignment's target */ \
    X(NODE_INVALID,         0,           NO_CHILDREN)    /* stands for an expression or a type after a syntax error */

#define STATEMENT_NODES(X) \
    X(NODE_EMPTY,      0,       NO_CHILDREN)  /* also `debugger` */ \
    X(NODE_BLOCK,      0,       MANY(list)) \
    X(NODE_EXPRESSION, 0,       ONE(operand)) \
    X(NODE_VARIABLES,  0,       MANY(list))   /* it and its variables have NODE_VAR or NODE_CONST, or neither for `let` */ \
    X(NODE_IF,         0,       BRANCH_PARTS) \
    X(NODE_WHILE,      IS_LOOP, LOOP_PARTS) \
    X(NODE_DO,         IS_LOOP, ONE(loop.body), ONE(loop.condition)) \
    X(NODE_FOR,        IS_LOOP, LOOP_PARTS) \
    X(NODE_FOR_OF,     IS_LOOP, ONE(each.target), ONE(each.subject), ONE(each.body)) \
    X(NODE_FOR_IN,     IS_LOOP, ONE(each.target), ONE(each.subject), ONE(each.body)) \
    X(NODE_SWITCH,     0,       ONE(selection.value), MANY(selection.body)) /* the subject and its cases */ \
    X(NODE_BREAK,      0,       NO_CHILDREN)  /* perhaps a name */ \
    X(NODE_CONTINUE,   0,       NO_CHILDREN)  /* perhaps a name */ \
    X(NODE_RETURN,     0,       ONE(operand)) \
    X(NODE_THROW,      0,       ONE(operand)) \
    X(NODE_TRY,        0,       ONE(attempt.body), ONE(attempt.variable), ONE(attempt.handler), ONE(attempt.finalizer)) \
    X(NODE_LABELED,    0,       ONE(operand)) /* name */

// Those that stand among statements. All but the last three have a name.
#define DECLARATION_NODES(X) \
    X(NODE_FUNCTION,       IS_FUNCTION, FUNCTION_PARTS) /* an overload signature or an ambient one has no body */ \
    X(NODE_CLASS,          0,           SHAPE_PARTS) \
    X(NODE_INTERFACE,      0,           SHAPE_PARTS) \
    X(NODE_ENUM,           0,           MANY(list)) \
    X(NODE_NAMESPACE,      0,           MANY(list))     /* `a.b` is `a` around an exported `b` */ \
    X(NODE_TYPE_ALIAS,     0,           MANY(alias.type_parameters), ONE(alias.type)) \
    X(NODE_IMPORT_ALIAS,   0,           ONE(operand))   /* `import name = a.b` */ \
    X(NODE_IMPORT,         0,           MANY(module.specifiers), ONE(module.path)) \
    X(NODE_EXPORT,         0,           MANY(module.specifiers), ONE(module.path)) /* no path unless it re-exports */ \
    X(NODE_EXPORT_DEFAULT, 0,           ONE(operand))   /* on a declaration, it is the flag NODE_DEFAULT instead */

// Of classes, interfaces and object types. The first four have a name.
#define MEMBER_NODES(X) \
    X(NODE_FIELD,               0,           VARIABLE_PARTS) \
    X(NODE_METHOD,              IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_GETTER,              IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_SETTER,              IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_CONSTRUCTOR,         IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_CALL_SIGNATURE,      IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_CONSTRUCT_SIGNATURE, IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_INDEX_SIGNATURE,     IS_FUNCTION, FUNCTION_PARTS) /* one parameter and a result */ \
    X(NODE_STATIC_BLOCK,        0,           MANY(list))

#define TYPE_NODES(X) \
    X(NODE_KEYWORD_TYPE,      0,           NO_CHILDREN)  /* keyword: `any`, `number`, `this` and the like */ \
    X(NODE_NAMED_TYPE,        0,           ONE(reference.target), MANY(reference.type_arguments)) \
    X(NODE_LITERAL_TYPE,      0,           ONE(operand)) /* a number (perhaps negative), a string, true or false */ \
    X(NODE_ARRAY_TYPE,        0,           ONE(operand)) /* `readonly T[]` has NODE_READONLY */ \
    X(NODE_TUPLE_TYPE,        0,           MANY(list))   /* likewise; an element may have NODE_OPTIONAL or NODE_REST */ \
    X(NODE_UNION_TYPE,        0,           MANY(list)) \
    X(NODE_INTERSECTION_TYPE, 0,           MANY(list)) \
    X(NODE_FUNCTION_TYPE,     IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_CONSTRUCTOR_TYPE,  IS_FUNCTION, FUNCTION_PARTS) \
    X(NODE_OBJECT_TYPE,       0,           MANY(list))   /* members */ \
    X(NODE_MAPPED_TYPE,       0,           ONE(mapped.parameter), ONE(mapped.type)) \
    X(NODE_TYPEOF_TYPE,       0,           ONE(operand)) /* an identifier or a member access */ \
    X(NODE_KEYOF_TYPE,        0,           ONE(operand)) \
    X(NODE_INDEXED_TYPE,      0,           ONE(access.object), ONE(access.index)) \
    X(NODE_CONDITIONAL_TYPE,  0,           ONE(conditional_type.subject), ONE(conditional_type.pattern), \
                                           ONE(conditional_type.then), ONE(conditional_type.otherwise)) \
    X(NODE_INFER_TYPE,        0,           ONE(operand)) /* a type parameter */ \
    X(NODE_PREDICATE_TYPE,    0,           ONE(operand)) /* `name is T`, where the name may be "this"; NODE_ASSERTS */

// Each of these is handled by the node that holds it.
#define PART_NODES(X) \
    X(NODE_PROPERTY,       0, ONE(property.computed_key), ONE(property.value)) /* a name, or else the key */ \
    X(NODE_CASE,           0, ONE(selection.value), MANY(selection.body))      /* `default` has no value */ \
    X(NODE_VARIABLE,       0, VARIABLE_PARTS) /* a name, or else a pattern */ \
    X(NODE_PARAMETER,      0, VARIABLE_PARTS) /* likewise; a `this` parameter is function.this_type instead */ \
    X(NODE_BINDING,        0, VARIABLE_PARTS) /* likewise, inside a pattern; the initializer is its default */ \
    X(NODE_ARRAY_PATTERN,  0, MANY(list))     /* bindings and holes */ \
    X(NODE_OBJECT_PATTERN, 0, MANY(list))     /* properties whose value is a binding, then perhaps one with NODE_REST */ \
    X(NODE_ENUM_MEMBER,    0, VARIABLE_PARTS) \
    X(NODE_TYPE_PARAMETER, 0, ONE(type_parameter.constraint), ONE(type_parameter.fallback)) \
    X(NODE_SPECIFIER,      0, NO_CHILDREN)    /* `original as name`; `*` has no original, and `export *` no name */ \
    X(NODE_FILE,           0, MANY(list))     /* NODE_EXPORTED if it imports or exports, and so is a module */

#define NODE_ENUMERATOR(kind, ...) kind,
typedef enum NodeKind {
    EXPRESSION_NODES(NODE_ENUMERATOR)
    STATEMENT_NODES(NODE_ENUMERATOR)
    DECLARATION_NODES(NODE_ENUMERATOR)
    MEMBER_NODES(NODE_ENUMERATOR)
    TYPE_NODES(NODE_ENUMERATOR)
    PART_NODES(NODE_ENUMERATOR)
} NodeKind;

// A switch over one group ends in CASES_BUT_EXPRESSIONS or the like, and has no default. So a new row in that group
// does not compile until every stage has its case.
#define NODE_LABEL(kind, ...) case kind:
#define OTHER_NODES MEMBER_NODES(NODE_LABEL) PART_NODES(NODE_LABEL)
#define CASES_BUT_EXPRESSIONS \
    STATEMENT_NODES(NODE_LABEL) DECLARATION_NODES(NODE_LABEL) TYPE_NODES(NODE_LABEL) OTHER_NODES
#define CASES_BUT_STATEMENTS EXPRESSION_NODES(NODE_LABEL) TYPE_NODES(NODE_LABEL) OTHER_NODES
#define CASES_BUT_TYPES \
    EXPRESSION_NODES(NODE_LABEL) STATEMENT_NODES(NODE_LABEL) DECLARATION_NODES(NODE_LABEL) OTHER_NODES
// clang-format on

typedef enum NodeTrait {
    // Its group.
    IS_EXPRESSION = 1 << 0,
    IS_STATEMENT = 1 << 1,
    IS_DECLARATION = 1 << 2,
    IS_MEMBER = 1 << 3,
    IS_TYPE = 1 << 4,

    IS_ATOM = 1 << 5,      // a literal or a name: it has no effects, and its type does not depend on its context
    IS_ERASED = 1 << 6,    // it leaves only its operand at run time
    IS_FUNCTION = 1 << 7,  // it uses the union's `function`
    IS_LOOP = 1 << 8,
} NodeTrait;
