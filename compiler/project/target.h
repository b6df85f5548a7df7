// MakeCode's targets: the npm packages whose built/target.json holds the packages that projects depend on.
#pragma once

#include "compiler/project/files.h"

typedef struct TargetKind {
    const char *id;               // as pxt.json and target.json name it
    const char *version;          // of the npm package pxt-ID that thumbc is tested with
    const char *main_package;     // the one that every project for it depends on
    const char *image_interface;  // declares the members of an image
    const char *famous_names;     // the namespaces that its programs start from
    const char *shared_names;     // those that the other target has too, but that are more often met in this one
    bool has_shield;              // programs run with Arcade's display shield
    const char *checksum;         // of that version's archive: its SHA-512 in base64, as `npm view` shows it
} TargetKind;

enum { TARGET_KIND_COUNT = 2 };
extern const TargetKind target_kinds[TARGET_KIND_COUNT];

typedef struct Target {
    const TargetKind *kind;
    const char *folder;
    const char *version;
    JsonEntries packages;  // for each name, an object from the names of files to their text
    JsonEntries patches;   // for each range of versions, the rules that upgrade a project
    Span new_project;      // the pxt.json that the editor starts with
} Target;

const TargetKind *find_target_kind(const char *id);

// The targets that a pxt.json says it is for, as a bit for each kind. `known` is the id of one that overrules it, or
// NULL.
unsigned wanted_targets(Arena *arena, JsonEntries config, const char *known);

// The same, narrowed by its dependencies. It is never 0.
unsigned likely_targets(Arena *arena, JsonEntries config, const char *known);

// The folder of the target's npm package in the node_modules nearest to `folder`, or NULL.
const char *find_target_folder(const Files *files, const TargetKind *kind, const char *folder);

// Gives NULL after reporting why the folder is not a target.
const Target *load_target(Files *files, const char *folder);

// The extensions that the target's editor offers: for each "owner/name", an object.
JsonEntries approved_extensions(Files *files, const Target *target);

// What the target's list of approved extensions says must change about one, such as "min:v1.2.3".
JsonEntries extension_rules(Files *files, const Target *target, const char *repository);

// The command that installs the target, for the help of a message.
const char *target_install_command(Arena *arena, const TargetKind *kind);
