// What the allocator (heap.c), the collector (collector.c) and the compactor (compact.c) share.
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
    uint16_t compactions;
    uint32_t *run_end;  // the free run is from statics.next to here, and zeroed up to statics.limit
    Gap *gaps;          // not yet tried, in order of address
    Gap *skipped;       // too small for some object
    uint32_t stretch_words;
    int32_t allowance;  // the words that may be allocated before the next collection

    const uint32_t *callers_stack;  // the lowest word of the running stack that may hold a root
    Root *roots;
    uint32_t live_words;  // at the last collection
} Heap;
_Static_assert(offsetof(Heap, top) == HEAP_TOP_OFFSET && offsetof(Heap, end) == HEAP_END_OFFSET, "layout.h");
_Static_assert(offsetof(Heap, starts) == HEAP_STARTS_OFFSET && offsetof(Heap, marks) == HEAP_MARKS_OFFSET, "layout.h");

extern Heap heap;

enum {
    CELL_BITS = 32,
    // The classes whose objects hold no values.
    LEAF_CLASSES =
        1 << CLASS_STACK | 1 << CLASS_NUMBER | 1 << CLASS_STRING | 1 << CLASS_WIDE_STRING | 1 << CLASS_BUFFER,
    // A fiber or a listener starts with two raw words. Each of the others is a value, or passes for one.
    FIBER_RAW_FIELDS = 3,
};

INLINE uint32_t heap_index(const void *address) { return (const uint32_t *)address - link_heap_start; }
INLINE uint32_t cells_in_use(void) { return (heap_index(heap.top) + CELL_BITS - 1) / CELL_BITS; }
INLINE bool has_bit(const uint32_t *bitmap, uint32_t index) {
    return bitmap[index / CELL_BITS] >> index % CELL_BITS & 1;
}
INLINE void set_bit(uint32_t *bitmap, uint32_t index) { bitmap[index / CELL_BITS] |= 1u << index % CELL_BITS; }

// Makes a gap of the words from `start` to `end`, and says whether it is large enough for a list.
INLINE bool make_gap(uint32_t *start, uint32_t *end) {
    *start = HEADER_WORD(CLASS_FREE, end - start);
    return end > start + 1;
}

// Rebuilds `gaps`, `top`, `starts` and `live_words`. The free run must have been retired.
void collect_garbage(void);

// Straight after a collection: moves every object that is not pinned to `start` and on, in order. That is the first
// object's address, or else the top, with room above it for all.
void compact_heap(uint32_t *start);

// The steps that both take. The first marks what the stacks and the Roots point to or into. The last frees all that is
// not marked, and needs `starts` to be zero.
typedef void Visitor(Value *values, uint32_t count);
void mark_pinned(void);
void visit_roots(Visitor *visit);
void sweep(void);

// The collector calls these if the program has fibers, and if it has events.
void mark_ambiguous(const void *start, const void *end);
void mark_fiber_stacks(void);
void mark_waiting_stacks(void);
void mark_packages(void);
void visit_fibers(Visitor *visit);
void visit_listeners(Visitor *visit);

// From the compiler: see layout.h.
extern const uint32_t global_count;
extern const uint32_t raw_fields[];
