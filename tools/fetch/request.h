// What the fetching of targets and of packages share.
#pragma once

#include "tools/fetch/fetcher.h"

// The path of an entry of the cache, or NULL if the user has no folder for one.
const char *cache_path(Arena *arena, const char *name);

// These give NULL, or else the reason why not.
const char *keep_in_cache(Arena *arena, const char *path, const Text *contents);

// Downloads `path` under `service`, saying so on standard error. `what` is its name for the user.
const char *request(const Fetcher *fetcher, const char *what, const char *service, const char *path, Text *body);

void print_notice(const Fetcher *fetcher, const char *message);
