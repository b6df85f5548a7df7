// The allocator: it hands out free runs, a zeroed stretch at a time, for its callers to bump a pointer through.
#include "runtime/core/heap.h"

#include "runtime/chips/board.h"
#include "runtime/core/assembly.h"
#include "runtime/core/collector.h"
#include "runtime/core/memory.h"
#include "runtime/core/panic.h"

enum {
    // Longer stretches mean fewer calls here, but longer walks to find the object around a pointer.
    STRETCH_WORDS = 192,
    OBJECT_WORDS_LIMIT = 0xffff,
    // See set_allowance().
    FULL_ALLOWANCE_WORDS = 1536,
};

Heap heap;

// Survivors scattered over the whole heap would make each large object cost a compaction. Collecting when half of the
// free memory is used keeps them low. With little memory free, that would cost too many collections.
static void set_allowance(void) {
    int32_t half = (heap_index(heap.end) - heap.live_words) / 2;
    heap.allowance = half > FULL_ALLOWANCE_WORDS ? half : FULL_ALLOWANCE_WORDS;
    if (image_header.collect_always) heap.allowance = 0;
}

static void open_heap(void) {
    uint32_t words = heap_index(link_heap_end);
    if (image_header.heap_limit != 0 && image_header.heap_limit / 4 < words) words = image_header.heap_limit / 4;
    // A cell of each bitmap serves 32 words, so each takes 1/34 of the heap. This rounds that up with no division, and
    // so that even `end` has a bit.
    uint32_t cells = (words * (0x10000 / (CELL_BITS + 2) + 1) >> 16) + 1;
    *link_heap_start = HEADER_WORD(CLASS_FREE, 1);
    heap.top = FIRST_OBJECT;
    heap.end = link_heap_start + (words > 2 * cells ? words - 2 * cells : 1);
    heap.starts = heap.end;
    heap.marks = heap.end + cells;
    fill_words(heap.end, 0, 2 * cells);
    heap.stretch_words = image_header.collect_always ? 0 : STRETCH_WORDS;
    set_allowance();
}

static void open_run(uint32_t *start, uint32_t *end) {
    statics.next = statics.limit = start;
    heap.run_end = end;
}

static void skip_gap(Gap *gap) {
    gap->next = heap.skipped;
    heap.skipped = gap;
}

// Gives back what is left of the free run.
static void retire_run(void) {
    uint32_t *next = statics.next;
    heap.allowance += statics.limit - next;
    if (heap.top == NULL)
        open_heap();
    else if (heap.run_end == heap.top)
        heap.top = next;
    else if (next != heap.run_end && make_gap(next, heap.run_end))
        skip_gap((Gap *)next);
    open_run(NULL, NULL);
}

static bool open_gap(uint32_t words) {
    while (heap.gaps != NULL) {
        Gap *gap = heap.gaps;
        heap.gaps = gap->next;
        if (gap->header.words >= words) {
            open_run((uint32_t *)gap, (uint32_t *)gap + gap->header.words);
            return true;
        }
        skip_gap(gap);
    }
    return false;
}

static bool open_top(uint32_t words) {
    if ((uint32_t)(heap.end - heap.top) < words) return false;
    open_run(heap.top, heap.end);
    heap.top = heap.end;
    return true;
}

INLINE bool run_has(uint32_t words) { return (uint32_t)(heap.run_end - statics.next) >= words; }

// Makes the free run at least that long, without collecting.
static bool find_run(uint32_t words) {
    if (run_has(words)) return true;
    retire_run();
    if (open_gap(words) || open_top(words)) return true;
    heap.gaps = heap.skipped;
    heap.skipped = NULL;
    return open_gap(words);
}

// Takes words from the free run, which has them, and zeroes a stretch beyond them for the allocations to come.
// Callers have `next` and `limit` in registers when a collection starts, so neither may point to the object that
// follows the run: the stretch ends a word early, and a run that is used up is closed.
static uint32_t *take_from_run(uint32_t words) {
    uint32_t *taken = statics.next, *zeroed = statics.limit;
    uint32_t *limit = taken + words + heap.stretch_words;
    if (limit >= heap.run_end) limit = heap.run_end - (taken + words != heap.run_end);
    statics.next = taken + words;
    statics.limit = limit;
    if (limit == heap.run_end) open_run(NULL, NULL);
    heap.allowance -= limit - zeroed;
    fill_words(zeroed, 0, limit - zeroed);
    if (!heap.has_collected) board_heap_statistics()->peak_bytes = heap_index(limit) * 4;
    return taken;
}

// Objects that lie packed would stay where they are, so they go above the top and back by turns, while there is room.
INLINE void move_everything(void) {
    bool goes_up = heap.compactions % 2 == 0 && heap.top + heap.live_words <= heap.end;
    compact_heap(goes_up ? heap.top : FIRST_OBJECT);
}

static void collect(void) {
    retire_run();
    collect_garbage();
    if (image_header.move_always) move_everything();
    heap.has_collected = true;
    set_allowance();
    HeapStatistics *statistics = board_heap_statistics();
    if (statistics->collections++ == 0 || statistics->peak_bytes < heap.live_words * 4)
        statistics->peak_bytes = heap.live_words * 4;
}

OUT_OF_LINE static bool make_room(uint32_t words) {
    if (find_run(words) && heap.allowance >= (int32_t)words) return true;
    collect();
    if (words > OBJECT_WORDS_LIMIT) return false;
    if (find_run(words)) return true;
    compact_heap(FIRST_OBJECT);
    return find_run(words);
}

uint32_t heap_largest_gap(void) {
    uint32_t largest = heap.end - heap.top;
    for (const Gap *gap = heap.gaps != NULL ? heap.gaps : heap.skipped; gap != NULL; gap = gap->next)
        if (largest < gap->header.words) largest = gap->header.words;
    return largest;
}

HOT static void *try_to_allocate(uint32_t class_number, uint32_t words) {
    if (heap_has_at_hand(words)) return heap_bump(class_number, words);
    if ((!run_has(words) || heap.allowance < (int32_t)words) && !make_room(words)) return NULL;
    uint32_t *object = take_from_run(words), index = heap_index(object);
    ((uint8_t *)heap.starts)[index / 8] |= 1 << index % 8;
    *object = HEADER_WORD(class_number, words);
    return object;
}

static void (*last_resort)(void);

void heap_when_full(void (*let_go)(void)) { last_resort = let_go; }

static void *allocate(uint32_t class_number, uint32_t words) {
    void *object = try_to_allocate(class_number, words);
#ifndef BOARD_MICROBIT_V1  // none of its drivers has memory to spare
    if (object == NULL && last_resort != NULL) {
        last_resort();
        last_resort = NULL;
        object = try_to_allocate(class_number, words);
    }
#endif
    if (object != NULL) return object;
    *heap.top = HEADER_WORD(class_number, words < OBJECT_WORDS_LIMIT ? words : OBJECT_WORDS_LIMIT);
    panic(PANIC_OUT_OF_MEMORY, (Value)&heap);
}

// Every way to a collection starts here. It saves the caller's registers, and notes where its stack ends: the frames
// below hold addresses of free memory and whatever padding was at hand, which would keep dead objects alive.
#define ENTER_HEAP(function)            \
    ASSEMBLY(                           \
        "   mov r2, r8\n"               \
        "   mov r3, r10\n"              \
        "   push {r2-r7, lr}\n"         \
        "   mov r2, r11\n"              \
        "   push {r2}\n"                \
        "   ldr r3, =heap\n"            \
        "   mov r2, sp\n"               \
        "   str r2, [r3, #%c[stack]]\n" \
        "   bl %c[body]\n"              \
        "   add sp, #28\n"              \
        "   pop {pc}\n",                \
        CONSTANT(stack, offsetof(Heap, callers_stack)), CONSTANT(body, function))

ASSEMBLY_ROUTINE void heap_collect(void) { ENTER_HEAP(collect); }

ASSEMBLY_ROUTINE void *heap_try_allocate(IN_REGISTER uint32_t class_number, IN_REGISTER uint32_t words) {
    ENTER_HEAP(try_to_allocate);
}

ASSEMBLY_ROUTINE void *heap_allocate_words(IN_REGISTER uint32_t class_number, IN_REGISTER uint32_t words) {
    ENTER_HEAP(allocate);
}

HOT Value heap_allocate(uint32_t header) {
    uint32_t *object = statics.next, *end = object + (header >> HEADER_SIZE_SHIFT);
    if (__builtin_expect(end > statics.limit, 0))
        return (Value)heap_allocate_words((uint16_t)header, header >> HEADER_SIZE_SHIFT);
    *object = header;
    statics.next = end;
    return (Value)object;
}

Value heap_copy(Value original) {
    Header header = *header_of(original);
    uint32_t *copy = heap_take(header.class_number, header.words);
    copy_words(copy, (const uint32_t *)original, header.words);
    return (Value)copy;
}

ASSEMBLY_ROUTINE Value heap_copy_bytes(IN_REGISTER const uint8_t *bytes, IN_REGISTER int32_t length,
                                       IN_REGISTER uint32_t class_number) {
    ASSEMBLY(
        "   push {r4-r6, lr}\n"
        "   adds r6, r1, #3\n"
        "   lsrs r6, #2\n"
        "   adds r6, #%c[bytes] / 4\n"  // the object's words
        "   mov r3, r9\n"
        "   ldr r4, [r3, #%c[next]]\n"
        "   ldr r5, [r3, #%c[limit]]\n"
        "   mov ip, r5\n"
        "   lsls r5, r6, #2\n"
        "   adds r5, r4\n"
        "   cmp r5, ip\n"
        "   bhi 3f\n"
        "   str r5, [r3, #%c[next]]\n"
        "   lsls r5, r6, #%c[size_shift]\n"
        "   adds r5, r2\n"
        "   str r5, [r4]\n"
        "1: str r1, [r4, #%c[length]]\n"
        "   movs r1, r0\n"
        "   movs r0, #%c[bytes]\n"
        "   adds r0, r4\n"
        "   subs r2, r6, #%c[bytes] / 4\n"
        "   lsls r3, r1, #30\n"
        "   bne 2f\n"
        "   bl copy_words\n"
        "   movs r0, r4\n"
        "   pop {r4-r6, pc}\n"
        "2: bl copy_skewed_words\n"
        "   movs r0, r4\n"
        "   pop {r4-r6, pc}\n"
        "3: push {r0, r1}\n"
        "   movs r5, #0\n"  // it may point into a dead object
        "   movs r0, r2\n"
        "   movs r1, r6\n"
        "   bl heap_allocate_words\n"
        "   movs r4, r0\n"
        "   pop {r0, r1}\n"
        "   b 1b\n",
        CONSTANT(bytes, BYTES_OFFSET), CONSTANT(length, LENGTH_OFFSET), CONSTANT(next, STATICS_NEXT_OFFSET),
        CONSTANT(limit, STATICS_LIMIT_OFFSET), CONSTANT(size_shift, HEADER_SIZE_SHIFT));
}

bool heap_extend(Header *object, uint32_t extra_words) {
    uint32_t *end = (uint32_t *)object + object->words;
    if (end != statics.next || extra_words > (uint32_t)(heap.run_end - end)) return false;
    if (end + extra_words <= statics.limit)
        statics.next = end + extra_words;
    else
        take_from_run(extra_words);
    object->words += extra_words;
    return true;
}

static void open_listed_gap(Gap **list, uint32_t *address) {
    while (*list != NULL && *list != (Gap *)address) list = &(*list)->next;
    if (*list == NULL) return;
    open_run(address, address + (*list)->header.words);
    *list = (*list)->next;
}

bool heap_extend_into_gap(Header *object, uint32_t extra_words) {
    uint32_t *end = (uint32_t *)object + object->words;
    retire_run();
    if (end == heap.top) open_top(extra_words);
    open_listed_gap(&heap.gaps, end);
    open_listed_gap(&heap.skipped, end);
    return heap_extend(object, extra_words);
}

void root_set(Root *root, Value value) {
    root->value = value;
    for (const Root *known = heap.roots; known != NULL; known = known->next)
        if (known == root) return;
    root->next = heap.roots;
    heap.roots = root;
}
