/* unit      = {statement}
 * statement = name ":" | name ":" "assembly" "{" unit "}" | name ":" "data" bytes
 *           | "data_" hash hex | "auxdata" ":" bytes | "compiled" | expression */
#include "read/text/parser.h"

#define EMPTY_DATA_NAME "data_c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470"

static bool falls_through(const struct item *item)
{
    return item->op != OP_JUMP && !op_has(item->op, TRAIT_HALTS);
}

/* solc prints a "stop" between a unit's code and what the unit embeds, which is no item. A "stop"
 * that someone wrote there is one, and can only be left out if nothing reaches it. */
static void end_code(struct scope *scope, bool by_solc)
{
    const item_vec *items = &scope->builder->assembly.items;

    if (!scope->embeds && items->count > 0 && VEC_LAST(items).op == OP_STOP &&
        (by_solc || scope->is_compiled ||
         (items->count > 1 && !falls_through(&items->at[items->count - 2]))))
        scope_drop_last_item(scope);
    scope->embeds = true;
}

/* bytes = "0x" hex */
static struct blob take_bytes(struct parser *parser)
{
    struct blob digits = parser->lexer.token.text;

    if (!blob_skip(&digits, "0x") && !blob_skip(&digits, "0X"))
        lexer_unexpected(&parser->lexer, "0x and hex digits");
    return parse_bytes(parser, lexer_take(&parser->lexer), digits);
}

static void parse_auxdata(struct parser *parser, struct token keyword)
{
    struct blob *auxdata = &parser->scope->builder->unit.auxdata;

    if (auxdata->bytes != NULL)
        lexer_fail(&parser->lexer, keyword.position, "this assembly already has its auxdata");
    *auxdata = take_bytes(parser);
}

/* Reads what follows the colon after `token`. */
static void parse_definition(struct parser *parser, struct token token, bool by_solc)
{
    struct lexer *lexer = &parser->lexer;
    const struct symbol name = parse_name(parser, token);
    const uint32_t kind = keywords_find(&parser->keywords, lexer->token.text);

    if (kind != KEYWORD_ASSEMBLY && kind != KEYWORD_DATA) {
        const uint32_t label = scope_define_label(parser->scope, name);

        builder_add(parser->scope->builder,
                    (struct item){.op = ITEM_LABEL, .arg = label, .range = token.range},
                    &token.position);
        return;
    }
    end_code(parser->scope, by_solc);
    (void)lexer_take(lexer);
    if (kind == KEYWORD_DATA) {
        scope_define_data(parser->scope, name, take_bytes(parser));
    } else {
        lexer->range = NO_RANGE;
        lexer_expect(lexer, '{');
        parser->scope = scope_begin_sub(parser->scope, name);
    }
}

/* solc's name for data is a push, unless the bytes follow on its line. Empty data has none there,
 * and is told by standing after the code. */
static bool parse_hashed_data(struct parser *parser, struct token token, bool by_solc)
{
    const struct token next = parser->lexer.token;
    const item_vec *items = &parser->scope->builder->assembly.items;
    struct blob data = blob_of("");

    if (!is_hashed_data_name(token.text))
        return false;
    if (next.kind == TOKEN_WORD && next.position.line == token.position.line)
        data = parse_bytes(parser, lexer_take(&parser->lexer), next.text);
    else if (!blob_is(token.text, EMPTY_DATA_NAME) ||
             !(parser->scope->embeds || (items->count > 0 && VEC_LAST(items).op == OP_STOP)))
        return false;
    end_code(parser->scope, by_solc);
    scope_define_data(parser->scope, parse_name(parser, token), data);
    return true;
}

/* Raw bytes keep a unit from being lifted, even if there are none. */
static void parse_compiled(struct parser *parser, struct token keyword)
{
    struct builder *builder = parser->scope->builder;
    const item_vec *items = &builder->assembly.items;
    const struct item none = {
        .op = ITEM_VERBATIM, .arg = builder_verbatim(builder, blob_of("")), .range = keyword.range};

    if (items->count > (items->count > 0 && items->at[0].op == ITEM_PUSH_DEPLOY_ADDRESS ? 1 : 0))
        lexer_fail(&parser->lexer, keyword.position,
                   "only deployTimeAddress() may stand before 'compiled'");
    parser->scope->is_compiled = true;
    builder_add(builder, none, &keyword.position);
}

static void parse_statement(struct parser *parser, bool by_solc)
{
    if (parser->lexer.token.kind != TOKEN_WORD)
        lexer_unexpected(&parser->lexer, "an instruction, a number or a name");
    const struct token token = lexer_take(&parser->lexer);
    if (blob_is(token.text, "pragma") && blob_is(parser->lexer.token.text, "solidity"))
        lexer_fail(&parser->lexer, token.position,
                   "this is Solidity source; make its assembly with evmspill-solc --assembly=FILE");
    const bool defines = lexer_accept(&parser->lexer, ':');
    const uint32_t meaning = keywords_find(&parser->keywords, token.text);
    if (defines && meaning == KEYWORD_AUXDATA)
        parse_auxdata(parser, token);
    else if (defines)
        parse_definition(parser, token, by_solc);
    else if (meaning == KEYWORD_COMPILED)
        parse_compiled(parser, token);
    else if (!parse_hashed_data(parser, token, by_solc))
        parse_expression(parser, token);
}

struct unit *parse_unit(struct parser *parser, const char *contract, bool by_solc)
{
    struct lexer *lexer = &parser->lexer;

    if (lexer->token.kind == TOKEN_END)
        return NULL;
    parser->scope = scope_begin(lexer, contract);
    while (lexer->token.kind != TOKEN_END) {
        if (parser->scope->parent != NULL && lexer_accept(lexer, '}')) {
            (void)scope_finish(parser->scope);
            parser->scope = parser->scope->parent;
        } else {
            parse_statement(parser, by_solc);
        }
    }
    if (parser->scope->parent != NULL)
        lexer_fail(lexer, parser->scope->start, "this assembly has no closing '}'");
    return scope_finish(parser->scope);
}
