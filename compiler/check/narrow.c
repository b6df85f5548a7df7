// Narrowing: the type that a reference has at one point, found by walking back through the flow graph.
//
// Lowering checks values against the classes found here, so every shortcut errs toward the declared type.
#include "compiler/check/checker.h"

enum { MAX_NARROWING_DEPTH = 500 };

typedef struct Query {
    Checker *checker;
    Node *reference;
    Type *declared;
    uint64_t key;
    int depth;
} Query;

static Type *type_at(Query *query, FlowNode *start);

static bool same_index(Checker *checker, Node *first, Node *second) {
    if (first->kind != second->kind) return false;
    if (first->kind == NODE_NUMBER) return first->number == second->number;
    if (first->kind == NODE_STRING) return first->text == second->text;
    return first->kind == NODE_IDENTIFIER && same_reference(checker, first, second);
}

// The second may also be a variable's declaration.
bool same_reference(Checker *checker, Node *first, Node *second) {
    first = skip_non_null(first);
    second = skip_non_null(second);
    if (second->kind == NODE_ASSIGN) return same_reference(checker, first, second->binary.left);
    if (first->name != second->name) return false;
    if (first->kind == NODE_IDENTIFIER && (second->kind == NODE_VARIABLE || second->kind == NODE_BINDING))
        return identifier_symbol(checker, first) == second->symbol;
    if (first->kind != second->kind) return false;
    switch (first->kind) {
    case NODE_IDENTIFIER: return identifier_symbol(checker, first) == identifier_symbol(checker, second);
    case NODE_THIS: return true;
    case NODE_INDEX:
        return same_index(checker, first->access.index, second->access.index) &&
               same_reference(checker, first->access.object, second->access.object);
    case NODE_MEMBER: return same_reference(checker, first->access.object, second->access.object);
    default: return false;
    }
}

// Whether storing to `target` changes which place the reference means.
static bool depends_on(Checker *checker, Node *reference, Node *target) {
    reference = skip_non_null(reference);
    if (reference->kind != NODE_MEMBER && reference->kind != NODE_INDEX) return false;
    if (reference->kind == NODE_INDEX && same_reference(checker, reference->access.index, target)) return true;
    return same_reference(checker, reference->access.object, target) ||
           depends_on(checker, reference->access.object, target);
}

// 0 if the node is not a reference.
static uint64_t reference_key(Node *node) {
    node = skip_non_null(node);
    switch (node->kind) {
    case NODE_THIS: return 1;
    case NODE_IDENTIFIER: return node->symbol ? hash_word(2, node->symbol->id) : 0;
    case NODE_MEMBER:
    case NODE_INDEX: break;
    default: return 0;
    }
    Node *index = node->access.index;
    uint64_t object = reference_key(node->access.object), last = 0;
    if (node->kind == NODE_MEMBER)
        last = hash_word(3, node->name->id);
    else if (index->kind == NODE_NUMBER || index->kind == NODE_STRING)
        last = hash_word(4, index->type->id);
    else if (index->kind == NODE_IDENTIFIER)
        last = reference_key(index);
    return object && last ? hash_word(object, last) : 0;
}

// `x++` and `x += 1` leave a number or a string what it was.
static bool is_update(const Node *target) {
    const Node *parent = target->parent;
    return parent->kind == NODE_UPDATE || (parent->kind == NODE_ASSIGN && token_is(parent->binary.op, IS_ARITHMETIC));
}

// NULL if the target takes a part of something, or nothing.
static Node *assigned_value(Node *target) {
    if (target->kind == NODE_VARIABLE) return target->variable.initializer;
    Node *parent = target->parent;
    return parent->kind == NODE_ASSIGN && !is_assignment_target(parent) && parent->parent->kind != NODE_ARRAY &&
                   parent->parent->kind != NODE_PROPERTY
               ? parent->binary.right
               : NULL;
}

// The parts of the declared union that the stored value may belong to.
static Type *assigned_type(Query *query, Node *target) {
    Checker *checker = query->checker;
    Node *value = query->declared->kind == TYPE_UNION ? assigned_value(target) : NULL;
    if (!value) return query->declared;
    Type *type = check_expression(checker, value, query->declared);
    TypeList kept = {0};
    FOR_EACH (Type *, part, query->declared->parts) {
        bool fits = false;
        FOR_EACH (Type *, piece, union_parts(&type)) fits = fits || is_assignable(checker, piece, part);
        Type *only_false = type_category(checker, part) == CATEGORY_BOOLEAN ? false_among(type) : NULL;
        if (fits) PUSH(checker->arena, kept, only_false ? only_false : part);
    }
    Type *narrowed = union_type(checker, kept);
    return kept.count && is_assignable(checker, type, narrowed) ? narrowed : query->declared;
}

static Type *updated_type(Query *query, Type *before) {
    TypeCategory category = type_category(query->checker, before);
    Type *primitive = category == CATEGORY_NUMBER ? query->checker->number : query->checker->string;
    bool is_kept = query->declared->kind == TYPE_UNION && union_has(query->declared, primitive);
    return is_kept && (category == CATEGORY_NUMBER || category == CATEGORY_STRING) ? primitive : query->declared;
}

static Type *merge(Query *query, Type *first, Type *second) {
    if (first == query->declared || second == query->declared) return query->declared;
    Type *type = either_type(query->checker, first, second);
    if (query->declared->kind == TYPE_ENUM && type->parts.count == query->declared->symbol->exports.list.count)
        return query->declared;
    return type;
}

static Type *type_in_region(Query *query, const FlowNode *flow) {
    Checker *checker = query->checker;
    Type *type = type_at(query, flow->before);
    for (int i = flow->first_assignment; type != query->declared && i < flow->end_assignment; i++) {
        Node *target = checker->assignments.items[i];
        if (depends_on(checker, query->reference, target)) return query->declared;
        if (!same_reference(checker, query->reference, target)) continue;
        Node *value = assigned_value(target);
        bool is_computed = value && value->kind == NODE_BINARY && token_is(value->binary.op, IS_ARITHMETIC) &&
                           same_reference(checker, query->reference, value->binary.left);
        type = merge(query, type,
                     is_update(target) || is_computed ? updated_type(query, type) : assigned_type(query, target));
    }
    return type;
}

// A function expression sees the narrowing around it only of what cannot change afterwards.
static bool is_settled(const Query *query, const Node *function) {
    const Node *reference = query->reference;
    if (reference->kind == NODE_THIS) return function->kind == NODE_ARROW;
    if (reference->kind != NODE_IDENTIFIER) return false;
    const Symbol *symbol = reference->symbol;
    if (symbol->flags & SYMBOL_READONLY) return true;
    return !(symbol->flags & (SYMBOL_GLOBAL | SYMBOL_VAR)) && symbol->facts->last_assignment <= function->span.start;
}

static Type *type_after(Query *query, FlowNode *flow) {
    Checker *checker = query->checker;
    Node *reference = query->reference;
    switch (flow->kind) {
    case FLOW_START:
        return flow->before && is_settled(query, flow->node) ? type_at(query, flow->before) : query->declared;
    case FLOW_ASSIGNMENT:
        if (!same_reference(checker, reference, flow->node)) return query->declared;
        return is_update(flow->node) ? updated_type(query, type_at(query, flow->before))
                                     : assigned_type(query, flow->node);
    case FLOW_TRUE:
    case FLOW_FALSE:
        return narrow_by_condition(checker, reference, type_at(query, flow->before), flow->node,
                                   flow->kind == FLOW_TRUE);
    case FLOW_CASE: return narrow_by_case(checker, reference, type_at(query, flow->before), flow->node);
    case FLOW_CALL: return narrow_by_call(checker, reference, type_at(query, flow->before), flow->node);
    case FLOW_JOIN: {
        Type *first = type_at(query, flow->before);
        return first == query->declared ? first : merge(query, first, type_at(query, flow->other));
    }
    case FLOW_REGION: break;
    }
    return type_in_region(query, flow);
}

static Type *known_at(const Query *query, const FlowNode *flow) {
    return table_find(&query->checker->narrowed, hash_word(query->key, flow->id));
}

static bool is_passed_over(Query *query, const FlowNode *flow) {
    return flow->kind == FLOW_ASSIGNMENT && !same_reference(query->checker, query->reference, flow->node) &&
           !depends_on(query->checker, query->reference, flow->node);
}

static Type *type_at(Query *query, FlowNode *start) {
    Checker *checker = query->checker;
    FlowNode *flow = start;
    Type *type = NULL;
    while (!(type = known_at(query, flow)) && is_passed_over(query, flow)) flow = flow->before;
    if (!type && (query->depth == MAX_NARROWING_DEPTH || checker->demand_depth > MAX_DEMAND_DEPTH))
        return query->declared;
    if (!type) {
        // A loop's later assignments may ask again before there is an answer.
        uint64_t key = hash_word(query->key, flow->id);
        if (flow->kind == FLOW_REGION) table_insert(checker->arena, &checker->narrowed, key, query->declared);
        query->depth++, checker->demand_depth++;
        type = type_after(query, flow);
        query->depth--, checker->demand_depth--;
        table_insert(checker->arena, &checker->narrowed, key, type);
    }
    if (flow != start) table_insert(checker->arena, &checker->narrowed, hash_word(query->key, start->id), type);
    return type;
}

static bool may_narrow(Checker *checker, Node *reference, Type *declared) {
    switch (declared->kind) {
    case TYPE_UNION: return true;
    case TYPE_NUMBER:
    case TYPE_BOOLEAN:
    case TYPE_LITERAL:
    case TYPE_ENUM_MEMBER:
    case TYPE_STATICS: return false;
    default:
        if (declared->kind == TYPE_PARAMETER && upper_bound(checker, declared)->kind == TYPE_UNION) return true;
        return table_get(&checker->tested_names, reference_label(reference));
    }
}

Node *settled_pattern(const Symbol *symbol) {
    const Node *binding = symbol->declaration;
    if (!binding || binding->kind != NODE_BINDING || binding->parent->kind != NODE_PROPERTY) return NULL;
    if (!binding->parent->name || binding->variable.initializer || symbol->flags & SYMBOL_VAR) return NULL;
    bool is_local = !(symbol->flags & SYMBOL_GLOBAL);
    return symbol->flags & SYMBOL_READONLY || (is_local && !symbol->facts->last_assignment) ? binding->parent->parent
                                                                                            : NULL;
}

// Names that one pattern takes from a union go together: a test of one narrows the union, and so the others.
static Type *narrowed_by_siblings(Checker *checker, Node *reference, Type *declared) {
    Node *pattern = reference->kind == NODE_IDENTIFIER ? settled_pattern(reference->symbol) : NULL;
    Type *whole = pattern ? variable_type(checker, pattern->parent) : NULL;
    if (!whole || whole->kind != TYPE_UNION) return declared;
    Query query = {checker, pattern, whole, hash_word(hash_word(5, reference->symbol->id), whole->id), 0};
    Type *narrowed = type_at(&query, reference->flow);
    Property *property =
        narrowed == whole ? NULL : find_property(checker, narrowed, reference->symbol->declaration->parent->name);
    return property ? property_type(checker, property) : declared;
}

static Type *type_by_flow(Checker *checker, Node *reference, Type *declared) {
    if (reference->flow && declared->kind == TYPE_UNION) declared = narrowed_by_siblings(checker, reference, declared);
    uint64_t key = reference->flow && may_narrow(checker, reference, declared) ? reference_key(reference) : 0;
    if (!key) return declared;
    Query query = {checker, reference, declared, hash_word(key, declared->id), 0};
    return type_at(&query, reference->flow);
}

Type *narrowed_type(Checker *checker, Node *reference, Type *declared) {
    Type *type = type_by_flow(checker, reference, declared);
    if (type_symbol(checker, type) != type_symbol(checker, declared)) reference->flags |= NODE_NARROWED;
    return type;
}
