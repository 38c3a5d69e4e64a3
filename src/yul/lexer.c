#include "yul/lexer.h"

#include "yul/comments.h"
#include "yul/string_literal.h"

enum byte_class {
    BYTE_OTHER,
    BYTE_SPACE,
    BYTE_MARK,
    BYTE_LETTER,
    BYTE_DIGIT,
    BYTE_DOT,
    BYTE_BRACE, /* from here on, those at which yul_skip_block() stops */
    BYTE_QUOTE,
    BYTE_SLASH,
};

static const uint8_t byte_classes[UINT8_MAX + 1] = {
    [' '] = BYTE_SPACE,  ['\t'] = BYTE_SPACE,         ['\n'] = BYTE_SPACE,
    ['\r'] = BYTE_SPACE, ['('] = BYTE_MARK,           [')'] = BYTE_MARK,
    [','] = BYTE_MARK,   ['a' ... 'z'] = BYTE_LETTER, ['A' ... 'Z'] = BYTE_LETTER,
    ['_'] = BYTE_LETTER, ['$'] = BYTE_LETTER,         ['0' ... '9'] = BYTE_DIGIT,
    ['.'] = BYTE_DOT,    ['{'] = BYTE_BRACE,          ['}'] = BYTE_BRACE,
    ['"'] = BYTE_QUOTE,  ['\''] = BYTE_QUOTE,         ['/'] = BYTE_SLASH,
};

static _Noreturn void fail_here(const struct yul_lexer *lexer, const char *problem)
{
    yul_fail(lexer->source, yul_offset(lexer->source, lexer->rest.bytes), lexer->arena, "%s",
             problem);
}

static _Noreturn void refuse_byte(const struct yul_lexer *lexer)
{
    const uint8_t byte = lexer->rest.bytes[0];

    if (byte == ':')
        fail_here(lexer, "unexpected ':'; Yul has neither types nor labels");
    if (byte == '=')
        fail_here(lexer, "unexpected '='; an assignment is written ':='");
    fail_here(lexer, byte > ' ' && byte <= '~'
                         ? arena_printf(lexer->arena, "unexpected '%c'", byte)
                         : arena_printf(lexer->arena, "unexpected byte 0x%02x", byte));
}

struct blob yul_leading_word(struct blob text)
{
    size_t size = 0;

    while (size < text.size && byte_classes[text.bytes[size]] >= BYTE_LETTER &&
           byte_classes[text.bytes[size]] <= BYTE_DOT)
        size++;
    return (struct blob){text.bytes, size};
}

static struct blob take_comment(struct yul_lexer *lexer)
{
    const struct blob comment = {lexer->rest.bytes, yul_comment_size(lexer->rest)};

    if (comment.size == 0 && lexer->rest.size > 1 && comment.bytes[1] == '*')
        fail_here(lexer, "this comment is never closed");
    if (comment.size == 0)
        refuse_byte(lexer);
    if (!yul_comment_documents(comment) && !yul_comment_keeps_direction(comment))
        fail_here(lexer, "this comment has unbalanced Unicode overrides of the text's direction");
    lexer->rest = blob_from(lexer->rest, comment.size);
    return comment;
}

static void skip_to_token(struct yul_lexer *lexer)
{
    lexer->token.comment = (struct blob){NULL, 0};
    for (;;) {
        const struct blob rest = lexer->rest;
        size_t at = 0;

        while (at < rest.size && byte_classes[rest.bytes[at]] == BYTE_SPACE)
            at++;
        lexer->rest = blob_from(rest, at);
        if (at == rest.size || rest.bytes[at] != '/')
            return;
        const struct blob comment = take_comment(lexer);
        if (yul_comment_documents(comment))
            lexer->token.comment = comment;
    }
}

static int take_string(struct yul_lexer *lexer, int kind)
{
    const char *problem = kind == YUL_TOKEN_STRING
                              ? yul_read_string(&lexer->rest, &lexer->string, lexer->arena)
                              : yul_read_hex_string(&lexer->rest, &lexer->string, lexer->arena);

    if (problem != NULL)
        fail_here(lexer, problem);
    return kind;
}

static int take_word(struct yul_lexer *lexer, int kind)
{
    const struct blob text = yul_leading_word(lexer->rest);

    lexer->rest = blob_from(lexer->rest, text.size);
    if (yul_starts_with_quote(lexer->rest) && blob_is(text, "hex"))
        return take_string(lexer, YUL_TOKEN_HEX_STRING);
    return kind;
}

static int take_token(struct yul_lexer *lexer)
{
    if (lexer->rest.size == 0)
        return YUL_TOKEN_END;
    const uint8_t first = lexer->rest.bytes[0];
    switch (byte_classes[first]) {
    case BYTE_LETTER:
        return take_word(lexer, YUL_TOKEN_WORD);
    case BYTE_DIGIT:
        return take_word(lexer, YUL_TOKEN_NUMBER);
    case BYTE_QUOTE:
        return take_string(lexer, YUL_TOKEN_STRING);
    case BYTE_MARK:
    case BYTE_BRACE:
        lexer->rest = blob_from(lexer->rest, 1);
        return first;
    default:
        if (lexer->rest.size < 2 ||
            (memcmp(lexer->rest.bytes, ":=", 2) != 0 && memcmp(lexer->rest.bytes, "->", 2) != 0))
            refuse_byte(lexer);
        lexer->rest = blob_from(lexer->rest, 2);
        return first == ':' ? YUL_TOKEN_ASSIGN : YUL_TOKEN_ARROW;
    }
}

void yul_advance(struct yul_lexer *lexer)
{
    struct yul_token *token = &lexer->token;

    lexer->previous_end = yul_offset(lexer->source, lexer->rest.bytes);
    skip_to_token(lexer);
    token->text.bytes = lexer->rest.bytes;
    token->offset = yul_offset(lexer->source, lexer->rest.bytes);
    token->kind = take_token(lexer);
    token->text.size = (size_t)(lexer->rest.bytes - token->text.bytes);
}

void yul_unexpected(const struct yul_lexer *lexer, const char *wanted)
{
    const struct yul_token *token = &lexer->token;
    const char *found = "a string";

    if (token->kind == YUL_TOKEN_END)
        found = "the end of the text";
    else if (token->kind != YUL_TOKEN_STRING && token->kind != YUL_TOKEN_HEX_STRING)
        found = arena_printf(lexer->arena, "'%.*s'", SHOWN(token->text));
    yul_fail(lexer->source, token->offset, lexer->arena, "expected %s, found %s", wanted, found);
}

/* Takes the string whose quote is next, once `skipped` has been passed over. */
static struct blob skip_string(struct yul_lexer *lexer, struct blob skipped)
{
    const size_t prefix = strlen("hex");
    const bool is_hex =
        skipped.size >= prefix && blob_is(blob_from(skipped, skipped.size - prefix), "hex");

    (void)take_string(lexer, is_hex ? YUL_TOKEN_HEX_STRING : YUL_TOKEN_STRING);
    return blob_copy(lexer->arena, blob_of_vec(&lexer->string));
}

void yul_skip_block(struct yul_lexer *lexer, blob_vec *strings)
{
    for (size_t depth = 1; depth > 0;) {
        const struct blob rest = lexer->rest;
        size_t at = 0;

        while (at < rest.size && byte_classes[rest.bytes[at]] < BYTE_BRACE)
            at++;
        if (at == rest.size)
            yul_fail(lexer->source, lexer->token.offset, lexer->arena, "this '{' is never closed");
        lexer->rest = blob_from(rest, at);
        if (rest.bytes[at] == '/') {
            (void)take_comment(lexer);
        } else if (yul_starts_with_quote(lexer->rest)) {
            VEC_PUSH(lexer->arena, strings, skip_string(lexer, (struct blob){rest.bytes, at}));
        } else {
            const int kind = take_token(lexer);

            depth += kind == '{';
            depth -= kind == '}';
        }
    }
}
