// Loads and stores of variables, fields and items, and the checks that guard them.
#include "compiler/ir/graph.h"
#include "compiler/ir/program.h"
#include "compiler/support/text.h"
#include "thumb/emit/select/arithmetic.h"
#include "thumb/emit/select/context.h"
#include "thumb/emit/thunks.h"

void select_storage(Selection *selection, const Instruction *instruction) {
    MachineCode *machine = selection->machine;
    Payload payload = payload_of(instruction->operation);
    if (payload == PAYLOAD_LOCAL) {
        select_framed_local(selection, instruction);
        return;
    }
    Virtual *base = payload == PAYLOAD_GLOBAL ? machine->statics : input(selection, instruction, 0);
    bool loads = has_result(instruction);
    Virtual *value =
        loads ? result_of(selection, instruction) : input(selection, instruction, instruction->operands.count - 1);
    for (int offset = storage_of(instruction)->offset; value; value = value->high, offset += 4)
        compute(machine, value, loads ? THUMB_LDR : THUMB_STR, base, word(machine, offset));
}

void check_class_in_line(Selection *selection, Virtual *value, Fact fact, const Class *class) {
    int failed = open_stub(selection->machine);
    branch_unless_instance(selection, value, fact, class, failed);
    close_panic(selection->machine, failed, class->builtin == CLASS_FUNCTION ? PANIC_NOT_FUNCTION : PANIC_WRONG_CLASS,
                value);
}

static void check_present(MachineCode *machine, Virtual *value, Fact fact) {
    int failed = open_stub(machine);
    if (may_be(fact, KIND_NULL) && !may_be_zero(fact)) {
        compare(machine, value, word(machine, VALUE_NULL));
        branch(machine, CONDITION_LS, failed);
    } else {
        if (may_be(fact, KIND_NULL)) compare(machine, value, word(machine, VALUE_NULL));
        if (may_be(fact, KIND_NULL)) branch(machine, CONDITION_EQ, failed);
        branch_on_zero(machine, value, true, failed);
    }
    close_panic(machine, failed, PANIC_NULL, value);
}

// What the panic is about: the class expected, if any, and the member.
static const char *describe_check(Arena *arena, const Instruction *check) {
    const char *member = check->access.member ? check->access.member->name->text : NULL;
    if (check->operation != OP_CHECK_CLASS || check->access.class->builtin == CLASS_FUNCTION) return member;
    return member ? format_text(arena, "%s for '%s'", check->access.class->name, member) : check->access.class->name;
}

void select_check(Selection *selection, const Instruction *check) {
    MachineCode *machine = selection->machine;
    Virtual *value = input(selection, check, 0);
    Fact fact = operand(check, 0)->fact;
    machine->note.panic = describe_check(selection->emitter->arena, check);
    if (check->operation == OP_CHECK_PRESENT) {
        check_present(machine, value, fact);
        return;
    }
    const Callee *loader = selection->is_fast ? NULL : checked_load_thunk(selection->emitter, check);
    const Callee *thunk = loader || selection->is_fast ? loader : class_check_thunk(selection->emitter, check);
    if (loader) selection->is_folded[check->next->id] = true;
    if (thunk)
        call(machine, (CallSite){thunk->symbol, .words = WORDS(value), .kept = thunk->kept,
                                 .result = loader ? result_of(selection, check->next) : NULL});
    else
        check_class_in_line(selection, value, fact, check->access.class);
}

// Read as unsigned, a negative index is too large as well.
static void leave_unless_in_bounds(Selection *selection, const Instruction *access, int slow) {
    MachineCode *machine = selection->machine;
    if (access->in_bounds) return;
    int length = fixed_length(operand(access, 0));
    if (length >= 0) {
        compare(machine, input(selection, access, 1), word(machine, length));
        branch(machine, CONDITION_HS, slow);
        return;
    }
    compare(machine, load(machine, NULL, THUMB_LDR, input(selection, access, 0), LENGTH_OFFSET),
            input(selection, access, 1));
    branch(machine, CONDITION_LS, slow);
}

void access_word(MachineCode *machine, ThumbMnemonic mnemonic, Virtual *value, Virtual *base, Virtual *index) {
    if (is_word(index))
        compute(machine, value, mnemonic, base, word(machine, (int32_t)((uint32_t)index->place.number * 4)));
    else if (machine->cpu == CPU_CORTEX_M0)
        compute(machine, value, mnemonic, base, compute(machine, NULL, THUMB_LSL, index, word(machine, 2)));
    else
        put(machine, (ThumbInstruction){mnemonic, .shift_amount = 2}, value, base, index);
}

// Accesses near each other share it.
static Virtual *scaled_index(Selection *selection, const Instruction *access) {
    enum { NEAR = 20 };
    Derived *scaled = &selection->scaled[underlying(operand(access, 1))->id];
    const Instruction *earlier = scaled->by;
    if (!earlier || access->id - earlier->id > NEAR || earlier->block->loop != access->block->loop ||
        !dominates(earlier->block, access->block))
        *scaled = (Derived){access, shift(selection->machine, NULL, THUMB_LSL, input(selection, access, 1), 2)};
    return scaled->word;
}

static void access_element(Selection *selection, const Instruction *access, ThumbMnemonic mnemonic, Virtual *value) {
    MachineCode *machine = selection->machine;
    Virtual *elements = input(selection, access, 0), *index = input(selection, access, 1);
    if (operand(access, 0)->operation != OP_ELEMENTS) {
        access_word(machine, mnemonic, value, load(machine, NULL, THUMB_LDR, elements, ARRAY_ELEMENTS_OFFSET), index);
    } else if (machine->cpu == CPU_CORTEX_M0 && !is_word(index)) {
        compute(machine, value, mnemonic, elements, scaled_index(selection, access));
    } else {
        access_word(machine, mnemonic, value, elements, index);
    }
}

// A store's header counts itself, and lies just before element 0.
static void select_push(Selection *selection, const Instruction *push) {
    MachineCode *machine = selection->machine;
    Virtual *array = input(selection, push, 0), *length = result_of(selection, push);
    int slow = open_stub(machine);
    Virtual *header = compute(machine, NULL, THUMB_SUB, load(machine, NULL, THUMB_LDR, array, ARRAY_ELEMENTS_OFFSET),
                              word(machine, 4));
    compute(machine, length, THUMB_ADD, load(machine, NULL, THUMB_LDR, array, LENGTH_OFFSET), word(machine, 1));
    compare(machine, length, load(machine, NULL, THUMB_LDRH, header, HEADER_SIZE_SHIFT / 8));
    branch(machine, CONDITION_HS, slow);
    store(machine, length, array, LENGTH_OFFSET);
    access_word(machine, THUMB_STR, input(selection, push, 1), header, length);
    close_with_native(selection, slow, NATIVE_array_push, push, (SlowPath){.result = length});
}

static void select_pop(Selection *selection, const Instruction *pop) {
    MachineCode *machine = selection->machine;
    Virtual *array = input(selection, pop, 0), *element = result_of(selection, pop);
    Virtual *undefined = word(machine, VALUE_UNDEFINED);
    int slow = open_stub(machine);
    Virtual *last =
        compute_flags(machine, NULL, THUMB_SUB, load(machine, NULL, THUMB_LDR, array, LENGTH_OFFSET), word(machine, 1));
    branch(machine, CONDITION_LO, slow);
    store(machine, last, array, LENGTH_OFFSET);
    Virtual *elements = load(machine, NULL, THUMB_LDR, array, ARRAY_ELEMENTS_OFFSET);
    Virtual *offset = compute(machine, NULL, THUMB_LSL, last, word(machine, 2));
    compute(machine, element, THUMB_LDR, elements, offset);
    compute(machine, undefined, THUMB_STR, elements, offset);
    close_slow_path(machine, slow, (SlowPath){.arguments = {undefined}, .result = element});
}

bool select_native_in_line(Selection *selection, const Instruction *call) {
    NativeId native = call->native->id;
    if (!selection->is_fast || (native != NATIVE_array_push && native != NATIVE_array_pop)) return false;
    if (native == NATIVE_array_push)
        select_push(selection, call);
    else
        select_pop(selection, call);
    return true;
}

static Virtual *access_byte(Selection *selection, const Instruction *access, ThumbMnemonic mnemonic, Virtual *value) {
    MachineCode *machine = selection->machine;
    Virtual *object = input(selection, access, 0);
    Virtual *index = input(selection, access, 1);
    if (is_word(index))
        return load(machine, value, mnemonic, object, (int32_t)((uint32_t)index->place.number + BYTES_OFFSET));
    return load(machine, value, mnemonic, compute(machine, NULL, THUMB_ADD, object, index), BYTES_OFFSET);
}

void branch_if_in_flash(MachineCode *machine, Virtual *object, int label) {
    compute_flags(machine, NULL, THUMB_LSR, object, word(machine, __builtin_ctz(RAM_START)));
    branch(machine, CONDITION_EQ, label);
}

// What the runtime would answer for an item that is not there, or else the call that sees to every case.
static void select_item_in_line(Selection *selection, const Instruction *access, NativeId native) {
    MachineCode *machine = selection->machine;
    Operation operation = access->operation;
    Virtual *object = input(selection, access, 0);
    Virtual *value = has_result(access) ? result_of(selection, access) : input(selection, access, 2);
    bool may_be_read_only = operation == OP_SET_BYTE && may_be(operand(access, 0)->fact, KIND_FLASH_BUFFER);
    int slow = !access->in_bounds || may_be_read_only ? open_stub(machine) : 0;
    leave_unless_in_bounds(selection, access, slow);
    if (may_be_read_only) branch_if_in_flash(machine, object, slow);
    if (operation == OP_GET_ELEMENT || operation == OP_SET_ELEMENT)
        access_element(selection, access, has_result(access) ? THUMB_LDR : THUMB_STR, value);
    else
        access_byte(selection, access, has_result(access) ? THUMB_LDRB : THUMB_STRB, value);
    _Static_assert(VALUE_UNDEFINED == 0, "a missing element and a missing byte are the same word");
    if (slow && has_result(access))
        close_slow_path(machine, slow, (SlowPath){.arguments = {word(machine, 0)}, .result = value});
    if (slow && !has_result(access)) close_with_native(selection, slow, native, access, (SlowPath){0});
}

static void select_code_unit(Selection *selection, const Instruction *access) {
    MachineCode *machine = selection->machine;
    NativeId native = access->in_bounds ? NATIVE_string_code_unit : NATIVE_string_char_code_at;
    if (!selection->is_fast) {
        call_native_for(selection, native, access);
        return;
    }
    Virtual *result = result_of(selection, access);
    int slow = open_stub(machine);
    leave_unless_in_bounds(selection, access, slow);
    compare(machine, load(machine, NULL, THUMB_LDRH, input(selection, access, 0), HEADER_CLASS_OFFSET),
            word(machine, CLASS_STRING));
    branch(machine, CONDITION_NE, slow);
    Virtual *unit = access_byte(selection, access, THUMB_LDRB, access->in_bounds ? result : NULL);
    if (!access->in_bounds)
        compute(machine, result, THUMB_ADD, compute(machine, NULL, THUMB_LSL, unit, word(machine, 1)),
                word(machine, 1));
    close_with_native(selection, slow, native, access, (SlowPath){.result = result});
}

// The natives take the index as a word, or tagged.
static void select_indexed(Selection *selection, const Instruction *access, NativeId by_word, NativeId by_tagged) {
    if (access->domain == AS_TAGGED)
        call_native_for(selection, by_tagged, access);
    else if (selection->is_fast || (access->in_bounds && access->operation != OP_SET_BYTE))
        select_item_in_line(selection, access, by_word);
    else
        call_native_for(selection, by_word, access);
}

void select_item(Selection *selection, const Instruction *access) {
    switch ((ItemOperation)access->operation) {
    case OP_LENGTH:
        load(selection->machine, result_of(selection, access), THUMB_LDR, input(selection, access, 0), LENGTH_OFFSET);
        break;
    case OP_ELEMENTS:
        load(selection->machine, result_of(selection, access), THUMB_LDR, input(selection, access, 0),
             ARRAY_ELEMENTS_OFFSET);
        break;
    case OP_CHAR_CODE_AT: select_code_unit(selection, access); break;
    case OP_GET_ELEMENT: select_indexed(selection, access, NATIVE_array_get, NATIVE_array_get_tagged); break;
    case OP_SET_ELEMENT: select_indexed(selection, access, NATIVE_array_set, NATIVE_array_set_tagged); break;
    case OP_GET_BYTE: select_indexed(selection, access, NATIVE_buffer_get, NATIVE_buffer_get_tagged); break;
    case OP_SET_BYTE: select_indexed(selection, access, NATIVE_buffer_set, NATIVE_buffer_set_tagged); break;
    }
}
