// The linker's steps, in order.
#include "thumb/link/units.h"

Linker *begin_link(Assembly *assembly, const LinkOptions *options, Log *log) {
    Arena *arena = assembly->arena;
    Linker *linker = NEW(arena, Linker);
    *linker = (Linker){.arena = arena, .assembly = assembly, .log = log, .image = NEW(arena, Image)};
    linker->options = arena_copy(arena, options, sizeof *options);
    linker->image->board = options->board;
    linker->group_names.arena = arena;
    declare_layout_symbols(linker);
    read_inputs(linker);
    find_reached_units(linker);
    return linker;
}

Image *finish_link(Linker *linker) {
    find_reached_units(linker);
    linker->image->sizes.deepest_stack = bound_stack(linker);
    if (place_units(linker)) fill_image(linker);
    return linker->image;
}
