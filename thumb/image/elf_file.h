// The tables of a 32-bit, little-endian Arm ELF file: an executable or an object. All that is read from them is checked
// against the file's size, and they are copied, since a file may misalign any part.
#pragma once

#include <elf.h>

#include "compiler/support/list.h"

typedef struct ElfSection {
    Elf32_Shdr header;
    const char *name;
    const uint8_t *bytes;  // in the file; NULL for a section that has none there
} ElfSection;

typedef struct ElfFile {
    Arena *arena;
    const uint8_t *bytes;
    size_t size;
    Elf32_Ehdr header;
    LIST(ElfSection) sections;  // by ELF index
} ElfFile;

// False unless the bytes start an Arm ELF file of that type, such as ET_REL. They must outlast `file`.
bool open_elf(ElfFile *file, Arena *arena, const void *bytes, size_t size, int type);

// False, leaving no sections, if one of them or its name is not in the file.
bool read_elf_sections(ElfFile *file);

bool elf_holds(const ElfFile *file, uint32_t offset, uint64_t size);

// An aligned copy of that part of the file, or NULL if the file ends before it does.
const void *copy_elf_part(const ElfFile *file, uint32_t offset, uint64_t size);

// NULL unless a whole string starts at that offset of that section.
const char *elf_string(const ElfFile *file, uint32_t section, uint32_t offset);
