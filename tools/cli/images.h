// Images as the command line handles them: files, told apart by extension.
#pragma once

#include "thumb/image/header.h"
#include "thumb/library/thumbc.h"
#include "tools/host/files.h"

// Whether the path names a file that read_image() takes.
bool is_image_path(const char *path);

// With no board named, the image's header says which. Gives NULL after an error.
Image *read_image(Log *log, const char *path, const Board *board);

// The board that thumbc built this image for, or NULL if the file is anything else. `board` may be NULL.
const Board *own_image_board(const char *path, const Board *board);

static inline bool is_own_image(const char *path, const Board *board) { return own_image_board(path, board) != NULL; }

// The packet of source that an image file carries outside flash, or no bytes.
Text read_carried_source(Log *log, const char *path, const Board *board);

// Reports an extension that is not that of an image or a listing, or a format that the board cannot take.
void check_output_path(Log *log, const char *path, const Board *board);

// For a path that passed that check. Returns false for a listing.
bool output_format(const char *path, ThumbcFormat *format);
