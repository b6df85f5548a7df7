// The values in a stopped device's memory, in words.
#pragma once

#include "compiler/passes/count.h"
#include "runtime/core/layout.h"
#include "thumb/emulator/emulator.h"

// Nothing is assumed of the memory's contents: after a fault they may be anything.
typedef struct DeviceMemory {
    Arena *arena;
    const Image *image;
    const CpuState *state;
    const CountedProgram *counted;  // names the classes; NULL for an image from a file
} DeviceMemory;

// Gives 0 where there is no memory.
uint32_t read_device_word(const DeviceMemory *memory, uint32_t address);

// As a program would write it, cut short where it is long: `3.5`, `"text"`, `[1, 2]`, `Ship { x: 3 }`.
const char *show_value(const DeviceMemory *memory, Value value);

// For use in a sentence: `null`, `the number 3`, `an array`, `an instance of Ship`.
const char *describe_value(const DeviceMemory *memory, Value value);

// A heading for all the objects of a class: `strings`, `Ship`.
const char *class_heading(const DeviceMemory *memory, int class_number);
