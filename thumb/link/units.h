// The state that the linker's steps share.
#pragma once

#include "thumb/link/link.h"
#include "thumb/link/object.h"

// What is kept or dropped as a whole. Exactly one of routine, section and the part's data is set.
typedef struct LinkUnit {
    ImagePart part;
    ThumbRoutine *routine;
    const RuntimeSection *section;
} LinkUnit;

struct Linker {
    Arena *arena;
    Assembly *assembly;
    const LinkOptions *options;
    Log *log;
    RuntimeObject runtime;
    LinkSymbol **shared_symbols;  // by index in the runtime's symbol table; NULL for a local one
    Table runtime_definitions;    // LinkSymbol -> Elf32_Sym

    LIST(LinkUnit *) units;     // those reached, nearest to the vector table first
    LinkUnit **section_units;   // by section index; NULL if not reached
    LinkUnit **assembly_units;  // by the id of the routine's or the data's own symbol; likewise

    uint32_t *addresses;  // by symbol id, with the Thumb bit
    uint32_t data_start, data_load;
    Image *image;
};

// reach.c

void bind_runtime_symbols(Linker *linker);
// Finds the units that the vector table reaches, and drops the other routines from the assembly.
void find_reached_units(Linker *linker);

// place.c

void declare_layout_symbols(Linker *linker);
// Gives every unit and symbol its address. Reports a program that does not fit, and returns false.
bool place_units(Linker *linker);
uint32_t runtime_symbol_address(const Linker *linker, const Elf32_Sym *symbol);

// fill.c

void fill_image(Linker *linker);
