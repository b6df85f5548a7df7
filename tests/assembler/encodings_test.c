// Every row of the table of encodings, with seeded operands, against two judges. GNU as must make the same bytes of our
// spelling, which for the Cortex-M0 also shows that ARMv6-M has the instruction; Capstone must read our bytes as that
// spelling.
#include <capstone/capstone.h>
#include <ctype.h>

#include "tests/assembler/workbench.h"
#include "thumb/asm/encode.h"

enum { DRAWS = 12000, SAMPLES_PER_ROW = 60 };

typedef struct Sample {
    MachineCode code;
    size_t offset;  // of its bytes, or of the `it` before them
} Sample;

typedef struct Samples {
    Arena *arena;
    Cpu cpu;
    LIST(Sample) list;
    Text source, bytes;
    Table counts;  // Encoding -> int
} Samples;

static uint8_t draw_register(uint64_t *state) {
    uint32_t kind = draw(state, 8);
    return (uint8_t)(kind < 4 ? draw(state, 8) : kind < 7 ? draw(state, 16) : THUMB_SP);
}

static int32_t draw_immediate(uint64_t *state) {
    uint32_t byte = draw(state, 256), power = 1U << draw(state, 25);
    uint32_t values[] = {0,
                         draw(state, 8),
                         draw(state, 34),
                         byte,
                         byte * 4,
                         draw(state, 32) * 4,
                         draw(state, power),
                         power - draw(state, 5),
                         byte * power,
                         byte * 0x00010001,
                         byte * 0x01000100,
                         byte * 0x01010101};
    uint32_t value = values[draw(state, COUNT(values))];
    return (int32_t)(draw(state, 4) ? value : -value);
}

static bool is_relative(ThumbMnemonic mnemonic) {
    return (mnemonic >= THUMB_B && mnemonic <= THUMB_CBNZ) || mnemonic == THUMB_LDR_LITERAL;
}

static ThumbInstruction draw_instruction(uint64_t *state, ThumbMnemonic mnemonic) {
    ThumbInstruction drawn = {mnemonic,
                              draw_register(state),
                              draw_register(state),
                              draw_register(state),
                              draw_register(state),
                              .flags = draw(state, 3)};
    bool has_list = mnemonic_has(mnemonic, READS_LIST | WRITES_LIST),
         is_table = mnemonic == THUMB_TBB || mnemonic == THUMB_TBH;
    bool has_condition = mnemonic == THUMB_B_IF || mnemonic == THUMB_B_IF_WIDE;
    if (!draw(state, 3)) drawn.rn = drawn.rd;
    if (draw(state, 2)) drawn.has_immediate = true, drawn.immediate = draw_immediate(state);
    if (!draw(state, 3))
        drawn.shift_amount = draw(state, draw(state, 2) ? 4 : 32), drawn.shift = draw(state, 2) * draw(state, 4);
    if (!draw(state, 3)) drawn.addressing = draw(state, 3);
    if (has_list) drawn.registers = draw(state, draw(state, 2) ? 0x100 : 0x2000) | draw(state, 3) << THUMB_LR;
    if (has_condition || (mnemonic < THUMB_BX && !draw(state, 5))) drawn.condition = CONDITION_EQ + draw(state, 14);
    if (mnemonic == THUMB_BL) drawn.immediate %= 1 << 22;  // GNU as stops here on ARMv6-M, far beyond any flash
    if (is_table) drawn.rn = THUMB_PC, drawn.shift_amount = mnemonic == THUMB_TBH;
    return drawn;
}

// The architecture leaves these unpredictable, and no emitter has a use for them.
static bool is_unpredictable(const ThumbInstruction *drawn) {
    return (drawn->rd == THUMB_SP || drawn->rd == THUMB_PC) && (drawn->rm == THUMB_SP || drawn->rm == THUMB_PC);
}

static int *sample_count(Samples *samples, const MachineCode *code) {
    int *count = table_get(&samples->counts, code->encoding);
    if (!count) table_put(samples->arena, &samples->counts, code->encoding, count = NEW(samples->arena, int));
    return count;
}

static void add_code(Samples *samples, const MachineCode *code) {
    ++*sample_count(samples, code);
    uint8_t bytes[4];
    int32_t distance = code->instruction.immediate + 4;
    if (code->instruction.mnemonic == THUMB_LDR_LITERAL) distance -= (int)(samples->bytes.length % 4);
    print_machine_code(&samples->source, code, format_text(samples->arena, ".%+d", distance));
    text_print(&samples->source, "\n");
    store_machine_code(bytes, code);
    PUSH(samples->arena, samples->list, (Sample){*code, samples->bytes.length});
    text_append(&samples->bytes, bytes, (size_t)code->size);
}

static void add_sample(Samples *samples, const MachineCode *code) {
    const ThumbInstruction *instruction = &code->instruction;
    if (*sample_count(samples, code) >= SAMPLES_PER_ROW) return;
    if (instruction->condition && !is_relative(instruction->mnemonic)) {
        MachineCode it;
        encode_thumb(samples->cpu,
                     &(ThumbInstruction){THUMB_IT, IMMEDIATE((instruction->condition - CONDITION_EQ) << 4 | 8)}, &it);
        add_code(samples, &it);
    }
    add_code(samples, code);
}

static void draw_samples(Samples *samples) {
    uint64_t state = 1;
    text_print(&samples->source, ".syntax unified\n.cpu cortex-m%d\n.thumb\n.balign 4\n",
               samples->cpu == CPU_CORTEX_M0 ? 0 : 4);
    for (ThumbMnemonic mnemonic = 0; mnemonic < THUMB_MNEMONIC_COUNT; mnemonic++) {
        for (int i = 0; i < DRAWS && mnemonic != THUMB_IT; i++) {
            ThumbInstruction drawn = draw_instruction(&state, mnemonic);
            MachineCode code;
            if (encode_thumb(samples->cpu, &drawn, &code) && !is_unpredictable(&code.instruction))
                add_sample(samples, &code);
        }
    }
}

static const char *find_missed_row(const Samples *samples) {
    for (ThumbMnemonic mnemonic = 0; mnemonic < THUMB_MNEMONIC_COUNT; mnemonic++)
        for (const Encoding *row = encodings_of(mnemonic); row && row->name; row++)
            if (row->cpu <= samples->cpu && !table_get(&samples->counts, row))
                return format_text(samples->arena, "no sample of %s 0x%x", row->name, row->bits);
    return NULL;
}

static const char *spell(Arena *arena, const MachineCode *code, const char *target) {
    Text text = {.arena = arena};
    print_machine_code(&text, code, target);
    return text_string(&text);
}

static const char *compare_with_gnu(const Samples *samples) {
    Text bytes = assemble_with_gnu(samples->arena, samples->source);
    if (!bytes.length) return "it refuses our spelling";
    FOR_EACH (Sample, sample, samples->list)
        if (sample.offset + (size_t)sample.code.size > bytes.length ||
            memcmp(bytes.bytes + sample.offset, samples->bytes.bytes + sample.offset, (size_t)sample.code.size) != 0)
            return format_text(samples->arena, "it encodes '%s' otherwise", spell(samples->arena, &sample.code, "."));
    return NULL;
}

// Drops what is only a matter of style: `.w`, a zero offset, the base of numbers, and a repeated register.
static const char *normalise(Arena *arena, const char *text) {
    Text words = {.arena = arena};
    const char *previous = "";
    for (char *word = strtok(format_text(arena, "%s", text), " ,#[]{}"); word; word = strtok(NULL, " ,#[]{}")) {
        word[strcspn(word, ".")] = 0;
        if (isdigit(*word) || *word == '-') word = format_text(arena, "%u", (uint32_t)strtoll(word, NULL, 0));
        if (strcmp(word, "ip") == 0) word = "r12";
        if (strcmp(word, "0") != 0 && strcmp(word, previous) != 0) text_print(&words, "%s ", word);
        previous = word;
    }
    return text_string(&words);
}

// Capstone's other spellings of what we write.
static const char *respell(Arena *arena, const Sample *sample, const char *ours) {
    const ThumbInstruction *said = &sample->code.instruction;
    bool is_short = sample->code.size == 2;
    bool adds_sp = said->mnemonic == THUMB_ADD && !said->has_immediate && said->rm == THUMB_SP;
    if (is_short && (said->mnemonic == THUMB_MUL || adds_sp))
        return format_text(arena, "%s,%.*s", ours, (int)strcspn(strchr(ours, ' '), ","), strchr(ours, ' '));
    if (said->mnemonic == THUMB_MOV && said->shift_amount) {
        const char *shift = strrchr(ours, ',');
        return format_text(arena, "%.3s%.*s,%s", shift + 2, (int)(shift - ours - 3), ours + 3, shift + 5);
    }
    if (said->mnemonic == THUMB_UDF && said->immediate == 254) return "trap";
    return ours;
}

static const char *compare_with_capstone(const Samples *samples) {
    enum { BASE = 1 << 26 };
    Arena *arena = samples->arena;
    const char *fault = NULL;
    csh handle;
    cs_insn *decoded;
    cs_open(CS_ARCH_ARM, CS_MODE_THUMB | CS_MODE_MCLASS, &handle);
    cs_option(handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_NOREGNAME);
    size_t count = cs_disasm(handle, (const uint8_t *)samples->bytes.bytes, samples->bytes.length, BASE, 0, &decoded);
    FOR_EACH (Sample, sample, samples->list) {
        int32_t offset = sample.code.instruction.immediate;
        const char *target = sample.code.instruction.mnemonic == THUMB_LDR_LITERAL
                                 ? format_text(arena, "[pc, #%d]", offset)
                                 : format_text(arena, "#%d", (int)(BASE + 4U + sample.offset + (uint32_t)offset));
        const char *ours = respell(arena, &sample, spell(arena, &sample.code, target));
        const char *theirs = (size_t)sample_index < count ? format_text(arena, "%s %s", decoded[sample_index].mnemonic,
                                                                        decoded[sample_index].op_str)
                                                          : "nothing";
        if (strcmp(normalise(arena, ours), normalise(arena, theirs)) == 0) continue;
        fault = format_text(arena, "it reads '%s' as '%s'", ours, theirs);
        break;
    }
    cs_free(decoded, count);
    cs_close(&handle);
    return fault;
}

// What is asked for, and the smallest instruction with that effect on each processor; "" if there is none.
static const struct {
    ThumbInstruction asked;
    const char *chosen[2];
} choices[] = {
    {{THUMB_ADD, .rd = 0, .rn = 1, IMMEDIATE(-3)}, {"subs r0, r1, #3", "subs r0, r1, #3"}},
    {{THUMB_ADD, .rd = 0, .rn = 1, IMMEDIATE(8)}, {"", "add.w r0, r1, #8"}},
    {{THUMB_ADD, .rd = 0, .rn = 1, IMMEDIATE(4095)}, {"", "addw r0, r1, #4095"}},
    {{THUMB_ADD, .rd = 0, .rn = 1, IMMEDIATE(4095), .flags = FLAGS_SET}, {"", ""}},
    {{THUMB_ADD, .rd = 0, .rn = 0, IMMEDIATE(1), .flags = FLAGS_KEEP}, {"", "add.w r0, r0, #1"}},
    {{THUMB_ADD, .rd = 0, .rn = 1, .rm = 0, .flags = FLAGS_KEEP}, {"add r0, r1", "add r0, r1"}},
    {{THUMB_ADD, .rd = 0, .rn = 0, IMMEDIATE(1), .condition = CONDITION_EQ}, {"", "addeq r0, #1"}},
    {{THUMB_ADD, .rd = 8, .rn = 1, IMMEDIATE(0)}, {"mov r8, r1", "mov r8, r1"}},
    {{THUMB_SUB, .rd = 0, .rn = 1, .rm = 0, .flags = FLAGS_KEEP}, {"", "sub.w r0, r1, r0"}},
    {{THUMB_AND, .rd = 0, .rn = 1, .rm = 0}, {"ands r0, r1", "ands r0, r1"}},
    {{THUMB_AND, .rd = 0, .rn = 1, IMMEDIATE(-2)}, {"", "bic.w r0, r1, #1"}},
    {{THUMB_ORR, .rd = 0, .rn = 1, IMMEDIATE(-2)}, {"", "orn r0, r1, #1"}},
    {{THUMB_BIC, .rd = 0, .rn = 1, .rm = 0}, {"", "bic.w r0, r1, r0"}},
    {{THUMB_MUL, .rd = 0, .rn = 1, .rm = 2, .flags = FLAGS_SET}, {"", ""}},
    {{THUMB_MOV, .rd = 0, IMMEDIATE(-1)}, {"", "mov.w r0, #0xffffffff"}},
    {{THUMB_MOV, .rd = 0, IMMEDIATE(-3)}, {"", "mvn.w r0, #2"}},
    {{THUMB_MOV, .rd = 0, IMMEDIATE(1), .flags = FLAGS_KEEP}, {"", "mov.w r0, #1"}},
    {{THUMB_MOV, .rd = 0, .rm = 1, .shift = SHIFT_ASR, .shift_amount = 1}, {"asrs r0, r1, #1", "asrs r0, r1, #1"}},
    {{THUMB_CMP, .rn = 0, IMMEDIATE(-1)}, {"", "cmp.w r0, #0xffffffff"}},
    {{THUMB_CMP, .rn = 0, IMMEDIATE(-2)}, {"", "cmn.w r0, #2"}},
    {{THUMB_LDR, .rd = 0, .rn = 1, IMMEDIATE(124)}, {"ldr r0, [r1, #124]", "ldr r0, [r1, #124]"}},
    {{THUMB_LDR, .rd = 0, .rn = 1, IMMEDIATE(128)}, {"", "ldr.w r0, [r1, #128]"}},
    {{THUMB_PUSH, .registers = 1 << 8}, {"", "str.w r8, [sp, #-4]!"}},
    {{THUMB_CBZ, .rn = 0, IMMEDIATE(0)}, {"", "cbz r0, ."}},
};

static const char *check_choices(Arena *arena, Cpu cpu) {
    for (int i = 0; i < COUNT(choices); i++) {
        MachineCode code;
        const char *chosen = encode_thumb(cpu, &choices[i].asked, &code) ? spell(arena, &code, ".") : "";
        if (strcmp(chosen, choices[i].chosen[cpu]) != 0)
            return format_text(arena, "row %d gives '%s', not '%s'", i, chosen, choices[i].chosen[cpu]);
    }
    return NULL;
}

int main(void) {
    bool passed = true;
    for (Cpu cpu = CPU_CORTEX_M0; cpu <= CPU_CORTEX_M4; cpu++) {
        Arena arena = {0};
        const Board *board = board_with(cpu);
        Samples samples = {&arena, cpu, .source = {.arena = &arena}, .bytes = {.arena = &arena}};
        draw_samples(&samples);
        passed &= report_case("every encoding has samples", board, find_missed_row(&samples));
        passed &= report_case("GNU as gives the same bytes", board, compare_with_gnu(&samples));
        passed &= report_case("Capstone reads the same instructions", board, compare_with_capstone(&samples));
        passed &= report_case("the smallest equivalent is chosen", board, check_choices(&arena, cpu));
        arena_release(&arena);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
