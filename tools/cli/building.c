// Turns an invocation into the library's options, and a build's diagnostics into the command's.
#include "tools/cli/building.h"

#include "compiler/support/guard.h"
#include "thumb/library/open.h"
#include "tools/cli/images.h"
#include "tools/cli/provider.h"
#include "tools/reports/sizes.h"

void collect_diagnostics(Build *build, ThumbcStatus status) {
    ThumbcDiagnostic failure;
    if (status == THUMBC_OUT_OF_MEMORY) out_of_memory();
    if (status == THUMBC_INTERNAL_ERROR && thumbc_diagnostic(build->handle, 0, &failure)) {
        fflush(stdout);
        fprintf(stderr, "thumbc: %s\n", failure.message);
        abort();
    }
    Log *log = build->log;
    const Log *own = build->compilation->log;
    while (build->diagnostics_copied < own->diagnostics.count) {
        PUSH(log->arena, log->diagnostics, own->diagnostics.items[build->diagnostics_copied++]);
        log->error_count += LAST(log->diagnostics).severity == SEVERITY_ERROR;
    }
}

void continue_building(Build *build, ThumbcStage last) {
    ThumbcStatus status = thumbc_run(build->handle, last);
    collect_diagnostics(build, status);
    const Image *image = build->compilation->image;
    if (status == THUMBC_REFUSED && image)
        report_help(build->log, "%s", describe_largest_parts(build->log->arena, image));
}

static void free_build(void *build) { thumbc_free(((Build *)build)->handle); }

Build *build_program(Log *log, const Invocation *invocation, ThumbcStage last) {
    ThumbcOptions asked = {
        .inputs = invocation->inputs.items,
        .input_count = invocation->inputs.count,
        .board = chosen_board(invocation)->name,
        .makecode = invocation->makecode,
        .without_natives = invocation->without_natives,
        .omits_source = invocation->omits_source,
        .is_universal = invocation->is_universal,
    };
    ThumbcProvider provider = host_provider(log->arena, invocation);
    Build *build = NEW(log->arena, Build);
    arena_on_release(log->arena, free_build, build);
    *build = (Build){log, .handle = thumbc_new(&asked, &provider)};
    if (!build->handle) out_of_memory();
    build->compilation = compilation_of(build->handle);
    build->compilation->compile = invocation->compile;
    continue_building(build, last);
    return build;
}

static void apply_heap_options(Log *log, const Invocation *invocation, Image *image) {
    if (!invocation->heap_bytes && !invocation->stresses_collector && !invocation->moves_objects) return;
    ImageHeader header = image_header(image);
    if (header.magic != IMAGE_MAGIC) {
        report_error(log, (Span){0}, "--heap, --stress-gc and --move-objects need an image that thumbc built");
        return;
    }
    if (invocation->heap_bytes) header.heap_limit = (uint32_t)MIN(invocation->heap_bytes, image->board->ram_size);
    header.collect_always |= invocation->stresses_collector;
    header.move_always |= invocation->moves_objects;
    set_image_header(log->arena, image, header);
}

bool takes_image(const Invocation *invocation) {
    const char *first = invocation->inputs.items[0];
    return invocation->inputs.count == 1 && is_image_path(first) &&
           !(invocation->recompiles && is_saved_file_name(first));
}

Image *obtain_image(Log *log, const Invocation *invocation, Build **build) {
    if (takes_image(invocation)) watch_file(invocation->watch, invocation->inputs.items[0]);
    *build = takes_image(invocation) ? NULL : build_program(log, invocation, THUMBC_STAGE_LINK);
    Image *image =
        *build ? (*build)->compilation->image : read_image(log, invocation->inputs.items[0], invocation->board);
    if (!log->error_count) apply_heap_options(log, invocation, image);
    return log->error_count ? NULL : image;
}
