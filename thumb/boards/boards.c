// The table of boards.
#include "thumb/boards/boards.h"

#include <string.h>

#include "runtime/chips/nrf5/registers.h"

enum { KB = 1024 };

// The settings have the two small sectors between the boot loader and the image.
#define STM32(own_chip)                                                                                                \
    .id = BOARD_STM32F401, .chip = (own_chip), .family = FAMILY_STM32F4, .cpu = CPU_CORTEX_M4, .megahertz = 84,        \
    .flash_start = 0x08000000, .flash_size = 512 * KB, .flash_page_size = 16 * KB, .boot_loader_end = 0x08008000,      \
    .image_start = 0x08010000, .ram_size = 96 * KB, .stack_size = 12 * KB, .handler_stack_size = 768, .format = "uf2", \
    .drive = {"INFO_UF2.TXT", "Board-ID: ", {"STM32F4"}}, .uf2_family = 0x57755a57,                                    \
    .arcade_hardware = "hw---stm32f401"

#define SAMD51                                                                                             \
    .id = BOARD_SAMD51, .chip = "SAMD51", .family = FAMILY_SAMD51, .cpu = CPU_CORTEX_M4, .megahertz = 120, \
    .flash_size = 512 * KB, .flash_page_size = 8 * KB, .boot_loader_end = 0x4000, .image_start = 0x4000,   \
    .ram_size = 192 * KB, .stack_size = 16 * KB, .handler_stack_size = 768, .format = "uf2",               \
    .drive = {"INFO_UF2.TXT", "Board-ID: ", {"SAMD51"}}, .uf2_family = 0x55114460, .arcade_hardware = "hw---samd51"

#define DEVICE(own_name, own_title, wiring) .name = (own_name), .title = (own_title), .handheld = &(wiring)

// Not every maker publishes the source of its boot loader.
#define UNPUBLISHED " (emulated with the usual wiring)"

const Board boards[BOARD_COUNT] = {
    {
        .id = BOARD_MICROBIT_V1,
        .name = "microbit-v1",
        .title = "BBC micro:bit v1",
        .chip = "nRF51822",
        .family = FAMILY_NRF5,
        .cpu = CPU_CORTEX_M0,
        .megahertz = 16,
        .flash_size = 256 * KB,
        .flash_page_size = 1 * KB,
        .user_page = {NRF_UICR, 4 * KB},
        .ram_size = 16 * KB,
        .stack_size = 2304,
        .handler_stack_size = 320,
        .format = "hex",
        .drive = {"DETAILS.TXT", "Unique ID: ", {"9900", "9901"}},
        .is_microbit = true,
    },
    {
        .id = BOARD_MICROBIT_V2,
        .name = "microbit-v2",
        .title = "BBC micro:bit v2, alone or in an Arcade shield",
        .chip = "nRF52833",
        .family = FAMILY_NRF5,
        .cpu = CPU_CORTEX_M4,
        .megahertz = 64,
        .flash_size = 512 * KB,
        .flash_page_size = 4 * KB,
        .user_page = {NRF_UICR, 4 * KB},
        .ram_size = 128 * KB,
        .stack_size = 16 * KB,
        .handler_stack_size = 768,
        .format = "hex",
        .drive = {"DETAILS.TXT", "Unique ID: ", {"9903", "9904", "9905", "9906"}},
        .uf2_family = 0x621e937a,
        .is_microbit = true,
        .arcade_hardware = "hw---n3",
    },
    {
        // The board has 4 MB of RAM. Using only the micro:bit v2's share makes programs behave as they do there.
        .id = BOARD_MPS2_AN386,
        .name = "mps2-an386",
        .title = "Arm MPS2, as in QEMU",
        .chip = "AN386",
        .family = FAMILY_MPS2,
        .cpu = CPU_CORTEX_M4,
        .megahertz = 25,
        .flash_size = 4096 * KB,
        .flash_page_size = 4 * KB,
        .ram_size = 128 * KB,
        .stack_size = 16 * KB,
        .handler_stack_size = 768,
        .format = "hex",
    },
    {STM32("STM32F401"), DEVICE("stm32f401", "any Arcade handheld with an STM32F4", usual_stm32_wiring)},
    {SAMD51, DEVICE("samd51", "any Arcade handheld with a SAMD51", pybadge_wiring)},

    {STM32("STM32F401"), DEVICE("meowbit", "Kittenbot Meowbit", meowbit_wiring)},
    {STM32("STM32F401"), DEVICE("brainpad", "BrainPad Arcade", brainpad_wiring)},
    {STM32("STM32F412"), DEVICE("retro", "ELECFREAKS Retro Arcade", retro_wiring)},
    {STM32("STM32F401"), DEVICE("gamego", "TinkerGen GameGo" UNPUBLISHED, usual_stm32_wiring)},
    {STM32("STM32F401"), DEVICE("mrt", "MRT Game Maker Kit" UNPUBLISHED, usual_stm32_wiring)},
    {STM32("STM32F401"), DEVICE("xtron-pro", "Ovobot Xtron Pro" UNPUBLISHED, usual_stm32_wiring)},
    {SAMD51, DEVICE("pybadge", "Adafruit PyBadge", pybadge_wiring)},
    {SAMD51, DEVICE("edgebadge", "Adafruit EdgeBadge", pybadge_wiring)},
    {SAMD51, DEVICE("pygamer", "Adafruit PyGamer", pygamer_wiring)},
    {SAMD51, DEVICE("adafruit-m4", "Adafruit ItsyBitsy M4, wired for Arcade", itsybitsy_wiring)},
    {SAMD51, DEVICE("kitronik-arcade", "Kitronik ARCADE" UNPUBLISHED, pybadge_wiring)},
    {SAMD51, DEVICE("kitronik-arcade-max", "Kitronik ARCADE Max" UNPUBLISHED, pybadge_wiring)},
};

const Board *find_board(const char *name) {
    for (const Board *board = boards; board < boards + BOARD_COUNT; board++)
        if (strcmp(board->name, name) == 0) return board;
    return NULL;
}

bool board_runs_target(const Board *board, const char *target) {
    return strcmp(target, "arcade") == 0 ? board->arcade_hardware != NULL : board->is_microbit;
}
