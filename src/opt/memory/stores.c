/* A store is dead if every path from it overwrites the same bytes, or halts, before reading them.
 *
 * Two views of the liveness flow backwards: the live classes, which are exact around loops, and a
 * list of locations, which starts afresh at each back edge. */
#include "opt/memory/stores.h"

#include <string.h>

#include "analysis/effects.h"
#include "ir/dominators.h"
#include "ir/pass.h"
#include "opt/memory/liveness.h"

enum {
    MAX_LISTED = 24
};

struct listed {
    struct memory_location location;
    bool dead;       /* else it may be read */
    bool may_halt;   /* of one that is dead: not every path writes it again */
    value_id length; /* of a read that is not whole, or NO_ID */
};

struct liveness {
    struct live_classes live;
    unsigned closed; /* the classes in which only the listed locations may be read */
    uint32_t count;
    struct listed at[MAX_LISTED];
};

struct sweep {
    struct function *fn;
    const struct alias_analysis *aliases;
    struct live_classes *live_in; /* by block */
    struct liveness **at_entry;   /* by block */
    struct liveness **after_log;  /* by value */
    const bool *unrestricted;
    struct liveness liveness;
    id_vec dead;
};

static void note_read(struct liveness *liveness, const struct memory_location *read,
                      value_id length)
{
    uint32_t kept = 0;
    bool known = (read->classes & liveness->closed) == 0;

    for (uint32_t i = 0; i < liveness->count; i++) {
        const struct listed *each = &liveness->at[i];

        known |= !each->dead &&
                 (each->length == NO_ID ||
                  (each->length == length && each->location.start == read->start)) &&
                 location_covers(&each->location, read) &&
                 (read->classes & ~each->location.classes) == 0;
        if (!each->dead || !may_overlap(&each->location, read))
            liveness->at[kept++] = *each;
    }
    liveness->count = kept;
    if (known)
        return;
    if (liveness->count < MAX_LISTED && (read->classes & MEMORY_CLASSES) &&
        is_comparable(read, read))
        liveness->at[liveness->count++] = (struct listed){*read, .length = length};
    else
        liveness->closed &= ~(unsigned)read->classes;
}

/* Takes what a store supplies off either end of the listed reads. */
static void supply_reads(struct liveness *liveness, const struct memory_location *written)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < liveness->count; i++) {
        struct memory_location *read = &liveness->at[i].location;

        if (!liveness->at[i].dead && is_comparable(read, written)) {
            if (written->start <= read->start)
                read->start = MAX_OF(read->start, written->end);
            else if (written->end >= read->end)
                read->end = MIN_OF(read->end, written->start);
        }
        if (read->start < read->end)
            liveness->at[kept++] = liveness->at[i];
    }
    liveness->count = kept;
}

/* A copy supplies all of a read that has the same address and the same length. That is hard to
 * prove with another write between them, so any other makes the read one of no known length. */
static void supply_by_length(struct liveness *liveness, const struct access *write)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < liveness->count; i++) {
        struct listed *each = &liveness->at[i];

        if (each->length != NO_ID && each->length == write->length && write->kind == USE_WRITE &&
            location_equals(&each->location, &write->location))
            continue;
        if (write->location.classes & MEMORY_CLASSES)
            each->length = NO_ID;
        if (kept++ != i)
            liveness->at[kept - 1] = *each;
    }
    liveness->count = kept;
}

static void note_overwrite(struct liveness *liveness, const struct memory_location *written,
                           bool may_halt)
{
    for (uint32_t i = 0; i < liveness->count; i++) {
        struct listed *each = &liveness->at[i];
        struct memory_location *known = &each->location;

        if (!is_comparable(known, written) || known->start > written->end ||
            written->start > known->end)
            continue;
        if (each->dead && (written->classes & MEMORY_CLASSES)) {
            known->start = MIN_OF(known->start, written->start);
            known->end = MAX_OF(known->end, written->end);
            known->classes |= written->classes;
            each->may_halt = may_halt || (each->may_halt && !location_covers(written, known));
            return;
        }
        if (each->dead && known->start == written->start) {
            each->may_halt &= may_halt;
            return;
        }
    }
    if (liveness->count < MAX_LISTED)
        liveness->at[liveness->count++] = (struct listed){*written, true, may_halt, NO_ID};
}

/* Whether nothing reads a location; `may_halt` is raised unless every path writes it again. */
static bool is_unread(const struct liveness *liveness, const struct memory_location *location,
                      bool *may_halt)
{
    bool unlisted = (location->classes & ~liveness->closed) == 0;

    for (uint32_t i = 0; i < liveness->count; i++) {
        const struct listed *each = &liveness->at[i];

        if (each->dead && location_covers(&each->location, location)) {
            *may_halt |= each->may_halt;
            return true;
        }
        unlisted &= each->dead || !may_overlap(&each->location, location);
    }
    *may_halt = true;
    return unlisted;
}

static void note_halt(struct liveness *liveness)
{
    for (uint32_t i = 0; i < liveness->count; i++)
        liveness->at[i].may_halt = true;
}

static void keep_dead_in_both(struct liveness *result, const struct liveness *a,
                              const struct liveness *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        bool may_halt = a->at[i].may_halt;

        if (a->at[i].dead && is_unread(b, &a->at[i].location, &may_halt))
            note_overwrite(result, &a->at[i].location, may_halt);
    }
}

static void meet(struct liveness *liveness, const struct liveness *other)
{
    struct liveness result = {.closed = liveness->closed & other->closed};
    const struct liveness *both[] = {liveness, other};

    for (size_t k = 0; k < COUNT_OF(both); k++)
        for (uint32_t i = 0; i < both[k]->count; i++)
            if (!both[k]->at[i].dead)
                note_read(&result, &both[k]->at[i].location, both[k]->at[i].length);
    keep_dead_in_both(&result, liveness, other);
    keep_dead_in_both(&result, other, liveness);
    *liveness = result;
}

static size_t size_of_liveness(const struct liveness *liveness)
{
    return offsetof(struct liveness, at) + liveness->count * sizeof *liveness->at;
}

static void leave_block(struct sweep *sweep, block_id id)
{
    const struct block *block = ir_block(sweep->fn, id);
    struct liveness *liveness = &sweep->liveness;

    liveness->count = 0;
    liveness->closed = ir_terminator(sweep->fn, id)->op == IR_LEAVE ? 0 : ALL_CLASSES;
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const struct liveness *next = sweep->at_entry[block->succs.at[i]];

        if (next == NULL) {
            liveness->count = liveness->closed = 0;
            break;
        }
        if (i == 0)
            memcpy(liveness, next, size_of_liveness(next));
        else
            meet(liveness, next);
    }
    liveness->live = live_at_exit(sweep->fn, sweep->live_in, id, ALL_LIVE);
}

/* A store that may fail goes only if a later one is sure to fail in its place. */
static bool is_dead_write(const struct liveness *liveness, const struct memory_location *written,
                          bool may_fail)
{
    bool may_halt = false;
    const bool unread = is_unread(liveness, written, &may_halt);

    if (may_fail)
        return unread && !may_halt;
    return unread || ((written->classes & MEMORY_CLASSES) && !is_live(liveness->live, written));
}

/* A static call fails at its first store to a slot. */
static bool is_dead(const struct sweep *sweep, value_id value, const struct access *access)
{
    const enum op op = ir_op(sweep->fn, value);

    if (is_slot_store(op))
        return is_dead_write(&sweep->liveness, &access->location, !sweep->unrestricted[value]);
    if (op_table[op].writes != STATE_MEMORY || op_has(op, TRAIT_KEPT))
        return false;
    return is_dead_write(&sweep->liveness, &access->location, access->may_exhaust_gas);
}

static struct liveness *copy_of_liveness(const struct sweep *sweep)
{
    return arena_copy(sweep->fn->program->scratch, &sweep->liveness, 1,
                      size_of_liveness(&sweep->liveness));
}

static void sweep_instr(struct sweep *sweep, value_id value)
{
    struct access accesses[MAX_ACCESSES];
    const uint32_t count = list_accesses(sweep->aliases, value, accesses);

    if (count != 0 && accesses[count - 1].kind == USE_WRITE &&
        is_dead(sweep, value, &accesses[count - 1])) {
        VEC_PUSH(sweep->fn->program->scratch, &sweep->dead, value);
        return;
    }
    if (is_log(ir_op(sweep->fn, value)))
        sweep->after_log[value] = copy_of_liveness(sweep);
    if (ir_has_results(ir_op(sweep->fn, value)) &&
        !is_removable(sweep->fn, ir_instr(sweep->fn, value)))
        note_halt(&sweep->liveness);
    for (uint32_t i = count; i-- > 0;) {
        step_live_classes(&sweep->liveness.live, &accesses[i]);
        if (accesses[i].kind == USE_READ) {
            note_read(&sweep->liveness, &accesses[i].location, accesses[i].length);
            continue;
        }
        supply_by_length(&sweep->liveness, &accesses[i]);
        if (overwrites(&accesses[i])) {
            supply_reads(&sweep->liveness, &accesses[i].location);
            note_overwrite(&sweep->liveness, &accesses[i].location, false);
        }
    }
}

/* Each path to a join may supply a read in its own way. A proof would then have to place the read
 * apart from every store that goes, so one at a variable address counts as unlisted. */
static void pass_join(struct liveness *liveness)
{
    for (uint32_t i = 0; i < liveness->count; i++) {
        const struct memory_location *read = &liveness->at[i].location;

        if (!liveness->at[i].dead && !ir_is_constant(read->base))
            liveness->closed &= ~(unsigned)read->classes;
    }
}

static void sweep_block(struct sweep *sweep, block_id id)
{
    const struct block *block = ir_block(sweep->fn, id);

    leave_block(sweep, id);
    for (uint32_t index = block->body.count + 1; index-- > 0;)
        sweep_instr(sweep, ir_listed(block, index));
    if (block->preds.count > 1)
        pass_join(&sweep->liveness);
    sweep->at_entry[id] = copy_of_liveness(sweep);
}

const bool *find_unrestricted(const struct function *fn)
{
    bool *unrestricted = ARENA_NEW(fn->program->scratch, bool, fn->instrs.count);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        const block_id above = immediate_dominator(fn, *id);
        bool stored = above != NO_ID && unrestricted[ir_block(fn, above)->terminator];

        VEC_EACH (value, &block->body) {
            unrestricted[*value] = stored;
            stored |= is_slot_store(ir_op(fn, *value));
        }
        unrestricted[block->terminator] = stored;
    }
    return unrestricted;
}

/* The classes that a liveness never reads. */
static unsigned unread_classes(const struct liveness *liveness)
{
    unsigned classes = liveness->closed;

    for (uint32_t i = 0; i < liveness->count; i++)
        if (!liveness->at[i].dead)
            classes &= ~(unsigned)liveness->at[i].location.classes;
    return classes;
}

const struct sweep *find_dead_stores(const struct alias_analysis *aliases)
{
    struct function *fn = aliases->fn;
    struct arena *scratch = fn->program->scratch;
    struct sweep *sweep = ARENA_NEW(scratch, struct sweep, 1);

    *sweep = (struct sweep){
        .fn = fn,
        .aliases = aliases,
        .live_in = find_live_classes(aliases),
        .at_entry = ARENA_NEW(scratch, struct liveness *, fn->blocks.count),
        .after_log = ARENA_NEW(scratch, struct liveness *, fn->instrs.count),
        .unrestricted = find_unrestricted(fn),
    };
    for (uint32_t i = fn->order.count; i-- > 0;)
        sweep_block(sweep, fn->order.at[i]);
    return sweep;
}

bool is_dead_after_log(const struct sweep *sweep, value_id log,
                       const struct memory_location *location)
{
    return is_dead_write(sweep->after_log[log], location, false);
}

static bool remove_dead_stores(struct function *fn)
{
    if (fn->program->source.reads_msize)
        return false;
    const struct alias_analysis aliases = analyse_aliases(fn, shallow_bounds(fn));
    const struct sweep *sweep = find_dead_stores(&aliases);

    edit_summary(fn)->memory.ignored_classes |= (uint16_t)unread_classes(&sweep->liveness);
    VEC_EACH (store, &sweep->dead)
        ir_delete(fn, *store);
    if (sweep->dead.count != 0)
        ir_canonicalise(fn);
    return sweep->dead.count != 0;
}

const struct pass stores_pass = {"stores", .on_function = remove_dead_stores,
                                 .needs = ANALYSIS_DOMINATORS};
