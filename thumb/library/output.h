// Images as the files that the library writes.
#pragma once

#include "thumb/library/compile.h"

// A .hex or a .uf2 carries the packet of source, if that has any bytes.
void write_image_as(Text *out, const Image *image, ThumbcFormat format, Text packet);

// These add the project's source, unless the options say not to.
void write_compiled(Text *out, Compilation *compilation, ThumbcFormat format);
void write_universal(Text *out, const Compilation *version_1, Compilation *version_2);
