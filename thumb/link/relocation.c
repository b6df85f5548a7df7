// The addend of a relocation is whatever the field holds already. So each kind of instruction is described by where
// the bits of its field lie, and one routine reads the field, adds to it and writes it back.
#include "thumb/link/relocation.h"

#include <elf.h>

#include "thumb/asm/bytes.h"

// `width` bits of a value, from its bit `from`, lie at bit `to`. A wide instruction's first half word is the upper one.
typedef struct BitRun {
    uint8_t from, width, to;
} BitRun;

typedef enum Formula {
    NOTHING,
    ABSOLUTE,
    RELATIVE,
    BRANCH,       // relative, without the Thumb bit, and it must fit
    LONG_BRANCH,  // the same, with the two bits below the sign stored inverted unless the sign is set
    UPPER_HALF,
} Formula;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order of the table's columns
typedef struct RelocationKind {
    unsigned type;
    Formula formula;
    int size;
    bool is_instruction;
    int bits;  // of the field, which is signed
    BitRun runs[5];
} RelocationKind;

#define WORD         \
    4, false, 32, {  \
        { 0, 32, 0 } \
    }
#define WIDE_BRANCH                                                       \
    4, true, 25, {                                                        \
        {1, 11, 0}, {12, 10, 16}, {22, 1, 11}, {23, 1, 13}, { 24, 1, 26 } \
    }
#define WIDE_MOVE                                         \
    4, true, 16, {                                        \
        {0, 8, 0}, {8, 3, 12}, {11, 1, 26}, { 12, 4, 16 } \
    }

static const RelocationKind kinds[] = {
    {R_ARM_NONE, NOTHING, .size = 0},
    {R_ARM_ABS32, ABSOLUTE, WORD},
    {R_ARM_TARGET1, ABSOLUTE, WORD},
    {R_ARM_TLS_LE32, ABSOLUTE, WORD},  // the thread pointer stays 0, so an offset from it is an address
    {R_ARM_REL32, RELATIVE, WORD},
    {R_ARM_THM_PC22, LONG_BRANCH, WIDE_BRANCH},
    {R_ARM_THM_JUMP24, LONG_BRANCH, WIDE_BRANCH},
    {R_ARM_THM_JUMP19, BRANCH, 4, true, 21, {{1, 11, 0}, {12, 6, 16}, {18, 1, 13}, {19, 1, 11}, {20, 1, 26}}},
    {R_ARM_THM_PC11, BRANCH, 2, true, 12, {{1, 11, 0}}},
    {R_ARM_THM_PC9, BRANCH, 2, true, 9, {{1, 8, 0}}},
    {R_ARM_THM_MOVW_ABS_NC, ABSOLUTE, WIDE_MOVE},
    {R_ARM_THM_MOVT_ABS, UPPER_HALF, WIDE_MOVE},
};

static const RelocationKind *find_kind(unsigned type) {
    for (int i = 0; i < COUNT(kinds); i++)
        if (kinds[i].type == type) return &kinds[i];
    return NULL;
}

bool is_known_relocation(unsigned type) { return find_kind(type); }
int relocation_size(unsigned type) { return is_known_relocation(type) ? find_kind(type)->size : 0; }

static uint32_t low_bits(int count) { return (uint32_t)((1ULL << count) - 1); }

static uint32_t sign_extended(uint32_t value, int bits) {
    uint32_t sign = 1U << (bits - 1);
    return ((value & low_bits(bits)) ^ sign) - sign;
}

// Each of these two is its own inverse.

static uint32_t with_halves_in_order(const RelocationKind *kind, uint32_t word) {
    return kind->is_instruction && kind->size == 4 ? word << 16 | word >> 16 : word;
}

static uint32_t with_long_branch_bits(const RelocationKind *kind, uint32_t field) {
    return kind->formula == LONG_BRANCH && !(field >> 24 & 1) ? field ^ 3U << 22 : field;
}

bool apply_relocation(unsigned type, uint8_t *bytes, uint32_t address, uint32_t target) {
    const RelocationKind *kind = find_kind(type);
    if (kind->formula == NOTHING) return true;
    const BitRun *end = kind->runs + COUNT(kind->runs);
    uint32_t word = with_halves_in_order(kind, load_little_endian(bytes, kind->size)), field = 0;
    for (const BitRun *run = kind->runs; run < end; run++)
        field |= (word >> run->to & low_bits(run->width)) << run->from;

    bool is_branch = kind->formula == BRANCH || kind->formula == LONG_BRANCH;
    // A weak symbol that nothing defines is at 0, which may be out of reach. A branch to it goes to the next
    // instruction.
    if (is_branch && !target) target = address + kind->size;
    uint32_t value = sign_extended(with_long_branch_bits(kind, field), kind->bits) + target;
    if (is_branch || kind->formula == RELATIVE) value -= address;
    if (kind->formula == UPPER_HALF) value >>= 16;
    if (is_branch && value != sign_extended(value, kind->bits)) return false;

    field = with_long_branch_bits(kind, value);
    for (const BitRun *run = kind->runs; run < end; run++)
        word = (word & ~(low_bits(run->width) << run->to)) | (field >> run->from & low_bits(run->width)) << run->to;
    store_little_endian(bytes, with_halves_in_order(kind, word), kind->size);
    return true;
}
