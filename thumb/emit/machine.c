// Appends steps to a function under selection.
#include "thumb/emit/machine.h"

#include "thumb/asm/flow.h"

MachineCode *new_machine(Arena *arena, Cpu cpu, ThumbRoutine *routine) {
    MachineCode *machine = NEW(arena, MachineCode);
    *machine = (MachineCode){.arena = arena, .cpu = cpu, .routine = routine, .frequency = 1, .group = 1};
    machine->statics = placed_virtual(machine, PLACE_FIXED, STATICS_REGISTER);
    machine->statics->is_displaced = cpu == CPU_CORTEX_M0;
    return machine;
}

Virtual *new_virtual(MachineCode *machine) {
    Virtual *virtual = NEW(machine->arena, Virtual);
    virtual->id = machine->virtuals.count;
    virtual->home = virtual;
    PUSH(machine->arena, machine->virtuals, virtual);
    return virtual;
}

Virtual *new_pair(MachineCode *machine) {
    Virtual *low = new_virtual(machine);
    low->high = new_virtual(machine);
    return low;
}

Virtual *placed_virtual(MachineCode *machine, PlaceKind kind, int32_t number) {
    Virtual *virtual = new_virtual(machine);
    virtual->place = (MachinePlace){kind, number, NULL};
    return virtual;
}

Virtual *frame_virtual(MachineCode *machine) {
    Virtual *virtual = placed_virtual(machine, PLACE_LOCAL, 0);
    virtual->is_spilled = true;
    return virtual;
}

Virtual *displaced_virtual(MachineCode *machine, MachinePlace place) {
    Virtual *virtual = new_virtual(machine);
    virtual->place = place;
    virtual->is_displaced = true;
    return virtual;
}

Virtual *address_of(MachineCode *machine, LinkSymbol *symbol, int32_t offset) {
    uint64_t key = pair_key(symbol ? (uint32_t)symbol->id + 1 : 0, (uint32_t)offset);
    Virtual *constant = table_find(&machine->constants, key);
    if (constant) return constant;
    constant = displaced_virtual(machine, (MachinePlace){PLACE_CONSTANT, offset, symbol});
    table_insert(machine->arena, &machine->constants, key, constant);
    return constant;
}

Virtual *word(MachineCode *machine, int32_t value) { return address_of(machine, NULL, value); }

int reserve_local(MachineCode *machine, int size) {
    machine->local_size += size;
    return machine->local_size - size;
}

Step *new_step(MachineCode *machine, StepKind kind) {
    Step *step = NEW(machine->arena, Step);
    step->kind = kind;
    step->thumb.note = machine->note;
    step->frequency = machine->frequency;
    step->loop = machine->loop;
    step->handler = machine->handler;
    return step;
}

Step *add_step(MachineCode *machine, StepKind kind, ThumbInstruction thumb) {
    Step *step = new_step(machine, kind);
    step->thumb = thumb;
    step->thumb.note = machine->note;
    step->is_glued = thumb.condition != CONDITION_ALWAYS || machine->is_stub_entered;
    step->is_inner = machine->is_stub_entered = machine->has_open_stub;
    machine->group += !step->is_glued;
    PUSH(machine->arena, machine->steps, step);
    return step;
}

// A branch in the group may pass over a second write, so the first must last until then.
void add_mention(MachineCode *machine, Step *step, Virtual *virtual, Role role, int at) {
    if (!virtual) return;
    if (role & ROLE_WRITTEN) {
        if (virtual->written_in_group == machine->group) role |= ROLE_READ;
        virtual->written_in_group = machine->group;
    }
    step->mentions[step->mention_count++] = (Mention){virtual, (uint8_t)role, (uint8_t)at};
}

bool is_block_branch(const Step *step) {
    return step->thumb.mnemonic == THUMB_JUMP_TABLE || (is_label_branch(&step->thumb) && !step->is_inner);
}

bool is_barrier(const Step *step) {
    if (step->kind == STEP_PANIC) return !step->thumb.label;
    if (step->kind == STEP_RETURN || step->thumb.never_returns || step->thumb.mnemonic == THUMB_JUMP_TABLE) return true;
    return step->thumb.mnemonic == THUMB_BRANCH && !step->thumb.condition && !step->is_inner;
}

static void derive(Virtual *result, const Virtual *source) {
    if (result && source && source->may_point && !result->is_plain) result->may_point = true;
}

// Where rd must be rn, rn is first moved to rd, which must not destroy rm.
Step *put(MachineCode *machine, ThumbInstruction thumb, Virtual *rd, Virtual *rn, Virtual *rm) {
    if (rm && is_word(rm)) {
        ThumbInstruction direct = thumb;
        direct.has_immediate = true;
        direct.immediate = rm->place.number;
        if (thumb_size(machine->cpu, &direct)) {
            thumb = direct;
            rm = NULL;
        }
    }
    Step *step = add_step(machine, STEP_THUMB, thumb);
    bool is_late = machine->cpu == CPU_CORTEX_M0 && mnemonic_has(thumb.mnemonic, IS_TIED);
    Role role = mnemonic_has(thumb.mnemonic, WRITES_MEMORY) ? ROLE_READ
                : thumb.condition                           ? ROLE_READ | ROLE_WRITTEN
                                                            : ROLE_WRITTEN;
    if (thumb.mnemonic == THUMB_LDR || thumb.mnemonic == THUMB_ADD) derive(rd, rn);
    add_mention(machine, step, rd, role, FIELD_RD);
    add_mention(machine, step, rn, ROLE_READ, FIELD_RN);
    add_mention(machine, step, rm, is_late ? ROLE_READ | ROLE_LATE : ROLE_READ, FIELD_RM);
    return step;
}

Virtual *compute(MachineCode *machine, Virtual *rd, ThumbMnemonic mnemonic, Virtual *rn, Virtual *rm) {
    if (!rd) rd = new_virtual(machine);
    put(machine, (ThumbInstruction){.mnemonic = mnemonic}, rd, rn, rm);
    return rd;
}

Virtual *compute_flags(MachineCode *machine, Virtual *rd, ThumbMnemonic mnemonic, Virtual *rn, Virtual *rm) {
    if (!rd) rd = new_virtual(machine);
    put(machine, (ThumbInstruction){mnemonic, .flags = FLAGS_SET}, rd, rn, rm);
    return rd;
}

Virtual *load(MachineCode *machine, Virtual *rd, ThumbMnemonic mnemonic, Virtual *base, int offset) {
    return compute(machine, rd, mnemonic, base, word(machine, offset));
}

void store(MachineCode *machine, Virtual *value, Virtual *base, int offset) {
    compute(machine, value, THUMB_STR, base, word(machine, offset));
}

void copy(MachineCode *machine, Virtual *to, Virtual *from) {
    Step *step = add_step(machine, STEP_COPY, (ThumbInstruction){0});
    derive(to, from);
    Role anywhere = machine->has_open_stub ? 0 : ROLE_ANYWHERE;
    add_mention(machine, step, to, ROLE_WRITTEN | anywhere, 0);
    add_mention(machine, step, from, ROLE_READ | ROLE_ANYWHERE, 0);
}

void compare(MachineCode *machine, Virtual *left, Virtual *right) {
    put(machine, (ThumbInstruction){THUMB_CMP, .flags = FLAGS_SET}, NULL, left, right);
}

void branch(MachineCode *machine, ThumbCondition condition, int label) {
    ThumbInstruction jump = {THUMB_BRANCH, .condition = condition, .label = label};
    add_step(machine, STEP_THUMB, jump);
}

void branch_on_zero(MachineCode *machine, Virtual *value, bool if_zero, int label) {
    ThumbInstruction jump = {if_zero ? THUMB_BRANCH_IF_ZERO : THUMB_BRANCH_IF_NOT_ZERO, .label = label};
    put(machine, jump, NULL, value, NULL);
}

void place_label(MachineCode *machine, int label) {
    add_step(machine, STEP_THUMB, (ThumbInstruction){THUMB_LABEL, .label = label});
}

int open_stub(MachineCode *machine) {
    REQUIRE(!machine->has_open_stub);
    machine->has_open_stub = true;
    return new_label(machine->routine);
}

static Step *close_stub(MachineCode *machine, StepKind kind, int label) {
    machine->has_open_stub = false;
    return add_step(machine, kind, (ThumbInstruction){.label = label});
}

void close_slow_path(MachineCode *machine, int label, SlowPath path) {
    Step *step = close_stub(machine, STEP_SLOW_PATH, label);
    step->slow_path = arena_copy(machine->arena, &path, sizeof path);
    add_mention(machine, step, path.result, ROLE_WRITTEN, 0);
    for (int i = 0; i < ARGUMENT_REGISTER_COUNT; i++)
        add_mention(machine, step, path.arguments[i], ROLE_READ | ROLE_ANYWHERE, i);
    add_mention(machine, step, path.stale, ROLE_READ, 0);
}

void close_panic(MachineCode *machine, int label, PanicReason reason, Virtual *value) {
    Step *step = close_stub(machine, STEP_PANIC, label);
    step->thumb.immediate = (int32_t)reason;
    add_mention(machine, step, value, ROLE_READ, 0);
}

Step *call(MachineCode *machine, CallSite site) {
    for (int i = ARGUMENT_REGISTER_COUNT; i < site.words.count; i++) {
        int offset = (i - ARGUMENT_REGISTER_COUNT) * 4;
        if (site.words.items[i]) copy(machine, placed_virtual(machine, PLACE_OUTGOING, offset), site.words.items[i]);
        machine->outgoing_size = MAX(machine->outgoing_size, offset + 4);
    }
    if (site.count) copy(machine, placed_virtual(machine, PLACE_FIXED, THUMB_IP), site.count);
    Step *step = add_step(machine, STEP_CALL, (ThumbInstruction){.symbol = site.symbol});
    step->thumb.never_returns = site.never_returns;
    step->thumb.registers = (uint16_t)(1 << THUMB_LR | (site.count != NULL) << THUMB_IP |
                                       (site.words.count > ARGUMENT_REGISTER_COUNT) << THUMB_SP |
                                       ((1 << MIN(site.words.count, ARGUMENT_REGISTER_COUNT)) - 1));
    step->is_rare =
        machine->calls_are_rare && site.symbol && !site.never_returns && site.words.count <= ARGUMENT_REGISTER_COUNT;
    step->clobbers = (uint8_t)(ARGUMENT_REGISTERS & ~site.kept);
    add_mention(machine, step, site.result, ROLE_WRITTEN | ROLE_ANYWHERE, 0);
    if (site.result) add_mention(machine, step, site.result->high, ROLE_WRITTEN | ROLE_ANYWHERE, 1);
    for (int i = 0; i < MIN(site.words.count, ARGUMENT_REGISTER_COUNT); i++)
        add_mention(machine, step, site.words.items[i], ROLE_READ | ROLE_ANYWHERE, i);
    // With no argument register to spare, the target must be in one that the moves leave alone.
    bool has_room = site.words.count < ARGUMENT_REGISTER_COUNT;
    add_mention(machine, step, site.target, ROLE_READ | (has_room ? ROLE_ANYWHERE : ROLE_LATE), site.words.count);
    FOR_EACH_MENTION (mention, step)
        if (mention->role & ROLE_ANYWHERE) step->clobbers |= (uint8_t)(1 << mention->at);
    return step;
}
