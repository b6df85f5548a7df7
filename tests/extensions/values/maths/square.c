#include "maths.h"

int square(int number) { return number * number; }
