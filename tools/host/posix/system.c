// The XDG folders, and Linux's table of mounts.
#include "tools/host/system.h"

#include <mntent.h>
#include <poll.h>
#include <string.h>

#include "compiler/support/paths.h"

const char *home_folder(Arena *arena) {
    const char *home = getenv("HOME");
    return home && *home ? format_text(arena, "%s", home) : NULL;
}

const char *user_cache_folder(Arena *arena) {
    const char *chosen = getenv("XDG_CACHE_HOME"), *home = home_folder(arena);
    if (chosen && is_absolute_path(chosen)) return chosen;
    return home ? join_path(arena, home, ".cache") : NULL;
}

// Boards present FAT, which WSL passes on as drvfs or 9p.
Strings drive_folders(Arena *arena) {
    static const char *const kinds[] = {"vfat", "msdos", "drvfs", "9p"};
    Strings folders = {0};
    FILE *table = setmntent("/proc/mounts", "r");
    for (const struct mntent *mount; table && (mount = getmntent(table));)
        for (int i = 0; i < COUNT(kinds); i++)
            if (strcmp(mount->mnt_type, kinds[i]) == 0) PUSH(arena, folders, format_text(arena, "%s", mount->mnt_dir));
    if (table) endmntent(table);
    return folders;
}

void wait_milliseconds(int milliseconds) { poll(NULL, 0, milliseconds); }
