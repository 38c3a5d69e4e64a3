/* Three sweeps over the blocks: cut after calls that never return, bypass empty blocks, and join
 * each block to a successor that has no other predecessor. */
#include "analysis/calls.h"
#include "analysis/dispatch.h"
#include "ir/edit.h"
#include "ir/pass.h"

static bool cut_after_last_call(struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    for (uint32_t i = 0; i < block->body.count; i++) {
        const struct instr *instr = ir_instr(fn, block->body.at[i]);

        if (instr->op != IR_CALL || summary_of(ir_callee(fn, instr))->returns)
            continue;
        if (i + 1 == block->body.count && ir_op(fn, block->terminator) == IR_UNREACHABLE)
            return false;
        (void)ir_split_block(fn, id, i + 1);
        return true;
    }
    return false;
}

/* Whether each use of the block's phis is an operand on its edge to `to`. */
static bool only_feeds_phis(const struct function *fn, block_id id, block_id to,
                            const uint32_t *uses)
{
    const uint32_t edge = pred_index(fn, id, to);
    uint32_t left = 0;

    VEC_EACH (phi, &ir_block(fn, id)->phis)
        left += uses[*phi];
    VEC_EACH (phi, &ir_block(fn, to)->phis) {
        const value_id operand = ir_arg(fn, *phi, edge);

        left -= !ir_is_constant(operand) && ir_instr(fn, operand)->block == id;
    }
    return left == 0;
}

/* Moves the edge that is predecessor `index` of an empty block on to that block's successor. */
static void skip_block(struct function *fn, block_id id, uint32_t index, uint32_t *uses)
{
    const block_id pred = ir_block(fn, id)->preds.at[index];
    const block_id to = ir_block(fn, id)->succs.at[0];
    const struct block *target = ir_block(fn, to);
    const uint32_t edge = target->phis.count > 0 ? pred_index(fn, id, to) : 0;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    value_id *operands = arena_reserve(fn->program->scratch, target->phis.count, sizeof *operands);

    for (uint32_t i = 0; i < target->phis.count; i++) {
        operands[i] = ir_arg(fn, target->phis.at[i], edge);
        if (!ir_is_constant(operands[i]) && ir_instr(fn, operands[i])->block == id)
            operands[i] = ir_arg(fn, operands[i], index);
        if (!ir_is_constant(operands[i]))
            uses[operands[i]]++;
    }
    ir_redirect_edge(fn, pred, succ_index(fn, pred, id), to);
    for (uint32_t i = 0; i < target->phis.count; i++)
        ir_instr(fn, target->phis.at[i])->args[target->preds.count - 1] = operands[i];
    arena_release(fn->program->scratch, mark);
}

static bool is_empty(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    return block->body.count == 0 && ir_op(fn, block->terminator) == IR_GOTO && id != fn->entry &&
           block->succs.at[0] != id;
}

static bool bypass_block(struct function *fn, block_id id, uint32_t *uses)
{
    const struct block *block = ir_block(fn, id);
    const block_id to = block->succs.at[0];
    bool changed = false;

    /* A loop keeps the phis of its header apart from those of a join before it or within it. */
    if (block->phis.count > 0 &&
        (ir_block(fn, to)->position <= block->position || !only_feeds_phis(fn, id, to, uses)))
        return false;
    for (uint32_t i = block->preds.count; i-- > 0;) {
        const block_id pred = block->preds.at[i];

        if (ir_op(fn, ir_block(fn, pred)->terminator) == IR_TABLE)
            continue;
        if (succ_index(fn, pred, to) == NO_ID)
            skip_block(fn, id, i, uses);
        else if (block->phis.count == 0 && same_phi_operands(fn, to, pred, id) &&
                 !matches_selector(fn, pred))
            ir_keep_edge(fn, pred, succ_index(fn, pred, to));
        else
            continue;
        changed = true;
    }
    if (block->preds.count == 0)
        ir_remove_edge(fn, id, 0);
    return changed;
}

static void join_successor(struct function *fn, block_id id)
{
    struct block *block = ir_block(fn, id);
    const block_id next_id = block->succs.at[0];
    struct block *next = ir_block(fn, next_id);
    const value_id jump = block->terminator;

    VEC_EACH (phi, &next->phis)
        ir_replace(fn, *phi, ir_arg(fn, *phi, 0));
    VEC_EACH (each, &next->body)
        move_to_end(fn, *each, id);
    block->terminator = next->terminator;
    next->terminator = jump;
    ir_terminator(fn, id)->block = id;
    ir_terminator(fn, next_id)->block = next_id;
    block->succs = next->succs;
    next->succs = next->preds = next->phis = next->body = (id_vec){0};
    VEC_EACH (succ, &block->succs)
        ir_block(fn, *succ)->preds.at[pred_index(fn, next_id, *succ)] = id;
    fn->analyses.valid = 0;
}

static bool join_lines(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        while (block->preds.count + (*id == fn->entry) > 0 &&
               ir_op(fn, block->terminator) == IR_GOTO && block->succs.at[0] != *id &&
               ir_block(fn, block->succs.at[0])->preds.count == 1) {
            join_successor(fn, *id);
            changed = true;
        }
    }
    return changed;
}

/* Later blocks first, so that an edge moves once however long the chain of empty blocks is. */
static bool bypass_empty_blocks(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    uint32_t *uses = NULL;
    bool changed = false;

    for (uint32_t i = fn->order.count; i-- > 0;) {
        if (!is_empty(fn, fn->order.at[i]))
            continue;
        if (uses == NULL)
            uses = count_uses(fn);
        changed |= bypass_block(fn, fn->order.at[i], uses);
    }
    arena_release(fn->program->scratch, mark);
    return changed;
}

/* It adds no instruction and moves none, so it may follow any pass. */
static bool simplify_cfg(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order)
        changed |= cut_after_last_call(fn, *id);
    if (changed)
        ir_canonicalise(fn);
    if (join_lines(fn)) {
        ir_canonicalise(fn);
        changed = true;
    }
    if (!bypass_empty_blocks(fn))
        return changed;
    (void)join_lines(fn);
    ir_canonicalise(fn);
    return true;
}

const struct pass simplify_cfg_pass = {"simplify-cfg", .on_function = simplify_cfg};
