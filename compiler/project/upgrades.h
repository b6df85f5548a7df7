// A target's rules for bringing a project from an older editor up to date: `compile.patches` in its target.json.
// They are applied in memory, and each one that changes something leaves a note.
#pragma once

#include "compiler/project/target.h"

typedef enum UpgradeKind {
    UPGRADE_PACKAGE,          // from a package's old name to its new one, or to "" if it is gone
    UPGRADE_MISSING_PACKAGE,  // from a pattern in main.ts to the package that it has come to need
    UPGRADE_API,              // from a pattern to its replacement
    UPGRADE_ENUM,             // from the name of a user's enum, which MakeCode has since taken, to a new one
    UPGRADE_KIND_COUNT,
} UpgradeKind;

typedef struct Upgrade {
    const char *from, *to;
} Upgrade;

typedef struct Upgrades {
    const char *version;  // of the editor that saved the project, or NULL if it does not say
    LIST(Upgrade) rules[UPGRADE_KIND_COUNT];
} Upgrades;

// As in pxt, a project that gives no version gets every rule for packages, and none for its code.
Upgrades find_upgrades(Arena *arena, const Target *target, const char *version);

// The name of a bundled package today; "" if it is gone.
const char *upgrade_package_name(const Upgrades *upgrades, const char *name);

// Gives `source` itself if no rule changes it.
const Source *upgrade_source(Log *log, const Upgrades *upgrades, const Source *source);
