// Images as files.
#pragma once

#include "compiler/support/log.h"
#include "compiler/support/text.h"
#include "thumb/image/image.h"

// Each appends the whole file. Listings are in listing.h. `extra` is bytes that go in the file but not into flash.
void write_hex(Text *out, const Image *image, Text extra);
void write_uf2(Text *out, const Image *image, Text extra);
void write_bin(Text *out, const Image *image);

// A section of an ELF file that is not loaded into the board.
typedef struct ExtraSection {
    const char *name;
    Text contents;
} ExtraSection;
typedef LIST(ExtraSection) ExtraSections;

void write_elf(Text *out, const Image *image, ExtraSections extras);

// One hex file that both versions of the micro:bit accept.
void write_universal_hex(Text *out, const Image *version_1, const Image *version_2, Text extra);

typedef struct ImageFile {
    const char *path;  // for messages
    const uint8_t *bytes;
    size_t size;
    const Board *board;  // that it is to run on; picks the half of a Universal Hex
} ImageFile;

// Each reports what is wrong with the file and gives NULL, or allocates the image in the log's arena.
Image *read_hex(const ImageFile *file, Log *log);
Image *read_uf2(const ImageFile *file, Log *log);
Image *read_bin(const ImageFile *file, Log *log);
Image *read_elf(const ImageFile *file, Log *log);

// A file's bytes in the order that it gives them, whichever chips they are for.
typedef struct ImagePayload {
    Text flash, extra;
    uint32_t image_bytes;  // of `flash`, for the file's board if it tells boards apart
} ImagePayload;

// Each appends to the payload's texts, or reports what is wrong with the file and returns false.
typedef bool PayloadReader(const ImageFile *file, Log *log, ImagePayload *payload);
PayloadReader read_hex_payload, read_uf2_payload;
