// Types, and the operations on them that need no syntax. Null and undefined belong to every type, as in TypeScript
// without strict null checks, so unions never list them.
//
// Types are interned, except fresh arrays and objects, so the same type is the same pointer.
#pragma once

#include "compiler/check/check.h"
#include "compiler/syntax/tree.h"

typedef enum TypeKind {
    TYPE_ANY,  // also what a mistake gives, so that one mistake has one message
    TYPE_UNKNOWN,
    TYPE_NEVER,
    TYPE_VOID,
    TYPE_UNDEFINED,
    TYPE_NULL,
    TYPE_NUMBER,
    TYPE_STRING,
    TYPE_BOOLEAN,
    TYPE_NON_PRIMITIVE,  // `object`

    TYPE_LITERAL,       // value
    TYPE_ENUM,          // symbol
    TYPE_ENUM_MEMBER,   // symbol
    TYPE_INSTANCE,      // symbol, with the type arguments as parts: a class or an interface, arrays included
    TYPE_TUPLE,         // parts
    TYPE_OBJECT,        // node: an object type, or a function; symbol, if it has members or overloads
    TYPE_RECORD,        // shape: the type of an object literal
    TYPE_STATICS,       // symbol: a class, enum or namespace as a value
    TYPE_UNION,         // parts, sorted by id
    TYPE_INTERSECTION,  // parts
    TYPE_MAPPED,        // node

    TYPE_PARAMETER,    // symbol; for the type `this`, the class or interface
    TYPE_KEYOF,        // one part
    TYPE_INDEXED,      // two parts
    TYPE_CONDITIONAL,  // node

    TYPE_KIND_COUNT
} TypeKind;

typedef enum TypeTrait {
    IS_BASIC = 1 << 0,      // the kind has only one type
    IS_TOP = 1 << 1,        // every value belongs to it
    IS_VALUELESS = 1 << 2,  // it holds at most null and undefined
    IS_PRIMITIVE = 1 << 3,  // no value of it is an object, and it excludes other such types
    IS_COMPOUND = 1 << 4,   // it has members or parts of its own
    IS_DEFERRED = 1 << 5,   // it is known only after instantiation
} TypeTrait;

static inline unsigned type_traits(TypeKind kind) {
    switch (kind) {
    case TYPE_ANY:
    case TYPE_UNKNOWN: return IS_BASIC | IS_TOP;
    case TYPE_NEVER: return IS_BASIC | IS_VALUELESS;
    case TYPE_VOID:
    case TYPE_UNDEFINED:
    case TYPE_NULL: return IS_BASIC | IS_VALUELESS | IS_PRIMITIVE;
    case TYPE_NUMBER:
    case TYPE_STRING:
    case TYPE_BOOLEAN: return IS_BASIC | IS_PRIMITIVE;
    case TYPE_NON_PRIMITIVE: return IS_BASIC;
    case TYPE_LITERAL:
    case TYPE_ENUM:
    case TYPE_ENUM_MEMBER: return IS_PRIMITIVE;
    case TYPE_INSTANCE:
    case TYPE_TUPLE:
    case TYPE_OBJECT:
    case TYPE_RECORD:
    case TYPE_STATICS:
    case TYPE_UNION:
    case TYPE_INTERSECTION:
    case TYPE_MAPPED: return IS_COMPOUND;
    case TYPE_PARAMETER:
    case TYPE_KEYOF:
    case TYPE_INDEXED:
    case TYPE_CONDITIONAL: return IS_COMPOUND | IS_DEFERRED;
    case TYPE_KIND_COUNT: break;
    }
    BUG("no type has the kind %d", kind);
}

typedef LIST(Type *) TypeList;
typedef struct Shape Shape;

// A simultaneous substitution for type parameters. One that is not in `from` is looked up in `next`.
typedef struct Mapper {
    TypeList from, to;
    const struct Mapper *next;
} Mapper;

struct Type {
    TypeKind kind;
    int id;
    bool is_generic;  // may mention a type parameter
    // It is, or holds, the type of a literal as written, which widens when a variable takes it: 1 to number, and
    // the tuple [1, 2] to number[]. So an expression's type need not depend on what is expected of it.
    bool is_fresh;
    bool is_readonly;    // an array or a tuple. It is checked where one is changed, not where one is passed on
    bool is_this;        // TYPE_PARAMETER
    bool has_rest;       // TYPE_TUPLE: the last part stands for any number of elements
    int required_count;  // TYPE_TUPLE
    Symbol *symbol;
    Node *node;
    // For the kinds made from a node, `parts` are the values of the type parameters in scope there, and `origin` is
    // the type whose parts are those parameters themselves.
    TypeList parts;
    Type *origin;
    Folded value;
    Type *regular;         // a literal or enum member that does not widen; itself for any other type
    Type *constraint;      // TYPE_PARAMETER: see constraint_of
    const Mapper *mapper;  // TYPE_PARAMETER: applies to its constraint, if its signature was instantiated
    const Symbol *alias;   // for messages
    Shape *shape;
    Type *same_hash;
};

typedef struct Property {
    const Name *name;
    unsigned flags;  // SymbolFlag
    Symbol *symbol;  // NULL unless there is one declaration to point to
    // See property_type: `pattern`, or else the symbol's type, seen through the mapper.
    Type *pattern;
    const Mapper *mapper;
    Type *type;
} Property;

typedef LIST(Property *) PropertyList;

typedef struct Signature Signature;
struct Signature {
    Node *declaration;  // NULL for the constructor of a class that declares none
    NodeList parameters;
    int required_count;
    bool has_rest;
    TypeList type_parameters;
    Signature *origin;  // if this is an instantiation; its types are the origin's, seen through the mapper
    const Mapper *mapper;
    Type **parameter_types;  // filled on demand
    Type *result;            // likewise
    Type *expected_result;   // of a function expression, from its context
    bool is_inferring;
};

typedef LIST(Signature *) SignatureList;

// What can be done with a value, besides naming a member.
struct Shape {
    SignatureList calls, constructs;
    Type *string_index, *number_index;
    PropertyList properties;  // see properties_of
    bool has_properties;
    Table by_name;  // records and mapped types only
};

// type.c
Type *new_type(Checker *checker, TypeKind kind);
Type *basic_type(const Checker *checker, TypeKind kind);
Type *intern_type(Checker *checker, Type model);
Type *literal_type(Checker *checker, Folded value);
Type *fresh_type(Checker *checker, Type *type);
Type *instance_type(Checker *checker, Symbol *symbol, TypeList arguments);
Type *array_type(Checker *checker, Type *element);
Type *tuple_type(Checker *checker, TypeList parts, int required_count, bool has_rest);
Type *readonly_type(Checker *checker, Type *type);
Type *record_type(Checker *checker, Shape *shape, bool is_fresh);
Type *union_type(Checker *checker, TypeList parts);
Type *either_type(Checker *checker, Type *first, Type *second);
Type *intersection_type(Checker *checker, TypeList parts);
TypeList one_type(Checker *checker, Type *type);
TypeList type_pair(Checker *checker, Type *first, Type *second);
TypeList union_parts(Type *const *type);
bool union_has(const Type *type, const Type *part);
void add_property(Checker *checker, Shape *shape, Property property);
bool is_array(const Checker *checker, const Type *type);
Type *primitive_of(Checker *checker, Type *type);
Type *enum_as_union(Checker *checker, Type *type);

// Whether it has any of the traits.
static inline bool type_is(const Type *type, TypeTrait traits) { return type_traits(type->kind) & traits; }

static inline bool is_nullish(const Type *type) { return type->kind == TYPE_NULL || type->kind == TYPE_UNDEFINED; }
static inline bool is_unit(const Type *type) { return type->kind == TYPE_LITERAL || type->kind == TYPE_ENUM_MEMBER; }
static inline bool is_empty_literal(const Type *type) {
    return type->kind == TYPE_TUPLE && type->is_fresh && !type->parts.count;
}
static inline bool is_deferred(const Type *type) { return type_is(type, IS_DEFERRED); }
// Whether its properties may stand for an index signature. Those of a class or an interface may not, as it may gain
// more.
static inline bool has_implicit_index(const Type *type) {
    return type_is(type, IS_COMPOUND) && type->kind != TYPE_INSTANCE;
}
static inline bool is_class_instance(const Type *type) {
    return type->kind == TYPE_INSTANCE && type->symbol->flags & SYMBOL_CLASS;
}

// widen.c
Type *widen(Checker *checker, Type *type);
Type *widen_toward(Checker *checker, Type *type, Type *expected);
Type *widen_containers(Checker *checker, Type *type);
Type *false_among(const Type *type);
Type *freeze(Checker *checker, Type *type);
Type *expected_element(Checker *checker, Type *expected, int index);
Type *expected_property(Checker *checker, Type *expected, const Name *name);

// instantiate.c
const Mapper *new_mapper(Checker *checker, TypeList from, TypeList to, const Mapper *next);
const Mapper *origin_mapper(Checker *checker, const Type *type);
Type *instantiate(Checker *checker, Type *type, const Mapper *mapper);
Signature *instantiate_signature(Checker *checker, Signature *signature, const Mapper *mapper);
Signature *apply_type_arguments(Checker *checker, Signature *signature, TypeList arguments);
Type *constraint_of(Checker *checker, Type *type);
Type *upper_bound(Checker *checker, Type *type);

// computed.c
Type *keyof_type(Checker *checker, Type *type);
Type *indexed_type(Checker *checker, Type *object, Type *index);
Type *evaluate_conditional(Checker *checker, Type *type);
Type *evaluate_mapped(Checker *checker, Type *type);
Type *mapped_bound(Checker *checker, Type *type);
Type *mapped_keys(Checker *checker, Type *type);
void fill_mapped_shape(Checker *checker, Type *type, Shape *shape);
const Name *key_name(Checker *checker, Type *key);

// members.c
Type *apparent_type(Checker *checker, Type *type);
Property *find_property(Checker *checker, Type *type, const Name *name);
Property *property_seen_from(Checker *checker, Property *property, const Source *from);
Type *property_type(Checker *checker, Property *property);
Shape *shape_of(Checker *checker, Type *type);
PropertyList properties_of(Checker *checker, Type *type);
Type *as_ancestor(Checker *checker, Type *instance, const Symbol *ancestor);
Type *unwidened_array(Checker *checker, Type *type);
Type *tuple_element(const Type *tuple, int index);

// relate.c
bool is_assignable(Checker *checker, Type *source, Type *target);
bool is_acceptable(Checker *checker, Type *source, Type *target);
bool is_comparable(Checker *checker, Type *first, Type *second);
const char *explain_mismatch(Checker *checker, Type *source, Type *target);

// infer.c
typedef struct Inference {
    TypeList parameters;
    struct Candidates *candidates;  // for each parameter
    Table visited;
    int depth;
} Inference;

Inference *new_inference(Checker *checker, TypeList parameters);
void infer_from(Checker *checker, Inference *inference, Type *source, Type *target);
void infer_from_expected(Checker *checker, Inference *inference, Type *expected, Type *result);
TypeList inferred_arguments(Checker *checker, Inference *inference);
