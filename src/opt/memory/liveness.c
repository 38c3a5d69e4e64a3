#include "opt/memory/liveness.h"

#include "analysis/calls.h"

enum {
    MAX_ROUNDS = 6
};

/* The bytes of the scratch space that a location may touch. */
static uint64_t scratch_bytes(const struct memory_location *location)
{
    if (!(location->classes & CLASS_SCRATCH))
        return 0;
    if (!is_absolute(location) || location->start >= FREE_POINTER_ADDRESS)
        return UINT64_MAX;
    const uint64_t from = UINT64_MAX << location->start;
    return location->end < FREE_POINTER_ADDRESS ? from & ~(UINT64_MAX << location->end) : from;
}

bool is_live(struct live_classes live, const struct memory_location *location)
{
    return (scratch_bytes(location) & live.scratch) != 0 || (location->classes & live.classes) != 0;
}

void step_live_classes(struct live_classes *live, const struct access *access)
{
    const struct memory_location *location = &access->location;

    if (access->kind == USE_READ) {
        live->scratch |= scratch_bytes(location);
        live->classes |= location->classes & ~(unsigned)CLASS_SCRATCH;
    } else if (overwrites(access) && is_absolute(location)) {
        live->scratch &= ~scratch_bytes(location);
        if ((location->classes & CLASS_FREE_POINTER) && location->start <= FREE_POINTER_ADDRESS &&
            location->end >= EMPTY_OBJECT_ADDRESS)
            live->classes &= ~(unsigned)CLASS_FREE_POINTER;
    }
}

struct live_classes live_at_exit(const struct function *fn, const struct live_classes *live_in,
                                 block_id block, struct live_classes on_leaving)
{
    struct live_classes live = {0};

    if (ir_terminator(fn, block)->op == IR_LEAVE)
        return on_leaving;
    VEC_EACH (succ, &ir_block(fn, block)->succs)
        add_live_classes(&live, live_in[*succ]);
    return live;
}

/* What a block makes live, and what it lets through. */
struct transfer {
    struct live_classes reads;
    struct live_classes passes;
};

static struct transfer find_transfer(const struct alias_analysis *aliases,
                                     const struct block *block)
{
    struct transfer transfer = {.passes = ALL_LIVE};

    for (uint32_t index = block->body.count + 1; index-- > 0;) {
        struct access accesses[MAX_ACCESSES];

        for (uint32_t i = list_accesses(aliases, ir_listed(block, index), accesses); i-- > 0;) {
            step_live_classes(&transfer.reads, &accesses[i]);
            step_live_classes(&transfer.passes, &accesses[i]);
        }
    }
    return transfer;
}

/* Loops that are nested too deeply to settle in a few rounds count as reading everything. */
static void solve(const struct function *fn, struct live_classes *live_in,
                  const struct transfer *transfers, struct live_classes on_leaving)
{
    bool settled = false;

    for (unsigned round = 0; !settled && round <= MAX_ROUNDS; round++) {
        settled = true;
        for (uint32_t i = fn->order.count; i-- > 0;) {
            const block_id id = fn->order.at[i];
            struct live_classes *known = &live_in[id];
            struct live_classes live =
                round < MAX_ROUNDS ? live_at_exit(fn, live_in, id, on_leaving) : ALL_LIVE;

            live.scratch =
                (live.scratch & transfers[i].passes.scratch) | transfers[i].reads.scratch;
            live.classes =
                (live.classes & transfers[i].passes.classes) | transfers[i].reads.classes;
            settled &= live.scratch == known->scratch && live.classes == known->classes;
            *known = live;
        }
    }
}

struct live_classes *find_live_classes(const struct alias_analysis *aliases)
{
    struct function *fn = aliases->fn;
    struct live_classes *live_in =
        ARENA_NEW(fn->program->scratch, struct live_classes, fn->blocks.count);
    struct transfer *transfers = ARENA_NEW(fn->program->scratch, struct transfer, fn->order.count);

    for (uint32_t i = 0; i < fn->order.count; i++)
        transfers[i] = find_transfer(aliases, ir_block(fn, fn->order.at[i]));
    solve(fn, live_in, transfers, (struct live_classes){0});
    const struct live_classes read = live_in[fn->entry];
    edit_summary(fn)->memory.ignored_classes |=
        (uint16_t)(ALL_CLASSES & ~(read.classes | (read.scratch ? CLASS_SCRATCH : 0)));
    if (summary_of(fn)->returns)
        solve(fn, live_in, transfers, ALL_LIVE);
    return live_in;
}
