// The state that the linker's steps share.
#pragma once

#include "compiler/support/name.h"
#include "compiler/support/text.h"
#include "thumb/link/linker.h"
#include "thumb/link/object.h"

typedef struct LinkUnit LinkUnit;

typedef enum InputKind { INPUT_RUNTIME, INPUT_PACKAGE, INPUT_LIBRARY } InputKind;

typedef struct LinkInput {
    InputKind kind;
    ObjectFile object;
    const LinkObject *given;      // NULL for the runtime; for a library's member, the object that it came in for
    LinkSymbol **shared_symbols;  // by index in its symbol table; NULL for a local one
    LinkUnit **units;             // by section index; NULL if not reached
} LinkInput;

typedef struct Definition {
    LinkInput *input;
    const Elf32_Sym *symbol;
} Definition;

// What is kept or dropped as a whole. Exactly one of routine, section and the part's data is set.
struct LinkUnit {
    ImagePart part;
    ThumbRoutine *routine;
    const ObjectSection *section;
    LinkInput *input;  // of the section
};

struct Linker {
    Arena *arena;
    Assembly *assembly;
    const LinkOptions *options;
    Log *log;
    LIST(LinkInput *) inputs;  // the runtime first
    Table definitions;         // LinkSymbol -> Definition, for those that an input defines
    Table packages_own;        // LinkSymbol of the runtime -> the one that hides it from packages
    Names group_names;
    Table group_owners;  // the Name of a COMDAT group -> LinkInput

    LIST(LinkUnit *) units;     // those reached, nearest to the vector table first
    LinkUnit **assembly_units;  // by the id of the routine's or the data's own symbol; NULL if not reached

    uint32_t *addresses;  // by symbol id, with the Thumb bit
    uint32_t data_start, data_load;
    Image *image;
};

// inputs.c

void read_inputs(Linker *linker);
// Takes in the member of a library that defines the symbol. NULL if there is none.
const Definition *find_in_libraries(Linker *linker, const LinkSymbol *symbol, const LinkInput *wanted_by);
// A mistake in the runtime is ours, and aborts.
void report_in_input(Linker *linker, const LinkInput *input, const char *format, ...) PRINTF_LIKE(3);

// reach.c

// Finds the units that the vector table reaches, and drops the other routines from the assembly.
void find_reached_units(Linker *linker);

// stack.c

// The most bytes that the threads' stack can need, or 0 if there is no bound. Reports a frame that cannot fit.
uint32_t bound_stack(Linker *linker);

// place.c

// What NAME_if_linked stands for (runtime/linking.h). Any other symbol stands for itself.
LinkSymbol *required_symbol(const Linker *linker, LinkSymbol *symbol);
void declare_layout_symbols(Linker *linker);
// Gives every unit and symbol its address. Reports a program that does not fit, and returns false.
bool place_units(Linker *linker);
uint32_t input_symbol_address(const LinkInput *input, const Elf32_Sym *symbol);

// fill.c

void fill_image(Linker *linker);
