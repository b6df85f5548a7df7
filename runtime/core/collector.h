// What the allocator (heap.c) and the collector (collector.c) share.
//
// From link_heap_start up to `top`, objects and gaps lie end to end, so their sizes lead from any one to the next. The
// one exception is the free run being allocated from, until it is retired. Two bitmaps, a bit for each word, follow.
#pragma once

#include "runtime/core/heap.h"
#include "runtime/linking.h"

// A gap of one word has only the header, and is on no list.
typedef struct Gap {
    Header header;
    struct Gap *next;
} Gap;

// The runtime's own frames often hold the heap's address, which would keep an object there alive for ever.
#define FIRST_OBJECT (link_heap_start + 1)

typedef struct Heap {
    uint32_t *top;
    uint32_t *end;

    // Some of the places where an object or a gap starts: every survivor of the last collection, and one object in
    // each stretch allocated since. So allocation need not record objects one by one.
    uint32_t *starts;
    uint32_t *marks;       // all zero between collections
    uint32_t lowest_grey;  // while marking: no byte of `starts` before this one has a bit set

    bool has_collected;
    uint32_t *run_end;  // the free run is from statics.next to here, and zeroed up to statics.limit
    Gap *gaps;          // not yet tried, in order of address
    Gap *skipped;       // too small for some object
    uint32_t stretch_words;
    int32_t allowance;  // the words that may be allocated before the next collection

    Root *roots;
    uint32_t live_words;  // at the last collection
} Heap;
_Static_assert(offsetof(Heap, top) == HEAP_TOP_OFFSET && offsetof(Heap, end) == HEAP_END_OFFSET, "layout.h");
_Static_assert(offsetof(Heap, starts) == HEAP_STARTS_OFFSET && offsetof(Heap, marks) == HEAP_MARKS_OFFSET, "layout.h");

extern Heap heap;

enum { CELL_BITS = 32 };

INLINE uint32_t heap_index(const void *address) { return (const uint32_t *)address - link_heap_start; }
INLINE void set_bit(uint32_t *bitmap, uint32_t index) { bitmap[index / CELL_BITS] |= 1u << index % CELL_BITS; }

// Makes a gap of the words from `start` to `end`, and says whether it is large enough for a list.
INLINE bool make_gap(uint32_t *start, uint32_t *end) {
    *start = HEADER_WORD(CLASS_FREE, end - start);
    return end > start + 1;
}

// Rebuilds `gaps`, `top`, `starts` and `live_words`. The free run must have been retired.
void collect_garbage(void);

// Keeps alive whatever these words may point to or into. Only for the two functions below, which the collector calls
// if the program has fibers, and if it has event listeners.
void mark_ambiguous(const void *start, const void *end);
void mark_fibers(void);
void mark_listeners(void);

// From the compiler: see layout.h.
extern const uint32_t global_count;
extern const uint32_t raw_fields[];
