// Matches each mounted drive against the table of boards.
#include "tools/cli/drives.h"

#include <ctype.h>
#include <string.h>

#include "tools/host/system.h"

typedef LIST(Drive) Drives;

// Some ways of mounting FAT show short names in lower case.
const char *drive_file(Arena *arena, const char *folder, const char *name) {
    char *lower = format_text(arena, "%s", name);
    for (char *at = lower; *at; at++) *at = (char)tolower(*at);
    const char *const paths[] = {join_path(arena, folder, name), join_path(arena, folder, lower)};
    for (int i = 0; i < COUNT(paths); i++)
        if (is_file(paths[i])) return paths[i];
    return NULL;
}

const char *drive_fact(Arena *arena, const char *folder, const char *name, const char *label) {
    const char *path = drive_file(arena, folder, name);
    Text contents;
    if (!path || try_to_read(arena, path, &contents)) return NULL;
    Strings lines = split_text(arena, text_string(&contents), "\r\n");
    FOR_EACH (const char *, line, lines)
        if (has_prefix(line, label)) return line + strlen(label);
    return NULL;
}

// The longest match wins, since a device's name may start with its chip's.
static const Board *board_of_drive(Arena *arena, const char *folder) {
    const Board *best = NULL;
    size_t best_length = 0;
    for (const Board *board = boards; board < boards + BOARD_COUNT; board++) {
        const char *identity =
            board->drive.file ? drive_fact(arena, folder, board->drive.file, board->drive.label) : NULL;
        for (const char *const *prefix = board->drive.prefixes; identity && *prefix; prefix++) {
            if (!has_prefix(identity, *prefix) || strlen(*prefix) <= best_length) continue;
            best = board;
            best_length = strlen(*prefix);
        }
    }
    return best;
}

static Strings candidate_folders(Arena *arena, const Invocation *invocation) {
    const char *listed = getenv("THUMBC_DRIVES");
    if (invocation->drive) return (Strings){(const char **)&invocation->drive, 1, 1};
    return listed ? split_text(arena, listed, ";") : drive_folders(arena);
}

static void report_none(Log *log, const Invocation *invocation, Drives others) {
    if (others.count) {
        report_error(log, (Span){0}, "'%s' is the drive of %s, not of %s", LAST(others).folder,
                     LAST(others).board->name, invocation->board->name);
    } else if (invocation->drive && !is_folder(invocation->drive)) {
        report_error(log, (Span){0}, "'%s' is not a folder", invocation->drive);
    } else if (invocation->drive) {
        report_error(log, (Span){0}, "'%s' is not the drive of a board that thumbc knows", invocation->drive);
        report_help(log, "if it is one all the same, say which with --board");
    } else {
        report_error(log, (Span){0}, "no board's drive is mounted");
        report_help(log,
                    "plug the board in with a cable that carries data, and press a handheld's reset button; "
                    "then open its drive once, or name it with --drive");
    }
}

bool find_drive(Log *log, const Invocation *invocation, Drive *drive) {
    Arena *arena = log->arena;
    const Board *asked = invocation->board;
    Strings folders = candidate_folders(arena, invocation), names = {0};
    Drives others = {0};
    FOR_EACH (const char *, folder, folders) {
        const Board *board = board_of_drive(arena, folder);
        if (!board && invocation->drive && is_folder(folder)) board = asked;
        if (!board) continue;
        if (asked && asked->id != board->id) {
            PUSH(arena, others, (Drive){folder, board});
            continue;
        }
        *drive = (Drive){folder, asked ? asked : board};
        PUSH(arena, names, format_text(arena, "'%s' (%s)", folder, board->name));
    }
    if (!names.count) report_none(log, invocation, others);
    if (names.count > 1) {
        report_error(log, (Span){0}, "several boards are plugged in: %s", join_text(arena, names, ", "));
        report_help(log, "pick one with --drive");
    }
    return names.count == 1;
}
