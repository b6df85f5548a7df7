// The command line: picks the command, reads its arguments and runs it.
#include <errno.h>
#include <string.h>

#include "thumb/library/thumbc.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/diagnostics.h"
#include "tools/cli/images.h"
#include "tools/host/system.h"

typedef struct Process {
    Strings words;  // after the program's name
    ExitStatus status;
} Process;

// Each round has memory of its own. Only a signal or a wrong usage ends them.
static ExitStatus run_on_each_save(const Command *command, Invocation invocation) {
    for (;;) {
        Arena arena = {0};
        Log log = {.arena = &arena};
        Watch watch = {.arena = &arena};
        invocation.watch = &watch;
        const char *const others[] = {invocation.input_script, invocation.peer_input};
        for (int i = 0; i < COUNT(others); i++) watch_file(&watch, others[i]);
        ExitStatus status = command->run(&log, &invocation);
        if (status != STATUS_BAD_USAGE)
            report_note(&log, (Span){0}, "%s; waiting for a change (Ctrl-C ends this)",
                        status || log.error_count ? "failed" : "done");
        flush_log(&log, &invocation);
        if (status != STATUS_BAD_USAGE) wait_for_change(&watch);
        arena_release(&arena);
        if (status == STATUS_BAD_USAGE) return status;
    }
}

// A UF2 file of thumbc's own stays on its board when its source is compiled again, unless a drive is to decide.
static const Board *implied_board(const Command *command, const Invocation *invocation) {
    if (invocation->inputs.count != 1 || invocation->is_universal || command->groups & FOR_DRIVE) return NULL;
    return has_suffix(invocation->inputs.items[0], ".uf2") ? own_image_board(invocation->inputs.items[0], NULL) : NULL;
}

static ExitStatus run_with_arguments(Log *log, const Command *command, Strings words, Invocation *invocation) {
    const char *name = format_text(log->arena, "thumbc %s", command->name);
    read_arguments(log, (Arguments){words, command->groups, name, ""}, invocation);
    if (invocation->wants_help) {
        log->diagnostics.count = log->error_count = 0;
        print_command_help(stdout, command);
        return STATUS_SUCCESS;
    }
    if (!log->error_count && !invocation->inputs.count && command->operands[0] != '[')
        report_error(log, (Span){0}, "%s needs %s", name, command->operands);
    if (!invocation->board) invocation->board = implied_board(command, invocation);
    if (!log->error_count)
        return invocation->repeats ? run_on_each_save(command, *invocation) : command->run(log, invocation);
    if (!LAST(log->diagnostics).help) report_help(log, "`%s --help` shows how to use it", name);
    return STATUS_BAD_USAGE;
}

static ExitStatus run_words(Log *log, Strings words, Invocation *invocation) {
    if (!words.count) {
        print_overview(stderr);
        return STATUS_BAD_USAGE;
    }
    const char *first = words.items[0];
    if (strcmp(first, "--version") == 0) {
        puts("thumbc " THUMBC_VERSION);
        return STATUS_SUCCESS;
    }
    const Command *command = find_command(strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 ? "help" : first);
    if (command) return run_with_arguments(log, command, (Strings){words.items + 1, words.count - 1, 0}, invocation);
    report_error(log, (Span){0}, "there is no command '%s'", first);
    report_help(log, "the command comes first, as in `thumbc run game.ts`; `thumbc help` lists them");
    return STATUS_BAD_USAGE;
}

static void *run_process(void *context) {
    Process *process = context;
    Arena arena = {0};
    Log log = {.arena = &arena};
    Invocation invocation = {0};
    process->status = run_words(&log, process->words, &invocation);
    if (fflush(stdout) != 0 || ferror(stdout))
        report_error(&log, (Span){0}, "cannot write to standard output: %s", strerror(errno));
    if (log.error_count && process->status == STATUS_SUCCESS) process->status = STATUS_BAD_INPUT;
    flush_log(&log, &invocation);
    arena_release(&arena);
    return NULL;
}

int main(int count, char **words) {
    Process process = {.words = {(const char **)words + 1, count - 1, 0}};
    const char *failure = call_with_deep_stack(run_process, &process);
    if (failure) fprintf(stderr, "thumbc: error: cannot reserve memory for a stack: %s\n", failure);
    return (int)(failure ? STATUS_BAD_INPUT : process.status);
}
