// Memory that is handed out zeroed and given back all at once.
#pragma once

#include "compiler/support/base.h"

typedef struct ArenaChunk ArenaChunk;
typedef struct Cleanup Cleanup;

// A zeroed Arena is empty and ready.
typedef struct Arena {
    ArenaChunk *chunks;
    char *next;
    size_t left;
    Cleanup *cleanups;
} Arena;

void *arena_allocate(Arena *arena, size_t wanted) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));
void arena_release(Arena *arena);

// Has arena_release() call the function first, for something that lives as long as the arena but outside it. Call it
// before acquiring the thing, since it allocates.
void arena_on_release(Arena *arena, void (*clean_up)(void *thing), void *thing);

// The memory that arenas took while one guard was in force (guard.h), and have not given back.
typedef struct Ledger {
    ArenaChunk *chunks;
    size_t bytes;
    size_t limit;  // past it, memory counts as having run out. 0 for none
} Ledger;

// Frees it all. The arenas that held it may not be used again.
void release_ledger(Ledger *ledger);

#define NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))
