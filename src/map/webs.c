/* webs.c - for each slot, walks back from every load to the accesses before it, joining what meets
 * in a union-find forest. */
#include "map/webs.h"

struct access {
    uint32_t address;
    uint32_t item;
    uint32_t parent; /* in the forest */
    uint32_t web;    /* of a root, once it has one */
};

/* The slot is live over these items, for the web of this access. */
struct stretch {
    uint32_t access;
    struct map_span items;
};

/* What is known of one run, for the slot `address` only. */
struct run_state {
    uint32_t address;
    uint32_t last_access; /* or NO_ID */
    uint32_t live_out;    /* an access of the web that is live at its end, or NO_ID */
};

struct search {
    const struct flow *flow;
    VEC(struct access) accesses; /* by address, then by item */
    struct run_state *runs;
    VEC(struct stretch) stretches;
    id_vec waiting; /* runs at whose start the slot is live */
    uint32_t address;
    web_vec webs;
};

static int compare_accesses(const void *left, const void *right)
{
    const struct access *a = left;
    const struct access *b = right;

    if (a->address != b->address)
        return ORDER_OF(a->address, b->address);
    return ORDER_OF(a->item, b->item);
}

static int compare_spans(const void *left, const void *right)
{
    const struct map_span *a = left;
    const struct map_span *b = right;

    return ORDER_OF(a->begin, b->begin);
}

void merge_spans(span_vec *spans)
{
    uint32_t kept = 0;

    VEC_SORT(spans, compare_spans);
    VEC_EACH (span, spans) {
        if (kept > 0 && span->begin <= spans->at[kept - 1].end)
            spans->at[kept - 1].end = MAX_OF(spans->at[kept - 1].end, span->end);
        else if (span->begin < span->end)
            spans->at[kept++] = *span;
    }
    spans->count = kept;
}

static uint32_t root_of(struct search *search, uint32_t access)
{
    struct access *all = search->accesses.at;

    while (all[access].parent != access)
        access = all[access].parent = all[all[access].parent].parent;
    return access;
}

static void join(struct search *search, uint32_t a, uint32_t b)
{
    a = root_of(search, a);
    b = root_of(search, b);
    search->accesses.at[MAX_OF(a, b)].parent = MIN_OF(a, b);
}

static struct run_state *state_of(const struct search *search, uint32_t run)
{
    struct run_state *state = &search->runs[run];

    if (state->address != search->address)
        *state = (struct run_state){search->address, NO_ID, NO_ID};
    return state;
}

/* The slot is live in a run up to the item `end`, since the access `before` or else throughout. */
static void live_up_to(struct search *search, uint32_t run, uint32_t end, uint32_t before,
                       uint32_t load)
{
    struct arena *arena = search->flow->arena;
    uint32_t begin = search->flow->runs.at[run].first;

    if (before == NO_ID) {
        VEC_PUSH(arena, &search->waiting, run);
    } else {
        begin = search->accesses.at[before].item + 1;
        join(search, before, load);
    }
    VEC_PUSH(arena, &search->stretches, (struct stretch){load, {begin, end}});
}

static void live_at_end(struct search *search, uint32_t run, uint32_t load)
{
    struct run_state *state = state_of(search, run);

    if (state->live_out != NO_ID) {
        join(search, state->live_out, load);
        return;
    }
    state->live_out = load;
    live_up_to(search, run, search->flow->runs.at[run].end, state->last_access, load);
}

static void live_at_start(struct search *search, uint32_t run, uint32_t load)
{
    const struct flow *flow = search->flow;

    for (uint32_t i = flow->runs.at[run].edges; i != NO_ID; i = flow->edges.at[i].next)
        live_at_end(search, flow->edges.at[i].from, load);
}

static void follow_load(struct search *search, uint32_t first, uint32_t load)
{
    const uint32_t *item_run = search->flow->item_run;
    const uint32_t item = search->accesses.at[load].item;
    const bool follows =
        load > first && item_run[search->accesses.at[load - 1].item] == item_run[item];

    live_up_to(search, item_run[item], item + 1, follows ? load - 1 : NO_ID, load);
    while (search->waiting.count > 0)
        live_at_start(search, VEC_POP(&search->waiting), load);
}

static void join_same_value(struct search *search, struct table *seen, uint32_t index)
{
    const struct slot_access *access =
        access_at(search->flow->code, search->accesses.at[index].item);
    const uint64_t key = (uint64_t)access->function << 32 | access->value;

    if (ir_is_constant(access->value))
        return;
    if (table_get(seen, key) == NO_ID)
        table_add(search->flow->arena, seen, key, index);
    join(search, table_get(seen, key), index);
}

static struct web *web_of(struct search *search, uint32_t access)
{
    struct access *root = &search->accesses.at[root_of(search, access)];

    if (root->web == NO_ID) {
        root->web = search->webs.count;
        VEC_PUSH(search->flow->arena, &search->webs, (struct web){.address = search->address});
    }
    return &search->webs.at[root->web];
}

/* Makes the webs of the accesses from `first` up to `end`, which are those of one slot. */
static void search_slot(struct search *search, uint32_t first, uint32_t end)
{
    const struct flow *flow = search->flow;
    struct table seen = {0};

    search->address = search->accesses.at[first].address;
    search->stretches.count = 0;
    for (uint32_t i = first; i < end; i++) {
        search->accesses.at[i].parent = i;
        state_of(search, flow->item_run[search->accesses.at[i].item])->last_access = i;
        join_same_value(search, &seen, i);
    }
    for (uint32_t i = first; i < end; i++)
        if (flow->code->assembly.items.at[search->accesses.at[i].item].op == OP_MLOAD)
            follow_load(search, first, i);
    for (uint32_t i = first; i < end; i++) {
        struct web *web = web_of(search, i);

        VEC_PUSH(flow->arena, &web->items, search->accesses.at[i].item);
    }
    VEC_EACH (stretch, &search->stretches) {
        span_vec *live = &web_of(search, stretch->access)->live;

        /* Walking back mostly meets adjacent runs. */
        if (live->count > 0 && VEC_LAST(live).begin == stretch->items.end)
            VEC_LAST(live).begin = stretch->items.begin;
        else
            VEC_PUSH(flow->arena, live, stretch->items);
    }
}

web_vec find_webs(const struct flow *flow)
{
    const struct code *code = flow->code;
    struct search search = {.flow = flow};

    for (uint32_t i = 0; i < code->assembly.items.count; i++) {
        const struct item *item = &code->assembly.items.at[i];

        if (item->role == ROLE_SLOT && (item->op == OP_MLOAD || item->op == OP_MSTORE))
            VEC_PUSH(flow->arena, &search.accesses,
                     (struct access){access_at(code, i)->address, i, NO_ID, NO_ID});
    }
    if (search.accesses.count == 0)
        return search.webs;
    VEC_SORT(&search.accesses, compare_accesses);

    search.runs = ARENA_NEW(flow->arena, struct run_state, flow->runs.count);
    for (uint32_t i = 0; i < flow->runs.count; i++)
        search.runs[i].address = NO_ID;
    for (uint32_t first = 0, end = 1; end <= search.accesses.count; end++)
        if (end == search.accesses.count ||
            search.accesses.at[end].address != search.accesses.at[first].address) {
            search_slot(&search, first, end);
            first = end;
        }
    VEC_EACH (web, &search.webs)
        merge_spans(&web->live);
    return search.webs;
}
