/* Logarithms, exponentials and powers of fixed-point numbers test a word against a row of falling
 * thresholds, or for one bit after another. Most words are far smaller than the largest, and pass
 * by the tests at the top with nothing to do. One comparison with the middle threshold then skips
 * that half of the row.
 *
 * The new edge gets a copy of those blocks, less the branches that the comparison decides, so it
 * does what they would have done. */
#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"

enum {
    LONGEST_ROW = 64,
    LONGEST_TEST = 2, /* instructions */
};

/* A branch that goes straight to the join of its arm if `subject` is below `limit`. */
struct threshold {
    block_id block;
    uint32_t bypass; /* the index of that successor */
    value_id subject;
    word limit;
    bool is_of_bit;
};

struct row {
    struct threshold tests[LONGEST_ROW];
    uint32_t count;
};

/* The part of a row that one comparison skips. */
struct skip {
    struct threshold *tests;
    uint32_t count;
    word limit;
};

/* Reads a condition that has one value for every word below some limit. */
static bool read_condition(const struct function *fn, value_id condition, struct threshold *test)
{
    const enum op op = ir_op(fn, condition);

    if (op != OP_LT && op != OP_SLT && op != OP_AND)
        return false;
    const value_id *args = ir_instr(fn, condition)->args;
    const bool is_first = ir_is_constant(args[1]);
    const word *number = ir_number_of(fn->program, args[is_first]);
    if (number == NULL || ir_is_constant(args[!is_first]) || word_bit(*number, WORD_BITS - 1))
        return false;
    test->subject = args[!is_first];
    test->is_of_bit = op == OP_AND;
    test->bypass = test->is_of_bit || !is_first;
    test->limit = test->is_of_bit ? word_shl(word_of(1), word_trailing_zeros(*number))
                                  : word_add(*number, word_of(!is_first));
    return true;
}

static block_id block_after(const struct function *fn, const struct threshold *test)
{
    return ir_block(fn, test->block)->succs.at[test->bypass];
}

static bool read_threshold(const struct function *fn, block_id id, struct threshold *test)
{
    const struct instr *branch = ir_terminator(fn, id);

    test->block = id;
    if (branch->op != IR_BRANCH || !read_condition(fn, branch->args[0], test) ||
        is_read_by_tools(fn, id))
        return false;
    const block_id join = block_after(fn, test);
    return ir_block(fn, join)->preds.count == 2 && loop_of(fn, join) != join &&
           ir_block(fn, join)->position > ir_block(fn, id)->position &&
           !is_cold(fn, ir_block(fn, id)->succs.at[!test->bypass]);
}

/* Bits rise, as in an exponent; those of a fraction fall, and are as often set as not. Thresholds
 * fall, but not to their square root, which would be a binary search already. */
static bool is_next_limit(const struct threshold *before, const struct threshold *test)
{
    if (test->is_of_bit)
        return before->is_of_bit && word_less(before->limit, test->limit);
    return !before->is_of_bit && word_less(test->limit, before->limit) &&
           2 * word_bit_length(test->limit) > word_bit_length(before->limit) + 1;
}

/* Whether a test looks at what the one before did, if that one's arm is passed by. */
static bool follows(const struct function *fn, const struct threshold *before,
                    const struct threshold *test)
{
    value_id subject = test->subject;

    if (ir_op(fn, subject) == IR_PHI && ir_instr(fn, subject)->block == test->block)
        subject = ir_instr(fn, subject)->args[pred_index(fn, before->block, test->block)];
    return subject == before->subject && is_next_limit(before, test) &&
           ir_block(fn, test->block)->body.count <= LONGEST_TEST;
}

static void find_row(const struct function *fn, block_id id, bool *seen, struct row *row)
{
    for (row->count = 0; row->count < LONGEST_ROW && !seen[id]; row->count++) {
        struct threshold *test = &row->tests[row->count];

        if (!read_threshold(fn, id, test) || (row->count > 0 && !follows(fn, test - 1, test)))
            return;
        seen[id] = true;
        id = block_after(fn, test);
    }
}

/* The comparison is taken to hold half the time. */
static bool is_worth_skipping(const struct function *fn, const struct skip *skip)
{
    const value_id condition = ir_terminator(fn, skip->tests[skip->count - 1].block)->args[0];
    const float gas = BRANCH_GAS + instr_gas(fn, condition);
    const float bytes = instr_bytes(fn, condition) + LABEL_PUSH_BYTES + 1;

    return block_weight(fn, skip->tests->block) * gas * ((float)skip->count / 2 - 1) > bytes;
}

/* From the middle test up. */
static struct skip upper_half(struct row *row)
{
    const uint32_t count = row->count / 2 + 1;
    const bool rises = row->tests->is_of_bit;
    struct threshold *first = &row->tests[rises ? row->count - count : 0];

    return (struct skip){first, count, first[rises ? 0 : count - 1].limit};
}

/* Puts the comparison before the first branch. Returns the empty block to which it leads. */
static block_id add_comparison(struct function *fn, struct skip *skip)
{
    const block_id head = skip->tests->block;
    const uint32_t location = ir_terminator(fn, head)->location;
    const block_id first = ir_split_block(fn, head, ir_block(fn, head)->body.count);
    const block_id shortcut = ir_new_block(fn, location);
    const value_id is_small = append_binary(fn, head, OP_LT, skip->tests->subject,
                                            ir_number(fn->program, skip->limit), location);

    end_with_branch(fn, head, is_small, shortcut, first, location);
    end_with_goto(fn, shortcut, first, location);
    skip->tests->block = first;
    return shortcut;
}

static void copy_bypasses(struct duplicator *duplicator, const struct skip *skip, block_id shortcut)
{
    block_id blocks[LONGEST_ROW] = {0};

    for (uint32_t i = 0; i < skip->count; i++)
        blocks[i] = skip->tests[i].block;
    duplicate_blocks(duplicator, shortcut, blocks, skip->count);
    for (uint32_t i = 0; i < skip->count; i++)
        ir_keep_edge(duplicator->copier.to, duplicator->copier.blocks[blocks[i]],
                     skip->tests[i].bypass);
}

static bool skip_tests(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    bool *seen = ARENA_NEW(scratch, bool, fn->blocks.count);
    VEC(struct skip) skips = {0};
    id_vec shortcuts = {0};
    struct row row;

    VEC_EACH (id, &fn->order) {
        find_row(fn, *id, seen, &row);
        if (row.count < 2)
            continue;
        struct skip skip = upper_half(&row);
        if (!is_worth_skipping(fn, &skip))
            continue;
        skip.tests = arena_copy(scratch, skip.tests, skip.count, sizeof *skip.tests);
        VEC_PUSH(scratch, &skips, skip);
    }
    if (skips.count == 0)
        return false;
    VEC_EACH (skip, &skips)
        VEC_PUSH(scratch, &shortcuts, add_comparison(fn, skip));
    struct duplicator duplicator = start_duplicator(fn);
    for (uint32_t i = 0; i < skips.count; i++)
        copy_bypasses(&duplicator, &skips.at[i], shortcuts.at[i]);
    return finish_duplicator(&duplicator);
}

const struct pass skip_tests_pass = {"skip-tests", .on_function = skip_tests,
                                     .needs = ANALYSIS_FREQUENCY};
