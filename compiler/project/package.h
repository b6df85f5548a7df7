// One MakeCode package: a pxt.json and its files, in a folder or bundled in a target.
#pragma once

#include "compiler/project/files.h"

typedef struct Package Package;
typedef struct Replacement Replacement;
typedef LIST(Package *) Packages;

typedef struct Dependency {
    const char *name;
    const char *version;  // "*", "file:../shapes", "github:owner/repository#v1.0.0"
    Span span;
    bool is_for_tests;
    Package *package;  // NULL until it is found, and if it is left out
} Dependency;

struct Package {
    const char *id;         // "core---nrf52"
    const char *name;       // "core": the id without its variant. NULL for the project itself
    const char *folder;     // NULL if it is bundled
    const char *reference;  // of a published one, with the version that was chosen
    JsonEntries bundled;    // file names and their text
    JsonEntries config;     // the members of pxt.json, each known to be of the right kind
    LIST(Dependency) dependencies;
    Package *parent;                 // the first that asked for it
    bool copies_bundled;             // it is named like one of the target's, whose natives the runtime has
    bool needs_jacdac;               // its C++ drives that bus, which thumbc does not
    const Replacement *replacement;  // NULL unless the runtime has its natives
    bool is_asset_pack;
    bool is_packed;  // into one of the project's files
    enum { PACKAGE_UNVISITED, PACKAGE_VISITING, PACKAGE_VISITED } state;
};

// Reads the package's pxt.json, or takes the object given instead. Returns whether it was sound.
bool read_package_config(Files *files, Package *package, Span named_at);
bool set_package_config(Log *log, Package *package, Span config);

// Only the project's own "testDependencies" count.
void add_test_dependencies(Arena *arena, Package *package);

// The entries of one of pxt.json's objects or arrays; none if it is absent.
JsonEntries package_setting(Arena *arena, const Package *package, const char *key);

Source *read_package_file(Files *files, const Package *package, const char *name, Span named_at);
