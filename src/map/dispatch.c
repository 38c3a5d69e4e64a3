/* dispatch.c - for each selector that the front end found, works out the
 * part of the entry function that depends on nothing but the start and size of the call data, on
 * intervals. The branches that this decides confine a walk of the code, however the optimiser
 * arranged the dispatch. What is not understood decides nothing, and so only raises a height. */
#include "map/dispatch.h"

#include "analysis/dispatch.h"
#include "evm/fold.h"
#include "map/model.h"

enum {
    MAX_OPERANDS = 3,
};

struct interval {
    word low;
    word high;
    bool is_selector;
};

struct dispatch {
    const struct function *fn;
    external_vec externals;
    struct table selectors;
    id_vec followed;         /* the values that are worked out, operands first */
    uint32_t *index;         /* by value: its index in `followed`, or NO_ID */
    struct interval *values; /* by that index */
    id_vec forks;            /* the blocks whose exit tests one of them */
    uint32_t *taken;         /* by block */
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

        VEC_EACH (value, &ir_block(fn, *block)->body)
            if (can_follow(dispatch, *value)) {
                dispatch->index[*value] = dispatch->followed.count;
                VEC_PUSH(arena, &dispatch->followed, *value);
            }
        if ((terminator->op == IR_BRANCH || terminator->op == IR_TABLE) &&
            is_followed(dispatch, terminator->args[0]))
            VEC_PUSH(arena, &dispatch->forks, *block);
    }
    dispatch->values = ARENA_NEW(arena, struct interval, dispatch->followed.count);
}

static struct interval exactly(word number)
{
    return (struct interval){number, number, false};
}

static struct interval at_least(uint64_t low)
{
    return (struct interval){word_of(low), word_mask(WORD_BITS), false};
}

static bool is_exact(const struct interval *interval)
{
    return word_equal(interval->low, interval->high);
}

static struct interval interval_of(const struct dispatch *dispatch, value_id value)
{
    if (ir_is_constant(value))
        return exactly(*ir_number_of(dispatch->fn->program, value));
    return dispatch->values[dispatch->index[value]];
}

static struct interval less_than(const struct interval *a, const struct interval *b)
{
    return (struct interval){word_of(word_less(a->high, b->low)),
                             word_of(word_less(a->low, b->high)), false};
}

/* In the fallback, the selector is unknown but is none of those that are listed. */
static bool is_excluded(const struct dispatch *dispatch, const struct interval *selector,
                        const struct interval *number)
{
    return selector->is_selector && !is_exact(selector) && is_exact(number) &&
           table_get(&dispatch->selectors, word_clamp(number->low)) != NO_ID;
}

static bool differ(const struct dispatch *dispatch, const struct interval *a,
                   const struct interval *b)
{
    return word_less(a->high, b->low) || word_less(b->high, a->low) ||
           is_excluded(dispatch, a, b) || is_excluded(dispatch, b, a);
}

/* Every word of an interval has the bits that both its ends start with. */
static struct interval masked(const struct interval *a, word mask)
{
    const word varying = word_mask(word_bit_length(word_xor(a->low, a->high)));

    return (struct interval){word_and(word_and(a->low, word_not(varying)), mask),
                             word_and(word_or(a->low, varying), mask), false};
}

static struct interval apply(const struct dispatch *dispatch, enum op op,
                             const struct interval *args)
{
    const struct interval zero = exactly(word_of(0));
    const struct interval either = {word_of(0), word_of(1), false};
    const uint64_t shift = word_clamp(args[0].low);

    switch (op) {
    case OP_LT:
        return less_than(&args[0], &args[1]);
    case OP_GT:
        return less_than(&args[1], &args[0]);
    case OP_ISZERO:
        return differ(dispatch, &args[0], &zero) ? zero : either;
    case OP_EQ:
        return differ(dispatch, &args[0], &args[1]) ? zero : either;
    case OP_SUB:
    case OP_XOR:
        return at_least(differ(dispatch, &args[0], &args[1]));
    case OP_AND:
        if (is_exact(&args[0]))
            return masked(&args[1], args[0].low);
        return is_exact(&args[1]) ? masked(&args[0], args[1].low) : at_least(0);
    case OP_SHR:
        if (!is_exact(&args[0]))
            return at_least(0);
        return (struct interval){word_shr(args[1].low, shift), word_shr(args[1].high, shift),
                                 false};
    default:
        return at_least(0);
    }
}

static struct interval evaluate(const struct dispatch *dispatch, const struct external *external,
                                const struct instr *instr)
{
    struct interval args[MAX_OPERANDS] = {0};
    word numbers[MAX_OPERANDS] = {0};
    bool exact = true;

    if (instr->op == OP_CALLDATASIZE)
        return at_least(external->is_fallback ? 0 : SELECTOR_BYTES);
    if (instr->op == OP_CALLDATALOAD) {
        const word low = word_shl(word_of(external->selector), SELECTOR_SHIFT);

        return external->is_fallback
                   ? at_least(0)
                   : (struct interval){low, word_or(low, word_mask(SELECTOR_SHIFT)), false};
    }
    for (uint32_t i = 0; i < instr->arg_count && i < MAX_OPERANDS; i++) {
        args[i] = interval_of(dispatch, instr->args[i]);
        numbers[i] = args[i].low;
        exact = exact && is_exact(&args[i]);
    }
    if (instr->op == IR_COPY)
        return args[0];

    struct interval result = {0};

    if (exact && fold_op(instr->op, numbers, &result.low))
        return exactly(result.low);
    result = apply(dispatch, instr->op, args);
    result.is_selector = instr->op == OP_SHR && is_exact(&args[0]) &&
                         word_is(numbers[0], SELECTOR_SHIFT) &&
                         ir_op(dispatch->fn, instr->args[1]) == OP_CALLDATALOAD;
    return result;
}

/* The index of the only successor that a block can take, or NO_ID. */
static uint32_t decide(const struct dispatch *dispatch, const struct instr *terminator)
{
    const struct interval operand = interval_of(dispatch, terminator->args[0]);
    const struct interval zero = exactly(word_of(0));

    if (terminator->op == IR_TABLE)
        return is_exact(&operand) ? (uint32_t)(word_clamp(operand.low) / TABLE_ENTRY_BITS) : NO_ID;
    if (differ(dispatch, &operand, &zero))
        return 0;
    return is_exact(&operand) ? 1 : NO_ID;
}

/* A jump that several blocks share counts to the first alone, whose decision may not be theirs.
 * Only a jump that is reached from the start of its block with no label on the way is its own. */
static void drop_shared_forks(struct dispatch *dispatch, const struct flow *flow)
{
    const struct code *code = flow->code;
    bool *own = ARENA_NEW(flow->arena, bool, dispatch->fn->blocks.count);
    uint32_t kept = 0;

    VEC_EACH (run, &flow->runs) {
        const uint32_t last = run->end - 1;
        const struct item *jump = &code->assembly.items.at[last];
        const bool forks =
            jump->op == OP_JUMPI || (jump->op == OP_JUMP && jump->jump == JUMP_PLAIN);

        if (!forks || code->item_function[last] != 0)
            continue;

        const uint32_t start = code->functions[0].blocks[code->item_block[last]].start;

        if (start >= run->first && start < run->end)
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
