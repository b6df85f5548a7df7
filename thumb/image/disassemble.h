// Decoding an image's bytes, with Capstone.
#pragma once

#include <capstone/capstone.h>

#include "thumb/image/image.h"

typedef struct Disassembler {
    const Image *image;
    csh handle;
    cs_insn *instruction;  // the one last decoded, with its details
} Disassembler;

Disassembler open_disassembler(const Image *image);
void close_disassembler(Disassembler *disassembler);

// Decodes the instruction at `address`, if there is one that ends by `end`. Capstone remembers an `it`, so the
// instructions after one must be decoded next.
bool disassemble_at(Disassembler *disassembler, uint32_t address, uint32_t end);

// Of the instruction last decoded: where it branches or calls to, and where its literal lies. 0 if it has none.
uint32_t decoded_branch_target(const Disassembler *disassembler);
uint32_t decoded_literal_address(const Disassembler *disassembler);

// A copy of an image that came without mappings, with a guess at them.
Image *guess_mappings(Arena *arena, const Image *image);
