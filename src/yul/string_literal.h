/* string_literal.h - the bytes of a literal in quotes.
 *
 * `rest` starts at the opening quote. Each function puts the bytes in `out`, moves `rest` past the
 * closing quote and returns NULL; or it leaves `rest` at the fault, and returns what is wrong. */
#ifndef EVMSPILL_YUL_STRING_LITERAL_H
#define EVMSPILL_YUL_STRING_LITERAL_H

#include "support/text.h"

static inline bool yul_starts_with_quote(struct blob text)
{
    return text.size > 0 && (text.bytes[0] == '"' || text.bytes[0] == '\'');
}

const char *yul_read_string(struct blob *rest, byte_vec *out, struct arena *arena);
const char *yul_read_hex_string(struct blob *rest, byte_vec *out, struct arena *arena);

#endif
