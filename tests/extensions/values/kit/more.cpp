#include "counter.hpp"
#include "pxt.h"

namespace kit {

enum { SOURCE = 9000 };

//%
int ticket() { return next_ticket(); }

//%
void onRing(Action handler) { registerWithDal(SOURCE, 1, handler); }

static void ring() {
    fiber_sleep(30);
    MicroBitEvent(SOURCE, 1);
}

//%
void ringLater() { create_fiber(ring); }

}  // namespace kit

// The runtime has a native of this name too.
namespace control {
//%
int deviceSerialNumber() { return 77; }
}  // namespace control
