// Fetches shares and GitHub's repositories through MakeCode's service, as the editor and mkc do.
//
// It answers ID/text and gh/OWNER/NAME/TAG/FOLDER/text with a JSON object of files, and gh/OWNER/NAME/refs with
// {"refs": {"HEAD": COMMIT, "refs/tags/TAG": COMMIT}}.
#include <string.h>

#include "compiler/project/pattern.h"
#include "compiler/project/version.h"
#include "tools/fetch/request.h"
#include "tools/host/disk.h"

typedef struct Answer {
    const char *what;    // for the user
    const char *path;    // at the service, and in the cache
    const char *member;  // that a sound answer has
    bool can_change;
} Answer;

static JsonEntries members_of(Arena *arena, const Text *json) {
    return json_entries(arena, skim_json_object(unindexed_source(arena, "", text_string(json), json->length)));
}

// A network that wants the user to sign in answers everything with its own page.
static bool is_sound(Arena *arena, const Text *json, const char *member) {
    return is_json_object(unindexed_source(arena, "", text_string(json), json->length)) &&
           json_lookup(members_of(arena, json), member).source;
}

// Returns whether this process has asked for that before, as each half of a Universal Hex and each round of --watch do.
static bool note_asked(const char *path) {
    static Arena lasting;
    static Strings asked;
    FOR_EACH (const char *, known, asked)
        if (strcmp(known, path) == 0) return true;
    PUSH(&lasting, asked, format_text(&lasting, "%s", path));
    return false;
}

static const char *obtain(const Fetcher *fetcher, Answer answer, Text *json) {
    Arena *arena = fetcher->arena;
    const char *entry = cache_path(arena, format_text(arena, "published/%s.json", answer.path));
    Text kept;
    bool is_kept = entry && !try_to_read(arena, entry, &kept) && is_sound(arena, &kept, answer.member);
    bool was_asked = note_asked(answer.path);
    if (!is_kept || (answer.can_change && !fetcher->is_offline && !was_asked)) {
        const char *service = getenv("THUMBC_MAKECODE_API");
        const char *failure = request(
            fetcher, answer.what, service && *service ? service : "https://www.makecode.com/api", answer.path, json);
        if (!failure && !is_sound(arena, json, answer.member))
            failure = format_text(arena, "the answer has no \"%s\"", answer.member);
        if (!failure) return keep_in_cache(arena, entry, json);
        if (!is_kept) return failure;
        print_notice(fetcher, format_text(arena, "using the copy in the cache, since %s", failure));
    }
    *json = kept;
    return NULL;
}

static bool is_commit(const char *tag) { return find_pattern("^[0-9a-f]{40}\\z", tag) == 0; }

const char *find_latest_tag(const Fetcher *fetcher, const char *repository, const char **tag) {
    static const char tags[] = "refs/tags/";
    Arena *arena = fetcher->arena;
    Answer answer = {format_text(arena, "the tags of github:%s", repository),
                     format_text(arena, "gh/%s/refs", repository), "refs", true};
    Text json;
    const char *failure = obtain(fetcher, answer, &json);
    if (failure) return failure;
    JsonEntries refs = json_entries(arena, json_lookup(members_of(arena, &json), "refs"));
    *tag = NULL;
    FOR_EACH (JsonEntry, ref, refs) {
        const char *name = ref.key && has_prefix(ref.key, tags) ? ref.key + strlen(tags) : "";
        bool is_usable = is_version(name) && find_pattern("^[\\w.+-]+\\z", name) == 0;
        if (is_usable && (!*tag || compare_versions(name, *tag) > 0)) *tag = name;
    }
    const char *newest = json_text(arena, json_lookup(refs, "HEAD"));
    if (!*tag && newest && is_commit(newest)) *tag = newest;
    return *tag ? NULL : "the repository is empty";
}

// A branch moves on, and so does a share whose id starts with S.
const char *fetch_published(const Fetcher *fetcher, Reference reference, Text *json) {
    Arena *arena = fetcher->arena;
    const char *failure =
        reference.share || *reference.tag ? NULL : find_latest_tag(fetcher, reference.repository, &reference.tag);
    if (failure) return failure;
    Answer answer = {reference_text(arena, reference), .member = "pxt.json"};
    if (reference.share) {
        answer.path = join_path(arena, reference.share, "text");
        answer.can_change = *reference.share == 'S';
    } else {
        answer.path = format_text(arena, "gh/%s/%s/%s", reference.repository, reference.tag,
                                  join_path(arena, reference.folder, "text"));
        answer.can_change = !is_version(reference.tag) && !is_commit(reference.tag);
    }
    return obtain(fetcher, answer, json);
}
