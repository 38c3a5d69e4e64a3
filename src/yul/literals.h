/* literals.h - enters the literal at the lexer's token in the tables of a tree. */
#ifndef EVMSPILL_YUL_LITERALS_H
#define EVMSPILL_YUL_LITERALS_H

#include "yul/lexer.h"
#include "yul/vocabulary.h"

/* The indexes that keep the tables free of repeats lie in the lexer's arena. */
struct yul_literals {
    const struct yul_lexer *lexer;
    struct yul_tree *tree;
    struct arena *arena; /* of the tree */
    struct table words_by_hash;
    struct names strings;
    bool loads_immutable;
};

/* Returns the ID in `words`. */
uint32_t yul_enter_word(struct yul_literals *literals, word value);

/* The value of a number or string token. */
word yul_token_value(const struct yul_lexer *lexer);

/* Takes the token as the literal argument of `builtin`, and returns the `id` of the call's node. */
uint32_t yul_enter_argument(struct yul_literals *literals, struct yul_meaning builtin);

#endif
