// Capstone's decoder, and telling code from data in an image that does not say which is which.
#include "thumb/image/disassemble.h"

#include "compiler/support/bits.h"
#include "thumb/asm/bytes.h"

Disassembler open_disassembler(const Image *image) {
    Disassembler disassembler = {.image = image};
    cs_err error = cs_open(CS_ARCH_ARM, CS_MODE_THUMB | CS_MODE_MCLASS, &disassembler.handle);
    if (error) BUG("Capstone: %s", cs_strerror(error));
    cs_option(disassembler.handle, CS_OPT_DETAIL, CS_OPT_ON);
    cs_option(disassembler.handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_NOREGNAME);
    disassembler.instruction = cs_malloc(disassembler.handle);
    return disassembler;
}

void close_disassembler(Disassembler *disassembler) {
    cs_free(disassembler->instruction, 1);
    cs_close(&disassembler->handle);
}

bool disassemble_at(Disassembler *disassembler, uint32_t address, uint32_t end) {
    size_t size = MIN(end - address, 4);
    uint64_t next = address;
    const uint8_t *bytes = image_bytes_at(disassembler->image, address, (uint32_t)size);
    return bytes && address % 2 == 0 &&
           cs_disasm_iter(disassembler->handle, &bytes, &size, &next, disassembler->instruction);
}

uint32_t decoded_branch_target(const Disassembler *disassembler) {
    const cs_insn *instruction = disassembler->instruction;
    const cs_arm *arm = &instruction->detail->arm;
    unsigned id = instruction->id;
    if (id != ARM_INS_B && id != ARM_INS_BL && id != ARM_INS_CBZ && id != ARM_INS_CBNZ) return 0;
    return (uint32_t)arm->operands[arm->op_count - 1].imm;
}

uint32_t decoded_literal_address(const Disassembler *disassembler) {
    const cs_insn *instruction = disassembler->instruction;
    const cs_arm_op *source = &instruction->detail->arm.operands[1];
    if (instruction->id != ARM_INS_LDR || source->type != ARM_OP_MEM || source->mem.base != ARM_REG_PC) return 0;
    return (((uint32_t)instruction->address + 4) & ~3U) + (uint32_t)source->mem.disp;
}

// The size of an entry, if the instruction last decoded jumps through a table of offsets that follows it.
static int table_entry_size(const cs_insn *instruction, unsigned last_load) {
    const cs_arm *arm = &instruction->detail->arm;
    bool adds_to_pc = instruction->id == ARM_INS_ADD && arm->operands[0].reg == ARM_REG_PC;
    if (instruction->id == ARM_INS_TBB || (adds_to_pc && last_load == ARM_INS_LDRB)) return 1;
    return instruction->id == ARM_INS_TBH || (adds_to_pc && last_load == ARM_INS_LDRH) ? 2 : 0;
}

// A table ends where the nearest of its targets starts.
static uint32_t table_end(const Image *image, const cs_insn *jump, int entry_size, uint32_t end) {
    uint32_t address = (uint32_t)jump->address + jump->size;
    for (; address + (uint32_t)entry_size <= end; address += (uint32_t)entry_size) {
        uint32_t entry = load_little_endian(image_bytes_at(image, address, (uint32_t)entry_size), entry_size);
        uint32_t target = (uint32_t)jump->address + 4 + 2 * entry;
        if (target > address) end = MIN(end, target);
    }
    return ALIGN_UP(address, 2);
}

// Decodes from `start` to `end`, passing over the literals and tables that it meets. Returns the lowest address called.
static uint32_t sweep(Arena *arena, Image *image, uint32_t start, uint32_t end) {
    Disassembler disassembler = open_disassembler(image);
    Bits is_literal = new_bits(arena, (int)(end / 4 + 1));
    uint32_t lowest = start;
    unsigned last_load = ARM_INS_INVALID;
    for (uint32_t address = start; address < end;) {
        bool is_code = !bits_has(is_literal, (int)(address / 4)) && disassemble_at(&disassembler, address, end);
        PUSH(arena, image->mappings, (ImageMapping){address, is_code});
        const cs_insn *instruction = disassembler.instruction;
        address += is_code ? instruction->size : 2;
        if (!is_code) continue;
        uint32_t literal = decoded_literal_address(&disassembler);
        if (literal && literal < end) bits_add(is_literal, (int)(literal / 4));
        if (instruction->id == ARM_INS_BL) lowest = MIN(lowest, decoded_branch_target(&disassembler));
        if (instruction->id == ARM_INS_LDRB || instruction->id == ARM_INS_LDRH) last_load = instruction->id;
        int entry_size = table_entry_size(instruction, last_load);
        if (!entry_size) continue;
        PUSH(arena, image->mappings, (ImageMapping){address, false});
        address = table_end(image, instruction, entry_size, end);
    }
    close_disassembler(&disassembler);
    return lowest;
}

// The linker puts all data before all code, and the reset handler among the first code.
Image *guess_mappings(Arena *arena, const Image *image) {
    Image *guess = arena_copy(arena, image, sizeof *image);
    uint32_t reset = load_little_endian(image_bytes_at(image, image->board->image_start + 4, 4), 4) & ~1U;
    FOR_EACH (ImageSegment, segment, image->segments) {
        uint32_t end = segment.address + segment.size;
        if (reset < segment.address || reset >= end) continue;
        uint32_t lowest = sweep(arena, guess, reset, end);
        if (lowest >= segment.address) sweep(arena, guess, lowest, reset);
        PUSH(arena, guess->mappings, (ImageMapping){end, false});
    }
    sort_image_symbols(guess);
    return guess;
}
