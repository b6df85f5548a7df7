// The table of options, and the reading of arguments into an Invocation.
#include "tools/cli/invocation.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "compiler/passes/passes.h"

static void *member(const Option *option, Invocation *invocation) { return (char *)invocation + option->offset; }

static void take_flag(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    (void)log, (void)argument;
    *(bool *)member(option, invocation) = true;
}

static void take_text(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    if (!*argument) report_error(log, (Span){0}, "the %s of %s is empty", option->argument, option->name);
    *(const char **)member(option, invocation) = argument;
}

// A slip of the hand must not cost the user a source file.
static void take_output(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    take_text(log, option, argument, invocation);
    if (has_suffix(argument, ".ts") || has_suffix(argument, ".jres") || strcmp(path_name(argument), "pxt.json") == 0)
        report_error(log, (Span){0}, "%s names a file to write, and '%s' is named like a source", option->name,
                     argument);
}

static void take_recording(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    const char *extension = strrchr(argument, '.');
    if (extension && strcasecmp(extension, ".gif") == 0)
        invocation->film = argument;
    else if (extension && strcasecmp(extension, ".wav") == 0)
        invocation->sound = argument;
    else
        report_error(log, (Span){0}, "%s writes a .gif or a .wav, and '%s' is neither", option->name, argument);
}

static bool read_whole_number(const char *text, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return *text && !errno && !text[strspn(text, "0123456789")];
}

static void take_count(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    uint64_t *count = member(option, invocation);
    if (!read_whole_number(argument, count) || !*count)
        report_error(log, (Span){0}, "%s takes a whole number above 0, not '%s'", option->name, argument);
}

static void take_seed(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    if (!read_whole_number(argument, &invocation->seed))
        report_error(log, (Span){0}, "%s takes a whole number, not '%s'", option->name, argument);
}

// Gives the index of `name` among those that `choice` gives before its first NULL, or else reports it and gives -1.
static int choose(Log *log, const char *what, const char *name, const char *(*choice)(int index)) {
    Text choices = {.arena = log->arena};
    for (int i = 0; choice(i); i++) {
        if (strcmp(choice(i), name) == 0) return i;
        int first = 0;
        while (strcmp(choice(first), choice(i)) != 0) first++;
        if (first == i) text_print(&choices, "%s%s", i ? ", " : "", choice(i));
    }
    report_error(log, (Span){0}, "there is no %s '%s'", what, name);
    report_help(log, "the choices are %s", text_string(&choices));
    return -1;
}

static const char *board_name(int index) { return index < BOARD_COUNT ? boards[index].name : NULL; }

static const char *optimization_name(int index) {
    return index < OPTIMIZATION_COUNT ? optimization_names[index].name : NULL;
}

static void take_board(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    (void)option;
    int index = choose(log, "board", argument, board_name);
    if (index >= 0) invocation->board = &boards[index];
}

static void take_stage(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    if (choose(log, "pass", argument, stage_name) >= 0) take_text(log, option, argument, invocation);
}

static void take_level(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    (void)option;
    invocation->compile.disabled = UINT64_MAX;
    if (strcmp(argument, "0") != 0)
        report_error(log, (Span){0}, "there is no -O%s: thumbc optimises unless it is given -O0", argument);
}

static void take_disabled(Log *log, const Option *option, const char *argument, Invocation *invocation) {
    (void)option;
    Strings names = split_text(log->arena, argument, ", ");
    FOR_EACH (const char *, name, names) {
        int index = choose(log, "optimisation", name, optimization_name);
        if (index >= 0) invocation->compile.disabled |= (uint64_t)1 << index;
    }
}

#define FLAG(name) take_flag, offsetof(Invocation, name)
#define TEXT(name) take_text, offsetof(Invocation, name)
#define OUTPUT(name) take_output, offsetof(Invocation, name)
#define NUMBER(name) take_count, offsetof(Invocation, name)

// An argument shown as FILE or DIR is a path.
const Option options[] = {
    {"-o", "FILE", FOR_OUTPUT, TEXT(output), "what to write"},
    {"--universal", NULL, FOR_BUILD, FLAG(is_universal), "write one Universal Hex for both versions of the micro:bit"},
    {"--no-source", NULL, FOR_SOURCE, FLAG(omits_source), "leave the project's source out of a .hex or .uf2"},
    {"--recompile", NULL, FOR_IMAGES, FLAG(recompiles),
     "compile the source that a .hex or .uf2 carries, and ignore its image"},
    {"--watch", NULL, FOR_REPEATING, FLAG(repeats), "start again whenever a file of the program is saved"},
    {"--drive", "DIR", FOR_DRIVE, TEXT(drive), "the board's drive, if it is not found or there are several"},
    {"--port", "FILE", FOR_PORT, TEXT(port), "the serial port, if it is not found or there are several"},
    {"--function", "NAME", FOR_FUNCTION, TEXT(function), "show only the functions of this name"},
    {"--all", NULL, FOR_EXPLAIN, FLAG(wants_all), "include the packages and the library"},
    {"--after", "PASS", FOR_IR, take_stage, offsetof(Invocation, compile.dump_after), "show only this stage"},
    {"--why", "NAME", FOR_SIZE, TEXT(why), "show the chain of uses that keeps a function or a table in the image"},
    {"--against", "FILE", FOR_SIZE, TEXT(against), "compare with another program, or with the saved output of --json"},
    {"--no-run", NULL, FOR_REPORT, FLAG(skips_run), "show sizes, source and assembly, without running the program"},
    {"--top", "N", FOR_TABLES, NUMBER(top), "how many rows each table shows (15)"},
    {"--line", "TEXT", FOR_PANIC, TEXT(panic_line), "the line that the board printed (else read from standard input)"},
    {"--thorough", NULL, FOR_TEST, FLAG(is_thorough),
     "run each case on both micro:bits: optimised, with -O0, --stress-gc and --assert-facts"},
    {"--skip", "A,B", FOR_TEST, TEXT(skipped), "what --thorough leaves out of every case"},
    {"--jobs", "N", FOR_TEST, NUMBER(jobs), "how many cases to run at once (one for each core)"},
    {"--junit", "FILE", FOR_TEST, OUTPUT(junit), "write the results as JUnit XML"},
    {"--verbose", NULL, FOR_TEST, FLAG(is_verbose), "list the cases that pass too"},
    {"--for", "MS", FOR_RUNNING, NUMBER(for_milliseconds), "stop, successfully, after this much emulated time"},
    {"--max-instructions", "N", FOR_RUNNING, NUMBER(instruction_limit),
     "give up after this many (2,000,000,000; no limit with --for or --play)"},
    {"--stress-interrupts", NULL, FOR_RUNNING, FLAG(stresses_interrupts), "interrupt at every instruction"},
    {"--input", "FILE", FOR_RUNNING, TEXT(input_script), "a script of timed button presses and other inputs"},
    {"--seed", "N", FOR_RUNNING, take_seed, 0, "choose the chip's random numbers, which are the same for each N (0)"},
    {"--play", NULL, FOR_WATCHING, FLAG(plays), "show the display in the terminal in real time, and take keys"},
    {"--save-input", "FILE", FOR_WATCHING, OUTPUT(saved_input), "write the keys of --play as a script for --input"},
    {"--flash", "FILE", FOR_WATCHING, OUTPUT(kept_flash), "keep the board's settings and data log here between runs"},
    {"--record", "FILE", FOR_WATCHING, take_recording, 0, "write the display as a .gif, or the sound as a .wav"},
    {"--peer", "FILE", FOR_PEER, TEXT(peer), "run this program or image on a second board within radio range"},
    {"--peer-input", "FILE", FOR_PEER, TEXT(peer_input), "the second board's script of inputs"},
    {"--screenshot", "FILE", FOR_WATCHING, OUTPUT(screenshot), "write the display as a PNG when the run ends"},
    {"--data-log", "FILE", FOR_WATCHING, OUTPUT(data_log), "write a micro:bit's data log as CSV, or whole as a .htm"},
    {"--trace", "FILE", FOR_WATCHING, OUTPUT(trace), "list what the program does to LEDs, pins, speaker and radio"},
    {"--profile", NULL, FOR_WATCHING, FLAG(profiles), "show cycles by function and line, and allocations by site"},
    {"--speedscope", "FILE", FOR_WATCHING, OUTPUT(speedscope), "write the profile for the speedscope viewer"},
    {"--stats", "FILE", FOR_STATISTICS, OUTPUT(stats), "write sizes, and after a run its counts, as JSON"},
    {"--board", "BOARD", FOR_CODE, take_board, 0, "one of `thumbc help boards` (microbit-v2)"},
    {"--makecode", "DIR", FOR_TARGET, TEXT(makecode),
     "the npm package pxt-microbit or pxt-arcade (else the nearest in a node_modules, or a download)"},
    {"--without-natives", "A,B", FOR_COMPILING, TEXT(without_natives),
     "use the TypeScript bodies of the shims in these namespaces, in place of their C++"},
    {"-O", "0", FOR_CODE, take_level, 0, "run no optional pass"},
    {"--disable", "A,B", FOR_CODE, take_disabled, 0, "turn off optimisations (`thumbc help optimisations`)"},
    {"--heap", "BYTES", FOR_CODE, NUMBER(heap_bytes), "cap the collected heap, its bookkeeping included"},
    {"--stress-gc", NULL, FOR_CODE, FLAG(stresses_collector), "collect at every allocation"},
    {"--move-objects", NULL, FOR_CODE, FLAG(moves_objects), "move every object that can move, at every collection"},
    {"--assert-facts", NULL, FOR_CODE, FLAG(compile.assert_facts), "check every inferred fact at run time"},
    {"--verify", NULL, FOR_CODE, FLAG(compile.verify), "check the IR after every pass"},
    {"--offline", NULL, FOR_FETCHING, FLAG(is_offline), "download nothing, as with THUMBC_OFFLINE=1"},
    {"--json", NULL, FOR_ALL, FLAG(wants_json), "write diagnostics, sizes and explanations as JSON"},
    {"--help", NULL, FOR_ALL, FLAG(wants_help), "show this text"},
};

const int option_count = COUNT(options);

// What getopt_long() gives for a word that is no option, and for options[0].
enum { PLAIN_WORD = 1, FIRST_OPTION = 256 };

static const Option *find_option(int code) {
    if (code >= FIRST_OPTION) return &options[code - FIRST_OPTION];
    if (code == 'h') return &options[COUNT(options) - 1];
    for (int i = 0; i < COUNT(options); i++)
        if (options[i].name[1] == code && !options[i].name[2]) return &options[i];
    return NULL;
}

static void take_option(Log *log, Arguments arguments, const Option *option, Invocation *invocation) {
    bool is_path = option->argument && (strcmp(option->argument, "FILE") == 0 || strcmp(option->argument, "DIR") == 0);
    if (option->group & (arguments.groups | FOR_ALL))
        option->take(log, option, is_path ? join_path(log->arena, arguments.folder, optarg) : optarg, invocation);
    else
        report_error(log, (Span){0}, "%s does not take %s", arguments.reader, option->name);
}

static void report_misuse(Log *log, const char *word) {
    const Option *option = find_option(optopt);
    if (!option && optopt)
        report_error(log, (Span){0}, "there is no option '-%c'", optopt);
    else if (!option)
        report_error(log, (Span){0}, "there is no option '%s'", word);
    else if (option->argument)
        report_error(log, (Span){0}, "%s must be followed by %s", option->name, option->argument);
    else
        report_error(log, (Span){0}, "%s takes no value", option->name);
}

static void protect_input(Log *log, Invocation *invocation, const char *input) {
    const char *read = input ? real_path(log->arena, input) : NULL;
    for (const Option *option = options; read && is_file(read) && option < options + COUNT(options); option++) {
        const char *output = option->take == take_output ? *(const char **)member(option, invocation) : NULL;
        const char *written = output ? real_path(log->arena, output) : NULL;
        if (written && strcmp(read, written) == 0)
            report_error(log, (Span){0}, "%s would overwrite the input '%s'", option->name, input);
    }
}

void read_arguments(Log *log, Arguments arguments, Invocation *invocation) {
    struct option long_options[COUNT(options) + 1] = {0};
    for (int i = 0, count = 0; i < COUNT(options); i++)
        if (has_prefix(options[i].name, "--"))
            long_options[count++] =
                (struct option){options[i].name + 2, options[i].argument != NULL, NULL, FIRST_OPTION + i};
    int count = arguments.words.count + 1;
    char **words = NEW_ARRAY(log->arena, char *, count + 1);
    words[0] = (char *)arguments.reader;
    FOR_EACH (const char *, word, arguments.words) words[word_index + 1] = (char *)word;

    optind = opterr = 0;
    for (int code; (code = getopt_long(count, words, "-ho:O:", long_options, NULL)) != -1;) {
        if (code == PLAIN_WORD)
            PUSH(log->arena, invocation->inputs, join_path(log->arena, arguments.folder, optarg));
        else if (code == '?')
            report_misuse(log, words[optind - 1]);
        else
            take_option(log, arguments, find_option(code), invocation);
    }
    while (optind < count)
        PUSH(log->arena, invocation->inputs, join_path(log->arena, arguments.folder, words[optind++]));
    if (log->error_count) return;
    const char *const others[] = {invocation->input_script, invocation->peer, invocation->peer_input};
    for (int i = 0; i < COUNT(others); i++) protect_input(log, invocation, others[i]);
    FOR_EACH (const char *, input, invocation->inputs) protect_input(log, invocation, input);
}
