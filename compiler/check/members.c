// What a type offers: its properties, signatures and index signatures, inherited ones included.
#include "compiler/check/checker.h"

static Type *builtin_instance(Checker *checker, Builtin builtin) {
    return declared_type(checker, checker->builtins[builtin]);
}

// NULL beyond its end.
Type *tuple_element(const Type *tuple, int index) {
    if (index >= 0 && index < tuple->parts.count) return tuple->parts.items[index];
    return tuple->has_rest && index >= 0 ? LAST(tuple->parts) : NULL;
}

static Type *tuple_as_array(Checker *checker, Type *tuple) {
    if (tuple->is_fresh) return widen(checker, tuple);
    return array_type(checker, tuple->parts.count ? union_type(checker, tuple->parts) : checker->any);
}

// An array literal as an array of exactly what it holds, where its apparent type would widen that.
Type *unwidened_array(Checker *checker, Type *type) {
    bool is_literal = type->kind == TYPE_TUPLE && type->is_fresh && type->parts.count;
    return is_literal ? array_type(checker, union_type(checker, type->parts)) : type;
}

// The methods of `A[] | B[]` are taken as those of `(A | B)[]`.
static Type *merge_arrays(Checker *checker, Type *type) {
    TypeList elements = {0};
    FOR_EACH (Type *, part, type->parts) {
        if (part->kind != TYPE_TUPLE && !is_array(checker, part)) return type;
        PUSH(checker->arena, elements, apparent_type(checker, part)->parts.items[0]);
    }
    return array_type(checker, union_type(checker, elements));
}

// The type whose members a value of `type` has: String for a string, the constraint for a type parameter.
Type *apparent_type(Checker *checker, Type *type) {
    type = upper_bound(checker, type);
    switch (type->kind) {
    case TYPE_TUPLE: return tuple_as_array(checker, type);
    case TYPE_UNION: return merge_arrays(checker, type);
    case TYPE_NUMBER:
    case TYPE_STRING:
    case TYPE_BOOLEAN:
    case TYPE_LITERAL:
    case TYPE_ENUM:
    case TYPE_ENUM_MEMBER: {
        TypeCategory category = type_category(checker, type);
        if (category == CATEGORY_STRING) return builtin_instance(checker, BUILTIN_STRING);
        return builtin_instance(checker, category == CATEGORY_BOOLEAN ? BUILTIN_BOOLEAN : BUILTIN_NUMBER);
    }
    default: return type;
    }
}

static const Mapper *argument_mapper(Checker *checker, const Type *instance, const Mapper *next) {
    return new_mapper(checker, declared_type(checker, instance->symbol)->parts, instance->parts, next);
}

static Type *base_of(Checker *checker, const Type *instance, Type *base) {
    return base->is_generic ? instantiate(checker, base, argument_mapper(checker, instance, NULL)) : base;
}

// Finds the first of `type` and its bases that is `ancestor`, or if that is NULL, that declares `name`.
static Type *search_bases(Checker *checker, Type *type, const Symbol *ancestor, const Name *name, int visit) {
    if (type->kind != TYPE_INSTANCE) return name && find_property(checker, type, name) ? type : NULL;
    Symbol *symbol = type->symbol;
    if (ancestor ? symbol == ancestor : symbol_table_get(&symbol->members, name) != NULL) return type;
    if (symbol->facts->visit == visit) return NULL;
    symbol->facts->visit = visit;
    TypeList bases = base_types(checker, symbol);
    FOR_EACH (Type *, base, bases) {
        Type *found = search_bases(checker, base_of(checker, type, base), ancestor, name, visit);
        if (found) return found;
    }
    return NULL;
}

// The instance as one of `ancestor`, with the type arguments that it passes up; NULL if it does not extend that.
Type *as_ancestor(Checker *checker, Type *instance, const Symbol *ancestor) {
    return search_bases(checker, instance, ancestor, NULL, ++checker->visit_count);
}

static Property *new_property(Checker *checker, Property property) {
    return arena_copy(checker->arena, &property, sizeof property);
}

static Property *declared_property(Checker *checker, Symbol *symbol, const Name *name, const Mapper *mapper) {
    if (!symbol) return NULL;
    unsigned flags = symbol->flags;
    if ((flags & SYMBOL_ACCESSOR) == SYMBOL_GETTER) flags |= SYMBOL_READONLY;
    return new_property(checker, (Property){.name = name, .flags = flags, .symbol = symbol, .mapper = mapper});
}

static Property *instance_property(Checker *checker, Type *instance, Type *receiver, const Name *name) {
    Type *owner = search_bases(checker, instance, NULL, name, ++checker->visit_count);
    if (!owner || owner->kind != TYPE_INSTANCE) return owner ? find_property(checker, owner, name) : NULL;
    TypeList from = one_type(checker, this_type_of(checker, owner->symbol)), to = one_type(checker, receiver);
    const Mapper *mapper = argument_mapper(checker, owner, new_mapper(checker, from, to, NULL));
    return declared_property(checker, symbol_table_get(&owner->symbol->members, name), name, mapper);
}

static Property *union_property(Checker *checker, Type *type, const Name *name) {
    Property merged = {.name = name};
    TypeList types = {0};
    bool is_declared = false, is_shared = true;
    FOR_EACH (Type *, part, type->parts) {
        Property *property = find_property(checker, part, name);
        Type *index = property ? NULL : shape_of(checker, part)->string_index;
        // Object literals side by side, as in [{a: 1}, {a: 2, b: 3}], read each other's properties as undefined.
        if (!property && !index && part->kind != TYPE_RECORD) return NULL;
        is_shared &= property && (!is_declared || merged.symbol == property->symbol);
        is_declared |= property != NULL;
        merged.flags |= property ? property->flags : SYMBOL_OPTIONAL;
        if (property) merged.symbol = property->symbol;
        if (property || index) PUSH(checker->arena, types, property ? property_type(checker, property) : index);
    }
    if (!is_declared) return NULL;
    if (!is_shared) merged.symbol = NULL;
    merged.type = union_type(checker, types);
    return new_property(checker, merged);
}

static Property *intersection_property(Checker *checker, Type *type, const Name *name) {
    Property *first = NULL;
    TypeList types = {0};
    unsigned common = SYMBOL_OPTIONAL | SYMBOL_READONLY;
    FOR_EACH (Type *, part, type->parts) {
        // In a member of one part, the type `this` is the whole.
        Property *property = part->kind == TYPE_INSTANCE ? instance_property(checker, part, type, name) : NULL;
        if (!property) property = find_property(checker, part, name);
        if (!property ||
            (first && property->symbol && property->symbol->container == checker->builtins[BUILTIN_OBJECT]))
            continue;
        if (!first || is_class_instance(part)) first = property;
        common &= property->flags;
        PUSH(checker->arena, types, property_type(checker, property));
    }
    if (types.count <= 1) return first;
    return new_property(checker, (Property){.name = name,
                                            .flags = (first->flags & ~(SYMBOL_OPTIONAL | SYMBOL_READONLY)) | common,
                                            .symbol = first->symbol,
                                            .type = intersection_type(checker, types)});
}

static Property *own_property(Checker *checker, Type *type, Type *receiver, const Name *name) {
    switch (type->kind) {
    case TYPE_INSTANCE: return instance_property(checker, type, receiver, name);
    case TYPE_OBJECT: {
        Symbol *member = type->node->kind == NODE_OBJECT_TYPE ? symbol_table_get(&type->symbol->members, name) : NULL;
        return member ? declared_property(checker, member, name, origin_mapper(checker, type)) : NULL;
    }
    case TYPE_STATICS: {
        const Source program = {0};
        return declared_property(checker, find_export(checker, type->symbol, name, MEANING_VALUE, &program), name,
                                 NULL);
    }
    case TYPE_RECORD:
    case TYPE_MAPPED: return table_get(&shape_of(checker, type)->by_name, name);
    case TYPE_UNION: return union_property(checker, type, name);
    case TYPE_INTERSECTION: return intersection_property(checker, type, name);
    default: return NULL;
    }
}

// A tuple's elements are its properties "0", "1" and so on.
static Property *element_property(Checker *checker, const Type *tuple, const Name *name) {
    char *end;
    long index = strtol(name->text, &end, 10);
    if (end == name->text || *end || index < 0 || index >= tuple->required_count) return NULL;
    return new_property(
        checker, (Property){.name = name, .flags = SYMBOL_FIELD | SYMBOL_NUMBERED, .type = tuple->parts.items[index]});
}

// The members that every function or every object has.
static Property *universal_property(Checker *checker, Type *type, const Name *name) {
    if ((type_is(type, IS_BASIC) && type->kind != TYPE_NON_PRIMITIVE) || type->kind == TYPE_UNION) return NULL;
    Property *property = NULL;
    if (symbol_table_get(&checker->builtins[BUILTIN_FUNCTION]->members, name) && shape_of(checker, type)->calls.count)
        property = instance_property(checker, builtin_instance(checker, BUILTIN_FUNCTION), type, name);
    return property ? property : instance_property(checker, builtin_instance(checker, BUILTIN_OBJECT), type, name);
}

// As the program sees it, or NULL.
Property *find_property(Checker *checker, Type *type, const Name *name) {
    uint64_t key = pair_key(type->id, name->id);
    Property *property = table_find(&checker->properties, key);
    if (property) return property;
    Type *apparent = apparent_type(checker, type);
    if (apparent->kind == TYPE_UNKNOWN && type != apparent) apparent = builtin_instance(checker, BUILTIN_OBJECT);
    if (type->kind == TYPE_TUPLE) property = element_property(checker, type, name);
    if (!property) property = own_property(checker, apparent, type->is_fresh ? apparent : type, name);
    if (!property) property = universal_property(checker, apparent, name);
    if (property) table_insert(checker->arena, &checker->properties, key, property);
    return property;
}

// The library goes on seeing its own declaration of something that the program declares again.
Property *property_seen_from(Checker *checker, Property *property, const Source *from) {
    if (!property || !property->symbol || !property->symbol->outer || (from && !from->is_library)) return property;
    return declared_property(checker, property->symbol->outer, property->name, property->mapper);
}

Type *property_type(Checker *checker, Property *property) {
    if (property->type) return property->type;
    Type *type = property->pattern ? property->pattern : symbol_type(checker, property->symbol);
    type = instantiate(checker, type, property->mapper);
    if (property->pattern || property->symbol->facts->type) property->type = type;  // or it is still being inferred
    return type;
}

static void add_signatures(Checker *checker, SignatureList *list, SignatureList more, const Mapper *mapper) {
    FOR_EACH (Signature *, signature, more)
        PUSH(checker->arena, *list, instantiate_signature(checker, signature, mapper));
}

static void add_declared_shape(Checker *checker, Shape *shape, const Symbol *symbol, const Mapper *mapper) {
    NodeList nodes = symbol->facts->signatures;
    add_signatures(checker, &shape->calls, overloads_of(checker, nodes, NODE_CALL_SIGNATURE), mapper);
    add_signatures(checker, &shape->constructs, overloads_of(checker, nodes, NODE_CONSTRUCT_SIGNATURE), mapper);
    FOR_EACH (Node *, node, nodes) {
        if (node->kind != NODE_INDEX_SIGNATURE || !node->function.parameters.count) continue;
        Signature *signature = signature_of(checker, node);
        bool is_number = type_category(checker, parameter_type(checker, signature, 0)) == CATEGORY_NUMBER;
        Type **index = is_number ? &shape->number_index : &shape->string_index;
        if (!*index) *index = instantiate(checker, result_type(checker, signature), mapper);
    }
}

static void inherit_shape(Checker *checker, Shape *shape, Type *base) {
    const Shape *inherited = shape_of(checker, base);
    add_signatures(checker, &shape->calls, inherited->calls, NULL);
    add_signatures(checker, &shape->constructs, inherited->constructs, NULL);
    if (!shape->string_index) shape->string_index = inherited->string_index;
    if (!shape->number_index) shape->number_index = inherited->number_index;
}

static void fill_object_shape(Checker *checker, Type *type, Shape *shape) {
    const Mapper *mapper = origin_mapper(checker, type);
    Node *node = type->node;
    if (node->kind == NODE_OBJECT_TYPE) {
        add_declared_shape(checker, shape, type->symbol, mapper);
    } else if (type->symbol) {
        add_signatures(checker, &shape->calls, overloads_of(checker, type->symbol->declarations, node->kind), mapper);
    } else {
        SignatureList *list = node->kind == NODE_CONSTRUCTOR_TYPE ? &shape->constructs : &shape->calls;
        PUSH(checker->arena, *list, instantiate_signature(checker, signature_of(checker, node), mapper));
    }
}

// A union can be indexed if all its parts can. Calling one is left to call.c.
static void fill_union_shape(Checker *checker, Type *type, Shape *shape) {
    TypeList by_string = {0}, by_number = {0};
    FOR_EACH (Type *, part, type->parts) {
        const Shape *other = shape_of(checker, part);
        if (other->string_index) PUSH(checker->arena, by_string, other->string_index);
        if (other->number_index) PUSH(checker->arena, by_number, other->number_index);
    }
    if (by_string.count == type->parts.count) shape->string_index = union_type(checker, by_string);
    if (by_number.count == type->parts.count) shape->number_index = union_type(checker, by_number);
}

// An enum's object leads from each number back to its member's name, but not from a string.
static bool has_reverse_lookup(Checker *checker, const Symbol *symbol) {
    if (!(symbol->flags & SYMBOL_ENUM)) return false;
    FOR_EACH (Symbol *, member, symbol->exports.list)
        if (member->flags & SYMBOL_ENUM_MEMBER && symbol_constant(checker, member).kind != FOLDED_STRING) return true;
    return false;
}

Shape *shape_of(Checker *checker, Type *type) {
    if (type->shape) return type->shape;
    Type *apparent = apparent_type(checker, type);
    if (apparent != type) return type->shape = shape_of(checker, apparent);
    Shape *shape = type->shape = NEW(checker->arena, Shape);
    Symbol *symbol = type->symbol;
    if (type->kind == TYPE_INSTANCE) {
        add_declared_shape(checker, shape, symbol, argument_mapper(checker, type, NULL));
        TypeList bases = base_types(checker, symbol);
        FOR_EACH (Type *, base, bases) inherit_shape(checker, shape, base_of(checker, type, base));
    } else if (type->kind == TYPE_STATICS) {
        shape->calls = overloads_of(checker, symbol->declarations, NODE_FUNCTION);
        if (symbol->flags & SYMBOL_CLASS) shape->constructs = constructors_of(checker, symbol);
        if (has_reverse_lookup(checker, symbol)) shape->number_index = checker->string;
    } else if (type->kind == TYPE_INTERSECTION) {
        FOR_EACH (Type *, part, type->parts) inherit_shape(checker, shape, part);
    } else if (type->kind == TYPE_OBJECT) {
        fill_object_shape(checker, type, shape);
    } else if (type->kind == TYPE_MAPPED) {
        fill_mapped_shape(checker, type, shape);
    } else if (type->kind == TYPE_UNION) {
        fill_union_shape(checker, type, shape);
    }
    return shape;
}

static void list_property(Checker *checker, Type *type, Table *listed, const Name *name) {
    Property *property = table_get(listed, name) ? NULL : find_property(checker, type, name);
    if (!property) return;
    table_put(checker->arena, listed, name, property);
    PUSH(checker->arena, type->shape->properties, property);
}

PropertyList properties_of(Checker *checker, Type *type) {
    type = apparent_type(checker, type);
    Shape *shape = shape_of(checker, type);
    if (shape->has_properties || type->kind == TYPE_MAPPED) return shape->properties;
    shape->has_properties = true;
    Table listed = {0};
    SymbolList own = {0};
    TypeList others = {0};
    if (type->kind == TYPE_STATICS)
        own = exports_of(checker, type->symbol);
    else if (type->symbol)
        own = type->symbol->members.list;
    if (type->kind == TYPE_INSTANCE) others = base_types(checker, type->symbol);
    if (type->kind == TYPE_UNION || type->kind == TYPE_INTERSECTION) others = type->parts;
    FOR_EACH (Symbol *, symbol, own) list_property(checker, type, &listed, symbol->name);
    FOR_EACH (Type *, other, others) {
        PropertyList properties = properties_of(checker, other);
        FOR_EACH (Property *, property, properties) list_property(checker, type, &listed, property->name);
    }
    return shape->properties;
}
