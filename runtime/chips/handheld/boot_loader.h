// What a program and the handhelds' UF2 boot loaders tell each other, for the drivers and for the emulator's models.
#pragma once

#include <stdint.h>

// A configuration block is these two words, two counts, and then pairs of a key and a value.
enum { CONFIGURATION_MAGIC_0 = 0x1e9e10f1, CONFIGURATION_MAGIC_1 = 0x20227a79, CONFIGURATION_HEADING_WORDS = 4 };

// The STM32's boot loader ends with this.
typedef struct StmBootInformation {
    uint32_t magic[2];
    uint32_t first_pair;  // the address of the configuration's
    uint32_t crystal_hertz;
} StmBootInformation;

enum { STM_BOOT_INFORMATION = 0x08007fc0, STM_BOOT_MAGIC_0 = 0x10476643, STM_BOOT_MAGIC_1 = 0x2e9a5026 };

// After a reset it reads the first backup register. With STM_BOOT_RUN there, the second may ask it to sleep instead,
// until the menu button is held.
enum { STM_BOOT_RUN = 0x24a22d12, STM_BOOT_STAY = 0x71a21877, STM_BOOT_SLEEP = 0x10b37889 };

// The SAMD's boot loader has the address of its configuration block here.
enum { SAMD_CONFIGURATION_POINTER = 0x3ff0 };

// After a reset it reads the last word of RAM.
enum { SAMD_BOOT_WORD = 0x2002fffc };
#define SAMD_BOOT_RUN 0xf02669efU
#define SAMD_BOOT_STAY 0xf01669efU

// With this word at this offset in the program, one press of reset is enough to stay in it, instead of two.
enum { SAMD_SINGLE_RESET_OFFSET = 0x268 };
#define SAMD_SINGLE_RESET 0x87eeb07cU
