#include "pxt.h"

namespace helper {
//%
int triple(int number) { return 3 * number; }
}  // namespace helper
