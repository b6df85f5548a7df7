// libFuzzer's target for what the toolchain makes. An input that is an ELF object stands for the compiled assembly of
// an extension, and is linked into a program. One that is an archive is searched.
#include <string.h>

#include "compiler/support/text.h"
#include "thumb/library/thumbc.h"
#include "thumb/link/archive.h"
#include "thumb/link/object.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const ThumbcFile project[] = {
    {"game/pxt.json", "{\"files\": [\"main.ts\", \"kit.asm\"]}"},
    {"game/main.ts", "//% shim=entry\ndeclare function entry(): void\nentry()\n"},
    {"game/kit.asm", "entry:\n"},
};

static const char *read_project(void *object, const char *path, const char **bytes, size_t *size) {
    (void)object;
    for (int i = 0; i < COUNT(project); i++) {
        if (strcmp(path, project[i].name) != 0) continue;
        *size = strlen(*bytes = project[i].text);
        return NULL;
    }
    return "there is no such file";
}

static bool is_in_project(void *object, const char *path) {
    return !read_project(object, path, &(const char *){NULL}, &(size_t){0});
}

static const char *give_object(void *object, const ThumbcNativeJob *job, ThumbcNativeResult *result) {
    (void)job;
    *result = *(const ThumbcNativeResult *)object;
    return NULL;
}

static void link_program(ThumbcNativeResult object) {
    ThumbcOptions options = {(const char *[]){"game"}, 1, .omits_source = true};
    ThumbcProvider provider = {&object, is_in_project, read_project, .compile_native = give_object};
    ThumbcBuild *build = thumbc_new(&options, &provider);
    ThumbcStatus status = thumbc_write(build, THUMBC_ELF, &(const char *){NULL}, &(size_t){0});
    ThumbcDiagnostic first;
    if (status > THUMBC_REFUSED && thumbc_diagnostic(build, 0, &first)) BUG("%s", first.message);
    thumbc_free(build);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Archive archive = {"input", data, size};
    ArchiveMember object =
        is_sound_archive(&archive) ? find_archive_member(&archive, "native_entry") : (ArchiveMember){data, size};
    if (object.bytes && !read_object(&arena, &(ObjectFile){0}, object.bytes, object.size, false))
        link_program((ThumbcNativeResult){(const char *)object.bytes, object.size, ""});
    arena_release(&arena);
    return 0;
}
