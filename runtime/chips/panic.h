// The line that a panic prints, shared by the device and the host:
//
//     panic 989 pc=1a2c lr=1b01 3=1c05 b=1d11
//
// The code is decimal and the rest hexadecimal. pc is the instruction at fault, and the pairs after lr are the words on
// the stack that look like return addresses, each with its distance from sp in words.
// A stack overflow leaves no registers: pc and lr are 0, and distances count from the bottom of the stack.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PANIC_LINE_RETURN_LIMIT = 32 };

// A return address follows one of these: the halfwords of a `bl`, or a `blx`.
static inline bool is_long_call(uint16_t first, uint16_t second) { return first >> 11 == 0x1e && second >> 14 == 3; }
static inline bool is_register_call(uint16_t code) { return code >> 7 == 0x8f; }
