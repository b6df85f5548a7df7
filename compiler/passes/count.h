// The finished program, counted and laid out. Only count_program() makes one, so no emitter sees partial counts.
#pragma once

#include "compiler/passes/analysis/reach.h"
#include "compiler/passes/options.h"

// The sites that still use a member by name.
typedef struct MemberCounts {
    int calls, reads, writes;
    int fewest_arguments;  // of the calls
    bool is_dynamic;       // reached through `any` or a computed key
    bool needs_name;       // a map or a computed key can meet it
    int id;                // -1 when no site and no table mentions it
} MemberCounts;

// A class and its instantiated subclasses have the numbers from `first` up to, but not including, `end`.
typedef struct ClassLayout {
    int first, end;
    int size;  // of an instance, in bytes
    uint32_t raw_fields;
} ClassLayout;

// Why a function's dynamic entry pads its arguments, or that it need not.
typedef enum WrapperReason {
    WRAPPER_NONE,
    WRAPPER_DISABLED,
    WRAPPER_REST,
    WRAPPER_SHORT_CALL,
    WRAPPER_DYNAMIC,
    WRAPPER_FIXED_SLOT,
    WRAPPER_VALUE,
} WrapperReason;

typedef struct CountedProgram CountedProgram;

const CountedProgram *count_program(Program *program, const CompileOptions *options);

Program *counted_program(const CountedProgram *counted);
const Reach *counted_reach(const CountedProgram *counted);
const MemberCounts *member_counts(const CountedProgram *counted, const Member *member);
const ClassLayout *class_layout(const CountedProgram *counted, const Class *class);
WrapperReason wrapper_reason(const CountedProgram *counted, const Function *function);
const char *describe_wrapper_reason(WrapperReason reason);

// The instantiated classes, by number less CLASS_FIRST_PROGRAM.
ClassList numbered_classes(const CountedProgram *counted);

// The member with that id. Those that need their names come first.
const Member *member_with_id(const CountedProgram *counted, int id);
int named_member_count(const CountedProgram *counted);

// The bytes of `statics`, and how many tagged globals it starts with.
int statics_size(const CountedProgram *counted);
int tagged_global_count(const CountedProgram *counted);

int closure_size(const Function *function);

void print_counts(FILE *out, const CountedProgram *counted);
