/* lexer.h - splits the text syntax into tokens, and reads what solc keeps in its comments. */
#ifndef EVMSPILL_READ_TEXT_LEXER_H
#define EVMSPILL_READ_TEXT_LEXER_H

#include "asm/assembly.h"
#include "support/names.h"

enum token_kind {
    TOKEN_END,
    TOKEN_WORD,   /* letters, digits, '_' and '$' */
    TOKEN_STRING, /* its text includes the quotes */
    TOKEN_MARK    /* one character of punctuation */
};

struct token {
    enum token_kind kind;
    struct blob text;
    struct text_position position;
    struct source_range range; /* of the last location comment before it */
    enum jump_type jump;       /* what an "in" or "out" comment says of the token before it */
};

struct lexer {
    struct input *input;
    struct arena *scratch;
    struct names sources; /* numbered as they first appear */
    const uint8_t *at;
    const uint8_t *end;
    const uint8_t *line_start;
    uint32_t line;
    struct source_range range;
    struct token token; /* the next one for the parser */
};

/* Reads the first token of `text`, which starts the given line. */
void lexer_start(struct lexer *lexer, struct blob text, uint32_t line);

/* Returns the current token and reads the next. */
struct token lexer_take(struct lexer *lexer);

bool lexer_sees(const struct lexer *lexer, char mark);
bool lexer_accept(struct lexer *lexer, char mark);
void lexer_expect(struct lexer *lexer, char mark);

/* The contents of a string with its escapes undone, in the scratch arena. */
struct blob lexer_unquote(const struct lexer *lexer, struct blob quoted);

/* Both raise FAULT_INPUT. The second says what was wanted in place of the current token. */
_Noreturn void lexer_fail(const struct lexer *lexer, struct text_position position,
                          const char *format, ...) __attribute__((format(printf, 3, 4)));
_Noreturn void lexer_unexpected(const struct lexer *lexer, const char *wanted);

#endif
