/* One walk with analysis/range/analysis.h, which keeps a digest of each range. A second walk would
 * narrow the counters of loops, but they are steps after the first. */
#include "analysis/range/bounds.h"

#include "analysis/loops.h"
#include "analysis/range/analysis.h"
#include "evm/memory_use.h"
#include "ir/dominators.h"

enum {
    SHALLOW_DEPTH = 1
};

static struct bound digest(struct range range)
{
    const word most = range_most(&range);

    return (struct bound){(uint32_t)MIN_OF(word_clamp(range_least(&range)), UINT32_MAX),
                          (uint32_t)MIN_OF(word_clamp(most), UINT32_MAX),
                          word_bit_length(most) <= STEP_BITS};
}

/* Gives a place in `operands` to each instruction that needs one. */
static void reserve_operands(struct bounds *bounds)
{
    const struct function *fn = bounds->fn;
    uint32_t count = 0;

    for (value_id value = 0; value < fn->instrs.count; value++) {
        const struct instr *instr = ir_instr(fn, value);

        if (instr->op == OP_ADD || memory_uses(instr->op)->kind != USE_NONE) {
            bounds->first_operand[value] = count;
            count += instr->arg_count;
        }
    }
    bounds->operands = ARENA_NEW(fn->program->scratch, struct bound, count);
}

/* A write whose length may be unaffordable is never removed, so past it that length is paid for.
 * Not so its address: a later write to the same bytes may take its place. */
static void learn_length(struct range_analysis *analysis, value_id value)
{
    const struct range paid = range_of_width(MEMORY_BITS);

    MEMORY_USE_EACH (use, ir_op(analysis->fn, value))
        if (use->kind != USE_READ && use->length != 0)
            assume_range(analysis, ir_arg(analysis->fn, value, use->length), &paid);
}

static void survey_instr(const struct bounds *bounds, struct range_analysis *analysis,
                         value_id value)
{
    const struct function *fn = bounds->fn;
    const uint32_t first = bounds->first_operand[value];

    for (uint32_t i = 0; first != NO_ID && i < ir_instr(fn, value)->arg_count; i++)
        if (!ir_is_constant(ir_arg(fn, value, i)))
            bounds->operands[first + i] = digest(known_range(analysis, ir_arg(fn, value, i)));
    learn_definition(analysis, value);
    learn_length(analysis, value);
    bounds->defined[value] = digest(stored_range(analysis, value));
}

struct bounds find_bounds(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    struct bounds bounds = {
        .fn = fn,
        .defined = ARENA_NEW(scratch, struct bound, fn->instrs.count),
        .first_operand = arena_filled(scratch, fn->instrs.count, NO_ID),
    };

    reserve_operands(&bounds);
    VEC_EACH (param, &fn->params)
        bounds.defined[*param] = digest(range_full());
    const struct arena_mark mark = arena_mark(scratch);
    struct range_analysis analysis = start_range_analysis(fn, NULL);
    find_loops(fn);
    const block_id *blocks = blocks_by_dominance(fn);
    for (uint32_t i = 0; i < fn->order.count; i++) {
        const struct block *block = ir_block(fn, blocks[i]);

        enter_block(&analysis, blocks[i]);
        VEC_EACH (phi, &block->phis)
            survey_instr(&bounds, &analysis, *phi);
        for (uint32_t index = 0; index <= block->body.count; index++)
            survey_instr(&bounds, &analysis, ir_listed(block, index));
        leave_block(&analysis, blocks[i]);
    }
    arena_release(scratch, mark);
    return bounds;
}

struct bound value_bound(const struct bounds *bounds, value_id value)
{
    if (ir_is_constant(value) || bounds->defined == NULL)
        return digest(range_by_definition(bounds->fn, value, SHALLOW_DEPTH));
    return bounds->defined[value];
}

struct bound operand_bound(const struct bounds *bounds, value_id user, uint32_t operand)
{
    const value_id value = ir_arg(bounds->fn, user, operand);

    if (ir_is_constant(value) || bounds->defined == NULL || bounds->first_operand[user] == NO_ID)
        return value_bound(bounds, value);
    return bounds->operands[bounds->first_operand[user] + operand];
}
