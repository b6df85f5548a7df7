// Growable arrays in an arena. A zeroed list is empty.
#pragma once

#include <stdlib.h>

#include "compiler/support/arena.h"

#define LIST(Type)           \
    struct {                 \
        Type *items;         \
        int count, capacity; \
    }

typedef LIST(int) IntList;

void *list_grow(Arena *arena, const void *items, int *capacity, size_t item_size) __attribute__((returns_nonnull));

// The item is evaluated first, so computing it may itself push to the list.
#define PUSH(arena, list, ...)                                                               \
    do {                                                                                     \
        __typeof__(*(list).items) pushed_ = (__VA_ARGS__);                                   \
        if ((list).count == (list).capacity)                                                 \
            (list).items = list_grow(arena, (list).items, &(list).capacity, sizeof pushed_); \
        (list).items[(list).count++] = pushed_;                                              \
    } while (0)

// Like qsort(), but equal items keep their order. Each C library orders them in its own way, and an image must not
// depend on the host.
void stable_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

#define SORT(list, compare) stable_sort((void *)(list).items, (size_t)(list).count, sizeof *(list).items, compare)

#define POP(list) ((list).items[--(list).count])
#define LAST(list) ((list).items[(list).count - 1])

// Visits items pushed during the loop too, so a list can be its own worklist. `break` works.
#define FOR_EACH(Type, item, list)                                                          \
    for (int item##_index = 0, item##_more = 1; item##_more && item##_index < (list).count; \
         item##_more = !item##_more, item##_index++)                                        \
        for (Type item = (list).items[item##_index]; item##_more; item##_more = 0)
