// Looking things up in an image.
#include "thumb/image/image.h"

#include <stdlib.h>
#include <string.h>

#include "thumb/asm/addresses.h"

const uint8_t *image_bytes_at(const Image *image, uint32_t address, uint32_t size) {
    FOR_EACH (ImageSegment, segment, image->segments) {
        uint32_t offset = address - segment.address;
        if (offset <= segment.size && size <= segment.size - offset) return segment.bytes + offset;
    }
    return NULL;
}

static int compare_address_to_part(const void *key, const void *item) {
    uint32_t address = *(const uint32_t *)key;
    const ImagePart *part = *(ImagePart *const *)item;
    return address < part->address ? -1 : address - part->address >= part->size;
}

const ImagePart *image_part_at(const Image *image, uint32_t address) {
    if (!image->parts.count) return NULL;
    ImagePart **found =
        bsearch(&address, image->parts.items, (size_t)image->parts.count, sizeof(ImagePart *), compare_address_to_part);
    return found ? *found : NULL;
}

static const struct {
    const char *name;
    FlashShare share;
} part_kinds[PART_KIND_COUNT] = {
#define PART_KIND(id, name, share) [PART_##id] = {name, share},
    PART_KINDS(PART_KIND)
#undef PART_KIND
};

const char *part_kind_name(PartKind kind) { return part_kinds[kind].name; }

FlashShare part_kind_share(PartKind kind) { return part_kinds[kind].share; }

PartKind routine_part_kind(const ThumbRoutine *routine) {
    switch (routine->kind) {
    case ROUTINE_FUNCTION: return PART_FUNCTION;
    case ROUTINE_WRAPPER: return PART_WRAPPER;
    case ROUTINE_THUNK: return PART_THUNK;
    case ROUTINE_HELPER: return PART_HELPER;
    case ROUTINE_OUTLINED: return PART_OUTLINED;
    }
    BUG("routine kind %d", routine->kind);
}

bool is_mapping_symbol(const char *name, bool *is_code) {
    if (name[0] != '$' || (name[1] != 't' && name[1] != 'd') || (name[2] && name[2] != '.')) return false;
    *is_code = name[1] == 't';
    return true;
}

bool image_holds_code(const Image *image, uint32_t address, uint32_t *end) {
    int count = COUNT_UP_TO(image->mappings, address);
    if (count < image->mappings.count) *end = MIN(*end, image->mappings.items[count].address);
    return count && image->mappings.items[count - 1].is_code;
}

const ImageSymbol *image_symbol_at(const Image *image, uint32_t address) {
    int low = COUNT_UP_TO(image->symbols, address);
    while (low && !image->symbols.items[low - 1].size) low--;
    const ImageSymbol *symbol = low ? &image->symbols.items[low - 1] : NULL;
    return symbol && address - symbol->address < symbol->size ? symbol : NULL;
}

const ImageSymbol *find_image_symbol(const Image *image, const char *name) {
    for (int i = 0; i < image->symbols.count; i++)
        if (strcmp(image->symbols.items[i].name, name) == 0) return &image->symbols.items[i];
    return NULL;
}

static int compare_numbers(uint32_t first, uint32_t second) { return (first > second) - (first < second); }

// At one address the largest comes last, where a search finds it. Symbols that tie are alike in every field.
static int compare_symbols(const void *first, const void *second) {
    const ImageSymbol *a = first, *b = second;
    if (a->address != b->address) return compare_numbers(a->address, b->address);
    if (a->size != b->size) return compare_numbers(a->size, b->size);
    // The last one names the address, so it is the shortest: `memcpy`, and not its alias `__aeabi_memcpy`.
    int order = compare_numbers((uint32_t)strlen(b->name), (uint32_t)strlen(a->name));
    if (!order) order = strcmp(a->name, b->name);
    return order ? order : compare_numbers(a->is_code * 2U + a->is_shared, b->is_code * 2U + b->is_shared);
}

static int compare_mappings(const void *first, const void *second) {
    const ImageMapping *a = first, *b = second;
    return a->address != b->address ? compare_numbers(a->address, b->address) : a->is_code - b->is_code;
}

void sort_image_symbols(Image *image) {
    SORT(image->symbols, compare_symbols);
    SORT(image->mappings, compare_mappings);
    int kept = 0;
    FOR_EACH (ImageMapping, mapping, image->mappings) {
        if (kept && image->mappings.items[kept - 1].address == mapping.address) kept--;
        if (!kept || image->mappings.items[kept - 1].is_code != mapping.is_code)
            image->mappings.items[kept++] = mapping;
    }
    image->mappings.count = kept;
}
