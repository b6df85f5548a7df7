// The one call into JavaScript, and over it the parts of the C library that reach outside.
#include "tools/host/wasm/bridge.h"

#include <emscripten.h>
#include <string.h>
#include <unistd.h>
#include <wasi/api.h>

#include "compiler/support/guard.h"

// Gives the size of the answer, or its complement if the answer is the reason for a failure.
// clang-format off
EM_JS(int, ask, (const char *name, const char *const *texts, const void *bytes, size_t size), {
    const list = [];
    for (let at = texts >> 2; HEAPU32[at]; at++) list.push(UTF8ToString(HEAPU32[at]));
    try {
        return (Module.answer = Module.askHost(UTF8ToString(name), list, HEAPU8.slice(bytes, bytes + size))).length;
    } catch (error) {
        return ~(Module.answer = new TextEncoder().encode(error.message)).length;
    }
})
EM_JS(void, copy_answer, (char *destination), { HEAPU8.set(Module.answer, destination); })
// clang-format on

// For text that has no other owner.
static Arena lasting;

HostAnswer call_host(const char *name, const char *const *texts, const void *bytes, size_t size) {
    static char *answer;
    int result = ask(name, texts, bytes, size);
    size_t length = (size_t)(result < 0 ? ~result : result);
    free(answer);
    answer = calloc(length + 1, 1);
    if (!answer) out_of_memory();
    copy_answer(answer);
    return result < 0 ? (HostAnswer){format_text(&lasting, "%s", answer), "", 0} : (HostAnswer){NULL, answer, length};
}

const char *host_text(Arena *arena, HostAnswer answer) {
    return answer.size ? arena_copy(arena, answer.bytes, answer.size + 1) : NULL;
}

Strings host_lines(Arena *arena, HostAnswer answer) {
    return answer.size ? split_text(arena, host_text(arena, answer), "\n") : (Strings){0};
}

// Emscripten's own versions of these take only whole lines, only ASCII, and every stream for a terminal.

static const char *stream_name(int descriptor) { return (const char *const[]){"0", "1", "2"}[descriptor]; }

// The parameters have the names that WASI's header gives them.
__wasi_errno_t __wasi_fd_write(__wasi_fd_t fd, const __wasi_ciovec_t *iovs, size_t iovs_len, __wasi_size_t *nwritten) {
    *nwritten = 0;
    for (const __wasi_ciovec_t *part = iovs; part < iovs + iovs_len; *nwritten += part++->buf_len)
        if (part->buf_len && call_host("print", TEXTS(stream_name((int)fd)), part->buf, part->buf_len).failure)
            return __WASI_ERRNO_IO;
    return __WASI_ERRNO_SUCCESS;
}

char *getenv(const char *name) { return (char *)host_text(&lasting, ASK_HOST("variable", name)); }

int isatty(int descriptor) { return ASK_HOST("isTerminal", stream_name(descriptor)).size > 0; }
