// The second board of a run, which --peer asks for.
#pragma once

#include "tools/cli/running.h"

typedef struct Peer Peer;

// Builds it, and adds it to `emulation`, whose trace it shares. NULL if there is none, or after an error.
Peer *start_peer(Log *log, const Invocation *invocation, EmulatorOptions *emulation);

// Appends what it printed and how it ended, given the result of the whole run. The peer may be NULL.
ExitStatus finish_peer(Text *out, Peer *peer, const EmulatorResult *result);
