// What became of each access to a member and each call of a function value, and of the functions that they reach.
#pragma once

#include "thumb/asm/assembly.h"
#include "tools/explain/finding.h"

typedef struct DispatchSites DispatchSites;

// Call it before the passes, which leave no trace of a site that they bind or remove.
DispatchSites *note_dispatch_sites(Arena *arena, const Program *program);

// A site that was copied, by inlining or cloning, gets the form of its dearest copy.
Findings explain_sites(DispatchSites *sites, const Flows *flows, const Assembly *assembly,
                       const CompileOptions *options);

// Of each function that is called by name or as a value: whether it needs a wrapper to pad its arguments.
Findings explain_entries(const Flows *flows);
