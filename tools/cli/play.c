// Draws the display at the top of the terminal, two pixels to a character. The console scrolls below it.
#include "tools/cli/play.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "thumb/emulator/core/machine.h"

enum { FRAME_TIME = 30 * MILLISECOND, CONSOLE_ROWS = 3, KEY_QUIT = 'q', KEY_INTERRUPT = 3, KEY_ESCAPE = 27 };

// A terminal reports no releases, so a key counts as held until it has not repeated for HOLD_TIME. Any other key ends
// the repeats, so a held arrow is given CARRY_TIME more: that is what lets a player jump while running.
enum { HOLD_TIME = 150 * MILLISECOND, CARRY_TIME = 700 * MILLISECOND };

// These wait until the terminal is as it was.
static const int ending_signals[] = {SIGTERM, SIGHUP, SIGINT, SIGQUIT};

typedef struct Player {
    Machine *machine;
    FILE *terminal;
    Text *script;
    Alarm *alarm;
    struct termios usual_mode;
    sigset_t usual_mask;
    bool has_keyboard;
    Nanoseconds frame_time;
    int64_t start;          // the host's time when the board's was 0
    Nanoseconds *releases;  // for each button; 0 unless it is held
    Picture picture;
    int scale, columns, rows;
    uint64_t *cells;  // the two colours that each character has on the screen
} Player;

static int64_t host_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 * MILLISECOND + now.tv_nsec;
}

static uint32_t average_colour(const Player *player, int column, int row) {
    Picture picture = player->picture;
    uint32_t sums[3] = {0}, area = player->scale * player->scale;
    for (int y = row * player->scale; y < MIN((row + 1) * player->scale, picture.height); y++)
        for (int x = column * player->scale; x < (column + 1) * player->scale; x++)
            for (int i = 0; i < 3; i++) sums[i] += picture.rgb[3 * (y * picture.width + x) + i];
    return sums[0] / area << 16 | sums[1] / area << 8 | sums[2] / area;
}

static void set_colour(FILE *terminal, int layer, uint32_t colour) {
    fprintf(terminal, "\33[%d;2;%u;%u;%um", layer, colour >> 16, colour >> 8 & 0xff, colour & 0xff);
}

static void draw_changes(Player *player) {
    enum { FOREGROUND = 38, BACKGROUND = 48 };
    const DisplayModel *display = &player->machine->display;
    if (!display->draw) return;
    display->draw(display->context, player->picture);
    fputs("\0337", player->terminal);
    uint64_t *cell = player->cells, pen = UINT64_MAX;
    for (int row = 0; row < player->rows; row++) {
        for (int column = 0, cursor = -1; column < player->columns; column++, cell++) {
            uint32_t upper = average_colour(player, column, 2 * row),
                     lower = average_colour(player, column, 2 * row + 1);
            uint64_t colours = (uint64_t)upper << 32 | lower;
            if (*cell == colours) continue;
            if (cursor != column) fprintf(player->terminal, "\33[%d;%dH", row + 1, column + 1);
            if (pen >> 32 != upper) set_colour(player->terminal, FOREGROUND, upper);
            if ((uint32_t)pen != lower) set_colour(player->terminal, BACKGROUND, lower);
            fputs("▀", player->terminal);
            *cell = pen = colours;
            cursor = column + 1;
        }
    }
    fputs("\33[m\0338", player->terminal);
}

static bool is_arrow_key(char key) { return key >= *KEY_UP && key <= *KEY_LEFT; }

static void carry_arrows(Player *player, bool ends_them) {
    Nanoseconds now = machine_time(player->machine);
    FOR_EACH (ButtonModel, button, player->machine->buttons) {
        Nanoseconds *release = &player->releases[button_index];
        if (*release && is_arrow_key(*button.keys))
            *release = ends_them ? MIN(*release, now + HOLD_TIME) : now + CARRY_TIME;
    }
}

// The time is that of the frame's alarm, so a script's alarm rings at the same instruction.
static void set_button(Player *player, ButtonModel button, bool is_pressed) {
    text_print(player->script, "%" PRIu64 " %s %s\n", player->frame_time / MILLISECOND,
               is_pressed ? "press" : "release", button.name);
    button.set(button.context, is_pressed);
}

static void press_key(Player *player, char key) {
    Machine *machine = player->machine;
    if (key == KEY_QUIT || key == KEY_INTERRUPT) end_run(machine, RUN_FINISHED);
    FOR_EACH (ButtonModel, button, machine->buttons) {
        if (!key || !strchr(button.keys, key)) continue;
        if (!player->releases[button_index]) {
            carry_arrows(player, is_arrow_key(*button.keys));
            set_button(player, button, true);
        }
        player->releases[button_index] = machine_time(machine) + HOLD_TIME;
    }
}

// The arrows are an escape, a bracket or an O, and a letter from A to D.
static void read_keys(Player *player) {
    char keys[64];
    ssize_t count = read(STDIN_FILENO, keys, sizeof keys);
    player->has_keyboard = count > 0;
    for (ssize_t i = 0; i < count; i++) {
        bool is_arrow = keys[i] == KEY_ESCAPE && i + 2 < count && keys[i + 2] >= 'A' && keys[i + 2] <= 'D';
        if (is_arrow) i += 2;
        press_key(player, *(is_arrow ? &(KEY_UP KEY_DOWN KEY_RIGHT KEY_LEFT)[keys[i] - 'A'] : &keys[i]));
    }
}

// A host that has fallen behind does not hurry afterwards.
static void wait_for_host(Player *player) {
    int64_t now = (int64_t)machine_time(player->machine), ahead;
    player->start = MAX(player->start, host_time() - now - FRAME_TIME);
    do {
        ahead = MAX(now - (host_time() - player->start), 0);
        struct pollfd keyboard = {player->has_keyboard ? STDIN_FILENO : -1, POLLIN, 0};
        if (poll(&keyboard, 1, (int)(ahead / MILLISECOND)) > 0) read_keys(player);
    } while (ahead >= MILLISECOND);
}

static void play_frame(void *context) {
    Player *player = context;
    Machine *machine = player->machine;
    if (machine->options->console) fflush(machine->options->console);
    draw_changes(player);
    fflush(player->terminal);
    wait_for_host(player);
    sigset_t pending;
    sigpending(&pending);
    for (int i = 0; i < COUNT(ending_signals); i++)
        if (sigismember(&pending, ending_signals[i])) end_run(machine, RUN_FINISHED);
    FOR_EACH (ButtonModel, button, machine->buttons) {
        if (!player->releases[button_index] || player->releases[button_index] > machine_time(machine)) continue;
        player->releases[button_index] = 0;
        set_button(player, button, false);
    }
    player->frame_time += FRAME_TIME;
    set_alarm(player->alarm, player->frame_time);
}

static const char *key_name(Arena *arena, char key) {
    static const char *const arrows[] = {"↑", "↓", "→", "←"};
    if (is_arrow_key(key)) return arrows[key - *KEY_UP];
    return key == ' ' ? "space" : format_text(arena, "%c", key);
}

// Lists the keys in lines that fit the terminal, and returns how many those are.
static int describe_keys(Machine *machine, int width, Text *text) {
    int lines = 1, line_start = 0;
    text_print(text, "%c quit", KEY_QUIT);
    FOR_EACH (ButtonModel, button, machine->buttons) {
        if (!*button.keys) continue;
        const char *entry = format_text(machine->arena, "%s %s", key_name(machine->arena, *button.keys), button.name);
        bool wraps = (int)(text->length + strlen(entry)) + 3 - line_start > width;
        if (wraps) line_start = (int)text->length + 2;
        lines += wraps;
        text_print(text, ",%c%s", wraps ? '\n' : ' ', entry);
    }
    return lines;
}

static void lay_out_screen(Player *player) {
    Machine *machine = player->machine;
    struct winsize size = {0};
    if (ioctl(fileno(player->terminal), TIOCGWINSZ, &size) != 0 || !size.ws_col) size = (struct winsize){24, 80, 0, 0};
    Text keys = {.arena = machine->arena};
    int width = player->picture.width, height = player->picture.height;
    int key_rows = describe_keys(machine, size.ws_col, &keys);
    int free_rows = MAX(size.ws_row - CONSOLE_ROWS - key_rows, 1);
    player->scale = MAX(MAX((width - 1) / size.ws_col, (height - 1) / (2 * free_rows)), 0) + 1;
    player->columns = width / player->scale;
    player->rows = (height / player->scale + 1) / 2;
    size_t cell_bytes = sizeof(uint64_t) * player->columns * player->rows;
    player->cells = memset(arena_allocate(machine->arena, cell_bytes), 0xff, cell_bytes);
    int console_top = player->rows + key_rows + 1;
    fprintf(player->terminal, "\33[2J\33[?25l\33[%dH%s", player->rows + 1, text_string(&keys));
    fprintf(player->terminal, "\33[%d;%dr\33[%dH", console_top, size.ws_row, console_top);
}

static void start_playing(void *context, Machine *machine) {
    Player *player = context;
    *player = (Player){machine,
                       player->terminal,
                       player->script,
                       new_alarm(machine, play_frame, player),
                       .has_keyboard = true,
                       .start = host_time(),
                       .releases = NEW_ARRAY(machine->arena, Nanoseconds, machine->buttons.count),
                       .picture = draw_display(machine, machine->arena)};
    sigset_t held;
    sigemptyset(&held);
    for (int i = 0; i < COUNT(ending_signals); i++) sigaddset(&held, ending_signals[i]);
    pthread_sigmask(SIG_BLOCK, &held, &player->usual_mask);
    if (tcgetattr(STDIN_FILENO, &player->usual_mode) == 0) {
        struct termios raw = player->usual_mode;
        raw.c_lflag &= ~(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 1;
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }
    lay_out_screen(player);
    set_alarm(player->alarm, 0);
}

static void stop_playing(void *context) {
    Player *player = context;
    cancel_alarm(player->alarm);
    draw_changes(player);
    fputs("\0337\33[r\0338\33[?25h", player->terminal);
    fflush(player->terminal);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &player->usual_mode);
    pthread_sigmask(SIG_SETMASK, &player->usual_mask, NULL);
}

const LivePlayer *terminal_player(Arena *arena, FILE *terminal, Text *script) {
    Player *player = NEW(arena, Player);
    *player = (Player){.terminal = terminal, .script = script};
    return arena_copy(arena, &(LivePlayer){player, start_playing, stop_playing}, sizeof(LivePlayer));
}
