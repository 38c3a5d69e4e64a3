/* Equal functions, and equal failing blocks of one function, found by hashing. */
#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"

/* A phi's `aux` is no part of its meaning. */
static uint64_t operation_key(const struct instr *instr)
{
    return (uint64_t)(instr->op == IR_PHI ? 0 : instr->aux) << 32 | instr->op;
}

static bool same_operation(const struct instr *a, const struct instr *b)
{
    return operation_key(a) == operation_key(b) && a->arg_count == b->arg_count;
}

/* The instruction that stays must keep what was promised of the other. */
static void take_over(struct instr *kept, const struct instr *other)
{
    kept->flags |= other->flags;
    kept->height = MIN_OF(kept->height, other->height);
}

static id_vec operands_of(const struct instr *instr)
{
    return (id_vec){instr->args, instr->arg_count, instr->arg_count};
}

/* Compact functions are equal if their arrays are. */
static bool same_function(const struct function *a, const struct function *b)
{
    if (a->instrs.count != b->instrs.count || a->blocks.count != b->blocks.count ||
        a->result_count != b->result_count ||
        may_extend_live_ranges(a, GROW_LOCALLY) != may_extend_live_ranges(b, GROW_LOCALLY))
        return false;
    for (value_id i = 0; i < a->instrs.count; i++) {
        const id_vec first = operands_of(ir_instr(a, i));
        const id_vec second = operands_of(ir_instr(b, i));

        if (!same_operation(ir_instr(a, i), ir_instr(b, i)) || !id_vec_equal(&first, &second))
            return false;
    }
    for (block_id i = 0; i < a->blocks.count; i++)
        if (!id_vec_equal(&ir_block(a, i)->preds, &ir_block(b, i)->preds) ||
            !id_vec_equal(&ir_block(a, i)->succs, &ir_block(b, i)->succs))
            return false;
    return true;
}

static uint64_t hash_function(const struct function *fn)
{
    uint64_t hash = fn->result_count;

    VEC_EACH (instr, &fn->instrs) {
        hash = hash_mix(hash, operation_key(instr));
        for (uint32_t i = 0; i < instr->arg_count; i++)
            hash = hash_mix(hash, instr->args[i]);
    }
    return hash;
}

static void redirect_calls(const struct function *fn, const function_id *twins)
{
    VEC_EACH (instr, &fn->instrs)
        if (instr->op == IR_CALL && twins[instr->aux] != NO_ID)
            instr->aux = twins[instr->aux];
}

static function_id find_twin(const struct function *fn, struct table *seen)
{
    const uint64_t hash = hash_function(fn);
    uint32_t cursor = 0;

    for (function_id id; (id = table_probe(seen, hash, &cursor)) != NO_ID;) {
        struct function *twin = fn->program->functions.at[id];

        if (!same_function(fn, twin))
            continue;
        for (value_id i = 0; i < fn->instrs.count; i++)
            take_over(ir_instr(twin, i), ir_instr(fn, i));
        edit_summary(twin)->spared_classes &= summary_of(fn)->spared_classes;
        edit_summary(twin)->ignored_classes &= summary_of(fn)->ignored_classes;
        return id;
    }
    table_add(fn->program->scratch, seen, hash, fn->id);
    return NO_ID;
}

/* Keeps one of each set of equal functions. */
static bool merge_functions(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    function_id *twins = arena_filled(program->scratch, program->functions.count, NO_ID);
    struct table seen = {0};
    bool changed = false;

    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];

        ir_compact(fn);
        redirect_calls(fn, twins);
        if (*id != 0 && !summary_of(fn)->recursive)
            twins[*id] = find_twin(fn, &seen);
        changed |= twins[*id] != NO_ID;
    }
    arena_release(program->scratch, mark);
    return changed;
}

const struct pass merge_functions_pass = {"merge-functions", .on_program = merge_functions};

struct matcher {
    struct function *fn;
    uint32_t *index; /* by value of a block that has been hashed: its place there */
    struct table seen;
};

/* An operand made in the block counts by its place. */
static uint64_t operand_key(const struct matcher *matcher, block_id block, value_id operand)
{
    if (ir_is_constant(operand) || ir_instr(matcher->fn, operand)->block != block)
        return operand;
    return (uint64_t)1 << 32 | matcher->index[operand];
}

static uint64_t hash_block(const struct matcher *matcher, block_id id)
{
    const struct block *block = ir_block(matcher->fn, id);
    uint64_t hash = 0;

    for (uint32_t i = 0; i < block_length(block); i++) {
        const struct instr *instr = ir_instr(matcher->fn, block_value(block, i));

        matcher->index[block_value(block, i)] = i;
        hash = hash_mix(hash, operation_key(instr));
        for (uint32_t k = 0; k < instr->arg_count; k++)
            hash = hash_mix(hash, operand_key(matcher, id, instr->args[k]));
    }
    return hash;
}

static bool same_block(const struct matcher *matcher, block_id first, block_id second)
{
    const struct block *a = ir_block(matcher->fn, first);
    const struct block *b = ir_block(matcher->fn, second);

    if (a->body.count != b->body.count)
        return false;
    for (uint32_t i = 0; i < block_length(a); i++) {
        const struct instr *x = ir_instr(matcher->fn, block_value(a, i));
        const struct instr *y = ir_instr(matcher->fn, block_value(b, i));

        if (!same_operation(x, y))
            return false;
        for (uint32_t k = 0; k < x->arg_count; k++)
            if (operand_key(matcher, first, x->args[k]) != operand_key(matcher, second, y->args[k]))
                return false;
    }
    return true;
}

/* Leaves a block with nothing but a jump to its twin; `simplify-cfg` then moves its edges. */
static void defer_to(struct function *fn, block_id id, block_id twin)
{
    const struct block *block = ir_block(fn, id);

    for (uint32_t i = 0; i < block_length(block); i++)
        take_over(ir_instr(fn, block_value(ir_block(fn, twin), i)),
                  ir_instr(fn, block_value(block, i)));
    VEC_EACH (each, &block->body)
        ir_delete(fn, *each);
    end_with_goto(fn, id, twin, ir_terminator(fn, id)->location);
}

static bool merge_block(struct matcher *matcher, block_id id)
{
    const uint64_t hash = hash_block(matcher, id);
    uint32_t cursor = 0;

    for (block_id twin; (twin = table_probe(&matcher->seen, hash, &cursor)) != NO_ID;)
        if (same_block(matcher, twin, id)) {
            defer_to(matcher->fn, id, twin);
            return true;
        }
    table_add(matcher->fn->program->scratch, &matcher->seen, hash, id);
    return false;
}

static bool is_mergeable(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    return is_cold(fn, id) && block->succs.count == 0 && block->phis.count == 0 &&
           block->preds.count > 0 && ir_terminator(fn, block->preds.at[0])->op != IR_TABLE;
}

/* Keeps one of each set of equal blocks that fail. */
static bool merge_blocks(struct function *fn)
{
    if (fn->order.count < 3)
        return false;
    estimate_frequency(fn);
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct matcher matcher = {
        .fn = fn,
        .index = arena_reserve(fn->program->scratch, fn->instrs.count, sizeof(uint32_t)),
    };
    bool changed = false;

    VEC_EACH (id, &fn->order)
        if (is_mergeable(fn, *id))
            changed |= merge_block(&matcher, *id);
    arena_release(fn->program->scratch, mark);
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass merge_blocks_pass = {"merge-blocks", .on_function = merge_blocks};
