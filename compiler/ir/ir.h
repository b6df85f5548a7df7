// The intermediate representation: a whole program as functions in SSA form, with its classes, members and globals.
#pragma once

#include "compiler/ir/fact.h"
#include "compiler/ir/native.h"
#include "compiler/ir/operations.def"
#include "compiler/ir/origin.h"
#include "runtime/core/layout.h"

typedef struct Block Block;
typedef struct Class Class;
typedef struct Function Function;
typedef struct Instruction Instruction;
typedef struct Program Program;

typedef LIST(Block *) BlockList;
typedef LIST(Class *) ClassList;
typedef LIST(Function *) FunctionList;
typedef LIST(Instruction *) InstructionList;

#define OPERATION_ENUMERATOR(enumerator, ...) enumerator,
#define FAMILY_ENUMERATORS(family, type, rows) rows(OPERATION_ENUMERATOR)
typedef enum Operation { OPERATION_FAMILIES(FAMILY_ENUMERATORS) OPERATION_COUNT } Operation;

// An i32 holds a boolean as 0 or 1, or the low 32 bits of a whole number; the value's fact says which.
typedef enum Representation { AS_TAGGED, AS_I32, AS_F64 } Representation;

// A name that can follow a dot.
typedef struct Member {
    const Name *name;
    int index;      // in Program.members
    bool is_named;  // the program says it somewhere, so a computed key can reach a method of this name
} Member;

// A value's place in memory: a global, a field, a captured variable or a slot in a frame.
typedef struct Storage {
    int id;  // unique in the program
    Fact fact;
    Representation representation;
    bool is_initialized;  // proved to be stored before it is ever loaded
    int offset;           // in bytes; count_program() sets it
} Storage;

// A summary that may hold more than was put in it: ids are taken modulo its size.
typedef struct StorageSet {
    uint64_t words[8];
} StorageSet;

typedef struct Global {
    const char *name;
    int index;  // in Program.globals
    Storage storage;
} Global;

// A field of a class and its subclasses, or a capture of a function's closures.
typedef struct Field {
    Member *member;
    int index;  // in Program.fields
    Class *class;
    Function *function;
    Storage storage;
    bool is_dropped;  // nothing reads it, so objects have no room for it
} Field;
typedef LIST(Field *) FieldList;

typedef enum MethodKind { METHOD_PLAIN, METHOD_GETTER, METHOD_SETTER } MethodKind;

typedef struct Method {
    Member *member;
    MethodKind kind;
    Function *function;  // its first parameter is the receiver
} Method;

struct Class {
    const char *name;
    int index;            // in Program.classes
    ClassNumber builtin;  // CLASS_FIRST_PROGRAM for the program's own; CLASS_STORE for a cell
    bool is_shape;        // it stands for object literals (passes/shapes.h)
    Class *parent;
    ClassList children;
    FieldList fields;        // its own, after the parent's
    LIST(Method *) methods;  // its own
    Table by_member;         // its own fields and methods
};

// A variable of a function under construction; finish_function() turns most into SSA values.
typedef struct Local {
    int index;      // in Function.locals
    bool in_frame;  // assigned inside a `try`, so that a handler must load it
    bool is_value;  // it stands for an SSA value, which no handler can have seen assigned
    Storage storage;
} Local;

typedef enum ConstantKind {
    CONSTANT_UNDEFINED,
    CONSTANT_NULL,
    CONSTANT_BOOLEAN,
    CONSTANT_NUMBER,
    CONSTANT_STRING,
    CONSTANT_BUFFER,
    CONSTANT_FUNCTION,
} ConstantKind;

typedef struct Constant {
    ConstantKind kind;
    union {
        double number;       // also a boolean's 0 or 1
        const Name *text;    // also a buffer's bytes
        Function *function;  // a closure in flash, which captures nothing
    };
} Constant;

typedef struct Access {
    Member *member;
    Class *class;     // what the object's static type says it is an instance of, or NULL when that is structural
    bool is_dynamic;  // made through `any`
} Access;

// The targets of a call that depends on the receiver's class, in preorder of the classes.
typedef struct DispatchCase {
    Class *class;
    Function *function;
} DispatchCase;

typedef struct Dispatch {
    Member *member;
    LIST(DispatchCase) cases;
} Dispatch;

// What a branch has shown about a value: `test` on it, or on it and another, gave `outcome`.
typedef struct Relation {
    Operation test;  // OP_BRANCH for truthiness; OP_REFINE for no test at all
    bool outcome;
    Class *class;
} Relation;

// An instruction is also the value it computes. Constants are in no block: one instruction serves the whole program.
struct Instruction {
    Operation operation;
    Representation representation;
    Representation domain;  // of the operands of an operator or a test, or of an index
    int id;                 // below Function.value_count
    Block *block;
    Instruction *previous, *next;
    InstructionList operands;
    union {
        Constant constant;
        Local *local;
        Global *global;
        Field *field;
        Class *class;
        Function *function;
        const Native *native;
        const Dispatch *dispatch;
        Access access;
        Relation relation;
        const Fact *asserted;
        bool in_bounds;          // the index is proved to be a whole number below the length
        bool ignores_zero_sign;  // of an operator: it may give 0 for -0
    };
    bool is_frozen;  // of an allocation: its object is in flash (freeze.h)
    Fact fact;
    Origin origin;
    Instruction *replacement;  // set once it is replaced; apply_replacements() updates its users
};

typedef struct Loop {
    Block *header;
    struct Loop *parent;
    int depth;      // 1 for an outermost loop
    bool is_retry;  // it goes round only after a guard has failed
    int level;      // the depth, not counting those
} Loop;

// Phis come first, with one operand for each predecessor, and a terminator comes last.
struct Block {
    int id;  // its index in Function.blocks
    Function *function;
    Instruction *first, *last;
    BlockList predecessors, successors;

    // Set by analyze_graph().
    Block *dominator;
    int tree_start, tree_end;  // its subtree of the dominator tree, in preorder
    Loop *loop;                // the innermost
    bool is_cold;              // it is reached only after a guard has failed
};

typedef enum FunctionKind {
    FUNCTION_PLAIN,    // only ever called directly
    FUNCTION_METHOD,   // the first parameter is the receiver; also accessors and constructors
    FUNCTION_CLOSURE,  // the first parameter is the closure
} FunctionKind;

enum { NEVER_HOT = 1 << 20 };

struct Function {
    const char *name;  // readable and qualified; it need not be unique
    int index;         // in Program.functions
    Program *program;
    FunctionKind kind;
    Span span;
    bool has_rest;       // the last parameter is an array of the remaining arguments
    bool uses_receiver;  // a closure with an OP_RECEIVER
    InstructionList parameters;
    FieldList captures;
    LIST(Local *) locals;
    BlockList blocks;  // the entry first, which has no predecessor; none once the function is found dead
    int value_count;
    Function *as_value;  // see function_as_value()

    double frequency;  // a guess at how often it is called
    Fact result;
    Representation result_representation;
    Effects effects;       // of a call
    StorageSet writes;     // the fields and globals that a call may store to
    int hot_depth;         // code at this loop depth or deeper is compiled for speed, and the rest for size
    bool returns_nothing;  // no caller uses the result
    bool serves_user;      // the user's code calls it, or does so through the library alone
    bool is_clone;         // a copy for one call site, likely to come out the same as the others
};

struct Program {
    Arena *arena;
    Names *names;
    Function *main;
    FunctionList functions;
    ClassList classes;  // a parent before its children; the first are the built-in ones, by ClassNumber
    LIST(Member *) members;
    LIST(Global *) globals;
    FieldList fields;
    int storage_count;
    bool has_picture_to_pack;        // more flash could be saved that way (pictures.h)
    bool has_representations;        // until they are chosen, every value is tagged
    const struct FlowRecord *flows;  // of the latest inference, if CompileOptions.records_flows
    Table members_by_name;
    Table constants[CONSTANT_FUNCTION + 1];
};

// The loop survives the removal of `instruction`, and does not visit what is inserted just after it.
#define FOR_EACH_INSTRUCTION(instruction, block)                         \
    for (Instruction *instruction = (block)->first, *instruction##_next; \
         instruction && (instruction##_next = instruction->next, true); instruction = instruction##_next)

static inline Instruction *operand(const Instruction *instruction, int index) {
    return instruction->operands.items[index];
}
static inline bool is_constant(const Instruction *value) { return value->operation == OP_CONSTANT; }
static inline bool is_static(const Instruction *value) { return is_constant(value) || value->is_frozen; }
static inline bool is_bundled_code(const Instruction *instruction) {
    const Source *source = origin_in_program(instruction->origin).span.source;
    return source && source->is_bundled;
}
static inline Block *entry_block(const Function *function) { return function->blocks.items[0]; }
