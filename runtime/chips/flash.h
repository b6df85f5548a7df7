// Changing flash while the program runs. The processor waits until each call is done.
#pragma once

#include "runtime/chips/traits.h"

// Writes FLASH_GRAIN_WORDS words, at a multiple of that size. They must be erased, and not have been written since.
void flash_write(const uint32_t *address, const uint32_t *words);

// Sets every bit of whole pages.
void flash_erase(const uint32_t *start, uint32_t word_count);
