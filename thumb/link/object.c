// Reads an object. A package's assembly can put anything in one, so nothing is taken on trust.
#include "thumb/link/object.h"

#include <string.h>

#include "compiler/support/text.h"
#include "thumb/image/elf_file.h"
#include "thumb/link/relocation.h"

// Far above any board's memory, and low enough that addresses do not wrap.
enum { LARGEST_OBJECT = 1 << 23, LARGEST_ALIGNMENT = 1 << 12 };

static const char damaged[] = "it is not a sound ELF object for Arm";

static SectionKind section_kind(const char *name, const Elf32_Shdr *header, bool is_runtime) {
    if (is_runtime && strcmp(name, ".vectors") == 0) return SECTION_VECTORS;
    if (is_runtime && strcmp(name, ".reserved_flash") == 0) return SECTION_RESERVED_FLASH;
    if (strcmp(name, ".noinit") == 0) return SECTION_UNINITIALISED;
    if (header->sh_type == SHT_INIT_ARRAY) return SECTION_CONSTRUCTORS;
    if (header->sh_type == SHT_NOBITS || header->sh_type == SHT_NULL) return SECTION_ZEROED;
    if (header->sh_flags & SHF_WRITE) return SECTION_DATA;
    return header->sh_flags & SHF_EXECINSTR ? SECTION_CODE : SECTION_CONSTANT;
}

// Sections that are not loaded, such as debug information, are left empty.
static const char *read_sections(const ElfFile *elf, ObjectFile *object, bool is_runtime) {
    uint64_t total = 0;
    FOR_EACH (ElfSection, read, elf->sections) {
        ObjectSection *section = &object->sections[read_index];
        *section = (ObjectSection){read.name, SECTION_CONSTANT, .alignment = 1};
        if (!(read.header.sh_flags & SHF_ALLOC)) continue;
        section->kind = section_kind(read.name, &read.header, is_runtime);
        section->bytes = read.bytes;
        section->size = read.header.sh_size;
        section->alignment = MAX(read.header.sh_addralign, 1);
        if (section->alignment > LARGEST_ALIGNMENT || section->alignment & (section->alignment - 1))
            return format_text(elf->arena, "its section '%s' cannot be aligned to %u bytes", read.name,
                               section->alignment);
        total += section->size + section->alignment;
    }
    return total > LARGEST_OBJECT ? "it is far too large for any board" : NULL;
}

static const char *read_symbols(const ElfFile *elf, ObjectFile *object, const Elf32_Shdr *table) {
    object->symbols = copy_elf_part(elf, table->sh_offset, table->sh_size);
    object->symbol_count = (int)(table->sh_size / sizeof(Elf32_Sym));
    object->symbol_names = elf_string(elf, table->sh_link, 0);
    for (const Elf32_Sym *symbol = object->symbols; symbol < object->symbols + object->symbol_count; symbol++) {
        const char *name = elf_string(elf, table->sh_link, symbol->st_name);
        if (!name) return damaged;
        if (symbol->st_shndx == SHN_COMMON)
            return format_text(elf->arena, "'%s' is a common symbol; define it in .bss instead", name);
        if (symbol->st_shndx >= object->section_count && symbol->st_shndx != SHN_ABS) return damaged;
    }
    return NULL;
}

static const char *read_relocations(const ElfFile *elf, ObjectFile *object, const Elf32_Shdr *table) {
    if (table->sh_info >= (uint32_t)object->section_count) return damaged;
    ObjectSection *section = &object->sections[table->sh_info];
    if (!section->bytes) return NULL;
    section->relocations = copy_elf_part(elf, table->sh_offset, table->sh_size);
    section->relocation_count = (int)(table->sh_size / sizeof(Elf32_Rel));
    for (int i = 0; i < section->relocation_count; i++) {
        const Elf32_Rel *relocation = &section->relocations[i];
        uint64_t end = (uint64_t)relocation->r_offset + relocation_size(ELF32_R_TYPE(relocation->r_info));
        if (ELF32_R_SYM(relocation->r_info) >= (uint32_t)object->symbol_count || end > section->size) return damaged;
    }
    return NULL;
}

// A group is a word of flags and then the indexes of its sections.
static const char *read_group(const ElfFile *elf, ObjectFile *object, const Elf32_Shdr *table) {
    if (table->sh_info >= (uint32_t)object->symbol_count || table->sh_size < sizeof(uint32_t)) return damaged;
    const uint32_t *words = copy_elf_part(elf, table->sh_offset, table->sh_size);
    const Elf32_Sym *signature = &object->symbols[table->sh_info];
    bool is_section = ELF32_ST_TYPE(signature->st_info) == STT_SECTION && signature->st_shndx != SHN_ABS;
    const char *name = is_section ? object->sections[signature->st_shndx].name : symbol_name(object, signature);
    for (size_t i = 1; words[0] & GRP_COMDAT && i < table->sh_size / sizeof *words; i++) {
        if (words[i] >= (uint32_t)object->section_count) return damaged;
        object->sections[words[i]].group = name;
    }
    return NULL;
}

const char *read_object(Arena *arena, ObjectFile *object, const void *bytes, size_t size, bool is_runtime) {
    ElfFile elf;
    if (!open_elf(&elf, arena, bytes, size, ET_REL) || !read_elf_sections(&elf)) return damaged;
    *object = (ObjectFile){NEW_ARRAY(arena, ObjectSection, elf.sections.count), .section_count = elf.sections.count};
    const char *problem = read_sections(&elf, object, is_runtime);
    FOR_EACH (ElfSection, read, elf.sections)
        if (!problem && read.header.sh_type == SHT_SYMTAB) problem = read_symbols(&elf, object, &read.header);
    FOR_EACH (ElfSection, read, elf.sections) {
        if (problem) break;
        if (read.header.sh_type == SHT_REL) problem = read_relocations(&elf, object, &read.header);
        if (read.header.sh_type == SHT_GROUP) problem = read_group(&elf, object, &read.header);
        if (read.header.sh_type == SHT_RELA) problem = "it has RELA relocations, which Arm's tools do not make";
    }
    return problem;
}
