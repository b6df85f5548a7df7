// libFuzzer's target for saved projects. Each input is read as every kind of file. It is also wrapped as the editor
// would wrap it, since a changed byte rarely gets through compression.
#include <png.h>
#include <string.h>

#include "compiler/project/compression.h"
#include "compiler/project/saved.h"
#include "compiler/support/paths.h"
#include "thumb/image/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef bool Reader(Log *log, const char *path, const char *bytes, size_t size, SavedProject *saved);

static void check_reader(Reader *read, Text input) {
    Log log = {.arena = input.arena};
    SavedProject saved = {0};
    bool is_read = read(&log, "input", text_string(&input), input.length, &saved);
    REQUIRE(is_read == !log.error_count);
    FOR_EACH (JsonEntry, file, saved.files) REQUIRE(is_confined_path(file.key) && json_text(log.arena, file.value));
}

static bool read_any_packet(Log *log, const char *path, const char *bytes, size_t size, SavedProject *saved) {
    Text packet = find_packet((Text){log->arena, (char *)bytes, size, size});
    return !packet.length || read_packet(log, path, packet, saved);
}

static void check_image(PayloadReader *read, Text input) {
    Log log = {.arena = input.arena};
    ImagePayload payload = {.flash.arena = log.arena, .extra.arena = log.arena};
    bool is_read =
        read(&(ImageFile){"input", (const uint8_t *)input.bytes, input.length, DEFAULT_BOARD}, &log, &payload);
    REQUIRE(is_read == !log.error_count);
    check_reader(read_any_packet, payload.extra);
    check_reader(read_any_packet, payload.flash);
}

static Text as_packet(Text body) {
    static const char note[] = "{\"compression\":\"LZMA\"}";
    uint8_t header[PACKET_HEADER_SIZE] = PACKET_MAGIC;
    header[PACKET_NOTE_SIZE_AT] = sizeof note - 1;
    Text packet = {.arena = body.arena};
    text_append(&packet, header, sizeof header);
    text_append(&packet, note, sizeof note - 1);
    compress_lzma(&packet, body.bytes, body.length);
    return packet;
}

// The bytes become the colours of the pixels.
static Text as_picture(Text colors) {
    enum { WIDTH = 4, ROW_SIZE = 3 * WIDTH };
    png_image picture = {.version = PNG_IMAGE_VERSION,
                         .width = WIDTH,
                         .height = (png_uint_32)colors.length / ROW_SIZE,
                         .format = PNG_FORMAT_RGB,
                         .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(picture);
    Text file = {colors.arena, arena_allocate(colors.arena, size + 1), .length = 0};
    if (png_image_write_to_memory(&picture, file.bytes, &size, false, colors.bytes, ROW_SIZE, NULL)) file.length = size;
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Text input = {.arena = &arena};
    text_append(&input, data, size);
    check_image(read_hex_payload, input);
    check_image(read_uf2_payload, input);
    check_reader(read_any_packet, input);
    check_reader(read_mkcd, input);
    check_reader(read_png, input);
    if (size && data[0] == '{')
        check_reader(read_any_packet, as_packet(input));
    else
        check_reader(read_png, as_picture(input));
    arena_release(&arena);
    return 0;
}
