// What the runtime may ask of thumbc's linker.
//
// Flash starts with the section `.vectors`, and holds only the sections that it reaches. RAM holds, from the bottom:
// the threads' stack, `.noinit`, `.data`, `.bss`, the heap and the handlers' stack.
// A zero-filled section named `.reserved_flash` takes whole pages of flash, where the board keeps settings, which the
// image does not write.
#pragma once

#include <stdint.h>

// Each is a multiple of 4; the ends of the stack and the start of the heap are multiples of 8.
extern uint32_t link_stack_bottom[], link_stack_top[];
extern uint32_t link_data_start[], link_data_end[];
extern const uint32_t link_data_load[];  // the flash copy of `.data`
extern uint32_t link_bss_start[], link_bss_end[];
extern uint32_t link_packages_start[], link_packages_end[];  // the end of `.data` and the start of `.bss`
extern uint32_t link_heap_start[], link_heap_end[];
extern uint32_t link_handler_stack_top[];
extern const uint32_t link_flash_end[];                                                        // of the image
extern void (*const link_constructors_start[])(void), (*const link_constructors_end[])(void);  // of packages

// Declares NAME_if_linked: the function or variable NAME if something else keeps it in the image, or else address 0.
#define DECLARE_IF_LINKED(name) extern __typeof__(name) name##_if_linked __attribute__((weak))

// A statement that takes no bytes and keeps `name` in the image for as long as the enclosing function is. A driver
// uses it on its interrupt handler, which the vector table names only "if linked".
#define LINK_ALSO(name) __asm__ volatile(".reloc ., R_ARM_NONE, " #name)
