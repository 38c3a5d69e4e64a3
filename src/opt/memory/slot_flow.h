/* slot_flow.h - where the value of a slot comes from, on each path to a point.
 *
 * A search goes backwards from that point, over a bounded number of blocks. Each path ends at an
 * access to the same slot, or is lost: at a write that may overlap, at recursion, or where the
 * slot's address is made. The blocks between get phis. */
#ifndef EVMSPILL_OPT_MEMORY_SLOT_FLOW_H
#define EVMSPILL_OPT_MEMORY_SLOT_FLOW_H

#include "analysis/alias/alias.h"

enum {
    MOST_SEARCHED_BLOCKS = 200,
    MOST_SEARCHED_EVENTS = 800
};

enum event_kind {
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_PHI,       /* that holds the slot, from an earlier search */
    EVENT_MAY_READ,  /* a call, say */
    EVENT_MAY_WRITE, /* likewise, or recursion */
    EVENT_MAY_FAIL,  /* with data of its own */
    EVENT_FENCE,     /* no access may move across: it passes the gas on, or may end the run well */
};

struct slot_event {
    struct memory_location location;
    value_id instr;
    enum event_kind kind;
};

struct block_flow {
    VEC(struct slot_event) events; /* the last comes first */

    /* Each mark is the number of the search for which it holds. */
    uint32_t entered; /* the search has come to the block's start */
    uint32_t left;    /* and to its end */
    uint32_t barred;  /* every path is lost at its start */
    bool passes;      /* its end has what its start has */
    bool is_fenced;   /* between its start and its end, or the point of the search */
    bool is_supplied; /* some path brings the value to its start */
    value_id found;   /* the value at its end, unless it passes; or NO_ID */
    value_id at_start;
};

/* The instructions that wait to be put on an edge. */
struct edge_code {
    block_id from;
    block_id to;
    id_vec body;
};

struct slot_flow {
    struct function *fn;
    struct block_flow *blocks;
    VEC(struct edge_code) edges;
    id_vec phis;
    id_vec replaced; /* pairs of a load and its value */

    /* Of the present search. */
    uint32_t search;
    struct slot_event slot;
    id_vec entered;
    uint32_t fuel; /* in events */
};

/* Of a canonical function, in program.scratch. Needs estimate_frequency(). The CFG stays as it is
 * until finish_slot_flow(), which leaves the function canonical. */
struct slot_flow start_slot_flow(struct function *fn);
void finish_slot_flow(struct slot_flow *flow);

/* The slot of a load or a store, as far as it is known throughout a block. */
struct memory_location slot_within(const struct function *fn, const struct slot_event *access,
                                   block_id block);

/* Whether the address of a load or a store can be had above a block. */
bool is_slot_fixed_at(const struct function *fn, const struct slot_event *access, block_id block);

/* Starts a search for the slot of a load or a store. Blocks may then be barred. */
void begin_search(struct slot_flow *flow, const struct slot_event *access);

/* Takes the search to the end of a block, or from the event after `index` to its start, and on from
 * there. The second returns false if it does not get to the start. */
void search_from_end(struct slot_flow *flow, block_id block);
bool search_from_event(struct slot_flow *flow, block_id block, uint32_t index);

/* Whether some path brings the value to the end of a block that the search has come to. */
static inline bool is_supplied_at_end(const struct slot_flow *flow, block_id id)
{
    const struct block_flow *block = &flow->blocks[id];

    return block->passes ? block->is_supplied : block->found != NO_ID;
}

/* Sets `at_start` in each block that is supplied. An edge that brings no value gets a load. */
void carry_value(struct slot_flow *flow);

/* After that, of a block that is supplied there. */
value_id value_at_end(const struct slot_flow *flow, block_id id);

/* Puts a load or a store of the slot on an edge. A load ignores `stored`. */
value_id access_on_edge(struct slot_flow *flow, block_id from, block_id to, value_id stored);

/* The bytes that this takes, and its gas. */
float edge_access_bytes(const struct slot_flow *flow, block_id from, block_id to);
float edge_access_gas(const struct slot_flow *flow, block_id from, block_id to);

#endif
