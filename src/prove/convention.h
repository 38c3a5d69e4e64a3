/* convention.h - shows that the fork's code is never in some situation, because a path from there
 * would break its calling convention. evm/assumptions.h states that convention, under "Pointer
 * targets". This reads only the items, and takes nothing from the lifter. */
#ifndef EVMSPILL_PROVE_CONVENTION_H
#define EVMSPILL_PROVE_CONVENTION_H

#include "asm/assembly.h"

/* A word of the stack is one of these, or a label for which may_return_to() holds. */
enum {
    TOKEN_RETURN = INT32_MAX, /* the return address that a call gave, which lies at the bottom */
    TOKEN_PLAIN = INT32_MAX - 1
};

/* An item, and the stack from the base of its function's frame, or the whole stack. */
struct situation {
    uint32_t item;
    id_vec stack;
};

/* Whether the run may have come to the label at `item` with so many words in this frame. */
struct history {
    bool (*may_have_entered)(void *context, uint32_t item, uint32_t height);
    void *context;
};

struct convention;

/* It lives in `arena`, and leaves `scratch` as it finds it. */
struct convention *new_convention(const struct assembly *input, const uint32_t *label_items,
                                  struct arena *arena, struct arena *scratch);

/* False if the label is surely no return address. */
bool may_return_to(const struct convention *convention, uint32_t label);

/* The label to which the JUMP at `item` returns if it is a call, or NO_ID. */
uint32_t label_after(const struct convention *convention, uint32_t item);

/* True only if no run in which each pointer suits its call gets into the situation. */
bool is_ruled_out(struct convention *convention, struct situation situation,
                  const struct history *history);

#endif
