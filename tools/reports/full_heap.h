// The table of what fills the heap.
#pragma once

#include "tools/reports/values.h"

// `heap` is the value that came with PANIC_OUT_OF_MEMORY.
void describe_full_heap(Text *out, const DeviceMemory *memory, uint32_t heap);
