// The linker's steps, in order.
#include "thumb/link/units.h"
#include "thumb/shrink/shrink.h"

Image *link_image(Assembly *assembly, const LinkOptions *options, Log *log) {
    Arena *arena = assembly->arena;
    Linker linker = {.arena = arena, .assembly = assembly, .options = options, .log = log, .image = NEW(arena, Image)};
    linker.image->board = options->board;
    linker.runtime = read_runtime_object(arena, options->runtime, options->runtime_size);
    declare_layout_symbols(&linker);
    bind_runtime_symbols(&linker);
    find_reached_units(&linker);
    if (!log->error_count) {
        shrink_assembly(assembly, &options->compile);
        find_reached_units(&linker);
    }
    if (place_units(&linker)) fill_image(&linker);
    return linker.image;
}
