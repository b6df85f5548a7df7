// The wait that makes one pass of a delay loop as slow as it is under pxt.
#include "runtime/core/assembly.h"
#include "runtime/core/value.h"

// What the program's own loop and this call take, less the rounding up to a whole turn.
enum { CYCLES_A_TURN = 4, CYCLES_AROUND = 15 };

#if __ARM_ARCH >= 7
#define CYCLES "r1"
#else
#define CYCLES "r0"
#endif

ASSEMBLY_ROUTINE void delay_pass(IN_REGISTER int32_t cycles_on_m0, IN_REGISTER int32_t cycles_on_m4) {
    ASSEMBLY("    subs " CYCLES
             ", #%c[around]\n"
             "1:  subs " CYCLES
             ", #%c[turn]\n"
             "    bgt 1b\n"
             "    bx lr",
             CONSTANT(around, CYCLES_AROUND), CONSTANT(turn, CYCLES_A_TURN));
}
