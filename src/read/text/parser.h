/* parser.h - the grammar of the text syntax: statement.c has units, and expression.c their items.
 * man/evmspill-asm.5 describes it for users. */
#ifndef EVMSPILL_READ_TEXT_PARSER_H
#define EVMSPILL_READ_TEXT_PARSER_H

#include "read/text/keywords.h"
#include "read/text/scope.h"

/* One item of an expression, waiting for its turn. */
struct node {
    enum op op;
    struct symbol name; /* the word that it was written as, or the name that it refers to */
    word number;        /* of ITEM_PUSH; the `arg` of an opcode with depths; a table's unit */
    struct blob text;   /* of an item that names a library or an immutable */
    struct blob bytes;  /* of ITEM_VERBATIM */
    VEC(struct symbol) labels; /* of ITEM_PUSH_TABLE and ITEM_PUSH_SUB_LABEL */
    uint32_t missing;          /* operands yet to be read */
    uint32_t parent;
};

struct parser {
    struct lexer lexer;
    struct keywords keywords;
    struct names names;
    struct table contract_by_hash; /* the low bits of keccak256(name), once a library needs it */
    struct scope *scope;
    VEC(struct node) nodes;
};

/* Reads all that the lexer has. Returns NULL if that is nothing. `by_solc` says that solc's heading
 * stood above it. The input must already have all its contracts. */
struct unit *parse_unit(struct parser *parser, const char *contract, bool by_solc);

/* Adds the items of the expression that starts with `first`, which the lexer has passed. */
void parse_expression(struct parser *parser, struct token first);

/* Refuses a word that cannot be a name. */
struct symbol parse_name(struct parser *parser, struct token token);

/* The bytes of hex digits that stand in `token`, in the input's arena. */
struct blob parse_bytes(struct parser *parser, struct token token, struct blob digits);

/* Whether a word is solc's name for data: "data_" and a hash. */
bool is_hashed_data_name(struct blob text);

#endif
