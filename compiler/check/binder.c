// The binder: makes the scopes, and a symbol for each declaration, merging those that belong together.
//
// The library's files are bound first, into the same tables as the program's. A program's namespace or built-in
// interface merges with the library's; any other declaration hides the library's, which stays reachable as `outer`.
#include "compiler/check/checker.h"

typedef struct Binder {
    Checker *checker;
    Scope *scope;
} Binder;

static void bind(void *context, Node *node);

static Symbol *new_symbol(Checker *checker, const Name *name, Symbol *container) {
    Symbol *symbol = NEW(checker->arena, Symbol);
    symbol->name = name;
    symbol->id = checker->symbol_count++;
    symbol->container = container;
    symbol->facts = NEW(checker->arena, SymbolFacts);
    return symbol;
}

static void enter_symbol(Checker *checker, SymbolTable *table, const Name *name, Symbol *symbol) {
    table_put(checker->arena, &table->by_name, name, symbol);
    PUSH(checker->arena, table->list, symbol);
}

// Of a symbol's declarations, the one that ranks highest gives its value.
static int rank(const Node *node) {
    if (node->kind == NODE_INTERFACE || node->kind == NODE_TYPE_ALIAS) return 0;
    if (node->parent && node->parent->kind == NODE_INTERFACE) return 0;
    if (node->kind == NODE_NAMESPACE) return 1;
    return is_function_node(node) && !node->function.body ? 2 : 3;
}

static Symbol *add_declaration(Checker *checker, Symbol *symbol, Node *node, unsigned flags) {
    // An interface merged into a class only describes what the class declares itself.
    bool is_better = !symbol->declaration || rank(node) > rank(symbol->declaration);
    if (flags & SYMBOL_MEMBER && symbol->declaration) {
        if (is_better && rank(symbol->declaration) == 0) symbol->flags = 0;
        if (rank(node) == 0 && rank(symbol->declaration) > 0) flags = 0;
    }
    if (is_better) symbol->declaration = node;
    symbol->flags |= flags;
    PUSH(checker->arena, symbol->declarations, node);
    return symbol;
}

// The flags of the declarations that one with `flags` cannot merge with.
static unsigned rivals_of(unsigned flags) {
    if (flags & SYMBOL_IMPORT) return MEANING_ANY | SYMBOL_IMPORT;
    if (flags & SYMBOL_VARIABLE) return MEANING_VALUE;
    if (flags & SYMBOL_FUNCTION) return MEANING_VALUE & ~(SYMBOL_FUNCTION | SYMBOL_VALUE_NAMESPACE);
    if (flags & SYMBOL_CLASS) return (MEANING_VALUE | MEANING_TYPE) & ~(SYMBOL_VALUE_NAMESPACE | SYMBOL_INTERFACE);
    if (flags & SYMBOL_INTERFACE) return MEANING_TYPE & ~(SYMBOL_INTERFACE | SYMBOL_CLASS);
    if (flags & SYMBOL_ENUM) return (MEANING_VALUE | MEANING_TYPE) & ~(SYMBOL_VALUE_NAMESPACE | SYMBOL_ENUM);
    if (flags & SYMBOL_VALUE_NAMESPACE) return SYMBOL_VARIABLE;
    if (flags & (SYMBOL_TYPE_ALIAS | SYMBOL_TYPE_PARAMETER)) return MEANING_TYPE;
    if (flags & SYMBOL_METHOD) return MEANING_VALUE & ~SYMBOL_METHOD;
    if (flags & SYMBOL_GETTER) return MEANING_VALUE & ~SYMBOL_SETTER;
    if (flags & SYMBOL_SETTER) return MEANING_VALUE & ~SYMBOL_GETTER;
    return flags & (SYMBOL_FIELD | SYMBOL_ENUM_MEMBER) ? MEANING_VALUE : 0;
}

static bool conflicts(const Symbol *existing, const Node *node, unsigned flags) {
    const Node *other = existing->declaration;
    if (flags & SYMBOL_VAR && existing->flags & (SYMBOL_VAR | SYMBOL_PARAMETER)) return false;
    if (flags & SYMBOL_MEMBER && other->parent != node->parent && (rank(node) == 0 || rank(other) == 0)) return false;
    if (flags & existing->flags & (SYMBOL_FUNCTION | SYMBOL_METHOD)) return rank(node) == 3 && rank(other) == 3;
    return existing->flags & rivals_of(flags);
}

static void report_duplicate(Checker *checker, const Node *node, const Symbol *existing) {
    Span first = name_span(existing->declaration);
    ERROR_AT_NAME(checker, node, "'%s' is already declared", existing->name->text);
    report_help(checker->log, "the other declaration is at %s:%d", first.source->path, span_line(first));
}

static bool extends_library(const Symbol *existing, unsigned flags) {
    if (existing->flags & (SYMBOL_CLASS | SYMBOL_ENUM)) return false;
    if (flags & SYMBOL_NAMESPACE) return existing->flags & SYMBOL_NAMESPACE;
    return flags & SYMBOL_INTERFACE && !existing->container && builtin_named(existing->name) != BUILTIN_COUNT;
}

static bool gives_way(const Checker *checker, const Symbol *container, const Node *node) {
    return checker->dialect->gives_way_to_library && checker->dialect->gives_way_to_library(container, node);
}

// A declaration that is refused or replaced still gets a symbol, which no name leads to.
static Symbol *declare_in(Checker *checker, SymbolTable *table, Symbol *container, Node *node, unsigned flags) {
    Symbol *existing = symbol_table_get(table, node->name);
    bool hides = existing && is_library_symbol(existing) && !in_library(node);
    if (hides) existing->flags |= SYMBOL_REDECLARED;
    if (existing && (hides ? extends_library(existing, flags) : !conflicts(existing, node, flags)))
        return add_declaration(checker, existing, node, flags);

    Symbol *symbol = add_declaration(checker, new_symbol(checker, node->name, container), node, flags);
    if (existing && !hides) {
        report_duplicate(checker, node, existing);
    } else if (!existing || !gives_way(checker, container, node)) {
        symbol->outer = existing;
        enter_symbol(checker, table, node->name, symbol);
    }
    return symbol;
}

static bool is_top_level(const Scope *scope) {
    return !scope->owner || scope->owner->kind == NODE_FILE || scope->owner->kind == NODE_NAMESPACE;
}

static bool is_script(const Scope *scope) {
    return scope->owner && scope->owner->kind == NODE_FILE && !scope->container;
}

static void note_type_name(Checker *checker, Symbol *symbol) {
    symbol->facts->namesake = table_get(&checker->types_by_name, symbol->name);
    table_put(checker->arena, &checker->types_by_name, symbol->name, symbol);
}

// `statement` is the node that carries the `export`.
static Symbol *declare(Binder *binder, Node *node, const Node *statement, unsigned flags) {
    Checker *checker = binder->checker;
    Scope *scope = flags & SYMBOL_VAR ? binder->scope->function : binder->scope;
    if (is_script(scope)) scope = checker->globals;
    Symbol *container = scope->container;
    bool in_namespace = container && scope->owner->kind == NODE_NAMESPACE;
    bool is_exported = statement->flags & NODE_EXPORTED ||
                       (in_namespace && scope->owner->flags & NODE_AMBIENT && !(flags & SYMBOL_IMPORT));
    if (is_top_level(scope)) flags |= SYMBOL_GLOBAL;
    if (is_exported && container) flags |= SYMBOL_EXPORTED;
    if (is_exported && !is_top_level(scope))
        ERROR_AT_NAME(checker, node, "'export' is only allowed directly in a file or a namespace");

    SymbolTable *table = is_exported && in_namespace ? &container->exports : &scope->locals;
    const Symbol *earlier = symbol_table_get(table, node->name);
    const Symbol *earlier_type = earlier && earlier->flags & MEANING_TYPE ? earlier : NULL;
    Symbol *symbol = node->symbol = declare_in(checker, table, container, node, flags);
    if (symbol->flags & MEANING_TYPE && symbol != earlier_type) note_type_name(checker, symbol);
    if (is_exported && container && !in_namespace) {
        const Name *name = statement->flags & NODE_DEFAULT ? intern_text(checker->names, "default") : node->name;
        if (symbol_table_get(&container->exports, name) != symbol)
            enter_symbol(checker, &container->exports, name, symbol);
    }
    return symbol;
}

static Scope *open_scope(Binder *binder, Node *owner, bool is_function) {
    Scope *scope = NEW(binder->checker->arena, Scope);
    scope->parent = binder->scope;
    scope->owner = owner;
    scope->function = is_function ? scope : binder->scope->function;
    return owner->scope = binder->scope = scope;
}

static void bind_children(Binder *binder, Node *node) { visit_children(node, bind, binder); }

static unsigned modifier_flags(const Node *node) {
    return (node->flags & NODE_STATIC ? SYMBOL_STATIC : 0) | (node->flags & NODE_READONLY ? SYMBOL_READONLY : 0) |
           (node->flags & NODE_PRIVATE ? SYMBOL_PRIVATE : 0) | (node->flags & NODE_PROTECTED ? SYMBOL_PROTECTED : 0) |
           (node->flags & NODE_ABSTRACT ? SYMBOL_ABSTRACT : 0) | (node->flags & NODE_OPTIONAL ? SYMBOL_OPTIONAL : 0) |
           (node->flags & NODE_NUMBERED ? SYMBOL_NUMBERED : 0);
}

static Symbol *declare_member(Binder *binder, Symbol *owner, Node *node, unsigned flags) {
    SymbolTable *table = node->flags & NODE_STATIC ? &owner->exports : &owner->members;
    return declare_in(binder->checker, table, owner, node, flags | modifier_flags(node));
}

static void bind_member(Binder *binder, Node *node, unsigned flags) {
    Symbol *owner = node->parent->symbol;
    node->symbol = declare_member(binder, owner, node, flags);
}

static void bind_variable(Binder *binder, Node *node) {
    Node *root = node;
    while (root->kind != NODE_VARIABLE && root->kind != NODE_PARAMETER) root = root->parent;
    unsigned flags = SYMBOL_VARIABLE | (root->kind == NODE_PARAMETER ? SYMBOL_PARAMETER : 0) |
                     (root->flags & NODE_CONST ? SYMBOL_READONLY : 0) | (root->flags & NODE_VAR ? SYMBOL_VAR : 0);
    if (!node->name) return;

    // A function's body has a scope of its own, so that default values do not see into it.
    Scope *scope = binder->scope, *function = scope->function;
    bool in_body = scope->parent == function && is_function_node(function->owner) && scope->owner->kind == NODE_BLOCK;
    Symbol *parameter = in_body && !(flags & SYMBOL_VAR) ? symbol_table_get(&function->locals, node->name) : NULL;
    if (parameter && parameter->flags & SYMBOL_PARAMETER) report_duplicate(binder->checker, node, parameter);

    declare(binder, node, root->parent->kind == NODE_VARIABLES ? root->parent : root, flags);
    if (node->kind == NODE_PARAMETER && node->flags & NODE_PARAMETER_PROPERTY && node->parent->kind == NODE_CONSTRUCTOR)
        declare_member(binder, node->parent->parent->symbol, node, SYMBOL_FIELD);
}

// The declarations of a merged interface share their type parameters, by position.
static void bind_type_parameter(Binder *binder, Node *node) {
    Checker *checker = binder->checker;
    Node *owner = node->parent;
    Scope *scope = binder->scope;
    if (owner->kind == NODE_INFER_TYPE) {
        while (scope->parent && scope->owner->kind != NODE_CONDITIONAL_TYPE) scope = scope->parent;
        node->symbol = symbol_table_get(&scope->locals, node->name);
        if (node->symbol) return;
    }
    bool is_shared = owner->kind == NODE_CLASS || owner->kind == NODE_INTERFACE || owner->kind == NODE_TYPE_ALIAS;
    SymbolList *shared = is_shared ? &owner->symbol->facts->type_parameters : NULL;
    if (shared && scope->locals.list.count < shared->count && owner != owner->symbol->declarations.items[0]) {
        node->symbol = shared->items[scope->locals.list.count];
        enter_symbol(checker, &scope->locals, node->name, node->symbol);
        return;
    }
    node->symbol = declare_in(checker, &scope->locals, NULL, node, SYMBOL_TYPE_PARAMETER);
    if (shared && owner == owner->symbol->declarations.items[0]) PUSH(checker->arena, *shared, node->symbol);
}

static bool holds_values(const Node *node) {
    if (node->kind != NODE_NAMESPACE) return node->kind != NODE_INTERFACE && node->kind != NODE_TYPE_ALIAS;
    FOR_EACH (Node *, statement, node->list) {
        if (holds_values(statement)) return true;
    }
    return false;
}

static void bind_namespace(Binder *binder, Node *node) {
    Checker *checker = binder->checker;
    if (node->flags & NODE_AMBIENT && name_is(node->name, "global")) {
        binder->scope = node->scope = checker->globals;
        return;
    }
    if (!is_top_level(binder->scope))
        ERROR_AT_NAME(checker, node, "a namespace can only be declared directly in a file or another namespace");
    bool in_module = binder->scope->container && binder->scope->owner->kind == NODE_FILE;
    Symbol *symbol = declare(binder, node, node, SYMBOL_NAMESPACE | (holds_values(node) ? SYMBOL_VALUE_NAMESPACE : 0));
    Symbol *global = in_module ? symbol_table_get(&checker->globals->locals, node->name) : NULL;
    if (global && is_library_symbol(global)) symbol->outer = global;
    open_scope(binder, node, true)->container = symbol;
}

static void bind_function(Binder *binder, Node *node) {
    Checker *checker = binder->checker;
    if (node->kind == NODE_FUNCTION_VALUE && node->name) {
        open_scope(binder, node, false);
        node->symbol = declare_in(checker, &binder->scope->locals, NULL, node, SYMBOL_FUNCTION);
    }
    const Node *result = node->function.result;
    bool may_end = result && (result->flags & NODE_ASSERTS ||
                              (result->kind == NODE_KEYWORD_TYPE && result->keyword == TOKEN_NEVER));
    if (may_end && node->name) table_put(checker->arena, &checker->ending_names, node->name, node);
    open_scope(binder, node, true);
}

// `export default` takes the value that such a variable has at that moment.
static bool is_mutable_variable(const Binder *binder, const Name *name) {
    const Symbol *symbol = symbol_table_get(&binder->scope->locals, name);
    return symbol && (symbol->flags & (SYMBOL_VARIABLE | SYMBOL_READONLY | MEANING_TYPE)) == SYMBOL_VARIABLE;
}

static void bind_export(Binder *binder, Node *node) {
    Checker *checker = binder->checker;
    Symbol *module = binder->scope->container;
    if (!module) {
        ERROR_AT(checker, node, "'export' is only allowed directly in a file or a namespace");
    } else if (node->kind == NODE_EXPORT_DEFAULT) {
        node->name = intern_text(checker->names, "default");
        bool is_alias = node->operand->kind == NODE_IDENTIFIER && !is_mutable_variable(binder, node->operand->name);
        unsigned flags = is_alias ? SYMBOL_IMPORT : SYMBOL_VARIABLE | SYMBOL_READONLY | SYMBOL_GLOBAL;
        Symbol *symbol = declare_in(checker, &module->exports, module, node, flags | SYMBOL_EXPORTED);
        if (!is_alias) node->symbol = symbol;
    } else if (node->name) {
        node->symbol = declare_in(checker, &module->exports, module, node, SYMBOL_IMPORT | SYMBOL_EXPORTED);
    } else if (node->parent->module.file && node->parent->module.file->symbol) {
        PUSH(checker->arena, module->facts->reexported, node->parent->module.file->symbol);
    }
}

static void declare_node(Binder *binder, Node *node) {
    Checker *checker = binder->checker;
    Symbol *owner = node->parent->symbol;
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_PARAMETER:
    case NODE_BINDING: bind_variable(binder, node); break;
    case NODE_FUNCTION: declare(binder, node, node, SYMBOL_FUNCTION); break;
    case NODE_CLASS: declare(binder, node, node, SYMBOL_CLASS | (modifier_flags(node) & SYMBOL_ABSTRACT)); break;
    case NODE_INTERFACE: declare(binder, node, node, SYMBOL_INTERFACE); break;
    case NODE_ENUM: declare(binder, node, node, SYMBOL_ENUM); break;
    case NODE_TYPE_ALIAS: declare(binder, node, node, SYMBOL_TYPE_ALIAS); break;
    case NODE_IMPORT_ALIAS: declare(binder, node, node, SYMBOL_IMPORT); break;
    case NODE_NAMESPACE: bind_namespace(binder, node); break;
    case NODE_TYPE_PARAMETER: bind_type_parameter(binder, node); break;
    case NODE_ENUM_MEMBER:
        node->symbol = declare_in(checker, &owner->exports, owner, node, SYMBOL_ENUM_MEMBER | SYMBOL_READONLY);
        break;
    case NODE_SPECIFIER:
        if (node->parent->kind == NODE_IMPORT)
            declare(binder, node, node, SYMBOL_IMPORT);
        else
            bind_export(binder, node);
        break;
    case NODE_EXPORT_DEFAULT: bind_export(binder, node); break;
    case NODE_OBJECT_TYPE: node->symbol = add_declaration(checker, new_symbol(checker, NULL, NULL), node, 0); break;
    case NODE_FIELD: bind_member(binder, node, SYMBOL_FIELD); break;
    case NODE_METHOD: bind_member(binder, node, SYMBOL_METHOD); break;
    case NODE_GETTER: bind_member(binder, node, SYMBOL_GETTER); break;
    case NODE_SETTER: bind_member(binder, node, SYMBOL_SETTER); break;
    case NODE_CONSTRUCTOR:
    case NODE_CALL_SIGNATURE:
    case NODE_CONSTRUCT_SIGNATURE:
    case NODE_INDEX_SIGNATURE: PUSH(checker->arena, owner->facts->signatures, node); break;
    case NODE_RETURN: PUSH(checker->arena, binder->scope->function->returns, node); break;
    default: break;
    }
}

// Every node is left with its scope: the one it opens, or else the one it stands in.
static void bind(void *context, Node *node) {
    Binder *binder = context;
    Scope *outer = node->scope = binder->scope;
    declare_node(binder, node);
    switch (node->kind) {
    case NODE_BLOCK:
    case NODE_FOR:
    case NODE_FOR_OF:
    case NODE_FOR_IN:
    case NODE_SWITCH:
    case NODE_CLASS:
    case NODE_INTERFACE:
    case NODE_TYPE_ALIAS:
    case NODE_MAPPED_TYPE:
    case NODE_CONDITIONAL_TYPE: open_scope(binder, node, false); break;
    case NODE_ENUM: open_scope(binder, node, false)->container = node->symbol; break;
    case NODE_FIELD:
    case NODE_STATIC_BLOCK: open_scope(binder, node, true); break;
    default:
        if (is_function_node(node)) bind_function(binder, node);
    }
    if (node->kind == NODE_TRY) {
        bind(binder, node->attempt.body);
        if (node->attempt.finalizer) bind(binder, node->attempt.finalizer);
        open_scope(binder, node, false);
        if (node->attempt.variable) bind(binder, node->attempt.variable);
        if (node->attempt.handler) bind(binder, node->attempt.handler);
    } else if (node->kind == NODE_SWITCH) {  // its subject does not see what the cases declare
        binder->scope = outer;
        bind(binder, node->selection.value);
        binder->scope = node->scope;
        FOR_EACH (Node *, clause, node->selection.body) bind(binder, clause);
    } else {
        bind_children(binder, node);
    }
    binder->scope = outer;
}

void declare_module(Checker *checker, Node *file) {
    Symbol *module = new_symbol(checker, intern_text(checker->names, file->span.source->path), NULL);
    module->flags = SYMBOL_NAMESPACE | SYMBOL_VALUE_NAMESPACE;
    module->declaration = file;
    PUSH(checker->arena, module->declarations, file);
    file->symbol = module;
}

void bind_file(Checker *checker, Node *file) {
    Binder binder = {checker, checker->globals};
    open_scope(&binder, file, true)->container = file->symbol;
    bind_children(&binder, file);
}
