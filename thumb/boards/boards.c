// The table of boards.
#include "thumb/boards/boards.h"

#include <string.h>

#include "runtime/chips/nrf5/registers.h"

enum { KB = 1024 };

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
};

const Board *find_board(const char *name) {
    for (const Board *board = boards; board < boards + BOARD_COUNT; board++)
        if (strcmp(board->name, name) == 0) return board;
    return NULL;
}

bool board_runs_target(const Board *board, const char *target) {
    return strcmp(target, "arcade") == 0 ? board->arcade_hardware != NULL : board->is_microbit;
}
