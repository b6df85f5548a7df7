// The type checker, as later stages see it: it gives names their symbols and expressions their types.
//
// In checked code it leaves:
//   node->symbol     on every declaration;
//                    on every identifier in an expression, with imports followed (NULL for `undefined`);
//                    on `a.b`, and on `a["b"]`, the namespace export, static, enum member or declared member (NULL
//                    through `any`, an index signature, or a union whose parts declare it in different places).
//                    A parameter property's own symbol is the variable; its field is among the class's members.
//   node->type       on every expression, after narrowing. A cast has the type that it names.
//   call.resolved    on calls, `new` and tagged templates: the overload that matched, not necessarily the one with
//                    the body. NULL through `any`, and for a class with no constructor of its own or inherited.
#pragma once

#include "compiler/check/dialect.h"
#include "compiler/support/log.h"

// Binds all the files, the library's among them, and checks all but the library's. Mistakes go to the log.
Checker *check_program(Arena *arena, Names *names, Log *log, const Dialect *dialect, Node *const *files,
                       int file_count);

const Dialect *dialect_of(const Checker *checker);

// Whether the program may use a function's `call`, `apply` or `bind`.
bool program_gives_this(const Checker *checker);

// Checks the library function, method, variable or whole statement, unless that is done. Call it before reading the
// inside of one; a class's field initialisers count as declarations of their own. Harmless on any other declaration.
void check_on_demand(Checker *checker, Node *declaration);

// The value that a dotted path such as "helpers.arrayMap" names at the top level of `from`, or NULL.
// If `from` is NULL, the library's.
Symbol *find_global(Checker *checker, const char *path, const Source *from);

// Likewise, the interface of that name.
Symbol *find_interface(Checker *checker, const char *name, const Source *from);

// What `container.name` means in `from`: its own, inherited or passed on from another file. May be NULL.
Symbol *find_export(Checker *checker, Symbol *container, const Name *name, unsigned meaning, const Source *from);

// "game.Scene.render"
const char *qualified_name(Arena *arena, const Symbol *symbol);

// What an annotation promises about a value. Null and undefined belong to every category, a union has the category
// that its parts share, and a type parameter has its constraint's.
typedef enum TypeCategory {
    CATEGORY_DYNAMIC,  // any, unknown, or a mixed union
    CATEGORY_NOTHING,  // void, undefined, null, never
    CATEGORY_NUMBER,   // numeric enums too
    CATEGORY_STRING,
    CATEGORY_BOOLEAN,
    CATEGORY_ARRAY,  // tuples too
    CATEGORY_BUFFER,
    CATEGORY_INSTANCE,  // of one class or its subclasses
    CATEGORY_FUNCTION,
    CATEGORY_STATICS,     // a namespace, enum or class itself
    CATEGORY_STRUCTURAL,  // an interface (Image is one) or an object type
} TypeCategory;

TypeCategory type_category(Checker *checker, Type *type);

static inline bool is_scalar_category(TypeCategory category) {
    return category == CATEGORY_NUMBER || category == CATEGORY_STRING || category == CATEGORY_BOOLEAN;
}

// The class of CATEGORY_INSTANCE; the namespace, enum or class of CATEGORY_STATICS; the interface, where the type is
// a single one; the built-in interface of a number, string, boolean, array or Buffer. Otherwise NULL.
Symbol *type_symbol(Checker *checker, Type *type);

// The member that `value.name` would mean in `from` (NULL: in the library), inherited ones included, or NULL.
Symbol *find_member(Checker *checker, Type *type, const Name *name, const Source *from);

// What indexing with a number gives, or NULL.
Type *element_type(Checker *checker, Type *type);

// Of a variable, parameter, field, accessor or function.
Type *symbol_type(Checker *checker, Symbol *symbol);

// What a call of the function gives, or what the variable or field holds.
Type *declared_result(Checker *checker, Node *declaration);

const char *type_text(Checker *checker, Type *type);

// NULL if it extends nothing.
Symbol *base_class(Checker *checker, Symbol *class_symbol);

// What a variable or field annotated `int8` to `uint32` can hold. For any other, `bits` is 0.
typedef struct IntegerFormat {
    int bits;
    bool is_signed;
} IntegerFormat;

IntegerFormat declared_integer_format(Checker *checker, const Symbol *symbol);

// The value of an enum member, or of a `const` whose initialiser folds. Otherwise FOLDED_NONE.
Folded symbol_constant(Checker *checker, Symbol *symbol);

// Folds literals, such symbols, and operators on them. An expression that folds has no effects.
Folded expression_constant(Checker *checker, Node *expression);
