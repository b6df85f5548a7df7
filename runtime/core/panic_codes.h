// The codes that the runtime and its library panic with by number, shared by the device and the host. They are
// MakeCode's. The panics of generated code are in layout.h.
#pragma once

#define PANIC_CODES(CODE)                                                                                   \
    CODE(PANIC_CODE_NO_ACCELEROMETER, 50, "the accelerometer does not answer")                              \
    CODE(PANIC_CODE_NO_COMPASS, 51, "the compass does not answer")                                          \
    CODE(PANIC_CODE_NO_INTERFACE, 52, "the interface chip, which has the data log, does not answer")        \
    CODE(PANIC_CODE_ASSERTION, 98, "an assertion failed") /* in MakeCode's package for the micro:bit */     \
    CODE(PANIC_CODE_FAILURE, 108, "an assertion failed, or the program called control.fail")                \
    CODE(PANIC_CODE_INTERNAL_ERROR, 906, "the processor faulted, or the runtime found its own data broken") \
    CODE(PANIC_CODE_NO_SUCH_PIN, 908, "the configuration names a pin that the board lacks")                 \
    CODE(PANIC_CODE_INVALID_ARGUMENT, 909, "a built-in function was given an argument that it cannot take") \
    CODE(PANIC_CODE_SCREEN, 911, "the display cannot be driven as asked")                                   \
    CODE(PANIC_CODE_INVALID_IMAGE, 913, "an image cannot have that size")                                   \
    CODE(PANIC_CODE_STACK_OVERFLOW, 916, "the stack is full")                                               \
    CODE(PANIC_CODE_SETTINGS_FULL, 920, "the settings no longer fitted their flash, and were cleared")      \
    CODE(PANIC_CODE_NEEDS_V2, 927, "the program uses something that only the micro:bit v2 has")

#define PANIC_CODE_ENUMERATOR(name, code, words) name = code,
enum { PANIC_CODES(PANIC_CODE_ENUMERATOR) };
