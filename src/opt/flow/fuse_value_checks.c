/* The test that refuses ether joins a function's first check of its arguments: an OR costs 3 gas
 * where a branch costs 13. If all functions share one test, it first moves through the dispatch
 * into each of them.
 *
 * A call with ether then runs the dispatch and one more block before it fails. Those hold only
 * cheap arithmetic, and every way out of them tests the value or reverts without data, as the test
 * did.
 *
 * Tools take a function for nonpayable if its last branch before the revert was on CALLVALUE alone
 * (analysis/dispatch.h). So the fused checks fail through such a branch, both ways of which revert.
 */
#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    FUSED_GAS_SAVED = 10,
    FUSED_BYTES = 2,                  /* CALLVALUE, OR */
    TEST_BYTES = 1 + BARE_JUMP_BYTES, /* CALLVALUE, and a branch */
};

struct way {
    block_id from;
    block_id to;
};

struct value_check {
    struct function *fn;
    block_id block;
    struct table passes;  /* by block: its ways in that lie in the dispatch behind the test */
    VEC(struct way) ways; /* out of that dispatch */
    block_id retest;      /* shared by all checks of the function; NO_ID until one needs it */
};

static bool is_bare_revert(const struct function *fn, block_id id)
{
    const struct instr *terminator = ir_terminator(fn, id);

    return block_length(ir_block(fn, id)) == 1 && terminator->op == OP_REVERT &&
           ir_is_constant(terminator->args[0]) && ir_is_number(fn, terminator->args[1], 0);
}

static bool is_bare_check(const struct function *fn, block_id id)
{
    return ir_terminator(fn, id)->op == IR_BRANCH &&
           is_bare_revert(fn, ir_block(fn, id)->succs.at[0]);
}

static bool only_computes(const struct function *fn, block_id id)
{
    VEC_EACH (each, &ir_block(fn, id)->body)
        if (!op_is_pure(ir_op(fn, *each)) || ir_op(fn, *each) == OP_EXP)
            return false;
    return true;
}

static bool dispatches(const struct function *fn, block_id id)
{
    const enum op op = ir_terminator(fn, id)->op;

    return (op == IR_TABLE || op == IR_GOTO || compares_selector(fn, id)) && only_computes(fn, id);
}

static bool can_fuse(const struct function *fn, block_id id)
{
    return ir_block(fn, id)->preds.count == 1 && is_bare_check(fn, id) &&
           !is_read_by_tools(fn, id) && only_computes(fn, id);
}

/* A block belongs to the dispatch once all of its ways in do, so no loop does. */
static bool is_in_dispatch(const struct value_check *check, block_id id)
{
    return table_get(&check->passes, id) == ir_block(check->fn, id)->preds.count &&
           dispatches(check->fn, id);
}

static void find_ways(struct value_check *check)
{
    const struct function *fn = check->fn;
    struct arena *scratch = fn->program->scratch;
    uint32_t kept = 0;

    check->ways.count = 0;
    check->passes = (struct table){0};
    VEC_PUSH(scratch, &check->ways,
             (struct way){check->block, ir_block(fn, check->block)->succs.at[1]});
    for (uint32_t i = 0; i < check->ways.count; i++) {
        const block_id id = check->ways.at[i].to;
        const uint32_t known = table_get(&check->passes, id);

        table_set(scratch, &check->passes, id, known == NO_ID ? 1 : known + 1);
        if (is_in_dispatch(check, id))
            VEC_EACH (succ, &ir_block(fn, id)->succs)
                VEC_PUSH(scratch, &check->ways, (struct way){id, *succ});
    }
    VEC_EACH (way, &check->ways)
        if (!is_bare_revert(fn, way->to) && !is_in_dispatch(check, way->to))
            check->ways.at[kept++] = *way;
    check->ways.count = kept;
}

static bool is_worth_moving(const struct value_check *check)
{
    float saving = check->retest == NO_ID ? 0 : TEST_BYTES;
    bool fuses = false;

    VEC_EACH (way, &check->ways) {
        const bool fused = can_fuse(check->fn, way->to);

        saving +=
            fused ? FUSED_GAS_SAVED * block_weight(check->fn, way->to) - FUSED_BYTES : -TEST_BYTES;
        fuses |= fused;
    }
    return fuses && saving > 0;
}

static value_id read_value(struct function *fn, block_id block, uint32_t location)
{
    return ir_append(fn, block, OP_CALLVALUE, 0, NULL, location);
}

/* It has no location, so that a stack trace blames the check. */
static block_id retest_block(struct value_check *check, block_id failure)
{
    struct function *fn = check->fn;

    if (check->retest != NO_ID)
        return check->retest;
    const block_id other = ir_new_block(fn, NO_ID);
    const value_id zero = ir_small(fn->program, 0);

    check->retest = ir_new_block(fn, NO_ID);
    ir_set_terminator(fn, other, OP_REVERT, 2, (value_id[]){zero, zero}, NO_ID);
    end_with_branch(fn, check->retest, read_value(fn, check->retest, NO_ID), failure, other, NO_ID);
    return check->retest;
}

static void fuse_into(struct value_check *check, block_id id)
{
    struct function *fn = check->fn;
    const uint32_t location = ir_terminator(fn, id)->location;
    const value_id value = read_value(fn, id, location);
    const value_id either =
        append_binary(fn, id, OP_OR, value, ir_terminator(fn, id)->args[0], location);

    ir_terminator(fn, id)->args[0] = either;
    ir_redirect_edge(fn, id, 0, retest_block(check, ir_block(fn, id)->succs.at[0]));
}

static void test_on_way(const struct value_check *check, struct way way, block_id failure)
{
    struct function *fn = check->fn;
    const uint32_t location = ir_terminator(fn, check->block)->location;
    const block_id test = ir_split_edge(fn, way.from, succ_index(fn, way.from, way.to));
    const block_id rest = ir_split_block(fn, test, 0);

    end_with_branch(fn, test, read_value(fn, test, location), failure, rest, location);
}

static void move_check(struct value_check *check)
{
    struct function *fn = check->fn;
    const block_id failure = ir_block(fn, check->block)->succs.at[0];

    VEC_EACH (way, &check->ways) {
        if (can_fuse(fn, way->to))
            fuse_into(check, way->to);
        else
            test_on_way(check, *way, failure);
    }
    ir_keep_edge(fn, check->block, 1);
}

static bool fuse_value_checks(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    struct value_check check = {fn, .retest = NO_ID};
    id_vec tests = {0};

    if (fn->id != 0)
        return false;
    VEC_EACH (id, &fn->order)
        if (is_bare_check(fn, *id) && ir_op(fn, ir_terminator(fn, *id)->args[0]) == OP_CALLVALUE)
            VEC_PUSH(scratch, &tests, *id);
    VEC_EACH (id, &tests) {
        check.block = *id;
        find_ways(&check);
        if (is_worth_moving(&check))
            move_check(&check);
    }
    if (check.retest != NO_ID)
        ir_canonicalise(fn);
    return check.retest != NO_ID;
}

const struct pass fuse_value_checks_pass = {"fuse-value-checks", .on_function = fuse_value_checks,
                                            .needs = ANALYSIS_FREQUENCY};
