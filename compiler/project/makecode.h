// What the files behind project_platform() share.
#pragma once

#include "compiler/lower/lowering.h"
#include "compiler/project/project.h"
#include "compiler/support/bits.h"

// A font is cut down to the characters of the program's strings, once all are known.
typedef struct PendingFont {
    const Resource *resource;
    size_t glyph_size;
    Instruction *store;
} PendingFont;

typedef struct Setting {
    double key, value;
} Setting;

typedef struct MakeCode {
    Platform platform;
    Project *project;
    LIST(Setting) settings;
    Bits used_characters;
    LIST(PendingFont) fonts;
} MakeCode;

static inline MakeCode *makecode_of(const Lowering *lowering) { return (MakeCode *)lowering->options->platform; }

// board_config.c
void install_config(Body *body);
Instruction *config_setting(Body *body, double key);  // NULL if the project does not set it
InstructionList parse_shim_arguments(Body *body, const Shim *shim);

// data_literals.c
Instruction *lower_data_literal(Body *body, Node *node, const Shim *shim);
Instruction *lower_led_literal(Body *body, Node *node);
void note_characters(Lowering *lowering, const Name *text);
void finish_fonts(Lowering *lowering);

// shims.c
void resolve_shim(Lowering *lowering, Shim *shim);

// package_shims.c
bool resolve_left_out_shim(Lowering *lowering, Shim *shim);  // each returns whether it gave the shim a meaning
bool resolve_package_shim(Lowering *lowering, Shim *shim, bool runtime_has_it);
void start_packages(Lowering *lowering);
const char *help_without_shim(Lowering *lowering, const Shim *shim);
