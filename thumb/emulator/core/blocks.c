// Decodes basic blocks and prices them by the instruction timings in Arm's Cortex-M0 and Cortex-M4 manuals.
#include "thumb/emulator/core/blocks.h"

#include <capstone/capstone.h>
#include <stdlib.h>

typedef enum CostClass {
    COST_PLAIN,
    COST_LOAD,
    COST_STORE,
    COST_QUICK_STORE,  // at a constant offset
    COST_IF_THEN,      // after a 16-bit instruction, into which the M4 folds it
    COST_PAIR,
    COST_MULTIPLE,  // and one more for each register
    COST_CALL,
    COST_DIVIDE,
    COST_TABLE_BRANCH,
    COST_SYSTEM,
    COST_SLEEP,
    COST_CLASS_COUNT
} CostClass;

typedef struct Timings {
    uint8_t cycles[COST_CLASS_COUNT];
    uint8_t after_load;  // a single load or store that follows a load of anything but its address
    uint8_t refill;      // of the pipeline, after a branch
} Timings;

// Where the M4's manual gives a range, this takes the middle: 1 to 3 for a refill, and 2 to 12 for a division.
static const Timings timings[] = {
    [CPU_CORTEX_M0] = {{[COST_PLAIN] = 1,
                        [COST_LOAD] = 2,
                        [COST_STORE] = 2,
                        [COST_QUICK_STORE] = 2,
                        [COST_MULTIPLE] = 1,
                        [COST_CALL] = 2,
                        [COST_SYSTEM] = 4,
                        [COST_SLEEP] = 2},
                       .after_load = 2,
                       .refill = 2},
    [CPU_CORTEX_M4] = {{[COST_PLAIN] = 1,
                        [COST_LOAD] = 2,
                        [COST_STORE] = 2,
                        [COST_QUICK_STORE] = 1,
                        [COST_IF_THEN] = 0,
                        [COST_PAIR] = 3,
                        [COST_MULTIPLE] = 1,
                        [COST_CALL] = 1,
                        [COST_DIVIDE] = 7,
                        [COST_TABLE_BRANCH] = 2,
                        [COST_SYSTEM] = 2,
                        [COST_SLEEP] = 1},
                       .after_load = 1,
                       .refill = 2},
};

static const uint8_t cost_classes[ARM_INS_ENDING] = {
    [ARM_INS_LDR] = COST_LOAD,     [ARM_INS_LDRB] = COST_LOAD,        [ARM_INS_LDRH] = COST_LOAD,
    [ARM_INS_LDRSB] = COST_LOAD,   [ARM_INS_LDRSH] = COST_LOAD,       [ARM_INS_STR] = COST_STORE,
    [ARM_INS_STRB] = COST_STORE,   [ARM_INS_STRH] = COST_STORE,       [ARM_INS_LDRD] = COST_PAIR,
    [ARM_INS_STRD] = COST_PAIR,    [ARM_INS_LDM] = COST_MULTIPLE,     [ARM_INS_LDMDB] = COST_MULTIPLE,
    [ARM_INS_STM] = COST_MULTIPLE, [ARM_INS_STMDB] = COST_MULTIPLE,   [ARM_INS_PUSH] = COST_MULTIPLE,
    [ARM_INS_POP] = COST_MULTIPLE, [ARM_INS_BL] = COST_CALL,          [ARM_INS_SDIV] = COST_DIVIDE,
    [ARM_INS_UDIV] = COST_DIVIDE,  [ARM_INS_TBB] = COST_TABLE_BRANCH, [ARM_INS_TBH] = COST_TABLE_BRANCH,
    [ARM_INS_MRS] = COST_SYSTEM,   [ARM_INS_MSR] = COST_SYSTEM,       [ARM_INS_DMB] = COST_SYSTEM,
    [ARM_INS_DSB] = COST_SYSTEM,   [ARM_INS_ISB] = COST_SYSTEM,       [ARM_INS_WFI] = COST_SLEEP,
    [ARM_INS_WFE] = COST_SLEEP,
};

typedef struct Decoded {
    cs_insn *instructions;
    size_t count;
} Decoded;

void open_blocks(BasicBlocks *blocks, Machine *machine) {
    *blocks = (BasicBlocks){.machine = machine, .address_mask = machine_board(machine)->flash_size - 1};
    blocks->by_address = NEW_ARRAY(machine->arena, BasicBlock *, machine_board(machine)->flash_size / 2);
    REQUIRE(cs_open(CS_ARCH_ARM, CS_MODE_THUMB | CS_MODE_MCLASS, &blocks->decoder) == CS_ERR_OK);
    cs_option(blocks->decoder, CS_OPT_DETAIL, CS_OPT_ON);
}

void close_blocks(BasicBlocks *blocks) { cs_close(&blocks->decoder); }

static Decoded decode(const BasicBlocks *blocks, const BasicBlock *block) {
    Decoded decoded = {0};
    const uint8_t *code = memory_bytes(blocks->machine, block->address, block->size);
    if (code) decoded.count = cs_disasm(blocks->decoder, code, block->size, block->address, 0, &decoded.instructions);
    return decoded;
}

static bool is_on_stack(const cs_insn *instruction) {
    return instruction->id == ARM_INS_PUSH || instruction->id == ARM_INS_POP;
}

static int listed_registers(const cs_insn *instruction) {
    return instruction->detail->arm.op_count - !is_on_stack(instruction);
}

static int instruction_cycles(const BasicBlocks *blocks, Decoded decoded, size_t index) {
    const Timings *timing = &timings[machine_board(blocks->machine)->cpu];
    const cs_insn *instruction = &decoded.instructions[index];
    CostClass class = cost_classes[instruction->id];
    if (class == COST_MULTIPLE) return timing->cycles[class] + listed_registers(instruction);
    if (instruction->id == ARM_INS_IT && index && instruction[-1].size == 2) return timing->cycles[COST_IF_THEN];
    if (class != COST_LOAD && class != COST_STORE) return timing->cycles[class];
    arm_op_mem place = instruction->detail->arm.operands[1].mem;
    if (class == COST_STORE && !place.index) return timing->cycles[COST_QUICK_STORE];
    if (!index || cost_classes[instruction[-1].id] != COST_LOAD) return timing->cycles[class];
    int loaded = instruction[-1].detail->arm.operands[0].reg;
    return loaded == (int)place.base || loaded == (int)place.index ? timing->cycles[class] : timing->after_load;
}

static bool is_in_armv6m(const cs_insn *instruction) {
    CostClass class = cost_classes[instruction->id];
    if (instruction->size == 4) return class == COST_CALL || class == COST_SYSTEM;
    return instruction->id != ARM_INS_CBZ && instruction->id != ARM_INS_CBNZ && instruction->id != ARM_INS_IT;
}

static bool always_branches(const cs_insn *instruction) {
    const cs_arm *arm = &instruction->detail->arm;
    bool is_jump = instruction->id == ARM_INS_B || instruction->id == ARM_INS_BL || instruction->id == ARM_INS_BX ||
                   instruction->id == ARM_INS_BLX || instruction->id == ARM_INS_POP;
    if (instruction->id == ARM_INS_POP && arm->operands[arm->op_count - 1].reg != ARM_REG_PC) return false;
    return is_jump && arm->cc == ARM_CC_AL;
}

static void price_block(const BasicBlocks *blocks, BasicBlock *block) {
    Machine *machine = blocks->machine;
    Cpu cpu = machine_board(machine)->cpu;
    Decoded decoded = decode(blocks, block);
    for (size_t i = 0; i < decoded.count; i++) {
        const cs_insn *instruction = &decoded.instructions[i];
        if (cpu == CPU_CORTEX_M0 && !is_in_armv6m(instruction))
            stop_machine(machine, "the Cortex-M0 does not have the instruction '%s %s' at 0x%x", instruction->mnemonic,
                         instruction->op_str, (uint32_t)instruction->address);
        block->instructions++;
        block->cycles += instruction_cycles(blocks, decoded, i);
        // An M4 fetches from RAM over its slower system bus. MakeCode's routine for light strips is timed for that.
        if (cpu == CPU_CORTEX_M4 && ram_bytes(machine, block->address, 1)) block->cycles++;
    }
    if (decoded.count) {
        block->branch_cycles = timings[cpu].refill;
        block->falls_through = !always_branches(&decoded.instructions[decoded.count - 1]);
    }
    cs_free(decoded.instructions, decoded.count);
}

BasicBlock *decode_block(BasicBlocks *blocks, uint32_t address, uint32_t size) {
    BasicBlock **slot = block_slot(blocks, address);
    for (BasicBlock *block = *slot; block; block = block->next_in_slot)
        if (block->address == address && block->size == size) return block;
    Machine *machine = blocks->machine;
    BasicBlock *block = NEW(machine->arena, BasicBlock);
    *block = (BasicBlock){.address = address, .size = size, .next_in_slot = *slot};
    price_block(blocks, block);
    PUSH(machine->arena, blocks->all, block);
    return *slot = block;
}

static uint32_t register_value(const CpuState *state, int name) {
    if (name >= ARM_REG_R0 && name <= ARM_REG_R12) return state->registers[name - ARM_REG_R0];
    return name == ARM_REG_SP ? state->registers[CPU_SP] : name == ARM_REG_LR ? state->registers[CPU_LR] : 0;
}

static bool touches(const cs_insn *instruction, const CpuState *state, uint32_t address) {
    const cs_arm *arm = &instruction->detail->arm;
    CostClass class = cost_classes[instruction->id];
    if (class == COST_MULTIPLE) {
        uint32_t size = 4 * listed_registers(instruction);
        uint32_t base = register_value(state, is_on_stack(instruction) ? ARM_REG_SP : arm->operands[0].reg);
        bool descends =
            instruction->id == ARM_INS_PUSH || instruction->id == ARM_INS_STMDB || instruction->id == ARM_INS_LDMDB;
        return address - (descends ? base - size : base) < size;
    }
    for (const cs_arm_op *operand = arm->operands; operand < arm->operands + arm->op_count; operand++) {
        if (operand->type != ARM_OP_MEM) continue;
        uint32_t start = register_value(state, operand->mem.base) + operand->mem.disp +
                         (register_value(state, operand->mem.index) << operand->shift.value);
        return address - start < (class == COST_PAIR ? 8U : 4U);
    }
    return false;
}

uint32_t find_access(const BasicBlocks *blocks, const BasicBlock *block, const CpuState *state, uint32_t address) {
    Decoded decoded = decode(blocks, block);
    size_t index = 0;
    while (index < decoded.count && !touches(&decoded.instructions[index], state, address)) index++;
    uint32_t found = index < decoded.count ? (uint32_t)decoded.instructions[index].address : block->address;
    cs_free(decoded.instructions, decoded.count);
    return found;
}

static int compare_addresses(const void *left, const void *right) {
    uint32_t a = ((const AddressCost *)left)->address, b = ((const AddressCost *)right)->address;
    return (a > b) - (a < b);
}

// Blocks overlap wherever code both falls into a label and jumps to it.
static void merge_costs(EmulatorResult *result) {
    AddressCost *costs = result->costs.items;
    if (!costs) return;
    qsort(costs, result->costs.count, sizeof *costs, compare_addresses);
    int last = 0;
    for (int i = 1; i < result->costs.count; i++) {
        if (costs[i].address != costs[last].address) {
            costs[++last] = costs[i];
            continue;
        }
        costs[last].executions += costs[i].executions;
        costs[last].cycles += costs[i].cycles;
    }
    result->costs.count = last + 1;
}

void list_costs(const BasicBlocks *blocks, EmulatorResult *result) {
    FOR_EACH (BasicBlock *, block, blocks->all) {
        Decoded decoded = decode(blocks, block);
        for (size_t i = 0; i < decoded.count && block->runs; i++) {
            uint64_t cycles = block->runs * instruction_cycles(blocks, decoded, i);
            if (i == 0) cycles += block->exception_cycles;
            if (i + 1 == decoded.count) cycles += block->branches * block->branch_cycles;
            uint32_t address = (uint32_t)decoded.instructions[i].address;
            PUSH(blocks->machine->arena, result->costs, (AddressCost){address, block->runs, cycles});
        }
        cs_free(decoded.instructions, decoded.count);
    }
    merge_costs(result);
}
