// The parser's entry point and its machinery: errors and recovery, lists, nesting and speculation.
#include <stdlib.h>
#include <string.h>

#include "compiler/support/text.h"
#include "compiler/syntax/parsing.h"

static void report_too_deep(Log *log, Span span) {
    report_error(log, span, "this is nested more than %d levels deep", MAX_TREE_DEPTH);
    report_help(log, "split it into several statements or functions");
}

static Span token_span(const Parser *parser, const Token *token) {
    return (Span){parser->source, token->start, token->end};
}

// Returns whether the failure deserves a message.
static bool fail(Parser *parser) {
    if (parser->failed_at) return false;
    parser->failed_at = parser->token;
    parser->token = parser->last;
    if (parser->speculating || parser->reported_at == parser->failed_at) return false;
    parser->reported_at = parser->failed_at;
    return parser->error_count++ < MAX_SYNTAX_ERRORS;
}

void syntax_error(Parser *parser, const char *format, ...) {
    if (!fail(parser)) return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text_list(parser->arena, format, arguments);
    va_end(arguments);
    report_error(parser->log, token_span(parser, parser->failed_at), "%s", message);
}

void syntax_expected(Parser *parser, const char *what) {
    Token *found = parser->token;
    if (found == parser->resumed_at) parser->reported_at = found;
    if (found->kind == TOKEN_END)
        syntax_error(parser, "expected %s, but the file ends here", what);
    else if (token_is(found->kind, IS_QUOTED))
        syntax_error(parser, "expected %s, but found a string", what);
    else
        syntax_error(parser, "expected %s, but found '%.*s'", what, found->end - found->start,
                     parser->source->text + found->start);
}

void syntax_misuse(Parser *parser, const Node *node, const char *message) {
    if (!parser->failed_at && !parser->speculating && parser->error_count++ < MAX_SYNTAX_ERRORS)
        report_error(parser->log, node->span, "%s", message);
}

void expect_token(Parser *parser, TokenKind kind) {
    if (!accept_token(parser, kind)) syntax_expected(parser, format_text(parser->arena, "'%s'", token_text(kind)));
}

void expect_statement_end(Parser *parser) {
    if (accept_token(parser, TOKEN_SEMICOLON) || parser->token->starts_line || at_token(parser, TOKEN_CLOSE_BRACE))
        return;
    syntax_expected(parser, "';' or a new line");
}

// Nodes

void enter_nesting(Parser *parser) {
    if (++parser->depth <= MAX_TREE_DEPTH || !fail(parser)) return;
    report_too_deep(parser->log, token_span(parser, parser->failed_at));
    parser->error_count = MAX_SYNTAX_ERRORS;
}

Node *leave_nesting(Parser *parser, Node *node) {
    parser->depth--;
    return node;
}

Node *begin_node(Parser *parser, NodeKind kind) {
    Node *node = NEW(parser->arena, Node);
    node->kind = kind;
    node->span = token_span(parser, parser->token);
    node->annotation_start = parser->token > parser->first ? parser->token[-1].end : 0;
    return node;
}

Node *begin_node_around(Parser *parser, NodeKind kind, const Node *first_child) {
    Node *node = begin_node(parser, kind);
    node->span = first_child->span;
    node->annotation_start = node->span.start;
    return node;
}

Node *finish_node(Parser *parser, Node *node) {
    if (parser->token > parser->first) node->span.end = MAX(node->span.start, parser->token[-1].end);
    return node;
}

void parse_word(Parser *parser, Node *node) {
    node->name_start = parser->token->start;
    if (is_word_token(parser->token->kind)) {
        node->name = take_token(parser)->name;
        return;
    }
    node->name = intern_text(parser->names, "");
    syntax_expected(parser, "a name");
}

void parse_name(Parser *parser, Node *node) {
    if (is_word_token(parser->token->kind) && !is_name_token(parser->token->kind))
        syntax_error(parser, "'%s' is a reserved word and cannot be used as a name", parser->token->name->text);
    parse_word(parser, node);
}

Node *parse_dotted_name(Parser *parser) {
    Node *node = begin_node(parser, NODE_IDENTIFIER);
    parse_name(parser, node);
    while (accept_token(parser, TOKEN_DOT)) {
        Node *member = begin_node_around(parser, NODE_MEMBER, node);
        member->access.object = node;
        parse_word(parser, member);
        node = finish_node(parser, member);
    }
    return node;
}

// Lists

bool continues_list(Parser *parser, TokenKind closer, int count) {
    if (count > 0 && !at_token(parser, closer) && !accept_token(parser, TOKEN_COMMA))
        syntax_expected(parser, format_text(parser->arena, "',' or '%s'", token_text(closer)));
    if (!at_token(parser, closer) && !at_token(parser, TOKEN_END)) return true;
    expect_token(parser, closer);
    return false;
}

NodeList parse_comma_list(Parser *parser, ItemParser *parse_item, TokenKind closer) {
    NodeList items = {0};
    bool in_ends_expression = parser->in_ends_expression;
    parser->in_ends_expression = false;
    while (continues_list(parser, closer, items.count)) PUSH(parser->arena, items, parse_item(parser));
    parser->in_ends_expression = in_ends_expression;
    return items;
}

// Goes on at the first new line, `;` or `}` from the error on that is outside any brackets opened since `start`.
static void recover(Parser *parser, Token *start) {
    if (parser->speculating || parser->error_count >= MAX_SYNTAX_ERRORS) return;
    Token *token = token_after_group(start);
    while (token->kind != TOKEN_END) {
        bool at_boundary = token->starts_line || token->kind == TOKEN_CLOSE_BRACE || token[-1].kind == TOKEN_SEMICOLON;
        if (token >= parser->failed_at && at_boundary) break;
        token = token_after_group(token);
    }
    parser->token = token;
    parser->resumed_at = token;
    parser->failed_at = NULL;
}

static bool at_end_of_items(const Parser *parser, ItemParser *parse_item) {
    if (at_token(parser, TOKEN_CASE) || at_token(parser, TOKEN_DEFAULT)) return parse_item == parse_statement;
    return at_token(parser, TOKEN_CLOSE_BRACE) || at_token(parser, TOKEN_END);
}

NodeList parse_items(Parser *parser, ItemParser *parse_item) {
    NodeList items = {0};
    bool in_ends_expression = parser->in_ends_expression;
    parser->in_ends_expression = false;
    while (!at_end_of_items(parser, parse_item)) {
        if (accept_token(parser, TOKEN_SEMICOLON)) continue;
        Token *start = parser->token;
        Node *item = parse_item(parser);
        if (parser->failed_at)
            recover(parser, start);
        else
            PUSH(parser->arena, items, item);
    }
    parser->in_ends_expression = in_ends_expression;
    return items;
}

NodeList parse_braced_items(Parser *parser, ItemParser *parse_item) {
    Token *open = parser->token;
    expect_token(parser, TOKEN_OPEN_BRACE);
    NodeList items = parse_items(parser, parse_item);
    if (at_token(parser, TOKEN_END))
        syntax_error(parser, "the file ends before the '}' for the '{' on line %d",
                     span_line(token_span(parser, open)));
    expect_token(parser, TOKEN_CLOSE_BRACE);
    return items;
}

// Speculation. Only types are tried, and a type holds no expression, so one speculation never starts another.

Token *begin_speculation(Parser *parser) {
    REQUIRE(!parser->speculating && !parser->failed_at);
    parser->speculating = true;
    return parser->token;
}

bool end_speculation(Parser *parser, Token *start, bool keep) {
    keep &= !parser->failed_at;
    if (!keep) parser->token = start;
    parser->speculating = false;
    parser->failed_at = NULL;
    return keep;
}

// The finished tree

typedef struct Adoption {
    Parser *parser;
    Node *parent;
    int depth;
    bool too_deep;
} Adoption;

// Sets parents. Loops in the parser build chains that its own nesting count does not see, so depth is checked again.
static void adopt(void *context, Node *node) {
    Adoption *adoption = context;
    if (adoption->too_deep) return;
    if (adoption->depth == MAX_TREE_DEPTH) {
        adoption->too_deep = true;
        report_too_deep(adoption->parser->log, (Span){node->span.source, node->span.start, node->span.start + 1});
        return;
    }
    if (node->kind == NODE_PROPERTY && node->flags & NODE_SHORTHAND && node->property.value->kind == NODE_ASSIGN &&
        !is_assignment_target(adoption->parent))
        syntax_misuse(adoption->parser, node, "an object literal gives a value with ':', not '='");
    node->parent = adoption->parent;
    adoption->parent = node;
    adoption->depth++;
    visit_children(node, adopt, adoption);
    adoption->depth--;
    adoption->parent = node->parent;
}

static bool makes_module(const Node *statement) {
    return statement->flags & NODE_EXPORTED || statement->kind == NODE_IMPORT || statement->kind == NODE_EXPORT ||
           statement->kind == NODE_EXPORT_DEFAULT;
}

static bool is_declaration_file(const Source *source) {
    static const char suffix[] = ".d.ts";
    size_t length = strlen(source->path);
    return length >= strlen(suffix) && strcmp(source->path + length - strlen(suffix), suffix) == 0;
}

static int compare_places(const void *left, const void *right) {
    return ((const Diagnostic *)left)->span.start - ((const Diagnostic *)right)->span.start;
}

// The scanner has reported on the whole file before the parser starts.
static void sort_diagnostics(Log *log, int first) {
    if (log->diagnostics.count > first)
        stable_sort(log->diagnostics.items + first, log->diagnostics.count - first, sizeof(Diagnostic), compare_places);
}

Node *parse_source(Arena *arena, Names *names, Log *log, const Source *source) {
    Arena scratch = {0};
    int first_diagnostic = log->diagnostics.count;
    TokenList tokens = scan_source(&scratch, names, log, source);
    Parser parser = {.arena = arena, .names = names, .log = log, .source = source};
    parser.token = parser.first = tokens.items;
    parser.last = &LAST(tokens);
    parser.opens_no_type = NEW_ARRAY(&scratch, bool, tokens.count);
    parser.ambient = is_declaration_file(source);

    Node *file = begin_node(&parser, NODE_FILE);
    file->span = (Span){source, 0, source->length};
    while (!at_token(&parser, TOKEN_END)) {
        NodeList statements = parse_items(&parser, parse_statement);
        FOR_EACH (Node *, statement, statements) {
            PUSH(arena, file->list, statement);
            if (makes_module(statement)) file->flags |= NODE_EXPORTED;
        }
        if (at_token(&parser, TOKEN_END)) break;
        Token *stray = parser.token;
        syntax_expected(&parser, "a statement");
        recover(&parser, stray);
    }
    Adoption adoption = {.parser = &parser};
    adopt(&adoption, file);
    if (adoption.too_deep) file->list.count = 0;
    sort_diagnostics(log, first_diagnostic);
    arena_release(&scratch);
    return file;
}
