// Asks after each file in turn, which works alike on every system and however an editor saves.
#include "tools/cli/watch.h"

#include <string.h>

#include "tools/host/disk.h"
#include "tools/host/system.h"

enum { POLL_MILLISECONDS = 100 };

void watch_file(Watch *watch, const char *path) {
    if (!watch || !path) return;
    FOR_EACH (WatchedFile, file, watch->files)
        if (strcmp(file.path, path) == 0) return;
    PUSH(watch->arena, watch->files, (WatchedFile){format_text(watch->arena, "%s", path), change_stamp(path)});
}

bool has_changed(const Watch *watch) {
    FOR_EACH (WatchedFile, file, watch->files)
        if (change_stamp(file.path) != file.stamp) return true;
    return false;
}

// An editor may take several steps to save, so one more pause follows the first sign of it.
void wait_for_change(const Watch *watch) {
    while (!has_changed(watch)) wait_milliseconds(POLL_MILLISECONDS);
    wait_milliseconds(POLL_MILLISECONDS);
}
