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

// "operand" is IMMEDIATE(value), or else rm with its shift. A star marks what only ARMv7E-M has.
// clang-format off
typedef enum ThumbMnemonic {
    THUMB_NOTHING,  // takes no bytes and does nothing

    // rd = rn OP operand. The assembler swaps commutative operands, and trades add for sub, cmp for cmn, and for bic,
    // orr for orn and mov for mvn where the other form holds the immediate.
    THUMB_ADD, THUMB_ADC, THUMB_SUB, THUMB_SBC, THUMB_RSB,
    THUMB_AND, THUMB_ORR, THUMB_EOR, THUMB_BIC, THUMB_ORN /* * */,
    THUMB_LSL, THUMB_LSR, THUMB_ASR, THUMB_ROR,
    THUMB_MUL, THUMB_SDIV /* * */, THUMB_UDIV /* * */,

    THUMB_MOV, THUMB_MVN, THUMB_MOVT /* * */,       // rd, operand
    THUMB_CMP, THUMB_CMN, THUMB_TST, THUMB_TEQ /* * */,  // rn, operand; always set the flags
    THUMB_SXTB, THUMB_SXTH, THUMB_UXTB, THUMB_UXTH, THUMB_REV, THUMB_REV16, THUMB_REVSH, THUMB_CLZ /* * */,  // rd, rm
    THUMB_MLA, THUMB_MLS,      // * rd = ra +- rn * rm
    THUMB_SMULL, THUMB_UMULL,  // * ra:rd = rn * rm, with the low word in rd
    THUMB_UBFX, THUMB_SBFX,    // * rd = `immediate` bits of rn, from bit `shift_amount` up

    // rd, [rn, operand]
    THUMB_LDR, THUMB_LDRB, THUMB_LDRH, THUMB_LDRSB, THUMB_LDRSH, THUMB_STR, THUMB_STRB, THUMB_STRH,
    THUMB_LDRD, THUMB_STRD,  // * rd, ra, [rn, IMMEDIATE]
    THUMB_LDM, THUMB_STM,    // rn, registers; ADDRESS_POST_INDEXED advances rn
    THUMB_PUSH, THUMB_POP,   // registers

    THUMB_BX, THUMB_BLX,              // rm
    THUMB_SVC, THUMB_UDF, THUMB_BKPT,  // IMMEDIATE
    THUMB_NOP,

    // Pseudo-instructions. All reach any distance, and none needs lr to have been saved.
    THUMB_LABEL,               // label
    THUMB_ENTRY,               // symbol: one more way into the routine
    THUMB_LOAD_CONSTANT,       // rd = immediate, plus the address of `symbol` if there is one; obeys `flags`
    THUMB_LOAD_LABEL,          // rd = the address of `label`, with the Thumb bit
    THUMB_BRANCH,              // label, condition
    THUMB_BRANCH_IF_ZERO,      // rn, label; may clobber the flags
    THUMB_BRANCH_IF_NOT_ZERO,  // rn, label; may clobber the flags
    THUMB_CALL,                // symbol; `registers` is 0 if unknown, and has sp if the callee depends on it
    THUMB_TAIL_JUMP,           // symbol, condition; a far one is shorter if `registers` names a low one to clobber
    THUMB_JUMP_TABLE,          // goes to targets[rn], unchecked; on ARMv6-M rn is low, and it and the flags are lost

    // The assembler makes these itself.
    THUMB_B, THUMB_B_WIDE, THUMB_B_IF, THUMB_B_IF_WIDE, THUMB_BL, THUMB_CBZ, THUMB_CBNZ,
    THUMB_IT, THUMB_TBB, THUMB_TBH, THUMB_LDR_LITERAL,
    THUMB_MNEMONIC_COUNT
} ThumbMnemonic;

// Two more than the hardware's numbers, so that the default is "always".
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
