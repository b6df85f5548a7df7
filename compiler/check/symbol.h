// Symbols: the things that names mean. Declarations that merge (a namespace spread over files, a function and its
// overloads, a getter and its setter, an interface and a class) share one symbol.
#pragma once

#include "compiler/syntax/tree.h"

typedef struct Scope Scope;
typedef struct Symbol Symbol;
typedef struct Type Type;

typedef enum SymbolFlag {
    // What was declared. A merged symbol has several of these.
    SYMBOL_VARIABLE = 1 << 0,  // let, const, var, a parameter or a caught exception
    SYMBOL_FUNCTION = 1 << 1,
    SYMBOL_CLASS = 1 << 2,
    SYMBOL_INTERFACE = 1 << 3,
    SYMBOL_ENUM = 1 << 4,
    SYMBOL_ENUM_MEMBER = 1 << 5,
    SYMBOL_NAMESPACE = 1 << 6,  // also a file that has import or export
    SYMBOL_TYPE_ALIAS = 1 << 7,
    SYMBOL_TYPE_PARAMETER = 1 << 8,
    SYMBOL_IMPORT = 1 << 9,  // never found on a use, which holds what was imported
    SYMBOL_FIELD = 1 << 10,  // of a class (a parameter property too), an interface or an object
    SYMBOL_METHOD = 1 << 11,
    SYMBOL_GETTER = 1 << 12,
    SYMBOL_SETTER = 1 << 13,

    SYMBOL_STATIC = 1 << 14,
    SYMBOL_READONLY = 1 << 15,  // const, or a readonly field
    SYMBOL_OPTIONAL = 1 << 16,
    SYMBOL_EXPORTED = 1 << 17,
    SYMBOL_PRIVATE = 1 << 18,
    SYMBOL_PROTECTED = 1 << 19,
    SYMBOL_ABSTRACT = 1 << 20,
    SYMBOL_VAR = 1 << 21,              // declared with `var`
    SYMBOL_PARAMETER = 1 << 22,        // a variable that is a parameter, or part of one's pattern
    SYMBOL_GLOBAL = 1 << 23,           // declared directly in a file or a namespace, outside any block
    SYMBOL_VALUE_NAMESPACE = 1 << 24,  // a namespace that holds more than types
    SYMBOL_NUMBERED = 1 << 25,         // a member whose name is written as a number
    SYMBOL_REDECLARED = 1 << 26,       // of the library, and declared by the program or a package too

    SYMBOL_ACCESSOR = SYMBOL_GETTER | SYMBOL_SETTER,
    SYMBOL_MEMBER = SYMBOL_FIELD | SYMBOL_METHOD | SYMBOL_ACCESSOR,

    // The three meanings that one name can have at once.
    MEANING_VALUE = SYMBOL_VARIABLE | SYMBOL_FUNCTION | SYMBOL_CLASS | SYMBOL_ENUM | SYMBOL_ENUM_MEMBER |
                    SYMBOL_VALUE_NAMESPACE | SYMBOL_MEMBER,
    MEANING_TYPE =
        SYMBOL_CLASS | SYMBOL_INTERFACE | SYMBOL_ENUM | SYMBOL_ENUM_MEMBER | SYMBOL_TYPE_ALIAS | SYMBOL_TYPE_PARAMETER,
    MEANING_NAMESPACE = SYMBOL_NAMESPACE | SYMBOL_ENUM,
    MEANING_ANY = MEANING_VALUE | MEANING_TYPE | MEANING_NAMESPACE,
} SymbolFlag;

typedef LIST(Symbol *) SymbolList;

// Symbols by name, and in order of declaration.
typedef struct SymbolTable {
    Table by_name;
    SymbolList list;
} SymbolTable;

typedef enum FoldedKind { FOLDED_NONE, FOLDED_NUMBER, FOLDED_STRING, FOLDED_BOOLEAN } FoldedKind;

typedef struct Folded {
    FoldedKind kind;
    double number;  // 0 or 1 for a boolean
    const Name *string;
} Folded;

typedef struct SymbolFacts SymbolFacts;

struct Symbol {
    const Name *name;
    unsigned flags;  // SymbolFlag
    int id;          // dense, in order of creation
    NodeList declarations;

    // The declaration that gives the value: a class rather than its interface, or among overloads the one
    // with the body. For a symbol with no value, its first declaration.
    Node *declaration;

    Symbol *container;    // the namespace, class, interface or enum that it is declared in, or NULL
    SymbolTable members;  // of instances; those inherited are not here
    SymbolTable exports;  // a namespace's exports, a class's statics, an enum's members
    Symbol *outer;        // the library's symbol that this one hides from the program
    SymbolFacts *facts;   // the checker's own
};

static inline Symbol *symbol_table_get(const SymbolTable *table, const Name *name) {
    return table_get(&table->by_name, name);
}
