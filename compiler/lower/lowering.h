// What lowering's files share: the state of the whole job, and of the function being built.
#pragma once

#include "compiler/ir/build.h"
#include "compiler/ir/operation.h"
#include "compiler/lower/capture.h"
#include "compiler/lower/lower.h"
#include "compiler/support/bits.h"
#include "compiler/support/text.h"

typedef struct Control Control;
typedef struct StaticName StaticName;
typedef struct StaticOwner StaticOwner;

// Code that has been found to be needed and is not lowered yet.
typedef struct Job Job;
struct Job {
    void (*run)(Lowering *lowering, const Job *job);
    Function *function;
    Frame *frame;
    Symbol *symbol;
    const Shim *shim;
    Span reached_from;
    Span users_place;  // as it was when the job was added
    StaticOwner *static_owner;
    StaticName *static_name;
};

// See statics.c.
typedef struct StaticsByName {
    LIST(StaticOwner *) owners;
    LIST(StaticName *) names;
    Table known;  // Symbol -> StaticOwner, and Member -> StaticName
} StaticsByName;

struct Lowering {
    Arena *arena;
    Names *names;
    Log *log;
    Checker *checker;
    const Dialect *dialect;
    const LowerOptions *options;
    Program *program;
    Node *const *files;
    int file_count;
    const Source *last_source;  // where the program's own global names are looked up from
    Captures captures;
    LIST(Job) jobs;
    Span users_place;  // the last use, in the user's own code, on the way to what is being lowered; may be nowhere
    Body *top_level;
    Block *start;     // the gap before all top-level code
    Global *applied;  // the function that `call`, `apply` or `bind` is entering; NULL if no function needs to know

    Table globals;   // Symbol -> GlobalPlan (global.c)
    Table classes;   // Symbol -> ClassPlan (class.c)
    Table members;   // Member -> MemberPlan (class.c)
    Table shims;     // Node -> Shim (shim.c)
    Table reported;  // whatever has had its one message
    bool has_computed_key;
    LIST(const Name *) mentions;  // strings that would name members if the program had a computed key
    StaticsByName statics;
};

struct Body {
    Lowering *lowering;
    Program *program;
    Arena *arena;
    Builder builder;
    Frame *frame;
    Table locals;         // Variable -> Local
    Symbol *static_this;  // the class that a static method was called on
    Control *control;     // the innermost statement that a jump may aim at or pass through
    Block *chain_end;     // where a `?.` that meets null or undefined goes
    Node *global;         // the declaration whose initializer this is, or NULL
};

// With a spread among them, the arguments from there on are in a new array.
typedef struct CallArguments {
    InstructionList values;
    Instruction *rest;
} CallArguments;

typedef enum ReferenceKind {
    REFERENCE_SYMBOL,  // a variable, a function or a static
    REFERENCE_MEMBER,
    REFERENCE_SUPER,
    REFERENCE_SHIM,  // a member that a `shim` or `helper` annotation implements
    REFERENCE_KEYED,
    REFERENCE_VALUE,  // any other expression
} ReferenceKind;

// An expression whose operands have been evaluated, so that it can be loaded, stored to or called.
typedef struct Reference {
    ReferenceKind kind;
    Span span;
    Symbol *symbol;
    Symbol *holder;       // the class that a static was reached through, `super`'s class, or an indexed interface
    Instruction *object;  // or the value
    Instruction *key;
    Access access;
} Reference;

typedef Instruction *ShimAnswer(Body *body, const Shim *shim, CallArguments arguments);

// What a declaration's annotations put in place of its body.
struct Shim {
    Node *declaration;
    const char *name, *helper;    // one may be NULL
    const char *fixed_arguments;  // "(1, 2)", or NULL
    bool only_tags;               // the helper is for tagged templates, and a call runs the body
    bool takes_led_literal;
    bool takes_null;  // as its receiver, which is then not checked
    bool takes_all;   // its helper gets the arguments just as they were given, however many
    Shim *general;    // stands in where no overload was chosen; or NULL

    // What the name means; all are NULL if the runtime lacks it.
    const char *operation;
    ShimAnswer *answer;
    const Native *native;
    const void *subject;  // for the answer

    Function *adapter;
};

static inline const Platform *platform_of(const Body *body) { return body->lowering->options->platform; }

// Control flow. Code that cannot be reached is not lowered, so nothing that it names is needed.

static inline bool is_reachable(const Body *body) {
    const Block *block = body->builder.block;
    return !block->successors.count && (block->predecessors.count || block == entry_block(block->function)) &&
           !(block->last && is_terminator(block->last->operation));
}

static inline Block *fresh_block(Body *body) { return new_block(body->builder.function); }

static inline void jump_to(Body *body, Block *target) {
    if (is_reachable(body)) build_jump(&body->builder, target);
}

static inline void branch_on(Body *body, Instruction *condition, Block *if_truthy, Block *if_falsy) {
    if (is_reachable(body)) build_branch(&body->builder, condition, if_truthy, if_falsy);
}

// Falls through into the block, if it can, and goes on there.
static inline void go_on_in(Body *body, Block *block) {
    jump_to(body, block);
    body->builder.block = block;
}

// Goes on where the condition holds, or where it does not; the other way leads to `elsewhere`.
static inline void go_on_if(Body *body, Instruction *condition, Block *elsewhere) {
    Block *next = fresh_block(body);
    branch_on(body, condition, next, elsewhere);
    body->builder.block = next;
}

static inline void go_on_unless(Body *body, Instruction *condition, Block *elsewhere) {
    Block *next = fresh_block(body);
    branch_on(body, condition, elsewhere, next);
    body->builder.block = next;
}

// Values

#define OPERATE(body, operation, ...) build_operation(&(body)->builder, operation, OPERANDS(__VA_ARGS__))
#define ARGUMENTS(...) ((CallArguments){OPERANDS(__VA_ARGS__), NULL})

static inline Instruction *undefined_value(const Body *body) { return constant_undefined(body->program); }
static inline Instruction *number_value(const Body *body, double number) {
    return constant_number(body->program, number);
}

static inline Local *local_holding(Body *body, Instruction *value) {
    Local *local = new_local(body->builder.function);
    build_store_local(&body->builder, local, value);
    return local;
}

static inline TypeCategory category_of(const Body *body, Type *type) {
    return type ? type_category(body->lowering->checker, type) : CATEGORY_DYNAMIC;
}

static inline Instruction *checked_builtin(Body *body, Instruction *value, ClassNumber class, Member *member) {
    return build_check_class(&body->builder, value, builtin_class(body->program, class), member);
}

// lower.c
void note_use_at(Lowering *lowering, Span span);
void add_job(Lowering *lowering, Job job);
bool is_first_report(Lowering *lowering, const void *subject);
Instruction *refuse_value(Body *body, Span span, const char *format, ...) PRINTF_LIKE(3);  // gives undefined
Symbol *find_visible(Lowering *lowering, const char *path, const Source *from);

// global.c
void lower_top_level(Body *body, Node *statement);
void lower_statics(Body *body, Node *class_node, bool is_top_level);
void lower_enum(Body *body, Node *node);
Block *leave_gap(Body *body);
Body reopen_gap(Lowering *lowering, Block *gap, Span span);
Instruction *load_static(Body *body, Symbol *symbol);
void store_static(Body *body, Symbol *symbol, Instruction *value);

// file_order.c
NodeList files_that_run(Arena *arena, Node *const *files, int file_count);

// trust.c
Type *trusted_type(Body *body, const Node *expression);  // NULL if it must be taken for `any`

// local.c
void enter_local_scope(Body *body, const Node *node);
void make_inner_functions(Body *body, const Node *scope_node, const Node *statement, int *made);
void renew_loop_variables(Body *body, const Node *loop);
void initialize_symbol(Body *body, Symbol *symbol, Instruction *value);
void initialize_variable(Body *body, Variable *variable, Instruction *value);
Instruction *load_variable(Body *body, Variable *variable);
void store_variable(Body *body, Variable *variable, Instruction *value);
Instruction *carried_value(Body *body, Variable *variable);  // what a closure holds for it
Instruction *load_this(Body *body);

static inline Variable *local_variable(const Body *body, const Symbol *symbol) {
    return table_get(&body->lowering->captures.variables, symbol);
}

// function.c
Body *begin_body(Lowering *lowering, Function *function, Frame *frame);
Function *function_of(Lowering *lowering, Node *declaration, Symbol *static_this);
Instruction *lower_closure(Body *body, Frame *frame);
Instruction *value_or_default(Body *body, Instruction *value, Node *fallback);
CallArguments forwarded_arguments(const Function *function, int first);
void declare_parameters_like(Function *function, const Node *declaration, int leading_count);

// class.c
Class *class_of(Lowering *lowering, Symbol *symbol);
Function *constructor_of(Lowering *lowering, Symbol *symbol);  // NULL if there is nothing to run
Instruction *construct(Body *body, Symbol *symbol, CallArguments arguments);
Instruction *class_as_value(Lowering *lowering, Symbol *symbol);
void lower_super_call(Body *body, Node *class_node, CallArguments arguments);
void initialize_fields(Body *body, Node *class_node);
void use_member(Lowering *lowering, Member *member, bool on_any_value);
void mention_member(Lowering *lowering, const Name *name);
void note_computed_key(Lowering *lowering);
ClassNumber builtin_class_named(const Lowering *lowering, const Symbol *symbol);  // CLASS_STORE if it names none
Node *declaration_with_body(const Symbol *symbol, NodeKind kind);

// statics.c
Instruction *note_static_owner(Lowering *lowering, Symbol *symbol, Instruction *value);  // gives the value
void note_static_name(Lowering *lowering, Member *member, Function *builtin_method);
void finish_statics_by_name(Lowering *lowering);

// statement.c
void lower_statement(Body *body, Node *node);
void lower_block(Body *body, Node *node);

// expression.c
Instruction *lower_expression(Body *body, Node *node);
void lower_effect(Body *body, Node *node);
void lower_condition(Body *body, Node *node, Block *if_truthy, Block *if_falsy);
Instruction *folded_value(Body *body, Folded folded);  // NULL for FOLDED_NONE
Instruction *string_value(Body *body, const Name *text);
Instruction *mentioned_string(Body *body, const Name *text);
Instruction *strictly_equal(Body *body, Instruction *left, Instruction *right);

// container.c
Instruction *lower_array(Body *body, Node *const *elements, int count);
Instruction *lower_object(Body *body, Node *node);
Instruction *lower_key(Body *body, Node *property);
Instruction *items_of(Body *body, Instruction *value, Type *type);  // an array that must only be read
bool has_cursors(Body *body, Type *type);                           // as a Map, a Set and their views do
Instruction *map_of_pairs(Body *body, InstructionList pairs);

// pattern.c
void lower_declaration(Body *body, Node *variable);
void store_declared(Body *body, Node *variable, Instruction *value, Type *type);
void assign_to(Body *body, Node *target, Instruction *value, Type *type);
bool lower_parallel_assignment(Body *body, Node *pattern, Node *source);

// reference.c
Reference lower_reference(Body *body, Node *node);
Reference member_reference(Body *body, Instruction *object, Type *type, const Name *name, Span span);
Reference keyed_reference(Body *body, Instruction *object, Type *type, Instruction *key, Span span);
Instruction *load_reference(Body *body, const Reference *reference);
void store_reference(Body *body, const Reference *reference, Instruction *value);
Symbol *static_symbol(Body *body, Node *node);  // what the expression names, or NULL
Symbol *find_static(Lowering *lowering, Symbol *holder, const Name *name);
void skip_if_nullish(Body *body, Instruction *value);

// member.c
Instruction *access_member(Body *body, Operation operation, Access access, InstructionList operands);
Instruction *lower_member_read(Body *body, const Reference *reference);
Instruction *lower_member_call(Body *body, const Reference *callee, CallArguments arguments);

// call.c
Instruction *lower_call(Body *body, Node *node);
Instruction *lower_new(Body *body, Node *node);
Instruction *call_value(Body *body, Instruction *callee, Instruction *receiver, CallArguments arguments);
Instruction *call_function(Body *body, Function *function, CallArguments arguments);
Instruction *call_reference(Body *body, const Reference *callee, Node *resolved, CallArguments arguments);
Instruction *call_symbol(Body *body, Symbol *symbol, CallArguments arguments);
Instruction *call_body(Body *body, Symbol *symbol, CallArguments arguments);  // whatever its annotations say
Symbol *find_helper(Body *body, const char *name);                            // one of the library's `helpers`
Instruction *call_helper(Body *body, const char *name, CallArguments arguments);
Instruction *function_value(Body *body, Symbol *symbol, Symbol *holder);
CallArguments with_first(Body *body, Instruction *first, CallArguments arguments);
InstructionList first_arguments(Body *body, CallArguments arguments, int count);

// shim.c
Shim *shim_of(Lowering *lowering, Node *declaration);          // NULL if it has none
Shim *general_shim(Lowering *lowering, const Symbol *symbol);  // for a use that no overload was chosen for
Shim *tag_shim(Lowering *lowering, const Symbol *symbol);      // for a function that tags a template
Shim *named_shim(Lowering *lowering, Node *declaration, const char *name);
Shim *setter_shim(Lowering *lowering, const Shim *getter);
bool is_implemented(const Shim *shim);
Instruction *call_shim(Body *body, const Shim *shim, CallArguments arguments);
Instruction *call_member_shim(Body *body, const Shim *shim, Instruction *receiver, CallArguments arguments);
Instruction *shim_default(Body *body, const Shim *shim, const Node *parameter);  // NULL if it has none
Function *adapter_of(Lowering *lowering, Shim *shim, Span reached_from);
