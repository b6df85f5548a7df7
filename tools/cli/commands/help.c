// `thumbc help`: the tables of commands, options, boards and optimisations as text, and as a manual page.
#include <string.h>

#include "compiler/project/json.h"
#include "thumb/library/thumbc.h"
#include "tools/cli/commands/commands.h"

static const char summary[] = "compile MakeCode's Static TypeScript to ARM Thumb";
#define INPUT_TEXT                                                                                    \
    "INPUT is .ts files, in order; a folder with a pxt.json; a .hex, .uf2, .png or .mkcd file that\n" \
    "MakeCode saved; a share link; or github:OWNER/NAME#TAG."
static const char inputs_text[] =
    INPUT_TEXT "\nIMAGE is a .hex, .uf2, .elf or .bin file, taken as it is unless --recompile is given.\n";
static const char status_text[] =
    "Exit status: 0 success, 1 error in the input, 2 wrong usage, 3 the program panicked, 4 a run limit was hit.\n";

enum { OPTION_WIDTH = 22 };

// What goes between an option and its argument: -O0 is written as one word.
static const char *gap(const Option *option) { return option->argument && strcmp(option->name, "-O") != 0 ? " " : ""; }
static const char *argument(const Option *option) { return option->argument ? option->argument : ""; }

void print_overview(FILE *out) {
    fprintf(out, "thumbc: %s\n\nUsage: thumbc COMMAND INPUT... [OPTION...]\n       thumbc --version\n\n", summary);
    for (int i = 0; i < command_count; i++) fprintf(out, "  %-8s %s\n", commands[i].name, commands[i].purpose);
    fprintf(out, "\n%s%s\nExample:\n  %s\n\n`thumbc COMMAND --help` lists a command's options.\n", inputs_text,
            status_text, find_command("run")->example);
}

void print_command_help(FILE *out, const Command *command) {
    fprintf(out, "thumbc %s: %s\n\nUsage: thumbc %s %s [OPTION...]\n\n", command->name, command->purpose, command->name,
            command->operands);
    if (strstr(command->operands, "INPUT"))
        fputs(strstr(command->operands, "IMAGE") ? inputs_text : INPUT_TEXT "\n", out);
    fprintf(out, "%s\nOptions:\n", command->details);
    for (const Option *option = options; option < options + option_count; option++) {
        if (!(option->group & (command->groups | FOR_ALL))) continue;
        int width = fprintf(out, "  %s%s%s", option->name, gap(option), argument(option));
        fprintf(out, "%*s  %s\n", OPTION_WIDTH - width, "", option->purpose);
    }
    fprintf(out, "\nExample:\n  %s\n", command->example);
}

static void print_optimizations(void) {
    for (int i = 0; i < OPTIMIZATION_COUNT; i++)
        printf("%-16s %s\n", optimization_names[i].name, optimization_names[i].purpose);
}

static const char *const target_names[] = {"microbit", "arcade"};

static void print_boards(void) {
    printf("%-20s %-11s %8s %7s  %s\n", "board", "chip", "flash", "RAM", "what it is");
    for (const Board *board = boards; board < boards + BOARD_COUNT; board++)
        printf("%-20s %-11s %5u KB %4u KB  %s\n", board->name, board->chip, board_program_room(board) / 1024,
               board->ram_size / 1024, board->title);
}

static json_t *board_as_json(const Board *board) {
    json_t *targets = json_array();
    for (int i = 0; i < COUNT(target_names); i++)
        if (board_runs_target(board, target_names[i])) json_array_append_new(targets, json_string(target_names[i]));
    return json_pack("{ss ss ss so ss sI sI}", "name", board->name, "title", board->title, "chip", board->chip,
                     "targets", targets, "format", board->format, "flash_bytes", (json_int_t)board_program_room(board),
                     "ram_bytes", (json_int_t)board->ram_size);
}

static void print_boards_as_json(Arena *arena) {
    json_t *list = json_array();
    for (int i = 0; i < BOARD_COUNT; i++) json_array_append_new(list, board_as_json(&boards[i]));
    Text out = {.arena = arena};
    append_json(&out, list, JSON_INDENT(1));
    fputs(text_string(&out), stdout);
}

// In roff a plain hyphen is not the minus of an option, and a backquote is an opening quote.
static void print_roff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '`') putchar('\\');
        putchar(*text);
    }
    fputs(after, stdout);
}

static void print_manual_option(const Option *option) {
    print_roff(".TP\n\\fB", option->name, gap(option));
    print_roff("\\fI", argument(option), "\\fR\n");
    print_roff("", option->purpose, "\n");
    if (option->group & (FOR_COMPILING | FOR_ALL)) return;
    const char *before = ".br\nFor ";
    for (const Command *command = commands; command < commands + command_count; command++) {
        if (!(command->groups & option->group)) continue;
        printf("%s\\fB%s\\fR", before, command->name);
        before = ", ";
    }
    puts(".");
}

static void print_manual(void) {
    printf(".TH THUMBC 1 \"\" \"thumbc %s\"\n.SH NAME\nthumbc \\- %s\n", THUMBC_VERSION, summary);
    puts(".SH SYNOPSIS\n.B thumbc\n.I COMMAND INPUT...\n.RI [ OPTION ...]");
    print_roff(".SH DESCRIPTION\n", inputs_text, status_text);
    puts(".SH COMMANDS");
    for (const Command *command = commands; command < commands + command_count; command++) {
        printf(".TP\n\\fB%s\\fR \\fI%s\\fR\n", command->name, command->operands);
        print_roff("", command->purpose, ".\n");
        print_roff("", command->details, ".IP\n");
        print_roff(".EX\n", command->example, "\n.EE\n");
    }
    puts(".SH OPTIONS");
    for (int i = 0; i < option_count; i++) print_manual_option(&options[i]);
    puts(".SH BOARDS");
    for (int i = 0; i < BOARD_COUNT; i++) {
        print_roff(".TP\n.B ", boards[i].name, "\n");
        print_roff("", boards[i].title, "\n");
    }
    puts(".SH OPTIMISATIONS");
    for (int i = 0; i < OPTIMIZATION_COUNT; i++) {
        print_roff(".TP\n.B ", optimization_names[i].name, "\n");
        print_roff("", optimization_names[i].purpose, "\n");
    }
}

ExitStatus help_command(Log *log, const Invocation *invocation) {
    const char *topic = invocation->inputs.count ? invocation->inputs.items[0] : NULL;
    if (!topic) {
        print_overview(stdout);
    } else if (find_command(topic)) {
        print_command_help(stdout, find_command(topic));
    } else if (strcmp(topic, "optimisations") == 0) {
        print_optimizations();
    } else if (strcmp(topic, "boards") == 0 && invocation->wants_json) {
        print_boards_as_json(log->arena);
    } else if (strcmp(topic, "boards") == 0) {
        print_boards();
    } else if (strcmp(topic, "manual") == 0) {
        print_manual();
    } else {
        report_error(log, (Span){0}, "there is no help on '%s'", topic);
        return STATUS_BAD_USAGE;
    }
    return STATUS_SUCCESS;
}
