// Turns what goes wrong in the toolchain into diagnostics that name the extension, the function and the user's line.
#pragma once

#include "compiler/project/natives.h"

// A file of a package, and where the compiler found it.
typedef struct StagedFile {
    const char *path;
    const NativeFile *file;
} StagedFile;

typedef LIST(StagedFile) StagedFiles;

// "motor.cpp of the extension 'robot'".
const char *describe_native_file(Arena *arena, const NativeFile *file);

// `cause` is the native that the program calls.
void report_no_native_compiler(Log *log, const PackageNative *cause);  // the provider has none
void report_no_toolchain(Log *log, const PackageNative *cause, const char *reason);

// `messages` is what gcc printed about `unit`.
void report_compiler_errors(Log *log, StagedFiles staged, StagedFile unit, const PackageNative *cause,
                            const char *messages);
