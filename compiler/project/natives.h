// The C++, C and assembly that packages bring, and the natives that they offer to TypeScript.
#pragma once

#include "compiler/ir/native.h"
#include "compiler/project/package.h"
#include "compiler/support/name.h"

typedef enum NativeLanguage {
    LANGUAGE_CPP,
    LANGUAGE_C,
    LANGUAGE_HEADER,
    LANGUAGE_GNU_ASSEMBLY,
    LANGUAGE_PXT_ASSEMBLY,
} NativeLanguage;

typedef struct PackageNative PackageNative;
typedef LIST(PackageNative *) PackageNativeList;

typedef struct NativeFile {
    const Package *package;
    const char *name;  // as pxt.json lists it
    Span named_at;
    NativeLanguage language;
    const Source *source;  // in any encoding; NULL if there is no such file
    PackageNativeList natives;
} NativeFile;

// A function of C++ that is marked `//%`, or a label of pxt's assembly.
struct PackageNative {
    const char *name;  // as a shim spells it: "robot::drive"
    const NativeFile *file;
    Span span;
    Strings parameter_types;  // as the C++ has them
    Native native;            // how compiled code calls its wrapper
    bool is_called;
    Span reached_from;  // the place in the user's code that first needed it; may be nowhere
};

typedef struct PackageNatives {
    Names *names;
    LIST(NativeFile *) files;
    Table by_name;  // Name -> PackageNative
    PackageNativeList called;
} PackageNatives;

// Does nothing for a file of another kind. Whatever is wrong with it matters only once it is compiled.
void add_native_file(PackageNatives *all, Files *files, const Package *package, const char *name, Span named_at);

// Of two with one name, the first. NULL if there is none.
PackageNative *find_package_native(const PackageNatives *all, const char *name);
void note_called(Arena *arena, PackageNatives *all, PackageNative *native, Span reached_from);

// The symbol by which code that is not C++ calls the function that a shim names.
const char *wrapper_symbol(Arena *arena, const char *shim);

// What --without-natives calls it: the part before "::", or else the whole name.
const char *shim_namespace(Arena *arena, const char *shim);
const char *way_to_do_without(Arena *arena, const char *shim);  // for the help of a message
