// What the files of instruction selection share.
#pragma once

#include "compiler/ir/operation.h"
#include "thumb/emit/literals.h"
#include "thumb/emit/machine.h"

typedef struct LoopHabits {
    bool allocates;
    bool is_heavy;  // it holds another loop, or may make a large object
} LoopHabits;

// Another form of a value, which one instruction's code has made and those that it dominates may use.
typedef struct Derived {
    const Instruction *by;
    Virtual *word;
} Derived;

typedef struct BlockHandlers {
    MachineHandler *enclosing;  // on entry
    MachineHandler *started;    // by a block that catches
} BlockHandlers;

typedef struct Selection {
    Emitter *emitter;
    MachineCode *machine;
    const Function *function;
    bool is_fast;  // the block is hot, and fast paths are on

    // By value id.
    Virtual **values;
    int *uses;
    Derived *untagged;  // by a guard, which shifts the tag out to test it
    Derived *scaled;    // an index times four
    bool *is_folded;    // another instruction's code does its work

    // By block id.
    int *labels;
    BlockHandlers *handlers;
    bool *is_absorbed;
    LoopHabits *loop_habits;  // for a header

    Virtual **locals;
} Selection;

// context.c

Virtual *result_of(Selection *selection, const Instruction *instruction);
// In the representation that the instruction takes it.
Virtual *input(Selection *selection, const Instruction *instruction, int index);
Virtual *literal_virtual(Selection *selection, Literal literal);
void copy_value(Selection *selection, Virtual *to, Virtual *from);
void add_words(Selection *selection, VirtualList *words, Virtual *value);
// The instruction's operands from `first` on, as the words of a call.
VirtualList input_words(Selection *selection, const Instruction *instruction, int first);

// One argument for each parameter. `result` may be NULL.
Step *call_native(Selection *selection, NativeId native, Virtual *result, VirtualList arguments);
// The same with the instruction's operands and result.
void call_native_for(Selection *selection, NativeId native, const Instruction *instruction);
void call_own_native(Selection *selection, const Instruction *call);  // the one that the call names
// Ends a stub with that call.
void close_with_native(Selection *selection, int label, NativeId native, const Instruction *instruction, SlowPath path);

// Both go to `slow` unless a tagged operand is a small integer. The first also gives the integer.
Virtual *untag_or_leave(Selection *selection, const Instruction *instruction, int index, int slow);
void leave_unless_small(Selection *selection, const Instruction *instruction, int index, int slow);
// The raw form of a tagged operand, if it is a small integer and that is at hand; otherwise NULL.
Virtual *raw_input(Selection *selection, const Instruction *instruction, int index);
// Whether a path for small integers is worth having.
bool has_fast_path(const Selection *selection, const Instruction *instruction);

// test.c

// Branches on the truth of operand 0 of a branch, a `not` or a conversion.
void branch_on_input(Selection *selection, const Instruction *user, int if_true, int if_false);
// Makes a test's outcome a value.
void select_test_value(Selection *selection, const Instruction *test, Virtual *result, Representation representation);
// Falls through if the value is of the class.
void branch_unless_instance(Selection *selection, Virtual *value, Fact fact, const Class *class, int otherwise);

// guard.c
void share_untagging(Selection *selection);
// The integer of a tagged operand, if a guard has it at hand; otherwise NULL.
Virtual *guarded_integer(const Selection *selection, const Instruction *user, int index);
// Falls through if it holds.
void branch_unless_guard(Selection *selection, const Instruction *guard, int otherwise);

// switch.c: false if the branch does not start a dense chain of comparisons with constants.
bool select_jump_table(Selection *selection, const Block *block);

// integer.c

void select_integer_arithmetic(Selection *selection, const Instruction *instruction);
void select_bitwise(Selection *selection, const Instruction *instruction);
// Whether words in these ranges are divided without a call.
bool can_divide_in_line(const Selection *selection, Fact dividend, Fact divisor);
// Of min or max, on raw or tagged words alike.
void choose_extreme(Selection *selection, const Instruction *instruction);

// fusion.c

// Marks the operands that their user's instruction will compute.
void plan_fusions(Selection *selection);
// False unless it is such a user.
bool select_fused(Selection *selection, const Instruction *user);

// number.c

void select_number_arithmetic(Selection *selection, const Instruction *instruction);
void select_text(Selection *selection, const Instruction *instruction);
void select_conversion(Selection *selection, const Instruction *instruction);
Virtual *double_magnitude(Selection *selection, Virtual *result, Virtual *number);

// object.c

void select_storage(Selection *selection, const Instruction *instruction);
void select_check(Selection *selection, const Instruction *check);
void check_class_in_line(Selection *selection, Virtual *value, Fact fact, const Class *class);
// Loads or stores base[index].
void access_word(MachineCode *machine, ThumbMnemonic mnemonic, Virtual *value, Virtual *base, Virtual *index);
// False unless it is a native whose usual case hot code sees to itself.
bool select_native_in_line(Selection *selection, const Instruction *call);
void branch_if_in_flash(MachineCode *machine, Virtual *object, int label);
void select_item(Selection *selection, const Instruction *access);

// image.c: false unless it is a native that needs no call.
bool select_image_native(Selection *selection, const Instruction *call);

// allocation.c
void select_allocation(Selection *selection, const Instruction *instruction);

// call.c
void select_lookup(Selection *selection, const Instruction *access);
void select_call(Selection *selection, const Instruction *instruction);

// try.c

void plan_handlers(Selection *selection);
void select_try(Selection *selection, const Block *block);
void select_end_try(Selection *selection, const Instruction *end);
void select_framed_local(Selection *selection, const Instruction *access);
void select_catch(Selection *selection, const Instruction *caught);

// lasting.c

// Finds the habits of the loops, and says whether the function lasts.
bool survey_lasting(Selection *selection);
void scrub_before(Selection *selection, const Instruction *instruction);
void scrub_on_edge(Selection *selection, const Block *from, const Block *to);

// assertion.c
void select_assertion(Selection *selection, const Instruction *assertion);
