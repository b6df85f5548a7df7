// The settings that an image holds in its vector table.
#pragma once

#include "runtime/chips/header.h"
#include "thumb/image/image.h"

// All zero if the image is too short to have one.
ImageHeader image_header(const Image *image);
void set_image_header(Arena *arena, Image *image, ImageHeader header);
