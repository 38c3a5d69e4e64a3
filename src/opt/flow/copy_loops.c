/* A loop that does nothing but copy words, as the ABI's coders do for arrays, becomes one MCOPY or
 * CALLDATACOPY. Where the ranges could overlap or wrap, a test falls back on the loop. So the copy
 * writes exactly what the loop would, and runs out of gas if the loop's trips are too many.
 *
 * In `sum-loops`, a loop that does not even copy, but only adds the same amounts to its phis on
 * each trip, becomes a product for each. It is skipped only if it is short, so a loop that is meant
 * to use up the gas still does. */
#include "analysis/calls.h"
#include "analysis/cost.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"
#include "opt/flow/loop_forest.h"

enum {
    LONGEST_BODY = 16,
    MOST_PHIS = 4,
    WORD_SHIFT = 5,
    HUGE_BITS = 128,
    SHORT_BITS = 8,  /* of the bound of a loop that copies nothing */
    SAVED_GAS = 150, /* on a few words */
    ADDED_BYTES = 40
};

#define NO_STRIDE UINT32_MAX

/* while (counter < bound) store(target, load(source)), with every phi stepping evenly. */
struct copy_loop {
    struct function *fn;
    const struct loop *loop;
    uint32_t *strides; /* by value in the loop: what each trip adds, or NO_STRIDE */
    value_id *firsts;  /* likewise: what it is on the first trip, computed in the preheader */
    value_id counter;
    value_id bound;
    value_id load; /* both NO_ID if it copies nothing */
    value_id store;
    uint32_t location;
};

static uint32_t small_number(const struct function *fn, value_id value)
{
    const word *number = ir_number_of(fn->program, value);

    return number != NULL && word_clamp(*number) <= WORD_BYTES ? number->limb[0] : NO_STRIDE;
}

static bool varies(const struct copy_loop *copy, value_id value)
{
    const block_id block = ir_is_constant(value) ? NO_ID : ir_instr(copy->fn, value)->block;

    return block == copy->loop->header || block == copy->loop->latch;
}

static uint32_t stride_of(const struct copy_loop *copy, value_id value)
{
    return varies(copy, value) ? copy->strides[value] : 0;
}

static value_id phi_operand(const struct copy_loop *copy, value_id phi, block_id pred)
{
    return ir_instr(copy->fn, phi)->args[pred_index(copy->fn, pred, copy->loop->header)];
}

/* What a trip adds to a phi, or NO_ID. */
static value_id step_of(const struct copy_loop *copy, value_id phi)
{
    const value_id next = phi_operand(copy, phi, copy->loop->latch);

    if (ir_op(copy->fn, next) != OP_ADD)
        return NO_ID;
    const value_id *args = ir_instr(copy->fn, next)->args;
    return args[0] == phi ? args[1] : args[1] == phi ? args[0] : NO_ID;
}

static bool read_phis(const struct copy_loop *copy)
{
    VEC_EACH (phi, &ir_block(copy->fn, copy->loop->header)->phis) {
        if (step_of(copy, *phi) == NO_ID)
            return false;
        copy->strides[*phi] = small_number(copy->fn, step_of(copy, *phi));
    }
    return true;
}

static uint32_t derive_stride(const struct copy_loop *copy, const struct instr *instr)
{
    bool is_invariant = true;

    for (uint32_t i = 0; i < instr->arg_count; i++)
        is_invariant &= stride_of(copy, instr->args[i]) == 0;
    if (is_invariant)
        return 0;
    if (instr->op != OP_ADD && instr->op != OP_SHL)
        return NO_STRIDE;
    const uint32_t first = stride_of(copy, instr->args[0]);
    const uint32_t second = stride_of(copy, instr->args[1]);

    if (first == NO_STRIDE || second == NO_STRIDE)
        return NO_STRIDE;
    if (instr->op == OP_ADD)
        return first + second;
    return second == 1 && ir_is_number(copy->fn, instr->args[0], WORD_SHIFT) ? WORD_BYTES
                                                                             : NO_STRIDE;
}

static bool read_body(struct copy_loop *copy, block_id id)
{
    const struct function *fn = copy->fn;
    const bool is_latch = id == copy->loop->latch;

    VEC_EACH (each, &ir_block(fn, id)->body) {
        const struct instr *instr = ir_instr(fn, *each);
        const bool computes = op_is_pure(instr->op) && op_table[instr->op].reads == 0;
        const bool loads =
            instr->op == OP_CALLDATALOAD ||
            (instr->op == OP_MLOAD && fn->program->settings->evm_version >= EVM_CANCUN);

        copy->strides[*each] = computes ? derive_stride(copy, instr) : NO_STRIDE;
        if (is_latch && loads && copy->strides[*each] != 0 && copy->load == NO_ID)
            copy->load = *each;
        else if (is_latch && instr->op == OP_MSTORE && copy->store == NO_ID)
            copy->store = *each;
        else if (!computes)
            return false;
    }
    return true;
}

/* Code that reads the gas may be timing the loop. */
static bool copies_or_idles(const struct copy_loop *copy)
{
    const struct function *fn = copy->fn;

    if (copy->store == NO_ID)
        return copy->load == NO_ID && !summary_of(fn->program->functions.at[0])->reads_gas;
    return ir_instr(fn, copy->store)->args[1] == copy->load &&
           stride_of(copy, ir_instr(fn, copy->store)->args[0]) == WORD_BYTES &&
           stride_of(copy, ir_instr(fn, copy->load)->args[0]) == WORD_BYTES;
}

static bool read_loop(struct copy_loop *copy)
{
    const struct function *fn = copy->fn;
    const struct loop *loop = copy->loop;
    const struct block *header = ir_block(fn, loop->header);

    if (loop->height > 0 || loop->blocks.count != 2 || header->phis.count > MOST_PHIS ||
        ir_op(fn, header->terminator) != IR_BRANCH || header->succs.at[0] != loop->latch)
        return false;
    const struct block *body = ir_block(fn, loop->latch);
    const value_id test = ir_terminator(fn, loop->header)->args[0];
    if (ir_op(fn, test) != OP_LT || body->succs.count != 1 || body->phis.count > 0 ||
        header->body.count + body->body.count > LONGEST_BODY || !read_phis(copy) ||
        !read_body(copy, loop->header) || !read_body(copy, loop->latch))
        return false;
    VEC_EACH (phi, &header->phis)
        if (stride_of(copy, step_of(copy, *phi)) != 0)
            return false;
    copy->counter = ir_arg(fn, test, 0);
    copy->bound = ir_arg(fn, test, 1);
    copy->location = ir_instr(fn, copy->store != NO_ID ? copy->store : test)->location;
    const uint32_t stride = stride_of(copy, copy->counter);
    return (stride == 1 || stride == WORD_BYTES) && stride_of(copy, copy->bound) == 0 &&
           copies_or_idles(copy);
}

static value_id in_preheader(const struct copy_loop *copy, enum op op, value_id first,
                             value_id second)
{
    return append_binary(copy->fn, copy->loop->preheader, op, first, second, copy->location);
}

static value_id first_value(const struct copy_loop *copy, value_id value)
{
    return varies(copy, value) ? copy->firsts[value] : value;
}

static value_id count_trips(const struct copy_loop *copy)
{
    struct program *program = copy->fn->program;
    const value_id start = first_value(copy, copy->counter);
    const value_id bound = first_value(copy, copy->bound);
    value_id distance = bound;

    if (!ir_is_number(copy->fn, start, 0)) {
        const value_id runs = in_preheader(copy, OP_LT, start, bound);

        distance = in_preheader(copy, OP_MUL, in_preheader(copy, OP_SUB, bound, start), runs);
    }
    if (copy->strides[copy->counter] == 1)
        return distance;
    const value_id rounded =
        in_preheader(copy, OP_ADD, distance, ir_small(program, WORD_BYTES - 1));
    return in_preheader(copy, OP_SHR, ir_small(program, WORD_SHIFT), rounded);
}

/* Computes before the loop what a block's invariants and addresses would be on the first trip. */
static void copy_first_trip(const struct copy_loop *copy, block_id id)
{
    struct function *fn = copy->fn;
    const id_vec body = ir_block(fn, id)->body;

    VEC_EACH (phi, &ir_block(fn, id)->phis)
        copy->firsts[*phi] = phi_operand(copy, *phi, copy->loop->preheader);
    VEC_EACH (each, &body) {
        const struct instr instr = *ir_instr(fn, *each);

        if (copy->strides[*each] == NO_STRIDE)
            continue;
        const value_id first = ir_append(fn, copy->loop->preheader, instr.op, instr.arg_count,
                                         instr.args, copy->location);
        for (uint32_t i = 0; i < instr.arg_count; i++)
            ir_instr(fn, first)->args[i] = first_value(copy, instr.args[i]);
        copy->firsts[*each] = first;
    }
}

/* Returns what holds where the loop must run instead. */
static value_id add_copy(const struct copy_loop *copy, block_id block, value_id trips)
{
    struct function *fn = copy->fn;
    const struct instr load = *ir_instr(fn, copy->load);
    const struct instr store = *ir_instr(fn, copy->store);
    const value_id bound = first_value(copy, copy->bound);
    const value_id bytes = in_preheader(copy, OP_SHL, ir_small(fn->program, WORD_SHIFT), trips);
    const value_id operands[] = {first_value(copy, store.args[0]), first_value(copy, load.args[0]),
                                 bytes};
    const bool moves = load.op == OP_MLOAD;
    /* Below a modest bound, neither the counter nor the count of bytes wraps. */
    const value_id large = moves ? bound : in_preheader(copy, OP_OR, bound, operands[1]);
    value_id unusual = in_preheader(copy, OP_SHR, ir_small(fn->program, HUGE_BITS), large);
    if (moves) {
        const value_id ahead = in_preheader(copy, OP_SUB, operands[0], operands[1]);

        unusual = in_preheader(copy, OP_OR, unusual, in_preheader(copy, OP_LT, ahead, bytes));
    }
    const value_id whole =
        ir_append(fn, block, moves ? OP_MCOPY : OP_CALLDATACOPY, 3, operands, copy->location);
    ir_instr(fn, whole)->flags = load.flags | store.flags;
    return unusual;
}

/* Adds the way round the loop, which reaches the header with the phis' last values. Returns its
 * block. */
static block_id add_shortcut(const struct copy_loop *copy)
{
    struct function *fn = copy->fn;
    const struct loop *loop = copy->loop;
    const block_id block = ir_new_block(fn, ir_block(fn, loop->latch)->location);

    copy_first_trip(copy, loop->header);
    copy_first_trip(copy, loop->latch);
    const value_id trips = count_trips(copy);
    const value_id unusual = copy->store != NO_ID
                                 ? add_copy(copy, block, trips)
                                 : in_preheader(copy, OP_SHR, ir_small(fn->program, SHORT_BITS),
                                                first_value(copy, copy->bound));

    ir_set_terminator(fn, loop->preheader, IR_BRANCH, 1, &unusual, copy->location);
    ir_add_edge(fn, loop->preheader, block);
    end_with_goto(fn, block, loop->header, copy->location);
    const id_vec phis = ir_block(fn, loop->header)->phis;
    VEC_EACH (phi, &phis) {
        const value_id step = first_value(copy, step_of(copy, *phi));
        const value_id moved = append_binary(fn, block, OP_MUL, trips, step, copy->location);
        const value_id last =
            append_binary(fn, block, OP_ADD, copy->firsts[*phi], moved, copy->location);

        ir_instr(fn, *phi)->args[ir_instr(fn, *phi)->arg_count - 1] = last;
    }
    return block;
}

/* Call data is as a rule known to be short, and the loop then goes. */
static bool pays_to_copy(const struct copy_loop *copy)
{
    return (copy->load != NO_ID && ir_op(copy->fn, copy->load) == OP_CALLDATALOAD) ||
           ADDED_BYTES <= SAVED_GAS * block_weight(copy->fn, copy->loop->preheader);
}

static bool add_shortcuts(struct function *fn, const loop_vec *loops, bool copies)
{
    uint32_t *strides = arena_reserve(fn->program->scratch, fn->instrs.count, sizeof *strides);
    value_id *firsts = arena_reserve(fn->program->scratch, fn->instrs.count, sizeof *firsts);
    struct duplicator duplicator = start_duplicator(fn);

    VEC_EACH (loop, loops) {
        struct copy_loop copy = {fn, loop, strides, firsts, .load = NO_ID, .store = NO_ID};

        if (!read_loop(&copy) || (copy.store != NO_ID) != copies || !pays_to_copy(&copy))
            continue;
        duplicate_blocks(&duplicator, add_shortcut(&copy), &loop->header, 1);
        ir_keep_edge(fn, duplicator.copier.blocks[loop->header], 1);
        edit_summary(fn)->memory = (struct memory_summary){0};
    }
    return finish_duplicator(&duplicator);
}

static bool replace_copy_loops(struct function *fn, const loop_vec *loops)
{
    return add_shortcuts(fn, loops, true);
}

static bool replace_sum_loops(struct function *fn, const loop_vec *loops)
{
    return add_shortcuts(fn, loops, false);
}

/* The loop stays as a fallback, so each of these should run once. */
static bool copy_loops(struct function *fn)
{
    return rewrite_loops(fn, replace_copy_loops);
}

static bool sum_loops(struct function *fn)
{
    return rewrite_loops(fn, replace_sum_loops);
}

const struct pass sum_loops_pass = {"sum-loops", .on_function = sum_loops,
                                    .needs = ANALYSIS_FREQUENCY};
const struct pass copy_loops_pass = {"copy-loops", .on_function = copy_loops,
                                     .needs = ANALYSIS_FREQUENCY};
