// C that another package's C++ calls.
#pragma once

int square(int number);
