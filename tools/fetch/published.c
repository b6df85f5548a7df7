// Fetches shares and GitHub's repositories through MakeCode's service, as the editor and mkc do.
//
// It answers ID/text and gh/OWNER/NAME/TAG/FOLDER/text with a JSON object of files, and gh/OWNER/NAME/refs with
// {"refs": {"HEAD": COMMIT, "refs/tags/TAG": COMMIT}}. It refuses a repository with a large file, as games often have.
// Then, as in the editor, the files come one by one from GitHub.
#include <ctype.h>
#include <string.h>

#include "compiler/project/pattern.h"
#include "compiler/project/version.h"
#include "compiler/support/encoding.h"
#include "tools/fetch/request.h"
#include "tools/host/disk.h"

typedef struct Answer {
    const char *what;    // for the user
    const char *path;    // at the service, and in the cache
    const char *member;  // that a sound answer has
    bool can_change;
    const char *github_folder;  // OWNER/NAME/TAG/FOLDER for a repository's files, or else NULL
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

static const char *escape_for_address(Arena *arena, const char *path) {
    Text escaped = {.arena = arena};
    for (const uint8_t *at = (const uint8_t *)path; *at; at++)
        text_print(&escaped, (*at < 0x80 && isalnum(*at)) || strchr("/._-", *at) ? "%c" : "%%%02X", *at);
    return text_string(&escaped);
}

static const char *add_github_file(const Fetcher *fetcher, const char *service, const char *folder, const char *name,
                                   JsonObject *files, const Source **source) {
    Arena *arena = fetcher->arena;
    const char *path = join_path(arena, folder, name);
    Text bytes;
    const char *failure = request(fetcher, path, service, escape_for_address(arena, path), &bytes);
    if (failure) return format_text(arena, "%s: %s", name, failure);
    *source = new_source(arena, name, text_string(&bytes), bytes.length);
    add_json_text(files, name, (*source)->text);
    return files->text.length > (size_t)MAX_FILE_MEGABYTES << 20 ? "it is too large" : NULL;
}

// Only what can be compiled has to be there.
static const char *gather_from_github(const Fetcher *fetcher, const char *service, const char *folder, Text *json) {
    static const char *const lists[] = {"files", "testFiles"};
    Arena *arena = fetcher->arena;
    JsonObject files = {.text.arena = arena};
    const Source *config = NULL, *file = NULL;
    const char *failure = add_github_file(fetcher, service, folder, "pxt.json", &files, &config);
    for (int i = 0; i < COUNT(lists) && config; i++) {
        JsonEntries entries = json_entries(arena, json_lookup(json_entries(arena, skim_json_object(config)), lists[i]));
        FOR_EACH (JsonEntry, entry, entries) {
            const char *name = json_text(arena, entry.value);
            if (failure || !name || !is_confined_path(name) || strcmp(name, "pxt.json") == 0) continue;
            failure = add_github_file(fetcher, service, folder, name, &files, &file);
            if (i > 0 || has_suffix(name, ".md")) failure = NULL;
        }
    }
    end_json_object(&files);
    *json = files.text;
    return failure;
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

// A user who names a service in place of MakeCode's does not want GitHub asked behind its back.
static const char *ask_services(const Fetcher *fetcher, Answer answer, Text *json) {
    const char *makecode = setting("THUMBC_MAKECODE_API"), *github = setting("THUMBC_GITHUB_FILES");
    if (!makecode && !github) github = "https://raw.githubusercontent.com";
    const char *failure =
        request(fetcher, answer.what, makecode ? makecode : "https://www.makecode.com/api", answer.path, json);
    if (!failure && !is_sound(fetcher->arena, json, answer.member))
        failure = format_text(fetcher->arena, "the answer has no \"%s\"", answer.member);
    if (!failure || !github || !answer.github_folder || fetcher->is_offline) return failure;
    const char *second = gather_from_github(fetcher, github, answer.github_folder, json);
    return second ? format_text(fetcher->arena, "%s; %s", failure, second) : NULL;
}

static const char *obtain(const Fetcher *fetcher, Answer answer, Text *json) {
    Arena *arena = fetcher->arena;
    const char *entry = cache_path(arena, format_text(arena, "published/%s.json", answer.path));
    Text kept;
    bool is_kept = entry && !try_to_read(arena, entry, &kept) && is_sound(arena, &kept, answer.member);
    bool was_asked = note_asked(answer.path);
    if (!is_kept || (answer.can_change && !fetcher->is_offline && !was_asked)) {
        const char *failure = ask_services(fetcher, answer, json);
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
                     format_text(arena, "gh/%s/refs", repository), "refs", .can_change = true};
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
        answer.github_folder =
            join_path(arena, join_path(arena, reference.repository, reference.tag), reference.folder);
        answer.can_change = !is_version(reference.tag) && !is_commit(reference.tag);
    }
    return obtain(fetcher, answer, json);
}
