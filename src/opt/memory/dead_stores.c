/* A store is dead if every path from it overwrites the same bytes, or halts, before reading them.
 *
 * Two views of the future flow backwards. The first says which zones, and which bytes of the
 * scratch space, may yet be read; it is small enough to iterate around loops. The second lists
 * exact locations, and starts afresh at each back edge. */
#include <string.h>

#include "analysis/dominators.h"
#include "opt/memory/location.h"
#include "opt/memory/memory.h"

enum {
    MAX_LISTED = 24,
    MAX_ROUNDS = 6
};

struct liveness {
    uint64_t scratch; /* a bit for each byte below 0x40 */
    unsigned zones;   /* the others */
};

struct listed {
    struct location location;
    bool dead;  /* else it may be read */
    bool noisy; /* of a dead slot: a revert with data may come before the later store */
};

struct future {
    struct liveness live;
    unsigned closed; /* the zones in which only the listed locations may be read */
    bool noisy;      /* it may end in a revert with data */
    uint32_t count;
    struct listed at[MAX_LISTED];
};

struct sweep {
    struct function *fn;
    struct addresses addresses;
    struct liveness *live_in; /* by block */
    struct future **at_entry; /* by block */
    bool *unrestricted;       /* by value: it comes after a store that a static call forbids */
    struct future future;
    struct liveness on_leaving;
    struct liveness *after_calls; /* by function, over the calls seen so far; or NULL */
    bool changed;
};

static const struct liveness all_live = {UINT64_MAX, ZONES_ALL & ~ZONE_SCRATCH};

/* The bytes of the scratch space that a location may touch. */
static uint64_t scratch_bytes(const struct location *location)
{
    if (!(location->zones & ZONE_SCRATCH))
        return 0;
    if (!is_absolute(location))
        return UINT64_MAX;
    const uint64_t from = UINT64_MAX << location->start;
    return location->end < FREE_POINTER_ADDRESS ? from & ~(UINT64_MAX << location->end) : from;
}

static bool overwrites(const struct access *access)
{
    return access->kind == USE_WRITE && access->whole;
}

static void step_liveness(struct liveness *live, const struct access *access)
{
    const struct location *location = &access->location;

    if (access->kind == USE_READ) {
        live->scratch |= scratch_bytes(location);
        live->zones |= location->zones & ~(unsigned)ZONE_SCRATCH;
    } else if (overwrites(access) && is_absolute(location)) {
        live->scratch &= ~scratch_bytes(location);
        if ((location->zones & ZONE_FREE_POINTER) && location->start <= FREE_POINTER_ADDRESS &&
            location->end >= EMPTY_OBJECT_ADDRESS)
            live->zones &= ~(unsigned)(ZONE_FREE_POINTER | ZONE_BORROWED);
    }
}

static void add_liveness(struct liveness *live, struct liveness more)
{
    live->scratch |= more.scratch;
    live->zones |= more.zones;
}

static struct liveness live_out(const struct sweep *sweep, block_id id, struct liveness on_leaving)
{
    struct liveness live = {0};

    if (ir_exit(sweep->fn, id)->op == IR_LEAVE)
        return on_leaving;
    VEC_EACH (succ, &ir_block(sweep->fn, id)->succs)
        add_liveness(&live, sweep->live_in[*succ]);
    return live;
}

/* What a block makes live, and what it lets through. */
struct transfer {
    struct liveness reads;
    struct liveness passes;
};

static struct transfer find_transfer(const struct sweep *sweep, const struct block *block)
{
    struct transfer transfer = {.passes = all_live};

    for (uint32_t index = block->body.count + 1; index-- > 0;) {
        struct access accesses[MAX_ACCESSES];

        for (uint32_t i = list_accesses(&sweep->addresses, ir_listed(block, index), accesses);
             i-- > 0;) {
            step_liveness(&transfer.reads, &accesses[i]);
            step_liveness(&transfer.passes, &accesses[i]);
        }
    }
    return transfer;
}

/* Loops that are nested too deeply to settle in a few rounds count as reading everything. */
static void solve_liveness(const struct sweep *sweep, const struct transfer *transfers,
                           struct liveness on_leaving)
{
    const struct function *fn = sweep->fn;
    bool settled = false;

    for (unsigned round = 0; !settled && round <= MAX_ROUNDS; round++) {
        settled = true;
        for (uint32_t i = fn->order.count; i-- > 0;) {
            const block_id id = fn->order.at[i];
            struct liveness *known = &sweep->live_in[id];
            struct liveness live = round < MAX_ROUNDS ? live_out(sweep, id, on_leaving) : all_live;

            live.scratch =
                (live.scratch & transfers[i].passes.scratch) | transfers[i].reads.scratch;
            live.zones = (live.zones & transfers[i].passes.zones) | transfers[i].reads.zones;
            settled &= live.scratch == known->scratch && live.zones == known->zones;
            *known = live;
        }
    }
}

/* Also records what the function never reads of what its caller left. */
static void find_liveness(const struct sweep *sweep)
{
    struct function *fn = sweep->fn;
    struct transfer *transfers = ARENA_NEW(fn->program->scratch, struct transfer, fn->order.count);

    for (uint32_t i = 0; i < fn->order.count; i++)
        transfers[i] = find_transfer(sweep, ir_block(fn, fn->order.at[i]));
    solve_liveness(sweep, transfers, (struct liveness){0});
    const struct liveness read = sweep->live_in[fn->entry];
    fn->ignored_zones |= (uint16_t)(ZONES_ALL & ~(read.zones | (read.scratch ? ZONE_SCRATCH : 0)));
    if (fn->returns)
        solve_liveness(sweep, transfers, sweep->on_leaving);
}

static void note_read(struct future *future, const struct location *read)
{
    uint32_t kept = 0;
    bool known = (read->zones & future->closed) == 0;

    for (uint32_t i = 0; i < future->count; i++) {
        const struct listed *each = &future->at[i];

        known |= !each->dead && location_covers(&each->location, read) &&
                 (read->zones & ~each->location.zones) == 0;
        if (!each->dead || !may_overlap(&each->location, read))
            future->at[kept++] = *each;
    }
    future->count = kept;
    if (known)
        return;
    if (future->count < MAX_LISTED && (read->zones & ZONES_OF_MEMORY) && is_comparable(read, read))
        future->at[future->count++] = (struct listed){.location = *read};
    else
        future->closed &= ~(unsigned)read->zones;
}

/* Takes what a store supplies off either end of the listed reads. */
static void supply_reads(struct future *future, const struct location *written)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < future->count; i++) {
        struct location *read = &future->at[i].location;

        if (!future->at[i].dead && is_comparable(read, written)) {
            if (written->start <= read->start)
                read->start = MAX_OF(read->start, written->end);
            else if (written->end >= read->end)
                read->end = MIN_OF(read->end, written->start);
        }
        if (read->start < read->end)
            future->at[kept++] = future->at[i];
    }
    future->count = kept;
}

static void note_overwrite(struct future *future, const struct location *written, bool noisy)
{
    for (uint32_t i = 0; i < future->count; i++) {
        struct listed *each = &future->at[i];
        struct location *known = &each->location;

        if (!is_comparable(known, written) || known->start > written->end ||
            written->start > known->end)
            continue;
        if (each->dead && (written->zones & ZONES_OF_MEMORY)) {
            known->start = MIN_OF(known->start, written->start);
            known->end = MAX_OF(known->end, written->end);
            known->zones |= written->zones;
            return;
        }
        if (each->dead && known->start == written->start) {
            each->noisy &= noisy;
            return;
        }
    }
    if (future->count < MAX_LISTED)
        future->at[future->count++] = (struct listed){*written, true, noisy};
}

/* Whether nothing reads a location; `noisy` is raised if a revert with data may follow. */
static bool is_unread(const struct future *future, const struct location *location, bool *noisy)
{
    bool unlisted = (location->zones & ~future->closed) == 0;

    for (uint32_t i = 0; i < future->count; i++) {
        const struct listed *each = &future->at[i];

        if (each->dead && location_covers(&each->location, location)) {
            *noisy |= each->noisy;
            return true;
        }
        unlisted &= each->dead || !may_overlap(&each->location, location);
    }
    *noisy |= future->noisy;
    return unlisted;
}

static void note_noise(struct future *future)
{
    future->noisy = true;
    for (uint32_t i = 0; i < future->count; i++)
        future->at[i].noisy = true;
}

static void keep_dead_in_both(struct future *result, const struct future *a, const struct future *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        bool noisy = a->at[i].noisy;

        if (a->at[i].dead && is_unread(b, &a->at[i].location, &noisy))
            note_overwrite(result, &a->at[i].location, noisy);
    }
}

static void meet(struct future *future, const struct future *other)
{
    struct future result = {.closed = future->closed & other->closed,
                            .noisy = future->noisy || other->noisy};
    const struct future *both[] = {future, other};

    for (size_t k = 0; k < COUNT_OF(both); k++)
        for (uint32_t i = 0; i < both[k]->count; i++)
            if (!both[k]->at[i].dead)
                note_read(&result, &both[k]->at[i].location);
    keep_dead_in_both(&result, future, other);
    keep_dead_in_both(&result, other, future);
    *future = result;
}

static size_t size_of_future(const struct future *future)
{
    return offsetof(struct future, at) + future->count * sizeof *future->at;
}

static void leave_block(struct sweep *sweep, block_id id)
{
    const struct block *block = ir_block(sweep->fn, id);
    struct future *future = &sweep->future;

    future->count = 0;
    future->noisy = false;
    future->closed = ir_exit(sweep->fn, id)->op == IR_LEAVE ? 0 : ZONES_ALL;
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const struct future *next = sweep->at_entry[block->succs.at[i]];

        if (next == NULL) {
            future->count = future->closed = 0;
            break;
        }
        if (i == 0)
            memcpy(future, next, size_of_future(next));
        else
            meet(future, next);
    }
    future->live = live_out(sweep, id, sweep->on_leaving);
}

static bool is_dead_in_memory(const struct sweep *sweep, const struct location *written)
{
    const struct future *future = &sweep->future;
    bool noisy = false;

    return ((scratch_bytes(written) & future->live.scratch) == 0 &&
            (written->zones & future->live.zones) == 0) ||
           is_unread(future, written, &noisy);
}

/* A static call fails at its first store, with no data. So that store may go only if nothing but
 * another such failure can come of it. */
static bool is_dead_slot(const struct sweep *sweep, value_id store, const struct location *written)
{
    bool noisy = false;

    return is_unread(&sweep->future, written, &noisy) && (!noisy || sweep->unrestricted[store]);
}

static bool is_dead(const struct sweep *sweep, value_id value, struct location written)
{
    const struct function *fn = sweep->fn;
    const enum op op = ir_op(fn, value);

    if (op == OP_SSTORE || op == OP_TSTORE)
        return is_dead_slot(sweep, value, &written);
    if (op_table[op].writes != STATE_MEMORY || op_has(op, TRAIT_KEPT))
        return false;
    /* Code that only borrows the free pointer's word does not care what it holds. */
    if (op == OP_MSTORE && is_free_pointer(&written) &&
        comes_from_allocator(&sweep->addresses, ir_arg(fn, value, 1)))
        written.zones = ZONE_FREE_POINTER;
    return is_dead_in_memory(sweep, &written);
}

static bool may_revert_with_data(const struct function *fn, const struct instr *instr)
{
    if (instr->op == IR_CALL)
        return (ir_reads(fn, instr) & STATE_MEMORY) != 0;
    if (instr->op != OP_REVERT)
        return false;
    const word *length = ir_number_of(fn->program, instr->args[1]);
    return length == NULL || !word_is(*length, 0);
}

static void sweep_instr(struct sweep *sweep, value_id value)
{
    struct access accesses[MAX_ACCESSES];
    const uint32_t count = list_accesses(&sweep->addresses, value, accesses);

    if (count != 0 && accesses[count - 1].kind == USE_WRITE &&
        is_dead(sweep, value, accesses[count - 1].location)) {
        ir_delete(sweep->fn, value);
        sweep->changed = true;
        return;
    }
    if (sweep->after_calls != NULL && ir_op(sweep->fn, value) == IR_CALL)
        add_liveness(&sweep->after_calls[ir_instr(sweep->fn, value)->aux], sweep->future.live);
    if (may_revert_with_data(sweep->fn, ir_instr(sweep->fn, value)))
        note_noise(&sweep->future);
    for (uint32_t i = count; i-- > 0;) {
        step_liveness(&sweep->future.live, &accesses[i]);
        if (accesses[i].kind == USE_READ) {
            note_read(&sweep->future, &accesses[i].location);
        } else if (overwrites(&accesses[i])) {
            supply_reads(&sweep->future, &accesses[i].location);
            note_overwrite(&sweep->future, &accesses[i].location, false);
        }
    }
}

static void sweep_block(struct sweep *sweep, block_id id)
{
    const struct block *block = ir_block(sweep->fn, id);

    leave_block(sweep, id);
    for (uint32_t index = block->body.count + 1; index-- > 0;)
        sweep_instr(sweep, ir_listed(block, index));
    sweep->at_entry[id] =
        arena_copy(sweep->fn->program->scratch, &sweep->future, 1, size_of_future(&sweep->future));
}

static void find_unrestricted(const struct sweep *sweep)
{
    const struct function *fn = sweep->fn;
    bool *at_exit = ARENA_NEW(fn->program->scratch, bool, fn->blocks.count);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        bool stored = block->idom != NO_ID && at_exit[block->idom];

        VEC_EACH (value, &block->body) {
            sweep->unrestricted[*value] = stored;
            stored |= ir_op(fn, *value) == OP_SSTORE || ir_op(fn, *value) == OP_TSTORE;
        }
        at_exit[*id] = stored;
    }
}

/* The zones that a future never reads. */
static unsigned unread_zones(const struct future *future)
{
    unsigned zones = future->closed;

    for (uint32_t i = 0; i < future->count; i++)
        if (!future->at[i].dead)
            zones &= ~(unsigned)future->at[i].location.zones;
    return zones;
}

static bool sweep_function(struct function *fn, struct liveness on_leaving,
                           struct liveness *after_calls)
{
    struct arena *scratch = fn->program->scratch;

    if (fn->program->reads_msize)
        return false;
    find_dominators(fn);
    const struct arena_mark mark = arena_mark(scratch);
    struct sweep sweep = {
        .fn = fn,
        .addresses = find_addresses(fn),
        .live_in = ARENA_NEW(scratch, struct liveness, fn->blocks.count),
        .at_entry = ARENA_NEW(scratch, struct future *, fn->blocks.count),
        .on_leaving = on_leaving,
        .after_calls = after_calls,
        .unrestricted = ARENA_NEW(scratch, bool, fn->instrs.count),
    };

    find_liveness(&sweep);
    find_unrestricted(&sweep);
    for (uint32_t i = fn->order.count; i-- > 0;)
        sweep_block(&sweep, fn->order.at[i]);
    fn->ignored_zones |= (uint16_t)unread_zones(&sweep.future);
    arena_release(scratch, mark);
    if (sweep.changed)
        ir_tidy(fn);
    return sweep.changed;
}

bool remove_dead_stores(struct function *fn)
{
    return sweep_function(fn, all_live, NULL);
}

bool remove_dead_stores_across_calls(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    struct liveness *after_calls =
        ARENA_NEW(program->scratch, struct liveness, program->functions.count);
    bool changed = false;

    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        struct function *fn = program->functions.at[program->bottom_up.at[i]];

        changed |= sweep_function(fn, fn->recursive ? all_live : after_calls[fn->id], after_calls);
    }
    arena_release(program->scratch, mark);
    return changed;
}
