/* query.h - a set of truths that should contradict each other, cut out of a graph of terms. */
#ifndef EVMSPILL_PROVE_QUERY_H
#define EVMSPILL_PROVE_QUERY_H

#include "prove/term.h"

/* A term whose operands are left out stands for any word within its `may`. Leaving out operands
 * or truths can only lose a proof. */
struct query_node {
    term value;
    bool open; /* its operands are nodes too */
};

struct query {
    struct arena *arena;
    VEC(struct query_node) nodes;
    struct table index; /* from a term's ID to its node */
    term_vec truths;
};

static inline uint32_t query_index(const struct query *query, term value)
{
    return table_get(&query->index, value->id);
}

/* As bits, any other sum is taken for any word. */
static inline bool has_short_factors(term sum)
{
    for (uint32_t i = 0; i < sum->count; i++)
        if (!word_is_power(word_magnitude(sum->factors[i])) && !term_is_boolean(sum->args[i]) &&
            word_bit_length(word_magnitude(sum->factors[i])) > 8)
            return false;
    return true;
}

enum encoding {
    AS_INTEGERS,
    AS_BITS,
    ENCODINGS
};

enum answer {
    ANSWER_UNKNOWN,
    ANSWER_POSSIBLE, /* perhaps only because of what the encoding leaves out */
    ANSWER_IMPOSSIBLE
};

struct z3;

/* `*z3` starts as NULL. The limit is in Z3's own count of resources. */
enum answer z3_ask(struct z3 **z3, const struct query *query, enum encoding encoding,
                   unsigned limit);
void z3_free(struct z3 *z3);

#endif
