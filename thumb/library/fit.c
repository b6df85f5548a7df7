// Matches a project's target, and the "disablesVariants" of its packages, against a board.
#include "thumb/library/fit.h"

#include <string.h>

// The name that "disablesVariants" has for a board.
typedef struct Fit {
    const char *target;
    const char *variant;
    BoardId board;
    int refusal_code;  // that MakeCode's images show when an extension disables the variant
} Fit;

static const Fit fits[] = {
    {"microbit", "mbdal", BOARD_MICROBIT_V1, 927}, {"microbit", "mbcodal", BOARD_MICROBIT_V2, 929},
    {"arcade", "nrf52833", BOARD_MICROBIT_V2, 0},  {"arcade", "stm32f401", BOARD_STM32F401, 0},
    {"arcade", "samd51", BOARD_SAMD51, 0},
};

static const Fit *find_fit(const Target *target, const Board *board) {
    for (const Fit *fit = fits; fit < fits + COUNT(fits); fit++)
        if (fit->board == board->id && strcmp(fit->target, target->kind->id) == 0) return fit;
    return NULL;
}

// Where a pxt.json disables the variant, or nowhere. What the target's own packages say is about pxt's runtime: with
// ours, some of them work on more boards, and the others lack a native.
static Span find_disabling(Arena *arena, const Project *project, const Fit *fit) {
    FOR_EACH (const Package *, package, project->packages) {
        JsonEntries variants = package->folder ? package_setting(arena, package, "disablesVariants") : (JsonEntries){0};
        FOR_EACH (JsonEntry, entry, variants) {
            const char *variant = json_text(arena, entry.value);
            if (variant && strcmp(variant, fit->variant) == 0) return entry.value;
        }
    }
    return (Span){0};
}

bool project_runs_on(Arena *arena, const Project *project, const Board *board) {
    if (!project->target || project->is_stand_in) return true;
    const Fit *fit = find_fit(project->target, board);
    return board_runs_target(board, project->target->kind->id) && !(fit && find_disabling(arena, project, fit).source);
}

void check_fit(Log *log, const Project *project, const Board *board) {
    if (project_runs_on(log->arena, project, board)) return;
    const Fit *fit = find_fit(project->target, board);
    if (fit)
        report_error(log, find_disabling(log->arena, project, fit),
                     "\"disablesVariants\" says that this cannot run on %s", board->name);
    else
        report_error(log, (Span){0}, "a project for pxt-%s cannot run on %s", project->target->kind->id, board->name);
    const Board *other = project_runs_on(log->arena, project, DEFAULT_BOARD) ? DEFAULT_BOARD : boards;
    while (other < boards + BOARD_COUNT && !project_runs_on(log->arena, project, other)) other++;
    if (other < boards + BOARD_COUNT) report_help(log, "build it with --board %s", other->name);
}

void stand_in_if_disabled(Log *log, Project *project, const Board *board) {
    Arena *arena = log->arena;
    const Fit *fit = project->target ? find_fit(project->target, board) : NULL;
    Span disabling = fit && fit->refusal_code ? find_disabling(arena, project, fit) : (Span){0};
    if (!disabling.source) return;
    report_warning(log, disabling, "this cannot run on %s, where the file will only show error %d", board->name,
                   fit->refusal_code);
    Sources kept = {0};
    FOR_EACH (const Source *, source, project->sources)
        if (source->package && strcmp(source->package, project->target->kind->main_package) == 0)
            PUSH(arena, kept, source);
    const char *program = format_text(arena, "control.panic(%d)\n", fit->refusal_code);
    PUSH(arena, kept, new_source(arena, "main.ts", program, strlen(program)));
    project->sources = kept;
    project->is_stand_in = true;
}
