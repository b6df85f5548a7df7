// Where the command line's builds get their files.
#pragma once

#include "thumb/library/thumbc.h"
#include "tools/cli/invocation.h"
#include "tools/fetch/fetcher.h"

Fetcher host_fetcher(Arena *arena, const Invocation *invocation);

// What it reads lasts as long as the arena.
ThumbcProvider host_provider(Arena *arena, const Invocation *invocation);
