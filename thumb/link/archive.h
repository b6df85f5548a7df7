// A library of objects, in the format of GNU `ar` with an index of symbols.
#pragma once

#include "compiler/support/base.h"

typedef struct Archive {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} Archive;

typedef struct ArchiveMember {
    const uint8_t *bytes;  // NULL if there is no such member
    size_t size;
} ArchiveMember;

bool is_sound_archive(const Archive *archive);

// The first member that defines the symbol.
ArchiveMember find_archive_member(const Archive *archive, const char *symbol);
