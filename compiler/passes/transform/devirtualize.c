// Devirtualisation by the sites in each receiver's fact.
//
// A member is bound first, since it may become a virtual call or the call of a value, which are bound in turn.
#include "compiler/passes/transform/devirtualize.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/reach.h"
#include "compiler/passes/transform/member_access.h"

// In a loop, this many targets are told apart by comparing, so that each can be inlined.
enum { COMPARED_TARGET_LIMIT = 3 };

typedef struct Devirtualizer {
    MemberBinder binder;
    Table classes;  // by sites and kinds
    bool changed_graph;
} Devirtualizer;

// The next case to test for: one whose class has no subclass that needs another target. Ancestors of the case are
// tried too, since one range test covers all their subclasses.
static DispatchCase pick_compared_case(const Dispatch *left) {
    DispatchCase best = {0};
    int most_covered = 0;
    FOR_EACH (DispatchCase, candidate, left->cases)
        for (Class *class = candidate.class; class; class = class->parent) {
            int covered = 0;
            FOR_EACH (DispatchCase, other, left->cases)
                if (is_subclass(other.class, class))
                    covered += other.function == candidate.function ? 1 : -left->cases.count;
            if (covered > most_covered) best = (DispatchCase){class, candidate.function};
            most_covered = MAX(most_covered, covered);
        }
    return best;
}

static bool has_one_target(const Dispatch *dispatch) {
    FOR_EACH (DispatchCase, target, dispatch->cases)
        if (target.function != dispatch->cases.items[0].function) return false;
    return true;
}

static void compare_classes(Devirtualizer *pass, Instruction *call) {
    enum { CLASS_LIMIT = 16 };
    if (call->dispatch->cases.count > CLASS_LIMIT) return;
    Dispatch left = {0};
    FOR_EACH (DispatchCase, target, call->dispatch->cases) PUSH(pass->binder.scratch, left.cases, target);
    DispatchCase tests[COMPARED_TARGET_LIMIT - 1];
    int test_count = 0;
    for (; !has_one_target(&left); test_count++) {
        if (test_count == COUNT(tests)) return;
        tests[test_count] = pick_compared_case(&left);
        for (int i = left.cases.count - 1; i >= 0; i--)
            if (is_subclass(left.cases.items[i].class, tests[test_count].class)) left.cases.items[i] = POP(left.cases);
    }
    REQUIRE(left.cases.items);
    Builder builder = builder_before(call);
    builder.before = NULL;
    Block *join = split_block(call);
    Instruction *result = add_phi(join);
    for (int i = 0; i <= test_count; i++) {
        Block *otherwise = i < test_count ? new_block(builder.function) : NULL;
        if (otherwise) {
            Block *then = new_block(builder.function);
            build_branch(&builder, build_is_instance(&builder, operand(call, 0), tests[i].class), then, otherwise);
            builder.block = then;
        }
        add_operand(result,
                    build_call(&builder, otherwise ? tests[i].function : left.cases.items[0].function, call->operands));
        build_jump(&builder, join);
        builder.block = otherwise;
    }
    replace_instruction(call, result);
    pass->changed_graph = true;
}

// Inference has left it only the cases that can be taken.
static void bind_virtual_call(Devirtualizer *pass, Instruction *call) {
    FOR_EACH (DispatchCase, target, call->dispatch->cases)
        if (!target.function->blocks.count) return;
    Builder builder = builder_before(call);
    if (has_one_target(call->dispatch))
        replace_instruction(call, build_call(&builder, call->dispatch->cases.items[0].function, call->operands));
    else if (is_hot(call->block))
        compare_classes(pass, call);
}

static void bind_function_value(Instruction *call) {
    Instruction *callee = operand(call, 0);
    const SiteSet *sites = callee->fact.sites;
    Function *target = is_constant(callee)
                           ? (callee->constant.kind == CONSTANT_FUNCTION ? callee->constant.function : NULL)
                       : sites && sites->count == 1 ? sites->sites[0]->function
                                                    : NULL;
    if (!target || target->uses_receiver || !target->blocks.count) return;
    Builder builder = builder_before(call);
    call->operands.items[1] = callee;
    replace_instruction(
        call, build_call(&builder, target, (InstructionList){call->operands.items + 1, call->operands.count - 1, 0}));
}

static void bind_member_by_sites(Devirtualizer *pass, Instruction *access) {
    MemberBinder *binder = &pass->binder;
    Fact object = fact_without(operand(access, 0)->fact, KINDS_NULLISH);
    if (may_be(object, KIND_INSTANCE) && !object.sites) return;
    uint64_t key = pair_key(object.sites ? (uint32_t)object.sites->id + 1 : 0, object.kinds);
    ClassList *classes = table_find(&pass->classes, key);
    if (!classes) {
        *(classes = NEW(binder->scratch, ClassList)) = possible_classes(binder->scratch, binder->program, object);
        table_insert(binder->scratch, &pass->classes, key, classes);
    }
    bind_member(binder, access, classes);
}

static void devirtualize_function(Devirtualizer *pass, Function *function) {
    InstructionList instructions = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_member_access(instruction->operation) || instruction->operation == OP_CALL_VIRTUAL ||
                instruction->operation == OP_CALL_VALUE)
                PUSH(pass->binder.scratch, instructions, instruction);
    pass->changed_graph = false;
    FOR_EACH (Instruction *, instruction, instructions) {
        update_operands(instruction);
        if (is_member_access(instruction->operation)) bind_member_by_sites(pass, instruction);
        Instruction *call = current_value(instruction);
        if (call->operation == OP_CALL_VIRTUAL) bind_virtual_call(pass, call);
        if (call->operation == OP_CALL_VALUE) bind_function_value(call);
    }
    if (instructions.count) apply_replacements(function);
    if (pass->changed_graph) analyze_graph(function);
}

void devirtualize(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    Devirtualizer pass = {{&scratch, program, .options = options}, .classes = {0}};
    FunctionList functions = program->functions;  // without those that binding adds
    FOR_EACH (Function *, function, functions) devirtualize_function(&pass, function);
    arena_release(&scratch);
    remove_unreached(program);
}
