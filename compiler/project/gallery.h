// Asset packs: dependencies that give their pictures, tile maps and songs, and none of their code.
#pragma once

#include "compiler/project/resources.h"

// Gives the source of a namespace with a constant for each entry of the .jres files, and adds the entries to the
// resources under those names. `names` are the dependencies that lead from the project to the pack.
Source *declare_gallery(Resources *resources, const char *path, Strings names, Sources files);
