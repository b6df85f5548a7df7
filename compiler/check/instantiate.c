// Instantiation: puts types in the place of type parameters. The members of the result are worked out on demand, so
// recursive types cost nothing until they are looked into.
#include "compiler/check/checker.h"

const Mapper *new_mapper(Checker *checker, TypeList from, TypeList to, const Mapper *next) {
    if (!from.count) return next;
    Mapper mapper = {from, to, next};
    return arena_copy(checker->arena, &mapper, sizeof mapper);
}

// From the type parameters around the node that `type` was made from, to their values in `type`.
const Mapper *origin_mapper(Checker *checker, const Type *type) {
    return type->origin == type ? NULL : new_mapper(checker, type->origin->parts, type->parts, NULL);
}

static Type *map_parameter(Type *parameter, const Mapper *mapper) {
    for (; mapper; mapper = mapper->next) {
        FOR_EACH (Type *, from, mapper->from) {
            if (from == parameter) return mapper->to.items[from_index];
        }
    }
    return parameter;
}

static Type *instantiate_record(Checker *checker, Type *type, const Mapper *mapper) {
    Shape *shape = NEW(checker->arena, Shape);
    FOR_EACH (Property *, property, type->shape->properties) {
        Property copy = *property;
        copy.type = instantiate(checker, property->type, mapper);
        add_property(checker, shape, copy);
    }
    if (type->shape->string_index) shape->string_index = instantiate(checker, type->shape->string_index, mapper);
    return record_type(checker, shape, type->is_fresh);
}

static Type *instantiate_parts(Checker *checker, Type *type, const Mapper *mapper) {
    TypeList parts = {NEW_ARRAY(checker->arena, Type *, type->parts.count), type->parts.count, type->parts.count};
    bool changed = false;
    FOR_EACH (Type *, part, type->parts) {
        parts.items[part_index] = instantiate(checker, part, mapper);
        changed |= parts.items[part_index] != part;
    }
    if (!changed) return type;
    switch (type->kind) {
    case TYPE_UNION: return union_type(checker, parts);
    case TYPE_INTERSECTION: return intersection_type(checker, parts);
    case TYPE_KEYOF: return keyof_type(checker, parts.items[0]);
    case TYPE_INDEXED: {
        Type *indexed = indexed_type(checker, parts.items[0], parts.items[1]);
        return indexed ? indexed : checker->any;
    }
    default: break;
    }
    Type *result = intern_type(checker, (Type){.kind = type->kind,
                                               .is_fresh = type->is_fresh,
                                               .is_readonly = type->is_readonly,
                                               .has_rest = type->has_rest,
                                               .required_count = type->required_count,
                                               .symbol = type->symbol,
                                               .node = type->node,
                                               .parts = parts,
                                               .origin = type->origin});
    if (type->kind == TYPE_CONDITIONAL) return evaluate_conditional(checker, result);
    return type->kind == TYPE_MAPPED ? evaluate_mapped(checker, result) : result;
}

Type *instantiate(Checker *checker, Type *type, const Mapper *mapper) {
    if (!mapper || !type->is_generic) return type;
    if (type->kind == TYPE_PARAMETER) return map_parameter(type, mapper);
    if (checker->instantiation_depth == MAX_INSTANTIATION_DEPTH || checker->instantiation_count == MAX_INSTANTIATIONS) {
        if (!checker->limit_reported) {
            report_error(checker->log, checker->statement ? name_span(checker->statement) : (Span){0},
                         "a type here is too deep or too large, and possibly infinite");
            report_help(checker->log, "instantiations may nest %d deep, and a statement may need %d of them",
                        MAX_INSTANTIATION_DEPTH, MAX_INSTANTIATIONS);
        }
        checker->limit_reported = true;
        return checker->any;
    }
    checker->instantiation_count++;
    checker->instantiation_depth++;
    Type *result = type->kind == TYPE_RECORD ? instantiate_record(checker, type, mapper)
                                             : instantiate_parts(checker, type, mapper);
    checker->instantiation_depth--;
    return result;
}

static Signature *derive_signature(Checker *checker, Signature *origin, const Mapper *mapper) {
    Signature *signature = NEW(checker->arena, Signature);
    *signature = (Signature){.declaration = origin->declaration,
                             .parameters = origin->parameters,
                             .required_count = origin->required_count,
                             .has_rest = origin->has_rest,
                             .origin = origin,
                             .mapper = mapper};
    return signature;
}

// The signature's own type parameters are replaced by copies, since the mapper's results may mention the originals.
Signature *instantiate_signature(Checker *checker, Signature *signature, const Mapper *mapper) {
    if (!mapper) return signature;
    TypeList copies = {0};
    FOR_EACH (Type *, parameter, signature->type_parameters) {
        Type *copy = new_type(checker, TYPE_PARAMETER);
        copy->is_generic = true;
        copy->symbol = parameter->symbol;
        copy->origin = parameter;
        PUSH(checker->arena, copies, copy);
    }
    mapper = new_mapper(checker, signature->type_parameters, copies, mapper);
    FOR_EACH (Type *, copy, copies) copy->mapper = mapper;
    Signature *result = derive_signature(checker, signature, mapper);
    result->type_parameters = copies;
    return result;
}

Signature *apply_type_arguments(Checker *checker, Signature *signature, TypeList arguments) {
    if (!signature->type_parameters.count) return signature;
    return derive_signature(checker, signature, new_mapper(checker, signature->type_parameters, arguments, NULL));
}

// What a type parameter extends: `unknown` if it does not say.
Type *constraint_of(Checker *checker, Type *type) {
    if (type->constraint) return type->constraint;
    type->constraint = basic_type(checker, TYPE_UNKNOWN);
    if (type->origin)
        return type->constraint = instantiate(checker, constraint_of(checker, type->origin), type->mapper);
    FOR_EACH (Node *, node, type->symbol->declarations) {
        if (node->kind != NODE_TYPE_PARAMETER || !node->type_parameter.constraint) continue;
        Type *constraint = type_from_node(checker, node->type_parameter.constraint), *end = constraint;
        while (end->kind == TYPE_PARAMETER && end != type) end = constraint_of(checker, end);
        if (end == type)
            ERROR_AT_NAME(checker, node, "type parameter '%s' extends itself", node->name->text);
        else
            type->constraint = constraint;
    }
    return type->constraint;
}

static Type *bound_within(Checker *checker, Type *type, int depth) {
    if (!type->is_generic) return type;
    if (depth == 0) return checker->any;
    switch (type->kind) {
    case TYPE_PARAMETER: return bound_within(checker, constraint_of(checker, type), depth - 1);
    case TYPE_KEYOF: return checker->string;
    case TYPE_CONDITIONAL: return checker->any;
    case TYPE_MAPPED: return mapped_bound(checker, type);
    case TYPE_INDEXED: {
        Type *object = bound_within(checker, type->parts.items[0], depth - 1);
        Type *index = bound_within(checker, type->parts.items[1], depth - 1);
        Type *found = indexed_type(checker, object, index);
        return found ? bound_within(checker, found, depth - 1) : checker->any;
    }
    case TYPE_UNION: {
        TypeList parts = {0};
        FOR_EACH (Type *, part, type->parts) PUSH(checker->arena, parts, bound_within(checker, part, depth - 1));
        return union_type(checker, parts);
    }
    default: return type;
    }
}

// A type that is not deferred, and holds whatever `type` may turn out to be.
Type *upper_bound(Checker *checker, Type *type) {
    enum { MAX_CONSTRAINT_CHAIN = 8 };
    return bound_within(checker, type, MAX_CONSTRAINT_CHAIN);
}
