#include "read/ir/parser.h"

bool accept_word(struct ir_parser *parser, const char *word)
{
    if (parser->lexer.token.kind != TOKEN_WORD || !blob_is(parser->lexer.token.text, word))
        return false;
    (void)lexer_take(&parser->lexer);
    return true;
}

bool sees_numbered(const struct ir_parser *parser, char letter)
{
    const struct blob text = parser->lexer.token.text;

    return text.size > 1 && text.bytes[0] == (uint8_t)letter && text.bytes[1] >= '0' &&
           text.bytes[1] <= '9';
}

static word take_digits(struct ir_parser *parser, struct blob digits)
{
    const unsigned base = blob_skip(&digits, "0x") ? 16 : 10;
    word number;

    if (!word_parse(blob_chars(digits), digits.size, base, &number))
        lexer_unexpected(&parser->lexer, "a number");
    (void)lexer_take(&parser->lexer);
    return number;
}

word take_word(struct ir_parser *parser)
{
    return take_digits(parser, parser->lexer.token.text);
}

uint32_t take_number(struct ir_parser *parser, char letter, uint32_t limit)
{
    const struct token token = parser->lexer.token;

    if (letter != 0 && !sees_numbered(parser, letter))
        lexer_unexpected(&parser->lexer, arena_printf(parser->arena, "%c and a number", letter));
    const uint64_t number = word_clamp(take_digits(parser, blob_from(token.text, letter != 0)));
    if (number >= limit)
        lexer_fail(&parser->lexer, token.position, "'%.*s' is out of range; it must be below %u",
                   SHOWN(token.text), limit);
    return (uint32_t)number;
}

uint32_t take_reference(struct ir_parser *parser, char mark)
{
    struct greatest *greatest = mark == '@' ? &parser->location : &parser->debug;
    const struct text_position position = parser->lexer.token.position;

    if (!lexer_accept(&parser->lexer, mark))
        return NO_ID;
    const uint32_t index = take_number(parser, 0, INT32_MAX);
    if (index >= greatest->count)
        *greatest = (struct greatest){index + 1, position};
    return index;
}

struct blob take_bytes(struct ir_parser *parser)
{
    struct blob digits = parser->lexer.token.text;
    struct blob bytes;

    if (!blob_skip(&digits, "0x") || !hex_decode(parser->arena, digits, &bytes))
        lexer_unexpected(&parser->lexer, "0x and pairs of hex digits");
    (void)lexer_take(&parser->lexer);
    return bytes;
}
