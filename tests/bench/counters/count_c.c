// Runs an ARM ELF file on a board's processor, from its entry point to that function's return.
// usage: count_c PROGRAM.elf BOARD
// stdout: what the program prints. stderr: one JSON line of counts.
#include <elf.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/bench/counters/cycles.h"

enum {
    RETURN_TRAP = 0x100,
    EXCEPTION_SVC = 2,
    STEP_LIMIT = 1000000000,
};

static _Noreturn void die(const char *why) {
    fprintf(stderr, "count_c: %s\n", why);
    exit(1);
}

static void check(uc_err error) {
    if (error) die(uc_strerror(error));
}

static uint32_t get_register(uc_engine *uc, int id) {
    uint32_t value;
    check(uc_reg_read(uc, id, &value));
    return value;
}

static void set_register(uc_engine *uc, int id, uint32_t value) { check(uc_reg_write(uc, id, &value)); }

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *count) {
    (void)uc, (void)address, (void)size;
    if (++*(uint32_t *)count > STEP_LIMIT) die("step limit reached");
}

static void on_exception(uc_engine *uc, uint32_t number, void *unused) {
    (void)unused;
    if (number != EXCEPTION_SVC) die("CPU exception");
    putchar((int)get_register(uc, UC_ARM_REG_R0));
}

// Copies the file's segments into memory and returns its entry point.
static uint32_t load(uc_engine *uc, const char *path) {
    static _Alignas(Elf32_Ehdr) char image[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) die("cannot open the program");
    size_t size = fread(image, 1, sizeof image, file);
    fclose(file);
    if (size == sizeof image || memcmp(image, ELFMAG, SELFMAG) != 0) die("not an ELF file under 1 MB");
    const Elf32_Ehdr *header = (const Elf32_Ehdr *)image;
    const Elf32_Phdr *segments = (const Elf32_Phdr *)(image + header->e_phoff);
    for (const Elf32_Phdr *segment = segments; segment < segments + header->e_phnum; segment++)
        if (segment->p_type == PT_LOAD)
            check(uc_mem_write(uc, segment->p_vaddr, image + segment->p_offset, segment->p_filesz));
    return header->e_entry;
}

int main(int argc, char **argv) {
    if (argc != 3) die("usage: count_c PROGRAM.elf BOARD");
    const Board *board = find_board(argv[2]);
    if (!board) die("unknown board");
    uc_engine *uc;
    check(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &uc));  // UC_MODE_MCLASS would force a Cortex-M33
    check(uc_ctl_set_cpu_model(uc, board->cpu == CPU_CORTEX_M0 ? UC_CPU_ARM_CORTEX_M0 : UC_CPU_ARM_CORTEX_M4));
    check(uc_mem_map(uc, board->flash_start, board->flash_size, UC_PROT_READ | UC_PROT_EXEC));
    check(uc_mem_map(uc, RAM_START, board->ram_size, UC_PROT_READ | UC_PROT_WRITE));
    uint32_t entry = load(uc, argv[1]), count = 0;
    static CycleCounter counter = {.is_counting = true};
    attach_cycle_counter(&counter, uc, board);
    uc_hook hook;
    check(uc_hook_add(uc, &hook, UC_HOOK_CODE, on_instruction, &count, 1, 0));
    check(uc_hook_add(uc, &hook, UC_HOOK_INTR, on_exception, NULL, 1, 0));
    set_register(uc, UC_ARM_REG_SP, RAM_START + board->ram_size);
    set_register(uc, UC_ARM_REG_LR, RETURN_TRAP | 1);
    check(uc_emu_start(uc, entry | 1, RETURN_TRAP, 0, 0));
    if (get_register(uc, UC_ARM_REG_PC) != RETURN_TRAP) die("the program stopped before returning");
    fprintf(stderr, "{\"instructions\":%u,\"cycles\":%" PRIu64 "}\n", count, counter.cycles);
}
