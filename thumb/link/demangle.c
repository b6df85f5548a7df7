// Reads the start of a name that is mangled by the Itanium C++ ABI: identifiers, each after its length.
#include "thumb/link/demangle.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/text.h"

const char *readable_name(Arena *arena, const char *symbol) {
    if (strncmp(symbol, "_Z", 2) != 0) return symbol;
    const char *at = symbol + 2;
    bool is_nested = *at == 'N';
    at += strspn(at, "NKL");  // nested, const, internal
    Text name = {.arena = arena};
    if (strncmp(at, "St", 2) == 0) {
        text_print(&name, "std");
        at += 2;
    }
    for (bool is_first = true; (is_first || is_nested) && isdigit((uint8_t)*at); is_first = false) {
        char *identifier;
        unsigned long length = strtoul(at, &identifier, 10);
        if (length > strlen(identifier)) return symbol;
        text_print(&name, "%s%.*s", name.length ? "::" : "", (int)length, identifier);
        at = identifier + length;
        if (is_nested && (*at == 'C' || *at == 'D'))
            text_print(&name, "::%s%.*s", *at == 'D' ? "~" : "", (int)length, identifier);
        at += is_nested && *at == 'L';
    }
    return name.length ? text_string(&name) : symbol;
}
