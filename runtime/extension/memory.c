// malloc() for packages, on the collected heap, and the roots that they hold.
//
// A block is a buffer on a list. The collector reads the blocks and the packages' variables as it reads a stack, so
// whatever C++ points to stays alive and in place, whether or not the author remembered to register it.
#include <stdlib.h>
#include <string.h>

#include "runtime/core/collector.h"
#include "runtime/extension/include/thumbc/values.h"

typedef struct Block {
    Header header;
    uint32_t length;  // as a buffer's
    struct Block *previous, *next;
    uint32_t words[];  // the caller's bytes, after PADDING if that aligns them to 8
} Block;

enum { PADDING = 1 };  // odd, so no `next`

static Block *blocks;

void mark_packages(void) {
    mark_ambiguous(link_packages_start, link_packages_end);
    mark_ambiguous(&blocks, &blocks + 1);
    for (const Block *block = blocks; block; block = block->next)
        mark_ambiguous(&block->next, (const uint32_t *)block + block->header.words);
}

// Runs before the program, if that calls into a package.
void extension_start(void) {
    LINK_ALSO(mark_packages);
    for (void (*const *constructor)(void) = link_constructors_start; constructor != link_constructors_end;
         constructor++)
        (*constructor)();
}

// It is zeroed. As with the DAL, a full heap is a panic.
static void *allocate(uint64_t size) {
    uint32_t words = WORDS_OF(Block) + 1 + (size > INT32_MAX ? INT32_MAX / 4 : ((uint32_t)size + 3) / 4);
    Block *block = heap_allocate_words(CLASS_BUFFER, words);
    block->length = words * 4 - BYTES_OFFSET;
    block->next = blocks;
    if (blocks) blocks->previous = block;
    blocks = block;
    if ((uintptr_t)block->words % 8 == 0) return block->words;
    block->words[0] = PADDING;
    return block->words + 1;
}

static Block *block_of(void *bytes) {
    uint32_t *words = bytes;
    return (Block *)(words - (words[-1] == PADDING)) - 1;
}

// The room is free from the next collection on.
static void release(void *bytes) {
    if (!bytes) return;
    Block *block = block_of(bytes);
    if (block->next) block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        blocks = block->next;
}

void *malloc(size_t size) { return allocate(size); }
void *calloc(size_t count, size_t size) { return allocate((uint64_t)count * size); }
void free(void *bytes) { release(bytes); }

void *realloc(void *bytes, size_t size) {
    void *larger = allocate(size);
    if (!bytes) return larger;
    const Block *block = block_of(bytes);
    size_t room = (const uint8_t *)block + block->header.words * 4 - (const uint8_t *)bytes;
    memcpy(larger, bytes, room < size ? room : size);
    release(bytes);
    return larger;
}

// For a value that only C++'s own encoding, or a peripheral, knows of.
typedef struct Kept {
    Value value;
    struct Kept *next;
} Kept;

static Kept *kept;

void extension_keep(Value value) {
    if (!is_pointer(value) || is_in_flash(value)) return;
    Kept *entry = allocate(sizeof *entry);
    *entry = (Kept){value, kept};
    kept = entry;
}

void extension_release(Value value) {
    Kept **link = &kept;
    while (*link && (*link)->value != value) link = &(*link)->next;
    Kept *entry = *link;
    if (!entry) return;
    *link = entry->next;
    release(entry);
}
