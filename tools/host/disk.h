// What the host's file system must do. Each function that can fail gives NULL, or else the reason.
#pragma once

#include "compiler/support/text.h"

bool is_file(const char *path);
bool is_folder(const char *path);

// The one spelling of a path, or NULL if nothing is there.
const char *real_path(Arena *arena, const char *path);

// A number that changes when the file does, and is 0 if nothing is there.
uint64_t change_stamp(const char *path);

// A NULL path is standard input. It stops soon after MAX_FILE_MEGABYTES.
const char *try_to_read(Arena *arena, const char *path, Text *contents);

typedef enum WriteMode {
    WRITE_REPLACING,  // in one step: after a failure or an interrupt the file is as it was. "-" is standard output
    WRITE_NEW,        // fails if anything has that name, a link included
    WRITE_TO_DEVICE,  // under no other name, and it returns only when the device has every byte
} WriteMode;

const char *try_to_write(Arena *arena, const char *path, const Text *contents, WriteMode mode);

// Makes those above it too. It may be there already.
const char *make_folder(Arena *arena, const char *path);

// Removes a file, or a folder with all that is in it, and follows no link. Nothing need be there.
const char *remove_tree(const char *path);
