/* Jump threading. Where the edge that enters a block decides the block's branch, as it does after
 * && and || and after an inlined function that returns a flag, the edge gets its own copy of the
 * block without the branch. All edges are chosen first, while the function is still in SSA form. */
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "analysis/range/range.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"

enum {
    LONGEST_BLOCK = 24,
    LONGEST_WALK = 4, /* branches looked at above an edge */
};

struct thread {
    block_id pred;
    block_id block;
    uint32_t taken; /* a successor's index */
};

struct threader {
    struct function *fn;
    block_id block;
    uint32_t edge;
    uint32_t *index;                    /* by value of the block's body: its place there */
    bool is_input[LONGEST_BLOCK];       /* by place: the branch depends on it */
    struct range ranges[LONGEST_BLOCK]; /* by place, on the edge in hand */
    VEC(struct thread) threads;
};

/* Narrows the range of a value by the branches on the way to the edge in hand. */
static struct range range_by_branches(const struct threader *threader, value_id value)
{
    const struct function *fn = threader->fn;
    struct range range = range_by_definition(fn, value, 1);
    block_id to = threader->block;
    block_id from = ir_block(fn, to)->preds.at[threader->edge];

    for (int steps = 0; steps < LONGEST_WALK && !ir_is_constant(value); steps++) {
        const struct block *block = ir_block(fn, from);

        if (ir_op(fn, block->terminator) == IR_BRANCH &&
            ir_terminator(fn, from)->args[0] == value) {
            const struct range shown = block->succs.at[0] == to
                                           ? range_between(word_of(1), word_mask(WORD_BITS))
                                           : range_exactly(word_of(0));

            (void)range_meet(&range, &shown);
            break;
        }
        if (block->preds.count != 1)
            break;
        to = from;
        from = block->preds.at[0];
    }
    return range;
}

/* A branch never tests an ISZERO, but its operand. */
static struct range range_on_edge(const struct threader *threader, value_id value)
{
    int negations = 0;

    for (; negations < 2 && ir_op(threader->fn, value) == OP_ISZERO; negations++)
        value = ir_instr(threader->fn, value)->args[0];
    struct range range = range_by_branches(threader, value);
    for (; negations > 0; negations--)
        range = range_apply(OP_ISZERO, &range);
    return range;
}

static bool is_in_body(const struct threader *threader, value_id value)
{
    return !ir_is_constant(value) && ir_instr(threader->fn, value)->block == threader->block &&
           ir_op(threader->fn, value) != IR_PHI;
}

static struct range range_in_block(const struct threader *threader, value_id value)
{
    if (is_in_body(threader, value))
        return threader->ranges[threader->index[value]];
    if (!ir_is_constant(value) && ir_instr(threader->fn, value)->block == threader->block)
        value = ir_instr(threader->fn, value)->args[threader->edge];
    return range_on_edge(threader, value);
}

static void mark_inputs(struct threader *threader)
{
    const struct function *fn = threader->fn;
    const struct block *block = ir_block(fn, threader->block);
    const value_id condition = ir_terminator(fn, threader->block)->args[0];

    for (uint32_t i = 0; i < block->body.count; i++) {
        threader->index[block->body.at[i]] = i;
        threader->is_input[i] = block->body.at[i] == condition;
    }
    for (uint32_t i = block->body.count; i-- > 0;) {
        const struct instr *instr = ir_instr(fn, block->body.at[i]);

        if (!threader->is_input[i] || !op_has(instr->op, TRAIT_ARITHMETIC))
            continue;
        for (uint32_t k = 0; k < instr->arg_count; k++)
            if (is_in_body(threader, instr->args[k]))
                threader->is_input[threader->index[instr->args[k]]] = true;
    }
}

/* Fills in `ranges` for the edge in hand. Returns the bytes of a copy of the body. */
static float run_body(struct threader *threader)
{
    const struct function *fn = threader->fn;
    const id_vec *body = &ir_block(fn, threader->block)->body;
    float bytes = 0;

    for (uint32_t i = 0; i < body->count; i++) {
        const struct instr *instr = ir_instr(fn, body->at[i]);
        struct range operands[MOST_OPERANDS];

        if (threader->is_input[i]) {
            for (uint32_t k = 0; op_has(instr->op, TRAIT_ARITHMETIC) && k < instr->arg_count; k++)
                operands[k] = range_in_block(threader, instr->args[k]);
            threader->ranges[i] = range_apply(instr->op, operands);
        }
        if (!threader->is_input[i] || !range_is_exact(&threader->ranges[i]))
            bytes += instr_bytes(fn, body->at[i]);
    }
    return bytes;
}

static void consider_edge(struct threader *threader)
{
    const struct function *fn = threader->fn;
    const block_id id = threader->block;
    const struct block *block = ir_block(fn, id);
    const block_id pred = block->preds.at[threader->edge];
    const float bytes = run_body(threader);
    const struct range condition = range_in_block(threader, ir_terminator(fn, id)->args[0]);
    const bool may_be_zero = range_has(&condition, word_of(0));

    if (may_be_zero && !range_is_exact(&condition))
        return;
    /* Going past a loop's header into its body would give the loop a second entry. */
    if (loop_of(fn, id) == id && loop_holds(fn, id, block->succs.at[may_be_zero]))
        return;
    if (bytes <= 2 + 1.5F * BRANCH_GAS * edge_weight(fn, pred, id))
        VEC_PUSH(fn->program->scratch, &threader->threads, (struct thread){pred, id, may_be_zero});
}

static void choose_threads(struct threader *threader)
{
    const struct function *fn = threader->fn;

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        if (block->preds.count < 2 || block->body.count > LONGEST_BLOCK ||
            ir_op(fn, block->terminator) != IR_BRANCH)
            continue;
        threader->block = *id;
        mark_inputs(threader);
        for (threader->edge = 0; threader->edge < block->preds.count; threader->edge++)
            consider_edge(threader);
    }
}

static bool thread_jumps(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct threader threader = {
        .fn = fn,
        .index = arena_reserve(scratch, fn->instrs.count, sizeof(uint32_t)),
    };
    struct duplicator duplicator = start_duplicator(fn);

    choose_threads(&threader);
    /* Later blocks first, so that a copy inherits the shortcuts of its original. */
    while (threader.threads.count > 0) {
        const struct thread thread = VEC_POP(&threader.threads);

        duplicate_blocks(&duplicator, thread.pred, &thread.block, 1);
        ir_keep_edge(fn, duplicator.copier.blocks[thread.block], thread.taken);
    }
    const bool changed = finish_duplicator(&duplicator);
    arena_release(scratch, mark);
    return changed;
}

const struct pass thread_pass = {"thread", .on_function = thread_jumps, .needs = ANALYSIS_FREQUENCY,
                                 .repeats = true};
