/* Stock solc joins the two outcomes of a `try` at different stack heights: a failed call leaves
 * only its flag, and a successful one leaves its results under a 1. A branch on the flag then parts
 * them again. Each outcome gets its own copy of that segment, which goes the one way that it can.
 * The fork keeps the heights equal. */
#include "lift/segment.h"

enum outcome {
    OUTCOME_FAILURE,
    OUTCOME_SUCCESS,
    OUTCOME_NONE
};

/* The operand of an ISZERO, or NO_ID for any other word. */
static ref negated(const struct segment *segment, ref value)
{
    if (ref_kind(value) != REF_RESULT || segment->operations.at[value].op != OP_ISZERO)
        return NO_ID;
    return segment->operations.at[value].args[0];
}

static bool tests_flag(const struct segment *segment)
{
    return segment->ending == END_BRANCH && (segment->exit.args[0] == REF_ENTRY ||
                                             negated(segment, segment->exit.args[0]) == REF_ENTRY);
}

/* The word that a segment leaves on top. */
static ref top_after(const struct segment *segment)
{
    if (segment->writes.count > 0 && VEC_LAST(&segment->writes).position == segment->growth - 1)
        return VEC_LAST(&segment->writes).value;
    return REF_ENTRY | (uint32_t)-segment->growth;
}

static bool is_one(const struct segments *segments, ref value)
{
    const word *number =
        ref_kind(value) == REF_CONSTANT ? ir_number_of(segments->program, value) : NULL;

    return number != NULL && word_is(*number, 1);
}

/* The outcome that a segment is known to pass on, and where to. */
static enum outcome outcome_of(const struct segments *segments, const struct segment *segment,
                               uint32_t *target)
{
    const ref top = top_after(segment);

    *target = segment->next;
    if (segment->ending == END_BRANCH) {
        *target = segment->taken;
        return negated(segment, segment->exit.args[0]) == top ? OUTCOME_FAILURE : OUTCOME_NONE;
    }
    if (jumps_to_label(segment))
        *target = segments->of_label[ref_index(segment->exit.args[0])];
    else if (segment->ending != END_FALL || segment->next == NO_ID)
        return OUTCOME_NONE;
    return is_one(segments, top) ? OUTCOME_SUCCESS : OUTCOME_NONE;
}

static uint32_t add_decided(struct segments *segments, uint32_t test, enum outcome outcome)
{
    struct segment copy = segments->all.at[test];

    if ((copy.exit.args[0] == REF_ENTRY) == (outcome == OUTCOME_SUCCESS))
        copy.next = copy.taken;
    copy.ending = END_FALL;
    copy.label = NO_ID;
    VEC_PUSH(segments->program->scratch, &segments->all, copy);
    return segments->all.count - 1;
}

void thread_try_outcomes(struct segments *segments)
{
    const uint32_t count = segments->all.count;
    bool *arrives = ARENA_NEW(segments->program->scratch, bool, 2 * (size_t)count);
    uint32_t *copies = arena_filled(segments->program->scratch, 2 * (size_t)count, NO_ID);
    uint32_t test = NO_ID;

    VEC_EACH (segment, &segments->all) {
        const enum outcome outcome = outcome_of(segments, segment, &test);

        if (outcome != OUTCOME_NONE && tests_flag(&segments->all.at[test]))
            arrives[2 * test + outcome] = true;
    }
    for (uint32_t id = 0; id < count; id++) {
        const enum outcome outcome = outcome_of(segments, &segments->all.at[id], &test);

        if (outcome == OUTCOME_NONE || !arrives[2 * test + OUTCOME_FAILURE] ||
            !arrives[2 * test + OUTCOME_SUCCESS])
            continue;
        if (copies[2 * test + outcome] == NO_ID)
            copies[2 * test + outcome] = add_decided(segments, test, outcome);
        struct segment *segment = &segments->all.at[id];
        if (outcome == OUTCOME_FAILURE) {
            segment->taken = copies[2 * test + outcome];
        } else {
            segment->ending = END_FALL;
            segment->following = NO_ID;
            segment->next = copies[2 * test + outcome];
        }
    }
}
