// One download, with the user's settings and a line of progress.
#include "tools/fetch/request.h"

#include <string.h>
#include <unistd.h>

#include "tools/cli/style.h"
#include "tools/fetch/npm_settings.h"
#include "tools/host/files.h"
#include "tools/host/network.h"
#include "tools/host/system.h"

enum { HTTP_OK = 200, HTTP_NOT_FOUND = 404 };

const char *cache_path(Arena *arena, const char *name) {
    const char *chosen = getenv("THUMBC_CACHE");
    if (chosen && *chosen) return join_path(arena, chosen, name);
    const char *shared = user_cache_folder(arena);
    return shared ? join_path(arena, join_path(arena, shared, "thumbc"), name) : NULL;
}

const char *keep_in_cache(Arena *arena, const char *path, const Text *contents) {
    if (!path) return "there is no folder to keep it in; name one in THUMBC_CACHE";
    const char *failure = try_to_write_in_folder(arena, path, contents, WRITE_REPLACING);
    return failure ? format_text(arena, "cannot write '%s': %s; THUMBC_CACHE can name another folder", path, failure)
                   : NULL;
}

void print_notice(const Fetcher *fetcher, const char *message) {
    if (fetcher->wants_json)
        fprintf(stderr, "{\"severity\": \"note\", \"message\": %s}\n", json_quote(fetcher->arena, message));
    else
        fprintf(stderr, "thumbc: %s\n", message);
    fflush(stderr);
}

static void show_progress(uint64_t received, uint64_t total) {
    fprintf(stderr, ERASE_LINE "%.1f", (double)received / 1e6);
    if (total) fprintf(stderr, " of %.1f", (double)total / 1e6);
    fputs(" MB", stderr);
}

// An address may hold a password, which no message should.
static const char *host_of(Arena *arena, const char *address) {
    const char *start = strstr(address, "//") ? strstr(address, "//") + strlen("//") : address;
    const char *host = format_text(arena, "%.*s", (int)strcspn(start, "/"), start);
    return strchr(host, '@') ? strrchr(host, '@') + 1 : host;
}

const char *request(const Fetcher *fetcher, const char *what, const char *service, const char *path, Text *body) {
    Arena *arena = fetcher->arena;
    if (fetcher->is_offline) return "it is not in the cache, and thumbc is offline";
    const char *secure_proxy = npm_setting(arena, "https-proxy"), *host = host_of(arena, service);
    Download wanted = {
        .address = join_path(arena, service, path),
        .proxy = secure_proxy ? secure_proxy : npm_setting(arena, "proxy"),
        .unproxied_hosts = npm_setting(arena, "noproxy"),
        .certificates_file = npm_setting(arena, "cafile"),
        .on_progress = isatty(STDERR_FILENO) && !fetcher->wants_json ? show_progress : NULL,
    };
    print_notice(fetcher, format_text(arena, "fetching %s from %s", what, host));
    int status = 0;
    *body = (Text){.arena = arena};
    const char *failure = download(&wanted, &status, body);
    if (wanted.on_progress) fputs(ERASE_LINE, stderr);
    if (failure) return format_text(arena, "the download from %s failed: %s", host, failure);
    if (status == HTTP_NOT_FOUND) return format_text(arena, "%s does not have it", host);
    return status == HTTP_OK ? NULL : format_text(arena, "%s answered with the HTTP status %d", host, status);
}
