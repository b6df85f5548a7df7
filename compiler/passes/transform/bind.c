// Class hierarchy analysis: an access is bound by what its class and the subclasses declare.
//
// Only the classes that the program instantiates count, so most accesses have one meaning.
#include "compiler/passes/transform/bind.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/reach.h"
#include "compiler/passes/transform/member_access.h"

void bind_container_access(Instruction *access, const CompileOptions *options) {
    Fact object = fact_without(operand(access, 0)->fact, KINDS_NULLISH);
    if (!object.kinds) return;
    Builder builder = builder_before(access);
    bool reads = access->operation == OP_GET_KEYED;
    Instruction **key = &access->operands.items[1];
    bool is_index = is_only((*key)->fact, KINDS_NUMBER | KIND_UNDEFINED);
    if (is_index && is_only(object, KIND_ARRAY)) {
        access->operation = reads ? OP_GET_ELEMENT : OP_SET_ELEMENT;
    } else if (is_index && is_only(object, KINDS_BUFFER)) {
        access->operation = reads ? OP_GET_BYTE : OP_SET_BYTE;
        access->fact = general_fact(access);
    } else if (reads && object.kinds == KIND_STRING && is_only((*key)->fact, KINDS_NUMBER)) {
        access->operation = OP_CALL_NATIVE;
        access->native = &natives[may_be((*key)->fact, KIND_NAN) ? NATIVE_string_get_tagged : NATIVE_string_char_at];
        access->fact = fact_within(access->fact, KIND_STRING);
    } else if (is_only(object, KIND_MAP) && is_only((*key)->fact, KINDS_PRIMITIVE) &&
               is_enabled(options, OPTIMIZE_DIRECT_FIELDS)) {
        access->operation = reads ? OP_GET_ENTRY : OP_SET_ENTRY;
        if (!is_only((*key)->fact, KIND_STRING)) *key = build_operation(&builder, OP_TO_STRING, OPERANDS(*key));
    } else {
        return;
    }
    access->operands.items[0] = build_check_present(&builder, operand(access, 0), NULL);
}

// Made before any analysis, which cannot add functions. Most are never reached.
static void make_method_values(Arena *scratch, Program *program) {
    bool *is_read = NEW_ARRAY(scratch, bool, program->members.count);
    bool has_computed_key = false;
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) {
                if (instruction->operation == OP_GET_MEMBER) is_read[instruction->access.member->index] = true;
                has_computed_key |= instruction->operation == OP_GET_KEYED || instruction->operation == OP_HAS_KEY;
            }
    FOR_EACH (Class *, class, program->classes)
        FOR_EACH (Method *, method, class->methods)
            if (method->kind == METHOD_PLAIN &&
                (is_read[method->member->index] || (has_computed_key && method->member->is_named)))
                function_as_value(method->function);
}

static ClassList instantiated_subclasses(Arena *scratch, const Reach *reach, Class *root) {
    ClassList found = {0};
    ClassList all = {0};
    PUSH(scratch, all, root);
    FOR_EACH (Class *, class, all) {
        if (is_builtin(class) || reach->classes[class->index].is_instantiated) PUSH(scratch, found, class);
        FOR_EACH (Class *, child, class->children) PUSH(scratch, all, child);
    }
    return found;
}

void bind_members(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    MemberBinder binder = {&scratch, program, .options = options};
    make_method_values(&scratch, program);
    Reach reach = find_reach(&scratch, program);
    ClassList *subclasses = NEW_ARRAY(&scratch, ClassList, program->classes.count);
    FOR_EACH (Function *, function, reach.live) {
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (access, block) {
                update_operands(access);
                if (access->operation == OP_GET_KEYED || access->operation == OP_SET_KEYED) {
                    bind_container_access(access, options);
                } else if (is_member_access(access->operation) && access->access.class) {
                    ClassList *classes = &subclasses[access->access.class->index];
                    if (!classes->count) *classes = instantiated_subclasses(&scratch, &reach, access->access.class);
                    bind_member(&binder, access, classes);
                }
            }
        apply_replacements(function);
    }
    arena_release(&scratch);
    remove_unreached(program);
}
