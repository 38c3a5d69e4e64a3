/* Rules out situations that well-typed code is never in.
 *
 * A call through a pointer does not say how many words it takes back, so exploring goes on from
 * each target with what that target leaves, as a hypothesis. The fork lays out every path of a
 * function for one stack, whether or not the path can run. So if a path from a situation breaks the
 * calling convention, the situation never arises (see evm/assumptions.h).
 *
 * That is a fact about the situation alone, and needs the path to rest on no other hypothesis. So
 * each node notes the last hypothesis on the path that made it, and only that one is refuted; what
 * a hypothesis says of a function's arguments or results is never evidence against an earlier one.
 * A wrong hypothesis that survives is explored faithfully, and costs only code. */
#include "lift/explorer.h"

/* Spells a situation out, so that it can be compared across rounds. */
static uint64_t spell(struct explorer *explorer, const struct hypothesis *hypothesis)
{
    id_vec *words = &explorer->spelling;

    words->count = 0;
    VEC_PUSH(explorer->arena, words, hypothesis->routine->segment);
    VEC_PUSH(explorer->arena, words, hypothesis->routine->return_depth);
    VEC_PUSH(explorer->arena, words, hypothesis->segment);
    VEC_PUSH(explorer->arena, words, (uint32_t)hypothesis->stack.height);
    for (const struct cell *cell = hypothesis->stack.top; cell != NULL; cell = cell->below) {
        VEC_PUSH(explorer->arena, words, (uint32_t)cell->position);
        VEC_PUSH(explorer->arena, words, cell->token);
        explorer->budget--;
    }
    return hash_bytes(0, words->at, words->count * sizeof *words->at);
}

const struct refutation *suppose(struct explorer *explorer, const struct routine *routine,
                                 uint32_t segment, struct stack stack)
{
    const struct refutations *known = explorer->refutations;
    const struct hypothesis hypothesis = {routine, segment, stack, .lowest = stack.height};
    const uint64_t key = spell(explorer, &hypothesis);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&known->index, key, &cursor)) != NO_ID;)
        if (id_vec_equal(&known->all.at[id].spelling, &explorer->spelling))
            return &known->all.at[id];
    explorer->hypothesis = arena_copy(explorer->arena, &hypothesis, 1, sizeof hypothesis);
    return NULL;
}

void note_touch(struct explorer *explorer, int32_t position)
{
    if (explorer->hypothesis != NULL)
        explorer->hypothesis->lowest = MIN_OF(explorer->hypothesis->lowest, position);
}

void refute(struct explorer *explorer)
{
    struct arena *lasting = explorer->segments->program->arena;
    struct refutations *known = explorer->refutations;
    struct hypothesis *hypothesis = explorer->hypothesis;

    if (hypothesis == NULL) {
        explorer->misfit = (struct refusal){NULL, NO_CONVENTION};
    } else if (!hypothesis->refuted) {
        hypothesis->refuted = explorer->again = true;
        table_add(lasting, &known->index, spell(explorer, hypothesis), known->all.count);
        VEC_PUSH(
            lasting, &known->all,
            (struct refutation){id_vec_copy(lasting, &explorer->spelling), hypothesis->lowest});
        if (hypothesis->probe != NULL)
            VEC_PUSH(explorer->arena, &explorer->probes, hypothesis->probe);
    }
}

void refute_at(struct explorer *explorer, struct node *node)
{
    node->kind = NODE_INVALID;
    refute(explorer);
}
