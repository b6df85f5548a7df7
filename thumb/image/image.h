// A program as it lies in flash, and what the host knows about its addresses.
#pragma once

#include "thumb/asm/assembly.h"

typedef struct ImageSegment {
    uint32_t address, size;
    const uint8_t *bytes;
} ImageSegment;

// Which of the totals in ImageSizes a part's flash counts towards.
typedef enum FlashShare { SHARE_CODE, SHARE_LITERALS, SHARE_RUNTIME } FlashShare;

#define PART_KINDS(PART_KIND)                                      \
    PART_KIND(FUNCTION, "function", SHARE_CODE)                    \
    PART_KIND(WRAPPER, "wrapper", SHARE_CODE)                      \
    PART_KIND(THUNK, "thunk", SHARE_CODE)                          \
    PART_KIND(HELPER, "helper", SHARE_CODE)                        \
    PART_KIND(OUTLINED, "outlined code", SHARE_CODE)               \
    PART_KIND(DISPATCH, "dispatch table", SHARE_CODE)              \
    PART_KIND(LITERAL, "literal", SHARE_LITERALS)                  \
    PART_KIND(VARIABLE, "variable", SHARE_LITERALS)                \
    PART_KIND(RUNTIME_CODE, "runtime code", SHARE_RUNTIME)         \
    PART_KIND(RUNTIME_CONSTANT, "runtime constant", SHARE_RUNTIME) \
    PART_KIND(RUNTIME_VARIABLE, "runtime variable", SHARE_RUNTIME)

#define PART_KIND(id, name, share) PART_##id,
typedef enum PartKind { PART_KINDS(PART_KIND) PART_KIND_COUNT } PartKind;
#undef PART_KIND

// A routine, a data object or a section of the runtime.
typedef struct ImagePart {
    const char *name;
    PartKind kind;
    Span span;  // may be nowhere
    uint32_t address, size;
    uint32_t flash_bytes, ram_bytes;  // padding included, so that the parts' flash adds up to image_bytes
    const ThumbData *data;            // if it is the compiler's
    const struct ImagePart *kept_by;  // the step before it on a shortest chain from the vector table
} ImagePart;

typedef struct ImageSymbol {
    const char *name;
    uint32_t address, size;  // without the Thumb bit
    bool is_code, is_shared;
} ImageSymbol;

// From this address to the next entry's, flash holds code or holds data.
typedef struct ImageMapping {
    uint32_t address;
    bool is_code;
} ImageMapping;

typedef struct ImageSizes {
    uint32_t code_bytes, literal_bytes, runtime_bytes, image_bytes;  // the first three add up to the last
    uint32_t stack_bytes, variable_bytes, heap_bytes;                // and these to the RAM
    uint32_t flash_room;                                             // the flash, less what settings reserve
    uint32_t thread_stack_bytes;  // the part of stack_bytes that is not the handlers'
    uint32_t deepest_stack;       // the most of that which the program can need, or 0 if there is no bound
} ImageSizes;

typedef struct CodeLayout CodeLayout;

// An image read from a file has no parts or code, only image_bytes of its sizes, and symbols only if that was an ELF.
typedef struct Image {
    const Board *board;
    LIST(ImageSegment) segments;  // every list is in order of address
    LIST(ImagePart *) parts;
    LIST(ImageSymbol) symbols;
    LIST(ImageMapping) mappings;
    ImageSizes sizes;
    const CodeLayout *code;  // the compiled instructions, with their notes
} Image;

// The bytes at an address, or NULL unless one segment holds them all.
const uint8_t *image_bytes_at(const Image *image, uint32_t address, uint32_t size);

// Whether the address holds code. Lowers `end` to where that may next change.
bool image_holds_code(const Image *image, uint32_t address, uint32_t *end);

// In words, in the singular.
const char *part_kind_name(PartKind kind);
FlashShare part_kind_share(PartKind kind);
PartKind routine_part_kind(const ThumbRoutine *routine);

// Whether an ELF symbol marks where code or data starts, and which.
bool is_mapping_symbol(const char *name, bool *is_code);

// Each gives NULL if there is none.
const ImagePart *image_part_at(const Image *image, uint32_t address);
const ImageSymbol *image_symbol_at(const Image *image, uint32_t address);
const ImageSymbol *find_image_symbol(const Image *image, const char *name);

// Puts the symbols and the mappings in order, for whoever builds an image.
void sort_image_symbols(Image *image);
