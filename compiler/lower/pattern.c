// Declarations of variables, and destructuring in declarations and assignments alike.
#include "compiler/lower/lowering.h"

// One element or property of a pattern, whichever of the two syntaxes it was written in.
typedef struct Part {
    Node *target;  // a binding, or what an assignment could have on its left; NULL for a hole
    Node *fallback;
    bool is_rest;
    bool is_prepared;
    Reference place;
} Part;

static bool is_literal_pattern(const Node *node) { return node->kind == NODE_ARRAY || node->kind == NODE_OBJECT; }

// The operands of a target such as `a[i]` are evaluated before its value is taken from the source.
static Part begin_part(Body *body, Node *element) {
    Part part = {.target = element};
    if (element->kind == NODE_HOLE) return (Part){0};
    if (element->kind == NODE_BINDING)
        return (Part){element, element->variable.initializer, .is_rest = element->flags & NODE_REST};
    if (element->kind == NODE_SPREAD) part = (Part){element->operand, .is_rest = true};
    if (element->kind == NODE_ASSIGN) part = (Part){element->binary.left, .fallback = element->binary.right};
    part.is_prepared = !is_literal_pattern(part.target);
    if (part.is_prepared) part.place = lower_reference(body, part.target);
    return part;
}

static void finish_part(Body *body, const Part *part, Instruction *value, Type *type) {
    REQUIRE(part->target || part->is_prepared);
    value = value_or_default(body, value, part->fallback);
    if (part->is_prepared)
        store_reference(body, &part->place, value);
    else if (part->target->kind == NODE_BINDING)
        store_declared(body, part->target, value, type);
    else
        assign_to(body, part->target, value, type);
}

static bool has_spread(const Node *list) {
    FOR_EACH (const Node *, element, list->list)
        if (element->kind == NODE_SPREAD || element->flags & NODE_REST) return true;
    return false;
}

static bool may_run_code(const Part *part) {
    if (part->fallback && !node_is(part->fallback, IS_ATOM)) return true;
    return part->is_prepared && (part->place.kind != REFERENCE_SYMBOL || part->place.symbol->flags & SYMBOL_ACCESSOR);
}

// An iterator keeps the items that the pattern does not take.
static Instruction *items_for(Body *body, const Node *pattern, Instruction *source, Type *type) {
    if (!has_cursors(body, type) || has_spread(pattern)) return items_of(body, source, type);
    Instruction *taken = call_helper(body, "firstItems", ARGUMENTS(source, number_value(body, pattern->list.count)));
    return checked_builtin(body, taken, CLASS_ARRAY, NULL);
}

static void destructure_array(Body *body, const Node *pattern, Instruction *source, Type *type) {
    Instruction *items = items_for(body, pattern, source, type);
    bool is_array = category_of(body, type) == CATEGORY_ARRAY;
    FOR_EACH (Node *, element, pattern->list) {
        Part part = begin_part(body, element);
        Instruction *index = number_value(body, element_index);
        // A pattern that has passed the end stays there, even if this part's code makes the array longer.
        if (element != LAST(pattern->list) && may_run_code(&part))
            items =
                checked_builtin(body, call_helper(body, "arrayReaching", ARGUMENTS(items, index)), CLASS_ARRAY, NULL);
        if (part.is_rest)
            finish_part(body, &part, call_helper(body, "arraySlice", ARGUMENTS(items, index)), is_array ? type : NULL);
        else if (part.target)
            finish_part(body, &part, OPERATE(body, OP_GET_KEYED, items, index),
                        is_array ? element_type(body->lowering->checker, type) : NULL);
    }
}

static void destructure_object(Body *body, const Node *pattern, Instruction *source, Type *type) {
    InstructionList keys = {0};
    if (!pattern->list.count || pattern->list.items[0]->kind != NODE_PROPERTY)
        build_check_present(&body->builder, source, NULL);
    FOR_EACH (Node *, element, pattern->list) {
        if (element->kind != NODE_PROPERTY) {
            Part part = begin_part(body, element);
            Instruction *rest = call_helper(body, "objectCopy", ARGUMENTS(source));
            FOR_EACH (Instruction *, key, keys) OPERATE(body, OP_DELETE_KEY, rest, key);
            finish_part(body, &part, rest, NULL);
            continue;
        }
        PUSH(body->arena, keys, lower_key(body, element));
        Part part = begin_part(body, element->property.value);
        Reference member = keyed_reference(body, source, type, LAST(keys), element->span);
        Type *member_type = member.symbol ? symbol_type(body->lowering->checker, member.symbol) : NULL;
        finish_part(body, &part, load_reference(body, &member), member_type);
    }
}

// The members of a namespace, an enum or a class can be taken apart without its being a value.
static void destructure_statics(Body *body, const Node *pattern, Symbol *holder) {
    FOR_EACH (Node *, element, pattern->list) {
        Symbol *symbol =
            element->kind == NODE_PROPERTY && element->name ? find_static(body->lowering, holder, element->name) : NULL;
        if (!symbol) {
            refuse_value(body, element->span, "only named members can be taken from '%s'", holder->name->text);
            return;
        }
        Part part = begin_part(body, element->property.value);
        Reference member = {REFERENCE_SYMBOL, element->span, symbol, .holder = holder};
        finish_part(body, &part, load_reference(body, &member), symbol_type(body->lowering->checker, symbol));
    }
}

void assign_to(Body *body, Node *target, Instruction *value, Type *type) {
    if (target->kind == NODE_ARRAY || target->kind == NODE_ARRAY_PATTERN) {
        destructure_array(body, target, value, type);
    } else if (target->kind == NODE_OBJECT || target->kind == NODE_OBJECT_PATTERN) {
        destructure_object(body, target, value, type);
    } else {
        Reference place = lower_reference(body, target);
        store_reference(body, &place, value);
    }
}

void store_declared(Body *body, Node *variable, Instruction *value, Type *type) {
    Node *pattern = variable->variable.pattern;
    if (pattern)
        assign_to(body, pattern, value, pattern->type ? pattern->type : type);
    else
        initialize_symbol(body, variable->symbol, value);
}

// `[a, b] = [b, a]` needs no array. Returns false, having done nothing, for any other form.
bool lower_parallel_assignment(Body *body, Node *pattern, Node *source) {
    source = skip_casts(source);
    bool takes_array = pattern->kind == NODE_ARRAY || pattern->kind == NODE_ARRAY_PATTERN;
    if (!takes_array || source->kind != NODE_ARRAY || has_spread(pattern) || has_spread(source)) return false;
    InstructionList values = {0};
    FOR_EACH (Node *, element, source->list) PUSH(body->arena, values, lower_expression(body, element));
    FOR_EACH (Node *, element, pattern->list) {
        Part part = begin_part(body, element);
        bool is_given = element_index < values.count;
        if (part.target)
            finish_part(body, &part, is_given ? values.items[element_index] : undefined_value(body),
                        is_given ? trusted_type(body, source->list.items[element_index]) : NULL);
    }
    return true;
}

// Also a static field or an enum's member. A `let` in a loop starts undefined each time; a `var` keeps its value.
void lower_declaration(Body *body, Node *variable) {
    Node *pattern = variable->variable.pattern;
    Node *initializer = variable->variable.initializer;
    if (!initializer) {
        if (!(variable->flags & NODE_VAR)) store_declared(body, variable, undefined_value(body), NULL);
        return;
    }
    if (pattern && lower_parallel_assignment(body, pattern, initializer)) return;
    Symbol *holder = pattern && pattern->kind == NODE_OBJECT_PATTERN ? static_symbol(body, initializer) : NULL;
    if (holder && holder->flags & (SYMBOL_NAMESPACE | SYMBOL_CLASS) && !(holder->flags & SYMBOL_ENUM))
        destructure_statics(body, pattern, holder);
    else
        store_declared(body, variable, lower_expression(body, initializer), trusted_type(body, initializer));
}
