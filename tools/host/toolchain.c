#include "tools/host/toolchain.h"

#include <sha2.h>
#include <string.h>

#include "compiler/support/paths.h"
#include "tools/host/files.h"
#include "tools/host/process.h"

static const char compiler_name[] = "arm-none-eabi-gcc";
static const char not_installed[] = "it is not installed";
static const char object_name[] = "object.o", messages_name[] = "messages.txt";

bool can_run_toolchain(void) { return true; }

typedef struct Outcome {
    bool succeeded;
    Text messages, object;
} Outcome;

static const char *run_in_folder(Arena *arena, const char *compiler, const ThumbcNativeJob *job, const char *folder,
                                 Outcome *outcome) {
    for (const ThumbcFile *file = job->files; file != job->files + job->file_count; file++) {
        Text contents = {.arena = arena};
        text_append(&contents, file->text, strlen(file->text));
        const char *failure =
            try_to_write_in_folder(arena, join_path(arena, folder, file->name), &contents, WRITE_REPLACING);
        if (failure) return format_text(arena, "cannot write '%s' for it: %s", file->name, failure);
    }
    Strings arguments = {0};
    for (int i = 0; i < job->argument_count; i++) PUSH(arena, arguments, job->arguments[i]);
    PUSH(arena, arguments, format_text(arena, "-o%s", object_name));
    const char *failure = run_program(arena, compiler, arguments, folder, messages_name, &outcome->succeeded);
    if (failure) return failure;
    outcome->succeeded &= !try_to_read(arena, join_path(arena, folder, object_name), &outcome->object);
    return try_to_read(arena, join_path(arena, folder, messages_name), &outcome->messages);
}

static const char *run_compiler(Arena *arena, const char *compiler, const ThumbcNativeJob *job, Outcome *outcome) {
    const char *folder;
    const char *failure = make_temporary_folder(arena, &folder);
    if (failure) return failure;
    failure = run_in_folder(arena, compiler, job, folder, outcome);
    remove_tree(folder);
    return failure;
}

static void hash_text(SHA2_CTX *hash, const char *text) { SHA256Update(hash, (const uint8_t *)text, strlen(text) + 1); }

static const char *cached_path(Arena *arena, const char *cache, const char *compiler, const ThumbcNativeJob *job) {
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_text(&hash, format_text(arena, "%s %llu %d", compiler, (unsigned long long)change_stamp(compiler),
                                 job->argument_count));
    for (int i = 0; i < job->argument_count; i++) hash_text(&hash, job->arguments[i]);
    for (int i = 0; i < job->file_count; i++) {
        hash_text(&hash, job->files[i].name);
        hash_text(&hash, job->files[i].text);
    }
    char digest[SHA256_DIGEST_STRING_LENGTH];
    SHA256End(&hash, digest);
    return format_text(arena, "%s/%s/%s", cache, digest, object_name);
}

const char *compile_with_toolchain(Arena *arena, const char *cache, const ThumbcNativeJob *job,
                                   ThumbcNativeResult *result) {
    const char *compiler = find_program(arena, compiler_name);
    if (!compiler) return not_installed;
    const char *cached = cache ? cached_path(arena, cache, compiler, job) : NULL;
    Outcome outcome = {0};
    outcome.succeeded = cached && !try_to_read(arena, cached, &outcome.object) && outcome.object.length;
    if (!outcome.succeeded) {
        const char *failure = run_compiler(arena, compiler, job, &outcome);
        if (failure) return failure;
        // A cache that cannot be written only costs time.
        if (outcome.succeeded && cached) try_to_write_in_folder(arena, cached, &outcome.object, WRITE_REPLACING);
    }
    *result = (ThumbcNativeResult){outcome.succeeded ? text_string(&outcome.object) : NULL, outcome.object.length,
                                   text_string(&outcome.messages)};
    return NULL;
}

const char *read_toolchain_library(Arena *arena, const char *const *arguments, int argument_count, const char *name,
                                   const char **bytes, size_t *size) {
    const char *compiler = find_program(arena, compiler_name);
    if (!compiler) return not_installed;
    Strings question = {0};
    for (int i = 0; i < argument_count; i++) PUSH(arena, question, arguments[i]);
    PUSH(arena, question, format_text(arena, "-print-file-name=%s", name));
    Outcome outcome = {0};
    const ThumbcFile none = {0};
    const char *failure =
        run_compiler(arena, compiler, &(ThumbcNativeJob){question.items, question.count, &none, 0}, &outcome);
    if (failure) return failure;
    // gcc gives back the bare name of a file that it cannot find.
    Strings lines = split_text(arena, text_string(&outcome.messages), "\r\n");
    if (!lines.count || !is_absolute_path(lines.items[0])) return not_installed;
    Text contents;
    failure = try_to_read(arena, lines.items[0], &contents);
    *bytes = text_string(&contents);
    *size = contents.length;
    return failure;
}
