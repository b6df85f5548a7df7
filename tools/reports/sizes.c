// Lays the tree of an image's sizes out as tables, saves it as JSON, and compares two trees.
#include "tools/reports/sizes.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/project/json.h"
#include "tools/host/files.h"

enum { LARGEST_PARTS_SHOWN = 5 };

typedef struct SizeRow {
    const char *name;
    const char *owner;  // the file or the branch that it is in, or ""
    int64_t flash, ram;
} SizeRow;

typedef LIST(SizeRow) SizeRows;

// The levels of the tree. A leaf under a file is a function; any other is a table, a literal or part of the runtime.
typedef enum Level { LEVEL_PACKAGE, LEVEL_FILE, LEVEL_FUNCTION, LEVEL_OTHER, LEVEL_COUNT } Level;

typedef struct Levels {
    SizeRows rows[LEVEL_COUNT];
} Levels;

static SizeRow row_of(const SizeNode *node, const char *owner) {
    return (SizeRow){node->name, owner, node->flash_bytes, node->ram_bytes};
}

static Levels split_levels(Arena *arena, const SizeNode *root) {
    Levels levels = {0};
    FOR_EACH (const SizeNode *, package, root->children) {
        PUSH(arena, levels.rows[LEVEL_PACKAGE], row_of(package, ""));
        FOR_EACH (const SizeNode *, node, package->children) {
            bool is_file = node->children.count > 0;
            PUSH(arena, levels.rows[is_file ? LEVEL_FILE : LEVEL_OTHER], row_of(node, is_file ? "" : package->name));
            FOR_EACH (const SizeNode *, function, node->children)
                PUSH(arena, levels.rows[LEVEL_FUNCTION], row_of(function, node->name));
        }
    }
    return levels;
}

static int compare_names(const void *left, const void *right) {
    const SizeRow *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->owner, b->owner);
}

static int compare_ram(const void *left, const void *right) {
    int64_t a = llabs(((const SizeRow *)left)->ram), b = llabs(((const SizeRow *)right)->ram);
    return a != b ? (a < b ? 1 : -1) : compare_names(left, right);
}

static int compare_flash(const void *left, const void *right) {
    int64_t a = llabs(((const SizeRow *)left)->flash), b = llabs(((const SizeRow *)right)->flash);
    return a != b ? (a < b ? 1 : -1) : compare_ram(left, right);
}

static void append_row(Text *out, SizeRow row, bool is_change) {
    text_print(out, is_change ? "%+9lld %+7lld  %s" : "%9lld %7lld  %s", (long long)row.flash, (long long)row.ram,
               row.name);
    text_print(out, "%s%s\n", *row.owner ? "  " : "", row.owner);
}

static void append_table(Text *out, const char *heading, SizeRows rows, int top, bool is_change) {
    if (!rows.count) return;
    text_print(out, "\n%9s %7s  %s\n", "flash", "RAM", heading);
    SizeRow rest = {format_text(out->arena, "%d more", rows.count - top), "", 0, 0};
    FOR_EACH (SizeRow, row, rows) {
        if (row_index < top) {
            append_row(out, row, is_change);
        } else {
            rest.flash += row.flash;
            rest.ram += row.ram;
        }
    }
    if (rows.count > top) append_row(out, rest, is_change);
}

static const char *const level_headings[LEVEL_COUNT] = {"package or kind", "file", "function", "other part"};

// The first table is never cut short, since its rows are few and add up to the image.
static void append_levels(Text *out, Levels levels, int top, bool is_change) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        SizeRows rows = levels.rows[level];
        SORT(rows, compare_flash);
        append_table(out, level_headings[level], rows, level == LEVEL_PACKAGE ? rows.count : top, is_change);
    }
}

void append_size_tables(Text *out, const Image *image, int top) {
    const Board *board = image->board;
    const ImageSizes *sizes = &image->sizes;
    text_print(out, "%s\nflash: %u of %u bytes (%.1f%%): %u of code, %u of literals, %u of runtime\n", board->name,
               sizes->image_bytes, sizes->flash_room, 100.0 * sizes->image_bytes / sizes->flash_room, sizes->code_bytes,
               sizes->literal_bytes, sizes->runtime_bytes);
    text_print(out, "RAM:   %u bytes: %u of stack, %u of variables, %u left for the heap\n", board->ram_size,
               sizes->stack_bytes, sizes->variable_bytes, sizes->heap_bytes);
    if (sizes->deepest_stack)
        text_print(out, "stack: at most %u bytes deep, of the %u that this board allows\n", sizes->deepest_stack,
                   board->stack_size);
    else
        text_print(out, "stack: no bound is known, as the program recurses or calls what cannot be listed\n");
    append_levels(out, split_levels(out->arena, break_down_sizes(out->arena, image)), top, false);
}

const char *describe_largest_parts(Arena *arena, const Image *image) {
    bool lacks_ram = image->sizes.stack_bytes + image->sizes.variable_bytes > image->board->ram_size;
    Levels levels = split_levels(arena, break_down_sizes(arena, image));
    SizeRows *parts = &levels.rows[LEVEL_FUNCTION];
    FOR_EACH (SizeRow, row, levels.rows[LEVEL_OTHER]) PUSH(arena, *parts, row);
    SORT(levels.rows[LEVEL_PACKAGE], lacks_ram ? compare_ram : compare_flash);
    SORT(*parts, lacks_ram ? compare_ram : compare_flash);
    Text help = {.arena = arena};
    text_print(&help, "these take the most; `thumbc size` shows more");
    append_table(&help, level_headings[LEVEL_PACKAGE], levels.rows[LEVEL_PACKAGE], LARGEST_PARTS_SHOWN, false);
    append_table(&help, "part", *parts, LARGEST_PARTS_SHOWN, false);
    return format_text(arena, "%.*s", (int)help.length - 1, help.bytes);
}

static json_t *row_as_json(Arena *arena, SizeRow row) {
    return json_pack("{so sI sI}", "name", json_from_text(arena, row.name), "flash_bytes", (json_int_t)row.flash,
                     "ram_bytes", (json_int_t)row.ram);
}

static json_t *node_as_json(Arena *arena, const SizeNode *node) {
    json_t *object = row_as_json(arena, row_of(node, ""));
    if (!node->children.count) return object;
    json_t *children = json_array();
    FOR_EACH (const SizeNode *, child, node->children) json_array_append_new(children, node_as_json(arena, child));
    json_object_set_new(object, "children", children);
    return object;
}

void append_size_json(Text *out, const Image *image) {
    append_json(out, node_as_json(out->arena, break_down_sizes(out->arena, image)), JSON_INDENT(1));
}

static SizeNode *node_from_json(Arena *arena, json_t *object) {
    const char *name = NULL;
    json_int_t flash = 0, ram = 0;
    json_t *children = NULL;
    if (json_unpack(object, "{ss sI sI s?o}", "name", &name, "flash_bytes", &flash, "ram_bytes", &ram, "children",
                    &children) != 0)
        return NULL;
    SizeNode *node = NEW(arena, SizeNode);
    *node =
        (SizeNode){.name = format_text(arena, "%s", name), .flash_bytes = (uint32_t)flash, .ram_bytes = (uint32_t)ram};
    for (size_t i = 0; i < json_array_size(children); i++) {
        PUSH(arena, node->children, node_from_json(arena, json_array_get(children, i)));
        if (!LAST(node->children)) return NULL;
    }
    return node;
}

SizeNode *read_size_json(Log *log, const char *path) {
    const Source *source = read_source(log, (Span){0}, path);
    if (!source) return NULL;
    json_t *document = json_loadb(source->text, (size_t)source->length, 0, NULL);
    SizeNode *root = node_from_json(log->arena, document);
    json_decref(document);
    if (!root) report_error(log, (Span){0}, "'%s' was not written by `thumbc size --json`", path);
    return root;
}

// Two builds may lie in different folders, so a file is matched by its name alone.
static SizeRow matching_key(SizeRow row, Level level) {
    if (level == LEVEL_FILE) row.name = path_name(row.name);
    row.owner = path_name(row.owner);
    return row;
}

static SizeRows subtract_rows(Arena *arena, SizeRows after, SizeRows before, Level level) {
    SizeRows all = {0}, sums = {0}, changes = {0};
    FOR_EACH (SizeRow, row, after) PUSH(arena, all, matching_key(row, level));
    FOR_EACH (SizeRow, row, before)
        PUSH(arena, all, matching_key((SizeRow){row.name, row.owner, -row.flash, -row.ram}, level));
    SORT(all, compare_names);
    FOR_EACH (SizeRow, row, all) {
        if (!sums.count || compare_names(&row, &LAST(sums))) PUSH(arena, sums, (SizeRow){row.name, row.owner, 0, 0});
        LAST(sums).flash += row.flash;
        LAST(sums).ram += row.ram;
    }
    FOR_EACH (SizeRow, row, sums)
        if (row.flash || row.ram) PUSH(arena, changes, row);
    SORT(changes, compare_flash);
    return changes;
}

static json_t *changes_as_json(Arena *arena, Levels changes, int64_t flash_change) {
    static const char *const keys[LEVEL_COUNT] = {"packages", "files", "functions", "other_parts"};
    json_t *object = json_pack("{sI}", "flash_bytes", (json_int_t)flash_change);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        json_t *rows = json_array();
        FOR_EACH (SizeRow, row, changes.rows[level]) json_array_append_new(rows, row_as_json(arena, row));
        json_object_set_new(object, keys[level], rows);
    }
    return object;
}

void append_size_changes(Text *out, const SizeNode *before, const SizeNode *after, int top, bool as_json) {
    Levels earlier = split_levels(out->arena, before), changes = split_levels(out->arena, after);
    for (Level level = 0; level < LEVEL_COUNT; level++)
        changes.rows[level] = subtract_rows(out->arena, changes.rows[level], earlier.rows[level], level);
    int64_t change = (int64_t)after->flash_bytes - before->flash_bytes;
    if (as_json) {
        append_json(out, changes_as_json(out->arena, changes, change), JSON_INDENT(1));
        return;
    }
    text_print(out, "flash: %u bytes before, %u now (%+lld)\n", before->flash_bytes, after->flash_bytes,
               (long long)change);
    append_levels(out, changes, top, true);
}
