/* Ties are broken by ID throughout the compiler, so the copy numbers its constants by first use and
 * lists each block's predecessors in order. */
#include "ir/clone.h"

#include "ir/verify.h"

struct cloner {
    const struct program *from;
    struct program *to;
    value_id *constants; /* by index in the original's pool: the copy, or NO_ID */
};

static value_id clone_operand(const struct cloner *cloner, value_id value)
{
    if (!ir_is_constant(value))
        return value;
    const struct constant *constant = ir_constant_of(cloner->from, value);
    value_id *copy = &cloner->constants[value & ~CONSTANT_BIT];
    if (*copy == NO_ID)
        *copy = ir_constant(cloner->to, constant->kind, constant->index, constant->number);
    return *copy;
}

static void clone_blocks(struct function *copy, const struct function *fn)
{
    struct arena *arena = copy->program->arena;

    copy->blocks.count = 0;
    VEC_RESERVE(arena, &copy->blocks, fn->blocks.count);
    VEC_EACH (block, &fn->blocks) {
        struct block *twin = &copy->blocks.at[copy->blocks.count++];

        *twin = *block;
        twin->phis = id_vec_copy(arena, &block->phis);
        twin->body = id_vec_copy(arena, &block->body);
        twin->succs = id_vec_copy(arena, &block->succs);
        twin->preds = id_vec_copy(arena, &block->preds);
        id_vec_sort(&twin->preds);
    }
}

static void clone_instrs(const struct cloner *cloner, struct function *copy,
                         const struct function *fn)
{
    uint32_t *edge_of = ARENA_NEW(cloner->to->scratch, uint32_t, fn->blocks.count);
    block_id indexed = NO_ID; /* the block whose edges, by predecessor, are in `edge_of` */

    copy->instrs.count = 0;
    VEC_RESERVE(cloner->to->arena, &copy->instrs, fn->instrs.count);
    VEC_EACH (instr, &fn->instrs) {
        value_id *args = ir_instr(copy, ir_clone_instr(copy, instr->block, instr))->args;
        const id_vec *preds = &ir_block(copy, instr->block)->preds;

        if (instr->op == IR_PHI && indexed != instr->block) {
            indexed = instr->block;
            for (uint32_t i = 0; i < preds->count; i++)
                edge_of[ir_block(fn, indexed)->preds.at[i]] = i;
        }
        for (uint32_t i = 0; i < instr->arg_count; i++)
            args[i] =
                clone_operand(cloner, instr->args[instr->op == IR_PHI ? edge_of[preds->at[i]] : i]);
    }
}

static void clone_function(const struct cloner *cloner, struct function *copy,
                           const struct function *fn)
{
    copy->location = fn->location;
    copy->forbidden_growth = fn->forbidden_growth;
    copy->result_count = fn->result_count;
    copy->params = id_vec_copy(cloner->to->arena, &fn->params);
    copy->order = id_vec_copy(cloner->to->arena, &fn->order);
    clone_blocks(copy, fn);
    clone_instrs(cloner, copy, fn);
}

void ir_clone(struct program *to, const struct program *from)
{
    const struct arena_mark mark = arena_mark(to->scratch);
    const struct cloner cloner = {from, to,
                                  arena_filled(to->scratch, from->constants.count, NO_ID)};
    const id_vec reachable = ir_reachable_functions(from, to->scratch);

    to->unit = from->unit;
    to->source = from->source;
    to->bytes_per_gas = from->bytes_per_gas;
    to->tables_allowed = from->tables_allowed;
    to->memory_safe = from->memory_safe;
    to->debug_values = from->debug_values;
    to->debug_values.capacity =
        to->debug_values.count; /* it is only added to, which then moves it */
    VEC_EACH (id, &reachable) {
        while (to->functions.count <= *id)
            (void)ir_new_function(to);
        clone_function(&cloner, to->functions.at[*id], from->functions.at[*id]);
    }
    arena_release(to->scratch, mark);
}
