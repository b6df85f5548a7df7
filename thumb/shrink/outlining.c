// Outlining: a run of instructions that occurs in several places becomes a routine, and each place a `bl` to it.
//
// Needs:  lr saved at each place, which is then free to be overwritten.
// Leaves: every register, the flags and sp as the run left them. Code in loops is not touched.
// A run may branch forwards within itself. One that calls only at its end jumps there instead, so the callee returns
// straight to the place; one that calls earlier gets a frame.
#include "compiler/support/text.h"
#include "thumb/asm/flow.h"
#include "thumb/shrink/likeness.h"
#include "thumb/shrink/passes.h"
#include "thumb/shrink/repeats.h"

enum { CALL_SIZE = 4, RETURN_SIZE = 2, FRAME_CODE_SIZE = 4, FAR_JUMP_GROWTH_V6 = 8, IT_SIZE = 2 };

// A frame holds lr and, to keep the stack aligned, one of these that the run leaves alone.
enum { FRAME_SIZE = 8, PADDING_REGISTERS = 0xf0, LR = 1 << THUMB_LR, SP = 1 << THUMB_SP };

// Each round finds runs that hold the calls made by the one before, and runs within its routines.
enum { ROUNDS = 3 };

typedef struct RunPosition {
    ThumbInstruction *instruction;  // NULL at a break
    int offset;                     // the bytes of all the instructions before it
    int distance;                   // from a branch to its label
    int balance;                    // 1 for a branch; for a label, less one for each branch to it
    uint16_t written;
    bool is_call, forbids_frame;
} RunPosition;

typedef struct Outliner {
    Assembly *assembly;
    Arena *scratch;
    LIST(uint32_t) letters;  // alike instructions have the same one
    LIST(RunPosition) positions;
    Table alphabet;  // the hash of a likeness -> Letter
    int bytes;
    int made;
} Outliner;

typedef struct Letter {
    Likeness likeness;
    uint32_t number;
} Letter;

static void add_letter(Outliner *outliner, RunPosition position, uint32_t letter) {
    position.offset = outliner->bytes;
    PUSH(outliner->scratch, outliner->letters, letter);
    PUSH(outliner->scratch, outliner->positions, position);
}

static void add_break(Outliner *outliner) {
    if (!outliner->letters.count || LAST(outliner->letters) != NO_LETTER)
        add_letter(outliner, (RunPosition){0}, NO_LETTER);
}

// Functions keep r4 to r7, but outlined code need not. It lists those that it changes among the call's registers.
static unsigned written_below(const ThumbInstruction *instruction) {
    return registers_written(instruction) |
           (is_thumb_call(instruction) ? instruction->registers & PADDING_REGISTERS : 0);
}

static bool looks_at_stack(const ThumbInstruction *instruction) {
    if (is_thumb_call(instruction)) return !instruction->registers || instruction->registers & SP;
    return registers_read(instruction) & SP;
}

static ThumbInstruction under_frame(ThumbInstruction instruction) {
    if (registers_read(&instruction) & SP) instruction.immediate += FRAME_SIZE;
    return instruction;
}

static bool can_have_frame(Cpu cpu, const ThumbInstruction *instruction) {
    if (!looks_at_stack(instruction)) return true;
    ThumbInstruction moved = under_frame(*instruction);
    return instruction->has_immediate && thumb_size(cpu, &moved) == thumb_size(cpu, instruction);
}

static void add_instruction(Outliner *outliner, RunPosition position, bool opens_it_block) {
    const ThumbInstruction *instruction = position.instruction;
    Likeness likeness = likeness_of(outliner->assembly->cpu, instruction);
    position.written = (uint16_t)written_below(instruction);
    position.is_call = is_thumb_call(instruction);
    position.forbids_frame = !can_have_frame(outliner->assembly->cpu, instruction);
    if (position.balance) likeness.value = (uint32_t)(position.distance + position.balance);
    likeness.shape |= (uint32_t)position.forbids_frame << 6;
    uint64_t hash = hash_likeness(0, likeness);
    Letter *letter = table_find(&outliner->alphabet, hash);
    if (!letter || !are_alike(letter->likeness, likeness)) {
        letter =
            arena_copy(outliner->scratch, &(Letter){likeness, (uint32_t)outliner->letters.count + 1}, sizeof *letter);
        table_insert(outliner->scratch, &outliner->alphabet, hash, letter);
    }
    add_letter(outliner, position, letter->number);
    outliner->bytes += likeness.size + (opens_it_block ? IT_SIZE : 0);
}

static bool can_move(const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    if (is_thumb_call(instruction)) return !(registers_read(instruction) & LR);
    if (mnemonic == THUMB_SVC) return true;
    if (mnemonic == THUMB_LOAD_LABEL || may_leave(instruction)) return false;
    return !(registers_read(instruction) >> THUMB_LR) && !(registers_written(instruction) >> THUMB_SP);
}

static void add_routine(Outliner *outliner, ThumbRoutine *routine) {
    Arena scratch = {0};
    const bool *live_lr = find_live_lr(&scratch, routine);
    const int *labels = find_labels(&scratch, routine), *uses = count_label_uses(&scratch, routine);
    int *near_uses = NEW_ARRAY(&scratch, int, routine->label_count + 1);
    for (int i = 0; i < routine->instructions.count; i++) {
        ThumbInstruction *instruction = &routine->instructions.items[i];
        RunPosition position = {.instruction = instruction};
        bool moves = !live_lr[i] && !instruction->note.in_loop;
        if (is_label_branch(instruction)) {
            position.distance = labels[instruction->label] - i;
            position.balance = 1;
            moves &= position.distance > 0 && position.distance < LONGEST_REPEAT;
            near_uses[instruction->label] += moves;
        } else if (instruction->mnemonic == THUMB_LABEL) {
            position.balance = -uses[instruction->label];
            moves &= position.balance && near_uses[instruction->label] == uses[instruction->label];
        } else {
            moves &= can_move(instruction);
        }
        if (moves)
            add_instruction(outliner, position,
                            instruction->condition && !position.balance && !instruction[-1].condition);
        else
            add_break(outliner);
    }
    add_break(outliner);
    arena_release(&scratch);
}

// The bytes that a routine without a frame needs beyond those of the run.
static int ending_size(Cpu cpu, const ThumbInstruction *last) {
    if (!is_thumb_call(last)) return RETURN_SIZE;
    bool may_be_far = last->mnemonic == THUMB_CALL && !last->symbol->routine;
    return cpu == CPU_CORTEX_M0 && may_be_far ? FAR_JUMP_GROWTH_V6 : 0;
}

typedef struct RoutinePlan {
    bool is_possible, has_frame;
    unsigned padding;
} RoutinePlan;

// On ARMv6-M a frame costs less than a far jump.
static RoutinePlan plan_routine(Cpu cpu, const RunPosition *run, int length) {
    unsigned padding = PADDING_REGISTERS;
    int balance = 0;
    bool needs_frame = false;
    for (int i = 0; i < length; i++) {
        if (i + run[i].distance >= length) return (RoutinePlan){0};
        balance += run[i].balance;
        padding &= run[i].forbids_frame ? 0 : ~(unsigned)run[i].written;
        needs_frame |= run[i].is_call && i < length - 1;
    }
    bool has_frame = needs_frame || (padding && ending_size(cpu, run[length - 1].instruction) > FRAME_CODE_SIZE);
    return (RoutinePlan){!balance && (padding || !has_frame), has_frame, padding & -padding};
}

static int gain_of_run(void *context, int start, int length, int count) {
    const Outliner *outliner = context;
    const RunPosition *run = &outliner->positions.items[start];
    Cpu cpu = outliner->assembly->cpu;
    int size = run[length].offset - run[0].offset, gain = count * (size - CALL_SIZE) - size;
    if (gain <= 0) return 0;
    RoutinePlan plan = plan_routine(cpu, run, length);
    if (!plan.is_possible) return 0;
    return gain - (plan.has_frame ? FRAME_CODE_SIZE : ending_size(cpu, run[length - 1].instruction));
}

static void end_routine(Assembly *assembly, ThumbRoutine *routine, RoutinePlan plan) {
    ThumbInstruction *last = &LAST(routine->instructions);
    ThumbNote note = {.place_in_run = last->note.place_in_run};
    if (plan.has_frame)
        append_instruction(assembly, routine,
                           (ThumbInstruction){THUMB_POP, .registers = plan.padding | 1 << THUMB_PC, .note = note});
    else if (last->mnemonic == THUMB_CALL)
        *last = (ThumbInstruction){THUMB_TAIL_JUMP, .symbol = last->symbol, .note = note};
    else if (last->mnemonic == THUMB_BLX)
        *last = (ThumbInstruction){THUMB_BX, .rm = last->rm, .note = note};
    else
        append_instruction(assembly, routine, (ThumbInstruction){THUMB_BX, .rm = THUMB_LR, .note = note});
}

// A label's number is one more than its place in the run.
static ThumbRoutine *make_routine(Outliner *outliner, const RunPosition *run, int length, RoutinePlan plan) {
    Assembly *assembly = outliner->assembly;
    LinkSymbol *symbol = private_symbol(assembly, format_text(assembly->arena, "outlined_%d", ++outliner->made));
    ThumbRoutine *routine = define_routine(assembly, symbol, ROUTINE_OUTLINED);
    routine->label_count = length;
    if (plan.has_frame)
        append_instruction(assembly, routine, (ThumbInstruction){THUMB_PUSH, .registers = plan.padding | LR});
    for (int i = 0; i < length; i++) {
        ThumbInstruction moved = plan.has_frame ? under_frame(*run[i].instruction) : *run[i].instruction;
        moved.note = (ThumbNote){.place_in_run = (uint8_t)i};
        if (run[i].balance) moved.label = i + run[i].distance + 1;
        append_instruction(assembly, routine, moved);
    }
    return routine;
}

static void replace_run(Arena *arena, ThumbInstruction *run, int length, ThumbInstruction *body, LinkSymbol *symbol) {
    ThumbInstructions originals = {arena_copy(arena, run, sizeof *run * (size_t)length), length, length};
    const ThumbInstruction *last = &LAST(originals);
    ThumbInstruction call = {THUMB_CALL, .symbol = symbol, .registers = LR, .never_returns = last->never_returns,
                             .note = last->note};
    call.note.outlined = arena_copy(arena, &originals, sizeof originals);
    call.note.twins = NULL;
    for (int i = 0; i < length; i++) {
        if (looks_at_stack(&run[i])) call.registers |= SP;
        call.registers |= written_below(&run[i]) & PADDING_REGISTERS;
        absorb_instruction(&body[i], &run[i]);
        run[i].mnemonic = THUMB_NOTHING;
    }
    *run = call;
}

static void outline_run(void *context, const int *starts, int count, int length) {
    Outliner *outliner = context;
    Assembly *assembly = outliner->assembly;
    const RunPosition *positions = outliner->positions.items;
    RoutinePlan plan = plan_routine(assembly->cpu, &positions[starts[0]], length);
    ThumbRoutine *routine = make_routine(outliner, &positions[starts[0]], length, plan);
    for (int i = 0; i < count; i++)
        replace_run(assembly->arena, positions[starts[i]].instruction, length,
                    routine->instructions.items + plan.has_frame, routine->symbol);
    end_routine(assembly, routine, plan);
}

void outline_repeats(Assembly *assembly) {
    for (int round = 0, made = 0; round < ROUNDS && (made || !round); round++) {
        Arena scratch = {0};
        Outliner outliner = {assembly, &scratch, .made = made};
        FOR_EACH (ThumbRoutine *, routine, assembly->routines) add_routine(&outliner, routine);
        take_repeats(&scratch, outliner.letters.items, outliner.letters.count,
                     (RepeatJudge){&outliner, gain_of_run, outline_run});
        FOR_EACH (ThumbRoutine *, routine, assembly->routines) drop_nothings(routine);
        made = outliner.made;
        arena_release(&scratch);
    }
}
