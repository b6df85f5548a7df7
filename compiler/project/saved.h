// The forms in which MakeCode's editor saves a project's source.
//
// An image carries a packet: a magic number, sizes, a JSON note of the compression, and then the LZMA of a JSON header
// followed by a JSON object of files. A .mkcd file is the LZMA of {"meta": header, "source": "the object, as a
// string"}, and a .png hides such a file in the low bits of its pixels.
#pragma once

#include "compiler/project/json.h"

enum { PACKET_HEADER_SIZE = 16, PACKET_NOTE_SIZE_AT = 8, PACKET_BODY_SIZE_AT = 10 };
#define PACKET_MAGIC "\x41\x14\x0e\x2f\xb8\x2f\xa2\xbb"

typedef struct SavedProject {
    JsonEntries files;             // each is a string, under a name that stays inside the project's folder
    const char *target, *version;  // of the editor that saved it; either may be NULL
} SavedProject;

// The packet within an image's bytes and all that follows it, or no bytes.
Text find_packet(Text payload);

// Each returns whether it found a project, having reported why not. `path` is for messages.
bool read_packet(Log *log, const char *path, Text packet, SavedProject *saved);
bool read_mkcd(Log *log, const char *path, const char *bytes, size_t size, SavedProject *saved);
bool read_png(Log *log, const char *path, const char *bytes, size_t size, SavedProject *saved);
bool read_file_map(Log *log, const Source *json, SavedProject *saved);
