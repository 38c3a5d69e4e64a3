/* The entry stores the start of the heap for every call, though few may read it. That store moves
 * down the tree of blocks that have one predecessor, to wherever gas and bytes together cost least.
 */
#include "analysis/cost.h"
#include "analysis/frequency.h"
#include "ir/pass.h"
#include "opt/memory/liveness.h"

static const float STORE_GAS = 12; /* with a word of memory that may be needed for nothing else */
static const float STORE_BYTES = 5;

struct choice {
    float runs; /* the dispatcher's blocks run for all the functions below them */
    float cost; /* of the best places from this block down; 0 if nothing there reads the word */
    bool here;
};

struct sinking {
    struct function *fn;
    struct alias_analysis aliases;
    const struct live_classes *live_in;
    struct memory_location word;
    struct choice *choices; /* by block */
};

static bool touches_word(const struct sinking *sinking, block_id id, uint32_t from)
{
    const struct block *block = ir_block(sinking->fn, id);

    for (uint32_t index = from; index <= block->body.count; index++) {
        struct access accesses[MAX_ACCESSES];

        for (uint32_t i = list_accesses(&sinking->aliases, ir_listed(block, index), accesses);
             i-- > 0;)
            if (may_overlap(&accesses[i].location, &sinking->word))
                return true;
    }
    return false;
}

/* Weighs a store at index `from` of a block against stores in its successors. */
static void choose(const struct sinking *sinking, block_id id, uint32_t from)
{
    const struct function *fn = sinking->fn;
    struct choice *choice = &sinking->choices[id];
    float runs_below = 0;
    float cost_below = 0;

    VEC_EACH (succ, &ir_block(fn, id)->succs) {
        const bool is_child = ir_block(fn, *succ)->preds.count == 1;

        runs_below += is_child ? sinking->choices[*succ].runs : 0;
        if (is_live(sinking->live_in[*succ], &sinking->word)) {
            cost_below += is_child ? sinking->choices[*succ].cost : 0;
            choice->here |= !is_child;
        }
    }
    choice->runs = MAX_OF(block_frequency(fn, id), runs_below);
    choice->cost = STORE_BYTES + STORE_GAS * gas_worth(fn, choice->runs);
    choice->here = choice->here || choice->cost <= cost_below || touches_word(sinking, id, from);
    if (!choice->here)
        choice->cost = cost_below;
}

static void place_copies(const struct sinking *sinking, value_id store)
{
    struct function *fn = sinking->fn;
    id_vec pending = id_vec_copy(fn->program->scratch, &ir_block(fn, fn->entry)->succs);

    while (pending.count != 0) {
        const block_id id = VEC_POP(&pending);

        if (!is_live(sinking->live_in[id], &sinking->word))
            continue;
        if (sinking->choices[id].here) {
            const value_id copy = ir_clone_instr(fn, id, ir_instr(fn, store));

            id_vec_insert(fn->program->arena, &ir_block(fn, id)->body, 0, copy);
            continue;
        }
        VEC_EACH (succ, &ir_block(fn, id)->succs)
            VEC_PUSH(fn->program->scratch, &pending, *succ);
    }
    ir_delete(fn, store);
    ir_canonicalise(fn);
}

/* The index of the entry's first store, if that puts a constant in the free pointer; else NO_ID. */
static uint32_t find_store(struct sinking *sinking)
{
    const struct function *fn = sinking->fn;
    const id_vec *body = &ir_block(fn, fn->entry)->body;

    for (uint32_t index = 0; index < body->count; index++) {
        const struct instr *instr = ir_instr(fn, body->at[index]);
        struct access accesses[MAX_ACCESSES];

        if (instr->op != OP_MSTORE)
            continue;
        (void)list_accesses(&sinking->aliases, body->at[index], accesses);
        sinking->word = accesses[0].location;
        return is_free_pointer(&sinking->word) && ir_is_constant(instr->args[0]) &&
                       ir_is_constant(instr->args[1])
                   ? index
                   : NO_ID;
    }
    return NO_ID;
}

/* Moves the entry's store of the free pointer down to the paths that read it. */
static bool sink_heap_start(struct function *fn)
{
    if (fn->id != 0 || fn->program->source.reads_msize)
        return false;
    estimate_frequency(fn);
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct sinking sinking = {
        .fn = fn,
        .aliases = analyse_aliases(fn, shallow_bounds(fn)),
        .choices = ARENA_NEW(fn->program->scratch, struct choice, fn->blocks.count),
    };
    const uint32_t index = find_store(&sinking);

    if (index != NO_ID) {
        sinking.live_in = find_live_classes(&sinking.aliases);
        for (uint32_t i = fn->order.count; i-- > 0;)
            choose(&sinking, fn->order.at[i], i == 0 ? index + 1 : 0);
    }
    const bool sinks = index != NO_ID && !sinking.choices[fn->entry].here;
    if (sinks)
        place_copies(&sinking, ir_block(fn, fn->entry)->body.at[index]);
    arena_release(fn->program->scratch, mark);
    return sinks;
}

const struct pass heap_start_pass = {"heap-start", .on_function = sink_heap_start};
