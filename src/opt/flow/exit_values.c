#include "opt/flow/exit_values.h"

#include "analysis/effects.h"
#include "analysis/loop_test.h"
#include "analysis/loops.h"
#include "ir/dominators.h"
#include "ir/edit.h"

/* The one back edge of a loop, from a branch whose other edge leaves it. */
struct latch {
    block_id block;
    block_id header;
    uint32_t exit; /* an index of the block's successors */
};

typedef VEC(struct latch) latch_vec;

static latch_vec list_latches(const struct function *fn)
{
    latch_vec latches = {0};

    VEC_EACH (id, &fn->order) {
        const id_vec *succs = &ir_block(fn, *id)->succs;
        const block_id header = loop_of(fn, *id);
        const uint32_t back = id_vec_find(succs, header);

        if (succs->count == 2 && back != NO_ID && ir_block(fn, header)->preds.count == 2 &&
            !loop_holds(fn, header, succs->at[!back]))
            VEC_PUSH(fn->program->scratch, &latches, (struct latch){*id, header, !back});
    }
    return latches;
}

/* By value: whether it is used outside the loop that makes it. */
static const bool *find_escaping(const struct function *fn)
{
    bool *escapes = ARENA_NEW(fn->program->scratch, bool, fn->instrs.count);

    VEC_EACH (id, &fn->order)
        for (uint32_t i = 0; i < block_length(ir_block(fn, *id)); i++) {
            const struct instr *user = ir_instr(fn, block_value(ir_block(fn, *id), i));

            for (uint32_t k = 0; k < user->arg_count; k++) {
                const value_id value = user->args[k];
                const block_id loop =
                    ir_is_constant(value) ? NO_ID : loop_of(fn, ir_instr(fn, value)->block);

                if (loop != NO_ID && !loop_holds(fn, loop, *id))
                    escapes[value] = true;
            }
        }
    return escapes;
}

static value_id next_of(const struct function *fn, const struct latch *latch, value_id phi)
{
    return ir_arg(fn, phi, pred_index(fn, latch->block, latch->header));
}

static bool is_carried(const struct function *fn, const struct latch *latch, value_id value)
{
    VEC_EACH (phi, &ir_block(fn, latch->header)->phis)
        if (next_of(fn, latch, *phi) == value)
            return true;
    return false;
}

static id_vec list_repeatable(const struct function *fn, const struct latch *latch,
                              const bool *escapes)
{
    const id_vec *body = &ir_block(fn, latch->block)->body;
    id_vec values = {0};

    VEC_EACH (phi, &ir_block(fn, latch->header)->phis)
        if (escapes[*phi] && !word_is(loop_step(fn, *phi), 0) && !is_carried(fn, latch, *phi))
            VEC_PUSH(fn->program->scratch, &values, *phi);
    for (uint32_t i = body->count; i-- > 0 && instr_writes(fn, ir_instr(fn, body->at[i])) == 0;) {
        const value_id value = body->at[i];

        if (escapes[value] && ir_op(fn, value) == OP_MLOAD &&
            is_carried(fn, latch, ir_arg(fn, value, 0)) && !is_carried(fn, latch, value))
            VEC_PUSH(fn->program->scratch, &values, value);
    }
    return values;
}

static value_id repeat_value(struct function *fn, const struct latch *latch, block_id exit,
                             value_id value)
{
    const struct instr instr = *ir_instr(fn, value);

    if (instr.op == IR_PHI)
        return append_binary(fn, exit, OP_ADD, next_of(fn, latch, value),
                             ir_number(fn->program, word_negate(loop_step(fn, value))),
                             instr.location);
    const value_id copy = ir_clone_instr(fn, exit, &instr);

    VEC_PUSH(fn->program->arena, &ir_block(fn, exit)->body, copy);
    return copy;
}

/* `repeats` is by value, of the first `count`. */
static void use_repeats(const struct function *fn, const value_id *repeats, uint32_t count)
{
    VEC_EACH (id, &fn->order)
        for (uint32_t i = 0; i < block_length(ir_block(fn, *id)); i++) {
            const struct instr *user = ir_instr(fn, block_value(ir_block(fn, *id), i));

            for (uint32_t k = 0; k < user->arg_count; k++) {
                const value_id repeat = user->args[k] < count ? repeats[user->args[k]] : NO_ID;

                if (repeat != NO_ID &&
                    dominates(fn, ir_instr(fn, repeat)->block, ir_use_block(fn, user, k)))
                    user->args[k] = repeat;
            }
        }
}

bool repeat_at_exits(struct function *fn)
{
    find_loops(fn);
    const latch_vec latches = list_latches(fn);

    if (latches.count == 0)
        return false;
    const uint32_t count = fn->instrs.count;
    const bool *escapes = find_escaping(fn);
    value_id *repeats = arena_filled(fn->program->scratch, count, NO_ID);

    VEC_EACH (latch, &latches) {
        const id_vec values = list_repeatable(fn, latch, escapes);
        const block_id exit =
            values.count > 0 ? ir_split_edge(fn, latch->block, latch->exit) : NO_ID;

        VEC_EACH (value, &values)
            repeats[*value] = repeat_value(fn, latch, exit, *value);
    }
    if (fn->instrs.count == count)
        return false;
    ir_canonicalise(fn);
    find_dominators(fn);
    use_repeats(fn, repeats, count);
    return true;
}
