// Thunks are keyed by what they do, so sites share one whatever function they are in.
#include "thumb/emit/thunks.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/support/text.h"
#include "thumb/emit/registers/moves.h"
#include "thumb/emit/select/select.h"

typedef enum ThunkKind { THUNK_BOUND_CALL, THUNK_CLASS_CHECK, THUNK_CHECKED_LOAD } ThunkKind;

// The fewest sites at which each saves bytes. A check takes 20 and each site saves 6 to 10, by what is known there; a
// load's helper takes 22 where its sites could have shared the check's, and each saves 4.
enum { FEWEST_CHECKS = 5, FEWEST_CHECKED_LOADS = 7 };

typedef struct Thunk {
    int sites;
    Callee callee;
} Thunk;

// The fields are disjoint: a register, a class or a routine, and a number, a field or a literal.
static Thunk *thunk_for(Emitter *emitter, ThunkKind kind, int position, int subject, uint32_t detail) {
    uint64_t key = pair_key((uint32_t)subject << 8 | (uint32_t)position << 2 | kind, detail);
    Thunk *thunk = table_find(&emitter->thunks, key);
    if (!thunk) table_insert(emitter->arena, &emitter->thunks, key, thunk = NEW(emitter->arena, Thunk));
    return thunk;
}

static bool is_worth_making(const Emitter *emitter, const Thunk *thunk, int fewest_sites) {
    return is_enabled(emitter->options, OPTIMIZE_SHARED_THUNKS) && thunk->sites >= fewest_sites;
}

// Each site saves loading the constant; the thunk does that once, and jumps on to the runtime, which is far away.
static int fewest_bound_calls(Cpu cpu, const BoundCall *bound) {
    enum { FAR_JUMP_V6 = 8, FAR_JUMP_V7 = 4, BORROWING = 8, PADDING = 2 };
    bool is_v6 = cpu == CPU_CORTEX_M0;
    ThumbInstruction move = {THUMB_MOV, .rd = (uint8_t)(is_v6 ? 0 : bound->position),
                             IMMEDIATE(bound->constant.number)};
    int saved = bound->constant.symbol ? 2 : MAX(thumb_size(cpu, &move), 2);
    if (is_v6 && bound->position == THUMB_IP) saved += 2;
    int jump = !is_v6 ? FAR_JUMP_V7 : FAR_JUMP_V6 + (bound->word_count >= ARGUMENT_REGISTER_COUNT ? BORROWING : 0);
    return 2 + (jump + PADDING) / saved;
}

bool find_bound_call(Emitter *emitter, const Instruction *instruction, BoundCall *bound) {
    Operation operation = instruction->operation;
    int count = instruction->operands.count;
    if (operation == OP_GET_ENTRY || operation == OP_SET_ENTRY) {
        const Instruction *key = operand(instruction, 1);
        if (!is_constant(key)) return false;
        *bound = (BoundCall){native_symbol(emitter, operation == OP_GET_ENTRY ? NATIVE_map_get : NATIVE_map_set), 1,
                             tagged_literal(emitter, key), count, key->constant.text->text};
        return true;
    }
    if (operation != OP_GET_MEMBER && operation != OP_SET_MEMBER && operation != OP_CALL_MEMBER) return false;
    const Member *member = instruction->access.member;
    int id = member_counts(emitter->counted, member)->id;
    if (operation == OP_CALL_MEMBER)
        *bound = (BoundCall){shared_symbol(emitter->assembly, "call_member"),
                             THUMB_IP,
                             {NULL, id << CALL_MEMBER_SHIFT | (count - 1)},
                             count,
                             member->name->text};
    else
        *bound = (BoundCall){native_symbol(emitter, operation == OP_GET_MEMBER ? NATIVE_member_get : NATIVE_member_set),
                             count,
                             {NULL, id},
                             count + 1,
                             member->name->text};
    return true;
}

static Thunk *bound_thunk(Emitter *emitter, const BoundCall *bound) {
    int detail = bound->constant.symbol ? bound->constant.symbol->id : bound->constant.number;
    return thunk_for(emitter, THUNK_BOUND_CALL, bound->position, bound->routine->id, (uint32_t)detail);
}

static Thunk *check_thunk(Emitter *emitter, const Instruction *check) {
    return thunk_for(emitter, THUNK_CLASS_CHECK, 0, check->access.class->index, 0);
}

static Thunk *load_thunk(Emitter *emitter, const Instruction *check) {
    const Instruction *next = check->next;
    if (next->operation != OP_LOAD_FIELD || operand(next, 0) != check || next->representation == AS_F64) return NULL;
    return thunk_for(emitter, THUNK_CHECKED_LOAD, 0, check->access.class->index, (uint32_t)next->field->index);
}

void count_thunk_sites(Emitter *emitter) {
    FOR_EACH (Function *, function, emitter->reach->live)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) {
                BoundCall bound;
                if (is_hot(block)) break;
                if (find_bound_call(emitter, instruction, &bound)) bound_thunk(emitter, &bound)->sites++;
                if (instruction->operation != OP_CHECK_CLASS) continue;
                check_thunk(emitter, instruction)->sites++;
                Thunk *load = load_thunk(emitter, instruction);
                if (load) load->sites++;
            }
}

// ARMv6-M loads constants only into low registers, and a call by name may fill them all.
static void emit_bound_thunk(Emitter *emitter, LinkSymbol *symbol, const BoundCall *bound) {
    ThumbRoutine *routine = define_routine(emitter->assembly, symbol, ROUTINE_THUNK);
    Writer writer = {.arena = emitter->arena, .cpu = emitter->cpu, .code = &routine->instructions};
    bool is_indirect = bound->position == THUMB_IP && emitter->cpu == CPU_CORTEX_M0;
    bool borrows = is_indirect && bound->word_count >= ARGUMENT_REGISTER_COUNT;
    MachinePlace loaded = register_place(is_indirect ? 3 : bound->position);
    if (borrows) write_instruction(&writer, (ThumbInstruction){THUMB_PUSH, .registers = 1 << 3});
    write_move(&writer, (Move){loaded, {PLACE_CONSTANT, bound->constant.number, bound->constant.symbol}}, FLAGS_ANY);
    write_move(&writer, (Move){register_place(bound->position), loaded}, FLAGS_ANY);
    if (borrows) write_instruction(&writer, (ThumbInstruction){THUMB_POP, .registers = 1 << 3});
    uint16_t scratch = bound->word_count < ARGUMENT_REGISTER_COUNT ? 1 << 3 : 0;
    write_instruction(&writer, (ThumbInstruction){THUMB_TAIL_JUMP, .symbol = bound->routine, .registers = scratch});
}

const Callee *bound_call_thunk(Emitter *emitter, const BoundCall *bound) {
    Thunk *thunk = bound_thunk(emitter, bound);
    if (!is_worth_making(emitter, thunk, fewest_bound_calls(emitter->cpu, bound))) return NULL;
    if (!thunk->callee.symbol) {
        const char *name = format_text(emitter->arena, "%s %s (thunk)", bound->routine->name, bound->name);
        emit_bound_thunk(emitter, thunk->callee.symbol = private_symbol(emitter->assembly, name), bound);
    }
    return &thunk->callee;
}

const Callee *class_check_thunk(Emitter *emitter, const Instruction *check) {
    Thunk *thunk = check_thunk(emitter, check);
    if (!is_worth_making(emitter, thunk, FEWEST_CHECKS)) return NULL;
    if (!thunk->callee.symbol) {
        const char *name = format_text(emitter->arena, "check %s (thunk)", check->access.class->name);
        thunk->callee = emit_check_helper(emitter, name, check->access.class, NULL);
    }
    return &thunk->callee;
}

const Callee *checked_load_thunk(Emitter *emitter, const Instruction *check) {
    Thunk *thunk = load_thunk(emitter, check);
    if (!thunk || !is_worth_making(emitter, thunk, FEWEST_CHECKED_LOADS)) return NULL;
    if (!thunk->callee.symbol) {
        const Field *field = check->next->field;
        const char *name =
            format_text(emitter->arena, "load %s.%s (thunk)", check->access.class->name, field->member->name->text);
        thunk->callee = emit_check_helper(emitter, name, check->access.class, field);
    }
    return &thunk->callee;
}
