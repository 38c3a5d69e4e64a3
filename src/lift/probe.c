/* Carries refutations back across calls whose results are unknown.
 *
 * That no target of a pointer suits the code after a call proves nothing: the pointer may be unset,
 * or its targets may never return. But that code was laid out for some number of results. A probe
 * supposes 0 results, then 1, and so on until one number is not refuted. Once a refutation has
 * touched nothing but the results, it holds for every greater number too. Then no number suits, and
 * the hypothesis that led to the call is refuted.
 *
 * Probes only serve to learn refutations, which keeps wrong hypotheses from becoming code. The
 * round that counts has none. */
#include "lift/explorer.h"

/* A probe that gets this far gives up, and refutes nothing. */
enum {
    MAX_PROBED_RESULTS = 128
};

struct probe {
    const struct node *call;
    uint32_t segment; /* that it returns to */
    int32_t base;     /* the position of its return address, and so of its first result */
    int32_t results;
    int32_t lowest; /* the position that the refutations so far have touched */
};

void start_probe(struct explorer *explorer, const struct node *call, uint32_t return_depth)
{
    const int32_t base = call->out.height - 1 - (int32_t)return_depth;
    const struct cell *cursor = call->out.top;

    if (!explorer->probing || return_depth == NO_ID || call->hypothesis == NULL)
        return;
    const ref label = next_token(call->routine, &cursor, base);
    const struct probe probe = {call, segment_of(explorer, label), base, 0, base};
    VEC_PUSH(explorer->arena, &explorer->probes,
             arena_copy(explorer->arena, &probe, 1, sizeof probe));
}

static struct stack stack_after(struct explorer *explorer, const struct probe *probe)
{
    const int32_t height = probe->base + probe->results;

    explorer->budget -= probe->results;
    explorer->buffer.count = 0;
    for (int32_t position = probe->base; position < height; position++)
        VEC_PUSH(explorer->arena, &explorer->buffer, (struct write){position, PLAIN});
    return store_tokens(explorer, probe->call->routine, probe->call->out, height);
}

void advance_probe(struct explorer *explorer, struct probe *probe)
{
    struct routine *routine = probe->call->routine;

    for (; probe->results <= MAX_PROBED_RESULTS && !is_abandoned(probe->call); probe->results++) {
        const struct stack stack = stack_after(explorer, probe);
        const struct refutation *refutation = suppose(explorer, routine, probe->segment, stack);

        if (refutation == NULL) {
            explorer->hypothesis->probe = probe;
            (void)enter_segment(explorer, routine, probe->segment, stack);
            return;
        }
        probe->lowest = MIN_OF(probe->lowest, refutation->lowest);
        if (refutation->lowest >= probe->base) {
            explorer->hypothesis = probe->call->hypothesis;
            note_touch(explorer, probe->lowest);
            refute(explorer);
        }
    }
}
