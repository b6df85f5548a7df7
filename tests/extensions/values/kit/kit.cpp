#include <vector>

#include "counter.hpp"
#include "pxt.h"

extern "C" {
#include "maths.h"
}

namespace kit {

struct Shape {
    virtual int corners() = 0;
};

struct Triangle : Shape {
    int corners() override { return 3; }
};

static std::vector<int> primes = {2, 3, 5};
static int first_ticket = next_ticket();
static Buffer kept;

//%
int sum(int a, uint8_t b, bool c, int d, int e, int f) { return a + b + c + d + e + f; }

//%
float half(float number) { return number / 2; }

//%
TNumber third(TNumber number) { return fromDouble(toDouble(number) / 3); }

//%
unsigned largest() { return 0xffffffff; }

//%
int constructed() { return primes[2] * 100 + first_ticket * 10 + (new Triangle)->corners(); }

//%
int teethSquared() { return square(YOTTA_CFG_KIT_TEETH); }

//%
String shout(String text) { return PSTR(MSTR(text) + "!"); }

//%
void keep(int size) {
    kept = mkBuffer(NULL, size);
    registerGCObj(kept);
    memset(kept->data, size, size);
}

//%
Buffer recall() { return kept; }

//%
void change(RefCollection *list, Action each) {
    for (unsigned i = 0; i < list->length(); i++) Array_::setAt(list, i, runAction1(each, list->getAt(i)));
}

}  // namespace kit
