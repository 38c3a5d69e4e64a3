/* parser.h - what the parts of the IR's reader share. The tokens are those of a listing. */
#ifndef EVMSPILL_READ_IR_PARSER_H
#define EVMSPILL_READ_IR_PARSER_H

#include "ir/ir.h"
#include "read/text/lexer.h"

/* The greatest index that the text has used in one of the unit's lists. It is checked at the end.
 */
struct greatest {
    uint32_t count; /* that the list needs */
    struct text_position position;
};

struct ir_parser {
    struct lexer lexer;
    struct arena *arena; /* the input's */
    struct names op_names;
    id_vec ops; /* by index in op_names */

    struct unit *unit;
    struct program *program;
    struct greatest location, debug;
    VEC(struct text_position) functions; /* by ID: where it is defined, with line 0 until then */
};

bool accept_word(struct ir_parser *parser, const char *word);

/* Whether the next token is this letter and a number, as in v12. */
bool sees_numbered(const struct ir_parser *parser, char letter);

/* A number below `limit`, after `letter` unless that is 0. */
uint32_t take_number(struct ir_parser *parser, char letter, uint32_t limit);

word take_word(struct ir_parser *parser);
struct blob take_bytes(struct ir_parser *parser);

/* The N of an optional @N or !N, or NO_ID. */
uint32_t take_reference(struct ir_parser *parser, char mark);

/* Reads a function, after its keyword. */
void parse_function(struct ir_parser *parser);

#endif
