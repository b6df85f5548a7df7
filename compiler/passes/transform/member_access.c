// Builds the code for an access by name, given the classes that the object may have.
//
// Asks what the member means in each class. If the answers agree the access becomes that field or call. If not, each
// answer is put as a function, and the class picks among them.
#include "compiler/passes/transform/member_access.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"

// Telling more built-in classes apart is no quicker than the runtime's search.
enum { TESTED_BUILTIN_LIMIT = 4 };

// Performs the access on the value that its member has, unless it is a write.
static Instruction *use_value(Builder *builder, const Instruction *access, Instruction *value,
                              InstructionList operands) {
    if (access->operation == OP_GET_MEMBER) return value;
    value = build_check_class(builder, value, builtin_class(builder->program, CLASS_FUNCTION), access->access.member);
    return build_call_value(builder, value, operands.items[0],
                            (InstructionList){operands.items + 1, operands.count - 1, 0});
}

// The access, on an object for which the member has this meaning. A write that must fail is left to the runtime.
static Instruction *build_access(Builder *builder, const Instruction *access, Meaning meaning,
                                 InstructionList operands) {
    Instruction *object = operands.items[0];
    Instruction *undefined = constant_undefined(builder->program);
    if (access->operation == OP_SET_MEMBER) {
        if (meaning.setter)
            build_call(builder, meaning.setter, operands);
        else if (meaning.field)
            build_store_field(builder, object, meaning.field, operands.items[1]);
        else
            build_member_access(builder, OP_SET_MEMBER,
                                (Access){access->access.member, NULL, access->access.is_dynamic}, operands);
        return undefined;
    }
    if (meaning.method && access->operation == OP_CALL_MEMBER) return build_call(builder, meaning.method, operands);
    if (meaning.method) return function_as_value(meaning.method);
    Instruction *value = meaning.field    ? build_load_field(builder, object, meaning.field)
                         : meaning.getter ? build_call(builder, meaning.getter, OPERANDS(object))
                                          : undefined;
    return use_value(builder, access, value, operands);
}

static Instruction *build_entry_access(Builder *builder, const Instruction *access, InstructionList operands) {
    Instruction *key = constant_string(builder->program, access->access.member->name);
    if (access->operation != OP_SET_MEMBER)
        return use_value(builder, access, build_operation(builder, OP_GET_ENTRY, OPERANDS(operands.items[0], key)),
                         operands);
    build_operation(builder, OP_SET_ENTRY, OPERANDS(operands.items[0], key, operands.items[1]));
    return constant_undefined(builder->program);
}

static Function *declared_function(Meaning meaning) {
    return meaning.method ? meaning.method : meaning.getter ? meaning.getter : meaning.setter;
}

// Keeps the part of the member's meaning in a class that the access uses. False when the runtime must see to it.
static bool find_used_meaning(const MemberBinder *binder, const Instruction *access, const Class *class,
                              Meaning *meaning) {
    *meaning = find_meaning(class, access->access.member);
    if (class->builtin == CLASS_MAP && (declared_function(*meaning) || is_private_name(access->access.member->name)))
        return false;
    if (class->builtin == CLASS_MAP || meaning->field) return is_enabled(binder->options, OPTIMIZE_DIRECT_FIELDS);
    if (access->operation == OP_SET_MEMBER)
        meaning->method = meaning->getter = NULL;
    else
        meaning->setter = NULL;
    if (meaning->method && access->operation == OP_GET_MEMBER) return meaning->method->as_value != NULL;
    return !declared_function(*meaning) || declared_function(*meaning)->blocks.count;
}

static bool is_same_meaning(Meaning first, Meaning second) {
    return first.field == second.field && first.method == second.method && first.getter == second.getter &&
           first.setter == second.setter;
}

static uint32_t access_key(const Instruction *access) {
    return (uint32_t)access->operands.count * OPERATION_COUNT + access->operation;
}

// It takes the access's operands.
static Builder begin_accessor(MemberBinder *binder, const Instruction *access) {
    Function *function = new_function(binder->program, access->access.member->name->text, FUNCTION_METHOD, (Span){0});
    declare_parameters(function, access->operands.count, false);
    return begin_function(function);
}

// A function that performs the access for one meaning.
static Function *function_for(MemberBinder *binder, const Instruction *access, Meaning meaning) {
    Function *declared = declared_function(meaning);
    bool is_call = access->operation == OP_CALL_MEMBER;
    if (declared && !declared->has_rest && is_call == (meaning.method != NULL)) return declared;

    int subject = meaning.field ? meaning.field->index * 3
                  : declared    ? declared->index * 3 + 1
                                : access->access.member->index * 3 + 2;
    uint64_t key = pair_key((uint32_t)subject, access_key(access));
    Function *function = table_find(&binder->accessors, key);
    if (function) return function;
    Builder builder = begin_accessor(binder, access);
    build_return(&builder, build_access(&builder, access, meaning, builder.function->parameters));
    finish_function(&builder);
    table_insert(binder->scratch, &binder->accessors, key, builder.function);
    return builder.function;
}

typedef enum BindingKind { UNBOUND, BOUND_TO_MEANING, BOUND_TO_ENTRY, BOUND_TO_DISPATCH, BOUND_TO_TESTS } BindingKind;

typedef struct MemberBinding {
    BindingKind kind;
    union {
        Meaning meaning;           // all classes agree
        const Dispatch *dispatch;  // the program's classes do not
        Function *tests;           // it tells built-in classes from the rest
    };
} MemberBinding;

static Instruction *build_binding(Builder *builder, const Instruction *access, MemberBinding binding,
                                  InstructionList operands) {
    if (binding.kind == BOUND_TO_MEANING) return build_access(builder, access, binding.meaning, operands);
    if (binding.kind == BOUND_TO_ENTRY) return build_entry_access(builder, access, operands);
    if (binding.kind == BOUND_TO_TESTS) return build_call(builder, binding.tests, operands);
    Instruction *call = build_operation(builder, OP_CALL_VIRTUAL, operands);
    call->dispatch = binding.dispatch;
    FOR_EACH (DispatchCase, target, binding.dispatch->cases)
        while (call->operands.count < target.function->parameters.count)
            add_operand(call, constant_undefined(builder->program));
    return call;
}

// For one built-in class, or any number of the program's.
static MemberBinding bind_classes(MemberBinder *binder, const Instruction *access, ClassList classes) {
    Meaning *meanings = NEW_ARRAY(binder->scratch, Meaning, classes.count);
    bool agree = true;
    FOR_EACH (Class *, class, classes) {
        if (!find_used_meaning(binder, access, class, &meanings[class_index])) return (MemberBinding){.kind = UNBOUND};
        if (class->builtin == CLASS_MAP) return (MemberBinding){.kind = BOUND_TO_ENTRY};
        agree &= is_same_meaning(meanings[0], meanings[class_index]);
    }
    if (agree) return (MemberBinding){BOUND_TO_MEANING, .meaning = meanings[0]};
    Dispatch *dispatch = NEW(binder->program->arena, Dispatch);
    dispatch->member = access->access.member;
    FOR_EACH (Class *, class, classes)
        PUSH(binder->program->arena, dispatch->cases,
             (DispatchCase){class, function_for(binder, access, meanings[class_index])});
    return (MemberBinding){BOUND_TO_DISPATCH, .dispatch = dispatch};
}

typedef struct Test {
    Class *class;
    MemberBinding binding;
} Test;

static Function *build_tests(MemberBinder *binder, const Instruction *access, const Test *tests, int count,
                             MemberBinding otherwise) {
    Builder builder = begin_accessor(binder, access);
    InstructionList operands = builder.function->parameters;
    for (const Test *test = tests; test < tests + count; test++) {
        Block *then = new_block(builder.function);
        Block *next = new_block(builder.function);
        build_branch(&builder, build_is_instance(&builder, operands.items[0], test->class), then, next);
        builder.block = then;
        build_return(&builder, build_binding(&builder, access, test->binding, operands));
        builder.block = next;
    }
    build_return(&builder, build_binding(&builder, access, otherwise, operands));
    finish_function(&builder);
    return builder.function;
}

// The program's classes, or else the first built-in one, need no test.
static MemberBinding find_binding(MemberBinder *binder, const Instruction *access, ClassList classes) {
    if (!classes.count) return (MemberBinding){.kind = UNBOUND};
    int builtins = 0;
    while (builtins < classes.count && is_builtin(classes.items[builtins])) builtins++;
    ClassList untested = {classes.items + builtins, classes.count - builtins, 0};
    if (!untested.count) untested = (ClassList){classes.items, 1, 0};
    MemberBinding otherwise = bind_classes(binder, access, untested);
    Test tests[TESTED_BUILTIN_LIMIT];
    int count = 0;
    for (Class **class = classes.items; class < classes.items + builtins && otherwise.kind; class ++) {
        MemberBinding binding = bind_classes(binder, access, (ClassList){class, 1, 0});
        if (class == untested.items || (binding.kind == BOUND_TO_MEANING && otherwise.kind == BOUND_TO_MEANING &&
                                        is_same_meaning(binding.meaning, otherwise.meaning)))
            continue;
        if (!binding.kind || count == TESTED_BUILTIN_LIMIT) return (MemberBinding){.kind = UNBOUND};
        tests[count++] = (Test){*class, binding};
    }
    return count ? (MemberBinding){BOUND_TO_TESTS, .tests = build_tests(binder, access, tests, count, otherwise)}
                 : otherwise;
}

static MemberBinding shared_binding(MemberBinder *binder, const Instruction *access, const ClassList *classes) {
    Table *bindings = table_get(&binder->bindings, classes);
    if (!bindings) table_put(binder->scratch, &binder->bindings, classes, bindings = NEW(binder->scratch, Table));
    uint64_t key = pair_key((uint32_t)access->access.member->index, access_key(access));
    MemberBinding *binding = table_find(bindings, key);
    if (!binding) {
        *(binding = NEW(binder->scratch, MemberBinding)) = find_binding(binder, access, *classes);
        table_insert(binder->scratch, bindings, key, binding);
    }
    return *binding;
}

void bind_member(MemberBinder *binder, Instruction *access, const ClassList *classes) {
    MemberBinding binding = shared_binding(binder, access, classes);
    bool must_fail = binding.kind == BOUND_TO_MEANING && is_same_meaning(binding.meaning, (Meaning){0}) &&
                     access->operation != OP_GET_MEMBER;
    if (!binding.kind || must_fail) return;
    Builder builder = builder_before(access);
    access->operands.items[0] = build_check_present(&builder, operand(access, 0), access->access.member);
    Instruction *bound = build_binding(&builder, access, binding, access->operands);
    if (!is_constant(bound) && has_result(access)) bound->fact = access->fact;
    replace_instruction(access, bound);
}
