// Downloads of what projects depend on, and the cache that keeps them.
//
// Each function that can fail gives NULL, or else the reason, for a message. A file enters the cache whole or not at
// all.
#pragma once

#include "compiler/project/reference.h"
#include "compiler/project/target.h"

typedef struct Fetcher {
    Arena *arena;
    bool is_offline, wants_json;
} Fetcher;

// The folder of the target's npm package, or as much of it as thumbc reads.
const char *fetch_target_package(const Fetcher *fetcher, const TargetKind *kind, const char **folder);

// A JSON object from the names of the files of a share or a repository to their text.
const char *fetch_published(const Fetcher *fetcher, Reference reference, Text *json);

// As in pxt: the highest tag that is a version, or else the newest commit.
const char *find_latest_tag(const Fetcher *fetcher, const char *repository, const char **tag);
