// Where a run's cycles and allocations went.
#pragma once

#include "compiler/support/name.h"
#include "thumb/debug/trace.h"
#include "thumb/emulator/emulator.h"

// A function, a source line or an allocation site, and what is charged to it.
typedef struct ProfileEntry {
    const char *function;
    Span span;        // nowhere outside the program and its library
    int index;        // in its list
    uint64_t amount;  // cycles, or bytes at an allocation site
    uint64_t count;   // of allocations
    uint64_t cycles_with_callees;
    uint64_t last_sample;  // so that a recursive function counts once in each
} ProfileEntry;

typedef struct ProfileEntries {
    LIST(ProfileEntry *) list;
    Table by_key;
} ProfileEntries;

// The stacks that samples found, as a tree of calls.
typedef struct CallNode {
    const ProfileEntry *function;
    const struct CallNode *caller;  // NULL at the root, which has no function
    uint64_t cycles;                // sampled with exactly this stack
    Table callees;
} CallNode;

// What one line of the program spent in or below one part of the library or the runtime, by samples.
typedef struct Service {
    const ImagePart *part;
    const ProfileEntry *line;
    uint64_t cycles, last_sample;
} Service;

typedef struct Profile {
    Arena *arena;
    const Image *image;
    Tracer *tracer;
    Trace trace;
    Names names;
    uint32_t allocation_pointer;  // its address
    ProfileEntries functions, lines, sites;
    CallNode root;
    LIST(CallNode *) calls;
    LIST(Service *) services;
    Table services_by_key;
    uint64_t sample_count, sampled_cycles, sampled_service_cycles;
} Profile;

// Sets the emulator's options so that the run fills the profile in. Call finish_profile() after the run.
Profile *start_profile(Arena *arena, const Image *image, EmulatorOptions *emulation);
void finish_profile(Profile *profile, const EmulatorResult *result);

// How much of the run the processor did not sleep.
double awake_percent(const EmulatorResult *result, const Board *board);

// Each table shows at most `top` rows.
void append_profile_tables(Text *out, const Profile *profile, const Board *board, const EmulatorResult *result,
                           int top);

// In the file format of https://www.speedscope.app.
void append_speedscope(Text *out, const Profile *profile, const char *name);
