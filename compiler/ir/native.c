// The rows of the table of natives, and the search by shim name.
#include "compiler/ir/native.h"

#include <string.h>

const Native natives[NATIVE_COUNT] = {
#define NATIVE(symbol, shims, result, effects, flow, ...) \
    {#symbol, shims, NATIVE_##symbol, result, (Effects)(effects), (Flow)(flow), {__VA_ARGS__}},
#include "runtime/natives.def"
#undef NATIVE
};

bool lists_shim(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
    return false;
}

const Native *find_native(const char *shim) {
    for (const Native *native = natives; *shim && native < natives + NATIVE_COUNT; native++)
        if (lists_shim(native->shims, shim)) return native;
    return NULL;
}

int native_parameter_count(const Native *native) {
    int count = 0;
    while (native->parameters[count] != N_VOID) count++;
    return count;
}
