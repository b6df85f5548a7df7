// The commands. Each leaves its diagnostics in the log; a logged error turns STATUS_SUCCESS into STATUS_BAD_INPUT.
#pragma once

#include "tools/cli/invocation.h"

typedef struct Command {
    const char *name;
    const char *operands;  // as the help shows them; optional if they start with '['
    unsigned groups;       // of the options that it takes
    ExitStatus (*run)(Log *log, const Invocation *invocation);
    const char *purpose;
    const char *details;  // lines, each with its line end
    const char *example;
} Command;

extern const Command commands[];
extern const int command_count;

// Gives NULL if there is none.
const Command *find_command(const char *name);

void print_overview(FILE *out);
void print_command_help(FILE *out, const Command *command);

ExitStatus build_command(Log *log, const Invocation *given);
ExitStatus flash_command(Log *log, const Invocation *given);
ExitStatus monitor_command(Log *log, const Invocation *invocation);
ExitStatus init_command(Log *log, const Invocation *invocation);
ExitStatus import_command(Log *log, const Invocation *invocation);
ExitStatus add_command(Log *log, const Invocation *invocation);
ExitStatus install_command(Log *log, const Invocation *invocation);
ExitStatus run_command(Log *log, const Invocation *invocation);
ExitStatus check_command(Log *log, const Invocation *invocation);
ExitStatus asm_command(Log *log, const Invocation *invocation);
ExitStatus ir_command(Log *log, const Invocation *invocation);
ExitStatus test_command(Log *log, const Invocation *invocation);
ExitStatus size_command(Log *log, const Invocation *invocation);
ExitStatus panic_command(Log *log, const Invocation *invocation);
ExitStatus explain_command(Log *log, const Invocation *invocation);
ExitStatus report_command(Log *log, const Invocation *invocation);
ExitStatus help_command(Log *log, const Invocation *invocation);
