// Where the command line's builds get their files.
#pragma once

#include "thumb/library/thumbc.h"
#include "tools/cli/invocation.h"

// What it reads lasts as long as the arena.
ThumbcProvider host_provider(Arena *arena, const Invocation *invocation);
