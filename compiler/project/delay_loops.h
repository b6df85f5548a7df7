// Loops that only count. Drivers written in TypeScript wait with them, so they must take as long as under pxt.
#pragma once

#include "compiler/check/dialect.h"

// What one pass costs in pxt's code, without the loops inside it. Zero if the loop does anything but count.
LoopCycles delay_loop_cycles(Checker *checker, const Node *loop);
