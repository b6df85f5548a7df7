// Runs the compiler's stages in order.
#include "thumb/library/compile.h"

#include <string.h>

#include "compiler/lower/lower.h"
#include "compiler/project/dialect.h"
#include "compiler/project/platform.h"
#include "compiler/syntax/parser.h"
#include "thumb/emit/emit.h"
#include "thumb/image/header.h"
#include "thumb/library/embedded.h"
#include "thumb/library/fit.h"
#include "thumb/library/open.h"
#include "thumb/library/target_data.h"
#include "thumb/library/toolchain.h"
#include "thumb/link/linker.h"
#include "thumb/shrink/shrink.h"

static void disable_optimizations(Compilation *compilation) {
    Log *log = compilation->log;
    const char *disabled = compilation->options.disabled;
    Strings names = split_text(log->arena, disabled ? disabled : "", ", ");
    if (compilation->options.is_unoptimized) compilation->compile.disabled = UINT64_MAX;
    FOR_EACH (const char *, name, names) {
        Optimization found = 0;
        while (found < OPTIMIZATION_COUNT && strcmp(optimization_names[found].name, name) != 0) found++;
        if (found == OPTIMIZATION_COUNT) report_error(log, (Span){0}, "there is no optimisation '%s'", name);
        compilation->compile.disabled |= (uint64_t)1 << found;
    }
}

static void open_project(Compilation *compilation) {
    Log *log = compilation->log;
    const ThumbcOptions *options = &compilation->options;
    compilation->board = options->board ? find_board(options->board) : DEFAULT_BOARD;
    if (!compilation->board) report_error(log, (Span){0}, "there is no board '%s'", options->board);
    if (options->input_count < 1) report_error(log, (Span){0}, "there is no input");
    disable_optimizations(compilation);
    if (log->error_count) return;
    if (options->without_natives)
        compilation->loading.without_natives = split_text(log->arena, options->without_natives, ", ");
    compilation->loading.makecode = options->makecode;
    compilation->loading.has_boot_configuration = compilation->board->handheld != NULL;
    compilation->loading.hardware = compilation->board->arcade_hardware;
    for (int i = 0; i < options->input_count; i++) PUSH(log->arena, compilation->loading.inputs, options->inputs[i]);
    open_input(compilation);
    compilation->opened_files = compilation->files;
}

static void load(Compilation *compilation) {
    Log *log = compilation->log;
    compilation->names = (Names){.arena = log->arena};
    compilation->project = load_project(&compilation->files, &compilation->names, &compilation->loading);
    if (compilation->options.is_universal) stand_in_if_disabled(log, compilation->project, compilation->board);
    check_fit(log, compilation->project, compilation->board);
}

static void parse_library(Compilation *compilation) {
    Arena *arena = compilation->log->arena;
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count; file++) {
        if (!has_suffix(file->path, ".ts")) continue;
        Source *source = new_source(arena, file->path, file->bytes, file->size);
        source->is_library = true;
        PUSH(arena, compilation->trees, parse_source(arena, &compilation->names, compilation->log, source));
    }
}

static void check(Compilation *compilation) {
    Log *log = compilation->log;
    parse_library(compilation);
    parse_project(&compilation->files, &compilation->names, compilation->project, &compilation->trees);
    if (log->error_count) return;
    compilation->checker = check_program(log->arena, &compilation->names, log, project_dialect(compilation->project),
                                         compilation->trees.items, compilation->trees.count);
}

static void check_limits(Log *log, const Program *program) {
    if (program->classes.count > NUMBERING_LIMIT)
        report_error(log, (Span){0}, "the program uses more than %d classes", NUMBERING_LIMIT);
    if (program->members.count > NUMBERING_LIMIT)
        report_error(log, (Span){0}, "the program uses more than %d different names for members", NUMBERING_LIMIT);
}

static void lower(Compilation *compilation) {
    LowerOptions lowering = {
        .bulk_copy = is_enabled(&compilation->compile, OPTIMIZE_BULK_COPY),
        .platform = project_platform(compilation->log->arena, compilation->project),
    };
    compilation->program =
        lower_program(compilation->log->arena, &compilation->names, compilation->log, compilation->checker,
                      compilation->trees.items, compilation->trees.count, &lowering);
    if (!compilation->log->error_count) check_limits(compilation->log, compilation->program);
}

static void optimize(Compilation *compilation) {
    compilation->counted = run_passes(compilation->program, &compilation->compile);
}

static void emit(Compilation *compilation) {
    compilation->assembly =
        emit_program(compilation->log->arena, compilation->counted, &compilation->compile, compilation->board->cpu);
    define_target_data(&compilation->files, compilation->assembly, compilation->project->target);
}

static void link_with_runtime(Compilation *compilation) {
    Log *log = compilation->log;
    const Board *board = compilation->board;
    const EmbeddedFile *runtime = embedded_file(format_text(log->arena, "runtime/%s.o", base_board(board)->name));
    const Target *target = compilation->project->target;
    LinkOptions linking = {.board = board,
                           .runtime = runtime->bytes,
                           .runtime_size = runtime->size,
                           .shares_pools = is_enabled(&compilation->compile, OPTIMIZE_SHARED_POOLS)};
    compile_packages(compilation, &linking);
    if (log->error_count) return;
    Linker *linker = begin_link(compilation->assembly, &linking, log);
    if (log->error_count) return;
    // Only now is it known which routines stay, and code that is dropped must not draw others' into shared routines.
    shrink_assembly(compilation->assembly, &compilation->compile);
    compilation->image = finish_link(linker);
    if (log->error_count) return;
    ImageHeader header = image_header(compilation->image);
    header.board = (uint16_t)board->id;
    header.is_shield_add_on = compilation->project->adds_shield;
    header.has_shield = header.is_shield_add_on || (target && target->kind->has_shield);
    set_image_header(log->arena, compilation->image, header);
}

static void (*const stages[])(Compilation *compilation) = {
    [THUMBC_STAGE_OPEN] = open_project,
    [THUMBC_STAGE_LOAD] = load,
    [THUMBC_STAGE_CHECK] = check,
    [THUMBC_STAGE_LOWER] = lower,
    [THUMBC_STAGE_OPTIMIZE] = optimize,
    [THUMBC_STAGE_EMIT] = emit,
    [THUMBC_STAGE_LINK] = link_with_runtime,
};

static void advance(Compilation *compilation, ThumbcStage last) {
    while (compilation->next_stage <= (int)last && !compilation->log->error_count)
        stages[compilation->next_stage++](compilation);
}

// Goes back to just after the input was opened, which left no diagnostic.
static void load_again(Compilation *compilation) {
    *compilation->log = (Log){.arena = compilation->log->arena};
    compilation->files = compilation->opened_files;
    compilation->trees = (FileTrees){0};
    compilation->checker = NULL;
    compilation->next_stage = THUMBC_STAGE_LOAD;
    advance(compilation, THUMBC_STAGE_CHECK);
}

// A project may have been edited since the version that it names. So, as in the editor, upgrades that break it are
// dropped.
static void retry_without_upgrades(Compilation *compilation) {
    const Log with_upgrades = *compilation->log;
    const Compilation failed = *compilation;
    compilation->loading.keeps_old_code = true;
    load_again(compilation);
    if (!compilation->log->error_count) return;
    *compilation->log = with_upgrades;
    *compilation = failed;
}

// Loose files that use MakeCode's names get its target.
static void retry_with_target(Compilation *compilation) {
    const Project *project = compilation->project;
    if (!project || project->target || project->root->folder || project->enclosing_folder) return;
    const TargetKind *kind = target_with_missing_names(&compilation->names, compilation->log);
    if (!kind) return;
    compilation->loading.target = kind->id;
    load_again(compilation);
    if (compilation->log->error_count)
        report_note(compilation->log, (Span){0}, "the names that the program uses make it one for pxt-%s", kind->id);
}

// Some of the pictures that were packed may not have been in the image at all, so each round asks for twice as much.
static void pack_pictures_to_fit(Compilation *compilation) {
    const Image *image = compilation->image;
    if (!image || image->sizes.image_bytes <= image->sizes.flash_room) return;
    if (!compilation->program->has_picture_to_pack) return;
    compilation->compile.flash_to_save =
        2 * compilation->compile.flash_to_save + image->sizes.image_bytes - image->sizes.flash_room;
    compilation->image = NULL;
    load_again(compilation);
    advance(compilation, THUMBC_STAGE_LINK);
    if (compilation->log->error_count)
        pack_pictures_to_fit(compilation);
    else
        report_note(compilation->log, (Span){0}, "to fit in flash, some pictures are packed; they are slower to draw");
}

static void point_at_project(Log *log, const char *folder) {
    report_note(log, (Span){0}, "'%s' was not read, so the program lacks its other files and packages",
                join_path(log->arena, folder, "pxt.json"));
    report_help(log, "to compile the project, name its folder: '%s'", folder);
}

void run_stages(Compilation *compilation, ThumbcStage last) {
    Log *log = compilation->log;
    if (log->error_count) return;
    advance(compilation, MIN(last, THUMBC_STAGE_CHECK));
    if (log->error_count) retry_with_target(compilation);
    if (log->error_count && compilation->project && compilation->project->is_upgraded)
        retry_without_upgrades(compilation);
    advance(compilation, MIN(last, THUMBC_STAGE_LOWER));
    const Project *project = compilation->project;
    if (log->error_count && project && project->enclosing_folder) point_at_project(log, project->enclosing_folder);
    advance(compilation, last);
    pack_pictures_to_fit(compilation);
}
