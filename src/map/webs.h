/* webs.h - what the slots hold, and where in the emitted code.
 *
 * A web is a value of the map: accesses of one slot, such that every store that a load can see is
 * in the load's web, and so is every access of the same SSA value. A phi and the inputs that share
 * its slot thus make one web. */
#ifndef EVMSPILL_MAP_WEBS_H
#define EVMSPILL_MAP_WEBS_H

#include "map/flow.h"
#include "map/model.h"

struct web {
    uint32_t address;
    id_vec items;  /* its loads and stores, ascending */
    span_vec live; /* the items before which the slot holds a word that may yet be loaded */
};

typedef VEC(struct web) web_vec;

static inline const struct slot_access *access_at(const struct code *code, uint32_t item)
{
    return &code->accesses.at[code->assembly.items.at[item].arg];
}

/* By address, and then by first item. */
web_vec find_webs(const struct flow *flow);

/* Sorts spans, drops the empty ones, and joins those that touch. */
void merge_spans(span_vec *spans);

#endif
