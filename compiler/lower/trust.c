// Which types lowering may rely on. A member is reached through the class that its object's type names, and any other
// object is a panic. That is fair to a cast or an annotation, but not where TypeScript itself has guessed.
#include "compiler/lower/lowering.h"
#include "compiler/syntax/annotation.h"

enum { COPY_LIMIT = 4 };  // how many variables in a row, each initialised from the next, are followed

// TypeScript keeps a narrowing across calls, though they may assign to what was narrowed.
static bool may_change_in_calls(const Body *body, const Node *reference) {
    const Variable *variable = local_variable(body, reference->symbol);
    return !(reference->symbol->flags & SYMBOL_READONLY) && (!variable || variable->home != HOME_LOCAL);
}

static bool is_guessed(Body *body, const Node *node, int copies) {
    while (node->kind == NODE_NON_NULL || node->kind == NODE_CHAIN)
        node = node->kind == NODE_CHAIN ? node->operand : node->cast.operand;
    switch (node->kind) {
    case NODE_BINARY: {  // `text && list` is typed as the list
        TypeCategory left = category_of(body, node->binary.left->type);
        return node->binary.op == TOKEN_AND && is_scalar_category(left) && left != category_of(body, node->type);
    }
    case NODE_CALL:
        return node->call.resolved && node->call.resolved->span.source->is_library &&
               find_annotation(body->arena, node->call.resolved, "plainCopy");
    case NODE_MEMBER:
    case NODE_INDEX: return node->flags & NODE_NARROWED;
    case NODE_IDENTIFIER: {
        if (!node->symbol || !(node->symbol->flags & SYMBOL_VARIABLE)) return false;
        if (node->flags & NODE_NARROWED) return may_change_in_calls(body, node);
        const Node *declaration = node->symbol->declaration;
        return declaration->kind == NODE_VARIABLE && !declaration->variable.type && declaration->variable.initializer &&
               declaration->variable.initializer->type && copies < COPY_LIMIT &&
               is_guessed(body, declaration->variable.initializer, copies + 1);
    }
    default: return false;
    }
}

// Through `any` these would behave otherwise: a Buffer has its own text, and a loop sees changes to a Map or a Set.
static bool needs_its_type(Body *body, Type *type) {
    TypeCategory category = category_of(body, type);
    return category == CATEGORY_STRUCTURAL || category == CATEGORY_STATICS || category == CATEGORY_BUFFER ||
           has_cursors(body, type);
}

Type *trusted_type(Body *body, const Node *expression) {
    const Source *source = expression->span.source;
    bool is_trusted = source->is_library || source->is_bundled || !is_guessed(body, expression, 0) ||
                      needs_its_type(body, expression->type);
    return is_trusted ? expression->type : NULL;
}
