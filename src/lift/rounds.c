/* Explores round after round until no guess fails, with one strategy after another. */
#include "lift/explorer.h"

enum {
    MAX_ROUNDS = 32,
    MAX_IMPROVING_ROUNDS = 4,
    BUDGET_PER_ITEM = 16,
    BUDGET_BASE = 200000,
};

static void run_round(struct explorer *explorer)
{
    struct segments *segments = explorer->segments;
    const struct assembly *input = segments->program->input;

    *explorer = (struct explorer){
        .segments = segments,
        .arena = explorer->arena,
        .lore = explorer->lore,
        .strategy = explorer->strategy,
        .segment_limit = explorer->segment_limit,
        .refuted = explorer->refuted,
        .variants = explorer->variants,
        .sightings = ARENA_NEW(explorer->arena, struct sighting, explorer->segment_limit),
        .window = arena_filled(explorer->arena, segments->max_reach, NO_ID),
        .budget = BUDGET_BASE + (int64_t)BUDGET_PER_ITEM * input->items.count,
    };
    explore_once(explorer);
}

/* Why an attempt failed. */
struct refusal {
    uint32_t item;
    const char *reason;
};

static uint32_t item_of(const struct explorer *explorer, const struct node *node)
{
    const struct segment *segment = segment_at(explorer, node->segment);

    if (segment->exit.item != NO_ID)
        return segment->exit.item;
    return segment->first < segment->end ? segment->first : 0;
}

/* Leaving arms out by their arity relies on every routine's return having been recognised. */
static struct refusal judge_round(const struct explorer *explorer)
{
    const uint32_t latest = item_of(explorer, VEC_LAST(&explorer->nodes));

    if (explorer->stray != NULL && (explorer->narrowed != NULL || explorer->budget < 0))
        return (struct refusal){item_of(explorer, explorer->stray),
                                "the targets of this computed jump do not agree on the stack"};
    if (explorer->strategy == STRATEGY_REGULAR && explorer->pointer_target != NULL &&
        (explorer->stray != NULL || explorer->underflows.count > 0))
        return (struct refusal){latest, "the targets of a function pointer differ in arity"};
    if (explorer->budget < 0)
        return (struct refusal){latest, "this is reached with too many different stacks, as in a "
                                        "loop that leaves the stack higher or lower on each turn"};
    if (explorer->again || explorer->refutations.count > 0)
        return (struct refusal){latest, "the calls and returns here follow no convention"};
    return (struct refusal){NO_ID, NULL};
}

static void forget(const struct explorer *explorer)
{
    for (uint32_t i = 0; i < explorer->segments->all.count; i++)
        explorer->lore[i] = (struct lore){.return_depth = segment_at(explorer, i)->return_depth};
}

/* What was learnt on paths that are now refuted is of no use. */
static bool wants_round(struct explorer *explorer, uint32_t round, bool sound)
{
    if (round == MAX_ROUNDS || explorer->again)
        return round < MAX_ROUNDS;
    if (keep_refutations(explorer)) {
        forget(explorer);
        return true;
    }
    if (round >= MAX_IMPROVING_ROUNDS)
        return false;
    return explorer->improvable || (sound && seal_copies(explorer));
}

/* On success the graph stays in the arena. */
static struct refusal attempt(struct explorer *explorer)
{
    const struct arena_mark mark = arena_mark(explorer->arena);

    forget(explorer);
    for (uint32_t round = 1;; round++) {
        run_round(explorer);
        const struct refusal refusal = judge_round(explorer);
        const bool repeat = wants_round(explorer, round, refusal.reason == NULL);

        if (refusal.reason == NULL && !repeat)
            return refusal;
        arena_release(explorer->arena, mark);
        if (!repeat)
            return refusal;
    }
}

/* An underflow is certain if the code never gets there with enough stack, and no computed jump
 * makes paths seem possible that are not. Any other stays an exceptional halt. */
static void refuse_underflow(const struct explorer *explorer)
{
    const struct program *program = explorer->segments->program;
    uint32_t needed = 0;
    uint32_t found = 0;

    VEC_EACH (each, &explorer->underflows) {
        const struct segment *segment = segment_at(explorer, (*each)->segment);

        if (explorer->dispatches.count > 0 || explorer->sightings[(*each)->segment].runs)
            continue;
        const uint32_t item = find_underflow(explorer->segments, segment,
                                             (uint32_t)(*each)->in.height, &needed, &found);
        assembly_fail(program->input, item, program->arena->trap, FAULT_INPUT,
                      "stack underflow: %s needs stack depth %u, found %u",
                      op_table[program->input->items.at[item].op].name, needed, found);
    }
}

struct routine *explore(struct segments *segments)
{
    const struct program *program = segments->program;
    struct explorer explorer = {
        .segments = segments,
        .arena = program->scratch,
        .lore = ARENA_NEW(program->scratch, struct lore, segments->all.count + MAX_VARIANTS),
        .segment_limit = segments->all.count + MAX_VARIANTS,
    };
    struct refusal first = {NO_ID, NULL};

    for (int strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        if (strategy == STRATEGY_DOUBTING && explorer.pointer_target == NULL)
            continue;
        explorer.strategy = (enum strategy)strategy;
        const struct refusal refusal = attempt(&explorer);
        if (refusal.reason == NULL) {
            refuse_underflow(&explorer);
            return explorer.start;
        }
        if (first.reason == NULL)
            first = refusal;
    }
    assembly_fail(program->input, first.item, program->arena->trap, FAULT_UNLIFTABLE, "%s",
                  first.reason);
}
