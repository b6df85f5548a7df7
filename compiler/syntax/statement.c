// Parsing statements.
#include "compiler/syntax/parsing.h"

Node *parse_block(Parser *parser) {
    Node *node = begin_node(parser, NODE_BLOCK);
    node->list = parse_braced_items(parser, parse_statement);
    return finish_node(parser, node);
}

static Node *parse_condition(Parser *parser) {
    expect_token(parser, TOKEN_OPEN_PAREN);
    Node *condition = parse_expression(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    return condition;
}

// The body of an `if`, a loop or a label, which is no scope of its own.
static Node *parse_body(Parser *parser) {
    Node *body = parse_statement(parser);
    bool is_scoped = body->kind == NODE_VARIABLES ? !(body->flags & NODE_VAR) : node_is(body, IS_DECLARATION);
    if (is_scoped && body->kind != NODE_FUNCTION)
        syntax_misuse(parser, body, "this declaration must be inside a block; put braces around it");
    if (body->kind != NODE_FUNCTION) return body;
    Node *block = begin_node_around(parser, NODE_BLOCK, body);
    PUSH(parser->arena, block->list, body);
    return block;
}

static void parse_if(Parser *parser, Node *node) {
    node->branch.condition = parse_condition(parser);
    node->branch.then = parse_body(parser);
    if (accept_token(parser, TOKEN_ELSE)) node->branch.otherwise = parse_body(parser);
}

static void parse_while(Parser *parser, Node *node) {
    node->loop.condition = parse_condition(parser);
    node->loop.body = parse_body(parser);
}

static void parse_do(Parser *parser, Node *node) {
    node->loop.body = parse_body(parser);
    expect_token(parser, TOKEN_WHILE);
    node->loop.condition = parse_condition(parser);
    accept_token(parser, TOKEN_SEMICOLON);
}

static void parse_for_each(Parser *parser, Node *node, Node *target) {
    node->kind = take_token(parser)->kind == TOKEN_OF ? NODE_FOR_OF : NODE_FOR_IN;
    if (target->kind != NODE_VARIABLES)
        require_assignable(parser, target);
    else if (target->list.count != 1 || target->list.items[0]->variable.initializer)
        syntax_misuse(parser, target, "this loop declares one variable, without an initial value");
    node->each.target = target;
    node->each.subject = parse_expression(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    node->each.body = parse_body(parser);
}

static void parse_for(Parser *parser, Node *node) {
    if (at_token(parser, TOKEN_AWAIT)) syntax_error(parser, "async functions and 'await' are not supported");
    expect_token(parser, TOKEN_OPEN_PAREN);
    if (!at_token(parser, TOKEN_SEMICOLON)) {
        parser->in_ends_expression = true;
        Node *start = at_variables(parser) ? parse_variables(parser) : parse_expression(parser);
        parser->in_ends_expression = false;
        if (at_token(parser, TOKEN_OF) || at_token(parser, TOKEN_IN)) {
            parse_for_each(parser, node, start);
            return;
        }
        node->loop.start = start;
        if (start->kind != NODE_VARIABLES) {
            node->loop.start = begin_node_around(parser, NODE_EXPRESSION, start);
            node->loop.start->operand = start;
        }
    }
    expect_token(parser, TOKEN_SEMICOLON);
    if (!at_token(parser, TOKEN_SEMICOLON)) node->loop.condition = parse_expression(parser);
    expect_token(parser, TOKEN_SEMICOLON);
    if (!at_token(parser, TOKEN_CLOSE_PAREN)) node->loop.step = parse_expression(parser);
    expect_token(parser, TOKEN_CLOSE_PAREN);
    node->loop.body = parse_body(parser);
}

static Node *parse_case(Parser *parser) {
    Node *node = begin_node(parser, NODE_CASE);
    if (accept_token(parser, TOKEN_CASE))
        node->selection.value = parse_expression(parser);
    else if (!accept_token(parser, TOKEN_DEFAULT))
        syntax_expected(parser, "'case' or 'default'");
    expect_token(parser, TOKEN_COLON);
    finish_node(parser, node);
    node->selection.body = parse_items(parser, parse_statement);
    return node;
}

static void parse_switch(Parser *parser, Node *node) {
    node->selection.value = parse_condition(parser);
    node->selection.body = parse_braced_items(parser, parse_case);
    int defaults = 0;
    FOR_EACH (const Node *, clause, node->selection.body)
        if (!clause->selection.value && defaults++)
            syntax_misuse(parser, clause, "a switch can have only one 'default'");
}

static bool statement_goes_on(const Parser *parser) {
    return !parser->token->starts_line && !at_token(parser, TOKEN_SEMICOLON) && !at_token(parser, TOKEN_CLOSE_BRACE);
}

static void parse_jump(Parser *parser, Node *node) {
    if (statement_goes_on(parser)) parse_name(parser, node);
    expect_statement_end(parser);
}

static void parse_return(Parser *parser, Node *node) {
    if (statement_goes_on(parser)) node->operand = parse_expression(parser);
    expect_statement_end(parser);
}

static void parse_throw(Parser *parser, Node *node) {
    if (!statement_goes_on(parser)) syntax_error(parser, "'throw' needs a value on the same line");
    node->operand = parse_expression(parser);
    expect_statement_end(parser);
}

static void parse_try(Parser *parser, Node *node) {
    node->attempt.body = parse_block(parser);
    if (accept_token(parser, TOKEN_CATCH)) {
        if (accept_token(parser, TOKEN_OPEN_PAREN)) {
            node->attempt.variable = parse_variable(parser);
            if (node->attempt.variable->variable.initializer)
                syntax_misuse(parser, node->attempt.variable, "the variable of a 'catch' cannot have an initial value");
            expect_token(parser, TOKEN_CLOSE_PAREN);
        }
        node->attempt.handler = parse_block(parser);
    }
    if (accept_token(parser, TOKEN_FINALLY)) node->attempt.finalizer = parse_block(parser);
    if (!node->attempt.handler && !node->attempt.finalizer) syntax_expected(parser, "'catch' or 'finally'");
}

static void parse_debugger(Parser *parser, Node *node) {
    (void)node;
    expect_statement_end(parser);
}

// The statements that start with a keyword of their own.
static const struct {
    NodeKind kind;
    void (*parse_rest)(Parser *parser, Node *node);
} keyword_statements[TOKEN_KIND_COUNT] = {
    [TOKEN_IF] = {NODE_IF, parse_if},
    [TOKEN_WHILE] = {NODE_WHILE, parse_while},
    [TOKEN_DO] = {NODE_DO, parse_do},
    [TOKEN_FOR] = {NODE_FOR, parse_for},
    [TOKEN_SWITCH] = {NODE_SWITCH, parse_switch},
    [TOKEN_BREAK] = {NODE_BREAK, parse_jump},
    [TOKEN_CONTINUE] = {NODE_CONTINUE, parse_jump},
    [TOKEN_RETURN] = {NODE_RETURN, parse_return},
    [TOKEN_THROW] = {NODE_THROW, parse_throw},
    [TOKEN_TRY] = {NODE_TRY, parse_try},
    [TOKEN_DEBUGGER] = {NODE_EMPTY, parse_debugger},
};

static Node *parse_any_statement(Parser *parser) {
    if (at_token(parser, TOKEN_OPEN_BRACE)) return parse_block(parser);
    if (at_token(parser, TOKEN_WITH)) syntax_error(parser, "'with' statements are not supported");
    Node *node = parse_declaration(parser);
    if (node) return node;
    TokenKind first = parser->token->kind;
    node = begin_node(parser, NODE_EMPTY);
    if (keyword_statements[first].parse_rest) {
        take_token(parser);
        node->kind = keyword_statements[first].kind;
        keyword_statements[first].parse_rest(parser, node);
    } else if (is_name_token(first) && peek_token(parser, 1)->kind == TOKEN_COLON) {
        node->kind = NODE_LABELED;
        parse_name(parser, node);
        take_token(parser);
        node->operand = parse_body(parser);
    } else if (!accept_token(parser, TOKEN_SEMICOLON)) {
        node->kind = NODE_EXPRESSION;
        node->operand = parse_expression(parser);
        expect_statement_end(parser);
    }
    return finish_node(parser, node);
}

Node *parse_statement(Parser *parser) {
    enter_nesting(parser);
    return leave_nesting(parser, parse_any_statement(parser));
}
