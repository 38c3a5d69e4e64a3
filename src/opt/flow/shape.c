#include "opt/flow/shape.h"

#include "ir/edit.h"
#include "ir/location.h"

/* A phi's `aux` is no part of its meaning. */
void extend_by_operation(struct shapes *shapes, const struct instr *instr)
{
    extend_shape(shapes, instr->op);
    extend_shape(shapes, instr->op == IR_PHI ? 0 : instr->aux);
}

bool extend_by_block(struct shapes *shapes, const struct function *fn, block_id id, uint32_t *names)
{
    const struct block *block = ir_block(fn, id);
    bool is_closed = true;

    for (uint32_t i = 0; i <= block->body.count; i++) {
        const struct instr *instr = ir_instr(fn, ir_listed(block, i));

        names[ir_listed(block, i)] = SHAPE_LOCAL | i;
        extend_by_operation(shapes, instr);
        for (uint32_t k = 0; k < instr->arg_count; k++) {
            const value_id arg = instr->args[k];
            const bool is_local = !ir_is_constant(arg) && ir_instr(fn, arg)->block == id;

            extend_shape(shapes, is_local ? names[arg] : arg);
            is_closed &= is_local || ir_is_constant(arg);
        }
    }
    return is_closed;
}

void take_over(const struct program *program, struct instr *kept, const struct instr *other)
{
    kept->location = merged_location(program, kept->location, other->location);
    kept->flags |= other->flags;
    kept->height = MIN_OF(kept->height, other->height);
}

void take_over_block(const struct function *fn, block_id kept, const struct function *other_fn,
                     block_id other)
{
    for (uint32_t i = 0; i < block_length(ir_block(fn, kept)); i++)
        take_over(fn->program, ir_instr(fn, block_value(ir_block(fn, kept), i)),
                  ir_instr(other_fn, block_value(ir_block(other_fn, other), i)));
}
