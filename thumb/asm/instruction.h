// One Thumb instruction, said without regard to its encoding. The assembler picks the smallest that the CPU has.
//
//     {THUMB_ADD, .rd = 0, .rn = 1, IMMEDIATE(4)}                           adds r0, r1, #4
//     {THUMB_LDR, .rd = 0, .rn = 1, .rm = 2, .shift_amount = 2}             ldr.w r0, [r1, r2, lsl #2]
//     {THUMB_BRANCH, .condition = CONDITION_LT, .label = loop}              blt loop, at any distance
#pragma once

#include "compiler/support/list.h"
#include "thumb/boards/boards.h"

typedef struct LinkSymbol LinkSymbol;
typedef struct Origin Origin;

// Registers are their numbers, and a set of them is a mask.
enum { THUMB_IP = 12, THUMB_SP = 13, THUMB_LR = 14, THUMB_PC = 15, THUMB_LOW_REGISTERS = 0xff };

typedef enum ThumbMnemonic {
#define MNEMONIC(enumerator, traits) enumerator,
#include "thumb/asm/mnemonics.def"
#undef MNEMONIC
    THUMB_MNEMONIC_COUNT
} ThumbMnemonic;

typedef enum ThumbTraits {
    READS_RD = 1 << 0,
    READS_RN = 1 << 1,
    READS_RM = 1 << 2,  // unless there is an immediate
    READS_RA = 1 << 3,
    READS_LIST = 1 << 4,
    WRITES_RD = 1 << 5,
    WRITES_RA = 1 << 6,
    WRITES_LIST = 1 << 7,
    WRITES_MEMORY = 1 << 8,
    IS_PLAIN = 1 << 9,         // a computation, or a transfer of one register; no field is both read and written
    IS_COMPARING = 1 << 10,    // it only sets the flags
    MAY_SET_FLAGS = 1 << 11,   // its short form sets them, outside an IT block
    CARRIES = 1 << 12,         // when it sets the flags, it sets C and V too
    IS_COMMUTATIVE = 1 << 13,  // and its short form needs rd to be one of its operands
    IS_TIED = 1 << 14,         // ARMv6-M has it only as rd = rd OP rm, though it does not commute
    IS_SHIFT = 1 << 15,
    IS_PSEUDO = 1 << 16,  // the assembler expands it into real instructions, or into none
    GOES_TO_LABEL = 1 << 17,
} ThumbTraits;

// Whether it has any of the traits.
bool mnemonic_has(ThumbMnemonic mnemonic, unsigned traits);

// Two more than the hardware's numbers, so that the default is "always".
// clang-format off
typedef enum ThumbCondition {
    CONDITION_ALWAYS,
    CONDITION_EQ = 2, CONDITION_NE, CONDITION_HS, CONDITION_LO, CONDITION_MI, CONDITION_PL, CONDITION_VS,
    CONDITION_VC, CONDITION_HI, CONDITION_LS, CONDITION_GE, CONDITION_LT, CONDITION_GT, CONDITION_LE,
} ThumbCondition;
// clang-format on

static inline ThumbCondition opposite_condition(ThumbCondition condition) { return (ThumbCondition)(condition ^ 1); }

// Loads, stores, extensions, branches and the call instruction itself never touch the flags, whatever this says.
typedef enum ThumbFlags {
    FLAGS_ANY,   // nothing reads the flags before they are next set
    FLAGS_SET,   // arithmetic sets N, Z, C and V; a shift N, Z and C; the rest N and Z
    FLAGS_KEEP,  // they are live across this instruction
} ThumbFlags;

typedef enum ThumbShift { SHIFT_LSL, SHIFT_LSR, SHIFT_ASR, SHIFT_ROR } ThumbShift;

// The last two also update rn, and take an immediate; ARMv6-M has them only for ldm and stm.
typedef enum ThumbAddressing { ADDRESS_OFFSET, ADDRESS_PRE_INDEXED, ADDRESS_POST_INDEXED } ThumbAddressing;

// What the host knows about an instruction. None of it costs flash.
typedef struct ThumbNote {
    const Origin *origin;  // NULL in code that has no source
    const char *comment;   // for the listing
    const char *panic;     // what a panic at this svc, or below this call, is about: a member or the class expected
    bool in_loop;          // size passes leave its speed alone

    // The size passes add these, so that a trace can undo their work.
    uint8_t place_in_run;                      // in outlined code: which instruction of the run it is
    const struct ThumbInstructions *outlined;  // on a call of outlined code: the run that stood here
    const struct FoldedTwin *twins;
} ThumbNote;

typedef struct ThumbInstruction {
    ThumbMnemonic mnemonic;
    uint8_t rd, rn, rm, ra;
    bool has_immediate;
    bool never_returns;  // of a call or an svc
    bool is_needed;      // even if nothing reads the register that it writes
    uint8_t shift_amount;
    uint16_t registers;
    int32_t immediate;
    ThumbShift shift;
    ThumbAddressing addressing;
    ThumbFlags flags;
    ThumbCondition condition;  // on ARMv7E-M any real instruction may have one; the assembler adds the `it`
    int label;
    LinkSymbol *symbol;
    const IntList *targets;  // a jump table's labels
    ThumbNote note;
} ThumbInstruction;

typedef struct ThumbInstructions {
    ThumbInstruction *items;
    int count, capacity;
} ThumbInstructions;

// The same instruction in a routine that was folded into this one.
typedef struct FoldedTwin {
    const struct ThumbRoutine *routine;
    const ThumbInstruction *instruction;
    const struct FoldedTwin *next;
} FoldedTwin;

#define IMMEDIATE(value) .has_immediate = true, .immediate = (int32_t)(value)

// The bytes that a real instruction takes, not counting an `it`, or 0 if the CPU cannot encode it.
int thumb_size(Cpu cpu, const ThumbInstruction *instruction);
