// The runtime as the linker sees it: one relocatable ELF object.
#pragma once

#include <elf.h>

#include "thumb/image/image.h"

typedef enum SectionKind {
    SECTION_VECTORS,
    SECTION_CONSTANT,
    SECTION_CODE,
    SECTION_UNINITIALISED,
    SECTION_DATA,
    SECTION_ZEROED,
    SECTION_RESERVED_FLASH,
} SectionKind;

typedef struct RuntimeSection {
    const char *name;
    SectionKind kind;
    const uint8_t *bytes;  // NULL if it has none in the file
    uint32_t size, alignment;
    const Elf32_Rel *relocations;
    int relocation_count;
} RuntimeSection;

typedef struct RuntimeObject {
    RuntimeSection *sections;  // by ELF index
    int section_count;
    const Elf32_Sym *symbols;
    int symbol_count;
    const char *symbol_names;
} RuntimeObject;

// The result points into `bytes`.
RuntimeObject read_runtime_object(Arena *arena, const void *bytes, size_t size);

// Applies a relocation to the bytes that will lie at `address`. `target` carries the Thumb bit of a function.
void apply_relocation(unsigned type, uint8_t *bytes, uint32_t address, uint32_t target);
