// Appends instructions to a function. Lowering makes all its code through these, and so do the passes.
//
// Variables are Locals, loaded and stored at will, inside `try` too: finish_function() builds the SSA form.
// After a terminator, building goes on in a new block that nothing reaches, so dead code needs no care.
#pragma once

#include "compiler/ir/program.h"

typedef struct Builder {
    Program *program;
    Function *function;
    Block *block;
    Instruction *before;  // where instructions go; NULL for the end of the block
    Origin origin;        // given to each instruction built
} Builder;

// Operands in place: build_operation(builder, OP_ADD, OPERANDS(left, right)). Lists are copied.
#define OPERANDS(...) ((InstructionList){(Instruction *[]){__VA_ARGS__}, COUNT(((Instruction *[]){__VA_ARGS__})), 0})
#define NO_OPERANDS ((InstructionList){0})

// Gives a function its parameters, counting the receiver or the closure. Do it before any call to it is built.
void declare_parameters(Function *function, int count, bool has_rest);
Builder begin_function(Function *function);
// Returns undefined if the last block is still open.
void finish_function(Builder *builder);

// Builds just before an instruction, with its origin.
Builder builder_before(Instruction *instruction);

Block *new_block(Function *function);
void build_jump(Builder *builder, Block *target);
void build_branch(Builder *builder, Instruction *condition, Block *if_truthy, Block *if_falsy);

// Goes to `otherwise`, which has no phis, unless the guard holds. Building goes on in a new block, where it has held.
// `other` is NULL for a guard with one operand.
void build_guard(Builder *builder, Operation guard, Instruction *value, Instruction *other, Block *otherwise);

void build_try(Builder *builder, Block *body, Block *handler);
void build_return(Builder *builder, Instruction *value);
void build_throw(Builder *builder, Instruction *value);

// Any operation that has no payload and no function of its own here.
Instruction *build_operation(Builder *builder, Operation operation, InstructionList operands);

// `shim=op::NAME`: the operation of that name, or is_array, is_buffer or is_map. NULL when there is none.
// Missing arguments are undefined.
Instruction *build_intrinsic(Builder *builder, const char *name, InstructionList arguments);

// It holds undefined until it is first stored.
Local *new_local(Function *function);
Instruction *build_load_local(Builder *builder, Local *local);
void build_store_local(Builder *builder, Local *local, Instruction *value);
Instruction *build_load_global(Builder *builder, Global *global);
void build_store_global(Builder *builder, Global *global, Instruction *value);

// For cells and captures. The fields of classes are reached by build_member_access().
Instruction *build_load_field(Builder *builder, Instruction *object, Field *field);
void build_store_field(Builder *builder, Instruction *object, Field *field, Instruction *value);

// Allocates only: call the constructor next. A cell is build_new(builder, cell->class, OPERANDS(value)).
Instruction *build_new(Builder *builder, Class *class, InstructionList first_fields);
Instruction *build_new_closure(Builder *builder, Function *function, InstructionList captures);

// Built-in classes work too. The member is for the panic's message, and may be NULL.
Instruction *build_is_instance(Builder *builder, Instruction *value, Class *class);
Instruction *build_check_class(Builder *builder, Instruction *value, Class *class, Member *member);
Instruction *build_check_present(Builder *builder, Instruction *value, Member *member);

// The one constructor of OP_GET_MEMBER, OP_SET_MEMBER and OP_CALL_MEMBER, for fields, accessors and methods alike.
// It checks access.class itself, if there is one.
Instruction *build_member_access(Builder *builder, Operation operation, Access access, InstructionList operands);

// These pad the arguments with undefined, drop the extra ones, and gather a rest array. A native's arguments are
// converted and checked as its row says.
Instruction *build_call(Builder *builder, Function *function, InstructionList arguments);
Instruction *build_call_native(Builder *builder, const Native *native, InstructionList arguments);

// These check that the callee is a function. The receiver of a plain call is undefined.
Instruction *build_call_value(Builder *builder, Instruction *callee, Instruction *receiver, InstructionList arguments);
Instruction *build_apply(Builder *builder, Instruction *callee, Instruction *receiver, Instruction *array);

// `this` in a closure that is not an arrow. It may be asked for anywhere in the function, any number of times.
Instruction *build_receiver(Builder *builder);

// A plain function or a method as a value: the constant closure that calls it. A method's receiver is the call's.
Instruction *function_as_value(Function *function);
