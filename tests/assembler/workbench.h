// For the tests of machine code: build routines by hand, link them, run them on Unicorn and judge them with GNU as.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>
#include <unistd.h>

#include "thumb/image/listing.h"
#include "thumb/library/embedded.h"
#include "thumb/link/linker.h"
#include "thumb/shrink/shrink.h"
#include "tools/cli/diagnostics.h"

#define NO_PASSES UINT64_MAX
#define ONLY(optimization) (~(UINT64_C(1) << OPTIMIZE_##optimization))

typedef struct Workbench {
    Arena *arena;
    const Board *board;
    Assembly *assembly;
    ThumbData *roots;
    ThumbRoutine *routine;  // the one being written
    ThumbNote note;         // given to each instruction
} Workbench;

static inline const Board *board_with(Cpu cpu) {
    return &boards[cpu == CPU_CORTEX_M0 ? BOARD_MICROBIT_V1 : BOARD_MICROBIT_V2];
}

// The image never boots, so its `program_main` is only a list that keeps the routines in.
static inline Workbench open_workbench(Arena *arena, const Board *board) {
    Assembly *assembly = new_assembly(arena, board->cpu);
    append_zeros(assembly, define_data(assembly, shared_symbol(assembly, "statics"), DATA_ZEROED), 16);
    return (Workbench){arena, board, assembly,
                       .roots = define_data(assembly, shared_symbol(assembly, "program_main"), DATA_LITERAL)};
}

static inline LinkSymbol *named(const Workbench *bench, const char *name) {
    return shared_symbol(bench->assembly, name);
}

static inline void begin_routine(Workbench *bench, const char *name) {
    bench->routine = define_routine(bench->assembly, named(bench, name), ROUTINE_FUNCTION);
    append_address(bench->assembly, bench->roots, bench->routine->symbol, 0);
}

static inline void put_instruction(Workbench *bench, ThumbInstruction instruction) {
    instruction.note = bench->note;
    append_instruction(bench->assembly, bench->routine, instruction);
}

// These write to the `bench` in scope.
#define PUT(name, ...) put_instruction(bench, (ThumbInstruction){.mnemonic = THUMB_##name, __VA_ARGS__})
#define LABEL(number) PUT(LABEL, .label = (number))
#define BRANCH(when, number) PUT(BRANCH, .condition = CONDITION_##when, .label = (number))
#define ADD(number, value) PUT(ADD, .rd = (number), .rn = (number), IMMEDIATE(value))
#define MOVE(number, value) PUT(LOAD_CONSTANT, .rd = (number), IMMEDIATE(value))
#define CALL(name) PUT(CALL, .symbol = named(bench, name))
#define ENTER() PUT(PUSH, .registers = 1 << 4 | 1 << THUMB_LR)
#define LEAVE() PUT(POP, .registers = 1 << 4 | 1 << THUMB_PC)
#define RETURN() PUT(BX, .rm = THUMB_LR)

static inline Image *link_workbench(const Workbench *bench, uint64_t disabled) {
    const EmbeddedFile *runtime = embedded_file(format_text(bench->arena, "runtime/%s.o", bench->board->name));
    Log log = {.arena = bench->arena};
    CompileOptions passes = {.disabled = disabled};
    LinkOptions options = {bench->board, runtime->bytes, runtime->size,
                           .shares_pools = is_enabled(&passes, OPTIMIZE_SHARED_POOLS)};
    Linker *linker = begin_link(bench->assembly, &options, &log);
    shrink_assembly(bench->assembly, &passes);
    Image *image = finish_link(linker);
    print_log(stdout, &log);
    REQUIRE(!log.error_count);
    return image;
}

typedef struct Registers {
    uint32_t r[8];
} Registers;

static inline uc_engine *load_processor(const Image *image) {
    uc_engine *engine;
    REQUIRE(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &engine) == UC_ERR_OK);
    uc_mem_map(engine, image->board->flash_start, image->board->flash_size, UC_PROT_READ | UC_PROT_EXEC);
    uc_mem_map(engine, RAM_START, image->board->ram_size, UC_PROT_READ | UC_PROT_WRITE);
    uc_mem_write(engine, image->board->flash_start, image->segments.items[0].bytes, image->segments.items[0].size);
    return engine;
}

// Returns whether the routine came back, with the stack as it was.
static inline bool run_routine(uc_engine *engine, const Image *image, const char *name, Registers *registers) {
    enum { INSTRUCTION_LIMIT = 1000000 };
    uint32_t stack = RAM_START + image->board->stack_size,
             home = image->board->flash_start + image->board->flash_size - 3, pc, sp;
    for (int i = 0; i < COUNT(registers->r); i++) uc_reg_write(engine, UC_ARM_REG_R0 + i, &registers->r[i]);
    uc_reg_write(engine, UC_ARM_REG_SP, &stack);
    uc_reg_write(engine, UC_ARM_REG_LR, &home);
    uc_err error = uc_emu_start(engine, find_image_symbol(image, name)->address | 1, home - 1, 0, INSTRUCTION_LIMIT);
    for (int i = 0; i < COUNT(registers->r); i++) uc_reg_read(engine, UC_ARM_REG_R0 + i, &registers->r[i]);
    uc_reg_read(engine, UC_ARM_REG_PC, &pc);
    uc_reg_read(engine, UC_ARM_REG_SP, &sp);
    return error == UC_ERR_OK && pc == home - 1 && sp == stack;
}

// The bytes that GNU as makes of the text; none if it refuses it or warns.
static inline Text assemble_with_gnu(Arena *arena, Text source) {
    char folder[] = "build/assembler.XXXXXX", buffer[4096];
    REQUIRE(mkdtemp(folder));
    FILE *file = fopen(format_text(arena, "%s/x.s", folder), "w");
    fwrite(source.bytes, 1, source.length, file);
    fclose(file);
    // NOLINTNEXTLINE(cert-env33-c): the command is fixed
    FILE *pipe = popen(format_text(arena,
                                   "(cd %s && arm-none-eabi-as --fatal-warnings x.s -o x.o && "
                                   "arm-none-eabi-objcopy -O binary x.o x.bin && cat x.bin); rm -r %s",
                                   folder, folder),
                       "r");
    Text bytes = {.arena = arena};
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, pipe));) text_append(&bytes, buffer, size);
    pclose(pipe);
    return bytes;
}

static inline bool gnu_agrees_with_listing(Arena *arena, const Image *image) {
    Text listing = {.arena = arena};
    write_listing(&listing, image);
    Text bytes = assemble_with_gnu(arena, listing);
    ImageSegment flash = image->segments.items[0];
    return bytes.length == flash.size && memcmp(bytes.bytes, flash.bytes, flash.size) == 0;
}

// `fault` is NULL if the case passed. Returns whether it did.
static inline bool report_case(const char *name, const Board *board, const char *fault) {
    printf("%s %s on %s%s%s\n", fault ? "FAIL" : "ok", name, board->name, fault ? ": " : "", fault ? fault : "");
    return !fault;
}

static inline uint32_t draw(uint64_t *state, uint32_t limit) {
    *state = hash_word(*state + 1, 0x5851f42d);
    return (uint32_t)(*state >> 8) % limit;
}
