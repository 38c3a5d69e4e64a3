/* dispatch.c - for each selector that the front end found, works out the
 * part of the entry function that depends on nothing but the start and size of the call data, on
 * ranges. The branches that this decides confine a walk of the code, however the optimiser
 * arranged the dispatch. What is not understood decides nothing, and so only raises a height. */
#include "map/dispatch.h"

#include "analysis/dispatch.h"
#include "analysis/range/range.h"
#include "map/model.h"

struct dispatch {
    const struct function *fn;
    external_vec externals;
    struct table selectors;
    id_vec followed;      /* the values that are worked out, operands first */
    uint32_t *index;      /* by value: its index in `followed`, or NO_ID */
    struct range *values; /* by that index */
    id_vec forks;         /* the blocks whose terminator tests one of them */
    uint32_t *taken;      /* by block */
};

static int compare_externals(const void *left, const void *right)
{
    const struct external *a = left;
    const struct external *b = right;

    return ORDER_OF(a->selector, b->selector);
}

static void list_selectors(struct dispatch *dispatch, struct arena *arena)
{
    const struct program *program = dispatch->fn->program;

    VEC_EACH (selector, &program->source.selectors) {
        table_add(arena, &dispatch->selectors, selector->value, 0);
        VEC_PUSH(arena, &dispatch->externals,
                 (struct external){.selector = selector->value,
                                   .range = ir_location(program, selector->location).range});
    }
    VEC_SORT(&dispatch->externals, compare_externals);
    VEC_PUSH(arena, &dispatch->externals,
             (struct external){.is_fallback = true, .range = NO_RANGE});
}

static bool is_followed(const struct dispatch *dispatch, value_id value)
{
    return ir_is_constant(value) ? ir_number_of(dispatch->fn->program, value) != NULL
                                 : dispatch->index[value] != NO_ID;
}

static bool can_follow(const struct dispatch *dispatch, value_id value)
{
    const struct instr *instr = ir_instr(dispatch->fn, value);

    if (instr->op == OP_CALLDATALOAD)
        return ir_is_number(dispatch->fn, instr->args[0], 0);
    if (instr->op != IR_COPY && !op_has(instr->op, TRAIT_ARITHMETIC))
        return instr->op == OP_CALLDATASIZE;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (!is_followed(dispatch, instr->args[i]))
            return false;
    return true;
}

static void list_followed(struct dispatch *dispatch, struct arena *arena)
{
    const struct function *fn = dispatch->fn;

    VEC_EACH (block, &fn->order) {
        const struct instr *terminator = ir_terminator(fn, *block);

        VEC_EACH (phi, &ir_block(fn, *block)->phis)
            dispatch->index[*phi] = dispatch->index[selector_behind(fn, *phi)];
        VEC_EACH (value, &ir_block(fn, *block)->body)
            if (can_follow(dispatch, *value)) {
                dispatch->index[*value] = dispatch->followed.count;
                VEC_PUSH(arena, &dispatch->followed, *value);
            }
        if ((terminator->op == IR_BRANCH || terminator->op == IR_TABLE) &&
            is_followed(dispatch, terminator->args[0]))
            VEC_PUSH(arena, &dispatch->forks, *block);
    }
    dispatch->values = ARENA_NEW(arena, struct range, dispatch->followed.count);
}

static struct range range_of(const struct dispatch *dispatch, value_id value)
{
    return ir_is_constant(value) ? range_of_constant(dispatch->fn->program, value)
                                 : dispatch->values[dispatch->index[value]];
}

/* In the fallback, the selector is unknown but is none of those that are listed. */
static bool is_excluded(const struct dispatch *dispatch, value_id selector, struct range number)
{
    while (ir_op(dispatch->fn, selector) == IR_COPY)
        selector = ir_arg(dispatch->fn, selector, 0);
    return is_selector(dispatch->fn, selector) && range_is_exact(&number) &&
           table_get(&dispatch->selectors, word_clamp(number.low)) != NO_ID;
}

static struct range evaluate(const struct dispatch *dispatch, const struct external *external,
                             const struct instr *instr)
{
    const word ones = word_mask(WORD_BITS);
    const word selector = word_shl(word_of(external->selector), SELECTOR_SHIFT);
    struct range args[MOST_OPERANDS] = {0};

    if (instr->op == OP_CALLDATASIZE)
        return range_between(word_of(external->is_fallback ? 0 : SELECTOR_BYTES), ones);
    if (instr->op == OP_CALLDATALOAD && !external->is_fallback)
        return range_with_bits(selector, word_or(selector, word_mask(SELECTOR_SHIFT)));
    for (uint32_t i = 0; i < instr->arg_count; i++)
        args[i] = range_of(dispatch, instr->args[i]);
    if (instr->op == IR_COPY)
        return args[0];
    if (!external->is_fallback)
        return range_apply(instr->op, args);
    if (instr->op == OP_ISZERO && is_excluded(dispatch, instr->args[0], range_of_width(0)))
        return range_of_width(0);
    if ((instr->op == OP_EQ || instr->op == OP_SUB || instr->op == OP_XOR) &&
        (is_excluded(dispatch, instr->args[0], args[1]) ||
         is_excluded(dispatch, instr->args[1], args[0])))
        return instr->op == OP_EQ ? range_of_width(0) : range_between(word_of(1), ones);
    return range_apply(instr->op, args);
}

/* The index of the only successor that a block can take, or NO_ID. */
static uint32_t decide(const struct dispatch *dispatch, const struct instr *terminator)
{
    const struct range operand = range_of(dispatch, terminator->args[0]);

    if (range_is_exact(&operand) && terminator->op == IR_TABLE)
        return (uint32_t)(word_clamp(operand.low) /
                          table_stride(ir_block(dispatch->fn, terminator->block)->succs.count));
    if (range_is_exact(&operand))
        return word_is(operand.low, 0);
    return terminator->op == IR_BRANCH &&
                   (!range_has(&operand, word_of(0)) ||
                    is_excluded(dispatch, terminator->args[0], range_of_width(0)))
               ? 0
               : NO_ID;
}

/* By item: the blocks that end with a fork and start there. */
static const uint32_t *count_starts(const struct flow *flow)
{
    uint32_t *starts = ARENA_NEW(flow->arena, uint32_t, flow->code->assembly.items.count + 1);

    VEC_EACH (id, &flow->program->bottom_up) {
        const struct function *fn = flow->program->functions.at[*id];

        VEC_EACH (block, &fn->order)
            starts[flow->code->functions[*id].blocks[*block].start] +=
                ir_block(fn, *block)->succs.count > 1;
    }
    return starts;
}

/* A jump that several blocks share counts to the first alone, whose decision may not be theirs.
 * A jump is a block's own only if no label lies on the way to it, and no other block starts there.
 */
static void drop_shared_forks(struct dispatch *dispatch, const struct flow *flow)
{
    const struct code *code = flow->code;
    bool *own = ARENA_NEW(flow->arena, bool, dispatch->fn->blocks.count);
    const uint32_t *starts = count_starts(flow);
    uint32_t kept = 0;

    VEC_EACH (run, &flow->runs) {
        const uint32_t last = run->end - 1;
        const struct item *jump = &code->assembly.items.at[last];
        const bool forks =
            jump->op == OP_JUMPI || (jump->op == OP_JUMP && jump->jump == JUMP_PLAIN);

        if (!forks || code->item_function[last] != 0)
            continue;

        const uint32_t start = code->functions[0].blocks[code->item_block[last]].start;

        if (start >= run->first && start < run->end && starts[start] == 1)
            own[code->item_block[last]] = true;
    }
    VEC_EACH (block, &dispatch->forks)
        if (own[*block])
            dispatch->forks.at[kept++] = *block;
    dispatch->forks.count = kept;
}

external_vec find_externals(struct flow *flow)
{
    const struct function *fn = flow->program->functions.at[0];
    struct dispatch dispatch = {
        .fn = fn,
        .index = arena_filled(flow->arena, fn->instrs.count, NO_ID),
        .taken = arena_filled(flow->arena, fn->blocks.count, NO_ID),
    };

    list_selectors(&dispatch, flow->arena);
    list_followed(&dispatch, flow->arena);
    drop_shared_forks(&dispatch, flow);
    VEC_EACH (external, &dispatch.externals) {
        for (uint32_t i = 0; i < dispatch.followed.count; i++)
            dispatch.values[i] =
                evaluate(&dispatch, external, ir_instr(fn, dispatch.followed.at[i]));
        VEC_EACH (block, &dispatch.forks)
            dispatch.taken[*block] = decide(&dispatch, ir_terminator(fn, *block));
        external->height = height_when(flow, dispatch.taken);
    }
    return dispatch.externals;
}
