// Finds what names mean: in scopes, in namespaces, and through imports.
#include "compiler/check/checker.h"

// The first of a symbol and those it hides that has the meaning. The library never sees the program's.
static Symbol *visible(Checker *checker, Symbol *symbol, unsigned meaning, const Source *from) {
    for (; symbol; symbol = symbol->outer) {
        if ((!from || from->is_library) && !is_library_symbol(symbol)) continue;
        if (symbol->flags & meaning) return symbol;
        if (!(symbol->flags & SYMBOL_IMPORT) || symbol->facts->import_progress == IN_PROGRESS) continue;
        // A broken import has been reported. It stands for itself, and has every meaning.
        Symbol *target = follow_import(checker, symbol);
        if (target == symbol || target->flags & (meaning | SYMBOL_IMPORT)) return target;
    }
    return NULL;
}

static void gather_modules(Checker *checker, Symbol *module, SymbolList *modules) {
    if (module->facts->visit == checker->visit_count) return;
    module->facts->visit = checker->visit_count;
    PUSH(checker->arena, *modules, module);
    FOR_EACH (Symbol *, other, module->facts->reexported) gather_modules(checker, other, modules);
}

static SymbolList reexported_modules(Checker *checker, Symbol *module) {
    SymbolList modules = {0};
    module->facts->visit = ++checker->visit_count;
    FOR_EACH (Symbol *, other, module->facts->reexported) gather_modules(checker, other, &modules);
    return modules;
}

// The next place to look for an export: the base class, or the library's namespace of the same name.
static Symbol *next_container(Checker *checker, Symbol *container) {
    if (container->flags & SYMBOL_CLASS) return base_class(checker, container);
    Symbol *outer = container->outer;
    return outer && container->flags & outer->flags & SYMBOL_NAMESPACE && !(outer->flags & SYMBOL_CLASS) ? outer : NULL;
}

static Symbol *own_export(Checker *checker, Symbol *container, const Name *name, unsigned meaning, const Source *from) {
    return visible(checker, symbol_table_get(&container->exports, name), meaning, from);
}

Symbol *find_export(Checker *checker, Symbol *container, const Name *name, unsigned meaning, const Source *from) {
    for (Symbol *place = container; place; place = next_container(checker, place)) {
        Symbol *symbol = own_export(checker, place, name, meaning, from);
        if (symbol) return symbol;
    }
    SymbolList modules = reexported_modules(checker, container);
    FOR_EACH (Symbol *, module, modules) {
        Symbol *symbol = own_export(checker, module, name, meaning, from);
        if (symbol) return symbol;
    }
    return NULL;
}

// A name may occur more than once; find_export tells which symbol it means.
SymbolList exports_of(Checker *checker, Symbol *container) {
    SymbolList places = reexported_modules(checker, container), exports = {0};
    for (Symbol *place = container; place; place = next_container(checker, place)) PUSH(checker->arena, places, place);
    FOR_EACH (Symbol *, place, places) {
        FOR_EACH (Symbol *, symbol, place->exports.list) PUSH(checker->arena, exports, symbol);
    }
    return exports;
}

// What the body of a namespace or an enum can name without a prefix, though another body may have declared it.
static Symbol *find_in_container(Checker *checker, Scope *scope, const Name *name, unsigned meaning,
                                 const Source *from) {
    if (!scope->container || scope->owner->kind == NODE_FILE) return NULL;
    bool in_enum = scope->owner->kind == NODE_ENUM;
    Symbol *symbol = scope->container->flags & SYMBOL_CLASS
                         ? own_export(checker, scope->container, name, meaning, from)
                         : find_export(checker, scope->container, name, meaning, from);
    if (!symbol || symbol->flags & SYMBOL_MEMBER) return NULL;
    return in_enum == !!(symbol->flags & SYMBOL_ENUM_MEMBER) ? symbol : NULL;
}

static bool is_only_in_library(const Symbol *symbol) {
    return is_library_symbol(symbol) && !(symbol->flags & SYMBOL_REDECLARED);
}

// A program that adds to one of the library's namespaces cannot know all that is in it, so its own names come first.
Symbol *find_in_scope(Checker *checker, Scope *scope, const Name *name, unsigned meaning, const Source *from) {
    Symbol *last_resort = NULL;
    for (; scope; scope = scope->parent) {
        Symbol *symbol = visible(checker, symbol_table_get(&scope->locals, name), meaning, from);
        if (!symbol) symbol = find_in_container(checker, scope, name, meaning, from);
        if (symbol && (!from || from->is_library || !is_only_in_library(symbol))) return symbol;
        if (!last_resort) last_resort = symbol;
    }
    return last_resort;
}

// The value that an identifier in an expression names, or NULL. Reports nothing.
Symbol *identifier_symbol(Checker *checker, Node *identifier) {
    if (!identifier->symbol)
        identifier->symbol =
            find_in_scope(checker, identifier->scope, identifier->name, MEANING_VALUE, identifier->span.source);
    return identifier->symbol;
}

// Resolves `a` or `a.b.c`, or reports why not and gives NULL.
Symbol *resolve_entity(Checker *checker, Node *entity, unsigned meaning) {
    Symbol *symbol = NULL;
    if (entity->kind == NODE_IDENTIFIER) {
        symbol = find_in_scope(checker, entity->scope, entity->name, meaning, entity->span.source);
        if (!symbol) report_unknown_name(checker, entity, meaning);
    } else if (entity->kind == NODE_MEMBER) {
        Symbol *container = resolve_entity(checker, entity->access.object, MEANING_NAMESPACE);
        if (container) symbol = find_export(checker, container, entity->name, meaning, entity->span.source);
        if (container && !symbol) report_unknown_export(checker, name_span(entity), container, entity->name);
    }
    return entity->symbol = symbol && !(symbol->flags & SYMBOL_IMPORT) ? symbol : NULL;
}

static Symbol *resolve_specifier(Checker *checker, Node *specifier) {
    const Source *from = specifier->span.source;
    Node *statement = specifier->parent;
    if (!statement->module.path) {
        Symbol *local = find_in_scope(checker, specifier->scope, specifier->original, MEANING_ANY, from);
        if (!local) ERROR_AT(checker, specifier, "cannot find name '%s'", specifier->original->text);
        return local;
    }
    Symbol *module = statement->module.file ? statement->module.file->symbol : NULL;
    if (!module) {
        ERROR_AT(checker, specifier, "'%s' exports nothing", statement->module.path->text->text);
        return NULL;
    }
    if (!specifier->original) return module;
    Symbol *symbol = find_export(checker, module, specifier->original, MEANING_ANY, from);
    if (!symbol) report_unknown_export(checker, specifier->span, module, specifier->original);
    return symbol;
}

// Gives the import itself if it is broken.
Symbol *follow_import(Checker *checker, Symbol *symbol) {
    SymbolFacts *facts = symbol->facts;
    if (facts->import_progress == NOT_STARTED) {
        Node *node = symbol->declarations.items[0];
        facts->import_progress = IN_PROGRESS;
        if (++checker->demand_depth > MAX_DEMAND_DEPTH)
            ERROR_AT(checker, node, "this import leads through more than %d others", MAX_DEMAND_DEPTH);
        else if (node->kind == NODE_SPECIFIER)
            facts->imported = resolve_specifier(checker, node);
        else
            facts->imported = resolve_entity(checker, node->operand, MEANING_ANY);
        checker->demand_depth--;
        facts->import_progress = FINISHED;
    }
    return facts->imported ? facts->imported : symbol;
}
