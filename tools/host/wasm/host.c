// The disk, the network, the system and the serial port, as calls to JavaScript.
#include <stdio.h>
#include <string.h>

#include "compiler/support/encoding.h"
#include "tools/host/disk.h"
#include "tools/host/network.h"
#include "tools/host/serial.h"
#include "tools/host/system.h"
#include "tools/host/wasm/bridge.h"

enum { DECIMAL = 10, MOST_BYTES = MAX_FILE_MEGABYTES << 20 };

bool is_file(const char *path) { return ASK_HOST("isFile", path).size; }

bool is_folder(const char *path) { return *path && ASK_HOST("isFolder", path).size; }

const char *real_path(Arena *arena, const char *path) { return host_text(arena, ASK_HOST("realPath", path)); }

uint64_t change_stamp(const char *path) { return strtoull(ASK_HOST("changeStamp", path).bytes, NULL, DECIMAL); }

const char *try_to_read(Arena *arena, const char *path, Text *contents) {
    HostAnswer answer = ASK_HOST("read", !path ? "" : *path ? path : ".", format_text(arena, "%d", MOST_BYTES));
    *contents = (Text){.arena = arena};
    text_append(contents, answer.bytes, answer.size);
    return answer.failure;
}

const char *try_to_write(Arena *arena, const char *path, const Text *contents, WriteMode mode) {
    static const char *const modes[] = {
        [WRITE_REPLACING] = "replacing", [WRITE_NEW] = "new", [WRITE_TO_DEVICE] = "device"};
    (void)arena;
    if (strcmp(path, "-") != 0 && strcmp(path, "/dev/stdout") != 0)
        return call_host("write", TEXTS(path, modes[mode]), text_string(contents), contents->length).failure;
    fflush(stdout);
    return call_host("print", TEXTS("1"), text_string(contents), contents->length).failure;
}

const char *make_folder(Arena *arena, const char *path) {
    (void)arena;
    return ASK_HOST("makeFolder", path).failure;
}

const char *remove_tree(const char *path) { return *path ? ASK_HOST("removeTree", path).failure : NULL; }

static const char *or_empty(const char *text) { return text ? text : ""; }

const char *download(const Download *request, int *status, Text *body) {
    HostAnswer answer = ASK_HOST("beginDownload", request->address, or_empty(request->proxy),
                                 or_empty(request->unproxied_hosts), or_empty(request->certificates_file));
    char *rest;
    *status = (int)strtol(answer.bytes, &rest, DECIMAL);
    uint64_t total = strtoull(rest, NULL, DECIMAL);
    while (answer.size) {
        answer = ASK_HOST("readDownload", NULL);
        if (body->length + answer.size > MOST_BYTES)
            return format_text(body->arena, "it is larger than the limit of %d MB", MAX_FILE_MEGABYTES);
        text_append(body, answer.bytes, answer.size);
        if (request->on_progress) request->on_progress(body->length, total);
    }
    return answer.failure;
}

const char *home_folder(Arena *arena) { return host_text(arena, ASK_HOST("homeFolder", NULL)); }

const char *user_cache_folder(Arena *arena) { return host_text(arena, ASK_HOST("cacheFolder", NULL)); }

Strings drive_folders(Arena *arena) { return host_lines(arena, ASK_HOST("driveFolders", NULL)); }

void wait_milliseconds(int milliseconds) {
    char text[sizeof "-2147483648"];
    snprintf(text, sizeof text, "%d", milliseconds);
    ASK_HOST("wait", text);
}

// The stack was sized by the linker, and by whoever started this thread.
const char *call_with_deep_stack(void *(*function)(void *), void *context) {
    function(context);
    return NULL;
}

Strings serial_ports(Arena *arena) { return host_lines(arena, ASK_HOST("serialPorts", NULL)); }

// The host holds the one port that is open.
const char *open_serial(Arena *arena, const char *name, SerialPort **port) {
    (void)arena;
    *port = NULL;
    return ASK_HOST("openSerial", name).failure;
}

bool read_serial(SerialPort *port, Text *received) {
    (void)port;
    HostAnswer answer = ASK_HOST("readSerial", NULL);
    text_append(received, answer.bytes, answer.size);
    return answer.size;
}
