// The flash that the interface chip shows as a file on the USB drive. Other fibers run during each call, and only one
// may be in here at a time. Each panics if the chip does not answer.
#pragma once

#include "runtime/makecode/microbit/microbit-v2/interface.h"

enum { DRIVE_PAGE_BYTES = 4096 };

void drive_read(uint32_t address, void *bytes, uint32_t size);

// In order of rising address, a word at a time. The other bytes of the first word and the last are left as they are.
void drive_write(uint32_t address, const void *bytes, uint32_t size);

void drive_erase(uint32_t page_address);

// Shows or hides all of the flash as the file with this name, of 8 and 3 letters padded with spaces.
void drive_show(const char name[STORAGE_NAME_BYTES], bool is_visible);
