// A bump allocator over a chain of zeroed chunks.
#include "compiler/support/arena.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/support/guard.h"

// In a sanitized build, what has not been handed out is poisoned, and so is a gap after each allocation.
#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { GAP = 0 };
#endif

enum { SMALLEST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20, ALIGNMENT = 8 };

struct ArenaChunk {
    _Alignas(ALIGNMENT) ArenaChunk *previous;  // in its arena
    size_t size;
    Ledger *ledger;             // or NULL
    ArenaChunk *older, *newer;  // in the ledger
};

struct Cleanup {
    Cleanup *previous;
    void (*clean_up)(void *thing);
    void *thing;
};

static ArenaChunk *new_chunk(size_t size) {
    Ledger *ledger = guard_in_force() ? &guard_in_force()->ledger : NULL;
    bool is_allowed = !ledger || !ledger->limit || size <= ledger->limit - ledger->bytes;
    ArenaChunk *chunk = is_allowed ? calloc(1, sizeof(ArenaChunk) + size) : NULL;
    if (!chunk) out_of_memory();
    *chunk = (ArenaChunk){.size = size, .ledger = ledger};
    if (!ledger) return chunk;
    chunk->older = ledger->chunks;
    if (chunk->older) chunk->older->newer = chunk;
    ledger->chunks = chunk;
    ledger->bytes += size;
    return chunk;
}

static void free_chunk(ArenaChunk *chunk) {
    Ledger *ledger = chunk->ledger;
    if (chunk->older) chunk->older->newer = chunk->newer;
    if (chunk->newer) chunk->newer->older = chunk->older;
    if (ledger && ledger->chunks == chunk) ledger->chunks = chunk->older;
    if (ledger) ledger->bytes -= chunk->size;
    free(chunk);
}

// Chunks double in size, so that a scratch arena for a small function stays cheap.
static void add_chunk(Arena *arena, size_t needed) {
    size_t usual = arena->chunks ? MIN(arena->chunks->size * 2, LARGEST_CHUNK) : SMALLEST_CHUNK;
    size_t size = MAX(needed, usual);
    ArenaChunk *chunk = new_chunk(size);
    chunk->previous = arena->chunks;
    *arena = (Arena){chunk, (char *)(chunk + 1), size, arena->cleanups};
    ASAN_POISON_MEMORY_REGION(arena->next, size);
}

void *arena_allocate(Arena *arena, size_t wanted) {
    size_t size = ALIGN_UP(wanted + GAP, ALIGNMENT);
    if (size > arena->left || !arena->next) add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    ASAN_UNPOISON_MEMORY_REGION(memory, wanted);
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void arena_on_release(Arena *arena, void (*clean_up)(void *thing), void *thing) {
    Cleanup *cleanup = NEW(arena, Cleanup);
    *cleanup = (Cleanup){arena->cleanups, clean_up, thing};
    arena->cleanups = cleanup;
}

void arena_release(Arena *arena) {
    for (Cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->previous) cleanup->clean_up(cleanup->thing);
    for (ArenaChunk *chunk = arena->chunks, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        free_chunk(chunk);
    }
    *arena = (Arena){0};
}

void release_ledger(Ledger *ledger) {
    for (ArenaChunk *chunk = ledger->chunks, *older; chunk; chunk = older) {
        older = chunk->older;
        free(chunk);
    }
    *ledger = (Ledger){.limit = ledger->limit};
}
