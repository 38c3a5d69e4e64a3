/* Explores round after round until one stands, with one strategy after another. */
#include "lift/explorer.h"

enum {
    MAX_ROUNDS = 64,
    MAX_PROBING_ROUNDS = 24,
    MAX_IMPROVING_ROUNDS = 4,
    BUDGET_PER_ITEM = 16,
    BUDGET_BASE = 200000,
};

static void run_round(struct explorer *explorer)
{
    struct segments *segments = explorer->segments;
    const struct assembly *input = segments->program->unit->assembly;

    *explorer = (struct explorer){
        .segments = segments,
        .arena = explorer->arena,
        .lore = explorer->lore,
        .strategy = explorer->strategy,
        .refutations = explorer->refutations,
        .probing = explorer->probing,
        .sightings = ARENA_NEW(explorer->arena, struct sighting, segments->all.count),
        .window = arena_filled(explorer->arena, segments->max_input_count, NO_ID),
        .budget = BUDGET_BASE + (int64_t)BUDGET_PER_ITEM * input->items.count,
    };
    explore_once(explorer);
}

static uint32_t item_of(const struct explorer *explorer, const struct node *node)
{
    const struct segment *segment = segment_at(explorer, node->segment);

    if (segment->exit.item != NO_ID)
        return segment->exit.item;
    return segment->first < segment->end ? segment->first : 0;
}

static bool is_mostly_arms(const struct explorer *explorer)
{
    return (uint64_t)explorer->dispatches.count * explorer->escaped.count > explorer->nodes.count;
}

static struct refusal judge_round(const struct explorer *explorer)
{
    if (explorer->budget < 0 && explorer->stray != NULL)
        return (struct refusal){explorer->stray,
                                "the targets of this computed jump do not agree on the stack"};
    if (explorer->budget < 0 && is_mostly_arms(explorer))
        return (struct refusal){VEC_LAST(&explorer->dispatches),
                                "there are too many computed jumps with too many targets"};
    if (explorer->budget < 0)
        return (struct refusal){NULL, "this is reached with too many different stacks, as in a "
                                      "loop that leaves the stack higher or lower on each turn"};
    if (explorer->again ||
        (explorer->strategy == STRATEGY_SHARED && explorer->dispatches.count > 1))
        return (struct refusal){NULL, NO_CONVENTION};
    return explorer->misfit;
}

static void forget(struct explorer *explorer)
{
    for (uint32_t i = 0; i < explorer->segments->all.count; i++)
        explorer->lore[i] = (struct lore){.return_depth = NO_ID};
    if (explorer->strategy == STRATEGY_TYPED)
        expect_return_labels(explorer);
}

/* `settled` counts the rounds that needed no other. */
static bool wants_round(struct explorer *explorer, uint32_t round, uint32_t *settled, bool sound)
{
    if (round == MAX_ROUNDS || explorer->again)
        return round < MAX_ROUNDS;
    if (++*settled >= MAX_IMPROVING_ROUNDS)
        return false;
    return explorer->improvable || (sound && seal_copies(explorer));
}

static void learn_by_probing(struct explorer *explorer)
{
    const struct arena_mark mark = arena_mark(explorer->arena);

    explorer->probing = true;
    for (uint32_t round = 1; explorer->probing; round++) {
        run_round(explorer);
        arena_release(explorer->arena, mark);
        explorer->probing = explorer->again && round < MAX_PROBING_ROUNDS;
    }
}

/* Returns why it fails, and sets `*item`; or returns NULL, and the graph stays in the arena. */
static const char *attempt(struct explorer *explorer, uint32_t *item)
{
    const struct arena_mark mark = arena_mark(explorer->arena);
    uint32_t settled = 0;

    forget(explorer);
    if (explorer->strategy == STRATEGY_TYPED)
        learn_by_probing(explorer);
    for (uint32_t round = 1;; round++) {
        run_round(explorer);
        const struct refusal refusal = judge_round(explorer);
        const bool repeat = wants_round(explorer, round, &settled, refusal.reason == NULL);

        if (refusal.reason == NULL && !repeat)
            return NULL;
        *item = item_of(explorer, refusal.node != NULL ? refusal.node : VEC_LAST(&explorer->nodes));
        arena_release(explorer->arena, mark);
        if (!repeat)
            return refusal.reason;
    }
}

/* An underflow is certain if the code never gets there with enough stack, and no computed jump
 * or arm makes paths seem possible that are not. Any other stays an exceptional halt. */
static void refuse_underflow(const struct explorer *explorer)
{
    const struct program *program = explorer->segments->program;
    uint32_t needed = 0;
    uint32_t found = 0;

    VEC_EACH (each, &explorer->underflows) {
        const struct segment *segment = segment_at(explorer, (*each)->segment);

        if (explorer->dispatches.count > 0 || explorer->segments->has_arms ||
            explorer->segments->has_pointer_jump || explorer->sightings[(*each)->segment].runs)
            continue;
        const uint32_t item = find_underflow(explorer->segments, segment,
                                             (uint32_t)(*each)->in.height, &needed, &found);
        assembly_fail(program->unit->assembly, item, program->arena->trap, FAULT_INPUT,
                      "stack underflow: %s needs stack depth %u, found %u",
                      op_table[program->unit->assembly->items.at[item].op].name, needed, found);
    }
}

static bool prepare(struct segments *segments, enum strategy strategy)
{
    if (strategy == STRATEGY_SHARED)
        return share_dispatch(segments);
    return strategy != STRATEGY_TYPED || segments->is_typed;
}

struct routine *explore(struct segments *segments)
{
    const struct program *program = segments->program;
    struct refutations refutations = {0};
    struct explorer explorer = {
        .segments = segments,
        .arena = program->scratch,
        .lore = ARENA_NEW(program->scratch, struct lore, (size_t)segments->all.count + 1),
        .refutations = &refutations,
    };
    const segment_vec unshared = segments->all;
    const char *first_reason = NULL;
    uint32_t first_item = NO_ID;

    for (int strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        explorer.strategy = (enum strategy)strategy;
        if (!prepare(segments, explorer.strategy))
            continue;
        uint32_t item = NO_ID;
        const char *reason = attempt(&explorer, &item);
        if (reason == NULL) {
            refuse_underflow(&explorer);
            return explorer.start;
        }
        segments->all = unshared;
        if (first_reason == NULL && strategy != STRATEGY_SHARED) {
            first_reason = reason;
            first_item = item;
        }
    }
    assembly_fail(program->unit->assembly, first_item, program->arena->trap, FAULT_UNLIFTABLE, "%s",
                  first_reason);
}
