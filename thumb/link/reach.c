// Joins the assembly's symbols to the runtime's, and finds what the vector table reaches.
#include <string.h>

#include "thumb/link/units.h"

static bool assembly_defines(const LinkSymbol *symbol) {
    return symbol->routine || symbol->data || symbol->is_constant;
}

void bind_runtime_symbols(Linker *linker) {
    const RuntimeObject *runtime = &linker->runtime;
    linker->shared_symbols = NEW_ARRAY(linker->arena, LinkSymbol *, runtime->symbol_count);
    for (int i = 0; i < runtime->symbol_count; i++) {
        const Elf32_Sym *symbol = &runtime->symbols[i];
        if (ELF32_ST_BIND(symbol->st_info) == STB_LOCAL) continue;
        LinkSymbol *shared = shared_symbol(linker->assembly, runtime->symbol_names + symbol->st_name);
        linker->shared_symbols[i] = shared;
        if (symbol->st_shndx == SHN_UNDEF) continue;
        if (!assembly_defines(shared))
            table_put(linker->arena, &linker->runtime_definitions, shared, (void *)symbol);
        else if (ELF32_ST_BIND(symbol->st_info) != STB_WEAK)
            BUG("both the runtime and the compiler define '%s'", shared->name);
    }
}

static LinkUnit *add_unit(Linker *linker, LinkUnit unit, const LinkUnit *from) {
    unit.part.kept_by = from ? &from->part : NULL;
    PUSH(linker->arena, linker->units, arena_copy(linker->arena, &unit, sizeof unit));
    return LAST(linker->units);
}

static PartKind section_part_kind(SectionKind kind) {
    switch (kind) {
    case SECTION_CODE: return PART_RUNTIME_CODE;
    case SECTION_VECTORS:
    case SECTION_CONSTANT:
    case SECTION_RESERVED_FLASH: return PART_RUNTIME_CONSTANT;
    case SECTION_UNINITIALISED:
    case SECTION_DATA:
    case SECTION_ZEROED: return PART_RUNTIME_VARIABLE;
    }
    BUG("section kind %d", kind);
}

// gcc names a section after what it holds: `.text.memcpy`.
static const char *section_subject(const char *name) {
    const char *dot = strchr(name + 1, '.');
    return dot ? dot + 1 : name;
}

static void reach_section(Linker *linker, int index, const LinkUnit *from) {
    if (index == SHN_UNDEF || index >= linker->runtime.section_count || linker->section_units[index]) return;
    const RuntimeSection *section = &linker->runtime.sections[index];
    ImagePart part = {section_subject(section->name), section_part_kind(section->kind), .size = section->size};
    linker->section_units[index] = add_unit(linker, (LinkUnit){part, .section = section}, from);
}

static void reach_routine(Linker *linker, ThumbRoutine *routine, const LinkUnit *from) {
    LinkUnit **unit = &linker->assembly_units[routine->symbol->id];
    ImagePart part = {routine->symbol->name, routine_part_kind(routine), .span = routine->span};
    if (!*unit) *unit = add_unit(linker, (LinkUnit){part, .routine = routine}, from);
}

static void reach_data(Linker *linker, const ThumbData *data, const LinkUnit *from) {
    LinkUnit **unit = &linker->assembly_units[data->symbol->id];
    PartKind kind = data->kind == DATA_DISPATCH  ? PART_DISPATCH
                    : data->kind == DATA_LITERAL ? PART_LITERAL
                                                 : PART_VARIABLE;
    ImagePart part = {data->symbol->name, kind, data->span, .size = (uint32_t)data->bytes.count, .data = data};
    if (!*unit) *unit = add_unit(linker, (LinkUnit){.part = part}, from);
}

static void reach_symbol(Linker *linker, LinkSymbol *symbol, const LinkUnit *from, bool is_optional) {
    if (symbol->routine) {
        reach_routine(linker, survivor_of(symbol)->routine, from);
    } else if (symbol->data) {
        reach_data(linker, symbol->data, from);
    } else if (!symbol->is_constant) {
        const Elf32_Sym *definition = table_get(&linker->runtime_definitions, symbol);
        if (definition) {
            reach_section(linker, definition->st_shndx, from);
        } else if (!is_optional) {
            report_error(linker->log, from->part.span, "'%s' needs '%s', which the runtime for %s does not have",
                         from->part.name, symbol->name, linker->options->board->name);
            define_constant(symbol, 0);  // so that it is reported once
        }
    }
}

static void follow_section(Linker *linker, const LinkUnit *unit) {
    for (int i = 0; i < unit->section->relocation_count; i++) {
        unsigned index = ELF32_R_SYM(unit->section->relocations[i].r_info);
        const Elf32_Sym *symbol = &linker->runtime.symbols[index];
        if (linker->shared_symbols[index])
            reach_symbol(linker, linker->shared_symbols[index], unit, ELF32_ST_BIND(symbol->st_info) == STB_WEAK);
        else
            reach_section(linker, symbol->st_shndx, unit);
    }
}

static void follow_unit(Linker *linker, const LinkUnit *unit) {
    if (unit->section) follow_section(linker, unit);
    if (unit->part.data)
        FOR_EACH (DataRelocation, relocation, unit->part.data->relocations)
            reach_symbol(linker, relocation.symbol, unit, false);
    for (int i = 0; unit->routine && i < unit->routine->instructions.count; i++) {
        LinkSymbol *symbol = unit->routine->instructions.items[i].symbol;
        if (symbol) reach_symbol(linker, symbol, unit, false);
    }
}

void find_reached_units(Linker *linker) {
    Assembly *assembly = linker->assembly;
    linker->units.count = 0;
    linker->section_units = NEW_ARRAY(linker->arena, LinkUnit *, linker->runtime.section_count);
    linker->assembly_units = NEW_ARRAY(linker->arena, LinkUnit *, assembly->symbols.count);
    for (int index = 1; index < linker->runtime.section_count; index++)
        if (linker->runtime.sections[index].kind == SECTION_VECTORS) reach_section(linker, index, NULL);
    if (!linker->units.count) BUG("the runtime has no vector table");
    FOR_EACH (LinkUnit *, unit, linker->units) follow_unit(linker, unit);
    int kept = 0;
    FOR_EACH (ThumbRoutine *, routine, assembly->routines)
        if (linker->assembly_units[routine->symbol->id]) assembly->routines.items[kept++] = routine;
    assembly->routines.count = kept;
}
