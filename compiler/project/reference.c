// Recognises the forms in which people write a repository or a shared project.
#include "compiler/project/reference.h"

#include <ctype.h>
#include <string.h>

#include "compiler/project/pattern.h"
#include "compiler/support/paths.h"

// No part may be "." or "..".
#define PART "(?!\\.\\.?(?:[/#]|$))[\\w.+-]+"

// Each rewrites its form into the one after it, and in the end into "pub:ID" or "github:owner/name/folder#tag".
static const struct {
    const char *pattern, *replacement;
} forms[] = {
    {"(?i)^(?:https?://)?(?:[\\w-]+\\.)*makecode\\.(?:com|microbit\\.org)/(?:v\\d+/?|beta/?|---run\\?id=)?(?:#pub:)?"
     "([\\w-]+)/?(?:[#?&].*)?$",
     "pub:$1"},
    {"(?i)^https://([\\w-]+)\\.github\\.io/([^/#]+)/?$", "github:$1/$2"},
    {"(?i)^(?:github:|(?:https?://)?(?:www\\.)?github\\.com/)(.*?)/?$", "github:$1"},
    {"^(github:[^/]+/[^/#]+)\\.git\\b", "$1"},
    {"^(github:[^/]+/[^/]+)/(?:tree|releases/tag)/([^/#]+)([^#]*)$", "$1$3#$2"},
};

static const char share_form[] = "^pub:(_\\w{12}|S?[0-9-]{23})$";
static const char github_form[] = "^github:" PART "(/" PART ")+(#(" PART ")?)?$";

bool parse_reference(Arena *arena, const char *text, Reference *reference) {
    if (!strchr(text, ':') && !strchr(text, '/')) return false;
    for (int i = 0; i < COUNT(forms); i++) text = replace_pattern(arena, forms[i].pattern, text, forms[i].replacement);
    if (strchr(text, '\n')) return false;
    if (find_pattern(share_form, text) == 0) {
        *reference = (Reference){text + strlen("pub:"), "", "", ""};
        return true;
    }
    if (find_pattern(github_form, text) != 0) return false;
    char *path = format_text(arena, "%s", text + strlen("github:"));
    char *hash = strchr(path, '#');
    if (hash) *hash = '\0';
    char *slash = strchr(strchr(path, '/') + 1, '/');
    if (slash) *slash = '\0';
    for (char *at = path; *at; at++) *at = (char)tolower((uint8_t)*at);
    *reference = (Reference){NULL, path, slash ? slash + 1 : "", hash ? hash + 1 : ""};
    return true;
}

const char *reference_text(Arena *arena, Reference reference) {
    if (reference.share) return format_text(arena, "pub:%s", reference.share);
    return format_text(arena, "github:%s%s%s%s%s", reference.repository, *reference.folder ? "/" : "", reference.folder,
                       *reference.tag ? "#" : "", reference.tag);
}

const char *reference_name(Reference reference) {
    return reference.share ? reference.share : path_name(*reference.folder ? reference.folder : reference.repository);
}
