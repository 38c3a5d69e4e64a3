/* Recursive descent over one object's code, to a depth of YUL_MAX_NESTING. Builtins are settled
 * here; other names wait for yul_resolve(), since a function may be called before its definition.
 *
 * Each parse_ function leaves one node on the stack `open`, or says otherwise. Children gather
 * above their parent, and move to an array of their exact size when it is closed. */
#include "yul/tree.h"

#include "support/scratch.h"
#include "yul/annotations.h"
#include "yul/literals.h"
#include "yul/resolve.h"

/* The part of the innermost loop of this function that a statement is in. */
enum place {
    OUTSIDE_LOOPS,
    IN_LOOP_INIT,
    IN_LOOP_POST,
    IN_LOOP_BODY,
};

struct parser {
    struct yul_tree *tree;
    struct arena *arena;
    struct arena scratch;
    bool admits_later;
    struct yul_lexer lexer;
    struct yul_vocabulary vocabulary;
    struct yul_literals literals;

    /* Of the current token. */
    uint32_t name;
    enum yul_role role;
    struct yul_annotation annotation;

    VEC(struct yul_node) open;
    uint32_t node_count;
    uint32_t depth;
    enum place place;
    bool in_function;
};

#define FAIL(parser, offset, ...)                                                                  \
    yul_fail((parser)->lexer.source, (offset), &(parser)->scratch, __VA_ARGS__)

static void parse_expression(struct parser *parser);
static void parse_block(struct parser *parser);

static void advance(struct parser *parser)
{
    const struct yul_token *token = &parser->lexer.token;
    const struct yul_file_table *files = &parser->tree->object->files;

    yul_advance(&parser->lexer);
    parser->annotation.ast_id = -1;
    if (token->comment.size > 0 && files->is_given)
        yul_read_annotation(&parser->lexer, files, &parser->annotation);
    parser->role = YUL_NO_WORD;
    if (token->kind == YUL_TOKEN_WORD) {
        parser->name = yul_vocabulary_enter(&parser->vocabulary, token->text);
        parser->role = parser->vocabulary.meanings.at[parser->name].role;
    }
}

static bool is_at(const struct parser *parser, int kind)
{
    return parser->lexer.token.kind == kind;
}

static bool accept(struct parser *parser, int kind)
{
    if (!is_at(parser, kind))
        return false;
    advance(parser);
    return true;
}

static void expect(struct parser *parser, int kind, const char *wanted)
{
    if (!accept(parser, kind))
        yul_unexpected(&parser->lexer, wanted);
}

static uint32_t push_node(struct parser *parser, struct yul_node node)
{
    if (++parser->node_count > YUL_MAX_NODES)
        FAIL(parser, node.offset,
             "the object's code has more than the limit of %d statements, names and literals",
             YUL_MAX_NODES);
    VEC_PUSH(&parser->scratch, &parser->open, node);
    return parser->open.count - 1;
}

/* Starts a node at the token, and moves past that. Returns its place in `open`. */
static inline uint32_t open_node(struct parser *parser, enum yul_kind kind, uint32_t id)
{
    const uint32_t at = push_node(parser, (struct yul_node){.kind = kind,
                                                            .id = id,
                                                            .offset = parser->lexer.token.offset,
                                                            .range = parser->annotation.range});

    advance(parser);
    return at;
}

/* Ends a node with the previous token. All nodes above it become its children. */
static void close_node(struct parser *parser, uint32_t at)
{
    struct yul_node *node = &parser->open.at[at];
    const uint32_t count = parser->open.count - at - 1;

    if (count > 0) {
        node->count = count;
        node->children = arena_copy(parser->arena, node + 1, count, sizeof *node);
        parser->open.count = at + 1;
    }
    if (!parser->tree->object->files.is_given)
        node->range = (struct source_range){parser->lexer.source->index, (int32_t)node->offset,
                                            (int32_t)parser->lexer.previous_end};
}

static void parse_leaf(struct parser *parser, enum yul_kind kind, uint32_t id)
{
    close_node(parser, open_node(parser, kind, id));
}

static void descend(struct parser *parser)
{
    if (++parser->depth > YUL_MAX_NESTING)
        FAIL(parser, parser->lexer.token.offset,
             "blocks and calls are nested deeper than the limit of %d", YUL_MAX_NESTING);
}

/* The token's name, which is about to be declared. */
static uint32_t new_name(struct parser *parser)
{
    static const char *const problems[YUL_WORD_LET] = {
        [YUL_WORD_BUILTIN] = "it is a builtin function",
        [YUL_WORD_RESERVED] = "it is reserved",
        [YUL_WORD_STRAY_DOT] = "a dot must stand between other characters",
    };
    const struct yul_token *token = &parser->lexer.token;

    if (parser->role >= YUL_WORD_LET)
        yul_unexpected(&parser->lexer, "a name");
    if (problems[parser->role] != NULL)
        FAIL(parser, token->offset, "'%.*s' cannot be a name: %s", SHOWN(token->text),
             problems[parser->role]);
    return parser->name;
}

/* name ("," name)*, with a node for each. */
static void parse_new_names(struct parser *parser)
{
    do
        parse_leaf(parser, YUL_VARIABLE, new_name(parser));
    while (accept(parser, ','));
}

static void parse_literal(struct parser *parser, const char *wanted)
{
    word value = word_of(parser->role == YUL_WORD_TRUE);

    if (is_at(parser, YUL_TOKEN_NUMBER) || is_at(parser, YUL_TOKEN_STRING) ||
        is_at(parser, YUL_TOKEN_HEX_STRING))
        value = yul_token_value(&parser->lexer);
    else if (parser->role != YUL_WORD_TRUE && parser->role != YUL_WORD_FALSE)
        yul_unexpected(&parser->lexer, wanted);
    parse_leaf(parser, YUL_LITERAL, yul_enter_word(&parser->literals, value));
}

/* "(" (expression ("," expression)*)? ")", for the call at `at`. Returns their number. */
static uint32_t parse_arguments(struct parser *parser, uint32_t at, struct yul_meaning callee)
{
    uint32_t count = 0;

    descend(parser);
    expect(parser, '(', "'(' after the name of a builtin function");
    while (!accept(parser, ')')) {
        if (count++ > 0)
            expect(parser, ',', "',' or ')'");
        if (count == callee.literal) {
            parser->open.at[at].id = yul_enter_argument(&parser->literals, callee);
            advance(parser);
        } else {
            parse_expression(parser);
        }
    }
    parser->depth--;
    return count;
}

static void parse_builtin_call(struct parser *parser)
{
    const struct yul_meaning builtin = parser->vocabulary.meanings.at[parser->name];
    const uint32_t at = open_node(parser, builtin.kind, builtin.op);
    const uint32_t count = parse_arguments(parser, at, builtin);

    if (count != builtin.arguments)
        yul_refuse_arguments(parser->lexer.source, parser->open.at[at].offset, builtin.arguments,
                             count, &parser->scratch);
    close_node(parser, at);
}

/* expression = literal | name | name arguments */
static void parse_expression(struct parser *parser)
{
    if (parser->role >= YUL_WORD_LET) {
        parse_literal(parser, "an expression");
    } else if (parser->role == YUL_WORD_BUILTIN) {
        parse_builtin_call(parser);
    } else {
        const uint32_t at = open_node(parser, YUL_VARIABLE, parser->name);

        if (is_at(parser, '(')) {
            parser->open.at[at].kind = YUL_CALL;
            (void)parse_arguments(parser, at, (struct yul_meaning){0});
        }
        close_node(parser, at);
    }
}

/* name arguments | name ("," name)* ":=" expression */
static void parse_call_or_assignment(struct parser *parser)
{
    const uint32_t at = parser->open.count;

    parse_expression(parser);
    if (parser->open.at[at].kind != YUL_VARIABLE)
        return;
    (void)push_node(parser, parser->open.at[at]); /* the first target starts where the whole does */
    parser->open.at[at].kind = YUL_ASSIGN;
    while (accept(parser, ',')) {
        if (parser->role >= YUL_WORD_BUILTIN)
            yul_unexpected(&parser->lexer, "a variable");
        parse_leaf(parser, YUL_VARIABLE, parser->name);
    }
    expect(parser, YUL_TOKEN_ASSIGN, parser->open.count == at + 2 ? "'(' or ':='" : "':='");
    parse_expression(parser);
    close_node(parser, at);
}

/* "let" names (":=" expression)? */
static void parse_declaration(struct parser *parser)
{
    const uint32_t at = open_node(parser, YUL_DECLARE, 0);

    parse_new_names(parser);
    if (accept(parser, YUL_TOKEN_ASSIGN)) {
        parser->open.at[at].kind = YUL_LET;
        parse_expression(parser);
    }
    close_node(parser, at);
}

/* "if" expression block */
static void parse_if(struct parser *parser)
{
    const uint32_t at = open_node(parser, YUL_IF, 0);

    parse_expression(parser);
    parse_block(parser);
    close_node(parser, at);
}

/* "case" literal block | "default" block */
static void parse_case(struct parser *parser, enum yul_kind kind)
{
    const uint32_t at = open_node(parser, kind, 0);

    if (kind == YUL_CASE)
        parse_literal(parser, "a literal");
    parse_block(parser);
    close_node(parser, at);
}

static bool is_at_case(const struct parser *parser)
{
    return parser->role == YUL_WORD_CASE || parser->role == YUL_WORD_DEFAULT;
}

/* "switch" expression case+ */
static void parse_switch(struct parser *parser)
{
    const uint32_t at = open_node(parser, YUL_SWITCH, 0);

    parse_expression(parser);
    if (!is_at_case(parser))
        yul_unexpected(&parser->lexer, "'case' or 'default'");
    while (parser->role == YUL_WORD_CASE)
        parse_case(parser, YUL_CASE);
    if (parser->role == YUL_WORD_DEFAULT)
        parse_case(parser, YUL_DEFAULT);
    if (is_at_case(parser))
        FAIL(parser, parser->lexer.token.offset, "no case can follow the default of a switch");
    close_node(parser, at);
}

static void parse_block_in(struct parser *parser, enum place place)
{
    const enum place outer = parser->place;

    parser->place = place;
    parse_block(parser);
    parser->place = outer;
}

/* "for" block expression block block */
static void parse_loop(struct parser *parser)
{
    const uint32_t at = open_node(parser, YUL_FOR, 0);

    parse_block_in(parser, IN_LOOP_INIT);
    parse_expression(parser);
    parse_block_in(parser, IN_LOOP_POST);
    parse_block_in(parser, IN_LOOP_BODY);
    close_node(parser, at);
}

/* "break" | "continue" | "leave" */
static void parse_jump(struct parser *parser, enum yul_kind kind)
{
    const struct yul_token *token = &parser->lexer.token;

    if (kind == YUL_LEAVE && !parser->in_function)
        FAIL(parser, token->offset, "'leave' must be inside a function");
    if (kind != YUL_LEAVE && parser->place != IN_LOOP_BODY)
        FAIL(parser, token->offset, "'%.*s' must be in the body of a loop%s", SHOWN(token->text),
             parser->place == OUTSIDE_LOOPS ? "" : ", not in its head");
    parse_leaf(parser, kind, 0);
}

/* "(" (name ",")* name? ")" ("->" names)?, with a node for each name. */
static void parse_signature(struct parser *parser, struct yul_function *function)
{
    const uint32_t first = parser->open.count;

    expect(parser, '(', "'('");
    while (!accept(parser, ')')) {
        parse_leaf(parser, YUL_VARIABLE, new_name(parser));
        if (!is_at(parser, ')'))
            expect(parser, ',', "',' or ')'");
    }
    function->parameter_count = parser->open.count - first;
    if (accept(parser, YUL_TOKEN_ARROW))
        parse_new_names(parser);
    function->result_count = parser->open.count - first - function->parameter_count;
}

static uint32_t add_function(struct parser *parser, int32_t ast_id)
{
    VEC_PUSH(parser->arena, &parser->tree->functions,
             (struct yul_function){.name = NO_ID, .ast_id = ast_id});
    return parser->tree->functions.count - 1;
}

static void complete_function(struct yul_function *function, const struct yul_node *whole,
                              struct yul_node *body)
{
    function->offset = whole->offset;
    function->range = whole->range;
    function->body = body;
}

/* "function" name signature block */
static void parse_function(struct parser *parser)
{
    const bool was_in_function = parser->in_function;
    const uint32_t id = add_function(parser, parser->annotation.ast_id);

    if (parser->place == IN_LOOP_INIT)
        FAIL(parser, parser->lexer.token.offset,
             "a function cannot be defined in the first block of a loop");
    const uint32_t at = open_node(parser, YUL_FUNCTION, id);
    parser->tree->functions.at[id].name = new_name(parser);
    advance(parser);
    parse_signature(parser, &parser->tree->functions.at[id]);
    parser->in_function = true;
    parse_block_in(parser, OUTSIDE_LOOPS);
    parser->in_function = was_in_function;
    close_node(parser, at);
    const struct yul_node *node = &parser->open.at[at];
    complete_function(&parser->tree->functions.at[id], node, &node->children[node->count - 1]);
}

static void parse_statement(struct parser *parser)
{
    switch (parser->role) {
    case YUL_WORD_LET:
        parse_declaration(parser);
        break;
    case YUL_WORD_FUNCTION:
        parse_function(parser);
        break;
    case YUL_WORD_IF:
        parse_if(parser);
        break;
    case YUL_WORD_SWITCH:
        parse_switch(parser);
        break;
    case YUL_WORD_FOR:
        parse_loop(parser);
        break;
    case YUL_WORD_BREAK:
        parse_jump(parser, YUL_BREAK);
        break;
    case YUL_WORD_CONTINUE:
        parse_jump(parser, YUL_CONTINUE);
        break;
    case YUL_WORD_LEAVE:
        parse_jump(parser, YUL_LEAVE);
        break;
    default:
        if (parser->role < YUL_WORD_LET)
            parse_call_or_assignment(parser);
        else if (is_at(parser, '{'))
            parse_block(parser);
        else
            yul_unexpected(&parser->lexer, "a statement");
    }
}

/* block = "{" statement* "}" */
static void parse_block(struct parser *parser)
{
    if (!is_at(parser, '{'))
        yul_unexpected(&parser->lexer, "'{'");
    descend(parser);
    const uint32_t at = open_node(parser, YUL_BLOCK, 0);
    while (!accept(parser, '}'))
        parse_statement(parser);
    close_node(parser, at);
    parser->depth--;
}

/* The names of opcodes lie in the scratch arena, and the code may have declared some of them. */
static blob_vec keep_names(const struct parser *parser, uint32_t predefined)
{
    const uint32_t count = parser->vocabulary.names.texts.count;
    struct blob *names =
        arena_copy(parser->arena, parser->vocabulary.names.texts.at, count, sizeof *names);

    for (uint32_t i = 0; i < predefined; i++)
        names[i] = blob_copy(parser->arena, names[i]);
    return (blob_vec){names, count, count};
}

static void parse_code(void *argument)
{
    struct parser *parser = argument;
    struct yul_tree *tree = parser->tree;

    parser->vocabulary =
        yul_vocabulary_make(tree->version, tree->object->files.is_given, &parser->scratch);
    parser->vocabulary.admits_later = parser->admits_later;
    const uint32_t predefined = parser->vocabulary.meanings.count;
    (void)add_function(parser, -1);
    advance(parser);
    parse_block(parser);
    struct yul_node *body = arena_copy(parser->arena, parser->open.at, 1, sizeof *body);
    complete_function(&tree->functions.at[YUL_MAIN], body, body);
    yul_resolve(tree, &parser->vocabulary, parser->arena);
    tree->names = keep_names(parser, predefined);
}

static const struct yul_tree *parse_object(const struct yul_object *object,
                                           enum evm_version version, bool admits_later,
                                           struct arena *arena)
{
    struct yul_tree *tree = ARENA_NEW(arena, struct yul_tree, 1);
    struct parser parser = {
        .tree = tree,
        .arena = arena,
        .scratch = {.trap = arena->trap},
        .admits_later = admits_later,
        .lexer = {.source = object->source, .arena = &parser.scratch, .rest = object->code},
        .literals = {.lexer = &parser.lexer, .tree = tree, .arena = arena},
        .annotation = {.range = NO_RANGE},
    };

    tree->object = object;
    tree->version = version;
    run_with_scratch(&parser.scratch, parse_code, &parser);
    return tree;
}

const struct yul_tree *yul_parse(const struct yul_object *object, enum evm_version version,
                                 struct arena *arena)
{
    return parse_object(object, version, false, arena);
}

enum evm_version yul_least_version(const struct yul_object *object, struct arena *arena)
{
    const struct arena_mark mark = arena_mark(arena);
    const enum evm_version version = parse_object(object, EVM_LONDON, true, arena)->version;

    arena_release(arena, mark);
    return version;
}
