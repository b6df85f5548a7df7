// Writes a run's recordings, each in the format that its option names.
#include "tools/cli/recordings.h"

#include <string.h>
#include <strings.h>

#include "runtime/makecode/microbit/log_format.h"

static void write_picture(Log *log, const char *path, Picture picture) {
    Text png = {.arena = log->arena};
    encode_png(&png, picture);
    write_file(log, path, &png);
}

void write_script_screenshots(Log *log, const EmulatorResult *result, const char *folder) {
    FOR_EACH (Screenshot, screenshot, result->screenshots)
        write_picture(log, join_path(log->arena, folder, screenshot.path), screenshot.picture);
}

// One channel of 16-bit samples.
static void write_sound(Log *log, const char *path, const EmulatorResult *result) {
    enum { PCM = 1, SAMPLE_BYTES = sizeof(int16_t) };
    uint32_t size = (uint32_t)result->sound.count * SAMPLE_BYTES;
    struct {
        char riff[4];
        uint32_t size;
        char wave[4], format[4];
        uint32_t format_size;
        uint16_t encoding, channels;
        uint32_t rate, bytes_per_second;
        uint16_t bytes_per_sample, bits;
        char data[4];
        uint32_t data_size;
    } header = {"RIFF",       36 + size, "WAVE", "fmt ", 16, PCM, 1, SOUND_RATE, SOUND_RATE * SAMPLE_BYTES,
                SAMPLE_BYTES, 16,        "data", size};
    Text file = {.arena = log->arena};
    text_append(&file, &header, sizeof header);
    text_append(&file, result->sound.items, size);
    write_file(log, path, &file);
}

static void write_data_log(Log *log, const char *path, const EmulatorResult *result) {
    const uint8_t *file = result->drive_file;
    if (result->drive_file_size != STORAGE_BYTES || memcmp(file + LOG_FIELDS, LOG_VERSION, strlen(LOG_VERSION)) != 0) {
        report_error(log, (Span){0}, "the board's drive shows no data log for --data-log");
        report_help(log, "a micro:bit v2 has one from half a second after its program first uses `datalogger`");
        return;
    }
    const char *extension = strrchr(path, '.');
    const uint8_t *end = memchr(file + LOG_DATA, LOG_ERASED, LOG_END - LOG_DATA);
    Text text = {.arena = log->arena};
    if (extension && (strcasecmp(extension, ".htm") == 0 || strcasecmp(extension, ".html") == 0))
        text_append(&text, file, STORAGE_BYTES);
    else
        text_append(&text, file + LOG_DATA, (end ? end : file + LOG_END) - (file + LOG_DATA));
    write_file(log, path, &text);
}

static bool has_part(Log *log, const Board *board, bool has_it, const char *lack) {
    if (!has_it) report_error(log, (Span){0}, "%s has no %s", board->name, lack);
    return has_it;
}

void write_recordings(Log *log, const Invocation *invocation, const Board *board, const EmulatorResult *result) {
    if (invocation->screenshot && has_part(log, board, result->picture.width, "display for --screenshot"))
        write_picture(log, invocation->screenshot, result->picture);
    if (invocation->film && has_part(log, board, result->film.length, "display for --record"))
        write_file(log, invocation->film, &result->film);
    if (invocation->sound && has_part(log, board, result->sound.count, "sound for --record"))
        write_sound(log, invocation->sound, result);
    if (invocation->data_log) write_data_log(log, invocation->data_log, result);
    write_script_screenshots(log, result, "");
}
