// What the checker knows about the built-in library: the interfaces behind the language's own values.
#include "compiler/check/checker.h"

static const char *const builtin_names[BUILTIN_COUNT] = {
    [BUILTIN_ARRAY] = "Array",       [BUILTIN_STRING] = "String", [BUILTIN_NUMBER] = "Number",
    [BUILTIN_BOOLEAN] = "Boolean",   [BUILTIN_BUFFER] = "Buffer", [BUILTIN_OBJECT] = "Object",
    [BUILTIN_FUNCTION] = "Function",
};

bool changes_array(const Name *method) {
    return name_is_among(
        method, "push pop shift unshift splice reverse fill copyWithin sort set insertAt removeAt removeElement");
}

// BUILTIN_COUNT if there is none.
Builtin builtin_named(const Name *name) {
    Builtin builtin = 0;
    while (builtin < BUILTIN_COUNT && !name_is(name, builtin_names[builtin])) builtin++;
    return builtin;
}

void find_builtins(Checker *checker) {
    for (int i = 0; i < BUILTIN_COUNT; i++) {
        const Name *name = intern_text(checker->names, builtin_names[i]);
        checker->builtins[i] = find_in_scope(checker, checker->globals, name, SYMBOL_INTERFACE, NULL);
        if (!checker->builtins[i]) BUG("the library declares no interface %s", name->text);
    }
}
