/* Partial redundancy elimination for loads of slots. Where some paths to a load have its value
 * already, phis carry that to it, and the other paths load it on their way to the join. So a loop
 * reads once a slot that only it changes.
 *
 * A load is added only where each path that does not fail would run the original, with no fence
 * between. No run that succeeds thus reads a slot that it did not, or reads one more often. */
#include "analysis/cost.h"
#include "analysis/pressure.h"
#include "ir/pass.h"
#include "opt/memory/slot_flow.h"

enum {
    MOST_ATTEMPTS = 4,
    PHI_GAS = 3,
    PHI_BYTES = 1
};

struct carrier {
    struct slot_flow flow;
    uint32_t *doubted; /* by block: the search in which a path from its start may miss the load */
    id_vec barred;
};

static bool may_miss_load(const struct carrier *carrier, block_id id)
{
    const struct slot_flow *flow = &carrier->flow;

    return flow->blocks[id].entered != flow->search || carrier->doubted[id] == flow->search;
}

/* The load's own block is the first that the search entered. */
static void find_doubted(const struct carrier *carrier)
{
    const struct slot_flow *flow = &carrier->flow;

    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (id, &flow->entered) {
            bool misses = flow->blocks[*id].is_fenced;

            VEC_EACH (succ, &ir_block(flow->fn, *id)->succs)
                misses |= id != flow->entered.at && !is_cold(flow->fn, *succ) &&
                          may_miss_load(carrier, *succ);
            if (misses && carrier->doubted[*id] != flow->search) {
                carrier->doubted[*id] = flow->search;
                changed = true;
            }
        }
    }
}

/* Bars each join that would need a load which the run might not, and says whether there was any. */
static bool bar_doubted_joins(struct carrier *carrier)
{
    const struct slot_flow *flow = &carrier->flow;
    const uint32_t count = carrier->barred.count;

    find_doubted(carrier);
    VEC_EACH (id, &flow->entered) {
        bool lacks = false;

        VEC_EACH (pred, &ir_block(flow->fn, *id)->preds)
            lacks |= !is_supplied_at_end(flow, *pred);
        if (lacks && flow->blocks[*id].is_supplied && may_miss_load(carrier, *id))
            VEC_PUSH(flow->fn->program->scratch, &carrier->barred, *id);
    }
    return carrier->barred.count != count;
}

static bool find_supply(struct carrier *carrier, block_id id, uint32_t index)
{
    struct slot_flow *flow = &carrier->flow;

    carrier->barred.count = 0;
    for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        begin_search(flow, &flow->blocks[id].events.at[index]);
        VEC_EACH (each, &carrier->barred)
            flow->blocks[*each].barred = flow->search;
        if (!search_from_event(flow, id, index) || !flow->blocks[id].is_supplied)
            return false;
        if (!bar_doubted_joins(carrier))
            return true;
    }
    return false;
}

static bool pays_to_carry(const struct slot_flow *flow, block_id site)
{
    const struct function *fn = flow->fn;
    float gain = instr_bytes(fn, flow->slot.instr) +
                 instr_gas(fn, flow->slot.instr) * block_weight(fn, site);

    VEC_EACH (id, &flow->entered) {
        const id_vec *preds = &ir_block(fn, *id)->preds;

        if (!flow->blocks[*id].is_supplied || preds->count == 1)
            continue;
        gain -= PHI_BYTES + PHI_GAS * block_weight(fn, *id);
        VEC_EACH (pred, preds)
            if (!is_supplied_at_end(flow, *pred))
                gain -= edge_access_bytes(flow, *pred, *id) +
                        edge_access_gas(flow, *pred, *id) * edge_weight(fn, *pred, *id);
    }
    return gain > 0;
}

static bool carry_load(struct carrier *carrier, block_id id, uint32_t index)
{
    struct slot_flow *flow = &carrier->flow;

    if (flow->blocks[id].events.at[index].kind != EVENT_LOAD || !find_supply(carrier, id, index) ||
        !pays_to_carry(flow, id))
        return false;
    carry_value(flow);
    VEC_PUSH(flow->fn->program->scratch, &flow->replaced, flow->slot.instr);
    VEC_PUSH(flow->fn->program->scratch, &flow->replaced, flow->blocks[id].at_start);
    return true;
}

static bool carry_loads(struct function *fn)
{
    bool changed = false;

    if (fn->program->source.reads_msize ||
        !(summary_of(fn)->reads & (STATE_STORAGE | STATE_TRANSIENT)))
        return false;
    struct carrier carrier = {
        start_slot_flow(fn),
        .doubted = ARENA_NEW(fn->program->scratch, uint32_t, fn->blocks.count),
    };

    VEC_EACH (id, &fn->order)
        for (uint32_t i = carrier.flow.blocks[*id].events.count; !is_cold(fn, *id) && i-- > 0;)
            changed |= carry_load(&carrier, *id, i);
    if (changed)
        finish_slot_flow(&carrier.flow);
    return changed;
}

const struct pass carry_loads_pass = {"carry-loads", .on_function = carry_loads,
                                      .needs = ANALYSIS_FREQUENCY,
                                      .growth = GROW_LOCALLY | GROW_MANY};
