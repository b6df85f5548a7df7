// Reads the runtime's object, and applies the relocations of "ELF for the Arm Architecture".
#include "thumb/link/object.h"

#include <string.h>

#include "thumb/asm/bytes.h"
#include "thumb/asm/encode.h"
#include "thumb/image/elf_file.h"

static SectionKind section_kind(const char *name, const Elf32_Shdr *header) {
    if (strcmp(name, ".vectors") == 0) return SECTION_VECTORS;
    if (strcmp(name, ".reserved_flash") == 0) return SECTION_RESERVED_FLASH;
    if (strcmp(name, ".noinit") == 0) return SECTION_UNINITIALISED;
    if (header->sh_type == SHT_NOBITS) return SECTION_ZEROED;
    if (header->sh_flags & SHF_WRITE) return SECTION_DATA;
    return header->sh_flags & SHF_EXECINSTR ? SECTION_CODE : SECTION_CONSTANT;
}

RuntimeObject read_runtime_object(Arena *arena, const void *bytes, size_t size) {
    ElfFile elf;
    if (!open_elf(&elf, arena, bytes, size, ET_REL) || !read_elf_sections(&elf))
        BUG("the embedded runtime is unreadable");
    RuntimeObject object = {NEW_ARRAY(arena, RuntimeSection, elf.sections.count), .section_count = elf.sections.count};
    for (int index = 1; index < elf.sections.count; index++) {
        const ElfSection *read = &elf.sections.items[index];
        const Elf32_Shdr *header = &read->header;
        RuntimeSection *section = &object.sections[index];
        section->name = read->name;
        section->kind = section_kind(section->name, header);
        section->bytes = read->bytes;
        section->size = header->sh_size;
        section->alignment = MAX(header->sh_addralign, 1);
        if (header->sh_type == SHT_REL) {
            object.sections[header->sh_info].relocations = (const void *)read->bytes;
            object.sections[header->sh_info].relocation_count = (int)(header->sh_size / sizeof(Elf32_Rel));
        } else if (header->sh_type == SHT_SYMTAB) {
            object.symbols = (const void *)read->bytes;
            object.symbol_count = (int)(header->sh_size / sizeof(Elf32_Sym));
            object.symbol_names = elf_string(&elf, header->sh_link, 0);
        }
    }
    return object;
}

// The offset that a `bl` or a `b.w` holds.
static int32_t long_branch_offset(const uint8_t *bytes) {
    uint32_t first = load_little_endian(bytes, 2), second = load_little_endian(bytes + 2, 2);
    uint32_t low = (second >> 13 & 1) << 23 | (second >> 11 & 1) << 22 | (first & 0x3ff) << 12 | (second & 0x7ff) << 1;
    return first >> 10 & 1 ? (int32_t)low - (1 << 24) : (int32_t)(low ^ 3U << 22);
}

static void relocate_branch(ThumbMnemonic mnemonic, uint8_t *bytes, uint32_t distance) {
    ThumbInstruction branch = {mnemonic, IMMEDIATE(distance + (uint32_t)long_branch_offset(bytes))};
    MachineCode code;
    REQUIRE(encode_thumb(CPU_CORTEX_M4, &branch, &code));
    store_machine_code(bytes, &code);
}

void apply_relocation(unsigned type, uint8_t *bytes, uint32_t address, uint32_t target) {
    switch (type) {
    case R_ARM_NONE: break;
    case R_ARM_TLS_LE32:  // the thread pointer stays 0, so an offset from it is an address
    case R_ARM_TARGET1:
    case R_ARM_ABS32: store_little_endian(bytes, load_little_endian(bytes, 4) + target, 4); break;
    case R_ARM_REL32: store_little_endian(bytes, load_little_endian(bytes, 4) + target - address, 4); break;
    case R_ARM_THM_PC22: relocate_branch(THUMB_BL, bytes, (target & ~1U) - address); break;
    case R_ARM_THM_JUMP24: relocate_branch(THUMB_B_WIDE, bytes, (target & ~1U) - address); break;
    default: BUG("the runtime uses ARM relocation type %u, which the linker does not apply", type);
    }
}
