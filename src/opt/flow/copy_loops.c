/* A loop that does nothing but copy words, as the ABI's coders do for arrays, becomes one MCOPY or
 * CALLDATACOPY. Where the ranges could overlap or wrap, a test falls back on the loop. So the copy
 * writes exactly what the loop would, and runs out of gas if the loop's trips are too many. */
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
    value_id load;
    value_id store;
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

static bool read_phis(const struct copy_loop *copy)
{
    const struct function *fn = copy->fn;

    VEC_EACH (phi, &ir_block(fn, copy->loop->header)->phis) {
        const value_id next = phi_operand(copy, *phi, copy->loop->latch);

        if (ir_op(fn, next) != OP_ADD || ir_instr(fn, next)->args[0] != *phi)
            return false;
        copy->strides[*phi] = small_number(fn, ir_instr(fn, next)->args[1]);
        if (copy->strides[*phi] == NO_STRIDE)
            return false;
    }
    return true;
}

static uint32_t derive_stride(const struct copy_loop *copy, const struct instr *instr)
{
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

static bool read_body(struct copy_loop *copy)
{
    const struct function *fn = copy->fn;

    VEC_EACH (each, &ir_block(fn, copy->loop->latch)->body) {
        const struct instr *instr = ir_instr(fn, *each);
        const bool loads =
            instr->op == OP_CALLDATALOAD ||
            (instr->op == OP_MLOAD && fn->program->settings->evm_version >= EVM_CANCUN);

        copy->strides[*each] = derive_stride(copy, instr);
        if (loads && copy->load == NO_ID)
            copy->load = *each;
        else if (instr->op == OP_MSTORE && copy->store == NO_ID)
            copy->store = *each;
        else if (copy->strides[*each] == NO_STRIDE)
            return false;
    }
    return copy->store != NO_ID && ir_instr(fn, copy->store)->args[1] == copy->load &&
           stride_of(copy, ir_instr(fn, copy->store)->args[0]) == WORD_BYTES &&
           stride_of(copy, ir_instr(fn, copy->load)->args[0]) == WORD_BYTES;
}

static bool read_loop(struct copy_loop *copy)
{
    const struct function *fn = copy->fn;
    const struct loop *loop = copy->loop;
    const struct block *header = ir_block(fn, loop->header);

    if (loop->height > 0 || loop->blocks.count != 2 || header->body.count != 1 ||
        header->phis.count > MOST_PHIS || ir_op(fn, header->terminator) != IR_BRANCH ||
        header->succs.at[0] != loop->latch ||
        ir_terminator(fn, loop->header)->args[0] != header->body.at[0])
        return false;
    const struct block *body = ir_block(fn, loop->latch);
    const struct instr *test = ir_instr(fn, header->body.at[0]);
    if (test->op != OP_LT || body->succs.count != 1 || body->phis.count > 0 ||
        body->body.count > LONGEST_BODY || !read_phis(copy))
        return false;
    copy->strides[header->body.at[0]] = NO_STRIDE;
    copy->counter = test->args[0];
    copy->bound = test->args[1];
    const uint32_t stride = stride_of(copy, copy->counter);
    return (stride == 1 || stride == WORD_BYTES) && !varies(copy, copy->bound) && read_body(copy);
}

static value_id in_preheader(const struct copy_loop *copy, enum op op, value_id first,
                             value_id second)
{
    return append_binary(copy->fn, copy->loop->preheader, op, first, second,
                         ir_instr(copy->fn, copy->store)->location);
}

static value_id count_trips(const struct copy_loop *copy)
{
    struct program *program = copy->fn->program;
    const value_id start = phi_operand(copy, copy->counter, copy->loop->preheader);
    value_id distance = copy->bound;

    if (!ir_is_number(copy->fn, start, 0)) {
        const value_id runs = in_preheader(copy, OP_LT, start, copy->bound);

        distance = in_preheader(copy, OP_MUL, in_preheader(copy, OP_SUB, copy->bound, start), runs);
    }
    if (copy->strides[copy->counter] == 1)
        return distance;
    const value_id rounded =
        in_preheader(copy, OP_ADD, distance, ir_small(program, WORD_BYTES - 1));
    return in_preheader(copy, OP_SHR, ir_small(program, WORD_SHIFT), rounded);
}

static value_id first_value(const struct copy_loop *copy, value_id value)
{
    return varies(copy, value) ? copy->firsts[value] : value;
}

/* Computes before the loop what the first trip's addresses would be. */
static void copy_first_trip(const struct copy_loop *copy)
{
    struct function *fn = copy->fn;
    const id_vec body = ir_block(fn, copy->loop->latch)->body;

    VEC_EACH (phi, &ir_block(fn, copy->loop->header)->phis)
        copy->firsts[*phi] = phi_operand(copy, *phi, copy->loop->preheader);
    VEC_EACH (each, &body) {
        const struct instr instr = *ir_instr(fn, *each);

        if (copy->strides[*each] != NO_STRIDE)
            copy->firsts[*each] = in_preheader(copy, instr.op, first_value(copy, instr.args[0]),
                                               first_value(copy, instr.args[1]));
    }
}

/* Adds the way round the loop, which reaches the header with the phis' last values. Returns its
 * block. */
static block_id add_shortcut(const struct copy_loop *copy)
{
    struct function *fn = copy->fn;
    const struct loop *loop = copy->loop;
    const struct instr load = *ir_instr(fn, copy->load);
    const struct instr store = *ir_instr(fn, copy->store);
    const value_id trips = count_trips(copy);
    const value_id bytes = in_preheader(copy, OP_SHL, ir_small(fn->program, WORD_SHIFT), trips);
    const block_id block = ir_new_block(fn, ir_block(fn, loop->latch)->location);

    copy_first_trip(copy);
    const value_id operands[] = {first_value(copy, store.args[0]), first_value(copy, load.args[0]),
                                 bytes};
    const bool moves = load.op == OP_MLOAD;
    /* Below a modest bound, neither the counter nor the count of bytes wraps. */
    const value_id large =
        moves ? copy->bound : in_preheader(copy, OP_OR, copy->bound, operands[1]);
    value_id unusual = in_preheader(copy, OP_SHR, ir_small(fn->program, HUGE_BITS), large);
    if (moves) {
        const value_id ahead = in_preheader(copy, OP_SUB, operands[0], operands[1]);

        unusual = in_preheader(copy, OP_OR, unusual, in_preheader(copy, OP_LT, ahead, bytes));
    }
    const value_id whole =
        ir_append(fn, block, moves ? OP_MCOPY : OP_CALLDATACOPY, 3, operands, store.location);
    ir_instr(fn, whole)->flags = load.flags | store.flags;
    ir_set_terminator(fn, loop->preheader, IR_BRANCH, 1, &unusual, store.location);
    ir_add_edge(fn, loop->preheader, block);
    end_with_goto(fn, block, loop->header, store.location);
    const id_vec phis = ir_block(fn, loop->header)->phis;
    VEC_EACH (phi, &phis) {
        const value_id stride = ir_small(fn->program, copy->strides[*phi]);
        const value_id moved = append_binary(fn, block, OP_MUL, trips, stride, store.location);
        const value_id last =
            append_binary(fn, block, OP_ADD, copy->firsts[*phi], moved, store.location);

        ir_instr(fn, *phi)->args[ir_instr(fn, *phi)->arg_count - 1] = last;
    }
    return block;
}

/* Call data is as a rule known to be short, and the loop then goes. */
static bool pays_to_copy(const struct copy_loop *copy)
{
    return ir_op(copy->fn, copy->load) == OP_CALLDATALOAD ||
           ADDED_BYTES <= SAVED_GAS * block_weight(copy->fn, copy->loop->preheader);
}

static bool replace_copy_loops(struct function *fn, const loop_vec *loops)
{
    uint32_t *strides = arena_reserve(fn->program->scratch, fn->instrs.count, sizeof *strides);
    value_id *firsts = arena_reserve(fn->program->scratch, fn->instrs.count, sizeof *firsts);
    struct duplicator duplicator = start_duplicator(fn);

    VEC_EACH (loop, loops) {
        struct copy_loop copy = {fn, loop, strides, firsts, .load = NO_ID, .store = NO_ID};

        if (!read_loop(&copy) || !pays_to_copy(&copy))
            continue;
        duplicate_blocks(&duplicator, add_shortcut(&copy), &loop->header, 1);
        ir_keep_edge(fn, duplicator.copier.blocks[loop->header], 1);
        edit_summary(fn)->memory = (struct memory_summary){0};
    }
    return finish_duplicator(&duplicator);
}

/* The loop stays as a fallback, so this should run once. */
static bool copy_loops(struct function *fn)
{
    return rewrite_loops(fn, replace_copy_loops);
}

const struct pass copy_loops_pass = {"copy-loops", .on_function = copy_loops,
                                     .needs = ANALYSIS_FREQUENCY};
