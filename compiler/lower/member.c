// Reading and calling a member. Some methods belong to every value, unless it has its own; no root class holds them.
#include "compiler/lower/lowering.h"

typedef struct UniversalMethod {
    const char *name;
    const char *helper;  // takes the object first
    const char *value;   // takes it as `this`
} UniversalMethod;

static const UniversalMethod universal_methods[] = {
    {"hasOwnProperty", "objectHasOwn", "thisHasOwn"},
    {"toString", "objectToString", "thisToString"},
    {"valueOf", "objectValueOf", "thisValueOf"},
};

static const UniversalMethod *universal_method(Access access) {
    for (int i = 0; !access.class && i < COUNT(universal_methods); i++)
        if (name_is(access.member->name, universal_methods[i].name)) return &universal_methods[i];
    return NULL;
}

Instruction *access_member(Body *body, Operation operation, Access access, InstructionList operands) {
    use_member(body->lowering, access.member, !access.class);
    return build_member_access(&body->builder, operation, access, operands);
}

Instruction *lower_member_read(Body *body, const Reference *reference) {
    Instruction *own = access_member(body, OP_GET_MEMBER, reference->access, OPERANDS(reference->object));
    const UniversalMethod *universal = universal_method(reference->access);
    if (!universal) return own;
    Local *result = local_holding(body, own);
    Block *end = fresh_block(body);
    go_on_if(body, strictly_equal(body, own, undefined_value(body)), end);
    build_store_local(&body->builder, result, function_value(body, find_helper(body, universal->value), NULL));
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

static Instruction *call_universal_method(Body *body, const Reference *callee, const char *helper,
                                          CallArguments arguments) {
    Instruction *own = access_member(body, OP_GET_MEMBER, callee->access, OPERANDS(callee->object));
    Block *has_none = fresh_block(body), *end = fresh_block(body);
    go_on_unless(body, strictly_equal(body, own, undefined_value(body)), has_none);
    Local *result = local_holding(body, call_value(body, own, callee->object, arguments));
    jump_to(body, end);
    body->builder.block = has_none;
    build_store_local(&body->builder, result, call_helper(body, helper, with_first(body, callee->object, arguments)));
    go_on_in(body, end);
    return build_load_local(&body->builder, result);
}

// Every value but null and undefined has a toString, whether or not its class declares one.
Instruction *lower_member_call(Body *body, const Reference *callee, CallArguments arguments) {
    Access access = callee->access;
    if (!access.class && !arguments.values.count && access.member == fixed_slot_member(body->program, SLOT_TO_STRING))
        return OPERATE(body, OP_TO_STRING, build_check_present(&body->builder, callee->object, access.member));
    const UniversalMethod *universal = universal_method(access);
    if (universal) return call_universal_method(body, callee, universal->helper, arguments);
    return access_member(body, OP_CALL_MEMBER, access, with_first(body, callee->object, arguments).values);
}
