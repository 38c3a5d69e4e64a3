/* lexer.h - tokens, one at a time. Keywords are words like any other. */
#ifndef EVMSPILL_YUL_LEXER_H
#define EVMSPILL_YUL_LEXER_H

#include "yul/source.h"

/* A bracket or a comma is a token whose kind is that character. */
enum {
    YUL_TOKEN_END = 0x100,
    YUL_TOKEN_WORD,
    YUL_TOKEN_NUMBER, /* a digit and the rest of its word, not yet checked */
    YUL_TOKEN_STRING,
    YUL_TOKEN_HEX_STRING,
    YUL_TOKEN_ASSIGN,
    YUL_TOKEN_ARROW,
};

struct yul_token {
    int kind;
    uint32_t offset;
    struct blob text;
    struct blob comment; /* the last documenting one since the previous token, or empty */
};

/* Start one with `source`, `arena` and `rest`, then call yul_advance(). */
struct yul_lexer {
    const struct yul_source *source;
    struct arena *arena;
    struct blob rest; /* what follows the token */
    struct yul_token token;
    uint32_t previous_end;   /* of the token before it */
    byte_vec string;         /* the bytes of a string token */
    byte_vec comment_buffer; /* for yul_comment_contents() */
};

void yul_advance(struct yul_lexer *lexer);

/* Raises "expected `wanted`, found ..." at the token. */
_Noreturn void yul_unexpected(const struct yul_lexer *lexer, const char *wanted);

/* From a '{' token, moves `rest` past the matching '}'. It looks only at braces, comments and
 * strings, and is several times as fast as reading the tokens. The strings go to `strings`. */
void yul_skip_block(struct yul_lexer *lexer, blob_vec *strings);

/* The letters, digits, '_', '$' and '.' that start `text`. */
struct blob yul_leading_word(struct blob text);

#endif
