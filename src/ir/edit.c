#include "ir/edit.h"

uint32_t *count_uses(const struct function *fn)
{
    uint32_t *uses = ARENA_NEW(fn->program->scratch, uint32_t, fn->instrs.count);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        for (uint32_t i = 0; i < block_length(block); i++) {
            const struct instr *instr = ir_instr(fn, block_value(block, i));

            for (uint32_t k = 0; k < instr->arg_count; k++)
                if (!ir_is_constant(instr->args[k]))
                    uses[instr->args[k]]++;
        }
    }
    return uses;
}

void end_with_goto(struct function *fn, block_id from, block_id to, uint32_t location)
{
    ir_set_terminator(fn, from, IR_GOTO, 0, NULL, location);
    ir_add_edge(fn, from, to);
}

void end_with_branch(struct function *fn, block_id from, value_id condition, block_id if_set,
                     block_id if_zero, uint32_t location)
{
    ir_set_terminator(fn, from, IR_BRANCH, 1, &condition, location);
    ir_add_edge(fn, from, if_set);
    ir_add_edge(fn, from, if_zero);
}

value_id append_binary(struct function *fn, block_id block, enum op op, value_id first,
                       value_id second, uint32_t location)
{
    return ir_append(fn, block, op, 2, (value_id[]){first, second}, location);
}

void move_to_end(struct function *fn, value_id value, block_id block)
{
    ir_instr(fn, value)->block = block;
    VEC_PUSH(fn->program->arena, &ir_block(fn, block)->body, value);
}

bool same_phi_operands(const struct function *fn, block_id to, block_id first, block_id second)
{
    const id_vec *phis = &ir_block(fn, to)->phis;

    if (phis->count == 0)
        return true;
    const uint32_t a = pred_index(fn, first, to);
    const uint32_t b = pred_index(fn, second, to);

    VEC_EACH (phi, phis)
        if (ir_arg(fn, *phi, a) != ir_arg(fn, *phi, b))
            return false;
    return true;
}
