// Runs the compiler's stages in order.
#include "thumb/library/compile.h"

#include "compiler/lower/lower.h"
#include "compiler/project/dialect.h"
#include "compiler/project/platform.h"
#include "compiler/syntax/parser.h"
#include "thumb/emit/emit.h"
#include "thumb/library/embedded.h"
#include "thumb/library/fit.h"
#include "thumb/library/target_data.h"
#include "thumb/link/link.h"
#include "thumb/shrink/shrink.h"
#include "tools/cli/images.h"
#include "tools/reports/sizes.h"

static void load(Compilation *compilation) {
    Log *log = compilation->log;
    const Invocation *invocation = compilation->invocation;
    ProjectOptions loading = {invocation->inputs, invocation->makecode, chosen_board(invocation)->arcade_hardware,
                              compilation->keeps_old_code};
    compilation->project = load_project(log, &compilation->names, &loading);
    if (invocation->is_universal) stand_in_if_disabled(log, compilation->project, chosen_board(invocation));
    check_fit(log, compilation->project, chosen_board(invocation));
}

static void parse_library(Compilation *compilation) {
    Arena *arena = compilation->log->arena;
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count; file++) {
        if (!has_suffix(file->path, ".ts")) continue;
        Source *source = new_source(arena, file->path, file->bytes, file->size);
        source->is_library = true;
        PUSH(arena, compilation->files, parse_source(arena, &compilation->names, compilation->log, source));
    }
}

static void check(Compilation *compilation) {
    Log *log = compilation->log;
    parse_library(compilation);
    parse_project(log, &compilation->names, compilation->project, &compilation->files);
    if (log->error_count) return;
    compilation->checker = check_program(log->arena, &compilation->names, log, project_dialect(compilation->project),
                                         compilation->files.items, compilation->files.count);
}

static void check_limits(Log *log, const Program *program) {
    if (program->classes.count > NUMBERING_LIMIT)
        report_error(log, (Span){0}, "the program uses more than %d classes", NUMBERING_LIMIT);
    if (program->members.count > NUMBERING_LIMIT)
        report_error(log, (Span){0}, "the program uses more than %d different names for members", NUMBERING_LIMIT);
}

static void lower(Compilation *compilation) {
    LowerOptions lowering = {
        .bulk_copy = is_enabled(&compilation->invocation->compile, OPTIMIZE_BULK_COPY),
        .platform = project_platform(compilation->log->arena, compilation->project),
    };
    compilation->program =
        lower_program(compilation->log->arena, &compilation->names, compilation->log, compilation->checker,
                      compilation->files.items, compilation->files.count, &lowering);
    if (!compilation->log->error_count) check_limits(compilation->log, compilation->program);
}

static void optimize(Compilation *compilation) {
    compilation->counted = run_passes(compilation->program, &compilation->invocation->compile);
}

static void emit(Compilation *compilation) {
    const Invocation *invocation = compilation->invocation;
    compilation->assembly = emit_program(compilation->log->arena, compilation->counted, &invocation->compile,
                                         chosen_board(invocation)->cpu);
    define_target_data(compilation->log, compilation->assembly, compilation->project->target);
}

static void link_with_runtime(Compilation *compilation) {
    Log *log = compilation->log;
    const Invocation *invocation = compilation->invocation;
    const Board *board = chosen_board(invocation);
    const EmbeddedFile *runtime = embedded_file(format_text(log->arena, "runtime/%s.o", board->name));
    const Target *target = compilation->project->target;
    LinkOptions linking = {.board = board,
                           .runtime = runtime->bytes,
                           .runtime_size = runtime->size,
                           .shares_pools = is_enabled(&invocation->compile, OPTIMIZE_SHARED_POOLS)};
    Linker *linker = begin_link(compilation->assembly, &linking, log);
    // Only now is it known which routines stay, and code that is dropped must not draw others' into shared routines.
    if (!log->error_count) shrink_assembly(compilation->assembly, &invocation->compile);
    compilation->image = finish_link(linker);
    if (log->error_count) {
        report_help(log, "%s", describe_largest_parts(log->arena, compilation->image));
        return;
    }
    ImageHeader header = image_header(compilation->image);
    header.board = (uint16_t)board->id;
    header.is_shield_add_on = compilation->project->adds_shield;
    header.has_shield = header.is_shield_add_on || (target && target->kind->has_shield);
    set_image_header(log->arena, compilation->image, header);
}

static void (*const stages[STAGE_COUNT])(Compilation *compilation) = {
    [STAGE_LOAD] = load,         [STAGE_CHECK] = check, [STAGE_LOWER] = lower,
    [STAGE_OPTIMIZE] = optimize, [STAGE_EMIT] = emit,   [STAGE_LINK] = link_with_runtime,
};

void continue_compiling(Compilation *compilation, Stage last) {
    while (compilation->next_stage <= last && !compilation->log->error_count)
        stages[compilation->next_stage++](compilation);
}

// A project may have been edited since the version that it names. So, as in the editor, upgrades that break it are
// dropped. `before` is the log as it was at the start.
static void retry_without_upgrades(Compilation *compilation, Log before) {
    Log *log = compilation->log;
    Log with_upgrades = *log;
    Compilation failed = *compilation;
    *log = (Log){.arena = log->arena};
    FOR_EACH (Diagnostic, diagnostic, before.diagnostics) PUSH(log->arena, log->diagnostics, diagnostic);
    *compilation = (Compilation){log, failed.invocation, .names.arena = log->arena, .keeps_old_code = true};
    continue_compiling(compilation, STAGE_CHECK);
    if (!log->error_count) return;
    *log = with_upgrades;
    *compilation = failed;
}

static void point_at_project(Log *log, const char *folder) {
    report_note(log, (Span){0}, "'%s' was not read, so the program lacks its other files and packages",
                join_path(log->arena, folder, "pxt.json"));
    report_help(log, "to compile the project, name its folder: '%s'", folder);
}

Compilation *compile(Log *log, const Invocation *invocation, Stage last) {
    Compilation *compilation = NEW(log->arena, Compilation);
    *compilation = (Compilation){.log = log, .invocation = invocation, .names.arena = log->arena};
    Log before = *log;
    continue_compiling(compilation, MIN(last, STAGE_CHECK));
    const Project *project = compilation->project;
    if (log->error_count && project && project->is_upgraded) retry_without_upgrades(compilation, before);
    continue_compiling(compilation, MIN(last, STAGE_LOWER));
    if (log->error_count && project && project->enclosing_folder) point_at_project(log, project->enclosing_folder);
    continue_compiling(compilation, last);
    return compilation;
}

static void apply_heap_options(Log *log, const Invocation *invocation, Image *image) {
    if (!invocation->heap_bytes && !invocation->stresses_collector) return;
    ImageHeader header = image_header(image);
    if (header.magic != IMAGE_MAGIC) {
        report_error(log, (Span){0}, "--heap and --stress-gc need an image that thumbc built");
        return;
    }
    if (invocation->heap_bytes) header.heap_limit = (uint32_t)MIN(invocation->heap_bytes, image->board->ram_size);
    header.collect_always |= invocation->stresses_collector;
    set_image_header(log->arena, image, header);
}

Image *obtain_image(Log *log, const Invocation *invocation, Compilation **compilation) {
    const char *first = invocation->inputs.items[0];
    bool is_image = invocation->inputs.count == 1 && is_image_path(first);
    *compilation = is_image ? NULL : compile(log, invocation, STAGE_LINK);
    Image *image = is_image ? read_image(log, first, invocation->board) : (*compilation)->image;
    if (!log->error_count) apply_heap_options(log, invocation, image);
    return log->error_count ? NULL : image;
}
