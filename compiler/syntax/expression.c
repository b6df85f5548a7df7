// Parsing expressions.
#include "compiler/support/text.h"
#include "compiler/syntax/parsing.h"

static Node *parse_unary(Parser *parser);

static Node *refuse(Parser *parser, const char *features) {
    Node *node = begin_node(parser, NODE_INVALID);
    syntax_error(parser, "%s are not supported", features);
    return node;
}

static Node *parse_keyword(Parser *parser, NodeKind kind) {
    Node *node = begin_node(parser, kind);
    take_token(parser);
    return node;
}

static Node *parse_enclosed(Parser *parser) {
    bool in_ends_expression = parser->in_ends_expression;
    parser->in_ends_expression = false;
    Node *node = parse_expression(parser);
    parser->in_ends_expression = in_ends_expression;
    return node;
}

// Literals

static Node *parse_text(Parser *parser) {
    Node *node = begin_node(parser, NODE_STRING);
    node->text = take_token(parser)->name;
    return node;
}

Node *parse_literal(Parser *parser) {
    switch (parser->token->kind) {
    case TOKEN_TRUE: return parse_keyword(parser, NODE_TRUE);
    case TOKEN_FALSE: return parse_keyword(parser, NODE_FALSE);
    case TOKEN_STRING_LITERAL:
    case TOKEN_TEMPLATE_END: return parse_text(parser);
    case TOKEN_NUMBER_LITERAL: {
        Node *node = begin_node(parser, NODE_NUMBER);
        node->number = take_token(parser)->number;
        return node;
    }
    default: syntax_expected(parser, "an expression"); return begin_node(parser, NODE_INVALID);
    }
}

static bool resumes_template(const Parser *parser) {
    bool is_template = at_token(parser, TOKEN_TEMPLATE_PART) || at_token(parser, TOKEN_TEMPLATE_END);
    return is_template && parser->source->text[parser->token->start] == '}';
}

static bool starts_template(const Parser *parser) {
    return (at_token(parser, TOKEN_TEMPLATE_PART) || at_token(parser, TOKEN_TEMPLATE_END)) && !resumes_template(parser);
}

static NodeList parse_template_parts(Parser *parser) {
    NodeList parts = {0};
    while (at_token(parser, TOKEN_TEMPLATE_PART)) {
        PUSH(parser->arena, parts, parse_text(parser));
        PUSH(parser->arena, parts, parse_enclosed(parser));
        if (!resumes_template(parser)) syntax_expected(parser, "'}'");
    }
    PUSH(parser->arena, parts, parse_literal(parser));
    return parts;
}

static Node *parse_argument(Parser *parser) {
    if (!at_token(parser, TOKEN_ELLIPSIS)) return parse_assignment(parser);
    Node *node = parse_keyword(parser, NODE_SPREAD);
    node->operand = parse_assignment(parser);
    return finish_node(parser, node);
}

static Node *parse_element(Parser *parser) {
    return at_token(parser, TOKEN_COMMA) ? begin_node(parser, NODE_HOLE) : parse_argument(parser);
}

Node *parse_property_key(Parser *parser, Node *node) {
    if (is_word_token(parser->token->kind)) {
        parse_word(parser, node);
        return NULL;
    }
    Node *key = NULL;
    if (at_token(parser, TOKEN_STRING_LITERAL) || at_token(parser, TOKEN_NUMBER_LITERAL)) {
        key = parse_literal(parser);
    } else if (!parser->speculating && accept_token(parser, TOKEN_OPEN_BRACKET)) {
        key = parse_enclosed(parser);
        expect_token(parser, TOKEN_CLOSE_BRACKET);
    } else {
        parse_word(parser, node);
        return NULL;
    }
    node->name_start = key->span.start;
    if (key->kind == NODE_STRING) {
        node->name = key->text;
        node->name_start++;
    } else if (key->kind == NODE_NUMBER && key->number < 1e15 && key->number == (double)(int64_t)key->number) {
        node->name = intern_text(parser->names, format_text(parser->arena, "%.0f", key->number));
        node->flags |= NODE_NUMBERED;
    }
    return node->name ? NULL : key;
}

static Node *parse_method_value(Parser *parser) {
    Node *function = begin_node(parser, NODE_FUNCTION_VALUE);
    function->flags |= NODE_OWN_THIS;
    parse_signature(parser, function, TOKEN_COLON);
    function->function.body = parse_block(parser);
    return finish_node(parser, function);
}

static Node *parse_shorthand_value(Parser *parser, Token *name) {
    parser->token = name;
    if (name[1].kind == TOKEN_ASSIGN) return parse_assignment(parser);
    Node *node = begin_node(parser, NODE_IDENTIFIER);
    parse_name(parser, node);
    return node;
}

static Node *parse_property(Parser *parser) {
    if (at_token(parser, TOKEN_ELLIPSIS)) return parse_argument(parser);
    if (at_token(parser, TOKEN_STAR)) return refuse(parser, "generators");
    if (at_member_modifier(parser)) {
        if (at_token(parser, TOKEN_ASYNC)) return refuse(parser, "async functions");
        if (at_token(parser, TOKEN_GET) || at_token(parser, TOKEN_SET))
            return refuse(parser, "accessors in object literals");
    }
    Token *first = parser->token;
    Node *node = begin_node(parser, NODE_PROPERTY);
    node->property.computed_key = parse_property_key(parser, node);
    if (at_token(parser, TOKEN_OPEN_PAREN) || at_token(parser, TOKEN_LESS)) {
        node->property.value = parse_method_value(parser);
    } else if (is_name_token(first->kind) && !at_token(parser, TOKEN_COLON)) {
        node->flags |= NODE_SHORTHAND;
        node->property.value = parse_shorthand_value(parser, first);
    } else {
        expect_token(parser, TOKEN_COLON);
        node->property.value = parse_assignment(parser);
    }
    return finish_node(parser, node);
}

// Operands and what follows them

static Node *parse_identifier(Parser *parser) {
    const Token *next = peek_token(parser, 1);
    bool operand_follows =
        !next->starts_line && (next->kind == TOKEN_IDENTIFIER || next->kind == TOKEN_NEW || next->kind == TOKEN_THIS ||
                               next->kind == TOKEN_FUNCTION || next->kind == TOKEN_NUMBER_LITERAL);
    if (operand_follows && at_token(parser, TOKEN_YIELD)) return refuse(parser, "generators");
    if (operand_follows && (at_token(parser, TOKEN_ASYNC) || at_token(parser, TOKEN_AWAIT)))
        return refuse(parser, "async functions and 'await'");
    Node *node = begin_node(parser, NODE_IDENTIFIER);
    parse_name(parser, node);
    return node;
}

static Node *parse_parenthesized(Parser *parser) {
    int start = take_token(parser)->start;
    Node *node = parse_enclosed(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    node->flags |= NODE_PARENTHESIZED;
    node->span.start = start;
    return finish_node(parser, node);
}

static Node *parse_suffixes(Parser *parser, Node *node, bool takes_calls);
static Node *parse_primary(Parser *parser);

static Node *parse_new(Parser *parser) {
    if (peek_token(parser, 1)->kind == TOKEN_DOT) return refuse(parser, "'new.target' and prototypes");
    enter_nesting(parser);
    Node *node = parse_keyword(parser, NODE_NEW);
    node->call.callee = parse_suffixes(parser, parse_primary(parser), false);
    if (at_token(parser, TOKEN_LESS)) node->call.type_arguments = parse_type_arguments(parser);
    if (accept_token(parser, TOKEN_OPEN_PAREN))
        node->call.arguments = parse_comma_list(parser, parse_argument, TOKEN_CLOSE_PAREN);
    return leave_nesting(parser, finish_node(parser, node));
}

static Node *parse_primary(Parser *parser) {
    Node *node = NULL;
    switch (parser->token->kind) {
    case TOKEN_NULL: return parse_keyword(parser, NODE_NULL);
    case TOKEN_UNDEFINED: return parse_keyword(parser, NODE_UNDEFINED);
    case TOKEN_THIS: return parse_keyword(parser, NODE_THIS);
    case TOKEN_SUPER:
        node = parse_keyword(parser, NODE_SUPER);
        if (!at_token(parser, TOKEN_OPEN_PAREN) && !at_token(parser, TOKEN_DOT))
            syntax_expected(parser, "'(' or '.' after 'super'");
        return node;
    case TOKEN_OPEN_PAREN: return parse_parenthesized(parser);
    case TOKEN_OPEN_BRACKET:
        node = parse_keyword(parser, NODE_ARRAY);
        node->list = parse_comma_list(parser, parse_element, TOKEN_CLOSE_BRACKET);
        return finish_node(parser, node);
    case TOKEN_OPEN_BRACE:
        node = parse_keyword(parser, NODE_OBJECT);
        node->list = parse_comma_list(parser, parse_property, TOKEN_CLOSE_BRACE);
        return finish_node(parser, node);
    case TOKEN_TEMPLATE_PART:
    case TOKEN_TEMPLATE_END:
        if (resumes_template(parser)) syntax_error(parser, "expected an expression, but found '}'");
        if (!at_token(parser, TOKEN_TEMPLATE_PART)) return parse_literal(parser);
        node = begin_node(parser, NODE_TEMPLATE);
        node->list = parse_template_parts(parser);
        return finish_node(parser, node);
    case TOKEN_FUNCTION: return parse_function(parser, NODE_FUNCTION_VALUE);
    case TOKEN_NEW: return parse_new(parser);
    case TOKEN_CLASS: return refuse(parser, "class expressions");
    case TOKEN_IMPORT: return refuse(parser, "dynamic imports");
    case TOKEN_AT: return refuse(parser, "decorators");
    case TOKEN_SLASH: return refuse(parser, "regular expressions");
    default: return is_name_token(parser->token->kind) ? parse_identifier(parser) : parse_literal(parser);
    }
}

// `f<T>(x)` and `a < b > (c)` look alike; as in TypeScript, whatever can be type arguments before a `(` is.
static bool accept_type_arguments(Parser *parser, NodeList *arguments) {
    if (!at_token(parser, TOKEN_LESS)) return false;
    Token *start = begin_speculation(parser);
    NodeList tried = parse_type_arguments(parser);
    if (!end_speculation(parser, start, at_token(parser, TOKEN_OPEN_PAREN) || starts_template(parser))) return false;
    *arguments = tried;
    return true;
}

// Gives NULL if no call follows.
static Node *parse_call(Parser *parser, Node *callee) {
    NodeList type_arguments = {0};
    if (!accept_type_arguments(parser, &type_arguments) && !at_token(parser, TOKEN_OPEN_PAREN) &&
        !starts_template(parser))
        return NULL;
    Node *node = begin_node_around(parser, starts_template(parser) ? NODE_TAGGED_TEMPLATE : NODE_CALL, callee);
    node->call.callee = callee;
    node->call.type_arguments = type_arguments;
    node->call.arguments = accept_token(parser, TOKEN_OPEN_PAREN)
                               ? parse_comma_list(parser, parse_argument, TOKEN_CLOSE_PAREN)
                               : parse_template_parts(parser);
    return node;
}

// Gives NULL if no suffix follows.
static Node *parse_suffix(Parser *parser, Node *operand, bool takes_calls) {
    bool optional = takes_calls && accept_token(parser, TOKEN_QUESTION_DOT);
    Node *node = takes_calls ? parse_call(parser, operand) : NULL;
    if (!node && accept_token(parser, TOKEN_OPEN_BRACKET)) {
        node = begin_node_around(parser, NODE_INDEX, operand);
        node->access.object = operand;
        node->access.index = parse_enclosed(parser);
        expect_token(parser, TOKEN_CLOSE_BRACKET);
    } else if (!node && (optional || accept_token(parser, TOKEN_DOT))) {
        node = begin_node_around(parser, NODE_MEMBER, operand);
        node->access.object = operand;
        parse_word(parser, node);
    } else if (!node && accept_on_same_line(parser, TOKEN_NOT)) {
        node = begin_node_around(parser, NODE_NON_NULL, operand);
        node->operand = operand;
    }
    if (optional) node->flags |= NODE_OPTIONAL;
    return node;
}

static Node *parse_suffixes(Parser *parser, Node *node, bool takes_calls) {
    bool is_chain = false;
    for (Node *longer; (longer = parse_suffix(parser, node, takes_calls));) {
        node = finish_node(parser, longer);
        is_chain |= (node->flags & NODE_OPTIONAL) != 0;
    }
    if (!is_chain) return node;
    Node *chain = begin_node_around(parser, NODE_CHAIN, node);
    chain->operand = node;
    return chain;
}

// Assignment targets

static void require_reference(Parser *parser, const Node *target) {
    NodeKind kind = skip_casts((Node *)target)->kind;
    if (kind != NODE_IDENTIFIER && kind != NODE_MEMBER && kind != NODE_INDEX)
        syntax_misuse(parser, target, "only a variable, a member or an element can be assigned to");
}

void require_assignable(Parser *parser, const Node *target) {
    if ((target->kind != NODE_ARRAY && target->kind != NODE_OBJECT) || target->flags & NODE_PARENTHESIZED) {
        require_reference(parser, target);
        return;
    }
    FOR_EACH (const Node *, element, target->list) {
        if (element->kind == NODE_SPREAD && element != LAST(target->list))
            syntax_misuse(parser, element, "a rest element must come last");
        const Node *part = element->kind == NODE_PROPERTY ? element->property.value : element;
        if (part->kind == NODE_SPREAD)
            require_assignable(parser, part->operand);
        else if (part->kind != NODE_HOLE && (part->kind != NODE_ASSIGN || part->binary.op != TOKEN_ASSIGN))
            require_assignable(parser, part);
    }
}

// Operators

static Node *parse_postfix(Parser *parser) {
    Node *operand = parse_suffixes(parser, parse_primary(parser), true);
    if (parser->token->starts_line || (!at_token(parser, TOKEN_INCREMENT) && !at_token(parser, TOKEN_DECREMENT)))
        return operand;
    Node *node = begin_node_around(parser, NODE_UPDATE, operand);
    node->flags |= NODE_POSTFIX;
    node->unary.op = take_token(parser)->kind;
    node->unary.operand = operand;
    require_reference(parser, operand);
    return finish_node(parser, node);
}

static Node *parse_cast_type(Parser *parser) { return accept_token(parser, TOKEN_CONST) ? NULL : parse_type(parser); }

static Node *parse_prefix(Parser *parser, NodeKind kind) {
    enter_nesting(parser);
    Node *node = begin_node(parser, kind);
    TokenKind op = take_token(parser)->kind;
    if (kind == NODE_CAST) {
        node->cast.type = parse_cast_type(parser);
        expect_token(parser, TOKEN_GREATER);
        node->cast.operand = parse_unary(parser);
    } else {
        node->unary.op = op;
        node->unary.operand = parse_unary(parser);
        if (kind == NODE_UPDATE) require_reference(parser, node->unary.operand);
    }
    return leave_nesting(parser, finish_node(parser, node));
}

static Node *parse_unary(Parser *parser) {
    switch (parser->token->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT:
    case TOKEN_TILDE:
    case TOKEN_TYPEOF:
    case TOKEN_VOID:
    case TOKEN_DELETE: return parse_prefix(parser, NODE_UNARY);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT: return parse_prefix(parser, NODE_UPDATE);
    case TOKEN_LESS: return parse_prefix(parser, NODE_CAST);
    default: return parse_postfix(parser);
    }
}

typedef struct Operator {
    TokenKind kind;
    bool assigns;
    int token_count;
} Operator;

// Joins the `>` and `=` tokens that the scanner left apart.
static Operator peek_operator(const Parser *parser) {
    static const TokenKind runs[] = {TOKEN_GREATER, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_UNSIGNED};
    const Token *token = parser->token;
    if (token->kind == TOKEN_COMPOUND_ASSIGN) return (Operator){token->op, true, 1};
    if (token->kind != TOKEN_GREATER) return (Operator){token->kind, token->kind == TOKEN_ASSIGN, 1};
    int count = 1;
    while (count < COUNT(runs) && token[count].kind == TOKEN_GREATER && token[count].start == token[count - 1].end)
        count++;
    if (token[count].kind != TOKEN_ASSIGN || token[count].start != token[count - 1].end)
        return (Operator){runs[count - 1], false, count};
    return (Operator){count == 1 ? TOKEN_GREATER_EQUAL : runs[count - 1], count > 1, count + 1};
}

// clang-format off
static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COALESCE] = 1, [TOKEN_OR] = 1, [TOKEN_AND] = 2, [TOKEN_BAR] = 3, [TOKEN_CARET] = 4, [TOKEN_AMPERSAND] = 5,
    [TOKEN_EQUAL] = 6, [TOKEN_NOT_EQUAL] = 6, [TOKEN_STRICT_EQUAL] = 6, [TOKEN_STRICT_NOT_EQUAL] = 6,
    [TOKEN_LESS] = 7, [TOKEN_GREATER] = 7, [TOKEN_LESS_EQUAL] = 7, [TOKEN_GREATER_EQUAL] = 7,
    [TOKEN_INSTANCEOF] = 7, [TOKEN_IN] = 7, [TOKEN_AS] = 7, [TOKEN_SATISFIES] = 7,
    [TOKEN_SHIFT_LEFT] = 8, [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_SHIFT_RIGHT_UNSIGNED] = 8,
    [TOKEN_PLUS] = 9, [TOKEN_MINUS] = 9, [TOKEN_STAR] = 10, [TOKEN_SLASH] = 10, [TOKEN_PERCENT] = 10, [TOKEN_POWER] = 11,
};
// clang-format on

static bool is_bare_logic(const Node *node) {
    return node->kind == NODE_BINARY && !(node->flags & NODE_PARENTHESIZED) && token_is(node->binary.op, IS_LOGICAL);
}

static bool mixes_coalescing(TokenKind op, const Node *operand) {
    return token_is(op, IS_LOGICAL) && is_bare_logic(operand) &&
           (op == TOKEN_COALESCE) != (operand->binary.op == TOKEN_COALESCE);
}

static void require_clear_grouping(Parser *parser, const Node *node) {
    const Node *left = node->binary.left;
    if (mixes_coalescing(node->binary.op, left) || mixes_coalescing(node->binary.op, node->binary.right))
        syntax_misuse(parser, node, "'?\?' cannot be mixed with '&&' or '||' without parentheses");
    if (node->binary.op == TOKEN_POWER && left->kind == NODE_UNARY && !(left->flags & NODE_PARENTHESIZED))
        syntax_misuse(parser, left, "a unary operator before '**' needs parentheses");
}

// Takes the operators that bind more tightly than `floor`.
static Node *parse_binary(Parser *parser, int floor) {
    Node *left = parse_unary(parser);
    for (;;) {
        Operator next = peek_operator(parser);
        bool is_cast = next.kind == TOKEN_AS || next.kind == TOKEN_SATISFIES;
        int precedence = precedences[next.kind];
        if (next.assigns || precedence <= floor || (is_cast && parser->token->starts_line)) return left;
        if (next.kind == TOKEN_IN && parser->in_ends_expression) return left;
        parser->token += next.token_count;
        Node *node = begin_node_around(parser, NODE_BINARY, left);
        if (is_cast) {
            node->kind = next.kind == TOKEN_AS ? NODE_CAST : NODE_SATISFIES;
            node->cast.operand = left;
            node->cast.type = next.kind == TOKEN_AS ? parse_cast_type(parser) : parse_type(parser);
            left = finish_node(parser, node);
            continue;
        }
        node->binary.op = next.kind;
        node->binary.left = left;
        enter_nesting(parser);
        node->binary.right = leave_nesting(parser, parse_binary(parser, precedence - (next.kind == TOKEN_POWER)));
        left = finish_node(parser, node);
        require_clear_grouping(parser, node);
    }
}

// Arrow functions

// Whether a `:` that belongs to no later `?` follows within the same expression.
static bool colon_follows(Token *token) {
    for (int questions = 0;; token = token_after_group(token)) {
        switch (token->kind) {
        case TOKEN_QUESTION: questions++; break;
        case TOKEN_COLON:
            if (questions-- == 0) return true;
            break;
        case TOKEN_LET:
        case TOKEN_CONST:
        case TOKEN_VAR:
        case TOKEN_CASE:
        case TOKEN_DEFAULT:
        case TOKEN_FUNCTION:
            if (token->starts_line) return false;
            break;
        case TOKEN_COMMA:
        case TOKEN_SEMICOLON:
        case TOKEN_CLOSE_PAREN:
        case TOKEN_CLOSE_BRACKET:
        case TOKEN_CLOSE_BRACE:
        case TOKEN_END: return false;
        default: break;
        }
    }
}

static bool at_arrow_function(Parser *parser) {
    if (is_name_token(parser->token->kind)) return parser->token[1].kind == TOKEN_ARROW;
    if (!at_token(parser, TOKEN_OPEN_PAREN) && !at_token(parser, TOKEN_LESS)) return false;
    Token *start = begin_speculation(parser);
    parse_type_parameters(parser);
    bool found = false;
    if (at_token(parser, TOKEN_OPEN_PAREN) && parser->token->to_close) {
        parser->token = token_after_group(parser->token);
        bool has_result = accept_token(parser, TOKEN_COLON);
        if (has_result) parse_result_type(parser);
        found = at_token(parser, TOKEN_ARROW);
        // In `a ? (b) : c => d`, the colon is the conditional's unless it has another.
        if (found && has_result && start > parser->first && start[-1].kind == TOKEN_QUESTION)
            found = colon_follows(parser->token);
    }
    end_speculation(parser, start, false);
    return found;
}

static Node *parse_arrow_function(Parser *parser) {
    Node *node = begin_node(parser, NODE_ARROW);
    if (is_name_token(parser->token->kind))
        PUSH(parser->arena, node->function.parameters, parse_parameter(parser));
    else
        parse_signature(parser, node, TOKEN_COLON);
    expect_token(parser, TOKEN_ARROW);
    node->function.body = at_token(parser, TOKEN_OPEN_BRACE) ? parse_block(parser) : parse_assignment(parser);
    return finish_node(parser, node);
}

static bool at_async_arrow(const Parser *parser) {
    return at_token(parser, TOKEN_ASYNC) && parser->token[1].kind == TOKEN_OPEN_PAREN &&
           token_after_group(parser->token + 1)->kind == TOKEN_ARROW;
}

// The loosest operators

static Node *parse_conditional(Parser *parser, Node *condition) {
    Node *node = begin_node_around(parser, NODE_CONDITIONAL, condition);
    node->branch.condition = condition;
    bool in_ends_expression = parser->in_ends_expression;
    parser->in_ends_expression = false;
    node->branch.then = parse_assignment(parser);
    parser->in_ends_expression = in_ends_expression;
    expect_token(parser, TOKEN_COLON);
    node->branch.otherwise = parse_assignment(parser);
    return finish_node(parser, node);
}

Node *parse_assignment(Parser *parser) {
    if (parser->speculating) return refuse(parser, "expressions in types");
    enter_nesting(parser);
    if (at_async_arrow(parser)) return leave_nesting(parser, refuse(parser, "async functions"));
    if (at_arrow_function(parser)) return leave_nesting(parser, parse_arrow_function(parser));
    Node *left = parse_binary(parser, 0);
    if (accept_token(parser, TOKEN_QUESTION)) return leave_nesting(parser, parse_conditional(parser, left));
    Operator next = peek_operator(parser);
    if (!next.assigns) return leave_nesting(parser, left);
    if (next.kind == TOKEN_ASSIGN)
        require_assignable(parser, left);
    else
        require_reference(parser, left);
    parser->token += next.token_count;
    Node *node = begin_node_around(parser, NODE_ASSIGN, left);
    node->binary.op = next.kind;
    node->binary.left = left;
    node->binary.right = parse_assignment(parser);
    return leave_nesting(parser, finish_node(parser, node));
}

Node *parse_expression(Parser *parser) {
    Node *left = parse_assignment(parser);
    while (accept_token(parser, TOKEN_COMMA)) {
        Node *node = begin_node_around(parser, NODE_BINARY, left);
        node->binary.op = TOKEN_COMMA;
        node->binary.left = left;
        node->binary.right = parse_assignment(parser);
        left = finish_node(parser, node);
    }
    return left;
}
