// Top-level code, and everything that exists once: globals, statics and enums.
//
// A global whose initialiser has no effects is initialised only if some reached code reads it. The top-level code
// leaves a gap, an edge between two blocks, where the initialiser would run, and a later job fills it.
#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/lower/lowering.h"
#include "compiler/syntax/annotation.h"

typedef struct GlobalPlan {
    Global *global;
    bool is_read;
    Node *declaration;  // with the initialiser that waits
    Block *gap;
} GlobalPlan;

static GlobalPlan *plan_of(Lowering *lowering, const Symbol *symbol) {
    GlobalPlan *plan = table_get(&lowering->globals, symbol);
    if (!plan) table_put(lowering->arena, &lowering->globals, symbol, plan = NEW(lowering->arena, GlobalPlan));
    return plan;
}

static Global *global_of(Lowering *lowering, const Symbol *symbol) {
    GlobalPlan *plan = plan_of(lowering, symbol);
    if (!plan->global) plan->global = new_global(lowering->program, qualified_name(lowering->arena, symbol));
    return plan->global;
}

// Gaps

// Gives the block after the gap, which has one predecessor.
Block *leave_gap(Body *body) {
    Block *next = fresh_block(body);
    go_on_in(body, next);
    return next;
}

// Lets the top-level code's builder go on at the end of the gap. Going on in `gap` closes it again.
Body reopen_gap(Lowering *lowering, Block *gap, Span span) {
    Body body = *lowering->top_level;
    body.locals = (Table){0};
    body.builder.block = gap->predecessors.items[0];
    body.builder.origin.span = span;
    remove_edge(body.builder.block, 0);
    remove_instruction(body.builder.block->last);
    return body;
}

// Globals

static Instruction *wrapped(Body *body, Instruction *value, IntegerFormat format) {
    if (format.bits == 32)
        return OPERATE(body, format.is_signed ? OP_BIT_OR : OP_SHIFT_UNSIGNED, value, number_value(body, 0));
    if (!format.is_signed) return OPERATE(body, OP_BIT_AND, value, number_value(body, (1 << format.bits) - 1));
    Instruction *spare_bits = number_value(body, 32 - format.bits);
    return OPERATE(body, OP_SHIFT_RIGHT, OPERATE(body, OP_SHIFT_LEFT, value, spare_bits), spare_bits);
}

void store_static(Body *body, Symbol *symbol, Instruction *value) {
    IntegerFormat format = declared_integer_format(body->lowering->checker, symbol);
    build_store_global(&body->builder, global_of(body->lowering, symbol),
                       format.bits ? wrapped(body, value, format) : value);
}

static void initialize_global(Body *body, Node *declaration) {
    check_on_demand(body->lowering->checker, declaration);
    analyze_top_level(&body->lowering->captures, declaration);
    body->global = declaration;
    lower_declaration(body, declaration);
    body->global = NULL;
}

static void run_initializer(Lowering *lowering, const Job *job) {
    const GlobalPlan *plan = plan_of(lowering, job->symbol);
    Body body = reopen_gap(lowering, plan->gap, plan->declaration->span);
    initialize_global(&body, plan->declaration);
    go_on_in(&body, plan->gap);
}

static void run_zero_initializer(Lowering *lowering, const Job *job) {
    Body body = reopen_gap(lowering, lowering->start, job->symbol->declaration->span);
    build_store_global(&body.builder, global_of(lowering, job->symbol), number_value(&body, 0));
    go_on_in(&body, lowering->start);
}

// Enums

static bool is_constant_enum(Lowering *lowering, const Symbol *symbol) {
    FOR_EACH (Symbol *, member, symbol->exports.list)
        if (member->flags & SYMBOL_ENUM_MEMBER && symbol_constant(lowering->checker, member).kind == FOLDED_NONE)
            return false;
    return true;
}

typedef struct ReverseEntry {
    double number;
    const Symbol *member;
} ReverseEntry;

static int compare_reverse_entries(const void *left, const void *right) {
    const ReverseEntry *a = left;
    const ReverseEntry *b = right;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number) : a->member->id - b->member->id;
}

static bool is_array_index(const Instruction *value) {
    return is_constant(value) && is_integer_in(value->fact, 0, INT32_MAX);
}

// The keys are in JavaScript's order: array indexes first, rising.
static Instruction *build_enum_object(Body *body, const Symbol *symbol) {
    LIST(ReverseEntry) indexes = {0};
    InstructionList named = {0};
    FOR_EACH (Symbol *, member, symbol->exports.list) {
        if (!(member->flags & SYMBOL_ENUM_MEMBER)) continue;
        Instruction *value = load_static(body, member);
        PUSH(body->arena, named, mentioned_string(body, member->name));
        PUSH(body->arena, named, value);
        if (is_array_index(value)) {
            PUSH(body->arena, indexes, (ReverseEntry){value->constant.number, member});
        } else if (!is_only(value->fact, KIND_STRING)) {
            PUSH(body->arena, named, value);
            PUSH(body->arena, named, string_value(body, member->name));
        }
    }
    SORT(indexes, compare_reverse_entries);
    InstructionList pairs = {0};
    FOR_EACH (ReverseEntry, entry, indexes) {
        PUSH(body->arena, pairs,
             string_value(body, intern_text(body->program->names, format_text(body->arena, "%.0f", entry.number))));
        PUSH(body->arena, pairs, string_value(body, entry.member->name));
    }
    FOR_EACH (Instruction *, part, named) PUSH(body->arena, pairs, part);
    return map_of_pairs(body, pairs);
}

static void run_enum_initializer(Lowering *lowering, const Job *job) {
    Body body = reopen_gap(lowering, lowering->start, job->symbol->declaration->span);
    store_static(&body, job->symbol, build_enum_object(&body, job->symbol));
    go_on_in(&body, lowering->start);
}

// Only an enum with a computed member has code where it is declared.
void lower_enum(Body *body, Node *node) {
    if (is_constant_enum(body->lowering, node->symbol)) return;
    FOR_EACH (Node *, member, node->list)
        if (member->variable.initializer) lower_declaration(body, member);
    store_static(body, node->symbol, build_enum_object(body, node->symbol));
}

// Reading

static void note_first_read(Lowering *lowering, Symbol *symbol, const GlobalPlan *plan) {
    if (symbol->flags & SYMBOL_ENUM) {
        if (is_constant_enum(lowering, symbol)) add_job(lowering, (Job){run_enum_initializer, .symbol = symbol});
        return;
    }
    if (declared_integer_format(lowering->checker, symbol).bits)
        add_job(lowering, (Job){run_zero_initializer, .symbol = symbol});
    if (plan->gap) add_job(lowering, (Job){run_initializer, .symbol = symbol});
}

Instruction *load_static(Body *body, Symbol *symbol) {
    Lowering *lowering = body->lowering;
    Instruction *constant = folded_value(body, symbol_constant(lowering->checker, symbol));
    if (constant) return constant;
    const Shim *shim = symbol->flags & SYMBOL_ENUM ? NULL : shim_of(lowering, symbol->declaration);
    if (shim && shim->name) return call_shim(body, shim, (CallArguments){0});
    GlobalPlan *plan = plan_of(lowering, symbol);
    if (!plan->is_read) note_first_read(lowering, symbol, plan);
    plan->is_read = true;
    return build_load_global(&body->builder, global_of(lowering, symbol));
}

// Top-level code

static bool has_no_effects(Body *body, Node *node);

static bool have_no_effects(Body *body, NodeList nodes) {
    FOR_EACH (Node *, node, nodes)
        if (!has_no_effects(body, node)) return false;
    return true;
}

// An operator, or a native that wants a number or a string, may call an object's toString or valueOf.
static bool is_plain_operand(Body *body, Node *node) {
    TypeCategory category = category_of(body, skip_casts(node)->type);
    return (category == CATEGORY_NOTHING || is_scalar_category(category)) && has_no_effects(body, node);
}

static bool calls_pure_shim(Body *body, const Node *node) {
    const Shim *shim = node->call.resolved ? shim_of(body->lowering, node->call.resolved) : NULL;
    if (!shim || !shim->name || !static_symbol(body, node->call.callee)) return false;
    if (node->kind == NODE_TAGGED_TEMPLATE) return shim->name[0] == '@';
    if (!shim->native || shim->native->effects & ~(ALLOCATES | READS_ITEMS)) return false;
    FOR_EACH (Node *, argument, node->call.arguments) {
        NativeType type = shim->native->parameters[MIN(argument_index, NATIVE_PARAMETER_LIMIT)];
        bool is_converted = is_number_type(type) || type == N_STRING;
        if (!(is_converted ? is_plain_operand : has_no_effects)(body, argument)) return false;
    }
    return true;
}

static bool has_no_effects(Body *body, Node *node) {
    node = skip_casts(node);
    switch (node->kind) {
    case NODE_HOLE:
    case NODE_FUNCTION_VALUE:
    case NODE_ARROW: return true;
    case NODE_ARRAY:
    case NODE_OBJECT: return have_no_effects(body, node->list);
    case NODE_PROPERTY: return node->name && has_no_effects(body, node->property.value);
    case NODE_MEMBER: {
        const Symbol *symbol = static_symbol(body, node);
        return symbol && !(symbol->flags & SYMBOL_ACCESSOR) && static_symbol(body, node->access.object);
    }
    case NODE_UNARY: return node->unary.op != TOKEN_DELETE && is_plain_operand(body, node->unary.operand);
    case NODE_BINARY:
        return node->binary.op != TOKEN_IN && is_plain_operand(body, node->binary.left) &&
               is_plain_operand(body, node->binary.right);
    case NODE_CALL:
    case NODE_TAGGED_TEMPLATE: return calls_pure_shim(body, node);
    default: return node_is(node, IS_ATOM);
    }
}

static bool waits_for_use(Body *body, Node *declaration) {
    if (!declaration->name || declaration->symbol->declarations.count > 1) return false;
    return declaration->span.source->is_library || find_annotation(body->arena, declaration, "whenUsed") ||
           find_annotation(body->arena, declaration, "jres") || has_no_effects(body, declaration->variable.initializer);
}

static void lower_global(Body *body, Node *declaration) {
    Lowering *lowering = body->lowering;
    if (!declaration->variable.initializer || !is_reachable(body)) return;
    if (declaration->name && symbol_constant(lowering->checker, declaration->symbol).kind != FOLDED_NONE) return;
    body->builder.origin.span = declaration->span;
    if (!waits_for_use(body, declaration)) {
        initialize_global(body, declaration);
        return;
    }
    GlobalPlan *plan = plan_of(lowering, declaration->symbol);
    plan->declaration = declaration;
    plan->gap = leave_gap(body);
    if (plan->is_read) add_job(lowering, (Job){run_initializer, .symbol = declaration->symbol});
}

void lower_statics(Body *body, Node *class_node, bool is_top_level) {
    FOR_EACH (Node *, member, class_node->shape.members) {
        if (member->kind == NODE_STATIC_BLOCK) {
            if (is_top_level) analyze_top_level(&body->lowering->captures, member);
            lower_block(body, member);
        } else if (member->kind == NODE_FIELD && member->flags & NODE_STATIC) {
            if (is_top_level)
                lower_global(body, member);
            else
                lower_declaration(body, member);
        }
    }
}

void lower_top_level(Body *body, Node *statement) {
    if (statement->flags & NODE_AMBIENT) return;
    switch (statement->kind) {
    case NODE_NAMESPACE:
        FOR_EACH (Node *, inner, statement->list) lower_top_level(body, inner);
        break;
    case NODE_VARIABLES:
        FOR_EACH (Node *, declaration, statement->list) lower_global(body, declaration);
        break;
    case NODE_CLASS: lower_statics(body, statement, true); break;
    case NODE_FUNCTION:
    case NODE_INTERFACE:
    case NODE_TYPE_ALIAS:
    case NODE_IMPORT_ALIAS:
    case NODE_IMPORT:
    case NODE_EXPORT: break;
    default:
        check_on_demand(body->lowering->checker, statement);
        analyze_top_level(&body->lowering->captures, statement);
        lower_statement(body, statement);
    }
}
