// Both files of C++ have a copy of this, and the linker must keep one.
#pragma once

inline int next_ticket() {
    static int last;
    return ++last;
}
