// Building an assembly.
#include "thumb/asm/assembly.h"

Assembly *new_assembly(Arena *arena, Cpu cpu) {
    Assembly *assembly = NEW(arena, Assembly);
    *assembly = (Assembly){.arena = arena, .cpu = cpu, .shared_names = {.arena = arena}};
    return assembly;
}

LinkSymbol *private_symbol(Assembly *assembly, const char *name) {
    LinkSymbol *symbol = NEW(assembly->arena, LinkSymbol);
    *symbol = (LinkSymbol){.name = name, .id = assembly->symbols.count};
    PUSH(assembly->arena, assembly->symbols, symbol);
    return symbol;
}

LinkSymbol *shared_symbol(Assembly *assembly, const char *name) {
    const Name *key = intern_text(&assembly->shared_names, name);
    LinkSymbol *symbol = table_get(&assembly->shared_by_name, key);
    if (!symbol) {
        symbol = private_symbol(assembly, key->text);
        symbol->is_shared = true;
        table_put(assembly->arena, &assembly->shared_by_name, key, symbol);
    }
    return symbol;
}

static void require_undefined(const LinkSymbol *symbol) {
    if (symbol->routine || symbol->data || symbol->is_constant) BUG("'%s' is defined twice", symbol->name);
}

void define_constant(LinkSymbol *symbol, uint32_t value) {
    require_undefined(symbol);
    symbol->is_constant = true;
    symbol->value = value;
}

ThumbRoutine *define_routine(Assembly *assembly, LinkSymbol *symbol, RoutineKind kind) {
    require_undefined(symbol);
    symbol->routine = NEW(assembly->arena, ThumbRoutine);
    *symbol->routine = (ThumbRoutine){.symbol = symbol, .kind = kind};
    PUSH(assembly->arena, assembly->routines, symbol->routine);
    return symbol->routine;
}

void append_instruction(Assembly *assembly, ThumbRoutine *routine, ThumbInstruction instruction) {
    PUSH(assembly->arena, routine->instructions, instruction);
}

void drop_nothings(ThumbRoutine *routine) {
    int kept = 0;
    for (int i = 0; i < routine->instructions.count; i++)
        if (routine->instructions.items[i].mnemonic != THUMB_NOTHING)
            routine->instructions.items[kept++] = routine->instructions.items[i];
    routine->instructions.count = kept;
}

ThumbData *define_data(Assembly *assembly, LinkSymbol *symbol, DataKind kind) {
    ThumbData *data = NEW(assembly->arena, ThumbData);
    *data = (ThumbData){.symbol = symbol, .kind = kind, .alignment = 4};
    append_symbol(data, symbol);
    PUSH(assembly->arena, assembly->data, data);
    return data;
}

void append_symbol(ThumbData *data, LinkSymbol *symbol) {
    require_undefined(symbol);
    symbol->data = data;
    symbol->value = (uint32_t)data->bytes.count;
}

void append_bytes(Assembly *assembly, ThumbData *data, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) PUSH(assembly->arena, data->bytes, ((const uint8_t *)bytes)[i]);
}

void append_zeros(Assembly *assembly, ThumbData *data, size_t size) {
    for (size_t i = 0; i < size; i++) PUSH(assembly->arena, data->bytes, 0);
}

void append_halfword(Assembly *assembly, ThumbData *data, uint16_t value) {
    PUSH(assembly->arena, data->bytes, (uint8_t)value);
    PUSH(assembly->arena, data->bytes, (uint8_t)(value >> 8));
}

void append_word(Assembly *assembly, ThumbData *data, uint32_t value) {
    append_halfword(assembly, data, (uint16_t)value);
    append_halfword(assembly, data, (uint16_t)(value >> 16));
}

void append_address(Assembly *assembly, ThumbData *data, LinkSymbol *symbol, int32_t addend) {
    PUSH(assembly->arena, data->relocations, (DataRelocation){data->bytes.count, symbol});
    append_word(assembly, data, (uint32_t)addend);
}
