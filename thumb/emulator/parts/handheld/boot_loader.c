// What a handheld's UF2 boot loader does for a program: it holds the configuration, and decides after each reset
// whether the program runs. A run begins as if the image had just been copied to the drive.
#include "runtime/chips/handheld/boot_loader.h"

#include <string.h>

#include "thumb/emulator/core/machine.h"
#include "thumb/emulator/parts/handheld/parts.h"

// Where this model keeps its configuration block, from the start of flash.
enum { BLOCK_OFFSET = 0x1000, PAIR_LIMIT = 100 };

typedef struct BootLoader {
    Machine *machine;
    Stm *stm;
} BootLoader;

static uint32_t *flash_words(Machine *machine, uint32_t address) {
    return (uint32_t *)flash_bytes(machine, address, 4);
}
static uint32_t block_address(const Machine *machine) { return machine_board(machine)->flash_start + BLOCK_OFFSET; }

static void set_configuration(Machine *machine, ConfigPair given) {
    ConfigPair *pair = (ConfigPair *)(flash_words(machine, block_address(machine)) + CONFIGURATION_HEADING_WORDS);
    for (int left = PAIR_LIMIT; left && pair->key && pair->key != given.key; left--) pair++;
    *pair = given;
}

static void write_configuration(const BootLoader *loader) {
    Machine *machine = loader->machine;
    const Handheld *device = machine_board(machine)->handheld;
    uint32_t address = block_address(machine), *block = flash_words(machine, address);
    memset(block, 0, 4 * CONFIGURATION_HEADING_WORDS + (PAIR_LIMIT + 2) * sizeof(ConfigPair));
    block[0] = CONFIGURATION_MAGIC_0;
    block[1] = CONFIGURATION_MAGIC_1;
    for (const ConfigPair *pair = device->configuration; pair->key; pair++) set_configuration(machine, *pair);
    StmBootInformation information = {{STM_BOOT_MAGIC_0, STM_BOOT_MAGIC_1},
                                      address + 4 * CONFIGURATION_HEADING_WORDS,
                                      device->crystal_megahertz * 1000000};
    if (loader->stm)
        memcpy(flash_words(machine, STM_BOOT_INFORMATION), &information, sizeof information);
    else
        *flash_words(machine, SAMD_CONFIGURATION_POINTER) = address;
}

typedef enum Outcome { RUNS_PROGRAM, SHOWS_DRIVE, SLEEPS } Outcome;

// One that shows its drive asks for the program, so that a second press of reset runs that.
static Outcome steer_stm(Stm *stm, bool is_power_on) {
    bool is_asked = stm_backup(stm, 0) == STM_BOOT_RUN;
    if (is_asked && stm_backup(stm, 1) == STM_BOOT_SLEEP) {
        stm_set_backup(stm, 1, 0);
        return SLEEPS;
    }
    stm_set_backup(stm, 0, is_power_on || is_asked ? 0 : STM_BOOT_RUN);
    return is_power_on || is_asked ? RUNS_PROGRAM : SHOWS_DRIVE;
}

static Outcome steer_samd(Machine *machine, bool is_power_on) {
    uint32_t *request = (uint32_t *)ram_bytes(machine, SAMD_BOOT_WORD, 4);
    uint32_t mark = *flash_words(machine, machine_board(machine)->image_start + SAMD_SINGLE_RESET_OFFSET);
    bool stays = !is_power_on && (mark == SAMD_SINGLE_RESET ? *request != SAMD_BOOT_RUN : *request == SAMD_BOOT_STAY);
    *request = stays ? SAMD_BOOT_RUN : 0;
    return stays ? SHOWS_DRIVE : RUNS_PROGRAM;
}

static void boot(void *context, bool is_power_on) {
    BootLoader *loader = context;
    Machine *machine = loader->machine;
    switch (loader->stm ? steer_stm(loader->stm, is_power_on) : steer_samd(machine, is_power_on)) {
    case RUNS_PROGRAM: start_processor(machine, machine_board(machine)->image_start); break;
    case SHOWS_DRIVE: trace_event(machine, "boot loader"); break;
    case SLEEPS: trace_event(machine, "power off"); break;
    }
}

static void set_reset_button(void *context, bool is_pressed) {
    if (is_pressed) request_reset(context);
}

static void cut_power(void *context, const InputArgument *arguments) {
    (void)arguments;
    cycle_power(context);
}

static void change_configuration(void *context, const InputArgument *arguments) {
    set_configuration(context, (ConfigPair){(uint32_t)arguments[0].number, (uint32_t)(int64_t)arguments[1].number});
}

static void erase_configuration(void *context, const InputArgument *arguments) {
    (void)arguments;
    *flash_words(context, block_address(context)) = UINT32_MAX;
}

static const InputCommand commands[] = {
    {"power cut", cut_power, {{.kind = INPUT_END}}},
    {"configuration none", erase_configuration, {{.kind = INPUT_END}}},
    {"configuration",
     change_configuration,
     {{INPUT_NUMBER, .least = 1, .most = UINT16_MAX}, {INPUT_NUMBER, .least = INT32_MIN, .most = UINT32_MAX}}},
};

void attach_boot_loader(Machine *machine, Stm *stm) {
    const EmulatorOptions *options = machine->options;
    bool is_real = options->segment_count && options->segments[0].address == options->board->flash_start;
    add_button(machine, (ButtonModel){"reset", "", machine, set_reset_button});
    add_input_commands(machine, commands, is_real ? 1 : COUNT(commands), machine);
    if (is_real) return;
    BootLoader *loader = NEW(machine->arena, BootLoader);
    *loader = (BootLoader){machine, stm};
    write_configuration(loader);
    set_boot_loader(machine, boot, loader);
}
