/* Nothing outlives a halt, so its data may be built anywhere. At address 0 each store has a
 * constant address, the free pointer need not be read, and equal halts become equal code. Some
 * code runs out of gas on purpose, so data that may lie far out moves only for a REVERT, and leaves
 * a write at its old start: the rest lay just past that.
 *
 * The data of a LOG moves likewise, if nothing reads either place afterwards. That often spares the
 * call all memory but the scratch space. */
#include "analysis/alias/alias.h"
#include "analysis/dispatch.h"
#include "ir/pass.h"
#include "opt/memory/stores.h"

enum {
    MAX_END = RESERVED_MEMORY_END + GUARD_MARGIN_BYTES, /* no slot lies below it */
    MAX_STORES = 12,
    SELECTOR_PADDING = WORD_BYTES - SELECTOR_BYTES
};

struct store {
    value_id value;
    int64_t offset; /* from the start of the data */
};

/* The last stores before a halt or a LOG, the latest first. */
struct tail {
    value_id reader;
    struct memory_location data;
    struct store stores[MAX_STORES];
    uint32_t count;
    word missing; /* a bit for each byte of the data that they do not write */
};

/* Takes one more instruction, going backwards; false if it makes any other use of memory. */
static bool extend(struct tail *tail, const struct alias_analysis *aliases, value_id value)
{
    struct access accesses[MAX_ACCESSES];
    const uint32_t count = list_accesses(aliases, value, accesses);

    for (uint32_t i = 0; i < count; i++) {
        const struct memory_location *location = &accesses[i].location;
        const int64_t offset = location->start - tail->data.start;

        if (ir_op(aliases->fn, value) == OP_MSTORE && is_comparable(location, &tail->data) &&
            offset >= 0 && location->start < tail->data.end && tail->count < MAX_STORES) {
            tail->stores[tail->count++] = (struct store){value, offset};
            tail->missing = word_and(tail->missing,
                                     word_not(word_shl(word_mask(WORD_BYTES), (uint64_t)offset)));
        } else if (location->classes & MEMORY_CLASSES) {
            return false;
        }
    }
    return true;
}

static bool find_tail(struct tail *tail, const struct alias_analysis *aliases,
                      const struct block *block, uint32_t index)
{
    struct access accesses[MAX_ACCESSES];
    const uint32_t count = list_accesses(aliases, ir_listed(block, index), accesses);

    if (count == 0 || !accesses[count - 1].whole)
        return false;
    *tail = (struct tail){ir_listed(block, index), .data = accesses[count - 1].location};
    const int64_t size = tail->data.end - tail->data.start;
    if (size > MAX_END - SELECTOR_PADDING - WORD_BYTES)
        return false;
    tail->missing = word_mask((unsigned)size);
    for (uint32_t i = index; i-- > 0 && !word_is(tail->missing, 0);)
        if (!extend(tail, aliases, block->body.at[i]))
            return false;
    return word_is(tail->missing, 0);
}

/* The selector that the first store puts before all else, or NO_ID. It is a shorter constant when
 * stored in the low bytes of a word, with the data starting there. */
static value_id find_selector(const struct function *fn, const struct tail *tail)
{
    const struct store *first = &tail->stores[tail->count - 1];
    const word *number = ir_number_of(fn->program, ir_arg(fn, first->value, 1));
    const int64_t size = tail->data.end - tail->data.start;
    bool followed = size <= SELECTOR_BYTES;

    for (uint32_t i = 0; i + 1 < tail->count; i++)
        followed |= tail->stores[i].offset == SELECTOR_BYTES;
    if (first->offset != 0 || !followed || number == NULL || word_is(*number, 0) ||
        word_trailing_zeros(*number) < SELECTOR_PADDING * 8)
        return NO_ID;
    return ir_number(fn->program, word_shr(*number, (uint64_t)SELECTOR_PADDING * 8));
}

static bool rebase(struct function *fn, const struct tail *tail, value_id selector)
{
    const uint64_t start = selector != NO_ID ? SELECTOR_PADDING : 0;

    if (selector == NO_ID && is_absolute(&tail->data) && tail->data.start < RESERVED_MEMORY_END)
        return false;
    for (uint32_t i = 0; i < tail->count; i++) {
        struct instr *store = ir_instr(fn, tail->stores[i].value);

        store->args[0] = ir_small(fn->program, start + (uint64_t)tail->stores[i].offset);
        store->flags &= (uint16_t)~INSTR_OVERRUNS;
    }
    if (selector != NO_ID)
        ir_rewrite(fn, tail->stores[tail->count - 1].value, OP_MSTORE, 2,
                   (value_id[]){ir_small(fn->program, 0), selector});
    ir_instr(fn, tail->reader)->args[0] = ir_small(fn->program, start);
    return true;
}

/* The write that stays comes first, so the data overwrites it wherever it falls. */
static bool rebase_far_data(struct function *fn, const struct tail *tail)
{
    const struct store *first = &tail->stores[tail->count - 1];
    const struct instr store = *ir_instr(fn, first->value);
    id_vec *body = &ir_block(fn, store.block)->body;

    if (first->offset != 0 || ir_is_constant(store.args[0]))
        return false;
    const value_id kept = ir_clone_instr(fn, store.block, &store);
    ir_instr(fn, kept)->args[1] = ir_small(fn->program, 0);
    id_vec_insert(fn->program->arena, body, id_vec_find(body, first->value), kept);
    return rebase(fn, tail, find_selector(fn, tail));
}

/* The return data is passed on as a whole. That may run past the guard. */
static bool rebase_return_data(struct function *fn, const struct block *block)
{
    struct instr *terminator = ir_instr(fn, block->terminator);
    const value_id zero = ir_small(fn->program, 0);
    struct instr *copy = NULL;
    uint32_t sizes_seen = 0;

    for (uint32_t i = block->body.count; i-- > 0 && sizes_seen < 2;) {
        const value_id value = block->body.at[i];
        struct instr *instr = ir_instr(fn, value);

        if (instr->op == OP_RETURNDATACOPY && copy == NULL)
            copy = instr;
        else if (instr->op != OP_RETURNDATASIZE)
            return false;
        sizes_seen += (value == terminator->args[1]) + (copy != NULL && value == copy->args[2]);
    }
    if (copy == NULL || sizes_seen < 2 || copy->args[0] != terminator->args[0] ||
        terminator->args[0] == zero)
        return false;
    copy->args[0] = terminator->args[0] = zero;
    copy->flags |= INSTR_OVERRUNS;
    return true;
}

/* Builds the data of a RETURN or REVERT at the start of memory, where one block writes all of it.
 */
static bool rebase_halts(struct function *fn)
{
    struct alias_analysis aliases = {0};
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        const enum op terminator = ir_op(fn, block->terminator);
        struct tail tail;

        if (terminator == OP_RETURN && ir_is_number(fn, ir_arg(fn, block->terminator, 1), 0)) {
            ir_rewrite(fn, block->terminator, OP_STOP, 0, NULL);
            changed = true;
            continue;
        }
        if ((terminator != OP_RETURN && terminator != OP_REVERT) || block->body.count == 0)
            continue;
        if (aliases.fn == NULL)
            aliases = analyse_aliases(fn, shallow_bounds(fn));
        const bool has_tail = find_tail(&tail, &aliases, block, block->body.count);
        if (!is_affordable(&aliases, block->terminator, 0))
            changed |= has_tail && terminator == OP_REVERT && rebase_far_data(fn, &tail);
        else if (has_tail)
            changed |= rebase(fn, &tail, find_selector(fn, &tail));
        else
            changed |= rebase_return_data(fn, block);
    }
    return changed;
}

static bool may_move_log(const struct sweep *sweep, const struct tail *tail)
{
    struct memory_location old = tail->data;

    for (uint32_t i = 0; i < tail->count; i++)
        old.end = MAX_OF(old.end, old.start + tail->stores[i].offset + WORD_BYTES);
    const struct memory_location new = fixed_location(NO_ID, 0, old.end - old.start);

    return old.classes == CLASS_HEAP && is_dead_after_log(sweep, tail->reader, &old) &&
           is_dead_after_log(sweep, tail->reader, &new);
}

/* A move leaves the liveness true: the log's own stores supply all that it reads, and they now
 * spare only bytes that are dead. */
static bool rebase_logs(struct function *fn)
{
    struct alias_analysis aliases = {0};
    const struct sweep *sweep = NULL;
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        for (uint32_t i = 0; i < block->body.count; i++) {
            const value_id log = block->body.at[i];
            struct tail tail;

            if (!is_log(ir_op(fn, log)) || !ir_is_constant(ir_arg(fn, log, 0)))
                continue;
            if (aliases.fn == NULL)
                aliases = analyse_aliases(fn, shallow_bounds(fn));
            if (!is_affordable(&aliases, log, 0) || !find_tail(&tail, &aliases, block, i))
                continue;
            if (sweep == NULL)
                sweep = find_dead_stores(&aliases);
            changed |= may_move_log(sweep, &tail) && rebase(fn, &tail, NO_ID);
        }
    }
    return changed;
}

/* No bytes lie as well at 0 as anywhere. */
static bool rebase_empty_ranges(struct function *fn)
{
    const value_id zero = ir_small(fn->program, 0);
    bool changed = false;

    VEC_EACH (id, &fn->order)
        VEC_EACH (value, &ir_block(fn, *id)->body) {
            struct instr *instr = ir_instr(fn, *value);

            MEMORY_USE_EACH (use, instr->op)
                if (use->length != 0 && instr->args[use->length] == zero &&
                    instr->args[use->address] != zero && instr->op != OP_MCOPY) {
                    instr->args[use->address] = zero;
                    changed = true;
                }
        }
    return changed;
}

static bool rebase_data(struct function *fn)
{
    if (fn->program->source.reads_msize)
        return false;
    bool changed = rebase_halts(fn);

    changed |= rebase_logs(fn);
    return rebase_empty_ranges(fn) || changed;
}

const struct pass halts_pass = {"halts", .on_function = rebase_data, .needs = ANALYSIS_DOMINATORS};
