// Capture analysis: which local variables each closure carries, and in what form.
//
// A variable that cannot be assigned after it is captured is copied into the closure. Any other lives in a cell that
// its function and the closures share. An inner function declaration is made just before the first statement that
// needs it rather than at the top of its block, so that most of what it captures already has its final value.
#pragma once

#include "compiler/check/check.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/tree.h"

typedef struct Frame Frame;
typedef struct Repetition Repetition;

typedef enum Home {
    HOME_LOCAL,   // in its frame, and by value in closures
    HOME_CELL,    // its frame and the closures hold the cell
    HOME_GLOBAL,  // shared, but declared by top-level code that runs only once
    HOME_NONE,    // an inner function that needs no closure
} Home;

// A local variable, a parameter, an inner function, or a function's `this`.
typedef struct Variable {
    const Name *name;
    Frame *owner;
    Home home;
    bool is_early;    // it may be used before its declaration has run, so its cell is made when its scope is entered
    Frame *function;  // of an inner function declaration
    const Node *made_before;  // the statement before which that function is made
    Field *cell;
    Global *global;

    // The analysis's own. Times count its steps, which follow the order of execution.
    const Repetition *repetition;
    int declared_at, last_store, first_capture;
    int batch_index;
    bool is_stored_by_closure, is_used_as_value;
    const Node *use_in_class;
} Variable;
typedef LIST(Variable *) VariableList;

// What `this` means in a function.
typedef enum ThisRule {
    THIS_IS_RECEIVER,        // what the function was called on
    THIS_IS_OUTER,           // what it means around the function, as in an arrow
    THIS_IS_GIVEN_OR_OUTER,  // likewise, unless `call`, `apply` or `bind` gave one
} ThisRule;

// A function, a constructor with its class's field initialisers, or all top-level code.
struct Frame {
    Node *node;  // for a class that declares no constructor, the class; NULL for top-level code
    Frame *parent;
    VariableList captures;
    Table capture_places;  // Variable -> its element of `captures`
    ThisRule this_rule;
    Variable *this_variable;
    bool uses_static_this;
    bool is_shareable;  // nothing could tell one closure of it from another, provided that it captures nothing
    Table functions;    // lowering's own

    // The analysis's own.
    const Repetition *repetition;  // the innermost loop around the place where it is made
    int made_at;
    Variable *declared;
};

// The variables of a block, a function, a loop, a switch or a catch clause that the code mentions.
typedef struct LocalScope {
    VariableList variables;
    VariableList functions;  // by the statement that they come before; those of one statement are made last first

    // The analysis's own.
    Frame *frame;
    const Repetition *repetition;
    const Node *statement;
    int statement_time;
} LocalScope;

typedef struct Captures {
    Program *program;
    Checker *checker;
    Log *log;
    Frame top_level;
    Table frames;     // Node -> Frame
    Table scopes;     // Node -> LocalScope
    Table variables;  // Symbol -> Variable
    int clock;
} Captures;

// Analyses a piece of top-level code, with the functions inside it.
void analyze_top_level(Captures *captures, Node *code);

// A function that is not inside analysed code is checked and analysed now. A class stands for its constructor.
Frame *frame_of(Captures *captures, Node *function);

// The frame whose `this_variable` is the `this` of code in `frame`.
static inline Frame *this_owner(Frame *frame) {
    while (frame->this_rule == THIS_IS_OUTER) frame = frame->parent;
    return frame;
}

// Whether it is a global, a static, an enum's member or anything else that belongs to no frame.
bool is_static_symbol(const Symbol *symbol);

// The static method, accessor, field or block in which this `this` or `super` stands, or NULL.
Node *enclosing_static_member(const Node *node);

// The constructor with a body, or NULL.
Node *declared_constructor(const Node *class_node);

static inline bool is_instance_field(const Node *member) {
    return member->kind == NODE_FIELD && !(member->flags & (NODE_STATIC | NODE_ABSTRACT));
}
