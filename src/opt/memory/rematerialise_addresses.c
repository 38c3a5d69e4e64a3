/* Value numbering gives each field of an object one address, which then stays on the stack from the
 * field's first use to its last. Where one base has several such addresses, the stack is better
 * spent on the base alone, with the offset added again at each use. */
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    NEAR_INSTRUCTIONS = 16, /* a use this close to the last one shares its value */
    MANY_ADDRESSES = 2,
    MANY_HOISTED_ADDRESSES = 4,
    MAX_OFFSET_BYTES = 2
};

/* The latest copy of a sum. */
struct sum {
    value_id copy;
    block_id block;
    uint32_t index; /* in the body, of the copy or of its last use */
    bool distant;   /* some use is not near */
};

struct remat {
    struct function *fn;
    uint32_t value_count;
    struct sum *sums;        /* by value */
    uint32_t *distant_count; /* by value, as a base */
};

static bool is_offset_sum(const struct remat *remat, value_id value)
{
    const struct function *fn = remat->fn;

    if (value >= remat->value_count || ir_op(fn, value) != OP_ADD)
        return false;
    const word *offset = ir_number_of(fn->program, ir_instr(fn, value)->args[1]);
    return offset != NULL && word_byte_length(*offset) <= MAX_OFFSET_BYTES &&
           ir_instr(fn, value)->args[0] < remat->value_count;
}

static bool is_near(const struct sum *sum, block_id block, uint32_t index)
{
    return sum->block == block && index - sum->index <= NEAR_INSTRUCTIONS;
}

static void count_distant(const struct remat *remat, block_id id)
{
    const struct function *fn = remat->fn;
    const struct block *block = ir_block(fn, id);

    for (uint32_t index = 0; index <= block->body.count; index++) {
        const value_id value = ir_listed(block, index);
        const struct instr *instr = ir_instr(fn, value);

        remat->sums[value] = (struct sum){value, id, index, false};
        for (uint32_t i = 0; i < instr->arg_count; i++) {
            if (!is_offset_sum(remat, instr->args[i]))
                continue;
            struct sum *sum = &remat->sums[instr->args[i]];

            if (is_near(sum, id, index)) {
                sum->index = index;
            } else if (!sum->distant) {
                sum->distant = true;
                remat->distant_count[ir_instr(fn, instr->args[i])->args[0]]++;
            }
        }
    }
}

/* Returns the value to use for a sum at one point, appending a copy of it if need be. */
static value_id value_at(const struct remat *remat, value_id value, block_id id, uint32_t index)
{
    struct function *fn = remat->fn;
    struct sum *sum = &remat->sums[value];
    const struct instr *instr = ir_instr(fn, value);
    const bool is_hoisted = loop_depth(fn, id) > loop_depth(fn, instr->block);

    if (!sum->distant || remat->distant_count[instr->args[0]] <
                             (is_hoisted ? MANY_HOISTED_ADDRESSES : MANY_ADDRESSES))
        return value;
    if (!is_near(sum, id, index)) {
        sum->copy = ir_clone_instr(fn, id, ir_instr(fn, value));
        sum->block = id;
        VEC_PUSH(fn->program->arena, &ir_block(fn, id)->body, sum->copy);
    }
    sum->index = index;
    return sum->copy;
}

static void rematerialise_block(const struct remat *remat, block_id id)
{
    struct function *fn = remat->fn;
    struct block original = *ir_block(fn, id);

    original.body = id_vec_copy(fn->program->scratch, &original.body);
    ir_block(fn, id)->body.count = 0;
    for (uint32_t index = 0; index <= original.body.count; index++) {
        const value_id value = ir_listed(&original, index);
        value_id *args = ir_instr(fn, value)->args;

        remat->sums[value] = (struct sum){value, id, index, remat->sums[value].distant};
        for (uint32_t i = 0; i < ir_instr(fn, value)->arg_count; i++)
            if (is_offset_sum(remat, args[i]) && !is_offset_sum(remat, value))
                args[i] = value_at(remat, args[i], id, index);
        if (index < original.body.count)
            VEC_PUSH(fn->program->arena, &ir_block(fn, id)->body, value);
    }
}

/* Computes the addresses of an object's fields anew at each use. Numbering values would undo it. */
static bool rematerialise_addresses(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;

    find_loops(fn);
    const struct arena_mark mark = arena_mark(scratch);
    const struct remat remat = {
        .fn = fn,
        .value_count = fn->instrs.count,
        .sums = ARENA_NEW(scratch, struct sum, fn->instrs.count),
        .distant_count = ARENA_NEW(scratch, uint32_t, fn->instrs.count),
    };

    VEC_EACH (id, &fn->order)
        count_distant(&remat, *id);
    VEC_EACH (id, &fn->order)
        rematerialise_block(&remat, *id);
    arena_release(scratch, mark);
    return fn->instrs.count != remat.value_count;
}

const struct pass rematerialise_addresses_pass = {
    "rematerialise-addresses", .on_function = rematerialise_addresses, .growth = GROW_LOCALLY};
