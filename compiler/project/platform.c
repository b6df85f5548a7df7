#include "compiler/project/platform.h"

#include "compiler/project/makecode.h"

static void finish_program(Lowering *lowering) {
    finish_fonts(lowering);
    start_packages(lowering);
}

Platform *project_platform(Arena *arena, Project *project) {
    MakeCode *makecode = NEW(arena, MakeCode);
    makecode->project = project;
    makecode->used_characters = new_bits(arena, UINT16_MAX + 1);
    makecode->platform = (Platform){
        .image_interface = project->target ? project->target->kind->image_interface : NULL,
        .begin_program = install_config,
        .finish_program = finish_program,
        .note_text = note_characters,
        .resolve_shim = resolve_shim,
        .help_without_shim = help_without_shim,
        .fixed_arguments = parse_shim_arguments,
        .tagged_literal = lower_data_literal,
        .picture_literal = lower_led_literal,
    };
    return &makecode->platform;
}
