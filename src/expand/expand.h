/* expand.h - makes code legal without knowing its structure. It is dear, and always right.
 *
 * The code stays as it stands, but each access that is out of reach parks the words above it in a
 * region at address 0, and the program's memory is moved above that region. */
#ifndef EVMSPILL_EXPAND_EXPAND_H
#define EVMSPILL_EXPAND_EXPAND_H

#include "asm/assembly.h"

struct expansion {
    struct assembly assembly; /* with the input's labels, subs and data */
    uint32_t region_size;     /* 0 if no word is parked, and so no address is moved */
    uint32_t folded;          /* addresses that were constants */
    uint32_t general;         /* the other addresses */
    uint32_t gas;             /* of all the items that were added, each run once */
};

/* Input with no DUPX, SWAPX or access deeper than `reach` comes back as it is. Otherwise the stack
 * is at most one word higher than the input's, and only within the code of one item. Raises
 * FAULT_INPUT if the input depends on the bytes that would change. The result has been checked. */
struct expansion expand(const struct assembly *input, uint32_t reach, struct arena *arena);

/* Raises FAULT_INTERNAL unless the expansion is legal and does what the input does. */
void replay_expansion(const struct assembly *input, const struct expansion *expansion,
                      uint32_t reach, struct arena *arena);

#endif
