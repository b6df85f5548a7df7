// From IR values to virtual registers, and calls to natives.
#include "thumb/emit/select/context.h"

#include "compiler/ir/representation.h"

Virtual *result_of(Selection *selection, const Instruction *instruction) {
    Virtual **virtual = &selection->values[instruction->id];
    if (*virtual) return *virtual;
    if (instruction->is_frozen) return literal_virtual(selection, tagged_literal(selection->emitter, instruction));
    *virtual = instruction->representation == AS_F64 ? new_pair(selection->machine) : new_virtual(selection->machine);
    Kinds large = (KINDS_OBJECT & ~KIND_FLASH_BUFFER) | (instruction->fact.is_literal ? 0 : KIND_STRING);
    (*virtual)->may_point = instruction->representation == AS_TAGGED && may_be(instruction->fact, large);
    (*virtual)->is_plain = !(*virtual)->may_point;
    return *virtual;
}

Virtual *literal_virtual(Selection *selection, Literal literal) {
    return address_of(selection->machine, literal.symbol, literal.number);
}

// A double's low word gets a register of its own, since another constant may have that word and a different high one.
Virtual *input(Selection *selection, const Instruction *instruction, int index) {
    const Instruction *value = underlying(operand(instruction, index));
    if (!is_constant(value)) return result_of(selection, value);
    Literal words[2];
    if (literal_words(selection->emitter, value, operand_representation(instruction, index), words) == 1)
        return literal_virtual(selection, words[0]);
    Virtual *low = displaced_virtual(selection->machine, (MachinePlace){PLACE_CONSTANT, words[0].number, NULL});
    low->high = literal_virtual(selection, words[1]);
    return low;
}

void copy_value(Selection *selection, Virtual *to, Virtual *from) {
    copy(selection->machine, to, from);
    if (to->high) copy(selection->machine, to->high, from->high);
}

void add_words(Selection *selection, VirtualList *words, Virtual *value) {
    PUSH(selection->machine->arena, *words, value);
    if (value && value->high) PUSH(selection->machine->arena, *words, value->high);
}

VirtualList input_words(Selection *selection, const Instruction *instruction, int first) {
    VirtualList words = {0};
    for (int i = first; i < instruction->operands.count; i++)
        add_words(selection, &words, input(selection, instruction, i));
    return words;
}

// C puts a double in an even and an odd word.
static Step *call_row(Selection *selection, const Native *native, Virtual *result, VirtualList arguments) {
    CallSite site = {.symbol = shared_symbol(selection->emitter->assembly, native->symbol),
                     .result = native->result == N_VOID ? NULL : result,
                     .never_returns = (native->effects & NEVER_RETURNS) != 0};
    FOR_EACH (Virtual *, argument, arguments) {
        if (argument->high && site.words.count % 2) add_words(selection, &site.words, NULL);
        add_words(selection, &site.words, argument);
    }
    return call(selection->machine, site);
}

Step *call_native(Selection *selection, NativeId native, Virtual *result, VirtualList arguments) {
    return call_row(selection, &natives[native], result, arguments);
}

static void call_row_for(Selection *selection, const Native *native, const Instruction *instruction) {
    VirtualList arguments = {0};
    for (int i = 0; i < instruction->operands.count; i++)
        PUSH(selection->machine->arena, arguments, input(selection, instruction, i));
    call_row(selection, native, has_result(instruction) ? result_of(selection, instruction) : NULL, arguments);
}

void call_native_for(Selection *selection, NativeId native, const Instruction *instruction) {
    call_row_for(selection, &natives[native], instruction);
}

void call_own_native(Selection *selection, const Instruction *call) { call_row_for(selection, call->native, call); }

Virtual *raw_input(Selection *selection, const Instruction *instruction, int index) {
    const Instruction *value = underlying(operand(instruction, index));
    if (!is_small_integer(operand(instruction, index)->fact) || operand_representation(instruction, index) != AS_TAGGED)
        return NULL;
    if (is_constant(value)) return word(selection->machine, (int32_t)value->constant.number);
    return value->operation == OP_TO_TAGGED && value->domain == AS_I32 ? input(selection, value, 0) : NULL;
}

// An operand that is tagged only for this call's sake is tagged in the stub. Arguments already given are kept.
void close_with_native(Selection *selection, int label, NativeId native, const Instruction *instruction,
                       SlowPath path) {
    path.symbol = native_symbol(selection->emitter, native);
    for (int i = 0; i < instruction->operands.count; i++) {
        if (path.arguments[i]) continue;
        Virtual *raw = is_constant(operand(instruction, i)) ? NULL : raw_input(selection, instruction, i);
        path.arguments[i] = raw ? raw : input(selection, instruction, i);
        path.untagged |= (unsigned)(raw != NULL) << i;
    }
    close_slow_path(selection->machine, label, path);
}

// The shift leaves the tag in the carry.
Virtual *untag_or_leave(Selection *selection, const Instruction *instruction, int index, int slow) {
    MachineCode *machine = selection->machine;
    Virtual *raw = raw_input(selection, instruction, index);
    if (!raw) raw = guarded_integer(selection, instruction, index);
    if (raw) return raw;
    Virtual *tagged = input(selection, instruction, index);
    if (is_small_integer(operand(instruction, index)->fact))
        return compute(machine, NULL, THUMB_ASR, tagged, word(machine, 1));
    raw = compute_flags(machine, NULL, THUMB_ASR, tagged, word(machine, 1));
    branch(machine, CONDITION_LO, slow);
    return raw;
}

void leave_unless_small(Selection *selection, const Instruction *instruction, int index, int slow) {
    if (!is_small_integer(operand(instruction, index)->fact)) untag_or_leave(selection, instruction, index, slow);
}

bool has_fast_path(const Selection *selection, const Instruction *instruction) {
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!may_be_small_integer(value->fact)) return false;
    return selection->is_fast;
}
