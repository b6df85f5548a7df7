#include "thumb/image/elf_file.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "ELF structures are read and written in the host's byte order");

bool elf_holds(const ElfFile *file, uint32_t offset, uint64_t size) {
    return offset <= file->size && size <= file->size - offset;
}

const void *copy_elf_part(const ElfFile *file, uint32_t offset, uint64_t size) {
    return elf_holds(file, offset, size) ? arena_copy(file->arena, file->bytes + offset, (size_t)size) : NULL;
}

bool open_elf(ElfFile *file, Arena *arena, const void *bytes, size_t size, int type) {
    *file = (ElfFile){.arena = arena, .bytes = bytes, .size = size};
    if (!elf_holds(file, 0, sizeof file->header)) return false;
    memcpy(&file->header, bytes, sizeof file->header);
    const unsigned char *identity = file->header.e_ident;
    return memcmp(identity, ELFMAG, SELFMAG) == 0 && identity[EI_CLASS] == ELFCLASS32 &&
           identity[EI_DATA] == ELFDATA2LSB && file->header.e_machine == EM_ARM && file->header.e_type == type;
}

const char *elf_string(const ElfFile *file, uint32_t section, uint32_t offset) {
    if (section >= (uint32_t)file->sections.count) return NULL;
    const ElfSection *strings = &file->sections.items[section];
    if (!strings->bytes || offset >= strings->header.sh_size) return NULL;
    const char *start = (const char *)strings->bytes + offset;
    return memchr(start, 0, strings->header.sh_size - offset) ? start : NULL;
}

bool read_elf_sections(ElfFile *file) {
    int count = file->header.e_shnum;
    const Elf32_Shdr *headers = copy_elf_part(file, file->header.e_shoff, sizeof *headers * (size_t)count);
    bool is_whole = headers != NULL;
    for (int i = 0; is_whole && i < count; i++) {
        bool has_bytes = headers[i].sh_type != SHT_NOBITS && headers[i].sh_type != SHT_NULL;
        is_whole = !has_bytes || elf_holds(file, headers[i].sh_offset, headers[i].sh_size);
        const uint8_t *bytes = has_bytes && is_whole ? file->bytes + headers[i].sh_offset : NULL;
        PUSH(file->arena, file->sections, (ElfSection){headers[i], .bytes = bytes});
    }
    for (int i = 0; is_whole && i < count; i++) {
        file->sections.items[i].name = elf_string(file, file->header.e_shstrndx, headers[i].sh_name);
        is_whole = file->sections.items[i].name != NULL;
    }
    if (!is_whole) file->sections.count = 0;
    return is_whole;
}
