// Matches an instruction, and the instructions equivalent to it, against the table of encodings.
#include "thumb/asm/encode.h"

#include "thumb/asm/bytes.h"

static const ThumbMnemonic shift_mnemonics[] = {
    [SHIFT_LSL] = THUMB_LSL, [SHIFT_LSR] = THUMB_LSR, [SHIFT_ASR] = THUMB_ASR, [SHIFT_ROR] = THUMB_ROR};

enum { S_BIT = 1 << 20 };

// The 12 bits that stand for the value, or -1.
static int modified_immediate(uint32_t value) {
    uint32_t low = value & 0xff, second = value >> 8 & 0xff;
    if (value == low) return (int)low;
    if (value == low * 0x00010001) return (int)(0x100 | low);
    if (value == second * 0x01000100) return (int)(0x200 | second);
    if (value == low * 0x01010101) return (int)(0x300 | low);
    int shift = 24 - __builtin_clz(value);
    if (value >> shift << shift != value) return -1;
    return (32 - shift) << 7 | (int)(value >> shift & 0x7f);
}

static bool code_immediate(const OperandForm *form, const ThumbInstruction *instruction, uint32_t *coded) {
    if (instruction->has_immediate != (form->immediate.coding != CODING_NONE)) return false;
    if (!instruction->has_immediate) return true;
    int32_t value = instruction->immediate;
    if (value < form->immediate.least || value > form->immediate.most || value & (form->immediate.step - 1))
        return false;
    *coded = (uint32_t)value;
    switch (form->immediate.coding) {
    case CODING_MODIFIED: *coded = (uint32_t)modified_immediate(*coded); return *coded != UINT32_MAX;
    case CODING_SIGN_MAGNITUDE: *coded = value < 0 ? -*coded : *coded | 1U << 31; return true;
    case CODING_LONG_BRANCH: *coded ^= value < 0 ? 0 : 3U << 22; return true;
    case CODING_BIT_COUNT: *coded -= 1; return instruction->shift_amount + value <= 32;
    default: return true;
    }
}

static bool meets_constraint(const OperandForm *form, const ThumbInstruction *instruction) {
    bool base_is_listed = instruction->registers >> instruction->rn & 1;
    if (form->addressing != instruction->addressing) return false;
    if (form->addressing != ADDRESS_OFFSET &&
        (instruction->registers ? base_is_listed : instruction->rd == instruction->rn))
        return false;
    switch (form->constraint) {
    case RD_IS_RN: return instruction->rd == instruction->rn;
    case RD_IS_NOT_RA: return instruction->rd != instruction->ra;
    case RN_IS_LISTED: return base_is_listed;
    case SEVERAL_LISTED: return __builtin_popcount(instruction->registers) > 1;
    default: return true;
    }
}

static bool fill_fields(const OperandForm *form, const ThumbInstruction *instruction, uint32_t *bits) {
    uint32_t operands[OPERAND_SOURCE_COUNT] = {
        [FROM_RD] = instruction->rd,
        [FROM_RN] = instruction->rn,
        [FROM_RM] = instruction->rm,
        [FROM_RA] = instruction->ra,
        [FROM_SHIFT_AMOUNT] = instruction->shift_amount,
        [FROM_SHIFT] = instruction->shift_amount ? instruction->shift : SHIFT_LSL,
        [FROM_LIST] = instruction->registers,
        [FROM_CONDITION] = (uint32_t)instruction->condition - CONDITION_EQ,
    };
    if (!code_immediate(form, instruction, &operands[FROM_IMMEDIATE])) return false;
    bool shift_is_held = operands[FROM_SHIFT] == SHIFT_LSL;
    for (const EncodingField *field = form->fields; field < form->fields + COUNT(form->fields) && field->source;
         field++) {
        uint32_t operand = operands[field->source];
        if (field->source <= FROM_RA && (operand > THUMB_PC || !(field->allowed >> operand & 1))) return false;
        if (field->source == FROM_LIST && (!operand || operand & ~(uint32_t)field->allowed)) return false;
        shift_is_held |= field->source == FROM_SHIFT;
        *bits |= (operand >> field->from & ((1U << field->width) - 1)) << field->at;
    }
    return shift_is_held && instruction->shift_amount <= form->longest_shift;
}

static bool sets_flags(const Encoding *encoding, const ThumbInstruction *instruction) {
    switch (encoding->effect) {
    case SETS_ALWAYS: return true;
    case SETS_OUTSIDE_IT: return instruction->condition == CONDITION_ALWAYS;
    case SETS_BY_BIT_20: return instruction->flags == FLAGS_SET;
    default: return false;
    }
}

// Takes the first row that fits, if it is smaller than what `code` holds.
static void try_encodings(Cpu cpu, const ThumbInstruction *instruction, MachineCode *code) {
    for (const Encoding *row = encodings_of(instruction->mnemonic); row && row->name; row++) {
        if (row->cpu > cpu || (code->size && encoding_size(row) >= code->size)) continue;
        bool sets = sets_flags(row, instruction);
        if (row->effect != SETS_ALWAYS && instruction->flags == (sets ? FLAGS_KEEP : FLAGS_SET)) continue;
        uint32_t bits = row->bits | (sets && row->effect == SETS_BY_BIT_20 ? S_BIT : 0);
        if (!meets_constraint(row->form, instruction) || !fill_fields(row->form, instruction, &bits)) continue;
        *code = (MachineCode){row, *instruction, bits, encoding_size(row), sets};
        return;
    }
}

static bool trade_immediate(ThumbInstruction *instruction) {
    static const struct {
        ThumbMnemonic one, other;
        bool negates;  // or else inverts
    } trades[] = {
        {THUMB_ADD, THUMB_SUB, true},  {THUMB_CMP, THUMB_CMN, true},  {THUMB_AND, THUMB_BIC, false},
        {THUMB_ORR, THUMB_ORN, false}, {THUMB_MOV, THUMB_MVN, false}, {THUMB_ADC, THUMB_SBC, false},
    };
    uint32_t value = (uint32_t)instruction->immediate;
    for (int i = 0; i < COUNT(trades); i++) {
        if (instruction->mnemonic != trades[i].one && instruction->mnemonic != trades[i].other) continue;
        instruction->mnemonic = instruction->mnemonic == trades[i].one ? trades[i].other : trades[i].one;
        instruction->immediate = (int32_t)(trades[i].negates ? -value : ~value);
        return !trades[i].negates || value != -value;  // a number that is its own negative would give another carry
    }
    return false;
}

static bool is_commutative(ThumbMnemonic mnemonic) {
    return mnemonic == THUMB_ADD || mnemonic == THUMB_ADC || mnemonic == THUMB_AND || mnemonic == THUMB_ORR ||
           mnemonic == THUMB_EOR || mnemonic == THUMB_MUL;
}

static bool is_plain_copy(const ThumbInstruction *instruction) {
    ThumbMnemonic mnemonic = instruction->mnemonic;
    return instruction->has_immediate && instruction->immediate == 0 && instruction->flags != FLAGS_SET &&
           (mnemonic == THUMB_ADD || mnemonic == THUMB_SUB || mnemonic_has(mnemonic, IS_SHIFT));
}

// Rewrites the instruction as another with the same effect, if there is one.
static bool find_equivalent(ThumbInstruction *instruction) {
    ThumbInstruction old = *instruction;
    ThumbInstruction *new = instruction;
    bool is_push = old.mnemonic == THUMB_PUSH;
    if (is_plain_copy(&old)) {
        *new = (ThumbInstruction){THUMB_MOV, .rd = old.rd, .rm = old.rn};
    } else if (old.has_immediate) {
        return trade_immediate(new);
    } else if (old.mnemonic == THUMB_MOV && old.shift_amount) {
        *new = (ThumbInstruction){shift_mnemonics[old.shift], .rd = old.rd, .rn = old.rm, IMMEDIATE(old.shift_amount)};
    } else if (is_commutative(old.mnemonic) && !old.shift_amount) {
        new->rn = old.rm;
        new->rm = old.rn;
    } else if ((is_push || old.mnemonic == THUMB_POP) && __builtin_popcount(old.registers) == 1) {
        *new = (ThumbInstruction){is_push ? THUMB_STR : THUMB_LDR, .rd = (uint8_t)__builtin_ctz(old.registers),
                                  .rn = THUMB_SP, IMMEDIATE(is_push ? -4 : 4),
                                  .addressing = is_push ? ADDRESS_PRE_INDEXED : ADDRESS_POST_INDEXED};
    } else {
        return false;
    }
    new->flags = old.flags;
    new->condition = old.condition;
    return true;
}

bool encode_thumb(Cpu cpu, const ThumbInstruction *instruction, MachineCode *code) {
    code->size = 0;
    if (cpu == CPU_CORTEX_M0 && instruction->condition && instruction->mnemonic != THUMB_B_IF) return false;
    try_encodings(cpu, instruction, code);
    if (code->size == 2) return true;
    ThumbInstruction equivalent = *instruction;
    if (find_equivalent(&equivalent)) try_encodings(cpu, &equivalent, code);
    return code->size != 0;
}

int thumb_size(Cpu cpu, const ThumbInstruction *instruction) {
    MachineCode code;
    return encode_thumb(cpu, instruction, &code) ? code.size : 0;
}

void store_machine_code(uint8_t *bytes, const MachineCode *code) {
    store_little_endian(bytes, code->size == 4 ? code->bits << 16 | code->bits >> 16 : code->bits, code->size);
}
