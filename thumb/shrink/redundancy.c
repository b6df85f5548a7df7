// The peephole's forward walk: it numbers the values in registers and in the frame, and drops a move, a constant, a
// load or a store whose result is already in place. What it knows ends at each label and each call.
#include "thumb/asm/flow.h"
#include "thumb/shrink/likeness.h"
#include "thumb/shrink/passes.h"

// Only the most recent are remembered.
enum { MEMORY_LIMIT = 8 };

// A word at an offset from the value of a register, or a constant.
typedef struct Known {
    int base;  // 0 for a constant
    int32_t offset;
    const LinkSymbol *symbol;
    int value;  // 0 if the entry is free
} Known;

typedef struct Contents {
    int registers[THUMB_PC + 1];
    Known known[MEMORY_LIMIT];
    int next_known, last_value;
} Contents;

static void forget_registers(Contents *contents, unsigned mask) {
    for (; mask; mask &= mask - 1) contents->registers[__builtin_ctz(mask)] = ++contents->last_value;
}

static void forget_all(Contents *contents) {
    *contents = (Contents){.last_value = contents->last_value};
    forget_registers(contents, UINT16_MAX);
}

static Known *look_up(Contents *contents, Known key) {
    for (Known *known = contents->known; known < contents->known + MEMORY_LIMIT; known++)
        if (known->value && known->base == key.base && known->offset == key.offset && known->symbol == key.symbol)
            return known;
    return NULL;
}

static void remember(Contents *contents, Known key, int value) {
    key.value = value;
    contents->known[contents->next_known++ % MEMORY_LIMIT] = key;
}

// Words at different offsets from one base are apart; any others may be the same.
static void forget_memory(Contents *contents, const Known *stored) {
    for (Known *known = contents->known; known < contents->known + MEMORY_LIMIT; known++)
        if (known->base && (!stored || known->base != stored->base || known->offset == stored->offset))
            known->value = 0;
}

static bool find_key(const Contents *contents, const ThumbInstruction *instruction, Known *key) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    bool is_word = (mnemonic == THUMB_LDR || mnemonic == THUMB_STR) && instruction->has_immediate &&
                   instruction->addressing == ADDRESS_OFFSET && instruction->immediate % 4 == 0;
    *key = (Known){is_word ? contents->registers[instruction->rn] : 0, instruction->immediate, instruction->symbol, 0};
    return is_word || mnemonic == THUMB_LOAD_CONSTANT || (mnemonic == THUMB_MOV && instruction->has_immediate);
}

// Makes the instruction a move from a register that holds the value, or nothing, where that is an improvement.
static bool reuse_value(Cpu cpu, const Contents *contents, ThumbInstruction *instruction, int value) {
    if (contents->registers[instruction->rd] == value) {
        instruction->mnemonic = THUMB_NOTHING;
        return true;
    }
    if (instruction->mnemonic != THUMB_LDR && likeness_of(cpu, instruction).size == 2) return false;
    for (int number = 0; number <= THUMB_IP; number++) {
        if (contents->registers[number] != value) continue;
        *instruction = (ThumbInstruction){THUMB_MOV, instruction->rd, .rm = number, .flags = FLAGS_KEEP,
                                          .note = instruction->note};
        return true;
    }
    return false;
}

static bool follow_store(Contents *contents, ThumbInstruction *store, Known key) {
    const Known *known = look_up(contents, key);
    int value = contents->registers[store->rd];
    if (known && known->value == value) {
        store->mnemonic = THUMB_NOTHING;
        return true;
    }
    forget_memory(contents, &key);
    remember(contents, key, value);
    return false;
}

static bool follow_instruction(Cpu cpu, Contents *contents, ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    bool is_plain = !instruction->condition && !defines_flags(instruction) && instruction->rd < THUMB_SP;
    Known key;
    int value;
    if (is_plain && is_register_copy(instruction) && instruction->rm != THUMB_PC) {
        value = contents->registers[instruction->rm];
    } else if (is_plain && find_key(contents, instruction, &key)) {
        if (mnemonic == THUMB_STR) return follow_store(contents, instruction, key);
        const Known *known = look_up(contents, key);
        value = known ? known->value : ++contents->last_value;
        if (!known) remember(contents, key, value);
    } else {
        if (mnemonic == THUMB_LABEL || is_thumb_call(instruction)) forget_all(contents);
        if (mnemonic_has(mnemonic, WRITES_MEMORY)) forget_memory(contents, NULL);
        forget_registers(contents, registers_written(instruction));
        return false;
    }
    bool changed = reuse_value(cpu, contents, instruction, value);
    contents->registers[instruction->rd] = value;
    return changed;
}

bool remove_redundancy(const RoutinePass *pass) {
    Contents contents = {0};
    bool changed = false;
    forget_all(&contents);
    for (int i = 0; i < pass->routine->instructions.count; i++)
        changed |= follow_instruction(pass->cpu, &contents, &pass->routine->instructions.items[i]);
    drop_nothings(pass->routine);
    return changed;
}
