// Fetches a target's archive from the npm registry, and unpacks the files that thumbc reads.
#define ZLIB_CONST
#include <sha2.h>
#include <string.h>
#include <zlib.h>

#include "compiler/project/resources.h"
#include "compiler/support/guard.h"
#include "tools/fetch/npm_settings.h"
#include "tools/fetch/request.h"
#include "tools/host/disk.h"

enum { TAR_BLOCK = 512, TAR_NAME_SIZE = 100, TAR_SIZE_AT = 124, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

static const char *const kept_files[] = {"targetconfig.json", "built/sim.js", "built/target.json"};

static bool has_checksum(Arena *arena, const Text *archive, const char *checksum) {
    uint8_t digest[SHA512_DIGEST_LENGTH];
    SHA2_CTX state;
    SHA512Init(&state);
    SHA512Update(&state, (const uint8_t *)text_string(archive), archive->length);
    SHA512Final(digest, &state);
    Text expected = {.arena = arena};
    REQUIRE(decode_text(&expected, checksum, "base64") && expected.length == sizeof digest);
    return memcmp(digest, expected.bytes, sizeof digest) == 0;
}

// From here on the archive is known to be the one that thumbc was tested with. gzip ends with the expanded size.
static Text expand(Arena *arena, const Text *archive) {
    uint32_t size;
    memcpy(&size, archive->bytes + archive->length - sizeof size, sizeof size);
    Text tar = {.bytes = arena_allocate(arena, size), .length = size};
    z_stream stream = {.next_in = (const Bytef *)archive->bytes,
                       .avail_in = (uInt)archive->length,
                       .next_out = (Bytef *)tar.bytes,
                       .avail_out = size};
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK) out_of_memory();
    REQUIRE(inflate(&stream, Z_FINISH) == Z_STREAM_END);
    inflateEnd(&stream);
    return tar;
}

// Each member is a block that gives its name and its size in octal, and then its bytes, filled out to whole blocks.
static Text find_member(Text tar, const char *name) {
    for (char *header = tar.bytes; header < tar.bytes + tar.length;) {
        size_t size = strtoul(header + TAR_SIZE_AT, NULL, 8);
        if (strncmp(header, name, TAR_NAME_SIZE) == 0) return (Text){.bytes = header + TAR_BLOCK, .length = size};
        header += TAR_BLOCK + ALIGN_UP(size, TAR_BLOCK);
    }
    BUG("the target has no %s", name);
}

static const char *unpack(Arena *arena, const Text *archive, const char *folder) {
    Arena scratch = {0};
    Text tar = expand(&scratch, archive);
    const char *failure = NULL;
    for (int i = 0; i < COUNT(kept_files) && !failure; i++) {
        Text member = find_member(tar, join_path(arena, "package", kept_files[i]));
        failure = keep_in_cache(arena, folder ? join_path(arena, folder, kept_files[i]) : NULL, &member);
    }
    arena_release(&scratch);
    return failure;
}

const char *fetch_target_package(const Fetcher *fetcher, const TargetKind *kind, const char **folder) {
    Arena *arena = fetcher->arena;
    const char *name = format_text(arena, "pxt-%s-%s", kind->id, kind->version);
    *folder = cache_path(arena, name);
    bool is_cached = *folder != NULL;
    for (int i = 0; i < COUNT(kept_files) && is_cached; i++)
        is_cached = is_file(join_path(arena, *folder, kept_files[i]));
    if (is_cached) return NULL;
    const char *registry = fetcher->is_offline ? NULL : npm_setting(arena, "registry");
    Text archive;
    const char *failure = request(fetcher, format_text(arena, "pxt-%s@%s", kind->id, kind->version),
                                  registry ? registry : "https://registry.npmjs.org",
                                  format_text(arena, "pxt-%s/-/%s.tgz", kind->id, name), &archive);
    if (failure) return failure;
    if (!has_checksum(arena, &archive, kind->checksum))
        return "what the registry sent does not have the expected checksum";
    return unpack(arena, &archive, *folder);
}
