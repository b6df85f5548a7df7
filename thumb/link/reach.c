// Finds what the vector table reaches, breadth first.
#include <string.h>

#include "compiler/ir/native.h"
#include "compiler/ir/origin.h"
#include "thumb/link/demangle.h"
#include "thumb/link/relocation.h"
#include "thumb/link/units.h"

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
    case SECTION_CONSTRUCTORS:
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

static void reach_section(Linker *linker, LinkInput *input, int index, const LinkUnit *from) {
    if (index == SHN_UNDEF || index == SHN_ABS || input->units[index]) return;
    const ObjectSection *section = &input->object.sections[index];
    ImagePart part = {readable_name(linker->arena, section_subject(section->name)), section_part_kind(section->kind),
                      .size = section->size};
    input->units[index] = add_unit(linker, (LinkUnit){part, .section = section, .input = input}, from);
}

static void reach_sections(Linker *linker, LinkInput *input, SectionKind kind, const LinkUnit *from) {
    for (int index = 1; index < input->object.section_count; index++)
        if (input->object.sections[index].kind == kind) reach_section(linker, input, index, from);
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

// The user's own line that leads to a routine's use of the symbol, if it was inlined there; or else the use itself.
static Span place_of_use(const LinkUnit *from, const LinkSymbol *symbol) {
    if (!from->routine) return from->part.span;
    FOR_EACH (ThumbInstruction, instruction, from->routine->instructions) {
        if (instruction.symbol != symbol || !instruction.note.origin) continue;
        Span span = origin_in_users_code(*instruction.note.origin).span;
        if (span.source) return span;
    }
    return from->part.span;
}

// A native goes by its first shim's name.
static const char *name_for_user(Arena *arena, const char *symbol) {
    for (const Native *native = natives; native < natives + NATIVE_COUNT; native++)
        if (native->shims && *native->shims && strcmp(native->symbol, symbol) == 0)
            return format_text(arena, "%.*s", (int)strcspn(native->shims, " "), native->shims);
    return symbol;
}

static void report_missing(Linker *linker, LinkSymbol *symbol, const LinkUnit *from) {
    const char *board = linker->options->board->name;
    if (from->input && from->input->given)
        report_in_input(linker, from->input, "'%s' needs '%s', which neither it nor thumbc for %s has", from->part.name,
                        readable_name(linker->arena, symbol->name), board);
    else
        report_error(linker->log, place_of_use(from, symbol), "this needs '%s', which the runtime for %s does not have",
                     name_for_user(linker->arena, symbol->name), board);
    if (has_prefix(readable_name(linker->arena, symbol->name), "std::"))
        report_help(linker->log, "it is in libstdc++, which Debian has in libstdc++-arm-none-eabi-newlib");
    define_constant(symbol, 0);  // so that it is reported once
}

static bool is_in_flash(const Definition *definition) {
    if (definition->symbol->st_shndx == SHN_ABS) return false;
    const ObjectSection *section = &definition->input->object.sections[definition->symbol->st_shndx];
    return section->kind <= SECTION_CODE && (definition->symbol->st_value & ~1U) < section->size;
}

static void reach_symbol(Linker *linker, LinkSymbol *symbol, const LinkUnit *from, bool is_optional) {
    if (symbol->routine) {
        reach_routine(linker, survivor_of(symbol)->routine, from);
    } else if (symbol->data) {
        reach_data(linker, symbol->data, from);
    } else if (!symbol->is_constant) {
        const Definition *definition = table_get(&linker->definitions, symbol);
        if (!definition && !is_optional && from->input && from->input->given)
            definition = find_in_libraries(linker, symbol, from->input);
        if (definition && from->routine && definition->input->given && !is_in_flash(definition))
            report_in_input(linker, definition->input, "'%s' is called, but is not in a section of code", symbol->name);
        else if (definition)
            reach_section(linker, definition->input, definition->symbol->st_shndx, from);
        else if (!is_optional)
            report_missing(linker, symbol, from);
    }
}

static void follow_section(Linker *linker, const LinkUnit *unit) {
    LinkInput *input = unit->input;
    if (input->kind == INPUT_LIBRARY) reach_sections(linker, input, SECTION_CONSTRUCTORS, unit);
    for (int i = 0; i < unit->section->relocation_count; i++) {
        Elf32_Word info = unit->section->relocations[i].r_info;
        if (!is_known_relocation(ELF32_R_TYPE(info))) {
            report_in_input(linker, input, "'%s' has a relocation of type %u, which thumbc does not apply",
                            unit->part.name, ELF32_R_TYPE(info));
            return;
        }
        const Elf32_Sym *symbol = &input->object.symbols[ELF32_R_SYM(info)];
        LinkSymbol *shared = input->shared_symbols[ELF32_R_SYM(info)];
        if (shared)
            reach_symbol(linker, shared, unit, ELF32_ST_BIND(symbol->st_info) == STB_WEAK);
        else
            reach_section(linker, input, symbol->st_shndx, unit);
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
    FOR_EACH (LinkInput *, input, linker->inputs)
        input->units = NEW_ARRAY(linker->arena, LinkUnit *, input->object.section_count);
    linker->assembly_units = NEW_ARRAY(linker->arena, LinkUnit *, assembly->symbols.count);
    reach_sections(linker, linker->inputs.items[0], SECTION_VECTORS, NULL);
    if (!linker->units.count) BUG("the runtime has no vector table");
    FOR_EACH (LinkInput *, input, linker->inputs)
        if (input->kind == INPUT_PACKAGE) reach_sections(linker, input, SECTION_CONSTRUCTORS, linker->units.items[0]);
    FOR_EACH (LinkUnit *, unit, linker->units) follow_unit(linker, unit);
    int kept = 0;
    FOR_EACH (ThumbRoutine *, routine, assembly->routines)
        if (linker->assembly_units[routine->symbol->id]) assembly->routines.items[kept++] = routine;
    assembly->routines.count = kept;
}
