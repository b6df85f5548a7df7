// Parsing types.
#include "compiler/syntax/parsing.h"

static Node *parse_type_parameter(Parser *parser) {
    Node *node = begin_node(parser, NODE_TYPE_PARAMETER);
    accept_token(parser, TOKEN_CONST);
    parse_name(parser, node);
    if (accept_token(parser, TOKEN_EXTENDS)) node->type_parameter.constraint = parse_type(parser);
    if (accept_token(parser, TOKEN_ASSIGN)) node->type_parameter.fallback = parse_type(parser);
    return finish_node(parser, node);
}

NodeList parse_type_parameters(Parser *parser) {
    if (!accept_token(parser, TOKEN_LESS)) return (NodeList){0};
    return parse_comma_list(parser, parse_type_parameter, TOKEN_GREATER);
}

// Failure is remembered, or each `<` of `a < b, c < d, ...` would be tried against the whole rest of the list.
NodeList parse_type_arguments(Parser *parser) {
    bool *failed_before = &parser->opens_no_type[parser->token - parser->first];
    if (*failed_before && parser->speculating) syntax_expected(parser, "type arguments");
    take_token(parser);
    if (at_token(parser, TOKEN_GREATER)) syntax_expected(parser, "a type");
    NodeList arguments = parse_comma_list(parser, parse_type, TOKEN_GREATER);
    *failed_before = parser->failed_at;
    return arguments;
}

Node *parse_named_type(Parser *parser) {
    Node *node = begin_node(parser, NODE_NAMED_TYPE);
    node->reference.target = parse_dotted_name(parser);
    if (at_token(parser, TOKEN_LESS) && !parser->token->starts_line)
        node->reference.type_arguments = parse_type_arguments(parser);
    return finish_node(parser, node);
}

static Node *parse_literal_type(Parser *parser) {
    Node *node = begin_node(parser, NODE_LITERAL_TYPE);
    bool negative = accept_token(parser, TOKEN_MINUS);
    if (negative && !at_token(parser, TOKEN_NUMBER_LITERAL)) syntax_expected(parser, "a number");
    node->operand = parse_literal(parser);
    if (negative) node->operand->number = -node->operand->number;
    return finish_node(parser, node);
}

// The label of `[name?: T]` is only documentation.
static Node *parse_tuple_element(Parser *parser) {
    unsigned flags = accept_token(parser, TOKEN_ELLIPSIS) ? NODE_REST : 0;
    int marks = peek_token(parser, 1)->kind == TOKEN_QUESTION;
    if (is_word_token(parser->token->kind) && peek_token(parser, 1 + marks)->kind == TOKEN_COLON) {
        if (marks) flags |= NODE_OPTIONAL;
        parser->token += 2 + marks;
    }
    Node *node = parse_type(parser);
    node->flags |= flags | (accept_token(parser, TOKEN_QUESTION) ? NODE_OPTIONAL : 0);
    return node;
}

static bool at_mapped_type(const Parser *parser) {
    int ahead = 1;
    if (peek_token(parser, ahead)->kind == TOKEN_PLUS || peek_token(parser, ahead)->kind == TOKEN_MINUS) ahead++;
    if (peek_token(parser, ahead)->kind == TOKEN_READONLY) ahead++;
    return peek_token(parser, ahead)->kind == TOKEN_OPEN_BRACKET && peek_token(parser, ahead + 2)->kind == TOKEN_IN;
}

static unsigned parse_mapped_modifier(Parser *parser, TokenKind modifier, unsigned added, unsigned removed) {
    bool removes = !accept_token(parser, TOKEN_PLUS) && accept_token(parser, TOKEN_MINUS);
    if (!accept_token(parser, modifier)) return 0;
    return removes ? removed : added;
}

static Node *parse_mapped_type(Parser *parser) {
    Node *node = begin_node(parser, NODE_MAPPED_TYPE);
    take_token(parser);
    node->flags |= parse_mapped_modifier(parser, TOKEN_READONLY, NODE_READONLY, NODE_MUTABLE);
    expect_token(parser, TOKEN_OPEN_BRACKET);
    Node *parameter = begin_node(parser, NODE_TYPE_PARAMETER);
    parse_name(parser, parameter);
    expect_token(parser, TOKEN_IN);
    parameter->type_parameter.constraint = parse_type(parser);
    node->mapped.parameter = finish_node(parser, parameter);
    if (at_token(parser, TOKEN_AS)) syntax_error(parser, "renaming the keys of a mapped type is not supported");
    expect_token(parser, TOKEN_CLOSE_BRACKET);
    node->flags |= parse_mapped_modifier(parser, TOKEN_QUESTION, NODE_OPTIONAL, NODE_REQUIRED);
    expect_token(parser, TOKEN_COLON);
    node->mapped.type = parse_type(parser);
    accept_token(parser, TOKEN_SEMICOLON);
    expect_token(parser, TOKEN_CLOSE_BRACE);
    return finish_node(parser, node);
}

static bool at_keyword_type(const Parser *parser) {
    static const bool names_type[TOKEN_KIND_COUNT] = {
        [TOKEN_ANY] = true,     [TOKEN_UNKNOWN] = true, [TOKEN_NEVER] = true,  [TOKEN_VOID] = true,
        [TOKEN_NULL] = true,    [TOKEN_NUMBER] = true,  [TOKEN_STRING] = true, [TOKEN_UNDEFINED] = true,
        [TOKEN_BOOLEAN] = true, [TOKEN_OBJECT] = true,  [TOKEN_THIS] = true,
    };
    return names_type[parser->token->kind] && peek_token(parser, 1)->kind != TOKEN_DOT;
}

static Node *parse_primary_type(Parser *parser) {
    TokenKind first = parser->token->kind;
    if (first == TOKEN_OPEN_BRACE && at_mapped_type(parser)) return parse_mapped_type(parser);
    if (is_name_token(first) && !at_keyword_type(parser)) return parse_named_type(parser);
    if (first == TOKEN_NUMBER_LITERAL || first == TOKEN_STRING_LITERAL || first == TOKEN_MINUS || first == TOKEN_TRUE ||
        first == TOKEN_FALSE)
        return parse_literal_type(parser);
    if (accept_token(parser, TOKEN_OPEN_PAREN)) {
        Node *inner = parse_type(parser);
        expect_token(parser, TOKEN_CLOSE_PAREN);
        return inner;
    }
    Node *node = begin_node(parser, NODE_INVALID);
    if (at_keyword_type(parser)) {
        node->kind = NODE_KEYWORD_TYPE;
        node->keyword = take_token(parser)->kind;
    } else if (first == TOKEN_OPEN_BRACE) {
        node->kind = NODE_OBJECT_TYPE;
        node->list = parse_braced_items(parser, parse_type_member);
    } else if (accept_token(parser, TOKEN_OPEN_BRACKET)) {
        node->kind = NODE_TUPLE_TYPE;
        node->list = parse_comma_list(parser, parse_tuple_element, TOKEN_CLOSE_BRACKET);
    } else if (first == TOKEN_TYPEOF && peek_token(parser, 1)->kind == TOKEN_UNDEFINED) {
        take_token(parser);
        node->kind = NODE_KEYWORD_TYPE;
        node->keyword = take_token(parser)->kind;
    } else if (accept_token(parser, TOKEN_TYPEOF)) {
        node->kind = NODE_TYPEOF_TYPE;
        node->operand = parse_dotted_name(parser);
    } else if (first == TOKEN_TEMPLATE_PART) {
        syntax_error(parser, "template literal types are not supported");
    } else {
        syntax_expected(parser, "a type");
    }
    return finish_node(parser, node);
}

static Node *parse_postfix_type(Parser *parser) {
    Node *type = parse_primary_type(parser);
    while (accept_on_same_line(parser, TOKEN_OPEN_BRACKET)) {
        bool is_array = at_token(parser, TOKEN_CLOSE_BRACKET);
        Node *node = begin_node_around(parser, is_array ? NODE_ARRAY_TYPE : NODE_INDEXED_TYPE, type);
        if (is_array) {
            node->operand = type;
        } else {
            node->access.object = type;
            node->access.index = parse_type(parser);
        }
        expect_token(parser, TOKEN_CLOSE_BRACKET);
        type = finish_node(parser, node);
    }
    return type;
}

static Node *parse_prefix_type(Parser *parser) {
    if (accept_token(parser, TOKEN_READONLY)) {
        Node *type = parse_postfix_type(parser);
        type->flags |= NODE_READONLY;
        return type;
    }
    bool infers = at_token(parser, TOKEN_INFER) && is_name_token(peek_token(parser, 1)->kind);
    if (!infers && !at_token(parser, TOKEN_KEYOF)) return parse_postfix_type(parser);
    enter_nesting(parser);
    Node *node = begin_node(parser, infers ? NODE_INFER_TYPE : NODE_KEYOF_TYPE);
    take_token(parser);
    node->operand = infers ? parse_type_parameter(parser) : parse_prefix_type(parser);
    return leave_nesting(parser, finish_node(parser, node));
}

static Node *parse_joined(Parser *parser, NodeKind kind, TokenKind joint, ItemParser *parse_part) {
    accept_token(parser, joint);
    Node *first = parse_part(parser);
    if (!at_token(parser, joint)) return first;
    Node *node = begin_node_around(parser, kind, first);
    PUSH(parser->arena, node->list, first);
    while (accept_token(parser, joint)) PUSH(parser->arena, node->list, parse_part(parser));
    return finish_node(parser, node);
}

static Node *parse_intersection(Parser *parser) {
    return parse_joined(parser, NODE_INTERSECTION_TYPE, TOKEN_AMPERSAND, parse_prefix_type);
}

static Node *parse_union(Parser *parser) {
    return parse_joined(parser, NODE_UNION_TYPE, TOKEN_BAR, parse_intersection);
}

// Tells `(a: T) => R` from a type in parentheses, even from `(A | B)` before an arrow function's own `=>`.
static bool at_function_type(const Parser *parser) {
    if (at_token(parser, TOKEN_LESS)) return true;
    if (!at_token(parser, TOKEN_OPEN_PAREN) || token_after_group(parser->token)->kind != TOKEN_ARROW) return false;
    Token *first = parser->token + 1;
    if (first->kind == TOKEN_CLOSE_PAREN || first->kind == TOKEN_ELLIPSIS) return true;
    TokenKind second = token_after_group(first)->kind;
    return first->kind != TOKEN_OPEN_PAREN &&
           (second == TOKEN_COLON || second == TOKEN_COMMA || second == TOKEN_QUESTION || second == TOKEN_CLOSE_PAREN);
}

static Node *parse_plain_type(Parser *parser) {
    if (peek_token(parser, 1)->kind == TOKEN_NEW) accept_token(parser, TOKEN_ABSTRACT);
    if (!at_token(parser, TOKEN_NEW) && !at_function_type(parser)) return parse_union(parser);
    Node *node = begin_node(parser, NODE_FUNCTION_TYPE);
    if (accept_token(parser, TOKEN_NEW)) node->kind = NODE_CONSTRUCTOR_TYPE;
    parse_signature(parser, node, TOKEN_ARROW);
    return finish_node(parser, node);
}

Node *parse_type(Parser *parser) {
    enter_nesting(parser);
    Node *subject = parse_plain_type(parser);
    if (!accept_on_same_line(parser, TOKEN_EXTENDS)) return leave_nesting(parser, subject);
    Node *node = begin_node_around(parser, NODE_CONDITIONAL_TYPE, subject);
    node->conditional_type.subject = subject;
    node->conditional_type.pattern = parse_plain_type(parser);
    expect_token(parser, TOKEN_QUESTION);
    node->conditional_type.then = parse_type(parser);
    expect_token(parser, TOKEN_COLON);
    node->conditional_type.otherwise = parse_type(parser);
    return leave_nesting(parser, finish_node(parser, node));
}

Node *parse_result_type(Parser *parser) {
    const Token *next = peek_token(parser, 1);
    bool asserts = at_token(parser, TOKEN_ASSERTS) && is_word_token(next->kind);
    if (next->starts_line || (!asserts && next->kind != TOKEN_IS)) return parse_type(parser);
    Node *node = begin_node(parser, NODE_PREDICATE_TYPE);
    if (asserts) {
        node->flags |= NODE_ASSERTS;
        take_token(parser);
    }
    parse_word(parser, node);
    if (accept_token(parser, TOKEN_IS)) node->operand = parse_type(parser);
    return finish_node(parser, node);
}
