// Runs the program: its top-level code, and then whatever fibers that has left.
#include "runtime/chips/board.h"
#include "runtime/core/fiber.h"
#include "runtime/linking.h"

// From the compiler.
void program_main(void);

DECLARE_IF_LINKED(fiber_exit);

void runtime_main(void) {
    program_main();
    if (fiber_exit_if_linked) fiber_exit_if_linked();
}
