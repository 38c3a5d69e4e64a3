/* An operation with operands, f(a, b), stands for the items b, a, f. That is the reverse of the
 * order in which they are written, at any depth, so the nodes are gathered and then added last
 * first. */
#include "read/text/parser.h"

#include <string.h>

#include "evm/keccak.h"

enum {
    HASH_DIGITS = 2 * WORD_BYTES,
    MAX_EXPRESSION_ITEMS = 1 << 16
};

static bool is_number(struct blob text)
{
    return *text.bytes >= '0' && *text.bytes <= '9';
}

static bool parse_hash(struct blob digits, word *hash)
{
    return digits.size == HASH_DIGITS && word_parse(blob_chars(digits), digits.size, 16, hash);
}

bool is_hashed_data_name(struct blob text)
{
    word hash;

    return blob_skip(&text, "data_") && parse_hash(text, &hash);
}

static struct token take(struct parser *parser, enum token_kind kind, const char *wanted)
{
    if (parser->lexer.token.kind != kind)
        lexer_unexpected(&parser->lexer, wanted);
    return lexer_take(&parser->lexer);
}

static struct symbol symbol_at(struct parser *parser, struct blob text, struct token token)
{
    return symbol_of(text, token.position, &parser->names, parser->lexer.scratch);
}

struct symbol parse_name(struct parser *parser, struct token token)
{
    if (is_number(token.text) || keywords_find(&parser->keywords, token.text) != NO_ID)
        lexer_fail(&parser->lexer, token.position, "'%.*s' cannot be a name: it is %s",
                   SHOWN(token.text),
                   is_number(token.text) ? "a number" : "an instruction or a keyword");
    return symbol_at(parser, token.text, token);
}

static struct symbol take_name(struct parser *parser)
{
    return parse_name(parser, take(parser, TOKEN_WORD, "a name"));
}

struct blob parse_bytes(struct parser *parser, struct token token, struct blob digits)
{
    struct blob bytes;

    if (!hex_decode(parser->lexer.input->arena, digits, &bytes))
        lexer_fail(&parser->lexer, token.position, "expected pairs of hex digits, found '%.*s'",
                   SHOWN(token.text));
    return bytes;
}

/* number = decimal | "0x" hex */
static word parse_number(const struct parser *parser, struct token token)
{
    struct blob digits = token.text;
    const bool is_hex = blob_skip(&digits, "0x") || blob_skip(&digits, "0X");
    word number;

    if (!word_parse(blob_chars(digits), digits.size, is_hex ? 16 : 10, &number))
        lexer_fail(&parser->lexer, token.position,
                   "expected a decimal or 0x number below 2^256, found '%.*s'", SHOWN(token.text));
    return number;
}

/* ("dupn" | "swapn") "{" number "}" */
static void parse_depth(struct parser *parser, struct node *node)
{
    lexer_expect(&parser->lexer, '{');
    const struct token token = take(parser, TOKEN_WORD, "a depth");
    node->number = parse_number(parser, token);
    if (word_clamp(node->number) <= EVM_REACH || word_clamp(node->number) > EVM_EXTENDED_REACH)
        lexer_fail(&parser->lexer, token.position, "%s takes a depth from %d to %d",
                   op_table[node->op].name, EVM_REACH + 1, EVM_EXTENDED_REACH);
    lexer_expect(&parser->lexer, '}');
}

static uint32_t take_depth(struct parser *parser, char before)
{
    lexer_expect(&parser->lexer, before);
    const word depth = parse_number(parser, take(parser, TOKEN_WORD, "a depth"));
    return (uint32_t)MIN_OF(word_clamp(depth), EVM_STACK_LIMIT);
}

static void parse_exchange(struct parser *parser, struct node *node)
{
    const uint32_t near = take_depth(parser, '{');
    const struct exchange_depths depths = {near, take_depth(parser, ',')};

    if (!is_exchange(depths))
        lexer_fail(&parser->lexer, node->name.position,
                   "EXCHANGE takes two rising depths from 1, which add up to at most %d",
                   EVM_EXCHANGE_SUM);
    node->number = word_of(exchange_arg(depths));
    lexer_expect(&parser->lexer, '}');
}

/* solc prints only the hash of a library's name, but the library has a banner in the listing. */
static struct blob library_name(struct parser *parser, word hash, struct token token)
{
    const struct input *input = parser->lexer.input;

    for (uint32_t i = parser->contract_by_hash.count; i < input->contracts.count; i++) {
        const struct blob name = blob_of(input->contracts.at[i].name);

        table_add(parser->lexer.scratch, &parser->contract_by_hash,
                  keccak256(name.bytes, name.size).limb[0], i);
    }
    uint32_t cursor = 0;
    for (;;) {
        const uint32_t id = table_probe(&parser->contract_by_hash, hash.limb[0], &cursor);

        if (id == NO_ID)
            lexer_fail(&parser->lexer, token.position,
                       "the listing lacks this library's name: no banner has that hash; write "
                       "linkerSymbol(\"file:Name\"), or use the JSON assembly");
        const struct blob name = blob_of(input->contracts.at[id].name);
        if (word_equal(keccak256(name.bytes, name.size), hash))
            return name;
    }
}

/* ("linkerSymbol" | "immutable" | "assignImmutable") "(" string ")" */
static void parse_quoted_name(struct parser *parser, struct node *node)
{
    word hash;

    lexer_expect(&parser->lexer, '(');
    const struct token token = take(parser, TOKEN_STRING, "a name in double quotes");
    node->text = lexer_unquote(&parser->lexer, token.text);
    if (node->text.size == 0 || memchr(node->text.bytes, '\0', node->text.size) != NULL)
        lexer_fail(&parser->lexer, token.position, "a name cannot be empty or hold a zero byte");
    if (node->op == ITEM_PUSH_LIBRARY && parse_hash(node->text, &hash))
        node->text = library_name(parser, hash, token);
    lexer_expect(&parser->lexer, ')');
}

/* ("dataOffset" | "dataSize") "(" name ")" */
static void parse_embedded_name(struct parser *parser, struct node *node)
{
    lexer_expect(&parser->lexer, '(');
    node->name = take_name(parser);
    if (lexer_sees(&parser->lexer, '.'))
        lexer_fail(&parser->lexer, node->name.position,
                   "only a direct sub-assembly can be named, not one nested in '%.*s'",
                   SHOWN(node->name.text));
    lexer_expect(&parser->lexer, ')');
}

static void parse_table_unit(struct parser *parser, struct node *node)
{
    node->number = parse_number(parser, take(parser, TOKEN_WORD, "a unit"));
    const uint64_t unit = word_clamp(node->number);

    if (unit == 0 || unit > TABLE_MAX_UNIT || (unit & (unit - 1)) != 0)
        lexer_fail(&parser->lexer, node->name.position,
                   "a table's unit is a power of two from 1 to %d", TABLE_MAX_UNIT);
    lexer_expect(&parser->lexer, '}');
}

/* "labelTable" ["{" number "}"] "(" name {"," name} ")" */
static void parse_table(struct parser *parser, struct node *node)
{
    const bool has_unit = lexer_accept(&parser->lexer, '{');
    const uint32_t most = has_unit ? TABLE_MAX_ENTRIES : TABLE_MAX_WIDE_ENTRIES;

    if (has_unit)
        parse_table_unit(parser, node);
    lexer_expect(&parser->lexer, '(');
    do {
        VEC_PUSH(parser->lexer.scratch, &node->labels, take_name(parser));
    } while (lexer_accept(&parser->lexer, ','));
    if (node->labels.count > most)
        lexer_fail(&parser->lexer, node->name.position, "a table holds at most %u labels, found %u",
                   most, node->labels.count);
    lexer_expect(&parser->lexer, ')');
}

/* Reads solc's tag_S_N as sub_S.tag_N. */
static bool parse_foreign_tag(struct parser *parser, struct token token, struct node *node)
{
    struct arena *scratch = parser->lexer.scratch;
    struct blob rest = token.text;
    word sub;
    word tag;

    if (!blob_skip(&rest, "tag_"))
        return false;
    const char *const digits = blob_chars(rest);
    const char *bar = memchr(digits, '_', rest.size);
    if (bar == NULL)
        return false;
    const size_t length = (size_t)(bar - digits);
    if (!word_parse(digits, length, 10, &sub) ||
        !word_parse(bar + 1, rest.size - length - 1, 10, &tag))
        return false;
    const char *sub_name = arena_printf(scratch, "sub_%.*s", (int)length, digits);
    const char *label = arena_printf(scratch, "tag%.*s", (int)(rest.size - length), bar);
    node->name = symbol_at(parser, blob_of(sub_name), token);
    VEC_PUSH(scratch, &node->labels, symbol_at(parser, blob_of(label), token));
    return true;
}

/* value = number | name ["." name] | "data_" hash | "verbatimbytecode_" hex */
static void parse_value(struct parser *parser, struct token token, struct node *node)
{
    struct blob digits = token.text;

    if (is_number(token.text)) {
        node->op = ITEM_PUSH;
        node->number = parse_number(parser, token);
    } else if (blob_skip(&digits, "verbatimbytecode_")) {
        node->op = ITEM_VERBATIM;
        node->bytes = parse_bytes(parser, token, digits);
    } else if (parse_foreign_tag(parser, token, node)) {
        node->op = ITEM_PUSH_SUB_LABEL;
    } else {
        node->op = is_hashed_data_name(token.text) ? ITEM_PUSH_SUB_OFFSET : ITEM_PUSH_LABEL;
        node->name = symbol_at(parser, token.text, token);
        if (lexer_accept(&parser->lexer, '.')) {
            node->op = ITEM_PUSH_SUB_LABEL;
            VEC_PUSH(parser->lexer.scratch, &node->labels, take_name(parser));
        }
    }
}

/* ("push" | "push1" ... "push32") value. The width is a bound, and the output has the shortest
 * push. Which that is for zero depends on the EVM version, so compiled code keeps what it has. */
static void parse_push(struct parser *parser, struct node *node)
{
    const unsigned width = node->op == ITEM_PUSH ? WORD_BYTES : node->op - OP_PUSH0;
    const char *const wanted = "a number or a label to push";

    if (keywords_find(&parser->keywords, parser->lexer.token.text) != NO_ID)
        lexer_unexpected(&parser->lexer, wanted);
    const struct token token = take(parser, TOKEN_WORD, wanted);
    parse_value(parser, token, node);
    if (node->op == ITEM_PUSH && word_byte_length(node->number) > width)
        lexer_fail(&parser->lexer, token.position, "this number is too large for PUSH%u", width);
    if (parser->scope->is_compiled && width == 1 && node->op == ITEM_PUSH &&
        word_is(node->number, 0)) {
        static const uint8_t push_zero[] = {OP_PUSH1, 0};

        node->op = ITEM_VERBATIM;
        node->bytes = (struct blob){push_zero, sizeof push_zero};
    }
}

static bool is_shuffle(enum op op)
{
    return op >= OP_DUP1 && op <= OP_SWAP16;
}

/* instruction ["(" [expression {"," expression}] ")"]. The caller reads the operands. */
static void open_operands(struct parser *parser, struct node *node)
{
    if (!lexer_accept(&parser->lexer, '('))
        return;
    node->missing = is_shuffle(node->op) ? 0 : op_table[node->op].inputs;
    if (node->missing == 0 && !lexer_accept(&parser->lexer, ')'))
        lexer_fail(&parser->lexer, parser->lexer.token.position, "'%.*s' takes no operands",
                   SHOWN(node->name.text));
}

static void parse_instruction(struct parser *parser, struct node *node)
{
    switch (node->op) {
    case OP_PUSH0:
        open_operands(parser, node);
        node->op = parser->scope->is_compiled ? OP_PUSH0 : ITEM_PUSH;
        break;
    case OP_DUPN:
    case OP_SWAPN:
        parse_depth(parser, node);
        break;
    case OP_EXCHANGE:
        parse_exchange(parser, node);
        break;
    case ITEM_PUSH_LIBRARY:
    case ITEM_PUSH_IMMUTABLE:
    case ITEM_ASSIGN_IMMUTABLE:
        parse_quoted_name(parser, node);
        break;
    case ITEM_PUSH_SUB_OFFSET:
    case ITEM_PUSH_SUB_SIZE:
        parse_embedded_name(parser, node);
        break;
    case ITEM_PUSH_TABLE:
        parse_table(parser, node);
        break;
    default:
        if (node->op == ITEM_PUSH || (node->op >= OP_PUSH1 && node->op <= OP_PUSH32))
            parse_push(parser, node);
        else
            open_operands(parser, node);
    }
}

static void check_operand(const struct parser *parser, const struct node *node)
{
    const struct op_info *info = &op_table[node->op];
    const bool is_dup = node->op >= OP_DUP1 && node->op <= OP_DUP16;

    if (!is_dup && info->outputs != 1)
        lexer_fail(&parser->lexer, node->name.position, "an operand must give one value");
    if (!is_dup && node->missing != info->inputs)
        lexer_fail(&parser->lexer, node->name.position,
                   "'%.*s' is an operand here, so it needs its own %u in brackets",
                   SHOWN(node->name.text), info->inputs);
}

/* Returns the index of the new node. */
static uint32_t parse_node(struct parser *parser, struct token token, uint32_t parent)
{
    const uint32_t meaning =
        is_number(token.text) ? NO_ID : keywords_find(&parser->keywords, token.text);
    struct node node = {.name = {.text = token.text, .position = token.position}, .parent = parent};

    if (meaning == NO_ID) {
        parse_value(parser, token, &node);
        if (lexer_sees(&parser->lexer, '('))
            lexer_fail(&parser->lexer, token.position, "'%.*s' is not an instruction",
                       SHOWN(token.text));
    } else if (meaning < OP_COUNT) {
        node.op = (enum op)meaning;
        parse_instruction(parser, &node);
    } else {
        lexer_fail(&parser->lexer, token.position, "the keyword '%.*s' cannot stand here",
                   SHOWN(token.text));
    }
    if (parent != NO_ID)
        check_operand(parser, &node);
    VEC_PUSH(parser->lexer.scratch, &parser->nodes, node);
    return parser->nodes.count - 1;
}

static _Noreturn void fail_operand_count(const struct parser *parser, const struct node *node)
{
    const unsigned inputs = op_table[node->op].inputs;

    lexer_fail(&parser->lexer, parser->lexer.token.position, "'%.*s' takes %u operand%s, found %s",
               SHOWN(node->name.text), inputs, inputs == 1 ? "" : "s",
               node->missing == 0 ? "more" : "fewer");
}

/* Passes what follows an operand of `open`. Returns the node that wants the next one, or NO_ID. */
static uint32_t close_operand(struct parser *parser, uint32_t open)
{
    for (; open != NO_ID; open = parser->nodes.at[open].parent) {
        struct node *node = &parser->nodes.at[open];

        node->missing--;
        if (lexer_sees(&parser->lexer, node->missing > 0 ? ')' : ','))
            fail_operand_count(parser, node);
        lexer_expect(&parser->lexer, node->missing > 0 ? ',' : ')');
        if (node->missing > 0)
            break;
    }
    return open;
}

static uint32_t add_table(struct scope *scope, const struct node *node)
{
    struct arena *arena = scope->lexer->input->arena;
    struct assembly *assembly = &scope->builder->assembly;
    id_vec labels = {0};

    VEC_EACH (label, &node->labels) {
        scope_use(scope, *label, NULL);
        VEC_PUSH(arena, &labels, builder_label(scope->builder, label->tag));
    }
    VEC_PUSH(arena, &assembly->tables,
             (struct label_table){labels, (uint32_t)node->number.limb[0]});
    return assembly->tables.count - 1;
}

static uint32_t argument_of(struct scope *scope, const struct node *node)
{
    switch (node->op) {
    case ITEM_PUSH:
        return builder_word(scope->builder, node->number);
    case OP_DUPN:
    case OP_SWAPN:
    case OP_EXCHANGE:
        return (uint32_t)node->number.limb[0];
    case ITEM_PUSH_LIBRARY:
    case ITEM_PUSH_IMMUTABLE:
    case ITEM_ASSIGN_IMMUTABLE:
        return builder_name(scope->builder, blob_chars(node->text), node->text.size);
    case ITEM_VERBATIM:
        return builder_verbatim(scope->builder, node->bytes);
    case ITEM_PUSH_TABLE:
        return add_table(scope, node);
    case ITEM_PUSH_LABEL:
        scope_use(scope, node->name, NULL);
        return builder_label(scope->builder, node->name.tag);
    case ITEM_PUSH_SUB_LABEL:
    case ITEM_PUSH_SUB_OFFSET:
    case ITEM_PUSH_SUB_SIZE:
        scope_use(scope, node->name, node->labels.at);
        return 0;
    default:
        return 0;
    }
}

/* An EXCHANGE stands for three swaps, which is all that later stages need to know of it. */
static void add_as_swaps(struct parser *parser, struct item item,
                         const struct text_position *position)
{
    const struct exchange_depths pair = exchange_of(item.arg);
    const uint32_t depths[] = {pair.near, pair.far, pair.near};

    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        item.op = depths[i] > EVM_REACH ? OP_SWAPN : OP_SWAP1 + depths[i] - 1;
        item.arg = depths[i] > EVM_REACH ? depths[i] : 0;
        builder_add(parser->scope->builder, item, position);
    }
}

void parse_expression(struct parser *parser, struct token first)
{
    struct token token = first;
    uint32_t open = NO_ID;

    for (;;) {
        const uint32_t index = parse_node(parser, token, open);

        open = parser->nodes.at[index].missing > 0 ? index : close_operand(parser, open);
        if (open == NO_ID)
            break;
        if (parser->nodes.count > MAX_EXPRESSION_ITEMS)
            lexer_fail(&parser->lexer, first.position, "this expression has more than %d items",
                       MAX_EXPRESSION_ITEMS);
        token = take(parser, TOKEN_WORD, "an operand");
    }
    while (parser->nodes.count > 0) {
        const struct node *node = &VEC_POP(&parser->nodes);
        const struct item item = {.op = (uint16_t)node->op,
                                  .jump =
                                      node->op == OP_JUMP ? parser->lexer.token.jump : JUMP_PLAIN,
                                  .arg = argument_of(parser->scope, node),
                                  .range = first.range};

        if (item.op == OP_EXCHANGE && !parser->scope->is_compiled)
            add_as_swaps(parser, item, &node->name.position);
        else
            builder_add(parser->scope->builder, item, &node->name.position);
    }
}
