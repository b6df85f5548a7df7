// Two operators on words in one ARMv7-M instruction: a shifted operand, a bit field, a product that is added or
// subtracted, or a complement that is masked with.
#include "thumb/emit/select/context.h"

typedef enum Fusion { FUSE_NOTHING, FUSE_SHIFT, FUSE_FIELD, FUSE_PRODUCT, FUSE_COMPLEMENT } Fusion;

// THUMB_NOTHING unless it is an operator on words whose instruction takes a shifted operand.
static ThumbMnemonic host_mnemonic(const Instruction *user) {
    if (user->domain != AS_I32) return THUMB_NOTHING;
    switch (user->operation) {
    case OP_ADD: return THUMB_ADD;
    case OP_SUBTRACT: return THUMB_SUB;
    case OP_BIT_AND: return THUMB_AND;
    case OP_BIT_OR: return THUMB_ORR;
    case OP_BIT_XOR: return THUMB_EOR;
    default: return THUMB_NOTHING;
    }
}

static bool is_constant_in(const Instruction *value, double low, double high) {
    return is_constant(value) && is_integer_in(value->fact, low, high);
}

static bool is_shift(const Instruction *inner, ThumbShift *kind) {
    switch (inner->operation) {
    case OP_SHIFT_LEFT: *kind = SHIFT_LSL; break;
    case OP_SHIFT_UNSIGNED: *kind = SHIFT_LSR; break;
    case OP_SHIFT_RIGHT: *kind = SHIFT_ASR; break;
    case OP_ROTATE: *kind = SHIFT_ROR; break;
    default: return false;
    }
    return is_constant_in(operand(inner, 1), 1, 31);
}

static int places_of(const Instruction *shift) { return (int)operand(shift, 1)->constant.number; }

// 0 unless it is a constant mask of that many low bits.
static int mask_width(const Instruction *mask) {
    uint32_t bits = is_constant_in(mask, 1, INT32_MAX) ? (uint32_t)mask->constant.number : 0;
    return bits & (bits + 1) ? 0 : __builtin_popcount(bits);
}

static Fusion fusion_of(const Instruction *user, int index) {
    const Instruction *inner = operand(user, index), *other = operand(user, 1 - index);
    ThumbShift kind;
    if (inner->operands.count != 2 || inner->domain != AS_I32 || is_constant(underlying(operand(inner, 0))))
        return FUSE_NOTHING;
    if (is_constant(underlying(operand(user, 1 - index)))) {
        bool is_field = user->operation == OP_BIT_AND && is_shift(inner, &kind) && kind != SHIFT_LSL &&
                        mask_width(other) && places_of(inner) + mask_width(other) <= 32;
        return is_field ? FUSE_FIELD : FUSE_NOTHING;
    }
    if (is_shift(inner, &kind)) return FUSE_SHIFT;
    if (user->operation == OP_BIT_AND && inner->operation == OP_BIT_XOR && is_constant_in(operand(inner, 1), -1, -1))
        return FUSE_COMPLEMENT;
    bool is_product =
        (inner->operation == OP_MULTIPLY || inner->operation == OP_IMUL) && !is_constant(underlying(operand(inner, 1)));
    return is_product && (user->operation == OP_ADD || (user->operation == OP_SUBTRACT && index == 1)) ? FUSE_PRODUCT
                                                                                                       : FUSE_NOTHING;
}

// An operand that has taken in one of its own keeps its instruction.
static bool is_free(const Selection *selection, const Instruction *inner, const Instruction *user) {
    if (is_constant(inner) || inner->block != user->block || selection->uses[inner->id] != 1) return false;
    FOR_EACH (Instruction *, value, inner->operands)
        if (!is_constant(value) && selection->is_folded[value->id]) return false;
    return true;
}

void plan_fusions(Selection *selection) {
    if (selection->machine->cpu == CPU_CORTEX_M0 || !is_enabled(selection->emitter->options, OPTIMIZE_FUSION)) return;
    FOR_EACH (Block *, block, selection->function->blocks)
        FOR_EACH_INSTRUCTION (user, block)
            for (int i = 1; i >= 0 && host_mnemonic(user); i--) {
                if (!is_free(selection, operand(user, i), user) || !fusion_of(user, i)) continue;
                selection->is_folded[operand(user, i)->id] = true;
                break;
            }
}

static void select_fusion(Selection *selection, const Instruction *user, int index) {
    MachineCode *machine = selection->machine;
    const Instruction *inner = operand(user, index);
    Virtual *result = result_of(selection, user), *other = input(selection, user, 1 - index);
    Virtual *first = input(selection, inner, 0);
    ThumbInstruction fused = {.mnemonic = host_mnemonic(user)};
    ThumbShift kind = SHIFT_LSL;
    if (is_shift(inner, &kind)) fused.shift_amount = (uint8_t)places_of(inner);
    switch (fusion_of(user, index)) {
    case FUSE_SHIFT:
        fused.shift = kind;
        if (fused.mnemonic == THUMB_SUB && index == 0) fused.mnemonic = THUMB_RSB;
        put(machine, fused, result, other, first);
        break;
    case FUSE_FIELD:
        put(machine,
            (ThumbInstruction){THUMB_UBFX, IMMEDIATE(mask_width(operand(user, 1 - index))),
                               .shift_amount = fused.shift_amount},
            result, first, NULL);
        break;
    case FUSE_PRODUCT:
        fused.mnemonic = user->operation == OP_ADD ? THUMB_MLA : THUMB_MLS;
        add_mention(machine, put(machine, fused, result, first, input(selection, inner, 1)), other, ROLE_READ,
                    FIELD_RA);
        break;
    case FUSE_COMPLEMENT: compute(machine, result, THUMB_BIC, other, first); break;
    case FUSE_NOTHING: BUG("%s was folded into %s", operation_name(inner->operation), operation_name(user->operation));
    }
}

bool select_fused(Selection *selection, const Instruction *user) {
    for (int i = 0; i < 2 && host_mnemonic(user); i++) {
        // A load is folded too when a check's thunk has done it, and is then an ordinary operand.
        if (is_constant(operand(user, i)) || !selection->is_folded[operand(user, i)->id] || !fusion_of(user, i))
            continue;
        select_fusion(selection, user, i);
        return true;
    }
    return false;
}
