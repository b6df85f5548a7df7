// Changing flash and the UICR while the program runs. The processor stalls until each call is done.
#pragma once

#include <stdint.h>

// Can only clear bits.
void flash_write_word(const uint32_t *address, uint32_t word);

// Sets every bit of whole pages.
void flash_erase(const uint32_t *start, uint32_t word_count);
