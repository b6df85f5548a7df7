// libFuzzer's target for images: any bytes are refused with one message, or give an image that can be disassembled and
// that comes back the same from a hex file.
#include <stdlib.h>
#include <string.h>

#include "thumb/image/formats.h"
#include "thumb/image/listing.h"

typedef Image *Reader(const ImageFile *file, Log *log);

static void check_round_trip(Log *log, const Image *image) {
    Text hex = {.arena = log->arena};
    write_hex(&hex, image, (Text){0});
    const Image *again = read_hex(&(ImageFile){"again", (const uint8_t *)hex.bytes, hex.length, image->board}, log);
    REQUIRE(again && again->sizes.image_bytes == image->sizes.image_bytes);
    FOR_EACH (ImageSegment, segment, image->segments)
        REQUIRE(memcmp(image_bytes_at(again, segment.address, segment.size), segment.bytes, segment.size) == 0);
}

static void load(Reader *read, const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Log log = {.arena = &arena};
    const Image *image = read(&(ImageFile){"input", bytes, size, DEFAULT_BOARD}, &log);
    REQUIRE(log.error_count == !image);
    if (image) {
        Text listing = {.arena = &arena};
        print_assembly(&listing, image, NULL);
        print_assembly(&listing, image, "reset_handler");
        check_round_trip(&log, image);
    }
    arena_release(&arena);
}

// Otherwise nearly every mutation of a hex file would end at the checksum.
static void load_with_checksums_mended(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, bytes, size);
    for (char *line = strchr(text, ':'); line; line = strchr(line + 1, ':')) {
        size_t length = strspn(line + 1, "0123456789ABCDEF") / 2;
        uint8_t sum = 0;
        for (size_t i = 0; i + 1 < length; i++) sum -= strtoul((char[]){line[1 + 2 * i], line[2 + 2 * i], 0}, NULL, 16);
        if (!length) continue;
        line[2 * length - 1] = "0123456789ABCDEF"[sum >> 4];
        line[2 * length] = "0123456789ABCDEF"[sum & 15];
    }
    load(read_hex, (const uint8_t *)text, size);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    load(read_hex, bytes, size);
    load(read_uf2, bytes, size);
    load(read_elf, bytes, size);
    if (size && bytes[0] == ':') load_with_checksums_mended(bytes, size);
    return 0;
}
