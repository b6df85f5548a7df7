// The STM32F401, as far as Arcade's runtimes and their boot loader use it.
#pragma once

#include "thumb/emulator/core/device.h"

typedef struct Stm Stm;

Stm *attach_stm32f4(Machine *machine);

// The RTC's backup registers, by which a program steers the boot loader.
uint32_t stm_backup(const Stm *chip, int index);
void stm_set_backup(Stm *chip, int index, uint32_t value);
