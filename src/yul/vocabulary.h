/* vocabulary.h - gives each word of a unit a dense ID, and says what the language makes of it. */
#ifndef EVMSPILL_YUL_VOCABULARY_H
#define EVMSPILL_YUL_VOCABULARY_H

#include "yul/tree.h"

enum yul_role {
    /* Names that code may declare. */
    YUL_WORD_FREE,
    YUL_WORD_LATER_OPCODE, /* a builtin only in later versions of the EVM */
    YUL_WORD_UNSAFE_ASM,   /* the fork's builtin, but a name like any other to stock solc */

    YUL_WORD_BUILTIN,
    YUL_WORD_RESERVED,
    YUL_WORD_STRAY_DOT, /* it ends in a dot, or has two in a row */

    /* Keywords, from here on. */
    YUL_WORD_LET,
    YUL_WORD_FUNCTION,
    YUL_WORD_IF,
    YUL_WORD_SWITCH,
    YUL_WORD_CASE,
    YUL_WORD_DEFAULT,
    YUL_WORD_FOR,
    YUL_WORD_BREAK,
    YUL_WORD_CONTINUE,
    YUL_WORD_LEAVE,
    YUL_WORD_TRUE,
    YUL_WORD_FALSE,
    YUL_WORD_HEX,
    YUL_NO_WORD, /* for tokens of other kinds */
};

/* All but `role` are for builtins, and `op` also for other names of opcodes. */
struct yul_meaning {
    uint8_t role; /* enum yul_role */
    uint8_t kind; /* enum yul_kind */
    uint8_t op;
    uint8_t arguments; /* literal ones included */
    uint8_t literal;   /* which argument must be a literal, counted from 1; or 0 */
    uint8_t outputs;   /* of verbatim */
};

struct yul_vocabulary {
    struct arena *arena;
    enum evm_version version;
    bool admits_later; /* a call of a later opcode is no error */
    struct names names;
    VEC(struct yul_meaning) meanings; /* by ID */
};

/* The first version of the EVM in which an opcode goes by the name that op_table gives. */
static inline enum evm_version yul_first_version(enum op op)
{
    return op == OP_PREVRANDAO ? EVM_PARIS : op_table[op].since;
}

/* `is_generated` says that solc wrote the code, perhaps for an older EVM than `version`. */
struct yul_vocabulary yul_vocabulary_make(enum evm_version version, bool is_generated,
                                          struct arena *arena);

uint32_t yul_vocabulary_enter(struct yul_vocabulary *vocabulary, struct blob text);

#endif
