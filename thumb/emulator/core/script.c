// Reads input scripts and plays them. Commands, buttons and other choices may be in any letter case.
#include "thumb/emulator/core/script.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CLICK_MILLISECONDS = 100, ERROR_LIMIT = 20 };
static const double LATEST_MILLISECONDS = 1e12;

typedef struct ScriptEvent {
    Nanoseconds time;
    int order;
    BoundCommand action;
    InputArgument arguments[INPUT_PARAMETER_LIMIT];
} ScriptEvent;

typedef struct Script {
    Machine *machine;
    Log *log;
    Span rest;  // of the line being read
    LIST(ScriptEvent) events;
    int played;
    Alarm *alarm;
} Script;

static const char *span_text(const Script *script, Span span) {
    return format_text(script->machine->arena, "%.*s", span.end - span.start, span.source->text + span.start);
}

// A word is quoted text or a run of other characters. It is empty at the end of the line and at a comment.
static Span next_word(Script *script) {
    const char *text = script->rest.source->text;
    int at = script->rest.start, end = script->rest.end;
    while (at < end && isspace((unsigned char)text[at])) at++;
    Span word = {script->rest.source, at, at};
    if (at == end || text[at] == '#') return word;
    if (text[at] == '"') {
        for (at++; at < end && text[at] != '"'; at++) at += text[at] == '\\';
        at = MIN(at + 1, end);
    } else {
        while (at < end && !isspace((unsigned char)text[at])) at++;
    }
    word.end = script->rest.start = at;
    return word;
}

static bool read_number(Script *script, InputParameter parameter, InputArgument *argument) {
    Span word = next_word(script);
    char *end;
    const char *text = span_text(script, word);
    argument->number = strtod(text, &end);
    if (*text && !*end && argument->number >= parameter.least && argument->number <= parameter.most) return true;
    report_error(script->log, word, "expected a number from %.15g to %.15g", parameter.least, parameter.most);
    return false;
}

static bool is_at_end(Script *script) {
    Span rest = script->rest, word = next_word(script);
    script->rest = rest;
    return word.start == word.end;
}

static bool read_numbers(Script *script, InputParameter parameter, InputArgument *argument) {
    LIST(double) numbers = {0};
    do {
        if (!read_number(script, parameter, argument)) return false;
        PUSH(script->machine->arena, numbers, argument->number);
    } while (!is_at_end(script));
    *argument = (InputArgument){.numbers = numbers.items, .size = numbers.count};
    return true;
}

static bool read_choice(Script *script, InputParameter parameter, InputArgument *argument) {
    Span word = next_word(script);
    const char *text = span_text(script, word);
    Text known = {.arena = script->machine->arena};
    for (int i = 0; parameter.choices[i]; i++) {
        argument->number = i;
        if (*text && strcasecmp(parameter.choices[i], text) == 0) return true;
        if (*parameter.choices[i]) text_print(&known, "%s%s", known.length ? ", " : "", parameter.choices[i]);
    }
    report_error(script->log, word, "expected one of %s", text_string(&known));
    return false;
}

static bool check_size(Script *script, Span word, InputParameter parameter, const InputArgument *argument) {
    if (argument->size >= parameter.least && argument->size <= parameter.most) return true;
    report_error(script->log, word, "expected %.0f to %.0f bytes, not %d", parameter.least, parameter.most,
                 argument->size);
    return false;
}

static bool read_text(Script *script, InputParameter parameter, InputArgument *argument) {
    Span word = next_word(script);
    json_t *json =
        json_loadb(word.source->text + word.start, word.end - word.start, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    bool is_text = json_is_string(json);
    if (is_text) {
        argument->size = (int)json_string_length(json);
        argument->bytes = arena_copy(script->machine->arena, json_string_value(json), argument->size);
    } else {
        report_error(script->log, word, "expected text in double quotes, with JSON's escapes");
    }
    json_decref(json);
    return is_text && check_size(script, word, parameter, argument);
}

static bool read_hex(Script *script, InputParameter parameter, InputArgument *argument) {
    Span word = next_word(script);
    const char *text = span_text(script, word);
    size_t length = word.end - word.start;
    if (length % 2 || strspn(text, "0123456789abcdefABCDEF") != length) {
        report_error(script->log, word, "expected bytes in hexadecimal, such as 01ff");
        return false;
    }
    uint8_t *bytes = NEW_ARRAY(script->machine->arena, uint8_t, length / 2);
    for (size_t i = 0; i < length; i += 2) bytes[i / 2] = (uint8_t)strtol((char[]){text[i], text[i + 1], 0}, NULL, 16);
    *argument = (InputArgument){.bytes = bytes, .size = (int)(length / 2)};
    return check_size(script, word, parameter, argument);
}

static bool read_file_name(Script *script, InputParameter parameter, InputArgument *argument) {
    Span word = next_word(script), name = word;
    const char *text = word.source->text, *suffix = parameter.choices[0];
    if (word.end - word.start >= 2 && text[word.start] == '"' && text[word.end - 1] == '"') name.start++, name.end--;
    argument->bytes = (const uint8_t *)span_text(script, name);
    if (has_suffix((const char *)argument->bytes, suffix)) return true;
    report_error(script->log, word, "expected the name of a %s file", suffix);
    return false;
}

static bool (*const readers[])(Script *, InputParameter, InputArgument *) = {
    [INPUT_NUMBER] = read_number, [INPUT_NUMBERS] = read_numbers, [INPUT_CHOICE] = read_choice,
    [INPUT_TEXT] = read_text,     [INPUT_HEX] = read_hex,         [INPUT_FILE] = read_file_name,
};

static void set_button(Machine *machine, const InputArgument *arguments, bool is_pressed) {
    const ButtonModel *button = &machine->buttons.items[(int)arguments[0].number];
    button->set(button->context, is_pressed);
}

static void press_button(void *context, const InputArgument *arguments) { set_button(context, arguments, true); }
static void release_button(void *context, const InputArgument *arguments) { set_button(context, arguments, false); }

enum { COMMAND_PRESS, COMMAND_RELEASE, COMMAND_CLICK, BUTTON_COMMAND_COUNT };

static const InputCommand *add_button_commands(Machine *machine) {
    const char **names = NEW_ARRAY(machine->arena, const char *, machine->buttons.count + 1);
    FOR_EACH (ButtonModel, button, machine->buttons) names[button_index] = button.name;
    InputParameter name = {INPUT_CHOICE, .choices = names};
    InputCommand commands[BUTTON_COMMAND_COUNT] = {
        [COMMAND_PRESS] = {"press", press_button, {name}},
        [COMMAND_RELEASE] = {"release", release_button, {name}},
        [COMMAND_CLICK] = {"click", press_button, {name}},
    };
    const InputCommand *kept = arena_copy(machine->arena, commands, sizeof commands);
    if (machine->buttons.count) add_input_commands(machine, kept, BUTTON_COMMAND_COUNT, machine);
    return kept;
}

static bool read_command_name(Script *script, BoundCommand *found) {
    Span first = next_word(script), after_first = script->rest;
    const char *one_word = span_text(script, first);
    const char *two_words =
        format_text(script->machine->arena, "%s %s", one_word, span_text(script, next_word(script)));
    FOR_EACH (BoundCommand, bound, script->machine->commands) {
        *found = bound;
        if (strcasecmp(bound.command->name, two_words) == 0) return true;
        if (strcasecmp(bound.command->name, one_word) != 0) continue;
        script->rest = after_first;
        return true;
    }
    Text known = {.arena = script->machine->arena};
    FOR_EACH (BoundCommand, bound, script->machine->commands)
        text_print(&known, "%s%s", bound_index ? ", " : "", bound.command->name);
    report_error(script->log, first, "'%s' is not an input of this board", one_word);
    report_help(script->log, "it takes %s", known.length ? text_string(&known) : "none");
    return false;
}

static void add_event(Script *script, ScriptEvent event) {
    event.order = script->events.count;
    PUSH(script->machine->arena, script->events, event);
}

static void read_line(Script *script, Span line, const InputCommand *button_commands) {
    script->rest = line;
    if (is_at_end(script)) return;
    InputArgument milliseconds;
    if (!read_number(script, (InputParameter){.most = LATEST_MILLISECONDS}, &milliseconds)) {
        report_help(script->log, "a line starts with its time in milliseconds, as in '500 press A'");
        return;
    }
    ScriptEvent event = {.time = (Nanoseconds)(milliseconds.number * MILLISECOND)};
    if (!read_command_name(script, &event.action)) return;
    const InputParameter *parameters = event.action.command->parameters;
    for (int i = 0; i < INPUT_PARAMETER_LIMIT && parameters[i].kind != INPUT_END; i++)
        if (!readers[parameters[i].kind](script, parameters[i], &event.arguments[i])) return;
    Span extra = next_word(script);
    if (extra.start != extra.end) report_error(script->log, extra, "expected the end of the line");
    add_event(script, event);
    if (event.action.command != &button_commands[COMMAND_CLICK]) return;
    event.time += (Nanoseconds)CLICK_MILLISECONDS * MILLISECOND;
    event.action.command = &button_commands[COMMAND_RELEASE];
    add_event(script, event);
}

static int compare_events(const void *left, const void *right) {
    const ScriptEvent *a = left, *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->order - b->order;
}

static void play_event(void *context) {
    Script *script = context;
    const ScriptEvent *event = &script->events.items[script->played++];
    event->action.command->run(event->action.context, event->arguments);
    if (script->played < script->events.count) set_alarm(script->alarm, event[1].time);
}

bool schedule_script(Machine *machine, const Source *source, Log *log) {
    Script *script = NEW(machine->arena, Script);
    *script = (Script){machine, log, .alarm = new_alarm(machine, play_event, script)};
    const InputCommand *button_commands = add_button_commands(machine);
    int errors_before = log->error_count;
    for (int line = 1; line <= source->line_starts.count && log->error_count - errors_before < ERROR_LIMIT; line++)
        read_line(script, source_line(source, line), button_commands);
    if (log->error_count > errors_before) return false;
    if (!script->events.count) return true;
    SORT(script->events, compare_events);
    set_alarm(script->alarm, script->events.items[0].time);
    machine->last_input = LAST(script->events).time;
    return true;
}
