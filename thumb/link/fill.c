// Writes the bytes of a placed image, and its lists of symbols and mappings.
#include <string.h>

#include "thumb/asm/bytes.h"
#include "thumb/asm/expand.h"
#include "thumb/link/demangle.h"
#include "thumb/link/relocation.h"
#include "thumb/link/units.h"

static uint8_t *flash_copy_of(const Linker *linker, uint8_t *flash, const LinkUnit *unit) {
    uint32_t address = unit->part.address;
    if (address >= RAM_START) address += linker->data_load - linker->data_start;
    return flash + (address - linker->image->board->image_start);
}

static void fill_section(Linker *linker, uint8_t *bytes, const LinkUnit *unit) {
    const ObjectSection *section = unit->section;
    const LinkInput *input = unit->input;
    memcpy(bytes, section->bytes, section->size);
    for (int i = 0; i < section->relocation_count; i++) {
        const Elf32_Rel *relocation = &section->relocations[i];
        const Elf32_Sym *symbol = &input->object.symbols[ELF32_R_SYM(relocation->r_info)];
        const LinkSymbol *shared = input->shared_symbols[ELF32_R_SYM(relocation->r_info)];
        uint32_t target = shared ? linker->addresses[shared->id] : input_symbol_address(input, symbol);
        if (!apply_relocation(ELF32_R_TYPE(relocation->r_info), bytes + relocation->r_offset,
                              unit->part.address + relocation->r_offset, target))
            report_in_input(linker, input, "a branch in '%s' cannot reach '%s'", unit->part.name,
                            readable_name(linker->arena, symbol_name(&input->object, symbol)));
    }
}

static void fill_data(const Linker *linker, uint8_t *bytes, const ThumbData *data) {
    memcpy(bytes, data->bytes.items, (size_t)data->bytes.count);
    FOR_EACH (DataRelocation, relocation, data->relocations)
        apply_relocation(R_ARM_ABS32, bytes + relocation.offset, 0, linker->addresses[relocation.symbol->id]);
}

static void fill_routines(Linker *linker, uint8_t *flash) {
    Image *image = linker->image;
    Expansion expansion = {.arena = linker->arena, .layout = image->code};
    int was_code = -1;
    for (int i = 0; i < image->code->slots.count; i++) {
        expand_slot_and_pool(&expansion, &image->code->slots.items[i]);
        for (int j = 0; j < expansion.pieces.count; j++) {
            const CodePiece *piece = &expansion.pieces.items[j];
            uint8_t *bytes = flash + (piece->address - image->board->image_start);
            if (piece->is_data)
                store_little_endian(bytes, piece->value, piece->size);
            else
                store_machine_code(bytes, &piece->code);
            if (was_code != !piece->is_data)
                PUSH(linker->arena, image->mappings, (ImageMapping){piece->address, !piece->is_data});
            was_code = !piece->is_data;
        }
    }
    PUSH(linker->arena, image->mappings, (ImageMapping){image->code->end, false});
}

static void list_input_symbols(Linker *linker, const LinkInput *input) {
    Image *image = linker->image;
    for (int i = 0; i < input->object.symbol_count; i++) {
        const Elf32_Sym *symbol = &input->object.symbols[i];
        LinkUnit *unit = symbol->st_shndx == SHN_ABS ? NULL : input->units[symbol->st_shndx];
        const char *name = symbol_name(&input->object, symbol);
        if (!unit || !*name) continue;
        uint32_t address = input_symbol_address(input, symbol);
        bool is_code = ELF32_ST_TYPE(symbol->st_info) == STT_FUNC;
        if (is_mapping_symbol(name, &is_code)) {
            if (unit->section->kind == SECTION_CODE)
                PUSH(linker->arena, image->mappings, (ImageMapping){address, is_code});
        } else if (is_code || ELF32_ST_TYPE(symbol->st_info) == STT_OBJECT) {
            const LinkSymbol *shared = input->shared_symbols[i];
            const Definition *definition = shared ? table_get(&linker->definitions, shared) : NULL;
            bool is_shared = definition && definition->symbol == symbol && shared->is_shared;
            name = readable_name(linker->arena, name);
            uint32_t size = MIN(symbol->st_size, unit->section->size);  // `.size` can claim anything
            PUSH(linker->arena, image->symbols, (ImageSymbol){name, address - is_code, size, is_code, is_shared});
            // Of `atan` and its alias `atanl`, the shorter is the name.
            if (unit->part.name[0] == '.' || strstr(unit->part.name, name) == unit->part.name) unit->part.name = name;
        }
    }
}

static void list_assembly_symbols(Linker *linker) {
    FOR_EACH (LinkSymbol *, symbol, linker->assembly->symbols) {
        const LinkSymbol *owner = symbol->routine ? survivor_of(symbol) : symbol->data ? symbol->data->symbol : NULL;
        const LinkUnit *unit = owner ? linker->assembly_units[owner->id] : NULL;
        if (!unit && !symbol->is_constant) continue;
        bool is_code = symbol->routine;
        ImageSymbol listed = {symbol->name, linker->addresses[symbol->id] - is_code,
                              unit && symbol == owner ? unit->part.size : 0, is_code, symbol->is_shared};
        PUSH(linker->arena, linker->image->symbols, listed);
    }
}

void fill_image(Linker *linker) {
    Image *image = linker->image;
    uint8_t *flash = arena_allocate(linker->arena, image->sizes.image_bytes);
    PUSH(linker->arena, image->segments, (ImageSegment){image->board->image_start, image->sizes.image_bytes, flash});
    PUSH(linker->arena, image->mappings, (ImageMapping){image->board->image_start, false});
    FOR_EACH (LinkUnit *, unit, linker->units) {
        if (!unit->part.flash_bytes || !unit->part.size) continue;
        if (unit->section) fill_section(linker, flash_copy_of(linker, flash, unit), unit);
        if (unit->part.data) fill_data(linker, flash_copy_of(linker, flash, unit), unit->part.data);
    }
    FOR_EACH (LinkInput *, input, linker->inputs) list_input_symbols(linker, input);
    list_assembly_symbols(linker);
    fill_routines(linker, flash);
    sort_image_symbols(image);
}
