// The collector: mark and sweep, precise in the heap and conservative on stacks. Its work grows with the live objects;
// it visits a dead one only on the way to an object that a stack points into.
//
// Marking has two phases. First `starts` resolves the stacks' words to objects, which are marked. That bitmap is then
// free to hold the grey objects, those marked but not yet scanned: at first these roots, later whatever overflows the
// mark stack. When no grey object is left it is all zero, and the bitmaps change places.
#include "runtime/core/collector.h"

#include "runtime/core/assembly.h"
#include "runtime/core/map.h"
#include "runtime/core/memory.h"

DECLARE_IF_LINKED(mark_fiber_stacks);
DECLARE_IF_LINKED(mark_waiting_stacks);
DECLARE_IF_LINKED(mark_packages);
DECLARE_IF_LINKED(visit_fibers);
DECLARE_IF_LINKED(visit_listeners);

enum { MARK_STACK_DEPTH = 24 };

// `bits` is not 0.
INLINE uint32_t lowest_bit(uint32_t bits) {
#ifdef __ARM_FEATURE_CLZ
    return __builtin_ctz(bits);
#else
    // Each five bits in a row of this de Bruijn sequence are different.
    enum { SEQUENCE = 0x04653adf };
#define AT(bit) [((uint32_t)SEQUENCE << (bit)) >> 27] = (bit)
#define FOUR_FROM(bit) AT(bit), AT((bit) + 1), AT((bit) + 2), AT((bit) + 3)
    static const uint8_t positions[CELL_BITS] = {FOUR_FROM(0),  FOUR_FROM(4),  FOUR_FROM(8),  FOUR_FROM(12),
                                                 FOUR_FROM(16), FOUR_FROM(20), FOUR_FROM(24), FOUR_FROM(28)};
    return positions[(bits & -bits) * SEQUENCE >> 27];
#endif
}

HOT OUT_OF_LINE static void mark_object_around(uint32_t index) {
    const uint32_t *cell = &heap.starts[index / CELL_BITS];
    uint32_t bits = *cell & ((2u << index % CELL_BITS) - 1);
    while (bits == 0) bits = *--cell;
    const uint32_t *target = link_heap_start + index, *object;
    const uint32_t *next = link_heap_start + (cell - heap.starts) * CELL_BITS + lowest_bit(bits);
    do {
        object = next;
        next += ((const Header *)object)->words;
    } while (next <= target);
    if (class_of((Value)object) != CLASS_FREE) set_bit(heap.marks, heap_index(object));
}

HOT void mark_ambiguous(const void *start, const void *end) {
    uint32_t size = heap_index(heap.top) * 4;
    for (const uint32_t *word = start; word != end; word++) {
        uint32_t offset = *word - (uintptr_t)link_heap_start;
        if (offset < size) mark_object_around(offset / 4);
    }
}

void mark_pinned(void) {
    set_bit(heap.starts, 0);  // so that every search backwards ends
    mark_ambiguous(heap.callers_stack, link_stack_top);
    if (mark_fiber_stacks_if_linked) mark_fiber_stacks_if_linked();
    if (mark_waiting_stacks_if_linked) mark_waiting_stacks_if_linked();
    if (mark_packages_if_linked) mark_packages_if_linked();
    for (const Root *root = heap.roots; root != NULL; root = root->next) mark_ambiguous(&root->value, &root->value + 1);
}

void visit_roots(Visitor *visit) {
    visit(&statics.receiver, 1 + global_count);
    if (visit_fibers_if_linked) visit_fibers_if_linked(visit);
    if (visit_listeners_if_linked) visit_listeners_if_linked(visit);
}

_Static_assert(offsetof(Map, index) == ARRAY_ELEMENTS_OFFSET + 4, "trace");

// Marks all that `count` values lead to, or leaves it grey. This is most of a collection's time, and gcc's ARMv6-M code
// for it is twice as long. The mark stack is the machine's. Two kinds of word pass for values: a closure's code, which
// is odd, and a prefix's length, which is below the heap.
//
//     r0   the object being scanned    r6  heap.marks         r8   sp when the mark stack is empty
//     r1   an offset in it, falling    r7  link_heap_start    lr   sp when it is full
//     ip   its raw fields              r10 raw_fields         r11  zero
// NOLINTNEXTLINE(readability-function-size): it is one routine of assembly
ASSEMBLY_ROUTINE static void trace(IN_REGISTER Value *values, IN_REGISTER uint32_t count) {
    ASSEMBLY(
        "   mov r2, r8\n"
        "   mov r3, r10\n"
        "   mov ip, r11\n"
        "   push {r2-r7, lr}\n"
        "   mov r2, ip\n"
        "   push {r2}\n"
        "   ldr r6, =heap\n"
        "   ldr r6, [r6, #%c[marks]]\n"
        "   ldr r7, =link_heap_start\n"
        "   ldr r2, =raw_fields\n"
        "   mov r10, r2\n"
        "   movs r2, #0\n"
        "   mov r11, r2\n"
        "   mov ip, r2\n"
        "   mov r8, sp\n"
        "   mov r2, sp\n"
        "   subs r2, #%c[depth] * 4\n"
        "   mov lr, r2\n"
        "   subs r0, #4\n"
        "   lsls r1, #2\n"
        "   b .Lload\n"

        ".Lobject:\n"
        "   cmp sp, r8\n"
        "   beq .Ldone\n"
        "   pop {r0}\n"
        "   ldrh r1, [r0, #2]\n"
        "   lsls r1, #2\n"
        "   ldrh r2, [r0]\n"
        "   subs r2, #%c[first_program]\n"
        "   blo .Lbuilt_in\n"
        "   lsls r2, #2\n"
        "   add r2, r10\n"
        "   ldr r2, [r2]\n"
        ".Lraw_fields:\n"
        "   mov ip, r2\n"
        ".Lnext:\n"
        "   subs r1, #4\n"
        "   beq .Lobject\n"
        ".Lload:\n"
        "   ldr r2, [r0, r1]\n"
        ".Lvalue:\n"
        "   subs r3, r2, r7\n"
        "   blo .Lnext\n"
        "   lsrs r4, r3, #1\n"
        "   bcs .Lnext\n"
        "   cmp ip, r11\n"
        "   bne .Lmaybe_raw\n"
        ".Lmark:\n"
        "   lsls r4, r3, #27\n"
        "   lsrs r4, #29\n"
        "   movs r5, #1\n"
        "   lsls r5, r4\n"  // the object's bit
        "   lsrs r3, #5\n"  // in this byte of a bitmap
        "   ldrb r4, [r6, r3]\n"
        "   tst r4, r5\n"
        "   bne .Lnext\n"
        "   orrs r4, r5\n"
        "   strb r4, [r6, r3]\n"
        "   push {r2}\n"
        "   cmp sp, lr\n"
        "   bne .Lnext\n"

        "   ldr r2, =heap\n"  // it does not fit, so it stays grey
        "   ldr r4, [r2, #%c[lowest_grey]]\n"
        "   cmp r3, r4\n"
        "   bhs 1f\n"
        "   str r3, [r2, #%c[lowest_grey]]\n"
        "1: ldr r2, [r2, #%c[starts]]\n"
        "   ldrb r4, [r2, r3]\n"
        "   orrs r4, r5\n"
        "   strb r4, [r2, r3]\n"
        "   add sp, #4\n"
        "   b .Lnext\n"

        ".Lmaybe_raw:\n"
        "   lsrs r4, r1, #2\n"
        "   cmp r4, #32\n"
        "   bhi .Lmark\n"
        "   mov r5, ip\n"
        "   lsrs r5, r4\n"
        "   bcc .Lmark\n"
        "   b .Lnext\n"

        ".Lbuilt_in:\n"
        "   adds r2, #%c[first_program]\n"
        "   ldr r3, =%c[leaves]\n"
        "   lsrs r3, r2\n"
        "   lsrs r3, #1\n"
        "   bcs .Lobject\n"
        "   mov ip, r11\n"
        "   cmp r2, #%c[array]\n"
        "   beq 2f\n"
        "   cmp r2, #%c[map]\n"
        "   beq 2f\n"
        "   cmp r2, #%c[fiber]\n"
        "   beq 3f\n"
        "   cmp r2, #%c[image]\n"
        "   bne .Lnext\n"
        "   movs r1, #4\n"
        "   b .Lload\n"
        "3: movs r2, #%c[fiber_raw]\n"
        "   b .Lraw_fields\n"
        "2: adds r0, #%c[elements]\n"  // first the store, whose header is just before the elements
        "   subs r1, #%c[elements]\n"
        "   ldr r2, [r0]\n"
        "   subs r2, #4\n"
        "   bhs .Lvalue\n"
        "   b .Lnext\n"

        ".Ldone:\n"
        "   pop {r1-r7}\n"
        "   mov r11, r1\n"
        "   mov r8, r2\n"
        "   mov r10, r3\n"
        "   pop {pc}\n",
        CONSTANT(marks, offsetof(Heap, marks)), CONSTANT(starts, offsetof(Heap, starts)),
        CONSTANT(lowest_grey, offsetof(Heap, lowest_grey)), CONSTANT(depth, MARK_STACK_DEPTH),
        CONSTANT(first_program, CLASS_FIRST_PROGRAM), CONSTANT(leaves, LEAF_CLASSES), CONSTANT(array, CLASS_ARRAY),
        CONSTANT(map, CLASS_MAP), CONSTANT(image, CLASS_IMAGE), CONSTANT(elements, ARRAY_ELEMENTS_OFFSET),
        CONSTANT(fiber, CLASS_FIBER), CONSTANT(fiber_raw, FIBER_RAW_FIELDS));
}

HOT OUT_OF_LINE static void trace_grey(const uint32_t *end) {
    for (;;) {
        uint32_t *cell = heap.starts + heap.lowest_grey / 4;
        while (cell != end && *cell == 0) cell++;
        if (cell == end) return;
        uint32_t bits = *cell, index = (cell - heap.starts) * CELL_BITS + lowest_bit(bits);
        heap.lowest_grey = index / 8;
        *cell = bits & (bits - 1);
        heap.marks[index / CELL_BITS] ^= bits & -bits;  // so that trace() takes it for new
        Value object = (Value)(link_heap_start + index);
        trace(&object, 1);
    }
}

static void mark_reachable(void) {
    const uint32_t *end = copy_words(heap.starts, heap.marks, cells_in_use());
    heap.lowest_grey = 0;
    visit_roots(trace);
    trace_grey(end);
}

// The first marked object at or after `place`; NULL if there is none.
INLINE uint32_t *next_marked(const uint32_t *place, const uint32_t *last_cell) {
    uint32_t index = heap_index(place);
    const uint32_t *cell = &heap.marks[index / CELL_BITS];
    uint32_t bits = *cell >> index % CELL_BITS << index % CELL_BITS;
    for (; bits == 0; bits = *++cell)
        if (cell >= last_cell) return NULL;
    return link_heap_start + (cell - heap.marks) * CELL_BITS + lowest_bit(bits);
}

// The end of the marked objects that follow one another from this one.
HOT OUT_OF_LINE static uint32_t *end_of_marked(const uint32_t *object) {
    const uint8_t *marks = (const uint8_t *)heap.marks;
    const Header *start = (const Header *)link_heap_start;
    uint32_t index = heap_index(object);
    do index += start[index].words;
    while (marks[index / 8] >> index % 8 & 1);
    return link_heap_start + index;
}

HOT void sweep(void) {
    const uint32_t *last_cell = &heap.marks[heap_index(heap.top) / CELL_BITS];
    uint32_t *free = FIRST_OBJECT;
    Gap **link = &heap.gaps;
    heap.live_words = 0;
    for (uint32_t *live; (live = next_marked(free, last_cell)) != NULL;) {
        if (live != free && make_gap(free, live)) {
            *link = (Gap *)free;
            link = &((Gap *)free)->next;
        }
        free = end_of_marked(live);
        heap.live_words += free - live;
    }
    *link = heap.skipped = NULL;
    heap.top = free;
    uint32_t *zeroed = heap.starts;
    heap.starts = heap.marks;
    heap.marks = zeroed;
}

void collect_garbage(void) {
    mark_pinned();
    mark_reachable();
    sweep();
}
