/* What optimised code tells a stack trace. Only ranges and jump types change.
 *
 * Hardhat makes a frame of each jump of type "in" that lands on a JUMPDEST, and infers the error
 * only once it has seen such a jump. It blames the last instruction, or for a panic, a custom error
 * and an instruction with no range, the last one that lay in a function. So a test of the selector
 * enters its function, and a jump to a shared failure enters that, from the line that failed. */
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "emit/fragment.h"
#include "ir/location.h"

static const struct function *function_of(const struct emitter *e, const struct fragment *fragment)
{
    return e->program->functions.at[fragment->function];
}

/* Whether it ends with a revert whose data is none, or that of a call. */
static bool reverts_without_message(const struct emitter *e, const struct fragment *fragment)
{
    const struct function *fn = function_of(e, fragment);
    const struct instr *terminator = ir_terminator(fn, fragment->block);

    return fragment->ending == ENDS_HERE && terminator->op == OP_REVERT &&
           (ir_is_number(fn, terminator->args[1], 0) ||
            ir_op(fn, terminator->args[1]) == OP_RETURNDATASIZE);
}

void hide_shared_reverts(struct emitter *e)
{
    VEC_EACH (index, &e->order) {
        const struct fragment *fragment = &e->fragments.at[*index];

        if (!reverts_without_message(e, fragment))
            continue;
        VEC_EACH (item, &fragment->items)
            if (!lies_in_source(e->program, item->range))
                item->range = NO_RANGE;
    }
}

static bool is_shared_failure(const struct emitter *e, const struct fragment *fragment)
{
    return is_cold(function_of(e, fragment), fragment->block) && fragment->items.count > 0 &&
           ranges_equal(fragment->items.at[0].range, ir_location(e->program, UNIT_LOCATION).range);
}

bool enters_frame(const struct emitter *e, const struct fragment *from, enum op op,
                  const struct fragment *to, bool precedes_label)
{
    const struct function *fn = function_of(e, from);

    if (op == OP_JUMPI && matches_selector(fn, from->block)) {
        /* A selector that fails the last test of its bucket is no function's. */
        const block_id next = ir_block(fn, from->block)->succs.at[1];

        return read_test(fn, from->block).holds == 0 &&
               (!precedes_label || matches_selector(fn, next) || is_cold(fn, next));
    }
    return !(op == OP_JUMPI && precedes_label) && is_shared_failure(e, to) &&
           is_users_location(e->program, from->terminator_location);
}
