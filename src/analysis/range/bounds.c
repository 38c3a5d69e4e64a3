/* One walk of the range analysis, of which a digest is kept. A second walk would narrow the
 * counters of loops, but they are steps after the first. */
#include "analysis/range/bounds.h"

#include "analysis/range/analysis.h"
#include "evm/memory_use.h"

enum {
    SHALLOW_DEPTH = 1,
    SHALLOW_SPAN_DEPTH = 2,
    RANK_BITS = 31
};

static const struct bound unknown = {.span.last = UINT32_MAX, .most = UINT32_MAX};

static uint32_t rank_of(word number)
{
    if (word_clamp(number) < FINE_RANKS)
        return (uint32_t)word_clamp(number);
    return FINE_RANKS + (uint32_t)(number.limb[WORD_LIMBS - 1] >> (64 - RANK_BITS));
}

/* A span that reaches the top says next to nothing, for reasons that a proof may not find. */
static struct span span_of(word least, word most)
{
    const struct span span = {rank_of(least), rank_of(most)};

    return span.first < FINE_RANKS && span.last == UINT32_MAX ? unknown.span : span;
}

static struct bound between(word least, word most)
{
    return (struct bound){span_of(least, most), (uint32_t)MIN_OF(word_clamp(least), UINT32_MAX),
                          (uint32_t)MIN_OF(word_clamp(most), UINT32_MAX),
                          word_bit_length(most) <= STEP_BITS};
}

static struct bound digest(const struct range *range)
{
    return range_is_full(range) ? unknown : between(range_least(range), range_most(range));
}

static struct bound bound_by_definition(const struct function *fn, value_id value, unsigned depth)
{
    const word *number = ir_number_of(fn->program, value);

    if (number != NULL)
        return between(*number, *number);
    const struct range range = range_by_definition(fn, value, depth);
    return digest(&range);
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

static void visit(void *context, struct range_analysis *analysis, const struct block *block,
                  uint32_t index)
{
    const struct bounds *bounds = context;
    const struct instr *instr = ir_instr(bounds->fn, ir_listed(block, index));
    const uint32_t first = bounds->first_operand[ir_listed(block, index)];
    const struct range paid = range_of_width(MEMORY_BITS);

    if (first == NO_ID)
        return;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        if (ir_is_constant(instr->args[i]))
            continue;
        const struct range range = known_range(analysis, instr->args[i]);
        bounds->operands[first + i] = digest(&range);
    }
    /* A write whose length may be unaffordable is never removed, so past it that length is paid
     * for. Not so its address: a later write to the same bytes may take its place. */
    MEMORY_USE_EACH (use, instr->op)
        if (use->kind != USE_READ && use->length != 0)
            assume_range(analysis, instr->args[use->length], &paid);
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
    const struct arena_mark mark = arena_mark(scratch);
    struct range_analysis analysis = start_range_analysis(fn, NULL);
    analysis.is_last_walk = analysis.is_hasty = true;
    analyse_ranges(&analysis, visit, &bounds);
    for (value_id value = 0; value < fn->instrs.count; value++) {
        const struct range_facts *facts = facts_of(&analysis, value);

        bounds.defined[value] = facts->stamp != 0 ? digest(&facts->range) : unknown;
    }
    arena_release(scratch, mark);
    return bounds;
}

struct bound value_bound(const struct bounds *bounds, value_id value)
{
    if (ir_is_constant(value) || bounds->defined == NULL)
        return bound_by_definition(bounds->fn, value, SHALLOW_DEPTH);
    return bounds->defined[value];
}

struct span value_span(const struct bounds *bounds, value_id value)
{
    if (bounds->defined == NULL)
        return bound_by_definition(bounds->fn, value, SHALLOW_SPAN_DEPTH).span;
    return value_bound(bounds, value).span;
}

struct bound operand_bound(const struct bounds *bounds, value_id user, uint32_t operand)
{
    const value_id value = ir_arg(bounds->fn, user, operand);

    if (ir_is_constant(value) || bounds->defined == NULL || bounds->first_operand[user] == NO_ID)
        return value_bound(bounds, value);
    return bounds->operands[bounds->first_operand[user] + operand];
}
