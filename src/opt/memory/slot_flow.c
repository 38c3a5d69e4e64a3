#include "opt/memory/slot_flow.h"

#include "analysis/cost.h"
#include "analysis/effects.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/hints.h"

static void add_event(const struct slot_flow *flow, block_id block, enum event_kind kind,
                      value_id instr, struct memory_location location)
{
    VEC_PUSH(flow->fn->program->scratch, &flow->blocks[block].events,
             (struct slot_event){location, instr, kind});
}

static void add_events(const struct slot_flow *flow, const struct alias_analysis *aliases,
                       value_id value)
{
    const struct function *fn = flow->fn;
    const struct instr *instr = ir_instr(fn, value);
    const struct memory_location anywhere = location_in(SLOT_CLASSES);
    struct access accesses[MAX_ACCESSES];

    if (((instr_reads(fn, instr) | instr_writes(fn, instr)) & (STATE_STORAGE | STATE_TRANSIENT)))
        for (uint32_t i = list_accesses(aliases, value, accesses); i-- > 0;) {
            const bool reads = accesses[i].kind == USE_READ;

            if (accesses[i].location.classes & SLOT_CLASSES)
                add_event(flow, instr->block,
                          accesses[i].whole ? (reads ? EVENT_LOAD : EVENT_STORE)
                                            : (reads ? EVENT_MAY_READ : EVENT_MAY_WRITE),
                          value, accesses[i].location);
        }
    if (may_recurse(fn, instr))
        add_event(flow, instr->block, EVENT_MAY_WRITE, value, anywhere);
    if ((instr_writes(fn, instr) & STATE_GAS) || may_succeed(fn, instr))
        add_event(flow, instr->block, EVENT_FENCE, value, anywhere);
    else if (instr->op == IR_CALL && !is_removable(fn, instr))
        add_event(flow, instr->block, EVENT_MAY_FAIL, value, anywhere);
}

struct slot_flow start_slot_flow(struct function *fn)
{
    const struct slot_flow flow = {
        fn, .blocks = ARENA_NEW(fn->program->scratch, struct block_flow, fn->blocks.count)};
    const struct alias_analysis aliases = analyse_aliases(fn, find_bounds(fn));

    VEC_EACH (id, &fn->order)
        for (uint32_t i = ir_block(fn, *id)->body.count; i-- > 0;)
            add_events(&flow, &aliases, ir_block(fn, *id)->body.at[i]);
    return flow;
}

void finish_slot_flow(struct slot_flow *flow)
{
    struct function *fn = flow->fn;
    struct table middles = {0}; /* by edge */

    VEC_EACH (edge, &flow->edges) {
        const uint64_t key = (uint64_t)edge->from << 32 | edge->to;
        block_id block =
            ir_block(fn, edge->from)->succs.count == 1 ? edge->from : table_get(&middles, key);

        if (block == NO_ID) {
            block = ir_split_edge(fn, edge->from, succ_index(fn, edge->from, edge->to));
            table_add(fn->program->scratch, &middles, key, block);
        }
        VEC_EACH (each, &edge->body)
            move_to_end(fn, *each, block);
    }
    for (uint32_t i = 0; i < flow->replaced.count; i += 2)
        ir_replace(fn, flow->replaced.at[i], ir_resolve(fn, flow->replaced.at[i + 1]));
    remove_trivial_phis(fn, &flow->phis);
    ir_canonicalise(fn);
}

static bool is_made_above(const struct function *fn, value_id value, block_id block)
{
    return ir_is_constant(value) || (ir_instr(fn, value)->block != block &&
                                     dominates(fn, ir_instr(fn, value)->block, block));
}

static value_id address_of(const struct function *fn, const struct slot_event *access)
{
    return ir_instr(fn, access->instr)->args[0];
}

/* The range of an address may rest on the branches above it. */
struct memory_location slot_within(const struct function *fn, const struct slot_event *access,
                                   block_id block)
{
    return is_made_above(fn, address_of(fn, access), block) ? access->location
                                                            : slot_by_terms(access->location);
}

/* To sum the terms again keeps them alive, which recursion has no room for. */
bool is_slot_fixed_at(const struct function *fn, const struct slot_event *access, block_id block)
{
    if (summary_of(fn)->reaches_recursion)
        return is_made_above(fn, address_of(fn, access), block);
    return is_made_above(fn, access->location.base, block) &&
           is_made_above(fn, access->location.index, block);
}

void begin_search(struct slot_flow *flow, const struct slot_event *access)
{
    flow->search++;
    flow->slot = *access;
    flow->entered.count = 0;
    flow->fuel = MOST_SEARCHED_EVENTS;
}

/* Whether the search gets from an event to the start of the block. If not, `found` is set. */
static bool scan(struct slot_flow *flow, block_id id, uint32_t first, value_id *found)
{
    const struct function *fn = flow->fn;
    struct block_flow *block = &flow->blocks[id];
    const struct memory_location slot = slot_within(fn, &flow->slot, id);
    bool is_fenced = false;

    *found = NO_ID;
    for (uint32_t i = first; i < block->events.count; i++) {
        const struct slot_event *event = &block->events.at[i];
        const bool stores = event->kind == EVENT_STORE;

        if (event->kind <= EVENT_PHI && location_equals(&event->location, &slot))
            *found = stores ? ir_instr(fn, event->instr)->args[1] : event->instr;
        if (*found != NO_ID || flow->fuel == 0 ||
            ((stores || event->kind == EVENT_MAY_WRITE) && may_overlap(&event->location, &slot)))
            return false;
        is_fenced |= event->kind == EVENT_FENCE;
        flow->fuel--;
    }
    if (id == fn->entry || block->barred == flow->search ||
        !is_slot_fixed_at(fn, &flow->slot, id) || flow->entered.count == MOST_SEARCHED_BLOCKS)
        return false;
    block->entered = flow->search;
    block->is_fenced = is_fenced;
    block->is_supplied = false;
    block->at_start = NO_ID;
    VEC_PUSH(fn->program->scratch, &flow->entered, id);
    return true;
}

static void come_to_end(struct slot_flow *flow, block_id id)
{
    struct block_flow *block = &flow->blocks[id];

    if (block->left != flow->search) {
        block->left = flow->search;
        block->passes = scan(flow, id, 0, &block->found);
    }
}

static void mark_supplied(const struct slot_flow *flow)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = flow->entered.count; i-- > 0;) {
            struct block_flow *block = &flow->blocks[flow->entered.at[i]];

            VEC_EACH (pred, &ir_block(flow->fn, flow->entered.at[i])->preds)
                if (!block->is_supplied && is_supplied_at_end(flow, *pred))
                    changed = block->is_supplied = true;
        }
    }
}

static void search_on(struct slot_flow *flow, uint32_t first)
{
    for (uint32_t i = first; i < flow->entered.count; i++)
        VEC_EACH (pred, &ir_block(flow->fn, flow->entered.at[i])->preds)
            come_to_end(flow, *pred);
    mark_supplied(flow);
}

void search_from_end(struct slot_flow *flow, block_id block)
{
    const uint32_t first = flow->entered.count;

    come_to_end(flow, block);
    search_on(flow, first);
}

bool search_from_event(struct slot_flow *flow, block_id block, uint32_t index)
{
    value_id found;
    const bool passes = scan(flow, block, index + 1, &found);

    search_on(flow, 0);
    return passes;
}

value_id value_at_end(const struct slot_flow *flow, block_id id)
{
    while (flow->blocks[id].passes && flow->blocks[id].at_start == NO_ID)
        id = ir_block(flow->fn, id)->preds.at[0];
    return flow->blocks[id].passes ? flow->blocks[id].at_start : flow->blocks[id].found;
}

static void add_phi(struct slot_flow *flow, block_id id)
{
    struct function *fn = flow->fn;
    const value_id phi = ir_new_phi(fn, id, ir_instr(fn, flow->slot.instr)->location);

    flow->blocks[id].at_start = phi;
    VEC_PUSH(fn->program->scratch, &flow->phis, phi);
    add_event(flow, id, EVENT_PHI, phi, flow->slot.location);
    ir_hint(fn, (struct hint){HINT_HOLDS_SLOT, .subject = phi, .low = word_of(flow->slot.instr)});
}

void carry_value(struct slot_flow *flow)
{
    const struct function *fn = flow->fn;

    VEC_EACH (id, &flow->entered)
        if (flow->blocks[*id].is_supplied && ir_block(fn, *id)->preds.count > 1)
            add_phi(flow, *id);
    VEC_EACH (id, &flow->entered) {
        const id_vec *preds = &ir_block(fn, *id)->preds;

        if (flow->blocks[*id].is_supplied && preds->count == 1)
            flow->blocks[*id].at_start = value_at_end(flow, preds->at[0]);
        for (uint32_t i = 0; flow->blocks[*id].is_supplied && preds->count > 1 && i < preds->count;
             i++) {
            const value_id value = is_supplied_at_end(flow, preds->at[i])
                                       ? value_at_end(flow, preds->at[i])
                                       : access_on_edge(flow, preds->at[i], *id, NO_ID);

            ir_instr(fn, flow->blocks[*id].at_start)->args[i] = value;
        }
    }
}

static value_id add_instr(struct slot_flow *flow, enum op op, value_id first, value_id second)
{
    struct function *fn = flow->fn;
    struct edge_code *edge = &VEC_LAST(&flow->edges);
    const value_id value =
        ir_new_instr(fn, edge->from, op, op_table[op].inputs, (value_id[]){first, second},
                     ir_instr(fn, flow->slot.instr)->location);

    VEC_PUSH(fn->program->scratch, &edge->body, value);
    return value;
}

static value_id add_term(struct slot_flow *flow, value_id sum, value_id term)
{
    if (sum == NO_ID || term == NO_ID)
        return sum == NO_ID ? term : sum;
    return add_instr(flow, OP_ADD, sum, term);
}

static value_id address_on_edge(struct slot_flow *flow, block_id from)
{
    struct function *fn = flow->fn;
    const struct memory_location *slot = &flow->slot.location;
    const value_id address = address_of(fn, &flow->slot);
    const word distance = word_of((uint64_t)(slot->start < 0 ? -slot->start : slot->start));

    if (ir_is_constant(address) || dominates(fn, ir_instr(fn, address)->block, from))
        return address;
    return add_term(flow, add_term(flow, slot->base, slot->index),
                    ir_number(fn->program, slot->start < 0 ? word_negate(distance) : distance));
}

value_id access_on_edge(struct slot_flow *flow, block_id from, block_id to, value_id stored)
{
    VEC_PUSH(flow->fn->program->scratch, &flow->edges, (struct edge_code){from, .to = to});
    return add_instr(flow, ir_op(flow->fn, flow->slot.instr), address_on_edge(flow, from), stored);
}

static bool needs_own_block(const struct function *fn, block_id from, block_id to)
{
    return ir_block(fn, from)->succs.count > 1 && ir_block(fn, to)->preds.count > 1;
}

float edge_access_bytes(const struct slot_flow *flow, block_id from, block_id to)
{
    return instr_bytes(flow->fn, flow->slot.instr) +
           (float)(needs_own_block(flow->fn, from, to) ? JUMP_BYTES : 0);
}

float edge_access_gas(const struct slot_flow *flow, block_id from, block_id to)
{
    return instr_gas(flow->fn, flow->slot.instr) +
           (float)(needs_own_block(flow->fn, from, to) ? JUMP_GAS : 0);
}
