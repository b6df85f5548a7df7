// Walks a full heap, as runtime/core/layout.h describes it, and accounts for every byte.
#include "tools/reports/full_heap.h"

#include <string.h>

enum { SHOWN_CLASSES = 10 };

typedef struct ClassUse {
    const char *heading;
    uint32_t count, bytes;
} ClassUse;
typedef LIST(ClassUse) Census;

static int compare_uses(const void *left, const void *right) {
    const ClassUse *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes ? 1 : -1) : strcmp(a->heading, b->heading);
}

static uint32_t bytes_of(uint32_t header) { return (header >> HEADER_SIZE_SHIFT) * 4; }

static void count_object(const DeviceMemory *memory, Census *census, uint32_t header) {
    const char *heading = class_heading(memory, (uint16_t)header);
    int index = 0;
    while (index < census->count && strcmp(census->items[index].heading, heading) != 0) index++;
    if (index == census->count) PUSH(memory->arena, *census, (ClassUse){.heading = heading});
    census->items[index].count++;
    census->items[index].bytes += bytes_of(header);
}

// The largest classes, and then the rest as one.
static Census take_census(const DeviceMemory *memory, uint32_t start, uint32_t top) {
    Census census = {0};
    for (uint32_t address = start, header; address < top; address += bytes_of(header)) {
        header = read_device_word(memory, address);
        if (!bytes_of(header)) break;
        if ((uint16_t)header != CLASS_FREE) count_object(memory, &census, header);
    }
    SORT(census, compare_uses);
    while (census.count > SHOWN_CLASSES) {
        ClassUse last = POP(census);
        LAST(census) = (ClassUse){"other classes", LAST(census).count + last.count, LAST(census).bytes + last.bytes};
    }
    return census;
}

void describe_full_heap(Text *out, const DeviceMemory *memory, uint32_t heap) {
    uint32_t start = RAM_START + memory->image->sizes.thread_stack_bytes + memory->image->sizes.variable_bytes;
    uint32_t top = read_device_word(memory, heap + HEAP_TOP_OFFSET);
    uint32_t end = read_device_word(memory, heap + HEAP_END_OFFSET);
    uint32_t second_bitmap =
        MAX(read_device_word(memory, heap + HEAP_STARTS_OFFSET), read_device_word(memory, heap + HEAP_MARKS_OFFSET));
    uint32_t wanted = read_device_word(memory, top);
    text_print(out, "\nThere was no room for %s%u more bytes (%s). The heap holds:\n    bytes  objects\n",
               wanted >> HEADER_SIZE_SHIFT == UINT16_MAX ? "at least " : "", bytes_of(wanted),
               class_heading(memory, (uint16_t)wanted));
    uint32_t unused = end - start, bookkeeping = 2 * (second_bitmap - end);
    Census census = take_census(memory, start, top);
    FOR_EACH (ClassUse, use, census) {
        text_print(out, "%9u %8u  %s\n", use.bytes, use.count, use.heading);
        unused -= use.bytes;
    }
    text_print(out, "%9u %8s  free\n", unused, "");
    text_print(out, "%9u %8s  the collector's bookkeeping\n", bookkeeping, "");
    text_print(out, "%9u %8s  in all\n", end - start + bookkeeping, "");
}
