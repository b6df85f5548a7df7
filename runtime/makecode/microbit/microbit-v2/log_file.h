// The data log's text in flash. Offsets count from its first byte. Other fibers run during each call, and only one may
// be in here at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Must come first. It makes a new log if there is none, or if the program has just been flashed.
void log_file_open(void);

// Erasing all of the flash takes three seconds, and hides the file until something is added.
void log_file_clear(bool erases_all);

// Adds all of the bytes or, if the power fails, none. Returns false if they do not fit. None may be 0xff.
bool log_file_append(const uint8_t *bytes, uint32_t size, bool is_heading);

uint32_t log_file_size(void);
void log_file_read(uint32_t offset, uint8_t *bytes, uint32_t size);

// The offset of the last bytes that were added as a heading, or -1.
int32_t log_file_heading(void);
