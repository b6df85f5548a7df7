// What the handhelds' chips share, and what each supplies for it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// From each chip: a 32-bit count of microseconds, with two channels that interrupt when it reaches their values.
typedef enum CounterChannel { CHANNEL_ALARM, CHANNEL_TICK } CounterChannel;

uint32_t counter_now(void);
void counter_set(CounterChannel channel, uint32_t count);
void counter_listen(void (*on_match)(void));

// Whether the channel has matched since the last call.
bool counter_take_match(CounterChannel channel);

// A reset after which the boot loader stays, and shows its drive.
_Noreturn void chip_enter_boot_loader(void);

// Turns off every interrupt, since a boot loader may leave some on that have no vector here.
void disable_interrupts(void);

// The pairs of the configuration block at `address`. NULL unless there is one, between `flash_start` and the image.
const uint32_t *configuration_at(uint32_t address, uint32_t flash_start);

// The console's last rows, the oldest first. A row ends at a zero or at its full width.
enum { CONSOLE_ROWS = 15, CONSOLE_COLUMNS = 26 };
const char *console_row(uint32_t row);
