// The boards that thumbc builds for and emulates.
#pragma once

#include "compiler/support/base.h"
#include "thumb/boards/handhelds.h"

// Arm's memory map puts RAM here on every chip, and flash somewhere below.
enum { RAM_START = 0x20000000 };

typedef enum Cpu {
    CPU_CORTEX_M0,  // ARMv6-M
    CPU_CORTEX_M4,  // ARMv7E-M
} Cpu;

// Chips that share their drivers in runtime/chips, and their models in the emulator.
typedef enum ChipFamily { FAMILY_NRF5, FAMILY_MPS2, FAMILY_STM32F4, FAMILY_SAMD51 } ChipFamily;

// The boards that have a runtime of their own. Images hold these numbers, so a new one goes at the end.
typedef enum BoardId {
    BOARD_MICROBIT_V1,
    BOARD_MICROBIT_V2,
    BOARD_MPS2_AN386,
    BOARD_STM32F401,
    BOARD_SAMD51,
    BOARD_ID_COUNT
} BoardId;

// After them in the table come the devices that run one of their images, each with that board's id.
enum { DEVICE_COUNT = 12, BOARD_COUNT = BOARD_ID_COUNT + DEVICE_COUNT };

typedef struct AddressRange {
    uint32_t start, size;
} AddressRange;

// Whether the range holds all of these bytes.
static inline bool range_holds(AddressRange range, uint32_t address, size_t size) {
    return address - range.start <= range.size && size <= range.size - (address - range.start);
}

// The USB drive that takes a board's images. `file`, in its root, has a line that starts with `label` and goes on with
// one of the `prefixes`. Such a drive takes the board's `format`, and for UF2 only blocks of its `uf2_family`.
typedef struct BoardDrive {
    const char *file;  // NULL if the board has no drive
    const char *label;
    const char *prefixes[5];  // end with NULL
} BoardDrive;

// RAM holds, from its start: the threads' stack, data, the heap, the handlers' stack.
typedef struct Board {
    const char *name;  // as --board spells it
    const char *title;
    const char *chip;
    BoardId id;
    ChipFamily family;
    Cpu cpu;
    uint32_t megahertz;
    uint32_t flash_start, flash_size, flash_page_size;
    uint32_t boot_loader_end, image_start;  // settings lie between the two if they differ, and else in the last pages
    AddressRange user_page;  // the chip's own settings, apart from flash, which an image file may fill too
    uint32_t ram_size;
    uint32_t stack_size;
    uint32_t handler_stack_size;
    const char *format;  // the extension, with no dot, of the file that it is flashed with
    BoardDrive drive;
    uint32_t uf2_family;          // 0 if the chip has none
    bool is_microbit;             // it runs projects for pxt-microbit
    const char *arcade_hardware;  // the variant of Arcade's package `hw` for it, or NULL if it runs no games
    const Handheld *handheld;     // how it is wired, if a boot loader tells the program that; or NULL
} Board;

extern const Board boards[BOARD_COUNT];

#define DEFAULT_BOARD (&boards[BOARD_MICROBIT_V2])

// Gives NULL for an unknown name.
const Board *find_board(const char *name);

// The board whose runtime and image it has, which is itself unless it is a device.
static inline const Board *base_board(const Board *board) { return &boards[board->id]; }

static inline AddressRange board_flash(const Board *board) {
    return (AddressRange){board->flash_start, board->flash_size};
}

// The flash that is not the boot loader's.
static inline uint32_t board_program_room(const Board *board) {
    return board->flash_start + board->flash_size - board->image_start;
}

// `target` is MakeCode's name for one: "arcade" or "microbit".
bool board_runs_target(const Board *board, const char *target);
