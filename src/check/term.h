/* term.h - what the checker knows of a word. Equal terms are equal words.
 *
 * A term is the ID of a value of the running function, one of the two unknowns below, or an entry
 * of the term table. Entries are interned, and arithmetic on numbers is folded, so a constant or a
 * pure value of constants has one term however the code builds it. */
#ifndef EVMSPILL_CHECK_TERM_H
#define EVMSPILL_CHECK_TERM_H

#include "code/code.h"

typedef uint32_t term_id;

#define TERM_ENTRY_BIT 0x80000000U
#define TERM_UNKNOWN (TERM_ENTRY_BIT - 1)
#define TERM_CLOBBERED (TERM_ENTRY_BIT - 2) /* unknown since a call */

enum {
    TERM_MAX_ARGS = 3
};

/* A number (ITEM_PUSH), another push with its `arg` as limb 0, or an operation on terms. */
struct term {
    enum op op;
    word parts;
};

struct terms {
    struct arena *arena;
    const struct program *program;
    const struct code *code;
    VEC(struct term) entries; /* the labels come first, each at its own number */
    struct table index;
    term_id *of_constant; /* by constant of the program, or NO_ID until it is asked for */
    term_id *of_word;     /* by word of the code: likewise */
};

void terms_start(struct terms *terms, const struct program *program, const struct code *code,
                 struct arena *arena);

term_id term_of_constant(struct terms *terms, value_id constant);
term_id term_of_push(struct terms *terms, const struct item *item);

/* The result of a pure operation; args[0] is the top of the stack. */
term_id term_of_operation(struct terms *terms, enum op op, const term_id *args);

static inline bool term_is_entry(term_id term)
{
    return (term & TERM_ENTRY_BIT) != 0;
}

/* The parts of an entry that `op` makes, or NULL for any other term. */
static inline const word *term_parts(const struct terms *terms, term_id term, enum op op)
{
    if (!term_is_entry(term) || terms->entries.at[term & ~TERM_ENTRY_BIT].op != op)
        return NULL;
    return &terms->entries.at[term & ~TERM_ENTRY_BIT].parts;
}

/* The label that a term is, or NO_ID. */
static inline uint32_t term_label(const struct terms *terms, term_id term)
{
    const uint32_t label = term ^ TERM_ENTRY_BIT;

    return label < terms->code->assembly.label_count ? label : NO_ID;
}

const char *term_describe(const struct terms *terms, term_id term);

#endif
