/* The IR may fail where the input goes on, if no well-typed run gets there. For each such cut, the
 * stack of the function is guessed, claimed, and handed to convention.c as a situation.
 *
 * That needs the IR's function to be one of the source. So each call of it must be a call by the
 * convention, and no return address may hide in a value of the IR. One could only as the result of
 * a function that reaches under its own, or for a computed jump to go to. */
#include "prove/convention.h"
#include "prove/replay.h"

struct cutter {
    struct replay *replay;
    struct convention *convention;
    const struct frame *frame; /* of the cut in hand */
    struct table visits;       /* from a frame and an item, to each index in replay.visits */
};

static uint64_t visit_key(const struct frame *frame, uint32_t item)
{
    return (uint64_t)frame->fn->id << 32 | item;
}

/* Until a run meets its first cut, it keeps to the stretches. */
static bool may_have_entered(void *context, uint32_t item, uint32_t height)
{
    const struct cutter *cutter = context;
    struct replay *replay = cutter->replay;
    const uint64_t key = visit_key(cutter->frame, item);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&cutter->visits, key, &cursor)) != NO_ID;)
        if (replay->visits.at[id].height == height)
            return true;
    cursor = 0;
    for (uint32_t id; (id = table_probe(&cutter->visits, key, &cursor)) != NO_ID;) {
        struct stretch *stretch = replay->visits.at[id].stretch;

        claim_callers(&replay->claims, stretch, height_of(stretch));
    }
    return false;
}

static void claim_source_calls(const struct cutter *cutter, struct frame *frame)
{
    struct replay *replay = cutter->replay;

    if (frame->return_depth == NO_ID)
        frame->return_depth = frame->fn->params.count;
    VEC_EACH (way, calls_of(frame)) {
        const uint32_t jump = way->from->jump;
        const uint32_t label = jump != NO_ID ? label_after(cutter->convention, jump) : NO_ID;

        require_of(&replay->claims, way->from,
                   label != NO_ID && frame->return_depth == frame->fn->params.count,
                   "the IR calls where the source does not");
        claim_word(&replay->claims, way->from, word_at_depth(way->from, frame->return_depth),
                   label_word(replay, label));
    }
}

static uint32_t claim_token(const struct cutter *cutter, stack_word held)
{
    struct replay *replay = cutter->replay;
    const stack_word guess = guess_word(replay->now, held, WORD_UNKNOWN);
    const uint32_t label = label_of(replay, ir_number_of(replay->program, guess));

    if (guess == ENTRY_WORD + function(replay)->params.count) {
        claim(replay, held, WORD_RETURN);
        return TOKEN_RETURN;
    }
    if (label != NO_ID && may_return_to(cutter->convention, label)) {
        claim(replay, held, guess);
        return label;
    }
    claim(replay, held, WORD_PLAIN);
    return TOKEN_PLAIN;
}

static void justify(struct cutter *cutter, const struct place *cut)
{
    struct replay *replay = cutter->replay;
    const uint32_t height = height_of(cut->stretch);
    struct situation situation = {.item = cut->item};

    replay->now = cut->stretch;
    cutter->frame = cut->stretch->frame;
    claim_callers(&replay->claims, cut->stretch, height);
    for (uint32_t position = 0; position < cut->height; position++)
        VEC_PUSH(replay->claims.arena, &situation.stack,
                 claim_token(cutter, word_at_depth(cut->stretch, height - 1 - position)));
    require(
        replay,
        is_ruled_out(cutter->convention, situation, &(struct history){may_have_entered, cutter}),
        "the IR fails where a well-typed call through a pointer may go on");
}

/* What lies under a function's return address may come back as its results. */
static void claim_plain_results(struct replay *replay, const struct frame *frame,
                                const bool *has_cut)
{
    VEC_EACH (way, calls_of(frame)) {
        if (!has_cut[way->from->frame->fn->id])
            continue;
        for (uint32_t depth = frame->fn->params.count; depth > frame->return_depth; depth--)
            claim_word(&replay->claims, way->from, word_at_depth(way->from, depth), WORD_PLAIN);
    }
}

static void list_return_labels(const struct cutter *cutter)
{
    struct replay *replay = cutter->replay;

    for (uint32_t label = 0; label < replay->input->label_count; label++)
        if (may_return_to(cutter->convention, label))
            table_add(replay->claims.arena, &replay->claims.return_labels,
                      label_word(replay, label), 0);
}

void justify_cuts(struct replay *replay)
{
    struct arena *arena = replay->claims.arena;
    bool *has_cut = ARENA_NEW(arena, bool, replay->program->functions.count);

    if (replay->cuts.count == 0)
        return;
    struct cutter cutter = {replay, .convention = new_convention(replay->input, replay->label_items,
                                                                 arena, replay->program->scratch)};

    replay->claims.finding.premises |= PREMISE_POINTER_TARGETS;
    replay->now = replay->cuts.at[0].stretch;
    require(replay, replay->has_guard && !replay->has_computed_jump,
            "the IR fails where the input goes on");
    list_return_labels(&cutter);
    for (uint32_t i = 0; i < replay->visits.count; i++)
        table_add(arena, &cutter.visits,
                  visit_key(replay->visits.at[i].stretch->frame, replay->visits.at[i].item), i);
    VEC_EACH (cut, &replay->cuts) {
        has_cut[cut->stretch->frame->fn->id] = true;
        justify(&cutter, cut);
    }
    for (function_id id = 1; id < replay->program->functions.count; id++) {
        if (has_cut[id])
            claim_source_calls(&cutter, &replay->frames[id]);
        claim_plain_results(replay, &replay->frames[id], has_cut);
    }
}
