// Parsing declarations: variables and patterns, functions, classes and their members, namespaces and modules.
#include "compiler/syntax/parsing.h"

static unsigned ambient_flag(const Parser *parser) { return parser->ambient ? NODE_AMBIENT : 0; }

// Variables and patterns

static void parse_binding_target(Parser *parser, Node *node);

static Node *parse_optional_type(Parser *parser) {
    return accept_token(parser, TOKEN_COLON) ? parse_type(parser) : NULL;
}

static Node *parse_initializer(Parser *parser, Node *node) {
    if (accept_token(parser, TOKEN_ASSIGN)) node->variable.initializer = parse_assignment(parser);
    return finish_node(parser, node);
}

static Node *parse_binding(Parser *parser) {
    Node *node = begin_node(parser, NODE_BINDING);
    if (accept_token(parser, TOKEN_ELLIPSIS)) node->flags |= NODE_REST;
    parse_binding_target(parser, node);
    return node->flags & NODE_REST ? finish_node(parser, node) : parse_initializer(parser, node);
}

static Node *parse_array_binding(Parser *parser) {
    return at_token(parser, TOKEN_COMMA) ? begin_node(parser, NODE_HOLE) : parse_binding(parser);
}

static Node *parse_object_binding(Parser *parser) {
    if (at_token(parser, TOKEN_ELLIPSIS)) return parse_binding(parser);
    Node *node = begin_node(parser, NODE_PROPERTY);
    if (is_word_token(parser->token->kind) && peek_token(parser, 1)->kind != TOKEN_COLON) {
        node->flags |= NODE_SHORTHAND;
        node->name = parser->token->name;
        node->name_start = parser->token->start;
    } else {
        node->property.computed_key = parse_property_key(parser, node);
        expect_token(parser, TOKEN_COLON);
    }
    node->property.value = parse_binding(parser);
    return finish_node(parser, node);
}

static void require_rest_last(Parser *parser, NodeList list, const char *message) {
    FOR_EACH (const Node *, item, list)
        if (item->flags & NODE_REST && item != LAST(list)) syntax_misuse(parser, item, message);
}

static void parse_binding_target(Parser *parser, Node *node) {
    bool is_array = at_token(parser, TOKEN_OPEN_BRACKET);
    if (!is_array && !at_token(parser, TOKEN_OPEN_BRACE)) {
        parse_name(parser, node);
        return;
    }
    enter_nesting(parser);
    Node *pattern = begin_node(parser, is_array ? NODE_ARRAY_PATTERN : NODE_OBJECT_PATTERN);
    take_token(parser);
    pattern->list = is_array ? parse_comma_list(parser, parse_array_binding, TOKEN_CLOSE_BRACKET)
                             : parse_comma_list(parser, parse_object_binding, TOKEN_CLOSE_BRACE);
    require_rest_last(parser, pattern->list, "a rest element must come last");
    node->variable.pattern = leave_nesting(parser, finish_node(parser, pattern));
}

Node *parse_variable(Parser *parser) {
    Node *node = begin_node(parser, NODE_VARIABLE);
    parse_binding_target(parser, node);
    accept_on_same_line(parser, TOKEN_NOT);
    node->variable.type = parse_optional_type(parser);
    return parse_initializer(parser, node);
}

// Gives the flags of a statement to each name that it declares.
static void flag_variables(Node *node, unsigned flags) {
    if (node->kind == NODE_PROPERTY) node = node->property.value;
    if (node->kind == NODE_HOLE) return;
    node->flags |= flags;
    const Node *holder = node->kind == NODE_VARIABLES ? node : node->variable.pattern;
    if (!holder) return;
    FOR_EACH (Node *, part, holder->list) flag_variables(part, flags);
}

bool at_variables(const Parser *parser) {
    TokenKind next = peek_token(parser, 1)->kind;
    if (at_token(parser, TOKEN_LET))
        return is_word_token(next) || next == TOKEN_OPEN_BRACKET || next == TOKEN_OPEN_BRACE;
    return at_token(parser, TOKEN_VAR) || (at_token(parser, TOKEN_CONST) && next != TOKEN_ENUM);
}

Node *parse_variables(Parser *parser) {
    Node *node = begin_node(parser, NODE_VARIABLES);
    TokenKind keyword = take_token(parser)->kind;
    do PUSH(parser->arena, node->list, parse_variable(parser));
    while (accept_token(parser, TOKEN_COMMA));
    if (keyword != TOKEN_LET) flag_variables(node, keyword == TOKEN_CONST ? NODE_CONST : NODE_VAR);
    return finish_node(parser, node);
}

// Functions

// Whether the current word stands before a member's name, rather than being that name.
bool at_member_modifier(const Parser *parser) {
    const Token *next = peek_token(parser, 1);
    bool may_end_line = at_token(parser, TOKEN_STATIC) || at_token(parser, TOKEN_GET) || at_token(parser, TOKEN_SET);
    if (next->starts_line && !may_end_line) return false;
    return is_word_token(next->kind) || next->kind == TOKEN_STRING_LITERAL || next->kind == TOKEN_NUMBER_LITERAL ||
           next->kind == TOKEN_OPEN_BRACKET || next->kind == TOKEN_OPEN_BRACE || next->kind == TOKEN_STAR;
}

static unsigned parse_modifiers(Parser *parser) {
    static const unsigned modifiers[TOKEN_KIND_COUNT] = {
        [TOKEN_PUBLIC] = NODE_PUBLIC,     [TOKEN_PROTECTED] = NODE_PROTECTED, [TOKEN_PRIVATE] = NODE_PRIVATE,
        [TOKEN_READONLY] = NODE_READONLY, [TOKEN_OVERRIDE] = NODE_OVERRIDE,   [TOKEN_STATIC] = NODE_STATIC,
        [TOKEN_ABSTRACT] = NODE_ABSTRACT, [TOKEN_DECLARE] = NODE_AMBIENT,
    };
    unsigned flags = 0;
    if (at_token(parser, TOKEN_AT)) syntax_error(parser, "decorators are not supported");
    while (modifiers[parser->token->kind] & ~flags && at_member_modifier(parser))
        flags |= modifiers[take_token(parser)->kind];
    return flags;
}

Node *parse_parameter(Parser *parser) {
    Node *node = begin_node(parser, NODE_PARAMETER);
    node->flags = parse_modifiers(parser);
    if (accept_token(parser, TOKEN_ELLIPSIS)) node->flags |= NODE_REST;
    parse_binding_target(parser, node);
    if (accept_token(parser, TOKEN_QUESTION)) node->flags |= NODE_OPTIONAL;
    node->variable.type = parse_optional_type(parser);
    return parse_initializer(parser, node);
}

void parse_signature(Parser *parser, Node *function, TokenKind before_result) {
    function->function.type_parameters = parse_type_parameters(parser);
    expect_token(parser, TOKEN_OPEN_PAREN);
    if (accept_token(parser, TOKEN_THIS)) {
        function->function.this_type = parse_optional_type(parser);
        if (!at_token(parser, TOKEN_CLOSE_PAREN)) expect_token(parser, TOKEN_COMMA);
    }
    function->function.parameters = parse_comma_list(parser, parse_parameter, TOKEN_CLOSE_PAREN);
    require_rest_last(parser, function->function.parameters, "a rest parameter must come last");
    FOR_EACH (const Node *, parameter, function->function.parameters)
        if (parameter->flags & NODE_PARAMETER_PROPERTY && function->kind != NODE_CONSTRUCTOR)
            syntax_misuse(parser, parameter, "only a constructor's parameter can be a property");
    if (before_result == TOKEN_ARROW)
        expect_token(parser, TOKEN_ARROW);
    else if (!accept_token(parser, before_result))
        return;
    function->function.result = parse_result_type(parser);
}

static bool accept_body(Parser *parser, Node *function) {
    if (parser->speculating || !at_token(parser, TOKEN_OPEN_BRACE)) return false;
    function->function.body = parse_block(parser);
    return true;
}

static void parse_declared_name(Parser *parser, Node *node) {
    bool is_default = parser->token - parser->first >= 2 && parser->token[-2].kind == TOKEN_DEFAULT;
    if (is_default && (!is_name_token(parser->token->kind) || at_token(parser, TOKEN_IMPLEMENTS))) {
        node->name = parser->token[-2].name;
        node->name_start = parser->token[-2].start;
    } else {
        parse_name(parser, node);
    }
}

Node *parse_function(Parser *parser, NodeKind kind) {
    Node *node = begin_node(parser, kind);
    take_token(parser);
    if (at_token(parser, TOKEN_STAR)) syntax_error(parser, "generators are not supported");
    if (kind == NODE_FUNCTION || is_word_token(parser->token->kind)) parse_declared_name(parser, node);
    parse_signature(parser, node, TOKEN_COLON);
    if (kind == NODE_FUNCTION_VALUE)
        node->function.body = parse_block(parser);
    else if (!accept_body(parser, node))
        expect_statement_end(parser);
    return finish_node(parser, node);
}

// Members

static NodeKind parse_member_kind(Parser *parser) {
    TokenKind next = peek_token(parser, 1)->kind;
    bool signature_follows = next == TOKEN_OPEN_PAREN || next == TOKEN_LESS;
    if (at_token(parser, TOKEN_STAR)) syntax_error(parser, "generators are not supported");
    if (at_token(parser, TOKEN_OPEN_PAREN) || at_token(parser, TOKEN_LESS)) return NODE_CALL_SIGNATURE;
    if (signature_follows && accept_token(parser, TOKEN_NEW)) return NODE_CONSTRUCT_SIGNATURE;
    if (signature_follows && accept_token(parser, TOKEN_CONSTRUCTOR)) return NODE_CONSTRUCTOR;
    if (is_name_token(next) && peek_token(parser, 2)->kind == TOKEN_COLON && accept_token(parser, TOKEN_OPEN_BRACKET))
        return NODE_INDEX_SIGNATURE;
    if (!at_member_modifier(parser)) return NODE_FIELD;
    if (at_token(parser, TOKEN_ASYNC)) syntax_error(parser, "async functions are not supported");
    if (accept_token(parser, TOKEN_GET)) return NODE_GETTER;
    return accept_token(parser, TOKEN_SET) ? NODE_SETTER : NODE_FIELD;
}

static void parse_member_name(Parser *parser, Node *node) {
    TokenKind first = parser->token->kind;
    const Node *key = parse_property_key(parser, node);
    if (key) {
        syntax_misuse(parser, key, "computed names are supported only in object literals and patterns");
        node->name = intern_text(parser->names, "");
    }
    if (!key && parser->source->text[node->name_start] == '#' && is_word_token(first)) node->flags |= NODE_PRIVATE;
}

static Node *parse_member(Parser *parser) {
    Node *node = begin_node(parser, NODE_FIELD);
    node->flags = parse_modifiers(parser) | ambient_flag(parser);
    if (node->flags & NODE_STATIC && at_token(parser, TOKEN_OPEN_BRACE) && !parser->speculating) {
        node->kind = NODE_STATIC_BLOCK;
        node->list = parse_braced_items(parser, parse_statement);
        return finish_node(parser, node);
    }
    node->kind = parse_member_kind(parser);
    if (node->kind == NODE_FIELD || node->kind == NODE_GETTER || node->kind == NODE_SETTER)
        parse_member_name(parser, node);
    if (node->kind == NODE_FIELD) {
        if (accept_token(parser, TOKEN_QUESTION)) node->flags |= NODE_OPTIONAL;
        if (at_token(parser, TOKEN_OPEN_PAREN) || at_token(parser, TOKEN_LESS)) node->kind = NODE_METHOD;
    }
    if (node->kind == NODE_FIELD) {
        accept_on_same_line(parser, TOKEN_NOT);
        node->variable.type = parse_optional_type(parser);
        parse_initializer(parser, node);
    } else if (node->kind == NODE_INDEX_SIGNATURE) {
        PUSH(parser->arena, node->function.parameters, parse_parameter(parser));
        accept_token(parser, TOKEN_COMMA);
        expect_token(parser, TOKEN_CLOSE_BRACKET);
        expect_token(parser, TOKEN_COLON);
        node->function.result = parse_type(parser);
    } else {
        parse_signature(parser, node, TOKEN_COLON);
        if (accept_body(parser, node)) return finish_node(parser, node);
    }
    finish_node(parser, node);
    if (!accept_token(parser, TOKEN_COMMA)) expect_statement_end(parser);
    return node;
}

static Node *parse_class_member(Parser *parser) {
    Node *member = parse_member(parser);
    if (member->kind == NODE_CONSTRUCT_SIGNATURE) {
        member->kind = NODE_METHOD;
        member->name = intern_text(parser->names, "new");
        member->name_start = member->span.start;
    }
    if (member->kind == NODE_CALL_SIGNATURE) syntax_misuse(parser, member, "a method needs a name");
    if (member->kind == NODE_GETTER && member->function.parameters.count != 0)
        syntax_misuse(parser, member->function.parameters.items[0], "a 'get' accessor cannot have parameters");
    if (member->kind == NODE_SETTER && member->function.parameters.count != 1)
        syntax_misuse(parser, member, "a 'set' accessor must have exactly one parameter");
    return member;
}

Node *parse_type_member(Parser *parser) {
    Node *member = parse_member(parser);
    if (member->kind == NODE_CONSTRUCTOR) {
        member->kind = NODE_METHOD;
        member->name = intern_text(parser->names, "constructor");
        member->name_start = member->span.start;
    }
    if (member->kind == NODE_STATIC_BLOCK ||
        (member->kind == NODE_FIELD ? member->variable.initializer : member->function.body))
        syntax_misuse(parser, member, "a member of an interface or a type cannot have a body or an initial value");
    return member;
}

// Named declarations

static Node *begin_named(Parser *parser, NodeKind kind) {
    Node *node = begin_node(parser, kind);
    take_token(parser);
    parse_declared_name(parser, node);
    return node;
}

static Node *parse_shape(Parser *parser, NodeKind kind) {
    Node *node = begin_named(parser, kind);
    node->shape.type_parameters = parse_type_parameters(parser);
    if (kind == NODE_CLASS && accept_token(parser, TOKEN_EXTENDS)) {
        node->shape.base = parse_named_type(parser);
        if (at_token(parser, TOKEN_OPEN_PAREN))
            syntax_error(parser, "mixins are not supported: name a class to extend");
    }
    if (accept_token(parser, kind == NODE_CLASS ? TOKEN_IMPLEMENTS : TOKEN_EXTENDS)) {
        do PUSH(parser->arena, node->shape.interfaces, parse_named_type(parser));
        while (accept_token(parser, TOKEN_COMMA));
    }
    node->shape.members = parse_braced_items(parser, kind == NODE_CLASS ? parse_class_member : parse_type_member);
    return node;
}

static Node *parse_enum_member(Parser *parser) {
    Node *node = begin_node(parser, NODE_ENUM_MEMBER);
    node->flags = ambient_flag(parser);
    parse_member_name(parser, node);
    return parse_initializer(parser, node);
}

static Node *parse_enum(Parser *parser) {
    bool is_const = accept_token(parser, TOKEN_CONST);
    Node *node = begin_named(parser, NODE_ENUM);
    if (is_const) node->flags |= NODE_CONST;
    expect_token(parser, TOKEN_OPEN_BRACE);
    node->list = parse_comma_list(parser, parse_enum_member, TOKEN_CLOSE_BRACE);
    return node;
}

// Starts at the keyword, or at a dot of a dotted name.
static Node *parse_namespace(Parser *parser) {
    enter_nesting(parser);
    Node *node = begin_named(parser, NODE_NAMESPACE);
    if (at_token(parser, TOKEN_DOT)) {
        Node *inner = parse_namespace(parser);
        inner->flags |= NODE_EXPORTED | ambient_flag(parser);
        PUSH(parser->arena, node->list, inner);
    } else {
        node->list = parse_braced_items(parser, parse_statement);
    }
    return leave_nesting(parser, finish_node(parser, node));
}

static Node *parse_type_alias(Parser *parser) {
    Node *node = begin_named(parser, NODE_TYPE_ALIAS);
    node->alias.type_parameters = parse_type_parameters(parser);
    expect_token(parser, TOKEN_ASSIGN);
    node->alias.type = parse_type(parser);
    expect_statement_end(parser);
    return node;
}

// Modules

static Node *parse_specifier(Parser *parser) {
    bool is_type =
        at_token(parser, TOKEN_TYPE) && is_word_token(parser->token[1].kind) && parser->token[1].kind != TOKEN_AS;
    if (is_type) take_token(parser);
    Node *node = begin_node(parser, NODE_SPECIFIER);
    if (is_type) node->flags |= NODE_TYPE_ONLY;
    parse_word(parser, node);
    node->original = node->name;
    if (accept_token(parser, TOKEN_AS)) parse_word(parser, node);
    return finish_node(parser, node);
}

static void parse_specifiers(Parser *parser, Node *node) {
    if (at_token(parser, TOKEN_STAR)) {
        Node *all = begin_node(parser, NODE_SPECIFIER);
        take_token(parser);
        if (node->kind == NODE_IMPORT || at_token(parser, TOKEN_AS)) {
            expect_token(parser, TOKEN_AS);
            parse_name(parser, all);
        }
        PUSH(parser->arena, node->module.specifiers, finish_node(parser, all));
        if (!at_token(parser, TOKEN_FROM)) syntax_expected(parser, "'from'");
        return;
    }
    expect_token(parser, TOKEN_OPEN_BRACE);
    for (int count = 0; continues_list(parser, TOKEN_CLOSE_BRACE, count); count++)
        PUSH(parser->arena, node->module.specifiers, parse_specifier(parser));
}

static void parse_module_path(Parser *parser, Node *node) {
    if (!at_token(parser, TOKEN_STRING_LITERAL)) syntax_expected(parser, "a file's path in quotes");
    node->module.path = parse_literal(parser);
}

static Node *parse_import(Parser *parser) {
    Node *node = begin_node(parser, NODE_IMPORT);
    take_token(parser);
    TokenKind next = peek_token(parser, 1)->kind;
    if (next == TOKEN_ASSIGN) {
        node->kind = NODE_IMPORT_ALIAS;
        parse_name(parser, node);
        take_token(parser);
        node->operand = parse_dotted_name(parser);
        if (at_token(parser, TOKEN_OPEN_PAREN))
            syntax_error(parser, "'require' is not supported; use 'import ... from'");
    } else if (at_token(parser, TOKEN_STRING_LITERAL)) {
        parse_module_path(parser, node);
    } else {
        if (next != TOKEN_FROM && next != TOKEN_COMMA) accept_token(parser, TOKEN_TYPE);
        if (is_name_token(parser->token->kind)) {
            Node *specifier = begin_node(parser, NODE_SPECIFIER);
            specifier->original = intern_text(parser->names, "default");
            parse_name(parser, specifier);
            PUSH(parser->arena, node->module.specifiers, specifier);
        }
        if (node->module.specifiers.count == 0 || accept_token(parser, TOKEN_COMMA)) parse_specifiers(parser, node);
        expect_token(parser, TOKEN_FROM);
        parse_module_path(parser, node);
    }
    expect_statement_end(parser);
    return node;
}

// What follows `export` when it is not a declaration.
static Node *parse_export(Parser *parser, bool is_default) {
    Node *node = begin_node(parser, is_default ? NODE_EXPORT_DEFAULT : NODE_EXPORT);
    if (is_default) {
        node->operand = parse_assignment(parser);
    } else {
        if (accept_token(parser, TOKEN_TYPE)) node->flags |= NODE_TYPE_ONLY;
        if (!at_token(parser, TOKEN_STAR) && !at_token(parser, TOKEN_OPEN_BRACE))
            syntax_expected(parser, "a declaration");
        parse_specifiers(parser, node);
        if (accept_token(parser, TOKEN_FROM)) parse_module_path(parser, node);
    }
    expect_statement_end(parser);
    return node;
}

// Gives NULL if no declaration starts here.
static Node *parse_bare_declaration(Parser *parser) {
    if (at_variables(parser)) {
        Node *node = parse_variables(parser);
        expect_statement_end(parser);
        return node;
    }
    const Token *next = peek_token(parser, 1);
    bool name_follows = is_name_token(next->kind) && !next->starts_line;
    switch (parser->token->kind) {
    case TOKEN_FUNCTION: return parse_function(parser, NODE_FUNCTION);
    case TOKEN_CLASS: return parse_shape(parser, NODE_CLASS);
    case TOKEN_CONST:
    case TOKEN_ENUM: return parse_enum(parser);
    case TOKEN_IMPORT: return next->kind == TOKEN_OPEN_PAREN || next->kind == TOKEN_DOT ? NULL : parse_import(parser);
    case TOKEN_INTERFACE: return name_follows ? parse_shape(parser, NODE_INTERFACE) : NULL;
    case TOKEN_TYPE: return name_follows ? parse_type_alias(parser) : NULL;
    case TOKEN_MODULE:
    case TOKEN_NAMESPACE: return name_follows ? parse_namespace(parser) : NULL;
    default: return NULL;
    }
}

static unsigned parse_declaration_modifiers(Parser *parser) {
    unsigned flags = 0;
    for (;; take_token(parser)) {
        const Token *next = peek_token(parser, 1);
        bool word_follows = is_word_token(next->kind) && !next->starts_line;
        if (at_token(parser, TOKEN_EXPORT) && !(flags & NODE_EXPORTED))
            flags |= NODE_EXPORTED;
        else if (at_token(parser, TOKEN_DEFAULT) && flags == NODE_EXPORTED)
            flags |= NODE_DEFAULT;
        else if (at_token(parser, TOKEN_DECLARE) && word_follows)
            flags |= NODE_AMBIENT;
        else if (at_token(parser, TOKEN_ABSTRACT) && word_follows && next->kind == TOKEN_CLASS)
            flags |= NODE_ABSTRACT;
        else
            return flags;
    }
}

Node *parse_declaration(Parser *parser) {
    Token *first = parser->token;
    unsigned flags = parse_declaration_modifiers(parser) | ambient_flag(parser);
    bool has_modifiers = parser->token != first;
    bool was_ambient = parser->ambient;
    parser->ambient = flags & NODE_AMBIENT;
    if (has_modifiers && at_token(parser, TOKEN_ASYNC)) syntax_error(parser, "async functions are not supported");
    Node *node = parse_bare_declaration(parser);
    parser->ambient = was_ambient;
    if (node && node->kind == NODE_VARIABLES) {
        flag_variables(node, flags);
    } else if (node) {
        node->flags |= flags;
    } else if (flags & NODE_EXPORTED) {
        node = parse_export(parser, flags & NODE_DEFAULT);
    } else {
        if (has_modifiers) syntax_expected(parser, "a declaration");
        return NULL;
    }
    node->span.start = first->start;
    node->annotation_start = first > parser->first ? first[-1].end : 0;
    return finish_node(parser, node);
}
