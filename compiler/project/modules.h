// Parsing a project's files, and the files that they import.
#pragma once

#include "compiler/project/project.h"
#include "compiler/syntax/tree.h"

typedef LIST(Node *) FileTrees;

// Appends each file once, after the files that it imports, and joins every import to its file.
void parse_project(Files *files, Names *names, const Project *project, FileTrees *trees);
