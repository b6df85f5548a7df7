// Names for what is published: an extension or project on GitHub, and a project shared from the editor.
#pragma once

#include "compiler/support/text.h"

typedef struct Reference {
    const char *share;       // the id of a shared project, or NULL for one on GitHub
    const char *repository;  // "owner/name", in lower case
    const char *folder;      // within the repository, or ""
    const char *tag;         // a tag, branch or commit, or "" for the latest release
} Reference;

// Takes "github:owner/name/folder#tag" and "pub:ID", and the addresses that a browser shows for them. Every part then
// holds only characters that are safe in an address and in a file's name.
bool parse_reference(Arena *arena, const char *text, Reference *reference);

// As pxt.json writes it.
const char *reference_text(Arena *arena, Reference reference);

// A short name for a folder that holds it.
const char *reference_name(Reference reference);
