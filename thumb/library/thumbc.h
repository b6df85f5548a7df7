// thumbc as a library: Static TypeScript in, an image for a board out. docs/embedding.md has an example.
//
// The library opens no file or connection, and starts no thread or process: all that it reads comes from a provider.
// Builds share nothing, so different threads may each run their own. Deeply nested programs need a deep stack; the
// command line gives 128 MB.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define THUMBC_VERSION "0.1.0"

typedef struct ThumbcFile {
    const char *name;  // a relative path that stays inside its folder
    const char *text;
} ThumbcFile;

// One run of arm-none-eabi-gcc, in a folder that holds these files and no others. Add only the `-o` for its object.
typedef struct ThumbcNativeJob {
    const char *const *arguments;  // each to be passed as it is, and not through a shell
    int argument_count;
    const ThumbcFile *files;
    int file_count;
} ThumbcNativeJob;

typedef struct ThumbcNativeResult {
    const char *object;  // NULL if the compiler found errors
    size_t size;
    const char *messages;  // what it printed, in the C locale
} ThumbcNativeResult;

// Where files come from. Paths have forward slashes, and start as the options gave them.
//
// A function that gives `const char *` gives NULL when it succeeds, and otherwise the reason, for a message. All text
// and bytes that it hands over must last until the build is freed, and a zero byte must follow them.
typedef struct ThumbcProvider {
    void *context;
    bool (*is_file)(void *context, const char *path);
    const char *(*read)(void *context, const char *path, const char **bytes, size_t *size);

    // The rest may be NULL.

    // Without this, a folder is a path with a pxt.json in it.
    bool (*is_folder)(void *context, const char *path);
    // The one spelling of a path where links can give it several, or NULL if nothing is there. Without this,
    // paths come with no "." and with ".." only at their start.
    const char *(*real_path)(void *context, const char *path);
    // For "github:owner/name/folder#tag" or "pub:ID": a JSON object from the names of its files to their text. The
    // folder may be absent, and so may the tag, which then means the latest release.
    const char *(*fetch_package)(void *context, const char *reference, const char **json, size_t *size);
    // A folder that holds the npm package pxt-ID of that version. It is asked for only if no node_modules has one.
    const char *(*fetch_target)(void *context, const char *id, const char *version, const char **folder);
    // These two are used only if the program calls the C++ or assembly of a package. The first fails only if the
    // compiler cannot be run. The second gives the archive that `-print-file-name` finds with those arguments.
    const char *(*compile_native)(void *context, const ThumbcNativeJob *job, ThumbcNativeResult *result);
    const char *(*read_native_library)(void *context, const char *const *arguments, int argument_count,
                                       const char *name, const char **bytes, size_t *size);
} ThumbcProvider;

// Zero is the default of each. The strings must last until the build is freed.
typedef struct ThumbcOptions {
    // .ts files in order; or one of: a folder with a pxt.json, a file that MakeCode saved (.hex, .uf2, .png, .mkcd),
    // a share link, or "github:owner/name#tag".
    const char *const *inputs;
    int input_count;
    const char *board;     // "microbit-v2" unless given
    const char *makecode;  // the folder of the npm package pxt-microbit or pxt-arcade
    bool is_unoptimized;
    const char *disabled;         // names of optimisations, with commas between them
    const char *without_natives;  // namespaces of shims whose TypeScript bodies are to be used, likewise
    bool omits_source;            // from .hex and .uf2 files
    bool is_universal;            // the image is for thumbc_write_universal()
    size_t memory_limit;          // in bytes: past it the build ends as THUMBC_OUT_OF_MEMORY
} ThumbcOptions;

typedef enum ThumbcStage {
    THUMBC_STAGE_OPEN,  // unpacks a saved or published project
    THUMBC_STAGE_LOAD,  // finds its packages and reads all files
    THUMBC_STAGE_CHECK,
    THUMBC_STAGE_LOWER,  // the last that finds mistakes in the source
    THUMBC_STAGE_OPTIMIZE,
    THUMBC_STAGE_EMIT,
    THUMBC_STAGE_LINK,
} ThumbcStage;

typedef enum ThumbcStatus {
    THUMBC_OK,
    THUMBC_REFUSED,  // the diagnostics say why
    // After either of these the build holds no memory and no results, but for one diagnostic.
    THUMBC_OUT_OF_MEMORY,
    THUMBC_INTERNAL_ERROR,
} ThumbcStatus;

typedef struct ThumbcBuild ThumbcBuild;

// Reads nothing yet. Gives NULL if there is no memory.
ThumbcBuild *thumbc_new(const ThumbcOptions *options, const ThumbcProvider *provider);

// Runs the stages that have not run, up to and including `last`, or until one fails.
ThumbcStatus thumbc_run(ThumbcBuild *build, ThumbcStage last);

// All that a build gives lasts until this call. Takes NULL too.
void thumbc_free(ThumbcBuild *build);

typedef enum ThumbcSeverity { THUMBC_ERROR, THUMBC_WARNING, THUMBC_NOTE } ThumbcSeverity;

typedef struct ThumbcDiagnostic {
    ThumbcSeverity severity;
    const char *message;
    const char *help;                        // the way out, or NULL
    const char *file;                        // NULL if it is about no place; the rest is then zero
    int line, column, end_line, end_column;  // from 1, in characters; the end is not included
    const char *line_text;                   // where `line` starts
    size_t line_size;
} ThumbcDiagnostic;

// Returns whether there is one with that index, from 0.
bool thumbc_diagnostic(const ThumbcBuild *build, int index, ThumbcDiagnostic *diagnostic);

// What the provider could not fetch: a reference as fetch_package() takes it, or "pxt-ID@VERSION". NULL past the last.
// A caller that cannot wait inside its provider can fetch these and then build again.
const char *thumbc_missing(const ThumbcBuild *build, int index);

// The files of a saved or published project, once it is open. Returns whether there is one with that index.
bool thumbc_project_file(ThumbcBuild *build, int index, ThumbcFile *file);

typedef struct ThumbcSizes {
    uint32_t code_bytes, literal_bytes, runtime_bytes, image_bytes;  // the first three add up to the last
    uint32_t flash_room;                                             // the most that image_bytes may be
    uint32_t stack_bytes, variable_bytes, heap_bytes;                // these add up to the board's RAM
    uint32_t saved_image_bytes;  // the flash that the image in a saved .hex or .uf2 takes, or else 0
} ThumbcSizes;

// Returns whether the program was linked. One that was refused as too large has sizes too.
bool thumbc_sizes(const ThumbcBuild *build, ThumbcSizes *sizes);

typedef enum ThumbcFormat { THUMBC_HEX, THUMBC_UF2, THUMBC_ELF, THUMBC_BIN } ThumbcFormat;

// Finishes the build, and gives the image as a file.
ThumbcStatus thumbc_write(ThumbcBuild *build, ThumbcFormat format, const char **bytes, size_t *size);

// Finishes a build for microbit-v1 and one for microbit-v2, and gives one Universal Hex, which belongs to the second.
ThumbcStatus thumbc_write_universal(ThumbcBuild *version_1, ThumbcBuild *version_2, const char **bytes, size_t *size);
