// Calls, `new` and tagged templates: chooses an overload and infers its type arguments.
//
// A function argument without annotations takes its parameters' types from the first overload that the other
// arguments fit, and keeps them.
#include "compiler/check/checker.h"

typedef struct Argument {
    Node *node;
    Type *type;      // given in advance for an item of a spread, or a template's strings
    bool is_spread;  // it stands for any number of values
    bool waits;      // it is checked after the others, whose types it may need
} Argument;

typedef struct Call {
    Checker *checker;
    Node *node;
    Type *expected;
    LIST(Argument) arguments;
    int first_spread;   // or the number of arguments
    bool must_be_sure;  // an argument does not fit merely because too little is known
} Call;

static void add_spread(Call *call, Node *node) {
    Checker *checker = call->checker;
    Type *type = check_expression(checker, node, NULL);
    if (type->kind != TYPE_TUPLE || type->has_rest) {
        PUSH(checker->arena, call->arguments,
             (Argument){node, iterated_type(checker, type, node->operand), true, false});
        return;
    }
    FOR_EACH (Type *, part, type->parts) PUSH(checker->arena, call->arguments, (Argument){node, part, false, false});
}

static void gather_arguments(Call *call) {
    Checker *checker = call->checker;
    bool is_template = call->node->kind == NODE_TAGGED_TEMPLATE;
    FOR_EACH (Node *, node, call->node->call.arguments) {
        if (is_template && node_index % 2 == 0) {
            check_expression(checker, node, NULL);
            if (!node_index)
                PUSH(checker->arena, call->arguments,
                     (Argument){node, array_type(checker, checker->string), false, false});
        } else if (node->kind == NODE_SPREAD) {
            add_spread(call, node);
        } else {
            PUSH(checker->arena, call->arguments, (Argument){node, NULL, false, is_context_sensitive(node)});
        }
    }
    while (call->first_spread < call->arguments.count && !call->arguments.items[call->first_spread].is_spread)
        call->first_spread++;
}

static Type *type_of(const Call *call, Argument argument, Type *expected) {
    return argument.type ? argument.type : check_expression(call->checker, argument.node, expected);
}

// A parameter of type void needs no argument.
static int required_count(Checker *checker, Signature *signature, int given) {
    int count = signature->required_count;
    while (count > given && parameter_type(checker, signature, count - 1)->kind == TYPE_VOID) count--;
    return count;
}

static bool has_arity(const Call *call, Signature *signature) {
    int written = call->node->call.type_arguments.count;
    if (written &&
        (written > signature->type_parameters.count || written < required_type_arguments(signature->type_parameters)))
        return false;
    return call->first_spread >= required_count(call->checker, signature, call->first_spread) &&
           (signature->has_rest || call->arguments.count <= signature->parameters.count);
}

static void report_arity(const Call *call, SignatureList signatures) {
    Checker *checker = call->checker;
    Node *node = call->node;
    int least = INT32_MAX, most = 0, given = call->arguments.count, written = node->call.type_arguments.count;
    FOR_EACH (Signature *, signature, signatures) {
        least = MIN(least, signature->required_count);
        most = MAX(most, signature->has_rest ? INT32_MAX : signature->parameters.count);
    }
    REQUIRE(most >= 0);
    if (call->first_spread < given) {
        ERROR_AT(checker, call->arguments.items[call->first_spread].node,
                 "a spread argument must be a tuple, or go to a rest parameter");
    } else if (given < least || given > most) {
        int bound = given < least ? least : most;
        Span span = given < least ? name_span(node->call.callee) : call->arguments.items[most].node->span;
        report_error(checker->log, span, "expected %s%d argument%s, but got %d",
                     least == most   ? ""
                     : given < least ? "at least "
                                     : "at most ",
                     bound, bound == 1 ? "" : "s", given);
        const Node *missing = given < least ? signatures.items[0]->parameters.items[given] : NULL;
        if (missing && missing->name)
            report_help(checker->log, "the argument for '%s' is missing", missing->name->text);
    } else if (written) {
        int count = signatures.items[0]->type_parameters.count;
        ERROR_AT(checker, node->call.type_arguments.items[0], "expected %d type argument%s, but got %d", count,
                 count == 1 ? "" : "s", written);
    } else {
        ERROR_AT_NAME(checker, node->call.callee, "no overload takes %d argument%s", given, given == 1 ? "" : "s");
    }
}

// Whether knowing what is expected could change the expression's type.
static bool heeds_context(Argument argument) {
    NodeKind kind = argument.node->kind;
    bool is_fixed =
        node_is(argument.node, IS_ATOM) || kind == NODE_TEMPLATE || kind == NODE_MEMBER || kind == NODE_INDEX;
    return !argument.type && !argument.node->type && !is_fixed;
}

// A rest parameter whose whole type is a type parameter takes its arguments as a tuple.
static void infer_rest(const Call *call, Signature *signature, Inference *inference) {
    Checker *checker = call->checker;
    int first = signature->parameters.count - 1;
    Type *rest = signature->has_rest ? parameter_type(checker, signature, first) : NULL;
    if (!rest || rest->kind != TYPE_PARAMETER || call->first_spread < call->arguments.count) return;
    TypeList parts = {0};
    REQUIRE(first >= 0);
    for (int i = first; i < call->arguments.count; i++)
        PUSH(checker->arena, parts, widen(checker, type_of(call, call->arguments.items[i], NULL)));
    infer_from(checker, inference, tuple_type(checker, parts, parts.count, false), rest);
}

// Checks either the arguments that wait or the others. `inference` is NULL if the signature is not generic.
static void check_arguments(const Call *call, Signature *signature, Inference *inference, bool waiting) {
    Checker *checker = call->checker;
    FOR_EACH (Argument, argument, call->arguments) {
        if (argument.waits != waiting) continue;
        Type *wanted = argument_type(checker, signature, argument_index), *expected = wanted;
        if (inference && wanted && wanted->is_generic && heeds_context(argument))
            expected =
                instantiate(checker, wanted,
                            new_mapper(checker, inference->parameters, inferred_arguments(checker, inference), NULL));
        Type *type = type_of(call, argument, expected);
        if (inference && wanted) infer_from(checker, inference, type, wanted);
    }
}

static bool may_take_function(Checker *checker, Type *type) {
    type = upper_bound(checker, type);
    FOR_EACH (Type *, part, union_parts(&type)) {
        TypeCategory category = type_category(checker, part);
        if (category == CATEGORY_DYNAMIC || category == CATEGORY_FUNCTION || shape_of(checker, part)->calls.count)
            return true;
    }
    return false;
}

// `any` is acceptable anywhere, and anything is acceptable as a type such as `keyof T` or `T[K]`.
static bool is_doubtful(Checker *checker, Type *given, Type *wanted) {
    if (given->kind == TYPE_ANY) return !type_is(wanted, IS_TOP);
    if (!is_deferred(wanted) || wanted->kind == TYPE_PARAMETER || is_deferred(given)) return false;
    Type *bound = upper_bound(checker, wanted);
    return type_is(bound, IS_TOP) || !is_assignable(checker, given, bound);
}

// Of an argument that is still waiting, only its being a function is known.
static bool arguments_fit(const Call *call, Signature *signature, bool with_waiting) {
    Checker *checker = call->checker;
    FOR_EACH (Argument, argument, call->arguments) {
        Type *wanted = argument_type(checker, signature, argument_index);
        if (argument.waits && !with_waiting) {
            if (is_function_node(argument.node) && !may_take_function(checker, wanted)) return false;
            continue;
        }
        Type *given = type_of(call, argument, wanted);
        if (call->must_be_sure && is_doubtful(checker, given, wanted)) return false;
        if (!is_acceptable(checker, given, wanted)) return false;
    }
    return true;
}

static Signature *as_inferred(const Call *call, Signature *signature, Inference *inference) {
    return inference ? apply_type_arguments(call->checker, signature, inferred_arguments(call->checker, inference))
                     : signature;
}

// Gives the signature with its type arguments. If `may_refuse`, gives NULL where the arguments do not fit.
static Signature *try_signature(const Call *call, Signature *signature, bool may_refuse) {
    Checker *checker = call->checker;
    NodeList written = call->node->call.type_arguments;
    Inference *inference = NULL;
    REQUIRE(signature);
    if (written.count) {
        signature = apply_type_arguments(checker, signature,
                                         complete_type_arguments(checker, signature->type_parameters, written));
    } else if (signature->type_parameters.count) {
        inference = new_inference(checker, signature->type_parameters);
        if (call->expected) infer_from_expected(checker, inference, call->expected, result_type(checker, signature));
    }
    check_arguments(call, signature, inference, false);
    if (may_refuse && !arguments_fit(call, as_inferred(call, signature, inference), false)) return NULL;
    check_arguments(call, signature, inference, true);
    if (inference) infer_rest(call, signature, inference);
    signature = as_inferred(call, signature, inference);
    return !may_refuse || arguments_fit(call, signature, true) ? signature : NULL;
}

static void require_arguments(const Call *call, Signature *signature) {
    FOR_EACH (Argument, argument, call->arguments) {
        Type *wanted = argument_type(call->checker, signature, argument_index);
        if (!require_type(call->checker, argument.node, type_of(call, argument, wanted), wanted)) return;
    }
}

static Signature *first_that_fits(Call call, SignatureList signatures, bool must_be_sure, Signature **declared) {
    call.must_be_sure = must_be_sure;
    FOR_EACH (Signature *, signature, signatures) {
        Signature *chosen = try_signature(&call, *declared = signature, signatures.count > 1);
        if (chosen) return chosen;
    }
    return NULL;
}

// NULL after an error.
static Signature *resolve(const Call *call, SignatureList signatures) {
    Checker *checker = call->checker;
    int error_count = checker->log->error_count;
    SignatureList candidates = {0};
    FOR_EACH (Signature *, signature, signatures)
        if (has_arity(call, signature)) PUSH(checker->arena, candidates, signature);
    if (!candidates.count) {
        report_arity(call, signatures);
        try_signature(call, signatures.items[0], false);
        return NULL;
    }
    Signature *declared, *chosen = first_that_fits(*call, candidates, true, &declared);
    if (!chosen) chosen = first_that_fits(*call, candidates, false, &declared);
    if (chosen) {
        if (call->node->call.type_arguments.count)
            check_type_arguments(checker, declared->type_parameters, call->node->call.type_arguments);
        require_arguments(call, chosen);
        return chosen;
    }
    require_arguments(call, try_signature(call, candidates.items[0], false));
    if (checker->log->error_count > error_count) report_help(checker->log, "no other overload fits either");
    return NULL;
}

static void require_constructible(Checker *checker, Node *node, const Type *callee, const Signature *signature) {
    if (callee->kind != TYPE_STATICS) return;
    if (node->kind == NODE_NEW && callee->symbol->flags & SYMBOL_ABSTRACT)
        ERROR_AT(checker, node, "cannot create an instance of the abstract class '%s'", callee->symbol->name->text);
    const Node *constructor = signature->declaration;
    if (constructor && constructor->flags & (NODE_PRIVATE | NODE_PROTECTED))
        require_access(checker, node->call.callee, "the constructor", constructor->parent->symbol,
                       constructor->flags & NODE_PRIVATE);
}

// The library's errors may be made without `new`.
static bool is_error_class(Checker *checker, const Type *type) {
    if (type->kind != TYPE_STATICS || !(type->symbol->flags & SYMBOL_CLASS) || !is_library_symbol(type->symbol))
        return false;
    const Symbol *base = base_class(checker, type->symbol);
    return name_is((base ? base : type->symbol)->name, "Error");
}

static SignatureList signatures_for(Checker *checker, const Node *node, Type *callee) {
    const Shape *shape = shape_of(checker, callee);
    if (node->kind == NODE_NEW)
        return callee->symbol == checker->builtins[BUILTIN_ARRAY] ? shape->calls : shape->constructs;
    if (node->call.callee->kind != NODE_SUPER)
        return is_error_class(checker, callee) ? shape->constructs : shape->calls;
    Type *base = base_types(checker, enclosing_member(node)->parent->symbol).items[0];
    SignatureList constructors = {0};
    FOR_EACH (Signature *, signature, shape->constructs)
        PUSH(checker->arena, constructors, apply_type_arguments(checker, signature, base->parts));
    return constructors;
}

static void report_uncallable(Checker *checker, const Node *node, Type *callee) {
    bool is_class = callee->kind == TYPE_STATICS && callee->symbol->flags & SYMBOL_CLASS;
    ERROR_AT_NAME(checker, node->call.callee, "a value of type '%s' cannot be %s",
                  type_text(checker, widen(checker, callee)),
                  node->kind == NODE_NEW ? "constructed with 'new'" : "called");
    if (is_class) report_help(checker->log, "did you mean 'new %s(...)'?", callee->symbol->name->text);
}

// Gives NULL if the callee is `any`, or after an error.
static Signature *call_one(const Call *call, Type *callee) {
    Checker *checker = call->checker;
    Node *node = call->node;
    if (callee->kind == TYPE_ANY || callee->symbol == checker->builtins[BUILTIN_FUNCTION]) return NULL;
    SignatureList signatures = signatures_for(checker, node, callee);
    if (!signatures.count) {
        report_uncallable(checker, node, callee);
        return NULL;
    }
    if (node->kind == NODE_NEW || node->call.callee->kind == NODE_SUPER)
        require_constructible(checker, node, callee, signatures.items[0]);
    return resolve(call, signatures);
}

// The parts of a union may differ in how many arguments they look at, so only those that can take these are asked.
static Type *call_union(const Call *call, Type *callee) {
    Checker *checker = call->checker;
    TypeList results = {0};
    FOR_EACH (Type *, part, callee->parts) {
        SignatureList signatures = signatures_for(checker, call->node, part);
        bool ignores_some = signatures.count == 1 && !signatures.items[0]->has_rest &&
                            signatures.items[0]->parameters.count < call->arguments.count;
        Signature *signature = ignores_some ? erase_signature(checker, signatures.items[0]) : call_one(call, part);
        if (!signature) return checker->any;
        Node **resolved = &call->node->call.resolved;
        *resolved = !part_index || *resolved == signature->declaration ? signature->declaration : NULL;
        PUSH(checker->arena, results, result_type(checker, signature));
    }
    return union_type(checker, results);
}

Type *check_call(Checker *checker, Node *node, Type *expected) {
    Type *callee = upper_bound(checker, check_expression(checker, node->call.callee, NULL)), *result = checker->any;
    check_annotations(checker, node->call.type_arguments);
    Call call = {.checker = checker, .node = node, .expected = expected};
    gather_arguments(&call);
    if (callee->kind == TYPE_UNION) {
        result = call_union(&call, callee);
    } else if (callee->kind != TYPE_NEVER && (node->signature = call_one(&call, callee))) {
        node->call.resolved = node->signature->declaration;
        result = result_type(checker, node->signature);
    }
    FOR_EACH (Argument, argument, call.arguments) type_of(&call, argument, NULL);
    if (node->call.callee->kind == NODE_SUPER) return basic_type(checker, TYPE_VOID);
    return result->is_fresh ? widen_containers(checker, result) : result;
}
