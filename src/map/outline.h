/* outline.h - the functions and local variables of one Solidity source, by their byte ranges. It is
 * read from the AST, or from the text with a scanner that needs no more than the tokens. */
#ifndef EVMSPILL_MAP_OUTLINE_H
#define EVMSPILL_MAP_OUTLINE_H

#include "map/mentions.h"

enum scope_kind {
    SCOPE_CONTRACT,
    SCOPE_FUNCTION, /* a modifier, a Yul function or a state variable's getter too */
    SCOPE_ASSEMBLY,
};

struct scope {
    uint32_t begin;
    uint32_t end;
    enum scope_kind kind;
    const char *name;
    uint32_t parent;       /* set by finish_outline(), as is the next */
    const char *full_name; /* after that of the contract or function around it */
};

/* An identifier that may be a variable. */
struct occurrence {
    uint32_t begin;
    uint32_t end; /* after any suffix of inline assembly, such as .slot */
    const char *name;
    uint32_t length;
    bool declares;
    uint32_t assignment;  /* where the statement that assigns it alone begins, or NO_ID */
    uint32_t declaration; /* set by finish_outline(): the occurrence that declares it, or NO_ID */
};

struct outline {
    VEC(struct scope) scopes;
    VEC(struct occurrence) occurrences;
    struct table assignments; /* from an `assignment` to its occurrence */
};

void outline_text(struct outline *outline, struct blob text, struct arena *arena);
void outline_ast(struct outline *outline, struct blob json, struct arena *arena);

/* Sorts what was added, nests the scopes and resolves the names. */
void finish_outline(struct outline *outline, struct arena *arena);

/* The innermost function that holds a range, or NULL. */
const struct scope *function_around(const struct outline *outline, uint32_t begin, uint32_t end);

/* The block of inline assembly that holds a range, or NULL. */
const struct scope *assembly_around(const struct outline *outline, uint32_t begin, uint32_t end);

/* The declaration of the variable that a clue names, or failing that its use; else NULL. */
const struct occurrence *variable_of(const struct outline *outline, const struct clue *clue);

/* The same for a clue with a name. Where the outline does not have that variable, the result is
 * made up in `arena`, with the range of the code that declares it. */
const struct occurrence *variable_called(const struct outline *outline, const struct clue *clue,
                                         struct arena *arena);

#endif
