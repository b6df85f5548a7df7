// Putting a project's source into the packet that an image carries (saved.h), for MakeCode's editor to open.
#pragma once

#include "compiler/project/project.h"

// No bytes for a program that is no project, or whose pxt.json says "binaryonly".
Text pack_project(Files *files, const Project *project);
