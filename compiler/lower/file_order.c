// The order in which files run: each after those that it takes values from. As in TypeScript, an import that gives only
// types runs nothing, and so it can close a cycle safely.
#include "compiler/lower/lowering.h"

typedef struct ValueNames {
    Arena *arena;
    Table used;
} ValueNames;

static bool passes_values(const Node *specifier) {
    return !((specifier->flags | specifier->parent->flags) & NODE_TYPE_ONLY);
}

static void note_value_names(void *context, Node *node) {
    ValueNames *names = context;
    bool is_base_class = node->parent->kind == NODE_CLASS && node->parent->shape.base == node;
    if (is_type_node(node) && !is_base_class) return;
    if (node->kind == NODE_IDENTIFIER) table_put(names->arena, &names->used, node->name, node);
    if (node->kind == NODE_SPECIFIER && node->parent->kind == NODE_EXPORT && !node->parent->module.path &&
        passes_values(node))
        table_put(names->arena, &names->used, node->original, node);
    visit_children(node, note_value_names, names);
}

static bool takes_values(const ValueNames *names, const Node *statement) {
    FOR_EACH (const Node *, specifier, statement->module.specifiers)
        if (statement->kind == NODE_EXPORT ? passes_values(specifier)
                                           : table_get(&names->used, specifier->name) != NULL)
            return true;
    return !statement->module.specifiers.count;
}

static void add_file(Arena *arena, NodeList *order, Table *seen, Node *file) {
    if (table_get(seen, file)) return;
    table_put(arena, seen, file, file);
    ValueNames names = {arena, .used = {0}};
    if (file->flags & NODE_EXPORTED) visit_children(file, note_value_names, &names);
    FOR_EACH (const Node *, statement, file->list) {
        bool names_file = (statement->kind == NODE_IMPORT || statement->kind == NODE_EXPORT) && statement->module.file;
        if (names_file && takes_values(&names, statement)) add_file(arena, order, seen, statement->module.file);
    }
    PUSH(arena, *order, file);
}

NodeList files_that_run(Arena *arena, Node *const *files, int file_count) {
    NodeList order = {0};
    Table seen = {0};
    for (int i = 0; i < file_count; i++)
        if (!(files[i]->flags & NODE_ONLY_IMPORTED)) add_file(arena, &order, &seen, files[i]);
    return order;
}
