// Allocation in the collected heap. Any allocation may move the objects that are not pinned.
//
// Any pointer to or into an object that is in a register or on a stack keeps it alive and pins it, so local variables
// need no care. Static variables are not seen: keep a value there in a Root. Interrupt handlers must not allocate.
#pragma once

#include "runtime/core/value.h"

// heap_allocate(HEADER_WORD(class_number, words)) gives a zeroed object of a fixed size, or panics.

// The same for a size that comes from the program, however large. `words` counts the header.
void *heap_allocate_words(uint32_t class_number, uint32_t words);

// The same, but NULL if the heap has no room even after a collection and a compaction.
void *heap_try_allocate(uint32_t class_number, uint32_t words);

// In words. Only straight after a collection, or after an allocation has failed.
uint32_t heap_largest_gap(void);

// A string or a buffer with a copy of these bytes, and of whatever follows them up to a whole word.
Value heap_copy_bytes(const uint8_t *bytes, int32_t length, uint32_t class_number);

// Adds zeroed words to the end of an object, if the memory there is at hand.
bool heap_extend(Header *object, uint32_t extra_words);

// The same, if the memory there was free at the last collection. This searches, so it is a last resort.
bool heap_extend_into_gap(Header *object, uint32_t extra_words);

// Whether heap_bump() may take that many words.
INLINE bool heap_has_at_hand(uint32_t words) {
    return __builtin_expect(words <= ((uintptr_t)statics.limit - (uintptr_t)statics.next) / 4, 1);
}

INLINE void *heap_bump(uint32_t class_number, uint32_t words) {
    uint32_t *object = statics.next;
    statics.next = object + words;
    *object = (words << HEADER_SIZE_SHIFT) + class_number;
    return object;
}

// heap_allocate_words() with the usual case in line.
INLINE void *heap_take(uint32_t class_number, uint32_t words) {
    return heap_has_at_hand(words) ? heap_bump(class_number, words) : heap_allocate_words(class_number, words);
}

// A static variable that keeps its value alive and pins it, but not the objects that it leads to. Read `value`
// directly.
typedef struct Root {
    Value value;
    struct Root *next;
} Root;

void root_set(Root *root, Value value);

// For a driver that holds an object only to be faster: `let_go` is called once, before the heap would count as full.
void heap_when_full(void (*let_go)(void));
