// Appends instructions to a function.
#include "compiler/ir/build.h"

#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/ssa.h"

Block *new_block(Function *function) {
    Block *block = NEW(function->program->arena, Block);
    *block = (Block){.id = function->blocks.count, .function = function};
    PUSH(function->program->arena, function->blocks, block);
    return block;
}

void declare_parameters(Function *function, int count, bool has_rest) {
    function->has_rest = has_rest;
    for (int i = 0; i < count; i++) {
        Instruction *parameter = new_instruction(function, OP_PARAMETER, NO_OPERANDS);
        parameter->fact = fact_of_kinds(has_rest && i == count - 1 ? KIND_ARRAY : KINDS_ALL);
        parameter->origin.span = function->span;
        PUSH(function->program->arena, function->parameters, parameter);
    }
}

Builder begin_function(Function *function) {
    Block *entry = new_block(function);
    FOR_EACH (Instruction *, parameter, function->parameters) insert_instruction(entry, NULL, parameter);
    return (Builder){
        .program = function->program, .function = function, .block = entry, .origin = {.span = function->span}};
}

Builder builder_before(Instruction *instruction) {
    Function *function = instruction->block->function;
    return (Builder){function->program, function, instruction->block, instruction, instruction->origin};
}

static bool is_open(const Block *block) { return !block->last || !is_terminator(block->last->operation); }

void finish_function(Builder *builder) {
    if (is_open(builder->block)) build_return(builder, constant_undefined(builder->program));
    analyze_graph(builder->function);
    promote_locals(builder->function);
}

// Takes the operation, the operands and the payload from a pattern.
static Instruction *build(Builder *builder, Instruction pattern) {
    if (!builder->before && !is_open(builder->block)) builder->block = new_block(builder->function);
    Instruction *instruction = new_instruction(builder->function, pattern.operation, pattern.operands);
    pattern.id = instruction->id;
    pattern.operands = instruction->operands;
    pattern.origin = builder->origin;
    pattern.fact = general_fact(&pattern);
    *instruction = pattern;
    insert_instruction(builder->block, builder->before, instruction);
    return instruction;
}

Instruction *build_operation(Builder *builder, Operation operation, InstructionList operands) {
    return build(builder, (Instruction){operation, .operands = operands});
}

void build_jump(Builder *builder, Block *target) {
    add_edge(build_operation(builder, OP_JUMP, NO_OPERANDS)->block, target);
}

void build_branch(Builder *builder, Instruction *condition, Block *if_truthy, Block *if_falsy) {
    if (if_truthy == if_falsy || is_constant(condition)) {
        build_jump(builder, may_be_truthy(condition->fact) ? if_truthy : if_falsy);
        return;
    }
    build_operation(builder, OP_BRANCH, OPERANDS(condition));
    add_edge(builder->block, if_truthy);
    add_edge(builder->block, if_falsy);
}

void build_guard(Builder *builder, Operation guard, Instruction *value, Instruction *other, Block *otherwise) {
    Instruction *test = build_operation(builder, guard, other ? OPERANDS(value, other) : OPERANDS(value));
    Instruction *before = builder->before;
    Block *passed = before ? split_block(before) : new_block(builder->function);
    builder->before = NULL;
    build_branch(builder, test, passed, otherwise);
    builder->block = passed;
    builder->before = before;
}

void build_try(Builder *builder, Block *body, Block *handler) {
    build_operation(builder, OP_TRY, NO_OPERANDS);
    add_edge(builder->block, body);
    add_edge(builder->block, handler);
}

void build_return(Builder *builder, Instruction *value) { build_operation(builder, OP_RETURN, OPERANDS(value)); }
void build_throw(Builder *builder, Instruction *value) { build_operation(builder, OP_THROW, OPERANDS(value)); }

Local *new_local(Function *function) {
    Local *local = NEW(function->program->arena, Local);
    *local = (Local){.index = function->locals.count, .storage = new_storage(function->program)};
    PUSH(function->program->arena, function->locals, local);
    return local;
}

Instruction *build_load_local(Builder *builder, Local *local) {
    return build(builder, (Instruction){OP_LOAD_LOCAL, .local = local});
}

void build_store_local(Builder *builder, Local *local, Instruction *value) {
    build(builder, (Instruction){OP_STORE_LOCAL, .operands = OPERANDS(value), .local = local});
}

Instruction *build_load_global(Builder *builder, Global *global) {
    return build(builder, (Instruction){OP_LOAD_GLOBAL, .global = global});
}

void build_store_global(Builder *builder, Global *global, Instruction *value) {
    build(builder, (Instruction){OP_STORE_GLOBAL, .operands = OPERANDS(value), .global = global});
}

Instruction *build_load_field(Builder *builder, Instruction *object, Field *field) {
    return build(builder, (Instruction){OP_LOAD_FIELD, .operands = OPERANDS(object), .field = field});
}

void build_store_field(Builder *builder, Instruction *object, Field *field, Instruction *value) {
    build(builder, (Instruction){OP_STORE_FIELD, .operands = OPERANDS(object, value), .field = field});
}

Instruction *build_new(Builder *builder, Class *class, InstructionList first_fields) {
    return build(builder, (Instruction){OP_NEW, .operands = first_fields, .class = class});
}

Instruction *build_new_closure(Builder *builder, Function *function, InstructionList captures) {
    return build(builder, (Instruction){OP_NEW_CLOSURE, .operands = captures, .function = function});
}

Instruction *build_is_instance(Builder *builder, Instruction *value, Class *class) {
    return build(builder, (Instruction){OP_IS_INSTANCE, .operands = OPERANDS(value), .class = class});
}

Instruction *build_check_class(Builder *builder, Instruction *value, Class *class, Member *member) {
    if (is_builtin(class) && is_only(value->fact, kinds_of_class(class))) return value;
    return build(builder, (Instruction){OP_CHECK_CLASS, .operands = OPERANDS(value), .access = {member, class, false}});
}

Instruction *build_check_present(Builder *builder, Instruction *value, Member *member) {
    if (!may_be(value->fact, KINDS_NULLISH)) return value;
    return build(builder, (Instruction){OP_CHECK_PRESENT, .operands = OPERANDS(value), .access = {.member = member}});
}

Instruction *build_member_access(Builder *builder, Operation operation, Access access, InstructionList operands) {
    access.member->is_named = true;
    Instruction *object = operands.items[0];
    if (access.class) object = build_check_class(builder, object, access.class, access.member);
    Instruction *instruction = build(builder, (Instruction){operation, .operands = operands, .access = access});
    instruction->operands.items[0] = object;
    return instruction;
}

static InstructionList fit_arguments(Program *program, InstructionList arguments, int count) {
    InstructionList fitted = {NEW_ARRAY(program->arena, Instruction *, count), count, count};
    for (int i = 0; i < count; i++)
        fitted.items[i] = i < arguments.count ? arguments.items[i] : constant_undefined(program);
    return fitted;
}

Instruction *build_call(Builder *builder, Function *function, InstructionList arguments) {
    int count = function->parameters.count;
    InstructionList operands = fit_arguments(builder->program, arguments, count);
    if (function->has_rest) {
        InstructionList rest = NO_OPERANDS;
        if (arguments.count >= count)
            rest = (InstructionList){arguments.items + count - 1, arguments.count - count + 1, 0};
        LAST(operands) = build_operation(builder, OP_NEW_ARRAY, rest);
    }
    return build(builder, (Instruction){OP_CALL, .operands = operands, .function = function});
}

static Instruction *prepare_argument(Builder *builder, NativeType type, Instruction *value) {
    static const ClassNumber classes[] = {[N_BUFFER] = CLASS_BUFFER,
                                          [N_IMAGE] = CLASS_IMAGE,
                                          [N_ARRAY] = CLASS_ARRAY,
                                          [N_MAP] = CLASS_MAP,
                                          [N_FUNCTION] = CLASS_FUNCTION};
    if (type == N_STRING && !is_only(value->fact, KIND_STRING))
        return build_operation(builder, OP_TO_STRING, OPERANDS(value));
    if ((int)type >= COUNT(classes) || !classes[type]) return value;
    return build_check_class(builder, value, builtin_class(builder->program, classes[type]), NULL);
}

Instruction *build_call_native(Builder *builder, const Native *native, InstructionList arguments) {
    InstructionList operands = fit_arguments(builder->program, arguments, native_parameter_count(native));
    for (int i = 0; i < operands.count; i++)
        operands.items[i] = prepare_argument(builder, native->parameters[i], operands.items[i]);
    return build(builder, (Instruction){OP_CALL_NATIVE, .operands = operands, .native = native});
}

Instruction *build_intrinsic(Builder *builder, const char *name, InstructionList arguments) {
    static const struct {
        const char *name;
        ClassNumber class;
    } tests[] = {{"is_array", CLASS_ARRAY}, {"is_buffer", CLASS_BUFFER}, {"is_map", CLASS_MAP}};
    Program *program = builder->program;
    for (int i = 0; i < COUNT(tests); i++)
        if (strcmp(name, tests[i].name) == 0)
            return build_is_instance(builder, fit_arguments(program, arguments, 1).items[0],
                                     builtin_class(program, tests[i].class));
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        Family family = family_of(operation);
        if (!is_operator(operation) && family != FAMILY_LOOKUP && family != FAMILY_ITEM) continue;
        bool is_plain = payload_of(operation) == PAYLOAD_NONE || payload_of(operation) == PAYLOAD_BOUNDS;
        if (is_plain && operand_count_of(operation) != ANY_OPERAND_COUNT &&
            strcmp(name, operation_name(operation)) == 0)
            return build_operation(builder, operation, fit_arguments(program, arguments, operand_count_of(operation)));
    }
    return NULL;
}

Instruction *build_call_value(Builder *builder, Instruction *callee, Instruction *receiver, InstructionList arguments) {
    callee = build_check_class(builder, callee, builtin_class(builder->program, CLASS_FUNCTION), NULL);
    Instruction *call = build_operation(builder, OP_CALL_VALUE, OPERANDS(callee, receiver));
    FOR_EACH (Instruction *, argument, arguments) add_operand(call, argument);
    return call;
}

Instruction *build_apply(Builder *builder, Instruction *callee, Instruction *receiver, Instruction *array) {
    callee = prepare_argument(builder, N_FUNCTION, callee);
    array = prepare_argument(builder, N_ARRAY, array);
    return build_operation(builder, OP_APPLY, OPERANDS(callee, receiver, array));
}

Instruction *build_receiver(Builder *builder) {
    Function *function = builder->function;
    Instruction *after_parameters = LAST(function->parameters)->next;
    if (function->uses_receiver) return after_parameters;
    function->uses_receiver = true;
    Builder entry = {builder->program, function, entry_block(function), after_parameters, {.span = function->span}};
    return build_operation(&entry, OP_RECEIVER, NO_OPERANDS);
}

Instruction *function_as_value(Function *function) {
    Program *program = function->program;
    if (function->as_value) return constant_function(program, function->as_value);
    bool is_method = function->kind == FUNCTION_METHOD;
    Function *closure = function->as_value = new_function(program, function->name, FUNCTION_CLOSURE, function->span);
    declare_parameters(closure, function->parameters.count + !is_method, function->has_rest);
    Builder builder = begin_function(closure);
    builder.origin.span.end = builder.origin.span.start;  // see only_forwards()
    InstructionList operands = {0};
    if (is_method) PUSH(program->arena, operands, build_receiver(&builder));
    for (int i = 1; i < closure->parameters.count; i++) PUSH(program->arena, operands, closure->parameters.items[i]);
    build_return(&builder, build(&builder, (Instruction){OP_CALL, .operands = operands, .function = function}));
    finish_function(&builder);
    return constant_function(program, closure);
}
