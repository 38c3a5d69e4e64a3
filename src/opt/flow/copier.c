#include "opt/flow/copier.h"

#include "analysis/calls.h"
#include "ir/edit.h"
#include "ir/location.h"
#include "ir/ssa.h"

struct copier start_copier(struct function *to, const struct function *from)
{
    return (struct copier){
        .to = to,
        .from = from,
        .values = arena_filled(to->program->scratch, from->instrs.count, NO_ID),
        .blocks = arena_filled(to->program->scratch, from->blocks.count, NO_ID),
        .value_count = from->instrs.count,
        .block_count = from->blocks.count,
        .site = NO_ID,
    };
}

value_id copied_value(const struct copier *copier, value_id value)
{
    return value < copier->value_count && copier->values[value] != NO_ID ? copier->values[value]
                                                                         : value;
}

static void map_operands(const struct copier *copier, const struct instr *copy)
{
    for (uint32_t i = 0; i < copy->arg_count; i++)
        copy->args[i] = copied_value(copier, copy->args[i]);
}

void copy_body(struct copier *copier, block_id block, block_id into)
{
    struct function *to = copier->to;
    const id_vec body = ir_block(copier->from, block)->body;

    VEC_EACH (each, &body) {
        const value_id copy = ir_clone_instr(to, into, ir_instr(copier->from, *each));
        struct instr *instr = ir_instr(to, copy);

        map_operands(copier, instr);
        if (!op_is_pair(instr->op))
            instr->location = inlined_location(to->program, instr->location, copier->site);
        if (instr->op == IR_CALL) {
            instr->height += copier->height;
            edit_summary(ir_callee(to, instr))->call_count++;
        }
        copier->values[*each] = copy;
        VEC_PUSH(to->program->arena, &ir_block(to, into)->body, copy);
    }
}

/* The copies get an operand of NO_ID for each predecessor that `into` has. */
static void copy_phis(struct copier *copier, block_id block, block_id into)
{
    const id_vec phis = ir_block(copier->from, block)->phis;

    VEC_EACH (each, &phis) {
        const struct instr original = *ir_instr(copier->from, *each);

        copier->values[*each] = ir_new_phi(copier->to, into, original.location);
        ir_instr(copier->to, copier->values[*each])->debug = original.debug;
    }
}

static void copy_terminator(const struct copier *copier, block_id block, block_id into)
{
    const struct instr original = *ir_terminator(copier->from, block);

    ir_set_terminator(copier->to, into, original.op, original.arg_count, original.args,
                      inlined_location(copier->to->program, original.location, copier->site));
    ir_terminator(copier->to, into)->flags = original.flags;
    map_operands(copier, ir_terminator(copier->to, into));
}

static void copy_edge(const struct copier *copier, block_id from, block_id to, block_id first)
{
    const bool inside = to != first && to < copier->block_count && copier->blocks[to] != NO_ID;
    const block_id target = inside ? copier->blocks[to] : to;

    ir_add_edge(copier->to, copier->blocks[from], target);
    const id_vec *phis = &ir_block(copier->from, to)->phis;
    const struct block *block = ir_block(copier->to, target);
    const uint32_t edge = phis->count > 0 ? pred_index(copier->from, from, to) : 0;

    for (uint32_t i = 0; i < phis->count; i++)
        ir_instr(copier->to, block->phis.at[i])->args[block->preds.count - 1] =
            copied_value(copier, ir_instr(copier->from, phis->at[i])->args[edge]);
}

void copy_blocks(struct copier *copier, const block_id *blocks, uint32_t count, block_id into)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) {
            into = ir_new_block(copier->to, ir_block(copier->from, blocks[i])->location);
            copy_phis(copier, blocks[i], into);
        }
        copier->blocks[blocks[i]] = into;
        copy_body(copier, blocks[i], into);
        copy_terminator(copier, blocks[i], into);
    }
    for (uint32_t i = 0; i < count; i++) {
        const id_vec succs = ir_block(copier->from, blocks[i])->succs;

        VEC_EACH (succ, &succs)
            copy_edge(copier, blocks[i], *succ, blocks[0]);
    }
}

struct duplicator start_duplicator(struct function *fn)
{
    return (struct duplicator){.copier = start_copier(fn, fn)};
}

/* Notes the copies of a block's values, and clears them from the copier. */
static void record_copies(struct duplicator *duplicator, block_id id)
{
    const struct function *fn = duplicator->copier.to;
    const struct block *block = ir_block(fn, id);

    for (uint32_t i = 0; i + 1 < block_length(block); i++) {
        const value_id original = block_value(block, i);

        VEC_PUSH(fn->program->scratch, &duplicator->originals, original);
        VEC_PUSH(fn->program->scratch, &duplicator->copies, duplicator->copier.values[original]);
        duplicator->copier.values[original] = NO_ID;
    }
}

/* The first copy keeps phis of one operand, so that the operand is put right like any other use. */
void duplicate_blocks(struct duplicator *duplicator, block_id pred, const block_id *blocks,
                      uint32_t count)
{
    struct copier *copier = &duplicator->copier;
    struct function *fn = copier->to;
    const block_id into = ir_split_edge(fn, pred, succ_index(fn, pred, blocks[0]));
    const uint32_t edge = pred_index(fn, into, blocks[0]);

    VEC_EACH (each, &duplicator->last)
        copier->blocks[*each] = NO_ID;
    duplicator->last.count = 0;
    ir_block(fn, into)->location = ir_block(fn, blocks[0])->location;
    copy_phis(copier, blocks[0], into);
    VEC_EACH (phi, &ir_block(fn, blocks[0])->phis)
        ir_instr(fn, copier->values[*phi])->args[0] = ir_instr(fn, *phi)->args[edge];
    ir_remove_edge(fn, into, 0);
    copy_blocks(copier, blocks, count, into);
    for (uint32_t i = 0; i < count; i++) {
        record_copies(duplicator, blocks[i]);
        VEC_PUSH(fn->program->scratch, &duplicator->last, blocks[i]);
    }
}

/* A use in another block than its definition becomes a read of the variable that the original and
 * its copies assign. A phi reads at the end of its predecessor. */
static void read_at_uses(struct ssa *ssa, const struct function *fn, block_id id,
                         const uint32_t *variable_of, bool *is_read)
{
    const struct block *block = ir_block(fn, id);

    for (uint32_t i = 0; i < block_length(block); i++) {
        const struct instr user = *ir_instr(fn, block_value(block, i));

        for (uint32_t k = 0; k < user.arg_count; k++) {
            const value_id value = user.args[k];
            const block_id where = ir_use_block(fn, &user, k);

            if (ir_is_constant(value) || variable_of[value] == NO_ID ||
                ir_instr(fn, value)->block == where)
                continue;
            user.args[k] = ssa_read_last(ssa, where, variable_of[value]);
            is_read[variable_of[value]] = true;
        }
    }
}

static void define_if_listed(struct ssa *ssa, const struct function *fn, uint32_t variable,
                             value_id value)
{
    if (ir_instr(fn, value)->block != NO_ID)
        ssa_define(ssa, ir_instr(fn, value)->block, variable, value);
}

/* Each original is the variable of the index at which it is first listed. */
bool finish_duplicator(struct duplicator *duplicator)
{
    struct function *fn = duplicator->copier.to;
    const id_vec *originals = &duplicator->originals;

    if (duplicator->last.count == 0)
        return false;
    struct ssa *ssa = ssa_begin(fn, originals->count);
    uint32_t *variable_of = arena_filled(fn->program->scratch, fn->instrs.count, NO_ID);
    bool *is_read = ARENA_NEW(fn->program->scratch, bool, originals->count);

    for (uint32_t i = originals->count; i-- > 0;)
        variable_of[originals->at[i]] = i;
    ir_canonicalise(fn);
    VEC_EACH (id, &fn->order)
        read_at_uses(ssa, fn, *id, variable_of, is_read);
    for (uint32_t i = 0; i < originals->count; i++) {
        const uint32_t variable = variable_of[originals->at[i]];

        if (is_read[i]) {
            ssa_describe(ssa, i, originals->at[i]);
            define_if_listed(ssa, fn, i, originals->at[i]);
        }
        if (is_read[variable])
            define_if_listed(ssa, fn, variable, duplicator->copies.at[i]);
    }
    ssa_finish(ssa);
    return true;
}
