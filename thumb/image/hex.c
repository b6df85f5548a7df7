// Intel HEX, and the micro:bit's Universal Hex in its "512-byte aligned sections" form.
#include <string.h>

#include "thumb/image/loader.h"

typedef enum RecordType {
    RECORD_DATA,
    RECORD_END_OF_FILE,
    RECORD_SEGMENT_BASE,
    RECORD_SEGMENT_START,
    RECORD_LINEAR_BASE,
    RECORD_LINEAR_START,
    RECORD_BLOCK_START = 0x0a,  // these are Universal Hex's own
    RECORD_BLOCK_END,
    RECORD_PADDING,
    RECORD_CUSTOM_DATA,  // data that the first micro:bit's firmware passes over
    RECORD_OTHER_DATA,
} RecordType;

enum {
    RECORD_SIZE = 16,
    LARGEST_RECORD = 32,  // that the micro:bit's interface chip takes
    RECORD_FRAME = 5,     // a count, an address, a type and a checksum
    EMPTY_LINE_LENGTH = 1 + 2 * RECORD_FRAME + 1,
    SECTION_ALIGNMENT = 512,
    MICROBIT_V1_ID = 0x9900,
    MICROBIT_V2_ID = 0x9903,
};

static void write_record(Text *out, RecordType type, uint32_t address, const uint8_t *data, size_t size) {
    uint8_t record[RECORD_FRAME + LARGEST_RECORD] = {(uint8_t)size, (uint8_t)(address >> 8), (uint8_t)address, type};
    if (size) memcpy(record + 4, data, size);
    for (size_t i = 0; i < size + 4; i++) record[size + 4] -= record[i];
    char line[EMPTY_LINE_LENGTH + 2 * LARGEST_RECORD], *next = line;
    *next++ = ':';
    for (size_t i = 0; i < size + RECORD_FRAME; i++) {
        *next++ = "0123456789ABCDEF"[record[i] >> 4];
        *next++ = "0123456789ABCDEF"[record[i] & 15];
    }
    *next++ = '\n';
    text_append(out, line, (size_t)(next - line));
}

static void write_base(Text *out, uint32_t address) {
    write_record(out, RECORD_LINEAR_BASE, 0, (uint8_t[]){(uint8_t)(address >> 24), (uint8_t)(address >> 16)}, 2);
}

// The base in force is that of the image's start.
static void write_data(Text *out, const Image *image, RecordType type) {
    uint32_t base = image->board->image_start;
    FOR_EACH (ImageSegment, segment, image->segments) {
        for (uint32_t offset = 0, size; offset < segment.size; offset += size) {
            uint32_t address = segment.address + offset;
            size = MIN(segment.size - offset, RECORD_SIZE - address % RECORD_SIZE);
            if (address >> 16 != base >> 16) write_base(out, base = address);
            write_record(out, type, address, segment.bytes + offset, size);
        }
    }
}

// MakeCode's editor reads only whole records of 16 bytes.
static void write_extra(Text *out, Text extra) {
    for (size_t offset = 0; offset < extra.length; offset += RECORD_SIZE) {
        uint8_t data[RECORD_SIZE] = {0};
        memcpy(data, extra.bytes + offset, MIN(extra.length - offset, RECORD_SIZE));
        write_record(out, RECORD_OTHER_DATA, (uint32_t)offset, data, sizeof data);
    }
}

// The extra records follow the end, where tools that know only Intel's types of record never look. A micro:bit discards
// what is there, and ejects its drive once the whole file has arrived.
void write_hex(Text *out, const Image *image, Text extra) {
    write_base(out, image->board->image_start);
    write_data(out, image, RECORD_DATA);
    write_record(out, RECORD_END_OF_FILE, 0, NULL, 0);
    write_extra(out, extra);
}

static void write_section(Text *out, const Image *image, uint16_t board_id, RecordType type) {
    size_t start = out->length;
    write_base(out, image->board->image_start);
    write_record(out, RECORD_BLOCK_START, 0, (uint8_t[]){(uint8_t)(board_id >> 8), (uint8_t)board_id, 0xc0, 0xde}, 4);
    write_data(out, image, type);
    uint8_t filler[LARGEST_RECORD];
    memset(filler, 0xff, sizeof filler);
    size_t length = out->length - start + EMPTY_LINE_LENGTH;
    size_t missing = (ALIGN_UP(length, SECTION_ALIGNMENT) - length) / 2;
    while (missing > LARGEST_RECORD) {
        size_t size = MIN(missing - EMPTY_LINE_LENGTH / 2, LARGEST_RECORD);
        write_record(out, RECORD_PADDING, 0, filler, size);
        missing -= size + EMPTY_LINE_LENGTH / 2;
    }
    write_record(out, RECORD_BLOCK_END, 0, filler, missing);
}

void write_universal_hex(Text *out, const Image *version_1, const Image *version_2, Text extra) {
    write_section(out, version_1, MICROBIT_V1_ID, RECORD_DATA);
    write_section(out, version_2, MICROBIT_V2_ID, RECORD_CUSTOM_DATA);
    write_extra(out, extra);
    write_record(out, RECORD_END_OF_FILE, 0, NULL, 0);
}

typedef struct HexReader {
    ImageLoader loader;
    ImagePayload *payload;  // takes the data instead of the loader, if it is not NULL
    int line;
    uint32_t base;
    bool is_for_other_board, has_ended;
} HexReader;

static int digit_value(uint8_t digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    return (digit | 0x20) >= 'a' && (digit | 0x20) <= 'f' ? (digit | 0x20) - 'a' + 10 : -1;
}

static bool refuse_line(const HexReader *reader, const char *reason) {
    return refuse_image(&reader->loader, "line %d %s", reader->line, reason);
}

static bool take_data(HexReader *reader, uint32_t address, const uint8_t *data, uint8_t size) {
    ImagePayload *payload = reader->payload;
    if (!payload) return reader->is_for_other_board || load_chunk(&reader->loader, address, data, size);
    text_append(&payload->flash, data, size);
    if (!reader->is_for_other_board && !reader->has_ended) payload->image_bytes += size;
    return true;
}

static bool obey_record(HexReader *reader, const uint8_t *record) {
    uint8_t size = record[0], type = record[3];
    const uint8_t *data = record + 4;
    bool holds_number = type == RECORD_SEGMENT_BASE || type == RECORD_LINEAR_BASE || type == RECORD_BLOCK_START;
    if (holds_number && size < 2) return refuse_line(reader, "is too short for its type of record");
    uint32_t number = holds_number ? (uint32_t)data[0] << 8 | data[1] : 0;
    switch (type) {
    case RECORD_DATA:
    case RECORD_CUSTOM_DATA:
        return take_data(reader, reader->base + (uint32_t)(record[1] << 8 | record[2]), data, size);
    case RECORD_END_OF_FILE: reader->has_ended = true; return true;
    case RECORD_SEGMENT_BASE: reader->base = number << 4; return true;
    case RECORD_LINEAR_BASE: reader->base = number << 16; return true;
    case RECORD_BLOCK_START:
        reader->is_for_other_board =
            reader->loader.file->board->id != (number < MICROBIT_V2_ID ? BOARD_MICROBIT_V1 : BOARD_MICROBIT_V2);
        return true;
    case RECORD_OTHER_DATA:
        if (reader->payload) text_append(&reader->payload->extra, data, size);
        return true;
    case RECORD_SEGMENT_START:
    case RECORD_LINEAR_START:
    case RECORD_BLOCK_END:
    case RECORD_PADDING: return true;
    default: return refuse_line(reader, "has an unknown type of record");
    }
}

static bool read_record(HexReader *reader, const uint8_t *text, size_t length) {
    size_t size = length / 2;
    if (text[0] != ':' || length % 2 == 0 || size < RECORD_FRAME)
        return refuse_line(reader, "is not an Intel HEX record");
    uint8_t *record = arena_allocate(reader->loader.log->arena, size), sum = 0;
    for (size_t i = 0; i < size; i++) {
        int high = digit_value(text[1 + 2 * i]), low = digit_value(text[2 + 2 * i]);
        if (high < 0 || low < 0) return refuse_line(reader, "holds something other than hexadecimal digits");
        record[i] = (uint8_t)(high << 4 | low);
        sum += record[i];
    }
    if (record[0] != size - RECORD_FRAME) return refuse_line(reader, "is not as long as it says");
    return sum ? refuse_line(reader, "has a wrong checksum") : obey_record(reader, record);
}

// The source may follow the end-of-file record.
static bool read_records(HexReader *reader) {
    const ImageFile *file = reader->loader.file;
    bool has_mark = file->size >= 3 && memcmp(file->bytes, "\xef\xbb\xbf", 3) == 0;  // as Notepad saves it
    for (size_t start = has_mark ? 3 : 0; start < file->size;) {
        const uint8_t *text = file->bytes + start, *newline = memchr(text, '\n', file->size - start);
        size_t length = newline ? (size_t)(newline - text) : file->size - start;
        start += length + 1;
        reader->line++;
        while (length && (text[length - 1] == '\r' || text[length - 1] == ' ')) length--;
        if (reader->has_ended && (!reader->payload || *text != ':')) continue;
        if (length && !read_record(reader, text, length)) return false;
    }
    return reader->has_ended || refuse_image(&reader->loader, "the file is cut short: it has no end-of-file record");
}

Image *read_hex(const ImageFile *file, Log *log) {
    HexReader reader = {.loader = {.file = file, .log = log}};
    return read_records(&reader) ? finish_image(&reader.loader) : NULL;
}

bool read_hex_payload(const ImageFile *file, Log *log, ImagePayload *payload) {
    return read_records(&(HexReader){.loader = {.file = file, .log = log}, .payload = payload});
}
