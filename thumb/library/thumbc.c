// The library's public functions. Each one that allocates runs its work under the build's guard.
#include "thumb/library/thumbc.h"

#include <stdlib.h>

#include "compiler/support/guard.h"
#include "thumb/library/compile.h"
#include "thumb/library/output.h"

struct ThumbcBuild {
    Guard guard;
    Arena arena;
    Log log;
    Compilation compilation;
};

ThumbcBuild *thumbc_new(const ThumbcOptions *options, const ThumbcProvider *provider) {
    ThumbcBuild *build = calloc(1, sizeof *build);
    if (!build) return NULL;
    build->guard.ledger.limit = options->memory_limit;
    build->log.arena = &build->arena;
    build->compilation =
        (Compilation){.log = &build->log, .options = *options, .provider = *provider, .files.log = &build->log};
    build->compilation.files.provider = (Provider){
        .context = provider->context,
        .is_file = provider->is_file,
        .is_folder = provider->is_folder,
        .real_path = provider->real_path,
        .read = provider->read,
        .fetch_package = provider->fetch_package,
        .fetch_target = provider->fetch_target,
    };
    return build;
}

Compilation *compilation_of(ThumbcBuild *build) { return &build->compilation; }

static void release_memory(ThumbcBuild *build) {
    arena_release(&build->arena);
    release_ledger(&build->guard.ledger);
    build->log = (Log){0};
    build->compilation = (Compilation){0};
}

void thumbc_free(ThumbcBuild *build) {
    if (build) release_memory(build);
    free(build);
}

static ThumbcStatus status_of(const ThumbcBuild *build) {
    switch (build->guard.failure) {
    case FAILURE_OUT_OF_MEMORY: return THUMBC_OUT_OF_MEMORY;
    case FAILURE_INTERNAL: return THUMBC_INTERNAL_ERROR;
    case FAILURE_NONE: break;
    }
    return build->log.error_count ? THUMBC_REFUSED : THUMBC_OK;
}

static ThumbcStatus attempt(ThumbcBuild *build, void (*work)(void *context), void *context) {
    if (build->guard.failure == FAILURE_NONE && !run_guarded(&build->guard, work, context)) release_memory(build);
    return status_of(build);
}

typedef struct Running {
    Compilation *compilation;
    ThumbcStage last;
} Running;

static void run(void *context) {
    const Running *running = context;
    run_stages(running->compilation, running->last);
}

ThumbcStatus thumbc_run(ThumbcBuild *build, ThumbcStage last) {
    return attempt(build, run, &(Running){&build->compilation, MIN(last, THUMBC_STAGE_LINK)});
}

static void locate_diagnostic(ThumbcDiagnostic *diagnostic, Span span) {
    Position start = span_position(span), end = span_position((Span){span.source, span.end, span.end});
    Span line = source_line(span.source, start.line);
    diagnostic->file = span.source->path;
    diagnostic->line = start.line;
    diagnostic->column = start.column;
    diagnostic->end_line = end.line;
    diagnostic->end_column = end.column;
    diagnostic->line_text = span.source->text + line.start;
    diagnostic->line_size = (size_t)(line.end - line.start);
}

bool thumbc_diagnostic(const ThumbcBuild *build, int index, ThumbcDiagnostic *diagnostic) {
    static const ThumbcSeverity severities[] = {
        [SEVERITY_ERROR] = THUMBC_ERROR, [SEVERITY_WARNING] = THUMBC_WARNING, [SEVERITY_NOTE] = THUMBC_NOTE};
    if (build->guard.failure != FAILURE_NONE) {
        *diagnostic = (ThumbcDiagnostic){THUMBC_ERROR, .message = build->guard.message};
        return index == 0;
    }
    if (index < 0 || index >= build->log.diagnostics.count) return false;
    Diagnostic own = build->log.diagnostics.items[index];
    *diagnostic = (ThumbcDiagnostic){severities[own.severity], .message = own.message, .help = own.help};
    if (own.span.source) locate_diagnostic(diagnostic, own.span);
    return true;
}

const char *thumbc_missing(const ThumbcBuild *build, int index) {
    Strings missing = build->compilation.files.missing;
    return index >= 0 && index < missing.count ? missing.items[index] : NULL;
}

typedef struct Decoding {
    Arena *arena;
    JsonEntry entry;
    const char *text;
} Decoding;

static void decode(void *context) {
    Decoding *decoding = context;
    decoding->text = json_text(decoding->arena, decoding->entry.value);
}

bool thumbc_project_file(ThumbcBuild *build, int index, ThumbcFile *file) {
    JsonEntries files = build->compilation.saved.files;
    if (index < 0 || index >= files.count) return false;
    Decoding decoding = {&build->arena, files.items[index], NULL};
    attempt(build, decode, &decoding);
    *file = (ThumbcFile){decoding.entry.key, decoding.text};
    return decoding.text != NULL;
}

bool thumbc_sizes(const ThumbcBuild *build, ThumbcSizes *sizes) {
    if (!build->compilation.image) return false;
    ImageSizes own = build->compilation.image->sizes;
    *sizes = (ThumbcSizes){own.code_bytes,     own.literal_bytes, own.runtime_bytes,
                           own.image_bytes,    own.flash_room,    own.stack_bytes,
                           own.variable_bytes, own.heap_bytes,    build->compilation.saved_image_bytes};
    return true;
}

typedef struct Writing {
    Compilation *compilation;
    const Compilation *version_1;  // for a Universal Hex, or NULL
    ThumbcFormat format;
    Text file;
} Writing;

static void write_out(void *context) {
    Writing *writing = context;
    if (writing->version_1)
        write_universal(&writing->file, writing->version_1, writing->compilation);
    else
        write_compiled(&writing->file, writing->compilation, writing->format);
}

static ThumbcStatus finish(ThumbcBuild *build, Writing writing, const char **bytes, size_t *size) {
    writing.file.arena = &build->arena;
    ThumbcStatus status = thumbc_run(build, THUMBC_STAGE_LINK);
    if (status == THUMBC_OK) status = attempt(build, write_out, &writing);
    *bytes = status == THUMBC_OK ? text_string(&writing.file) : NULL;
    *size = status == THUMBC_OK ? writing.file.length : 0;
    return status;
}

ThumbcStatus thumbc_write(ThumbcBuild *build, ThumbcFormat format, const char **bytes, size_t *size) {
    return finish(build, (Writing){&build->compilation, .format = format}, bytes, size);
}

ThumbcStatus thumbc_write_universal(ThumbcBuild *version_1, ThumbcBuild *version_2, const char **bytes, size_t *size) {
    ThumbcStatus status = thumbc_run(version_1, THUMBC_STAGE_LINK);
    if (status != THUMBC_OK) return status;
    return finish(version_2, (Writing){&version_2->compilation, .version_1 = &version_1->compilation}, bytes, size);
}
