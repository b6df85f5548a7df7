// Images as the driver handles them: files, told apart by extension, and the settings in their headers.
#pragma once

#include "compiler/support/log.h"
#include "runtime/chips/header.h"
#include "thumb/image/image.h"

// Whether the path names a file that read_image() takes.
bool is_image_path(const char *path);

// With no board named, the image's header says which. Gives NULL after an error.
Image *read_image(Log *log, const char *path, const Board *board);

// Reports an extension that write_image() does not know, or a format that the board cannot take.
void check_output_path(Log *log, const char *path, const Board *board);
void write_image(Log *log, const char *path, const Image *image);

// All zero if the image is too short to have one.
ImageHeader image_header(const Image *image);
void set_image_header(Arena *arena, Image *image, ImageHeader header);
