// New instances, closures, arrays and maps. With bulk-copy, their constant parts come from a template in flash.
#include "compiler/ir/program.h"
#include "compiler/ir/representation.h"
#include "thumb/emit/entries.h"
#include "thumb/emit/select/context.h"

// Two stores take no more flash than a template's address and words do.
enum { FEWEST_TEMPLATE_CONSTANTS = 3 };

static bool is_worth_storing(const Virtual *value) { return !is_word(value) || value->place.number != 0; }

static bool uses_template(const Selection *selection, const Instruction *allocation) {
    int constants = 0;
    FOR_EACH (Instruction *, value, allocation->operands)
        constants += is_static(value) && !may_be(value->fact, KIND_UNDEFINED);
    return is_enabled(selection->emitter->options, OPTIMIZE_BULK_COPY) && constants >= FEWEST_TEMPLATE_CONSTANTS &&
           constants * 2 >= allocation->operands.count;
}

static Virtual *emit_template(Selection *selection, const Instruction *allocation) {
    return address_of(selection->machine, template_of(selection->emitter, allocation), 0);
}

static void allocate(Selection *selection, Virtual *object, uint32_t header) {
    MachineCode *machine = selection->machine;
    Virtual *first_word = word(machine, (int32_t)header);
    if (!selection->is_fast) {
        call_native(selection, NATIVE_heap_allocate, object, WORDS(first_word));
        return;
    }
    int slow = open_stub(machine);
    load(machine, object, THUMB_LDR, machine->statics, STATICS_NEXT_OFFSET);
    Virtual *limit = load(machine, NULL, THUMB_LDR, machine->statics, STATICS_LIMIT_OFFSET);
    Virtual *end = compute(machine, NULL, THUMB_ADD, object, word(machine, (int32_t)(header >> HEADER_SIZE_SHIFT) * 4));
    end->may_point = limit->may_point = true;  // at what is allocated later
    compare(machine, end, limit);
    branch(machine, CONDITION_HI, slow);
    store(machine, end, machine->statics, STATICS_NEXT_OFFSET);
    store(machine, first_word, object, 0);
    close_slow_path(
        machine, slow,
        (SlowPath){
            native_symbol(selection->emitter, NATIVE_heap_allocate), {first_word}, .result = object, .stale = end});
}

static void store_fields(Selection *selection, const Instruction *allocation, FieldList fields, bool has_constants) {
    FOR_EACH (Instruction *, value, allocation->operands) {
        const Field *field = fields.items[value_index];
        if (field->is_dropped || (has_constants && is_static(value))) continue;
        int offset = field->storage.offset;
        for (Virtual *part = input(selection, allocation, value_index); part; part = part->high, offset += 4)
            if (is_worth_storing(part)) store(selection->machine, part, result_of(selection, allocation), offset);
    }
}

static void select_instance(Selection *selection, const Instruction *allocation) {
    const ClassLayout *layout = class_layout(selection->emitter->counted, allocation->class);
    uint32_t header = header_word(layout->first, layout->size);
    Virtual *object = result_of(selection, allocation);
    bool is_copied = !selection->is_fast && uses_template(selection, allocation);
    if (is_copied)
        call_native(selection, NATIVE_heap_copy, object, WORDS(emit_template(selection, allocation)));
    else
        allocate(selection, object, header);
    store_fields(selection, allocation, allocation->class->fields, is_copied);
}

static void select_closure(Selection *selection, const Instruction *allocation) {
    const Function *function = allocation->function;
    Virtual *closure = result_of(selection, allocation);
    allocate(selection, closure, header_word(closure_class(function), closure_size(function)));
    LinkSymbol *entry = dynamic_entry(selection->emitter, function);
    if (entry) store(selection->machine, address_of(selection->machine, entry, 0), closure, CLOSURE_CODE_OFFSET);
    store_fields(selection, allocation, function->captures, false);
}

static void select_array(Selection *selection, const Instruction *allocation) {
    MachineCode *machine = selection->machine;
    Virtual *array = result_of(selection, allocation);
    Virtual *length = word(machine, allocation->operands.count);
    bool is_copied = uses_template(selection, allocation);
    if (is_copied)
        call_native(selection, NATIVE_array_from_words, array, WORDS(emit_template(selection, allocation), length));
    else
        call_native(selection, NATIVE_array_new, array, WORDS(length));
    Virtual *elements = load(machine, NULL, THUMB_LDR, array, ARRAY_ELEMENTS_OFFSET);
    FOR_EACH (Instruction *, value, allocation->operands) {
        if (is_copied && is_static(value)) continue;
        Virtual *element = input(selection, allocation, value_index);
        if (is_worth_storing(element)) store(machine, element, elements, value_index * 4);
    }
}

// A map keeps its pairs as an array does its elements, so a copied one can be filled in by position.
static void select_map(Selection *selection, const Instruction *allocation) {
    MachineCode *machine = selection->machine;
    Virtual *map = result_of(selection, allocation);
    Virtual *count = word(machine, allocation->operands.count / 2);
    if (!allocation->operands.count || !is_enabled(selection->emitter->options, OPTIMIZE_BULK_COPY)) {
        call_native(selection, NATIVE_map_new, map, WORDS(count));
        for (int i = 0; i < allocation->operands.count; i += 2)
            call_native(selection, NATIVE_map_set, NULL,
                        WORDS(map, input(selection, allocation, i), input(selection, allocation, i + 1)));
        return;
    }
    call_native(selection, NATIVE_map_from_pairs, map, WORDS(emit_template(selection, allocation), count));
    Virtual *pairs = load(machine, NULL, THUMB_LDR, map, ARRAY_ELEMENTS_OFFSET);
    FOR_EACH (Instruction *, value, allocation->operands)
        if (!is_static(value)) store(machine, input(selection, allocation, value_index), pairs, value_index * 4);
}

void select_allocation(Selection *selection, const Instruction *instruction) {
    if (instruction->is_frozen) return;
    switch ((AllocationOperation)instruction->operation) {
    case OP_NEW: select_instance(selection, instruction); break;
    case OP_NEW_CLOSURE: select_closure(selection, instruction); break;
    case OP_NEW_ARRAY: select_array(selection, instruction); break;
    case OP_NEW_MAP: select_map(selection, instruction); break;
    }
}
