// What the checker's files share.
//
// The binder makes scopes and symbols, and flow.c a graph for narrowing. After that everything is computed on demand
// and remembered, so declarations can come in any order, and each expression is checked exactly once.
#pragma once

#include "compiler/check/type.h"
#include "compiler/support/text.h"

enum {
    MAX_INHERITANCE_DEPTH = 1000,
    MAX_INSTANTIATION_DEPTH = 100,
    MAX_INSTANTIATIONS = 500000,  // for one statement
    MAX_RELATION_DEPTH = 100,
    // A declaration whose type is first needed below this many expressions and other declarations is taken as `any`
    // there, to bound the stack.
    MAX_DEMAND_DEPTH = 2500,
};

struct Scope {
    Scope *parent;
    Node *owner;
    Scope *function;    // where a `var` goes: that of a function, field initialiser, namespace or file
    Symbol *container;  // the namespace, module or enum that exports from here
    SymbolTable locals;
    NodeList returns;     // of a function
    bool end_is_reached;  // likewise
};

typedef enum Progress { NOT_STARTED, IN_PROGRESS, FINISHED } Progress;

// The bits of a node's check_state.
enum { IS_BEING_TYPED = 1, IS_CHECKED = 2 };

struct SymbolFacts {
    Type *type;      // as a value
    Type *declared;  // as a type
    Type *this_type;
    TypeList bases;
    SymbolList type_parameters;
    NodeList signatures;    // constructors, and call, construct and index signatures
    SymbolList reexported;  // by a module's `export *`
    Symbol *imported;
    Symbol *namesake;  // the type of the same name that was declared before this one
    Folded constant;
    TypeCategory category;  // of an enum
    Progress category_progress, declared_progress, bases_progress, import_progress, constant_progress;
    int inheritance_depth;
    int container_depth;  // of an alias: the checker's when its resolution began
    int last_assignment;  // of a variable: the offset after which it keeps its value
    int visit;            // marks it in a walk over ancestors or modules
};

typedef enum Builtin {
    BUILTIN_ARRAY,
    BUILTIN_STRING,
    BUILTIN_NUMBER,
    BUILTIN_BOOLEAN,
    BUILTIN_BUFFER,
    BUILTIN_OBJECT,
    BUILTIN_FUNCTION,
    BUILTIN_COUNT
} Builtin;

typedef enum FlowKind {
    FLOW_START,       // node: a function or a file; `before` is where a function expression stands
    FLOW_ASSIGNMENT,  // node: the target, or a variable's declaration
    FLOW_TRUE,        // node: a condition
    FLOW_FALSE,       //
    FLOW_CASE,        // node: the case that was chosen, or the switch if no value matched
    FLOW_CALL,        // node: a call that may assert something or never return
    FLOW_JOIN,        // of `before` and `other`
    FLOW_REGION,      // after `before`, any of a range of assignments may have run: a loop's head or a handler
} FlowKind;

// A point in a function, linked to those before it. There are no cycles. NULL is a point that is never reached.
typedef struct FlowNode {
    FlowKind kind;
    int id;
    Node *node;
    struct FlowNode *before;
    struct FlowNode *other;
    int first_assignment, end_assignment;  // in the checker's `assignments`
} FlowNode;

struct Checker {
    Arena *arena;
    Names *names;
    Log *log;
    const Dialect *dialect;
    Scope *globals;
    Symbol *builtins[BUILTIN_COUNT];
    Type *basic[TYPE_KIND_COUNT];  // for the kinds that are IS_BASIC
    Type *type_names;              // what `typeof` gives
    Type *any, *never, *number, *string, *boolean;
    int symbol_count, type_count, flow_count, visit_count;

    Table types;          // by hash
    Table types_by_name;  // the symbol of the last class, interface, enum or alias with each name
    Table properties;     // by type and name
    Table relations;      // by pair of types
    Table narrowed;       // by flow and reference

    NodeList assignments;  // targets, in source order
    Table tested_names;    // the labels of references that some condition examines
    Table ending_names;    // of functions that assert or never return
    NodeList postponed;    // function expressions whose bodies are still to be checked

    Type *comparing[MAX_RELATION_DEPTH];  // the targets of the comparisons under way
    int relation_depth, demand_depth, instantiation_depth, instantiation_count;
    int container_depth;  // how many array, tuple and argument types enclose the type being resolved
    Node *statement;      // being checked: where a limit is reported
    bool limit_reported;
    bool gives_this;  // see program_gives_this
};

static inline bool in_library(const Node *node) { return node->span.source->is_library; }
static inline bool is_library_symbol(const Symbol *symbol) { return in_library(symbol->declarations.items[0]); }

#define ERROR_AT(checker, node, ...) report_error((checker)->log, (node)->span, __VA_ARGS__)
#define ERROR_AT_NAME(checker, node, ...) report_error((checker)->log, name_span(node), __VA_ARGS__)

// binder.c
void declare_module(Checker *checker, Node *file);
void bind_file(Checker *checker, Node *file);

// builtins.c
Builtin builtin_named(const Name *name);
void find_builtins(Checker *checker);
bool changes_array(const Name *method);

// resolve.c
Symbol *find_in_scope(Checker *checker, Scope *scope, const Name *name, unsigned meaning, const Source *from);
Symbol *identifier_symbol(Checker *checker, Node *identifier);
Symbol *resolve_entity(Checker *checker, Node *entity, unsigned meaning);
Symbol *follow_import(Checker *checker, Symbol *symbol);
SymbolList exports_of(Checker *checker, Symbol *container);

// suggest.c
void report_unknown_name(Checker *checker, Node *identifier, unsigned meaning);
void report_unknown_export(Checker *checker, Span span, Symbol *container, const Name *name);
void suggest_property(Checker *checker, Type *type, const Name *name);

// fold.c
Symbol *entity_symbol(Checker *checker, Node *node);

// flow.c, narrow.c
void build_flow(Checker *checker, Node *file);
Node *skip_non_null(Node *node);
const void *reference_label(Node *node);
bool same_reference(Checker *checker, Node *first, Node *second);
// The object pattern that binds a name straight to a property, if nothing assigns to that name; otherwise NULL.
Node *settled_pattern(const Symbol *symbol);
Type *narrowed_type(Checker *checker, Node *reference, Type *declared);

// guard.c
Type *narrow_by_condition(Checker *checker, Node *reference, Type *type, Node *condition, bool holds);
Type *narrow_by_case(Checker *checker, Node *reference, Type *type, Node *chosen);
Type *narrow_by_call(Checker *checker, Node *reference, Type *type, Node *call);

// type_syntax.c
Type *type_from_node(Checker *checker, Node *node);
Type *declared_type(Checker *checker, Symbol *symbol);
Type *this_type_of(Checker *checker, Symbol *symbol);
Type *type_of_declaration(Checker *checker, TypeKind kind, Node *node, Symbol *symbol);
TypeList type_parameters_of(Checker *checker, Symbol *symbol);
TypeList base_types(Checker *checker, Symbol *symbol);
TypeList complete_type_arguments(Checker *checker, TypeList parameters, NodeList written);
Type *default_type_argument(Checker *checker, Type *parameter, const Mapper *mapper);
int required_type_arguments(TypeList parameters);
void check_type_arguments(Checker *checker, TypeList parameters, NodeList written);

// value_type.c
Type *variable_type(Checker *checker, Node *declaration);
Node *paired_accessor(const Node *node);
Type *iterated_type(Checker *checker, Type *type, Node *subject);
Type *destructured_element(Checker *checker, Type *whole, int index, bool is_rest, Node *place);
Type *destructured_property(Checker *checker, Type *whole, Node *property);

// signature.c
Signature *signature_of(Checker *checker, Node *function);
SignatureList overloads_of(Checker *checker, NodeList declarations, NodeKind kind);
SignatureList constructors_of(Checker *checker, Symbol *class_symbol);
Type *parameter_type(Checker *checker, Signature *signature, int index);
Type *argument_type(Checker *checker, Signature *signature, int position);
Type *parameters_as_tuple(Checker *checker, Signature *signature, int first);
Type *result_type(Checker *checker, Signature *signature);
Node *result_annotation(const Node *function);
Node *predicate_of(const Signature *signature);
Type *predicate_type(Checker *checker, Signature *signature);
Signature *erase_signature(Checker *checker, Signature *signature);

// expression.c. `expected`, which may be NULL, only guides inference; check_value also enforces it.
Type *check_expression(Checker *checker, Node *node, Type *expected);
void check_value(Checker *checker, Node *node, Type *expected);
Type *choice_type(Checker *checker, Type *first, Type *second);
Node *enclosing_member(const Node *node);

// access.c
Type *check_identifier(Checker *checker, Node *node);
Type *check_member(Checker *checker, Node *node);
Type *check_index(Checker *checker, Node *node);
Type *check_target(Checker *checker, Node *node);
void require_writable(Checker *checker, Node *node);
Property *require_property(Checker *checker, Type *type, Node *place, const Name *name);
void require_access(Checker *checker, const Node *place, const char *what, const Symbol *owner, bool is_private);

// operator.c
Type *check_unary(Checker *checker, Node *node);
Type *check_update(Checker *checker, Node *node);
Type *check_binary(Checker *checker, Node *node, Type *expected);
Type *check_assignment(Checker *checker, Node *node);
void check_store(Checker *checker, Node *target, Type *value);
void require_overlap(Checker *checker, Node *place, Type *left, Type *right);

// literal.c
Type *check_array_literal(Checker *checker, Node *node, Type *expected);
Type *check_object_literal(Checker *checker, Node *node, Type *expected);
Type *check_function_expression(Checker *checker, Node *node, Type *expected);
bool is_copied_by_spread(const Property *property);
Property spread_property(Checker *checker, Property *original);
bool is_context_sensitive(const Node *node);

// mismatch.c
bool require_type(Checker *checker, Node *node, Type *source, Type *target);
void report_mismatch(Checker *checker, Span span, const char *format, Type *source, Type *target);

// call.c
Type *check_call(Checker *checker, Node *node, Type *expected);

// differences.c
void warn_of_differences(Checker *checker, Node *const *files, int file_count);

// statement.c
void check_statement(Checker *checker, Node *node);
void check_variable(Checker *checker, Node *node);
void check_returned(Checker *checker, Node *function, Node *value);
void check_postponed(Checker *checker);
bool begin_checking(Node *node);

// declaration.c, class.c
void check_function(Checker *checker, Node *node);
void check_declaration(Checker *checker, Node *node);
void check_annotations(Checker *checker, NodeList nodes);
void check_annotation(Checker *checker, Node *node);
void check_member_declaration(Checker *checker, Node *node);
void check_class(Checker *checker, Node *node);
void check_interface(Checker *checker, Node *node);
