// A relocatable ELF object, as the linker sees it.
#pragma once

#include <elf.h>

#include "compiler/support/arena.h"

// Those up to SECTION_CODE are used in flash, as they are.
typedef enum SectionKind {
    SECTION_VECTORS,
    SECTION_CONSTANT,
    SECTION_CONSTRUCTORS,  // addresses of functions that run before the program
    SECTION_CODE,
    SECTION_UNINITIALISED,
    SECTION_DATA,
    SECTION_ZEROED,
    SECTION_RESERVED_FLASH,
} SectionKind;

typedef struct ObjectSection {
    const char *name;
    SectionKind kind;
    const uint8_t *bytes;  // NULL if it has none in the file
    uint32_t size, alignment;
    const Elf32_Rel *relocations;
    int relocation_count;
    const char *group;  // the signature of its COMDAT group, of which a program keeps one copy; or NULL
} ObjectSection;

// Every index, offset and name in it has been checked.
typedef struct ObjectFile {
    ObjectSection *sections;  // by ELF index
    int section_count;
    const Elf32_Sym *symbols;
    int symbol_count;
    const char *symbol_names;
} ObjectFile;

// Gives NULL, or else what is wrong with the file. The object points into `bytes`. Only the runtime's sections can be
// the vector table or reserve flash.
const char *read_object(Arena *arena, ObjectFile *object, const void *bytes, size_t size, bool is_runtime);

static inline const char *symbol_name(const ObjectFile *object, const Elf32_Sym *symbol) {
    return object->symbol_names + symbol->st_name;
}
