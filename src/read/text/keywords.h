/* keywords.h - the words that the text syntax reserves, in any letter case. */
#ifndef EVMSPILL_READ_TEXT_KEYWORDS_H
#define EVMSPILL_READ_TEXT_KEYWORDS_H

#include "evm/opcode.h"
#include "support/names.h"

/* These follow the values of enum op. */
enum {
    KEYWORD_ASSEMBLY = OP_COUNT,
    KEYWORD_DATA,
    KEYWORD_AUXDATA,
    KEYWORD_COMPILED
};

struct keywords {
    struct names spellings; /* in lower case */
    id_vec meanings;
};

struct keywords keywords_make(struct arena *arena);

/* The enum op or KEYWORD_ value of a word, or NO_ID. */
uint32_t keywords_find(const struct keywords *keywords, struct blob text);

/* How solc's listing spells an opcode or an item, but for the case of an opcode; or NULL. */
const char *keyword_of(uint32_t meaning);

#endif
