// Turns allocated steps into Thumb instructions: the frame, the moves around calls, and the stubs.
//
// Writes each step in turn; stub_placement.c then joins the main line and the stubs.
#include "thumb/emit/finish.h"

#include "thumb/asm/flow.h"
#include "thumb/emit/registers/scrub.h"
#include "thumb/emit/stub_placement.h"

enum { PADDING_REGISTER = 3 };

typedef struct Finisher {
    MachineCode *machine;
    Writer writer;
    ThumbInstructions code;
    StubList stubs;
    unsigned saved;  // with lr, unless the routine has no frame at all
    int frame_size;  // below the saved registers
    unsigned clobbered;
} Finisher;

static void write(Finisher *finisher, ThumbInstruction instruction) {
    write_instruction(&finisher->writer, instruction);
}

static uint8_t register_of(const Mention *mention) { return (uint8_t)mention->virtual->place.number; }

// Calls need the stack aligned to eight bytes. Saving one more register does that in no extra code.
static void plan_frame(Finisher *finisher) {
    MachineCode *machine = finisher->machine;
    unsigned saved = machine->used_registers & ~ARGUMENT_REGISTERS;
    int size = machine->outgoing_size + machine->local_size;
    bool calls = false;
    FOR_EACH (Step *, step, machine->steps)
        calls |=
            (step->kind == STEP_CALL && !step->is_tail) || (step->kind == STEP_SLOW_PATH && step->slow_path->symbol);
    if (calls || saved || size) saved |= 1U << THUMB_LR;
    if ((__builtin_popcount(saved) * 4 + size) % 8) {
        unsigned spare = ~saved & THUMB_LOW_REGISTERS & ~ARGUMENT_REGISTERS;
        if (size)
            size += 4;
        else
            saved |= spare ? spare & -spare : 1U << PADDING_REGISTER;
    }
    finisher->saved = saved;
    finisher->frame_size = size;
    finisher->writer.local_offset = machine->outgoing_size;
    finisher->writer.incoming_offset = size + __builtin_popcount(saved) * 4;
}

static void adjust_stack(Finisher *finisher, ThumbMnemonic mnemonic) {
    enum { STRIDE = 504 };
    for (int left = finisher->frame_size; left > 0; left -= STRIDE)
        write(finisher, (ThumbInstruction){mnemonic, .rd = THUMB_SP, .rn = THUMB_SP, IMMEDIATE(MIN(left, STRIDE))});
}

// Between the mentions of one role and the registers that the calling convention gives them.
static void write_transfers(Finisher *finisher, Step *step, Role role) {
    Move moves[COUNT(step->mentions)];
    int count = 0;
    FOR_EACH_MENTION (mention, step) {
        if ((mention->role & (role | ROLE_ANYWHERE | ROLE_UNUSED)) != (role | ROLE_ANYWHERE)) continue;
        MachinePlace own = mention->virtual->place;
        moves[count++] =
            role == ROLE_READ ? (Move){register_place(mention->at), own} : (Move){own, register_place(mention->at)};
    }
    write_parallel_moves(&finisher->writer, moves, count);
}

static void write_thumb(Finisher *finisher, Step *step) {
    ThumbInstruction thumb = step->thumb;
    uint8_t *fields[] = {&thumb.rd, &thumb.rn, &thumb.rm, &thumb.ra};
    FOR_EACH_MENTION (mention, step) *fields[mention->at] = register_of(mention);
    if (!mnemonic_has(thumb.mnemonic, IS_PSEUDO) && !thumb_size(finisher->machine->cpu, &thumb)) {
        write_move(&finisher->writer, (Move){register_place(thumb.rd), register_place(thumb.rn)}, FLAGS_ANY);
        thumb.rn = thumb.rd;
    }
    write(finisher, thumb);
}

static void write_call(Finisher *finisher, Step *step) {
    write_transfers(finisher, step, ROLE_READ);
    finisher->clobbered |= step->clobbers;
    ThumbInstruction transfer = step->thumb;
    if (transfer.symbol) {
        transfer.mnemonic = finisher->saved ? THUMB_CALL : THUMB_TAIL_JUMP;
    } else {
        const Mention *target = &step->mentions[step->mention_count - 1];
        transfer.mnemonic = finisher->saved ? THUMB_BLX : THUMB_BX;
        transfer.rm = target->role & ROLE_LATE ? register_of(target) : target->at;
    }
    if (!finisher->saved) transfer.registers = 0;
    write(finisher, transfer);
    write_transfers(finisher, step, ROLE_WRITTEN);
}

static void write_return(Finisher *finisher, Step *step) {
    write_transfers(finisher, step, ROLE_READ);
    adjust_stack(finisher, THUMB_ADD);
    if (finisher->saved)
        write(finisher, (ThumbInstruction){THUMB_POP,
                                           .registers = (uint16_t)(finisher->saved ^ (1 << THUMB_LR | 1 << THUMB_PC))});
    else
        write(finisher, (ThumbInstruction){THUMB_BX, .rm = THUMB_LR});
}

// r0 is 1 or 0.
static void write_answer(Finisher *finisher, ThumbCondition answer) {
    bool needs_one = answer == CONDITION_EQ || answer == CONDITION_GE || answer == CONDITION_LE;
    if (answer == CONDITION_LT || answer == CONDITION_LE)
        write(finisher, (ThumbInstruction){THUMB_RSB, IMMEDIATE(0), .flags = FLAGS_SET});
    if (answer == CONDITION_LE)
        write(finisher, (ThumbInstruction){THUMB_ADD, IMMEDIATE(1), .flags = FLAGS_SET});
    else if (answer != CONDITION_LT)
        write(finisher, (ThumbInstruction){THUMB_CMP, IMMEDIATE(needs_one), .flags = FLAGS_SET});
}

static void move_frame(Finisher *finisher, int bytes) {
    finisher->writer.local_offset += bytes;
    finisher->writer.incoming_offset += bytes;
}

// Pushes those that the allocator asked for, and one more if the stack's alignment needs it.
static unsigned keep_registers(Finisher *finisher, Step *step) {
    unsigned kept = step->clobbers, spare = THUMB_LOW_REGISTERS & ~kept;
    FOR_EACH_MENTION (mention, step)
        if (mention->role & ROLE_WRITTEN && mention->virtual->place.kind == PLACE_ALLOCATED)
            spare &= ~(1U << register_of(mention));
    if (__builtin_parity(kept)) kept |= spare & -spare;
    move_frame(finisher, __builtin_popcount(kept) * 4);
    if (kept) write(finisher, (ThumbInstruction){THUMB_PUSH, .registers = (uint16_t)kept});
    return kept;
}

static void restore_registers(Finisher *finisher, unsigned kept) {
    if (kept) write(finisher, (ThumbInstruction){THUMB_POP, .registers = (uint16_t)kept});
    move_frame(finisher, __builtin_popcount(kept) * -4);
    finisher->clobbered = ARGUMENT_REGISTERS;
}

static void write_rare_call(Finisher *finisher, Step *step) {
    unsigned kept = keep_registers(finisher, step);
    write_call(finisher, step);
    restore_registers(finisher, kept);
}

static void write_slow_call(Finisher *finisher, Step *step) {
    const SlowPath *path = step->slow_path;
    if (path->stale)
        write_move(&finisher->writer, (Move){step->mentions[step->mention_count - 1].virtual->place, constant_place(0)},
                   FLAGS_ANY);
    unsigned kept = keep_registers(finisher, step);
    write_transfers(finisher, step, ROLE_READ);
    for (int number = 0; number < ARGUMENT_REGISTER_COUNT; number++) {
        if (!(path->untagged >> number & 1)) continue;
        write(finisher, (ThumbInstruction){THUMB_LSL, .rd = number, .rn = number, IMMEDIATE(1)});
        write(finisher, (ThumbInstruction){THUMB_ADD, .rd = number, .rn = number, IMMEDIATE(1)});
    }
    write(finisher, (ThumbInstruction){THUMB_CALL, .symbol = path->symbol, .registers = 1 << THUMB_LR});
    if (path->result)
        write_move(&finisher->writer, (Move){step->mentions[0].virtual->place, register_place(0)}, FLAGS_ANY);
    if (path->answer) write_answer(finisher, path->answer);
    restore_registers(finisher, kept);
}

static void write_panic(Finisher *finisher, const Step *step) {
    int code = step->thumb.immediate << PANIC_REASON_SHIFT | register_of(&step->mentions[0]);
    write(finisher, (ThumbInstruction){THUMB_SVC, IMMEDIATE(code), .never_returns = true});
}

static void write_stub(Finisher *finisher, Step *step) {
    Stub stub = {.resume = new_label(finisher->machine->routine), .is_hot = step->thumb.note.in_loop};
    write(finisher, (ThumbInstruction){THUMB_LABEL, .label = stub.resume});
    finisher->writer.code = &stub.code;
    finisher->writer.note.in_loop = false;
    const SlowPath *path = step->kind == STEP_SLOW_PATH ? step->slow_path : NULL;
    if (path && path->undo_label) {
        uint8_t result = register_of(&step->mentions[0]);
        write(finisher, (ThumbInstruction){THUMB_LABEL, .label = path->undo_label});
        write(finisher, (ThumbInstruction){THUMB_SUB, .rd = result, .rn = result, IMMEDIATE(path->undo)});
    }
    write(finisher, (ThumbInstruction){THUMB_LABEL, .label = step->thumb.label});
    if (!path)
        write_panic(finisher, step);
    else if (path->symbol)
        write_slow_call(finisher, step);
    else
        write_move(&finisher->writer, (Move){step->mentions[0].virtual->place, step->mentions[1].virtual->place},
                   FLAGS_ANY);
    if (path) write(finisher, (ThumbInstruction){THUMB_BRANCH, .label = stub.resume});
    finisher->writer.code = &finisher->code;
    PUSH(finisher->machine->arena, finisher->stubs, stub);
}

// Whatever the caller left in r3 would stay in the frame, where the collector would take it for a root.
static void clear_padding(Finisher *finisher, const Step *parameters) {
    if (finisher->saved & 1 << PADDING_REGISTER && parameters->mention_count <= PADDING_REGISTER &&
        has_scrubs(finisher->machine))
        write(finisher, (ThumbInstruction){THUMB_MOV, .rd = PADDING_REGISTER, IMMEDIATE(0), .is_needed = true});
}

static void write_step(Finisher *finisher, Step *step) {
    finisher->writer.note = step->thumb.note;
    switch (step->kind) {
    case STEP_THUMB: write_thumb(finisher, step); break;
    case STEP_COPY:
        if (!(step->mentions[0].role & ROLE_UNUSED) && step->mentions[0].virtual != step->mentions[1].virtual)
            write_move(&finisher->writer, (Move){step->mentions[0].virtual->place, step->mentions[1].virtual->place},
                       FLAGS_ANY);
        break;
    case STEP_PARAMETERS:
        clear_padding(finisher, step);
        if (finisher->saved) write(finisher, (ThumbInstruction){THUMB_PUSH, .registers = (uint16_t)finisher->saved});
        adjust_stack(finisher, THUMB_SUB);
        write_transfers(finisher, step, ROLE_WRITTEN);
        break;
    case STEP_CALL:
        if (step->is_rare)
            write_rare_call(finisher, step);
        else
            write_call(finisher, step);
        break;
    case STEP_RETURN: write_return(finisher, step); break;
    case STEP_SLOW_PATH:
    case STEP_PANIC:
        if (step->thumb.label)
            write_stub(finisher, step);
        else
            write_panic(finisher, step);
        break;
    case STEP_SCRUB: write_scrub(&finisher->writer, step); break;
    case STEP_LOOP_ENTRY: break;
    }
}

unsigned finish_routine(Assembly *assembly, MachineCode *machine) {
    Finisher finisher = {.machine = machine, .writer = {.arena = machine->arena, .cpu = machine->cpu}};
    finisher.writer.code = &finisher.code;
    plan_frame(&finisher);
    plan_scrubs(machine, finisher.frame_size);
    FOR_EACH (Step *, step, machine->steps) write_step(&finisher, step);
    place_stubs(machine->arena, assembly, machine->routine, finisher.code, finisher.stubs);
    ThumbInstructions code = machine->routine->instructions;
    for (int i = 0; i < code.count; i++)
        if (code.items[i].mnemonic != THUMB_POP) finisher.clobbered |= registers_written(&code.items[i]);
    return ARGUMENT_REGISTERS & ~finisher.clobbered;
}
