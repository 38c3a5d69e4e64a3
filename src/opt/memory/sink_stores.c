/* Moves the stores to a slot out of a loop, to its exits. The loop must hold no fence, and nothing
 * else that may touch the slot. Each trip that leaves by such an exit must have stored to it.
 *
 * An exit that only fails needs no store, unless the slot may yet be read. But a static call fails
 * at its first store. So wherever the run may fail otherwise, the output must have made some store
 * if the input has. The stores that are needed for that stay. */
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/pass.h"
#include "opt/memory/slot_flow.h"
#include "opt/memory/stores.h"

enum {
    MOST_FAILING_BLOCKS = 16,
    MOST_STORES = 8 /* that leave a loop, for each slot */
};

/* How a path stands on which the output has made no store. */
enum exposure {
    STORED_NOTHING = 1 << 0, /* nor has the input */
    EXPOSED = 1 << 1
};

struct block_state {
    block_id listed_in; /* the header of the last loop that listed it. The entry heads none */
    unsigned exposure;  /* at its start, and then at its end */
    unsigned exposure_at_end;
    bool is_spent; /* of a header: stores have left that loop, or one around it */
};

struct loop_exit {
    block_id from;
    block_id to;
};

struct sinker {
    struct slot_flow flow;
    struct block_state *states;
    const bool *unrestricted;
    block_id header;
    id_vec blocks;
    id_vec stores;  /* to the slot in hand */
    id_vec leaving; /* those of them that go */
    id_vec failing; /* the blocks with an exit that needs no store */
    id_vec pending;
    VEC(struct loop_exit) exits; /* that need one */
};

static bool list_loop(struct sinker *sinker)
{
    const struct function *fn = sinker->flow.fn;
    uint32_t events = 0;

    sinker->blocks.count = 0;
    sinker->states[sinker->header].listed_in = sinker->header;
    VEC_PUSH(fn->program->scratch, &sinker->blocks, sinker->header);
    for (uint32_t i = 0; i < sinker->blocks.count && i < MOST_SEARCHED_BLOCKS; i++) {
        events += sinker->flow.blocks[sinker->blocks.at[i]].events.count;
        VEC_EACH (succ, &ir_block(fn, sinker->blocks.at[i])->succs)
            if (sinker->states[*succ].listed_in != sinker->header &&
                loop_holds(fn, sinker->header, *succ)) {
                sinker->states[*succ].listed_in = sinker->header;
                VEC_PUSH(fn->program->scratch, &sinker->blocks, *succ);
            }
    }
    return sinker->blocks.count <= MOST_SEARCHED_BLOCKS && events <= MOST_SEARCHED_EVENTS;
}

static bool is_gone(const struct function *fn, const struct slot_event *event)
{
    return ir_instr(fn, event->instr)->block == NO_ID;
}

static bool stores_to_slot(const struct slot_flow *flow, const struct slot_event *event)
{
    return event->kind == EVENT_STORE && location_equals(&event->location, &flow->slot.location);
}

/* Whether they are all that the loop does with the slot. */
static bool list_stores(struct sinker *sinker)
{
    const struct slot_flow *flow = &sinker->flow;
    const struct memory_location slot = slot_within(flow->fn, &flow->slot, sinker->header);

    sinker->stores.count = 0;
    VEC_EACH (id, &sinker->blocks)
        VEC_EACH (event, &flow->blocks[*id].events) {
            if (stores_to_slot(flow, event))
                VEC_PUSH(flow->fn->program->scratch, &sinker->stores, event->instr);
            else if (event->kind != EVENT_MAY_FAIL && may_overlap(&event->location, &slot))
                return false;
        }
    return true;
}

static bool is_leaving(const struct sinker *sinker, const struct slot_event *store)
{
    return is_gone(sinker->flow.fn, store) || id_vec_find(&sinker->leaving, store->instr) != NO_ID;
}

/* False if a callee may fail where the path is exposed. */
static bool expose_block(const struct sinker *sinker, block_id id)
{
    const struct slot_flow *flow = &sinker->flow;
    unsigned exposure = sinker->states[id].exposure;

    for (uint32_t i = flow->blocks[id].events.count; exposure != 0 && i-- > 0;) {
        const struct slot_event *event = &flow->blocks[id].events.at[i];

        if (event->kind == EVENT_STORE)
            exposure = is_leaving(sinker, event) ? EXPOSED : 0;
        else if (event->kind == EVENT_MAY_FAIL && (exposure & EXPOSED))
            return false;
    }
    sinker->states[id].exposure_at_end = exposure;
    return true;
}

static bool find_exposure(const struct sinker *sinker)
{
    const struct function *fn = sinker->flow.fn;
    struct block_state *states = sinker->states;

    VEC_EACH (id, &sinker->blocks)
        states[*id].exposure = 0;
    if (!sinker->unrestricted[ir_block(fn, immediate_dominator(fn, sinker->header))->terminator])
        states[sinker->header].exposure = STORED_NOTHING;
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (id, &sinker->blocks) {
            if (!expose_block(sinker, *id))
                return false;
            VEC_EACH (succ, &ir_block(fn, *id)->succs) {
                changed |= (states[*id].exposure_at_end & ~states[*succ].exposure) != 0;
                states[*succ].exposure |= states[*id].exposure_at_end;
            }
        }
    }
    return true;
}

/* Whether a path that fails may touch any slot on its way. */
static bool may_yet_read(struct sinker *sinker, block_id first)
{
    const struct slot_flow *flow = &sinker->flow;
    id_vec *pending = &sinker->pending;

    pending->count = 0;
    VEC_PUSH(flow->fn->program->scratch, pending, first);
    for (uint32_t i = 0; i < pending->count; i++) {
        VEC_EACH (event, &flow->blocks[pending->at[i]].events)
            if (event->kind != EVENT_MAY_FAIL)
                return true;
        VEC_EACH (succ, &ir_block(flow->fn, pending->at[i])->succs)
            if (id_vec_find(pending, *succ) == NO_ID)
                VEC_PUSH(flow->fn->program->scratch, pending, *succ);
        if (pending->count > MOST_FAILING_BLOCKS)
            return true;
    }
    return false;
}

static void list_exits(struct sinker *sinker)
{
    const struct function *fn = sinker->flow.fn;

    sinker->exits.count = sinker->failing.count = 0;
    VEC_EACH (id, &sinker->blocks)
        VEC_EACH (succ, &ir_block(fn, *id)->succs) {
            if (sinker->states[*succ].listed_in == sinker->header)
                continue;
            if (is_cold(fn, *succ) && !may_yet_read(sinker, *succ))
                VEC_PUSH(fn->program->scratch, &sinker->failing, *id);
            else
                VEC_PUSH(fn->program->scratch, &sinker->exits, (struct loop_exit){*id, *succ});
        }
}

static bool may_fail_exposed(const struct sinker *sinker)
{
    if (!find_exposure(sinker))
        return true;
    VEC_EACH (id, &sinker->failing)
        if (sinker->states[*id].exposure_at_end & EXPOSED)
            return true;
    return false;
}

static void choose_leaving(struct sinker *sinker)
{
    sinker->leaving.count = 0;
    for (uint32_t i = 0; i < MIN_OF(sinker->stores.count, MOST_STORES); i++) {
        VEC_PUSH(sinker->flow.fn->program->scratch, &sinker->leaving, sinker->stores.at[i]);
        sinker->leaving.count -= may_fail_exposed(sinker);
    }
}

static bool are_exits_supplied(struct sinker *sinker)
{
    struct slot_flow *flow = &sinker->flow;

    flow->blocks[sinker->header].barred = flow->search;
    VEC_EACH (edge, &sinker->exits) {
        search_from_end(flow, edge->from);
        if (!is_supplied_at_end(flow, edge->from))
            return false;
    }
    VEC_EACH (id, &flow->entered)
        VEC_EACH (pred, &ir_block(flow->fn, *id)->preds)
            if (!is_supplied_at_end(flow, *pred))
                return false;
    return true;
}

static bool pays_to_sink(const struct sinker *sinker)
{
    const struct slot_flow *flow = &sinker->flow;
    const struct function *fn = flow->fn;
    float gain = 0;

    VEC_EACH (store, &sinker->leaving)
        gain += instr_bytes(fn, *store) +
                instr_gas(fn, *store) * block_weight(fn, ir_instr(fn, *store)->block);
    VEC_EACH (edge, &sinker->exits)
        gain -= edge_access_bytes(flow, edge->from, edge->to) +
                edge_access_gas(flow, edge->from, edge->to) * edge_weight(fn, edge->from, edge->to);
    return gain > 0;
}

static bool sink_slot(struct sinker *sinker, const struct slot_event *store)
{
    struct slot_flow *flow = &sinker->flow;

    if (store->kind != EVENT_STORE || is_gone(flow->fn, store) ||
        !is_slot_fixed_at(flow->fn, store, sinker->header))
        return false;
    begin_search(flow, store);
    if (!list_stores(sinker) || sinker->stores.at[0] != store->instr || !are_exits_supplied(sinker))
        return false;
    choose_leaving(sinker);
    if (!pays_to_sink(sinker))
        return false;
    carry_value(flow);
    VEC_EACH (edge, &sinker->exits)
        (void)access_on_edge(flow, edge->from, edge->to, value_at_end(flow, edge->from));
    VEC_EACH (each, &sinker->leaving)
        ir_delete(flow->fn, *each);
    return true;
}

/* The phis that this adds to a block are events too, so each is fetched afresh. */
static bool sink_from_loop(struct sinker *sinker)
{
    bool changed = false;

    if (!list_loop(sinker))
        return false;
    list_exits(sinker);
    VEC_EACH (id, &sinker->blocks)
        for (uint32_t i = 0; i < sinker->flow.blocks[*id].events.count; i++)
            changed |= sink_slot(sinker, &sinker->flow.blocks[*id].events.at[i]);
    return changed;
}

static bool stores_in_loop(const struct function *fn)
{
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (is_slot_store(ir_op(fn, *each)) && loop_of(fn, *id) != NO_ID)
                return true;
    return false;
}

/* An outer loop goes first. Once it has lost a store, its inner loops keep theirs, on which the
 * argument about static calls may rest. */
static bool sink_stores(struct function *fn)
{
    bool changed = false;

    if (fn->program->source.reads_msize || !stores_in_loop(fn))
        return false;
    struct sinker sinker = {
        start_slot_flow(fn),
        .states = ARENA_NEW(fn->program->scratch, struct block_state, fn->blocks.count),
        .unrestricted = find_unrestricted(fn),
    };

    VEC_EACH (id, &fn->order) {
        if (loop_of(fn, *id) != *id)
            continue;
        const block_id outer = outer_loop_of(fn, *id);

        sinker.header = *id;
        sinker.states[*id].is_spent =
            (outer != NO_ID && sinker.states[outer].is_spent) || sink_from_loop(&sinker);
        changed |= sinker.states[*id].is_spent;
    }
    if (changed)
        finish_slot_flow(&sinker.flow);
    return changed;
}

const struct pass sink_stores_pass = {"sink-stores", .on_function = sink_stores,
                                      .needs = ANALYSIS_FREQUENCY,
                                      .growth = GROW_LOCALLY | GROW_MANY};
