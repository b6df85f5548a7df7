// Gives every unit its address.
//
// Compiled code comes last in flash, so that every other address is known when its instructions are chosen, and
// compiled data comes first, where ARMv7E-M can name it with one `movw`.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/text.h"
#include "thumb/asm/layout.h"
#include "thumb/link/units.h"

typedef enum LayoutSymbol {
    STACK_BOTTOM,
    STACK_TOP,
    DATA_START,
    DATA_END,
    DATA_LOAD,
    BSS_START,
    BSS_END,
    HEAP_START,
    HEAP_END,
    HANDLER_STACK_TOP,
    FLASH_END,
    PACKAGES_START,
    PACKAGES_END,
    CONSTRUCTORS_START,
    CONSTRUCTORS_END,
    LAYOUT_SYMBOL_COUNT
} LayoutSymbol;

static const char *const layout_symbol_names[LAYOUT_SYMBOL_COUNT] = {
    [STACK_BOTTOM] = "link_stack_bottom",
    [STACK_TOP] = "link_stack_top",
    [DATA_START] = "link_data_start",
    [DATA_END] = "link_data_end",
    [DATA_LOAD] = "link_data_load",
    [BSS_START] = "link_bss_start",
    [BSS_END] = "link_bss_end",
    [HEAP_START] = "link_heap_start",
    [HEAP_END] = "link_heap_end",
    [HANDLER_STACK_TOP] = "link_handler_stack_top",
    [FLASH_END] = "link_flash_end",
    [PACKAGES_START] = "link_packages_start",
    [PACKAGES_END] = "link_packages_end",
    [CONSTRUCTORS_START] = "link_constructors_start",
    [CONSTRUCTORS_END] = "link_constructors_end",
};

void declare_layout_symbols(Linker *linker) {
    for (int i = 0; i < LAYOUT_SYMBOL_COUNT; i++)
        define_constant(shared_symbol(linker->assembly, layout_symbol_names[i]), 0);
}

static uint32_t set_layout_symbol(Linker *linker, LayoutSymbol which, uint32_t value) {
    LinkSymbol *symbol = shared_symbol(linker->assembly, layout_symbol_names[which]);
    linker->addresses[symbol->id] = symbol->value = value;
    return value;
}

// The next free address of flash or of RAM. Padding is charged to the part before it.
typedef struct Cursor {
    uint32_t address;
    bool is_ram;
    ImagePart *last;
} Cursor;

static void advance(Cursor *cursor, uint32_t size) {
    cursor->address += size;
    if (!cursor->last) return;
    if (cursor->is_ram)
        cursor->last->ram_bytes += size;
    else
        cursor->last->flash_bytes += size;
}

static uint32_t align_cursor(Cursor *cursor, uint32_t alignment) {
    advance(cursor, ALIGN_UP(cursor->address, alignment) - cursor->address);
    return cursor->address;
}

static void place_part(Linker *linker, Cursor *cursor, ImagePart *part, uint32_t alignment) {
    part->address = align_cursor(cursor, alignment);
    cursor->last = part;
    advance(cursor, part->size);
    PUSH(linker->arena, linker->image->parts, part);
}

static void place_data(Linker *linker, Cursor *cursor, DataKind kind) {
    FOR_EACH (ThumbData *, data, linker->assembly->data) {
        LinkUnit *unit = linker->assembly_units[data->symbol->id];
        if (unit && data->kind == kind) place_part(linker, cursor, &unit->part, (uint32_t)data->alignment);
    }
}

// The most strictly aligned come first, which leaves the least padding.
static void place_sections_of(Linker *linker, Cursor *cursor, SectionKind kind, bool of_runtime) {
    for (uint32_t alignment = 8; alignment; alignment /= 2)
        FOR_EACH (LinkUnit *, unit, linker->units)
            if (unit->section && unit->section->kind == kind && (unit->input->kind == INPUT_RUNTIME) == of_runtime &&
                MIN(unit->section->alignment, 8) == alignment)
                place_part(linker, cursor, &unit->part, unit->section->alignment);
}

static void place_sections(Linker *linker, Cursor *cursor, SectionKind kind) {
    place_sections_of(linker, cursor, kind, true);
    place_sections_of(linker, cursor, kind, false);
}

// gcc ends the section's name with the priority that a constructor asks for. The others run last.
static long priority_of(const LinkUnit *unit) {
    const char *dot = strrchr(unit->section->name, '.');
    return dot && dot != unit->section->name ? strtol(dot + 1, NULL, 10) : LONG_MAX;
}

static int compare_priorities(const void *left, const void *right) {
    long a = priority_of(*(LinkUnit *const *)left), b = priority_of(*(LinkUnit *const *)right);
    return (a > b) - (a < b);
}

static void place_constructors(Linker *linker, Cursor *flash) {
    LIST(LinkUnit *) tables = {0};
    FOR_EACH (LinkUnit *, unit, linker->units)
        if (unit->section && unit->section->kind == SECTION_CONSTRUCTORS) PUSH(linker->arena, tables, unit);
    if (!tables.count) return;
    SORT(tables, compare_priorities);
    set_layout_symbol(linker, CONSTRUCTORS_START, align_cursor(flash, 4));
    FOR_EACH (LinkUnit *, unit, tables) place_part(linker, flash, &unit->part, 4);
    set_layout_symbol(linker, CONSTRUCTORS_END, flash->address);
}

// The callbacks of a package's C++ may run in interrupt handlers.
static uint32_t handler_stack_size(const LinkOptions *options) {
    enum { ROOM_FOR_CALLBACKS = 512 };
    return options->board->handler_stack_size + (options->objects.count ? ROOM_FOR_CALLBACKS : 0);
}

static void place_ram(Linker *linker, Cursor *flash) {
    const Board *board = linker->options->board;
    Image *image = linker->image;
    uint32_t deepest = image->sizes.deepest_stack;
    uint32_t stack_size = image->sizes.thread_stack_bytes =
        deepest ? MIN(deepest, board->stack_size) : board->stack_size;
    set_layout_symbol(linker, STACK_BOTTOM, RAM_START);
    Cursor ram = {set_layout_symbol(linker, STACK_TOP, RAM_START + stack_size), .is_ram = true};
    place_sections(linker, &ram, SECTION_UNINITIALISED);

    linker->data_start = set_layout_symbol(linker, DATA_START, align_cursor(&ram, 4));
    linker->data_load = set_layout_symbol(linker, DATA_LOAD, align_cursor(flash, 4));
    int first = image->parts.count;
    place_sections_of(linker, &ram, SECTION_DATA, true);
    place_data(linker, &ram, DATA_INITIALISED);
    set_layout_symbol(linker, PACKAGES_START, align_cursor(&ram, 4));
    place_sections_of(linker, &ram, SECTION_DATA, false);
    uint32_t data_end = set_layout_symbol(linker, DATA_END, align_cursor(&ram, 4));
    if (first < image->parts.count) advance(flash, image->parts.items[first]->address - linker->data_start);
    for (int i = first; i < image->parts.count; i++) {
        flash->last = image->parts.items[i];
        advance(flash, flash->last->ram_bytes);
    }

    set_layout_symbol(linker, BSS_START, data_end);
    place_sections_of(linker, &ram, SECTION_ZEROED, false);
    set_layout_symbol(linker, PACKAGES_END, align_cursor(&ram, 4));
    place_sections_of(linker, &ram, SECTION_ZEROED, true);
    place_data(linker, &ram, DATA_ZEROED);
    set_layout_symbol(linker, BSS_END, align_cursor(&ram, 4));
    uint32_t heap_start = set_layout_symbol(linker, HEAP_START, align_cursor(&ram, 8));
    uint32_t ram_end = set_layout_symbol(linker, HANDLER_STACK_TOP, RAM_START + board->ram_size);
    uint32_t heap_end = set_layout_symbol(linker, HEAP_END, ram_end - handler_stack_size(linker->options));
    image->sizes.stack_bytes = stack_size + handler_stack_size(linker->options);
    image->sizes.variable_bytes = heap_start - RAM_START - stack_size;
    image->sizes.heap_bytes = heap_end > heap_start ? heap_end - heap_start : 0;
}

// Returns the address where the image must end.
static uint32_t place_reserved_flash(Linker *linker) {
    const Board *board = linker->options->board;
    uint32_t flash_end = board->flash_start + board->flash_size;
    bool is_below_image = board->boot_loader_end < board->image_start;
    uint32_t limit = is_below_image ? board->image_start : flash_end;
    FOR_EACH (LinkUnit *, unit, linker->units) {
        if (!unit->section || unit->section->kind != SECTION_RESERVED_FLASH) continue;
        limit -= ALIGN_UP(unit->part.size, board->flash_page_size);
        unit->part.address = limit;
    }
    return is_below_image ? flash_end : limit;
}

uint32_t input_symbol_address(const LinkInput *input, const Elf32_Sym *symbol) {
    if (symbol->st_shndx == SHN_ABS) return symbol->st_value;
    const LinkUnit *unit = input->units[symbol->st_shndx];
    return unit ? unit->part.address + symbol->st_value : 0;
}

static void resolve_symbols(Linker *linker) {
    FOR_EACH (LinkSymbol *, symbol, linker->assembly->symbols) {
        const Definition *definition = table_get(&linker->definitions, symbol);
        const LinkUnit *unit = symbol->data ? linker->assembly_units[symbol->data->symbol->id] : NULL;
        if (symbol->is_constant) linker->addresses[symbol->id] = symbol->value;
        if (unit) linker->addresses[symbol->id] = unit->part.address + symbol->value;
        if (definition) linker->addresses[symbol->id] = input_symbol_address(definition->input, definition->symbol);
    }
}

LinkSymbol *required_symbol(const Linker *linker, LinkSymbol *symbol) {
    const char *end = strstr(symbol->name, "_if_linked");
    if (!end) return symbol;
    return shared_symbol(linker->assembly, format_text(linker->arena, "%.*s", (int)(end - symbol->name), symbol->name));
}

// What is not linked has address 0 already.
static void resolve_optional_symbols(Linker *linker) {
    const LinkInput *input = linker->inputs.items[0];
    const ObjectFile *runtime = &input->object;
    for (int i = 0; i < runtime->symbol_count; i++) {
        LinkSymbol *optional = input->shared_symbols[i];
        if (!optional || runtime->symbols[i].st_shndx != SHN_UNDEF) continue;
        const LinkSymbol *symbol = required_symbol(linker, optional);
        if (table_get(&linker->definitions, symbol)) linker->addresses[optional->id] = linker->addresses[symbol->id];
    }
}

static void place_routines(Linker *linker, Cursor *flash) {
    const Assembly *assembly = linker->assembly;
    const CodeLayout *code =
        lay_out_code(assembly, align_cursor(flash, 2), linker->addresses, linker->options->shares_pools);
    linker->image->code = code;
    FOR_EACH (ThumbRoutine *, routine, assembly->routines) {
        ImagePart *part = &linker->assembly_units[routine->symbol->id]->part;
        bool is_last = routine == LAST(assembly->routines);
        uint32_t end =
            is_last ? code->end : linker->addresses[assembly->routines.items[routine_index + 1]->symbol->id] - 1;
        part->size = end - flash->address;
        place_part(linker, flash, part, 2);
    }
}

// RAM was placed in the middle of flash's parts, and belongs after them.
static void order_parts(Linker *linker) {
    Image *image = linker->image;
    LIST(ImagePart *) in_ram = {0};
    int kept = 0;
    FOR_EACH (ImagePart *, part, image->parts) {
        if (part->address >= RAM_START)
            PUSH(linker->arena, in_ram, part);
        else
            image->parts.items[kept++] = part;
    }
    FOR_EACH (ImagePart *, part, in_ram) image->parts.items[kept++] = part;
}

static void add_up_sizes(Image *image) {
    FOR_EACH (ImagePart *, part, image->parts) {
        switch (part_kind_share(part->kind)) {
        case SHARE_CODE: image->sizes.code_bytes += part->flash_bytes; break;
        case SHARE_LITERALS: image->sizes.literal_bytes += part->flash_bytes; break;
        case SHARE_RUNTIME: image->sizes.runtime_bytes += part->flash_bytes; break;
        }
        image->sizes.image_bytes += part->flash_bytes;
    }
}

static bool check_fit(Linker *linker) {
    const Board *board = linker->options->board;
    const ImageSizes *sizes = &linker->image->sizes;
    uint32_t flash_room = sizes->flash_room, ram_room = board->ram_size - sizes->stack_bytes;
    if (sizes->image_bytes > flash_room)
        report_error(linker->log, (Span){0},
                     "the program is %u bytes too large for %s: it needs %u bytes of flash, and there are %u",
                     sizes->image_bytes - flash_room, board->name, sizes->image_bytes, flash_room);
    if (sizes->variable_bytes > ram_room)
        report_error(
            linker->log, (Span){0},
            "the program's variables are %u bytes too large for %s: they need %u bytes of RAM, and there are %u",
            sizes->variable_bytes - ram_room, board->name, sizes->variable_bytes, ram_room);
    return sizes->image_bytes <= flash_room && sizes->variable_bytes <= ram_room;
}

bool place_units(Linker *linker) {
    linker->addresses = NEW_ARRAY(linker->arena, uint32_t, linker->assembly->symbols.count);
    uint32_t start = linker->options->board->image_start;
    Cursor flash = {.address = start};
    place_sections(linker, &flash, SECTION_VECTORS);
    place_data(linker, &flash, DATA_DISPATCH);
    place_data(linker, &flash, DATA_LITERAL);
    place_sections(linker, &flash, SECTION_CONSTANT);
    place_constructors(linker, &flash);
    place_ram(linker, &flash);
    place_sections(linker, &flash, SECTION_CODE);
    linker->image->sizes.flash_room = place_reserved_flash(linker) - start;
    resolve_symbols(linker);
    resolve_optional_symbols(linker);
    place_routines(linker, &flash);
    set_layout_symbol(linker, FLASH_END, align_cursor(&flash, 4));
    order_parts(linker);
    add_up_sizes(linker->image);
    REQUIRE(linker->image->sizes.image_bytes == flash.address - start);
    return check_fit(linker);
}
