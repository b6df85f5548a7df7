// The growth step behind PUSH, and the merge sort behind SORT.
#include "compiler/support/list.h"

#include <string.h>

void *list_grow(Arena *arena, const void *items, int *capacity, size_t item_size) {
    size_t used = (size_t)*capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 2;
    void *grown = arena_allocate(arena, (size_t)*capacity * item_size);
    return used ? memcpy(grown, items, used) : grown;
}

typedef struct Sorter {
    size_t item_size;
    int (*compare)(const void *, const void *);
    char *spare;  // room for half of the items
} Sorter;

static void merge_sort(const Sorter *sorter, char *items, size_t count) {
    if (count < 2) return;
    size_t size = sorter->item_size, left_count = count / 2;
    char *right = items + left_count * size, *right_end = items + count * size;
    merge_sort(sorter, items, left_count);
    merge_sort(sorter, right, count - left_count);
    const char *left = memcpy(sorter->spare, items, left_count * size), *left_end = left + left_count * size;
    // Once the left half is used up, the rest of the right half is already in place.
    for (char *out = items; left < left_end; out += size) {
        if (right < right_end && sorter->compare(left, right) > 0) {
            memcpy(out, right, size);
            right += size;
        } else {
            memcpy(out, left, size);
            left += size;
        }
    }
}

void stable_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    _Alignas(max_align_t) char small[1024];
    Arena scratch = {0};
    size_t wanted = count / 2 * item_size;
    merge_sort(&(Sorter){item_size, compare, wanted <= sizeof small ? small : arena_allocate(&scratch, wanted)}, items,
               count);
    arena_release(&scratch);
}
