// The film is a GIF that loops, with a frame for each time that the display is seen to have changed.
#include "thumb/emulator/camera.h"

#include <gif_lib.h>
#include <string.h>

#include "thumb/emulator/core/machine.h"

// A GIF counts hundredths of a second, and browsers slow down any frame that is shorter than two of them.
enum { HUNDREDTH = 10 * MILLISECOND, LOOK_HUNDREDTHS = 2, COLOUR_LIMIT = 256 };

typedef struct Camera {
    Machine *machine;
    Alarm *alarm;
    GifFileType *gif;
    Picture shown, seen;  // the first is written once it is known how long it stays
    uint64_t shown_at;    // in hundredths
    GifPixelType *indexes;
} Camera;

static size_t pixel_count(Picture picture) { return (size_t)picture.width * picture.height; }

static int append_to_film(GifFileType *gif, const GifByteType *bytes, int size) {
    text_append(gif->UserData, bytes, size);
    return size;
}

// No display shows more colours at once than a frame can hold.
static void write_frame(Camera *camera, int hundredths) {
    Picture picture = camera->shown;
    GifColorType colours[COLOUR_LIMIT] = {0};
    int count = 0, index = 0;
    for (size_t pixel = 0; pixel < pixel_count(picture); pixel++) {
        const uint8_t *rgb = picture.rgb + 3 * pixel;
        if (!count || memcmp(&colours[index], rgb, 3) != 0)
            for (index = 0; index < count && memcmp(&colours[index], rgb, 3) != 0;) index++;
        index = MIN(index, COLOUR_LIMIT - 1);
        if (index == count) colours[count++] = (GifColorType){rgb[0], rgb[1], rgb[2]};
        camera->indexes[pixel] = (GifPixelType)index;
    }
    GifByteType timing[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR}, timing);
    int bits = GifBitSize(count);
    ColorMapObject map = {1 << bits, bits, false, colours};
    REQUIRE(EGifPutExtension(camera->gif, GRAPHICS_EXT_FUNC_CODE, sizeof timing, timing) &&
            EGifPutImageDesc(camera->gif, 0, 0, picture.width, picture.height, false, &map) &&
            EGifPutLine(camera->gif, camera->indexes, (int)pixel_count(picture)));
}

static void look(void *context) {
    Camera *camera = context;
    const DisplayModel *display = &camera->machine->display;
    uint64_t now = machine_time(camera->machine) / HUNDREDTH;
    display->draw(display->context, camera->seen);
    size_t size = 3 * pixel_count(camera->seen);
    if (memcmp(camera->seen.rgb, camera->shown.rgb, size) != 0 ||
        now - camera->shown_at >= UINT16_MAX - LOOK_HUNDREDTHS) {
        if (now > camera->shown_at) write_frame(camera, (int)(now - camera->shown_at));
        memcpy(camera->shown.rgb, camera->seen.rgb, size);
        camera->shown_at = now;
    }
    set_alarm(camera->alarm, (now + LOOK_HUNDREDTHS) * HUNDREDTH);
}

static void finish_film(void *context) {
    Camera *camera = context;
    look(camera);
    cancel_alarm(camera->alarm);
    write_frame(camera, (int)MAX(machine_time(camera->machine) / HUNDREDTH - camera->shown_at, LOOK_HUNDREDTHS));
    REQUIRE(EGifCloseFile(camera->gif, NULL));
}

static void start_film(Machine *machine) {
    static const char looping[] = "NETSCAPE2.0";
    static const uint8_t for_ever[] = {1, 0, 0};
    Camera *camera = NEW(machine->arena, Camera);
    machine->result.film = (Text){.arena = machine->arena};
    *camera = (Camera){machine, new_alarm(machine, look, camera), EGifOpen(&machine->result.film, append_to_film, NULL),
                       draw_display(machine, machine->arena), .seen = draw_display(machine, machine->arena)};
    camera->indexes = NEW_ARRAY(machine->arena, GifPixelType, pixel_count(camera->seen));
    GifFileType *gif = camera->gif;
    REQUIRE(gif);
    EGifSetGifVersion(gif, true);
    REQUIRE(EGifPutScreenDesc(gif, camera->seen.width, camera->seen.height, 8, 0, NULL) &&
            EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(gif, sizeof looping - 1, looping) &&
            EGifPutExtensionBlock(gif, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(gif));
    set_alarm(camera->alarm, 0);
    at_end_of_run(machine, finish_film, camera);
}

static void take_screenshot(void *context, const InputArgument *arguments) {
    Machine *machine = context;
    Screenshot screenshot = {(const char *)arguments[0].bytes, draw_display(machine, machine->arena)};
    PUSH(machine->arena, machine->result.screenshots, screenshot);
}

static const char *const picture_suffix[] = {".png", NULL};
static const InputCommand commands[] = {{"screenshot", take_screenshot, {{INPUT_FILE, .choices = picture_suffix}}}};

void attach_camera(Machine *machine) {
    if (!machine->display.draw) return;
    add_input_commands(machine, commands, COUNT(commands), machine);
    if (machine->options->wants_film) start_film(machine);
}
