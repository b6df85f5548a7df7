// The first member, named "/", is the index: a count, that many offsets of members, and as many names of symbols.
#include "thumb/link/archive.h"

#include <string.h>

static const char magic[] = "!<arch>\n";

// Of a member's header, whose numbers are decimal text.
enum { FIRST_MEMBER = sizeof magic - 1, SIZE_OFFSET = 48, SIZE_DIGITS = 10, HEADER_SIZE = 60 };

static ArchiveMember member_at(const Archive *archive, size_t offset) {
    if (offset > archive->size || archive->size - offset < HEADER_SIZE) return (ArchiveMember){0};
    const uint8_t *digits = archive->bytes + offset + SIZE_OFFSET;
    uint64_t size = 0;
    for (int i = 0; i < SIZE_DIGITS && digits[i] >= '0' && digits[i] <= '9'; i++) size = size * 10 + (digits[i] - '0');
    if (size > archive->size - offset - HEADER_SIZE) return (ArchiveMember){0};
    return (ArchiveMember){archive->bytes + offset + HEADER_SIZE, (size_t)size};
}

static size_t index_word(ArchiveMember index, size_t position) {
    const uint8_t *bytes = index.bytes + position * sizeof(uint32_t);
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

bool is_sound_archive(const Archive *archive) {
    ArchiveMember index = member_at(archive, FIRST_MEMBER);
    return index.bytes && memcmp(archive->bytes, magic, FIRST_MEMBER) == 0 &&
           memcmp(archive->bytes + FIRST_MEMBER, "/ ", 2) == 0 && index.size >= sizeof(uint32_t) &&
           index_word(index, 0) < index.size / sizeof(uint32_t);
}

ArchiveMember find_archive_member(const Archive *archive, const char *symbol) {
    ArchiveMember index = member_at(archive, FIRST_MEMBER);
    if (!index.bytes) return index;
    size_t count = index_word(index, 0);
    const char *name = (const char *)index.bytes + (count + 1) * sizeof(uint32_t);
    const char *end = (const char *)index.bytes + index.size;
    for (size_t i = 1; i <= count; i++) {
        const char *name_end = memchr(name, 0, (size_t)(end - name));
        if (!name_end) break;
        if (strcmp(name, symbol) == 0) return member_at(archive, index_word(index, i));
        name = name_end + 1;
    }
    return (ArchiveMember){0};
}
