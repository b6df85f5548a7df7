// Sliding compaction by threading (Jonkers), around pinned objects. It needs no memory but the collector's idle bitmap.
//
// To *thread* a pointer is to swap it with its target's header, which then starts a chain through every place that
// points at the object, and the last place holds the header. The first pass over the heap threads each object's fields.
// When a pass comes to an object it knows where that will go, and writes the address along the chain: the first pass
// mends the pointers from below and from the roots, and the second those from above, just before it moves the object.
//
// What an ambiguous word leads to is *pinned*. It is never threaded, and the others are placed around it.
#include "runtime/core/array.h"
#include "runtime/core/collector.h"
#include "runtime/core/memory.h"

// A link is the address of a place with its top byte set and its halves swapped, so it is the header of no class.
#define LINK_BYTE 0xff000000u
enum { FIRST_LINK_CLASS = LINK_BYTE >> 16 };
_Static_assert(CLASS_FIRST_PROGRAM + NUMBERING_LIMIT <= FIRST_LINK_CLASS, "links");

INLINE uint32_t swap_halves(uint32_t word) { return word << 16 | word >> 16; }
INLINE uint32_t link_to(const Value *place) { return swap_halves((uintptr_t)place | LINK_BYTE); }
INLINE Value *place_of(uint32_t link) { return (Value *)(swap_halves(link) - LINK_BYTE + RAM_ADDRESS); }
INLINE bool is_link(uint32_t word) { return (uint16_t)word >= FIRST_LINK_CLASS; }

OUT_OF_LINE static bool is_pinned(const uint32_t *object) { return has_bit(heap.marks, heap_index(object)); }

// The comparison is signed, for an array that has no store yet.
static void thread(Value *places, uint32_t count) {
    for (; count > 0; count--, places++) {
        uint32_t *target = (uint32_t *)*places;
        if (*places % 2 != 0 || (int32_t)target < (int32_t)link_heap_start || is_pinned(target)) continue;
        *places = *target;
        *target = link_to(places);
    }
}

INLINE void thread_fields(uint32_t *object, Header header) {
    uint32_t raw = 0, words = header.words;
    if (header.class_number >= CLASS_FIRST_PROGRAM)
        raw = raw_fields[header.class_number - CLASS_FIRST_PROGRAM];
    else if (LEAF_CLASSES >> header.class_number & 1)
        return;
    if (header.class_number == CLASS_FIBER) raw = FIBER_RAW_FIELDS;
    if (header.class_number == CLASS_IMAGE) words = 2;
    for (; --words > 0; raw >>= 1) {
        object++;
        thread(object, ~raw & 1);
    }
}

// The first place from `to` on where that many words overlap no pinned object.
INLINE uint32_t *place_among_pinned(uint32_t *to, uint32_t words) {
    for (uint32_t *word = to; word != to + words;)
        if (is_pinned(word))
            to = word += header_of((Value)word)->words;
        else
            word++;
    return to;
}

// Gives the end of the last object that is not pinned.
OUT_OF_LINE static uint32_t *pass_over_heap(uint32_t *next, bool moves) {
    Header header;
    for (uint32_t *object = FIRST_OBJECT; object != heap.top; object += header.words) {
        for (header.word = *object; is_link(header.word);) header.word = *place_of(header.word);
        if (header.class_number == CLASS_FREE) continue;
        uint32_t *to = object;
        if (!is_pinned(object)) {
            to = place_among_pinned(next, header.words);
            next = to + header.words;
        }
        while (is_link(*object)) {
            Value *place = place_of(*object);
            *object = *place;
            *place = (Value)to;
        }
        // Between the passes, an array points at its store's header.
        if (header.class_number == CLASS_ARRAY || header.class_number == CLASS_MAP)
            as_array((Value)object)->elements += moves ? 1 : -1;
        if (moves) {
            copy_words(to, object, header.words);
            set_bit(heap.marks, heap_index(to));
            // Only in the mode for testing: whoever still uses the old address must not find the object there.
            if (to > object) fill_words(object, UINT32_MAX, header.words);
        } else {
            thread_fields(object, header);
        }
    }
    return next;
}

void compact_heap(uint32_t *start) {
    heap.compactions++;
    mark_pinned();
    visit_roots(thread);
    pass_over_heap(start, false);
    uint32_t *end = pass_over_heap(start, true);
    fill_words(heap.starts, 0, cells_in_use());
    if (end > heap.top) heap.top = end;
    sweep();
}

int32_t heap_compaction_count(void) { return heap.compactions; }
